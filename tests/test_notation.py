import pytest
from bs4 import BeautifulSoup

from askcard.text.markdown import label_html, phrase_html, prose_html
from askcard.text.notation import code_html
from askcard.text.wording import escape_markdown


def soup(fragment):
    return BeautifulSoup(fragment, "html.parser")


def test_a_fence_is_highlighted_in_its_language():
    page = soup(prose_html("```SQL title\nSELECT '<b>' FROM t -- all\n```"))
    coloured = {span.text.strip(): span["style"] for span in page.find_all("span")}
    assert list(coloured) == ["SELECT", "'<b>'", "FROM", "-- all"]
    assert coloured["SELECT"] == coloured["FROM"] != coloured["'<b>'"]


@pytest.mark.parametrize("language", ["python", "console", "robotframework", "no-such", None])
@pytest.mark.parametrize(
    "code", ["", "\n\nif x:\r\n\ty = '<i>'  # z", "$ ls", "a = 1\n" * 6000], ids=len
)
def test_highlighting_changes_no_character(code, language):
    assert soup(code_html(code, language)).code.text == code


@pytest.mark.parametrize(
    ("source", "display"),
    [
        (r"Is $\frac{a_1}{b_1} < 2$ enough?", None),
        (r"Is \(\frac{a}{b}\) enough?", None),
        (r"It costs $5, or $\frac{a}{b}$.", None),
        (r"Take $$\frac{a}{b}$$ then", "block"),
        ("$$\nx\n- \\frac{a}{b}\n$$", "block"),
        ("Take\n\\[\n\\frac{a}{b}\n\\]", "block"),
    ],
)
def test_a_formula_becomes_mathml(source, display):
    (formula,) = soup(prose_html(source)).find_all("math")
    assert (formula.mfrac is not None, formula.get("display")) == (True, display)


@pytest.mark.parametrize(
    "text",
    [
        "$5 or $10",
        "$5-$10, or US$3/US$4",
        "5$ or 10$",
        "$HOME/$USER and ${A}/${B}",
        "df$age+df$fare",
        "$, $$ or $$$",
        "Price ($) or cost ($)",
        r"$\nosuchcommand{x}$",
        r"$a\phantom{b}$ and $a%b$",
        r"$\def\a{x}\a$",
    ],
)
def test_what_is_no_faithful_formula_stays_as_written(text):
    assert phrase_html(text) == label_html(text, literal=False) == text


def test_code_and_escaped_text_hold_no_formula():
    assert phrase_html("`$x$`") == "<code>$x$</code>"
    text = r"$x$ [1] [a\b] \(y\)"
    assert phrase_html(escape_markdown(text)) == text
    assert soup(phrase_html(r"$\text{<script>}$")).mtext.text == "<script>"
