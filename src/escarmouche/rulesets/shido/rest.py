"""A rest between fights. The rules give none, so the GM says how much comes back."""

from msgspec import Struct
from msgspec.structs import replace

from escarmouche.engine.resting import Resting
from escarmouche.engine.schema import Points
from escarmouche.rulesets.shido.options import Setting
from escarmouche.rulesets.shido.sheet import ShidoSheet


class Recovery(Struct, frozen=True):
    """All of it comes back where no amount is given."""

    health: Points | None = None
    reserve: Points | None = None


def _rested(setting: Setting, sheet: ShidoSheet, back: Recovery) -> ShidoSheet:
    def left(lost: int, regained: int | None) -> int:
        return 0 if regained is None else max(lost - regained, 0)

    damage, spent = min(sheet.damage, sheet.full_health), min(sheet.spent, sheet.full_reserve)
    return replace(sheet, damage=left(damage, back.health), spent=left(spent, back.reserve))


RESTING = Resting(amounts=Recovery, rested=_rested)
