"""Lock, swap and ban: the changes that a person makes to a plan, as a value that can be replanned."""

from dataclasses import dataclass, replace
from typing import Self

from roughlab.diet.request import Lock, Request


@dataclass(frozen=True)
class Edits:
    """A later edit of a food overrules an earlier one. Foods are ids, and days count from 0."""

    locks: tuple[Lock, ...] = ()
    banned: frozenset[str] = frozenset()
    dropped: frozenset[tuple[int, str]] = frozenset()

    def lock(self, lock: Lock) -> Self:
        others = self.unlock(lock.day, lock.meal, lock.food).locks
        return replace(
            self,
            locks=(*others, lock),
            banned=self.banned - {lock.food},
            dropped=self.dropped - {(lock.day, lock.food)},
        )

    def unlock(self, day: int, meal: str, food: str) -> Self:
        return replace(
            self,
            locks=tuple(lock for lock in self.locks if (lock.day, lock.meal, lock.food) != (day, meal, food)),
        )

    def swap(self, day: int, meal: str, food: str, other: str | None = None) -> Self:
        """Take a food out of this day, for `other` or for whatever the planner finds."""
        without = replace(self.unlock(day, meal, food), dropped=self.dropped | {(day, food)})
        return without.lock(Lock(other, meal, day=day)) if other else without

    def ban(self, food: str) -> Self:
        locks = tuple(lock for lock in self.locks if lock.food != food)
        return replace(self, locks=locks, banned=self.banned | {food})

    def is_locked(self, day: int, meal: str, food: str) -> bool:
        return self.unlock(day, meal, food) != self

    def applied(self, request: Request, days: int, barred: frozenset[str]) -> Request:
        """The request with the edits that still make sense. An exclusion outranks an older lock."""
        known = request.pantry.by_id
        locks = (
            lock for lock in self.locks if lock.day < days and lock.food in known and lock.food not in barred
        )
        return replace(
            request, locks=tuple(locks), banned=self.banned.intersection(known), dropped=self.dropped
        )
