import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from askcard.text.markdown import label_html, phrase_html, plain_html, prose_html, visible_text

TAGS = {"p", "br", "hr", "em", "strong", "s", "code", "pre", "ul", "ol", "li", "blockquote", "span"}
TAGS |= {"a", "table", "thead", "tbody", "tr", "th", "td"}
PIECES = [
    *"[]()<>!*`\"'&\\|#-: \n",
    *["\n\n", "```", "~~", "|-|", "1. ", "word", "<img src=x>", "<!--", "&lt;", "[r]: "],
    *["[a](https://example.com)", "[a](data:x)", "![a](b)", "<mailto:a@example.com>", "[r]"],
]
markdown = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)


def shown(label):
    return visible_text(label_html(label, literal=False))


@pytest.mark.parametrize(
    "label",
    ["List<int>", "> 100", "+ 5", "$5 or $10", "- 3", "# rows", "1. x", "---", "a_b_c", "~5 to ~9"],
)
def test_a_one_line_label_reads_as_written(label):
    assert shown(label) == label


@pytest.mark.parametrize(
    "label",
    [
        "[Keep](https://example.com/secret)",
        '[Keep](x "secret")',
        "![Keep](secret.png)",
        "[![Keep](a)](secret)",
        "Keep <!-- secret -->",
        "Keep\n\n[unused]: secret",
        "Keep\n```secret\ncode\n```",
        "| Keep |\n|---|\n| a | secret |",
        '<span title="secret">Keep</span>',
    ],
)
def test_nothing_hides_in_a_label(label):
    assert "secret" in shown(label)
    assert "<a" not in label_html(label, literal=False)


@pytest.mark.parametrize("literal", [False, True])
def test_characters_that_hide_or_reverse_text_are_spelled_out_in_a_label(literal):
    fragment = label_html("Keep\u202eti\U000e0041", literal=literal)
    assert visible_text(fragment) == r"Keep\u202eti\U000e0041"


def test_emoji_and_joiners_in_a_label_are_left_alone():
    label = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f 👩\u200d🔬"
    assert shown(label) == label


@pytest.mark.parametrize("label", ["[]()", "&nbsp;", "```\n```"])
def test_a_label_that_would_show_nothing_shows_its_source(label):
    assert label_html(label, literal=False) == plain_html(label)


def test_emphasis_code_strikethrough_lists_and_tables():
    assert phrase_html("*a* `b` ~~c~~") == "<em>a</em> <code>b</code> <s>c</s>"
    page = BeautifulSoup(prose_html("# Title\n- one\n\n| h |\n|---|\n| 1 |"), "html.parser")
    assert [page.strong.text, page.li.text, page.td.text, page.h1] == ["Title", "one", "1", None]


@pytest.mark.parametrize("target", ["http://example.com", "HTTPS://example.com", "mailto:a@b.c"])
def test_web_and_mail_links_are_live_outside_options(target):
    assert f'href="{target}"' in prose_html(f"[x]({target})")
    assert prose_html(f"[x]({target})", "text") == "<p>x</p>"


@pytest.mark.parametrize(
    "target", ["javascript:f()", "data:text/html,x", "/files/a", "//a.b", "#a"]
)
def test_any_other_link_is_its_text(target):
    assert prose_html(f"[x]({target})") == "<p>x</p>"


def test_an_image_is_its_alt_text_and_html_is_text():
    assert prose_html("![a *b*](c.png) <b>") == "<p>a <em>b</em> &lt;b&gt;</p>"


@pytest.mark.parametrize(
    "source",
    [
        "[r] " * 2000 + "\n\n[r]: https://example.com/" + "x" * 2000,
        "> " * 50 + "deep",
        "[" * 100_000,
    ],
    ids=["repeated-reference", "deep", "brackets"],
)
def test_what_would_swell_or_vanish_is_shown_as_plain_text(source):
    assert prose_html(source) == plain_html(source)


@given(markdown)
def test_any_text_gives_only_inert_elements(source):
    for fragment in (prose_html(source), phrase_html(source), label_html(source, literal=False)):
        for tag in BeautifulSoup(fragment, "html.parser").find_all():
            assert tag.name in TAGS
            assert set(tag.attrs) <= {"href", "target", "rel", "style", "start"}
            assert tag.get("href", "mailto:").startswith(("https://", "mailto:"))
