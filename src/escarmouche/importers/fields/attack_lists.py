"""A stat block's attacks, from `Attack: Claws 5k3 (Simple), Bite 4k3` and `Damage: 4k2 (claws), 6k2 (bite)`."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from escarmouche.engine.names import fold
from escarmouche.engine.schema import MAX_ITEMS, MAX_NAME_LENGTH
from escarmouche.importers.common.figures import ASIDE, POOL, WORD, has_figure, pool_of
from escarmouche.importers.common.l5r_draft import L5rDraft
from escarmouche.importers.fields.labels import key_called
from escarmouche.reader import words

_PART = re.compile(r"(?:[(\[][^()\[\]]*+[)\]]|(?! (?:or|ou|and|et) )[^,;/\n])++")
_JOINT = re.compile(r"^(?:or|ou|and|et) ")
_ACTION = re.compile(r"\b(?:action )?(simple|complexe?|free|gratuite)(?: action)?\b", re.I)
_BONUS = re.compile(r"(?<![\w ])[-+]|^[-+]| [-+](?=\d)| \+ ")
_LINKS = ("with", "avec", "de", "du", "des", "d", "la", "le", "les", "l", "the", "of", "for", "pour", "vd", "dr")

Texts = Iterable[tuple[str, int]]
"""Each with its line."""


@dataclass
class Strike:
    """A pool, with what is written around it. `damage` is an attack's."""

    whole: str
    line: int
    name: str
    pool: str
    action: str = ""
    damage: str = ""


def strikes_in(draft: L5rDraft, attacks: Texts, damages: Texts) -> list[Strike]:
    """The attacks that have a damage pool. Whatever else holds a figure is noted as not read."""
    hurts = list(_strikes(draft, damages, may_hold_damage=False))
    strikes = list(_strikes(draft, attacks, may_hold_damage=True, in_pairs=not hurts))
    if len(strikes) <= MAX_ITEMS:
        hurts = _pair([strike for strike in strikes if not strike.damage], hurts)
    for strike in (*(strike for strike in strikes if not strike.damage), *hurts):
        draft.unread(strike.whole, strike.line, reason="unpaired")
    return [strike for strike in strikes if strike.damage]


def add_attacks(draft: L5rDraft, strikes: Sequence[Strike], place: str) -> None:
    names = Counter[str]()
    is_mixed = any(strike.action != "simple" for strike in strikes)
    for strike in strikes:
        name = strike.name[: MAX_NAME_LENGTH - 4]
        names[fold(name)] += 1
        name += f" {names[fold(name)]}" if names[fold(name)] > 1 else ""
        draft.attack(
            name, strike.pool, strike.damage, strike.line, place, simple=is_mixed and strike.action == "simple"
        )
    draft.attack_actions({strike.name: strike.action == "simple" for strike in strikes})


def _strikes(draft: L5rDraft, texts: Texts, *, may_hold_damage: bool, in_pairs: bool = False) -> Iterator[Strike]:
    for text, line in texts:
        last, name = None, ""
        for found in _PART.findall(text):
            part = _JOINT.sub("", found.strip())
            pools = list(POOL.finditer(part))
            # `+1k0 when charging` is no attack.
            if not pools or len(part) > 300 or _BONUS.search(part[: pools[0].start() + 1]):
                aside = part.endswith(")") and POOL.fullmatch(part[part.rfind("(") + 1 : -1])
                if in_pairs and aside and last and not last.damage:
                    last.damage = pool_of(aside)
                    draft.unread(part, line, reason="in_part")
                elif has_figure(part):
                    draft.unread(part, line)
                elif last and (action := _ACTION.fullmatch(part.strip("() "))):
                    last.action = action[1].lower()
                else:
                    name = name or part
                continue
            strike = Strike(part, line, _name(part) or name, pool_of(pools[0]), _action(part))
            says_damage = "damage" in map(key_called, WORD.findall(part))
            used, name = 1, ""
            if may_hold_damage and len(pools) > 1 and (in_pairs or says_damage or "(" not in part):
                strike.damage, used = pool_of(pools[1]), 2
            if has_figure(POOL.sub("", part, count=used)):
                draft.unread(part, line, reason="in_part")
            is_damage = used == 1 and (says_damage or (in_pairs and not strike.name))
            if may_hold_damage and last and not last.damage and is_damage:
                last.damage, last.action = strike.pool, last.action or strike.action
            else:
                last = strike
                yield strike


def _action(part: str) -> str:
    return found[1].lower() if (found := _ACTION.search(part)) else ""


def _name(part: str) -> str:
    """The words before the pool, or else after it, or else in brackets."""
    bare = POOL.split(ASIDE.sub(lambda aside: aside[0] if POOL.search(aside[0]) else " ", part))
    asides = [piece for aside in ASIDE.findall(part) for piece in aside.split(",")]
    for text in (*bare[:2], *asides):
        spelled = _ACTION.sub("", text).replace(":", " ").split()
        kept = [word for word in spelled if key_called(word.strip("()")) not in ("attack", "damage")]
        while kept and fold(kept[0]) in _LINKS:
            kept.pop(0)
        name = " ".join(kept).strip(" ()[].=–—-")
        if WORD.search(name) and not has_figure(name):
            return name[0].upper() + name[1:]
    return ""


def _pair(strikes: Sequence[Strike], hurts: Sequence[Strike]) -> list[Strike]:
    """Gives each attack its damage, by name and then by order. Returns the damages that are left."""
    left = dict(enumerate(hurts))
    stems = {at: _stems(hurt.name) for at, hurt in left.items()}
    for is_exact in (True, False):
        for strike in (strike for strike in strikes if strike.name and not strike.damage):
            own = _stems(strike.name)
            at = next((at for at in stems if (stems[at] == own if is_exact else stems[at] & own and at in left)), None)
            if at is not None:
                strike.damage = hurts[at].pool
                left.pop(at, None)
    waiting = [strike for strike in strikes if not strike.damage]
    if len(strikes) == 1 and waiting and not waiting[0].name and left and all(hurt.name for hurt in hurts):
        left_over = list(left.values())
        waiting[0].name, waiting[0].damage = left_over[0].name, left_over[0].pool
        return left_over[1:]
    if len(left) == 1 and len(waiting) > 1 and len(hurts) == 1 and not hurts[0].name:
        left = dict.fromkeys(range(len(waiting)), hurts[0])
    if len(waiting) > len(left):
        return list(left.values())
    for strike, at in zip(waiting, list(left), strict=False):
        hurt = left.pop(at)
        strike.name, strike.damage = strike.name or hurt.name, hurt.pool
    return list(left.values())


def _stems(name: str) -> frozenset[str]:
    return frozenset(words.squash(word).rstrip("sx") for word in WORD.findall(name) if fold(word) not in _LINKS)
