"""`roughlab diet`: plan balanced days."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

from roughlab.diet.intakes import ACTIVITIES, SEXES, STAGES, reference_intakes
from roughlab.diet.nutrients import MEALS, NUTRIENTS
from roughlab.diet.pantry import Pantry, bundled_pantry
from roughlab.diet.plan import Plan
from roughlab.diet.planner import plan_days
from roughlab.diet.reports import intake_frame, plan_json, shopping_frame
from roughlab.diet.request import Lock, Request
from roughlab.messages import RoughLabError

_OTHER_WORDS = {
    word: meaning
    for meaning, words in {
        "f": "female woman 女",
        "m": "male man 男",
        "light": "轻 輕",
        "moderate": "中",
        "heavy": "重",
        "breakfast": "早餐 早饭",
        "lunch": "午餐 午饭",
        "dinner": "晚餐 晚饭",
    }.items()
    for word in words.split()
}
_WARMTH = {"cooler": -1.0, "warmer": 1.0}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    many: dict[str, Any] = {"nargs": "+", "action": "extend", "default": []}
    add("--sex", required=True, type=_word, choices=SEXES)
    add("--age", required=True, type=float, help="in years, from 7")
    add("--activity", type=_word, choices=ACTIVITIES, default="light", help="default: light")
    add("--stage", choices=STAGES, help="of pregnancy, or breastfeeding")
    add("--target", type=_target, metavar="NUTRIENT=AMOUNT", help=f"one of {', '.join(NUTRIENTS)}", **many)
    add("--exclude", metavar="WORD", help="allergens, diets or foods, in English or Chinese", **many)
    add("--like", metavar="FOOD", help="foods to prefer", **many)
    add("--lock", type=_lock, metavar="MEAL:FOOD[:GRAMS]", help="keep a food in the first day", **many)
    add("--log", type=Path, metavar="FILE", help="a food log to learn tastes from")
    add("--user", help="who in the log to plan for")
    add("--foods", type=Path, metavar="FILE", help="your own composition table, added to ours")
    add("--nature", choices=_WARMTH, help="lean towards cooler or warmer foods")
    add("--days", type=int, default=1, help="default: 1")
    add("--repeats", type=int, default=3, help="days a week on which a food may come (default: 3)")
    add("--json", action="store_true", help="print JSON; notes go to standard error")


def run(arguments: argparse.Namespace) -> None:
    targets = reference_intakes(
        arguments.sex,
        arguments.age,
        arguments.activity,
        stage=arguments.stage,
        overrides=dict(arguments.target),
    )
    pantry = _pantry(arguments.foods)
    request = Request(
        targets,
        _liking(arguments, pantry),
        tuple(arguments.exclude),
        locks=tuple(arguments.lock),
        warmth=_WARMTH.get(arguments.nature, 0.0),
        most_repeats=arguments.repeats,
        pantry=pantry,
    )
    plan = plan_days(request, arguments.days)
    print(json.dumps(plan_json(plan), indent=2) if arguments.json else _as_text(plan))
    for number, day in enumerate(plan.days, 1):
        for note in day.notes:
            print(f"Day {number}: {note}", file=sys.stderr)
    for note in plan.notes:
        print(note, file=sys.stderr)


def _word(typed: str) -> str:
    word = typed.strip().lower()
    return _OTHER_WORDS.get(word, word)


def _target(text: str) -> tuple[str, float]:
    name, _, amount = text.partition("=")
    try:
        return name.strip().lower(), float(amount)
    except ValueError:
        raise argparse.ArgumentTypeError(f"write {text!r} like protein_g=70") from None


def _lock(text: str) -> Lock:
    try:
        meal, food, *grams = text.replace("：", ":").split(":", 2)
        return Lock(food, _word(meal), float(grams[0]) if grams else None)
    except ValueError:
        raise argparse.ArgumentTypeError(f"write {text!r} like lunch:tofu or lunch:tofu:150") from None


def _pantry(path: Path | None) -> Pantry:
    if path is None:
        return bundled_pantry()
    from roughlab.diet.pantry_file import read_pantry

    own = read_pantry(path, name=path.name)
    for note in own.notes:
        print(note, file=sys.stderr)
    return own.pantry


def _liking(arguments: argparse.Namespace, pantry: Pantry) -> dict[str, float]:
    if not (arguments.like or arguments.log or arguments.user):
        return {}
    # These load SciPy, which a plain plan does not need.
    from roughlab.diet.log_file import read_log
    from roughlab.diet.recommend import Recommender
    from roughlab.diet.tastes import liking_from_ticks, taste_of

    liked = [
        name.strip() for text in arguments.like for name in text.replace("，", ",").split(",") if name.strip()
    ]
    if arguments.log is None:
        if arguments.user:
            raise RoughLabError("user_without_log", "--user names somebody in a food log: give --log too.")
        return liking_from_ticks(liked, pantry)
    recommender = Recommender(log := read_log(arguments.log, name=arguments.log.name))
    user = arguments.user or (log.users[0] if len(log.users) == 1 else None)
    liking = taste_of(recommender, pantry, user, liked).liking
    if not liking:
        print("No food of the log is one that we can plan, so its tastes are not used.", file=sys.stderr)
    return liking


def _as_text(plan: Plan) -> str:
    lines = []
    for number, day in enumerate(plan.days, 1):
        lines.append(
            f"Day {number}: {day.nutrients_met} of 9 nutrients within ±10%, mean error {day.mean_error:.1%}"
        )
        for (meal, label), share in zip(MEALS.items(), day.meal_shares, strict=True):
            lines.append(f"\n{label} ({share:.0%} of energy)")
            for item in day.meal(meal):
                remarks = ", ".join(item.food.remarks).lower()
                lines.append(f"{item.grams:6g} g  {item.food.food.name('en'):22} {remarks}".rstrip())
        lines += ["", intake_frame(day).to_string(index=False, na_rep=""), ""]
    if len(plan.days) > 1:
        lines += ["Shopping list", shopping_frame(plan).to_string(index=False), ""]
    return "\n".join([*lines, "Weights are of the edible part. This is not medical advice."])
