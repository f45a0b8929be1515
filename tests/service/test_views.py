import pytest

from escarmouche.service import NotAllowed
from escarmouche.text.catalogue import Translator
from tests.tables import ambush, brawl

NINJA = {"name": "Ninja", "side": "bandits", "hidden": True, "weapons": ["katana"]}
STRIKE = {"who": "ren", "do": "attack", "target": "bandit-2"}
t = Translator("en")


def main_offer(table):
    return next(offer for offer in table.view().menus()[0].offers if offer.place == "main")


def question_ids(table):
    return [asked.id for asked in table.view().asking]


def test_a_fighter_keeps_to_its_target_or_else_strikes_back(start):
    table = start(ambush(dice={"ren": {"attack": [3]}, "bandit-3": {"attack": [3]}}))
    table.submit([STRIKE, {"who": "ren", "do": "end"}])
    table.submit([{"who": "bandit-3", "do": "attack", "target": "aiko", "force": True}])
    view = table.view()
    assert main_offer(table).command.target == "bandit-3"
    while view.round == 1:
        table.submit([{"who": view.asking[0].question.who, "do": "end"}])
        view = table.view()
    assert (main_offer(table).command.who, main_offer(table).command.target) == ("ren", "bandit-2")


@pytest.mark.parametrize("struck", [False, True])
@pytest.mark.parametrize(("show", "target"), [("health", "bandit-2"), ("name", "bandit-1")])
def test_the_main_offer_passes_over_a_foe_known_to_be_down(start, seat, struck, show, target):
    table = start(ambush(dice={"bandit-1": {"attack": [3]}}))
    if struck:
        table.submit([{"who": "bandit-1", "do": "attack", "target": "ren", "force": True}])
    table.submit([{"who": "gm", "do": "set", "target": "bandit-1", "wounds": 32, "show": show}])
    assert main_offer(table).command.target == "bandit-2"
    assert main_offer(seat(table, "ren")).command.target == target


def test_a_group_is_offered_one_order(start):
    table = start(ambush())
    table.submit([{"who": "ren", "do": "end"}, {"who": "aiko", "do": "end"}])
    (menu,) = table.view().menus()
    assert [one.id for one in menu.companions] == ["bandit-2", "bandit-3"]
    assert not any(offer.untimely for offer in menu.offers)


def test_a_player_has_odds_and_advice_only_once_the_gm_allows_them(start, seat):
    table = start(ambush())
    ren = seat(table, "ren")
    forecast = ren.forecast(STRIKE)
    assert (forecast.odds(), forecast.rolls[0].kind, forecast.rolls[0].tn) == (None, "attack", None)
    with pytest.raises(NotAllowed):
        ren.advice()
    table.change_settings(player_odds=True)
    assert ren.forecast(STRIKE).odds() == table.forecast(STRIKE).odds() is not None
    assert ren.advice().choices == table.advice().choices != []


def test_the_gm_has_the_odds_of_what_it_could_force(start):
    forecast = start(ambush()).forecast({**STRIKE, "who": "aiko"})
    assert forecast.refusal.code == "not_your_turn"
    assert 0 < forecast.odds().hit < 1


@pytest.mark.parametrize(("attacker", "advised"), [("guard", True), ("shade", False), ("attack", False)])
def test_advice_is_withheld_only_against_a_hidden_attacker(start, seat, attacker, advised):
    """One of the hidden has an id that is also a word of the rules."""
    hidden = [
        {"name": name, "side": "foes", "hidden": True, "health": 9, "traits": {"agility": 1}}
        for name in ("Shade", "Attack")
    ]
    table = start(brawl(*hidden))
    table.change_settings(player_odds=True)
    table.submit([{"who": attacker, "do": "attack", "target": "kael", "force": True}])
    assert bool(seat(table, "kael").advice().choices) == advised


def test_undoing_a_secret_leaves_the_players_questions_as_they_were(start, seat):
    table = start(ambush(NINJA, dice={"ninja": {"initiative": [3]}}))
    ren = seat(table, "ren")
    before = question_ids(ren)
    table.submit([{"who": "gm", "do": "damage", "target": "ninja", "amount": 2}])
    table.submit([{"who": "gm", "do": "roll", "dice": "d20", "secret": True}])
    for step in (table.undo, table.undo, table.redo):
        step()
        assert question_ids(ren) == before != []
    ren.submit([{"who": "ren", "do": "end"}], question=before[0])
    table.undo()
    assert question_ids(ren) not in (before, [])


def test_a_ruling_on_a_combo_names_both_partners(start, seat):
    table = start(brawl())
    table.submit([{"who": "kael", "do": "combo", "partner": "lyra"}])
    seat(table, "lyra").submit([{"who": "lyra", "do": "attack", "target": "guard", "text": "from the roof"}])
    prompt = t(table.view().menus()[0].asked.question.prompt)
    assert prompt in ("Kael and Lyra await the GM's ruling.", "Lyra and Kael await the GM's ruling.")


def test_cards_leave_out_unseen_foes_unless_they_are_asked_for(start, seat):
    table = start(ambush(NINJA, {**NINJA, "name": "Oni", "hidden": False, "arrives": 3}))

    def named(cards):
        return [name for name in ("Ren", "Bandit", "Ninja", "Oni") if name in cards]

    assert named(table.exports.cards("en")) == ["Ren", "Bandit"]
    assert named(table.exports.cards("en", hidden=True)) == ["Ren", "Bandit", "Ninja", "Oni"]
    assert named(table.exports.cards("en", hidden=True, for_players=True)) == ["Ren"]
    assert named(seat(table, "ren").exports.cards("en", hidden=True)) == ["Ren"]
