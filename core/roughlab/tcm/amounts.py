"""How much of an ingredient: a weight where the text gives one, else a count of something."""

import re
from dataclasses import dataclass

from roughlab.tcm.numerals import ARABIC, CHINESE, NUMERALS, read_number

# 斤 and 两 are the mainland's market units. A millilitre is taken to weigh a gram.
GRAMS_PER_UNIT = {
    unit: grams
    for grams, units in {
        0.001: "mg 毫克",
        1.0: "g gr gm gram gramme 克 公克 ml cc millilitre milliliter 毫升 ㎖ ㏄",
        5.0: "钱",
        28.35: "oz ounce 盎司",
        37.5: "台两",
        50.0: "两 市两 liang",
        453.6: "lb pound 磅",
        500.0: "斤 市斤 jin",
        600.0: "台斤",
        1000.0: "kg kilo kilogram 千克 公斤 ㎏ l litre liter 升 公升",
    }.items()
    for unit in units.split()
}
HEAVIEST_GRAMS = 100_000
"""More than this of one ingredient is taken for a slip."""
TO_TASTE = "适量"

_CHINESE_PIECES = (
    "汤匙|茶匙|汤勺|茶勺|[个只枚颗粒根片块瓣条张把朵棵段勺匙杯碗盒袋包罐瓶支头滴撮份节尾副具对串听]"
)
_ENGLISH_PIECES = "tsp|tbsp|teaspoon|tablespoon|cup|clove|slice|piece|pc|stalk|can|bowl|handful|sprig"
_WEIGHTS = "|".join(sorted(GRAMS_PER_UNIT.keys() - {"两"}, key=len, reverse=True))
_LIANG = f"两(?![百千斤克两]|{_CHINESE_PIECES})"  # In 一两个 it is a numeral.
_WORD_END = "(?:(?<![a-z])|s?(?![a-wyz]))"
_UNIT = f"(?:{_WEIGHTS}|{_LIANG}|[大小]?(?:{_CHINESE_PIECES})|{_ENGLISH_PIECES})"
_RANGE = r"\s*(?:[-–—~〜]{1,2}|到|至|to)\s*"
_NUMBER = f"{ARABIC}|{CHINESE}"
_VAGUE = (
    "适量|少许|少量|若干|些许|酌量|一些|一点点?"
    r"|\b(?:to taste|as needed|a little|some|(?:a )?(?:pinch|dash))\b"
)

MEASURE = re.compile(
    rf"(?<![0-9])(?:(?P<low>{_NUMBER}){_RANGE})?"
    rf"(?:(?P<number>{_NUMBER})\s*[多余来]?\s*(?P<unit>{_UNIT}){_WORD_END}"
    rf"(?P<tail>半|(?<=斤)[一二三四五六七八九](?![{NUMERALS}]|{_UNIT}))?|(?P<bare>{ARABIC}))"
    rf"|(?P<vague>{_VAGUE})"
)
BRACKETS = re.compile(r"[(\[【][^()\[\]【】]*[)\]】]")
_PER_PIECE = re.compile(
    rf"[每/]\s*(?!份)(?:{_CHINESE_PIECES})|\b(?:each|per piece)\b|[×*]|x\s*[0-9]|[0-9]\s*x(?![a-z])"
    rf"|[0-9{NUMERALS}]\s*(?:{_CHINESE_PIECES})\W*各"
)
_WORKING = re.compile(r"(?<![0-9.])[0-9.]+\s*[x×*]\s*[0-9.]+\s*=")  # 70 x 5 = 350g
_CHOICE = re.compile(r"或|\bor\b")
_NEGATIVE = re.compile(r"(?:^|[\s:])-$")
_POINT_OR_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}\.[0-9]00")


@dataclass(frozen=True)
class Amount:
    """`grams`, or else `count` of `unit`: 3 个, 1 适量, or 1 of words that could not be read."""

    grams: float | None = None
    count: float = 1.0
    unit: str = ""


@dataclass(frozen=True)
class _Measure:
    """`value` is in grams if the unit is one of weight."""

    value: float
    unit: str
    start: int
    end: int


def read_amount(text: str) -> Amount:
    """The amount in one ingredient's `simplified` text. A range counts as its middle.

    Brackets are remarks, unless only they give the weight: ``鸡1只(约500克)``.
    """
    outside = _amount(_WORKING.sub("", BRACKETS.sub(" ", text)))
    if outside.grams is None and BRACKETS.search(text):
        whole = _amount(BRACKETS.sub(lambda remark: " " if _CHOICE.search(remark[0]) else remark[0], text))
        if whole.grams is not None or not outside.unit:
            return whole
    return outside


def _amount(text: str) -> Amount:
    matches = list(MEASURE.finditer(text))
    if not matches:
        return Amount()
    unread = Amount(unit=text[matches[0].start() : matches[-1].end()])
    measures = [measure for match in matches if (measure := _measure(match))]
    if len(measures) < len(matches) or _NEGATIVE.search(text[: matches[0].start()]):
        return unread
    weights = _joined([measure for measure in measures if measure.unit in GRAMS_PER_UNIT], text)
    counts = _joined([measure for measure in measures if measure.unit not in GRAMS_PER_UNIT], text)
    if not weights and len(counts) == 1 and counts[0].unit:
        return Amount(count=counts[0].value, unit=counts[0].unit)
    grams = _total(weights[0], counts, text) if len(weights) == 1 else None
    return Amount(round(grams, 6)) if grams is not None and grams <= HEAVIEST_GRAMS else unread


def _measure(match: re.Match[str]) -> _Measure | None:
    if match["vague"]:
        return _Measure(1.0, TO_TASTE, *match.span())
    number, unit = match["number"] or match["bare"], match["unit"] or ""
    high, low = read_number(number), read_number(match["low"] or number)
    if high is None or low is None or low > high:
        return None
    if GRAMS_PER_UNIT.get(unit) == 1 and _POINT_OR_THOUSANDS.fullmatch(number):  # 1.500 g
        return None
    tail = 0.5 if match["tail"] == "半" else (read_number(match["tail"] or "零") or 0) / 10  # 一斤半, 一斤二
    return _Measure(((low + high) / 2 + tail) * GRAMS_PER_UNIT.get(unit, 1), unit, *match.span())


def _joined(measures: list[_Measure], text: str) -> list[_Measure]:
    """Make one measure of a range (500克到1千克), a sum (5克+3克) or a compound (一斤二两)."""
    joined = measures[:1]
    for second in measures[1:]:
        first = joined[-1]
        between = text[first.end : second.start].strip()
        sizes = GRAMS_PER_UNIT.get(first.unit, 0), GRAMS_PER_UNIT.get(second.unit, 0)
        alike = all(sizes) or first.unit == second.unit
        is_in_smaller_units = between in ("", "零") and sizes[0] > sizes[1] > 0
        if is_in_smaller_units and first.value == second.value:  # 半斤 250克
            continue
        if alike and re.fullmatch(_RANGE, between) and first.value <= second.value:
            joined[-1] = _Measure((first.value + second.value) / 2, second.unit, first.start, second.end)
        elif alike and (between == "+" or (is_in_smaller_units and second.value < sizes[0])):
            joined[-1] = _Measure(first.value + second.value, second.unit, first.start, second.end)
        else:
            joined.append(second)
    return joined


def _total(weight: _Measure, counts: list[_Measure], text: str) -> float | None:
    """The weight of all pieces, where the text may give that of each."""
    if any(not count.unit and text[count.end : weight.start].isspace() for count in counts):
        return None  # 1 200 g
    if not _PER_PIECE.search(text):
        return weight.value
    if not counts:
        return None if re.search("[每/]|each|per", text) else weight.value
    return weight.value * counts[0].value if len(counts) == 1 and counts[0].unit != TO_TASTE else None
