"""Putting one database's rows in the place of another's.

The file itself stays, since Windows cannot replace one that is open, and another program may be playing from it.
"""

import sqlite3
import time
from contextlib import closing

from escarmouche.storage import salvage


def replace_rows(db: sqlite3.Connection, source: sqlite3.Connection) -> None:
    """Within a transaction of `db`. Both are in today's format."""
    revision = max(_last_revision(db), _last_revision(source), int(time.time())) + 1
    tables = [table for table in salvage.tables_of(db) if table in salvage.tables_of(source)]
    db.execute("PRAGMA defer_foreign_keys = ON")
    for table in tables:
        db.execute(f'DELETE FROM "{table}"')
    for table in tables:
        # A cursor that a failure left half-read would keep the file open, which Windows could then not delete.
        with closing(source.execute(f'SELECT * FROM "{table}" NOT INDEXED')) as rows:
            db.executemany(f'INSERT INTO "{table}" VALUES ({", ".join("?" * len(rows.description))})', rows)
    _let_go_of_orphans(db)
    # No fight has had this revision, not even a deleted one: every program reads again the fights that it has open.
    db.execute("UPDATE fights SET revision = ?", (revision,))


def _last_revision(db: sqlite3.Connection) -> int:
    """Damage may have left any value there."""
    query = "SELECT max(CAST(revision AS INTEGER)) FROM fights WHERE CAST(revision AS INTEGER) < 1e15"
    return int(db.execute(query).fetchone()[0] or 0)


def _let_go_of_orphans(db: sqlite3.Connection) -> None:
    """A row that damage has cut from its owner would forbid the commit. It is treated as if the owner were deleted."""
    query = 'SELECT "from", on_delete FROM pragma_foreign_key_list(?) WHERE id = ?'
    for table, rowid, _, key in db.execute("PRAGMA foreign_key_check").fetchall():
        column, on_delete = db.execute(query, (table, key)).fetchone()
        change = f'DELETE FROM "{table}"' if on_delete == "CASCADE" else f'UPDATE "{table}" SET "{column}" = NULL'
        db.execute(f"{change} WHERE rowid = ?", (rowid,))
