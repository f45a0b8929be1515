# The fighters that the cases of shido/ draw on. The format is described in ../runner.py.
kael: {side: heroes, traits: {strength: 4, agility: 5, endurance: 3, mastery: 3}, health: 40, reserve: 6,
       techniques: [{name: flame, cost: 3}]}
lyra: {side: heroes, traits: {strength: 1, agility: 4, endurance: 2, mastery: 5, presence: 3}, health: 25, reserve: 8}
# Endurance 6 with armour
guard: {side: foes, traits: {strength: 2, agility: 3, endurance: 4, mastery: 1}, health: 50, reserve: 2,
        equipment: [{name: leather, type: light_armor, bonus: {endurance: 2}, worn: true}]}
beast: {side: foes, traits: {strength: 6, agility: 2, endurance: 5}, health: 30, reserve: 0}
wolf: {side: foes, traits: {strength: 3, agility: 7, endurance: 1}, health: 12, reserve: 0}
# With Agilities 6, 5, 4 and 3, these four have one action a round each.
aoi:
  side: heroes
  traits: {strength: 2, agility: 6, endurance: 2, mastery: 4}
  health: 30
  reserve: 10
  techniques:
    - {name: balm, cost: 2, targets: ally, heal: 8, text: "A cool hand on the wound."}
    - {name: dew, cost: 3, targets: ally, heal: roll, bonus: 1}
    - {name: gust, cost: 4, targets: foes, count: 2}
    - {name: vines, cost: 2, damage: false, effect: {rounds: 2, loses_actions: true}}
    - {name: ember, cost: 1, effect: {rounds: 2, damage: 3}}
    - {name: focus, cost: 1, targets: self, effect: {rounds: 2, bonus: {mastery: 3}}}
    - {name: shell, cost: 2, targets: ally, effect: {rounds: 3, absorbs: 10}}
    - {name: comet, cost: 1, bonus: 5, uses: 1}
    - {name: storm, cost: 1, targets: foes}
    - {name: rain, cost: 1, targets: allies, heal: roll}
    - {name: hymn, cost: 1, targets: allies, count: 2, effect: {bonus: {strength: 2}}}
    - {name: sap, cost: 1, targets: ally, effect: {rounds: 2, heal: 4}}
    - {name: mire, cost: 1, damage: false, effect: {bonus: {agility: -3}}}
bran: {side: heroes, traits: {strength: 5, agility: 5, endurance: 3}, health: 40, reserve: 0}
# Strength 4 with his spear
pikeman: {side: foes, traits: {strength: 2, agility: 4, endurance: 4}, health: 30, reserve: 0,
        equipment: [{name: spear, type: weapon, bonus: {strength: 2}}]}
hound: {side: foes, traits: {strength: 3, agility: 3, endurance: 1}, health: 20, reserve: 0}
