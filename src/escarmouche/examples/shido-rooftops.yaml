# A scripted fight that shows both attacks, every reaction, a combo and a described action.
# `escarmouche run` tells it; `escarmouche play` carries on from where the script stops.
rules: shido
title: L'Ombre sur les toits
fighters:
  - name: Aiko
    side: Héros
    player: true
    traits: {strength: 3, agility: 5, endurance: 3, mastery: 4}
    health: 35
    reserve: 10
    techniques:
      - {name: Lame de vent, cost: 2, bonus: 2}
  - name: Daichi
    side: Héros
    player: true
    traits: {strength: 6, agility: 3, endurance: 5, mastery: 2}
    health: 45
    reserve: 6
    equipment:
      - {name: Rondache, type: shield, bonus: {endurance: 2}}
  - name: Kage
    side: Ombres
    prompts: true
    traits: {strength: 4, agility: 7, endurance: 3, mastery: 5}  # Fast enough to act twice a round.
    health: 70
    reserve: 12
    techniques:
      - {name: Griffe d'ombre, cost: 3, bonus: 2, no_dodge: true}
      - {name: Linceul de fumée, cost: 2, targets: self, effect: {rounds: 2, absorbs: 12}}

script:
  # Round 1: Kage, Aiko, Kage, Daichi.
  - {who: kage, do: attack, target: aiko}
  - {who: aiko, do: react, with: dodge}
  - {who: aiko, do: attack, target: kage, technique: Lame de vent}
  - {who: kage, do: react, with: technique, technique: Griffe d'ombre}
  - {who: kage, do: attack, target: daichi, technique: Griffe d'ombre}
  - {who: daichi, do: react, with: endure}
  - {who: daichi, do: act, kind: interaction, text: arrache une gouttière, trait: strength, difficulty: 15}
  # Round 2: a combo, which waits for the slower of the two.
  - {who: aiko, do: combo, partner: daichi, bonus: 5}
  - {who: kage, do: attack, target: daichi}
  - {who: daichi, do: react, with: counter}
  - {who: kage, do: attack, target: aiko, text: surgit de la fumée dans son dos}
  - {who: aiko, do: react, with: none}
  - {who: daichi, do: attack, target: kage, partner_technique: Lame de vent}
  - {who: kage, do: react, with: dodge}

dice:  # Already rolled: each number is the face of the d20.
  kage: {attack: [11, 16, 8, 7], defense: [7, 12]}
  aiko: {attack: [14], defense: [13]}
  daichi: {attack: [12], defense: [9, 15], check: [11]}
