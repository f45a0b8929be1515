"""Breakdowns in words."""

from escarmouche.engine.modifiers import Modifier
from escarmouche.text.catalogue import Translator
from escarmouche.text.rolls import part_value


def test_a_part_that_adds_dice_and_keeps_fewer_says_so_in_words():
    def told(rolled, kept):
        return part_value(Translator("fr"), Modifier("l5r.part.pool_limits", "D4", 0, rolled, kept))

    assert told(1, -2) == "+1 dé lancé et −2 dés gardés"
    assert told(-2, 1) == "−2 dés lancés et +1 dé gardé"
    assert told(0, -1) == "−0g1"
