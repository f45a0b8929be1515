- name: striking_as_air adds Air a second time, in Defense alone
  fighters: {hana: {abilities: [{striking_as_air: active}], stance: defense}, brute}
  script:
    - {who: hana, do: end}
    - {who: brute, do: attack, target: hana}  # 25 + 4 + 1 + 4
    - {who: brute, do: end}
    - {who: hana, do: stance, stance: attack}
  dice: {brute: {attack: [9]}}
  expect: {fighters: {hana: {armor_tn: 25}}, rolls: {brute.attack: [{tn: 34}]}}

- name: striking_as_earth adds Earth to Reduction, in Full Defense alone
  fighters: {hana: {abilities: [{striking_as_earth: active}], stance: full_defense}, brute}
  script:
    - {who: hana, do: end}
    - {who: brute, do: attack, target: hana}  # 12 − 5
    - {who: brute, do: end}
    - {who: hana, do: stance, stance: defense}
    - {who: hana, do: end}
    - {who: brute, do: attack, target: hana}
  dice: {hana: {full_defense: [10]}, brute: {attack: [40, 40], damage: [12, 12]}}
  expect: {fighters: {hana: {wounds: 19}}}

- name: striking_as_fire adds Fire to each round's first attack, in Full Attack alone
  fighters: {hana: {abilities: [{striking_as_fire: active}], stance: full_attack, attack_action: simple}, brute}
  script:
    - {who: hana, do: attack, target: brute}
    - {who: hana, do: attack, target: brute}
    - {who: hana, do: end}
    - {who: brute, do: end}
    - {who: hana, do: attack, target: brute}
    - {who: hana, do: end}
    - {who: brute, do: end}
    - {who: hana, do: stance, stance: attack}
    - {who: hana, do: attack, target: brute}
  dice: {hana: {attack: [9, 9, 9, 9]}}
  expect: {rolls: {hana.attack: [{total: 12}, {total: 9}, {total: 12}, {total: 9}]}}

- name: striking_as_water lengthens the Free move, within the round's total
  fighters: {hana: {abilities: [{striking_as_water: active}]}, brute}
  script:
    - {who: hana, do: move, action: free, distance: 3.5}
    - {who: hana, do: move, action: simple, distance: 3}
  expect: {refused: 2, code: moved_too_far}

- name: striking_as_water does not lengthen a Simple move
  fighters: {hana: {abilities: [{striking_as_water: active}]}, brute}
  script:
    - {who: hana, do: move, action: simple, distance: 4.5}
  expect: {refused: 1, code: simple_move_too_long}

- name: striking_as_water needs the Attack stance
  fighters: {hana: {abilities: [{striking_as_water: active}], stance: defense}, brute}
  script:
    - {who: hana, do: move, action: free, distance: 3.5}
  expect: {refused: 1, code: free_move_too_long}

- name: striking_as_void adds Void to Armor TN, in Centre alone
  fighters: {hana: {abilities: [{striking_as_void: active}], stance: center}, brute}
  script:
    - {who: hana, do: end}
    - {who: brute, do: attack, target: hana}
    - {who: brute, do: end}
    - {who: hana, do: stance, stance: attack}
  dice: {brute: {attack: [9]}}
  expect: {fighters: {hana: {armor_tn: 25}}, rolls: {brute.attack: [{tn: 31}]}}

- name: balance_the_elements_style rolls Initiative with Void, if it is active by then
  fighters:
    hana: {abilities: [{balance_the_elements_style: active}]}
    sora: {abilities: [balance_the_elements_style], void: 4}
    brute:
  script:
    - {who: sora, do: use, ability: balance_the_elements_style}
  expect: {fighters: {sora: {initiative: 25}}, rolls: {hana.initiative: [{dice: 8k6}], sora.initiative: [{dice: 5k3}]}}

- name: breath_of_wind_style adds 2 to Initiative in each Reactions
  fighters: {hana: {abilities: [breath_of_wind_style]}, brute}
  script:
    - {who: hana, do: end}
    - {who: brute, do: end}
    - {who: hana, do: use, ability: breath_of_wind_style}
    - {who: hana, do: end}
    - {who: brute, do: end}
    - {who: hana, do: end}
    - {who: brute, do: end}
  expect: {fighters: {hana: {initiative: 28, effects: [breath_of_wind_style]}}}

- name: breath_of_wind_style loses it all when stopped, and starts again from nothing
  fighters: {hana: {abilities: [{breath_of_wind_style: active}]}, brute}
  script:
    - {who: hana, do: end}
    - {who: brute, do: end}
    - {who: hana, do: end}
    - {who: brute, do: end}
    - {who: hana, do: use, ability: breath_of_wind_style, stop: true}
    - {who: hana, do: end}
    - {who: brute, do: end}
    - {who: hana, do: use, ability: breath_of_wind_style}
    - {who: hana, do: end}
    - {who: brute, do: end}
  expect: {fighters: {hana: {initiative: 26}}}

- name: breath_of_wind_style loses it all to another kata
  fighters: {hana: {abilities: [{breath_of_wind_style: active}, striking_as_air]}, brute}
  script:
    - {who: hana, do: end}
    - {who: brute, do: end}
    - {who: hana, do: use, ability: striking_as_air}
  expect: {fighters: {hana: {initiative: 24, effects: [striking_as_air]}}}

- name: disappearing_world_style puts Agility in the damage of one attack a turn
  fighters: {hana: {abilities: [disappearing_world_style], attack_action: simple}, brute}
  script:
    - {who: hana, do: use, ability: disappearing_world_style, target: brute}
    - {who: hana, do: attack, target: brute}
    - {who: hana, do: end}
    - {who: brute, do: end}
    - {who: hana, do: attack, target: brute, use: [disappearing_world_style]}
    - {who: hana, do: attack, target: brute, use: [disappearing_world_style]}
  dice: {hana: {attack: [20, 20]}}
  expect: {refused: 6, code: no_use_left, rolls: {hana.damage: [{dice: 5k2}, {dice: 6k2}]}}

- name: disappearing_world_style is against its one target
  fighters: {hana: {abilities: [disappearing_world_style], attack_action: simple}, thug, brute}
  script:
    - {who: hana, do: use, ability: disappearing_world_style, target: thug}
    - {who: hana, do: attack, target: brute, use: [disappearing_world_style]}
  expect: {refused: 2, code: terms_not_met}

- name: disappearing_world_style needs a target
  fighters: {hana: {abilities: [disappearing_world_style]}, brute}
  script:
    - {who: hana, do: use, ability: disappearing_world_style}
  expect: {refused: 1, code: needs_target}

- name: hidden_blade_style disarms with the weapon's damage, and refuses Increased Damage
  fighters: {hana: {abilities: [{hidden_blade_style: active}]}, jiro}
  script:
    - {who: hana, do: attack, target: jiro, disarm: true}
    - {who: hana, do: end}
    - {who: jiro, do: end}
    - {who: hana, do: attack, target: jiro, disarm: true, increased_damage: 1}
  dice: {hana: {attack: [35], damage: [5], contest: [5]}, jiro: {contest: [9]}}
  expect: {refused: 4, code: forbidden_by, rolls: {hana.damage: [{dice: 5k2}]}}

- name: hidden_blade_style refuses a Feint with a Disarm, and not alone
  fighters: {hana: {abilities: [{hidden_blade_style: active}]}, jiro}
  script:
    - {who: hana, do: attack, target: jiro, feint: true}
    - {who: hana, do: end}
    - {who: jiro, do: end}
    - {who: hana, do: attack, target: jiro, disarm: true, feint: true}
  dice: {hana: {attack: [9]}}
  expect: {refused: 4, code: forbidden_by}

- name: indomitable_warrior_style takes Earth off the wound penalty, down to 0
  fighters: {hana: {abilities: [{indomitable_warrior_style: active}], wounds: 50}, brute}
  script:
    - {who: hana, do: attack, target: brute}  # 20 + 10 − 5
    - {who: hana, do: end}
    - {who: brute, do: end}
    - {who: gm, do: heal, target: hana, amount: 20}
    - {who: hana, do: attack, target: brute}
  dice: {hana: {attack: [9, 9]}}
  expect: {rolls: {hana.attack: [{tn: 25}, {tn: 20}]}}

- name: iron_forest_style attacks with Air, for spears and polearms alone
  fighters: {hana: {abilities: [{iron_forest_style: active}]}, brute}
  script:
    - {who: hana, do: attack, target: brute}
    - {who: hana, do: end}
    - {who: brute, do: end}
    - {who: gm, do: set, target: hana, weapons: [yari]}
    - {who: hana, do: attack, target: brute}
    - {who: hana, do: end}
    - {who: brute, do: end}
    - {who: gm, do: set, target: hana, weapons: [naginata]}
    - {who: hana, do: attack, target: brute}
  dice: {hana: {attack: [9, 9, 9]}}
  expect: {rolls: {hana.attack: [{dice: 5k3}, {dice: 6k4}, {dice: 6k4}]}}

- name: iron_forest_style keeps Agility when it is higher
  fighters: {sora: {abilities: [{iron_forest_style: active}], weapons: [yari], skills: {spears: 2}}, brute}
  script:
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [9]}}
  expect: {rolls: {sora.attack: [{dice: 5k3}]}}

- name: iron_in_the_mountains_style defends with Earth, if it is higher than Air
  fighters:
    hana: {abilities: [{iron_in_the_mountains_style: active}], stance: defense}
    nobu: {abilities: [{iron_in_the_mountains_style: active}], stance: defense}
    tetsu: {abilities: [{iron_in_the_mountains_style: active}]}
    brute:
  expect: {fighters: {hana: {armor_tn: 31}, nobu: {armor_tn: 23}, tetsu: {armor_tn: 25}}}

- name: reckless_abandon_style adds Fire to Armor TN, in Full Attack alone
  fighters:
    hana: {abilities: [{reckless_abandon_style: active}], stance: full_attack}
    nobu: {abilities: [{reckless_abandon_style: active}]}
    brute:
  expect: {fighters: {hana: {armor_tn: 18}, nobu: {armor_tn: 20}}}

- name: spinning_blades_style makes Extra Attack 3 raises, with the off hand second
  fighters: {hana: {abilities: [{spinning_blades_style: active}], off_hand: wakizashi}, brute}
  script:
    - {who: hana, do: attack, target: brute, extra_attack: true}
    - {who: hana, do: attack, target: brute, off_hand: true}
  dice: {hana: {attack: [40, 30]}}
  expect: {rolls: {hana.attack: [{total: 35, tn: 35}, {total: 20, tn: 20}], hana.damage: [{dice: 5k2}, {dice: 4k2}]}}

- name: spinning_blades_style makes the second attack off-hand without being told
  fighters: {hana: {abilities: [{spinning_blades_style: active}], off_hand: wakizashi}, brute}
  script:
    - {who: hana, do: attack, target: brute, extra_attack: true}
    - {who: hana, do: attack, target: brute}
  dice: {hana: {attack: [40, 30]}}
  expect: {rolls: {hana.attack: [{total: 35}, {total: 20}], hana.damage: [{dice: 5k2}, {dice: 4k2}]}}

- name: spinning_blades_style needs the main weapon too
  fighters: {hana: {abilities: [{spinning_blades_style: active}], off_hand: wakizashi}, brute}
  script:
    - {who: hana, do: drop}
    - {who: hana, do: attack, target: brute, off_hand: true, extra_attack: true}
  dice: {hana: {attack: [9]}}
  expect: {rolls: {hana.attack: [{tn: 45}]}}

- name: spinning_blades_style refuses Increased Damage on the first attack, and not on a lone one
  fighters: {hana: {abilities: [{spinning_blades_style: active}], off_hand: wakizashi}, brute}
  script:
    - {who: hana, do: attack, target: brute, increased_damage: 1}
    - {who: hana, do: end}
    - {who: brute, do: end}
    - {who: hana, do: attack, target: brute, extra_attack: true, increased_damage: 1}
  dice: {hana: {attack: [9]}}
  expect: {refused: 4, code: forbidden_by}

- name: spinning_blades_style refuses a Feint on the second attack
  fighters: {hana: {abilities: [{spinning_blades_style: active}], off_hand: wakizashi}, brute}
  script:
    - {who: hana, do: attack, target: brute, extra_attack: true}
    - {who: hana, do: attack, target: brute, off_hand: true, feint: true}
  dice: {hana: {attack: [40]}}
  expect: {refused: 2, code: forbidden_by}

- name: spinning_blades_style changes nothing with one weapon
  fighters: {hana: {abilities: [{spinning_blades_style: active}]}, brute}
  script:
    - {who: hana, do: attack, target: brute, extra_attack: true, increased_damage: 1}
    - {who: hana, do: attack, target: brute, feint: true}
  dice: {hana: {attack: [50, 9]}}
  expect: {rolls: {hana.attack: [{tn: 50}, {tn: 30}]}}

- name: strength_in_arms_style attacks with Strength, once a turn
  fighters:
    tetsu: {abilities: [{strength_in_arms_style: active}], traits: {agility: 3, strength: 4}, attack_action: simple}
    brute:
  script:
    - {who: tetsu, do: attack, target: brute, use: [strength_in_arms_style]}
    - {who: tetsu, do: attack, target: brute}
    - {who: tetsu, do: end}
    - {who: brute, do: end}
    - {who: tetsu, do: attack, target: brute, use: [strength_in_arms_style]}
    - {who: tetsu, do: attack, target: brute, use: [strength_in_arms_style]}
  dice: {tetsu: {attack: [9, 9, 9]}}
  expect: {refused: 6, code: no_use_left, rolls: {tetsu.attack: [{dice: 6k4}, {dice: 5k3}, {dice: 6k4}]}}

- name: strength_in_arms_style needs a heavy weapon
  fighters: {hana: {abilities: [{strength_in_arms_style: active}]}, brute}
  script:
    - {who: hana, do: attack, target: brute, use: [strength_in_arms_style]}
  expect: {refused: 1, code: terms_not_met}

- name: strength_of_purity_style rolls Honor dice for the weapon and Strength, once a turn
  fighters: {hana: {abilities: [{strength_of_purity_style: active}], attack_action: simple}, brute}
  script:
    - {who: hana, do: attack, target: brute, use: [strength_of_purity_style]}
    - {who: hana, do: attack, target: brute}
    - {who: hana, do: end}
    - {who: brute, do: end}
    - {who: hana, do: attack, target: brute, use: [strength_of_purity_style], increased_damage: 1}
    - {who: hana, do: attack, target: brute, use: [strength_of_purity_style]}
  dice: {hana: {attack: [20, 20, 25]}}
  expect: {refused: 6, code: no_use_left, rolls: {hana.damage: [{dice: 7k2}, {dice: 5k2}, {dice: 8k2}]}}

- name: veiled_menace_style adds Stealth against one attack a round
  fighters: {hana: {abilities: [{veiled_menace_style: active}]}, brute: {attack_action: simple}}
  script:
    - {who: hana, do: end}
    - {who: brute, do: attack, target: hana}
    - {who: hana, do: use, ability: veiled_menace_style}
    - {who: brute, do: attack, target: hana}
    - {who: brute, do: end}
    - {who: hana, do: end}
    - {who: brute, do: attack, target: hana}
    - {who: hana, do: use, ability: veiled_menace_style}
    - {who: brute, do: attack, target: hana}
    - {who: hana, do: use, ability: veiled_menace_style}
  dice: {brute: {attack: [9, 9, 9, 9]}}
  expect:
    refused: 10
    code: not_your_turn
    fighters: {hana: {effects: [veiled_menace_style]}}
    rolls: {brute.attack: [{tn: 28}, {tn: 25}, {tn: 28}, {tn: 25}]}

- name: veiled_menace_style is not asked while it is not active
  fighters: {hana: {abilities: [veiled_menace_style]}, brute}
  script:
    - {who: hana, do: end}
    - {who: brute, do: attack, target: hana}
    - {who: hana, do: use, ability: veiled_menace_style}
  dice: {brute: {attack: [9]}}
  expect: {refused: 3, code: not_your_turn, rolls: {brute.attack: [{tn: 25}]}}
