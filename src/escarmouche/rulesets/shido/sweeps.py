"""One attack roll against several targets (E2)."""

from collections.abc import Sequence

from msgspec.structs import replace

from escarmouche.engine.facts import Roll, RollRequest
from escarmouche.engine.steps import Chance
from escarmouche.rulesets.shido.blows import Blow, Defence, attack_request, defence_request
from escarmouche.rulesets.shido.clash import settle_blow, tell_attack
from escarmouche.rulesets.shido.state import ShidoFight


class RollSweep(Chance, frozen=True, tag="roll_sweep"):
    """It waits under the question of the reactions, and gathers the answers. It goes on without those who have left."""

    blow: Blow
    defences: tuple[Defence, ...] = ()

    def stands(self, fight: ShidoFight) -> bool:
        return fight.fighters[self.blow.who].status == "fighting" and bool(self.standing(fight))

    def standing(self, fight: ShidoFight) -> list[Defence]:
        """In the order of the targets, whichever answered first."""
        chosen = {one.who: one for one in self.defences if fight.fighters[one.who].status == "fighting"}
        return [chosen[who] for who in self.blow.targets if who in chosen]

    def requests(self, fight: ShidoFight) -> tuple[RollRequest, ...]:
        rolling = [one for one in self.standing(fight) if one.reaction != "none"]
        return attack_request(fight, self.blow), *[defence_request(fight, self.blow, one) for one in rolling]

    def resolve(self, fight: ShidoFight, rolls: Sequence[Roll]) -> None:
        attack, defences = rolls[0], {roll.request.who: roll for roll in rolls[1:]}
        if not fight.silent:
            tell_attack(fight, attack)
        for one in self.standing(fight):
            settle_blow(fight, replace(self.blow, target=one.who), one, attack, defences.get(one.who))
