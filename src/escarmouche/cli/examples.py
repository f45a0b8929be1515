"""`escarmouche examples`."""

import click

from escarmouche.cli import shared
from escarmouche.importers.encounters import load_encounter
from escarmouche.messages import Unreadable, say
from escarmouche.reader.examples import examples
from escarmouche.text.catalogue import Translator


@click.command("examples", help=shared.help_text("play.help.examples"))
@click.argument("name", required=False)
@shared.json_option
@shared.lang_option
def command(name: str | None, as_json: bool, t: Translator) -> None:
    paths = {path.stem: path for path in examples()}
    if name is not None:
        wanted = name.lower().removeprefix("examples/").removesuffix(".yaml")
        if wanted not in paths:
            raise Unreadable(say("play.examples.unknown", name=name, choices=list(paths)))
        text = paths[wanted].read_text(encoding="utf-8")
        if as_json:
            shared.print_json({"name": wanted, "text": text})
        else:
            click.echo(text, nl=False)
        return
    listed = [
        {"name": stem, "title": load_encounter(path).title, "about": t(f"play.example.{stem}")}
        for stem, path in paths.items()
    ]
    if as_json:
        shared.print_json({"examples": listed})
        return
    width = max(map(len, paths))
    for entry in listed:
        click.echo(f"{entry['name']:{width}}  {entry['title']}\n{'':{width}}  {entry['about']}")
    click.echo("\n" + t("play.examples.how"))
