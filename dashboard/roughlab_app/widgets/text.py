"""Users' text inside Markdown and file names."""

import re

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Links, emoji and arrows are looked for after escapes are read. An empty span breaks them up unseen.
_STILL_ACTIVE = re.compile(r"\\:(?=\S)|\\@|www(?=\\\.)|\\[-<>~](?=\\[-=>])", re.IGNORECASE)


def escape(text: object) -> str:
    """Markdown that shows `text` exactly as typed, on one line."""
    escaped = _PUNCTUATION.sub(r"\\\g<0>", " ".join(str(text).splitlines()).strip())
    return _STILL_ACTIVE.sub(r"\g<0>:gray[]", escaped)


def file_name(title: str, extension: str) -> str:
    """A name for a download that every system takes."""
    stem = re.sub(r"[^\w-]+", "-", title).strip("-")[:60]
    return f"{stem or 'roughlab'}.{extension}"
