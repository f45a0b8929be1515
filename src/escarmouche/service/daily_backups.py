"""One backup for each day of use, taken in the background."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from threading import Event, Thread

from escarmouche.messages import StorageError, say
from escarmouche.service.backup_checks import has_damaged_rows
from escarmouche.storage import backup_files as files
from escarmouche.storage import salvage
from escarmouche.storage.store import BACKUPS_FOLDER, LOCK_PATIENCE, Store

DAYS_KEPT = 10
FAILURE_KEY = "backups.daily_failed"
LOOK_SECONDS, RETRY_SECONDS = 60.0, 600.0
_ABANDONED_SECONDS = 3600


@contextmanager
def daily_backups(store: Store) -> Iterator[None]:
    """It looks as the block begins, every minute, and as it ends. A failure is one of the store's notices."""
    ended = Event()

    def keep_watch(database: Path) -> None:
        went_well = _try(store, database, only_if_changed=False)
        while not ended.wait(LOOK_SECONDS if went_well else RETRY_SECONDS):
            went_well = _try(store, database, only_if_changed=went_well)
        if went_well:
            _try(store, database, only_if_changed=True)

    watch = Thread(target=keep_watch, args=(store.path,), name="backups", daemon=True)
    if store.path:
        watch.start()
    try:
        yield
    finally:
        ended.set()
        if watch.is_alive():
            watch.join()


def _try(store: Store, database: Path, *, only_if_changed: bool) -> bool:
    try:
        with files.failures_told("backups.error.cannot_write", path=str(database.parent / BACKUPS_FOLDER)):
            take_daily(database, only_if_changed=only_if_changed)
    except StorageError as error:
        store.tell(say(FAILURE_KEY, reason=error.message))
        return False
    store.take_back(FAILURE_KEY)
    return True


def take_daily(database: Path, *, only_if_changed: bool = False) -> None:
    """Unless today has one, or there is nothing to lose. A table left open and idle must not use up the ten."""
    folder, day = database.parent, files.today()
    earlier = [one for one in files.kept_backups(folder) if one.kind in ("daily", "damaged")]
    if any(one.day == day for one in earlier):
        return
    changed = database.stat().st_mtime
    if only_if_changed and earlier and changed < max(one.taken for one in earlier) <= time.time():
        return
    with closing(salvage.connect_existing(database, "mode=rw", LOCK_PATIENCE)) as db:
        held = files.contents_of(db)
    if not any(held):
        return
    with files.drafting(files.place_for(folder, "daily", day).parent) as draft:
        files.copy_database(database, draft)
        # Damaged ones take turns among themselves, and never push a sound one out.
        kind: files.Kind = "damaged" if has_damaged_rows(draft) else "daily"
        files.finish(draft, files.place_for(folder, kind, day))
    _make_room(folder, [one for one in earlier if one.kind == kind], held)


def _make_room(folder: Path, earlier: list[files.KeptBackup], held: files.Contents) -> None:
    """If most of the fights or of the library has gone since the last one, that one is kept for good."""
    before = files.contents_of_backup(earlier[0].path) if earlier else None
    if before and any(then > 2 * now and then > 1 for then, now in zip(before, held, strict=True)):
        last = earlier.pop(0)
        last.path.rename(files.unused_place_for(folder, "before-loss", last.day))
    for old in earlier[DAYS_KEPT - 1 :]:
        with suppress(OSError):  # Windows cannot delete a file that is being read. It will go tomorrow.
            old.path.unlink()
    for draft in (folder / BACKUPS_FOLDER).glob(f"{files.DRAFT_PREFIX}*"):
        with suppress(OSError):
            if draft.stat().st_mtime < time.time() - _ABANDONED_SECONDS:
                draft.unlink()
