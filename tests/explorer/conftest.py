import html
import re

import ipywidgets
import pytest

import askcard
from askcard.card.widget import CardWidget


class Person:
    """Uses an explorer through the controls that are on show, found by their labels."""

    def __init__(self, widget):
        self.widget = widget

    def shown(self, kind, widget=None):
        widget = widget or self.widget
        if widget.layout.display == "none":
            return []
        below = [
            one for child in getattr(widget, "children", ()) for one in self.shown(kind, child)
        ]
        return [widget, *below] if isinstance(widget, kind) else below

    def control(self, label):
        everything = self.shown(ipywidgets.Widget)
        (found,) = (one for one in everything if getattr(one, "description", "") == label)
        return found

    def enter(self, label, value):
        self.control(label).value = value

    def press(self, label):
        assert not self.control(label).disabled
        self.control(label).click()

    def open(self, name):
        self.control("Cases").index = self.names.index(name)

    def choices(self, label):
        return [text for text, _ in self.control(label).options]

    @property
    def names(self):
        return [label.split()[1] for label in self.choices("Cases")]

    @property
    def cards(self):
        return self.shown(CardWidget)

    @property
    def markup(self):
        return "\n".join(pane.value for pane in self.shown(ipywidgets.HTML))

    @property
    def text(self):
        return html.unescape(re.sub("<[^>]*>", "", self.markup)).replace("\u00a0", " ")

    @property
    def status(self):
        return re.search('data-status="(.*?)"', self.markup)[1]


@pytest.fixture
def explore(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # However slow the machine, a small folder is parsed before `explore` returns.
    monkeypatch.setattr("askcard.explorer.listing.FOREGROUND_SECONDS", 600)
    opened = []

    def start(path=None):
        opened.append(askcard.explore(path))
        return Person(opened[-1])

    yield start
    for widget in opened:
        widget.close()
