bad_eyesight: {rules: [{to: roll, add: -1k1, when: (roll is attack and attack is ranged) or trait is perception}]}
bad_health: {rules: [{to: wounds_earth, add: -1}]}
bishamons_curse: {rules: [{to: damage_strength, add: -1, when: weapon is not unarmed}]}
blind: {conditions: blinded}
brash: {reminder: true}
dark_fate: {uses: 1, per: day, rules: [{ignore: killing_blow}]}
doubt:
  takes: skills
  rules: [{to: tn, add: 5, when: skill is value}, {to: raise_cap, add: -1, when: skill is value}]
failure_of_bushido_courage: {reminder: true, rules: [{to: tn, add: 5, when: self is facing_tainted}]}
failure_of_bushido_duty: {rules: [{forbid: void_on_wounds}]}
frail_mind: {rules: [{to: other.contest, add: 2k0, when: trait is willpower}]}
jurojins_curse: {rules: [{to: roll, add: -2k0, when: against is poison}]}
lame: {reminder: true, rules: [{to: pace, set: 1, when: condition is not mounted}]}
low_pain_threshold: {rules: [{to: wound_penalty, add: 5}]}
missing_limb: {reminder: true}
momoku: {rules: [{forbid: void}]}
permanent_wound: {rules: [{to: least_wounds, at_least: 5 * earth}]}
phobia: {takes: number, reminder: true}
small:
  rules:
    - {to: damage, add: -1k0, when: attack is melee}
    - {to: pace, add: -1, when: condition is not mounted}
softhearted: {reminder: true}
touch_of_the_void:
  rules:
    - {to: void_dice, add: 1k0}
    - event: spends_void
      then: [{do: check, trait: willpower, tn: 30, then: [{do: effect, conditions: dazed, rounds: 1}]}]
unlucky: {takes: number, reminder: true}
weakness: {takes: trait, rules: [{to: trait_alone, add: -1, when: trait is value}]}
wrath_of_the_kami: {takes: ring, rules: [{to: other.free_raises, add: 1, when: spell is value and other is foe}]}
