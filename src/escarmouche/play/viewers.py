"""Who is looking: the GM, a player's seat, or a read-only link."""

from typing import Any, NamedTuple

from escarmouche.engine.state import Fight


class Viewer(NamedTuple):
    """A seat with no fighters is read-only. `id` names a seat in public; its token never does.

    A link opens one `fight`, or a `campaign`. There it plays whichever fighters are its saved `characters`.
    """

    id: str
    fighters: tuple[str, ...] = ()
    fight: str | None = None
    is_gm: bool = False
    campaign: str | None = None
    characters: tuple[str, ...] = ()

    def plays(self, who: str) -> bool:
        return self.is_gm or who in self.fighters

    def known_in(self, fight: Fight[Any]) -> set[str]:
        """The fighters that exist for this viewer."""
        return {one.id for one in fight.fighters.values() if not one.unseen or self.plays(one.id)}


GM_VIEWER = Viewer("gm", is_gm=True)
ONLOOKER = Viewer("onlooker")
"""What any player may know."""
