"""The widgets. They are handed all that they need and know nothing of sessions or kernels."""
