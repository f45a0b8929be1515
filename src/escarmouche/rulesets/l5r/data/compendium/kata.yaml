# A kata is used, and then lasts until it is stopped or another replaces it (U4).

striking_as_air:
  use:
    <<: &kata {action: simple, group: kata}
    rules:
      - {to: armor_tn, add: air, when: stance is defense}
striking_as_earth:
  use:
    <<: *kata
    rules:
      - {to: reduction, add: earth, when: stance is full_defense}
striking_as_fire:
  use:
    <<: *kata
    rules:
      - {to: attack, add: fire, when: stance is full_attack and self is not has_attacked}
striking_as_water:
  use:
    <<: *kata
    rules:
      - {to: move_length, add: 1.5, when: stance is attack and action is free}
striking_as_void:
  use:
    <<: *kata
    rules:
      - {to: armor_tn, add: void, when: stance is center}
balance_the_elements_style:
  use:
    <<: *kata
    rules:
      - {to: trait, set: void, when: roll is initiative}
breath_of_wind_style:
  use:
    <<: *kata
    rules:
      - {event: round_ends, then: [{do: effect, stacks: 1000, rules: [{to: initiative_score, add: 2 * stacks}]}]}
disappearing_world_style:
  uses: 1
  per: turn
  use: {<<: *kata, target: other, then: [{do: effect, against: other}]}
  tick: {when: other is chosen and effect is disappearing_world_style, rules: [{to: damage_strength, set: agility}]}
hidden_blade_style:
  use:
    <<: *kata
    rules:
      - {allow: disarm_damage}
      - {forbid: attack, when: "declared is disarm and declared is (increased_damage, feint)"}
indomitable_warrior_style:
  use:
    <<: *kata
    rules:
      - {to: wound_penalty, add: -earth}
iron_forest_style:
  use:
    <<: *kata
    rules:
      - {to: trait, set: air, when: "roll is attack and weapon is (spears, polearms) and air > agility"}
iron_in_the_mountains_style:
  use:
    <<: *kata
    rules:
      - {to: armor_tn, add: earth - air, when: stance is defense and earth > air, tags: stance_bonus}
reckless_abandon_style:
  use:
    <<: *kata
    rules:
      - {to: armor_tn, add: fire, when: stance is full_attack}
spinning_blades_style:
  use:
    <<: *kata
    rules:
      - {to: extra_attack_cost, set: 3, when: &armed main_hand is not none and off_hand is not none}
      - {allow: off_hand_second, when: *armed}
      - forbid: attack
        when: >-
          main_hand is not none and off_hand is not none
          and (declared is extra_attack or self is following_up) and declared is (increased_damage, feint)
strength_in_arms_style:
  uses: 1
  per: turn
  use: &bare {<<: *kata, then: [{do: effect}]}
  tick:
    when: effect is strength_in_arms_style and weapon is heavy_weapons
    rules: [{to: trait, set: strength, when: roll is attack}]
strength_of_purity_style:
  uses: 1
  per: turn
  use: *bare
  tick: {when: effect is strength_of_purity_style, rules: [{to: damage_dice, set: honor}]}
veiled_menace_style:
  uses: 1
  per: round
  use: *bare
  ask: {event: attacked, when: effect is veiled_menace_style, lasts: attack, rules: [{to: armor_tn, add: stealth}]}
