"""What is kept of an analysis."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from roughlab.messages import RoughLabError
from roughlab.tables.table import DecisionTable

LONGEST_NAME = 200


@dataclass(frozen=True)
class Content:
    """`settings` and `corrections` are JSON values that carry their own versions."""

    name: str
    table: DecisionTable
    settings: Mapping[str, Any] = field(default_factory=dict)
    corrections: Any = None
    example: str | None = None


@dataclass(frozen=True)
class Entry:
    """A saved analysis as one visitor's list shows it. `link` is told only to its owner."""

    id: str
    name: str
    example: str | None
    digest: str
    rows: int
    verdicts: int
    changed_at: datetime
    revision: int
    is_own: bool
    link: str | None


def checked_name(name: str) -> str:
    if not name.split():
        raise RoughLabError("no_analysis_name", "An analysis needs a name.")
    return " ".join(name.split())[:LONGEST_NAME]
