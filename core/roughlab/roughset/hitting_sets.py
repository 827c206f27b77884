"""The minimal sets that meet every clause. Sets are the bits of ints."""

from collections.abc import Callable, Iterator, Sequence

from roughlab.roughset.discernibility import as_clauses, as_flags, as_words, members

# A short clause makes few branches, but finding the shortest of very many costs more than it saves.
_CLAUSES_COMPARED = 12


class Clauses:
    """A growing list of clauses, indexed by attribute."""

    def __init__(self, n_attributes: int, clauses: Sequence[int] = ()) -> None:
        self.clauses: list[int] = []
        self._met_by = [0] * n_attributes
        self.extend(clauses)

    def extend(self, clauses: Sequence[int]) -> None:
        by_attribute = as_clauses(as_words(as_flags(clauses, len(self._met_by)).T)) if clauses else []
        for attribute, met in enumerate(by_attribute):
            self._met_by[attribute] |= met << len(self.clauses)
        self.clauses += clauses

    def are_met_by(self, attributes: Sequence[int]) -> bool:
        met = 0
        for attribute in attributes:
            met |= self._met_by[attribute]
        return met.bit_count() == len(self.clauses)

    def hitting_sets(self, may_visit: Callable[[int, float], bool]) -> Iterator[tuple[int, ...]]:
        """Each minimal hitting set of the clauses known at the call, once (Murakami and Uno's MMCS).

        `may_visit` is told the size of a set that is about to be tried and the share of the search that
        is behind us. It may turn down that branch, or raise.
        """
        everything = (1 << len(self._met_by)) - 1
        # For each chosen attribute, `critical` holds the clauses that it alone meets.
        stack: list[tuple[tuple[int, ...], list[int], int, int, float, float]]
        stack = [((), [], (1 << len(self.clauses)) - 1, everything, 0.0, 1.0)]
        while stack:
            chosen, critical, unmet, allowed, done, span = stack.pop()
            if not may_visit(len(chosen) + bool(unmet), done):
                continue
            if not unmet:
                yield tuple(sorted(chosen))
                continue
            branches = self._shortest(unmet, allowed)
            children = []
            for attribute in sorted(members(branches), key=lambda a: -(self._met_by[a] & unmet).bit_count()):
                allowed ^= 1 << attribute  # The sets that hold it are all in this branch.
                missed = ~self._met_by[attribute]
                still_critical = [clauses & missed for clauses in critical]
                if all(still_critical):
                    still_critical.append(unmet & ~missed)
                    children.append(((*chosen, attribute), still_critical, unmet & missed, allowed))
            for place in reversed(range(len(children))):
                stack.append((*children[place], done + span * place / len(children), span / len(children)))

    def _shortest(self, unmet: int, allowed: int) -> int:
        shortest, length = allowed, allowed.bit_count()
        for _ in range(_CLAUSES_COMPARED):
            lowest = unmet & -unmet
            clause = self.clauses[lowest.bit_length() - 1] & allowed
            if clause.bit_count() < length:
                shortest, length = clause, clause.bit_count()
            unmet ^= lowest
            if not unmet or length < 2:
                break
        return shortest
