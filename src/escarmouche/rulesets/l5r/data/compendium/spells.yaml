# Rings and school ranks in a spell's own formulas are its caster's. An effect's rules read its bearer's, and `value`.

blessed_wind:
  spell:
    ring: air
    keywords: defense
    sustained: true
    rules: [{to: armor_tn, add: 15, when: attack is ranged}]
tempest_of_air:
  spell:
    ring: air
    keywords: thunder
    target: other
    area: true
    range: 22.5
    raises: {stronger: 1}
    then:
      - {do: damage, who: other, amount: (1 + stronger)k1}
      - {do: contest, who: other, trait: air, against_trait: earth, then: [{do: lay, who: other, what: prone}]}
yari_of_air:
  spell:
    ring: air
    keywords: [craft, thunder]
    target: ally
    range: 6
    raises: {stronger: 1}
    then:
      - {do: weapon, who: other, what: yari, amount: (1 + stronger)k1, tags: nemuranai, lasts: held}
      - do: effect
        when: other is same
        on_weapon: true
        lasts: held
        rules:
          - {to: skill_rank, at_least: school_rank, when: roll is attack}
          - {to: free_raises, add: 1, when: "spears > 0 and declared is (feint, increased_damage)"}
striking_the_storm:
  reminder: true
  spell:
    ring: air
    mastery: 3
    keywords: defense
    raises: {longer: 1}
    rounds: 3 + longer
    rules: [{to: armor_tn, add: 20}]
summoning_the_gale:
  spell:
    ring: air
    mastery: 3
    keywords: defense
    sustained: true
    target: anyone
    range: 15
    radius: 9
    then:
      - do: effect
        who: other
        rules: [{to: armor_tn, add: 15, when: attack is ranged}, {to: attack, add: -3k3, when: attack is ranged}]

armor_of_earth:
  spell:
    ring: earth
    keywords: [battle, defense]
    raises: {longer: 1}
    then:
      - do: effect
        value: earth + school_rank
        rounds: 10 + 2 * longer
        rules: [{to: reduction, add: value}, &slowed {to: pace, add: -1, when: condition is not mounted}]
courage_of_the_seven_thunders:
  reminder: true
  spell:
    ring: earth
    keywords: battle
    target: anyone
    targets: school_rank
    range: 9
    raises: {target: 1}
    then: [{do: effect, who: other, when: other.tag is not tainted, rules: [{to: fear, add: 5k0}]}]
earths_stagnation:
  spell:
    ring: earth
    target: anyone
    hostile: true
    range: 15
    raises: {longer: 1, target: 1}
    most_targets: 4
    then:
      - do: effect
        who: other
        rounds: 6 + 2 * longer
        rules: [{to: roll, add: -2k0, when: trait is agility}, *slowed]
elemental_ward:
  reminder: true
  spell:
    ring: earth
    keywords: wards
    target: anyone
    range: 1.5
    raises: {target: 2}
    then: [{do: effect, who: other}]
jade_strike:
  spell:
    ring: earth
    keywords: [jade, thunder]
    target: anyone
    range: 30
    raises: {stronger: 1, target: 1}
    most_targets: 5
    then: [{do: damage, who: other, when: other.tag is tainted, amount: (3 + stronger)k3}]
minor_binding:
  reminder: true
  spell:
    ring: earth
    keywords: craft
    target: other
    hostile: true
    range: 18
    then: [{do: effect, who: other}]
tetsubo_of_earth:
  spell:
    ring: earth
    keywords: [craft, jade]
    target: ally
    range: 6
    raises: {stronger: 1}
    then:
      - {do: weapon, who: other, what: tetsubo, amount: (2 + stronger)k2, tags: nemuranai, lasts: held}
      - do: effect
        when: other is same
        on_weapon: true
        lasts: held
        rules:
          - {to: skill_rank, at_least: school_rank, when: roll is attack}
          - {to: knockdown_free_raises, add: 1, when: heavy_weapons > 0}
be_the_mountain:
  spell:
    ring: earth
    mastery: 2
    keywords: defense
    target: ally
    range: 9
    raises: {longer: 1}
    then:
      - do: effect
        who: other
        value: min(5 * school_rank, 20)
        rounds: 4 + longer
        rules: [{to: reduction, add: value}, {forbid: move, when: action is simple}]
earth_becomes_sky:
  spell:
    ring: earth
    mastery: 2
    keywords: [jade, thunder]
    target: anyone
    range: 30
    raises: {stronger: 1, target: 1}
    then:
      - {do: damage, who: other, when: raises < 2, tags: ordinary, amount: &boulders (earth + stronger)k(earth) - 1k1 * (targets - 1)}
      - {do: damage, who: other, when: raises >= 2, amount: *boulders}
force_of_will:
  spell:
    ring: earth
    mastery: 2
    keywords: battle
    target: anyone
    range: 15
    raises: {longer: 1}
    most_longer: 2
    then: [{do: effect, who: other, rounds: 2 + longer, rules: [{ignore: [wound_penalty, out, death]}]}]
grasp_of_earth:
  spell:
    ring: earth
    mastery: 2
    target: anyone
    hostile: true
    range: 15
    raises: {longer: 1, target: 2}
    then:
      - do: effect
        who: other
        rounds: 5 + longer
        ends_by: break_free
        trait: strength
        tn: 5 * earth
        rules: [{forbid: move, when: action is free}, {to: round_length, at_most: 1}]
the_mountains_feet:
  reminder: true
  spell:
    ring: earth
    mastery: 2
    keywords: defense
    target: anyone
    range: 6
    raises: {target: 2}
    then: [{do: effect, who: other, rules: [{to: contest, add: 3k0, when: against is knockdown}]}]
earth_kamis_blessing:
  spell:
    ring: earth
    mastery: 3
    keywords: battle
    target: anyone
    range: 6
    then:
      - do: effect
        who: other
        rules: [{to: wounds_per_level, add: 2}, {to: roll, add: 1k1, when: "trait is (earth, stamina, willpower)"}]
the_wolfs_mercy:
  spell:
    ring: earth
    mastery: 3
    target: anyone
    hostile: true
    range: 15
    raises: {target: 1}
    then:
      - do: effect
        who: other
        rounds: 10
        rules: [{to: [earth, strength], add: -1}, {to: earth, add: -1, when: tag is tainted}]

biting_steel:
  reminder: true
  spell:
    ring: fire
    keywords: craft
    target: anyone
    range: 1.5
    when: other.main_hand is not none
    raises: {longer: 1}
    then: [{do: effect, who: other, on_weapon: true, rounds: 6 + 6 * longer, rules: [{to: damage, add: 1k1}]}]
burning_kiss_of_steel:
  spell:
    ring: fire
    keywords: battle
    when: main_hand is not (none, kyujutsu)
    then:
      - do: effect
        on_weapon: true
        lasts: held
        rules:
          - {to: attack, add: 1k1, when: attack is melee}
          - {to: attack, add: 1k1, when: attack is melee and (other.condition is mounted or other.tag is huge)}
envious_flames:
  spell:
    ring: fire
    target: anyone
    range: 9
    then: [{do: damage, who: other, amount: 2k2, tn: 20}]
fires_of_purity:
  spell:
    ring: fire
    keywords: defense
    target: anyone
    range: 7.5
    raises: {stronger: 2}
    then:
      - do: effect
        who: other
        rounds: 6
        rules:
          - {event: hit, when: attack is melee, then: &scorch [{do: damage, who: other, amount: (2 + stronger)k2}]}
          - {event: is_hit, when: attack is melee, then: *scorch}
fury_of_osanowo:
  reminder: true
  spell:
    ring: fire
    keywords: thunder
    target: anyone
    range: 90
    raises: {stronger: 2}
    then: [{do: damage, who: other, amount: (5 + stronger)k2}]
katana_of_fire:
  spell:
    ring: fire
    keywords: [battle, craft]
    target: ally
    range: 6
    raises: {stronger: 1}
    then:
      - {do: weapon, who: other, what: katana, amount: (2 + stronger)k2, tags: nemuranai, lasts: held}
      - do: effect
        when: other is same
        on_weapon: true
        lasts: held
        rules:
          - {to: skill_rank, at_least: school_rank, when: roll is attack}
          - {to: damage, add: honor, when: kenjutsu > 0}
never_alone:
  spell:
    ring: fire
    target: ally
    range: 1.5
    raises: {target: 1}
    then:
      - do: effect
        who: other
        value: fire
        rounds: 5
        rules:
          - {to: roll, add: value, when: roll is attack or skill is not none or (trait is alone and trait is not ring)}
          - {event: wounded, then: [{do: end}]}
          - {event: fails, then: [{do: end}]}
the_fires_that_cleanse:
  spell:
    ring: fire
    target: other
    radius: 9
    then: [{do: damage, who: other, amount: fire k fire, then: [{do: damage, amount: (amount + 1) / 2}]}]
tail_of_the_fire_dragon:
  spell:
    ring: fire
    mastery: 2
    raises: {longer: 1}
    then:
      - {do: weapon, attack: (agility + 2 * school_rank)k(agility), amount: fire k fire, reach: 9, tags: spell, rounds: 4 + longer}
the_fires_from_within:
  spell:
    ring: fire
    mastery: 2
    target: anyone
    range: 30
    raises: {target: 2}
    then: [{do: damage, who: other, amount: fire k fire}]
breath_of_the_fire_dragon:
  spell:
    ring: fire
    mastery: 3
    then: [{do: effect, rounds: 4, rules: [{forbid: cast}]}]
  uses: 1
  per: round
  use: {action: simple, target: other, area: true, range: 4.5, then: [{do: damage, who: other, amount: fire k fire}]}
hungry_blade:
  spell:
    ring: fire
    mastery: 3
    keywords: craft
    target: anyone
    range: 15
    when: other.main_hand is not none
    raises: {longer: 1}
    then:
      - do: effect
        who: other
        on_weapon: true
        rounds: 5 + longer
        rules: [{to: attack, add: 1k0}, {to: damage_explodes_once_on, at_most: 8}]
ravenous_swarms:
  spell:
    ring: fire
    mastery: 3
    target: anyone
    range: 9
    raises: {longer: 1}
    then:
      - {do: damage, who: other, amount: 4k3}
      - do: effect
        who: other
        rounds: 5 + longer
        rules: [{event: casts, when: spell is fire, then: [{do: foil}, {do: damage, amount: 3k3, by_source: true}]}]
shining_light:
  spell:
    ring: fire
    mastery: 3
    keywords: defense
    target: anyone
    range: 9
    when: other.armor_worn is not none
    raises: {stronger: 2, longer: 1}
    then:
      - do: effect
        who: other
        rounds: 10 + 2 * longer
        rules:
          - event: after_attacked
            when: attack is melee
            then:
              - {do: damage, who: other, amount: (2 + stronger)k2}
              - {do: effect, who: other, conditions: blinded, rounds: 1}
the_fist_of_osanowo:
  spell:
    ring: fire
    mastery: 3
    keywords: thunder
    target: anyone
    range: 15
    radius: 6
    then: [{do: damage, who: other, amount: fire k fire}]

bo_of_water:
  spell:
    ring: water
    keywords: craft
    target: ally
    range: 6
    raises: {stronger: 1}
    then:
      - {do: weapon, who: other, what: bo, amount: (1 + stronger)k2, tags: nemuranai, lasts: held}
      - do: effect
        when: other is same
        on_weapon: true
        lasts: held
        rules:
          - {to: skill_rank, at_least: school_rank, when: roll is attack}
          - {to: knockdown_free_raises, add: 1, when: staves > 0}
clarity_of_purpose:
  spell:
    ring: water
    keywords: battle
    target: ally
    radius: 3
    raises: {longer: 2}
    then: [{do: effect, who: other, rounds: 2 + longer, rules: [{to: initiative_score, add: 5}]}]
path_to_inner_peace:
  spell:
    ring: water
    target: other
    range: 1.5
    then: [{do: heal, who: other, amount: margin}]
reversal_of_fortunes:
  spell:
    ring: water
    target: anyone
    range: 3
    raises: {longer: 1}
    then: [{do: effect, who: other, rounds: 3 + longer}]
  uses: 1
  per: round
  ask: {event: rolled, then: [{do: roll_again}]}
cloak_of_the_miya:
  spell:
    ring: water
    mastery: 2
    keywords: defense
    raises: {longer: 1}
    then: [{do: effect, value: water + school_rank, rounds: 5 + longer, rules: [{to: armor_tn, add: value}]}]
rejuvenating_vapors:
  spell:
    ring: water
    mastery: 2
    target: anyone
    range: 1.5
    raises: {target: 2}
    then: [{do: lift, who: other, what: fatigued}, {do: refill, who: other}]
  uses: 1
  per: day
  counts: each_target
stand_against_the_waves:
  spell:
    ring: water
    mastery: 2
    keywords: battle
    target: anyone
    range: 3
    then: [{do: effect, who: other, lasts: round}]
  ask: {event: round_ends, target: foe, then: [{do: attack, who: other}]}
near_to_ice:
  spell:
    ring: water
    mastery: 3
    target: anyone
    range: 1.5
    raises: {longer: 1}
    then:
      - {do: effect, who: other, value: other.wound_penalty, rounds: 5 + longer, rules: [{to: wound_penalty, add: -value}]}
regrow_the_wound:
  spell:
    ring: water
    mastery: 3
    sustained: true
    target: anyone
    range: 1.5
    raises: {stronger: 1}
    then:
      - do: effect
        who: other
        value: water + school_rank + stronger
        rules: [{event: round_ends, then: [{do: heal, amount: value}]}]
strike_of_the_tsunami:
  spell:
    ring: water
    mastery: 3
    keywords: battle
    target: other
    area: true
    range: 7.5
    raises: {stronger: 1}
    then:
      - {do: damage, who: other, amount: (3 + stronger)k3}
      - {do: check, who: other, when: other is foe, trait: earth, tn: 15, then: [{do: lay, who: other, what: prone}]}

drawing_the_void:
  spell:
    ring: void
    raises: {stronger: 3}
    then:
      - {do: void, amount: school_rank + 1 + stronger}
      - do: effect
        when: void_points > most_void
        rules:
          - {event: round_ends, when: void_points > most_void and self is not spent_void, then: [{do: void, amount: -1}]}
          - {event: round_ends, then: [{do: end, when: void_points <= most_void}]}
touch_the_emptiness:
  spell:
    ring: void
    target: anyone
    range: 9
    then: [{do: damage, who: other, amount: 1k1}, {do: lay, who: other, what: dazed}]

maho_bleeding:
  reminder: true
  spell:
    ring: fire
    keywords: maho
    target: anyone
    hostile: true
    range: 15
    raises: {stronger: 1, target: 1}
    then:
      - do: effect
        who: other
        when: other.wounds > 0
        rules:
          - {event: round_ends, then: [{do: wound, amount: 1 + stronger}]}
          - {event: healed, when: wounds = 0, then: [{do: end}]}
maho_blood_and_darkness:
  reminder: true
  spell:
    ring: air
    keywords: maho
    target: other
    hostile: true
    radius: 9
    raises: {longer: 1}
    then: [{do: effect, who: other, conditions: blinded, rounds: 10 + 2 * longer}]
maho_curse_of_weakness:
  reminder: true
  spell:
    ring: water
    mastery: 2
    keywords: maho
    target: anyone
    hostile: true
    range: 15
    raises: {longer: 1, target: 2}
    then: [{do: effect, who: other, rounds: 10 + 2 * longer, rules: [{to: tn, add: 10}, {to: armor_tn, add: -10}]}]
maho_drain_the_soul:
  reminder: true
  spell:
    ring: earth
    mastery: 2
    keywords: maho
    target: anyone
    hostile: true
    range: 15
    raises: {stronger: 2, target: 1}
    then: [{do: effect, who: other, rules: [{to: stamina, add: -1 - stronger}]}]
maho_pain:
  reminder: true
  spell:
    ring: earth
    mastery: 2
    keywords: maho
    target: anyone
    hostile: true
    range: 3
    raises: {longer: 1, target: 2}
    then:
      - {do: lay, who: other, what: prone}
      - {do: effect, who: other, lasts: next_turn, rounds: 1 + longer, rules: [{forbid: action}]}
