"""The wound levels of a Foundry creature: typed in, in either schema, or worked out from Earth."""

from itertools import accumulate
from math import ceil

from escarmouche.importers.common.json_field import JsonField

_PENALTIES = {"healthy": 0, "nicked": 3, "grazed": 5, "hurt": 10, "injured": 15, "crippled": 20, "down": 40, "out": 40}
"""Foundry's own, which differ from the house rules' at Down."""
_USUAL_COUNT, _USUAL_MULTIPLIER, _HEALTHY_MULTIPLIER = 3, 2, 5

_Levels = list[tuple[int, int]]


def wound_levels(system: JsonField, earth: int) -> list[dict[str, int]]:
    levels = _from_earth(system, earth) if system["woundMode"].word() == "formula" else _typed_in(system)
    rising = dict(reversed([level for level in levels if level[0] > 0]))
    return [{"up_to": end, "penalty": rising[end]} for end in sorted(rising)]


def _from_earth(system: JsonField, earth: int) -> _Levels:
    """The last level is Out, in which a creature has left the fight. With all eight, they are a character's."""
    asked = system["nrWoundLvls"].number(_USUAL_COUNT) or _USUAL_COUNT
    count = min(max(asked + 1 if asked < _USUAL_COUNT else asked, 2), len(_PENALTIES))
    multiplier, extra = system["woundsMultiplier"].number() or _USUAL_MULTIPLIER, system["woundsMod"].number()
    ends = list(accumulate(earth * (multiplier if at else _HEALTHY_MULTIPLIER) + extra for at in range(count)))
    total = system["wounds"]["max"].number()
    if total > 0 and ends[-1] > 0 and total != ends[-1]:
        ends = [ceil(end * total / ends[-1]) for end in ends]
    elif count == len(_PENALTIES) and multiplier == _USUAL_MULTIPLIER and not extra:
        return []
    return list(zip(ends[:-1], _PENALTIES.values(), strict=False))


def _typed_in(system: JsonField) -> _Levels:
    manual = {name: level for name, level in system["manualWoundLevels"].pairs() if level["active"].flag()}
    old = [(name, system["wound_lvl"][name]) for name in _PENALTIES if system["wound_lvl"][name]]
    stored = manual or dict(old[: system["nrWoundLvls"].number(len(old))])
    out = stored.pop("out")["value"].number() if "out" in stored else 0
    levels = sorted((level["value"].number(), abs(level["penalty"].number())) for level in stored.values())
    total = system["wounds"]["max"].number()
    # A creature converted from the old schema keeps its meaning, which shows in a penalty on the first level.
    starts_at_value = bool(levels) and (not manual or levels[0][1] > 0)
    last = min(filter(None, (total, out - 1 if out > 1 else 0)), default=0)
    if starts_at_value:
        ends = [*(start - 1 for start, _ in levels), last or levels[-1][0]]
        penalties = [0, *(penalty for _, penalty in levels)]
        return [(min(end, ends[-1]), penalty) for end, penalty in zip(ends, penalties, strict=True)]
    if last > (levels[-1][0] if levels else 0):
        levels[-1:] = [(last, levels[-1][1] if levels else 0)]
    return [(min(end, last) if out else end, penalty) for end, penalty in levels]
