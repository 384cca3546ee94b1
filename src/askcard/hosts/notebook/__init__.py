"""Asking in a Jupyter kernel: showing a card, and waiting for it while a cell runs."""
