# On a map, in metres: a shugenja, an archer and a rider, and an oni that arrives in round 3.
rules: l5r
title: Le sanctuaire profané
fighters:
  - name: Isawa Kaede
    id: kaede
    side: Magistrats
    player: true
    at: [0, 4]
    rank: 2
    traits: {agility: 3, intelligence: 4, reflexes: 3, awareness: 3, strength: 3, perception: 3}
    void: 3
    skills: {defense: 2, knives: 1}
    weapons: [tanto]
    affinity: fire
    spells:
      - {name: Flèche de braise, ring: fire, mastery: 1, damage: 3k3}
      - {name: Source claire, ring: water, mastery: 1, heal: 2k2}
      - {name: Manteau de vent, ring: air, mastery: 1, rounds: 3, modifiers: [{to: armor_tn, add: 10}]}
      - {name: Fumée âcre, ring: fire, mastery: 2, rounds: 2, conditions: [blinded]}

  - name: Tsuruchi Nao
    id: nao
    side: Magistrats
    player: true
    at: [0, 8]
    rank: 2
    traits: {reflexes: 4, awareness: 3, strength: 3}
    skills: {kyujutsu: 4, kenjutsu: 1, defense: 1}
    emphases: [yumi]
    weapons: [yumi, wakizashi]
    armor: ashigaru

  - name: Utaku Mei
    id: mei
    side: Magistrats
    player: true
    at: [4, 2]
    rank: 2
    traits: {reflexes: 3, agility: 3, strength: 3, stamina: 3, willpower: 3}
    skills: {polearms: 4, kenjutsu: 2, defense: 2}
    weapons: [naginata, katana]
    armor: riding
    conditions: [mounted]

  - name: Mirumoto Jin
    id: jin
    side: Magistrats
    player: true
    at: [4, 6]
    rank: 2
    traits: {reflexes: 3, agility: 4, strength: 3, perception: 3, stamina: 3, willpower: 3}
    void: 3
    skills: {kenjutsu: 4, defense: 2}
    weapons: [katana, wakizashi]
    armor: light

  - name: Frère Kuro
    id: kuro
    side: Profanateurs
    prompts: true
    at: [16, 5]
    rank: 2
    traits: {reflexes: 3, agility: 3, strength: 3, stamina: 3, willpower: 3}
    skills: {polearms: 3, defense: 2}
    weapons: [bisento]
    armor: ashigaru

  - name: Pillard
    side: Profanateurs
    count: 5
    shared_initiative: true
    at: [12, 4]
    traits: {agility: 3}
    skills: {spears: 2}
    weapons: [yari]
    armor: ashigaru

  - name: Oni des cendres  # A stat block: its pools are given as they are rolled.
    id: oni
    side: Profanateurs
    arrives: 3  # The players know nothing of it until then.
    at: [14, 9]
    legs: 4
    traits: {strength: 5, perception: 3, reflexes: 3, stamina: 5, willpower: 4}
    initiative: 4k3
    armor_tn: 25
    reduction: 5
    attacks:
      - {name: Griffes, attack: 7k4, damage: 6k3, reach: 2}
      - {name: Morsure, attack: 5k4, damage: 6k4}
    wound_levels: [{up_to: 30, penalty: 0}, {up_to: 60, penalty: 5}, {up_to: 80, penalty: 10}]
