"""The GM's table for an encounter's script. It lives in memory, and has no library and no seats."""

from escarmouche.engine.commands import Command
from escarmouche.messages import Fault, Unreadable, say
from escarmouche.play.scripts import open_encounter
from escarmouche.play.session import Session
from escarmouche.play.viewers import GM_VIEWER
from escarmouche.reader.encounter import Encounter
from escarmouche.service.changes import Changes
from escarmouche.service.open_fight import Access, OpenFight
from escarmouche.service.table import Table


def scripted(encounter: Encounter, seed: int | None = None) -> Table:
    """At the end of the script, or at its `refused_line`."""
    return _table(open_encounter(encounter, seed))


def for_analysis(encounter: Encounter, seed: int | None = None) -> Table:
    """At the end of the script, which rolls the same each time. A line that is refused raises `Refused`."""
    from escarmouche.analysis.variations import after_script

    return _table(after_script(encounter, seed))


def before_last_line(encounter: Encounter, seed: int | None = None) -> tuple[Table, Command]:
    """The same, but that the last command is handed back and not played."""
    from escarmouche.analysis.variations import after_script

    if not encounter.script:
        raise Unreadable(Fault(say("analysis.fault.no_script"), encounter.source))
    return _table(after_script(encounter, seed, stop_before_last=True)), encounter.script[-1]


def _table(session: Session) -> Table:
    fight = OpenFight(session.journal.store, session.id, Changes(), gives_seats=False)
    fight.take(session)
    return Table(Access(fight, GM_VIEWER))
