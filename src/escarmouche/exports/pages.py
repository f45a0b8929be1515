"""Standalone pages to print: no script, one style sheet inside, and every value escaped."""

from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from escarmouche.text.catalogue import Translator


@cache
def _environment() -> Environment:
    loader = PackageLoader("escarmouche.exports")
    return Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)


def page(name: str, t: Translator, title: str, **values: Any) -> str:
    return _environment().get_template(f"{name}.html").render(t=t, title=title, kind=name, **values)
