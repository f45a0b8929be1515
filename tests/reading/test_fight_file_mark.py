"""A fight file is still one after an editor or a chat has had it."""

import json
from pathlib import Path

import pytest

from escarmouche.exports.bundle import is_fight_file, open_fight_file
from escarmouche.storage.store import Store

FIGHT = (Path(__file__).parents[1] / "exports" / "fixtures" / "format-1.json").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(dict(reversed(json.loads(FIGHT).items())), indent=2),
        f"```json\n{FIGHT}\n```\n",
        f"\ufeff# Saturday\r\n// round 2\r\n{FIGHT}",
    ],
    ids=["reordered", "fenced", "commented"],
)
def test_it_opens_the_same(text):
    assert is_fight_file(text.encode())
    assert open_fight_file(Store(), text.encode()).records == open_fight_file(Store(), FIGHT.encode()).records


@pytest.mark.parametrize(
    "text",
    ['# {"escarmouche_fight": 1}\nrules: l5r', json.dumps({"rules": "l5r", "title": '{"escarmouche_fight": 1}'})],
)
def test_an_encounter_that_quotes_the_mark_is_not_one(text):
    assert not is_fight_file(text.encode())
