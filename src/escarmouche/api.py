"""The Python API. It takes and gives plain data: the commands of a script, and the command line's JSON."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

from escarmouche.importers.encounters import load_encounter
from escarmouche.messages import EscarmoucheError, Refused, Unreadable, say
from escarmouche.reader.encounter import Encounter, plain_data, read_encounter
from escarmouche.reader.examples import example_path
from escarmouche.service import Position, may_do, offer_data, report, scripted
from escarmouche.text.catalogue import LANGUAGES, Translator, language_tag, system_language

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
        self._table = scripted(encounter, seed)
        if refused := self._table.refused_line:
            error = Refused(say("cli.refused_line", line=refused.line, reason=refused.message))
            error.code = refused.message.code
            raise error

    def legal(self, who: str | None = None) -> list[dict[str, Any]]:
        """What a fighter may do now: by default, the one being asked. Each `command` can go to `apply` as it is."""
        view = self._table.view()
        if who is None:
            return may_do(view, self._t)
        with _errors_in_words(self._t):
            offers = view.offers(self._table.fighter_id(who))
        return [offer_data(offer, self._t) for offer in offers if not offer.refusal]

    def apply(self, command: Mapping[str, Any]) -> None:
        """Play one command, written as in a script, and all that follows from it."""
        with _errors_in_words(self._t):
            self._table.submit([command], on_trust=True)

    def undo(self) -> None:
        with _errors_in_words(self._t):
            self._table.undo()

    def redo(self) -> None:
        with _errors_in_words(self._t):
            self._table.redo()

    def report(self) -> dict[str, Any]:
        """The same data as `escarmouche run --json`."""
        return report(self._table.view(), self._t)

    def story(self, style: Literal["markdown", "bbcode", "html"] = "markdown", *, players: bool = False) -> str:
        """All that has happened. The version for the `players` holds no secret."""
        if style not in ("markdown", "bbcode", "html"):
            raise ValueError(f"style must be 'markdown', 'bbcode' or 'html', not {style!r}")
        return self._table.exports.story(self._t.language, style, for_players=players)

    def odds(self, command: Mapping[str, Any]) -> dict[str, Any] | None:
        """The exact odds of a command, which is not played. None if it leaves nothing to the dice."""
        with _errors_in_words(self._t):
            odds = self._table.forecast(command).odds_as_given()
        data: dict[str, Any] | None = plain_data(odds)
        return data

    def advise(self, who: str | None = None) -> dict[str, Any]:
        """The best choices of a fighter: by default, the one being asked."""
        from escarmouche.analysis.reports import advice_data

        with _errors_in_words(self._t):
            advised = self._table.advice(who)
        t = Translator(language_tag(self._t.language, self._encounter.rules.name))
        data: dict[str, Any] = plain_data(advice_data(advised.who, advised.choices, t))
        return data

    def simulate(self, fights: int = 1000, *, seed: int | None = None, jobs: int = 1) -> dict[str, Any]:
        """Play on from here many times, on `jobs` cores. If nothing is played yet, each has its own Initiative."""
        from escarmouche.analysis.reports import simulation_data
        from escarmouche.analysis.simulation import MAX_FIGHTS

        if not 1 <= fights <= MAX_FIGHTS or jobs < 1:
            raise ValueError(f"fights must be from 1 to {MAX_FIGHTS}, and jobs at least 1")
        with _errors_in_words(self._t):
            has_begun = self._encounter.script or self._table.view().can_undo
            start = self._table.position(even_over=True) if has_begun else Position.of(self._encounter)
            return simulation_data(start.simulate(fights, seed=seed, jobs=jobs), self._t)


@contextmanager
def _errors_in_words(t: Translator) -> Iterator[None]:
    try:
        yield
    except EscarmoucheError as error:
        error.args = ("\n".join(t.error(error)),)
        raise
