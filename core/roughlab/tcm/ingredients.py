"""Split a list of ingredients, as people type it, into names and amounts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, partial

from roughlab.tcm.amounts import BRACKETS, MEASURE, Amount, read_amount
from roughlab.tcm.foods import FoodTable
from roughlab.tcm.matching import match_food
from roughlab.tcm.names import simplified
from roughlab.tcm.numerals import NUMERALS

_HIDDEN = "〓"
_SEPARATOR = re.compile(r"[;、。\r\n|•]|,(?![0-9])|(?<![0-9]),|(?<=[a-z一-鿿])\. |\+(?!\s*[0-9])|\band\b")
_HEADING = re.compile(
    r"(?:主料|辅料|配料|调料|调味料|调味品|原料|材料|食材|用料|佐料|腌料|药材|组成|配方|ingredients?|seasonings?)\s*:"
)
_NUMBERING = re.compile(
    r"^[ \t]*(?:[-*][ \t]|[0-9]{1,2}(?:[、)]|\.(?![0-9])))"
    rf"|(?:(?<=[;。 ])[0-9]{{1,2}}[.、]|\([0-9]{{1,2}}\))(?=[一-鿿{_HIDDEN}])",
    re.MULTILINE,
)
_AROMATICS = re.compile("[葱姜蒜]{2,3}")
# With no name before them, brackets that hold an amount are no remark.
_BRACKETS_ALONE = re.compile(
    rf"((?:^|[;,、。\n]) ?)[(\[]((?=[^()]*(?:[0-9]|[{NUMERALS}][克两斤]))[^()\[\]]*)[)\]]"
)
_FILLER = (
    r"[\s:=≈~*×+/.…!\"“”\-–—]|大约|大概|约|共计?|各|左右|上下|[用数重]量|为|的|份数|(?:每|(?<=/))人份?|每[个只枚颗根片块条]|到|至|零"
    r"|(?<=/)[个只枚颗根片块条]|即可|(?<![a-z])(?:x|of|about|approx|around|each|to)(?![a-z])|重(?=[约\s]|$)"
)
_NAME = re.compile(rf"(?>(?:{_FILLER}|[和与及])*)(.*?)(?:{_FILLER}){{0,24}}$", re.DOTALL)
_REMARK = re.compile(
    r"(?:\s|洗净|去[皮核骨壳芯心]|[切剁拍捣磨掰撕打]成?[大小薄细]?[片丝末丁块段碎粒泥蓉条朵散]|泡[发软]|焯水|备用|可选|后|并"
    r"|optional|finely|thinly|chopped|sliced|diced|minced|grated|peeled|crushed|beaten|rinsed|soaked)+"
)
_BETWEEN_NAMES = re.compile(r"(?<=[一-鿿])(?:\s+|[和与及])(?=[一-鿿])")


@dataclass(frozen=True)
class Ingredient:
    """`text` and `name` are as typed."""

    text: str
    name: str
    amount: Amount


@dataclass(frozen=True)
class _Span:
    """Where an ingredient and its name are in the text, and the separator before it."""

    start: int
    end: int
    name: str
    has_amount: bool
    separator: str


class IngredientReader:
    """Reading needs the foods, since names hold numerals too: 田七十克 is 10 g of 田七."""

    def __init__(self, foods: FoodTable) -> None:
        self.match = cache(partial(match_food, foods=foods))
        self._amount = cache(read_amount)
        self._foods = foods
        names = {simplified(name) for food in foods for name in food.names}
        numeric = [name for name in names if len(name) > 1 and re.search(f"[{NUMERALS}0-9]", name)]
        numeric = [name for name in numeric if read_amount(name).grams is None]  # No name may hide a weight.
        self._numeric_names = re.compile("|".join(map(re.escape, sorted(numeric, key=len)[::-1])) or "(?!)")

    def read_list(self, text: str) -> tuple[Ingredient, ...]:
        """Every ingredient of ``鸡肉300克，紅棗 15g，葱、姜各5克``. What is not understood is kept too."""
        plain = _blank(_NUMBERING, _blank(_HEADING, self._plain(text), ";"), ";")
        plain = _BRACKETS_ALONE.sub(r"\1 \2 ", plain)
        ingredients: list[Ingredient] = []
        spans = self._spans(text, plain)
        for position, span in enumerate(spans):
            typed, words = text[span.start : span.end].strip(), plain[span.start : span.end]
            amount = self._amount(words)
            sharing = _sharing(words)
            is_unweighed_list = amount.grams is None and bool(_AROMATICS.fullmatch(simplified(span.name)))
            *others, last = self._names(span.name, run_together=sharing == "each" or is_unweighed_list)
            bare = _listed_before(spans, position) if sharing else 0
            if sharing == "total" and (bare or others):  # It says nothing of each one's part.
                amount = Amount(unit=words.strip())
            elif bare:
                amount = self._amount(words.replace("each", ""))  # Each name's weight, not each piece's.
                ingredients[-bare:] = [replace(each, amount=amount) for each in ingredients[-bare:]]
            ingredients += [
                Ingredient(name, name, amount if sharing == "each" else Amount()) for name in others
            ]
            ingredients.append(Ingredient(typed, last or typed, amount))
        return tuple(ingredients)

    def read_one(self, name: str, amount: str) -> tuple[Ingredient, ...]:
        """An ingredient whose amount is in a cell of its own; several for ``葱、姜`` with ``各5克``."""
        if not amount or ("各" in amount and not self.match(name)):
            return self.read_list(f"{name} {amount}")
        text = amount if name in amount else f"{name} {amount}"
        return (Ingredient(text, name or amount, self._amount(self._plain(amount))),)

    def _plain(self, text: str) -> str:
        return _blank(self._numeric_names, simplified(text), _HIDDEN)

    def _spans(self, text: str, plain: str) -> list[_Span]:
        spans: list[_Span] = []
        for span in _spans(text, plain):
            before = spans[-1] if spans else None
            follows_a_name = before and before.name and not span.name
            if before and follows_a_name and self._amount(plain[before.start : before.end]).grams is None:
                spans[-1] = replace(before, end=span.end, has_amount=True)  # 鸡1只，约500克
            elif span.has_amount or not _REMARK.fullmatch(simplified(span.name)):
                spans.append(span)
        return spans

    def _names(self, name: str, run_together: bool) -> list[str]:
        """The known names in ``葱和姜`` or, before 各, in ``葱姜蒜``; else the name itself."""
        if self.match(name):
            return [name]
        parts = _BETWEEN_NAMES.split(name)
        if all(map(self.match, parts)) or (run_together and len(parts) > 1):
            return parts
        parts, rest = [], name
        while run_together and rest:
            size = next((size for size in range(6, 0, -1) if self._foods.find(rest[:size])), 0)
            if not size:
                return [name]
            parts.append(rest[:size])
            rest = rest[size:]
        return parts or [name]


def _blank(pattern: re.Pattern[str], text: str, filling: str) -> str:
    return pattern.sub(lambda match: filling * len(match[0]), text)


def _sharing(words: str) -> str | None:
    """Whether an amount is for `each` name of a list or is their `total`. After a count, it is of pieces."""
    outside = BRACKETS.sub(" ", words)
    if len(MEASURE.findall(outside)) != 1:
        return None
    return "each" if re.search(r"各|\beach\b", outside) else "total" if "共" in outside else None


def _listed_before(spans: list[_Span], position: int) -> int:
    """How many names without an amount lead up to this one, in one list."""
    first = position
    while first and not spans[first - 1].has_amount:
        if spans[first].separator not in (spans[position].separator, "、"):
            break
        first -= 1
    return position - first


def _spans(text: str, plain: str) -> Iterator[_Span]:
    outside = _blank(BRACKETS, plain, " ")
    # Commas inside numbers stay; any other between digits parts the list.
    in_numbers = {at for match in MEASURE.finditer(outside) for at in range(*match.span())}
    commas = (match.start() for match in re.finditer("(?<=[0-9]),(?=[0-9])", outside))
    cuts = [match.span() for match in _SEPARATOR.finditer(outside)]
    cuts += [(at, at + 1) for at in commas if at not in in_numbers]
    start, separator = 0, ""
    for end, after in [*sorted(cuts), (len(text), len(text))]:
        yield from _spans_of_part(text, plain, outside, start, end, separator)
        start, separator = after, outside[end:after]


def _spans_of_part(
    text: str, plain: str, outside: str, start: int, end: int, separator: str
) -> Iterator[_Span]:
    """Between two separators there may still be several: ``鸡肉300克红枣15克``, ``2个鸡蛋 300克面粉``."""
    measures = [match.span() for match in MEASURE.finditer(outside, start, end)]
    edges = [start, *(edge for measure in measures for edge in measure), end]
    found = (_NAME.match(outside, *gap) for gap in zip(edges[::2], edges[1::2], strict=True))
    names = [(gap, *match.span(1)) for gap, match in enumerate(found) if match and match[1]]
    if not names:
        if measures:
            yield _Span(start, end, "", True, separator)
        return
    amount_first = names[0][0] > 0
    for position, (gap, name_start, name_end) in enumerate(names):
        if position + 1 == len(names):
            stop = end
        else:
            stop = edges[2 * gap + 1] if amount_first else names[position + 1][1]
        remark = BRACKETS.match(plain, name_end)
        if remark and not MEASURE.search(remark[0]):  # It may say which food is meant: 姜(干).
            name_end = remark.end()
        yield _Span(start, stop, text[name_start:name_end], amount_first or gap < len(measures), separator)
        start, separator = stop, " "
