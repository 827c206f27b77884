"""One spelling for matching. It is lossy, so what was typed is kept for display."""

import re
import unicodedata
from functools import cache, lru_cache

from opencc import OpenCC

_ENGLISH_PLURAL = re.compile(r"(?<=[a-z]o)es\b|(?<=[cs]h)es\b|(?<=[a-z][a-rt-z])s\b")
_PUNCTUATION = re.compile(r"[\s\-_'’·.]+")


@cache
def _converter() -> OpenCC:
    return OpenCC("t2s")


def simplified(text: str) -> str:
    """Lower case, simplified characters, and ASCII for full-width digits and punctuation."""
    text = unicodedata.normalize("NFKC", text).lower()
    return text if text.isascii() else _converter().convert(text)


@lru_cache(maxsize=50_000)
def name_key(name: str) -> str:
    """What two spellings of a name share: ``紅棗`` and ``红 枣``, or ``Tomatoes`` and ``tomato``."""
    singular = _ENGLISH_PLURAL.sub("", re.sub(r"ies\b", "y", simplified(name)))
    return _PUNCTUATION.sub("", singular)
