"""An encounter in a file, whose fighters may come `from` other files."""

from pathlib import Path

from escarmouche.importers.characters import beside, source_of
from escarmouche.reader.decoding import file_content
from escarmouche.reader.documents import read_document
from escarmouche.reader.encounter import Encounter, encounter_in
from escarmouche.reader.fighters import Library


def load_encounter(path: Path, *, library: Library | None = None) -> Encounter:
    source = source_of(path)
    return encounter_in(read_document(file_content(path), source), source, beside(path, library))
