"""`escarmouche backup`."""

from contextlib import closing
from pathlib import Path

import click

from escarmouche.cli import shared
from escarmouche.messages import Unreadable, say
from escarmouche.service.backups import back_up
from escarmouche.storage.backup_files import Contents, contents_of_backup
from escarmouche.storage.store import DATABASE_NAME, Store, data_folder
from escarmouche.text.catalogue import Translator


@click.command("backup", help=shared.help_text("backups.help.backup"))
@shared.file_argument
@shared.data_option
@shared.lang_option
def command(file: Path, data: Path | None, t: Translator) -> None:
    folder = data or data_folder()
    if not (folder / DATABASE_NAME).exists():
        raise Unreadable(say("backups.error.no_database", folder=str(folder)))
    with closing(Store(folder, lambda notice: click.echo(t(notice), err=True))) as store:
        back_up(store, file)
    contents = contents_of_backup(file) or Contents(0, 0, 0)
    click.echo(t("backups.written", path=str(file), contents=contents.in_words()))
