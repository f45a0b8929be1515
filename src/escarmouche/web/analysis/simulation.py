"""The simulator's pages, for a prepared fight or a live one: an estimate, a comparison, and any fight told in full."""

import asyncio
import re
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import aclosing
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import urlencode
from zlib import crc32

import msgspec
from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from escarmouche.analysis.fairness import MOST_FIGHTS_A_COUNT, MOST_OF_ONE
from escarmouche.analysis.playout import STALEMATE_ROUNDS
from escarmouche.analysis.simulation import USUAL_FIGHTS, fresh_seed
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.schema import MAX_FIGHTERS
from escarmouche.engine.temper import at_the_table
from escarmouche.library.prepared import encounter_of
from escarmouche.messages import Refused, Unreadable, say
from escarmouche.reader.encounter import Encounter, encounter_data
from escarmouche.service import Position, Table
from escarmouche.service.variations import OPTIONS, Variation, subjects, variant, variations
from escarmouche.text.narration import ROUND_FACT, Narrator
from escarmouche.web.access import gm_route, in_turn, site_of
from escarmouche.web.analysis import frames
from escarmouche.web.analysis.frames import Frame, Run
from escarmouche.web.jobs import latest
from escarmouche.web.prepare.encounters import prepared_encounter, prepared_of
from escarmouche.web.rendering import PageTranslator, language_of, page

MOST_FIGHTS = 200_000
_USUAL_FIGHTS = {"estimate": USUAL_FIGHTS, "compare": 1000, "fair": MOST_FIGHTS_A_COUNT}
_MOST_SEED = 999_999
_MOST_FIGHT_SEED = 10**15
_MOST_LINES = 3000
_NUMBER = re.compile(r"[0-9]{1,18}")


class Source(NamedTuple):
    """A prepared `encounter`, or the `position` of a live fight. `pin` finds it again while the table plays on."""

    home: str
    title: str
    rules: Ruleset
    encounter: Encounter | None
    position: Position | None
    pin: dict[str, int]
    keys: tuple[str, ...] = ()
    """Those of the prepared fight's entries, in the order of its sheets."""

    @property
    def round(self) -> int:
        return self.position.round if self.position else 0


class Choice(NamedTuple):
    """What the form for comparing has picked, and could pick."""

    subjects: dict[str, str]
    subject: str
    variations: dict[str, Variation]
    key: str
    values: list[str]


class Wanted(NamedTuple):
    mode: str
    fights: int
    seed: int
    choice: Choice | None


def _whole(request: Request, name: str, least: int, most: int, usual: int | None = None) -> int:
    text = "".join(request.query_params.get(name, "").split())
    if not text and usual is not None:
        return usual
    if not (_NUMBER.fullmatch(text) and least <= int(text) <= most):
        raise Unreadable(say("charts.fault.number", name=say(f"charts.field.{name}"), least=least, most=most))
    return int(text)


async def _source(request: Request) -> Source:
    home = request.url.path.rpartition("/simulate")[0]
    if "encounter" in request.path_params:
        encounter = encounter_of(prepared := prepared_of(request))
        encounter = replace(encounter, setting=at_the_table(encounter.setting))
        return Source(
            home, encounter.title, encounter.rules, encounter, None, {}, tuple(one.key for one in prepared.entries)
        )
    at = _whole(request, "at", 1, _MOST_FIGHT_SEED, 0) or None
    given = request.query_params.get("mark")
    # A mark that is no number matches no position.
    mark = None if given is None else int(given) if _NUMBER.fullmatch(given) else -1

    def held(table: Table) -> Source:
        view, position = table.view(), table.position(at, mark).as_at_the_table()
        return Source(home, view.title, view.rules, None, position, {"at": position.at, "mark": position.mark})

    return await in_turn(request, request.path_params["fight"], held)


def _choice(request: Request, encounter: Encounter) -> Choice:
    """A key that the subject does not have gives way to its first."""
    t, query = PageTranslator(language_of(request)), request.query_params
    everyone = subjects(encounter, t)
    subject = query.get("subject", next(iter(everyone)))
    if subject not in everyone:
        raise Unreadable(say("charts.fault.subject"))
    offered = variations(encounter, subject, t)
    key = query["key"] if query.get("key") in offered else next(iter(offered))
    ticked = query.getlist("value") if key == query.get("key") else []
    return Choice(everyone, subject, offered, key, [value for value in offered[key].values if value in ticked])


def _wanted(request: Request, source: Source) -> Wanted:
    choice = _choice(request, source.encounter) if source.encounter else None
    mode = request.query_params.get("mode", "") if choice else ""
    mode = mode if mode in _USUAL_FIGHTS else "estimate"
    if choice and mode == "compare" and not choice.values:
        raise Unreadable(say("charts.fault.no_values"))
    if choice and mode == "fair" and choice.subject == OPTIONS:
        raise Unreadable(say("charts.fault.subject"))
    fights = _whole(request, "fights", 1, MOST_FIGHTS, _USUAL_FIGHTS[mode])
    return Wanted(mode, fights, _whole(request, "seed", 0, _MOST_SEED, fresh_seed()), choice)


async def simulation_page(request: Request) -> Response:
    source = await _source(request)
    wanted = _wanted(request, source)
    asked: list[tuple[str, object]] = [*source.pin.items()]
    if (choice := wanted.choice) and wanted.mode != "estimate":
        asked += [("mode", wanted.mode), ("subject", choice.subject), ("key", choice.key)]
        asked += [("value", value) for value in choice.values]
    usual, state = _USUAL_FIGHTS[wanted.mode], encounter_data(source.encounter) if source.encounter else source.pin
    return page(
        request,
        "analysis/simulation.html",
        source=source,
        wanted=wanted,
        asked=asked,
        stream=f"{source.home}/simulate/run?{urlencode([*asked, ('fights', wanted.fights), ('seed', wanted.seed)])}",
        sizes=sorted({usual, 5 * usual, 50 * usual, wanted.fights}),
        most_of_one=MOST_OF_ONE,
        stamp=crc32(msgspec.json.encode([language_of(request), state])),
    )


async def choices(request: Request) -> Response:
    return page(request, "analysis/choices.html", choice=_choice(request, prepared_encounter(request)))


def _job(source: Source, wanted: Wanted, language: str) -> Callable[[], Iterable[Frame]]:
    replay = f"{source.home}/simulate/replay?" + "".join(f"{name}={value}&" for name, value in source.pin.items())
    run, choice = Run(language, wanted.fights, wanted.seed, replay), wanted.choice
    if source.position:
        return partial(frames.one_fight, run, source.position)
    assert source.encounter
    assert choice
    data = encounter_data(source.encounter)
    if wanted.mode == "fair":
        adopt = f"{source.home}/fighters/{source.keys[int(choice.subject)]}/count"
        return partial(frames.fair_fight, run, data, choice.subject, adopt)
    if wanted.mode == "compare":
        return partial(frames.comparison, run, data, choice.subject, choice.key, choice.values)
    return partial(frames.prepared_fight, run, data)


async def running(request: Request) -> Response:
    """The simulation lasts as long as this stream is read."""
    source, t = await _source(request), PageTranslator(language_of(request))
    job = _job(source, _wanted(request, source), t.tag)

    async def closing() -> bool:
        return site_of(request).hub.closing

    async def events() -> AsyncIterator[bytes]:
        try:
            async with aclosing(latest(job, t.tag, closing)) as shown:
                async for html, done, total in shown:
                    count = t("charts.run.count" if total in (None, done) else "charts.run.of", done=done, total=total)
                    yield _event({"html": html, "done": done, "total": total, "count": count})
        except Refused as error:
            yield _event({"error": t(error.message)})

    return StreamingResponse(events(), media_type="text/event-stream", headers={"X-Accel-Buffering": "no"})


def _event(data: dict[str, Any]) -> bytes:
    return b"data: " + msgspec.json.encode(data) + b"\n\n"


async def replay_page(request: Request) -> Response:
    source, t = await _source(request), PageTranslator(language_of(request))
    seed, encounter, changed = _whole(request, "fight", 0, _MOST_FIGHT_SEED), source.encounter, ""
    asked: dict[str, object] = dict(source.pin)
    if encounter and "value" in request.query_params:
        choice = _choice(request, encounter)
        variation = choice.variations[choice.key]
        # The search for a fair fight tries counts that the form does not offer.
        values = [str(_whole(request, "value", 1, MAX_FIGHTERS))] if choice.key == "count" else choice.values
        if not values:
            raise Unreadable(say("charts.fault.no_values"))
        encounter = variant(encounter, choice.subject, choice.key, values[0])
        value = variation.values.get(values[0], values[0])
        changed = t("charts.replay.changed", subject=choice.subjects[choice.subject], key=variation.label, value=value)
        asked |= {"subject": choice.subject, "key": choice.key, "value": values[0]}

    def narrated() -> Response:
        start = Position.of(encounter) if encounter else source.position
        assert start
        end = start.replay(seed)
        narrator = Narrator(t.tag, end.names)
        narrator.t = t
        lines = [(fact, *narrator.around_roll(fact), fact.key == ROUND_FACT) for fact in end.facts[:_MOST_LINES]]
        context: dict[str, Any] = {"end": end, "lines": lines, "left_out": len(end.facts) - len(lines)}
        return page(
            request,
            "analysis/replay.html",
            source=source,
            seed=seed,
            changed=changed,
            asked=asked,
            stalemate=STALEMATE_ROUNDS,
            **context,
        )

    return await asyncio.to_thread(narrated)


routes: list[Route] = [
    gm_route("/encounters/{encounter}/simulate/choices", choices),
    *(
        gm_route(f"{home}/simulate{tail}", handler)
        for home in ("/encounters/{encounter}", "/fights/{fight}")
        for tail, handler in (("", simulation_page), ("/run", running), ("/replay", replay_page))
    ),
]
