"""From a name as a cook writes it to a food, without guessing.

A name matches only if it is a known name with nothing but harmless words around it. Holding a
known name is not enough: 鸡精 is not 鸡, and 鱼香 is not 鱼. Those are only suggested.
"""

import re
from difflib import SequenceMatcher

from roughlab.tcm.amounts import BRACKETS
from roughlab.tcm.foods import Food, FoodTable
from roughlab.tcm.names import name_key, simplified

LONGEST_NAME = 60

_STATES = (
    "新鲜|冷冻|速冻|冰鲜|冷藏|常温|去皮|带皮|去骨|带骨|无骨|去核|去壳|带壳|去芯|去心|水发|泡发|泡好|煮熟|炒熟|蒸熟|切好"
    "|切碎|切片|切块|切丝|切丁|洗净|融化|软化|有机|优质|普通|原味|无糖|无盐|全脂|食用|现磨|中等|加糖|低脂|放凉|室温|罐装|瓶装|盒装|袋装|罐头装?|水浸|油浸|紫皮|红皮|野生"
    "|东北|四川|云南|新疆|宁夏|韩式|日式|泰式|广式|[鲜干熟生净活嫩老大小纯炒炸烤细粗瘦肥冷热温冻]"
)
_BEFORE = re.compile(f"(?:(?:{_STATES})好?的?)*")
_PLANTS = frozenset(
    {"grain", "tuber", "legume", "soy", "vegetable", "fungus", "seaweed", "fruit", "nut", "herb"}
)
_ANIMALS = frozenset({"meat", "poultry", "fish", "shellfish"})
_SOLIDS = _PLANTS | _ANIMALS | {"seasoning", "egg", "dairy", "sweet"}
# What may follow a name depends on its group: 鸡丁 is chicken, but 冰片 is not ice, nor 枣仁 jujube.
_FORMS = {
    re.compile("(?:切成?)?[大小薄细]?[片丝末沫丁块段碎粒泥蓉茸条圈]|切碎|洗净|去皮|去核|干"): _SOLIDS,
    re.compile("[粉汁]"): _PLANTS | {"seasoning"},
    re.compile("肉[片丝末沫丁块馅糜泥]?"): _ANIMALS | {"fruit", "nut"},
    re.compile("[馅糜头尾]"): _ANIMALS,
    re.compile("[柳排腩]"): _ANIMALS - {"shellfish"},
    re.compile("仁"): frozenset({"nut", "legume"}),
    re.compile("液"): frozenset({"egg", "drink"}),
}
_ENGLISH_STATES = re.compile(
    r"\b(?:fresh|freshly|frozen|dried|dry|raw|cooked|boiled|roasted|toasted|soaked|peeled|pitted|boneless|skinless"
    r"|lean|large|medium|small|whole|ripe|organic|finely|thinly|chopped|sliced|diced|minced|grated|shredded|crushed"
    r"|ground|mashed|melted|beaten|unsalted|slices?|cubes?|chunks?|fillets?|juice|powder|meat)\b"
)


def match_food(name: str, foods: FoodTable) -> Food | None:
    """The food that `name` is, however it is cut or kept: 新鲜山药片, 大料(八角), chopped onions."""
    if len(name) > LONGEST_NAME:
        return foods.find(name)
    text = simplified(name)
    choices = re.split(r"或者?|/|\bor\b", BRACKETS.sub(" ", text))
    if len(choices) > 1 and not foods.find(name):  # A choice is settled only if it makes no difference.
        first, *others = (match_food(choice, foods) for choice in choices)
        return first if all(other == first for other in others) else None
    bare = BRACKETS.sub(" ", text).strip()
    qualifiers = "".join(remark[1:-1] for remark in BRACKETS.findall(text))
    # 姜(干) is 干姜, which is another food than 姜.
    return (
        foods.find(name)
        or foods.find(qualifiers + bare)
        or _in_english(bare, foods)
        or _in_chinese(bare, foods)
    )


def _in_english(name: str, foods: FoodTable) -> Food | None:
    """Drop as few words as will do, since dried ginger is not ginger."""
    core = _ENGLISH_STATES.sub("", name)
    kept = (form for word in _ENGLISH_STATES.findall(name) for form in (word + core, core + word))
    return next(filter(None, map(foods.find, (name, *kept, core))), None)


def _in_chinese(name: str, foods: FoodTable) -> Food | None:
    """The longest known name with only states before it and a form after it."""
    key = "".join(name.split())
    starts = [start for start in range(len(key)) if _BEFORE.fullmatch(key, 0, start)]
    spans = [(start, end) for start in starts for end in range(len(key), max(start, len(key) - 5), -1)]
    for start, end in sorted(spans, key=lambda span: span[0] - span[1]):
        food, form = foods.find(key[start:end]), key[end:]
        if food and (not form or any(food.group in fit and f.fullmatch(form) for f, fit in _FORMS.items())):
            return food
    return None


def similar_foods(name: str, foods: FoodTable, limit: int = 3) -> tuple[Food, ...]:
    """Foods that an unknown name may be, likeliest first, for a person to choose from."""
    key = name_key(name)[:LONGEST_NAME]
    letters, least = set(key), 0.7 if key.isascii() else 0.5
    matcher = SequenceMatcher(b=key)
    scores: dict[str, float] = {}
    for known, food in foods.by_name_key.items():
        if letters.isdisjoint(known):
            continue
        matcher.set_seq1(known)
        is_inside = known in key and len(known) > (3 if known.isascii() else 0)
        if is_inside or (matcher.quick_ratio() >= least and matcher.ratio() >= least):
            # In both languages the last word of a name says what kind of thing it is.
            score = matcher.ratio() + 0.2 * is_inside + 0.2 * (known[-1] == key[-1])
            scores[food.id] = max(score, scores.get(food.id, 0))
    return tuple(foods[food_id] for food_id in sorted(scores, key=lambda food_id: -scores[food_id])[:limit])
