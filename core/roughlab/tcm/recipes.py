"""Read recipes from a file with a row per recipe or a row per ingredient."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Any

from roughlab.messages import Note, RoughLabError
from roughlab.tables.options import NO_HEADER
from roughlab.tables.read import Source, TypedFrame, read_frame
from roughlab.tcm.amounts import BRACKETS, GRAMS_PER_UNIT, MEASURE
from roughlab.tcm.columns import ID_HEADINGS, Cells, Columns, find_columns, heading_key, holds_a_weight
from roughlab.tcm.names import listed, name_key, simplified
from roughlab.tcm.numerals import ARABIC, CHINESE

MOST_ROWS = 200_000
LONGEST_CELL = 2_000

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
    read = _read(source, reading)
    if len(read.frame) > MOST_ROWS:
        raise RoughLabError(
            "too_many_recipes", "Recipes are read up to {limit:,} rows. Split the file.", limit=MOST_ROWS
        )
    cells = {str(name): [cell.strip() for cell in column.fillna("")] for name, column in read.frame.items()}
    named = {"recipe": recipe, "ingredients": ingredients, "amount": amount, "label": label}
    columns, column_notes = find_columns(cells, named)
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
        if name or weight or decision or any(texts)
    ]
    if not any(row.recipe.parts for row in rows):
        raise RoughLabError("no_recipes", "The file holds no ingredients.")
    notes = (*read.notes, *column_notes, *amount_notes)
    if columns["amount"] or _is_one_to_a_row(rows):
        return RecipeBook(_gathered(rows), notes)
    recipes, name_notes = _told_apart(rows)
    return RecipeBook(recipes, (*notes, *name_notes))


def holds_recipes(source: Source, **reading: Any) -> bool:
    """Whether the file reads as recipes, most of them with a weighed ingredient."""
    try:
        recipes = read_recipes(source, **reading).recipes
    except RoughLabError:
        return False
    weighed = sum(any(holds_a_weight(" ".join(part)) for part in recipe.parts) for recipe in recipes)
    return weighed > len(recipes) / 2


def recipe_headings(source: Source, **reading: Any) -> tuple[str, ...]:
    """The columns that `read_recipes` can be told to use."""
    return tuple(map(str, _read(source, reading).frame.columns))


def _read(source: Source, reading: dict[str, Any]) -> TypedFrame:
    content = source.read() if hasattr(source, "read") else source
    read = read_frame(content, text=True, **reading)
    # A weight in the first row shows that it is a recipe, not headings.
    if reading.get("header") is None and any(holds_a_weight(str(name)) for name in read.frame.columns):
        reading["header"] = NO_HEADER
        return read_frame(content, text=True, **reading)
    return read


def _names(cells: Cells, column: str) -> list[str]:
    """Each row's recipe. Where a column of ids shows that two recipes share a name, the id is added."""
    names = cells[column]
    ids = next((cells[name] for name in cells if heading_key(name) in ID_HEADINGS), names)
    pairs = {pair for pair in zip(names, ids, strict=True) if all(pair)}
    # Ids that number the rows, or the foods, say nothing about recipes.
    if len(set(ids)) == len(ids) or len({each for _name, each in pairs}) < len(pairs):
        return names
    uses = Counter(name for name, _id in pairs)
    return [f"{name} #{each}" if uses[name] > 1 else name for name, each in zip(names, ids, strict=True)]


def _amounts(cells: Cells, columns: Columns, rows: int) -> tuple[list[str], list[Note]]:
    """Each row's amount with its unit, from the first column of amounts that has one."""
    amounts, notes = [""] * rows, []
    for heading in columns["amount"]:
        typed = [_plain_number(cell) for cell in cells[heading]]
        words = re.findall("[a-z]+|[千毫]?[克升]|公?斤|两", simplified(heading))
        unit = next((word for word in map(name_key, words) if word in GRAMS_PER_UNIT), "")
        is_bare = [
            bool(_BARE_NUMBER.fullmatch(simplified(cell))) and cell[-1] not in "两兩" for cell in typed
        ]
        is_count = heading_key(heading) in ("quantity", "qty", "数量")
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
