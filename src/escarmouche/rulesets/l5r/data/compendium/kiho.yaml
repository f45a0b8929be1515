air_fist:
  use:
    choices: &kiho
      - {name: void, action: free, price: 1}
      - {name: complex, action: complex, skill: meditation, trait: void, tn: 15}
      - {name: simple, action: simple, skill: meditation, trait: void, tn: 30}
    group: internal
    rules:
      - {to: initiative_score, add: 5}
      - {to: damage, add: -air, when: weapon is unarmed}
      - {event: attacks, when: weapon is not unarmed, then: [{do: end}]}
soul_of_the_four_winds: {use: {choices: *kiho, group: internal, rules: [{to: armor_tn, add: rank + air}]}}
embrace_the_stone: {use: {choices: *kiho, group: mystical, rounds: earth, rules: [{to: reduction, add: 2 * earth}]}}
way_of_the_earth:
  use: {choices: *kiho, rules: [{event: round_ends, then: [{do: wound, who: grappler, amount: earth}]}]}
ride_the_water_dragon:
  use: {choices: *kiho, group: kharmic, rounds: rank, rules: [{event: round_ends, then: [{do: heal, amount: water}]}]}

flame_fist:
  tick:
    <<: &atemi
      group: atemi
      when: weapon is unarmed
      choices: [{name: void, price: 1}, {name: meditation, skill: meditation, trait: void, tn: 15}]
    rules:
      - &double_armor {to: other.armor, times: 2}
      - &no_damage {ignore: damage_roll}
      - {event: hit, then: [{do: effect, who: other, value: 3 * fire, rounds: fire, rules: [{to: tn, add: value}]}]}
unbalance_the_mind:
  tick: {<<: *atemi, rules: [*double_armor, *no_damage, {event: hit, then: [{do: lay, who: other, what: dazed}]}]}
