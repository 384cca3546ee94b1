"""Makes a Response, with the text that the agent reads."""

from collections.abc import Iterable

from askcard.model import Answer, Outcome, Request, Response, Source
from askcard.model.control import control_of
from askcard.model.errors import InvalidReply
from askcard.model.request import author_of, check_of
from askcard.model.response import content_of
from askcard.text.plaintext import one_line, printable
from askcard.text.wording import with_header

_NOTHING_APPROVED = "Nothing was chosen and nothing was approved."
_OUTCOME_LINES: dict[Outcome, str] = {
    "declined": "The user declined to answer.",
    "not_asked": "The user was not asked: a policy skipped the questions.",
    "timed_out": "The questions timed out before the user answered.",
    "cancelled": "The questions were cancelled before the user answered.",
}
_SOURCE_LINES: dict[Source, str] = {
    "replay": "This is a replay of what the user answered earlier; they were not asked again.",
    "policy": "No person chose these answers: nobody could be asked, so a policy gave them.",
}
_DEFAULT_REMARK = " (the recommended default; the user did not pick it)"
_PROVENANCE_LINE = 'These answers are to the "Questions" section of your message, as it was shown.'
_REWORDED_LINE = "A model reworded your message for the user, so the words below are not your own."


class RefusedTogether(InvalidReply):
    """Each answer is sound, but a form's validators refuse them. `at` is the first to blame."""

    at = 0


def make_response(
    request: Request,
    answers: Iterable[Answer] | None = None,
    *,
    outcome: Outcome = "submitted",
    source: Source = "person",
    message: str = "",
    header: str = "",
    keep_skipped: bool = True,
) -> Response:
    """A Response with its text. Without `answers`, every question is skipped."""
    if answers is None:
        answers = [Answer(question=question) for question in request.questions]
    response = Response(
        request=request, answers=tuple(answers), outcome=outcome, source=source, message=message
    )
    if outcome == "submitted" and source != "policy":
        _require_valid_together(response)
    return recompose(response, header=header, keep_skipped=keep_skipped)


def _require_valid_together(response: Response) -> None:
    if (check := check_of(response.request)) is None:
        return
    *each, overall = check(list(map(content_of, response.answers)))
    blamed = [at for at, problem in enumerate(each) if problem]
    lines = [f"Q{at + 1}, {response.request.questions[at].text}: {each[at]}" for at in blamed]
    if lines or overall:
        error = RefusedTogether(*filter(None, [*lines, overall]))
        error.at = min(blamed, default=0)
        raise error


def recompose(response: Response, *, header: str = "", keep_skipped: bool = True) -> Response:
    """`response` with its text written afresh."""
    paragraphs = [header, *opening_lines(response), _body(response, keep_skipped)]
    return response.model_copy(update={"text": "\n\n".join(filter(None, paragraphs))})


def opening_lines(response: Response) -> list[str]:
    """What the agent must know before the answers: how the asking ended, and who answered."""
    lines = []
    if response.outcome != "submitted":
        lines.append(f"{_OUTCOME_LINES[response.outcome]} {_NOTHING_APPROVED}")
    elif all(answer.status == "skipped" for answer in response.answers):
        lines.append(f"Every question was skipped. {_NOTHING_APPROVED}")
    elif response.request.scope == "questions":
        lines.append(_PROVENANCE_LINE)
    if author_of(response.request) == "rewriter":
        lines.append(_REWORDED_LINE)
    if response.outcome != "not_asked":
        lines.append(_SOURCE_LINES.get(response.source, ""))
    if response.message.strip():
        quoted = (f"> {line}".rstrip() for line in response.message.splitlines())
        lines.append("\n".join(["They said:", *quoted]))
    return lines


def _body(response: Response, keep_skipped: bool) -> str:
    lines = []
    for number, answer in enumerate(response.answers, 1):
        if answer.status == "skipped" and not keep_skipped:
            continue
        # One line, so that a list inside the question cannot pass for its answer.
        wording = one_line(with_header(answer.question))
        lines.append(f"{number}. {wording}")
        indent = " " * len(f"{number}. ")
        lines += [_bullet(each, indent) for each in _statements(answer, response.outcome)]
    return "\n".join(lines)


def _statements(answer: Answer, outcome: Outcome) -> list[str]:
    if answer.status == "skipped":
        return ["Skipped: no answer was given." if outcome == "submitted" else "Not answered."]
    remark = _DEFAULT_REMARK if answer.status == "defaulted" else ""
    statements = control_of(answer.question).summary(content_of(answer), remark)
    # The agent's words lose their terminal escapes. The person's go as they were typed.
    typed = answer.custom
    is_unusual = typed != printable(typed)
    return [each if is_unusual and typed in each else printable(each) for each in statements]


def _bullet(text: str, indent: str) -> str:
    first, *rest = text.splitlines()
    indented = [f"{indent}  {line}" if line else "" for line in rest]
    return "\n".join([f"{indent}- {first}", *indented])
