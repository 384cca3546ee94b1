"""The settings panel, as a person uses it."""

from playwright.sync_api import expect

from askcard import FORMAT_HINT
from askcard.session import preferences
from tests.support.lab import press


def test_two_panels_stay_in_step_and_save_only_what_is_chosen(lab, config_dir):
    setup = f"import askcard, os; os.environ['ASKCARD_CONFIG_DIR'] = {str(config_dir)!r}"
    notebook = lab.open(
        f"{setup}\naskcard.settings()",
        "askcard.settings()",
        viewport={"width": 1200, "height": 1400},
    )
    notebook.run_all()
    one, other = notebook.output(0), notebook.output(1)
    keyboard = notebook.page.keyboard
    expect(other.get_by_text(FORMAT_HINT)).to_be_visible()

    one.get_by_label("Always ask").focus()
    for key in ("ArrowUp", "ArrowUp", "ArrowDown", "Enter"):
        assert not preferences.settings_path().exists()
        keyboard.press(key)
    expect(other.get_by_label("Ask unless auto-approve")).to_be_checked()
    other.get_by_label("Chime when a question arrives").check()
    expect(one.get_by_label("Chime when a question arrives")).to_be_checked()
    saved = preferences.load()
    assert saved.profile() == preferences.Profile(permission="unless_auto_approve", chime=True)

    press(one, "New profile")
    expect(one.get_by_label("New profile's name")).to_be_focused()
    keyboard.type("Default\n")
    expect(one).to_contain_text('There is already a profile called "default".')
    one.get_by_label("New profile's name").fill("btach")
    press(one, "Create")
    press(one, "Delete")
    press(one, 'Delete "btach"')
    expect(one).to_contain_text('Deleted "btach".')
    assert preferences.load() == saved
    press(one, "New profile")
    one.get_by_label("New profile's name").fill("batch")
    press(one, "Create")
    expect(one.get_by_label("Profile", exact=True)).to_have_value("batch")
    one.get_by_label("Never ask").click()
    expect(one).to_contain_text("Saved.")
    other.get_by_label("Profile", exact=True).press("ArrowUp")
    expect(other.get_by_label("Never ask")).to_be_checked()
    assert preferences.load().profile() == saved.profile()
    press(one, "Use this profile")
    expect(other.get_by_role("option", name="batch (in use)")).to_have_count(1)

    preferences.update(lambda saved: saved.with_profile("batch", permission="always"))
    expect(one.get_by_label("Always ask")).to_be_checked()
    mended = preferences.settings_path().read_text()
    preferences.settings_path().write_text("{")
    expect(one).to_contain_text("Mend or delete that file.")
    expect(one.get_by_label("Never ask")).to_be_disabled()
    preferences.settings_path().write_text(mended)
    expect(one.get_by_label("Never ask")).to_be_enabled()
    notebook.restart()
    expect(one).to_contain_text("The kernel has stopped or restarted.")
    assert len(notebook.sources()) == 2
    notebook.save()
    notebook.reload()
    for panel in (one, other):
        expect(panel).to_contain_text("Run askcard.settings() to open it again.")
