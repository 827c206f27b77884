"""Numbers as people write them: decimal commas, thousands separators, signs and units."""

import math
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

MAX_LEVELS = 10
"""Whole numbers with no more distinct values than this are levels, unless declared otherwise."""

NO_NUMBER = frozenset(
    {"na", "n/a", "n.a.", "nan", "null", "<na>", "-", "--", "—", "——", "–", "/", ".", "缺失", "\\n"}
    | {"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"}
)
"""In lower case. These are missing cells among numbers, and ordinary values among words."""

_SYMBOLS = {"%", "‰", "$", "€", "£", "¥", "￥"}


def _pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    return re.compile(
        r"(?P<sign>[-+−–]?)(?:(?P<currency>[$€£¥￥]) ?)?"
        rf"(?P<digits>(?:[1-9]\d{{0,2}}(?:[{thousands} '’]\d{{3}})+|\d+)(?:[{decimal}]\d*)?|[{decimal}]\d+)"
        r"(?P<exponent>[eE][-+]?\d+)?"
        r" ?(?P<unit>[%‰$€£¥℃㎡]|°?[^\W\d_]{1,5}(?:/[^\W\d_]{1,3})?)?"
    )


_PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}
_TO_PLAIN = {".": str.maketrans("", "", ", '’"), ",": str.maketrans(",", ".", ". '’")}
_OTHER_MARK = {".": ",", ",": "."}


@dataclass(frozen=True)
class Numbers:
    """The distinct texts of a column, read as numbers."""

    values: list[float]
    decimal: str
    unit: str


def _quantity(text: str, decimal: str) -> tuple[float, str] | None:
    match = _PATTERNS[decimal].fullmatch(text)
    if match is None:
        return None
    value = float(match["digits"].translate(_TO_PLAIN[decimal]) + (match["exponent"] or ""))
    unit = (match["currency"] or "") + (match["unit"] or "")
    return (value if match["sign"] in "+" else -value, unit) if math.isfinite(value) else None


def parse_number(text: str, decimal: str = ".") -> float | None:
    """The number that `text` spells with no unit, if it does."""
    quantity = _quantity(text, decimal)
    return None if quantity is None or quantity[1] else quantity[0]


def looks_numeric(text: str) -> bool:
    """Whether `text` is a number with either decimal mark, and at most a percent or currency sign."""
    if text.replace(".", "", 1).isdecimal():
        return True
    quantities = (_quantity(text, decimal) for decimal in ".,")
    return any(quantity and (not quantity[1] or quantity[1] in _SYMBOLS) for quantity in quantities)


def is_measurement(distinct: Collection[float]) -> bool:
    return len(distinct) > MAX_LEVELS or not all(float(value).is_integer() for value in distinct)


def parse_numbers(texts: Sequence[str], decimal: str, *, units: bool) -> Numbers | None:
    """Read every one of a column's distinct `texts` as a number, or none of them."""
    if _are_choices(texts) and decimal == ".":
        return None
    for mark in (decimal, _OTHER_MARK[decimal]):
        quantities = []
        for text in texts:
            if (quantity := _quantity(text, mark)) is None:
                break
            quantities.append(quantity)
        else:
            unit = _shared_unit(quantities, units)
            return None if unit is None else Numbers([value for value, _ in quantities], mark, unit)
    return None


def _shared_unit(quantities: list[tuple[float, str]], units: bool) -> str | None:
    named = [unit for _, unit in quantities if unit]
    if not named:
        return ""
    if len(set(named)) > 1:
        return None
    if named[0] in _SYMBOLS:
        # Beside 12%, a bare 0.15 may mean 15% or 0.15%.
        doubtful = named[0] == "%" and any(0 < abs(value) < 1 and not unit for value, unit in quantities)
        return None if doubtful else named[0]
    # "5more" beside 2, 3 and 4, or 1级 to 3级, are names of levels.
    measured = 2 * len(named) > len(quantities) and is_measurement({value for value, _ in quantities})
    return named[0] if units and measured else None


def _are_choices(texts: Sequence[str]) -> bool:
    """Answers to a multiple-choice question, such as ``1,3``, are not decimals."""
    return all(re.fullmatch(r"[1-9](,[1-9])*", text) for text in texts) and any("," in text for text in texts)


def are_codes(texts: Collection[str]) -> bool:
    """Whether digits would lose their meaning as numbers: ``007``, or more of them than a float holds."""
    if not all(text.isdecimal() for text in texts):
        return False
    lengths = {len(text) for text in texts}
    padded = sum(len(text) > 1 and text[0] == "0" for text in texts)
    by_design = len(lengths) == 1 or len(texts) <= MAX_LEVELS or 5 * padded > len(texts)
    return max(lengths, default=0) > 15 or (padded > 0 and by_design)


def decimal_evidence(texts: Collection[str]) -> tuple[str | None, str | None]:
    """The decimal mark that most of `texts` demand, and one such as ``1,234`` that allows both."""
    votes = {".": 0, ",": 0}
    doubtful = None
    for text in texts:
        point, comma = _quantity(text, "."), _quantity(text, ",")
        if point and comma:
            doubtful = doubtful or (text if point != comma else None)
        elif point or comma:
            votes["." if point else ","] += 1
    return (max(votes, key=votes.__getitem__) if any(votes.values()) else None), doubtful


def number_text(value: float) -> str:
    """The shortest text for a number, with no ``.0``."""
    return repr(value).removesuffix(".0")
