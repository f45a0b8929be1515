"""Descriptions made from an entry's data."""

import re

import msgspec
import pytest

from escarmouche.abilities.describing import describe
from escarmouche.rulesets.l5r.model.powers import Power, compendium
from escarmouche.rulesets.l5r.rolls.vocabulary import VOCABULARY
from escarmouche.text.catalogue import LANGUAGES, Translator

RAW = re.compile(r"[_|{}*]|\w\.\w+\.|\b(?:other\.|value|stacks|amount|stronger)\b")
ENGLISH = re.compile(r"\b(?:is|not|and|the|self|other|attack|damage|roll|earth|fire|water|void|none|rank)\b|\dk\d")


def told(entry, language="fr", value=None):
    entry = compendium()[entry] if isinstance(entry, str) else msgspec.convert({"name": "X", **entry}, Power)
    return " ".join(map(Translator(language), describe(entry, VOCABULARY, value))).replace("\u00a0", " ")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_entry_is_described_with_no_word_of_the_language_of_rules(language):
    assert len(compendium()) > 250
    for key in compendium():
        text = told(key, language)
        assert text[0].isupper() or text[0].isdigit() or text[0] == "(", key
        assert text.endswith(".") and not RAW.search(text), (key, text)
        assert language == "en" or not ENGLISH.search(text), (key, text)


def test_every_word_that_a_gm_can_write_is_worded():
    rules = [{"to": stat, "add": 1} for stat in VOCABULARY.stats]
    rules += [{"forbid": word} for word in VOCABULARY.actions] + [{"allow": word} for word in VOCABULARY.permissions]
    rules += [{"ignore": word} for word in VOCABULARY.ignorable]
    rules += [{"event": name, "then": [{"do": "heal", "amount": "amount"}]} for name in VOCABULARY.events]
    filled = {"what": "prone", "trait": "earth", "then": [{"do": "end"}]}
    rules += [{"event": "hit", "then": [{"do": do, **filled}]} for do in VOCABULARY.outcomes]
    for name, term in VOCABULARY.terms.items():
        tests = [f"{name} > 1"] if term.words is None else [f"{name} is {word}" for word in term.words]
        rules += [{"to": "damage", "add": 1, "when": who + test} for test in tests for who in ("", "other.")]
    texts = [told({"rules": [rule]}) for rule in rules]
    assert [text for text in texts if RAW.search(text) or ENGLISH.search(text.lower())] == []


@pytest.mark.parametrize(
    ("entry", "value", "french"),
    [
        ("hida_bushi_2", None, "Réduction + Terre."),
        ("hida_bushi_3", None, "Attaquer ne coûte qu'une Action Simple avec une arme lourde ou une arme de samouraï."),
        ("luck", 2, "Proposé après un jet, 2 fois par jour : relance le jet et garde le meilleur."),
        ("swift", None, "Eau pour se déplacer + N à pied. N est le nombre inscrit sur la fiche."),
        ("prodigy", ("Kenjutsu", "defense"), "Jets +1g0 en Kenjutsu ou Défense."),
        ({"rules": [{"to": "damage", "add": "-(rank + 1) * 2"}]}, None, "Dommages − (Rang + 1) × 2."),
        ({"rules": [{"to": "damage", "add": "rank - (2 + fire)"}]}, None, "Dommages + Rang − (2 + Feu)."),
    ],
)
def test_it_reads_as_a_sentence(entry, value, french):
    assert told(entry, value=value) == french


def test_a_spell_gives_its_ring_its_range_and_what_raises_buy():
    assert told("jade_strike", "en") == (
        "Spell of Earth, Mastery 1 (jade, thunder), on a target within 30 m. "
        "The target takes 3k3 damage if it is Tainted. "
        "Raises: 1 for strength (3k3 → 4k3); 1 for each further target, 5 targets at most."
    )


def test_a_sentence_names_its_target_once():
    assert "La cible subit 3g3 de dommages si elle porte la Souillure." in told("jade_strike")
    assert "Pour la cible, sauf si elle porte la Souillure," in told("courage_of_the_seven_thunders")
    assert "Pour la cible, à la fin du round, elle guérit" in told("regrow_the_wound")
    assert "quand elle touche au corps à corps, l'adversaire subit" in told("fires_of_purity")


def test_what_a_file_repeats_is_said_once():
    assert told("agasha_shugenja_1").endswith("Eau ou Vide : ce choix remplace le Trait habituel pour une incantation.")
    assert told("yoritomo_bushi_4").startswith("Quand le personnage se déplace d'au moins 1,5 m dans le tour, ND")
    assert told("doubt") == "Dans la compétence choisie, ND des jets +5 et limite d'Augmentations −1."
    first, use, on_ally, on_foe = told("shiba_bushi_2").split(". ")
    assert first == "Pour une incantation, ND +5 à ses adversaires pour le viser et ND −5 à ses alliés pour le viser"
    assert use.endswith("à 9 m au plus")
    assert on_ally.startswith("Sur une cible alliée, pour une incantation, ND des jets −5, ND +5 à ses adversaires")
    assert on_foe.startswith("Sur une cible adverse, pour une incantation, ND des jets +5, ND +5 à ses alliés")


def test_what_only_looks_alike_is_said_in_full():
    rules = [{"to": "damage", "add": ring, "when": f"choice is {ring}"} for ring in ("air", "fire")]
    assert told({"tick": {"choices": ["air", "fire"], "rules": rules}}).endswith(": dommages + ce choix.")
    assert "+ Feu avec le choix « Feu »" in told({"tick": {"choices": ["air", "fire", "void"], "rules": rules}})
    mounted = {"to": "other.tn", "add": 5, "when": "other is foe and other.condition is mounted"}
    assert told({"rules": [mounted]}).endswith("si l'autre est d'un camp adverse, si l'autre est à cheval.")
    bloodied = {"event": "wounded", "when": "wounds >= 9 and wounds - amount < 9", "then": [{"do": "end"}]}
    assert "si blessures ≥ 9 et si blessures − dommages subis < 9" in told({"rules": [bloodied]})


def test_what_a_tick_does_at_once_is_said_to_come_before_the_roll():
    tick = {"rules": [{"to": "damage", "add": "1k1"}], "then": [{"do": "lay", "what": "dazed", "who": "other"}]}
    assert told({"tick": tick}).endswith("; avant le jet, la cible subit l'état Hagard.")
