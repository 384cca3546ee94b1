"""The two runs that ask nobody: auto triage, and the check."""

from askcard.decisions.decision import decide_unasked
from askcard.decisions.ledger import FilePath, Ledger, Report
from askcard.decisions.rounds import ready
from askcard.hosts.terminal import say


def triage(path: FilePath) -> Report:
    """Takes every recommendation, marks it `auto` or `escalated`, and prints the gate summary."""
    ledger = Ledger(path)
    try:
        while decisions := list(filter(None, map(decide_unasked, ready(ledger.entries)))):
            ledger.write(decisions)
            ledger.read()
    finally:
        ledger.say_unasked_decisions()
    if ledger.entries:
        say("Left open:")
    for entry in ledger.entries:
        parents = ", ".join(other.name for other in ledger.entries if other.number in entry.parents)
        reason = f"waits for {parents}" if parents else "no recommendation"
        say(f"  - [{entry.name}] {entry.title} ({reason})")
    ledger.say_warnings()
    return ledger.finish()


def check(path: FilePath) -> Report:
    """Prints the open entries and any warning about them. Changes nothing."""
    ledger = Ledger(path)
    for entry in ledger.entries:
        say(f"- [{entry.name}] {entry.title}")
    ledger.say_warnings()
    return ledger.finish()
