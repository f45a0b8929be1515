# Emi casts at 5k3: 6k3 with an affinity, 4k3 with a deficiency. A spell of mastery 1 has TN 10.
- name: kuni_shugenja_1 brings its affinity, a free raise and dice against a tainted creature
  fighters: {emi: {school: kuni_shugenja, spells: [jade_strike]}, ogre: {tags: [tainted, creature]}}
  script:
    - {who: emi, do: cast, spell: jade_strike, target: ogre, stronger: 1}  # 5k3 + 1k0 + 1k0 against 10 + 5 − 5; 3k3 + 1k0 + 1k1
  dice: {emi: {spell: [10], damage: [25]}}
  expect: {fighters: {ogre: {wounds: 20}}, rolls: {emi.spell: [{dice: 7k3, tn: 10}], emi.damage: [{dice: 5k4}]}}

- name: kuni_shugenja_1 needs one creature for the casting, and every target tainted for the damage
  fighters: {emi: {school: kuni_shugenja, spells: [jade_strike]}, thug, brute: {tags: [tainted, creature]}}
  script:
    - {who: emi, do: cast, spell: jade_strike, target: [thug, brute]}
  dice: {emi: {spell: [10], damage: [9]}}
  expect: {rolls: {emi.spell: [{dice: 7k3, tn: 10}], emi.damage: [{dice: 3k3}]}}

- name: kuni_shugenja_1 is weak in Air, has no raise without jade, and adds nothing to a weapon
  fighters: {emi: {school: kuni_shugenja, spells: [tempest_of_air, earths_stagnation]}, brute: {tags: [tainted]}}
  script:
    - {who: emi, do: cast, spell: tempest_of_air, target: brute}
    - {who: emi, do: end}
    - {who: brute, do: end}
    - {who: emi, do: cast, spell: earths_stagnation, target: brute}
    - {who: emi, do: end}
    - {who: brute, do: end}
    - {who: emi, do: attack, target: brute}
  dice: {emi: {spell: [4, 4], attack: [20]}}
  expect: {rolls: {emi.spell: [{dice: 4k3, tn: 10}, {dice: 6k3, tn: 10}], emi.damage: [{dice: 3k1}]}}

- name: asahina_shugenja_1 is strong in Air and weak in Fire, with a raise for defense
  fighters: {emi: {school: asahina_shugenja, spells: [blessed_wind, envious_flames]}, brute}
  script:
    - {who: emi, do: cast, spell: blessed_wind}
    - {who: emi, do: end}
    - {who: brute, do: end}
    - {who: emi, do: cast, spell: envious_flames, target: brute}
  dice: {emi: {spell: [4, 4]}}
  expect: {rolls: {emi.spell: [{dice: 6k3, tn: 5}, {dice: 4k3, tn: 10}]}}

- name: asahina_shugenja_1 softens the blows of foes within 6 m, for as many rounds as the school rank
  fighters:
    emi: {school: asahina_shugenja, at: [0, 0]}
    yori: {at: [0, 1], dice: {initiative: [17]}}
    thug: {at: [7, 0]}
    brute: {at: [1, 0]}
  script:
    - {who: emi, do: use, ability: asahina_shugenja_1}
    - {who: emi, do: cast, spell: envious_flames, target: brute}
    - {who: emi, do: end}
    - {who: yori, do: end}
    - {who: thug, do: end}
    - {who: brute, do: end}
    - {who: emi, do: end}
    - {who: yori, do: end}
    - {who: thug, do: end}
    - {who: brute, do: attack, target: emi}
    - {who: brute, do: end}
    - {who: emi, do: end}
    - {who: yori, do: end}
    - {who: thug, do: end}
    - {who: brute, do: attack, target: emi}
  dice: {emi: {spell: [4]}, brute: {attack: [20, 20], damage: [4, 4]}}
  expect: {fighters: {emi: {void_points: 1}}, rolls: {brute.damage: [{dice: 4k1}, {dice: 4k2}]}}

- name: asahina_shugenja_1 spares allies and foes further off
  fighters:
    emi: {school: asahina_shugenja, at: [0, 0]}
    yori: {at: [0, 1], dice: {initiative: [17]}}
    thug: {at: [7, 0]}
    brute: {at: [6, 0]}
  script:
    - {who: emi, do: use, ability: asahina_shugenja_1}
  expect:
    fighters: {emi: {effects: []}, yori: {effects: []}, thug: {effects: []}, brute: {effects: [asahina_shugenja_1]}}

- name: tamori_shugenja_1 is strong in Earth and weak in Air, with a raise for craft
  fighters: {emi: {school: tamori_shugenja, spells: [tetsubo_of_earth, tempest_of_air]}, brute}
  script:
    - {who: emi, do: cast, spell: tetsubo_of_earth}
    - {who: emi, do: end}
    - {who: brute, do: end}
    - {who: emi, do: cast, spell: tempest_of_air, target: brute}
  dice: {emi: {spell: [4, 4]}}
  expect: {rolls: {emi.spell: [{dice: 6k3, tn: 5}, {dice: 4k3, tn: 10}]}}

- name: kitsu_shugenja_1 is strong in Water and weak in Fire, with a raise for battle
  fighters: {emi: {school: kitsu_shugenja, spells: [clarity_of_purpose, envious_flames]}, brute}
  script:
    - {who: emi, do: cast, spell: clarity_of_purpose, target: emi}
    - {who: emi, do: end}
    - {who: brute, do: end}
    - {who: emi, do: cast, spell: envious_flames, target: brute}
  dice: {emi: {spell: [4, 4]}}
  expect: {rolls: {emi.spell: [{dice: 6k3, tn: 5}, {dice: 4k3, tn: 10}]}}

- name: moshi_shugenja_1 is strong in Air and weak in Earth, with a raise for thunder
  fighters: {emi: {school: moshi_shugenja, spells: [tempest_of_air, earths_stagnation]}, brute}
  script:
    - {who: emi, do: cast, spell: tempest_of_air, target: brute}
    - {who: emi, do: end}
    - {who: brute, do: end}
    - {who: emi, do: cast, spell: earths_stagnation, target: brute}
  dice: {emi: {spell: [4, 4]}}
  expect: {rolls: {emi.spell: [{dice: 6k3, tn: 5}, {dice: 4k3, tn: 10}]}}

- name: moshi_shugenja_1 has an affinity for Fire by day, which opens a higher mastery
  fighters: {emi: {school: moshi_shugenja, spells: [envious_flames, ravenous_swarms]}, brute}
  script:
    - {who: emi, do: cast, spell: envious_flames, target: brute}
    - {who: emi, do: end}
    - {who: brute, do: end}
    - {who: emi, do: cast, spell: ravenous_swarms, target: brute, use: [moshi_shugenja_1]}
    - {who: emi, do: end}
    - {who: brute, do: end}
    - {who: emi, do: cast, spell: ravenous_swarms, target: brute}
  dice: {emi: {spell: [4, 4]}}
  expect: {refused: 7, code: mastery_too_high, rolls: {emi.spell: [{dice: 5k3, tn: 10}, {dice: 6k3, tn: 20}]}}

- name: moshi_shugenja_1 gives no second affinity to one who has Fire already
  fighters: {emi: {school: moshi_shugenja, affinity: fire}, brute}
  script:
    - {who: emi, do: cast, spell: envious_flames, target: brute, use: [moshi_shugenja_1]}
  dice: {emi: {spell: [4]}}
  expect: {rolls: {emi.spell: [{dice: 6k3}]}}

- name: kitsune_shugenja_1 is strong in Earth and weak in Air
  fighters: {emi: {school: kitsune_shugenja, spells: [earths_stagnation, tempest_of_air]}, brute}
  script:
    - {who: emi, do: cast, spell: earths_stagnation, target: brute}
    - {who: emi, do: end}
    - {who: brute, do: end}
    - {who: emi, do: cast, spell: tempest_of_air, target: brute}
  dice: {emi: {spell: [4, 4]}}
  expect: {rolls: {emi.spell: [{dice: 6k3, tn: 10}, {dice: 4k3, tn: 10}]}}

- name: isawa_shugenja_1 has a raise on the spells of the sheet's affinity, which widens a healing
  fighters: {emi: {school: isawa_shugenja, affinity: water}, sora: {wounds: 20, dice: {initiative: [10]}}, brute}
  script:
    - {who: emi, do: cast, spell: path_to_inner_peace, target: sora}  # heals 22 − 5
    - {who: emi, do: end}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: emi, do: cast, spell: envious_flames, target: brute}
  dice: {emi: {spell: [22, 4]}}
  expect: {fighters: {sora: {wounds: 3}}, rolls: {emi.spell: [{dice: 6k3, tn: 5}, {dice: 5k3, tn: 10}]}}

- name: isawa_shugenja_1 has no raise without an affinity
  fighters: {emi: {school: isawa_shugenja}, brute}
  script:
    - {who: emi, do: cast, spell: envious_flames, target: brute}
  dice: {emi: {spell: [4]}}
  expect: {rolls: {emi.spell: [{dice: 5k3, tn: 10}]}}

- name: agasha_shugenja_1 is strong in Fire and weak in Water, with a raise for craft
  fighters: {emi: {school: agasha_shugenja, spells: [katana_of_fire, clarity_of_purpose]}, brute}
  script:
    - {who: emi, do: cast, spell: katana_of_fire}
    - {who: emi, do: end}
    - {who: brute, do: end}
    - {who: emi, do: cast, spell: clarity_of_purpose, target: emi}
  dice: {emi: {spell: [4, 4]}}
  expect: {rolls: {emi.spell: [{dice: 6k3, tn: 5}, {dice: 4k3, tn: 10}]}}

- name: agasha_shugenja_1 casts with another Ring and its slot, for a point
  fighters: {hana: {school: agasha_shugenja, spells: [tempest_of_air], slots: {air: 0, spare: 0}}, brute}
  script:
    - {who: hana, do: cast, spell: tempest_of_air, target: brute, use: [{agasha_shugenja_1: earth}]}
  dice: {hana: {spell: [9]}}
  expect: {fighters: {hana: {void_points: 5, slots: {air: 0, earth: 4}}}, rolls: {hana.spell: [{dice: 7k5, tn: 10}]}}

- name: agasha_shugenja_1 needs a slot of that Ring
  fighters: {hana: {school: agasha_shugenja, spells: [tempest_of_air], slots: {earth: 0, spare: 0}}, brute}
  script:
    - {who: hana, do: cast, spell: tempest_of_air, target: brute, use: [{agasha_shugenja_1: earth}]}
  expect: {refused: 1, code: no_slot}

- name: agasha_shugenja_1 needs a Ring to be chosen
  fighters: {emi: {school: agasha_shugenja}, brute}
  script:
    - {who: emi, do: cast, spell: envious_flames, target: brute, use: [agasha_shugenja_1]}
  expect: {refused: 1, code: needs_ring}

- name: soshi_shugenja_1 is strong in Air and weak in Earth, with no raise but for an illusion
  fighters: {emi: {school: soshi_shugenja, spells: [tempest_of_air, earths_stagnation]}, brute}
  script:
    - {who: emi, do: cast, spell: tempest_of_air, target: brute}
    - {who: emi, do: end}
    - {who: brute, do: end}
    - {who: emi, do: cast, spell: earths_stagnation, target: brute}
  dice: {emi: {spell: [4, 4]}}
  expect: {rolls: {emi.spell: [{dice: 6k3, tn: 10}, {dice: 4k3, tn: 10}]}}

- name: soshi_shugenja_1 has a raise for illusion
  fighters:
    emi: {school: soshi_shugenja, own_abilities: [{name: mist, spell: {ring: air, keywords: illusion, rules: [{to: armor_tn, add: 1}]}}]}
    brute:
  script:
    - {who: emi, do: cast, spell: mist}
  dice: {emi: {spell: [5]}}
  expect: {rolls: {emi.spell: [{dice: 6k3, tn: 5}]}}

- name: chuda_shugenja_1 has the sheet's affinity, and no deficiency
  fighters: {emi: {school: chuda_shugenja, affinity: fire, spells: [envious_flames, clarity_of_purpose]}, brute}
  script:
    - {who: emi, do: cast, spell: envious_flames, target: brute}
    - {who: emi, do: end}
    - {who: brute, do: end}
    - {who: emi, do: cast, spell: clarity_of_purpose, target: emi}
  dice: {emi: {spell: [4, 4]}}
  expect: {rolls: {emi.spell: [{dice: 6k3, tn: 10}, {dice: 5k3, tn: 10}]}}

- name: chuda_shugenja_1 has no affinity for Void
  fighters: {emi: {school: chuda_shugenja, affinity: void, spells: [touch_the_emptiness]}, brute}
  script:
    - {who: emi, do: cast, spell: touch_the_emptiness, target: brute}
  dice: {emi: {spell: [4]}}
  expect: {rolls: {emi.spell: [{dice: 4k2}]}}

- name: iuchi_shugenja_1 is strong in Water and weak in Fire
  fighters: {emi: {school: iuchi_shugenja, spells: [clarity_of_purpose, envious_flames]}, brute}
  script:
    - {who: emi, do: cast, spell: clarity_of_purpose, target: emi}
    - {who: emi, do: end}
    - {who: brute, do: end}
    - {who: emi, do: cast, spell: envious_flames, target: brute}
  dice: {emi: {spell: [4, 4]}}
  expect: {rolls: {emi.spell: [{dice: 6k3, tn: 10}, {dice: 4k3, tn: 10}]}}

- name: iuchi_shugenja_1 has a raise for travel
  fighters:
    emi: {school: iuchi_shugenja, own_abilities: [{name: mist, spell: {ring: water, keywords: travel, rules: [{to: armor_tn, add: 1}]}}]}
    brute:
  script:
    - {who: emi, do: cast, spell: mist}
  dice: {emi: {spell: [5]}}
  expect: {rolls: {emi.spell: [{dice: 6k3, tn: 5}]}}

- name: iuchi_shugenja_1 spends a slot to give one Simple move in the target's next turn
  fighters: {emi: {school: iuchi_shugenja}, sora, brute}
  script:
    - {who: sora, do: end}
    - {who: emi, do: use, ability: iuchi_shugenja_1, target: sora, with: air}
    - {who: emi, do: end}
    - {who: brute, do: end}
    - {who: sora, do: move, action: simple, distance: 3}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: move, action: simple, distance: 1}
  dice: {sora: {attack: [9]}}
  expect: {refused: 7, code: no_action_left, fighters: {emi: {slots: {air: 2, water: 3}}}}

- name: iuchi_shugenja_1 gives a move that lapses with that turn
  fighters: {emi: {school: iuchi_shugenja}, sora, brute}
  script:
    - {who: sora, do: end}
    - {who: emi, do: use, ability: iuchi_shugenja_1, target: sora, with: air}
    - {who: emi, do: end}
    - {who: brute, do: end}
    - {who: sora, do: end}
    - {who: emi, do: end}
    - {who: brute, do: end}
    - {who: sora, do: move, action: simple, distance: 3}
    - {who: sora, do: attack, target: brute}
  expect: {refused: 9, code: only_simple_left}

- name: iuchi_shugenja_1 is Complex
  fighters: {emi: {school: iuchi_shugenja}, brute}
  script:
    - {who: emi, do: use, ability: iuchi_shugenja_1, target: emi, with: air}
    - {who: emi, do: move, action: simple, distance: 1}
  expect: {refused: 2, code: no_action_left}

- name: iuchi_shugenja_1 may be for its own next turn
  fighters: {emi: {school: iuchi_shugenja}, brute}
  script:
    - {who: emi, do: use, ability: iuchi_shugenja_1, target: emi, with: air}
    - {who: emi, do: end}
    - {who: brute, do: end}
    - {who: emi, do: attack, target: brute}
    - {who: emi, do: move, action: simple, distance: 1}
  dice: {emi: {attack: [9]}}
  expect: {fighters: {emi: {slots: {air: 2}}}}

- name: iuchi_shugenja_1 needs a Ring to be chosen
  fighters: {emi: {school: iuchi_shugenja}, brute}
  script:
    - {who: emi, do: use, ability: iuchi_shugenja_1, target: emi}
  expect: {refused: 1, code: needs_ring}

- name: iuchi_shugenja_1 needs a slot
  fighters: {emi: {school: iuchi_shugenja, slots: {air: 0, spare: 0}}, brute}
  script:
    - {who: emi, do: use, ability: iuchi_shugenja_1, target: emi, with: air}
  expect: {refused: 1, code: no_slot}
