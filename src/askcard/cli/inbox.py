"""`askcard pending` and `askcard answer`: see the questions in an inbox, and answer them."""

import json
from pathlib import Path

import click

from askcard.card.protocol import Look
from askcard.cli.console import Refused, say
from askcard.hosts.inbox.answering import InboxRequest, NotYetChecked, TooLate
from askcard.hosts.inbox.folder import Folder, Posted, UnreadableFile
from askcard.hosts.inbox.incoming import read_prompt
from askcard.hosts.terminal.host import TerminalWait
from askcard.hosts.terminal.printing import format_echo
from askcard.hosts.terminal.replies import ReplyReader
from askcard.hosts.terminal.shapes.shape import NeedsMoreLines
from askcard.model.base import well_formed
from askcard.model.errors import AskError, CannotAsk
from askcard.text.plaintext import one_line
from askcard.text.wording import counted

_PATIENCE_SECONDS = 15.0

_folder_argument = click.argument("folder", type=click.Path(path_type=Path, readable=False))


@click.command()
@_folder_argument
@click.option("--json", "as_json", is_flag=True, help="Print a list of objects.")
@click.option("--all", "everything", is_flag=True, help="Also list answers kept for the next run.")
@click.option("--clear", is_flag=True, help="First delete those listed whose jobs are gone.")
def pending(folder: Path, as_json: bool, everything: bool, clear: bool) -> None:
    """List the questions that wait in an inbox.

    FOLDER is the one that a Session has as its `inbox`.
    """
    inbox, found = _open(folder)
    listed = [posted for posted in found if everything or posted.is_waiting]
    if clear:
        gone = [posted for posted in listed if not posted.is_alive]
        for posted in gone:
            inbox.remove(posted.question.id)
        say(f"Deleted {counted(len(gone), 'question')}.", err=True)
        found, _ = inbox.listing()
        listed = [posted for posted in found if posted.is_alive]
    if as_json:
        click.echo(json.dumps([_as_json(inbox, posted) for posted in listed], indent=2))
        return
    for posted in listed:
        lines = [_heading(posted), one_line(posted.question.summary), _kept_answer(inbox, posted)]
        say("\n  ".join(filter(None, lines)) + "\n")
    waiting = sum(posted.is_waiting for posted in found)
    run = f" Run: {inbox.command()}" if waiting else ""
    say(f"{counted(waiting, 'question')} waiting.{run}")
    if kept := len(found) - waiting:
        say(f"{counted(kept, 'answer')} kept for the next run.")


@click.command(context_settings={"ignore_unknown_options": True})  # a reply may be "-5"
@_folder_argument
@click.argument("id", required=False)
@click.argument("reply", required=False)
@click.option("--author", metavar="NAME", help="Your name, for the job's record and log.")
@click.option("--change", is_flag=True, help="Replace an answer that is kept for the next run.")
def answer(
    folder: Path, id: str | None, reply: str | None, author: str | None, change: bool
) -> None:
    """Answer the questions that wait in an inbox.

    Without an ID, it asks each in turn; Ctrl-C leaves the rest. REPLY is one line, as you would
    type it. The exit status is 1 if someone else answered first, and 2 if the reply is refused.
    """
    inbox, found = _open(folder, (id or "").strip().lower())
    author = one_line(author or "") or None
    if id is not None:
        posted = _named(id, found)
        if not (posted.is_waiting or change):
            cause = one_line(str(TooLate(posted.question, posted.reply)))
            raise click.ClickException(f"{cause} To replace the kept answer, add --change.")
        _answer_one(inbox, posted, reply and well_formed(reply), author)
        return
    if change:
        raise Refused("--change needs an ID. `askcard pending --all` lists the ids.")
    seen: set[str] = set()
    while waiting := [p for p in found if p.is_waiting and p.question.id not in seen]:
        seen.add(waiting[0].question.id)
        try:
            _answer_one(inbox, waiting[0], None, author)
        except Refused:
            raise
        except click.ClickException as error:
            say(error.message, err=True)
        say("")
        found, _ = inbox.listing()
    say("No more questions are waiting." if seen else "No questions are waiting.")


def _open(path: Path, prefix: str = "") -> tuple[Folder, list[Posted]]:
    inbox = Folder(path.expanduser())
    try:
        found, problems = inbox.listing(prefix)
    except OSError as error:
        raise Refused(f"{path}: cannot be read as an inbox ({error.strerror or error})") from None
    for problem in problems:
        say(one_line(problem), err=True)
    return inbox, found


def _named(id: str, found: list[Posted]) -> Posted:
    for posted in found:
        if posted.question.id == id.strip().lower():
            return posted
    raise click.ClickException(
        f"No question {one_line(id)!r} is waiting: it has already been answered, or is an approval "
        "whose job has ended, or the id is wrong. `askcard pending` lists the ids."
    )


def _answer_one(inbox: Folder, posted: Posted, line: str | None, author: str | None) -> None:
    try:
        request = InboxRequest(
            inbox,
            posted.question,
            author=author,
            look=Look(),
            patience=_PATIENCE_SECONDS,
            replaces=None if posted.is_waiting else posted.reply,
        )
        if line is None:
            say(f"{_heading(posted)}\n")
            TerminalWait(request).block()
        else:
            if request.start_from_draft():
                say("What you typed earlier is restored.")
            response = ReplyReader(request.request, request.offer).read(line)
            request.settle(response)
            say(format_echo(response, by_name=True))
        say(request.result)
    except NotYetChecked as error:
        say(str(error))
    except (TooLate, UnreadableFile) as error:
        raise click.ClickException(one_line(str(error))) from None
    except NeedsMoreLines:
        again = inbox.command(posted.question.id)
        raise Refused(f"That takes more than one line. Run it without a REPLY: {again}") from None
    except AskError as error:
        if isinstance(error, CannotAsk) and error.lacks_person:
            error.cure = "Run this in a terminal, or give an ID and a REPLY."
        raise Refused(str(error)) from None


def _heading(posted: Posted) -> str:
    question = posted.question
    since = f"since {question.since.astimezone():%Y-%m-%d %H:%M}"
    return "  ".join([question.id, one_line(question.where), since, f"[{posted.state}]"])


def _kept_answer(inbox: Folder, posted: Posted) -> str | None:
    """The answer that is kept for the next run, in one line."""
    if posted.is_alive or posted.reply is None:
        return None
    try:
        prompt, _ = read_prompt(inbox, posted.question)
        return format_echo(posted.reply.response_to(prompt.request), by_name=True)
    except (UnreadableFile, ValueError) as error:
        return one_line(f"The answer cannot be shown: {error}")


def _as_json(inbox: Folder, posted: Posted) -> dict[str, object]:
    question = posted.question
    return {
        "id": question.id,
        "question": question.summary,
        "kind": question.kind,
        "where": question.where,
        "since": question.since.isoformat(timespec="seconds"),
        "alive": posted.is_alive,
        "answered": not posted.is_waiting,
        "answer": _kept_answer(inbox, posted),
    }
