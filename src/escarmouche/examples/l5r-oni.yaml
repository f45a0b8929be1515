# Four rank 3 characters against an oni. Schools, kata, advantages, spells and powers come from the compendium.
rules: l5r
title: L'oni du col
fighters:
  - name: Hida Katsuo
    id: katsuo
    side: Magistrats
    player: true
    rank: 3
    school: hida_bushi
    honor: 4.5
    traits: {stamina: 4, willpower: 4, strength: 4, agility: 3, reflexes: 3}
    skills: {heavy_weapons: 5, jiujutsu: 3, kenjutsu: 2, defense: 3, athletics: 2}
    emphases: [tetsubo]
    weapons: [tetsubo, katana]
    armor: heavy
    abilities: [large, strength_of_the_earth]

  - name: Kakita Sayuri
    id: sayuri
    side: Magistrats
    player: true
    rank: 3
    school: kakita_bushi
    honor: 7.2
    traits: {reflexes: 4, awareness: 3, agility: 4, intelligence: 3, stamina: 3, willpower: 3, strength: 3}
    void: 3
    skills: {iaijutsu: 5, kenjutsu: 4, defense: 2, athletics: 1}
    emphases: [katana]
    weapons: [katana, wakizashi]
    armor: light
    abilities: [quick, striking_as_air]

  - name: Akodo Haruki
    id: haruki
    side: Magistrats
    player: true
    rank: 3
    school: akodo_bushi
    honor: 7.8
    traits: {agility: 4, intelligence: 3, strength: 3, perception: 3, reflexes: 3, stamina: 3, willpower: 3}
    void: 3
    skills: {kenjutsu: 5, defense: 3, jiujutsu: 2, athletics: 2}
    emphases: [katana]
    weapons: [katana, wakizashi]
    armor: light
    abilities: [paragon_courage]

  - name: Kuni Tomoe
    id: tomoe
    side: Magistrats
    player: true
    rank: 3
    school: kuni_shugenja
    honor: 3.5
    traits: {stamina: 4, willpower: 4, agility: 3, intelligence: 3, strength: 3, perception: 3, reflexes: 3}
    void: 3
    skills: {defense: 2, knives: 2}
    weapons: [wakizashi, tanto]
    spells:
      - jade_strike
      - armor_of_earth
      - courage_of_the_seven_thunders
      - earths_stagnation
      - tetsubo_of_earth
      - the_fires_from_within
      - path_to_inner_peace

  - name: Oni du col
    id: oni
    side: Outremonde
    fear: 3
    tags: [creature]
    traits: {strength: 6, stamina: 5, willpower: 4, agility: 4, reflexes: 3, perception: 3}
    initiative: 6k4
    armor_tn: 35
    reduction: 10
    attack_action: simple
    attacks:
      - {name: Griffes, attack: 9k5, damage: 8k4}
      - {name: Morsure, attack: 8k5, damage: 9k5, action: complex}
    wound_levels: [{up_to: 60, penalty: 0}, {up_to: 120, penalty: 5}, {up_to: 180, penalty: 10}]
    abilities: [huge, {taint: 5}, {regeneration: 5}, {jade_reduction: 0}, {swift: 1}]
