"""Messages that any version of the parser reads alike, and a folder with a case of each status."""

import json

from askcard import fixtures
from askcard.fixtures import Fixture
from askcard.fixtures.cases import read_folder

CACHE = "Which cache should I use?\n\nA. Redis\nB. Memcached"
CACHE_QUESTION = {"text": "Which cache should I use?", "options": ["Redis", "Memcached"]}
REPORT = "The tests pass and the branch is merged."
PUSH = "Shall I push it?"
CALL = {"questions": [{"question": "Which store?", "options": [{"label": "Disk"}, "Memory"]}]}


def write_fixture(folder, name, message=CACHE, questions=(CACHE_QUESTION,), **fields):
    path = folder / f"{name}.md"
    fixtures.save(Fixture(message, questions=questions, **fields), path, overwrite=True)
    return path


def write_one_of_each(folder):
    write_fixture(folder, "cache", about="Two lettered options")
    write_fixture(folder, "changed", CACHE.replace("Memcached", "Valkey"))
    write_fixture(folder, "gap", REPORT, pending="needs a mind reader")
    (folder / "torn.md").write_text('---\n{"version": 1,\n---\nHello')
    return folder


def write_baseline(folder):
    parses = {case.name: fixtures.snapshot(case.outcome.request) for case in read_folder(folder)}
    fixtures.save_baseline(folder, parses)


def write_claude_code_log(folder):
    def line(role, content, **more):
        message = {"role": role, "content": content}
        return {"isSidechain": False, "type": role, "message": message, "uuid": "u", **more}

    def call(name, arguments):
        return line(
            "assistant", [{"type": "tool_use", "id": name, "name": name, "input": arguments}]
        )

    def result(name, text):
        return line("user", [{"type": "tool_result", "tool_use_id": name, "content": text}])

    lines = [
        {"type": "summary", "summary": "Caching", "leafUuid": "u"},
        {"type": "queue-operation", "operation": "enqueue", "content": "Add a cache"},
        line("user", "Add a cache"),
        line("user", "A notice for the model", isMeta=True),
        line("assistant", [{"type": "text", "text": CACHE}]),
        line("user", [{"type": "text", "text": "Redis"}]),
        call("Bash", {"command": "ls"}),
        call("AskUserQuestion", CALL),
        result("Bash", [{"type": "text", "text": CACHE}]),
        result("AskUserQuestion", "You picked Disk"),
        line("assistant", [{"type": "text", "text": REPORT}], isSidechain=True),
        line("assistant", [{"type": "text", "text": f"{REPORT}\n\n{PUSH}"}]),
        line("assistant", [{"type": "thinking", "thinking": CACHE}]),
        {"type": "file-history-snapshot", "messageId": "u", "snapshot": {}},
    ]
    path = folder / "session.jsonl"
    path.write_text("".join(f"{json.dumps(each)}\n" for each in lines))
    return path
