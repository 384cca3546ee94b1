"""A waiting card can always be reached, and what is given to it is never wasted."""

from playwright.sync_api import expect

from tests.support.lab import pick, press, text_box, wait_until

ASK = "import askcard; r = askcard.ask('Which colour?', options=['red', 'blue']); print(r.text)"
RESTORED = "Restored from your earlier draft"


def notice_of(notebook):
    return notebook.page.get_by_role("button", name="A question is waiting in test.ipynb")


def dock_of(notebook):
    return notebook.page.get_by_role("complementary", name="Waiting question")


def test_a_card_out_of_sight_has_a_notice_that_leads_to_it(lab):
    notebook = lab.open(ASK, *["\n" * 20] * 6)
    page, card, notice = notebook.page, notebook.card, notice_of(notebook)
    notebook.run_all()
    expect(notice).to_be_visible()
    expect(card).not_to_be_in_viewport()
    assert not page.evaluate("!!document.activeElement.closest('.ac-card, .ac-corner')")
    notice.click()
    expect(card).to_be_focused()
    expect(card).to_be_in_viewport(ratio=1)
    expect(notice).to_have_count(0)

    notebook.command("launcher:create")
    notice.click()
    expect(notebook.cell(0).get_by_role("group", name="Question")).to_be_focused()

    notebook.command("notebook:hide-all-cell-outputs")
    notice.click()
    expect(dock_of(notebook).get_by_role("group")).to_be_focused()
    page.keyboard.type("b\n")
    expect(page.locator(".ac-dock")).to_have_count(0)
    notebook.command("notebook:show-all-cell-outputs")
    expect(notebook.output(0)).to_contain_text("Option B: blue")


def test_a_floating_card_can_be_put_aside_and_goes_with_its_tab_or_kernel(lab):
    notebook = lab.open(ASK)
    page, dock = notebook.page, dock_of(notebook)
    notebook.run(0)
    text_box(notebook.card).fill("teal")
    notebook.command("notebook:clear-all-cell-outputs")
    expect(dock).to_contain_text("A cell in test.ipynb is waiting")
    press(dock, "Put aside")
    expect(notebook.card).to_have_count(0)
    notice_of(notebook).click()
    expect(text_box(dock)).to_have_value("teal")

    notebook.save()
    notebook.command("application:close")
    expect(page.locator(".jp-NotebookPanel, .ac-dock")).to_have_count(0)
    notebook.command("docmanager:open", path=notebook.path.relative_to(lab.folder).as_posix())
    expect(text_box(dock)).to_have_value("teal")
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    expect(page.locator(".ac-dock")).to_have_count(0)


def test_an_answer_outlives_a_rerun_and_a_draft_a_rename(lab):
    notebook = lab.open(ASK)
    card, dock = notebook.card, dock_of(notebook)
    notebook.run(0)
    pick(card, "blue")
    notebook.run(0)
    expect(dock).to_contain_text("the new card will be filled in")
    text_box(dock).fill("but darker")
    press(dock, "Submit")
    expect(notebook.output(0)).to_contain_text(RESTORED)
    expect(card.get_by_role("radio", name="blue")).to_be_checked()
    press(card, "Submit")
    expect(notebook.output(0)).to_contain_text("Custom answer: but darker")
    expect(notebook.output(0).locator("summary")).to_have_count(1)

    notebook.run(0)
    expect(text_box(card)).to_have_value("")
    text_box(card).fill("half a thought")
    notebook.page.evaluate("jupyterapp.shell.currentWidget.context.rename('renamed.ipynb')")
    notebook.path = notebook.path.with_name("renamed.ipynb")
    notebook.restart()
    notebook.run(0, f"{ASK}\nimport os; print(os.environ['JPY_SESSION_NAME'])")
    expect(notebook.output(0)).to_contain_text(RESTORED)
    expect(text_box(card)).to_have_value("half a thought")
    press(card, "Submit")
    expect(notebook.output(0)).to_contain_text("renamed.ipynb")
    assert notebook.page.evaluate("Object.keys(localStorage).filter((k) => /^qw:/.test(k))") == []


def test_a_first_card_waits_for_a_closed_tab_to_come_back(lab):
    notebook = lab.open(
        "import askcard, pathlib, time; from askcard.hosts.notebook import loading\n"
        "loading.LOAD_SECONDS = 1; print('started')\n"
        "while not pathlib.Path('closed').exists(): time.sleep(0.02)\n"
        "import threading; threading.Timer(5, pathlib.Path('overdue').touch).start()\n"
        "print([askcard.ask(f'Name {n}?').value for n in (1, 2)])"
    )
    page = notebook.page
    notebook.run(0)
    expect(notebook.output(0)).to_have_text("started")
    notebook.save()
    page.goto("about:blank")
    notebook.path.with_name("closed").touch()
    wait_until(page, notebook.path.with_name("overdue").exists)
    notebook.reload()
    text_box(dock_of(notebook)).fill("one")
    page.keyboard.press("Enter")
    expect(notebook.output(0)).to_contain_text("Name 2?")
    expect(text_box(notebook.output(0))).to_be_focused()
    page.keyboard.type("two\n")
    expect(notebook.output(0)).to_contain_text("['one', 'two']")
    expect(notebook.output(0)).not_to_contain_text("waiting for a page")


def test_a_first_card_waits_for_a_notebook_that_was_closed_in_jupyterlab(lab):
    notebook = lab.open(
        "import askcard, pathlib, time; from askcard.hosts.notebook import loading\n"
        "loading.LOAD_SECONDS = loading.NEW_PAGE_LOAD_SECONDS = 2; print('started')\n"
        "while not pathlib.Path('closed').exists(): time.sleep(0.02)\n"
        "def overdue(): loading.NEW_PAGE_LOAD_SECONDS = 45; pathlib.Path('overdue').touch()\n"
        "import threading; threading.Timer(6, overdue).start()\n"
        "print('got', askcard.ask('Name?').value)"
    )
    notebook.run(0)
    expect(notebook.output(0)).to_have_text("started")
    notebook.save()
    notebook.command("application:close")
    expect(notebook.page.locator(".jp-NotebookPanel")).to_have_count(0)
    notebook.path.with_name("closed").touch()
    wait_until(notebook.page, notebook.path.with_name("overdue").exists)
    notebook.command("docmanager:open", path=notebook.path.relative_to(lab.folder).as_posix())
    text_box(dock_of(notebook)).fill("one")
    notebook.page.keyboard.press("Enter")
    expect(notebook.output(0)).to_contain_text("got one")


def wait_until_clear_of_toasts(element):
    element.page.wait_for_function(
        """([element, popUps]) => {
            const box = element.getBoundingClientRect();
            const toasts = [...document.querySelectorAll(popUps)].filter((t) => t.offsetHeight);
            const isApart = ({ top, left, right }) =>
                left > 0 && right <= innerWidth && (box.bottom <= top || box.right <= left);
            return box.height > 0 && box.top >= 0 && box.left >= 0 && box.bottom <= innerHeight
                && toasts.length && toasts.every((toast) => isApart(toast.getBoundingClientRect()));
        }""",
        arg=[element.element_handle(), ".Toastify__toast-container, .jp-Notification-Center"],
    )


def test_notices_and_cards_keep_clear_of_jupyterlabs_pop_ups(lab):
    ask = "import askcard\nfor n in (3, 4, 12): askcard.ask(f'Of {n}?', options=list(range(n)))"
    notebook = lab.open("\n" * 20, ask, *["\n" * 20] * 4, viewport={"width": 1200, "height": 800})
    page, dock = notebook.page, dock_of(notebook)
    news = page.locator(".Toastify__toast", has_text="Jupyter news")
    expect(news).to_be_visible()
    notebook.run_all()
    wait_until_clear_of_toasts(notice_of(notebook))
    notice_of(notebook).click()
    notebook.card.evaluate("(card) => card.scrollIntoView({ block: 'end' })")
    page.keyboard.type("x\n")
    expect(notebook.card).to_contain_text("Waiting for your answer. Question 1 of 1: Of 4?")
    wait_until_clear_of_toasts(notebook.card)

    page.keyboard.type("x\n")
    expect(notebook.card).to_contain_text("Of 12?")
    notebook.command("notebook:clear-all-cell-outputs")
    wait_until_clear_of_toasts(dock)
    with page.expect_response(lambda reply: "apputils-extension:notification" in reply.url):
        press(news, "Yes")
    notebook.reload()
    expect(dock).to_contain_text("Of 12?")
    notebook.command("apputils:display-notifications")
    expect(page.locator(".jp-Notification-Center")).to_contain_text("Something happened")
    wait_until_clear_of_toasts(dock)
    notebook.command("apputils:display-notifications")
    for number in range(4):
        notebook.command(
            "apputils:notify", message=f"Pop-up {number}", options={"autoClose": False}
        )
    expect(page.locator(".Toastify__toast", has_text="Pop-up 3")).to_be_in_viewport(ratio=1)
    wait_until_clear_of_toasts(dock)
    page.set_viewport_size({"width": 700, "height": 900})
    wait_until_clear_of_toasts(dock)


def test_a_long_loop_stays_under_its_cell_and_keeps_the_keyboard(lab):
    notebook = lab.open(
        "import askcard; got = []\n"
        "for n in range(40):\n"
        "    print('row', n)\n"
        "    got.append(askcard.ask(f'Name {n}?').value)\n"
        "print('all given:', got == [f'x{n}' for n in range(40)])"
    )
    notebook.run(0)
    text_box(notebook.card).click()
    is_ready = """(question) => {
        const card = document.activeElement.closest(".jp-Cell .ac-card");
        const { top, bottom } = card?.getBoundingClientRect() ?? {};
        return card?.textContent.includes(question) && top > 0 && bottom < innerHeight;
    }"""
    for n in range(40):
        notebook.page.wait_for_function(is_ready, arg=f"Name {n}?")
        notebook.page.keyboard.type(f"x{n}\n")
    expect(notebook.output(0)).to_contain_text("all given: True")
