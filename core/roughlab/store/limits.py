"""Bounds on what a server keeps. At a bound it refuses; it never drops a verdict to make room."""

import time
from dataclasses import dataclass
from math import inf
from sqlite3 import Connection

from roughlab.messages import RoughLabError

LOCAL = ""
"""The visitor who is the one user of this computer."""
MEGABYTE = 10**6


@dataclass(frozen=True)
class Limits:
    """Sizes are in bytes as stored, so after compression."""

    analyses: float = inf
    """For each visitor."""
    table: float = 900 * MEGABYTE
    """SQLite holds no value over a gigabyte."""
    text: float = 100 * MEGABYTE
    """For one verdict, one analysis's settings, or one of a visitor's belongings."""
    visitor: float = inf
    """For the tables that a visitor owns and, apart from those, for the verdicts that they gave."""
    store: float = inf
    """For the whole file. Its last tenth is not given to tables, so that reviews can go on."""
    idle_days: float = inf
    """A full store may drop visitors' analyses that are this old, not shared and without a verdict."""

    def check_text(self, text: str) -> str:
        if len(text.encode()) > self.text:
            raise _too_large(self.text)
        return text

    def check_size(self, size: int) -> None:
        """Of a table, or of any part of a file that is imported."""
        if size > self.table:
            raise _too_large(self.table)

    def check_tables_of(self, connection: Connection, visitor: str) -> None:
        """Call this, and `check_verdicts_of`, after a write: the error undoes the transaction."""
        count, size = connection.execute(
            "SELECT count(*), total(length(cells) + length(layout)) FROM analyses JOIN tables USING (digest)"
            " WHERE owner = ?",
            (visitor,),
        ).fetchone()
        if count > self.analyses or size > self.visitor:
            raise self._share_used()
        self.check_store(connection, share=0.9)

    def check_verdicts_of(self, connection: Connection, visitor: str) -> None:
        query = (
            "SELECT total(length(verdict)) FROM verdicts JOIN analyses ON id = analysis"
            " WHERE coalesce(author, owner) = ?"
        )
        if self.visitor < inf and connection.execute(query, (visitor,)).fetchone()[0] > self.visitor:
            raise self._share_used()
        self.check_store(connection)

    def check_store(self, connection: Connection, share: float = 1.0) -> None:
        while self.store < inf and _bytes_in_use(connection) > share * self.store:
            if not self._drop_oldest_idle(connection):
                raise RoughLabError(
                    "store_full",
                    "This server's storage is full. Delete an analysis, or ask whoever runs the server to.",
                )

    def _drop_oldest_idle(self, connection: Connection) -> bool:
        dropped = connection.execute(
            "DELETE FROM analyses WHERE id = (SELECT id FROM analyses WHERE owner != ? AND changed_at < ?"
            " AND link IS NULL AND id NOT IN (SELECT analysis FROM verdicts) ORDER BY changed_at LIMIT 1)",
            (LOCAL, time.time() - self.idle_days * 86400),
        ).rowcount
        drop_unused_tables(connection)
        return dropped > 0

    def _share_used(self) -> RoughLabError:
        return RoughLabError(
            "share_used",
            "This server keeps {analyses:g} analyses or {megabytes:g} MB for each visitor. "
            "Export and delete an analysis to make room.",
            analyses=self.analyses,
            megabytes=self.visitor / MEGABYTE,
        )


ONE_USER = Limits()
CLASSROOM = Limits(
    analyses=50,
    table=20 * MEGABYTE,
    text=2 * MEGABYTE,
    visitor=50 * MEGABYTE,
    store=2000 * MEGABYTE,
    idle_days=30,
)


def drop_unused_tables(connection: Connection) -> None:
    connection.execute("DELETE FROM tables WHERE digest NOT IN (SELECT digest FROM analyses)")


def _bytes_in_use(connection: Connection) -> int:
    return connection.execute(
        "SELECT (page_count - freelist_count) * page_size"
        " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
    ).fetchone()[0]


def _too_large(limit: float) -> RoughLabError:
    return RoughLabError(
        "too_large_to_save",
        "This is too large to save here: the limit is {megabytes:g} MB.",
        megabytes=limit / MEGABYTE,
    )
