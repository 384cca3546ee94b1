"""Fingerprints what a prompt rests on besides its words."""

from askcard.log.entry import Grounds
from askcard.model import Response
from askcard.model.base import UNSET
from askcard.model.option import left_out_of_label
from askcard.model.prompt import Prompt
from askcard.render.previews import chosen_previews
from askcard.text.fingerprint import (
    Fingerprint,
    evidence_fingerprint,
    fingerprint,
    value_fingerprint,
)

# A preview that was still being made when the person answered.
_UNSEEN = Fingerprint(type="unseen")


def grounds_of(prompt: Prompt[object]) -> Grounds:
    options = (option for question in prompt.request.questions for option in question.options)
    unshown = {o.label: whole for o in options if (whole := left_out_of_label(o)) is not UNSET}
    objects = fingerprint(unshown) if unshown else None
    if prompt.options.depends_on is not None:
        return Grounds(options=objects, depends_on=value_fingerprint(prompt.options.depends_on))
    evidence = tuple(map(evidence_fingerprint, prompt.evidence))
    return Grounds(options=objects, evidence=evidence, conversation=prompt.conversation)


def previews_of(prompt: Prompt[object], response: Response) -> tuple[Fingerprint, ...]:
    """Fingerprint the previews that belong to the answer."""
    drawings = (drawing for _, drawing in chosen_previews(prompt, response))
    return tuple(Fingerprint(hash=d.hash, type="preview") if d else _UNSEEN for d in drawings)


def are_previews_as_seen(seen: tuple[Fingerprint, ...], now: tuple[Fingerprint, ...]) -> bool:
    pairs = zip(seen, now, strict=False)
    are_same = all(old == _UNSEEN or (old.hash and old == new) for old, new in pairs)
    return are_same and len(seen) >= len(now)
