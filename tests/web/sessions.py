"""Behind the table service, for tests that set a fight up or look into it."""

from escarmouche.service import Table
from escarmouche.service.changes import Changes
from escarmouche.service.open_fight import Access, OpenFight
from escarmouche.web.fight.screen import screen


def session_of(site, fight_id):
    with site.tables._fight(fight_id).held() as session:
        return session


def table_of(session, viewer):
    fight = OpenFight(session.journal.store, session.id, Changes(), gives_seats=False)
    fight.take(session)
    return Table(Access(fight, viewer))


def screen_of(session, viewer, language):
    return screen(table_of(session, viewer), language)
