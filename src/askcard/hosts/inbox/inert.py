"""Evidence as the inbox stores and shows it: unable to run or load anything.

It is cleaned when it is shown too, since whoever can write to the folder can change it.
"""

import re

from askcard.model.prompt import Evidence
from askcard.model.secrets import masked_text
from askcard.text.evidence import Exhibit
from askcard.text.notation import code_html

_MATH = "math mfrac mi mn mo mover mroot mrow mspace msqrt msub msubsup msup mtable mtd mtext mtr"
_TAGS = {"tfoot", "munder", "munderover", *_MATH.split()}
_ATTRIBUTES = {"class", "dir", "display", "id", "mathvariant", "style", "tabindex", "title"}
# Declarations that call no function but those of colours, and place nothing over the page.
_CALL = r"(?:rgba?|hsla?|color-mix|linear-gradient)\("
_DECLARATIONS = rf"(?:{_CALL}|(?!position|transform)[\w\s#%:;,.)!-])*"
_SAFE_STYLE = re.compile(_DECLARATIONS, re.IGNORECASE)
# The colours of a pandas Styler, whose rules name its own cells.
_STYLER_RULE = re.compile(rf"\s*#T_\w+(?:, #T_\w+)* \{{{_DECLARATIONS}", re.IGNORECASE)
_STYLE_SHEET = re.compile(r"<style[^<>]*>([^<]*)</style>")


def stored_form(evidence: Evidence) -> tuple[str, str]:
    """Return one object of `show=` as HTML and as text. One that needs scripts is only text."""
    text = Exhibit(evidence.thing).text
    return inert_html(evidence.html or code_html(text)), text


def inert_html(source: str) -> str:
    import nh3

    cleaned = nh3.clean(
        source,
        tags=nh3.ALLOWED_TAGS | _TAGS,
        attributes={**nh3.ALLOWED_ATTRIBUTES, "*": _ATTRIBUTES},
        attribute_filter=_harmless,
        url_schemes={"data", "http", "https", "mailto"},
        set_tag_attribute_values={"a": {"target": "_blank"}},
    )
    rules = (rule for sheet in _STYLE_SHEET.findall(source) for rule in sheet.split("}"))
    colours = "".join(f"{rule}}}" for rule in rules if _STYLER_RULE.fullmatch(rule))
    return f"<style>{colours}</style>{cleaned}" if colours else cleaned


def _harmless(_tag: str, name: str, value: str) -> str | None:
    match name:
        case "src":
            is_kept = value.startswith("data:image/")
        case "href":
            is_kept = value.startswith(("http:", "https:", "mailto:"))
        case "style":
            is_kept = bool(_SAFE_STYLE.fullmatch(value))
        case "id":
            is_kept = value.startswith("T_")
        case "class":
            is_kept = value in ("ac-shown", "ac-failed", "dataframe")
        case _:
            is_kept = True
    if not is_kept:
        return None
    return value if name == "src" else masked_text(value)
