"""The widget to explore fixtures and chat logs."""
