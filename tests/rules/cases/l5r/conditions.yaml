- name: R6 a stunned fighter has Armor TN 5 plus armour, and comes round a round after a failed roll
  fighters: {ren: {conditions: [stunned]}, bandit}
  script:
    - {who: ren, do: end}
    - {who: bandit, do: end}
    - {who: ren, do: end}
    - {who: bandit, do: attack, target: ren}
    - {who: bandit, do: end}
  dice: {ren: {recovery: [19]}, bandit: {attack: [9]}}
  expect:
    round: 3
    fighters: {ren: {conditions: [], armor_tn: 25}}
    rolls: {bandit.attack: [{tn: 10}], ren.recovery: [{dice: 2k2, total: 19, tn: 20}]}

- name: K1 blinded, mounted and prone attackers roll changed pools
  fighters: {ren: {conditions: [blinded]}, bandit: {conditions: [mounted]}, thug: {conditions: [prone]}}
  script:
    - {who: ren, do: attack, target: bandit}
    - {who: ren, do: end}
    - {who: bandit, do: attack, target: ren}  # 5 + Reflexes 3 + armour 5
    - {who: bandit, do: end}
    - {who: thug, do: attack, target: ren}
  dice: {ren: {attack: [9]}, bandit: {attack: [9]}, thug: {attack: [9]}}
  expect: {rolls: {ren.attack: [{dice: 4k2}], bandit.attack: [{dice: 4k2, tn: 13}], thug.attack: [{dice: 1k1}]}}

- name: A2 a rider moves with its mount's Water, is dismounted by a fall, and cannot mount while prone
  fighters: {ren: {conditions: [mounted]}, bandit}
  script:
    - {who: ren, do: move, action: simple, distance: 8}  # 4 × 2
    - {who: ren, do: end}
    - {who: gm, do: condition, target: ren, add: prone}
    - {who: bandit, do: end}
    - {who: ren, do: mount}
  expect: {refused: 5, fighters: {ren: {conditions: [prone], armor_tn: 15}}}

- name: Prone is easier to hit in melee only
  fighters: {ren, aiko, bandit: {armor: heavy, conditions: [prone]}}
  script:
    - {who: ren, do: attack, target: bandit}
    - {who: ren, do: end}
    - {who: aiko, do: attack, target: bandit}
  dice: {ren: {attack: [9]}, aiko: {attack: [9]}}
  expect: {rolls: {ren.attack: [{tn: 15}], aiko.attack: [{tn: 25}]}}

- name: Prone cannot use a large weapon
  fighters: {ren, bandit: {conditions: [prone]}}
  script:
    - {who: ren, do: end}
    - {who: bandit, do: attack, target: ren}
  expect: {refused: 2, code: prone_large_weapon}

- name: Prone cannot move until it stands, a Simple Action
  fighters: {ren: {conditions: [prone]}, bandit: {conditions: [prone]}}
  script:
    - {who: ren, do: stand}
    - {who: ren, do: move, action: simple, distance: 1}
    - {who: ren, do: end}
    - {who: bandit, do: move, action: free, distance: 1}
  expect: {refused: 4, code: prone_move, fighters: {ren: {conditions: []}}}

- name: Prone may take Défense but not Esquive
  fighters: {ren: {conditions: [prone]}, bandit: {conditions: [prone]}}
  script:
    - {who: ren, do: end}
    - {who: bandit, do: end}
    - {who: ren, do: stance, stance: defense}
    - {who: ren, do: end}
    - {who: bandit, do: stance, stance: full_defense}
  expect: {refused: 5, code: stance_forbidden, fighters: {ren: {armor_tn: 19}}}

- name: Dazed loses 3k0 on Esquive, skills and spells, not on damage or opposed Strength
  fighters:
    ren: {conditions: [dazed]}
    aiko: {conditions: [dazed], stance: full_defense}
    yori: {conditions: [dazed]}
    bandit: {conditions: [dazed], skills: {hunting: 4}}
    thug:
  script:
    - {who: ren, do: attack, target: thug, knockdown: true}
    - {who: ren, do: end}
    - {who: aiko, do: end}
    - {who: yori, do: cast, spell: ember, target: thug}
    - {who: yori, do: end}
    - {who: bandit, do: skill, skill: hunting, trait: perception, tn: 10}
  dice: {ren: {attack: [35], damage: [5]}, yori: {spell: [5]}}
  expect:
    rolls: {ren.damage: [{dice: 6k2}], ren.contest: [{dice: 3k3}], aiko.full_defense: [{dice: 1k1}], yori.spell: [{dice: 2k2}], bandit.skill: [{dice: 3k2}]}

- name: Stunned cannot even take a Free Action
  fighters: {ren: {conditions: [stunned]}, bandit}
  script:
    - {who: ren, do: act, text: Groans, action: free}
  expect: {refused: 1, code: stunned, turn: ren}

- name: Stunned and dazed each have their roll, and are listed in alphabetical order
  fighters: {ren: {conditions: [stunned, prone, dazed, blinded]}, bandit}
  script:
    - {who: ren, do: end}
    - {who: bandit, do: end}
  dice: {ren: {recovery: [5, 20]}}
  expect: {fighters: {ren: {conditions: [blinded, dazed, prone]}}, rolls: {ren.recovery: [{tn: 20}, {tn: 20}]}}

- name: Blinded shoots at −3k3 and moves with Water −2
  fighters: {aiko: {conditions: [blinded], traits: {reflexes: 4, strength: 4, perception: 4}}, bandit}
  script:
    - {who: aiko, do: attack, target: bandit}
    - {who: aiko, do: move, action: free, distance: 2.5}
  dice: {aiko: {attack: [5]}}
  expect: {refused: 2, code: free_move_too_long, fighters: {aiko: {armor_tn: 9}}, rolls: {aiko.attack: [{dice: 3k1}]}}

- name: Entangled may only try to break free, with Strength against 20
  fighters: {ren: {conditions: [entangled]}, bandit: {conditions: [entangled]}}
  script:
    - {who: ren, do: break_free}
    - {who: ren, do: end}
    - {who: bandit, do: move, action: free, distance: 1}
  dice: {ren: {recovery: [20]}}
  expect: {refused: 3, code: entangled, fighters: {ren: {conditions: []}}, rolls: {ren.recovery: [{dice: 3k3, tn: 20}]}}

- name: Entangled has one try a turn, and none in Reactions
  fighters: {ren: {conditions: [entangled]}, bandit}
  script:
    - {who: ren, do: break_free, tn: 30}
    - {who: ren, do: end}
    - {who: bandit, do: end}
    - {who: ren, do: break_free, tn: 25}
    - {who: ren, do: break_free}
  dice: {ren: {recovery: [20, 20]}}
  expect: {refused: 5, code: no_action_left, rolls: {ren.recovery: [{tn: 30}, {tn: 25}]}}

- name: Fatigued is TN +5 on attacks, spells and Strength but not on an Earth roll, and loses Assaut
  fighters:
    ren: {conditions: [fatigued], stance: full_attack}
    yori: {conditions: [fatigued]}
    bandit: {conditions: [fatigued, entangled, dazed]}
  script:
    - {who: ren, do: attack, target: bandit}
    - {who: ren, do: end}
    - {who: yori, do: cast, spell: bark}
    - {who: yori, do: end}
    - {who: bandit, do: break_free}
    - {who: bandit, do: end}
  dice: {ren: {attack: [9]}}
  expect: {rolls: {ren.attack: [{dice: 5k3, tn: 20}], yori.spell: [{tn: 20}], bandit.recovery: [{tn: 25}, {tn: 20}]}}

- name: Mounted gains nothing against a rider, and moves with mount_water less the terrain
  with: {terrain: moderate}
  fighters: {ren: {conditions: [mounted], mount_water: 6}, bandit: {conditions: [mounted]}}
  script:
    - {who: ren, do: attack, target: bandit}
    - {who: ren, do: move, action: free, distance: 5}
    - {who: ren, do: end}
    - {who: bandit, do: move, action: free, distance: 3.5}
  dice: {ren: {attack: [9]}}
  expect: {refused: 4, code: free_move_too_long, rolls: {ren.attack: [{dice: 5k3}]}}
