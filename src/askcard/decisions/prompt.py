"""What to tell the agent that writes the file."""

PROMPT = """\
Keep the decisions that are the user's to make in research.md. A tool will ask them and write the
answers back, so use this layout:

```markdown
## Practices
- Queue: a worker retries failed jobs
- Cron: one script runs each night
- Retries: one covers a blip, three cover a restart

## Open [TBD]
- [TBD-1] Report runs | candidates: queue (Practices Queue) / cron (Practices Cron) | select: one
  - Q: A report fails at night. Should it be retried before anyone is at work?
  - why: the hosting order depends on it
  - 1: retries by itself / one more service to run
  - 2: nothing new to run / a failure waits until morning
  - skip: reports stay manual
  - recommend: queue | reason: last month two reports were late
  - irreversible | if wrong: every job is ported back
- [TBD-2] Retries | candidates: one (Practices Retries) / three (Practices Retries)
  - depends: TBD-1 | reversible: change one setting
- [TBD-3] Python version | factual: 3.12 | evidence: requires-python in pyproject.toml

## Decided
```

- Give each entry a new number. Leave Decided to the tool. Put spaces around each / and |.
- Mark an entry `factual` only with evidence from code or documents. If unsure, leave it to ask.
- Mark it `reversible`, with how to undo it, only if you are sure. Migrations, schemas, public
  interfaces, new dependencies, destructive steps and behaviour that users see are irreversible.
- Research first, then cite: each candidate points to its line under Practices or Constraints.
- Offer two to four candidates that lead to different results, strongest first. Add no filler and
  no rewordings. With more, write one entry for the kind and a dependent one for the specifics.
- The user must be able to answer without asking back: say what is decided, why now, and each
  candidate's benefit / cost. Recommend one, with a one-line reason.
- Doing nothing or the minimum is always offered. Give its cost in `skip:`, or write `skip: none`
  if there is no such path. Recommend a measure only if you can name what breaks without it.
- Use `select: several` for choices that can be combined. Give entries that are each
  `candidates: include / skip` the same `theme:`, and they are asked as one question.
"""
