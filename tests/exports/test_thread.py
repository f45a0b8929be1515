"""A reader of every post knows the fight as it stands, and nothing that the players could not see."""

from random import Random

import pytest

from escarmouche.exports.bundle import fight_file, open_fight_file
from escarmouche.exports.posts import draft_post, mark_copied
from escarmouche.messages import Refused
from escarmouche.play.orders import submit
from escarmouche.play.viewers import ONLOOKER
from escarmouche.storage.posted import in_brief
from escarmouche.storage.store import Store
from escarmouche.visibility.views import View
from tests.tables import ambush, brawl, give, opened
from tests.web.test_secrets import next_command

TAKEN_BACK = "**Taken back by the GM: this did not happen**"


def post(session, style="discord", language="en", **how):
    draft = draft_post(session, language, **how)
    mark_copied(session, draft)
    return "\n".join(draft.messages[style])


def taken_back(text):
    return text.partition(TAKEN_BACK)[2].strip().partition("\n\n")[0].splitlines()


@pytest.fixture
def session():
    """Ren's hit has been posted."""
    session = opened(ambush(dice={"ren": {"attack": [30], "damage": [9]}}))
    post(session)
    give(session, "ren", "attack", target="bandit-1")
    assert "Ren attacks Bandit 1" in post(session)
    return session


HIT = ["- Ren attacks Bandit 1: 30. Hit.", "- Damage: 9.", "- Bandit 1 is wounded."]


def test_an_undo_is_told_once(session):
    give(session, "gm", "undo")
    assert taken_back(post(session)) == HIT
    give(session, "ren", "delay")
    assert TAKEN_BACK not in post(session)


def test_a_round_that_is_taken_back_is_named_as_its_start(session):
    while session.state.round == 1:
        give(session, session.asking()[0].question.who, "end")
    post(session)
    give(session, "gm", "undo")
    assert taken_back(post(session)) == ["- The start of Round 2"]


def test_an_undo_then_a_redo_takes_nothing_back(session):
    last = post(session)
    give(session, "gm", "undo")
    give(session, "gm", "redo")
    assert post(session) == last


def test_a_redo_after_the_undo_was_posted_is_news_again(session):
    give(session, "gm", "undo")
    post(session)
    give(session, "gm", "redo")
    text = post(session)
    assert "Ren attacks Bandit 1" in text and TAKEN_BACK not in text


def test_another_action_is_told_in_its_place(session):
    give(session, "gm", "undo")
    give(session, "ren", "attack", target="bandit-2")
    text = post(session)
    assert taken_back(text) == HIT
    assert "**Instead**\nRen attacks Bandit 2" in text


def test_an_undo_reaches_several_posts_back_and_survives_a_fight_file(session):
    give(session, "gm", "add", fighter={"name": "Oni", "side": "bandits", "stance": "attack"})
    post(session)
    for _ in range(2):
        give(session, "gm", "undo")
    give(session, "ren", "delay")
    lines = taken_back(post(open_fight_file(Store(), fight_file(session), "fight.json")))
    assert lines[:4] == [*HIT, "- Oni joins the fight."]


def test_what_was_never_posted_or_never_seen_is_not_taken_back(session):
    give(session, "gm", "effect", target="bandit-1", name="Possessed")
    give(session, "gm", "heal", target="ren", amount=1)
    last = post(session)
    give(session, "gm", "damage", target="ren", amount=1)
    for _ in range(3):
        give(session, "gm", "undo")
    give(session, "gm", "heal", target="ren", amount=1)
    assert not draft_post(session, "en").is_new
    assert post(session) == last


def test_showing_or_hiding_a_foe_takes_nothing_back(session):
    for change in ({"show": "numbers"}, {"hidden": True}):
        give(session, "gm", "set", target="bandit-1", **change)
        assert TAKEN_BACK not in post(session)


def test_the_last_post_is_copied_again_in_any_format_or_language(session):
    give(session, "gm", "undo")
    give(session, "ren", "attack", target="bandit-2")
    first = post(session)
    give(session, "gm", "roll", dice="3k2", secret=True)
    forum = post(session, "bbcode", "fr")
    assert "[*]Ren attaque Bandit 1 : 30. Touché." in forum and "[b]À la place[/b]\nRen attaque Bandit 2" in forum
    assert post(session) == first


def test_a_new_question_is_a_new_post_and_the_one_before_stays_at_hand():
    session = opened(ambush(dice={"ren": {"attack": [3]}}))
    give(session, "ren", "attack", target="bandit-1")
    first = post(session)
    give(session, "ren", "end")
    draft = draft_post(session, "en")
    assert draft.is_new and "Ren attacks" not in draft.messages["discord"][0]
    assert draft.previous["discord"] == (first,)


def test_the_whole_fight_can_be_told_again(session):
    assert "Initiative" not in post(session)
    assert "Initiative" in post(session, whole=True)


def test_a_table_state_that_knows_only_how_far_it_copied(session):
    session.amend(posts=(), copied=session.head.position)
    assert not draft_post(session, "en").is_new
    assert "Ren attacks Bandit 1" in draft_post(session, "en").messages["discord"][0]
    give(session, "gm", "undo")
    assert taken_back(post(session)) == HIT


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("encounter", [ambush, brawl])
def test_the_posts_add_up_to_the_players_story(encounter, seed):
    session, random, read = opened(encounter(), seed=seed), Random(seed), []
    for _ in range(60):
        step = random.choice(["play", "play", "play", "undo", "undo", "redo", "secret", "post"])
        try:
            if step == "play" and not session.state.over:
                submit(session, [next_command(session)])
            elif step == "secret":
                give(session, "gm", "roll", dice="3k2", secret=True)
            elif step in ("undo", "redo"):
                give(session, "gm", step)
        except Refused:
            continue
        if step == "post":
            draft, facts = draft_post(session, "en"), list(map(in_brief, View(session, ONLOOKER).facts()))
            mark_copied(session, draft)
            if draft.is_new:
                latest = draft.posts[-1]
                kept = len(read) - len(latest.taken_back)
                assert read[kept:] == list(latest.taken_back)
                read[kept:] = facts[len(facts) - latest.news :]
            assert read == facts
