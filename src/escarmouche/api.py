"""The Python API. It takes and gives plain data: the commands of a script, and the command line's JSON."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

from escarmouche.analysis.variations import fight_to_simulate
from escarmouche.engine.commands import Command, Decline, Redo, Undo
from escarmouche.engine.loop import questions
from escarmouche.engine.sheets import GM
from escarmouche.exports.story import story
from escarmouche.importers.encounters import load_encounter
from escarmouche.messages import EscarmoucheError, Refused, Unreadable, say
from escarmouche.play.orders import submit
from escarmouche.play.scripts import open_encounter
from escarmouche.play.seats import GM_VIEWER, ONLOOKER
from escarmouche.reader.encounter import Encounter, plain_data, read_command, read_encounter
from escarmouche.reader.examples import example_path
from escarmouche.text.catalogue import LANGUAGES, Translator, system_language
from escarmouche.visibility.report import may_do, offer_data, report
from escarmouche.visibility.views import View

__all__ = ["Fight", "Refused", "Unreadable", "load"]


def load(
    encounter: str | os.PathLike[str] | Mapping[str, Any],
    *,
    seed: int | None = None,
    lang: Literal["fr", "en"] | None = None,
) -> "Fight":
    """Open an encounter, from a file or from the same data, and play its script as `escarmouche run` does."""
    if lang not in (None, *LANGUAGES):
        raise ValueError(f"lang must be one of {LANGUAGES}, not {lang!r}")
    t = Translator(lang or system_language())
    with _errors_in_words(t):
        if isinstance(encounter, Mapping):
            return Fight(read_encounter(encounter), seed, t)
        return Fight(load_encounter(example_path(Path(encounter))), seed, t)


class Fight:
    """A fight in memory, seen by its GM. Get one from `load`. Whatever raises an error has changed nothing."""

    def __init__(self, encounter: Encounter, seed: int | None, t: Translator) -> None:
        self._encounter = encounter
        self._t = t
        self._session = open_encounter(encounter, seed)
        if refused := self._session.refused:
            error = Refused(say("cli.refused_line", line=refused.line, reason=refused.message))
            error.code = refused.message.code
            raise error

    def legal(self, who: str | None = None) -> list[dict[str, Any]]:
        """What a fighter may do now: by default, the one being asked. Each `command` can go to `apply` as it is."""
        view = View(self._session)
        if who is None:
            return may_do(view, self._t)
        with _errors_in_words(self._t):
            return [offer_data(offer, self._t) for offer in view.offers(self._id_of(who)) if not offer.refusal]

    def apply(self, command: Mapping[str, Any]) -> None:
        """Play one command, written as in a script, and all that follows from it."""
        with _errors_in_words(self._t):
            submit(self._session, [self._read(command)], on_trust=True)

    def undo(self) -> None:
        self.apply(plain_data(Undo(who=GM)))

    def redo(self) -> None:
        self.apply(plain_data(Redo(who=GM)))

    def report(self) -> dict[str, Any]:
        """The same data as `escarmouche run --json`."""
        return report(View(self._session), self._t)

    def story(self, style: Literal["markdown", "bbcode", "html"] = "markdown", *, players: bool = False) -> str:
        """All that has happened. The version for the `players` holds no secret."""
        if style not in ("markdown", "bbcode", "html"):
            raise ValueError(f"style must be 'markdown', 'bbcode' or 'html', not {style!r}")
        return story(self._session, ONLOOKER if players else GM_VIEWER, self._t.language, style)

    def odds(self, command: Mapping[str, Any]) -> dict[str, Any] | None:
        """The exact odds of a command, which is not played. None if it leaves nothing to the dice."""
        from escarmouche.analysis.odds import action_odds

        with _errors_in_words(self._t):
            odds = action_odds(self._session.rules, self._session.state, self._read(command))
        data: dict[str, Any] | None = plain_data(odds)
        return data

    def advise(self, who: str | None = None) -> dict[str, Any]:
        """The best choices of a fighter: by default, the one being asked."""
        from escarmouche.analysis.advice import advise
        from escarmouche.analysis.reports import advice_data

        rules, state = self._session.rules, self._session.state
        with _errors_in_words(self._t):
            who = who and self._id_of(who)
            advice = advise(rules, state, who)
        data: dict[str, Any] = plain_data(advice_data(who or questions(rules, state)[0].who, advice, self._t))
        return data

    def simulate(self, fights: int = 1000, *, seed: int | None = None, jobs: int = 1) -> dict[str, Any]:
        """Play on from here many times, on `jobs` cores. If nothing is played yet, each has its own Initiative."""
        from escarmouche.analysis.reports import simulation_data
        from escarmouche.analysis.simulation import MAX_FIGHTS, simulate

        if not 1 <= fights <= MAX_FIGHTS or jobs < 1:
            raise ValueError(f"fights must be from 1 to {MAX_FIGHTS}, and jobs at least 1")
        session = self._session
        with _errors_in_words(self._t):
            start = session.state if session.can_undo or self._encounter.script else fight_to_simulate(self._encounter)
            return simulation_data(simulate(session.rules, start, fights, seed=seed, jobs=jobs), self._t)

    def _read(self, command: Mapping[str, Any]) -> Command:
        return self._session.resolved(read_command(self._session.rules, command))

    def _id_of(self, who: str) -> str:
        return self._session.resolved(Decline(who=who)).who


@contextmanager
def _errors_in_words(t: Translator) -> Iterator[None]:
    try:
        yield
    except EscarmoucheError as error:
        error.args = ("\n".join(t.error(error)),)
        raise
