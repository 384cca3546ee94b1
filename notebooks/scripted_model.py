"""A stand-in for a language model, so that the quickstart needs no key.

Like a real one, it sees only what its tools return, and never the rows.
"""

import json
import re

from pydantic_ai.messages import ToolReturnPart
from pydantic_ai.models.function import DeltaToolCall, FunctionModel

FIND = """\
unique = customers.drop_duplicates({key!r})
no_income = unique[unique.income.isna()]
odd = unique[(unique.income < 5_000) | (unique.income > 400_000)]
print(len(no_income), "missing,", len(odd), "odd")"""
TREATMENTS = {
    "Fill in the median": 'clean = clean.fillna({"income": clean.income.median()})',
    "Drop those rows": 'clean = clean.dropna(subset="income")',
}
STOPPED = "That code did not run as I wrote it, so I have stopped. Run the cell to start again."


def ask(words, **question):
    """Ask until the answer is just one option. Return it, or None if there is no answer."""
    while True:
        result = yield words, "ask_user", {"questions": [question]}
        # The result has a bullet for each pick, and one for anything else that was typed.
        given = re.findall(r"^ +- (.*)", result, flags=re.MULTILINE)
        if not given or "Nothing was chosen" in result:
            return None
        if len(given) == 1 and not given[0].startswith("Custom answer"):
            return re.sub(r"^Option \w.*?: ", "", given[0])
        words = "I am only a script, and understand just one option by itself."


def script():
    """Yields words with a tool call, is sent the call's result, and returns its last words."""
    key = yield from ask(
        "I will start with duplicates.",
        question="Which column identifies a customer?",
        show="customers",
        options_from="customers",
    )
    if key is None:
        return "Without that column I cannot start. Run the cell to try again."

    result = yield "Now I will look at the incomes.", "run_python", {"code": FIND.format(key=key)}
    if not (counts := re.search(r"(\d+) missing, (\d+) odd$", result.strip())):
        return STOPPED
    missing, odd = map(int, counts.groups())

    code = ["clean = unique.copy()"]
    if odd:
        question = {"question": "Are these incomes real?", "options": ["Keep", "Drop"]}
        call = {"questions": [question | {"review": "odd"}]}
        result = yield "Some incomes look odd.", "ask_user", call
        if reviewed := re.search(r"The variable `(\w+)`", result):
            code.append(f"clean = clean.drop({reviewed[1]}.query(\"verdict == 'Drop'\").index)")
    if missing:
        treatment = yield from ask(
            "One thing is left.",
            question=f"What should I do where the income is missing ({missing} of the rows)?",
            show="no_income",
            options=list(TREATMENTS),
        )
        if treatment:
            code.append(TREATMENTS[treatment])

    code += ['print(len(clean), "rows are left")', "clean"]
    result = yield "This applies your decisions.", "run_python", {"code": "\n".join(code)}
    if not (left := re.search(r"^\d+ rows are left", result, flags=re.MULTILINE)):
        return STOPPED
    return f"Done: {left[0]}, in `clean`. `customers` is unchanged."


async def reply(messages, _info):
    """Runs the script through the results so far, and streams its next step."""
    parts = [part for message in messages for part in message.parts]
    results = [str(part.content) for part in parts if isinstance(part, ToolReturnPart)]
    steps = script()
    try:
        for result in [None, *results]:
            words, tool, arguments = steps.send(result)
    except StopIteration as end:
        yield end.value
    else:
        yield words
        yield {0: DeltaToolCall(tool, json.dumps(arguments))}


def scripted_model():
    return FunctionModel(stream_function=reply)
