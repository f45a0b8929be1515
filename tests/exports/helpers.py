from msgspec import Struct
from msgspec.structs import asdict

from escarmouche.play.scripts import open_encounter
from escarmouche.reader.encounter import read_encounter
from tests.playing import play


def after_random_play(rules, seed, steps=50):
    *_, (session, _) = play(rules, seed, steps)
    return session


def state_of(session):
    return _in_full(session.state)


def _in_full(value):
    """Sheets compare by identity, and JSON may or may not leave out a default."""
    if isinstance(value, Struct):
        return type(value), _in_full(asdict(value))
    if isinstance(value, dict):
        return {key: _in_full(item) for key, item in value.items()}
    return list(map(_in_full, value)) if isinstance(value, list | tuple) else value


def ambush(*, hero="Ren", title="Ambush", foe=(), others=(), script=()):
    """The hero hits the foe, who hits back."""
    samurai = {"stance": "attack", "skills": {"kenjutsu": 2}, "weapons": ["katana"]}
    fighters = [
        {"id": "ren", "name": hero, "side": "Lion", "player": True, **samurai},
        {"name": "Goro", "side": "Ronin", **samurai, **dict(foe)},
        *others,
    ]
    blows = [{"who": "ren", "do": "attack", "target": "goro"}, {"who": "ren", "do": "end"}]
    blows += [{"who": "goro", "do": "attack", "target": "ren"}, {"who": "goro", "do": "end"}]
    dice = {
        "ren": {"initiative": [90], "attack": [40], "damage": [9]},
        "goro": {"initiative": [80], "attack": [40], "damage": [7]},
    }
    data = {"rules": "l5r", "title": title, "fighters": fighters, "script": [*blows, *script], "dice": dice}
    session = open_encounter(read_encounter(data), 1)
    assert session.refused is None
    return session
