"""Reading and writing the text files that people keep."""

import codecs
import hashlib
import os
import shutil
import tempfile
import uuid
from contextlib import AbstractContextManager
from pathlib import Path

_LOCK_SECONDS = 5

# UTF-32 first: its little-endian mark begins with UTF-16's.
_BYTE_ORDER_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
]


def detect_encoding(data: bytes) -> tuple[bytes, str]:
    """The byte order mark that `data` starts with (or b""), and the encoding of the rest."""
    return next((pair for pair in _BYTE_ORDER_MARKS if data.startswith(pair[0])), (b"", "utf-8"))


def decode_text(data: bytes) -> str:
    """`data` as text, without its byte order mark. ValueError says why it is not text."""
    mark, encoding = detect_encoding(data)
    try:
        text = data[len(mark) :].decode(encoding)
    except UnicodeDecodeError as error:
        raise ValueError(
            f"not {encoding.upper()} text (at byte {error.start + len(mark)}); save it as UTF-8"
        ) from None
    if "\0" in text:
        raise ValueError("not text (it holds NUL bytes); save it as UTF-8")
    return text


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
