import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from askcard.session import preferences
from askcard.session.preferences import Profile


def set_permission(permission, profile=None):
    return preferences.update(lambda saved: saved.with_profile(profile, permission=permission))


def test_without_a_file_the_person_is_always_asked_and_nothing_is_written(config_dir):
    assert preferences.load().profile().permission == "always"
    assert not list(config_dir.iterdir())


def test_profiles_are_saved_apart_in_one_versioned_file(config_dir):
    assert set_permission("never", "batch")
    assert preferences.load().profile("batch").permission == "never"
    assert preferences.load().profile() == Profile()
    assert [path.name for path in config_dir.iterdir()] == ["settings.json"]
    assert json.loads(preferences.settings_path().read_text())["version"] == 1


def test_writers_at_the_same_time_lose_no_change():
    list(ThreadPoolExecutor(8).map(lambda n: set_permission("never", f"p{n}"), range(8)))
    assert len(preferences.load().profiles) == 8


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_windows_is_read_and_its_unknown_keys_are_kept(encoding):
    stored = '{"version": 1,\r\n"later": 1, "profiles": {"default": {"chime": true, "x": 2}}}'
    preferences.settings_path().write_bytes(stored.encode(encoding))
    assert set_permission("never")
    saved = json.loads(preferences.settings_path().read_text())
    assert (saved["later"], saved["profiles"]["default"]["x"]) == (1, 2)
    assert preferences.load().profile().chime


@pytest.mark.parametrize(
    ("stored", "why"),
    [
        ('{"version": 1, "profi', "Unterminated string"),
        ('{"version": 2}', "needs a newer askcard"),
        ('{"profiles": {"default": {"permission": "maybe"}}}', "profiles.default.permission"),
        ("[]", "dictionary"),
    ],
)
def test_a_damaged_or_newer_file_gives_the_defaults_and_is_never_overwritten(stored, why):
    preferences.settings_path().write_text(stored)
    with pytest.warns(UserWarning, match=why):
        assert preferences.load().profile() == Profile()
    with pytest.warns(UserWarning, match="did not save"):
        assert not set_permission("never")
    assert preferences.settings_path().read_text() == stored


def test_a_read_only_file_is_left_as_it_is():
    set_permission("never")
    preferences.settings_path().chmod(0o444)
    with pytest.warns(UserWarning, match="read-only"):
        assert not set_permission("always")
    assert preferences.load().profile().permission == "never"


@pytest.mark.parametrize("name", ["BATCH", " batch ", "batch.", "ｂａｔｃｈ"])
def test_a_profile_in_use_that_was_typed_loosely_is_found(name):
    stored = {"active_profile": name, "profiles": {"batch": {"permission": "never"}}}
    preferences.settings_path().write_text(json.dumps(stored))
    assert preferences.load().profile().permission == "never"
