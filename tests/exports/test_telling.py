import re

import pytest

from escarmouche.exports.markup import BBCODE, MARKDOWN
from escarmouche.exports.posts import post_messages
from escarmouche.exports.story import story
from escarmouche.exports.totals import harm_by_round, totals
from escarmouche.play.viewers import GM_VIEWER, ONLOOKER
from escarmouche.visibility.views import View
from tests.exports.helpers import after_random_play, ambush
from tests.playing import RULES

STYLES = ("markdown", "bbcode", "html")
HOSTILE = "@everyone <@1> **x** [url=http://a.io]y[/url] <script> www.a.io :tada:"


def for_players(session, language="en"):
    posts = [text for style in ("discord", "bbcode") for text in post_messages(session, language, style, 0)]
    return [*posts, *(story(session, ONLOOKER, language, style) for style in STYLES)]


def test_a_post_tells_what_is_new_and_what_is_asked():
    session = ambush()
    (post,) = post_messages(session, "en", "discord", 3)
    assert "Goro attacks Ren" in post
    assert "Ren attacks Goro" not in post
    assert "Order: Ren, Goro." in post
    assert "Full Attack" in post.splitlines()[-1]


def test_a_post_says_what_to_roll():
    script = [{"who": "gm", "do": "set", "target": "ren", "real_dice": True}]
    session = ambush(script=script)
    transaction = session.begin()
    transaction.do(next(one.command for one in View(session).offers("ren") if one.command.do == "attack"))
    session.commit(transaction)
    assert post_messages(session, "fr", "bbcode", 0)[0].endswith("attaque. 4g2 (Kenjutsu 2 + Agilité 2)[/b]")


def test_secrets_change_nothing_of_what_the_players_get():
    others = [{"name": "Ninja", "side": "Shadows", "hidden": True, "arrives": 9}, {"name": "Oni", "arrives": 5}]
    secretive = ambush(foe={"notes": "A coward", "skills": {"kenjutsu": 7}, "armor": "ashigaru"}, others=others)
    assert for_players(secretive) == for_players(ambush())
    assert "Ninja" in story(secretive, GM_VIEWER, "en", "html")


def test_users_text_stays_text():
    session = ambush(hero=HOSTILE, title=HOSTILE)
    discord, forum, markdown, bbcode, page = for_players(session)
    for text in (discord, forum, markdown, bbcode):
        assert not re.search(r"@\w|<@|://|\w\.io|:tada:|<script", text)
    assert not any("**x" in text or re.search(r"(?<!\\)\[url", text) for text in (discord, markdown))
    assert not any("[url" in text or "[/url" in text for text in (forum, bbcode))
    assert not re.search(r"<script|style=", page)
    assert page.count("<style>") == 1


@pytest.mark.parametrize(
    ("text", "safe"),
    [("# A", r"\# A"), ("- A", r"\- A"), ("1. A", r"1\. A"), ("A\n> B", r"A \> B"), ("L'Œil-1", "L'Œil-1")],
)
def test_no_name_starts_a_block(text, safe):
    assert MARKDOWN.escape(text) == safe
    assert "\n" not in BBCODE.escape(text)


def test_discord_messages_are_cut_between_lines_and_lose_nothing():
    rolls = [{"who": "gm", "do": "roll", "dice": "d20", "text": f"line {n} " + "🎲" * 40} for n in range(60)]
    messages = post_messages(ambush(script=rolls), "en", "discord", 0)
    assert len(messages) > 2
    assert all(len(message.encode("utf-16-le")) < 4000 for message in messages)
    assert re.findall(r"^line (\d+) 🎲{40}: d20 → \d+\.$", "\n".join(messages), re.MULTILINE) == list(
        map(str, range(60))
    )


def test_a_line_too_long_for_one_message_is_never_cut_inside_an_escape():
    messages = post_messages(ambush(script=[{"who": "ren", "do": "act", "text": "*" * 2000}]), "en", "discord", 0)
    assert max(map(len, messages)) < 2000
    assert sum(message.count(r"\*") for message in messages) == 2000


def test_totals_and_the_chart_follow_the_blows():
    session = ambush(script=[{"who": "gm", "do": "heal", "target": "ren", "amount": 2}])
    gm, players = View(session), View(session, ONLOOKER)
    assert [one[1:] for one in totals(gm)] == [(1, 9, 9, 7), (1, 7, 7, 9)]
    assert [one[1:] for one in totals(players)] == [(1, None, None, 7), (None,) * 4]
    assert harm_by_round(session, gm) == {"ren": [0, 7, 5], "goro": [0, 9, 9]}
    assert harm_by_round(session, players) == {"ren": [0, 7, 5]}


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("rules", RULES)
def test_any_fight_can_be_told_without_naming_the_unseen(rules, seed):
    session, language = after_random_play(rules, seed), ("fr", "en")[seed % 2]
    fighters = session.state.fighters.values()
    seen = " ".join(one.name for one in fighters if not one.unseen)
    secrets = [one.name for one in fighters if one.unseen and one.name not in seen]
    assert not [name for text in for_players(session, language) for name in secrets if name in text]
    assert all(one.name in story(session, GM_VIEWER, language, "html") for one in fighters)
