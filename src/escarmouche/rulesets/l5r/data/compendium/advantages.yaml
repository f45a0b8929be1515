bishamons_blessing:
  rules:
    - {to: roll, add: 1k0, when: trait is strength and trait is alone}
    - {to: damage, add: 1k0, when: paid_damage_raises >= 3}
blood_of_osanowo: {reminder: true}
chosen_by_the_oracles: {takes: ring, rules: [{to: roll, add: 1k1, when: trait is value and trait is alone}]}
crab_hands: {rules: [{to: skill_rank, at_least: 1, when: skill is weapon}]}
friend_of_the_elements:
  takes: ring
  rules: [{to: free_raises, add: 1, when: ring is value and trait is alone and trait is not ring}]
great_destiny: {uses: 1, per: day, rules: [{ignore: killing_blow}]}
great_potential: {takes: skills, rules: [{to: raise_cap, at_least: skill_rank, when: skill is value}]}
hands_of_stone: {rules: [{to: damage, add: 0k1, when: weapon is unarmed}]}
jurojins_blessing: {rules: [{to: roll, add: 2k0, when: against is poison}]}
kharmic_tie_1: {takes: number, uses: value, per: day, tick: {ruling: true, rules: [{to: attack, add: 1k1}]}}
large: {rules: [{to: damage, add: 1k0, when: weapon is two_handed}]}
leadership:
  ask:
    event: round_ends
    target: other_ally
    then:
      - {do: effect, who: other, value: 1k1 + school_rank, roll: initiative, rounds: 1, rules: [{to: initiative_score, add: value}]}
luck: {takes: number, uses: value, per: day, ask: {event: rolled, then: [{do: roll_again}]}}
magic_resistance: {takes: number, rules: [{to: other.tn, add: 3 * value, when: roll is spell and spell is not maho}]}
paragon_courage: {rules: [{to: fear, add: 1k1}]}
paragon_duty: {tick: {rolls: [attack, skill, cast], price: 1, rules: [{ignore: tn_penalties}]}}
prodigy: {takes: skills, rules: [{to: roll, add: 1k0, when: skill is value}]}
quick:
  rules:
    - event: round_ends
      when: self is not first_to_act
      then: [{do: effect, stacks: 1000, rules: [{to: initiative_score, add: reflexes * stacks}]}]
quick_healer: {rules: [{to: resting_stamina, add: 2}]}
strength_of_the_earth: {rules: [{to: wound_penalty, add: -3}]}
