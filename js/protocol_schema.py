"""Prints the JSON schema of all that crosses between Python and the browser, for build.mjs."""

import json

from pydantic import create_model

from askcard.card import protocol

Protocol = create_model(
    "Protocol",
    card_state=(protocol.CardState, ...),
    from_browser=(protocol.FromBrowser, ...),
    verdict=(protocol.Verdict, ...),
    footer_state=(protocol.FooterState, ...),
    footer_event=(protocol.FooterEvent, ...),
)
schema = Protocol.model_json_schema(mode="serialization")
for model in [schema, *schema["$defs"].values()]:
    for field in model["properties"].values():
        field.pop("title", None)  # or each field would become a named type
print(json.dumps(schema))
