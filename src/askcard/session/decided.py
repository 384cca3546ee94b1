"""The keyword `decided=` of `choose` and `review`, with which a kept cell holds its answers."""

import ast
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from askcard.controls.review import ReviewControl
from askcard.model import Response
from askcard.model.base import UNSET, brief
from askcard.model.control import Content, control_of, problem_with
from askcard.model.errors import InvalidRequest
from askcard.model.option import is_numbered, left_out_of_label
from askcard.model.prompt import Prompt
from askcard.model.response import answer_of, content_of
from askcard.model.secrets import masked, masked_text
from askcard.text.fingerprint import digest, evidence_fingerprint, fingerprint

T = TypeVar("T")


def with_decided_picks(prompt: Prompt[T], decided: object) -> Prompt[T]:
    """The prompt of a `choose`, answered in advance if `decided` has picks for its very card."""
    if not isinstance(decided, Mapping):
        raise InvalidRequest(f"decided: must be a dict, got {brief(decided)}")
    picks = decided.get(_card_key(prompt))
    if not picks or prompt.options.refresh:
        return prompt
    (question,) = prompt.request.questions
    content = Content(tuple(picks) if isinstance(picks, list) else (picks,))
    if problem := problem_with(question, content):
        raise InvalidRequest(f"decided: {problem}")
    answers = (answer_of(question, content),)
    return replace(prompt, standing_answers=answers, standing_source="replay")


def decided_in(prompt: Prompt[object], response: Response) -> dict[str, Any]:
    """What `decided=` must hold to give `response` again. An answer with a secret is left out."""
    answer = response.answers[0]
    control = control_of(answer.question)
    if not isinstance(control, ReviewControl):
        picks, key = list(answer.selected), _card_key(prompt)
        return {key: picks} if key and masked(picks) is picks else {}
    if answer.status == "skipped":
        return {}
    decisions, decided = control.decisions(content_of(answer)), dict[str, Any]()
    for at, key in enumerate(control.sheet.table.value_keys()):
        verdict, note, edits = decisions[at]
        if masked([verdict, edits]) != [verdict, edits]:
            continue
        if edits:
            decided[key] = verdict, masked_text(note), edits
        else:
            decided[key] = (verdict, masked_text(note)) if note else verdict
    return decided


def keyword_text(decided: Mapping[str, Any], indent: str = "") -> str:
    lines = (f"{indent}    {key!r}: {value!r},\n" for key, value in decided.items())
    return f"decided={{\n{''.join(lines)}{indent}}}"


def add_keyword(lines: list[str], call: ast.Call, decided: Mapping[str, Any]) -> None:
    """Write `decided=` into a call among `lines`, unless that is invalid, as in an f-string."""
    at, column = (call.end_lineno or 0) - 1, (call.end_col_offset or 0) - 1
    line = lines[at].encode()  # a column counts bytes
    start, end = line[:column].decode(), line[column:].decode()
    indent = start.removesuffix(start.lstrip())
    for comma in (", ", " "):  # the arguments may end with a comma already
        trial = f"{start}{comma}{keyword_text({})}{end}"  # the real one may have a million lines
        with suppress(SyntaxError):
            compile("\n".join([*lines[:at], trial, *lines[at + 1 :]]), "", "exec")
            lines[at] = f"{start}{comma}{keyword_text(decided, indent)}{end}"
            return


def _card_key(prompt: Prompt[object]) -> str:
    """The question, and a hash of all that is on its card; "" if that cannot be known."""
    (question,) = prompt.request.questions
    unshown = [whole for o in question.options if (whole := left_out_of_label(o)) is not UNSET]
    hashes = [fingerprint(unshown).hash, *(evidence_fingerprint(e).hash for e in prompt.evidence)]
    if not all(hashes) or any(map(is_numbered, question.options)):
        return ""
    card = digest([question.model_dump(mode="json", exclude_defaults=True), hashes])
    return f"{masked_text(question.text)} #{card[:12]}"
