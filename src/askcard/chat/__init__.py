"""The conversation loop and its transcript. It is handed a way to ask, and knows no session."""
