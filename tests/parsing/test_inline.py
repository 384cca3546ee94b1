"""Alternatives inside a sentence."""

import pytest

from askcard import Session
from askcard.parsing import explain, parse

CHOICES = {
    "Should I drop those rows or impute the median?": "drop those rows | impute the median",
    "Want me to fill them now, or would you rather see the rows first?": (
        "fill them now | see the rows first"
    ),
    "Split by (a) customer, (b) month or (c) at random?": "customer | month | at random",
    "Do you want 1) a heat map, or 2) a pair plot?": "a heat map | a pair plot",
    "Should I cap the outliers, drop them, or leave them in?": (
        "cap the outliers | drop them | leave them in"
    ),
    "Should I fill the gaps with the mean or the median?": "the mean | the median",
    "Should I fill the gaps with the mean, the median or zero?": "the mean | the median | zero",
    "Should I group by week or by month?": "by week | by month",
    "Should I aggregate the sales daily, weekly, or monthly?": "daily | weekly | monthly",
    "Shall I use Postgres or SQLite?": "Postgres | SQLite",
    "Should I use pandas, Polars, or DuckDB?": "pandas | Polars | DuckDB",
    "Do you want CSV or Parquet?": "CSV | Parquet",
    "Would you like the report as a PDF or as a notebook?": "as a PDF | as a notebook",
    "Would you prefer a bar chart or a line chart?": "a bar chart | a line chart",
    "Do you mean the order date or the shipping date?": "the order date | the shipping date",
    "Should the axis be linear or logarithmic?": "linear | logarithmic",
    "Should missing ages be dropped or imputed?": "dropped | imputed",
    "Are the prices in euros or dollars?": "euros | dollars",
    "Is `03/04` day-first or month-first?": "day-first | month-first",
    "Is this a regression or a classification problem?": "a regression | a classification problem",
    "Which do you prefer, tabs or spaces?": "tabs | spaces",
    "Which format do you need: CSV, JSON or Parquet?": "CSV | JSON | Parquet",
    "Which column is the target — `churn` or `revenue`?": "`churn` | `revenue`",
    "Which metric matters more? Precision or recall?": "Precision | recall",
    "Mean or median?": "Mean | median",
    "`train.csv` or `full.csv`?": "`train.csv` | `full.csv`",
    "Keep them or drop them?": "Keep them | drop them",
    "Should I keep or drop the duplicates?": "keep | drop the duplicates",
    "Should I winsorize the column or log-transform it?": "winsorize the column | log-transform it",
    "Should I retrain now? Or wait for the new labels?": "retrain now | wait for the new labels",
    "Should I retrain now?\n\nOr do you want to wait for labels?": "retrain now | wait for labels",
    "For the blanks, should I use zero or leave them empty?": "use zero | leave them empty",
    "**Want me to *merge* it, or open a PR?**": "*merge* it | open a PR",
    "Should I drop it, keep it, or do something else?": "drop it | keep it",
    "Should I drop rows with no age or income, or impute both?": (
        "drop rows with no age or income | impute both"
    ),
    "Want me to run `a or b`, or skip it (it is slow, or was)?": (
        "run `a or b` | skip it (it is slow, or was)"
    ),
    "Should I sample 1,000 rows or use all 250,000?": "sample 1,000 rows | use all 250,000",
    "Should I push the branch, which starts CI, or hold off?": (
        "push the branch, which starts CI | hold off"
    ),
    "Should I go with the forest, or would you prefer that I tune the boosted model?": (
        "go with the forest | tune the boosted model"
    ),
    "Want me to rerun it, or is the old result good enough?": (
        "rerun it | is the old result good enough"
    ),
    "Does the file have a header, or does the data start on line one?": (
        "Does the file have a header | does the data start on line one"
    ),
    "Should I drop or impute them? Either takes a minute.": "drop | impute them",
    "How should I treat the blanks? Drop them or fill them?": "Drop them | fill them",
    "Do you want me to delete the file or not touch it?": "delete the file | not touch it",
    "I can fill with the median, the mean, or the mode. Which would you prefer?": (
        "the median | the mean | the mode"
    ),
    "I can either drop the rows or flag them.\n\nWhich do you prefer?": "drop the rows | flag them",
    "Next I could write the tests or update the docs - which first?": (
        "write the tests | update the docs"
    ),
    "Let me know whether you'd like me to squash them or keep them.": "squash them | keep them",
    "Select an option: [C] Continue [R] Revise [X] Exit": "Continue | Revise | Exit",
    "Should blanks count as zero or as missing?": "as zero | as missing",
    "For duplicate dates, sum or average?": "sum | average",
    "Does it fail locally or only in CI?": "Does it fail locally | only in CI",
    "Want me to fix it, skip it, or do you want to look first?": "fix it | skip it | look first",
    "¿Las elimino o las dejo?": "Las elimino | las dejo",
    "Li elimino o li tengo?": "Li elimino | li tengo",
    "Ska jag ta bort raderna eller behålla dem?": "Ska jag ta bort raderna | behålla dem",
    "Soll ich die Zeilen löschen oder den Median einsetzen?": (
        "die Zeilen löschen | den Median einsetzen"
    ),
    "¿Quieres que elimine las filas o que las rellene?": "elimine las filas | las rellene",
    "Quer que eu apague as linhas ou preencha com o valor médio?": (
        "apague as linhas | preencha com o valor médio"
    ),
    "Préférez-vous un tableau ou un graphique ?": "un tableau | un graphique",
    "Preferisci la media o la mediana?": "la media | la mediana",
    "Wil je een tabel of een grafiek?": "een tabel | een grafiek",
    "Удалить эти строки или заполнить медианой?": "Удалить эти строки | заполнить медианой",
    "要我删除这些行，还是用中位数填充？": "删除这些行 | 用中位数填充",
    "你想用均值还是中位数？": "用均值 | 中位数",
    "行を削除しますか、それとも中央値で埋めますか？": "行を削除しますか | 中央値で埋めますか",
    "행을 삭제할까요, 아니면 중앙값으로 채울까요?": "행을 삭제할까요 | 중앙값으로 채울까요",
    "Jaetaanko (a) asiakkaan, (b) kuukauden vai (c) sattuman mukaan?": (
        "asiakkaan | kuukauden | sattuman mukaan"
    ),
}
NO_CHOICES = [
    "Are there errors or warnings?",
    "Are there any nulls or duplicates in the file?",
    "Do you see errors or warnings in the log?",
    "Did it crash or hang?",
    "Have you tried restarting or reinstalling?",
    "Does the API support CSV or JSON?",
    "Any questions or concerns?",
    "Questions or comments?",
    "Anything to add or change?",
    "Is there anything you would like to add or remove?",
    "Would you like me to change or add anything?",
    "Do you need any more plots or tables?",
    "Should I push it or not?",
    "Should I keep customers with two or more orders?",
    "Should I keep those aged 65 or older?",
    "Should I drop the rows that are blank or repeated?",
    "Should I drop rows with null or negative prices?",
    "Want me to check the file for nulls or duplicates?",
    "Should I add a warning for when the file is missing or unreadable?",
    "Want me to add a test so that it cannot hang or crash again?",
    "Want me to add a retry in case the server stalls or drops the connection?",
    "Want me to try a tree model (such as a forest or boosting)?",
    "Want me to try another model, e.g. a forest or boosting?",
    "Should I commit this, or would you prefer a different approach?",
    "Should I plot it, or something else?",
    "Could you paste the traceback or a screenshot?",
    "Can you tell me the host or the port?",
    "What should I call the table or view?",
    "How many rows or columns do you expect?",
    "Should I (a) drop the column and (b) retrain?",
    "Could you send (a) the schema, (b) a sample and (c) the log?",
    "Is it a bug or a feature? It is a bug, and I fixed it.",
    "Should I patch the caller or the callee? Let me check how it is used.",
    "Mean or median? I went with the median, since the column is skewed.",
    'The dialog now reads "Save or discard?"',
    "Should I use `a or b`?",
    "## Mean or median?\n\nThe median resists outliers, so the report uses it.",
    "You asked: should we drop or impute? Imputing is safer, so I did that.",
    "Want me to add support for CSV or TSV uploads?",
    "Want me to add tests for the empty or malformed input cases?",
    "Want me to show how to enable or disable the cache?",
    "Want me to write a helper that accepts a path or a URL?",
    "Should I update the README or other docs to match?",
    "Do you have a GPU or a TPU?",
    "Which is faster, a list or a set? A set, by far.",
    "I can use pandas or Polars. Which file do you want?",
    "Let me know if you'd like me to add tests or update the docs.",
    "Gibt es Fehler oder Warnungen?",
    "¿Hay errores o advertencias?",
    "Number of folds?",
    "Quer que eu apague o arquivo?",
    "Do you want a list of the columns?",
    "Is it OK if I rename or move the file?",
    "Can I delete or archive the old runs?",
    "Should I drop or impute?\n\n## Result\n\nI imputed, and the score rose.",
]


@pytest.mark.parametrize("lead", ["", "412 rows have no age.\n\n", "412 rows have no age. "])
@pytest.mark.parametrize("question", CHOICES)
def test_labels_are_the_agents_own_words(question, lead):
    request = parse(lead + question)
    (asked,) = request.questions
    assert " | ".join(option.label for option in asked.options) == CHOICES[question]
    assert request.before == lead.strip()
    assert parse(question, strict=True) is None


@pytest.mark.parametrize("text", NO_CHOICES)
def test_an_or_that_offers_nothing(text):
    assert parse(text) is None, explain(text)


def test_only_markers_that_the_agent_wrote_are_kept():
    def markers(text):
        return [option.marker for option in parse(text).questions[0].options]

    assert markers("Should I drop them or fill them?") == [None, None]
    assert markers("Should I (a) drop them or (b) fill them?") == ["a", "b"]


def test_a_question_on_two_lines_is_kept_whole():
    request = parse("Done.\n\nShould I retrain now?\nOr wait a day? No hurry.")
    assert request.questions[0].text == "Should I retrain now? Or wait a day?"
    assert (request.before, request.after) == ("Done.", "No hurry.")


def test_two_choices_are_two_questions():
    request = parse("Should I drop them or fill them? And do you want CSV or Parquet?")
    assert [len(question.options) for question in request.questions] == [2, 2]


def test_a_choice_that_hangs_on_a_yes_follows_it():
    request = parse("Want a chart? If so, do you prefer bars or lines?")
    assert [len(question.options) for question in request.questions] == [0, 2]


def test_a_list_of_something_else_does_not_take_the_choice():
    request = parse("I cleaned:\n- `age`\n- `city`\n\nShould I plot them or train the model?")
    assert [option.label for option in request.questions[0].options] == [
        "plot them",
        "train the model",
    ]


@pytest.mark.parametrize(
    ("message", "reply", "line"),
    [
        ("Should I drop those rows or impute the median?", "B", "impute the median"),
        ("Should I (a) drop them or (b) fill them?", "B", "Option b: fill them"),
        ("Done. Shall I push it?", "no", "No"),
        ("Done. Shall I push it?", "only the docs", "Custom answer: only the docs"),
    ],
)
def test_the_reply_has_only_letters_that_the_agent_wrote(message, reply, line):
    response = Session(answerer=lambda _: reply).ask(message)
    assert response.text == f"1. {message}\n   - {line}"


@pytest.mark.parametrize("message", ["Predict `age` or `income`?", "Which?\n- `age`\n- `income`"])
def test_a_name_in_backticks_is_bare_for_code(message):
    response = Session(answerer=lambda _: "B").ask(message)
    assert response.answers[0].selected == ("`income`",)
    assert (response.answers[0].value, response.values) == ("income", {0: "income"})


def test_a_chat_sends_a_yes_as_a_word():
    heard = []
    replies = iter(["Shall I push it?", "Pushed."])
    session = Session(answerer=lambda _: "yes", hint=False)
    session.chat(lambda message: heard.append(message) or next(replies), "Go")
    assert heard[1] == "1. Shall I push it?\n   - Yes"
