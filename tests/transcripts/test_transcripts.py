import pytest

from tests.transcripts.writing import FOLDER, RULE_FIGHTS, TACTIC_FIGHTS, rule_transcript, tactic_transcript


@pytest.mark.parametrize("name", TACTIC_FIGHTS)
def test_tactics_play_as_written(name):
    written = (FOLDER / "tactics" / f"{name}.txt").read_text(encoding="utf-8")
    assert tactic_transcript(name).splitlines() == written.splitlines()


@pytest.mark.parametrize("name", RULE_FIGHTS)
def test_commands_have_the_results_written(name):
    written = (FOLDER / "rules" / f"{name}.txt").read_text(encoding="utf-8")
    assert rule_transcript(written).splitlines() == written.splitlines()
