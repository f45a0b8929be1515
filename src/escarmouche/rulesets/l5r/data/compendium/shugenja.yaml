# The techniques of shugenja. Their affinities are in schools.yaml.

kuni_shugenja_1:
  rules:
    - {to: free_raises, add: 1, when: spell is jade}
    - {to: spell, add: 1k0, when: other.tag is creature}
    - {to: spell_damage, add: 1k1, when: other.tag is tainted}
asahina_shugenja_1:
  rules: [{to: free_raises, add: 1, when: spell is defense}]
  use:
    action: free
    price: 1
    target: foe
    radius: 6
    then: [{do: effect, who: other, rounds: school_rank, rules: [{to: damage, add: -0k1}]}]
tamori_shugenja_1: {reminder: true, rules: [{to: free_raises, add: 1, when: spell is craft}]}
kitsu_shugenja_1: {reminder: true, rules: [{to: free_raises, add: 1, when: spell is battle}]}
moshi_shugenja_1:
  rules: [{to: free_raises, add: 1, when: spell is thunder}]
  tick: {rolls: cast, ruling: true, rules: [{to: casting_rank, add: 1, when: spell is fire and spell is not affinity}]}
kitsune_shugenja_1: {reminder: true}
isawa_shugenja_1: {rules: [{to: free_raises, add: 1, when: spell is affinity}]}
agasha_shugenja_1:
  rules: [{to: free_raises, add: 1, when: spell is craft}]
  tick:
    rolls: cast
    price: 1
    choices: &rings [air, earth, fire, water, void]
    rules:
      - {to: trait, set: air, when: roll is spell and choice is air}
      - {to: trait, set: earth, when: roll is spell and choice is earth}
      - {to: trait, set: fire, when: roll is spell and choice is fire}
      - {to: trait, set: water, when: roll is spell and choice is water}
      - {to: trait, set: void, when: roll is spell and choice is void}
soshi_shugenja_1: {reminder: true, rules: [{to: free_raises, add: 1, when: spell is illusion}]}
chuda_shugenja_1: {reminder: true}
iuchi_shugenja_1:
  rules: [{to: free_raises, add: 1, when: spell is travel}]
  use:
    action: complex
    target: anyone
    slot: true
    choices: *rings
    then:
      - do: effect
        who: other
        lasts: next_turn
        rules:
          - {to: cost, set: free, when: action is move and action is simple}
          - {event: moves, when: action is simple, then: [{do: end}]}
