# The fighters that the cases of l5r/ draw on. The format is described in ../runner.py.
# With Earth 2: healthy to 10, nicked 14, grazed 18, hurt 22, injured 26, crippled 30, down 34, out 38.
# Armor TN 25, Reduction 3, attack 5k3, damage 6k2; Air, Earth and Water 2
ren: {side: samurai, rank: 2, traits: {reflexes: 3, agility: 3, strength: 3}, void: 3, skills: {kenjutsu: 2, defense: 2},
      weapons: [katana, wakizashi], armor: light, dice: {initiative: [25]}}
# Armor TN 20, attack 5k3
aiko: {side: samurai, rank: 1, traits: {reflexes: 3, strength: 4}, void: 2, skills: {kyujutsu: 2}, weapons: [yumi],
       dice: {initiative: [20]}}
# Armor TN 15; Fire 3, Earth 2
yori: {side: samurai, rank: 2, traits: {agility: 3, intelligence: 3}, void: 2, skills: {knives: 1}, weapons: [tanto],
       spells: [{name: ember, ring: fire, mastery: 1, damage: 3k2},
                {name: bark, ring: earth, mastery: 2, rounds: 2, modifiers: [{name: bark, to: armor_tn, add: 5}]}],
       dice: {initiative: [18]}}
# Armor TN 15, attack 3k2, damage 4k2
bandit: {side: bandits, rank: 1, void: 2, skills: {spears: 1}, weapons: [yari], dice: {initiative: [15]}}
# Armor TN 15, attack 3k2, damage 3k1
thug: {side: bandits, rank: 1, void: 2, skills: {knives: 1}, weapons: [tanto], dice: {initiative: [10]}}
ogre: {side: bandits, initiative: 4k3, armor_tn: 20, reduction: 5, attacks: [{name: club, attack: 5k4, damage: 6k2}],
       wound_levels: [{up_to: 20, penalty: 0}, {up_to: 40, penalty: 5}], dice: {initiative: [5]}}

# For duels. Armor TN 25, Reduction 3, damage 6k2; Assessment 5k2; with Centre, Focus and Strike 8k4 + 3
blade: {side: samurai, rank: 2, traits: {reflexes: 3, agility: 3, strength: 3}, void: 3, honor: 6.5, weapons: [katana, wakizashi],
        skills: {kenjutsu: 2, iaijutsu: 3}, armor: light, dice: {initiative: [25], assessment: [15, 15]}}
# Armor TN 20, damage 5k2; Assessment 4k2; with Centre, Focus 6k3 + 2 and Strike 7k4 + 2
rival: {side: bandits, rank: 1, traits: {reflexes: 3, agility: 3}, void: 2, skills: {kenjutsu: 2, iaijutsu: 2},
        weapons: [katana], dice: {initiative: [12], assessment: [15, 15]}}

# For the compendium's kiho, advantages, spells and creature powers. None of these wears armour.
# Armor TN 20, unarmed attack 5k3 and damage 2k1; Air 3, Earth 2, Fire 3, Water 2; Meditation 5k3
monk: {side: samurai, rank: 2, traits: {agility: 3, intelligence: 3, reflexes: 3, awareness: 3}, void: 3,
       skills: {jiujutsu: 2, meditation: 2}, dice: {initiative: [22]}}
# Armor TN 15; Air 2, Earth 3, Fire 4, Water 5, so with school rank 3 its castings are 5k2, 6k3, 7k4 and 8k5
sage: {side: samurai, rank: 4, school_rank: 3, void: 2, dice: {initiative: [30], spell: [60, 60]},
       traits: {stamina: 3, willpower: 3, agility: 4, intelligence: 4, strength: 5, perception: 5}}
# Armor TN 20, attack 5k3, damage 6k2; every Ring is 2
hero: {side: samurai, rank: 2, traits: {reflexes: 3, agility: 3, strength: 3}, void: 2, skills: {kenjutsu: 2},
       weapons: [katana], dice: {initiative: [24]}}
# Armor TN 15, attack 4k2, damage 4k2
bowman: {side: bandits, rank: 1, void: 2, skills: {kyujutsu: 2}, weapons: [yumi], dice: {initiative: [12]}}
fiend: {side: bandits, initiative: 4k3, armor_tn: 20, reduction: 5, attacks: [{name: claws, attack: 6k3, damage: 5k3}],
        wound_levels: [{up_to: 40, penalty: 0}, {up_to: 80, penalty: 10}], dice: {initiative: [4]}}
# For the schools and the kata.
# Armor TN 25, Reduction 3, attack 5k3, damage 6k2, unarmed 5k3 and 3k1; every Ring but Void is 2; Honor Rank 6
sora: {side: samurai, rank: 2, traits: {reflexes: 3, agility: 3, strength: 3}, void: 3, honor: 6.5,
       skills: {kenjutsu: 2, defense: 2, iaijutsu: 3, jiujutsu: 2}, weapons: [katana, wakizashi], armor: light,
       dice: {initiative: [25]}}
# Armor TN 25, attack 5k3, damage 5k2; Water 2, Fire 3, Air 4, Earth 5, Void 6; Honor Rank 7
hana: {side: samurai, rank: 2, void: 6, honor: 7.2, skills: {kenjutsu: 2, defense: 1, spears: 2, polearms: 2, stealth: 3},
       traits: {agility: 3, intelligence: 3, reflexes: 4, awareness: 4, stamina: 5, willpower: 5},
       weapons: [katana, wakizashi], dice: {initiative: [24]}}
# Armor TN 20, unarmed 5k3 and 2k1; Air and Fire 3, Earth and Water 2
nobu: {side: samurai, rank: 2, traits: {agility: 3, intelligence: 3, reflexes: 3, awareness: 3}, void: 3,
       skills: {jiujutsu: 2, meditation: 2}, dice: {initiative: [22]}}
# Armor TN 25, Reduction 5, attack 5k3 at TN +5, damage 6k3; Earth 3
tetsu: {side: samurai, rank: 3, traits: {agility: 3, strength: 3, stamina: 3, willpower: 3}, void: 2,
        skills: {heavy_weapons: 2, kyujutsu: 1}, weapons: [tetsubo], armor: heavy, dice: {initiative: [20]}}
# Armor TN 20; every Ring but Void is 3, so a casting is 5k3
emi: {side: samurai, rank: 2, void: 2, spells: [envious_flames, path_to_inner_peace], dice: {initiative: [18]},
      traits: {reflexes: 3, awareness: 3, stamina: 3, willpower: 3, agility: 3, intelligence: 3, strength: 3, perception: 3}}
# Armor TN 20, attack 5k3, damage 5k2
jiro: {side: bandits, rank: 1, traits: {reflexes: 3, agility: 3}, void: 2, skills: {kenjutsu: 2, iaijutsu: 2, jiujutsu: 1},
       weapons: [katana], dice: {initiative: [12]}}
# Takes any number of blows, with no Reduction and no penalty
brute: {side: bandits, initiative: 4k3, armor_tn: 20, attacks: [{name: fist, attack: 5k3, damage: 4k2}],
        wound_levels: [{up_to: 300, penalty: 0}], dice: {initiative: [5]}}
