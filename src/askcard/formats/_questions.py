"""The list of questions that Claude and Codex both send.

Their calls are not ours to correct: unknown keys pass, and a long question spills into its note.
"""

import re
from collections.abc import Callable, Mapping
from typing import Any

from askcard.errors import InvalidRequest
from askcard.formats._options import hints, is_other, with_recommendation
from askcard.formats._wire import as_list, as_object, inside, refuse_secret, text_at
from askcard.model import Option, Question
from askcard.parsing import split_overflow
from askcard.wording import paragraphs


def read_questions(
    payload: Mapping[str, Any], host_fields: Callable[[dict[str, Any]], dict[str, Any]]
) -> list[Question]:
    """`host_fields` gives the Question keywords that only this host's wire has."""
    if "questions" not in payload:
        raise InvalidRequest("questions: is required")
    questions = []
    for index, item in enumerate(as_list(payload["questions"], "questions")):
        path = f"questions[{index}]"
        fields = as_object(item, path)
        with inside(path, {"text": "question", "multi": "multiSelect"}):
            questions.append(_question(fields, **host_fields(fields)))
    return questions


def _question(
    fields: Mapping[str, Any], *, note: str = "", allow_custom: bool = True, **keywords: Any
) -> Question:
    if fields.get("isSecret"):
        refuse_secret("isSecret")
    text, overflow = split_overflow(text_at(fields, "question"))
    options = _options(as_list(fields.get("options", []), "options"))
    hidden = [option for option in options if allow_custom and is_other(option)]
    return Question(
        text=text,
        header=text_at(fields, "header"),
        options=[option for option in options if option not in hidden],
        allow_custom=allow_custom or not options,
        note=paragraphs(overflow, note, *hints(hidden)),
        **keywords,
    )


def _options(items: list[Any]) -> list[Option]:
    """Only the label goes back, so options that share one are shown as one."""
    by_label: dict[str, Option] = {}
    for index, item in enumerate(items):
        path = f"options[{index}]"
        fields = {"label": item} if isinstance(item, str) else as_object(item, path)
        with inside(path):
            option = Option(
                label=text_at(fields, "label"),
                description=text_at(fields, "description"),
                preview=_keeping_layout(text_at(fields, "preview")),
            )
        first = by_label.get(option.label.strip(), option)
        merged = {
            key: paragraphs(*dict.fromkeys([getattr(first, key), getattr(option, key)]))
            for key in ("description", "preview")
        }
        by_label[option.label.strip()] = first.model_copy(update=merged)
    return [with_recommendation(option) for option in by_label.values()]


def _keeping_layout(preview: str) -> str:
    """Previews are drawn for a terminal, and Markdown would collapse the spaces that align them."""
    is_drawn = re.search(r"  \S|\t|[─-╿]", preview) and not re.search(r"```|~~~", preview)
    return f"```\n{preview}\n```" if is_drawn else preview
