"""A scene in the terminal: the two fighters on either side, and a line for each act."""

from collections.abc import Mapping

from rich import box
from rich.table import Table
from rich.text import Text

from escarmouche.engine.scenes import Part, Scene
from escarmouche.text.catalogue import Translator
from escarmouche.text.rolls import pool_notation

_ACT_STYLES = {"done": "", "now": "bold cyan", "later": "dim", "skipped": "dim strike"}


def face_off(scene: Scene, names: Mapping[str, str], t: Translator) -> Table:
    first, second = (Text(t.escape(names[who])) for who in scene.fighters)
    table = Table(box=box.HORIZONTALS, caption=scene.outcome and Text(t(scene.outcome), "bold"))
    table.add_column(first, justify="right", overflow="fold")
    table.add_column(Text(t(scene.stake), "red"), justify="center", no_wrap=True)
    table.add_column(second, overflow="fold")
    for act in scene.acts:
        left, right = (_part(part, t) for part in act.parts)
        table.add_row(left, Text(t(act.title), _ACT_STYLES[act.state]), right)
    return table


def _part(part: Part, t: Translator) -> Text:
    """Asides are whole sentences, which the log has."""
    if part.to_roll:
        return Text(pool_notation(t, part.to_roll.pool), "dim")
    totals = [t.number(roll.total) for roll in part.rolls[:1]]
    remarks = [t(remark.text) for remark in part.remarks if remark.tone != "aside"]
    return Text(" · ".join([*totals, *remarks]), "bold" if part.leads else "")
