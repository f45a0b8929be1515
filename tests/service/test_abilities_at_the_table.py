"""What a table offers, asks and shows of L5R's abilities and spells."""

import pytest

from escarmouche.messages import Refused
from escarmouche.play.orders import leave_standing_orders
from escarmouche.reader.encounter import read_command
from escarmouche.service import GM_VIEWER, Forecast, View
from escarmouche.text.catalogue import Translator
from escarmouche.text.commands import command_text
from escarmouche.text.narration import Narrator
from escarmouche.visibility.report import may_do
from tests.parties import GOBLIN, HIDA, KAKITA, KUNI, ONI, TOGASHI, party
from tests.tables import asked, brawl, give, opened, queue, seat

t = Translator("en")


def at_table(*heroes, **keys):
    session = opened(party(*heroes, **keys))
    session.table_state.auto_end = True
    return session


def next_round(session):
    start = session.state.round
    while session.state.round == start:
        give(session, session.asking()[0].question.who, "end")


def tags(session, who):
    return {t(tag.label): tag for tag in View(session).card(who).numbers.tags}


def first_in_sight(session, who):
    return {offer.command.do for offer in View(session).offers_now(who) if offer.place == "main"}


def loss(session, who, do, **arguments):
    command = read_command(session.rules, {"who": who, "do": do, **arguments})
    return (question := session.rules.loss_by(session.state, [command])) and question.code


def test_a_turn_opens_on_what_the_fighter_does_best():
    assert first_in_sight(at_table(KUNI), "kuni") == {"cast"}
    assert first_in_sight(at_table(KAKITA | {"spells": ["jade_strike"]}), "kakita") == {"attack"}
    spent = dict.fromkeys(("air", "earth", "fire", "water", "void", "spare"), 0)
    assert first_in_sight(at_table(KUNI | {"slots": spent}), "kuni") == {"attack"}


def test_a_conjured_weapon_is_one_tag_and_opens_the_turn():
    session = at_table(KUNI, dice={"kuni": {"spell": [40]}})
    give(session, "kuni", "cast", spell="tetsubo_of_earth")
    next_round(session)
    assert [t(tag.ends) for tag in View(session).card("kuni").numbers.tags if tag.ends] == ["while the weapon is held"]
    assert first_in_sight(session, "kuni") == {"attack"}


def test_spells_start_on_the_last_foe_and_on_the_most_wounded_ally():
    session = at_table(KUNI, HIDA | {"wounds": 9}, KAKITA | {"wounds": 3, "abilities": []})
    give(session, "gobelin-2", "attack", target="kuni", force=True, bonus=-90)
    aims = {offer.command.spell: offer.command.target for offer in View(session).offers_now("kuni") if offer.listed}
    assert (aims["jade_strike"], aims["path_to_inner_peace"]) == (("gobelin-2",), "hida")


def test_only_what_leaves_no_time_for_a_spell_is_questioned():
    session = at_table(KUNI, dice={"kuni": {"spell": [60]}})
    give(session, "kuni", "cast", spell="regrow_the_wound", faster=1)
    next_round(session)
    assert loss(session, "kuni", "move", distance=1) is None
    assert loss(session, "kuni", "move", distance=1, action="simple") == "spell_at_stake"
    assert loss(session, "kuni", "stance", stance="defense") is None
    assert loss(session, "kuni", "stance", stance="full_attack") == "spell_at_stake"
    give(session, "kuni", "cast", spell="regrow_the_wound")
    next_round(session)
    assert loss(session, "kuni", "move", distance=1, action="simple") is None
    assert loss(session, "kuni", "cast", spell="jade_strike", target="oni") == "sustained_at_stake"
    assert loss(session, "kuni", "end") == "sustained_at_stake"
    give(session, "kuni", "cast", spell="regrow_the_wound")
    assert loss(session, "kuni", "end") is None


def test_a_turn_is_not_ended_while_a_free_attack_is_open():
    swords = {"school": "mirumoto_bushi", "rank": 5, "off_hand": "wakizashi", "abilities": []}
    session = at_table(KAKITA | swords)
    for _ in range(2):
        give(session, "kakita", "attack", target="oni")
    assert asked(session) == [("kakita", "turn")]
    (offered,) = (offer for offer in View(session).offers_now("kakita") if offer.place == "main")
    assert (offered.command.off_hand, offered.refusal) == (True, None)
    give(session, "kakita", "attack", target="oni", off_hand=True)
    assert asked(session) == [("oni", "turn")]


@pytest.mark.parametrize(
    ("answer", "attack", "is_asked", "left"),
    [
        ("ask", 40, True, 2),
        ("ask_on_failure", 40, False, 2),
        ("ask_on_failure", 9, True, 2),
        ("on_failure", 40, False, 2),
        ("on_failure", 9, False, 1),
        ("always", 40, False, 1),
        ("never", 9, False, 2),
    ],
)
def test_standing_answers_for_luck(answer, attack, is_asked, left):
    """A hit is followed by its damage, which has no TN to fail."""
    session = at_table(KAKITA | {"abilities": [{"luck": 2}]}, dice={"kakita": {"attack": [attack, 9]}})
    leave_standing_orders(session, "kakita", {"abilities": {"Chance": answer}})
    give(session, "kakita", "attack", target="oni")
    (luck,) = [item for chapter in View(session).chapters("kakita") for item in chapter.items if item.uses]
    assert (asked(session) == [("kakita", "ability")], luck.uses.left) == (is_asked, left)


def test_the_rank_and_file_are_not_asked_but_follow_a_standing_answer():
    dodger = GOBLIN | {"name": "Kobold", "count": None, "abilities": ["hiruma_bushi_3"]}
    session = at_table(HIDA, foes=(dodger,))

    def uses():
        give(session, "hida", "attack", target="kobold", force=True, bonus=-90)
        assert all(kind == "turn" for _, kind in asked(session))
        return len(session.state.fighters["kobold"].uses)

    assert uses() == 0
    leave_standing_orders(session, "kobold", {"abilities": {"hiruma_bushi_3": "always"}})
    assert uses() == 1


def test_tags_say_when_effects_end():
    session = at_table(KUNI, HIDA | {"school": "hiruma_bushi"}, dice={"kuni": {"spell": [60]}})
    give(session, "kuni", "cast", spell="grasp_of_earth", target="oni", faster=1)
    for _ in range(2):
        give(session, "hida", "attack", target="oni", force=True, bonus=90)
    assert t(tags(session, "oni")["Grasp of Earth"].ends).endswith("or breaking free (Strength, TN 20)")
    (stacked,) = (tag for label, tag in tags(session, "hida").items() if label.endswith("×2"))
    assert (t(stacked.ends), t(stacked.about)) == ("the whole fight", "Armor TN +10.")


def test_a_spell_says_what_it_leaves_to_the_gm():
    session = at_table(KUNI, dice={"kuni": {"spell": [40]}})
    give(session, "kuni", "cast", spell="fury_of_osanowo", target="oni")
    view = View(session, seat("kuni"))
    (fact,) = (fact for fact in view.facts() if fact.key == "l5r.fact.left_to_gm")
    assert t("powers.reminder.fury_of_osanowo") in "".join(Narrator("en", view.names).around_roll(fact))


def test_an_ability_can_be_queued_while_a_question_is_open():
    session = at_table(KAKITA, TOGASHI, dice={"kakita": {"attack": [9]}})
    give(session, "kakita", "attack", target="oni")
    view = View(session, seat("togashi"))
    assert "air_fist" in [getattr(offer.command, "ability", "") for offer in view.offers_to_queue("togashi")]
    assert view.offers_out_of_turn("togashi") == []
    queue(session, {"who": "togashi", "do": "use", "ability": "air_fist", "with": "void"})
    (planned,) = View(session).plan("togashi")
    assert command_text(t, "l5r", planned, {}) == "Use · Ability: Air Fist · How: Void"
    give(session, "kakita", "decline")
    assert "Air Fist" in tags(session, "togashi")


def test_the_api_names_a_choice_as_commands_do():
    session = at_table(TOGASHI, foes=(ONI,))
    (kiho,) = (one for one in may_do(View(session), t) if one["command"].get("ability") == "air_fist")
    assert kiho["arguments"] == {"with": {"kind": "choice", "choices": ["void", "complex", "simple"]}}


def test_the_odds_of_new_damage_dice_do_not_tell_a_foes_reduction():
    session = at_table(KUNI | {"abilities": ["luck"]}, dice={"kuni": {"spell": [40], "damage": [9]}})
    give(session, "kuni", "cast", spell="jade_strike", target="oni")
    luck = read_command(session.rules, {"who": "kuni", "do": "use", "ability": "luck"})
    assert Forecast(session, seat("kuni"), luck).odds() is None
    assert Forecast(session, GM_VIEWER, luck).odds().in_short == "damage"


def against_oni(**oni):
    return at_table(HIDA, foes=(ONI | oni,), dice={"oni": {"initiative": [6]}})


def test_what_a_foes_ability_forbids_is_found_out_by_trying():
    huge, plain, hida = against_oni(abilities=["huge"]), against_oni(abilities=[]), seat("hida")
    assert View(huge, hida).offers("hida") == View(plain, hida).offers("hida")
    for order in ({"do": "grapple"}, {"knockdown": True}, {"knockdown": True, "increased_damage": 20}):
        command = read_command(huge.rules, {"who": "hida", "do": "attack", "target": "oni"} | order)
        told, usual = (Forecast(session, hida, command) for session in (huge, plain))
        assert (told.rule_against, told.rolls, told.odds()) == (usual.rule_against, usual.rolls, None)
    with pytest.raises(Refused, match="not_on_that_target"):
        give(huge, "hida", "attack", by=hida, target="oni", knockdown=True)


@pytest.mark.parametrize("why", ["gm", "numbers", "odds"])
def test_it_is_barred_beforehand_for_whoever_may_know(why):
    session = against_oni(show="numbers" if why == "numbers" else "health")
    session.table_state.player_odds = why == "odds"
    offers = View(session, GM_VIEWER if why == "gm" else seat("hida")).offers("hida")
    attack = next(offer for offer in offers if offer.command.do == "attack")
    assert next(field for field in attack.fields if field.name == "knockdown").refusal.code == "not_on_that_target"


@pytest.mark.parametrize(
    ("abilities", "penalties"),
    [
        ([], [0, 3, 5, 10, 15, 20, 30, 0]),
        (["strength_of_the_earth"], [0, 0, 2, 7, 12, 17, 27, 0]),
        (["low_pain_threshold"], [0, 8, 10, 15, 20, 25, 35, 0]),
        (["undead"], [0] * 8),
    ],
)
def test_every_wound_table_has_the_penalties_that_rolls_will_have(abilities, penalties):
    session = at_table(HIDA | {"abilities": abilities})
    summary = session.rules.summary(session.state.setting, View(session).sheet("hida"))
    assert [level["penalty"] for level in summary["wound_levels"]] == penalties
    assert [band.penalty for band in View(session).card("hida").numbers.gauges[0].bands] == penalties


def test_a_wound_table_has_the_levels_that_abilities_give():
    tough = {"name": "Tough", "rules": [{"to": "wounds_per_level", "add": 2}]}
    session = at_table(HIDA | {"own_abilities": [tough]})
    summary = session.rules.summary(session.state.setting, View(session).sheet("hida"))
    assert [level["up_to"] for level in summary["wound_levels"]] == list(range(22, 93, 10))


@pytest.mark.parametrize(("encounter", "who"), [(party(HIDA), "hida"), (brawl(), "kael")])
def test_care_for_someone_unhurt_is_told_with_no_figure(encounter, who):
    session = opened(encounter)
    give(session, "gm", "heal", target=who, amount=5)
    for viewer in (GM_VIEWER, seat(who)):
        view = View(session, viewer)
        assert Narrator("fr", view.names).line(view.facts()[-1]) == f"{view.names[who]} reçoit des soins."
