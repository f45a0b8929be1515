import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from escarmouche.cli.terminal.keyboard import KeyboardPrompter
from escarmouche.cli.terminal.prompts import Back, Entry
from escarmouche.text.catalogue import Translator

ENTRIES = [*(Entry(f"entry {n}", n, greyed=n == 2) for n in range(1, 12)), Entry("undo", "u", key="u", in_footer=True)]


def pressing(keys, default=0, entries=ENTRIES):
    with create_pipe_input() as keyboard, create_app_session(keyboard, DummyOutput()):
        keyboard.send_text(keys)
        return KeyboardPrompter(Translator("fr")).choose("?", entries, default)


@pytest.mark.parametrize(("keys", "chosen"), [("\r", 1), ("\x1b[B\r", 2), ("3", 3), ("é", 2), ("b", 11), ("U", "u")])
def test_a_key_chooses(keys, chosen):
    assert pressing(keys) == chosen


def test_enter_takes_the_default():
    assert pressing("\r", default=4) == 5


@pytest.mark.parametrize(("keys", "error"), [("\x1b", Back), ("\x03", KeyboardInterrupt), ("\x04", EOFError)])
def test_ways_out(keys, error):
    with pytest.raises(error):
        pressing(keys)


@pytest.mark.parametrize(("keys", "chosen"), [("o", True), ("Y", True), ("1", True), ("n", False), ("u", "u")])
def test_a_letter_answers_yes_or_no_unless_it_is_another_entrys_key(keys, chosen):
    entries = [Entry("Oui", True, also=("o", "oui", "y", "u")), Entry("Non", False, also=("n",)), ENTRIES[-1]]
    assert pressing(keys, entries=entries) == chosen
