"""The files of an inbox, as this release writes them. docs/stored-formats.md describes them."""

import os
import socket
import time
import uuid
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from pydantic import AwareDatetime, BaseModel, Field, JsonValue

from askcard.model import Answer, Request, Response, Status
from askcard.model.control import Content
from askcard.model.prompt import Kind
from askcard.model.request import Author
from askcard.render.compose import make_response

# A job on another machine is taken for gone once it has not touched its file for this long.
_LONGEST_SILENCE_SECONDS = 90.0
# The start of a process is known only roughly, and moves when the clock is set.
_START_TOLERANCE_SECONDS = 60.0


def new_token() -> str:
    return uuid.uuid4().hex[:16]


class Stored(BaseModel, frozen=True):
    """Every file names its question, so that a copy under another name is ignored."""

    version: Literal[1]
    id: str


class StoredAnswer(BaseModel, frozen=True):
    """The fields of an Answer, without its question."""

    selected: tuple[str, ...] = ()
    custom: str = ""
    data: JsonValue = None
    status: Status

    @property
    def content(self) -> Content:
        return Content(self.selected, self.custom, self.data)


class StoredField(BaseModel, frozen=True):
    """What a form knows of a field, without its Python value."""

    default: StoredAnswer | None
    description: str
    takes_spaces: bool


class StoredOffer(BaseModel, frozen=True):
    answers: tuple[StoredAnswer | None, ...]
    wordings: tuple[str, ...]
    when: AwareDatetime | None
    reason: str
    is_filled_in: bool


class QuestionFile(Stored, frozen=True):
    """What is asked, without its secrets. `summary` is the question in one line."""

    summary: str
    # The notebook or script that asks.
    where: str
    since: AwareDatetime
    kind: Kind
    request: dict[str, JsonValue]
    written_by: Author
    layout: Literal["pages", "table"] | None
    # For each question of a form; otherwise empty.
    fields: tuple[StoredField, ...]
    # For a review, a hash of each row; otherwise empty.
    rows: tuple[str, ...]
    offer: StoredOffer | None
    # What a later run compares with its own question, and whether it may then take the answer.
    decision: dict[str, JsonValue]
    replays: bool


class EvidenceFile(Stored, frozen=True):
    """What is shown with the question. All but `review` is deleted once there is an answer."""

    html: tuple[str, ...] = ()
    text: tuple[str, ...] = ()
    # For each question, the previews that Python drew of its options.
    previews: tuple[tuple[str, ...], ...] = ()
    # The table of a review.
    review: dict[str, Any] | None = None


class JobFile(Stored, frozen=True):
    """The process that waits. The time stamp of this file is its heartbeat."""

    token: str
    machine: str
    pid: int = Field(gt=0, lt=2**31)
    started: float

    @classmethod
    def of_this_process(cls, id: str, token: str) -> "JobFile":
        import psutil

        started = psutil.Process().create_time()
        return cls(
            version=1, id=id, token=token, machine=_machine(), pid=os.getpid(), started=started
        )

    def is_alive(self, heartbeat: float) -> bool:
        """Look for the process if it is on this machine, or else go by its last `heartbeat`."""
        import psutil

        is_beating = time.time() - heartbeat < _LONGEST_SILENCE_SECONDS
        if self.machine != _machine():
            return is_beating
        try:
            process = psutil.Process(self.pid)
            is_same = abs(process.create_time() - self.started) < _START_TOLERANCE_SECONDS
            return bool(is_same and process.status() != psutil.STATUS_ZOMBIE)
        except psutil.AccessDenied:
            return is_beating
        except psutil.NoSuchProcess:
            return False


class ReplyFile(Stored, frozen=True):
    """An answer that the job has yet to check. `token` names its verdict's file."""

    token: str = Field(pattern="^[0-9a-f]{16}$")
    time: AwareDatetime
    author: str | None
    outcome: Literal["submitted", "declined"]
    answers: tuple[StoredAnswer, ...]
    message: str

    def response_to(self, request: Request) -> Response:
        """Return the reply as it was given. Raises ValueError if it does not fit `request`."""
        pairs = zip(request.questions, self.answers, strict=True)
        answers = [Answer(question=question, **dict(stored)) for question, stored in pairs]
        return make_response(request, answers, outcome=self.outcome, message=self.message)


class DraftFile(Stored, frozen=True):
    """The `data` of a review that was left half done in a terminal. It is no answer."""

    data: JsonValue


class VerdictFile(Stored, frozen=True):
    """The job's check of one reply: a problem or "" for each question, and one for the whole."""

    problems: tuple[str, ...] = ()
    problem: str = ""


class DueFile(Stored, frozen=True):
    """A notification that is still to be sent. Whichever process sends it deletes the file."""

    where: str
    summary: str


def _machine() -> str:
    """Name this host, and on Linux its set of process ids: containers may share a host name."""
    with suppress(OSError):
        return f"{socket.gethostname()} {Path('/proc/self/ns/pid').stat().st_ino}"
    return socket.gethostname()
