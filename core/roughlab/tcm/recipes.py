"""Read recipes from a file with a row per recipe or a row per ingredient."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from roughlab.messages import Note, RoughLabError
from roughlab.tables.options import NO_HEADER
from roughlab.tables.read import Source, read_frame
from roughlab.tcm.amounts import BRACKETS, GRAMS_PER_UNIT, MEASURE
from roughlab.tcm.names import name_key, simplified
from roughlab.tcm.numerals import ARABIC, CHINESE

MOST_ROWS = 200_000
LONGEST_CELL = 2_000

# For each role, the likeliest headings come first.
_HEADINGS = {
    "recipe": "recipe recipe_name dish dish_name 菜名 菜谱 食谱 菜谱名称 食谱名称 菜谱名 食谱名 菜品 "
    "菜品名称 菜肴 药膳 药膳名称 方名 name title 名称 recipe_id id 编号",
    "ingredients": "ingredient ingredient_name ingredient_list food 食材 食材名称 配料 原料 材料 用料 "
    "主料 食物 配方 组成 成分 辅料 调料 调味料 佐料 药材 seasoning",
    "amount": "gram g 克 克数 kg mg ml 毫升 amount amount_text quantity qty weight 用量 重量 分量 份量 "
    "剂量 数量",
    "unit": "unit 单位",
    "label": "label decision class 标签 决策 是否养胃 养胃 类别 分类 结论 功效 effect category",
}
_ID_HEADINGS = ("recipeid", "id", "编号", "序号", "食谱编号", "菜谱编号")
_BARE_NUMBER = re.compile(rf"(?:(?:{ARABIC})\s*[-–~到至]\s*)?(?:{ARABIC}|{CHINESE})")


@dataclass(frozen=True)
class Recipe:
    """`parts` are pairs of an ingredient and its amount, or of a whole list and ``""``."""

    name: str
    parts: tuple[tuple[str, str], ...]
    label: str | None = None


@dataclass(frozen=True)
class RecipeBook:
    recipes: tuple[Recipe, ...]
    notes: tuple[Note, ...] = ()


@dataclass(frozen=True)
class _Row:
    number: int
    recipe: Recipe


def read_recipes(
    source: Source,
    *,
    recipe: str | None = None,
    ingredients: str | None = None,
    amount: str | None = None,
    label: str | None = None,
    **reading: Any,
) -> RecipeBook:
    """Columns that are not named are found by their headings. `reading` goes to `read_frame`."""
    content = source.read() if hasattr(source, "read") else source
    read = read_frame(content, text=True, **reading)
    if reading.get("header") is None and any(map(_holds_a_weight, read.frame.columns)):
        reading["header"] = NO_HEADER
        read = read_frame(content, text=True, **reading)
    if len(read.frame) > MOST_ROWS:
        raise RoughLabError(
            "too_many_recipes", "Recipes are read up to {limit:,} rows. Split the file.", limit=MOST_ROWS
        )
    cells = {str(name): [cell.strip() for cell in column.fillna("")] for name, column in read.frame.items()}
    named = {"recipe": recipe, "ingredients": ingredients, "amount": amount, "label": label}
    columns, column_notes = _find_columns(cells, named)
    amounts, amount_notes = _amounts(cells, columns, len(read.frame))
    lists = zip(*(cells[name] for name in columns["ingredients"]), strict=True)
    labels = cells[columns["label"][0]] if columns["label"] else [""] * len(amounts)
    rows = [
        _Row(
            number, Recipe(name, tuple((text, weight) for text in texts if text or weight), decision or None)
        )
        for number, name, texts, weight, decision in zip(
            read.row_numbers, _names(cells, columns["recipe"][0]), lists, amounts, labels, strict=True
        )
    ]
    if not any(row.recipe.parts for row in rows):
        raise RoughLabError("no_recipes", "The file holds no ingredients.")
    notes = (*read.notes, *column_notes, *amount_notes)
    if columns["amount"] or _is_one_to_a_row(rows):
        return RecipeBook(_gathered(rows), notes)
    recipes, name_notes = _told_apart(rows)
    return RecipeBook(recipes, (*notes, *name_notes))


def _holds_a_weight(heading: object) -> bool:
    """Then it is no heading, but the first recipe."""
    measures = MEASURE.finditer(BRACKETS.sub("", simplified(str(heading)[:LONGEST_CELL])))
    return any(measure["unit"] in GRAMS_PER_UNIT for measure in measures)


def _heading_key(heading: str) -> str:
    """Without the unit that it may name: ``用量(克)``, ``amount_g``."""
    return name_key(re.sub(r"[_/ ](?:g|kg|ml|grams|克)$", "", BRACKETS.sub("", simplified(heading))))


def _find_columns(
    cells: dict[str, list[str]], named: dict[str, str | None]
) -> tuple[dict[str, list[str]], list[Note]]:
    for name in filter(None, named.values()):
        if name not in cells:
            raise RoughLabError(
                "unknown_recipe_column",
                "The recipes have no column “{column}”, only {columns}.",
                column=name,
                columns=listed(cells),
            )
    free = [name for name in cells if name not in named.values()]
    columns = {}
    for role, headings in _HEADINGS.items():
        keys = dict.fromkeys(map(name_key, headings.split()))
        found = [name for key in keys for name in free if _heading_key(name) == key]
        chosen = named.get(role)
        columns[role] = [chosen] if chosen else found if role in ("ingredients", "amount") else found[:1]
    if columns["amount"]:
        del columns["ingredients"][1:]
    rest = [name for name in cells if not any(name in taken for taken in columns.values())]
    unfilled = [role for role in ("recipe", "ingredients", "label") if not columns[role]]
    if not columns["amount"] and len(rest) == len(unfilled) + 1 and "ingredients" in unfilled:
        unfilled.insert(unfilled.index("ingredients") + 1, "amount")
    notes = []
    if rest and len(rest) == len(unfilled):  # Nothing is left over, so their order tells.
        columns |= {role: [name] for role, name in zip(unfilled, rest, strict=True)}
        notes.append(
            Note(
                "recipe_columns_by_order",
                "Going by their order, “{recipe}” names the recipes, “{ingredients}” holds the ingredients "
                "and “{label}” is the label.",
                **{role: columns[role][0] for role in ("recipe", "ingredients", "label")},
            )
        )
    elif rest:
        notes.append(Note("recipe_columns_unused", "Columns not used: {columns}.", columns=listed(rest)))
    if not columns["recipe"] or not columns["ingredients"]:
        raise RoughLabError(
            "recipe_columns",
            "Recipes need the columns recipe, ingredients and label (菜名, 食材, 标签), or recipe, "
            "ingredient, amount and label (菜名, 食材, 用量, 标签). This file has: {columns}.",
            columns=listed(cells),
        )
    return columns, notes


def _names(cells: dict[str, list[str]], column: str) -> list[str]:
    """Each row's recipe. Where a column of ids shows that two recipes share a name, the id is added."""
    names = cells[column]
    ids = next((cells[name] for name in cells if _heading_key(name) in _ID_HEADINGS), names)
    pairs = {pair for pair in zip(names, ids, strict=True) if all(pair)}
    # Ids that number the rows, or the foods, say nothing about recipes.
    if len(set(ids)) == len(ids) or len({each for _name, each in pairs}) < len(pairs):
        return names
    uses = Counter(name for name, _id in pairs)
    return [f"{name} #{each}" if uses[name] > 1 else name for name, each in zip(names, ids, strict=True)]


def _amounts(
    cells: dict[str, list[str]], columns: dict[str, list[str]], rows: int
) -> tuple[list[str], list[Note]]:
    """Each row's amount with its unit, from the first column of amounts that has one."""
    amounts, notes = [""] * rows, []
    for heading in columns["amount"]:
        typed = [_plain_number(cell) for cell in cells[heading]]
        words = re.findall("[a-z]+|[千毫]?[克升]|公?斤|两", simplified(heading))
        unit = next((word for word in map(name_key, words) if word in GRAMS_PER_UNIT), "")
        is_bare = [
            bool(_BARE_NUMBER.fullmatch(simplified(cell))) and cell[-1] not in "两兩" for cell in typed
        ]
        is_count = _heading_key(heading) in ("quantity", "qty", "数量")
        if not (unit or columns["unit"] or is_count) and 0 < sum(is_bare) == sum(map(bool, typed)):
            unit = "g"
            notes.append(
                Note("amounts_as_grams", "“{column}” names no unit, so it is read as grams.", column=heading)
            )
        units = cells[columns["unit"][0]] if columns["unit"] else [""] * rows
        for row, cell in enumerate(typed):
            if cell and not amounts[row]:
                amounts[row] = f"{cell} {units[row] or unit}".strip() if is_bare[row] else cell
    return amounts, notes


def _plain_number(cell: str) -> str:
    """A cell that a spreadsheet wrote as ``1.3E+03`` or ``1 300``; in running text these are unclear."""
    if re.fullmatch(r"[0-9](?:[.,][0-9]+)?[eE][+-]?[0-9]{1,2}", cell):
        return f"{float(cell.replace(',', '.')):f}"
    return "".join(cell.split()) if re.fullmatch(r"[0-9]{1,3}(?:\s[0-9]{3})+(?:[.,][0-9]+)?", cell) else cell


def _is_one_to_a_row(rows: list[_Row]) -> bool:
    """Whether names repeat while no cell is a list."""
    names = [row.recipe.name for row in rows]
    texts = (BRACKETS.sub("", simplified(text)) for row in rows for text, _amount in row.recipe.parts)
    is_list = (re.search(r"[;、\n]|,(?![0-9])", text) or len(MEASURE.findall(text)) > 1 for text in texts)
    return len(set(names) - {""}) < len(names) and not any(is_list)


def _gathered(rows: list[_Row]) -> tuple[Recipe, ...]:
    """A row without a name, as under a merged cell, belongs to the recipe above it."""
    parts: dict[str, list[tuple[str, str]]] = {}
    labels: dict[str, str] = {}
    name = ""
    for row in rows:
        name = row.recipe.name or name
        if not name:
            raise RoughLabError("recipe_without_name", "Row {row} names no recipe.", row=row.number)
        parts.setdefault(name, []).extend(_checked(row).parts)
        if row.recipe.label and labels.setdefault(name, row.recipe.label) != row.recipe.label:
            raise RoughLabError(
                "two_labels",
                "Row {row} labels “{recipe}” as “{second}”, but an earlier row says “{first}”.",
                row=row.number,
                recipe=name,
                first=labels[name],
                second=row.recipe.label,
            )
    return tuple(Recipe(name, tuple(each), labels.get(name)) for name, each in parts.items())


def _told_apart(rows: list[_Row]) -> tuple[tuple[Recipe, ...], list[Note]]:
    """Every row is a recipe. One without a name of its own is known by its row."""
    uses = Counter(row.recipe.name for row in rows)
    recipes = tuple(
        _checked(row)
        if row.recipe.name and uses[row.recipe.name] == 1
        else Recipe(f"{row.recipe.name} #{row.number}".strip(), _checked(row).parts, row.recipe.label)
        for row in rows
    )
    if repeated := [name for name, count in uses.items() if name and count > 1]:
        note = Note(
            "repeated_recipes",
            "Rows with the same name are separate recipes, marked with their row numbers: {recipes}.",
            recipes=listed(repeated),
        )
        return recipes, [note]
    return recipes, []


def _checked(row: _Row) -> Recipe:
    if any(len(text) + len(amount) > LONGEST_CELL for text, amount in row.recipe.parts):
        raise RoughLabError(
            "ingredients_too_long",
            "The ingredients in row {row} run past {limit:,} characters. Is a quotation mark unclosed?",
            row=row.number,
            limit=LONGEST_CELL,
        )
    return row.recipe


def listed(names: Iterable[str], limit: int = 8) -> str:
    """The first few names, for a message."""
    every = list(names)
    return ", ".join(every[:limit]) + (", …" if len(every) > limit else "")
