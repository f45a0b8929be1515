# Three young samurai against a rōnin and his bandits. No map: everyone is within reach.
rules: l5r
title: Embuscade au pont
fighters:
  - name: Akodo Ren
    id: ren
    side: Samouraïs
    player: true
    traits: {reflexes: 3, agility: 4, strength: 3, perception: 3}  # Any other Trait is 2.
    void: 3
    skills: {kenjutsu: 3, defense: 2}
    emphases: [katana]
    weapons: [katana, wakizashi]  # Ren starts with the katana drawn.
    armor: light

  - name: Hida Tomoe
    id: tomoe
    side: Samouraïs
    player: true
    traits: {stamina: 3, willpower: 3, agility: 4, strength: 3}
    skills: {heavy_weapons: 4, kenjutsu: 1, defense: 1}
    weapons: [tetsubo, wakizashi]
    armor: heavy
    modifiers:  # School techniques are written on the sheet.
      - {name: Bras du Mur, to: damage, add: 1k0, when: {weapon: tetsubo}}

  - name: Kakita Sora
    id: sora
    side: Samouraïs
    player: true
    traits: {reflexes: 4, awareness: 3, agility: 4}
    void: 3
    skills: {kenjutsu: 3, iaijutsu: 3, defense: 1}
    weapons: [katana, wakizashi]
    armor: light
    modifiers:
      - {name: Lame patiente, to: initiative, add: 1k1}

  - name: Goro le Borgne
    id: goro
    side: Brigands
    prompts: true  # The GM is asked about his Void Points, as a player would be.
    rank: 2
    traits: {reflexes: 3, agility: 3, strength: 3, stamina: 3, willpower: 3}
    skills: {kenjutsu: 4, defense: 2}
    weapons: [no-dachi, tanto]
    armor: light
    notes: Il se rend si tous ses hommes tombent.

  - name: Bandit
    side: Brigands
    count: 4
    shared_initiative: true  # The first rolls for all four.
    traits: {agility: 3}
    skills: {spears: 2}
    weapons: [yari]
