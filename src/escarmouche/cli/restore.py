"""`escarmouche restore`."""

from pathlib import Path

import click

from escarmouche.cli import shared
from escarmouche.service.backups import restore_folder
from escarmouche.storage.store import data_folder
from escarmouche.text.catalogue import Translator


@click.command("restore", help=shared.help_text("backups.help.restore"))
@shared.file_argument
@shared.data_option
@shared.lang_option
def command(file: Path, data: Path | None, t: Translator) -> None:
    restored = restore_folder(data or data_folder(), file, lambda notice: click.echo(t(notice), err=True))
    click.echo(t("backups.restored", contents=restored.contents.in_words()))
    if restored.replaced:
        click.echo(t("backups.replaced_kept", path=str(restored.replaced)))
