- name: U1 a school gives its techniques up to the school rank, and no further
  fighters: {sora: {school: kakita_bushi}, bandit}
  script:
    - {who: sora, do: attack, target: bandit}  # 5k3 + 2k0 against the slower
    - {who: sora, do: attack, target: bandit}  # Simple attacks come at rank 4
  dice: {sora: {attack: [14]}}
  expect:
    refused: 2
    code: no_action_left
    fighters: {sora: {initiative: 31}}
    rolls: {sora.attack: [{dice: 7k3, total: 14, tn: 15}]}

- name: U1 ticking an ability that one lacks is refused
  fighters: {sora: {school: akodo_bushi, school_rank: 1}, bandit}
  script:
    - {who: sora, do: attack, target: bandit, use: [akodo_bushi_2]}
  expect: {refused: 1, code: unknown_ability}

- name: U1 an asked ability is taken by the next line, and covers one attack
  fighters: {sora: {school: hiruma_bushi, school_rank: 3}, bandit, thug}
  script:
    - {who: sora, do: attack, target: bandit}  # the hit gives Armor TN 25 + 5
    - {who: sora, do: end}
    - {who: bandit, do: attack, target: sora}
    - {who: sora, do: use, ability: hiruma_bushi_3}  # 30 + 2 × 3
    - {who: bandit, do: end}
    - {who: thug, do: attack, target: sora}
  dice: {sora: {attack: [15], damage: [7]}, bandit: {attack: [35]}, thug: {attack: [29]}}
  expect:
    fighters: {sora: {armor_tn: 30, wounds: 0}, bandit: {wounds: 7}}
    rolls: {sora.attack: [{dice: 6k3}], bandit.attack: [{tn: 36}], thug.attack: [{tn: 30}]}

- name: U1 an asked ability that is declined costs nothing
  fighters: {sora: {abilities: [hiruma_bushi_3]}, brute: {attack_action: simple}}
  script:
    - {who: sora, do: end}
    - {who: brute, do: attack, target: sora}
    - {who: sora, do: decline}
    - {who: brute, do: attack, target: sora}
    - {who: sora, do: use, ability: hiruma_bushi_3}
  dice: {brute: {attack: [9, 9]}}
  expect: {rolls: {brute.attack: [{tn: 25}, {tn: 29}]}}

- name: U1 each Free use is its own kind of action, allowed in Full Defense
  fighters: {sora: {abilities: [toritaka_bushi_4, toritaka_bushi_5], stance: full_defense}, brute}
  script:
    - {who: sora, do: use, ability: toritaka_bushi_4}
    - {who: sora, do: use, ability: toritaka_bushi_5}
    - {who: sora, do: use, ability: toritaka_bushi_4}
  expect: {refused: 3, code: free_action_used, fighters: {sora: {void_points: 1}}}

- name: U1 a Free use is allowed in Full Attack, and a Simple one is not
  fighters: {sora: {abilities: [yoritomo_bushi_5, striking_as_fire], stance: full_attack}, brute}
  script:
    - {who: sora, do: use, ability: yoritomo_bushi_5}
    - {who: sora, do: use, ability: striking_as_fire}
  expect: {refused: 2, code: full_attack_only}

- name: U1 a Free use is refused in Centre
  fighters: {sora: {abilities: [toritaka_bushi_5], stance: center}, brute}
  script:
    - {who: sora, do: use, ability: toritaka_bushi_5}
  expect: {refused: 1, code: center_no_action}

- name: U1 a use waits for its owner's turn
  fighters: {sora, jiro: {abilities: [toritaka_bushi_5]}}
  script:
    - {who: jiro, do: use, ability: toritaka_bushi_5}
  expect: {refused: 1, code: not_your_turn}

- name: U1 a use that cannot be paid is refused
  fighters: {sora: {abilities: [toritaka_bushi_5], void_points: 0}, brute}
  script:
    - {who: sora, do: use, ability: toritaka_bushi_5}
  expect: {refused: 1, code: void_price}

- name: U1 a passive ability is not used
  fighters: {sora: {abilities: [hida_bushi_2]}, brute}
  script:
    - {who: sora, do: use, ability: hida_bushi_2}
  expect: {refused: 1, code: not_that_way}

- name: U1 a passive ability is not ticked
  fighters: {sora: {abilities: [hida_bushi_2]}, brute}
  script:
    - {who: sora, do: attack, target: brute, use: [hida_bushi_2]}
  expect: {refused: 1, code: not_that_way}

- name: U1 a tick for an attack is refused on a skill
  fighters: {tetsu: {abilities: [hida_bushi_4]}, brute}
  script:
    - {who: tetsu, do: skill, skill: heavy_weapons, trait: agility, tn: 10, use: [hida_bushi_4]}
  expect: {refused: 1, code: not_on_this_roll}

- name: U1 the same tick given twice counts once
  fighters: {sora: {abilities: [akodo_bushi_2]}, brute}
  script:
    - {who: sora, do: attack, target: brute, use: [akodo_bushi_2, akodo_bushi_2]}
  dice: {sora: {attack: [9]}}
  expect: {rolls: {sora.attack: [{total: 15}]}}

- name: U1 a tick takes one of its choices, and not two
  fighters: {sora: {abilities: [utaku_battle_maiden_1], conditions: [mounted]}, brute}
  script:
    - {who: sora, do: attack, target: brute, use: [{utaku_battle_maiden_1: attack}, {utaku_battle_maiden_1: damage}]}
  expect: {refused: 1, code: one_choice}

- name: U1 a Complex tick on an Extra Attack makes the whole action Complex
  fighters: {sora: {abilities: [bayushi_bushi_4, bayushi_bushi_5]}, brute}
  script:
    - {who: sora, do: attack, target: brute, extra_attack: true}
    - {who: sora, do: attack, target: brute, use: [bayushi_bushi_5]}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [45, 9]}}
  expect: {refused: 3, code: no_action_left}

- name: U1 a Complex tick on an Extra Attack is refused when the other Simple Action is spent
  fighters: {sora: {abilities: [bayushi_bushi_4, bayushi_bushi_5]}, brute}
  script:
    - {who: sora, do: move, action: simple, distance: 1}
    - {who: sora, do: attack, target: brute, extra_attack: true}
    - {who: sora, do: attack, target: brute, use: [bayushi_bushi_5]}
  dice: {sora: {attack: [45]}}
  expect: {refused: 3, code: no_action_left}

- name: U1 a Complex tick on the Extra Attack of a Complex action costs nothing more
  fighters: {sora: {abilities: [bayushi_bushi_5]}, brute}
  script:
    - {who: sora, do: attack, target: brute, extra_attack: true}
    - {who: sora, do: attack, target: brute, use: [bayushi_bushi_5]}
  dice: {sora: {attack: [45, 20]}}
  expect: {fighters: {brute: {conditions: [stunned]}}}

- name: U1 stopping an ability ends it on all whom it fell on
  fighters: {emi: {school: asahina_shugenja}, brute}
  script:
    - {who: emi, do: use, ability: asahina_shugenja_1}
    - {who: emi, do: use, ability: asahina_shugenja_1, stop: true}
  expect: {fighters: {brute: {effects: []}}}

- name: U1 nobody stops what a foe of its own school laid on it
  fighters: {emi: {school: asahina_shugenja}, jiro: {school: asahina_shugenja}}
  script:
    - {who: emi, do: use, ability: asahina_shugenja_1}
    - {who: emi, do: end}
    - {who: jiro, do: use, ability: asahina_shugenja_1, stop: true}
  expect: {refused: 3, code: not_running, fighters: {jiro: {effects: [asahina_shugenja_1]}}}

- name: U1 a technique that is both the school's and listed counts once
  fighters: {tetsu: {school: hida_bushi, abilities: [hida_bushi_1]}, brute}
  script:
    - {who: tetsu, do: attack, target: brute}
  dice: {tetsu: {attack: [20]}}
  expect: {rolls: {tetsu.damage: [{dice: 7k3}]}}

- name: U1 the sheet's affinity wins over the school's
  fighters: {emi: {school: kuni_shugenja, affinity: fire, spells: [envious_flames, earths_stagnation]}, brute}
  script:
    - {who: emi, do: cast, spell: envious_flames, target: brute}
    - {who: emi, do: end}
    - {who: brute, do: end}
    - {who: emi, do: cast, spell: earths_stagnation, target: brute}
  dice: {emi: {spell: [4, 4]}}
  expect: {rolls: {emi.spell: [{dice: 6k3}, {dice: 5k3}]}}

- name: U2 a use is spent by a miss
  fighters: {tetsu: {abilities: [hida_bushi_4]}, ogre}
  script:
    - {who: tetsu, do: attack, target: ogre, use: [hida_bushi_4]}
    - {who: tetsu, do: end}
    - {who: ogre, do: end}
    - {who: tetsu, do: attack, target: ogre, use: [hida_bushi_4]}
  dice: {tetsu: {attack: [24]}}
  expect:
    refused: 4
    code: no_use_left
    round: 2
    fighters: {ogre: {conditions: []}}
    rolls: {tetsu.attack: [{tn: 25}]}

- name: U2 a technique's Void Point leaves the round's own free
  fighters: {sora: {abilities: [bayushi_bushi_5]}, bandit}
  script:
    - {who: sora, do: attack, target: bandit, use: [bayushi_bushi_5], void: attack}
    - {who: sora, do: end}
    - {who: bandit, do: end}
  dice: {sora: {attack: [15], damage: [9]}, bandit: {recovery: [8]}}
  expect:
    round: 2
    fighters: {sora: {void_points: 1}, bandit: {wounds: 9, conditions: [stunned]}}
    rolls: {sora.attack: [{dice: 6k4}], bandit.recovery: [{dice: 2k2, tn: 9}]}

- name: U2 a price is paid on a miss, and after the round's own point
  fighters: {sora: {abilities: [bayushi_bushi_5]}, brute}
  script:
    - {who: sora, do: void, use: armor_tn}
    - {who: sora, do: attack, target: brute, use: [bayushi_bushi_5]}
  dice: {sora: {attack: [9]}}
  expect: {fighters: {sora: {void_points: 1}}}

- name: U2 one point does not pay for both a technique and a boost
  fighters: {sora: {abilities: [bayushi_bushi_5], void_points: 1}, brute}
  script:
    - {who: sora, do: attack, target: brute, use: [bayushi_bushi_5], void: damage}
  expect: {refused: 1, code: void_price}

- name: U3 different entries add up, and the same one does not
  fighters: {nobu: {abilities: [tattoo_bamboo, soul_of_the_four_winds]}, bandit}
  script:
    - {who: nobu, do: use, ability: tattoo_bamboo}  # + 5 + 2 × 2
    - {who: nobu, do: use, ability: soul_of_the_four_winds}  # + 2 + 3, for a Void Point
    - {who: nobu, do: end}
    - {who: bandit, do: end}
    - {who: nobu, do: use, ability: tattoo_bamboo}
  expect: {fighters: {nobu: {armor_tn: 34, void_points: 2, effects: [soul_of_the_four_winds, tattoo_bamboo]}}}

- name: U3 the same entry laid again starts afresh
  fighters: {nobu: {abilities: [daigotsu_bushi_2]}, brute}
  script:
    - {who: nobu, do: use, ability: daigotsu_bushi_2}  # 2 rounds
    - {who: nobu, do: end}
    - {who: brute, do: end}
    - {who: nobu, do: use, ability: daigotsu_bushi_2}
    - {who: nobu, do: end}
    - {who: brute, do: end}
    - {who: nobu, do: attack, target: brute}
    - {who: nobu, do: end}
    - {who: brute, do: end}
    - {who: nobu, do: attack, target: brute}
  dice: {nobu: {attack: [20, 20]}}
  expect: {rolls: {nobu.damage: [{dice: 4k1}, {dice: 2k1}]}}

- name: U3 the same entry from two fighters counts once
  fighters: {sora: {abilities: [daigotsu_bushi_2]}, nobu: {abilities: [daigotsu_bushi_2], attack_action: simple}, brute}
  script:
    - {who: sora, do: use, ability: daigotsu_bushi_2, target: [nobu]}
    - {who: sora, do: end}
    - {who: nobu, do: use, ability: daigotsu_bushi_2}
    - {who: nobu, do: attack, target: brute}
  dice: {nobu: {attack: [20]}}
  expect: {rolls: {nobu.damage: [{dice: 4k1}]}}

- name: U3 terms are read when the dice are thrown
  fighters: {sora: {abilities: [kakita_bushi_2]}, jiro}
  script:
    - {who: sora, do: attack, target: jiro}
    - {who: sora, do: end}
    - {who: jiro, do: end}
    - {who: gm, do: set, target: jiro, score: 24}
    - {who: jiro, do: void, use: initiative}
    - {who: jiro, do: end}
    - {who: sora, do: attack, target: jiro}
  dice: {sora: {attack: [9, 9]}}
  expect: {rolls: {sora.attack: [{dice: 7k3}, {dice: 5k3}]}}

- name: U4 a kata takes a Simple Action
  fighters: {sora: {stance: defense, abilities: [striking_as_air]}, bandit}
  script:
    - {who: sora, do: use, ability: striking_as_air}  # 25 + Air 2 + Defense 2, + Air 2
    - {who: sora, do: attack, target: bandit}
  expect: {refused: 2, code: only_simple_left, fighters: {sora: {armor_tn: 31, effects: [striking_as_air]}}}

- name: U4 a second kata replaces the first
  fighters: {sora: {stance: defense, abilities: [{striking_as_air: active}, striking_as_fire]}, bandit}
  script:
    - {who: sora, do: use, ability: striking_as_fire}
  expect: {fighters: {sora: {armor_tn: 29, effects: [striking_as_fire]}}}

- name: U4 a kata lasts from round to round, and is stopped for Free
  fighters: {sora: {stance: defense, abilities: [striking_as_air]}, brute}
  script:
    - {who: sora, do: use, ability: striking_as_air}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: end}
    - {who: brute, do: attack, target: sora}
    - {who: brute, do: end}
    - {who: sora, do: use, ability: striking_as_air, stop: true}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [9]}, brute: {attack: [9]}}
  expect: {fighters: {sora: {armor_tn: 29, effects: []}}, rolls: {brute.attack: [{tn: 31}]}}

- name: U4 a kata that is not active does nothing, and is not ticked
  fighters: {hana: {stance: defense, abilities: [striking_as_air, strength_of_purity_style]}, brute}
  script:
    - {who: hana, do: attack, target: brute, use: [strength_of_purity_style]}
  expect: {refused: 1, code: terms_not_met, fighters: {hana: {armor_tn: 30, effects: []}}}

- name: U4 a kata that is not active is not stopped
  fighters: {hana: {abilities: [striking_as_air]}, brute}
  script:
    - {who: hana, do: use, ability: striking_as_air, stop: true}
  expect: {refused: 1, code: not_running}
