# A scripted fight that shows the five stances and the six manoeuvres.
# `escarmouche run` tells it; `escarmouche play` carries on from where the script stops.
rules: l5r
title: La porte de l'Est
fighters:
  - name: Akodo Ren
    id: ren
    side: Escorte
    player: true
    stance: attack
    rank: 2
    traits: {reflexes: 3, agility: 4, strength: 3}
    void: 3
    skills: {kenjutsu: 4, defense: 2}
    weapons: [katana, wakizashi]
    armor: light
  - name: Kakita Sora
    id: sora
    side: Escorte
    player: true
    stance: center
    rank: 2
    traits: {reflexes: 4, awareness: 3, agility: 4}
    void: 3
    skills: {kenjutsu: 4, iaijutsu: 3}
    weapons: [katana]
    armor: light
  - name: Daidoji Isamu
    id: isamu
    side: Escorte
    player: true
    stance: defense
    traits: {reflexes: 3, awareness: 3, agility: 3, strength: 3}
    skills: {spears: 3, defense: 3}
    weapons: [yari]
    armor: light
  - name: Dame Doji
    id: doji
    side: Escorte
    stance: full_defense
    traits: {awareness: 4}
    skills: {defense: 1}
  - name: Maître Hachi
    id: hachi
    side: Assassins
    prompts: true
    stance: attack
    rank: 2
    traits: {reflexes: 3, agility: 3, strength: 3, stamina: 4, willpower: 4}
    skills: {kenjutsu: 3, defense: 2}
    weapons: [katana, tanto]
    armor: light
  - name: Sicaire
    side: Assassins
    count: 2
    shared_initiative: true
    stance: full_attack
    traits: {agility: 3}
    skills: {kenjutsu: 2}
    weapons: [ninja-to]

script:
  # Round 1. Sora gathers herself, while Isamu covers the lady.
  - {who: sora, do: end}
  - {who: isamu, do: guard, target: doji}
  - {who: isamu, do: end}
  - {who: ren, do: attack, target: hachi, feint: true}
  - {who: ren, do: end}
  - {who: hachi, do: attack, target: ren, increased_damage: 1}
  - {who: ren, do: void, use: wounds}
  - {who: hachi, do: end}
  - {who: sicaire-1, do: attack, target: doji}
  - {who: sicaire-1, do: end}
  - {who: sicaire-2, do: attack, target: isamu}
  - {who: sicaire-2, do: end}
  - {who: doji, do: end}
  # Round 2. Her Center pays for five raises, and a second blow.
  - {who: sora, do: stance, stance: attack}
  - {who: sora, do: attack, target: sicaire-1, extra_attack: true, center: attack}
  - {who: sora, do: attack, target: sicaire-1}
  - {who: sora, do: end}
  - {who: isamu, do: stance, stance: attack}
  - {who: isamu, do: attack, target: sicaire-2, knockdown: true}
  - {who: isamu, do: end}
  - {who: ren, do: stance, stance: full_attack}
  - {who: ren, do: attack, target: hachi, disarm: true}
  - {who: ren, do: end}

dice:  # Already rolled: each number is the sum of the dice kept.
  sora: {initiative: [31], attack: [44, 27], damage: [21, 19]}
  isamu: {initiative: [25], attack: [24], damage: [13], contest: [21]}
  ren: {initiative: [22], attack: [43, 46], damage: [17, 7], contest: [24]}
  hachi: {initiative: [19], attack: [33], damage: [20], contest: [15]}
  sicaire-1: {initiative: [14], attack: [29]}
  sicaire-2: {attack: [33], damage: [12], contest: [9]}
  doji: {initiative: [9], full_defense: [13]}
