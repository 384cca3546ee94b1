"""Stage 2: every plausible pairing of a question with options.

A `Query` is the sentences of one row that ask. A `Finding` is one question for the card: its
wording and its options. A `Pairing` is the findings that one pattern reads, which win or lose
together; `explain` shows it as a candidate.
"""
