"""Whole sentences of the log: each number comes with what explains it."""

import pytest

from escarmouche.play.viewers import Viewer
from escarmouche.text.narration import Narrator
from escarmouche.visibility.views import View
from tests.rules.runner import encounter_of, played

FEINT = {
    "rules": "l5r",
    "fighters": {"ren": {"stance": "full_attack"}, "bandit": {"name": "Goro", "armor": "ashigaru"}},
    "script": [{"who": "ren", "do": "attack", "target": "bandit", "feint": True}],
    "dice": {"ren": {"attack": [[17, 9, 6, 4, 3, 2, 1]], "damage": [9]}},
}


def log(case, language, *viewer):
    view = View(played(encounter_of(case)), *viewer)
    return [Narrator(language, view.names).line(fact).replace("\u00a0", " ") for fact in view.facts()]


def test_a_feint_in_french():
    assert log(FEINT, "fr")[-5:] == [
        "Ren attaque Goro : 7g4 (Kenjutsu 2 + Agilité 3, Assaut +2g1) → 17 (10+7), 9, 6, 4 = 36"
        " contre ND 28 (ND d'Armure 18, Feinte +10). Touché.",
        "Feinte : +4 aux dommages (moitié de 36 − 28, entre 0 et 5 × Rang 2).",
        "Dommages : 6g2+4 (katana 3g2, Force +3g0, Feinte +4) → 9 + 4 = 13.",
        "Goro subit 12 blessures (dommages 13, Réduction −1), soit 12 en tout.",
        "Goro passe au niveau Égratigné.",
    ]


def test_a_feint_in_english():
    assert log(FEINT, "en")[-5:-3] == [
        "Ren attacks Goro: 7k4 (Kenjutsu 2 + Agility 3, Full Attack +2k1) → 17 (10+7), 9, 6, 4 = 36"
        " against TN 28 (Armor TN 18, Feint +10). Hit.",
        "Feint: +4 damage (half of 36 − 28, from 0 to 5 × rank 2).",
    ]


def test_a_feints_margin_does_not_show_a_player_the_foes_tn():
    assert not any("28" in line for line in log(FEINT, "en", Viewer("seat", ("ren",))))


@pytest.mark.parametrize(
    ("ren", "script", "line"),
    [
        ({"stance": "defense"}, [], "Ren adopte la Posture Défense."),
        ({"conditions": ["dazed"]}, [{"do": "end"}], "L'état Hagard force Ren à quitter la Posture Attaque."),
        ({"conditions": ["prone"]}, [{"do": "stand"}], "Ren se relève."),
        (
            {"stance": "center"},
            [{"do": "end"}, {"who": "bandit", "do": "end"}],
            "Ren tire parti du Centre : Initiative +10 ce round, et un bonus sur un jet.",
        ),
        (
            {"skills": {"tea ceremony": 1}},
            [{"do": "skill", "skill": "tea ceremony", "trait": "void", "tn": 10}],
            "Ren, jet de compétence (Cérémonie du thé) : 4g3 (Cérémonie du thé 1 + Vide 3) → 9 contre ND 10. Raté.",
        ),
        (
            {"skills": {"heavy_weapons": 3}, "weapons": ["tetsubo"]},
            [{"do": "attack", "target": "bandit"}],
            "Bandit subit 8 blessures (dommages 9, Réduction −3, maîtrise des Armes lourdes +2), soit 8 en tout.",
        ),
        (
            {},
            [{"who": "gm", "do": "set", "target": "ren", "stance": "center"}],
            "Le MJ modifie Ren : Posture → Centre.",
        ),
    ],
)
def test_l5r_sentence(ren, script, line):
    case = {
        "rules": "l5r",
        "fighters": {"ren": ren, "bandit": {"armor": "light"}},
        "script": [{"who": "ren", **command} for command in script],
        "dice": {"ren": {"skill": [9], "attack": [20], "damage": [9]}},
    }
    assert line in log(case, "fr")


def test_a_counter_that_wins_on_a_tie():
    case = {
        "rules": "shido",
        "with": {"options": {"counter_damage": True}},
        "fighters": {"kael": None, "beast": None},
        "script": [
            {"who": "kael", "do": "attack", "target": "beast"},
            {"who": "beast", "do": "react", "with": "counter"},
        ],
        "dice": {"kael": {"attack": [12]}, "beast": {"defense": [10]}},
    }
    assert log(case, "en")[-6:] == [
        "Kael, attack: d20+4 (Strength 4) → 12 + 4 = 16.",
        "Beast, Counter: d20+6 (Strength 6) → 10 + 6 = 16.",
        "A tie at 16 goes to the defence.",
        "The attack fails.",
        "Beast strikes back.",
        "Kael takes 13 damage (attack 16, Endurance −3), leaving 27 health.",
    ]
