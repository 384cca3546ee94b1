"""The cells of the browser tests and the pictures of `review`."""

from pathlib import Path

SETUP = Path(__file__).with_name("review_tables.py").read_text(encoding="utf-8")
GRID = "review(customers({}), suggest=guess)"
PAIRS = (
    "result = askcard.review('The same company?', pairs, ['Same', 'Different'], "
    "compare=('_left', '_right'))"
)
MAPPING = (
    "result = askcard.review('Which field is each column?', sources, fields, id='source', "
    "unique=True, suggest=lambda row: fields[0] if 'ID' in row['source'] else "
    "'order_date' if row['source'] == 'ORDER DATE' else None)"
)
