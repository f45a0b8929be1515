"""The L5R weapon catalogue, and what only a roll's dice can show: explosions and emphasis."""

import pytest

from escarmouche.rulesets.l5r.model.equipment import WEAPONS
from escarmouche.visibility.views import View
from tests.rules.runner import encounter_of, played

# Each weapon's rating and size. A bow's is its Strength, with willow-leaf arrows' 2k2.
CATALOGUE = {
    "kenjutsu": "katana 3k2 M, wakizashi 2k2 M, no-dachi 3k3 L, scimitar 2k3 M, ninja-to 2k2 M, parangu 2k2 M",
    "heavy_weapons": "tetsubo 3k3 L, dai-tsuchi 5k2 L, ono 0k4 L, masakari 2k3 M",
    "polearms": "naginata 3k2 L, bisento 3k3 L, nagamaki 2k3 L, sasumata 0k2 L, sodegarami 1k1 L",
    "spears": "yari 2k2 L, nage-yari 1k2 M, mai-chong 0k3 L",
    "knives": "tanto 1k1 S, aiguchi 1k1 S, jitte 1k1 S, sai 1k1 S, kama 0k2 S",
    "staves": "bo 1k2 L, jo 0k2 M, nunchaku 1k2 S, tonfa 0k3 M",
    "jiujutsu": "unarmed 0k1 S",
    "war_fan": "war-fan 0k1 S",
    "chain_weapons": "kusarigama 0k2 L",
    "kyujutsu": "yumi 3 L, han-kyu 1 S, dai-kyu 4 L",
}
ROWS = [(skill, *weapon.split()) for skill, weapons in CATALOGUE.items() for weapon in weapons.split(", ")]


def dice_of(attacker, **arguments):
    """The attack's dice and the damage's, for a blow that lands."""
    case = {
        "rules": "l5r",
        "fighters": {"ren": attacker, "bandit": None},
        "script": [{"who": "ren", "do": "attack", "target": "bandit", **arguments}],
        "dice": {"ren": {"attack": [60]}},
    }
    dice = {roll.request.kind: roll.request.pool.dice for roll in View(played(encounter_of(case))).rolls()}
    return dice["attack"], dice["damage"]


def test_the_catalogue_has_these_weapons_and_no_other():
    assert set(WEAPONS) == {"lance", "shuriken", "tsubute", *(name for _, name, _, _ in ROWS)}


@pytest.mark.parametrize(("skill", "name", "rating", "size"), ROWS)
def test_weapon(skill, name, rating, size):
    traits = {"agility": 3, "reflexes": 4, "strength": 5}
    attack, damage = dice_of({"weapons": [name], "skills": {skill: 2}, "traits": traits})
    if skill == "kyujutsu":
        assert (str(attack), str(damage)) == ("6k4", f"{2 + int(rating)}k2")
    else:
        assert (str(attack), str(damage)) == ("5k3", f"{int(rating[0]) + 5}k{rating[2]}")
    assert WEAPONS[name].size[0].upper() == size
    assert WEAPONS[name].wooden == (skill in ("staves", "kyujutsu"))


@pytest.mark.parametrize(("weapon", "rerolls"), [("katana", True), ("wakizashi", False)])
def test_an_emphasis_is_for_attacks_with_its_own_weapon(weapon, rerolls):
    attack, damage = dice_of({"weapons": [weapon], "emphases": ["katana"]})
    assert (attack.emphasis, damage.emphasis) == (rerolls, False)


@pytest.mark.parametrize(
    ("skill", "rank", "weapon", "arguments", "face"),
    [
        ("kenjutsu", 7, "katana", {}, 9),
        ("kenjutsu", 6, "katana", {}, 10),
        ("kenjutsu", 7, "katana", {"disarm": True}, 10),
        ("heavy_weapons", 7, "ono", {}, 9),
        ("spears", 7, "yari", {}, 10),
    ],
)
def test_rank_7_explodes_damage_on_nines(skill, rank, weapon, arguments, face):
    attack, damage = dice_of({"weapons": [weapon], "skills": {skill: rank}}, **arguments)
    assert (attack.explode, damage.explode) == (10, face)
