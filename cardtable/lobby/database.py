"""The server's SQLite database: opening it, and writing to it without making a key wait.

The server works from memory, and each change follows on the disk thread. It has a rollback
journal, not a write-ahead log: all is then in one file, which can be read on a full disk.
"""

import errno
import os
import sqlite3
import threading
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from cardtable.engine.refusal import Refusal
from cardtable.engine.text import plain
from cardtable.lobby import schema
from cardtable.storage import files
from cardtable.storage.writer import Writer

FILE = "server.db"
_PATIENCE = 10.0
"""Seconds to wait for another program's lock."""
BRIEFLY = 0.25
"""The same on the disk thread, where players' own saves are waiting too."""
_KEEP_JOURNAL = "PRAGMA journal_mode = PERSIST"

Row = Mapping[str, Any]


class Statement(NamedTuple):
    sql: str
    values: Row


def put(table: str, row: Row, *, conflict: str = "REPLACE") -> Statement:
    columns = ", ".join(row)
    values = ", ".join(f":{column}" for column in row)
    return Statement(f"INSERT OR {conflict} INTO {table} ({columns}) VALUES ({values})", row)


def update(table: str, row: Row, key: str) -> Statement:
    """As `put`, but it changes a row in place, which leaves its index's page alone."""
    columns = ", ".join(row)
    values = ", ".join(f":{column}" for column in row)
    changes = ", ".join(f"{column} = :{column}" for column in row if column != key)
    insert = f"INSERT INTO {table} ({columns}) VALUES ({values})"
    return Statement(f"{insert} ON CONFLICT ({key}) DO UPDATE SET {changes}", row)


def delete(table: str, **where: object) -> Statement:
    conditions = " AND ".join(f"{column} = :{column}" for column in where)
    return Statement(f"DELETE FROM {table} WHERE {conditions}", where)


def put_fact(name: str, value: object) -> Statement:
    return update("facts", {"name": name, "value": value}, key="name")


def fact(db: sqlite3.Connection, name: str) -> Any:
    row = db.execute("SELECT value FROM facts WHERE name = ?", [name]).fetchone()
    return row["value"] if row else None


def last_uptime(db: sqlite3.Connection) -> float:
    """The latest that is stored anywhere. Noting it with each move would cost a page more."""
    query = """
        SELECT max(uptime) FROM (
            SELECT value AS uptime FROM facts WHERE name = 'uptime'
            UNION ALL SELECT used_uptime FROM rooms
            UNION ALL SELECT seen_uptime FROM people
            UNION ALL SELECT made_uptime FROM links
        ) WHERE typeof(uptime) IN ('real', 'integer')
    """
    (latest,) = db.execute(query).fetchone()
    return float(latest or 0)


@contextmanager
def opened(folder: Path, patience: float = _PATIENCE) -> Iterator[sqlite3.Connection]:
    """Never creates it. Whatever goes wrong with it is raised as a Refusal that names the cause."""
    path = folder / FILE
    with _explained(path), closing(_connect(path, patience)) as db:
        version = db.execute("PRAGMA user_version").fetchone()["user_version"]
        application = db.execute("PRAGMA application_id").fetchone()["application_id"]
        if application != schema.APPLICATION:
            raise sqlite3.DatabaseError("it is empty, or not cardtable's")
        if version > schema.VERSION:
            raise Refusal(f"{plain(str(path))} is from a later version. Upgrade cardtable.")
        # A running server holds the journal open, and Windows then lets nobody delete it.
        db.execute(_KEEP_JOURNAL)
        yield db


@contextmanager
def created(folder: Path) -> Iterator[sqlite3.Connection]:
    """A new database, which gets its name only when it is whole."""
    path = folder / FILE
    draft = folder / f"{FILE}.new"
    with _explained(path):
        files.make_folder(folder)
        # A kill may have left the first two. A journal would be played into the new database.
        for leftover in (f"{draft.name}-journal", draft.name, f"{FILE}-journal"):
            (folder / leftover).unlink(missing_ok=True)
        draft.touch(0o600)
        with closing(_connect(draft, _PATIENCE)) as db:
            db.executescript(f"BEGIN; {schema.TABLES}")
            db.execute(f"PRAGMA application_id = {schema.APPLICATION}")
            db.execute(f"PRAGMA user_version = {schema.VERSION}")
            yield db
            db.commit()
        os.replace(draft, path)


def exists(folder: Path) -> bool:
    """A folder that can't be looked into is refused, so that it is never taken for an empty one."""
    with _explained(folder / FILE):
        try:
            (folder / FILE).lstat()
        except FileNotFoundError:
            return False
    return True


def check(db: sqlite3.Connection) -> None:
    """Look through every page, so that damage is found at the start and not in mid-game."""
    verdict = db.execute("PRAGMA quick_check(1)").fetchone()["quick_check"]
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict.splitlines()[-1])


def _connect(path: Path, patience: float) -> sqlite3.Connection:
    # At exit, the writer's last try is made on the main thread.
    uri = f"{path.absolute().as_uri()}?mode=rw"
    db = sqlite3.connect(uri, timeout=patience, uri=True, check_same_thread=False)
    db.row_factory = sqlite3.Row
    return db


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    name = plain(str(path))
    try:
        yield
    except OSError as error:
        raise Refusal(f"{name} can't be used: {files.why(error)}") from None
    except sqlite3.OperationalError as error:
        raise Refusal(f"{name} can't be used: {plain(str(error))}") from None
    except sqlite3.DatabaseError as error:
        advice = "It is left as it is. `cardtable rules remote` says how to restore a backup."
        raise Refusal(f"{name} is damaged: {plain(str(error))}. {advice}") from None


class Changes(Protocol):
    """Where changes go: to a running server's Database, or straight into an import."""

    def write(self, subject: Hashable, statement: Statement) -> None: ...


class Database:
    """Gathers changes, and commits all that are waiting at once. A failure is tried again."""

    def __init__(self, folder: Path, writer: Writer, uptime: Callable[[], float]) -> None:
        self.folder = folder
        self._writer = writer
        self._uptime = uptime
        self._lock = threading.RLock()
        self._waiting: dict[Hashable, Statement] = {}
        self._afterwards: list[Callable[[], object]] = []
        self._connection: sqlite3.Connection | None = None
        """Only the disk thread uses it."""

    def write(self, subject: Hashable, statement: Statement) -> None:
        """It replaces any statement about the same subject that is still waiting."""
        with self._lock:
            already_asked = bool(self._waiting)
            self._waiting.pop(subject, None)
            self._waiting[subject] = statement
            if not already_asked:
                self._writer.latest(self, self._commit)

    def save_uptime(self) -> None:
        self.write("uptime", put_fact("uptime", self._uptime()))

    def close(self) -> None:
        """Once all that is waiting has been committed."""
        self.save_uptime()
        self._writer.always(self, self._disconnect)

    def once_committed(self, then: Callable[[], object]) -> None:
        """Call `then` on the disk thread, when all that has been written so far is safe."""
        with self._lock:
            self._afterwards.append(then)
            self.save_uptime()

    @contextmanager
    def together(self) -> Iterator[None]:
        """What is written in here goes into one transaction."""
        with self._lock:
            yield

    def _commit(self) -> None:
        with self._lock:
            statements = dict(self._waiting)
            afterwards = list(self._afterwards)
        try:
            with self._connected() as db:
                for statement in statements.values():
                    db.execute(*statement)
        except sqlite3.Error as error:
            self._disconnect()
            raise OSError(errno.EIO, str(error)) from error
        with self._lock:
            for subject, statement in statements.items():
                if self._waiting.get(subject) is statement:
                    del self._waiting[subject]
            del self._afterwards[: len(afterwards)]
            if self._waiting:
                self._writer.latest(self, self._commit)
        for then in afterwards:
            then()

    def _connected(self) -> sqlite3.Connection:
        """Connecting for each commit, and making its journal anew, would double a move's cost."""
        if self._connection is None:
            self._connection = _connect(self.folder / FILE, BRIEFLY)
            self._connection.execute(_KEEP_JOURNAL)
        return self._connection

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None
