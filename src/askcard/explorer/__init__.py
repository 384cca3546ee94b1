"""Fixtures for the parser, and the widget to explore them."""
