"""Reading and writing the text files that people keep."""

import codecs
import hashlib
import json
import os
import shutil
import tempfile
import uuid
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

_LOCK_SECONDS = 5


class FileProblem(Exception):
    """What is wrong with a file, without its name: the `__cause__` of the error that has both."""


def decode_text(data: bytes) -> str:
    """`data` as text, without its byte order mark. ValueError says why it is not text."""
    try:
        text = data.decode(json.detect_encoding(data))  # it knows every byte order mark
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ValueError(
            f"not {error.encoding.upper()} text (on line {line}); save it as UTF-8"
        ) from None
    if "\0" in text:
        raise ValueError("not text (it holds NUL bytes); save it as UTF-8")
    return text


def decode_damaged_text(data: bytes) -> tuple[str, bool]:
    """As `decode_text`, but a bad byte becomes an escape. Also returns whether it is UTF-8."""
    encoding = json.detect_encoding(data)
    text = data.decode(encoding, "backslashreplace")
    # Where two files were joined, the second one's byte order mark starts a line.
    return text.replace("\n\ufeff", "\n"), encoding.startswith("utf-8")


def encode_like(original: bytes, text: str) -> bytes:
    """`text` in the encoding of `original`, with the same byte order mark."""
    encoding = json.detect_encoding(original)
    is_big_endian = original.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE))
    return f"\ufeff{text}".encode(f"{encoding}-be") if is_big_endian else text.encode(encoding)


@contextmanager
def errors_naming(
    file: Path | str, as_error: Callable[[str], Exception], verb: str = "read"
) -> Iterator[None]:
    """Raises an OSError or a ValueError again as `as_error`, starting with the file's name."""
    try:
        yield
    except (OSError, ValueError) as error:
        if isinstance(error.__cause__, FileProblem):  # an inner block has named the file
            raise
        problem = FileProblem(str(error))
        if isinstance(error, OSError):
            problem = FileProblem(f"cannot be {verb} ({error.strerror or error})")
        raise as_error(f"{file}: {problem}") from problem


def write_atomically(path: Path, data: bytes) -> None:
    """Replace the file whole or not at all, keeping its mode and any link to it."""
    target = path.resolve()
    scratch = target.with_name(f".{target.name}.{uuid.uuid4().hex}.tmp")
    try:
        with scratch.open("xb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            shutil.copymode(target, scratch)
        scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)


def writers_lock(path: Path) -> AbstractContextManager[object]:
    """Makes this person's processes take turns at writing `path`. OSError if it is never free."""
    from filelock import FileLock  # slow to import, and most runs write nothing

    # The lock file is kept out of the person's project, where it would be clutter.
    name = hashlib.sha256(os.fsencode(f"{Path.home()}\0{path.resolve()}")).hexdigest()[:24]
    return FileLock(Path(tempfile.gettempdir()) / f"askcard-{name}.lock", timeout=_LOCK_SECONDS)
