"""Stage 3: each pairing gets the weights of the features that hold for it."""
