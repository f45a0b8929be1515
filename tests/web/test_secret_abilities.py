"""An L5R foe's abilities are secrets, as its numbers are."""

import pytest

from escarmouche.play.orders import submit
from tests.parties import HIDA, KUNI, ONI, party
from tests.tables import give, opened
from tests.web.test_secrets import next_command, received

SHIELD = {"to": "armor_tn", "add": 3}
SECRETS = {
    "on its own numbers": {
        "rules": [SHIELD, {"to": ["attack", "damage", "reduction"], "add": 2}],
        "reminder": "SECRET",
    },
    "on the other's": {"rules": [{"to": ["other.roll", "other.tn", "other.armor_tn", "other.reduction"], "add": 1}]},
    "forbidding": {"rules": [{"forbid": "other.attack", "when": "declared is feint"}, {"allow": "plain_hit"}]},
    "set off": {
        "rules": [
            {"event": "is_hit", "then": [{"do": do, "who": "other", "amount": "2k1"} for do in ("wound", "damage")]},
            {"event": "is_hit", "then": [{"do": "wound", "who": "other", "amount": 1}, {"do": "soak", "amount": 2}]},
            {"event": "round_ends", "then": [{"do": "heal", "amount": 2}, {"do": "effect", "rules": [SHIELD]}]},
        ]
    },
    "on the other's Void": {"rules": [{"event": "is_hit", "then": [{"do": "void", "who": "other", "amount": -1}]}]},
    "calling a check": {
        "rules": [
            {
                "event": "is_hit",
                "then": [
                    {
                        "do": do,
                        "who": "other",
                        "trait": "earth",
                        "then": [{"do": "lay", "who": "other", "what": "prone"}],
                    }
                    | ({"tn": 40} if do == "check" else {})
                    for do in ("check", "contest")
                ],
            }
        ]
    },
    "ticked": {"uses": 2, "tick": {"rules": [{"to": "attack", "add": "2k2"}, {"to": "other.armor", "set": 0}]}},
    "used": {
        "use": {
            "action": "simple",
            "target": "foe",
            "rules": [SHIELD],
            "then": [{"do": "damage", "who": "other", "amount": "3k2"}],
        }
    },
    "asked": {"ask": {"event": "attacked", "lasts": "attack", "rules": [SHIELD]}},
    "a reroll": {"ask": {"event": "rolled", "then": [{"do": "roll_again"}]}},
}


@pytest.mark.parametrize("kind", SECRETS)
def test_no_player_learns_its_name(kind):
    entry = {"name": "SECRET", **SECRETS[kind]}
    oni = ONI | {"abilities": [], "own_abilities": [entry], "prompts": True}
    session, shown = opened(party(HIDA, KUNI, foes=(oni,), dice={"oni": {"initiative": [6]}})), []

    def answer_all():
        while (question := session.asking()[0].question).kind != "turn":
            shown.append(received(session, "hida"))
            if question.kind == "ability":
                give(session, question.who, "accept")
            else:
                submit(session, [next_command(session)])

    answer_all()
    for who, do, arguments in (
        ("hida", "attack", {"target": "oni", "bonus": 90}),
        ("kuni", "cast", {"spell": "earth_becomes_sky", "target": "oni", "faster": 1}),
        ("oni", "attack", {"target": "hida", "bonus": 90, "use": ["SECRET"] * ("tick" in entry)}),
        *[("oni", "use", {"ability": "SECRET", "target": "hida"})] * ("use" in entry),
    ):
        give(session, who, do, force=True, **arguments)
        answer_all()
    while session.state.round == 1:
        give(session, session.asking()[0].question.who, "end")
        answer_all()
    text = "".join([*shown, received(session, "hida")])
    assert [text[at - 80 : at + 40] for at in range(len(text)) if text.startswith("SECRET", at)][:3] == []
