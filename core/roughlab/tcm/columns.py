"""Which columns of a file of recipes hold the names, ingredients, amounts, units and labels."""

import re
from collections.abc import Iterable

from roughlab.messages import Note, RoughLabError
from roughlab.tcm.amounts import BRACKETS, GRAMS_PER_UNIT, MEASURE
from roughlab.tcm.names import listed, name_key, simplified

Cells = dict[str, list[str]]
"""By heading, a column's cells."""
Columns = dict[str, list[str]]
"""By role, the headings that have it."""

ID_HEADINGS = ("recipeid", "id", "编号", "序号", "食谱编号", "菜谱编号")
# For each role, the likeliest headings come first.
_HEADINGS = {
    "recipe": "recipe recipe_name dish dish_name 菜名 菜谱 食谱 菜谱名称 食谱名称 菜谱名 食谱名 菜品 "
    "菜品名称 菜肴 药膳 药膳名称 方名 食疗方 膳方 方剂 name title 名称",
    "ingredients": "ingredient ingredient_name ingredient_list food 食材 食材名称 配料 原料 材料 用料 "
    "主料 食物 配方 组成 成分 辅料 调料 调味料 佐料 药材 seasoning",
    "amount": "gram g 克 克数 kg mg ml 毫升 amount amount_text quantity qty weight 用量 重量 分量 份量 "
    "剂量 数量",
    "unit": "unit 单位",
    "label": "label decision class 标签 决策 是否养胃 养胃 类别 分类 结论 功效 effect category",
}
# Words that show the role of a longer heading, such as 组成及用量. A usual heading comes first.
_HINTS = {
    "ingredients": "组成|食材|配料|原料|材料|用料|主料|辅料|配方|成分|药物|药材|ingredient",
    "recipe": "名|name",
    "label": "是否|养胃|标签|结论|评价|判定|label",
}
_AMOUNT_HINT = "用量|重量|剂量|分量|份量|克数|amount|weight"
_CELLS_SAMPLED, _CHARACTERS_SAMPLED = 50, 2_000


def heading_key(heading: str) -> str:
    """Without the unit that it may name: ``用量(克)``, ``amount_g``."""
    return name_key(re.sub(r"[_/ ](?:g|kg|ml|grams|克)$", "", BRACKETS.sub("", simplified(heading))))


def may_list_ingredients(headings: Iterable[str]) -> bool:
    return any(re.search(_HINTS["ingredients"], simplified(heading)) for heading in headings)


def holds_a_weight(text: str) -> bool:
    measures = MEASURE.finditer(BRACKETS.sub("", simplified(text[:_CHARACTERS_SAMPLED])))
    return any(measure["unit"] in GRAMS_PER_UNIT for measure in measures)


def find_columns(cells: Cells, named: dict[str, str | None]) -> tuple[Columns, list[Note]]:
    """Roles that are not `named` go by the usual headings, then by words in a heading, then by order."""
    for name in filter(None, named.values()):
        if name not in cells:
            raise RoughLabError(
                "unknown_recipe_column",
                "The recipes have no column “{column}”, only {columns}.",
                column=name,
                columns=listed(cells),
            )
    columns = _by_headings(cells, named)
    is_guessed = any([_add_by_hints(cells, columns), _add_by_order(cells, columns)])
    ids = [name for name in _unused(cells, columns) if heading_key(name) in ID_HEADINGS]
    columns["recipe"] = columns["recipe"] or ids[:1]
    if not columns["recipe"] or not columns["ingredients"]:
        raise RoughLabError(
            "recipe_columns",
            "Recipes need the columns recipe, ingredients and label (菜名, 食材, 标签), or recipe, "
            "ingredient, amount and label (菜名, 食材, 用量, 标签). This file has: {columns}.",
            columns=listed(cells),
        )
    notes = []
    if is_guessed:
        notes.append(
            Note(
                "recipe_columns_guessed",
                "Names are read from “{recipe}”, ingredients from “{ingredients}” and labels from “{label}”.",
                **{role: listed(columns[role]) or "—" for role in _HINTS},
            )
        )
    if rest := [name for name in _unused(cells, columns) if name not in ids]:
        notes.append(Note("recipe_columns_unused", "Columns not used: {columns}.", columns=listed(rest)))
    return columns, notes


def _unused(cells: Cells, columns: Columns) -> list[str]:
    return [name for name in cells if not any(name in taken for taken in columns.values())]


def _by_headings(cells: Cells, named: dict[str, str | None]) -> Columns:
    free = [name for name in cells if name not in named.values()]
    columns = {}
    for role, headings in _HEADINGS.items():
        keys = dict.fromkeys(map(name_key, headings.split()))
        found = [name for key in keys for name in free if heading_key(name) == key]
        chosen = named.get(role)
        columns[role] = [chosen] if chosen else found if role in ("ingredients", "amount") else found[:1]
    if columns["amount"]:
        del columns["ingredients"][1:]
    return columns


def _add_by_hints(cells: Cells, columns: Columns) -> bool:
    def hinted(hint: str) -> list[str]:
        return [name for name in _unused(cells, columns) if re.search(hint, heading_key(name))]

    def is_weighed(name: str) -> bool:
        return any(map(holds_a_weight, cells[name][:_CELLS_SAMPLED]))

    unused = _unused(cells, columns)
    if not columns["ingredients"]:
        lists = hinted(_HINTS["ingredients"])
        is_row_per_recipe = lists and is_weighed(lists[0]) and not columns["amount"]
        columns["ingredients"] = list(filter(is_weighed, lists)) if is_row_per_recipe else lists[:1]
    if len(columns["ingredients"]) == 1 and not is_weighed(columns["ingredients"][0]):
        columns["amount"] = columns["amount"] or hinted(_AMOUNT_HINT)[:1]
    for role in ("recipe", "label"):
        columns[role] = columns[role] or hinted(_HINTS[role])[:1]
    return unused != _unused(cells, columns)


def _add_by_order(cells: Cells, columns: Columns) -> bool:
    """The order tells only if no column is left over."""
    rest = [name for name in _unused(cells, columns) if heading_key(name) not in ID_HEADINGS]
    unfilled = [role for role in ("recipe", "ingredients", "label") if not columns[role]]
    if not columns["amount"] and len(rest) == len(unfilled) + 1 and "ingredients" in unfilled:
        unfilled.insert(unfilled.index("ingredients") + 1, "amount")
    if len(rest) != len(unfilled):
        return False
    columns |= {role: [name] for role, name in zip(unfilled, rest, strict=True)}
    return bool(rest)
