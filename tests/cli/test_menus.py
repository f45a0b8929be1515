"""What the terminal takes from the offers' hints and from the table service."""

from contextlib import closing

import pytest

from escarmouche.cli.terminal.choices import turn_entries
from escarmouche.cli.terminal.referee import Referee
from escarmouche.cli.terminal.screen import Screen
from escarmouche.reader.encounter import read_encounter
from escarmouche.service import Tables
from escarmouche.storage.store import Store
from escarmouche.text.catalogue import Translator
from tests.parties import HIDA, KAKITA, KUNI, TOGASHI, party
from tests.tables import SAMURAI, ambush, brawl

SLOW_FIRE = {"name": "Slow fire", "ring": "fire", "mastery": 2, "damage": "2k2"}
SHUGENJA = {"name": "Kaede", **SAMURAI, "prompts": False, "rank": 3, "spells": [SLOW_FIRE]}
KAEDE_FIRST = {"kaede": {"initiative": [40], "spell": [40]}}


class Answers:
    """Each answer is a text to type, the start of an entry's label, or something that happens meanwhile."""

    redraws = False

    def __init__(self, answers):
        self.left, self.titles = list(answers), []

    def choose(self, title, entries, default=0):
        answer = self.text(title)
        return next(entry.value for entry in entries if entry.label.startswith(answer))

    def text(self, prompt):
        self.titles.append(prompt)
        while self.left and callable(self.left[0]):
            self.left.pop(0)()
        if not self.left:
            raise EOFError
        return self.left.pop(0)


@pytest.fixture
def start():
    with closing(Store()) as store:
        tables = Tables(store, seed=1)
        yield lambda encounter: tables.table(tables.start(read_encounter(encounter), for_program=True))


def play(table, *answers):
    prompter = Answers(answers)
    with pytest.raises(EOFError):
        Referee(Screen(table, prompter, Translator("en"))).play()
    return prompter.titles


def test_a_spell_under_way_is_not_lost_without_a_question(start):
    table = start(ambush(SHUGENJA, dice=KAEDE_FIRST))
    table.submit([{"who": "kaede", "do": "cast", "spell": "Slow fire", "target": "bandit-1"}])
    while table.view().round == 1:
        table.submit([{"who": table.view().asking[0].question.who, "do": "end"}])
    before = table.revision
    titles = play(table, "End", "Choose something else")
    assert ("is lost unless it is carried on" in titles[1], table.revision) == (True, before)
    play(table, "End", "Go")
    assert table.view().asking[0].question.who == "ren"


def test_a_spell_can_be_improvised(start):
    table = start(ambush(SHUGENJA, dice=KAEDE_FIRST))
    play(table, "More", "Improvise", "", "Fire", "1", "2k2", "", "Bandit 2", "", "That is all")
    assert table.view().fighter_report("bandit-2")["wounds"] > 0


def test_an_effect_takes_what_its_game_declares(start):
    table = start(ambush())
    play(table, "GM", "Aiko", "Lay an effect", "Smoke", "2", "Blind", "That is all")
    assert table.view().fighter_report("aiko")["conditions"] == ["blinded"]
    table = start(brawl())
    play(table, "GM", "Lyra", "Lay an effect", "Haste", "", "Strength", "3", "That is all")
    assert table.view().fighter_report("lyra")["traits"]["strength"] == 5


def test_the_gm_calls_a_check_a_fear_and_a_rest_for_those_that_it_ticks(start):
    quiet = ambush(dice={"ren": {"check": [5], "fear": [5]}})
    for hero in quiet["fighters"][:2]:
        hero["void_points"] = 0
    table = start(quiet)
    stakes = ("For those who fail", "12", "", "", "Prone", "That is all")
    play(table, "GM", "Group check", "Aiko", "That is all", "Agility", "", "", *stakes)
    assert [(roll.request.who, roll.request.tn.total) for roll in table.view().rolls(1)] == [("ren", 15)]
    play(table, "GM", "Fear", "Aiko", "That is all", "")
    ren = table.view().fighter_report("ren")
    assert (ren["wounds"], ren["conditions"], ren["effects"]) == (12, ["prone"], ["fear"])
    play(table, "GM", "Rest", "That is all", "2")
    ren = table.view().fighter_report("ren")
    assert (ren["wounds"], ren["void_points"], ren["effects"]) == (2, 2, [])


def test_a_player_seizes_and_throws(start):
    encounter = ambush()
    del encounter["fighters"][2]
    for hero, side in zip(encounter["fighters"], "ab", strict=True):
        hero |= {"side": side, "void_points": 0}
    encounter["dice"] = {
        "ren": {"initiative": [30], "attack": [20], "contest": [9, 9]},
        "aiko": {"initiative": [9], "contest": [3, 3]},
    }
    table = start(encounter)
    play(table, "More", "Grapple", "Aiko", "End", "End", "Throw to")
    assert table.view().fighter_report("aiko")["conditions"] == ["prone"]


def test_an_undo_does_not_take_back_what_the_web_table_has_just_played(start):
    table = start(ambush())
    wound = {"who": "gm", "do": "damage", "target": "ren", "amount": 1}
    table.submit([wound])
    play(table, lambda: table.submit([wound]), "undo")
    assert table.view().fighter_report("ren")["wounds"] == 2


def test_an_ability_is_ticked_and_unticked_and_a_kiho_takes_its_way(start):
    table = start(party(TOGASHI, HIDA, dice={"togashi": {"skill": [30]}}))
    titles = play(table, "Use an ability", "Air Fist", "Complex")
    assert "Bamboo, Blaze, Crab, Dragon: " in titles[0]
    assert {key: table.view().fighter_report("togashi")[key] for key in ("effects", "void_points")} == {
        "effects": ["air_fist"],
        "void_points": 3,
    }
    tick = ("Abilities", "[ ] Devastating")
    play(table, "End", "Attack: ", "Oni", *tick, "Abilities", "[x] Devastating", *tick, "Go")
    assert [use.ability for use in table.view()._fight.fighters["hida"].uses] == ["hida_bushi_4"]


def test_a_shugenja_has_her_spells_first_and_a_sheet_to_read(start, capsys):
    table = start(party(KUNI, KAKITA))
    assert turn_entries(Screen(table, Answers([]), Translator("en")), "kuni")[0].label == "Cast a spell…"
    play(table, "fighters", "Kakita", "Standing", "never", "fighters", "Kakita", "See the numbers")
    assert table.view().standing_orders("kakita") == {"abilities": {"luck": "never"}}
    assert "- Luck 2 (2/2 a day): Offered after a roll" in capsys.readouterr().out
