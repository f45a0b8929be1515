huge:
  tags: huge
  rules:
    - {forbid: other.attack, when: "declared is (knockdown, grapple)"}
    - {forbid: attack, when: declared is grapple and jiujutsu < 1}
invulnerability:
  reminder: true
  rules: [{to: wounds_taken, at_most: 1, when: "other.weapon is not (spell, jade, crystal, obsidian, nemuranai)"}]
jade_reduction: {takes: number, rules: [{to: reduction, set: value, when: other.weapon is jade}]}
spirit:
  tags: spirit
  rules: [{to: wounds_taken, times: 0.5, when: "other.weapon is not (jade, crystal, obsidian)"}]
swift: {takes: number, rules: [{to: pace, add: value, when: condition is not mounted}]}
taint: {takes: number, tags: tainted}
undead: {reminder: true, tags: fearless, rules: [{ignore: [wound_penalty, out]}]}
regeneration: {takes: number, rules: [{event: round_ends, then: [{do: heal, amount: value}]}]}
poison:
  takes: numbers
  values: {tn: 20, damage: 1, rounds: 3}
  rules:
    - event: wounds
      then:
        - do: check
          who: other
          trait: stamina
          tn: value.tn
          then:
            - do: effect
              who: other
              tags: listed
              rounds: value.rounds
              rules: [{event: round_ends, then: [{do: wound, amount: value.damage}]}]
