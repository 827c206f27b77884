"""How much of real recipes is understood, and how far our natures agree with other lists.

The reader and the food names were developed on every second recipe; the others were kept back.
The natures were written without the lists and have not been revised to agree with them.
"""

import time
from collections import Counter
from pathlib import Path

import pandas as pd

from roughlab.tcm.foods import NATURES, bundled_foods
from roughlab.tcm.recipes import Recipe, RecipeBook
from roughlab.tcm.sums import sum_recipes

FOOD_DATA = Path(__file__).parents[2] / "shared" / "data" / "food"
NATURE_OF = dict(zip("寒凉平温热", NATURES, strict=True))


def ingredient_rows(source):
    rows = pd.read_csv(FOOD_DATA / f"recipe_ingredients_{source}.csv")
    rows = rows.fillna({"ingredient": "", "amount_text": ""})
    return rows.assign(
        weight=rows["grams"].fillna(rows["ml"]), kept_back=pd.factorize(rows["recipe_id"])[0] % 2 == 1
    )


def read_rows(rows, free_text=False):
    """Each row as a recipe of its own, from its two cells or from its whole line of text."""
    parts = (
        (row.amount_text, "") if free_text else (row.ingredient, row.amount_text) for row in rows.itertuples()
    )
    return sum_recipes(RecipeBook(tuple(Recipe("", (part,)) for part in parts))).recipes


def understanding():
    print("| Recipes | Part | Weighed rows | Understood | Of those, same weight | All rows understood |")
    print("|---|---|--:|--:|--:|--:|")
    for title, source, free_text in (
        ("Home (HowToCook), name and amount", "howtocook", False),
        ("Home (HowToCook), whole lines with their prose", "howtocook", True),
        ("Medicinal (yaoshanvis)", "yaoshan", False),
    ):
        rows = ingredient_rows(source)
        # In free text a row's ingredient is the first, and what follows is prose.
        lines = [recipe.lines[0] if recipe.lines else None for recipe in read_rows(rows, free_text)]
        rows["grams_read"] = [line and line.grams for line in lines]
        rows["understood"] = [bool(line and line.is_understood) for line in lines]
        for part, chosen in (("kept back", rows[rows["kept_back"]]), ("all", rows)):
            weighed = chosen[chosen["weight"].notna()]
            known = weighed[weighed["understood"]]
            same = (known["grams_read"].astype(float) - known["weight"]).abs() <= 0.01 * known["weight"]
            print(
                f"| {title} | {part} | {len(weighed):,} | {weighed['understood'].mean():.1%} "
                f"| {same.mean():.1%} | {chosen['understood'].mean():.1%} |"
            )


def agreement():
    print("\n| List | Foods in both | Same nature | Commonest nature alone | Same side | Within one step |")
    print("|---|--:|--:|--:|--:|--:|")
    for title, name in (("Modern and classic, merged", "merged"), ("Three classics", "classics")):
        listed = pd.read_csv(FOOD_DATA / f"tcm_properties_{name}.csv").dropna(subset="nature")
        theirs = {}
        for row in listed.itertuples():
            if (food := bundled_foods().find(row.name)) and food.nature in NATURES:
                votes = theirs.setdefault(food, [])
                votes.insert(0 if row.name == food.name_zh else len(votes), NATURE_OF[row.nature])
        steps = pd.DataFrame(
            [(NATURES.index(food.nature) - 2, NATURES.index(votes[0]) - 2) for food, votes in theirs.items()],
            columns=["ours", "theirs"],
        )
        sides = steps.clip(-1, 1)
        shares = (
            (steps["ours"] == steps["theirs"]).mean(),
            max(Counter(steps["theirs"]).values()) / len(steps),
            (sides["ours"] == sides["theirs"]).mean(),
            ((steps["ours"] - steps["theirs"]).abs() <= 1).mean(),
        )
        print(f"| {title} | {len(steps)} | " + " | ".join(f"{share:.1%}" for share in shares) + " |")


def speed():
    texts = (
        pd.read_csv(FOOD_DATA / "recipes_yaoshan.csv")[["herbs_text", "foods_text"]].fillna("").sum(axis=1)
    )
    book = RecipeBook(tuple(Recipe("", ((text, ""),)) for text in texts))
    start = time.process_time()
    sum_recipes(book).to_frame()
    print(f"\n{len(texts)} medicinal recipes, from text to sums: {time.process_time() - start:.2f} s of CPU.")


if __name__ == "__main__":
    if FOOD_DATA.is_dir():
        understanding()
        agreement()
        speed()
    else:
        print("Skipped: the public food data is not in ../shared/data.")
