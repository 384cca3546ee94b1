"""Stage 1: the blocks, lists, tables and sentences of a message."""
