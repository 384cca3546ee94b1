"""Prints the JSON schema of all that crosses between Python and the browser, for build.mjs."""

import json
from typing import Any, Union

from pydantic import create_model

from askcard.card import protocol, settings
from askcard.controls import CONTROLS
from askcard.controls.rows import protocol as rows

controls = tuple(part for control in CONTROLS for part in (control.View, control.State))
fields: dict[str, Any] = {
    "card_state": protocol.CardState,
    "from_browser": protocol.FromBrowser,
    "earlier_output": protocol.EarlierOutput,
    "verdict": protocol.Verdict,
    "change_state": protocol.ChangeState,
    "change_event": protocol.ChangeEvent,
    "preview": protocol.Preview,
    "footer_state": protocol.FooterState,
    "footer_event": protocol.FooterEvent,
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
