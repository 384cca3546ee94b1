"""Asking in plain text: in a terminal, over piped input, and where no card can be drawn."""
