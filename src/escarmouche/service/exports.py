"""Taking a fight out. What needs Jinja is imported when it is called, since that is slow."""

from typing import Literal

from escarmouche.exports.bundle import fight_file
from escarmouche.exports.posts import Draft, draft_post, mark_copied
from escarmouche.exports.story import story
from escarmouche.play.viewers import ONLOOKER, Viewer
from escarmouche.service.open_fight import Access
from escarmouche.visibility.views import View


class Exports:
    """Any viewer may have the story as it saw it, the cards of its own side, and the aid. The rest is for the GM.

    With `for_players`, the GM gets the version that holds no secret.
    """

    def __init__(self, access: Access) -> None:
        self._access = access

    def story(self, language: str, style: Literal["markdown", "bbcode", "html"], *, for_players: bool = False) -> str:
        return story(self._access.snapshot(), self._reader(for_players), language, style)

    def cards(self, language: str, *, for_players: bool = False, hidden: bool = False) -> str:
        """Cards are handed round, so even the GM's have the unseen foes only with `hidden`."""
        from escarmouche.exports.cards import fighter_cards, sheets_in_play

        view = View(self._access.snapshot(), self._reader(for_players))
        return fighter_cards(view.rules, view.setting, sheets_in_play(view, hidden=hidden), language)

    def aid(self, language: str) -> str:
        from escarmouche.exports.aids import rules_aid

        session = self._access.snapshot()
        return rules_aid(session.rules, session.state.setting.options, language)

    def draft_post(self, language: str, *, whole: bool = False) -> Draft:
        """The news since the last post or, with `whole`, since the start. Nothing changes until `mark_copied`."""
        with self._access.session(gm_only=True) as session:
            return draft_post(session, language, whole=whole)

    def mark_copied(self, draft: Draft) -> None:
        with self._access.session(gm_only=True) as session:
            mark_copied(session, draft)

    def fight_file(self) -> bytes:
        with self._access.session(gm_only=True) as session:
            return fight_file(session)

    def replay(self) -> str:
        """An encounter whose script and dice play the fight again."""
        from escarmouche.exports.replay import replay_encounter

        return replay_encounter(self._access.snapshot(gm_only=True))

    def _reader(self, for_players: bool) -> Viewer:
        return ONLOOKER if for_players and self._access.viewer.is_gm else self._access.viewer
