"""Tables for the browser tests and the pictures of `review`. A kernel runs this file."""

import numpy as np
import pandas as pd

import askcard

rng = np.random.default_rng(0)


def customers(n):
    towns = ["Lisbon", "Oslo", "Kraków", "Leeds", None]
    remarks = ["Signed up twice in one minute", "", "<b>Asked</b> for an invoice " * 12, None]
    return pd.DataFrame(
        {
            "customer_id": np.arange(1001, 1001 + n),
            "town": [towns[i % 5] for i in range(n)],
            "joined": pd.Timestamp("2021-01-01") + pd.to_timedelta(np.arange(n) * 37 % 900, "D"),
            "orders": np.arange(n) * 7 % 41,
            "income": np.where(
                np.arange(n) % 6 == 3, np.nan, (np.arange(n) * 7919 % 900 + 100) * 97.25
            ),
            "remark": [remarks[i % 4] for i in range(n)],
        }
    )


def guess(row):
    return "Drop" if row["orders"] < 5 else "Keep" if row["orders"] > 25 else None


def review(rows, **keywords):
    global result
    result = askcard.review(
        "Are these real customers?",
        rows,
        ["Keep", "Drop"],
        id="customer_id",
        editable=["income"],
        **keywords,
    )
    print("verdicts", result.verdict.value_counts().to_dict())


pairs = pd.DataFrame(
    {
        "name_left": ["Northwind Trading Ltd", "Acme"],
        "name_right": ["Northwind Tradng Ltd.", "Apex"],
        "street_left": ["12 Harbour Road", "1 Mill Lane"],
        "street_right": ["12 Harbour Rd", None],
        "town_left": ["Leeds", "Oslo"],
        "town_right": ["Leeds", "Oslo"],
        "similarity": [0.94, 0.61],
    }
)
fields = [
    f"{a}_{b}"
    for a in ("customer", "order", "billing", "shipping")
    for b in ("id", "name", "date", "town", "code")
]
sources = [
    {"source": f.upper().replace("_", " "), "example": f"value {i}"} for i, f in enumerate(fields)
]


def plot(row):
    import matplotlib.pyplot as plt

    plt.figure(figsize=(3.2, 2.6))
    plt.plot(rng.poisson(row["orders"] + 1, 12))
    plt.title("Orders a month")
