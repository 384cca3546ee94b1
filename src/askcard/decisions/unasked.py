"""The two runs that ask nobody: auto triage, and the check."""

from askcard.decisions.entries import ready
from askcard.decisions.ledger import FilePath, Ledger, Report, say_list
from askcard.decisions.writing import decide_unasked
from askcard.hosts.terminal.console import say


def triage(path: FilePath) -> Report:
    """Decides without asking: takes each recommendation, writes it, and prints a summary.

    A reversible decision is marked `auto`, and any other `escalated`. An entry without a
    recommendation stays open, and so does any that depends on it.

    Args:
        path: A Markdown file with an "## Open [TBD]" section.

    Raises:
        DecisionsFileError: The file cannot be read or written. The message names the line.

    Example:
        >>> import pathlib, tempfile
        >>> from askcard import decisions
        >>> folder = tempfile.TemporaryDirectory()
        >>> path = pathlib.Path(folder.name, "research.md")
        >>> entry = "[TBD-1] Logs | candidates: yes / no | recommend: yes | reversible: a flag"
        >>> _ = path.write_text(f"## Open\\n- {entry}\\n")
        >>> report = decisions.triage(path)
        Decided without asking:
          - [DEC-1] Logs: yes | source [TBD-1] | auto | no reason stated | reversibility: a flag
        No decisions remain open: ready for the proposal.
        >>> folder.cleanup()
    """
    ledger = Ledger(path)
    try:
        while decisions := list(filter(None, map(decide_unasked, ready(ledger.entries)))):
            ledger.write(decisions)
            ledger.read()
    finally:
        ledger.say_unasked_decisions()
    left_open = []
    for entry in ledger.entries:
        parents = ", ".join(other.name for other in ledger.entries if other.number in entry.parents)
        reason = f"waits for {parents}" if parents else "no recommendation"
        left_open.append(f"[{entry.name}] {entry.title} ({reason})")
    say_list("Left open:", left_open)
    ledger.say_warnings()
    return ledger.finish()


def check(path: FilePath) -> Report:
    """Prints the open entries and any warning about them. Changes nothing.

    Args:
        path: A Markdown file with an "## Open [TBD]" section.

    Raises:
        DecisionsFileError: The file cannot be read. The message names the line.

    Example:
        >>> import pathlib, tempfile
        >>> from askcard import decisions
        >>> folder = tempfile.TemporaryDirectory()
        >>> path = pathlib.Path(folder.name, "research.md")
        >>> _ = path.write_text("## Open\\n- [TBD-1] Table name\\n")
        >>> decisions.check(path).open
        - [TBD-1] Table name
        1 decision remains open (TBD-1). The proposal stays blocked until it is resolved.
        ('TBD-1',)
        >>> folder.cleanup()
    """
    ledger = Ledger(path)
    for entry in ledger.entries:
        say(f"- [{entry.name}] {entry.title}")
    ledger.say_warnings()
    return ledger.finish()
