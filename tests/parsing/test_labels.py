import re
from pathlib import Path

import pytest

from askcard import parsing
from askcard.parsing import is_marked_recommended, is_other_option
from askcard.parsing.phrases import LANGUAGES, table
from askcard.parsing.score.weights import WEIGHTS
from askcard.text.overflow import split_overflow


@pytest.mark.parametrize(
    "label",
    [
        "Other",
        "**Other**",
        "OTHER (please specify)",
        "Something else?",
        "I’ll explain",
        "其他",
        "Other / something else",
        "Or something different",
        "その他",
        "Sonstiges",
        "Otra opción",
    ],
)
def test_stands_for_the_text_box(label):
    assert is_other_option(label)


@pytest.mark.parametrize(
    "label",
    [
        "",
        "Other files",
        "Another run",
        "None of the above",
        "All of the above",
        "`other`",
        "Custom",
    ],
)
def test_is_a_real_option(label):
    assert not is_other_option(label)


@pytest.mark.parametrize(
    "mark",
    [
        "(Recommended)",
        "[recommended]",
        "*(my pick)*",
        "(preferred)",
        "(suggested)",
        "← recommended",
        "(simplest, recommended)",
        "（推荐）",
        "（首选）",
        "（推奨）",
        "（おすすめ）",
        "(empfohlen)",
        "(recomendado)",
        "(recommandé)",
        "(zalecane)",
    ],
)
def test_recommendation_marks(mark):
    assert is_marked_recommended(f"SQLite {mark}")


@pytest.mark.parametrize(
    "label", ["SQLite", "SQLite (not recommended)", "Recommended settings", "`f(recommended)`"]
)
def test_is_no_mark(label):
    assert not is_marked_recommended(label)


def test_overflow_is_cut_after_the_question():
    detail = "It matters for the index. " * 20
    assert split_overflow(f"Which key should I use? {detail}") == (
        "Which key should I use?",
        detail.strip(),
    )


def test_overflow_counts_code_points_and_spares_code():
    assert split_overflow("😀" * 300) == ("😀" * 300, "")
    assert split_overflow("😀" * 301) == ("😀" * 300, "😀")
    assert split_overflow("word " * 57 + "`a b c d e f g h i j k`")[1] == "`a b c d e f g h i j k`"


SOURCE = "".join(path.read_text("utf-8") for path in Path(parsing.__file__).parent.rglob("*.py"))


def test_phrase_tables_and_cues_name_each_other():
    named = {name.lower() for name in re.findall(r"(?:cues\.|<)([A-Z_]{2,})", SOURCE)} - {"name"}
    assert named == set(table("en"))
    assert all(set(table(language)) <= named for language in LANGUAGES)


def test_every_weight_belongs_to_a_feature():
    assert [name for name in WEIGHTS if SOURCE.count(f'"{name}"') < 2] == []
