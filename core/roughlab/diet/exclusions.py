"""Turn what a person will not eat, in their own words, into foods that are never planned."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import NoReturn

from roughlab.diet.avoidances import AVOIDANCES, DIETS, HIDDEN_IN, Avoidance
from roughlab.diet.pantry import Pantry, PantryFood, bundled_pantry
from roughlab.messages import Note, RoughLabError
from roughlab.tcm.foods import Food, bundled_foods
from roughlab.tcm.names import listed, name_key, simplified

_SEPARATORS = re.compile(r"[,;/|+&、。\n]|\b(?:and|or)\b|和|与|及|或")
_WRAPPING = re.compile(
    r"^(?:no|not|without|avoid|all|allergic to)\b"
    r"|\b(?:free|allergy|allergies|intoleran(?:t|ce)|products?|diet)$"
    r"|^(?:不能吃|不吃|不喝|不要|不含|忌口|忌|无|对|所有)|(?:过敏|不耐受|不耐)$"
)
# Foods that have another's name in theirs, and are no kind of it.
_NAMESAKES = {
    "potato": {"sweet_potato", "sweet_potato_leaves"},
    "melon": {"winter_melon", "bitter_melon"},
    "white_radish": {"carrot"},
    "spinach": {"water_spinach"},
}
# Words that also count at the end of another: strawberry, watermelon, flatbread.
_ENDINGS = ("berry", "melon", "bread")
# Seasonings of which a plan says nothing, so that the cook has to be told.
_SAUCE_TAGS = frozenset({"soy", "wheat", "soy_sauce", "mollusc", "fish", "chicken", "sesame"})


@dataclass(frozen=True)
class Exclusions:
    by_word: tuple[tuple[str, frozenset[str]], ...] = ()
    """Each word as it was typed, with the ids that it bars."""
    notes: tuple[Note, ...] = ()

    @property
    def barred(self) -> frozenset[str]:
        return frozenset().union(*(ids for _, ids in self.by_word))


def resolve_exclusions(texts: Iterable[str], pantry: Pantry) -> Exclusions:
    """What these words bar. A word that names nothing we know is an error, never ignored."""
    words = [
        word.strip()
        for text in texts
        for word in _SEPARATORS.split(simplified(text).replace("_", " "))
        if name_key(word)
    ]
    by_word, tags = {}, set[str]()
    for word in words:
        for term in _terms(word, pantry):
            ids, word_tags = _meaning(term, pantry) or _refuse(term, pantry)
            by_word[term] = ids
            tags |= word_tags
    notes = []
    if tags & _SAUCE_TAGS:
        notes.append(
            Note(
                "mind_the_sauces",
                "Plans list no seasonings. Soy sauce and bean pastes hold soy and wheat, oyster sauce holds "
                "molluscs, and bouillon may hold meat: check the labels.",
            )
        )
    return Exclusions(tuple(by_word.items()), tuple(notes))


def held_in(ingredient: str) -> frozenset[str]:
    """The tags of an ingredient or allergen, hidden ones included; none if we do not know it."""
    tags = _tags_of(ingredient, diets=False)
    if food := bundled_foods().find(ingredient):
        listed = bundled_pantry().by_id.get(food.id)
        tags = tags.union(
            (food.id, food.group, *HIDDEN_IN.get(food.id, ()), *((listed and listed.contains) or ())),
            *(_tags_of(word, diets=False) for word in food.name_en.split() if not listed),
        )
    return tags


def _tags_of(word: str, diets: bool = True) -> frozenset[str]:
    found = _avoidances_by_key().get(name_key(word), ())
    return frozenset().union(*(each.tags for each in found if diets or each.words[0] not in DIETS))


def _terms(word: str, pantry: Pantry) -> list[str]:
    """The word without "no", "-free" or "过敏"; or its parts, if it is a list with only spaces."""
    if _meaning(word, pantry):
        return [word]
    bare = _WRAPPING.sub("", word).strip(" -_")
    if bare and bare != word:
        return _terms(bare, pantry)
    parts = word.split()
    return parts if len(parts) > 1 and all(_meaning(part, pantry) for part in parts) else [word]


@cache
def _avoidances_by_key() -> dict[str, list[Avoidance]]:
    by_key: dict[str, list[Avoidance]] = {}
    for avoidance in AVOIDANCES:
        for word in avoidance.words:
            by_key.setdefault(name_key(word), []).append(avoidance)
    return by_key


def _meaning(term: str, pantry: Pantry) -> tuple[frozenset[str], frozenset[str]] | None:
    """The ids and the tags that one term bars; `None` if we do not know it."""
    listed = pantry.find(term)
    named = listed.food if listed else bundled_foods().find(term)
    # "prawns" and "基围虾" are both names of shrimp, which is an allergen.
    tags = _tags_of(term) or (_tags_of(named.name_en) if named else frozenset())
    if tags:
        ids = {food.id for food in pantry if _holds(food, tags)}
        return frozenset(ids | ({named.id} if named else set())), tags
    if named is None and not any(_is_called(food, term) for food in bundled_foods()):
        ids = {food.id for food in pantry if _is_called(food.food, term)}
        return (frozenset(ids), tags) if ids else None
    names = (named.name_en, named.name_zh) if named else (term,)
    ids = {food.id for food in pantry if any(_is_called(food.food, name) for name in names if name)}
    if named is None:
        return frozenset(ids), tags
    ids |= {named.id} | {food.id for food in pantry if named.id in (food.contains or ())}
    return frozenset(ids - _NAMESAKES.get(named.id, set())), frozenset({named.id})


def _holds(food: PantryFood, tags: frozenset[str]) -> bool:
    """A food whose contents are unknown may hold anything."""
    return food.contains is None or food.food.group in tags or bool(food.contains & tags)


def _is_called(food: Food, term: str) -> bool:
    """Is the term in the food's name: as whole words in English, or as characters in Chinese?"""
    if not term.isascii():
        return name_key(term) in name_key(food.name_zh)
    words = _words(term)
    return f"{'' if words in _ENDINGS else ' '}{words} " in f" {_words(food.name_en)} "


@lru_cache(maxsize=10_000)
def _words(text: str) -> str:
    return " ".join(map(name_key, re.findall(r"[\w']+", text))) or text


def _refuse(term: str, pantry: Pantry) -> NoReturn:
    groups = [word for avoidance in AVOIDANCES for word in avoidance.words]
    foods = [name for food in (*bundled_foods(), *(food.food for food in pantry)) for name in food.names]
    cutoff = 0.7 if term.isascii() else 0.5
    # Groups have their own places, or a crowd of foods would hide the allergen that was meant.
    matches = (get_close_matches(term[:50], set(known), 3, cutoff) for known in (groups, foods))
    close = dict.fromkeys(word for words in matches for word in words)
    if close:
        raise RoughLabError(
            "unknown_exclusion",
            "We cannot exclude “{word}”: no food or allergen has that name. Did you mean: {close}?",
            word=term,
            close=listed(close),
        )
    raise RoughLabError(
        "unknown_exclusion",
        "We cannot exclude “{word}”: no food or allergen has that name. "
        "Name a food, an allergen such as milk, or a diet such as vegetarian.",
        word=term,
    )
