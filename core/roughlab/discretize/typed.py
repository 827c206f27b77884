"""Amounts, cut points and names of levels, as people type them."""

import re
import unicodedata

from roughlab.discretize.cuts import ABOVE_ZERO
from roughlab.discretize.scale import Scale, value_text
from roughlab.messages import RoughLabError

_ZERO_APART = ">0"


def in_table_units(number: float, scale: Scale) -> float:
    """Rounded, or 3 g in units of 10 g could fall a hair below a cut at 0.3."""
    return float(f"{number / scale.unit_size:.15g}")


def cuts_text(scale: Scale) -> str:
    """A scale's cuts in its unit, as `read_cuts` takes them."""
    return "  ".join(
        _ZERO_APART if cut == ABOVE_ZERO else value_text(cut * scale.unit_size) for cut in scale.cuts or ()
    )


def read_cuts(text: str, scale: Scale) -> tuple[float, ...]:
    """Numbers in the scale's unit, with spaces between."""
    text = unicodedata.normalize("NFKC", text.replace("，", " "))
    words = re.sub(r"[;、]|,(?!\d)", " ", text).split()
    try:  # A comma between digits is refused: 2,500 may be one number or two.
        return tuple(
            ABOVE_ZERO if word == _ZERO_APART else in_table_units(float(word), scale) for word in words
        )
    except ValueError:
        raise RoughLabError(
            "cuts_unread", "Type cut points as numbers with spaces between, such as 2.5 10."
        ) from None


def read_level_names(text: str, scale: Scale) -> tuple[str, ...]:
    """A name for each interval of the scale, with commas between, or none at all."""
    names = tuple(name.strip() for name in re.split("[,，、]", text) if name.strip())
    needed = len(scale.cuts or ()) + 1
    if names and not len(names) == len(set(names)) == needed:
        raise RoughLabError("level_names", "Give {count} different names, with commas between.", count=needed)
    return names
