"""Offers as forms and buttons."""

import zlib
from collections.abc import Iterable
from itertools import islice
from typing import Any, NamedTuple

from msgspec.structs import replace

from escarmouche.engine.commands import Field, Offer
from escarmouche.reader.encounter import plain_data
from escarmouche.visibility.views import View

_NOT_THE_MOMENT = ("question_open", "not_your_turn", "resume_first", "fight_over", "not_fighting")
_RARE_FIELDS = ("throw_far", "pull", "bonus", "tn_bonus", "no_dodge", "distance")
_RULED_FIELDS = ("tn", "difficulty", "against")
_PLANNABLE = ("attack", "cast", "act", "skill", "move", "end")
_CHIP_FIELDS = ("target", "partner", "technique", "partner_technique", "weapon")
_MOST_CHIPS = 24
_RECENT_FACTS = 200


class Form(NamedTuple):
    """`id` stays the same for as long as what is typed in it is worth keeping. `rare` fields are folded away."""

    id: str
    offer: Offer
    command: dict[str, Any]
    fields: tuple[Field, ...]
    rare: tuple[Field, ...]

    @property
    def do(self) -> str:
        return self.offer.command.do

    def as_chips(self, field: Field) -> bool:
        """Choices that are picked often are all in sight, unless they would fill the screen."""
        often = field.name == "action" or (field.name in _CHIP_FIELDS and self.do != "act")
        few = sum(not choice.unusual for choice in field.choices) <= _MOST_CHIPS
        return field.kind == "many" or (field.kind == "choice" and often and few)

    def value(self, field: Field) -> Any:
        value = getattr(self.offer.command, field.name)
        return field.choices[0].value if field.name == "weapon" and value is None else value


def form_for(view: View, offer: Offer, scope: str) -> Form:
    command = offer.command
    fields = [field for field in offer.fields if view.viewer.is_gm or field.name not in _RULED_FIELDS]
    rare = [field for field in fields if command.do == "attack" and _is_rare(field)]
    identity = zlib.crc32(f"{scope} {command.who} {offer.label}".encode())
    shown = tuple(field for field in fields if field not in rare)
    return Form(f"form-{identity:x}", offer, plain_data(command), shown, tuple(rare))


def _is_rare(field: Field) -> bool:
    return field.name in _RARE_FIELDS or (field.name == "weapon" and len(field.choices) < 3)


def forms_now(view: View, who: str, scope: str) -> list[Form]:
    """What bears on this moment, whether it is allowed or greyed."""
    offers = [offer for offer in view.offers(who) if not offer.refusal or offer.refusal.code not in _NOT_THE_MOMENT]
    return [form_for(view, _on_last_target(view, offer), scope) for offer in offers]


def allowed(forms: Iterable[Form]) -> list[Form]:
    return [form for form in forms if not form.offer.refusal]


def forms_for_later(view: View, who: str) -> list[Form]:
    """What can be queued. It is judged when its turn comes, so nothing is greyed now."""
    offers = [_unjudged(offer) for offer in view.offers(who) if offer.command.do in (*_PLANNABLE, "stance")]
    return [form_for(view, offer, "later") for offer in offers]


def _unjudged(offer: Offer) -> Offer:
    fields = tuple(
        replace(field, refusal=None, choices=tuple(replace(choice, refusal=None) for choice in field.choices))
        for field in offer.fields
    )
    return replace(offer, refusal=None, fields=fields)


def _on_last_target(view: View, offer: Offer) -> Offer:
    """Fighters mostly go on with the same foe."""
    if offer.command.do != "attack" or offer.refusal:
        return offer
    targets = {choice.value for choice in offer.fields[0].choices if not choice.refusal and not choice.unusual}
    recent = islice(view.latest_facts(), _RECENT_FACTS)
    last = next((fact.target for fact in recent if fact.who == offer.command.who and fact.target in targets), None)
    return replace(offer, command=replace(offer.command, target=last)) if last else offer
