"""Prints the JSON schema of all that crosses between Python and the browser, for build.mjs."""

import importlib
import json
import pkgutil
from typing import Any, Union

from pydantic import create_model

import askcard.controls
from askcard.card import protocol, settings
from askcard.controls.review import grid as rows
from askcard.model.control import ControlState, ControlView


def descendants(base: type) -> set[type]:
    return {each for child in base.__subclasses__() for each in (child, *descendants(child))}


for module in pkgutil.walk_packages(askcard.controls.__path__, "askcard.controls."):
    importlib.import_module(module.name)
controls = tuple(sorted(descendants(ControlView) | descendants(ControlState), key=str))
fields: dict[str, Any] = {
    "card_state": protocol.CardState,
    "from_browser": protocol.FromBrowser,
    "earlier_output": protocol.EarlierOutput,
    "verdict": protocol.Verdict,
    "change_state": protocol.ChangeState,
    "change_event": protocol.ChangeEvent,
    "preview": protocol.Preview,
    "footer_state": settings.FooterState,
    "footer_event": settings.FooterEvent,
    "settings": settings.SettingsView | settings.SettingsEvent | settings.SettingsReply,
    "rows": rows.ReviewView | rows.GridQuery,
    "controls": Union[controls],  # noqa: UP007 (of a tuple)
}
schema = create_model("Protocol", **fields).model_json_schema(mode="serialization")
for model in [schema, *schema["$defs"].values()]:
    model.pop("additionalProperties", None)
    model.pop("description", None)  # the Python class is where to read it
    for field in model["properties"].values():
        field.pop("title", None)  # or each field would become a named type
print(json.dumps(schema))
