"""`escarmouche serve`."""

import threading
import webbrowser
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from escarmouche.cli import shared
from escarmouche.cli.closing import on_closing
from escarmouche.cli.running import Address, Running, claim
from escarmouche.text.catalogue import Translator

if TYPE_CHECKING:
    from escarmouche.reader.encounter import Encounter
    from escarmouche.service import Tables


@click.command("serve", help=shared.help_text("web.serve.help"))
@shared.optional_file_argument
@click.option("--port", type=click.IntRange(0, 65535), help=shared.help_text("web.serve.port"))
@click.option("--lan", is_flag=True, help=shared.help_text("web.serve.lan"))
@click.option("--public-url", metavar="URL", help=shared.help_text("web.serve.public_url"))
@click.option("--no-browser", is_flag=True, help=shared.help_text("web.serve.no_browser"))
@shared.data_option
@shared.seed_option
@shared.lang_option
def command(
    file: Path | None,
    port: int | None,
    lan: bool,
    public_url: str | None,
    no_browser: bool,
    data: Path | None,
    seed: int | None,
    t: Translator,
) -> None:
    from escarmouche.storage.store import data_folder
    from escarmouche.web.public_address import public_origin

    folder, language = data or data_folder(), click.get_current_context().meta["language"]
    origin = public_origin(public_url) if public_url else None
    encounter = shared.encounter_from(file.resolve() if file.exists() else file, t, data) if file else None
    flags = {"lan": lan, "public_url": origin, "language": language, "seed": None if seed is None else str(seed)}
    with claim(folder, port, flags) as found:
        if isinstance(found, Running):
            link = _link_to(found.address, folder, encounter, seed, t)
            click.echo(t("launch.already_open", link=link))
            _say_where_players_go(found.origins, t)
            if not no_browser:
                webbrowser.open(link)
            return

        from escarmouche.web.server import listen, serve
        from escarmouche.web.site import Site

        with closing(shared.open_store(folder, t)) as store:
            site = Site(store, language=language, lan=lan, public_url=origin, seed=seed)
            listener = listen(site, port)
            link = site.gm_link() + (_fight_from(encounter, site.tables, t) if encounter else "")
            if found:
                found(Address(site.port, site.gm_token))

            def announce() -> None:
                click.echo(t("web.serve.open", link=link))
                _say_where_players_go(site.player_origins(), t)
                click.echo(t("launch.keep_open", folder=str(folder)))
                if not no_browser:  # Some browsers do not return until they are closed.
                    threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()

            # A second table leaves Discord to the first, or everything would be posted twice.
            serve(site, listener, announce, on_closing, with_discord=found is not None)
    click.echo(t("web.serve.stopped"))


def _link_to(table: Address, folder: Path, encounter: "Encounter | None", seed: int | None, t: Translator) -> str:
    """The fight is put in the database from here, as `play` does: a table opens no file at anyone's request."""
    from escarmouche.service import Tables
    from escarmouche.web.site import join_link

    link = join_link(f"http://127.0.0.1:{table.port}", table.token)
    if encounter is None:
        return link
    with closing(shared.open_store(folder, t)) as store:
        return link + _fight_from(encounter, Tables(store, seed=seed), t)


def _fight_from(encounter: "Encounter", tables: "Tables", t: Translator) -> str:
    """The end of the GM's link. The same command after a restart must find the fight where it was left."""
    going = tables.unfinished(encounter.source)
    if going:
        click.echo(t("web.serve.resumed"))
    return f"&fight={going[0].id if going else tables.start(encounter)}"


def _say_where_players_go(origins: list[str], t: Translator) -> None:
    if origins:
        click.echo(t("web.serve.shared", origins=origins))
