"""Offers as forms and buttons."""

import zlib
from collections.abc import Iterable
from typing import Any, NamedTuple

from escarmouche.engine.commands import BlankForm, Offer
from escarmouche.engine.fields import Field
from escarmouche.reader.encounter import plain_data
from escarmouche.service import View
from escarmouche.web.form_parts import as_chips


class Form(NamedTuple):
    """`id` stays the same for as long as what is typed in it is worth keeping. `rare` fields are folded away."""

    id: str
    offer: Offer
    command: dict[str, Any]
    fields: tuple[Field, ...]
    rare: tuple[Field, ...]
    is_blank: bool = False

    @property
    def own(self) -> list[str]:
        return [self.key(field) for field in self.offer.fields if field.own]

    @property
    def ticks(self) -> list[str]:
        return [self.key(field) for field in self.offer.fields if field.alike]

    @property
    def unusual(self) -> list[Field]:
        """The fields whose unusual choices are folded away with the rare ones."""
        return [field for field in self.fields if as_chips(field) and any(one.unusual for one in field.choices)]

    def key(self, field: Field) -> str:
        return self.offer.key(field)

    def value(self, field: Field) -> Any:
        return self.offer.value(field)


class Blank(NamedTuple):
    """A blank form on a page. `foe` is whom the fighter would most likely aim at."""

    id: str
    blank: BlankForm
    foe: str | None = None
    is_blank: bool = True

    def key(self, field: Field) -> str:
        return field.name

    def value(self, field: Field) -> Any:
        return self.foe if field.aims and self.foe else self.blank.value(field)

    def suggested(self, field: Field) -> Any:
        aim = next((self.value(one) for one in self.blank.fields if one.aims), None)
        return aim if field.suggests == "foe" else self.blank.command["who"]


def forms_for(view: View, offers: Iterable[Offer], scope: str) -> list[Form]:
    return forms_of(offers, scope, for_gm=view.viewer.is_gm)


def forms_of(offers: Iterable[Offer], scope: str, *, for_gm: bool) -> list[Form]:
    return [_form(offer, scope, for_gm) for offer in offers]


def _form(offer: Offer, scope: str, for_gm: bool) -> Form:
    fields = [field for field in offer.fields if for_gm or not field.ruled]
    usual, rare = tuple(one for one in fields if not one.rare), tuple(one for one in fields if one.rare)
    return Form(_form_id(scope, offer.command.who, offer.label), offer, plain_data(offer.command), usual, rare)


def blanks_for(forms: Iterable[BlankForm], scope: str, foe: str | None = None) -> list[Blank]:
    return [Blank(_form_id(scope, form.label, [field.name for field in form.fields]), form, foe) for form in forms]


def _form_id(*parts: object) -> str:
    return f"form-{zlib.crc32(repr(parts).encode()):x}"


def move_on_map(view: View, who: str) -> dict[str, Any] | None:
    """The command that a drag of this fighter's token gives, and the field that takes the point."""
    for offer in view.offers(who):
        for field in offer.fields:
            if field.kind == "point":
                return {"verb": {"who": who, "do": offer.command.do}, "field": field.name}
    return None
