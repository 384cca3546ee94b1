"""What was asked when the files in files/ were written. Neither may ever change."""

from datetime import date, datetime
from pathlib import Path

from askcard import Option, Question, Request

FILES = Path(__file__).with_name("files")

EVERY_FIELD = Request(
    [
        Question(
            "Which **store**?",
            options=[
                Option("SQLite", description="One file", recommended=True, marker="1"),
                Option("`Größe` 😀", preview="```sql\nselect 1\n```", marker="2"),
                Option("__init__.py", literal=True, description="*a*", markdown_description=True),
            ],
            header="DB",
            id="store",
            note="It is hard to change.",
            allow_several=True,
        ),
        Question("Exports?", options=["CSV", "JSON", 3], multi=True, min_picks=1, max_picks=2),
        Question("Deploy?", options=["Yes", "No"], allow_custom=False, required=True),
        Question("Workers?", type=int, min=1, max=8),
        Question("Threshold?", type=float, min=0),
        Question("From?", type=date, min=date(2026, 1, 1)),
        Question("At?", type=datetime),
        Question("Owner?", format="email", min_length=3, max_length=40),
    ],
    before="Before.",
    after="After.",
    title="Setup",
)
ANSWERS = [
    (("`Größe` 😀",), "on\nstaging"),
    (("CSV", "3"), ""),
    (("No",), ""),
    ((), "4"),
    ((), "0.5"),
    ((), "2026-03-01"),
    ((), "2026-03-01T09:30"),
    ((), "a@example.org"),
]
MESSAGE = "Which cache?\nA. Redis\nB. Memcached"

CELL = (
    "import askcard\n"
    "with askcard.Session(record='log.jsonl'):\n"
    "    for _ in range(2):\n"
    "        print(askcard.ask('Which?', options=['a', 'b']).value)"
)


LONG = "long " * 50


def ask_with_grounds(session):
    """One decision for each thing that version 3 of the log added to a card's words."""
    import pandas as pd

    table = pd.DataFrame({"id": [1, 2], "name": ["a", None], "at": [datetime(2026, 1, 1)] * 2})
    runs = [{"C": c, "about": LONG} for c in (100, 0.1)]
    replies = iter(["Go ahead?\nA. Yes\nB. No", "Done."])
    return [
        session.confirm("Drop these?", show=[table, "Two *rows*."], key="rows"),
        session.choose("Fill how?", ["mean", "median"], key="fill", depends_on=("age", 3)),
        session.choose("Which run?", runs),
        session.choose("Which letter?", ["a", "b"], preview=str.upper),
        session.chat(lambda message: next(replies), "Tidy up").text,
    ]
