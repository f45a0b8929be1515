# The fighters that the cases of shido/ draw on. The format is described in ../runner.py.
kael: {side: heroes, traits: {strength: 4, agility: 5, endurance: 3, mastery: 3}, health: 40, reserve: 6,
       techniques: [{name: flame, cost: 3}]}
lyra: {side: heroes, traits: {strength: 1, agility: 4, endurance: 2, mastery: 5, presence: 3}, health: 25, reserve: 8}
# Endurance 6 with armour
guard: {side: foes, traits: {strength: 2, agility: 3, endurance: 4, mastery: 1}, health: 50, reserve: 2,
        equipment: [{name: leather, type: light_armor, bonus: {endurance: 2}, worn: true}]}
beast: {side: foes, traits: {strength: 6, agility: 2, endurance: 5}, health: 30, reserve: 0}
wolf: {side: foes, traits: {strength: 3, agility: 7, endurance: 1}, health: 12, reserve: 0}
