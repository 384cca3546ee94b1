"""From Markdown and models to safe HTML. Pure."""
