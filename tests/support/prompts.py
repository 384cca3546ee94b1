"""For tests of the parts that take a Prompt."""

from askcard.model.prompt import as_it_is
from askcard.render.record import record_bundle
from askcard.render.view import request_view
from askcard.session.prompts import make_prompt


def prompt_for(request, **keywords):
    return make_prompt(request, as_it_is, keywords)


def view_for(request, **keywords):
    return request_view(prompt_for(request, **keywords))


def record_for(response, **keywords):
    return record_bundle(prompt_for(response.request, **keywords), response)
