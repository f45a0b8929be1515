"""Short ways to read some text and see what came of it."""

import json

import pytest

from escarmouche.importers.characters import import_characters
from escarmouche.messages import Unreadable
from escarmouche.reader.encounter import plain_data, read_encounter
from escarmouche.rulesets.registry import RULESETS
from escarmouche.text.catalogue import LANGUAGES, Translator

L5R, SHIDO = RULESETS["l5r"], RULESETS["shido"]


def as_bytes(content):
    if isinstance(content, dict | list):
        content = json.dumps(content, indent=1)
    return content.encode() if isinstance(content, str) else content


def encounter(content, **options):
    return read_encounter(as_bytes(content), **options)


def imported(content, **options):
    result = import_characters(as_bytes(content), **options)
    for language in LANGUAGES:
        assert all(Translator(language)(warning) for warning in result.warnings)
    return result


def only_sheet(content, **options):
    (sheet,) = imported(content, **options).sheets
    return plain_data(sheet)


def summary(content):
    result = imported(content)
    return result.rules.summary(result.rules.setting(), result.sheets[0])


def pools(content):
    return [(weapon["attack"], weapon["damage"]) for weapon in summary(content)["weapons"]]


def warned(content):
    """The arguments of each warning, by its code."""
    return {warning.code: warning.args for warning in imported(content).warnings}


def unread(content):
    """The passages quoted as not read, in whole or in part."""
    return [warning.args["text"] for warning in imported(content).warnings if ".unread." in warning.key]


def faults(read, *arguments, **options):
    with pytest.raises(Unreadable) as raised:
        read(*arguments, **options)
    assert_clear(raised.value)
    return raised.value.faults


def codes(read, *arguments, **options):
    return [fault.message.code for fault in faults(read, *arguments, **options)]


def assert_clear(error):
    assert error.faults
    for language in LANGUAGES:
        for fault in error.faults:
            assert Translator(language).fault(fault).encode()
