"""A tool call that is approved, perhaps with edited arguments, or rejected."""

import html
import json
import re
from collections.abc import Container, Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, JsonValue, ValidationError
from typing_extensions import Self

from askcard.controls.approval_edits import edited_args
from askcard.controls.approval_sections import Section, count_unseen, in_full, revealed, sections_of
from askcard.model import Question, limits
from askcard.model.base import Synced, TypedText, brief
from askcard.model.call import (
    Argument,
    Call,
    OwnedCall,
    argument_of,
    masked_argument,
    masked_call,
)
from askcard.model.control import (
    TYPED_MARK,
    Content,
    Control,
    ControlState,
    ControlView,
    Frame,
    Record,
    RecordRow,
)
from askcard.model.secrets import Masker
from askcard.text.fingerprint import fingerprint
from askcard.text.markdown import plain_html
from askcard.text.notation import code_html
from askcard.text.wording import counted

APPROVE, REJECT = "Approve", "Reject"

_GIST_CHARS = 200
_UNFOLDED_LINES = 12
_WATCHED_DEPTH = 4
_COLOURED = re.compile("(<span[^>]*>)[^<]*")
_SPELT_HTML = (
    '<span style="background-color: rgba(240, 62, 62, 0.25); border-radius: 3px">⟨U+{:04X}⟩</span>'
)


class _Details(BaseModel, extra="forbid", strict=True):
    """The `data` of an answer."""

    edits: dict[str, str] = {}
    always: bool = False


class Ruling(NamedTuple):
    """The value of an approval. `edits` holds the new text of each argument that was changed."""

    verdict: str = ""
    message: str = ""
    edits: Mapping[str, str] = {}
    always: bool = False

    @classmethod
    def of(cls, content: Content) -> "Ruling":
        details = _Details.model_validate(content.data or {})
        verdict = content.selected[0] if content.selected else ""
        return cls(verdict, content.custom, details.edits, details.always)

    def content(self) -> Content:
        data: JsonValue = None
        if self.edits or self.always:
            data = {"edits": dict(self.edits), "always": self.always}
        return Content((self.verdict,), self.message, data)

    @property
    def word(self) -> str:
        if self.verdict != APPROVE:
            return "Rejected" if self.verdict else "Undecided"
        return "Approved as edited" if self.edits else "Approved"


class ApprovalState(ControlState, extra="ignore"):
    decision: Literal["", "Approve", "Reject"] = ""
    always: bool = False
    text: TypedText = ""
    edits: dict[str, TypedText] = {}  # noqa: RUF012 (pydantic copies it)

    def carried_over(self) -> Self:
        """The typing is kept, but the decision must be made again."""
        return type(self)(text=self.text, edits=self.edits)


class SectionView(Synced):
    name: str
    lines_html: list[str]


class EditView(Synced):
    name: str
    text: str


class ApprovalView(ControlView):
    kind: Literal["approval"] = "approval"
    action: str
    reason: str
    warning: str
    sections: list[SectionView]
    editable: list[EditView]
    can_allow: bool
    # Real secrets, and all that an object holds, are sent only when the person asks.
    has_secrets: bool
    has_objects: bool


class ApprovalControl(Control[ApprovalState, ApprovalView]):
    State = ApprovalState

    def __init__(self, question: Question, given: OwnedCall | None = None) -> None:
        """`given` holds the real arguments. Without it, they are read from the question."""
        super().__init__(question)
        assert question.call is not None
        self.call: Call = question.call
        # The call without its secrets, as it is shown, stored and edited.
        self.shown, self._masker = masked_call(self.call)
        self._is_from_json = given is None
        self.given = given or OwnedCall(
            self.call.action, {each.name: each.value for each in self.call.arguments}
        )
        values = zip(self.call.arguments, (self.given.args or {}).values(), strict=True)
        self._values = {argument.name: value for argument, value in values}
        self._objects = [each.name for each in self.call.arguments if each.kind == "object"]
        self._snapshots: dict[str, object] = {}

    def watch_objects(self) -> None:
        """Note all that the objects hold now, since their repr may not show a later change."""
        self._snapshots = {name: _snapshot(self._values[name]) for name in self._objects}

    def _changed_argument(self) -> str | None:
        """Return the name of an argument that no longer holds what it did when it was shown."""
        for shown in self.call.arguments:
            value, before = self._values[shown.name], self._snapshots.get(shown.name)
            if argument_of(shown.name, value) != shown or (before and before != _snapshot(value)):
                return shown.name
        return None

    @cached_property
    def editable(self) -> dict[str, Argument]:
        arguments = self.shown.arguments if self.call.editable else ()
        return {each.name: each for each in arguments if each.kind != "object"}

    @cached_property
    def sections(self) -> list[Section]:
        return sections_of(self.shown)

    def args(self, edits: Mapping[str, str]) -> dict[str, Any]:
        """Return the arguments to run with, or raise ValueError for what is wrong with an edit."""
        if not edits:
            return dict(self.given.args or {})
        real = {name: self._with_secrets(name, text) for name, text in edits.items()}
        return edited_args(self.call, self.given, real)

    def _with_secrets(self, name: str, edit: str) -> str:
        """Return `edit` with each mask that was left in it replaced by its secret."""
        if self.editable[name].kind == "text":
            return str(self._masker.restore(edit))
        with suppress(json.JSONDecodeError, RecursionError):  # `edited_args` says what is wrong
            return json.dumps(self._masker.restore(json.loads(edit)))
        return edit

    def without_secrets(self, content: Content) -> Content:
        content = Content(content.selected, super().without_secrets(content).custom, content.data)
        ruling, masker = Ruling.of(content), Masker()
        if not ruling.edits:
            return content
        edited = (self.editable[n].model_copy(update={"text": t}) for n, t in ruling.edits.items())
        edits = {each.name: masked_argument(each, masker).text for each in edited}
        return ruling._replace(edits=edits).content()

    def exchange(self, data: JsonValue) -> JsonValue:
        """Return HTML of what the card leaves out: the secrets, and all that objects hold."""
        real = [section for section in sections_of(self.call) if section not in self.sections]
        if not self._is_from_json:
            real += [Section(name, in_full(self._values[name])) for name in self._objects]
        return "".join(_block(_section_view(section)) for section in real)

    def warning(self) -> str:
        unseen = sum(count_unseen(each.name + each.text) for each in sections_of(self.call))
        found = counted(unseen, "invisible or direction-changing character")
        return f"This call holds {found}, shown as ⟨U+…⟩." if unseen else ""

    @cached_property
    def _view(self) -> ApprovalView:
        return ApprovalView(
            action=revealed(self.call.action),
            reason=revealed(self.shown.reason),
            warning=self.warning(),
            sections=list(map(_section_view, self.sections)),
            editable=[EditView(name=name, text=each.text) for name, each in self.editable.items()],
            can_allow=not self.given.needs_person,
            has_secrets=self.shown.arguments != self.call.arguments,
            has_objects=bool(self._objects) and not self._is_from_json,
        )

    def view(self) -> ApprovalView:
        return self._view

    def frame(self) -> Frame:
        return Frame(heading="Approval")

    def content(self, state: ApprovalState) -> Content:
        if not state.decision:
            return Content()
        originals = {name: _line_feeds(each.text) for name, each in self.editable.items()}
        edits = {
            n: text for n, text in state.edits.items() if _line_feeds(text) != originals.get(n)
        }
        message = state.text if state.text.strip() else ""
        always = state.always and state.decision == APPROVE
        return Ruling(state.decision, message, edits, always).content()

    def state_of(self, content: Content) -> ApprovalState:
        ruling = Ruling.of(content)
        return ApprovalState(text=ruling.message, edits=dict(ruling.edits))

    def problem(self, content: Content) -> str | None:
        if content.selected not in ((APPROVE,), (REJECT,)):
            return "Approve it or reject it."
        try:
            ruling = Ruling.of(content)
        except ValidationError:
            return f"An approval's data holds `edits` and `always`, got {brief(content.data)}."
        if fixed := sorted(ruling.edits.keys() - self.editable.keys()):
            return f"{brief(fixed[0])} cannot be edited."
        if limits.byte_size("".join(ruling.edits.values())) > 2 * limits.MAX_REQUEST_BYTES:
            return "These edits are over the limit of 1 MiB. Shorten them."
        if ruling.verdict == APPROVE:
            if not self._is_from_json and (name := self._changed_argument()):
                return f"The program has changed {brief(name)} since it was shown. Reject it."
            try:
                self.args(ruling.edits)
            except (ValueError, TypeError) as error:
                return str(error)
        return limits.size_problem(ruling.message)

    def value(self, content: Content) -> Ruling:
        return Ruling.of(content)

    def summary(self, content: Content, remark: str) -> list[str]:
        verdict, message, _, _ = Ruling.of(content)
        edits = Ruling.of(self.without_secrets(content)).edits
        if verdict == REJECT:
            # The person's own words may well ask for another way.
            ban = "" if message else " Do not run it or try it another way."
            lines = [f"Rejected: it was not run.{ban}"]
            lead = "Their unfinished edit of"
        else:
            lines = [
                "Approved with edits: it runs as edited, not as sent." if edits else "Approved."
            ]
            lead = "The user changed"
        lines += [f"{lead} {name}: {text}" for name, text in edits.items()]
        if message:
            lines.append(f"The user said: {message}")
        return lines

    def record(self, content: Content, *, is_default: bool) -> Record:
        ruling, view = Ruling.of(content), self._view
        mark = {APPROVE: "✓", REJECT: "✕"}.get(ruling.verdict, "–")
        rows = [RecordRow("", plain_html(text)) for text in (view.reason, view.warning) if text]
        # The record opens to show code that ran. Code that did not run stays folded away.
        has_run = ruling.verdict == APPROVE
        code = {each.name: each for each in self.sections if has_run and _is_code(each)}
        for section in view.sections:
            if section.name not in code:
                rows.append(RecordRow("", _block(section)))
            elif section.name in ruling.edits:
                edited = code[section.name]._replace(text=ruling.edits[section.name])
                as_sent = _fold("As it was sent", section.lines_html)
                label = html.escape(f"{section.name}, as edited")
                rows.append(RecordRow("", label + _code_block(_section_view(edited)) + as_sent))
            else:
                label = html.escape(section.name) if len(view.sections) > 1 else ""
                rows.append(RecordRow("", label + _code_block(section)))
        for name, text in ruling.edits.items():
            if name not in code:
                edited = Section(f"{name}, as edited", text)
                rows.append(RecordRow("✎", _block(_section_view(edited))))
        if ruling.verdict:
            gist = f"{mark} {self._gist(ruling.edits, code) or ruling.word}"
            rows.append(RecordRow(mark, ruling.word, plain_html(revealed(gist))))
        if ruling.always and view.can_allow:
            way_back = html.escape(
                f"Allowed for the session. To stop that: revoke({view.action!r})"
            )
            rows.append(RecordRow("", way_back, "" if code else way_back))
        if said := plain_html(ruling.message):
            rows.append(RecordRow(TYPED_MARK, said, said))
        return Record(rows, mark, ruling.word, is_open=bool(code))

    def _gist(self, edits: Mapping[str, str], code: Container[str]) -> str:
        """Return the arguments on one line. Those named in `code` are given by their length."""
        texts = {each.name: edits.get(each.name, each.text) for each in self.shown.arguments}
        args = [
            f"{name}: {counted(len(text.splitlines()), 'line') if name in code else text}"
            for name, text in texts.items()
        ]
        # Padding goes first, or it could push the rest of a statement out of the summary.
        return re.sub(r"[ \t\n]+", " ", ", ".join(args))[:_GIST_CHARS]


def _snapshot(thing: object, depth: int = _WATCHED_DEPTH, *, is_attribute: bool = False) -> object:
    """Return what is compared to tell whether `thing` has changed.

    An object without a fingerprint counts by its public attributes. Those of the objects that it
    holds do not count: a logger or a client changes without anyone touching the argument.
    """
    if known := fingerprint(thing).hash:
        return known
    parts: Iterable[tuple[object, object]] = ()
    if isinstance(thing, Mapping):
        parts = thing.items()
    elif isinstance(thing, list | tuple):
        parts = enumerate(thing)
    elif not is_attribute:
        attributes = getattr(thing, "__dict__", {})
        parts, is_attribute = (each for each in attributes.items() if each[0][:1] != "_"), True
    inner = {
        key: _snapshot(part, depth - 1, is_attribute=is_attribute) for key, part in parts if depth
    }
    return type(thing), inner


def _line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n")


def _section_view(section: Section) -> SectionView:
    block = code_html(section.text, section.language)
    code = block.removeprefix("<pre><code>").removesuffix("</code></pre>")
    # The card folds by lines, so no colour may run on from one to the next.
    lines = _COLOURED.sub(lambda run: run[0].replace("\n", f"</span>\n{run[1]}"), code).split("\n")
    return SectionView(
        name=revealed(section.name), lines_html=[revealed(line, _SPELT_HTML) for line in lines]
    )


def _is_code(section: Section) -> bool:
    is_program = section.language not in ("", "json", "diff")
    return is_program and (section.language == "python" or "\n" in section.text)


def _code_block(section: SectionView) -> str:
    """Return HTML of the first lines, with the others folded away."""
    first, rest = section.lines_html[:_UNFOLDED_LINES], section.lines_html[_UNFOLDED_LINES:]
    if len(rest) <= 3:
        return _pre(section.lines_html)
    return _pre(first) + _fold(f"{len(rest):,} more lines", rest)


def _fold(summary: str, lines_html: list[str]) -> str:
    style = "cursor: pointer; font-size: 12px"
    return f'<details><summary style="{style}">{summary}</summary>{_pre(lines_html)}</details>'


def _pre(lines_html: list[str]) -> str:
    body = "\n".join(lines_html)
    return f"<pre><code>{body}</code></pre>"


def _block(section: SectionView) -> str:
    return html.escape(section.name) + _pre(section.lines_html)
