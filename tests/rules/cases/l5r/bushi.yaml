# Crab
- name: hida_bushi_1 leaves heavy armour's drawback on Stealth alone, and adds a die to a heavy weapon
  fighters: {tetsu: {abilities: [hida_bushi_1], skills: {heavy_weapons: 2, athletics: 1, stealth: 1}}, brute}
  script:
    - {who: tetsu, do: attack, target: brute}
    - {who: tetsu, do: end}
    - {who: brute, do: end}
    - {who: tetsu, do: skill, skill: athletics, trait: agility, tn: 10}
    - {who: tetsu, do: end}
    - {who: brute, do: end}
    - {who: tetsu, do: skill, skill: stealth, trait: agility, tn: 10}
  dice: {tetsu: {attack: [20], damage: [9]}}
  expect: {rolls: {tetsu.attack: [{tn: 20}], tetsu.damage: [{dice: 7k3}], tetsu.skill: [{tn: 10}, {tn: 15}]}}

- name: hida_bushi_1 does nothing for a katana or for light armour
  fighters: {sora: {abilities: [hida_bushi_1]}, brute}
  script:
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: skill, skill: athletics, trait: agility, tn: 10}
  dice: {sora: {attack: [20], damage: [9]}}
  expect: {rolls: {sora.damage: [{dice: 6k2}], sora.skill: [{tn: 15}]}}

- name: hida_bushi_1 to 3 give two unhampered blows, a damage die and Reduction
  fighters: {tetsu: {school: hida_bushi}, bandit}
  script:
    - {who: tetsu, do: attack, target: bandit}
    - {who: tetsu, do: attack, target: bandit}
    - {who: tetsu, do: end}
    - {who: bandit, do: attack, target: tetsu}  # 12 − (5 + 3)
  dice: {tetsu: {attack: [15, 14], damage: [9]}, bandit: {attack: [25], damage: [12]}}
  expect:
    fighters: {tetsu: {wounds: 4}, bandit: {wounds: 9}}
    rolls: {tetsu.attack: [{dice: 5k3, tn: 15}, {dice: 5k3, tn: 15}], tetsu.damage: [{dice: 7k3}]}

- name: hida_bushi_2 adds Earth to Reduction, with no armour too
  fighters: {hana: {abilities: [hida_bushi_2]}, brute}
  script:
    - {who: hana, do: end}
    - {who: brute, do: attack, target: hana}  # 12 − 5
  dice: {brute: {attack: [25], damage: [12]}}
  expect: {fighters: {hana: {wounds: 7}}}

- name: hida_bushi_3 makes heavy and samurai weapons Simple, and not a bow
  fighters: {sora: {abilities: [hida_bushi_3], weapons: [tetsubo]}, brute}
  script:
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: set, target: sora, weapons: [katana]}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: set, target: sora, weapons: [wakizashi]}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: set, target: sora, weapons: [naginata]}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: set, target: sora, weapons: [yumi]}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [9, 9, 9, 9, 9, 9, 9, 9, 9]}}
  expect: {refused: 22, code: no_action_left}

- name: hida_bushi_4 cuts through Reduction and dazes, with the damage as the first recovery TN
  fighters: {tetsu: {abilities: [hida_bushi_4]}, brute: {reduction: 5}}
  script:
    - {who: tetsu, do: attack, target: brute, use: [hida_bushi_4]}  # 27 − (5 − 4)
    - {who: tetsu, do: end}
    - {who: brute, do: end}
    - {who: tetsu, do: end}
    - {who: brute, do: end}
  dice: {tetsu: {attack: [25], damage: [27]}, brute: {recovery: [19, 22]}}
  expect: {fighters: {brute: {wounds: 26, conditions: []}}, rolls: {brute.recovery: [{tn: 27}, {tn: 22}]}}

- name: hida_bushi_4 ignores no more Reduction than there is, and only when ticked
  fighters: {tetsu: {abilities: [hida_bushi_4]}, brute: {reduction: 2}}
  script:
    - {who: tetsu, do: attack, target: brute}  # 10 − 2
    - {who: tetsu, do: end}
    - {who: brute, do: end}
    - {who: tetsu, do: attack, target: brute, use: [hida_bushi_4]}  # 10
  dice: {tetsu: {attack: [25, 25], damage: [10, 10]}}
  expect: {fighters: {brute: {wounds: 18, conditions: [dazed]}}, rolls: {brute.recovery: []}}

- name: hida_bushi_4 starts the recovery afresh for one who is dazed already
  fighters: {tetsu: {abilities: [hida_bushi_4]}, brute: {conditions: [dazed], stance: defense}}
  script:
    - {who: tetsu, do: end}
    - {who: brute, do: end}
    - {who: tetsu, do: attack, target: brute, use: [hida_bushi_4]}
    - {who: tetsu, do: end}
    - {who: brute, do: end}
  dice: {tetsu: {attack: [30], damage: [27]}, brute: {recovery: [5, 5]}}
  expect: {rolls: {brute.recovery: [{tn: 20}, {tn: 27}]}}

- name: hida_bushi_4 needs a heavy weapon
  fighters: {sora: {abilities: [hida_bushi_4]}, brute}
  script:
    - {who: sora, do: attack, target: brute, use: [hida_bushi_4]}
  expect: {refused: 1, code: terms_not_met}

- name: hida_bushi_5 lifts wounds and fatigue for the next round alone
  fighters: {sora: {abilities: [hida_bushi_5], wounds: 20, conditions: [fatigued]}, brute}
  script:
    - {who: sora, do: attack, target: brute}  # 20 + 10 + 5
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: use, ability: hida_bushi_5}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [9, 9, 9]}}
  expect:
    fighters: {sora: {void_points: 2, conditions: [fatigued]}}
    rolls: {sora.attack: [{tn: 35}, {tn: 20}, {tn: 35}]}

- name: hida_bushi_5 lets one who is Down act, at its whole Armor TN
  fighters: {sora: {abilities: [hida_bushi_5], wounds: 32}, brute}
  script:
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: use, ability: hida_bushi_5}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [9]}}
  expect: {fighters: {sora: {armor_tn: 25, level: down}}, rolls: {sora.attack: [{tn: 20}]}}

- name: hida_bushi_5 frees the dazed, the stunned and the fatigued to take any stance
  fighters: {sora: {abilities: [hida_bushi_5], stance: defense, conditions: [dazed, stunned, fatigued]}, brute}
  script:
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: use, ability: hida_bushi_5}
    - {who: sora, do: stance, stance: full_attack}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {recovery: [5, 5], attack: [9]}}
  expect: {fighters: {sora: {armor_tn: 15}}, rolls: {sora.attack: [{dice: 7k4, tn: 20}]}}

- name: hida_bushi_5 lets the stunned keep their Armor TN, and is over by the next recovery
  fighters: {sora: {abilities: [hida_bushi_5], wounds: 11, stance: defense, conditions: [stunned, dazed]}, brute}
  script:
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: use, ability: hida_bushi_5}
    - {who: sora, do: end}
    - {who: brute, do: attack, target: sora}
    - {who: brute, do: end}
  dice: {sora: {recovery: [5, 5, 5]}, brute: {attack: [9]}}
  expect: {rolls: {brute.attack: [{tn: 29}], sora.recovery: [{tn: 23}, {tn: 23}, {tn: 18}]}}

- name: hida_bushi_5 is not used in a turn
  fighters: {sora: {abilities: [hida_bushi_5]}, brute}
  script:
    - {who: sora, do: use, ability: hida_bushi_5}
  expect: {refused: 1, code: not_that_way}

- name: hida_bushi_5 needs a Void Point
  fighters: {sora: {abilities: [hida_bushi_5], wounds: 20, void_points: 0}, brute}
  script:
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: use, ability: hida_bushi_5}
  expect: {refused: 3, code: not_that_way}

- name: hiruma_bushi_1 adds a die in the Attack stance alone
  fighters: {sora: {abilities: [hiruma_bushi_1]}, brute}
  script:
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: stance, stance: full_attack}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [9, 9]}}
  expect: {rolls: {sora.attack: [{dice: 6k3}, {dice: 7k4}]}}

- name: hiruma_bushi_2 adds 5 for each hit, as many times as the school rank, for the fight
  fighters: {sora: {abilities: [hiruma_bushi_2], attack_action: simple}, brute}
  script:
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}  # a miss
    - {who: sora, do: end}
    - {who: brute, do: attack, target: sora}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: stance, stance: defense}  # 25 + 10 + Air 2 + Defense 2
  dice: {sora: {attack: [20, 9, 20, 20]}, brute: {attack: [9]}}
  expect: {fighters: {sora: {armor_tn: 39}}, rolls: {brute.attack: [{tn: 30}]}}

- name: hiruma_bushi_2 counts neither a hit in another stance nor an arrow
  fighters: {sora: {abilities: [hiruma_bushi_2], stance: full_attack}, aiko: {abilities: [hiruma_bushi_2]}, brute}
  script:
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: aiko, do: attack, target: brute}
  dice: {sora: {attack: [20]}, aiko: {attack: [20]}}
  expect: {fighters: {sora: {armor_tn: 15}, aiko: {armor_tn: 20}}}

- name: hiruma_bushi_3 covers one attack a round
  fighters: {sora: {abilities: [hiruma_bushi_3], school_rank: 3}, brute: {attack_action: simple}}
  script:
    - {who: sora, do: end}
    - {who: brute, do: attack, target: sora}
    - {who: sora, do: use, ability: hiruma_bushi_3}  # 25 + 2 × 3
    - {who: brute, do: attack, target: sora}
    - {who: brute, do: end}
    - {who: sora, do: end}
    - {who: brute, do: attack, target: sora}
    - {who: sora, do: use, ability: hiruma_bushi_3}
    - {who: brute, do: attack, target: sora}
    - {who: sora, do: use, ability: hiruma_bushi_3}
  dice: {brute: {attack: [9, 9, 9, 9]}}
  expect: {refused: 10, code: not_that_way, rolls: {brute.attack: [{tn: 31}, {tn: 25}, {tn: 31}, {tn: 25}]}}

- name: hiruma_bushi_3 is asked against a grapple and an arrow too
  fighters: {sora: {abilities: [hiruma_bushi_3]}, aiko: {side: bandits}}
  script:
    - {who: sora, do: end}
    - {who: aiko, do: grapple, target: sora}
    - {who: sora, do: use, ability: hiruma_bushi_3}
    - {who: aiko, do: end}
    - {who: sora, do: end}
    - {who: aiko, do: attack, target: sora}
    - {who: sora, do: use, ability: hiruma_bushi_3}
  dice: {aiko: {attack: [9, 9]}}
  expect: {rolls: {aiko.attack: [{tn: 24}, {tn: 29}]}}

- name: hiruma_bushi_4 makes samurai weapons Simple, and not a no-dachi
  fighters: {sora: {abilities: [hiruma_bushi_4], weapons: [katana]}, brute}
  script:
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: set, target: sora, weapons: [naginata]}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: set, target: sora, weapons: [no-dachi]}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [9, 9, 9, 9, 9]}}
  expect: {refused: 12, code: no_action_left}

- name: hiruma_bushi_5 carries a kill's spare wounds to the next hit, which banks none
  fighters: {sora: {abilities: [hiruma_bushi_5], attack_action: simple}, bandit, thug, brute}
  script:
    - {who: sora, do: attack, target: bandit}  # 39 kill, so 11 are spare
    - {who: sora, do: attack, target: thug}  # a miss keeps them
    - {who: sora, do: end}
    - {who: thug, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: thug}  # 40 + 11
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [15, 9, 15, 20], damage: [50, 40, 10]}}
  expect: {rolls: {sora.damage: [{total: 50}, {total: 51}, {total: 10}]}}

- name: hiruma_bushi_5 banks nothing from a foe who is only Out
  fighters: {sora: {abilities: [hiruma_bushi_5], attack_action: simple}, bandit, brute}
  script:
    - {who: sora, do: attack, target: bandit}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [15, 20], damage: [38, 10]}}
  expect: {fighters: {bandit: {status: out}, brute: {wounds: 10}}}

- name: hiruma_scout_1 adds Stealth to Initiative
  fighters: {sora: {abilities: [hiruma_scout_1], skills: {stealth: 4}}, brute}
  expect: {fighters: {sora: {initiative: 29}}}

- name: hiruma_scout_2 allows a Simple move in Full Defense, and no other Simple Action
  fighters: {sora: {abilities: [hiruma_scout_2], stance: full_defense}, brute}
  script:
    - {who: sora, do: move, action: simple, distance: 4}
    - {who: sora, do: draw, weapon: wakizashi}
  expect: {refused: 2, code: free_actions_only}

- name: hiruma_scout_4 makes samurai weapons, knives and bows Simple, and not a spear
  fighters: {sora: {abilities: [hiruma_scout_4], weapons: [katana]}, brute}
  script:
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: set, target: sora, weapons: [tanto]}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: set, target: sora, weapons: [yumi]}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: set, target: sora, weapons: [yari]}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [9, 9, 9, 9, 9, 9, 9]}}
  expect: {refused: 17, code: no_action_left}

- name: hiruma_scout_4 makes anything Simple against a tainted creature, and it must be both
  fighters:
    sora: {abilities: [hiruma_scout_4], weapons: [yari]}
    ogre: {tags: [tainted], dice: {initiative: [6]}}
    brute: {tags: [creature], abilities: [taint]}
  script:
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: ogre, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: ogre}
  dice: {sora: {attack: [9, 9, 9]}}
  expect: {refused: 7, code: only_simple_left}

- name: hiruma_scout_5 ignores 10 Reduction and the cap on raises, when ticked
  fighters: {sora: {abilities: [hiruma_scout_5]}, brute: {reduction: 12}}
  with: {options: {raise_cap: void}}
  script:
    - {who: sora, do: attack, target: brute, use: [hiruma_scout_5], raises: 4}  # 20 − 2
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute}  # 20 − 12
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute, raises: 4}
  dice: {sora: {attack: [40, 20], damage: [20, 20]}}
  expect:
    refused: 7
    code: void_raise_cap
    fighters: {brute: {wounds: 26}}
    rolls: {sora.attack: [{tn: 40}, {tn: 20}]}

- name: toritaka_bushi_1 adds a die to Perception rolls, and to no other
  fighters: {sora: {abilities: [toritaka_bushi_1], skills: {hunting: 1}}, brute}
  script:
    - {who: sora, do: skill, skill: hunting, trait: perception, tn: 10}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: skill, skill: hunting, trait: stamina, tn: 10}
  expect: {rolls: {sora.skill: [{dice: 4k2}, {dice: 3k2}]}}

- name: toritaka_bushi_1 adds it to a check of Perception alone
  fighters: {sora: {abilities: [toritaka_bushi_1]}, brute}
  script:
    - {who: gm, do: check, fighters: [sora], trait: perception, tn: 10}
  expect: {rolls: {sora.check: [{dice: 3k2}]}}

- name: toritaka_bushi_1 adds a damage die against a spirit, by power or by tag
  fighters:
    sora: {abilities: [toritaka_bushi_1], attack_action: simple}
    bandit: {tags: [spirit]}
    thug: {abilities: [spirit]}
    brute:
  script:
    - {who: sora, do: attack, target: bandit}
    - {who: sora, do: attack, target: thug}
    - {who: sora, do: end}
    - {who: bandit, do: end}
    - {who: thug, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [20, 20, 20], damage: [8, 8, 8]}}
  expect: {rolls: {sora.damage: [{dice: 7k2}, {dice: 7k2}, {dice: 6k2}]}}

- name: toritaka_bushi_3 makes spears and samurai weapons Simple, and not a bisento
  fighters: {sora: {abilities: [toritaka_bushi_3], weapons: [yari]}, brute}
  script:
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: set, target: sora, weapons: [katana]}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: set, target: sora, weapons: [bisento]}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [9, 9, 9, 9, 9]}}
  expect: {refused: 12, code: no_action_left}

- name: toritaka_bushi_4 lifts blindness for 3 rounds
  fighters: {sora: {abilities: [toritaka_bushi_4], conditions: [blinded]}, brute}
  script:
    - {who: sora, do: use, ability: toritaka_bushi_4}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: attack, target: sora}
    - {who: brute, do: end}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [9, 9, 9]}, brute: {attack: [9]}}
  expect:
    fighters: {sora: {void_points: 2, armor_tn: 13}}
    rolls: {sora.attack: [{dice: 5k3}, {dice: 5k3}, {dice: 4k2}], brute.attack: [{tn: 25}]}

- name: toritaka_bushi_5 ignores 5 Reduction, and for a point 10 of a spirit's for a round
  fighters:
    sora: {abilities: [toritaka_bushi_5], attack_action: simple}
    ogre: {reduction: 12, dice: {initiative: [6]}}
    brute: {reduction: 12, tags: [spirit]}
  script:
    - {who: sora, do: use, ability: toritaka_bushi_5}
    - {who: sora, do: attack, target: brute}  # 20 − 2
    - {who: sora, do: attack, target: ogre}  # 20 − 7
    - {who: sora, do: end}
    - {who: ogre, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute}  # 20 − 7
  dice: {sora: {attack: [20, 20, 20], damage: [20, 20, 20]}}
  expect: {fighters: {sora: {void_points: 2}, ogre: {wounds: 13}, brute: {wounds: 31}}}

# Crane
- name: kakita_bushi_1 adds to the Centre bonus in the following round
  fighters: {sora: {school: kakita_bushi, school_rank: 1, stance: center}, bandit}
  script:
    - {who: sora, do: end}
    - {who: bandit, do: end}
    - {who: sora, do: stance, stance: attack}
    - {who: sora, do: attack, target: bandit, center: attack}  # 5k3 + 2k1 + 1k1; 11 + Void 3 + school rank 1
  dice: {sora: {attack: [11], damage: [9]}}
  expect:
    fighters: {sora: {initiative: 41}, bandit: {wounds: 9}}
    rolls: {sora.attack: [{dice: 8k5, total: 15, tn: 15}], sora.damage: [{dice: 6k2, total: 9}]}

- name: kakita_bushi_1 is on every attack of that round, Centre's bonus spent or not, and on none later
  fighters: {sora: {abilities: [kakita_bushi_1], stance: center, attack_action: simple}, brute}
  script:
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: stance, stance: attack}
    - {who: sora, do: attack, target: brute, center: attack}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [9, 9, 9]}}
  expect:
    fighters: {sora: {initiative: 31}}
    rolls: {sora.attack: [{dice: 8k5, total: 14}, {dice: 6k4, total: 11}, {dice: 5k3, total: 9}]}

- name: kakita_bushi_1 is on a duel's Focus and Strike, and not its Assessment
  fighters: {sora: {abilities: [kakita_bushi_1]}, jiro}
  script:
    - {who: gm, do: duel, fighters: [sora, jiro]}  # 6k3 + 2k1 + 1k1; + Void 3 + school rank 2
  dice: {sora: {assessment: [15], focus: [20], attack: [15], damage: [9]}, jiro: {assessment: [15], focus: [18]}}
  expect:
    rolls:
      sora.assessment: [{dice: 5k2, total: 15}]
      sora.focus: [{dice: 9k5, total: 25}]
      sora.attack: [{dice: 9k5, total: 20, tn: 20}]

- name: kakita_bushi_2 adds two dice against the slower, and equal is not slower
  fighters: {sora: {abilities: [kakita_bushi_2], attack_action: simple}, bandit: {dice: {initiative: [25]}}, brute}
  script:
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: bandit}
  dice: {sora: {attack: [9, 9]}}
  expect: {rolls: {sora.attack: [{dice: 7k3}, {dice: 5k3}]}}

- name: kakita_bushi_3 strikes first with a lead of 3, and has a free raise for each further 3
  fighters: {sora: {abilities: [kakita_bushi_3]}, jiro}
  script:
    - {who: gm, do: duel, fighters: [sora, jiro]}  # Focus 23 + 3 against 15 + 2: two free raises
  dice: {sora: {assessment: [15], focus: [23], attack: [9], damage: [9]}, jiro: {assessment: [15], focus: [15]}}
  expect: {duel: {first: sora, winner: sora}, rolls: {sora.attack: [{tn: 10}]}}

- name: kakita_bushi_3 needs that lead of 3
  fighters: {sora: {abilities: [kakita_bushi_3]}, jiro}
  script:
    - {who: gm, do: duel, fighters: [sora, jiro]}  # 19 against 17
  dice: {sora: {assessment: [15], focus: [16], attack: [9]}, jiro: {assessment: [15], focus: [15], attack: [9]}}
  expect: {duel: {first: null}}

- name: kakita_bushi_3 leaves the other's lead in fives
  fighters: {sora: {abilities: [kakita_bushi_3]}, jiro}
  script:
    - {who: gm, do: duel, fighters: [sora, jiro]}  # 13 against 17
  dice: {sora: {assessment: [15], focus: [10], attack: [9]}, jiro: {assessment: [15], focus: [15], attack: [9]}}
  expect: {duel: {first: null}}

- name: kakita_bushi_4 makes samurai weapons Simple, and not a ninja-to
  fighters: {sora: {abilities: [kakita_bushi_4], weapons: [katana]}, brute}
  script:
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: set, target: sora, weapons: [wakizashi]}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: set, target: sora, weapons: [ninja-to]}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [9, 9, 9, 9, 9]}}
  expect: {refused: 12, code: no_action_left}

- name: kakita_bushi_5 leaves one Simple Action in Centre, with its bonuses at once
  fighters: {sora: {abilities: [kakita_bushi_5], stance: center, attack_action: simple}, brute}
  script:
    - {who: sora, do: attack, target: brute, center: attack}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [9]}}
  expect:
    refused: 2
    code: center_no_action
    fighters: {sora: {initiative: 35}}
    rolls: {sora.attack: [{dice: 7k4, total: 12}]}

- name: kakita_bushi_5 leaves no Complex Action
  fighters: {sora: {abilities: [kakita_bushi_5], stance: center}, brute}
  script:
    - {who: sora, do: attack, target: brute}
  expect: {refused: 1, code: center_no_action}

- name: kakita_bushi_5 has the bonus in each round spent in Centre, and none in the round after
  fighters: {sora: {school: kakita_bushi, school_rank: 5, stance: center}, brute: {armor_tn: 30}}
  script:
    - {who: sora, do: attack, target: brute, center: attack}  # 5k3 + 2k1 + 1k1 + 2k0; 9 + 3 + 5
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute, center: attack}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: stance, stance: attack}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute, center: attack}
  dice: {sora: {attack: [9, 9, 9]}}
  expect:
    refused: 9
    code: no_center
    fighters: {sora: {initiative: 31}}
    rolls: {sora.attack: [{dice: 10k5, total: 17}, {dice: 10k5, total: 17}, {dice: 7k3, total: 9}]}

- name: kakita_bushi_5 gives the bonus on taking Centre in a later round, once in that round
  fighters: {sora: {abilities: [kakita_bushi_5], attack_action: simple}, brute}
  script:
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: stance, stance: center}
    - {who: sora, do: attack, target: brute, center: attack}
    - {who: sora, do: end}
    - {who: brute, do: attack, target: sora}
    - {who: brute, do: end}
    - {who: sora, do: stance, stance: attack}
  dice: {sora: {attack: [9]}, brute: {attack: [9]}}
  expect: {fighters: {sora: {initiative: 25}}, rolls: {sora.attack: [{dice: 7k4, total: 12}]}}

- name: kakita_bushi_5 leaves a duel unchanged
  fighters: {sora: {abilities: [kakita_bushi_5]}, jiro}
  script:
    - {who: gm, do: duel, fighters: [sora, jiro], to: death}
    - {who: sora, do: attack, target: jiro}
    - {who: jiro, do: attack, target: sora}
    - {who: sora, do: attack, target: jiro, center: attack}
  dice: {sora: {assessment: [15], focus: [22], attack: [9]}, jiro: {assessment: [15], focus: [18], attack: [9]}}
  expect:
    refused: 4
    code: no_center
    fighters: {sora: {initiative: 25, stance: attack}}
    rolls:
      sora.assessment: [{dice: 5k2, total: 15}]
      sora.focus: [{dice: 8k4, total: 25}]
      sora.attack: [{dice: 8k4, total: 12}]

- name: daidoji_bushi_1 widens each level by Honor less 4, and adds a die in the Attack stance
  fighters: {sora: {abilities: [daidoji_bushi_1], wounds: 12}, brute}
  script:
    - {who: sora, do: attack, target: brute}  # healthy to 12
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: damage, target: sora, amount: 6}
    - {who: sora, do: attack, target: brute}  # nicked to 18
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: damage, target: sora, amount: 1}
    - {who: sora, do: stance, stance: full_attack}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [9, 9, 9]}}
  expect: {rolls: {sora.attack: [{dice: 6k3, tn: 20}, {dice: 6k3, tn: 23}, {dice: 7k4, tn: 25}]}}

- name: daidoji_bushi_1 widens each level by 1 at least
  fighters:
    sora: {abilities: [daidoji_bushi_1], honor: 2, wounds: 11}
    nobu: {abilities: [daidoji_bushi_1], wounds: 17}
    brute:
  expect: {fighters: {sora: {level: healthy}, nobu: {level: grazed}}}

- name: daidoji_bushi_2 guards better, at no cost, through one more turn
  fighters: {sora: {abilities: [daidoji_bushi_2]}, nobu, brute: {attack_action: simple}}
  script:
    - {who: sora, do: guard, target: nobu}
    - {who: sora, do: end}
    - {who: nobu, do: end}
    - {who: brute, do: attack, target: nobu}
    - {who: brute, do: attack, target: sora}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: nobu, do: end}
    - {who: brute, do: attack, target: nobu}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [9, 9]}, brute: {attack: [9, 9, 9]}}
  expect: {fighters: {nobu: {armor_tn: 20}}, rolls: {brute.attack: [{tn: 35}, {tn: 25}, {tn: 35}]}}

- name: daidoji_bushi_3 makes melee Simple, and not a bow
  fighters: {sora: {abilities: [daidoji_bushi_3], weapons: [yari]}, brute}
  script:
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute, weapon: unarmed}
    - {who: sora, do: attack, target: brute, weapon: unarmed}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: set, target: sora, weapons: [yumi]}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [9, 9, 9, 9, 9]}}
  expect: {refused: 11, code: no_action_left}

- name: daidoji_bushi_3 needs the Attack stance
  fighters: {sora: {abilities: [daidoji_bushi_3], stance: full_attack}, brute}
  script:
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [9]}}
  expect: {refused: 2, code: no_action_left}

- name: daidoji_bushi_4 marks an attacker for the next round
  fighters: {sora: {abilities: [daidoji_bushi_4], attack_action: simple}, thug, brute}
  script:
    - {who: sora, do: end}
    - {who: thug, do: end}
    - {who: brute, do: attack, target: sora}
    - {who: brute, do: end}
    - {who: sora, do: use, ability: daidoji_bushi_4, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: thug}
    - {who: sora, do: end}
    - {who: thug, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [20, 9, 20], damage: [9, 9]}, brute: {attack: [9]}}
  expect:
    fighters: {sora: {void_points: 2}}
    rolls: {sora.attack: [{dice: 7k4}, {dice: 5k3}, {dice: 5k3}], sora.damage: [{dice: 8k3}, {dice: 6k2}]}

- name: daidoji_bushi_4 marks one who attacked its ward
  fighters: {sora: {abilities: [daidoji_bushi_4]}, nobu, brute}
  script:
    - {who: sora, do: guard, target: nobu}
    - {who: sora, do: end}
    - {who: nobu, do: end}
    - {who: brute, do: attack, target: nobu}
    - {who: brute, do: end}
    - {who: sora, do: use, ability: daidoji_bushi_4, target: brute}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [9]}, brute: {attack: [9]}}
  expect: {rolls: {sora.attack: [{dice: 7k4}]}}

- name: daidoji_bushi_4 does not mark one who attacked somebody else
  fighters: {sora: {abilities: [daidoji_bushi_4]}, nobu, thug, brute}
  script:
    - {who: sora, do: end}
    - {who: nobu, do: end}
    - {who: thug, do: attack, target: sora}
    - {who: thug, do: end}
    - {who: brute, do: attack, target: nobu}
    - {who: brute, do: end}
    - {who: sora, do: use, ability: daidoji_bushi_4, target: brute}
  dice: {thug: {attack: [9]}, brute: {attack: [9]}}
  expect: {refused: 7, code: terms_not_met}

- name: daidoji_bushi_4 forgets an attack of an earlier round
  fighters: {sora: {abilities: [daidoji_bushi_4]}, brute}
  script:
    - {who: sora, do: end}
    - {who: brute, do: attack, target: sora}
    - {who: brute, do: end}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: use, ability: daidoji_bushi_4, target: brute}
  dice: {brute: {attack: [9]}}
  expect: {refused: 6, code: not_that_way}

- name: daidoji_bushi_5 takes an attack in its ward's place, while it can pay
  fighters: {sora: {abilities: [daidoji_bushi_5]}, nobu, brute: {attack_action: simple}}
  script:
    - {who: sora, do: guard, target: nobu}
    - {who: sora, do: end}
    - {who: nobu, do: end}
    - {who: brute, do: attack, target: nobu}
    - {who: sora, do: use, ability: daidoji_bushi_5}  # 25 − 5 for the guard; 10 − 3
    - {who: brute, do: attack, target: nobu}
    - {who: sora, do: use, ability: daidoji_bushi_5}
  dice: {brute: {attack: [20, 9], damage: [10]}}
  expect:
    refused: 7
    code: not_that_way
    fighters: {sora: {wounds: 7, void_points: 1}, nobu: {wounds: 0}}
    rolls: {brute.attack: [{tn: 20}, {tn: 30}]}

- name: daidoji_bushi_5 takes a spell in its ward's place
  fighters: {sora: {abilities: [daidoji_bushi_5]}, nobu, emi: {side: bandits}}
  script:
    - {who: sora, do: guard, target: nobu}
    - {who: sora, do: end}
    - {who: nobu, do: end}
    - {who: emi, do: cast, target: nobu, spell: envious_flames}
    - {who: sora, do: use, ability: daidoji_bushi_5}
  dice: {emi: {spell: [10], damage: [10]}}
  expect: {fighters: {sora: {wounds: 7, void_points: 1}, nobu: {wounds: 0}}}

- name: daidoji_bushi_5 is not for the stunned, whose Guard has ended
  fighters: {sora: {abilities: [daidoji_bushi_5]}, nobu, brute}
  script:
    - {who: sora, do: guard, target: nobu}
    - {who: sora, do: end}
    - {who: nobu, do: end}
    - {who: gm, do: condition, target: sora, add: stunned}
    - {who: brute, do: attack, target: nobu}
    - {who: sora, do: use, ability: daidoji_bushi_5}
  dice: {brute: {attack: [9]}}
  expect: {refused: 6, code: not_that_way}

- name: daidoji_bushi_5 is not for an ally's spell
  fighters: {sora: {abilities: [daidoji_bushi_5]}, nobu: {wounds: 5}, emi, brute}
  script:
    - {who: sora, do: guard, target: nobu}
    - {who: sora, do: end}
    - {who: nobu, do: end}
    - {who: emi, do: cast, target: nobu, spell: path_to_inner_peace}
    - {who: sora, do: use, ability: daidoji_bushi_5}
  dice: {emi: {spell: [4]}}
  expect: {refused: 5, code: not_that_way}

- name: daidoji_bushi_5 makes a Free move to its ward
  fighters: {sora: {abilities: [daidoji_bushi_5], at: [0, 0]}, nobu: {at: [1, 0]}, brute: {at: [2.5, 1]}}
  script:
    - {who: sora, do: guard, target: nobu}
    - {who: sora, do: end}
    - {who: nobu, do: move, action: free, to: [3, 0]}
    - {who: nobu, do: end}
    - {who: brute, do: attack, target: nobu}
    - {who: sora, do: use, ability: daidoji_bushi_5}
  dice: {brute: {attack: [20], damage: [10]}}
  expect: {fighters: {sora: {wounds: 7}, nobu: {armor_tn: 30}}}

- name: daidoji_bushi_5 cannot reach a ward beyond a Free move
  fighters: {sora: {abilities: [daidoji_bushi_5], at: [0, 0]}, nobu: {at: [1, 0]}, brute: {at: [5, 1]}}
  script:
    - {who: sora, do: guard, target: nobu}
    - {who: sora, do: end}
    - {who: nobu, do: move, action: simple, to: [5, 0]}
    - {who: nobu, do: end}
    - {who: brute, do: attack, target: nobu}
    - {who: sora, do: use, ability: daidoji_bushi_5}
  dice: {brute: {attack: [9]}}
  expect: {refused: 6, code: not_that_way}

- name: daidoji_bushi_5 is for a ward alone
  fighters: {sora: {abilities: [daidoji_bushi_5]}, nobu, brute}
  script:
    - {who: sora, do: end}
    - {who: nobu, do: end}
    - {who: brute, do: attack, target: nobu}
    - {who: sora, do: use, ability: daidoji_bushi_5}
  dice: {brute: {attack: [9]}}
  expect: {refused: 4, code: not_that_way}

# Dragon
- name: mirumoto_bushi_1 wields the pair with no penalty, and adds the school rank to Armor TN
  fighters: {sora: {abilities: [mirumoto_bushi_1], school_rank: 3, off_hand: wakizashi, attack_action: simple}, brute}
  script:
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute, off_hand: true}
  dice: {sora: {attack: [19, 19]}}
  expect: {fighters: {sora: {armor_tn: 30}}, rolls: {sora.attack: [{total: 19}, {total: 19}]}}

- name: mirumoto_bushi_1 needs the katana and the wakizashi
  fighters:
    sora: {abilities: [mirumoto_bushi_1], weapons: [katana, tanto], off_hand: tanto}
    hana: {abilities: [mirumoto_bushi_1]}
    brute:
  script:
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [19]}}
  expect: {fighters: {sora: {armor_tn: 27}, hana: {armor_tn: 25}}, rolls: {sora.attack: [{total: 14}]}}

- name: mirumoto_bushi_1 hinders a foe's spell and helps an ally's
  fighters: {sora: {abilities: [mirumoto_bushi_1], wounds: 5}, emi, yori: {side: bandits, dice: {initiative: [8]}}}
  script:
    - {who: sora, do: end}
    - {who: emi, do: cast, target: sora, spell: path_to_inner_peace}
    - {who: emi, do: end}
    - {who: yori, do: cast, target: sora, spell: ember}
    - {who: yori, do: end}
    - {who: sora, do: end}
    - {who: emi, do: cast, target: yori, spell: envious_flames}
  dice: {emi: {spell: [4, 4]}, yori: {spell: [4]}}
  expect: {rolls: {emi.spell: [{tn: 5}, {tn: 10}], yori.spell: [{tn: 15}]}}

- name: mirumoto_bushi_2 adds Kenjutsu to all three rolls of a duel
  fighters: {sora: {abilities: [mirumoto_bushi_2]}, jiro}
  script:
    - {who: gm, do: duel, fighters: [sora, jiro]}
  dice: {sora: {assessment: [15], focus: [20], attack: [15], damage: [9]}, jiro: {assessment: [15], focus: [18]}}
  expect:
    rolls:
      sora.assessment: [{total: 17}]
      sora.focus: [{total: 25}]
      sora.attack: [{total: 20}]
      sora.damage: [{total: 9}]

- name: mirumoto_bushi_2 adds nothing out of Centre
  fighters: {sora: {abilities: [mirumoto_bushi_2]}, brute}
  script:
    - {who: sora, do: skill, skill: iaijutsu, trait: reflexes, tn: 10}
  dice: {sora: {skill: [9]}}
  expect: {rolls: {sora.skill: [{total: 9}]}}

- name: mirumoto_bushi_3 makes samurai weapons Simple, and not a scimitar
  fighters: {sora: {abilities: [mirumoto_bushi_3], weapons: [katana]}, brute}
  script:
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: set, target: sora, weapons: [naginata]}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: set, target: sora, weapons: [scimitar]}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [9, 9, 9, 9, 9]}}
  expect: {refused: 12, code: no_action_left}

- name: mirumoto_bushi_4 adds three dice against an attacker, in the next turn
  fighters: {sora: {abilities: [mirumoto_bushi_4], attack_action: simple}, thug, brute}
  script:
    - {who: sora, do: end}
    - {who: thug, do: end}
    - {who: brute, do: attack, target: sora}
    - {who: brute, do: end}
    - {who: sora, do: use, ability: mirumoto_bushi_4, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: thug}
    - {who: sora, do: end}
    - {who: thug, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [20, 9, 9], damage: [9]}, brute: {attack: [9]}}
  expect:
    fighters: {sora: {void_points: 3}}
    rolls: {sora.attack: [{dice: 8k3}, {dice: 5k3}, {dice: 5k3}], sora.damage: [{dice: 6k2}]}

- name: mirumoto_bushi_4 waits for its own turn, however late
  fighters: {sora: {abilities: [mirumoto_bushi_4]}, brute: {dice: {initiative: [30]}}}
  script:
    - {who: brute, do: attack, target: sora}
    - {who: brute, do: end}
    - {who: sora, do: end}
    - {who: sora, do: use, ability: mirumoto_bushi_4, target: brute}
    - {who: brute, do: end}
    - {who: sora, do: delay}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [9]}, brute: {attack: [9]}}
  expect: {rolls: {sora.attack: [{dice: 8k3}]}}

- name: mirumoto_bushi_4 is not for one who attacked its ward
  fighters: {sora: {abilities: [mirumoto_bushi_4]}, nobu, brute}
  script:
    - {who: sora, do: guard, target: nobu}
    - {who: sora, do: end}
    - {who: nobu, do: end}
    - {who: brute, do: attack, target: nobu}
    - {who: brute, do: end}
    - {who: sora, do: use, ability: mirumoto_bushi_4, target: brute}
  dice: {brute: {attack: [9]}}
  expect: {refused: 6, code: not_that_way}

- name: mirumoto_bushi_5 adds one Free off-hand attack after two others
  fighters: {sora: {school: mirumoto_bushi, school_rank: 5, off_hand: wakizashi}, brute}
  script:
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute, off_hand: true}
    - {who: sora, do: attack, target: brute, off_hand: true}
  dice: {sora: {attack: [9, 9, 20], damage: [9]}}
  expect: {refused: 4, code: free_action_used, rolls: {sora.damage: [{dice: 5k2}]}}

- name: mirumoto_bushi_5 gives no second Free attack for a tick
  fighters: {sora: {school: mirumoto_bushi, school_rank: 5, off_hand: wakizashi, abilities: [akodo_bushi_2]}, brute}
  script:
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute, off_hand: true}
    - {who: sora, do: attack, target: brute, off_hand: true, use: [akodo_bushi_2]}
  dice: {sora: {attack: [9, 9, 9]}}
  expect: {refused: 4, code: free_action_used}

- name: mirumoto_bushi_5 adds no third attack with the katana
  fighters: {sora: {school: mirumoto_bushi, school_rank: 5, off_hand: wakizashi}, brute}
  script:
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [9, 9]}}
  expect: {refused: 3, code: no_action_left}

- name: mirumoto_bushi_5 adds nothing after one attack
  fighters: {sora: {abilities: [mirumoto_bushi_5], off_hand: wakizashi}, brute}
  script:
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute, off_hand: true}
  dice: {sora: {attack: [9]}}
  expect: {refused: 2, code: no_action_left}

- name: mirumoto_bushi_5 counts an Extra Attack as the second
  fighters: {sora: {abilities: [mirumoto_bushi_5], off_hand: wakizashi}, brute}
  script:
    - {who: sora, do: attack, target: brute, extra_attack: true}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute, off_hand: true}
  dice: {sora: {attack: [50, 9, 19], damage: [9]}}
  expect: {rolls: {sora.attack: [{total: 45}, {total: 4}, {total: 9}]}}

- name: mirumoto_bushi_5 needs the katana and the wakizashi
  fighters:
    sora: {abilities: [mirumoto_bushi_5], weapons: [katana, tanto], off_hand: tanto, attack_action: simple}
    brute:
  script:
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute, off_hand: true}
  dice: {sora: {attack: [9, 9]}}
  expect: {refused: 3, code: no_action_left}

- name: togashi_monk_1 gives only the tattoos that the sheet lists
  fighters: {nobu: {school: togashi_monk, school_rank: 1, abilities: [tattoo_bamboo]}, brute}
  script:
    - {who: nobu, do: use, ability: tattoo_bamboo}
    - {who: nobu, do: use, ability: tattoo_crab}
  expect: {refused: 2, code: unknown_ability, fighters: {nobu: {armor_tn: 27}}}

- name: togashi_monk_2 adds 1k1 to unarmed attack and damage, and nothing to a weapon's
  fighters: {sora: {abilities: [togashi_monk_2]}, brute}
  script:
    - {who: sora, do: attack, target: brute, weapon: unarmed}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [20, 20], damage: [9, 9]}}
  expect: {rolls: {sora.attack: [{dice: 6k4}, {dice: 5k3}], sora.damage: [{dice: 4k2}, {dice: 6k2}]}}

- name: togashi_monk_2 is on a grapple and its blows, and not on control
  fighters: {nobu: {school: togashi_monk, school_rank: 4}, jiro}
  script:
    - {who: nobu, do: grapple, target: jiro}
    - {who: nobu, do: end}
    - {who: jiro, do: end}
    - {who: nobu, do: grapple, with: hit}
  dice: {nobu: {attack: [20], contest: [20, 20], damage: [5]}, jiro: {contest: [5, 5]}}
  expect: {rolls: {nobu.attack: [{dice: 6k4}], nobu.damage: [{dice: 3k2}], nobu.contest: [{dice: 4k2}, {dice: 4k2}]}}

- name: togashi_monk_3 gives no tattoo by itself
  fighters: {nobu: {school: togashi_monk, school_rank: 3}, brute}
  script:
    - {who: nobu, do: use, ability: tattoo_bamboo}
  expect: {refused: 1, code: unknown_ability}

- name: togashi_monk_4 makes unarmed attacks Simple, and not a staff's
  fighters: {sora: {abilities: [togashi_monk_4], weapons: []}, brute}
  script:
    - {who: sora, do: attack, target: brute, weapon: unarmed}
    - {who: sora, do: attack, target: brute, weapon: unarmed}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: set, target: sora, weapons: [bo]}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [9, 9, 9]}}
  expect: {refused: 7, code: no_action_left}

- name: togashi_monk_4 leaves a grapple Complex
  fighters: {nobu: {abilities: [togashi_monk_4]}, jiro}
  script:
    - {who: nobu, do: grapple, target: jiro}
    - {who: nobu, do: attack, target: jiro}
  dice: {nobu: {attack: [9]}}
  expect: {refused: 2, code: no_action_left}

- name: togashi_monk_5 lets a sixth tattoo be used
  fighters:
    nobu: {school: togashi_monk, school_rank: 5, abilities: [tattoo_blaze, tattoo_crab, tattoo_mantis, tattoo_mountain, tattoo_storm, tattoo_bamboo]}
    brute:
  script:
    - {who: nobu, do: use, ability: tattoo_bamboo}
  expect: {fighters: {nobu: {armor_tn: 35}}}

# Lion
- name: akodo_bushi_1 gives a free raise or ignores armour, and a die on the first attack
  fighters: {sora: {school: akodo_bushi, school_rank: 1}, jiro: {armor: heavy}}
  script:
    - {who: sora, do: attack, target: jiro}  # 5k3 + 1k0 against 30 − 5
    - {who: sora, do: end}
    - {who: jiro, do: end}
    - {who: sora, do: attack, target: jiro, use: [akodo_bushi_1]}  # 5k3 against 30 − 10; Reduction stays: 13 − 5
  dice: {sora: {attack: [24, 20], damage: [13]}}
  expect: {fighters: {jiro: {wounds: 8}}, rolls: {sora.attack: [{dice: 6k3, tn: 25}, {dice: 5k3, tn: 20}]}}

- name: akodo_bushi_1 adds one die against a foe who raised since its last turn, first attack or not
  fighters: {sora: {abilities: [akodo_bushi_1]}, jiro}
  script:
    - {who: sora, do: end}
    - {who: jiro, do: attack, target: sora, increased_damage: 1}
    - {who: jiro, do: end}
    - {who: sora, do: attack, target: jiro}  # both reasons, one die
    - {who: sora, do: end}
    - {who: jiro, do: attack, target: sora, feint: true}
    - {who: jiro, do: end}
    - {who: sora, do: attack, target: jiro}
    - {who: sora, do: end}
    - {who: jiro, do: attack, target: sora}
    - {who: jiro, do: end}
    - {who: sora, do: attack, target: jiro, increased_damage: 1}
  dice: {sora: {attack: [9, 9, 9]}, jiro: {attack: [9, 9, 9]}}
  expect: {rolls: {sora.attack: [{dice: 6k3, tn: 15}, {dice: 6k3, tn: 15}, {dice: 5k3, tn: 20}]}}

- name: akodo_bushi_1 has a first melee attack for each foe, which an arrow does not spend
  fighters: {aiko: {abilities: [akodo_bushi_1], attack_action: simple, skills: {kyujutsu: 2, jiujutsu: 1}}, thug, brute}
  script:
    - {who: aiko, do: attack, target: brute}
    - {who: aiko, do: attack, target: brute, weapon: unarmed}
    - {who: aiko, do: end}
    - {who: thug, do: end}
    - {who: brute, do: end}
    - {who: aiko, do: attack, target: thug, weapon: unarmed}
    - {who: aiko, do: attack, target: brute, weapon: unarmed}
  dice: {aiko: {attack: [9, 9, 9, 9]}}
  expect: {rolls: {aiko.attack: [{dice: 5k3, tn: 15}, {dice: 4k2}, {dice: 4k2}, {dice: 3k2}]}}

- name: akodo_bushi_1 ignores the armour of one who is Out too
  fighters: {sora: {abilities: [akodo_bushi_1]}, jiro: {armor: heavy, wounds: 35}, brute}
  script:
    - {who: sora, do: attack, target: jiro, use: [akodo_bushi_1]}
  dice: {sora: {attack: [4]}}
  expect: {rolls: {sora.attack: [{tn: 5}]}}

- name: akodo_bushi_2 adds the whole part of Honor to one attack a turn
  fighters: {sora: {abilities: [akodo_bushi_2], attack_action: simple}, brute}
  script:
    - {who: sora, do: attack, target: brute, use: [akodo_bushi_2]}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute, use: [akodo_bushi_2]}
    - {who: sora, do: attack, target: brute, use: [akodo_bushi_2]}
  dice: {sora: {attack: [14, 9], damage: [8]}}
  expect: {refused: 5, code: no_use_left, rolls: {sora.attack: [{total: 20}, {total: 15}], sora.damage: [{total: 8}]}}

- name: akodo_bushi_2 goes on a skill or a spell
  fighters: {emi: {abilities: [akodo_bushi_2], honor: 4.9, skills: {hunting: 1}}, brute}
  script:
    - {who: emi, do: skill, skill: hunting, trait: perception, tn: 10, use: [akodo_bushi_2]}
    - {who: emi, do: end}
    - {who: brute, do: end}
    - {who: emi, do: cast, spell: envious_flames, target: brute, use: [akodo_bushi_2]}
  dice: {emi: {skill: [9], spell: [6], damage: [8]}}
  expect: {rolls: {emi.skill: [{total: 13}], emi.spell: [{total: 10}], emi.damage: [{total: 8}]}}

- name: akodo_bushi_2 is refused in Centre
  fighters: {sora: {abilities: [akodo_bushi_2, kakita_bushi_5], stance: center, attack_action: simple}, brute}
  script:
    - {who: sora, do: attack, target: brute, use: [akodo_bushi_2]}
  expect: {refused: 1, code: terms_not_met}

- name: akodo_bushi_3 makes samurai weapons Simple, and not a yari
  fighters: {sora: {abilities: [akodo_bushi_3], weapons: [katana]}, brute}
  script:
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: set, target: sora, weapons: [naginata]}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: set, target: sora, weapons: [yari]}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [9, 9, 9, 9, 9]}}
  expect: {refused: 12, code: no_action_left}

- name: akodo_bushi_4 strips a foe's stance for one round, for the Akodo alone, once a fight
  fighters: {sora: {abilities: [akodo_bushi_4]}, nobu, jiro: {stance: defense}}
  script:
    - {who: sora, do: end}
    - {who: nobu, do: end}
    - {who: jiro, do: end}
    - {who: sora, do: use, ability: akodo_bushi_4, target: jiro}
    - {who: sora, do: attack, target: jiro}
    - {who: sora, do: end}
    - {who: nobu, do: attack, target: jiro}
    - {who: nobu, do: end}
    - {who: jiro, do: end}
    - {who: sora, do: attack, target: jiro}
    - {who: sora, do: end}
    - {who: nobu, do: end}
    - {who: jiro, do: end}
    - {who: sora, do: use, ability: akodo_bushi_4, target: jiro}
  dice: {sora: {attack: [9, 9]}, nobu: {attack: [9]}}
  expect: {refused: 14, code: not_that_way, rolls: {sora.attack: [{tn: 20}, {tn: 22}], nobu.attack: [{tn: 22}]}}

- name: akodo_bushi_4 strips Full Defense
  fighters: {sora: {abilities: [akodo_bushi_4]}, jiro: {stance: full_defense}}
  script:
    - {who: sora, do: attack, target: jiro}
    - {who: sora, do: end}
    - {who: jiro, do: end}
    - {who: sora, do: use, ability: akodo_bushi_4, target: jiro}
    - {who: sora, do: attack, target: jiro}
  dice: {sora: {attack: [9, 9]}, jiro: {full_defense: [10]}}
  expect: {rolls: {sora.attack: [{tn: 32}, {tn: 20}]}}

- name: akodo_bushi_4 leaves Full Attack's penalty
  fighters: {sora: {abilities: [akodo_bushi_4]}, jiro: {stance: full_attack}}
  script:
    - {who: sora, do: end}
    - {who: jiro, do: end}
    - {who: sora, do: use, ability: akodo_bushi_4, target: jiro}
    - {who: sora, do: attack, target: jiro}
  dice: {sora: {attack: [9]}}
  expect: {rolls: {sora.attack: [{tn: 10}]}}

- name: akodo_bushi_4 is for a foe
  fighters: {sora: {abilities: [akodo_bushi_4]}, nobu, brute}
  script:
    - {who: sora, do: end}
    - {who: nobu, do: end}
    - {who: brute, do: end}
    - {who: sora, do: use, ability: akodo_bushi_4, target: nobu}
  expect: {refused: 4, code: wrong_target}

- name: akodo_bushi_5 turns a miss through raises into a plain hit
  fighters: {sora: {abilities: [akodo_bushi_5]}, brute}
  script:
    - {who: sora, do: attack, target: brute, increased_damage: 2, knockdown: true}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute, increased_damage: 2}  # 19 misses anyway
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute, increased_damage: 2}
  dice: {sora: {attack: [20, 19, 30], damage: [9, 9]}}
  expect:
    fighters: {brute: {wounds: 18, conditions: []}}
    rolls: {sora.attack: [{tn: 40}, {tn: 30}, {tn: 30}], sora.damage: [{dice: 6k2}, {dice: 8k2}], sora.contest: []}

- name: akodo_bushi_5 does not forgive the wound penalty, nor grant the Extra Attack
  fighters: {sora: {abilities: [akodo_bushi_5], wounds: 11}, brute}
  script:
    - {who: sora, do: attack, target: brute, feint: true}  # 22 is under 20 + 3
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute, extra_attack: true}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [22, 23], damage: [9]}}
  expect: {refused: 5, code: no_action_left, fighters: {brute: {wounds: 9}}}

- name: akodo_bushi_5 keeps the free raise of rank 1 for the plain hit
  fighters: {sora: {abilities: [akodo_bushi_5, akodo_bushi_1]}, brute}
  script:
    - {who: sora, do: attack, target: brute, increased_damage: 2}  # 25 with the raises, 15 without
  dice: {sora: {attack: [15], damage: [9]}}
  expect: {fighters: {brute: {wounds: 9}}, rolls: {sora.damage: [{dice: 6k2}]}}

- name: akodo_bushi_5 does not keep a free raise that was for Knockdown alone
  fighters: {tetsu: {abilities: [akodo_bushi_5], armor: light, skills: {heavy_weapons: 5}}, brute}
  script:
    - {who: tetsu, do: attack, target: brute, knockdown: true}  # 25 with the raises, 20 without
    - {who: tetsu, do: end}
    - {who: brute, do: end}
    - {who: tetsu, do: attack, target: brute, knockdown: true}
  dice: {tetsu: {attack: [19, 20], damage: [9]}}
  expect: {fighters: {brute: {wounds: 9}}, rolls: {tetsu.attack: [{tn: 25}, {tn: 25}], tetsu.damage: [{total: 9}]}}

- name: matsu_berserker_1 adds Honor to damage, and 1.5 m to a move in Full Attack
  fighters: {sora: {abilities: [matsu_berserker_1], stance: full_attack}, brute}
  script:
    - {who: sora, do: move, action: free, distance: 3.5}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: move, action: simple, distance: 5.5}
    - {who: sora, do: move, action: free, distance: 1}  # 6 m a round
  dice: {sora: {attack: [20], damage: [9]}}
  expect: {refused: 6, code: moved_too_far, fighters: {brute: {wounds: 15}}}

- name: matsu_berserker_1 lengthens no move in another stance
  fighters: {sora: {abilities: [matsu_berserker_1]}, brute}
  script:
    - {who: sora, do: move, action: free, distance: 3.5}
  expect: {refused: 1, code: free_move_too_long}

- name: matsu_berserker_2 pins its target
  fighters: {sora: {abilities: [matsu_berserker_2], stance: full_attack}, jiro}
  script:
    - {who: sora, do: attack, target: jiro, use: [matsu_berserker_2]}
    - {who: sora, do: end}
    - {who: jiro, do: move, action: free, distance: 1}
  dice: {sora: {attack: [20], damage: [12]}}
  expect: {refused: 3, code: forbidden_by}

- name: matsu_berserker_2 is shaken off with Willpower against the damage total, with no wound penalty
  fighters:
    sora: {abilities: [matsu_berserker_2], stance: full_attack}
    jiro: {armor: light, traits: {reflexes: 3, willpower: 3}}
  script:
    - {who: sora, do: attack, target: jiro, use: [matsu_berserker_2]}
    - {who: sora, do: end}
    - {who: jiro, do: end}
    - {who: sora, do: end}
    - {who: jiro, do: move, action: free, distance: 1}
  dice: {sora: {attack: [25], damage: [16]}, jiro: {recovery: [16]}}
  expect: {fighters: {jiro: {wounds: 13, effects: []}}, rolls: {jiro.recovery: [{dice: 3k3, tn: 16}]}}

- name: matsu_berserker_2 holds through the next round when the roll fails
  fighters: {sora: {abilities: [matsu_berserker_2], stance: full_attack}, jiro}
  script:
    - {who: sora, do: attack, target: jiro, use: [matsu_berserker_2]}
    - {who: sora, do: end}
    - {who: jiro, do: end}
    - {who: sora, do: end}
    - {who: jiro, do: move, action: simple, distance: 1}
  dice: {sora: {attack: [20], damage: [12]}, jiro: {recovery: [11]}}
  expect: {refused: 5, code: forbidden_by}

- name: matsu_berserker_2 then ends with no roll
  fighters: {sora: {abilities: [matsu_berserker_2], stance: full_attack}, jiro}
  script:
    - {who: sora, do: attack, target: jiro, use: [matsu_berserker_2]}
    - {who: sora, do: end}
    - {who: jiro, do: end}
    - {who: sora, do: end}
    - {who: jiro, do: end}
    - {who: sora, do: end}
    - {who: jiro, do: move, action: simple, distance: 1}
  dice: {sora: {attack: [20], damage: [12]}, jiro: {recovery: [11]}}
  expect: {rolls: {jiro.recovery: [{tn: 12}]}}

- name: matsu_berserker_2 leaves the wound penalty on the target's other rolls
  fighters: {sora: {abilities: [matsu_berserker_2], stance: full_attack}, jiro: {conditions: [dazed], stance: defense}}
  script:
    - {who: sora, do: attack, target: jiro, use: [matsu_berserker_2]}
    - {who: sora, do: end}
    - {who: jiro, do: attack, target: sora}
    - {who: jiro, do: end}  # 15 + 10 for Defense + 3
  dice: {sora: {attack: [25], damage: [12]}, jiro: {attack: [9], recovery: [5, 5]}}
  expect: {rolls: {jiro.attack: [{tn: 28}], jiro.recovery: [{tn: 23}, {tn: 12}]}}

- name: matsu_berserker_2 has one target a turn, however many blows
  fighters: {sora: {abilities: [matsu_berserker_2], stance: full_attack, attack_action: simple}, thug, brute}
  script:
    - {who: sora, do: attack, target: brute, use: [matsu_berserker_2]}
    - {who: sora, do: attack, target: brute, use: [matsu_berserker_2]}
    - {who: sora, do: end}
    - {who: thug, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: thug, use: [matsu_berserker_2]}
    - {who: sora, do: attack, target: brute, use: [matsu_berserker_2]}
  dice: {sora: {attack: [9, 9, 9]}}
  expect: {refused: 7, code: no_use_left}

- name: matsu_berserker_2 needs Full Attack
  fighters: {sora: {abilities: [matsu_berserker_2]}, brute}
  script:
    - {who: sora, do: attack, target: brute, use: [matsu_berserker_2]}
  expect: {refused: 1, code: terms_not_met}

- name: matsu_berserker_2 is refused against one immune to Fear
  fighters: {sora: {abilities: [matsu_berserker_2], stance: full_attack}, brute: {abilities: [undead]}}
  script:
    - {who: sora, do: attack, target: brute, use: [matsu_berserker_2]}
  expect: {refused: 1, code: terms_not_met}

- name: matsu_berserker_3 makes melee Simple, and not a bow
  fighters: {sora: {abilities: [matsu_berserker_3], weapons: [no-dachi]}, brute}
  script:
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute, weapon: unarmed}
    - {who: sora, do: attack, target: brute, weapon: unarmed}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: set, target: sora, weapons: [yumi]}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [9, 9, 9, 9, 9]}}
  expect: {refused: 11, code: no_action_left}

- name: matsu_berserker_4 takes Honor off the wound penalty, twice in Full Attack, down to 0
  fighters: {sora: {abilities: [matsu_berserker_4], wounds: 23}, brute}
  script:
    - {who: sora, do: attack, target: brute}  # 20 + 15 − 6
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: stance, stance: full_attack}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: heal, target: sora, amount: 12}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [9, 9, 9]}}
  expect: {rolls: {sora.attack: [{tn: 29}, {tn: 23}, {tn: 20}]}}

- name: matsu_berserker_5 adds a die for each one kept, before Reduction, once a fight
  fighters: {sora: {abilities: [matsu_berserker_5], weapons: [no-dachi]}, brute: {reduction: 5}}
  script:
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: use, ability: matsu_berserker_5}  # 10 + 9 − 5
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: use, ability: matsu_berserker_5}
  dice: {sora: {attack: [20, 20], damage: [10, 9, 6]}}
  expect:
    refused: 6
    code: not_that_way
    fighters: {sora: {void_points: 2}, brute: {wounds: 15}}
    rolls: {sora.damage: [{dice: 6k3}, {dice: 3k3, total: 9}, {dice: 6k3}]}

# Mantis
- name: yoritomo_bushi_1 adds an attack die, and ignores terrain
  fighters: {sora: {abilities: [yoritomo_bushi_1]}, brute}
  with: {terrain: difficult, terrain_penalty: 5}
  script:
    - {who: sora, do: move, action: free, distance: 2}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [19]}}
  expect: {rolls: {sora.attack: [{dice: 6k3, total: 19}]}}

- name: yoritomo_bushi_1 has no penalty with a peasant weapon in the off hand, and keeps it with another
  fighters:
    sora: {abilities: [yoritomo_bushi_1], weapons: [katana, parangu, wakizashi], off_hand: parangu, attack_action: simple}
    brute:
  script:
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute, off_hand: true}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: draw, weapon: wakizashi, off_hand: true}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [19, 19, 19]}}
  expect: {fighters: {sora: {armor_tn: 27}}, rolls: {sora.attack: [{total: 19}, {total: 19}, {total: 14}]}}

- name: yoritomo_bushi_2 lowers a foe's Armor TN for itself alone, to a limit, for 2 rounds from the last hit
  fighters: {sora: {abilities: [yoritomo_bushi_2], attack_action: simple}, nobu, brute}
  script:
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: nobu, do: attack, target: brute}
    - {who: nobu, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: nobu, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute}  # a miss
    - {who: sora, do: end}
    - {who: nobu, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [20, 15, 10, 10, 9, 9]}, nobu: {attack: [9]}}
  expect: {rolls: {sora.attack: [{tn: 20}, {tn: 15}, {tn: 10}, {tn: 10}, {tn: 10}, {tn: 20}], nobu.attack: [{tn: 20}]}}

- name: yoritomo_bushi_2 counts each foe apart, and no arrow
  fighters:
    sora: {abilities: [yoritomo_bushi_2], attack_action: simple}
    aiko: {abilities: [yoritomo_bushi_2], attack_action: simple}
    thug:
    brute:
  script:
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: thug}
    - {who: sora, do: end}
    - {who: aiko, do: attack, target: brute}
    - {who: aiko, do: attack, target: brute}
  dice: {sora: {attack: [20, 9]}, aiko: {attack: [20, 9]}}
  expect: {rolls: {sora.attack: [{tn: 20}, {tn: 15}], aiko.attack: [{tn: 20}, {tn: 20}]}}

- name: yoritomo_bushi_2 counts each Yoritomo's hits apart, and a Feint is measured from there
  fighters: {sora: {abilities: [yoritomo_bushi_2]}, nobu: {abilities: [yoritomo_bushi_2]}, brute}
  script:
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: nobu, do: attack, target: brute}
    - {who: nobu, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute, feint: true}  # 9 + (35 − 25) ÷ 2
    - {who: sora, do: end}
    - {who: nobu, do: attack, target: brute}
  dice: {sora: {attack: [20, 35], damage: [9, 9]}, nobu: {attack: [20, 9]}}
  expect:
    rolls:
      sora.attack: [{tn: 20}, {tn: 25}]
      sora.damage: [{total: 9}, {total: 14}]
      nobu.attack: [{tn: 20}, {tn: 15}]

- name: yoritomo_bushi_3 makes samurai and peasant weapons Simple, and not a tanto
  fighters: {sora: {abilities: [yoritomo_bushi_3], weapons: [katana]}, brute}
  script:
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: set, target: sora, weapons: [kama]}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: set, target: sora, weapons: [parangu]}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: set, target: sora, weapons: [nunchaku]}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: set, target: sora, weapons: [tonfa]}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: set, target: sora, weapons: [tanto]}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9]}}
  expect: {refused: 27, code: no_action_left}

- name: yoritomo_bushi_4 adds 10 to Armor TN after 1.5 m, until the next turn begins
  fighters: {sora: {abilities: [yoritomo_bushi_4]}, brute}
  script:
    - {who: sora, do: move, action: free, distance: 1}
    - {who: sora, do: move, action: simple, distance: 0.5}
    - {who: sora, do: end}
    - {who: brute, do: attack, target: sora}
    - {who: brute, do: end}
    - {who: sora, do: move, action: free, distance: 1}
    - {who: sora, do: end}
    - {who: brute, do: attack, target: sora}
  dice: {brute: {attack: [9, 9]}}
  expect: {rolls: {brute.attack: [{tn: 35}, {tn: 25}]}}

- name: yoritomo_bushi_4 holds into the next round, against a foe who acts first
  fighters: {sora: {abilities: [yoritomo_bushi_4]}, brute: {dice: {initiative: [30]}}}
  script:
    - {who: brute, do: end}
    - {who: sora, do: move, action: free, distance: 2}
    - {who: sora, do: end}
    - {who: brute, do: attack, target: sora}
  dice: {brute: {attack: [9]}}
  expect: {rolls: {brute.attack: [{tn: 35}]}}

- name: yoritomo_bushi_4 trades that for a free Knockdown, which a further move does not undo
  fighters: {sora: {abilities: [yoritomo_bushi_4], attack_action: simple}, brute}
  script:
    - {who: sora, do: move, action: free, distance: 1.5}
    - {who: sora, do: attack, target: brute, use: [yoritomo_bushi_4], knockdown: true}
    - {who: sora, do: move, action: simple, distance: 2}
  dice: {sora: {attack: [9]}}
  expect: {fighters: {sora: {armor_tn: 25}}, rolls: {sora.attack: [{tn: 20}]}}

- name: yoritomo_bushi_4 pays for nothing but Knockdown
  fighters: {sora: {abilities: [yoritomo_bushi_4]}, brute}
  script:
    - {who: sora, do: move, action: free, distance: 1.5}
    - {who: sora, do: attack, target: brute, use: [yoritomo_bushi_4], feint: true}
  dice: {sora: {attack: [9]}}
  expect: {rolls: {sora.attack: [{tn: 30}]}}

- name: yoritomo_bushi_4 has nothing to trade without a move
  fighters: {sora: {abilities: [yoritomo_bushi_4]}, brute}
  script:
    - {who: sora, do: attack, target: brute, use: [yoritomo_bushi_4], knockdown: true}
  expect: {refused: 1, code: terms_not_met}

- name: yoritomo_bushi_4 does not trade the last turn's move
  fighters: {sora: {abilities: [yoritomo_bushi_4]}, brute}
  script:
    - {who: sora, do: move, action: free, distance: 2}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute, use: [yoritomo_bushi_4], knockdown: true}
  expect: {refused: 4, code: terms_not_met}

- name: yoritomo_bushi_4 is traded on the first attack alone
  fighters: {sora: {abilities: [yoritomo_bushi_4], attack_action: simple}, brute}
  script:
    - {who: sora, do: move, action: free, distance: 2}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute, use: [yoritomo_bushi_4], knockdown: true}
  dice: {sora: {attack: [9]}}
  expect: {refused: 3, code: terms_not_met}

- name: yoritomo_bushi_5 keeps Strength more dice for the turn, and two more against the prone
  fighters:
    sora: {abilities: [yoritomo_bushi_5], weapons: [dai-tsuchi], attack_action: simple}
    thug: {conditions: [prone]}
    brute:
  script:
    - {who: sora, do: use, ability: yoritomo_bushi_5}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: thug}
    - {who: sora, do: end}
    - {who: thug, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [20, 20, 20], damage: [9, 9, 9]}}
  expect: {fighters: {sora: {void_points: 2}}, rolls: {sora.damage: [{dice: 8k5}, {dice: 8k7}, {dice: 8k2}]}}

- name: tsuruchi_archer_1 adds a die with a bow, and 3 to Initiative
  fighters: {aiko: {abilities: [tsuruchi_archer_1]}, brute}
  script:
    - {who: aiko, do: attack, target: brute}
    - {who: aiko, do: end}
    - {who: brute, do: end}
    - {who: aiko, do: attack, target: brute, weapon: unarmed}
  dice: {aiko: {attack: [9, 9]}}
  expect: {fighters: {aiko: {initiative: 23}}, rolls: {aiko.attack: [{dice: 6k3}, {dice: 2k2}]}}

- name: tsuruchi_archer_2 adds two damage dice to a bow, and a free raise only with plain raises
  fighters: {aiko: {abilities: [tsuruchi_archer_2]}, brute}
  script:
    - {who: aiko, do: attack, target: brute, raises: 1}
    - {who: aiko, do: end}
    - {who: brute, do: end}
    - {who: aiko, do: attack, target: brute, increased_damage: 1}
    - {who: aiko, do: end}
    - {who: brute, do: end}
    - {who: aiko, do: attack, target: brute, weapon: unarmed}
  dice: {aiko: {attack: [20, 25, 20]}}
  expect: {rolls: {aiko.attack: [{tn: 20}, {tn: 25}, {tn: 20}], aiko.damage: [{dice: 7k2}, {dice: 8k2}, {dice: 4k1}]}}

- name: tsuruchi_archer_3 makes bows Simple, and not a katana
  fighters: {sora: {abilities: [tsuruchi_archer_3], weapons: [yumi]}, brute}
  script:
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: set, target: sora, weapons: [han-kyu]}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: set, target: sora, weapons: [katana]}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [9, 9, 9, 9, 9]}}
  expect: {refused: 12, code: no_action_left}

- name: tsuruchi_archer_4 ignores armour, wounds and blindness, once a fight
  fighters: {aiko: {abilities: [tsuruchi_archer_4], wounds: 11, conditions: [blinded]}, jiro: {armor: heavy}}
  script:
    - {who: aiko, do: attack, target: jiro, use: [tsuruchi_archer_4]}
    - {who: aiko, do: end}
    - {who: jiro, do: end}
    - {who: aiko, do: attack, target: jiro, use: [tsuruchi_archer_4]}
  dice: {aiko: {attack: [20], damage: [12]}}
  expect:
    refused: 4
    code: no_use_left
    fighters: {aiko: {void_points: 1}, jiro: {wounds: 12}}
    rolls: {aiko.attack: [{dice: 5k3, tn: 20}]}

- name: tsuruchi_archer_4 leaves a stance's bonus, and Reduction that is not the armour's
  fighters: {aiko: {abilities: [tsuruchi_archer_4]}, jiro: {armor: heavy, stance: defense, abilities: [hida_bushi_2]}}
  script:
    - {who: aiko, do: attack, target: jiro, use: [tsuruchi_archer_4]}
  dice: {aiko: {attack: [22], damage: [12]}}
  expect: {fighters: {jiro: {wounds: 10}}, rolls: {aiko.attack: [{tn: 22}]}}

- name: tsuruchi_archer_4 is Complex
  fighters: {aiko: {abilities: [tsuruchi_archer_4, tsuruchi_archer_3]}, brute}
  script:
    - {who: aiko, do: attack, target: brute, use: [tsuruchi_archer_4]}
    - {who: aiko, do: attack, target: brute}
  dice: {aiko: {attack: [9]}}
  expect: {refused: 2, code: no_action_left}

- name: tsuruchi_archer_4 is refused past the bow's range
  fighters: {aiko: {abilities: [tsuruchi_archer_4]}, brute}
  script:
    - {who: aiko, do: attack, target: brute, use: [tsuruchi_archer_4], distance: 76}
  expect: {refused: 1, code: terms_not_met}

- name: tsuruchi_archer_4 is refused with Extra Attack
  fighters: {aiko: {abilities: [tsuruchi_archer_4]}, brute}
  script:
    - {who: aiko, do: attack, target: brute, use: [tsuruchi_archer_4], extra_attack: true}
  expect: {refused: 1, code: terms_not_met}

- name: tsuruchi_archer_4 is refused on the second attack of an Extra Attack
  fighters: {aiko: {abilities: [tsuruchi_archer_4]}, brute}
  script:
    - {who: aiko, do: attack, target: brute, extra_attack: true}
    - {who: aiko, do: attack, target: brute, use: [tsuruchi_archer_4]}
  dice: {aiko: {attack: [45]}}
  expect: {refused: 2, code: terms_not_met}

- name: tsuruchi_archer_4 needs a bow
  fighters: {sora: {abilities: [tsuruchi_archer_4]}, brute}
  script:
    - {who: sora, do: attack, target: brute, use: [tsuruchi_archer_4]}
  expect: {refused: 1, code: terms_not_met}

- name: tsuruchi_archer_5 adds 4k1 to a shot and its damage, and makes it Complex
  fighters: {aiko: {abilities: [tsuruchi_archer_5, tsuruchi_archer_3]}, brute}
  script:
    - {who: aiko, do: attack, target: brute, use: [tsuruchi_archer_5]}
    - {who: aiko, do: attack, target: brute}
  dice: {aiko: {attack: [20]}}
  expect: {refused: 2, code: no_action_left, rolls: {aiko.attack: [{dice: 9k4}], aiko.damage: [{dice: 9k3}]}}

- name: tsuruchi_archer_5 goes on a throw, and not on a blow
  fighters: {sora: {abilities: [tsuruchi_archer_5], weapons: [wakizashi]}, brute}
  script:
    - {who: sora, do: attack, target: brute, use: [tsuruchi_archer_5], thrown: true}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute, use: [tsuruchi_archer_5], weapon: unarmed}
  dice: {sora: {attack: [9]}}
  expect: {refused: 4, code: terms_not_met, rolls: {sora.attack: [{dice: 9k4}]}}

- name: tsuruchi_archer_5 is refused beside rank 4
  fighters: {aiko: {abilities: [tsuruchi_archer_5, tsuruchi_archer_4]}, brute}
  script:
    - {who: aiko, do: attack, target: brute, use: [tsuruchi_archer_4, tsuruchi_archer_5]}
  expect: {refused: 1, code: terms_not_met}

# Phoenix
- name: shiba_bushi_1 spends two points for 2k2
  fighters: {sora: {abilities: [shiba_bushi_1], void: 5}, brute}
  script:
    - {who: sora, do: attack, target: brute, use: [shiba_bushi_1], void: attack}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute, use: [shiba_bushi_1], void: damage}
  dice: {sora: {attack: [20, 20]}}
  expect:
    fighters: {sora: {void_points: 1}}
    rolls: {sora.attack: [{dice: 7k5}, {dice: 5k3}], sora.damage: [{dice: 6k2}, {dice: 8k4}]}

- name: shiba_bushi_1 goes on a spell
  fighters: {emi: {abilities: [shiba_bushi_1]}, brute}
  script:
    - {who: emi, do: cast, spell: envious_flames, target: brute, void: true, use: [shiba_bushi_1]}
  dice: {emi: {spell: [9]}}
  expect: {fighters: {emi: {void_points: 0}}, rolls: {emi.spell: [{dice: 7k5}]}}

- name: shiba_bushi_1 goes on a skill
  fighters: {sora: {abilities: [shiba_bushi_1]}, brute}
  script:
    - {who: sora, do: skill, skill: defense, trait: agility, tn: 10, void: true, use: [shiba_bushi_1]}
  expect: {fighters: {sora: {void_points: 1}}, rolls: {sora.skill: [{dice: 7k5}]}}

- name: shiba_bushi_1 goes on opposed Strength
  fighters: {sora: {abilities: [shiba_bushi_1]}, brute}
  script:
    - {who: sora, do: attack, target: brute, use: [shiba_bushi_1], knockdown: true, void: contest}
  dice: {sora: {attack: [30]}}
  expect: {fighters: {sora: {void_points: 1}}, rolls: {sora.attack: [{dice: 5k3}], sora.contest: [{dice: 5k5}]}}

- name: shiba_bushi_1 is doubled by rank 5
  fighters: {sora: {school: shiba_bushi, school_rank: 5}, brute}
  script:
    - {who: sora, do: attack, target: brute, use: [shiba_bushi_1], void: attack}
  dice: {sora: {attack: [9]}}
  expect: {fighters: {sora: {void_points: 1}}, rolls: {sora.attack: [{dice: 9k7}]}}

- name: shiba_bushi_1 is not ticked without Void
  fighters: {sora: {abilities: [shiba_bushi_1]}, brute}
  script:
    - {who: sora, do: attack, target: brute, use: [shiba_bushi_1]}
  expect: {refused: 1, code: terms_not_met}

- name: shiba_bushi_1 needs both points
  fighters: {sora: {abilities: [shiba_bushi_1], void_points: 1}, brute}
  script:
    - {who: sora, do: attack, target: brute, use: [shiba_bushi_1], void: attack}
  expect: {refused: 1, code: void_price}

- name: shiba_bushi_1 guards as a Free Action, for 5
  fighters: {sora: {abilities: [shiba_bushi_1]}, nobu, brute: {attack_action: simple}}
  script:
    - {who: sora, do: use, ability: shiba_bushi_1, target: nobu}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: nobu, do: end}
    - {who: brute, do: attack, target: nobu}
    - {who: brute, do: attack, target: sora}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [9, 9]}, brute: {attack: [9, 9]}}
  expect:
    fighters: {sora: {void_points: 3, armor_tn: 25}, nobu: {armor_tn: 20}}
    rolls: {brute.attack: [{tn: 25}, {tn: 20}]}

- name: shiba_bushi_1 guards nobody past 1.5 m
  fighters: {sora: {abilities: [shiba_bushi_1], at: [0, 0]}, nobu: {at: [2, 0]}, brute: {at: [5, 0]}}
  script:
    - {who: sora, do: use, ability: shiba_bushi_1, target: nobu}
  expect: {refused: 1, code: out_of_range}

- name: shiba_bushi_2 hinders a foe's spell and helps an ally's
  fighters: {sora: {abilities: [shiba_bushi_2], wounds: 5}, emi, yori: {side: bandits, dice: {initiative: [8]}}}
  script:
    - {who: sora, do: end}
    - {who: emi, do: cast, target: sora, spell: path_to_inner_peace}
    - {who: emi, do: end}
    - {who: yori, do: cast, target: sora, spell: ember}
  dice: {emi: {spell: [4]}, yori: {spell: [4]}}
  expect: {rolls: {emi.spell: [{tn: 5}], yori.spell: [{tn: 15}]}}

- name: shiba_bushi_2 moves the spells cast by or at an ally, until its own next turn
  fighters: {sora: {abilities: [shiba_bushi_2]}, emi, yori: {side: bandits, dice: {initiative: [8]}}}
  script:
    - {who: sora, do: use, ability: shiba_bushi_2, target: emi}
    - {who: sora, do: end}
    - {who: emi, do: cast, target: yori, spell: envious_flames}
    - {who: emi, do: end}
    - {who: yori, do: cast, target: emi, spell: ember}
    - {who: yori, do: end}
    - {who: sora, do: end}
    - {who: emi, do: cast, target: yori, spell: envious_flames}
  dice: {emi: {spell: [4, 4]}, yori: {spell: [4]}}
  expect: {rolls: {emi.spell: [{tn: 5}, {tn: 10}], yori.spell: [{tn: 15}]}}

- name: shiba_bushi_2 hinders the spells cast by a foe, and helps an ally's at it
  fighters: {sora: {abilities: [shiba_bushi_2]}, emi, yori: {side: bandits, dice: {initiative: [8]}}}
  script:
    - {who: sora, do: use, ability: shiba_bushi_2, target: yori}
    - {who: sora, do: end}
    - {who: emi, do: cast, target: yori, spell: envious_flames}
    - {who: emi, do: end}
    - {who: yori, do: cast, target: emi, spell: ember}
  dice: {emi: {spell: [4]}, yori: {spell: [4]}}
  expect: {rolls: {emi.spell: [{tn: 5}], yori.spell: [{tn: 15}]}}

- name: shiba_bushi_2 reaches 9 m
  fighters: {sora: {abilities: [shiba_bushi_2], at: [0, 0]}, brute: {at: [10, 0]}}
  script:
    - {who: sora, do: use, ability: shiba_bushi_2, target: brute}
  expect: {refused: 1, code: out_of_range}

- name: shiba_bushi_3 gains a point when another spends one, twice a fight, past its maximum
  fighters: {sora: {abilities: [shiba_bushi_3]}, jiro: {void: 3}}
  script:
    - {who: jiro, do: void, use: armor_tn}
    - {who: sora, do: end}
    - {who: jiro, do: end}
    - {who: jiro, do: void, use: armor_tn}
    - {who: sora, do: end}
    - {who: jiro, do: end}
    - {who: jiro, do: void, use: armor_tn}
    - {who: sora, do: end}
    - {who: jiro, do: end}
  expect: {fighters: {sora: {void_points: 5}}}

- name: shiba_bushi_3 counts a technique's point, and not its own
  fighters: {sora: {abilities: [shiba_bushi_3]}, jiro: {abilities: [toritaka_bushi_5]}}
  script:
    - {who: sora, do: void, use: armor_tn}
    - {who: sora, do: end}
    - {who: jiro, do: end}
    - {who: sora, do: end}
    - {who: jiro, do: use, ability: toritaka_bushi_5}
    - {who: jiro, do: end}
    - {who: sora, do: end}
    - {who: jiro, do: end}
  expect: {fighters: {sora: {void_points: 3}}}

- name: shiba_bushi_3 loses what is past its maximum when the fight ends
  fighters: {sora: {abilities: [shiba_bushi_3]}, jiro}
  script:
    - {who: jiro, do: void, use: armor_tn}
    - {who: sora, do: end}
    - {who: jiro, do: end}
    - {who: gm, do: finish}
  expect: {fighters: {sora: {void_points: 3}}}

- name: shiba_bushi_3 loses it on a victory too
  fighters: {sora: {abilities: [shiba_bushi_3]}, jiro}
  script:
    - {who: jiro, do: void, use: armor_tn}
    - {who: sora, do: end}
    - {who: jiro, do: end}
    - {who: sora, do: attack, target: jiro}
  dice: {sora: {attack: [20], damage: [60]}}
  expect: {winner: samurai, fighters: {sora: {void_points: 3}}}

- name: shiba_bushi_4 makes polearms, spears and samurai weapons Simple, and not a tetsubo
  fighters: {sora: {abilities: [shiba_bushi_4], weapons: [bisento]}, brute}
  script:
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: set, target: sora, weapons: [yari]}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: set, target: sora, weapons: [katana]}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: set, target: sora, weapons: [tetsubo]}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [9, 9, 9, 9, 9, 9, 9]}}
  expect: {refused: 17, code: no_action_left}

- name: shiba_bushi_5 doubles a round's first uses, and allows two points and no third
  fighters: {sora: {abilities: [shiba_bushi_5]}, brute}
  script:
    - {who: sora, do: void, use: armor_tn}
    - {who: sora, do: void, use: initiative}
    - {who: sora, do: attack, target: brute, void: attack}
  expect: {refused: 3, code: void_once, fighters: {sora: {armor_tn: 45, initiative: 45, void_points: 1}}}

- name: shiba_bushi_5 doubles the dice, and the wounds taken off
  fighters: {sora: {abilities: [shiba_bushi_5]}, brute}
  script:
    - {who: sora, do: attack, target: brute, void: attack}
    - {who: sora, do: end}
    - {who: brute, do: attack, target: sora}
    - {who: sora, do: void, use: wounds}  # 28 − 3 − 20
  dice: {sora: {attack: [9]}, brute: {attack: [25], damage: [28]}}
  expect: {fighters: {sora: {wounds: 5, void_points: 1}}, rolls: {sora.attack: [{dice: 7k5}]}}

# Scorpion
- name: bayushi_bushi_1 adds 1k1 to Initiative, and 5 to Armor TN against the slower
  fighters: {sora: {abilities: [bayushi_bushi_1]}, bandit: {dice: {initiative: [25]}}, brute}
  script:
    - {who: sora, do: end}
    - {who: bandit, do: attack, target: sora}
    - {who: bandit, do: end}
    - {who: brute, do: attack, target: sora}
  dice: {bandit: {attack: [9]}, brute: {attack: [9]}}
  expect:
    fighters: {sora: {armor_tn: 25}}
    rolls: {sora.initiative: [{dice: 6k4}], bandit.attack: [{tn: 25}], brute.attack: [{tn: 30}]}

- name: bayushi_bushi_2 feints for one raise, measured from there
  fighters: {sora: {abilities: [bayushi_bushi_2]}, brute}
  script:
    - {who: sora, do: attack, target: brute, feint: true}  # 10 + (35 − 25) ÷ 2
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute, knockdown: true}
  dice: {sora: {attack: [35, 9], damage: [10]}}
  expect: {fighters: {brute: {wounds: 15}}, rolls: {sora.attack: [{tn: 25}, {tn: 30}]}}

- name: bayushi_bushi_3 fatigues, until an Earth roll against 25
  fighters: {sora: {abilities: [bayushi_bushi_3]}, jiro}
  script:
    - {who: sora, do: attack, target: jiro, use: [bayushi_bushi_3]}
    - {who: sora, do: end}
    - {who: jiro, do: attack, target: sora}
    - {who: jiro, do: end}
  dice: {sora: {attack: [20], damage: [11]}, jiro: {attack: [9], recovery: [28]}}
  expect: {fighters: {jiro: {conditions: []}}, rolls: {jiro.attack: [{tn: 33}], jiro.recovery: [{dice: 2k2, tn: 28}]}}

- name: bayushi_bushi_3 ends a round later with no roll
  fighters: {sora: {abilities: [bayushi_bushi_3]}, jiro}
  script:
    - {who: sora, do: attack, target: jiro, use: [bayushi_bushi_3]}
    - {who: sora, do: end}
    - {who: jiro, do: end}
    - {who: sora, do: end}
    - {who: jiro, do: attack, target: sora}
    - {who: jiro, do: end}
  dice: {sora: {attack: [20], damage: [5]}, jiro: {attack: [9], recovery: [24]}}
  expect: {fighters: {jiro: {conditions: []}}, rolls: {jiro.attack: [{tn: 30}], jiro.recovery: [{tn: 25}]}}

- name: bayushi_bushi_3 leaves one who was fatigued already as it was
  fighters: {sora: {abilities: [bayushi_bushi_3]}, jiro: {conditions: [fatigued]}}
  script:
    - {who: sora, do: attack, target: jiro, use: [bayushi_bushi_3]}
    - {who: sora, do: end}
    - {who: jiro, do: end}
    - {who: sora, do: end}
    - {who: jiro, do: end}
  dice: {sora: {attack: [20], damage: [5]}, jiro: {recovery: [24]}}
  expect: {fighters: {jiro: {conditions: [fatigued]}}}

- name: bayushi_bushi_3 does nothing on a miss, and has one target a turn
  fighters: {sora: {abilities: [bayushi_bushi_3], attack_action: simple}, thug, brute}
  script:
    - {who: sora, do: attack, target: brute, use: [bayushi_bushi_3]}
    - {who: sora, do: attack, target: thug, use: [bayushi_bushi_3]}
  dice: {sora: {attack: [9]}}
  expect: {refused: 2, code: no_use_left, fighters: {brute: {conditions: []}}}

- name: bayushi_bushi_3 reaches 9 m
  fighters: {aiko: {abilities: [bayushi_bushi_3]}, brute}
  script:
    - {who: aiko, do: attack, target: brute, use: [bayushi_bushi_3], distance: 9}
    - {who: aiko, do: end}
    - {who: brute, do: end}
    - {who: aiko, do: attack, target: brute, use: [bayushi_bushi_3], distance: 10}
  dice: {aiko: {attack: [9]}}
  expect: {refused: 4, code: out_of_range}

- name: bayushi_bushi_4 makes melee Simple, and not a bow
  fighters: {sora: {abilities: [bayushi_bushi_4], weapons: [tanto]}, brute}
  script:
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute, weapon: unarmed}
    - {who: sora, do: attack, target: brute, weapon: unarmed}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: set, target: sora, weapons: [yumi]}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [9, 9, 9, 9, 9]}}
  expect: {refused: 11, code: no_action_left}

- name: bayushi_bushi_5 stuns, with the damage total as the recovery TN, once a fight
  fighters: {sora: {abilities: [bayushi_bushi_5]}, brute: {reduction: 5}}
  script:
    - {who: sora, do: attack, target: brute, use: [bayushi_bushi_5]}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute, use: [bayushi_bushi_5]}
  dice: {sora: {attack: [20], damage: [14]}, brute: {recovery: [13]}}
  expect:
    refused: 4
    code: no_use_left
    fighters: {sora: {void_points: 2}, brute: {wounds: 9, conditions: [stunned]}}
    rolls: {brute.recovery: [{tn: 14}]}

- name: bayushi_bushi_5 is Complex
  fighters: {sora: {abilities: [bayushi_bushi_5, bayushi_bushi_4]}, brute}
  script:
    - {who: sora, do: attack, target: brute, use: [bayushi_bushi_5]}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [9]}}
  expect: {refused: 2, code: no_action_left}

- name: bayushi_bushi_5 is for melee
  fighters: {aiko: {abilities: [bayushi_bushi_5]}, brute}
  script:
    - {who: aiko, do: attack, target: brute, use: [bayushi_bushi_5]}
  expect: {refused: 1, code: terms_not_met}

- name: shosuro_infiltrator_1 adds two dice to Stealth alone
  fighters: {hana: {abilities: [shosuro_infiltrator_1]}, brute}
  script:
    - {who: hana, do: skill, skill: stealth, trait: agility, tn: 10}
    - {who: hana, do: end}
    - {who: brute, do: end}
    - {who: hana, do: skill, skill: defense, trait: agility, tn: 10}
  expect: {rolls: {hana.skill: [{dice: 8k3}, {dice: 4k3}]}}

- name: shosuro_infiltrator_2 adds the school rank in dice against the unaware, past the cap on raises
  fighters: {sora: {abilities: [shosuro_infiltrator_2], school_rank: 3}, brute}
  with: {options: {raise_cap: void}}
  script:
    - {who: sora, do: attack, target: brute, use: [shosuro_infiltrator_2], raises: 4}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute, raises: 4}
  dice: {sora: {attack: [9, 9]}}
  expect: {refused: 7, code: void_raise_cap, rolls: {sora.attack: [{dice: 8k3, tn: 40}, {dice: 5k3}]}}

- name: shosuro_infiltrator_2 adds half as many, unticked, against a condition other than mounted
  fighters:
    sora: {abilities: [shosuro_infiltrator_2], school_rank: 3, attack_action: simple}
    thug: {conditions: [mounted]}
    brute: {conditions: [fatigued]}
  script:
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute, use: [shosuro_infiltrator_2]}
    - {who: sora, do: end}
    - {who: thug, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: thug}
  dice: {sora: {attack: [9, 9, 9]}}
  expect: {rolls: {sora.attack: [{dice: 6k3}, {dice: 8k3}, {dice: 5k3}]}}

- name: shosuro_infiltrator_3 makes ninja weapons Simple, and not a katana
  fighters: {sora: {abilities: [shosuro_infiltrator_3], weapons: [ninja-to]}, brute}
  script:
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: set, target: sora, weapons: [shuriken]}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: set, target: sora, weapons: [tsubute]}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: set, target: sora, weapons: [katana]}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [9, 9, 9, 9, 9, 9, 9]}}
  expect: {refused: 17, code: no_action_left}

- name: shosuro_infiltrator_3 makes melee Simple with rank 2 ticked, and not a bow
  fighters: {sora: {school: shosuro_infiltrator, school_rank: 3}, brute}
  script:
    - {who: sora, do: attack, target: brute, use: [shosuro_infiltrator_2]}
    - {who: sora, do: attack, target: brute, use: [shosuro_infiltrator_2]}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: set, target: sora, weapons: [yumi]}
    - {who: sora, do: attack, target: brute, use: [shosuro_infiltrator_2]}
    - {who: sora, do: attack, target: brute, use: [shosuro_infiltrator_2]}
  dice: {sora: {attack: [9, 9, 9]}}
  expect: {refused: 7, code: no_action_left}

- name: shosuro_infiltrator_5 turns the two lowest dice into 10s
  fighters: {sora: {abilities: [shosuro_infiltrator_5]}, brute}
  script:
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: use, ability: shosuro_infiltrator_5}  # 17 + 10
  dice: {sora: {attack: [20], damage: [[17, 8, 5, 4, 2, 1]]}}
  expect: {fighters: {sora: {void_points: 2}, brute: {wounds: 27}}}

- name: shosuro_infiltrator_5 may be paid again
  fighters: {sora: {abilities: [shosuro_infiltrator_5], weapons: [no-dachi]}, brute}
  script:
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: use, ability: shosuro_infiltrator_5}  # 10 + 10 + 7
    - {who: sora, do: use, ability: shosuro_infiltrator_5}  # 10 + 10 + 10
  dice: {sora: {attack: [20], damage: [[7, 6, 5, 4, 2, 1]]}}
  expect: {fighters: {sora: {void_points: 1}, brute: {wounds: 30}}}

# Spider
- name: daigotsu_bushi_1 adds Strength and Taint to damage, or for a round takes them off the wound penalty
  fighters: {sora: {abilities: [daigotsu_bushi_1, {taint: 1}], wounds: 20}, brute}
  script:
    - {who: sora, do: use, ability: daigotsu_bushi_1}
    - {who: sora, do: attack, target: brute}  # 20 + 10 − 4
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [30, 30], damage: [9, 9]}}
  expect: {rolls: {sora.attack: [{tn: 26}, {tn: 30}], sora.damage: [{total: 9}, {total: 13}]}}

- name: daigotsu_bushi_1 is used at a round's start, out of turn, and no later
  fighters: {sora, jiro: {abilities: [daigotsu_bushi_1], wounds: 20}}
  script:
    - {who: jiro, do: use, ability: daigotsu_bushi_1}
    - {who: sora, do: end}
    - {who: jiro, do: attack, target: sora}
    - {who: jiro, do: end}
    - {who: sora, do: attack, target: jiro}
    - {who: jiro, do: use, ability: daigotsu_bushi_1}
  dice: {sora: {attack: [9]}, jiro: {attack: [9]}}
  expect: {refused: 6, code: at_round_start, rolls: {jiro.attack: [{tn: 33}]}}

- name: daigotsu_bushi_1 is used in Centre too, since it is no action
  fighters: {sora: {abilities: [daigotsu_bushi_1], stance: center}, brute}
  script:
    - {who: sora, do: use, ability: daigotsu_bushi_1}
  expect: {fighters: {sora: {effects: [daigotsu_bushi_1]}}}

- name: daigotsu_bushi_2 adds two damage dice to itself and its allies within 9 m
  fighters:
    sora: {abilities: [daigotsu_bushi_2], at: [0, 0], attack_action: simple}
    nobu: {at: [2, 0]}
    aiko: {at: [10, 0]}
    brute: {at: [1, 0]}
  script:
    - {who: sora, do: use, ability: daigotsu_bushi_2}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: nobu, do: attack, target: brute}
    - {who: nobu, do: end}
    - {who: aiko, do: attack, target: brute}
    - {who: aiko, do: end}
    - {who: brute, do: attack, target: sora}
  dice: {sora: {attack: [20]}, nobu: {attack: [20]}, aiko: {attack: [20]}, brute: {attack: [25], damage: [5]}}
  expect:
    fighters: {sora: {void_points: 2}}
    rolls:
      sora.damage: [{dice: 8k2}]
      nobu.damage: [{dice: 4k1}]
      aiko.damage: [{dice: 5k2}]
      brute.damage: [{dice: 4k2}]

- name: daigotsu_bushi_2 lasts Strength and Taint rounds
  fighters: {nobu: {abilities: [daigotsu_bushi_2, {taint: 1}]}, brute}
  script:
    - {who: nobu, do: use, ability: daigotsu_bushi_2}
    - {who: nobu, do: end}
    - {who: brute, do: end}
    - {who: nobu, do: end}
    - {who: brute, do: end}
    - {who: nobu, do: attack, target: brute}
    - {who: nobu, do: end}
    - {who: brute, do: end}
    - {who: nobu, do: attack, target: brute}
  dice: {nobu: {attack: [20, 20]}}
  expect: {rolls: {nobu.damage: [{dice: 4k1}, {dice: 2k1}]}}

- name: daigotsu_bushi_2 takes a Simple Action, and without positions covers those named
  fighters: {sora: {abilities: [daigotsu_bushi_2]}, nobu, aiko, brute}
  script:
    - {who: sora, do: use, ability: daigotsu_bushi_2, target: [nobu]}
    - {who: sora, do: attack, target: brute}
  expect:
    refused: 2
    code: only_simple_left
    fighters: {sora: {effects: [daigotsu_bushi_2]}, nobu: {effects: [daigotsu_bushi_2]}, aiko: {effects: []}}

- name: daigotsu_bushi_3 makes melee Simple, and not a bow
  fighters: {sora: {abilities: [daigotsu_bushi_3], weapons: [ono]}, brute}
  script:
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute, weapon: unarmed}
    - {who: sora, do: attack, target: brute, weapon: unarmed}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: set, target: sora, weapons: [yumi]}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [9, 9, 9, 9, 9]}}
  expect: {refused: 11, code: no_action_left}

- name: daigotsu_bushi_4 heals 5 for each melee hit, and what is left soaks later wounds
  fighters: {sora: {abilities: [daigotsu_bushi_4], wounds: 7, attack_action: simple}, brute: {attack_action: simple}}
  script:
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}  # 3 left over
    - {who: sora, do: end}
    - {who: brute, do: attack, target: sora}  # 13 − 3 − 3
    - {who: brute, do: attack, target: sora}  # 5 − 3
  dice: {sora: {attack: [20, 20]}, brute: {attack: [25, 25], damage: [13, 5]}}
  expect: {fighters: {sora: {wounds: 9}}}

- name: daigotsu_bushi_4 keeps 20 at most
  fighters: {sora: {abilities: [daigotsu_bushi_4], attack_action: simple}, brute}
  script:
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: attack, target: sora}  # 33 − 3 − 20
  dice: {sora: {attack: [20, 20, 20, 20, 20]}, brute: {attack: [25], damage: [33]}}
  expect: {fighters: {sora: {wounds: 10}}}

- name: daigotsu_bushi_4 heals nothing for an arrow or a miss
  fighters: {aiko: {abilities: [daigotsu_bushi_4], wounds: 7, attack_action: simple}, brute}
  script:
    - {who: aiko, do: attack, target: brute}
    - {who: aiko, do: attack, target: brute, weapon: unarmed}
  dice: {aiko: {attack: [20, 9]}}
  expect: {fighters: {aiko: {wounds: 7}}}

- name: daigotsu_bushi_5 ignores armour and stance, then strips both from Armor TN for Strength rounds
  fighters: {sora: {abilities: [daigotsu_bushi_5]}, nobu, jiro: {armor: heavy, stance: defense}}
  script:
    - {who: sora, do: attack, target: jiro, use: [daigotsu_bushi_5]}  # 32 − 10 − 2, and no Reduction
    - {who: sora, do: end}
    - {who: nobu, do: attack, target: jiro}  # Reduction is back: 6 − 5
    - {who: nobu, do: end}
    - {who: jiro, do: end}
    - {who: sora, do: end}
    - {who: nobu, do: end}
    - {who: jiro, do: end}
    - {who: sora, do: attack, target: jiro}
    - {who: sora, do: end}
    - {who: nobu, do: end}
    - {who: jiro, do: end}
    - {who: sora, do: attack, target: jiro}
    - {who: sora, do: end}
    - {who: nobu, do: end}
    - {who: jiro, do: end}
    - {who: sora, do: attack, target: jiro, use: [daigotsu_bushi_5]}
  dice: {sora: {attack: [20, 9, 9], damage: [9]}, nobu: {attack: [20], damage: [6]}}
  expect:
    refused: 17
    code: no_use_left
    fighters: {jiro: {wounds: 10}}
    rolls: {sora.attack: [{tn: 20}, {tn: 20}, {tn: 32}], nobu.attack: [{tn: 20}]}

- name: daigotsu_bushi_5 is Complex, and strips nothing on a miss
  fighters: {sora: {abilities: [daigotsu_bushi_5, daigotsu_bushi_3]}, jiro: {armor: heavy}}
  script:
    - {who: sora, do: attack, target: jiro, use: [daigotsu_bushi_5]}
    - {who: sora, do: attack, target: jiro}
  dice: {sora: {attack: [9]}}
  expect: {refused: 2, code: no_action_left, fighters: {jiro: {armor_tn: 30}}}

- name: daigotsu_bushi_5 is for melee
  fighters: {aiko: {abilities: [daigotsu_bushi_5]}, brute}
  script:
    - {who: aiko, do: attack, target: brute, use: [daigotsu_bushi_5]}
  expect: {refused: 1, code: terms_not_met}

- name: spider_monk_1 adds a die unarmed or with a polearm, and not with a spear
  fighters:
    hana: {abilities: [spider_monk_1], weapons: [naginata], skills: {polearms: 2, spears: 2, jiujutsu: 1}}
    brute:
  script:
    - {who: hana, do: attack, target: brute}
    - {who: hana, do: end}
    - {who: brute, do: end}
    - {who: hana, do: attack, target: brute, weapon: unarmed}
    - {who: hana, do: end}
    - {who: brute, do: end}
    - {who: gm, do: set, target: hana, weapons: [yari]}
    - {who: hana, do: attack, target: brute}
  dice: {hana: {attack: [9, 9, 9]}}
  expect: {rolls: {hana.attack: [{dice: 6k3}, {dice: 5k3}, {dice: 5k3}]}}

- name: spider_monk_1 adds twice the school rank to Armor TN against melee alone
  fighters: {nobu: {abilities: [spider_monk_1], school_rank: 3}, aiko: {side: bandits}}
  script:
    - {who: nobu, do: end}
    - {who: aiko, do: attack, target: nobu}
  dice: {aiko: {attack: [9]}}
  expect: {fighters: {nobu: {armor_tn: 26}}, rolls: {aiko.attack: [{tn: 20}]}}

- name: spider_monk_2 adds Taint and the best Ring but Void to Reduction
  fighters: {hana: {abilities: [spider_monk_2, {taint: 2}]}, brute}
  script:
    - {who: hana, do: end}
    - {who: brute, do: attack, target: hana}  # 12 − 2 − 5
  dice: {brute: {attack: [25], damage: [12]}}
  expect: {fighters: {hana: {wounds: 5}}}

- name: spider_monk_3 makes unarmed attacks and polearms Simple, and not a spear
  fighters: {sora: {abilities: [spider_monk_3], weapons: []}, brute}
  script:
    - {who: sora, do: attack, target: brute, weapon: unarmed}
    - {who: sora, do: attack, target: brute, weapon: unarmed}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: set, target: sora, weapons: [bisento]}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: set, target: sora, weapons: [yari]}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [9, 9, 9, 9, 9]}}
  expect: {refused: 12, code: no_action_left}

- name: spider_monk_4 hinders a foe's spell, and not an ally's
  fighters:
    hana: {abilities: [spider_monk_4, {taint: 2}], wounds: 5}
    emi:
    yori: {side: bandits, dice: {initiative: [8]}}
  script:
    - {who: hana, do: end}
    - {who: emi, do: cast, target: hana, spell: path_to_inner_peace}
    - {who: emi, do: end}
    - {who: yori, do: cast, target: hana, spell: ember}  # 10 + 2 + 2 × 5
  dice: {emi: {spell: [4]}, yori: {spell: [4]}}
  expect: {rolls: {emi.spell: [{tn: 10}], yori.spell: [{tn: 22}]}}

- name: spider_monk_5 adds the higher of Taint and Earth in Void Points
  fighters: {nobu: {abilities: [spider_monk_5]}, sora: {abilities: [spider_monk_5, {taint: 4}]}, brute}
  expect: {fighters: {nobu: {void_points: 5}, sora: {void_points: 7}}}

- name: spider_monk_5 boosts the damage of any weapon as many times a day
  fighters: {nobu: {abilities: [spider_monk_5]}, brute}
  script:
    - {who: nobu, do: attack, target: brute, void: damage}  # a miss spends nothing
    - {who: nobu, do: end}
    - {who: brute, do: end}
    - {who: nobu, do: attack, target: brute, void: damage}
    - {who: nobu, do: end}
    - {who: brute, do: end}
    - {who: nobu, do: attack, target: brute, void: damage}
    - {who: nobu, do: end}
    - {who: brute, do: end}
    - {who: nobu, do: attack, target: brute, void: damage}
  dice: {nobu: {attack: [9, 20, 20]}}
  expect:
    refused: 10
    code: void_damage_katana
    fighters: {nobu: {void_points: 3}}
    rolls: {nobu.damage: [{dice: 3k2}, {dice: 3k2}]}

- name: spider_monk_5 has its points and its boosts again after a night
  fighters: {nobu: {abilities: [spider_monk_5]}, brute}
  script:
    - {who: nobu, do: attack, target: brute, void: damage}
    - {who: nobu, do: end}
    - {who: brute, do: end}
    - {who: nobu, do: attack, target: brute, void: damage}
    - {who: nobu, do: end}
    - {who: brute, do: end}
    - {who: gm, do: rest}
    - {who: nobu, do: attack, target: brute, void: damage}
  dice: {nobu: {attack: [20, 20, 20]}}
  expect: {fighters: {nobu: {void_points: 4}}, rolls: {nobu.damage: [{dice: 3k2}, {dice: 3k2}, {dice: 3k2}]}}

- name: spider_monk_5 spends none of those on a katana
  fighters: {sora: {abilities: [spider_monk_5]}, brute}
  script:
    - {who: sora, do: attack, target: brute, void: damage}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute, void: damage}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute, weapon: unarmed, void: damage}
  dice: {sora: {attack: [20, 20, 20]}}
  expect: {rolls: {sora.damage: [{dice: 7k3}, {dice: 7k3}, {dice: 4k2}]}}

# Unicorn
- name: moto_bushi_1 adds one damage die for a scimitar, a two-handed weapon or a horse
  fighters: {sora: {abilities: [moto_bushi_1]}, brute}
  script:
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: set, target: sora, weapons: [scimitar]}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: set, target: sora, weapons: [yumi]}
    - {who: sora, do: attack, target: brute}  # a bow is not two-handed
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: set, target: sora, weapons: [no-dachi]}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: condition, target: sora, add: mounted}
    - {who: sora, do: attack, target: brute}  # once
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: set, target: sora, weapons: [katana]}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [20, 20, 20, 20, 20, 20]}}
  expect: {rolls: {sora.damage: [{dice: 6k2}, {dice: 6k3}, {dice: 5k2}, {dice: 7k3}, {dice: 7k3}, {dice: 7k2}]}}

- name: moto_bushi_1 makes the scimitar a samurai weapon
  fighters: {sora: {abilities: [moto_bushi_1, akodo_bushi_3], weapons: [scimitar]}, brute}
  script:
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [9, 9]}}
  expect: {rolls: {sora.attack: [{tn: 20}, {tn: 20}]}}

- name: moto_bushi_1 holds a two-handed weapon in one hand, and not a bow
  fighters: {sora: {abilities: [moto_bushi_1], weapons: [no-dachi, yari, yumi], attack_action: simple}, brute}
  script:
    - {who: sora, do: draw, weapon: yari, off_hand: true}
    - {who: sora, do: attack, target: brute, off_hand: true}  # 30 − 15
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: draw, weapon: yumi, off_hand: true}
  dice: {sora: {attack: [30]}}
  expect:
    refused: 5
    code: both_hands
    fighters: {sora: {weapon: no-dachi, off_hand: yari}}
    rolls: {sora.attack: [{total: 15}]}

- name: moto_bushi_2 adds half the target's wound penalty, rounded down
  fighters: {sora: {abilities: [moto_bushi_2], attack_action: simple}, jiro: {wounds: 15}, brute}
  script:
    - {who: sora, do: attack, target: jiro}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [9, 9]}}
  expect: {rolls: {sora.attack: [{total: 11}, {total: 9}]}}

- name: moto_bushi_3 makes melee Simple, and not a bow
  fighters: {sora: {abilities: [moto_bushi_3], weapons: [scimitar]}, brute}
  script:
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute, weapon: unarmed}
    - {who: sora, do: attack, target: brute, weapon: unarmed}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: set, target: sora, weapons: [yumi]}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [9, 9, 9, 9, 9]}}
  expect: {refused: 11, code: no_action_left}

- name: moto_bushi_4 attacks another at once on taking a foe out, once a fight
  fighters: {sora: {abilities: [moto_bushi_4]}, bandit, thug, brute}
  script:
    - {who: sora, do: attack, target: bandit}
    - {who: sora, do: use, ability: moto_bushi_4, target: thug}
    - {who: sora, do: use, ability: moto_bushi_4, target: brute}
  dice: {sora: {attack: [15, 15], damage: [35, 35]}}
  expect:
    refused: 3
    code: not_that_way
    fighters: {bandit: {status: out}, thug: {status: out}}
    rolls: {sora.attack: [{dice: 5k3, tn: 15}, {dice: 5k3, tn: 15}]}

- name: moto_bushi_4 comes before an Extra Attack, and leaves it
  fighters: {sora: {abilities: [moto_bushi_4]}, bandit, brute}
  script:
    - {who: sora, do: attack, target: bandit, extra_attack: true}
    - {who: sora, do: use, ability: moto_bushi_4, target: brute}
    - {who: sora, do: attack, target: brute, feint: true}
  dice: {sora: {attack: [40, 9, 9], damage: [35]}}
  expect: {rolls: {sora.attack: [{tn: 40}, {tn: 20}, {tn: 30}]}}

- name: moto_bushi_4 needs a foe taken out
  fighters: {sora: {abilities: [moto_bushi_4]}, bandit, brute}
  script:
    - {who: sora, do: attack, target: bandit}
    - {who: sora, do: use, ability: moto_bushi_4, target: brute}
  dice: {sora: {attack: [15], damage: [34]}}
  expect: {refused: 2, code: not_that_way}

- name: moto_bushi_4 attacks nobody out of reach
  fighters:
    sora: {abilities: [moto_bushi_4], at: [0, 0]}
    bandit: {at: [1, 0]}
    thug: {at: [0, 1]}
    brute: {at: [5, 0]}
  script:
    - {who: sora, do: attack, target: bandit}
    - {who: sora, do: use, ability: moto_bushi_4, target: brute}
  dice: {sora: {attack: [15], damage: [35]}}
  expect: {refused: 2, code: out_of_reach}

- name: moto_bushi_5 keeps half Strength more dice in Full Attack or mounted, with the right weapon
  fighters: {sora: {abilities: [moto_bushi_5]}, brute}
  script:
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: stance, stance: full_attack}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: stance, stance: attack}
    - {who: gm, do: set, target: sora, weapons: [yari], conditions: [mounted]}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: set, target: sora, weapons: [tanto]}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [20, 20, 20, 20]}}
  expect: {rolls: {sora.damage: [{dice: 6k2}, {dice: 6k3}, {dice: 5k3}, {dice: 4k1}]}}

- name: utaku_battle_maiden_1 adds Honor to one attack a round
  fighters: {sora: {abilities: [utaku_battle_maiden_1], attack_action: simple}, brute}
  script:
    - {who: sora, do: attack, target: brute, use: [utaku_battle_maiden_1]}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute, use: [utaku_battle_maiden_1]}
    - {who: sora, do: attack, target: brute, use: [utaku_battle_maiden_1]}
  dice: {sora: {attack: [14, 9], damage: [8]}}
  expect: {refused: 5, code: no_use_left, rolls: {sora.attack: [{total: 20}, {total: 15}], sora.damage: [{total: 8}]}}

- name: utaku_battle_maiden_1 adds it to damage instead, only when mounted
  fighters: {sora: {abilities: [utaku_battle_maiden_1], conditions: [mounted]}, brute}
  script:
    - {who: sora, do: attack, target: brute, use: [{utaku_battle_maiden_1: damage}]}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: gm, do: condition, target: sora, remove: mounted}
    - {who: sora, do: attack, target: brute, use: [{utaku_battle_maiden_1: damage}]}
  dice: {sora: {attack: [20], damage: [8]}}
  expect: {refused: 5, code: terms_not_met, rolls: {sora.attack: [{total: 20}], sora.damage: [{total: 14}]}}

- name: utaku_battle_maiden_1 adds Honor to Horsemanship, unticked
  fighters: {sora: {abilities: [utaku_battle_maiden_1], skills: {horsemanship: 1}}, brute}
  script:
    - {who: sora, do: skill, skill: horsemanship, trait: agility, tn: 10}
  dice: {sora: {skill: [9]}}
  expect: {rolls: {sora.skill: [{total: 15}]}}

- name: utaku_battle_maiden_2 keeps its choice from round to round
  fighters: {sora: {abilities: [utaku_battle_maiden_2]}, brute}
  script:
    - {who: sora, do: use, ability: utaku_battle_maiden_2, with: initiative}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: end}
    - {who: brute, do: end}
  expect: {fighters: {sora: {initiative: 30, armor_tn: 25}}}

- name: utaku_battle_maiden_2 changes it at a round's start, and no later
  fighters: {sora: {abilities: [utaku_battle_maiden_2]}, brute}
  script:
    - {who: sora, do: use, ability: utaku_battle_maiden_2, with: initiative}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: use, ability: utaku_battle_maiden_2, with: armor_tn}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: use, ability: utaku_battle_maiden_2, with: initiative}
  dice: {sora: {attack: [9]}}
  expect: {refused: 6, code: at_round_start, fighters: {sora: {initiative: 25, armor_tn: 30}}}

- name: utaku_battle_maiden_2 reorders the round, and begins no turn
  fighters: {sora: {abilities: [utaku_battle_maiden_2]}, brute: {dice: {initiative: [27]}}}
  script:
    - {who: sora, do: use, ability: utaku_battle_maiden_2, with: initiative}
    - {who: sora, do: void, use: armor_tn}
  expect: {upcoming: [sora, brute]}

- name: utaku_battle_maiden_3 makes any attack Simple, when mounted
  fighters: {aiko: {abilities: [utaku_battle_maiden_3], conditions: [mounted]}, brute}
  script:
    - {who: aiko, do: attack, target: brute}
    - {who: aiko, do: attack, target: brute, weapon: unarmed}
    - {who: aiko, do: end}
    - {who: brute, do: end}
    - {who: gm, do: condition, target: aiko, remove: mounted}
    - {who: aiko, do: attack, target: brute}
    - {who: aiko, do: attack, target: brute}
  dice: {aiko: {attack: [9, 9, 9]}}
  expect: {refused: 7, code: no_action_left}

- name: utaku_battle_maiden_4 attacks on a Simple move, and a hit adds 2k1 to the turn's damage
  fighters: {sora: {abilities: [utaku_battle_maiden_4, utaku_battle_maiden_3], conditions: [mounted]}, brute}
  script:
    - {who: sora, do: move, action: simple, distance: 4}
    - {who: sora, do: attack, target: brute, use: [utaku_battle_maiden_4]}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [20, 20, 20]}}
  expect: {fighters: {sora: {void_points: 2}}, rolls: {sora.damage: [{dice: 8k3}, {dice: 8k3}, {dice: 6k2}]}}

- name: utaku_battle_maiden_4 adds nothing after a miss
  fighters: {sora: {abilities: [utaku_battle_maiden_4, utaku_battle_maiden_3], conditions: [mounted]}, brute}
  script:
    - {who: sora, do: move, action: simple, distance: 4}
    - {who: sora, do: attack, target: brute, use: [utaku_battle_maiden_4]}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [9, 20]}}
  expect: {rolls: {sora.damage: [{dice: 6k2}]}}

- name: utaku_battle_maiden_4 goes with each of two moves, for a point each, and adds its dice once
  fighters: {sora: {abilities: [utaku_battle_maiden_4], conditions: [mounted]}, brute}
  script:
    - {who: sora, do: move, action: simple, distance: 4}
    - {who: sora, do: attack, target: brute, use: [utaku_battle_maiden_4]}
    - {who: sora, do: move, action: simple, distance: 4}
    - {who: sora, do: attack, target: brute, use: [utaku_battle_maiden_4]}
  dice: {sora: {attack: [20, 20]}}
  expect: {fighters: {sora: {void_points: 1}}, rolls: {sora.damage: [{dice: 8k3}, {dice: 8k3}]}}

- name: utaku_battle_maiden_4 gives one attack for a move
  fighters: {sora: {abilities: [utaku_battle_maiden_4], conditions: [mounted]}, brute}
  script:
    - {who: sora, do: move, action: simple, distance: 4}
    - {who: sora, do: attack, target: brute, use: [utaku_battle_maiden_4]}
    - {who: sora, do: attack, target: brute, use: [utaku_battle_maiden_4]}
  dice: {sora: {attack: [9]}}
  expect: {refused: 3, code: free_action_used}

- name: utaku_battle_maiden_4 does not follow a Free move
  fighters: {sora: {abilities: [utaku_battle_maiden_4], conditions: [mounted]}, brute}
  script:
    - {who: sora, do: move, action: free, distance: 4}
    - {who: sora, do: attack, target: brute, use: [utaku_battle_maiden_4]}
  expect: {refused: 2, code: terms_not_met}

- name: utaku_battle_maiden_4 needs a horse
  fighters: {sora: {abilities: [utaku_battle_maiden_4]}, brute}
  script:
    - {who: sora, do: move, action: simple, distance: 4}
    - {who: sora, do: attack, target: brute, use: [utaku_battle_maiden_4]}
  expect: {refused: 2, code: terms_not_met}

- name: utaku_battle_maiden_5 adds Honor to attack and damage for the turn
  fighters: {sora: {abilities: [utaku_battle_maiden_5]}, brute}
  script:
    - {who: sora, do: use, ability: utaku_battle_maiden_5}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [14, 20], damage: [8, 8]}}
  expect:
    fighters: {sora: {void_points: 2}}
    rolls: {sora.attack: [{total: 20}, {total: 20}], sora.damage: [{total: 14}, {total: 8}]}

- name: utaku_battle_maiden_5 may follow a change of stance, and no action
  fighters: {sora: {abilities: [utaku_battle_maiden_5]}, brute}
  script:
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: stance, stance: full_attack}
    - {who: sora, do: use, ability: utaku_battle_maiden_5}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: move, action: free, distance: 1}
    - {who: sora, do: use, ability: utaku_battle_maiden_5}
  expect: {refused: 8, code: terms_not_met, fighters: {sora: {void_points: 2}}}
