"""A question is answered by the first letter of its answer."""

import pytest

from tests.cli.helpers import call, kept_fights, written

STRUCK = """
rules: l5r
fighters:
  - {name: Ren, side: lion, stance: attack, weapons: [katana]}
  - {name: Goro, side: ronin, stance: attack, player: true}
dice: {ren: {initiative: [30], attack: [40], damage: [12]}, goro: {initiative: [10]}}
"""


@pytest.mark.parametrize(
    ("lang", "typed", "wounds"),
    [
        *[("fr", word, 12) for word in ("n", "N", "non", "2")],
        *[("fr", word, 2) for word in ("o", "oui", "y", "1")],
        ("en", "n", 12),
        ("en", "y", 2),
        ("en", "o", 0),
        ("fr", "c", 0),
    ],
)
def test_void_against_wounds(tmp_path, data, lang, typed, wounds):
    result = call("play", written(tmp_path, STRUCK), keys=["1", typed], lang=lang)
    assert kept_fights(data)[0].state.fighters["goro"].wounds == wounds
    assert ("c combattants" if lang == "fr" else "o fighters") in result.output
    assert ("2) Goro" in result.output) == (not wounds)


@pytest.mark.parametrize(("typed", "forced"), [("o", True), ("y", True), ("n", False)])
def test_overriding_a_rule(tmp_path, data, typed, forced):
    far = STRUCK.replace("side: lion,", "side: lion, at: [0, 0],").replace("side: ronin,", "side: ronin, at: [50, 0],")
    call("play", written(tmp_path, far), keys=["1", typed], lang="fr")
    assert bool(kept_fights(data)[0].state.agenda) == forced
