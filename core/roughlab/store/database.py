"""The SQLite file: its schema, the checks before it is touched, and transactions."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import platformdirs

from roughlab.messages import RoughLabError

SCHEMA_VERSION = 1
APPLICATION_ID = int.from_bytes(b"RLab")
FILE_NAME = "analyses.sqlite"
PATIENCE_SECONDS = 10

_SCHEMA = (
    "CREATE TABLE tables (digest TEXT PRIMARY KEY, rows INTEGER NOT NULL, layout TEXT NOT NULL,"
    " cells BLOB NOT NULL)",
    "CREATE TABLE analyses (id TEXT PRIMARY KEY, owner TEXT NOT NULL, name TEXT NOT NULL,"
    " digest TEXT NOT NULL REFERENCES tables, example TEXT, settings TEXT NOT NULL,"
    " corrections TEXT NOT NULL, link TEXT UNIQUE, revision INTEGER NOT NULL, changed_at REAL NOT NULL)",
    "CREATE INDEX analyses_of_owner ON analyses (owner, digest)",
    "CREATE TABLE guests (analysis TEXT NOT NULL REFERENCES analyses ON DELETE CASCADE,"
    " visitor TEXT NOT NULL, PRIMARY KEY (visitor, analysis))",
    "CREATE TABLE verdicts (analysis TEXT NOT NULL REFERENCES analyses ON DELETE CASCADE,"
    " meaning TEXT NOT NULL, reviewer TEXT NOT NULL, author TEXT, verdict TEXT NOT NULL,"
    " PRIMARY KEY (analysis, meaning, reviewer))",
    "CREATE TABLE belongings (visitor TEXT NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL,"
    " PRIMARY KEY (visitor, name))",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {SCHEMA_VERSION}",
)
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def default_path() -> Path:
    folder = os.environ.get("ROUGHLAB_HOME") or platformdirs.user_data_dir("RoughLab", appauthor=False)
    return Path(folder).expanduser().resolve() / FILE_NAME


class Database:
    """One connection, which threads share. Other processes may have the same file open."""

    def __init__(self, path: Path | str | None = None) -> None:
        self.path = default_path() if path is None else Path(path).resolve()
        self._lock = threading.Lock()
        self._is_damaged = False
        with self._errors_named():
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if self.path.exists():
                self._inspect()
            else:
                self.path.touch(mode=0o600)
            self._connection = sqlite3.connect(
                self.path, PATIENCE_SECONDS, isolation_level=None, check_same_thread=False
            )
            self._connection.row_factory = sqlite3.Row
            self._connection.execute("PRAGMA foreign_keys = ON")
            self._connection.execute("PRAGMA secure_delete = ON")
            with self._transaction("BEGIN IMMEDIATE") as connection:
                if self._is_empty(connection):
                    for statement in _SCHEMA:
                        connection.execute(statement)
            self._connection.execute("PRAGMA journal_mode = WAL")
            self._connection.execute(f"PRAGMA journal_size_limit = {2**24}")

    def close(self) -> None:
        self._connection.close()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._errors_named(), self._transaction("BEGIN") as connection:
            yield connection

    @contextmanager
    def writing(self, *, wait_for_disk: bool = True) -> Iterator[sqlite3.Connection]:
        """A transaction that survives a killed process and, with `wait_for_disk`, a power cut."""
        with self._lock, self._errors_named():
            if self._is_damaged:
                raise self._damage()
            self._connection.execute(f"PRAGMA synchronous = {'FULL' if wait_for_disk else 'NORMAL'}")
            with self._transaction("BEGIN IMMEDIATE") as connection:
                self._is_empty(connection)  # A newer RoughLab may have upgraded the file since we opened it.
                yield connection

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        self._connection.execute(begin)
        with self._connection:
            yield self._connection

    def _inspect(self) -> None:
        """Look before anything can be written: even closing a writable connection may change the file."""
        uri = f"{self.path.as_uri()}?mode=ro"
        with closing(sqlite3.connect(uri, PATIENCE_SECONDS, uri=True)) as connection:
            connection.execute("BEGIN")
            self._is_empty(connection)
            if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise self._damage()

    def _is_empty(self, connection: sqlite3.Connection) -> bool:
        """Whether there is no schema yet. One that is not ours, or is newer, is refused."""
        application, version, n_objects = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if application == APPLICATION_ID and version > SCHEMA_VERSION:
            raise RoughLabError(
                "newer_store",
                "The saved analyses in {path} are from a newer RoughLab, and were left untouched. "
                "Upgrade to open them.",
                path=self.path,
            )
        if application != APPLICATION_ID and n_objects:
            raise self._damage()
        return not n_objects

    def _damage(self) -> RoughLabError:
        self._is_damaged = True
        return RoughLabError(
            "damaged_store",
            "The file of saved analyses, {path}, is damaged and was left untouched. "
            "Put a backup in its place, or move it away to start afresh, and start RoughLab again.",
            path=self.path,
        )

    @contextmanager
    def _errors_named(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE:
                raise self._damage() from error
            raise RoughLabError(
                "store_unusable",
                "The file of saved analyses, {path}, cannot be used: {cause}.",
                path=self.path,
                cause=error,
            ) from error
