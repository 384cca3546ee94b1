"""Stage 2: every plausible pairing of a question with options."""
