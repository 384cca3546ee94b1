"""A notebook without a kernel: cells that ask the log as a session's turns would."""

import json
import uuid
from dataclasses import replace

from askcard import Answer, Question, Request
from askcard.log import AnswerLog, Origin
from askcard.log.answer_log import _kernel_usage
from askcard.render.compose import make_response
from tests.support.prompts import prompt_for

DECLINE = object()


def restart():
    _kernel_usage.clear()


def request_of(what):
    if isinstance(what, Request):
        return what
    questions = what if isinstance(what, list) else [what]
    return Request([Question(q) if isinstance(q, str) else q for q in questions])


def response_to(request, said):
    """`said` is DECLINE, or a label or text for each question."""
    if said is DECLINE:
        return make_response(request, outcome="declined")
    answers = [
        Answer(question, selected=[text]) if question.options else Answer(question, custom=text)
        for question, text in zip(request.questions, as_list(said), strict=True)
    ]
    return make_response(request, answers)


def as_list(said):
    return said if isinstance(said, list) else [said]


def said_in(answers):
    said = [answer and (answer.custom or "".join(answer.selected)) for answer in answers]
    return said if len(said) > 1 else said[0]


class CellRun:
    """One run of a cell. Without `code` it is a run of a script."""

    def __init__(self, log, cell=None, code=None, *, notebook="", author=None, **asker):
        self.log = AnswerLog(log, author=author)
        self.origin = Origin(str(notebook), cell, code, uuid.uuid4().hex, **asker)
        self.claim = None

    def replay(self, what, *, kind="question", refresh=False, conversation="", **keywords):
        """What is replayed, or None."""
        self.request = request_of(what)
        prompt = prompt_for(self.request, **keywords)
        prompt = replace(prompt, kind=kind, conversation=conversation)
        self.claim = self.log.claim(prompt, self.origin, refresh=refresh)
        response = self.claim.replay()
        if response is None:
            return None
        return DECLINE if response.outcome == "declined" else said_in(response.answers)

    def answer(self, what, said, **keywords):
        """The person must be asked, and says `said`."""
        assert self.replay(what, **keywords) is None
        self.record(said)
        return self

    def record(self, said):
        self.claim.record(response_to(self.request, said))

    def offer(self, what, **keywords):
        assert self.replay(what, **keywords) is None
        return self.claim.offer()


def save(path, cells):
    """Write a notebook file from a mapping of cell ids to code."""
    cells = [{"cell_type": "code", "id": id, "source": code} for id, code in cells.items()]
    path.write_text(json.dumps({"cells": cells}))
    return path
