# Three fighters against a smuggler queen and her crew. Aiko acts twice: her Agility is over double a docker's.
rules: shido
title: Rixe sur les docks
fighters:
  - name: Aiko
    side: Héros
    player: true
    traits: {strength: 3, agility: 7, endurance: 3, mastery: 4, precision: 3}
    health: 35
    reserve: 10
    techniques:
      - {name: Lame de vent, cost: 2, bonus: 2}
    equipment:
      - {name: Sabre court, type: weapon, bonus: {strength: 2}}

  - name: Daichi
    side: Héros
    player: true
    traits: {strength: 6, agility: 4, endurance: 5, mastery: 2, presence: 3}
    health: 45
    reserve: 6
    techniques:
      - {name: Poing de granit, cost: 3, bonus: 6}
      - {name: Rempart, cost: 2, targets: ally, effect: {rounds: 2, absorbs: 10}}
    equipment:
      - {name: Cuirasse, type: medium_armor, bonus: {endurance: 2, agility: -1}}
      - {name: Rondache, type: shield, bonus: {endurance: 2}}  # It counts only when he endures.

  - name: Yuna
    side: Héros
    player: true
    traits: {strength: 2, agility: 4, endurance: 2, mastery: 6, mental: 5}
    health: 30
    reserve: 16
    techniques:
      - {name: Trait de givre, cost: 2, bonus: 1}
      - {name: Lame de fond, cost: 5, no_dodge: true, targets: foes, count: 2}
      - {name: Eau vive, cost: 3, targets: ally, heal: roll}

  - name: Rin la Murène
    id: rin
    side: Contrebandiers
    prompts: true  # The GM is asked all her questions, as a player would be.
    traits: {strength: 4, agility: 5, endurance: 4, mastery: 5, presence: 4}
    health: 45
    reserve: 10
    techniques:
      - {name: Morsure des abysses, cost: 3, bonus: 3, effect: {rounds: 2, damage: 2}}
      - {name: Filet lesté, cost: 2, damage: false, uses: 1, effect: {rounds: 2, loses_actions: true}}
    equipment:
      - {name: Harpon, type: weapon, bonus: {strength: 2}}
    notes: Elle saute à l'eau plutôt que de se rendre.

  - name: Docker
    side: Contrebandiers
    count: 3
    traits: {strength: 3, agility: 3, endurance: 2}
    health: 18
    reserve: 0
    equipment:
      - {name: Gaffe, type: weapon, bonus: {strength: 1}}
