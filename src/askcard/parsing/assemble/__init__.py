"""Stage 4: the best pairings that fit together become a Request."""
