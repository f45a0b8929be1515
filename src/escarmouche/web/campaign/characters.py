"""A saved character over time: its versions, the sheet that its player has sent, and where it belongs."""

from typing import Literal

import msgspec
from msgspec import Struct
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from escarmouche.campaign.proposals import Proposal, drop_proposal, proposals
from escarmouche.campaign.updates import apply_update, update_by
from escarmouche.engine.schema import Name
from escarmouche.engine.sheets import CharacterState
from escarmouche.library.characters import bring_back_version, characters, settle_in
from escarmouche.library.differences import differences
from escarmouche.library.history import history_of
from escarmouche.messages import Refused, say
from escarmouche.reader.reading import read
from escarmouche.web.access import gm_route, json_of, site_of
from escarmouche.web.prepare.library import character_of
from escarmouche.web.prepare.sheet_forms import labelling_faults
from escarmouche.web.rendering import page, translator

_DONE = {"refresh": True, "close": True}


class _Version(Struct):
    until: str


class _Move(Struct):
    campaign: Name


class _Accepting(Struct):
    """`sent` says which sheet the GM was shown."""

    sent: str
    answers: dict[str, Literal["kept", "file"]] = {}


def _done(request: Request, key: str, name: str) -> Response:
    return JSONResponse({**_DONE, "notice": translator(request)(f"campaign.notice.{key}", name=name)})


async def versions(request: Request) -> Response:
    """Each with what bringing it back would change."""
    character = character_of(request)
    rules, sheet = character.rules, character.sheet
    keys = set(sheet.__struct_fields__) - set(sheet.keys_of(CharacterState))
    earlier = [
        (one.until, differences(rules, sheet, msgspec.convert(one.sheet, rules.sheet), keys))
        for one in reversed(history_of(site_of(request).store, character.id).versions)
    ]
    return page(request, "campaign/versions.html", character=character, versions=earlier)


@labelling_faults
async def bring_back(request: Request) -> Response:
    wanted, character, store = read(await json_of(request), _Version), character_of(request), site_of(request).store
    bring_back_version(store, character, wanted.until)
    return _done(request, "version_back", character.sheet.name)


async def restore(request: Request) -> Response:
    store = site_of(request).store
    for character in characters(store, id=request.path_params["id"], kind="deleted"):
        return _done(request, "restored", settle_in(store, character, character.campaign))
    return JSONResponse(_DONE)


async def move_form(request: Request) -> Response:
    character, campaigns = character_of(request), site_of(request).tables.campaigns.all()
    others = [one for one in campaigns if one.rules is character.rules and one.id != character.campaign.id]
    return page(request, "campaign/move.html", character=character, campaigns=others)


async def move(request: Request) -> Response:
    wanted, site = read(await json_of(request), _Move), site_of(request)
    name = settle_in(site.store, character_of(request), site.tables.campaigns.get(wanted.campaign))
    return _done(request, "moved", name)


def _proposal_of(request: Request) -> Proposal:
    character = character_of(request)
    for one in proposals(site_of(request).store, character.campaign):
        if one.character.id == character.id:
            return one
    raise Refused(say("campaign.refusal.proposal_gone"))


async def review(request: Request) -> Response:
    proposal = _proposal_of(request)
    update = update_by(site_of(request).store, proposal.character, proposal.sheet)
    return page(request, "campaign/proposal.html", proposal=proposal, update=update)


@labelling_faults
async def accept(request: Request) -> Response:
    wanted, proposal, store = read(await json_of(request), _Accepting), _proposal_of(request), site_of(request).store
    if wanted.sent != str(proposal.sent):
        raise Refused(say("campaign.refusal.proposal_changed"))
    with store.writing():
        sheet = apply_update(store, proposal.character, proposal.sheet, wanted.answers)
        drop_proposal(store, proposal.character.id)
    return _done(request, "accepted", sheet.name)


async def turn_down(request: Request) -> Response:
    drop_proposal(site_of(request).store, request.path_params["id"])
    return JSONResponse(_DONE)


_ONE = "/library/characters/{id}"

routes = [
    gm_route(_ONE + "/versions", versions),
    gm_route(_ONE + "/versions", bring_back, "POST"),
    gm_route(_ONE + "/restore", restore, "POST"),
    gm_route(_ONE + "/move", move_form),
    gm_route(_ONE + "/move", move, "POST"),
    gm_route(_ONE + "/proposal", review),
    gm_route(_ONE + "/proposal", accept, "POST"),
    gm_route(_ONE + "/proposal/turn-down", turn_down, "POST"),
]
