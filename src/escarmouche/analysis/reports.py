"""Advice and simulations as plain data, for `--json` and the Python API."""

from collections.abc import Sequence
from typing import Any

from msgspec import to_builtins

from escarmouche.analysis.advice import Advice
from escarmouche.analysis.results import Simulation
from escarmouche.text.catalogue import Translator


def simulation_data(result: Simulation, t: Translator) -> dict[str, Any]:
    sides = result.sides.items()
    return {
        "fights": result.fights,
        "wins": {name: side.wins.share for name, side in sides},
        "draws": result.draws,
        "attacks": result.attacks,
        "seconds": result.seconds,
        "seed": result.seed,
        "intervals": {name: [side.wins.low, side.wins.high] for name, side in sides},
        "sides": {name: {"falls": side.falls, "deaths": side.deaths, "example": side.example} for name, side in sides},
        "mean_rounds": result.mean_rounds,
        "fighters": to_builtins(result.fighters),
        "verdict": t(result.verdict),
        "foes": result.foes,
        "assumption": t(result.assumption),
        "wins_by_foes": {foes: one.sides[one.party].wins.share for foes, one in result.by_foes.items()},
        "not_modelled": [t(note) for note in result.unmodelled],
    }


def advice_data(who: str, advice: Sequence[Advice], t: Translator) -> dict[str, Any]:
    return {"who": who, "choices": [_choice(one, t) for one in advice]}


def _choice(advice: Advice, t: Translator) -> dict[str, Any]:
    figures = {name: to_builtins(getattr(advice, name)) for name in ("commands", "odds", "exposure", "win")}
    return {"text": t(advice.message), **figures}
