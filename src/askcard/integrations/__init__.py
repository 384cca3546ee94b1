"""One module for each agent framework. Import the one you use; each needs its own extra."""

import importlib
import pkgutil


def __getattr__(name: str) -> object:
    """After `import askcard`, `askcard.integrations.openai` needs no import of its own."""
    if name in (module.name for module in pkgutil.iter_modules(__path__)):
        return importlib.import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
