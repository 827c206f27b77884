"""What a reduct must preserve. Either notion turns a table into a consistent one with the same reducts."""

from dataclasses import replace

from roughlab.messages import N_, RoughLabError
from roughlab.roughset.mixed import Mixed
from roughlab.roughset.records import Records

NOTIONS = {
    "discernibility": N_("Every difference between classes"),
    "positive": N_("The positive region"),
}


def check_notion(notion: str) -> None:
    if notion not in NOTIONS:
        raise RoughLabError(
            "unknown_notion",
            "“{name}” is not a notion of reduct. Choose from: {choices}.",
            name=notion,
            choices=", ".join(NOTIONS),
        )


def made_consistent(records: Records, notion: str) -> Records:
    """The records with new classes for the blocks that all attributes leave mixed.

    Discernibility must tell each such block from every other, so each gets a class of its own. The
    positive region need only tell them from the pure blocks, so they share one.
    """
    check_notion(notion)
    mixed = Mixed.of(records, records.attributes)
    if not len(mixed):
        return records
    apart = notion == "discernibility"
    decisions = records.decisions.copy()
    decisions[mixed.rows] = records.n_classes + (mixed.blocks.labels if apart else 0)
    return replace(
        records, decisions=decisions, n_classes=records.n_classes + (mixed.blocks.count if apart else 1)
    )
