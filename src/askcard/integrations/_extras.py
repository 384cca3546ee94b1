"""Names the extra to install when a framework is missing."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        raise ImportError(
            f"This integration needs a package that is missing or too old ({error}). "
            f'Install it with: pip install "askcard[{extra}]"',
            name=error.name,
        ) from error
