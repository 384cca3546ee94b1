"""One module for each agent framework. Import the one you use; each needs its own extra."""
