"""Numbers as cooks write them: 1.5, 1,000, 1 1/2, 1½, 二百五, 两三, 半."""

import re
import unicodedata

_DIGITS = {
    digit: value
    for value, digits in enumerate(
        ("零〇", "一壹", "二两贰", "三叁", "四肆", "五伍", "六陆", "七柒", "八捌", "九玖")
    )
    for digit in digits
}
_PLACES = {"十": 10, "拾": 10, "百": 100, "佰": 100, "千": 1000, "仟": 1000}
_TENS = {"廿": "二十", "卅": "三十"}
_FRACTIONS = "½¼¾⅓⅔⅛"
_GROUPED = r"[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9])"

NUMERALS = "".join((*_DIGITS, *_PLACES, *_TENS, "半"))
ARABIC = (
    rf"(?:[0-9]+ )?[0-9]+/[0-9]+|(?:[0-9]+ ?)?[{_FRACTIONS}]|{_GROUPED}(?:\.[0-9]+)?"
    r"|[0-9]+,[0-9]{1,2}(?![0-9])|[0-9]*\.[0-9]+|[0-9]+"
)
# Lazy, because 两 and 千 also begin units: 二两, 一点五千克.
CHINESE = rf"[{NUMERALS}][{NUMERALS}点分之]{{0,11}}?"


def read_number(text: str) -> float | None:
    """The value of a match of `ARABIC` or `CHINESE`, or `None` if it is not a proper number."""
    if text[0] in NUMERALS:
        return _chinese(text.translate(str.maketrans(_TENS)))
    if text[-1] in _FRACTIONS:
        return float(text[:-1] or 0) + unicodedata.numeric(text[-1])
    if "/" in text:
        *whole, above, below = map(float, re.split("[ /]", text))
        return sum(whole) + above / below if above < below else None
    if re.match("0[0-9]", text):  # 05 has probably lost its point.
        return None
    return float(text.replace(",", "" if re.match(_GROUPED, text) else "."))


def _chinese(text: str) -> float | None:
    if text == "半":
        return 0.5
    if fraction := re.fullmatch("(.+)分之(.+)", text):
        below, above = map(_whole, fraction.groups())
        return above / below if above and below else None
    before, point, decimals = text.partition("点")
    whole = _whole(before)
    if not point or whole is None:
        return whole
    if not decimals or not set(decimals) <= _DIGITS.keys():
        return None
    return whole + float("0." + "".join(str(_DIGITS[digit]) for digit in decimals))


def _whole(text: str) -> float | None:
    total, digit, place, after_zero = 0, None, 10_000, False
    for position, character in enumerate(text):
        if character in _PLACES and _PLACES[character] < place:
            place = _PLACES[character]
            total += (digit or 1) * place
            digit, after_zero = None, False
        elif character not in _DIGITS:
            return None
        elif digit:  # Two digits side by side are a range: 三四十 is 30 to 40.
            low = _whole(text[:position] + text[position + 1 :])
            high = _whole(text[: position - 1] + text[position:])
            return (low + high) / 2 if low and high and 0 < _DIGITS[character] - digit <= 2 else None
        else:
            digit = _DIGITS[character]
            after_zero = after_zero or digit == 0
    last_place = 1 if after_zero or not total else place // 10  # 一百五 is 150; 一百零五 is 105.
    return total + (digit or 0) * last_place
