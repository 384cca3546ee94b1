"""The main job in Firefox, through Selenium: Playwright drives only its own build."""

from selenium.webdriver import Firefox, FirefoxOptions, FirefoxService, Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.kernelspecs import ROOT
from tests.support.lab import PATIENCE_MS, start_lab, write_notebook

PROGRAMS = ROOT / ".envs/firefox/bin"
CELLS = [
    "import askcard; r = askcard.ask('Which colour?', options=['red', 'blue'])",
    "print(*r.answers[0].selected, r.answers[0].custom)",
]
PANEL = "window.jupyterapp?.shell.currentWidget"


def test_a_card_takes_a_pick_and_keys_and_leaves_its_record(tmp_path):
    write_notebook(tmp_path / "test.ipynb", CELLS)
    options = FirefoxOptions()
    options.add_argument("--headless")
    options.binary_location = str(PROGRAMS / "FirefoxApp/firefox")
    service = FirefoxService(str(PROGRAMS / "geckodriver"))
    with start_lab(None, tmp_path) as lab, Firefox(options, service) as firefox:
        until = WebDriverWait(firefox, PATIENCE_MS / 1000).until

        def find(selector):
            return until(lambda _: firefox.find_element("css selector", selector))

        def run(script):
            return firefox.execute_script(f"return {script}")

        firefox.get(f"{lab.address}/lab/tree/test.ipynb")
        until(lambda _: run(f"{PANEL}?.sessionContext?.session?.kernel?.status") == "idle")
        until(lambda _: not firefox.find_elements("id", "jupyterlab-splash"))
        run("void jupyterapp.commands.execute('notebook:run-all-cells')")
        find(".ac-primary:enabled:not([aria-disabled=true])")
        firefox.find_elements("css selector", ".ac-card input[type=radio]")[1].click()
        # "a" and "b" would insert cells if they reached the notebook.
        find(".ac-card textarea").send_keys("a bit darker", Keys.ENTER)
        assert find(".jp-Cell:nth-of-type(2) .jp-OutputArea pre").text == "blue a bit darker"
        assert "Answered" in find(".jp-OutputArea summary").text
        assert run(f"{PANEL}.model.cells.length") == len(CELLS)
