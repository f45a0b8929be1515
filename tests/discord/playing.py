"""Ways to play a simulated server's fight through its controls alone."""

from pathlib import Path

import escarmouche
from escarmouche.importers.encounters import load_encounter
from tests.discord.server import BUTTON, SELECT, controls, labels

PRIMARY, SUCCESS = 1, 3
TYPED = ("", "1", "2", "15", "1k1", "3 ; 2", "athletics", "@everyone **x**", "-4", "é" * 300)


def example(name):
    return load_encounter(Path(escarmouche.__file__).parent / "examples" / f"{name}.yaml")


async def answer(server, person):
    """With the first button that stands out: on the call itself if it has answers, or else in private."""
    await person.click(labels(server.call)[0], on=server.call)
    if person.text.startswith("✓"):
        return
    buttons = [one for one in controls(person.menu, BUTTON) if not one.get("disabled")]
    rows = person.menu.components
    has_stances = len(rows[0]["components"]) > 2 and len(rows) > 2 and rows[1]["components"][0]["type"] == BUTTON
    likely = buttons[len(rows[0]["components"]) :] if has_stances and "turn" in person.text else buttons
    await person.click(likely[0]["label"])
    while not person.text.startswith("✓"):
        await person.click(next(one for one in controls(person.menu, BUTTON) if one["style"] == SUCCESS)["label"])


async def to_the_end(server):
    """Only whoever is pinged ever does anything."""
    for _ in range(300):
        if server.table.view().over:
            return
        await answer(server, server.pinged[0])
    raise AssertionError("the fight does not end")


async def fumble(person, random, avoid=()):
    """Use any control of the person's menu, in any way."""
    usable = [one for one in controls(person.menu) if not one.get("disabled") and one.get("label") not in avoid]
    if not usable or random.random() < 0.05:
        await person.slash("play")
        return
    control = random.choices(usable, [3 if one.get("style") in (PRIMARY, SUCCESS) else 1 for one in usable])[0]
    if control["type"] == SELECT:
        values = [one["value"] for one in control["options"]]
        await person.choose(
            control, random.sample(values, random.randint(control["min_values"], min(control["max_values"], 3)))
        )
    elif await person.click(control["label"]) is None:
        await person.fill(**{box["label"]: random.choice(TYPED) for box in person.last.modal["components"]})
