"""Read a user's own food composition table, per 100 g."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from roughlab.diet.exclusions import held_in
from roughlab.diet.log_file import column_called
from roughlab.diet.nutrients import ENERGY, MEALS, NUTRIENTS
from roughlab.diet.pantry import ROLES, STATES, Pantry, PantryFood, bundled_pantry, energy_agrees
from roughlab.messages import Note, RoughLabError, Translate
from roughlab.tables.read import Source, read_frame
from roughlab.tcm.foods import Food, bundled_foods
from roughlab.tcm.names import listed, name_key, simplified

MOST_FOODS = 3000
_NUTRIENT_WORDS = {
    "energy_kcal": "energy,calories,能量,热量",
    "protein_g": "protein,蛋白质",
    "fat_g": "fat,脂肪",
    "carb_g": "carb,carbohydrate,碳水化合物,碳水",
    "vit_a_ug": "vit a,vitamin a,维生素a,总维生素a",
    "vit_b1_mg": "vit b1,vitamin b1,thiamin,thiamine,维生素b1,硫胺素",
    "calcium_mg": "calcium,钙",
    "iron_mg": "iron,铁",
    "vit_c_mg": "vit c,vitamin c,维生素c",
}
_OTHER_WORDS = {
    "name": "food,name,food name,name en,食物,食物名称,名称,食品名称,id",
    "role": "role,角色",
    "state": "state,状态",
    "contains": "contains,allergens,过敏原,含有",
}
_ENERGY_UNITS = {"kcal": 1.0, "千卡": 1.0, "大卡": 1.0, "kj": 1 / 4.184, "千焦": 1 / 4.184}
_MASS_UNITS = {
    "g": 1.0,
    "克": 1.0,
    "mg": 1e-3,
    "毫克": 1e-3,
    "ug": 1e-6,
    "μg": 1e-6,
    "mcg": 1e-6,
    "微克": 1e-6,
}
_UNITS = _ENERGY_UNITS | _MASS_UNITS
_HEADER = re.compile(rf"(.*?)(?:[\s_,/(\[]+({'|'.join(_UNITS)}|iu)(?: ?rae)?(?: ?/ ?100 ?[g克])?[)\]]?)?")
_CHINESE_ROLES = {
    "staple": "主食",
    "porridge": "粥",
    "grain_mix": "杂粮",
    "side": "薯类",
    "protein": "蛋白质食物",
    "vegetable": "蔬菜",
    "trimming": "配菜",
    "oil": "烹调油",
    "drink": "饮品",
    "fruit": "水果",
    "nibble": "坚果",
}
_CHINESE_STATES = {"raw": "生", "dry": "干", "cooked": "熟", "sold": "市售"}
# A new food takes its meals and portions from a typical food of its role.
_TYPICAL = {
    "staple": "noodles",
    "porridge": "millet",
    "grain_mix": "black_rice",
    "side": "sweet_potato",
    "protein": "beef",
    "vegetable": "spinach",
    "trimming": "carrot",
    "oil": "rapeseed_oil",
    "drink": "milk",
    "fruit": "apple",
    "nibble": "walnut",
}


@dataclass(frozen=True)
class OwnPantry:
    pantry: Pantry
    notes: tuple[Note, ...]


def read_pantry(source: Source, *, name: str | None = None, alone: bool = False) -> OwnPantry:
    """The file's foods, added to the bundled ones or `alone`. A food that we know takes the file's figures.

    A row with an unknown figure, or whose energy disagrees with its protein, fat and carbohydrate, is
    left out and named in a note.
    """
    frame = read_frame(source, name=name).frame
    if len(frame) > MOST_FOODS:
        raise RoughLabError(
            "too_many_foods", "A composition table may have at most {most:,} foods.", most=MOST_FOODS
        )
    figures = _figures(frame)
    columns = {key: column_called(frame.columns, words.split(",")) for key, words in _OTHER_WORDS.items()}
    if columns["name"] is None:
        first = frame.columns[0]
        if first in columns.values() or pd.api.types.is_numeric_dtype(frame[first]):
            raise RoughLabError("no_food_names", "The composition table needs a column called food (食物).")
        columns["name"] = first
    texts = pd.DataFrame(
        {key: frame[column].astype("str").fillna("").str.strip() for key, column in columns.items() if column}
    )
    foods: dict[str, PantryFood] = {}
    left_out: dict[str, list[str]] = {"figure": [], "energy": [], "role": [], "twice": []}
    for row, per_100g in zip(texts.to_dict("records"), map(tuple, figures.to_numpy().tolist()), strict=True):
        if not row["name"] or not all(0 <= figure < 1e6 for figure in per_100g):
            left_out["figure"].append(row["name"] or "?")
        elif not energy_agrees(per_100g):
            left_out["energy"].append(row["name"])
        elif (food := _food(row, per_100g, name or "")) is None:
            left_out["role"].append(row["name"])
        elif foods.setdefault(food.id, food) is not food:
            left_out["twice"].append(row["name"])
    notes = _notes(left_out)
    if not foods and notes:
        raise RoughLabError(notes[0].code, notes[0].template, **notes[0].particulars)
    kept = foods if alone else bundled_pantry().by_id | foods
    return OwnPantry(Pantry(tuple(kept.values())), notes)


def template_frame(language: str = "en", translate: Translate = str) -> pd.DataFrame:
    """A few of our foods, in the form that `read_pantry` takes."""
    is_chinese = language.startswith("zh")
    words = _CHINESE_ROLES | _CHINESE_STATES | {"wheat": "小麦", "soy": "大豆"} if is_chinese else {}
    headings = ("食物", "状态", "角色", "含有") if is_chinese else ("food", "state", "role", "contains")

    def cells(name: str, allergen: str) -> tuple[str | float, ...]:
        food = bundled_pantry()[name]
        described = (words.get(word, word) for word in (food.state, food.role, allergen))
        return (food.food.name(language), *described, *food.per_100g)

    rows = [cells("noodles", "wheat"), cells("tofu", "soy"), cells("tomato", "")]
    return pd.DataFrame(rows, columns=[*headings, *map(translate, NUTRIENTS.values())])


def _figures(frame: pd.DataFrame) -> pd.DataFrame:
    """The nine nutrients in our units. A trace is 0; any other text is unknown."""
    headers: dict[str, tuple[str, str | None]] = {}
    for column in frame.columns:
        if parts := _HEADER.fullmatch(simplified(column).strip()):
            headers.setdefault(parts[1], (column, parts[2]))
    figures = {}
    for nutrient, words in _NUTRIENT_WORDS.items():
        column, unit = headers.get(column_called(headers, words.split(",")) or "", (None, None))
        ours = nutrient.rpartition("_")[2]
        if column is None or (unit and unit not in (_ENERGY_UNITS if ours == "kcal" else _MASS_UNITS)):
            raise RoughLabError(
                "nutrient_column_missing",
                "The composition table has no column for {nutrient} in a unit that we know. "
                "It needs a food's name and, per 100 g: {all}.",
                nutrient=nutrient,
                all=", ".join(NUTRIENTS),
            )
        is_trace = frame[column].astype("str").str.lower().isin(["tr", "trace", "微量"])
        numbers = pd.to_numeric(frame[column].astype(object).mask(is_trace, 0), errors="coerce").astype(float)
        figures[nutrient] = numbers * (_UNITS[unit or ours] / _UNITS[ours])
    return pd.DataFrame(figures)


def _food(row: Mapping[Any, str], per_100g: tuple[float, ...], source: str) -> PantryFood | None:
    name, known = row["name"], bundled_pantry().find(row["name"])
    if known and name_key(name) not in map(name_key, (known.id, *known.food.names)):
        known = None  # Cooked rice must not overwrite dry rice.
    role = _in_english(row.get("role", ""), _CHINESE_ROLES) or (known.role if known else "")
    if role not in ROLES:
        return None
    state = _in_english(row.get("state", ""), _CHINESE_STATES)
    if known and role == known.role:
        food = replace(known, contains=(known.contains or frozenset()) | _stated_tags(row))
    else:
        typical = bundled_pantry()[_TYPICAL[role]]
        entry = bundled_foods().find(name) or Food(f"own:{name_key(name)}", name, name)
        food = replace(
            typical,
            food=entry,
            state="sold",
            meals=tuple(MEALS)[1:] if role == "staple" else typical.meals,
            family="",
            pagoda="" if role in ("protein", "drink") else typical.pagoda,
            contains=_stated_tags(row) | _tags_in_name(name) if known or "contains" in row else None,
        )
    # Figures for cooked grain under a name that we weigh dry: the portions take up the water too.
    swelling = min(round(food.per_100g[ENERGY] / max(per_100g[ENERGY], 1)), 8)
    if role in ("staple", "porridge", "grain_mix") and swelling > 1:
        food = replace(food, state="cooked", least_g=food.least_g * swelling, most_g=food.most_g * swelling)
    return replace(food, per_100g=per_100g, source=source, state=state if state in STATES else food.state)


def _in_english(cell: str, chinese: Mapping[str, str]) -> str:
    word = simplified(cell).strip(".").replace(" ", "_")
    return next((english for english, same in chinese.items() if same == word), word)


def _stated_tags(row: Mapping[Any, str]) -> frozenset[str]:
    words = re.split(r"[,;、/|]", simplified(row.get("contains", "")))
    tags = {word.strip(): held_in(word) for word in words if name_key(word) not in ("", "none", "无")}
    for word, held in tags.items():
        if not held:
            raise RoughLabError(
                "unknown_allergen",
                "“{food}” is said to contain “{word}”, which is no allergen or food that we know.",
                food=row["name"],
                word=word,
            )
    return frozenset().union(*tags.values())


def _tags_in_name(name: str) -> frozenset[str]:
    """Pork dumplings hold pork, whether or not the file says so."""
    chinese = re.sub(r"[ -~]", "", simplified(name))
    pairs = (chinese[at : at + 2] for at in range(len(chinese)))
    pieces = [name, *re.findall(r"[a-z]+", name.lower()), *pairs, *set(chinese) & set("鱼虾蟹奶蛋猪")]
    return frozenset().union(*map(held_in, pieces))


def _notes(left_out: Mapping[str, list[str]]) -> tuple[Note, ...]:
    def about(cause: str) -> dict[str, Any]:
        return {"count": len(left_out[cause]), "foods": listed(left_out[cause])}

    notes = (
        Note(
            "figure_unknown",
            "Foods left out as a name or figure is missing, or is not a plain number: {count:,} ({foods}).",
            **about("figure"),
        ),
        Note(
            "energy_disagrees",
            "Foods left out as their energy in kcal does not fit their protein, fat and "
            "carbohydrate: {count:,} ({foods}).",
            **about("energy"),
        ),
        Note(
            "role_unknown",
            "New foods left out as they have no role: {count:,} ({foods}). "
            "Add a column called role, with one of: {roles}.",
            roles=listed((f"{role} ({word})" for role, word in _CHINESE_ROLES.items()), None),
            **about("role"),
        ),
        Note(
            "food_twice",
            "Rows left out as an earlier row is the same food: {count:,} ({foods}).",
            **about("twice"),
        ),
    )
    return tuple(note for note in notes if note.particulars["count"])
