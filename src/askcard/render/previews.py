"""The previews of a prompt: of an option, of the value so far, and of the answer."""

from collections.abc import Collection, Sequence
from functools import partial

from askcard.model import Response
from askcard.model.control import Content, control_of, problem_with
from askcard.model.option import preview_maker
from askcard.model.previews import USUAL_TYPES, Drawing, Job
from askcard.model.prompt import Prompt
from askcard.model.response import content_of
from askcard.text.markdown import label_html

# More picks than these were not each looked at, and making their previews could take minutes.
_MOST_KEPT = 10


def option_job(
    prompt: Prompt[object], at: int, position: int, mime_types: Collection[str] = USUAL_TYPES
) -> Job:
    """For the option, or the row, at `position` of question `at`."""
    control = control_of(prompt.request.questions[at])
    return Job((at, position), partial(control.preview, position, mime_types))


def value_job(
    prompt: Prompt[object], contents: Sequence[Content], mime_types: Collection[str] = USUAL_TYPES
) -> Job | None:
    """None unless the prompt has a live preview, and `contents` make a valid value."""
    if prompt.preview is None or any(map(problem_with, prompt.request.questions, contents)):
        return None
    if (make := prompt.preview(contents)) is None:
        return None
    from askcard.text.previews import draw_preview  # most cards have no preview

    return Job(repr(list(contents)), partial(draw_preview, make, mime_types), "the answer")


def chosen_previews(prompt: Prompt[object], response: Response) -> list[tuple[str, Drawing | None]]:
    """The caption and the drawing of each preview that belongs to the answer.

    A person's answer does not wait for a slow one. That is None: they have not seen it.
    """
    if response.source not in ("person", "replay"):
        return []
    jobs = _chosen_jobs(prompt, response)
    if response.source == "replay":
        return [(job.caption, prompt.previews.draw(job)) for job in jobs]
    drawings = prompt.previews.if_quick(jobs)
    return [(job.caption, drawing) for job, drawing in zip(jobs, drawings, strict=True)]


def kept_html(drawings: Sequence[tuple[str, Drawing | None]]) -> str:
    """The chosen previews, for the record."""
    return "".join(
        f'<div style="font-size: 11px">Preview of {caption}</div>'
        f'<div style="max-height: 640px; overflow: auto" tabindex="0">{drawing.html}</div>'
        for caption, drawing in drawings
        if drawing and drawing.html
    )


def _chosen_jobs(prompt: Prompt[object], response: Response) -> list[Job]:
    if response.outcome != "submitted":
        return []
    if job := value_job(prompt, list(map(content_of, response.answers))):
        return [job]
    jobs = []
    for at, answer in enumerate(response.answers):
        picked = set(answer.selected)
        options = enumerate(answer.question.options)
        previewed = [(o.label, n, o) for n, o in options if o.label in picked and preview_maker(o)]
        for label, position, option in sorted(previewed)[:_MOST_KEPT]:
            caption = label_html(label, literal=option.literal)
            jobs.append(option_job(prompt, at, position)._replace(caption=caption))
    return jobs[:_MOST_KEPT]
