"""Who can answer here, and how to wait for them."""
