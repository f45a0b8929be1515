- name: M1 a guard at exactly 1.5 m gives +10 and takes −5, until its next turn begins
  fighters: {ren: {at: [0, 0]}, aiko: {at: [1.5, 0]}, bandit: {at: [1, 1]}, thug: {at: [0, 1]}}
  script:
    - {who: ren, do: guard, target: aiko}
    - {who: ren, do: end}
    - {who: aiko, do: end}
    - {who: bandit, do: attack, target: aiko}
    - {who: bandit, do: end}
    - {who: thug, do: attack, target: ren}
    - {who: thug, do: end}
    - {who: ren, do: act, text: Takes a breath, action: free}
  dice: {bandit: {attack: [12]}, thug: {attack: [12]}}
  expect: {fighters: {ren: {armor_tn: 25}, aiko: {armor_tn: 20}}, rolls: {bandit.attack: [{tn: 30}], thug.attack: [{tn: 20}]}}

- name: M1 a ward past 1.5 m is refused
  fighters: {ren: {at: [0, 0]}, aiko: {at: [1.6, 0]}, bandit: {at: [1, 1]}}
  script:
    - {who: ren, do: guard, target: aiko}
  expect: {refused: 1}

- name: M1 a guard ends for good when the guard is stunned
  fighters: {ren, aiko, bandit}
  script:
    - {who: ren, do: guard, target: aiko}
    - {who: ren, do: end}
    - {who: gm, do: condition, target: ren, add: stunned}
    - {who: gm, do: condition, target: ren, remove: stunned}
  expect: {round: 1, fighters: {ren: {armor_tn: 25, conditions: []}, aiko: {armor_tn: 20}}}

- name: M2 Increased Damage adds a rolled die for each raise
  fighters: {ren, bandit}
  script:
    - {who: ren, do: attack, target: bandit, increased_damage: 3}
  dice: {ren: {attack: [30], damage: [19]}}
  expect: {fighters: {bandit: {wounds: 19}}, rolls: {ren.attack: [{dice: 5k3, tn: 30}], ren.damage: [{dice: 9k2}]}}

- name: M3 a feint adds half the margin over Armor TN + 10, rounded down
  fighters: {ren, bandit}
  script:
    - {who: ren, do: attack, target: bandit, feint: true}
  dice: {ren: {attack: [32], damage: [10]}}  # (32 − 25) ÷ 2 = 3
  expect: {fighters: {bandit: {wounds: 13}}, rolls: {ren.attack: [{tn: 25}], ren.damage: [{dice: 6k2, total: 13}]}}

- name: M3 a feint adds at most 5 times the rank
  fighters: {ren, bandit}
  script:
    - {who: ren, do: attack, target: bandit, feint: true}
  dice: {ren: {attack: [51], damage: [11]}}  # 13, cut to 10
  expect: {fighters: {bandit: {wounds: 21}}, rolls: {ren.damage: [{total: 21}]}}

- name: M3 a Blessé attacker of rank 2 who feints with 44 against Armor TN 20 adds 7
  fighters: {ren: {wounds: 19}, bandit: {armor: light}}
  script:
    - {who: ren, do: attack, target: bandit, feint: true}  # 20 + 10 + 10
  dice: {ren: {attack: [44], damage: [10]}}  # (44 − 30) ÷ 2 = 7; 10 + 7 − 3
  expect: {fighters: {ren: {level: hurt}, bandit: {wounds: 14}}, rolls: {ren.attack: [{total: 44, tn: 40}], ren.damage: [{total: 17}]}}

- name: M3 with feint_margin final_tn the same feint adds 2
  with: {options: {feint_margin: final_tn}}
  fighters: {ren: {wounds: 19}, bandit: {armor: light}}
  script:
    - {who: ren, do: attack, target: bandit, feint: true}
  dice: {ren: {attack: [44], damage: [10]}}  # (44 − 40) ÷ 2 = 2; 10 + 2 − 3
  expect: {fighters: {bandit: {wounds: 9}}, rolls: {ren.attack: [{total: 44, tn: 40}], ren.damage: [{total: 12}]}}

- name: M4 a knockdown deals normal damage, and winning opposed Strength leaves the target prone
  fighters: {ren, bandit: {armor: light}}
  script:
    - {who: ren, do: attack, target: bandit, knockdown: true}
  dice: {ren: {attack: [30], damage: [11], contest: [15]}, bandit: {contest: [14]}}
  expect:
    fighters: {bandit: {wounds: 8, conditions: [prone], armor_tn: 10}}
    rolls: {ren.attack: [{tn: 30}], ren.damage: [{dice: 6k2}], ren.contest: [{dice: 3k3}], bandit.contest: [{dice: 2k2}]}

- name: M4 a knockdown costs 4 raises against four legs
  fighters: {ren, ogre: {legs: 4}}
  script:
    - {who: ren, do: attack, target: ogre, knockdown: true}
  dice: {ren: {attack: [39]}}
  expect: {fighters: {ogre: {wounds: 0, conditions: []}}, rolls: {ren.attack: [{tn: 40}], ren.contest: []}}

- name: M5 a disarm deals 2k1 whatever the mastery, and winning opposed Strength drops the weapon
  fighters: {ren: {skills: {kenjutsu: 3}}, bandit}
  script:
    - {who: ren, do: attack, target: bandit, disarm: true}
  dice: {ren: {attack: [30], damage: [[4, 7]], contest: [15]}, bandit: {contest: [14]}}
  expect: {fighters: {bandit: {wounds: 7, weapon: null}}, rolls: {ren.attack: [{tn: 30}], ren.damage: [{dice: 2k1, total: 7}]}}

- name: M6 an Extra Attack that hits gives a second attack, with its own target and raises
  fighters: {ren, bandit, thug}
  script:
    - {who: ren, do: attack, target: bandit, extra_attack: true}
    - {who: ren, do: attack, target: thug, increased_damage: 1}
  dice: {ren: {attack: [40, 20], damage: [9, 12]}}
  expect:
    fighters: {bandit: {wounds: 9}, thug: {wounds: 12}}
    rolls: {ren.attack: [{tn: 40}, {tn: 20}], ren.damage: [{dice: 6k2}, {dice: 7k2}]}

- name: M6 an Extra Attack that misses gives no second attack
  fighters: {ren, bandit, thug}
  script:
    - {who: ren, do: attack, target: bandit, extra_attack: true}
    - {who: ren, do: attack, target: thug, increased_damage: 1}
  dice: {ren: {attack: [39]}}
  expect: {refused: 2}

- name: M6 by default a samurai with Void 2 may try an Extra Attack
  fighters: {ren: {void: 2}, bandit}
  script:
    - {who: ren, do: attack, target: bandit, extra_attack: true}
    - {who: ren, do: attack, target: bandit}
  dice: {ren: {attack: [41, 15], damage: [6, 7]}}
  expect: {fighters: {ren: {void_points: 2}, bandit: {wounds: 13}}, rolls: {ren.attack: [{tn: 40}, {tn: 15}]}}

- name: M7 manoeuvres add their raises, and a target taken out makes no opposed roll
  fighters: {ren, bandit: {wounds: 20}, thug}
  script:
    - {who: ren, do: attack, target: bandit, knockdown: true, feint: true, increased_damage: 1}
  dice: {ren: {attack: [44], damage: [6]}}  # (44 − 25) ÷ 2 = 9; 20 + 6 + 9
  expect:
    upcoming: [ren, thug]
    fighters: {bandit: {wounds: 35, level: out}}
    rolls: {ren.attack: [{tn: 40}], ren.damage: [{dice: 7k2, total: 15}], ren.contest: [], bandit.contest: []}

- name: M7 Knockdown and Disarm do not combine
  fighters: {ren, bandit}
  script:
    - {who: ren, do: attack, target: bandit, knockdown: true, disarm: true}
  expect: {refused: 1}

- name: M3 a feint that a free raise let through adds nothing under Armor TN + 10
  fighters: {ren: {modifiers: [{to: free_raises, add: 1}]}, bandit}
  script:
    - {who: ren, do: attack, target: bandit, feint: true}
  dice: {ren: {attack: [21], damage: [9]}}
  expect: {told: [feint], rolls: {ren.attack: [{tn: 20}], ren.damage: [{total: 9}]}}

- name: M4 a rider has two legs, and is thrown from the saddle
  fighters: {ren, bandit: {legs: 4, conditions: [mounted]}}
  script:
    - {who: ren, do: attack, target: bandit, knockdown: true}
  dice: {ren: {attack: [25], damage: [5], contest: [15]}, bandit: {contest: [9]}}
  expect: {fighters: {bandit: {conditions: [prone]}}, rolls: {ren.attack: [{tn: 25}]}}

- name: M6 the second attack comes after the first is fully resolved
  fighters: {ren, bandit}
  script:
    - {who: ren, do: attack, target: bandit, extra_attack: true, knockdown: true}
    - {who: bandit, do: void, use: wounds}
    - {who: ren, do: accept}
  dice: {ren: {attack: [50, 5], damage: [12, 5], contest: [15]}, bandit: {contest: [9]}}
  expect: {fighters: {bandit: {wounds: 7}}, rolls: {ren.attack: [{tn: 50}, {tn: 5}]}}

- name: M6 the second attack is lost if anything else comes first
  fighters: {ren, bandit}
  script:
    - {who: ren, do: attack, target: bandit, extra_attack: true}
    - {who: ren, do: move, action: free, distance: 1}
    - {who: ren, do: attack, target: bandit}
  dice: {ren: {attack: [40], damage: [5]}}
  expect: {refused: 3, code: no_action_left}

- name: M6 the second attack cannot be an Extra Attack
  fighters: {ren, bandit}
  script:
    - {who: ren, do: attack, target: bandit, extra_attack: true}
    - {who: ren, do: attack, target: bandit, extra_attack: true}
  dice: {ren: {attack: [40], damage: [5]}}
  expect: {refused: 2, code: extra_attack_first}

- name: M6 an Extra Attack is for the turn's first attack only
  fighters: {ren: {attack_action: simple}, bandit}
  script:
    - {who: ren, do: attack, target: bandit}
    - {who: ren, do: attack, target: bandit, extra_attack: true}
  dice: {ren: {attack: [9]}}
  expect: {refused: 2, code: extra_attack_first}

- name: M6 with Simple attacks an Extra Attack makes three blows
  fighters: {ren: {attack_action: simple}, bandit}
  script:
    - {who: ren, do: attack, target: bandit, extra_attack: true}
    - {who: ren, do: attack, target: bandit}
    - {who: ren, do: attack, target: bandit}
    - {who: ren, do: attack, target: bandit}
  dice: {ren: {attack: [40, 9, 9], damage: [5]}}
  expect: {refused: 4, code: no_action_left}

- name: M6 there is no second attack once the fight is won
  fighters: {ren, bandit: {wounds: 30}}
  script:
    - {who: ren, do: attack, target: bandit, extra_attack: true}
    - {who: ren, do: attack, target: bandit}
  dice: {ren: {attack: [40], damage: [5]}}
  expect: {refused: 2, code: fight_over, winner: samurai}

- name: M6 one who is stunned in the meantime has no second attack
  with: {live: true}
  fighters: {ren: {stance: attack, void: 0}, bandit: {stance: attack, void: 0}}
  script:
    - {who: ren, do: attack, target: bandit, extra_attack: true}
    - {who: gm, do: condition, target: ren, add: stunned}
    - {who: ren, do: attack, target: bandit}
  dice: {ren: {attack: [40], damage: [5]}}
  expect: {refused: 3, code: stunned}
