"""Each game in its own words, and French that suits any fighter."""

import re

import pytest

from escarmouche.exports.aids import rules_aid
from escarmouche.exports.posts import post_messages
from escarmouche.exports.story import story
from escarmouche.play.viewers import GM_VIEWER
from escarmouche.rulesets.shido.descriptions import about_technique
from escarmouche.rulesets.shido.sheet import Technique
from escarmouche.text.catalogue import Translator, language_tag, system_language
from escarmouche.text.narration import key_label
from tests.tables import ambush, brawl, give, opened, seen


def told(session, language):
    give(session, "gm", "effect", target=next(iter(session.state.fighters)), name="Vent", rounds=2)
    stories = [story(session, GM_VIEWER, language, style) for style in ("markdown", "html")]
    aid = rules_aid(session.rules, session.state.setting.options, language)
    text = "\n".join([*post_messages(session, language, "discord", 0), *stories, aid])
    return re.sub(r"(?s)<style>.*?</style>|<[^>]*>", " ", text)


def test_a_round_is_a_tour_in_french_shido_only():
    shido = told(opened(brawl()), "fr")
    assert "Tour 1, en cours" in shido and "pour 2 tours" in shido
    assert not re.search(r"(?i)\bround", shido)
    assert "Round 1, en cours" in told(opened(ambush()), "fr")
    assert "Round 1, under way" in told(opened(brawl()), "en")


def test_a_language_tag_names_one_rule_set():
    t = Translator(language_tag(language_tag("fr", "l5r"), "shido"))
    assert (t.language, t("common.fact.round", round=2), t("common.gm")) == ("fr", "Tour 2", "MJ")


def test_no_masculine_word_is_said_of_a_fighter():
    session = opened(ambush())
    give(session, "gm", "damage", target="aiko", amount=12)
    assert "Aiko : niveau Égratigné" in post_messages(session, "fr", "discord", 0)[0]
    give(session, "gm", "damage", target="aiko", amount=200)
    assert "Aiko : sans vie" in post_messages(session, "fr", "discord", 0)[0]
    assert Translator("fr")("l5r.level.dead") == "Sans vie"


def test_a_combos_question_names_both_partners():
    session = opened(brawl())
    give(session, "kael", "combo", partner="lyra")
    give(session, "lyra", "attack", target="guard")
    (question,) = seen(session)["asking"]
    assert re.fullmatch(r"(Kael and Lyra|Lyra and Kael) attack\. How does Guard react\?", question["text"])


def test_a_limited_technique_says_what_it_does_beside_its_uses():
    said = Translator("en")(about_technique(Technique(name="Rain", targets="foes", uses=1)))
    assert "usual damage" in said
    assert "1 use" in said


@pytest.mark.parametrize(
    ("name", "language"), [("French_France.1252", "fr"), ("fr-BE", "fr"), ("tr-TR", "en"), ("C", "en")]
)
def test_the_language_of_windows_comes_from_its_name_for_the_locale(monkeypatch, name, language):
    for variable in ("LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setattr("locale.setlocale", lambda _: name)
    assert system_language() == language


def test_a_key_of_both_games_has_the_label_of_the_one_being_played():
    labels = [key_label(Translator(language_tag("en", rules)), "spent") for rules in ("l5r", "shido")]
    assert labels == [Translator("en")("l5r.key.spent"), "Reserve spent"]
