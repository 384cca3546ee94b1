"""Nothing that will run is hidden."""

import html
import re
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askcard import InvalidReply, Request, Session, ToolCall, format_request
from askcard.controls.approval_sections import revealed
from askcard.session.approvals import control_for


def view_of(args, **keywords):
    return control_for(ToolCall("run", args, **keywords)).view()


def shown(args, **keywords):
    return {
        section.name: [html.unescape(re.sub("<[^>]*>", "", line)) for line in section.lines_html]
        for section in view_of(args, **keywords).sections
    }


def test_code_keeps_its_indentation_and_every_line_is_whole_html():
    code = 'def f():\n\t"""One\n    two"""\n    return "<b>"'
    (section,) = view_of({"code": code}, language="python").sections
    assert all(line.count("<span") == line.count("</span>") > 0 for line in section.lines_html)
    assert shown({"code": code}, language="python") == {"code": code.split("\n")}


def test_text_can_be_told_from_other_values():
    args = {"a": "5", "b": 5, "c": "", "d": None, "e": "/tmp/ ", "f": [], "g": {}}
    values = ['"5"', "5", '""', "null", '"/tmp/ "', "[]", "{}"]
    assert shown(args) == {name: [value] for name, value in zip(args, values, strict=True)}


def test_a_file_edit_is_a_diff_also_in_a_list():
    edit = {"old_string": "a\nb", "new_string": "a\nc", "replace_all": True}
    assert shown({"file_path": "x.py", "edits": [edit]}) == {
        "file_path": ['"x.py"'],
        "edits[0].old_string → new_string": [" a", "-b", "+c"],
        "edits[0].replace_all": ["true"],
    }


@pytest.mark.parametrize(
    "character", "\u202e\u2066\u200b\ufeff\xa0\r\x1b\x00\x85\u2028\u3164\ufe0f\U000e0041"
)
@pytest.mark.parametrize("language", [None, "sql"])
def test_an_unseen_character_is_spelt_out_everywhere(character, language):
    text = f"a{character}b"
    call = ToolCall(
        text, {text: text, "list": [{"x": f"{text}\n"}]}, reason=text, language=language
    )
    control = control_for(call)
    request, view = Request([control.question]), control.view()
    assert "3 invisible" in view.warning
    everything = [request.questions[0].text, view.reason, format_request(request)]
    everything += [part for s in view.sections for part in (s.name, *s.lines_html)]
    assert not any(character in part for part in everything)
    assert format_request(request).count(f"a⟨U+{ord(character):04X}⟩b") == 5


def test_ordinary_text_in_any_script_raises_no_warning():
    assert view_of({"text": "naïve 東京 مرحبا 👍\n\tok"}).warning == ""


_texts = st.text("ab \n<&`\"'\u202e-+", max_size=12)


@settings(derandomize=True, max_examples=150)
@given(
    st.dictionaries(st.sampled_from(["old", "new", "path", "command", "diff", "x"]), _texts),
    st.sampled_from([None, "python", "unheard-of"]),
)
def test_every_line_of_every_argument_is_shown(args, language):
    sections = shown(args, language=language)
    for name, text in args.items():
        (lines,) = (lines for title, lines in sections.items() if name in title.split(" → "))
        assert all(any(revealed(part) in line for line in lines) for part in text.splitlines())


def test_keys_that_json_writes_alike_are_both_shown():
    ((name, lines),) = shown({"steps": {1: "DROP TABLE orders", "1": "SELECT 1"}}).items()
    assert "may hold more than it prints" in name
    assert lines == ["{1: 'DROP TABLE orders', '1': 'SELECT 1'}"]


class Job:
    def __init__(self):
        self.table, self.password = "orders", "hunter22"


@dataclass(slots=True)
class Plan:
    steps: list = field(repr=False)


@pytest.mark.parametrize(
    ("thing", "hidden"),
    [
        (Job(), "orders"),
        (Plan([Job()]), "orders"),
        (np.arange(2000) * 7, "6993"),
        (pd.DataFrame({"id": np.arange(2000) * 7}), "6993"),
    ],
    ids=["object", "dataclass", "array", "table"],
)
def test_what_a_repr_leaves_out_is_sent_only_when_the_person_asks(thing, hidden):
    control = control_for(ToolCall("run", {"x": thing}))
    assert control.view().has_objects
    assert hidden not in re.sub("0x[0-9a-f]+", "", f"{control.view()} {control.question}")
    assert hidden in control.exchange(None)
    assert "hunter22" not in control.exchange(None)


def test_a_table_that_changes_beyond_its_repr_can_only_be_rejected():
    table = pd.DataFrame({"id": range(2000)})

    def change_and_approve(request):
        table.loc[1000, "id"] = -1
        return "y"

    with pytest.raises(InvalidReply, match="has changed 'rows'"):
        Session(answerer=change_and_approve).approve("load", {"rows": table})
