# Four heroes against one great foe. Its `bonus_actions` come at the end of each round, so it keeps up with them.
rules: shido
title: Le Roi des cendres
fighters:
  - name: Aiko
    side: Héros
    player: true
    traits: {strength: 3, agility: 7, endurance: 3, mastery: 4, precision: 3}
    health: 35
    reserve: 10
    techniques:
      - {name: Lame de vent, cost: 2, bonus: 2}
      - {name: Tourbillon, cost: 3, targets: foes, count: 3, text: Le sabre trace un cercle autour d'elle.}
    equipment:
      - {name: Sabre court, type: weapon}

  - name: Daichi
    side: Héros
    player: true
    traits: {strength: 6, agility: 4, endurance: 5, mastery: 2, presence: 3}
    health: 45
    reserve: 8
    techniques:
      - {name: Poing de granit, cost: 3, bonus: 9, uses: 1}
      - {name: Rempart, cost: 2, targets: ally, effect: {rounds: 2, absorbs: 10}}
    equipment:
      - {name: Rondache, type: shield}

  - name: Yuna
    side: Héros
    player: true
    traits: {strength: 2, agility: 5, endurance: 2, mastery: 6, mental: 5}
    health: 30
    reserve: 16
    techniques:
      - {name: Trait de givre, cost: 2, bonus: 1, effect: {bonus: {agility: -2}}}
      - {name: Eau vive, cost: 3, targets: ally, heal: roll, text: Elle relève même un allié tombé.}
      - {name: Ondée, cost: 4, targets: allies, effect: {rounds: 3, heal: 3}}

  - name: Sora
    side: Héros
    player: true
    traits: {strength: 3, agility: 4, endurance: 3, mastery: 5, presence: 4}
    health: 32
    reserve: 12
    techniques:
      - {name: Lierre, cost: 4, damage: false, uses: 1, effect: {loses_actions: true}}
      - {name: Tambour de guerre, cost: 3, targets: allies, effect: {rounds: 3, bonus: {strength: 3}}}

  - name: Roi des cendres
    id: roi
    side: Cendres
    prompts: true  # The GM is asked all his questions, as a player would be.
    traits: {strength: 4, agility: 6, endurance: 4, mastery: 5, mental: 4, presence: 7}
    health: 90
    reserve: 18
    bonus_actions: 2
    techniques:
      - {name: Marque de braise, cost: 2, bonus: 1, effect: {rounds: 3, damage: 3}}
      - {name: Pluie de cendres, cost: 5, targets: foes, uses: 1, text: Le ciel s'éteint pour un instant.}
      - {name: Manteau de suie, cost: 3, targets: self, uses: 1, effect: {rounds: 3, absorbs: 20}}
    equipment:
      - {name: Sceptre ardent, type: weapon, bonus: {strength: 3}}
    notes: Désarmé, il ramasse son sceptre avant toute chose.

  - name: Escarbille
    side: Cendres
    count: 2
    traits: {strength: 2, agility: 4, endurance: 1}
    health: 10
    reserve: 0
