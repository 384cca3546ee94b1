"""Other tools' JSON to a Request, and a Response back. Pure: no framework is imported."""

from askcard.formats import ask_user, claude, codex, mcp

__all__ = ["ask_user", "claude", "codex", "mcp"]
