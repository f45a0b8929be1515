"""`escarmouche serve`."""

import threading
import webbrowser
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import click

from escarmouche.cli import shared
from escarmouche.cli.closing import on_closing
from escarmouche.messages import Unreadable, say
from escarmouche.text.catalogue import Translator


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
    from escarmouche.web.server import listen, serve
    from escarmouche.web.site import Site

    origin = _origin(public_url) if public_url else None
    encounter = shared.encounter_from(file.resolve() if file.exists() else file, t, data) if file else None
    with closing(shared.open_store(data or data_folder(), t)) as store:
        site = Site(store, language=click.get_current_context().meta["language"], lan=lan, public_url=origin, seed=seed)
        listener = listen(site, port)
        link = site.gm_link()
        if encounter:
            # The same command after a restart must find the fight where it was left.
            going = site.tables.unfinished(encounter.source)
            link += f"&fight={going[0].id if going else site.tables.start(encounter)}"
            if going:
                click.echo(t("web.serve.resumed"))

        def announce() -> None:
            click.echo(t("web.serve.open", link=link))
            if origins := site.player_origins():
                click.echo(t("web.serve.shared", origins=origins))
            click.echo(t("web.serve.stop", folder=str(data or data_folder())))
            if not no_browser:  # Some browsers do not return until they are closed.
                threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()

        serve(site, listener, announce, on_closing)
    click.echo(t("web.serve.stopped"))


def _origin(url: str) -> str:
    try:
        parts = urlsplit(url.strip().lower())
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.path in ("", "/") and parts.port != 0
    except ValueError:
        sound = False
    if not sound or parts.query or parts.fragment or parts.username:
        raise Unreadable(say("web.serve.bad_url", url=url))
    return f"{parts.scheme}://{parts.netloc}".removesuffix({"http": ":80", "https": ":443"}[parts.scheme])
