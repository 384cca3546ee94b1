"""Realistic requests, for the screenshots and for the tests of the card's look."""

from askcard import Option, Question, Request

ONE = Request(
    questions=[
        Question(
            "`orders.csv` already exists. What should I do with the cleaned table?",
            options=[
                Option("Write `orders_clean.csv` beside it", recommended=True),
                Option("Overwrite it"),
                Option("Keep it in memory only"),
            ],
            allow_several=True,
        )
    ]
)

FIVE = Request(
    before="I profiled `customers.parquet` (48,210 rows) and need five decisions to model churn.",
    questions=[
        Question(
            "Which column is the target?",
            header="Target",
            options=[Option("`churned`"), Option("`days_inactive`")],
        ),
        Question(
            "Should I keep the 312 test accounts?",
            header="Test accounts",
            options=["Drop them", "Keep them"],
        ),
        Question(
            "`last_payment` is missing in 14% of rows. How should I handle it?",
            header="Missing values",
            allow_several=True,
            options=[
                Option(
                    "Flag it, then fill with the median",
                    description="These customers churn twice as often, so the gap is a signal.",
                    recommended=True,
                ),
                Option("Drop those rows", description="Loses 6,749 customers, most on trials."),
                Option("Drop the column", description="It is the third strongest feature."),
            ],
        ),
        Question(
            "Which metrics should I report?",
            header="Metrics",
            multi=True,
            options=["ROC AUC", "Precision in the top decile", "Calibration"],
        ),
        Question("What share should I hold out?", header="Split", type=float, min=0, max=1),
    ],
)

CODE = Request(
    questions=[
        Question(
            "The join produces **duplicate orders**. Which fix do you want?",
            note="`payments` has up to four rows for one `order_id`, one for each retry.",
            options=[
                Option(
                    "Keep the latest payment of each order with "
                    '`drop_duplicates("order_id", keep="last")`, and then join',
                    description="Failed attempts no longer count towards revenue.",
                    recommended=True,
                    preview='```python\nlatest = (\n    payments.sort_values("paid_at")\n'
                    '    .drop_duplicates("order_id", keep="last")\n)\n'
                    'orders.merge(latest, on="order_id", validate="1:1")\n```',
                ),
                Option(
                    "Sum the payments of each order first, which also keeps split payments and "
                    "partial refunds but counts a retry twice if both attempts were captured",
                    preview="| order_id | payments | amount |\n|---|--:|--:|\n"
                    "| 1041 | 2 | 59.80 |\n| 1042 | 1 | 12.00 |",
                ),
                Option("Read `s3://lake/finance/reconciled/2024/payments_deduplicated.parquet`"),
            ],
        )
    ],
    after="I recommend A. See [merge](https://pandas.pydata.org/docs/) for what `validate` checks.",
)

_MEASURES = ["orders", "refunds", "logins", "tickets", "spend", "emails"]
THIRTY = Request(
    questions=[
        Question(
            "Which columns should go into the model?",
            multi=True,
            options=[f"{name}_{days}d" for name in _MEASURES for days in (7, 14, 30, 90, 365)],
        )
    ]
)

ARABIC = Request(
    questions=[
        Question(
            "أي عمود هو الهدف في `orders.csv`؟",
            allow_several=True,
            options=[
                Option("عمود الإلغاء", description="هل ألغى العميل اشتراكه؟", recommended=True),
                Option("`days_active`", description="Days since the last order."),
            ],
        )
    ]
)
