"""Other tools' JSON to a Request, and a Response back. Pure: no framework is imported."""

from importlib import import_module
from types import ModuleType

__all__ = ["ask_user", "claude", "codex", "mcp"]


def __getattr__(name: str) -> ModuleType:
    """Load a format on first use, so that a form does not wait for the parser to load."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return import_module(f"{__name__}.{name}")
