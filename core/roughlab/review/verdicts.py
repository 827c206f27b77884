"""What reviewers say of rules. A verdict is tied to what its rule means, not to where the rule stood."""

import unicodedata
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime

from roughlab.messages import N_, RoughLabError
from roughlab.rules.rule import Rule

CHOICES = {"accept": N_("accepted"), "doubt": N_("doubted"), "reject": N_("rejected")}
OUTCOMES = CHOICES | {"dispute": N_("disputed"), "open": N_("not judged")}
LONGEST_NAME = 60
LONGEST_COMMENT = 2000


def reviewer_key(name: str) -> str:
    """Equal for two spellings of one name that differ only in case, width or spacing."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


@dataclass(frozen=True)
class Verdict:
    """`choice` is one of `CHOICES`."""

    rule: Rule
    reviewer: str
    choice: str
    comment: str = ""
    given_at: datetime = field(default_factory=lambda: datetime.now(UTC))

    def __post_init__(self) -> None:
        object.__setattr__(self, "reviewer", " ".join(self.reviewer.split()))
        if self.choice not in CHOICES:
            raise RoughLabError(
                "unknown_verdict",
                "“{name}” is not a verdict. Choose from: {choices}.",
                name=self.choice,
                choices=", ".join(CHOICES),
            )
        if not self.reviewer:
            raise RoughLabError(
                "no_reviewer", "Type your name first: each verdict carries its reviewer's name."
            )
        if len(self.reviewer) > LONGEST_NAME or len(self.comment.strip()) > LONGEST_COMMENT:
            raise RoughLabError(
                "verdict_too_long",
                "A name may have {name} characters and a comment {comment:,}.",
                name=LONGEST_NAME,
                comment=LONGEST_COMMENT,
            )
        object.__setattr__(self, "comment", self.comment.strip())


class Review:
    """All the verdicts on one table: at most one by each reviewer on each rule."""

    def __init__(self, verdicts: Iterable[Verdict] = ()) -> None:
        self.verdicts = tuple(verdicts)
        self.by_meaning: dict[Hashable, dict[str, Verdict]] = {}
        self.reviewers: dict[str, str] = {}
        """Each reviewer's name as first typed, by `reviewer_key`."""
        for verdict in self.verdicts:
            key = reviewer_key(verdict.reviewer)
            self.by_meaning.setdefault(verdict.rule.meaning, {})[key] = verdict
            self.reviewers.setdefault(key, verdict.reviewer)

    @property
    def rules(self) -> list[Rule]:
        """Every rule that has a verdict."""
        return [next(iter(verdicts.values())).rule for verdicts in self.by_meaning.values()]

    @property
    def accepted(self) -> list[Rule]:
        return [rule for rule in self.rules if self.outcome(rule.meaning) == "accept"]

    def on(self, meaning: Hashable) -> list[Verdict]:
        return list(self.by_meaning.get(meaning, {}).values())

    def by(self, reviewer: str, meaning: Hashable) -> Verdict | None:
        return self.by_meaning.get(meaning, {}).get(reviewer_key(reviewer))

    def judged_by(self, reviewer: str) -> set[Hashable]:
        key = reviewer_key(reviewer)
        return {meaning for meaning, verdicts in self.by_meaning.items() if key in verdicts}

    def outcome(self, meaning: Hashable) -> str:
        """One of `OUTCOMES`. A rule is accepted when somebody accepts it and nobody rejects it."""
        choices = {verdict.choice for verdict in self.on(meaning)}
        if choices >= {"accept", "reject"}:
            return "dispute"
        return next((choice for choice in ("accept", "reject", "doubt") if choice in choices), "open")
