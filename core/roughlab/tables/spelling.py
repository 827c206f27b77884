"""One spelling for one value: padding, full-width forms, letter case."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping

_FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
_BLANKS: dict[int, str | None] = {
    **dict.fromkeys([0xA0, 0x3000, 0x202F, 0x205F, *range(0x2000, 0x200B)], " "),
    **dict.fromkeys([0x00, 0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF]),
}
_NARROW = {**_FULL_WIDTH, **_BLANKS}
_NARROW_LETTERS = {wide: code for wide, code in _FULL_WIDTH.items() if chr(code).isalnum()} | _BLANKS
_CHINESE = re.compile("[\u3400-\u9fff]")

_FULL_STOP = re.compile(r"(?<=[^\W\d_])[.。]$")
_SHORT_WORDS = {"no", "ok", "on", "up", "ja", "si", "sí"}
_INITIALS = ({"y", "n"}, {"t", "f"}, {"m", "f"}, {"l", "m", "h"})
_GENOTYPE = re.compile(r"(?:([a-z]\d?)[/|]?\1[ /;]?)+")


def tidy(text: str) -> str:
    """Without padding, invisible marks or full-width forms. Chinese keeps its own punctuation."""
    if text.isascii():
        return text.replace("\0", "").strip()
    narrowed = text.translate(_NARROW_LETTERS if _CHINESE.search(text) else _NARROW)
    return unicodedata.normalize("NFC", narrowed).strip()


def tidy_name(text: str) -> str:
    return " ".join(tidy(text).split())


def spelling_key(text: str) -> str:
    """Equal for tidy texts that differ only in case, in width or by a final ``.0``."""
    return re.sub(r"^(-?\d+)\.0+$", r"\1", text.translate(_NARROW).casefold())


def respellings(counts: Mapping[str, int]) -> tuple[dict[str, str], list[str]]:
    """Which values of a column are another's variant, and which lookalikes stay apart as codes.

    The commonest spelling wins. Case or a full stop is an accident in a word (`Yes`, `yes.`), but case
    may be the whole meaning of a code (`Aa`, `aa`).
    """
    groups = defaultdict(list)
    for text in counts:
        groups[spelling_key(_FULL_STOP.sub("", text))].append(text)
    merged: dict[str, str] = {}
    apart: list[str] = []
    for key, spellings in groups.items():
        if len(spellings) == 1:
            continue
        if set(groups) in _INITIALS or _is_one_value(key, spellings):
            best = max(spellings, key=lambda text: (text == key and key.isdigit(), counts[text], text))
            merged.update({text: best for text in spellings if text != best})
        else:
            apart.extend(sorted(spellings))
    return merged, apart


def _is_one_value(key: str, spellings: list[str]) -> bool:
    letters = {"".join(re.findall(r"[^\W\d_\u3400-\u9fff]", text)) for text in spellings}
    if len(letters) == 1 or key in _SHORT_WORDS:
        return True
    if _GENOTYPE.fullmatch(key) or not re.search(r"[^\W\d_\u3400-\u9fff]{3}", key):
        return False
    words = (word for text in spellings for word in re.findall(r"[^\W\d_\u3400-\u9fff]+", text))
    return all(word.islower() or word.isupper() or word.istitle() for word in words)
