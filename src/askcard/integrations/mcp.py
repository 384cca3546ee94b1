"""MCP: an elicitation callback, and a client that comes with it."""

from askcard.integrations._extras import needs_extra

with needs_extra("mcp"):
    import mcp

    from askcard.integrations._mcp_callback import elicitation_callback

__all__ = ["Client", "elicitation_callback"]

if hasattr(mcp, "Client"):
    from askcard.integrations._mcp_client import Client
else:

    def __getattr__(name: str) -> object:
        if name != "Client":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        raise ImportError(
            'Client needs mcp 2. Install it with: pip install "mcp>=2", or stay on mcp 1 and '
            "give your ClientSession `elicitation_callback=elicitation_callback()`."
        )
