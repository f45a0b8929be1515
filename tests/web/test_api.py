"""The JSON API, every reply of which is held against openapi.json."""

import re
from random import Random

import jsonschema
import pytest

from escarmouche.rulesets.registry import RULESETS
from escarmouche.web.app import ROUTES
from tests.playing import random_encounter
from tests.serving import bearer
from tests.tables import ambush, brawl


class Api:
    def __init__(self, client):
        self.client = client
        self.description = client.get("/openapi.json").json()
        self.sent = 0

    def call(self, method, path, token=None, **body):
        reply = self.client.request(method, path, headers=bearer(token) if token else {}, **body)
        operation = self.description["paths"][re.sub(r"(?<=fights/)\w+", "{fight}", path)][method.lower()]
        described = operation["responses"][str(reply.status_code)]
        if "$ref" in described:
            described = self.description["components"]["responses"][described["$ref"].rpartition("/")[2]]
        schema = described["content"]["application/json"]["schema"] | {"components": self.description["components"]}
        jsonschema.Draft202012Validator(schema).validate(reply.json())
        return reply

    def open(self, encounter):
        return self.call("POST", "/api/fights", json=encounter).json()

    def give(self, fight, command, token=None, **more):
        self.sent += 1
        body = {"id": f"c{self.sent}", "command": command, **more}
        return self.call("POST", f"/api/fights/{fight['id']}/commands", token, json=body)


@pytest.fixture
def api(gm):
    return Api(gm)


def test_the_description_has_every_route_and_every_command(api):
    served = {(route.path, method.lower()) for route in ROUTES for method in route.methods - {"HEAD"}}
    described = {
        (path, method) for path, item in api.description["paths"].items() for method in item.keys() - {"parameters"}
    }
    assert described == {(path, method) for path, method in served if path.startswith("/api/")}
    commands = {kind.__struct_config__.tag for rules in RULESETS.values() for kind in rules.commands}
    assert set(api.description["components"]["schemas"]["Command"]["properties"]["do"]["enum"]) == commands


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("rules", RULESETS)
def test_whatever_a_token_is_told_that_it_may_do_is_accepted(api, rules, seed):
    random = Random(seed)
    fight = api.open(random_encounter(rules, random))
    for _ in range(25):
        token = random.choice([None, *fight["seats"].values()])
        if may := api.call("GET", f"/api/fights/{fight['id']}", token).json()["may"]:
            assert api.give(fight, random.choice(may)["command"], token).status_code == 200


def test_an_encounter_opens_as_run_opens_it(api):
    script = [{"who": "ren", "do": "end"}, {"who": "ren", "do": "end"}]
    fight = api.open(ambush(script=script))
    assert (fight["turn"], fight["refused"]["line"], list(fight["seats"])) == ("aiko", 2, ["ren", "aiko"])
    assert api.give(fight, {"who": "aiko", "do": "attack", "target": "bandit-1"}).json()["turn"] == "aiko"


def test_an_id_seen_before_is_not_applied_again(api):
    fight = api.open(brawl())
    replies = [api.give(fight, {"who": "gm", "do": "damage", "target": "guard", "amount": 5}, id="same") for _ in "12"]
    assert [reply.json()["fighters"]["guard"]["health"] for reply in replies] == [45, 45]


def test_each_failure_has_its_status(api):
    fight = api.open(ambush())
    end, path = {"who": "ren", "do": "end"}, f"/api/fights/{fight['id']}/commands"
    assert api.give(fight, end, "wrong").status_code == 401
    assert api.give(fight, end, fight["seats"]["aiko"]).status_code == 403
    assert api.give({"id": "abc"}, end).status_code == 404
    assert api.give(fight, {"who": "aiko", "do": "end"}).json()["code"] == "not_your_turn"
    assert api.give(fight, end, question="old").status_code == 409
    assert api.give(fight, {"who": "ren", "do": "dance"}).status_code == 422
    assert api.give(fight, end, extra=1).status_code == 422
    assert api.call("POST", path, content=b" " * 300_000).status_code == 413
    assert api.call("POST", "/api/fights", content=iter([b" " * 1_000_000] * 6)).status_code == 413
    assert api.call("GET", f"/api/fights/{fight['id']}").json()["turn"] == "ren"


@pytest.mark.parametrize(
    "body",
    [b"", b"[]", b"{", b"\xff", b"[" * 100_000, b'{"id": "a", "command": null}', b'{"id": "\\ud800", "command": {}}'],
)
def test_a_bad_body_is_explained(api, body):
    fight = api.open(ambush())
    assert api.call("POST", f"/api/fights/{fight['id']}/commands", content=body).status_code == 422
    assert api.call("POST", "/api/fights", content=body).status_code == 422


def test_an_encounter_cannot_make_the_server_read_a_file(api, tmp_path):
    (tmp_path / "spy.yaml").write_text("name: Top secret")
    reply = api.call("POST", "/api/fights", json=ambush({"from": str(tmp_path / "spy.yaml")}))
    assert reply.status_code == 422
    assert "Top secret" not in reply.text


def test_the_sheet_of_a_fighter_whose_id_holds_a_slash(gm):
    fight = gm.post("/api/fights", json=ambush({"name": "Twin", "id": "left/right"})).json()
    reply = gm.get(f"/fights/{fight['id']}/fighters/left%2Fright/sheet")
    assert reply.status_code == 200
    assert "Twin" in reply.text
