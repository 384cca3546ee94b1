"""Leave to run a tool call: approved, perhaps as edited, or rejected."""

import html
import json
import re
from collections.abc import Callable, Mapping
from functools import cached_property, partial
from typing import Any, Literal, NamedTuple

from askcard.controls.approval_edits import edited_args
from askcard.controls.approval_sections import Section, count_unseen, revealed, sections_of
from askcard.model import Question, limits
from askcard.model.base import Synced, TypedText, brief
from askcard.model.call import Argument, Call, ToolCall, changed_argument
from askcard.model.control import (
    TYPED_MARK,
    Content,
    Control,
    ControlState,
    ControlView,
    Example,
    FollowUp,
    RecordRow,
)
from askcard.model.errors import InvalidReply
from askcard.model.held import held
from askcard.text.markdown import plain_html
from askcard.text.notation import code_html
from askcard.text.plaintext import fold, hanging, one_line
from askcard.text.wording import counted

APPROVE, REJECT, ALWAYS, EDITED = "Approve", "Reject", "Allow for the session", "Edited"

_YES = re.compile(r"(?:y|yes|approve)[.!]?")
_NO = re.compile(r"(?:n|no|reject)(?:[.!]?$|\s*[:,]\s*|\s+-\s+)")
_EDIT = re.compile(r"(?:e|edit)(?:$|\s+|\s*:\s*)")
_GIST_CHARS = 200
_COLOURED = re.compile("(<span[^>]*>)[^<]*")
_SPELT_HTML = (
    '<span style="background-color: rgba(240, 62, 62, 0.25); border-radius: 3px">⟨U+{:04X}⟩</span>'
)


class Decision(NamedTuple):
    """An answer, taken apart. An Answer has only picks and text, so edits travel as its text."""

    verdict: str = ""
    message: str = ""
    edits: Mapping[str, str] = {}
    always: bool = False

    @classmethod
    def of(cls, content: Content) -> "Decision":
        picks, said = content.selected, {"message": content.custom, "edits": {}}
        said = json.loads(content.custom) if EDITED in picks else said
        return cls(picks[0] if picks else "", **said, always=ALWAYS in picks)

    def content(self) -> Content:
        picks = [self.verdict, EDITED * bool(self.edits), ALWAYS * self.always]
        said = json.dumps({"message": self.message, "edits": self.edits}, ensure_ascii=False)
        return Content(tuple(filter(None, picks)), said if self.edits else self.message)


class ApprovalState(ControlState, extra="ignore"):
    decision: Literal["", "Approve", "Reject"] = ""
    always: bool = False
    text: TypedText = ""
    edits: dict[str, TypedText] = {}  # noqa: RUF012 (pydantic copies it)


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


class ApprovalControl(Control[ApprovalState, ApprovalView]):
    State, View = ApprovalState, ApprovalView
    heading = "Approval"

    @classmethod
    def suits(cls, question: Question) -> bool:
        return question.call is not None

    @property
    def call(self) -> Call:
        assert self.question.call is not None
        return self.question.call

    @cached_property
    def _editable(self) -> dict[str, Argument]:
        arguments = self.call.arguments if self.call.editable else ()
        return {each.name: each for each in arguments if each.kind != "object"}

    def args(self, edits: Mapping[str, str]) -> dict[str, Any]:
        """The arguments to run with. ValueError says what is wrong with an edit."""
        given = held(self.question).value
        if not isinstance(given, ToolCall):  # the question came as JSON
            args = {each.name: each.value for each in self.call.arguments}
            given = ToolCall(self.call.action, args)
        return edited_args(self.call, given, edits) if edits else dict(given.args or {})

    def _problem(self, content: Content) -> str | None:
        try:
            decision = Decision.of(content)
            if decision.verdict not in (APPROVE, REJECT) or decision.content() != content:
                return "Approve it or reject it."
            for name in decision.edits.keys() - self._editable.keys():
                return f"{brief(name)} cannot be edited."
            if limits.byte_size(content.custom) > 2 * limits.MAX_REQUEST_BYTES:
                return "These edits are over the limit of 1 MiB. Shorten them."
            if decision.verdict == APPROVE:
                self.args(decision.edits)
                given = held(self.question).value
                if isinstance(given, ToolCall) and (moved := changed_argument(self.call, given)):
                    return f"The program has changed {brief(moved)} since it was shown. Reject it."
        except (ValueError, TypeError) as error:
            return str(error)
        return limits.size_problem(decision.message)

    def value(self, content: Content) -> str:
        return Decision.of(content).verdict

    def summary(self, content: Content, remark: str) -> list[str]:
        verdict, message, edits, _ = Decision.of(content)
        if verdict == REJECT:
            lines = ["Rejected: it was not run. Do not run it or try it another way."]
            lead = "Their unfinished edit of"
        else:
            lines = [
                "Approved with edits: it runs as edited, not as sent." if edits else "Approved."
            ]
            lead = "The user changed"
        lines += [f"{lead} {name}: {text}" for name, text in edits.items()]
        return lines + [f"The user said: {message}"] * bool(message.strip())

    def status(self, content: Content) -> tuple[str, str]:
        decision = Decision.of(content)
        if decision.verdict != APPROVE:
            return "✕", "Rejected"
        return "✓", "Approved as edited" if decision.edits else "Approved"

    @cached_property
    def _sections(self) -> list[Section]:
        return sections_of(self.call)

    def _warning(self) -> str:
        unseen = sum(count_unseen(each.name + each.text) for each in self._sections)
        found = counted(unseen, "invisible or direction-changing character")
        return f"This call holds {found}, shown as ⟨U+…⟩." if unseen else ""

    def view(self) -> ApprovalView:
        return ApprovalView(
            action=revealed(self.call.action),
            reason=revealed(self.call.reason),
            warning=self._warning(),
            sections=list(map(_section_view, self._sections)),
            editable=[EditView(name=name, text=each.text) for name, each in self._editable.items()],
        )

    def has_rules(self) -> bool:
        return False

    def kept(self, state: ApprovalState) -> ApprovalState:
        return ApprovalState(text=state.text, edits=state.edits)

    def content(self, state: ApprovalState) -> Content:
        if not state.decision:
            return Content()
        return self._decided(state.decision, state.text, state.edits, always=state.always)

    def state_of(self, content: Content) -> ApprovalState:
        decision = Decision.of(content)
        return ApprovalState(text=decision.message, edits=dict(decision.edits))

    def _decided(
        self, verdict: str, message: str, edits: Mapping[str, str], *, always: bool = False
    ) -> Content:
        originals = {name: _line_feeds(each.text) for name, each in self._editable.items()}
        changes = {n: text for n, text in edits.items() if _line_feeds(text) != originals.get(n)}
        said = message if message.strip() else ""
        return Decision(verdict, said, changes, always and verdict == APPROVE).content()

    def record(self, content: Content, view: ApprovalView, *, is_default: bool) -> list[RecordRow]:
        _, message, edits, always = Decision.of(content)
        rows = [RecordRow("", plain_html(text)) for text in (view.reason, view.warning) if text]
        rows += [RecordRow("", _block(section)) for section in view.sections]
        for name, text in edits.items():
            rows.append(RecordRow("✎", _block(_section_view(Section(f"{name}, as edited", text)))))
        if content.selected:
            mark, wording = self.status(content)
            args = [
                f"{each.name}: {edits.get(each.name, each.text)}" for each in self.call.arguments
            ]
            # Padding goes first, or it could push the rest of a statement out of the summary.
            start = re.sub(r"[ \t\n]+", " ", ", ".join(args))[:_GIST_CHARS]
            gist = plain_html(revealed(f"{mark} {start or wording}"))
            rows.append(RecordRow(mark, wording, gist))
        if always:
            way_back = html.escape(
                f"Allowed for the session. To stop that: revoke({view.action!r})"
            )
            rows.append(RecordRow("", way_back, way_back))
        return rows + [RecordRow(TYPED_MARK, said, said) for said in [plain_html(message)] if said]

    def plain_form(self) -> tuple[list[str], list[str]]:
        lines = [revealed(self.call.reason), self._warning()]
        lines = [hanging("    ", line, "    ") for line in lines if line]
        for name, text, _ in self._sections:
            name, body = revealed(name).replace("\n", "\\n"), revealed(text).split("\n")
            if len(body) == 1:
                lines.append(f"  {name}: {body[0]}")
            else:
                lines += [f"  {name} ({len(body)} lines):", *(f"  | {line}" for line in body)]
        return [], lines

    def hint(self) -> str:
        edit = ', "e" to edit it first' * bool(self._editable)
        return (
            f'Reply "y" to approve, "n" or "n: your reason" to reject{edit}, '
            'or "always" to allow this tool for the session'
        )

    def examples(self, number: int) -> Mapping[Example, str]:
        return {"pick": f"{number}{'yn'[number > 1]}", "text": f"{number}n: your reason"}

    def echo(self, content: Content) -> list[str]:
        if not content.selected:
            return []
        decision = Decision.of(content)
        said = decision.message and f'"{one_line(decision.message)}"'
        always = "allowed for the session" * decision.always
        return list(filter(None, [self.status(content)[1].lower(), always, said]))

    def read_alone(self, line: str) -> Content | None:
        return None if re.match(r"q?1", fold(line)) else self._read({}, line)

    def read(self, typed: str, name: str) -> Content:
        return self._read({}, typed)

    def read_exact(self, typed: str, name: str) -> Content | None:
        word = fold(typed).strip()
        is_word = _YES.fullmatch(word) or _NO.fullmatch(word) or word in ("always", "skip")
        return self._read({}, typed) if is_word else None

    def read_with_note(self, typed: str, name: str) -> Content | None:
        return self._read({}, typed) if _NO.match(fold(typed)) else None

    def _read(self, edits: Mapping[str, str], typed: str) -> Content:
        typed = typed.strip()
        word = fold(typed)
        if word == "skip":
            return Content()
        if _YES.fullmatch(word) or word == "always":
            return self._decided(APPROVE, "", edits, always=word == "always")
        if refusal := _NO.match(word):
            return self._decided(REJECT, typed[refusal.end() :], edits)
        if not (edit := _EDIT.match(word)):
            raise InvalidReply(f"{brief(typed)} is neither a yes nor a no. {self.hint()}.")
        if not self._editable:
            raise InvalidReply('This call cannot be edited. Reply "y", "n" or "n: your reason".')
        names = list(self._editable)
        if named := typed[edit.end() :] or (len(names) == 1 and names[0]):
            return self._begin_edit(edits, named)
        which = f"Which argument do you want to edit: {', '.join(names)}?"
        read = partial(self._begin_edit, edits)
        raise FollowUp(which, text="", read=read, back=self._way_back(edits))

    def _begin_edit(self, edits: Mapping[str, str], typed: str) -> Content:
        if (name := typed.strip()) not in self._editable:
            raise InvalidReply(f"{brief(name)} is none of {', '.join(self._editable)}.")
        text = edits.get(name, self._editable[name].text)
        read = partial(self._end_edit, edits, name)
        raise FollowUp(f"Edit {name}:", text=text, read=read, back=self._way_back(edits))

    def _end_edit(self, edits: Mapping[str, str], name: str, typed: str) -> Content:
        edits = {**edits, name: typed}
        if problem := self.problem(self._decided(APPROVE, "", edits)):
            raise InvalidReply(problem)
        raise self._as_edited(edits)

    def _as_edited(self, edits: Mapping[str, str]) -> FollowUp:
        then = 'Reply "y" to approve it as edited, "e" to edit more, or "n" to reject it.'
        return FollowUp(then, text="", read=partial(self._read, edits), back=self._way_back(edits))

    def _way_back(self, edits: Mapping[str, str]) -> Callable[[], FollowUp] | None:
        """Never past an edit, or the next "y" would approve the call as it was sent."""
        return partial(self._as_edited, edits) if edits else None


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


def _block(section: SectionView) -> str:
    body = "\n".join(section.lines_html)
    return f"{html.escape(section.name)}<pre><code>{body}</code></pre>"
