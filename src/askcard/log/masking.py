"""Takes the secrets out of an entry's words, before it is written or an older one is quoted."""

from askcard.log.entry import LogEntry, LoggedAnswer
from askcard.model.secrets import MASK, asks_for_secret, masked, masked_text


def without_secrets(entry: LogEntry) -> LogEntry:
    """Return `entry` with its secrets masked, and marked where that changed what was answered."""
    said = {"message": masked_text(entry.message), "reworded": masked(entry.reworded)}
    is_changed = said != {"message": entry.message, "reworded": entry.reworded}
    return entry.model_copy(
        update={
            **said,
            "masked": entry.masked or is_changed,
            "answers": tuple(map(_answer_without_secrets, entry.answers)),
            "before": masked_text(entry.before),
            "after": masked_text(entry.after),
        }
    )


def _answer_without_secrets(answer: LoggedAnswer) -> LoggedAnswer:
    is_secret = answer.custom and not answer.options and asks_for_secret(answer.id, answer.question)
    custom = MASK if is_secret else masked_text(answer.custom)
    return answer.model_copy(
        update={
            "question": masked_text(answer.question),
            "note": masked_text(answer.note),
            "options": tuple(map(masked_text, answer.options)),
            "selected": tuple(map(masked_text, answer.selected)),
            "custom": custom,
            "masked": answer.masked or custom != answer.custom,
        }
    )
