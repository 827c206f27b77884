"""From a path, bytes or a file to unpacked bytes, and from bytes to text."""

import gzip
import io
import zlib
from os import PathLike
from pathlib import Path
from typing import IO

from charset_normalizer import from_bytes

from roughlab.messages import RoughLabError
from roughlab.tables import limits

Source = str | PathLike[str] | bytes | IO[bytes]

# Only with ASCII in the list does the library stop at UTF-8 when that fits.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "gb18030", "cp1252"]
_PIECE = 2**22


def content_of(source: Source) -> bytes:
    """The bytes of `source`, unpacked if they are gzip."""
    if isinstance(source, bytes):
        content = source
    elif isinstance(source, str | PathLike):
        limits.check_bytes(Path(source).stat().st_size)
        with Path(source).open("rb") as file:
            content = file.read(limits.MAX_BYTES + 1)
    else:
        if source.seekable():
            source.seek(0)  # An upload is read again whenever a choice changes.
        content = source.read(limits.MAX_BYTES + 1)
    limits.check_bytes(len(content))
    return _unpacked(content) if content.startswith(b"\x1f\x8b") else content


def _unpacked(content: bytes) -> bytes:
    try:
        # Measured first, a piece at a time, so that a file past the limit is never held.
        with gzip.open(io.BytesIO(content)) as file:
            while file.read(_PIECE):
                limits.check_bytes(file.tell())
        return gzip.decompress(content)
    except (OSError, EOFError, zlib.error) as error:
        raise damaged("gzip") from error


def decoded(content: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, with line ends as ``\\n``, and the encoding that gave it."""
    try:
        if encoding is not None:
            text = content.decode(encoding)
        elif (match := from_bytes(content, cp_isolation=_ENCODINGS).best()) is not None:
            encoding = "utf_8" if match.encoding == "ascii" else match.encoding
            text = str(match)
        else:
            raise not_text()
    except LookupError:
        raise RoughLabError(
            "unknown_encoding", "There is no encoding called “{encoding}”.", encoding=encoding
        ) from None
    except UnicodeError:
        raise RoughLabError(
            "wrong_encoding", "The file is not valid {encoding}. Name another encoding.", encoding=encoding
        ) from None
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.lstrip("\ufeff").removesuffix("\x1a"), encoding  # DOS ended its files with Ctrl-Z.


def not_text() -> RoughLabError:
    return RoughLabError(
        "not_text", "This is not a table in a known format or encoding. If it is text, name its encoding."
    )


def damaged(kind: str) -> RoughLabError:
    return RoughLabError(
        "damaged",
        "This cannot be opened as {kind}: the file is damaged, has a password or is of another kind.",
        kind=kind,
    )
