"""The two runs that ask nobody: auto triage, and the check."""

from askcard.decisions.decision import decide_unasked
from askcard.decisions.ledger import FilePath, Ledger, Report
from askcard.decisions.rounds import open_parents, ready
from askcard.hosts.terminal import say


def triage(path: FilePath) -> Report:
    """Takes every recommendation, marks it `auto` or `escalated`, and prints the gate summary."""
    ledger = Ledger(path)
    try:
        while decisions := list(filter(None, map(decide_unasked, ready(ledger.entries)))):
            ledger.write(decisions)
            ledger.read()
    finally:
        ledger.say_gate_summary()
    if ledger.entries:
        say("Left open:")
    for entry in ledger.entries:
        parents = ", ".join(open_parents(entry, ledger.entries))
        reason = f"waits for {parents}" if parents else "no recommendation"
        say(f"  - [{entry.name}] {entry.title} ({reason})")
    ledger.say_warnings()
    ledger.say_what_remains()
    return ledger.report()


def check(path: FilePath) -> Report:
    """Prints the open entries and any warning about them. Changes nothing."""
    ledger = Ledger(path)
    for entry in ledger.entries:
        say(f"- [{entry.name}] {entry.title}")
    ledger.say_warnings()
    ledger.say_what_remains()
    return ledger.report()
