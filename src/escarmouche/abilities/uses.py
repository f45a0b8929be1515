"""Counting the uses of abilities that have only so many."""

from collections.abc import Sequence

from msgspec import Struct

from escarmouche.abilities.entries import Entry, Period


class Use(Struct, frozen=True, omit_defaults=True):
    """It counts until its period is over. One that was `received` counts against its target, who keeps it."""

    ability: str
    per: Period
    target: str | None = None
    received: bool = False


def uses_spent(uses: Sequence[Use], entry: Entry, target: str | None = None) -> int:
    """Those that stand in the way of one more, on this target."""
    own = [use for use in uses if use.ability == entry.key and not use.received]
    return len({use.target for use in own} - {target}) if entry.counts == "targets" else len(own)


def uses_received(uses: Sequence[Use], entry: Entry) -> int:
    return sum(use.ability == entry.key and use.received for use in uses)


def with_use(uses: tuple[Use, ...], entry: Entry, target: str | None = None) -> tuple[Use, ...]:
    if entry.uses is None or entry.counts == "each_target":
        return uses
    return *uses, Use(entry.key, entry.per, target if entry.counts == "targets" else None)


def renewed(uses: tuple[Use, ...], *periods: Period) -> tuple[Use, ...]:
    return tuple(use for use in uses if use.per not in periods)
