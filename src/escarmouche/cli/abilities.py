"""`escarmouche abilities`."""

import shutil
from textwrap import fill

import click

from escarmouche.abilities.describing import description
from escarmouche.cli import shared
from escarmouche.engine.names import fold
from escarmouche.messages import Unreadable, say
from escarmouche.rulesets.registry import RULESETS
from escarmouche.text.catalogue import LANGUAGES, Translator

_WIDEST = 120


@click.command("abilities", help=shared.help_text("play.help.abilities"))
@click.argument("words", nargs=-1, metavar="[TEXT]")
@shared.json_option
@shared.lang_option
def command(words: tuple[str, ...], as_json: bool, t: Translator) -> None:
    wanted, found = fold(" ".join(words)).split("_"), []
    stock = [(game, entry) for game in RULESETS.values() for entry in game.vocabulary.compendium().values()]
    for rules, entry in stock:
        own, group = shared.in_words_of(rules.name, t), say(f"{rules.name}.kinds.{entry.kind}")
        school = say("powers.of_school", school=entry.key.rpartition("_")[0])
        names = [Translator(language)(name) for language in LANGUAGES for name in (entry.title, group, school)]
        about = own(description(entry, rules.vocabulary))
        row = {"rules": rules.name, "id": entry.key, "kind": entry.kind, "name": own(entry.title), "description": about}
        found.append((row, own(group), fold(" ".join([entry.key, *names])), fold(about)))
    # What an entry does is searched only when no name matches.
    rows = [(row, kind) for row, kind, names, _ in found if all(word in names for word in wanted)]
    rows = rows or [(row, kind) for row, kind, names, about in found if all(word in names + about for word in wanted)]
    if as_json:
        shared.print_json({"abilities": [row for row, _ in rows]})
        return
    if not rows:
        raise Unreadable(say("play.abilities.none", text=" ".join(words)))
    width, heading = min(shutil.get_terminal_size().columns, _WIDEST), ""
    for row, kind in rows:
        if kind != heading:
            click.secho(f"{chr(10) * bool(heading)}{kind}", underline=True)
            heading = kind
        click.echo(click.style(row["name"], bold=True) + f"  [{row['id']}]")
        click.echo(fill(row["description"] or "", width, initial_indent="  ", subsequent_indent="  "))
