- name: D1 the best dice are kept with their explosions, and a total equal to the TN hits
  fighters: {ren, bandit}
  script:
    - {who: ren, do: attack, target: bandit}
  dice: {ren: {attack: [[1, 12, 1, 2, 1]], damage: [[3, 13, 2, 4, 2, 1]]}}  # 12 + 2 + 1; 13 + 4
  expect:
    turn: ren
    fighters: {bandit: {wounds: 17, level: grazed}}
    rolls: {ren.attack: [{dice: 5k3, total: 15, tn: 15}], ren.damage: [{dice: 6k2, total: 17, tn: null}]}

- name: D2 a skill roll is Skill plus Trait, keeping Trait
  fighters: {ren: {skills: {kenjutsu: 2, investigation: 4}}, bandit}
  script:
    - {who: ren, do: skill, skill: investigation, trait: perception, tn: 15, raises: 1}
  dice: {ren: {skill: [21]}}
  expect: {rolls: {ren.skill: [{dice: 6k2, total: 21, tn: 20}]}}

- name: D3 the five examples of the ten-dice rule
  fighters:
    ren: {modifiers: [{name: gift, to: initiative, add: 6k1}]}  # 11k4
    aiko: {modifiers: [{name: gift, to: initiative, add: 8k1}]}  # 12k4
    yori: {modifiers: [{name: gift, to: initiative, add: 9k7}]}  # 13k9
    bandit: {modifiers: [{name: gift, to: initiative, add: 7k10}]}  # 10k12
    thug: {modifiers: [{name: gift, to: initiative, add: 11k10}]}  # 14k12
  dice: {yori: {initiative: [50]}, bandit: {initiative: [50]}, thug: {initiative: [50]}}
  expect:
    rolls:
      ren.initiative: [{dice: 10k4, total: 25}]
      aiko.initiative: [{dice: 10k5, total: 20}]
      yori.initiative: [{dice: 10k10, total: 52}]
      bandit.initiative: [{dice: 10k10, total: 54}]
      thug.initiative: [{dice: 10k10, total: 62}]

- name: D3 with odd_die plus_two a lone eleventh die is worth 2
  with: {options: {odd_die: plus_two}}
  fighters: {ren: {modifiers: [{name: gift, to: attack, add: 6k1}]}, bandit}  # 11k4
  script:
    - {who: ren, do: attack, target: bandit}
  dice: {ren: {attack: [13], damage: [7]}}
  expect: {fighters: {bandit: {wounds: 7}}, rolls: {ren.attack: [{dice: 10k4, total: 15, tn: 15}]}}

- name: D4 kept is cut down to rolled, and a pool is never under 1k1
  fighters:
    ren: {modifiers: [{name: curse, to: attack, add: -3k0}]}
    bandit: {modifiers: [{name: curse, to: attack, add: -4k3}]}
  script:
    - {who: ren, do: attack, target: bandit}
    - {who: ren, do: end}
    - {who: bandit, do: attack, target: ren}
  dice: {ren: {attack: [9]}, bandit: {attack: [4]}}
  expect: {rolls: {ren.attack: [{dice: 2k2}], bandit.attack: [{dice: 1k1}]}}

- name: D6 an unskilled attacker may not raise
  fighters: {ren: {skills: {defense: 2}}, bandit}
  script:
    - {who: ren, do: attack, target: bandit, increased_damage: 1}
  expect: {refused: 1}

- name: D7 with raise_cap void more raises than the Void Ring are refused
  with: {options: {raise_cap: void}}
  fighters: {ren, bandit}
  script:
    - {who: ren, do: attack, target: bandit, increased_damage: 4}
  expect: {refused: 1}

- name: D7 by default raises may exceed the Void Ring
  fighters: {ren, bandit}
  script:
    - {who: ren, do: attack, target: bandit, increased_damage: 4}
  dice: {ren: {attack: [35], damage: [16]}}
  expect: {rolls: {ren.attack: [{tn: 35}], ren.damage: [{dice: 10k2}]}}

- name: D7 a free raise pays for a raise outside the cap, or else lowers the TN
  with: {options: {raise_cap: void}}
  fighters:
    ren: {modifiers: [{name: knack, to: free_raises, add: 1}]}
    bandit: {modifiers: [{name: knack, to: free_raises, add: 1}]}
  script:
    - {who: ren, do: attack, target: bandit, increased_damage: 4}  # 15 + 3 × 5
    - {who: ren, do: end}
    - {who: bandit, do: attack, target: ren}  # 25 − 5
  dice: {ren: {attack: [30], damage: [9]}, bandit: {attack: [19]}}
  expect: {rolls: {ren.attack: [{tn: 30}], ren.damage: [{dice: 10k2}], bandit.attack: [{tn: 20}]}}

- name: D8 the wound penalty comes off an opposed roll, and a tie goes to the defender
  fighters: {ren: {wounds: 11}, bandit}
  script:
    - {who: ren, do: attack, target: bandit, knockdown: true}  # 15 + 10 + 3
  dice: {ren: {attack: [28], damage: [6], contest: [17]}, bandit: {contest: [14]}}
  expect:
    fighters: {bandit: {wounds: 6, conditions: []}}
    rolls: {ren.attack: [{tn: 28}], ren.contest: [{total: 14}], bandit.contest: [{total: 14}]}

- name: D8 with contest_tie reroll both sides roll again
  with: {options: {contest_tie: reroll}}
  fighters: {ren, bandit}
  script:
    - {who: ren, do: attack, target: bandit, knockdown: true}
  dice: {ren: {attack: [25], damage: [6], contest: [14, 12]}, bandit: {contest: [14, 11]}}
  expect:
    fighters: {bandit: {conditions: [prone]}}
    rolls: {ren.contest: [{total: 14}, {total: 12}], bandit.contest: [{total: 14}, {total: 11}]}

- name: D9 a pulled blow keeps the lowest damage dice
  fighters: {ren, bandit}
  script:
    - {who: ren, do: attack, target: bandit, pull: true}
  dice: {ren: {attack: [20], damage: [[17, 2, 9, 6, 3, 4]]}}  # 2 + 3
  expect: {fighters: {bandit: {wounds: 5}}, rolls: {ren.attack: [{tn: 15}], ren.damage: [{dice: 6k2, total: 5}]}}

- name: D3 thirteen dice make one more kept and lose the eleventh, or gain 2 by it
  with: {options: {odd_die: plus_two}}
  fighters: {ren: {modifiers: [{to: initiative, add: 8k1}]}, bandit: {modifiers: [{to: initiative, add: 9k2}]}}
  expect: {rolls: {ren.initiative: [{dice: 10k5, total: 27}], bandit.initiative: [{dice: 10k5, total: 15}]}}

- name: D3 the rule applies once, to the pool with its stance, Void Point and penalties
  fighters: {ren: {stance: full_attack, skills: {kenjutsu: 8}, conditions: [blinded]}, bandit}
  script:
    - {who: ren, do: attack, target: bandit, void: attack}  # 11k3 + 2k1 + 1k1 − 1k1 = 13k4
  dice: {ren: {attack: [14]}}
  expect: {rolls: {ren.attack: [{dice: 10k5, total: 14}]}}

- name: D4 under ten dice rolled, spare kept dice are worth nothing
  fighters: {ren: {modifiers: [{to: initiative, add: 4k9}]}, bandit}
  expect: {rolls: {ren.initiative: [{dice: 9k9, total: 25}]}}

- name: D5 with an emphasis a 1 that is given stays a 1
  fighters: {ren: {emphases: [katana]}, bandit}
  script:
    - {who: ren, do: attack, target: bandit}
  dice: {ren: {attack: [[1, 1, 1, 1, 1]]}}
  expect: {rolls: {ren.attack: [{total: 3}]}}

- name: D6 an unskilled die does not explode
  fighters: {ren: {skills: {}}, bandit}
  script:
    - {who: ren, do: attack, target: bandit}
  dice: {ren: {attack: [[12, 3, 3]]}}
  expect: {unreadable: impossible_face}

- name: D6 an unskilled 10 stands, the damage still explodes, and a free raise is of no use
  fighters: {ren: {skills: {}, modifiers: [{to: free_raises, add: 1}]}, bandit}
  script:
    - {who: ren, do: attack, target: bandit}
  dice: {ren: {attack: [[10, 3, 2]], damage: [[14, 1, 1, 1, 1, 2]]}}
  expect: {rolls: {ren.attack: [{dice: 3k3, total: 15, tn: 15}], ren.damage: [{total: 16}]}}

- name: D6 an unskilled skill roll takes no raise
  fighters: {ren, bandit}
  script:
    - {who: ren, do: skill, skill: athletics, trait: agility, tn: 10, raises: 1}
  expect: {refused: 1, code: unskilled_raise}

- name: D7 ten raises are allowed and eleven are not
  fighters: {ren: {attack_action: simple}, bandit}
  script:
    - {who: ren, do: attack, target: bandit, increased_damage: 10}
    - {who: ren, do: attack, target: bandit, increased_damage: 9, feint: true}
  dice: {ren: {attack: [20]}}
  expect: {refused: 2, code: raise_cap, rolls: {ren.attack: [{tn: 65}]}}

- name: D7 raise_cap void counts a spell's raises for speed with the others
  with: {options: {raise_cap: void}}
  fighters: {yori, bandit}
  script:
    - {who: yori, do: cast, spell: bark, faster: 1, raises: 2}
  expect: {refused: 1, code: void_raise_cap}

- name: D8 the target's wound penalty comes off its own roll
  fighters: {ren, bandit: {wounds: 9}}
  script:
    - {who: ren, do: attack, target: bandit, knockdown: true}
  dice: {ren: {attack: [25], damage: [6], contest: [12]}, bandit: {contest: [16]}}  # 15 wounds: 16 − 5
  expect: {fighters: {bandit: {conditions: [prone]}}, rolls: {bandit.contest: [{total: 11, tn: null}]}}

- name: Dice a sum under the number of dice kept does not fit
  fighters: {ren, bandit}
  script:
    - {who: ren, do: attack, target: bandit}
  dice: {ren: {attack: [2]}}
  expect: {unreadable: sum_too_low}

- name: Dice a list must give every die
  fighters: {ren, bandit}
  script:
    - {who: ren, do: attack, target: bandit}
  dice: {ren: {attack: [[9, 8, 7]]}}
  expect: {unreadable: wrong_count}

- name: Dice a die cannot stop on 10
  fighters: {ren, bandit}
  script:
    - {who: ren, do: attack, target: bandit}
  dice: {ren: {attack: [[10, 8, 7, 1, 1]]}}
  expect: {unreadable: must_explode}
