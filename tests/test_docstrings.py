"""Everything public explains its arguments and has an example, which runs."""

import doctest
import importlib
import inspect
import re
import sys

import pytest

import askcard
from tests.release.surface import MODULES


def public_callables():
    found = {}
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            value = getattr(module, name)
            if callable(value):
                found[getattr(value, "__func__", value)] = f"{module.__name__}.{name}"
    own_methods = [*inspect.getmembers(askcard.Session), *vars(askcard.Card).items()]
    for name, value in own_methods:
        if inspect.isfunction(value) and not name.startswith("_"):
            found.setdefault(value, value.__qualname__)
    return [pytest.param(value, id=name) for value, name in found.items()]


@pytest.mark.parametrize("value", public_callables())
def test_it_names_its_arguments_and_its_example_runs(value, tmp_path, monkeypatch):
    text = value.__doc__ or ""
    is_twin = re.match(r"As `\w+`, with the same arguments", text)
    if not is_twin and not (inspect.isclass(value) and issubclass(value, Exception)):
        told = text + askcard.ask.__doc__ * ("keyword of `askcard.ask`" in text)
        parameters = inspect.signature(value).parameters.values()
        names = [p.name for p in parameters if p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL)]
        assert [name for name in names if name != "self" and name not in told] == []

    monkeypatch.chdir(tmp_path)
    namespace = dict(vars(sys.modules[value.__module__]))
    example = doctest.DocTestParser().get_doctest(text, namespace, value.__name__, None, None)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.parametrize(
    ("function", "keyword"),
    [
        (askcard.ask, "min_picks"),
        (askcard.choose, "key"),
        (askcard.form, "show"),
        (askcard.Card, "multi"),
    ],
)
def test_keywords_show_in_the_signature(function, keyword):
    assert keyword in inspect.signature(function).parameters
