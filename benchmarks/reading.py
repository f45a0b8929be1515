"""Whether reading and saving take time in proportion to their input. Exits with 1 if one does not.

Each is timed on an input, then on one ten times larger: a ratio near 10 is linear, and one near 100 quadratic.
"""

import secrets
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path

from escarmouche.campaign.updates import add_imported
from escarmouche.importers.characters import import_characters
from escarmouche.library.campaigns import first_campaign
from escarmouche.messages import Unreadable
from escarmouche.reader.encounter import read_command, read_sheet
from escarmouche.reader.entries import read_entry
from escarmouche.rulesets.registry import RULESETS
from escarmouche.storage.store import Store

LIMIT = 25
RUNS = 3
LENGTH = 1500
LONG = 5000
FORMULA = 115  # A formula over 1,200 characters is refused unread.
L5R = RULESETS["l5r"]
SAMURAI = "Nom : A\nAir 2, Terre 2, Vide 2\n"
SHIDO = "Nom : A\nAgilité : 2\nPV : 9\nMaîtrise : 1\n"
LABELS = (
    *(f"{SAMURAI}{label} : " for label in ("Compétences", "Armes", "Équipement", "Attaque", "Blessures", "École")),
    *(f"{SHIDO}{label} : " for label in ("Techniques", "Équipement")),
    SAMURAI,
)
FILLERS = (
    "_",
    " ",
    "(",
    "[b",
    "*",
    "~",
    "1",
    "1 ",
    "a",
    "Air ",
    "Air 2 ",
    "+1 ",
    "1g1 ",
    "a,",
    "\u0323\u0301",
    "[td]",
    "\nA 1",
)

Job = Callable[[int], Callable[[], object]]
"""From a scale, 1 or 10, what to time."""


def post(start: str, filler: str, scale: int, length: int = LENGTH) -> Callable[[], object]:
    return partial(import_characters, f"{start}x{filler * (scale * length // len(filler))}x 1".encode())


def position(scale: int) -> Callable[[], object]:
    return partial(read_command, L5R, {"who": "a", "do": "move", "to": f"1{' ' * scale * LONG}x;2"})


def accents(key: str, scale: int) -> Callable[[], object]:
    word = "a" + "\u0301" * (scale * LONG // 2) + "\u0323" * (scale * LONG // 2) + secrets.token_hex(4)  # Never cached.
    return partial(read_command, L5R, {"who": "a", "do": "attack", key: word})


def formula(start: str, filler: str, scale: int) -> Callable[[], object]:
    when = f"{start}{filler * (scale * FORMULA // len(filler))}x"
    return partial(read_entry, L5R, {"name": "Essai", "rules": [{"to": "attack", "add": 1, "when": when}]})


def roster(scale: int) -> Callable[[], object]:
    rows = "".join(f"Garde {number};2;3;Yari\n" for number in range(50 * scale))
    return partial(import_characters, f"Nom;Rang;Lances;Armes\n{rows}".encode())


def saving(stores: ExitStack, name: str, scale: int) -> Callable[[], object]:
    arrivals = [(first_campaign(L5R), read_sheet(L5R, {"name": name.format(number)})) for number in range(50 * scale)]
    folder = Path(stores.enter_context(tempfile.TemporaryDirectory()))
    return partial(add_imported, stores.enter_context(closing(Store(folder))), arrivals)


def seconds(job: Job, scale: int) -> float:
    times = []
    for _ in range(RUNS):
        work, start = job(scale), time.process_time()
        with suppress(Unreadable):
            work()
        times.append(time.process_time() - start)
    return min(times)


def measured(name: str, job: Job) -> tuple[float, str]:
    small, large = seconds(job, 1), seconds(job, 10)
    return large / small, f"{name}: {small * 1000:.2f} ms, then {large * 1000:.2f} ms"


def main() -> int:
    stores = ExitStack()
    jobs: dict[str, Job] = {
        "a position full of spaces": position,
        "a post full of underscores": partial(post, SAMURAI, "_", length=LONG),
        "a command's name full of accents": partial(accents, "do"),
        "a bonus full of accents": partial(accents, "bonus"),
        "a roster of 50, then 500": roster,
        "saving 50 characters, then 500": partial(saving, stores, "Garde {}"),
        "saving 50 namesakes, then 500": partial(saving, stores, "Garde"),
    }
    with stores:
        results = [measured(name, job) for name, job in jobs.items()]
    formulas = [
        measured(f"a formula with {filler!r} after {start!r}", partial(formula, start, filler))
        for start in ("«", '"', "arme est (", "autre", "")
        for filler in (*FILLERS, "«")
    ]
    results += sorted(formulas)[-2:]
    posts = [
        measured(f"{filler!r} after {start.splitlines()[-1]!r}", partial(post, start, filler))
        for start in LABELS
        for filler in FILLERS
    ]
    results += [(ratio, f"among the worst of {len(posts)} posts, {text}") for ratio, text in sorted(posts)[-5:]]
    for ratio, text in results:
        print(f"{text}: ratio {ratio:.1f} (at most {LIMIT})")
    return int(max(results)[0] > LIMIT)


if __name__ == "__main__":
    sys.exit(main())
