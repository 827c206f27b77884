"""One visitor's view of the saved analyses. Every change is one transaction, done or refused whole."""

import json
import secrets
import time
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from sqlite3 import Connection, Row
from typing import Any

from roughlab.messages import RoughLabError
from roughlab.review.verdicts import Review, Verdict, reviewer_key
from roughlab.store.database import Database
from roughlab.store.encoding import (
    as_text,
    damage_named,
    decode_table,
    decode_verdict,
    encode_table,
    encode_verdict,
    meaning_key,
)
from roughlab.store.limits import LOCAL, ONE_USER, Limits, drop_unused_tables
from roughlab.store.saved import Content, Entry, checked_name
from roughlab.tables.table import DecisionTable

_VISIBLE = """
    SELECT analyses.*, rows, (SELECT count(*) FROM verdicts WHERE analysis = id) AS verdicts,
           :visitor IN (owner, :local) AS is_own
    FROM analyses JOIN tables USING (digest)
    WHERE (is_own OR id IN (SELECT analysis FROM guests WHERE visitor = :visitor))
"""


@dataclass(frozen=True)
class Store:
    """A visitor has their own analyses, and may read and judge those whose link they opened.
    The `LOCAL` visitor has them all."""

    database: Database
    visitor: str = LOCAL
    limits: Limits = ONE_USER

    def entries(self) -> list[Entry]:
        """The most recently changed come first."""
        with self.database.reading() as connection:
            return [_entry(row) for row in self._visible(connection, "ORDER BY changed_at DESC")]

    def entry(self, id: str) -> Entry:
        with self.database.reading() as connection:
            return _entry(self._row(connection, id))

    def find(self, table: DecisionTable) -> Entry | None:
        """This visitor's latest analysis of exactly this table."""
        with self.database.reading() as connection:
            clause = "AND owner = :visitor AND digest = :digest ORDER BY changed_at DESC LIMIT 1"
            return next(map(_entry, self._visible(connection, clause, digest=table.digest)), None)

    def load(self, id: str) -> tuple[Entry, Content]:
        with self.database.reading() as connection:
            row = self._row(connection, id)
            query = "SELECT layout, cells FROM tables WHERE digest = ?"
            layout, cells = connection.execute(query, (row["digest"],)).fetchone()
        with damage_named():
            table = decode_table(json.loads(layout), cells)
            settings, corrections = json.loads(row["settings"]), json.loads(row["corrections"])
        return _entry(row), Content(row["name"], table, settings, corrections, row["example"])

    def create(self, content: Content, verdicts: Iterable[Verdict] = ()) -> Entry:
        id, texts = secrets.token_hex(8), self._texts(content)
        name, table = checked_name(content.name), self._table_row(content.table)
        verdict_rows = [self._verdict_row(id, verdict, author=None) for verdict in verdicts]
        with self.database.writing() as connection:
            connection.execute("INSERT OR IGNORE INTO tables VALUES (?, ?, ?, ?)", table)
            connection.execute(
                "INSERT INTO analyses VALUES (?, ?, ?, ?, ?, ?, ?, NULL, 1, ?)",
                (id, self.visitor, name, content.table.digest, content.example, *texts, time.time()),
            )
            connection.executemany("INSERT INTO verdicts VALUES (?, ?, ?, ?, ?)", verdict_rows)
            self.limits.check_tables_of(connection, self.visitor)
            self.limits.check_verdicts_of(connection, self.visitor)
            return _entry(self._row(connection, id))

    def update(self, seen: Entry, content: Content, *, table_changed: bool = False) -> Entry:
        """Save the settings, the corrections and, with `table_changed`, the table.

        It is refused if the analysis has changed since `seen`. A table that has been judged or shared
        stays as it is, since verdicts belong to it.
        """
        texts, table = self._texts(content), self._table_row(content.table) if table_changed else None
        with self.database.writing(wait_for_disk=table_changed) as connection:
            row = self._own_row(connection, seen.id)
            if table and (row["verdicts"] or row["link"]):
                raise RoughLabError(
                    "table_judged", "This table has been judged or shared, so it cannot change."
                )
            _refuse_unless(row["revision"] == seen.revision)
            connection.execute(
                "UPDATE analyses SET settings = ?, corrections = ?, revision = revision + 1, changed_at = ?"
                " WHERE id = ?",
                (*texts, time.time(), seen.id),
            )
            if table:
                connection.execute("INSERT OR IGNORE INTO tables VALUES (?, ?, ?, ?)", table)
                connection.execute(
                    "UPDATE analyses SET digest = ? WHERE id = ?", (content.table.digest, seen.id)
                )
                drop_unused_tables(connection)
                self.limits.check_tables_of(connection, self.visitor)
            self.limits.check_store(connection)
            return _entry(self._row(connection, seen.id))

    def rename(self, seen: Entry, name: str) -> None:
        with self.database.writing() as connection:
            _refuse_unless(self._own_row(connection, seen.id)["name"] == seen.name)
            connection.execute("UPDATE analyses SET name = ? WHERE id = ?", (checked_name(name), seen.id))

    def delete(self, seen: Entry) -> None:
        """Delete an analysis, unless it has gained verdicts since `seen`. A guest only leaves it."""
        with self.database.writing() as connection:
            row = self._row(connection, seen.id)
            if row["is_own"]:
                _refuse_unless(row["verdicts"] <= seen.verdicts)
                connection.execute("DELETE FROM analyses WHERE id = ?", (seen.id,))
                drop_unused_tables(connection)
            else:
                connection.execute(
                    "DELETE FROM guests WHERE analysis = ? AND visitor = ?", (seen.id, self.visitor)
                )

    def share(self, id: str) -> str:
        """The secret with which others can `join`."""
        with self.database.writing() as connection:
            link = self._own_row(connection, id)["link"] or secrets.token_urlsafe(18)
            connection.execute("UPDATE analyses SET link = ? WHERE id = ?", (link, id))
        return link

    def stop_sharing(self, id: str) -> None:
        """Guests lose access. Their verdicts stay."""
        with self.database.writing() as connection:
            self._own_row(connection, id)
            connection.execute("UPDATE analyses SET link = NULL WHERE id = ?", (id,))
            connection.execute("DELETE FROM guests WHERE analysis = ?", (id,))

    def join(self, link: str) -> str:
        """Become a guest of the analysis that has this secret. Returns its id."""
        with self.database.writing() as connection:
            row = connection.execute("SELECT id FROM analyses WHERE link = ?", (link,)).fetchone()
            if row is None:
                raise _not_found()
            connection.execute("INSERT OR IGNORE INTO guests VALUES (?, ?)", (row["id"], self.visitor))
            self.limits.check_store(connection, share=1.01)  # A full store can still be read.
        return row["id"]

    def review(self, seen: Entry) -> Review:
        with self.database.reading() as connection:
            self._check_table(connection, seen)
            query = "SELECT verdict FROM verdicts WHERE analysis = ? ORDER BY rowid"
            rows = connection.execute(query, (seen.id,)).fetchall()
        with damage_named():
            return Review([decode_verdict(json.loads(text)) for (text,) in rows])

    def record(self, seen: Entry, verdict: Verdict, replaces: Verdict | None = None) -> None:
        """Save a verdict; once this returns, it is on disk.

        `replaces` is the reviewer's earlier verdict on the rule, as they saw it. If another is there, the new
        one is refused.
        """
        row = self._verdict_row(seen.id, verdict, self.visitor)
        with self.database.writing() as connection:
            self._check_table(connection, seen)
            self._check_replaces(connection, row[:3], replaces)
            connection.execute(
                "INSERT INTO verdicts VALUES (?, ?, ?, ?, ?) ON CONFLICT (analysis, meaning, reviewer)"
                " DO UPDATE SET author = excluded.author, verdict = excluded.verdict",
                row,
            )
            connection.execute("UPDATE analyses SET changed_at = ? WHERE id = ?", (time.time(), seen.id))
            self.limits.check_verdicts_of(connection, self.visitor)

    def withdraw(self, seen: Entry, verdict: Verdict) -> None:
        key = _verdict_key(seen.id, verdict)
        with self.database.writing() as connection:
            self._check_table(connection, seen)
            self._check_replaces(connection, key, verdict)
            connection.execute("DELETE FROM verdicts WHERE (analysis, meaning, reviewer) = (?, ?, ?)", key)

    def belongings(self) -> dict[str, Any]:
        """What the visitor keeps from one analysis to the next, by name."""
        with self.database.reading() as connection:
            query = "SELECT name, value FROM belongings WHERE visitor = ?"
            rows = connection.execute(query, (self.visitor,)).fetchall()
        with damage_named():
            return {name: json.loads(value) for name, value in rows}

    def keep(self, name: str, value: Any, replaces: Any = ...) -> None:
        """Keep a JSON value. With `replaces`, only if that is what is kept now (`None` for nothing)."""
        text, key = self.limits.check_text(as_text(value)), (self.visitor, name)
        with self.database.writing(wait_for_disk=replaces is not ...) as connection:
            if replaces is not ...:
                query = "SELECT value FROM belongings WHERE (visitor, name) = (?, ?)"
                (kept,) = connection.execute(query, key).fetchone() or (as_text(None),)
                _refuse_unless(kept in (as_text(replaces), text))
            connection.execute("INSERT OR REPLACE INTO belongings VALUES (?, ?, ?)", (*key, text))
            self.limits.check_store(connection)

    def _visible(self, connection: Connection, clause: str, **values: str) -> list[Row]:
        return connection.execute(
            _VISIBLE + clause, {"visitor": self.visitor, "local": LOCAL, **values}
        ).fetchall()

    def _row(self, connection: Connection, id: str) -> Row:
        if rows := self._visible(connection, "AND id = :id", id=id):
            return rows[0]
        raise _not_found()

    def _own_row(self, connection: Connection, id: str) -> Row:
        row = self._row(connection, id)
        if not row["is_own"]:
            raise RoughLabError("not_owner", "Only the person who shared this analysis can change it.")
        return row

    def _check_table(self, connection: Connection, seen: Entry) -> None:
        """Verdicts are read and given only on the table that the visitor has before them."""
        _refuse_unless(self._row(connection, seen.id)["digest"] == seen.digest)

    def _check_replaces(self, connection: Connection, key: tuple[Any, ...], seen: Verdict | None) -> None:
        id, _, reviewer = key
        query = "SELECT 1 FROM verdicts WHERE analysis = ? AND reviewer = ? AND author NOT IN (?, ?)"
        if (
            self.visitor != LOCAL
            and connection.execute(query, (id, reviewer, self.visitor, LOCAL)).fetchone()
        ):
            raise RoughLabError(
                "reviewer_taken",
                "Somebody in another browser reviews under this name. Please choose another.",
            )
        query = "SELECT verdict FROM verdicts WHERE (analysis, meaning, reviewer) = (?, ?, ?)"
        row = connection.execute(query, key).fetchone()
        with damage_named():
            kept = row and decode_verdict(json.loads(row["verdict"]))
        _refuse_unless(kept == seen)

    def _texts(self, content: Content) -> list[str]:
        return [self.limits.check_text(as_text(value)) for value in (content.settings, content.corrections)]

    def _table_row(self, table: DecisionTable) -> tuple[str, int, str, bytes]:
        layout, cells = encode_table(table)
        self.limits.check_size(len(cells) + len(as_text(layout)))
        return table.digest, len(table.frame), as_text(layout), cells

    def _verdict_row(self, id: str, verdict: Verdict, author: str | None) -> tuple[Any, ...]:
        return *_verdict_key(id, verdict), author, self.limits.check_text(as_text(encode_verdict(verdict)))


def _verdict_key(id: str, verdict: Verdict) -> tuple[str, str, str]:
    return id, meaning_key(verdict.rule), reviewer_key(verdict.reviewer)


def _entry(row: Row) -> Entry:
    changed_at, is_own = datetime.fromtimestamp(row["changed_at"], UTC), bool(row["is_own"])
    plain = {name: row[name] for name in ("id", "name", "example", "digest", "rows", "verdicts", "revision")}
    return Entry(**plain, changed_at=changed_at, is_own=is_own, link=row["link"] if is_own else None)


def _refuse_unless(unchanged: bool) -> None:
    if not unchanged:
        raise RoughLabError(
            "conflict", "This was changed in another window in the meantime, so your change was refused."
        )


def _not_found() -> RoughLabError:
    """The same whether it does not exist or is somebody else's."""
    return RoughLabError(
        "no_such_analysis", "That analysis is not here. It may have been deleted, or is not shared with you."
    )
