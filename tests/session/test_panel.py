import pytest

import askcard
from askcard.session import preferences
from tests.support.widgets import send_from_browser


@pytest.fixture
def open_panel():
    panels = []

    def start():
        panel = askcard.settings()
        panel.replies = []
        panel.send = panel.replies.append
        panels.append(panel)
        return panel

    yield start
    for panel in panels:
        panel.close()


def act(panel, kind, profile="default", **changes):
    send_from_browser(panel, {"type": kind, "profile": profile, "changes": changes})
    return panel.replies[-1]["notice"]


def test_a_new_profile_is_not_used_until_the_person_says_so(open_panel):
    one, other = open_panel(), open_panel()
    assert act(one, "create", " night  runs ") == 'Created "night runs". It is not in use yet.'
    act(one, "set", "night runs", permission="never")
    assert (one.view["permission"], other.view["permission"]) == ("never", "always")
    assert preferences.load().profile().permission == "always"
    act(one, "use", "night runs")
    assert (other.view["profile"], other.view["can_delete"]) == ("night runs", False)
    act(other, "use", "default")
    assert one.view["profile"] == "default"


@pytest.mark.parametrize("name", ["", " ", "DEFAULT", "x" * 61])
def test_a_bad_name_saves_nothing(open_panel, config_dir, name):
    panel = open_panel()
    act(panel, "create", name)
    assert panel.replies[-1]["is_error"]
    assert not list(config_dir.iterdir())


def test_a_late_click_does_not_bring_a_deleted_profile_back(open_panel):
    one, other = open_panel(), open_panel()
    act(one, "create", "btach")
    act(other, "show", "btach")
    assert other.view["can_delete"]
    act(other, "delete", "btach")
    assert act(one, "set", "btach", chime=True) == 'The profile "btach" has been deleted.'
    assert (one.view["profile"], preferences.load().profiles) == ("default", {})


def test_a_session_shows_its_own_profile_and_hears_of_a_new_permission(open_panel):
    events = []
    with askcard.Session(profile="work", chime=False, on_event=events.append):
        panel = open_panel()
    assert "profile='work', chime=False" in panel.view["remark"]
    act(panel, "set", panel.view["profile"], permission="never")
    assert [(event.kind, event.permission) for event in events] == [("permission_changed", "never")]
    assert repr(panel).startswith("askcard settings, profile work\n  Never ask\n")


def test_a_change_that_cannot_be_saved_says_so_and_is_not_shown(open_panel):
    panel = open_panel()
    act(panel, "set", chime=True)
    preferences.settings_path().chmod(0o444)
    with pytest.warns(UserWarning, match="read-only"):
        assert act(panel, "set", permission="never").startswith("Not saved")
    assert panel.view["permission"] == "always"
