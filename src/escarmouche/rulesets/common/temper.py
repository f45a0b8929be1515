"""The GM's say in how foes fight, and a fighter's morale as its sheet shows it."""

from collections.abc import Callable, Iterator
from typing import Any, get_args

from msgspec.structs import replace

from escarmouche.engine.cards import Chapter, Item
from escarmouche.engine.commands import BlankForm, GmCommand
from escarmouche.engine.facts import Fact
from escarmouche.engine.fields import term_field
from escarmouche.engine.sheets import GM, Foes
from escarmouche.engine.state import Fight
from escarmouche.engine.temper import at_the_table
from escarmouche.messages import AnyOf, say

Chapters = Callable[[Any, Any], list[Chapter]]


class SetFoes(GmCommand, frozen=True, kw_only=True, tag="foes"):
    foes: Foes

    def perform(self, fight: Fight[Any]) -> None:
        fight.setting = replace(fight.setting, foes=self.foes)
        fight.facts.append(Fact("common.fact.set_foes", args={"foes": self.foes}, secret=True))

    @classmethod
    def group_forms(cls, fight: Fight[Any]) -> Iterator[BlankForm]:
        command = {"who": GM, "do": "foes", "foes": at_the_table(fight.setting).foes}
        field = term_field("foes", "common.foes", get_args(Foes))
        yield BlankForm(command, say("temper.title"), (field,), say("temper.apply"), rule="temper.help")


def with_morale(chapters: Chapters, rules: str) -> Chapters:
    def all_chapters(fight: Fight[Any], fighter: Any) -> list[Chapter]:
        if (morale := fighter.sheet.morale) is None:
            return chapters(fight, fighter)
        level = say(f"{rules}.level.{morale.level}")
        breaks = AnyOf(
            say(f"temper.when.{one}", level=level) for one in ("level", "leader", "half") if getattr(morale, one)
        )
        item = Item(say("common.key.morale"), about=say(f"temper.about.{morale.then}", when=breaks))
        return [*chapters(fight, fighter), Chapter(say("temper.chapter"), (item,))]

    return all_chapters
