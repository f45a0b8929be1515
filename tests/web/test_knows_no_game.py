"""The pages know no game: what they show of one comes from its offers and its forms."""

import ast
import dataclasses
import html
import json
import re
from pathlib import Path

import pytest

from escarmouche import web
from escarmouche.engine.commands import Offer
from escarmouche.engine.fields import Field
from escarmouche.engine.table_commands import ENGINE_COMMANDS
from escarmouche.messages import say
from escarmouche.rulesets.l5r.actions.skills import RollSkill, UseSkill
from escarmouche.rulesets.l5r.turn.turns import TurnCommand
from escarmouche.rulesets.registry import RULESETS
from tests.serving import bearer
from tests.tables import ambush

WEB = Path(web.__file__).parent
SOURCES = {
    str(path.relative_to(WEB)): path.read_text(encoding="utf-8")
    for path in WEB.rglob("*")
    if path.suffix in (".py", ".html", ".js") and "vendor" not in path.parts
}
ALSO_PLAIN_WORDS = {"check", "end", "drop", "guard", "prepare"}
"""Such as a style's class, a browser's event or a ring of the map. They are looked for only as a command's `do`."""


def verbs_of_games():
    """All but the engine's commands, and the GM's that every game has."""
    each = [{kind.__struct_config__.tag: kind for kind in rules.commands} for rules in RULESETS.values()]
    shared = {do for do, kind in each[0].items() if kind.by_gm and all(do in verbs for verbs in each)}
    return {do for verbs in each for do, kind in verbs.items() if kind not in ENGINE_COMMANDS} - shared


def found(pattern):
    return [(name, hit[0]) for name, text in SOURCES.items() for hit in re.finditer(pattern, text, re.I)]


def test_no_page_names_a_game_or_its_catalogue():
    assert found("|".join([*RULESETS, "shīdo"])) == []


def test_no_page_names_a_games_command():
    verbs = verbs_of_games()
    assert {"attack", "stance", "react", "condition"} <= verbs
    assert found(rf"""["']({"|".join(verbs - ALSO_PLAIN_WORDS)})["']""") == []
    assert found(rf"""\bdo\b\W{{1,12}}({"|".join(verbs)})["']""") == []


def test_the_pages_reach_fights_only_through_the_service():
    imported = [
        (name, module)
        for name, text in SOURCES.items()
        if name.endswith(".py")
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.Import | ast.ImportFrom)
        for module in (f"{getattr(node, 'module', '')}.{alias.name}" for alias in node.names)
        if re.search(r"escarmouche\.(rulesets|play|storage|visibility|engine\.(loop|outcomes|state\.Fight))\b", module)
    ]
    assert imported == []
    assert found(r"\.sight\b|\._(session|fight|access)\b") == []


class Taunt(TurnCommand, frozen=True, kw_only=True, tag="taunt"):
    insults: int = 0

    has_odds = True

    def act(self, fight, fighter):
        roll = UseSkill(who=self.who, skill="kenjutsu", trait="agility", tn=15 + 5 * self.insults)
        fight.then(RollSkill(self.who, roll))

    @classmethod
    def offers(cls, fight, fighter, known):
        insults = Field("insults", "count", label=say("common.verbatim", text="Insults"))
        yield Offer(cls(who=fighter.id), say("common.verbatim", text="Taunt"), (insults,), place="usual")


@pytest.mark.parametrize("as_player", [False, True])
def test_a_new_command_gets_its_form_and_its_odds(gm, monkeypatch, as_player):
    monkeypatch.setitem(
        RULESETS, "l5r", dataclasses.replace(RULESETS["l5r"], commands=(*RULESETS["l5r"].commands, Taunt))
    )
    fight = gm.post("/api/fights", json=ambush()).json()
    base = f"/fights/{fight['id']}"
    if as_player:
        gm.headers.update(bearer(fight["seats"]["ren"]))
    screen = gm.get(f"{base}/screen").json()["screen"]
    data, form = re.search(r'>Taunt…</summary>\s*<form [^>]*data-command="(.*?)"(.*?)</form>', screen, re.S).groups()
    assert "data-preview" in form
    assert 'Insults <select name="insults">' in form

    plain = json.loads(html.unescape(data))
    rude = plain | {"insults": "2"}
    assert "5k3" in gm.post(f"{base}/rolls", json={"command": rude}).json()["html"]
    odds = gm.post(f"{base}/odds", json={"commands": [plain, rude]}).json()["odds"]
    easy, hard = (int(re.search(r"\d+", one["short"])[0]) for one in odds)
    assert 100 > easy > hard > 0
    assert gm.post(f"{base}/orders", json={"id": "1", "commands": [rude]}).status_code == 200
    assert gm.get(f"/api{base}").json()["rolls"][-1]["tn"] == 25
