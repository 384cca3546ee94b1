"""Lists that are options and lists that are not, in several languages."""

import pytest

from askcard.parsing import explain, is_asking, is_other_option, parse


def options(text):
    request = parse(text)
    assert request, explain(text)
    (question,) = request.questions
    return question.options


def labels(text):
    return [option.label for option in options(text)]


LANGUAGES = [
    ("Quale modello preferisci?", "Foresta casuale", "Regressione lineare"),
    ("Welk model wil je gebruiken?", "Willekeurig bos", "Lineaire regressie"),
    ("Какую модель использовать?", "Случайный лес", "Линейная регрессия"),
    ("어떤 모델을 사용할까요?", "랜덤 포레스트", "선형 회귀"),
    ("Hangi modeli kullanayım?", "Rastgele orman", "Doğrusal regresyon"),
    ("أي نموذج تفضل؟", "الغابة العشوائية", "الانحدار الخطي"),
    ("\u200fما النموذج المناسب؟\u200f", "الغابة العشوائية", "الانحدار الخطي"),
    ("Ποιο μοντέλο προτιμάς;", "Τυχαίο δάσος", "Γραμμική παλινδρόμηση"),
    ("Kumpaa mallia käytetään?", "Satunnaismetsä", "Lineaarinen regressio"),
    ("आप कौन सा मॉडल चाहते हैं?", "रैंडम फ़ॉरेस्ट", "रैखिक प्रतिगमन"),
    ("Bạn muốn dùng mô hình nào?", "Rừng ngẫu nhiên", "Hồi quy tuyến tính"),
    ("Do którego modelu przejść?", "Las losowy", "Regresja liniowa"),
    ("Was nehmen wir als Modell?", "Zufallswald", "Lineare Regression"),
    ("Unapendelea modeli gani?", "Msitu nasibu", "Urejeshaji wa mstari"),
]


@pytest.mark.parametrize("markers", ["1. 2.", "A) B)", "- -", "а) б)", "١. ٢.", "가. 나."])
@pytest.mark.parametrize(("question", "first", "second"), LANGUAGES)
def test_a_question_over_a_list_in_any_language(question, first, second, markers):
    one, two = markers.split()
    message = f"{question}\n\n{one} {first}\n{two} {second}"
    assert labels(message) == labels(f"{first}.\n\n{message}\n\n{second}.") == [first, second]


@pytest.mark.parametrize("question", [question for question, _, _ in LANGUAGES])
def test_alone_it_is_open_and_never_yes_or_no(question):
    assert is_asking(question)
    assert explain(f"OK.\n\n{question}").kind == "open"


def test_a_round_in_an_unknown_language():
    request = parse("Kaksi kysymystä:\n\n1. Missä data on?\n2. Kuinka usein se päivittyy?")
    assert [question.options for question in request.questions] == [(), ()]


def test_lettered_options_over_a_question_in_an_unknown_language():
    assert labels("A. Keskiarvo\nB. Mediaani\n\nKumman valitset?") == ["Keskiarvo", "Mediaani"]


COLUMNS = "\n- id\n- notes\n- fax\n\n"


@pytest.mark.parametrize(
    ("lead", "question"),
    [
        ("I removed these columns:", "Which one should be the target?"),
        ("I removed these columns:", "Which column should be the target?"),
        ("I dropped three columns:", "Which one do you want to predict?"),
        ("These columns were excluded:", "Which do you want as the index?"),
        ("Dropped:", "Which one should I plot?"),
        ("I renamed these:", "Which one should be the target?"),
        ("I converted the following to text:", "Which column is the label?"),
        ("These columns are empty:", "Which one should be the target?"),
        ("These columns are empty:", "Which column should be the target?"),
        ("These are no longer in the data:", "Which one is the target?"),
        ("The table has these columns:", "Which model should I train?"),
        ("The table has these columns:", "Which model do you prefer?"),
        ("The table has these columns:", "Which file should I load next?"),
        ("The table has these columns:", "What should I call the output?"),
        ("The table has these columns:", "What would you like to do next?"),
        ("The table has these columns:", "Shall I go on?"),
        ("I removed these columns:", "Which approach do you prefer for the model?"),
        ("I removed these columns:", "Let me know which one to predict."),
        ("I have already tried:", "Which would you like me to try next?"),
        ("Requirements:", "Which do you prefer for the database?"),
        ("Ik heb deze kolommen verwijderd:", "Welke wil je als doel?"),
        ("Ho rimosso queste colonne:", "Quale deve essere il target?"),
        ("Poistin nämä sarakkeet:", "Jatketaanko?"),
        ("我删除了这些列：", "你想用哪个作为目标？"),
        ("Options I ruled out:", "Which one should be the target?"),
    ],
)
@pytest.mark.parametrize("items", [COLUMNS, "\n1. id\n2. notes\n3. fax\n\n"])
def test_an_unrelated_list_is_not_the_options(lead, items, question):
    assert parse(lead + items + question) is None, explain(lead + items + question)


@pytest.mark.parametrize(
    ("lead", "question"),
    [
        ("I found three candidates:", "Which one should be the target?"),
        ("The table has these columns:", "Which one should be the target?"),
        ("The table has these columns:", "Which column should I predict?"),
        ("Three columns could be the key:", "Which is it?"),
        ("I removed these columns:", "Which of them should I put back?"),
        ("I removed these columns:", "Which one should I restore?"),
        ("I made a chart of each:", "Which of these goes into the report?"),
        ("I can sort by:", "Which do you prefer?"),
        ("Remaining:", "Which should I tackle first?"),
        ("Still open:", "What should I work on next?"),
        ("Есть три варианта:", "Какой выбрать?"),
        ("Det finns tre alternativ:", "Vilket vill du använda?"),
        ("Possible keys:", "Which one should I join on?"),
    ],
)
def test_a_list_that_the_question_is_about(lead, question):
    assert labels(lead + COLUMNS + question) == ["id", "notes", "fax"]


@pytest.mark.parametrize(
    "message",
    [
        "**Option A: Forest**\n**Option B: Boosting**\n\nThe forest is now trained.\n\n"
        "Which folder should I save it in?",
        "I had two options:\n1. Drop\n2. Impute\n\nI went with imputing. Which plot do you want?",
        "Steps:\nA. Load\nB. Clean\nC. Train\n\nWhich file should I start with?",
        "Which file should I load?\n\nSo far I have:\n- cleaned the names\n- fixed the dates",
        "Which file should I load? For context, the run gave:\n- 3 errors\n- 2 warnings",
        "Results:\n\n| Metric | Value |\n|-|-|\n| AUC | 0.9 |\n| F1 | 0.8 |\n\n"
        "Which one should I ship?",
        "Почему это было медленно?\n\n1. Не было индекса\n2. Запрос шёл дважды",
        "Missing values:\n- age: 12\n- income: 40\n\nWhich strategy do you prefer?",
        "Vuoi che proceda?\n\n1. Copio la tabella\n2. Scambio i nomi",
        "| Question | Answer |\n|-|-|\n| Is it fast? | Yes |\n| Do you need a GPU? | No |",
    ],
)
def test_no_card(message):
    assert parse(message) is None, explain(message)


def test_a_table_of_what_is_asked_about_is_no_comparison():
    table = "| Metric | Why |\n|-|-|\n| Revenue | audited |\n| Units | stable |\n\n"
    assert labels(f"{table}Which metric should I plot?") == ["Revenue", "Units"]
    assert parse(f"{table}Which do you prefer?") is None


STORES = "Which store should I use?\n\n1. Postgres\n2. SQLite\n3. Delete\n\n"


@pytest.mark.parametrize(
    "advice",
    [
        "I recommend SQLite.",
        "I'd go with **SQLite** because Postgres needs a server.",
        "I recommend using SQLite here.",
        "I recommend SQLite over Postgres.",
        "I suggest option 2, since it is one file.",
        "My pick is #2.",
        "Recommended: Option 2",
        "**Recommendation:** SQLite - nothing to install.",
        "## Recommendation\n\nSQLite, for its simplicity.",
        "SQLite is the best choice.",
        "For a notebook, SQLite is probably best.",
        "I lean toward the SQLite option.",
    ],
)
def test_what_is_plainly_favoured_is_marked(advice):
    assert [option.label for option in options(STORES + advice) if option.recommended] == ["SQLite"]


@pytest.mark.parametrize(
    "advice",
    [
        "I recommend avoiding Postgres.",
        "I recommend a backup before you delete anything.",
        "I recommend against Postgres.",
        "I recommend staying away from option 1.",
        "I suggest skipping Postgres.",
        "I'd suggest moving off SQLite.",
        "I recommend anything but Postgres.",
        "I recommend reading the Postgres manual first.",
        "I recommend Postgres backups.",
        "I recommend Postgres be avoided.",
        "I recommend Postgres only for large teams.",
        "I recommend Postgres or SQLite.",
        "I recommend Postgres if you have a server.",
        "If you have a server, I recommend Postgres.",
        "Normally I'd recommend Postgres.",
        "I'd recommend Postgres, but it is not installed.",
        "I recommend 2 replicas.",
        "I don't recommend Postgres.",
        "Nobody I know would recommend Postgres.",
        "Postgres is best avoided.",
        "Postgres is the best way to waste a day.",
        "Postgres is better for large teams.",
        "A backup before option 3 is best.",
        "Some say Postgres is best.",
        "Recommendation: avoid Postgres.",
        "## Recommendation\n\nBack up before you delete.",
        "My recommendation is to think twice about Delete.",
        "我建议不要用 Postgres。",
        "我不建议 Postgres。",
        "Recomiendo evitar Postgres.",
        "Ich würde Postgres vermeiden.",
    ],
)
def test_a_mere_mention_is_not_a_recommendation(advice):
    assert not any(option.recommended for option in options(STORES + advice))


@pytest.mark.parametrize(
    ("line", "label", "description"),
    [
        ("0 - 17", "0 - 17", ""),
        ("18 – 64 years", "18 – 64 years", ""),
        ("18—64", "18—64", ""),
        ("**0 - 17** - children", "0 - 17", "children"),
        ("0 - 17 - children", "0 - 17", "children"),
        ("0 - 17: children", "0 - 17", "children"),
        ("Ages 18 - 64 (adults)", "Ages 18 - 64 (adults)", ""),
        ("$1,000 - $4,999 a month", "$1,000 - $4,999 a month", ""),
        ("10% - 20%", "10% - 20%", ""),
        ("5 kg - 10 kg", "5 kg - 10 kg", ""),
        ("-1.0 - 1.0", "-1.0 - 1.0", ""),
        ("2023-01-01 - 2023-06-30", "2023-01-01 - 2023-06-30", ""),
        ("09:00 - 17:00", "09:00 - 17:00", ""),
        ("9 am - 5 pm", "9 am - 5 pm", ""),
        ("Jan - Mar", "Jan - Mar", ""),
        ("Jan 2023 - Jun 2023", "Jan 2023 - Jun 2023", ""),
        ("Monday – Friday", "Monday – Friday", ""),
        ("2020 - present", "2020 - present", ""),
        ("Q1 - Q2", "Q1 - Q2", ""),
        ("A - M", "A - M", ""),
        ("80 : 20", "80 : 20", ""),
        ("1.0 → 2.0", "1.0 → 2.0", ""),
        ("5 - a quick check", "5", "a quick check"),
        ("Forest - 92% accurate", "Forest", "92% accurate"),
        ("Python 3.12 - 2 years of support left", "Python 3.12", "2 years of support left"),
        ("2023: 4,100 rows", "2023", "4,100 rows"),
    ],
)
def test_a_range_is_one_label(line, label, description):
    first = options(f"Which do you want?\nA. {line}\nB. The rest")[0]
    assert (first.label, first.description) == (label, description)


def test_numbers_are_labels_in_a_table_too():
    table = "| Option | Ages | Share |\n|-|-|-|\n| A | 0 - 17 | small |\n| B | 18 - 64 | large |"
    assert labels(f"Which band?\n\n{table}") == ["0 - 17", "18 - 64"]


@pytest.mark.parametrize(
    ("question", "last", "is_kept"),
    [
        ("Which category should the blanks go to?", "Other", True),
        ("Which segment do these customers belong in?", "Others", True),
        ("How should I label the unknown rows?", "**Other** - the catch-all", True),
        ("Where should the 40 unmatched rows go?", "Other", True),
        ("Which should I plot?", "Other (212 rows)", True),
        ("Which should I plot?", "`Other`", True),
        ("Which should I plot?", '"Other"', True),
        ("The column holds Retail, Wholesale and Other. Which should I plot?", "Other", True),
        ("空值应该归到哪个类别？", "其他", True),
        ("Which category should the blanks go to?", "Other (please specify)", False),
        ("Which category should the blanks go to?", "Other - tell me which", False),
        ("Which category should the blanks go to?", "Something else", False),
        ("Which business are you in?", "Other", False),
    ],
)
def test_other_is_hidden_only_as_a_way_to_own_words(question, last, is_kept):
    assert len(options(f"{question}\n\n- Retail\n- Wholesale\n- {last}")) == 2 + is_kept


def test_other_among_the_options_of_a_tool_call():
    assert not is_other_option("Other", "Which category should the blanks go to?")


def test_a_table_of_questions_keeps_its_other_cells():
    request = parse(
        "Before I go on:\n\n| # | Question | Options | Why |\n|-|-|-|-|\n"
        "| 1 | Which split? | random / by date | leakage |\n"
        "| 2 | What is the target called? | | |\n\nThanks."
    )
    first, second = request.questions
    assert (first.text, first.note) == ("Which split?", "Why: leakage")
    assert [option.label for option in first.options] == ["random", "by date"]
    assert (second.text, second.options, second.note) == ("What is the target called?", (), "")
    assert (request.before, request.after) == ("Before I go on:", "Thanks.")


@pytest.mark.parametrize(
    "title", ["## Log retention", "**Log retention**", "### Q1: Log retention"]
)
@pytest.mark.parametrize(
    "closing",
    ["Answer with the letter.", 'You can reply with the option letter (e.g., "A"), or say "yes".'],
)
def test_an_option_table_under_a_heading(title, closing):
    request = parse(
        f"{title}\n\n**Recommended:** Option B - it covers an audit.\n\n"
        "| Option | Description |\n|-|-|\n| A | 30 days |\n| B | One year |\n"
        f"| Short | Provide a different short answer |\n\n{closing}"
    )
    (question,) = request.questions
    assert (question.text, request.after) == ("Log retention", closing)
    assert [(o.label, o.recommended) for o in question.options] == [
        ("30 days", False),
        ("One year", True),
    ]


@pytest.mark.parametrize(
    "lead", ["Next, I could:", "From here we can:", "A few ideas:", "I can also:"]
)
@pytest.mark.parametrize("markers", ["1. 2.", "- -"])
def test_offers_that_each_end_in_a_question_mark(lead, markers):
    one, two = markers.split()
    message = f"The model is trained. {lead}\n{one} Plot the residuals?\n{two} Tune the depth?"
    assert labels(message) == ["Plot the residuals", "Tune the depth"]
