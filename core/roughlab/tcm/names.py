"""Names: one spelling for matching, which is lossy, and lists of them as typed."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache

from opencc import OpenCC

_ENGLISH_PLURAL = re.compile(r"(?<=[a-z]o)es\b|(?<=[cs]h)es\b|(?<=[a-z][a-rt-z])s\b")
_LIST_NUMBER = re.compile(
    "(?:CIRCLED|PARENTHESIZED).* (?:DIGIT|NUMBER|IDEOGRAPH)|(?:DIGIT|NUMBER) .*FULL STOP"
)
_PUNCTUATION = re.compile(r"[\s\-_'’·.]+")


@cache
def _converter() -> OpenCC:
    return OpenCC("t2s")


class _Spellings(dict[int, str]):
    """A table for `str.translate` that fills itself."""

    def __missing__(self, code: int) -> str:
        typed = chr(code)
        plain = unicodedata.normalize("NFKC", typed).lower()
        if unicodedata.category(plain[0]) in ("Cf", "Cc", "Cs", "So", "Mn") and typed not in "\r\n":
            plain = " "  # Unseen marks and emoji.
        elif _LIST_NUMBER.search(unicodedata.name(typed, "")):
            plain = ";"  # In 一斤②枸杞 it is no amount.
        elif not plain.isascii():
            plain = _converter().convert(plain)
        self[code] = plain if len(plain) == 1 else typed
        return self[code]


# A Chinese comma always parts a list, whereas an ASCII one may be inside a number.
_SPELLINGS = _Spellings({ord("，"): ";", ord("−"): "-", ord("⁄"): "/"})


def simplified(text: str) -> str:
    """Lower case, simplified characters and ASCII digits. Each character keeps its position."""
    return text.translate(_SPELLINGS)


@lru_cache(maxsize=50_000)
def name_key(name: str) -> str:
    """What two spellings of a name share: ``紅棗`` and ``红 枣``, or ``Tomatoes`` and ``tomato``."""
    singular = _ENGLISH_PLURAL.sub("", re.sub(r"(?<=rr)ies\b", "y", simplified(name)))
    return _PUNCTUATION.sub("", singular)


def listed(names: Iterable[str], limit: int | None = 8) -> str:
    """The first few names, parted as their script parts a list."""
    every = list(names)
    shown = every[:limit]
    comma = ", " if any(name.isascii() for name in shown) else "、"
    return comma.join(shown + ["…"] * (len(shown) < len(every)))
