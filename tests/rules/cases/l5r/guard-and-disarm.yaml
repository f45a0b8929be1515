- name: M1 two guards give 10 once, and a guard has one ward at a time
  fighters: {ren, aiko, yori, bandit}
  script:
    - {who: ren, do: guard, target: aiko}
    - {who: ren, do: guard, target: yori}
    - {who: ren, do: end}
    - {who: aiko, do: guard, target: yori}
  expect: {fighters: {ren: {armor_tn: 20}, aiko: {armor_tn: 15}, yori: {armor_tn: 25}}}

- name: M1 a guard counts only while the two are close, and counts again when they are
  fighters: {ren: {at: [0, 0]}, aiko: {at: [1, 0]}, bandit: {at: [1, 1]}}
  script:
    - {who: ren, do: guard, target: aiko}
    - {who: ren, do: end}
    - {who: aiko, do: move, action: free, to: [2, 0]}
    - {who: aiko, do: end}
    - {who: bandit, do: attack, target: ren}
    - {who: gm, do: set, target: aiko, at: [1.5, 0]}
  dice: {bandit: {attack: [9]}}
  expect: {fighters: {ren: {armor_tn: 20}, aiko: {armor_tn: 30}}, rolls: {bandit.attack: [{tn: 25}]}}

- name: M1 a guard lasts through a delay
  fighters: {ren, aiko, bandit}
  script:
    - {who: ren, do: guard, target: aiko}
    - {who: ren, do: end}
    - {who: aiko, do: end}
    - {who: bandit, do: end}
    - {who: ren, do: delay}
  expect: {round: 2, fighters: {ren: {armor_tn: 20}, aiko: {armor_tn: 30}}}

- name: M1 a guard ends for good when the guard is entangled or falls
  fighters: {ren, aiko, yori, bandit}
  script:
    - {who: ren, do: guard, target: yori}
    - {who: ren, do: end}
    - {who: aiko, do: guard, target: yori}
    - {who: gm, do: condition, target: ren, add: entangled}
    - {who: gm, do: damage, target: aiko, amount: 35}
    - {who: gm, do: heal, target: aiko, amount: 35}
  expect: {fighters: {ren: {armor_tn: 25}, aiko: {armor_tn: 20}, yori: {armor_tn: 15}}}

- name: M1 nobody guards itself
  fighters: {ren, bandit}
  script:
    - {who: ren, do: guard, target: ren}
  expect: {refused: 1, code: self_target}

- name: M5 other manoeuvres and modifiers add to a disarm's 2k1, and a lost contest leaves the weapon
  fighters: {ren: {modifiers: [{to: damage, add: 0k1}]}, bandit}
  script:
    - {who: ren, do: attack, target: bandit, disarm: true, increased_damage: 1, feint: true}
  dice: {ren: {attack: [45], damage: [4], contest: [9]}, bandit: {contest: [14]}}  # (45 − 25) ÷ 2; 14 wounds, so 14 − 3
  expect: {fighters: {bandit: {weapon: yari}}, rolls: {ren.attack: [{tn: 45}], ren.damage: [{dice: 3k2, total: 14}]}}

- name: M5 picking the weapon up is Simple
  fighters: {ren, bandit}
  script:
    - {who: ren, do: attack, target: bandit, disarm: true}
    - {who: ren, do: end}
    - {who: bandit, do: pick_up, weapon: yari}
    - {who: bandit, do: move, action: simple, distance: 1}
  dice: {ren: {attack: [30], damage: [4], contest: [15]}, bandit: {contest: [9]}}
  expect: {fighters: {bandit: {weapon: yari}}}

- name: M5 a weapon thrown far takes a Complex Action to get back
  fighters: {ren, bandit}
  script:
    - {who: ren, do: attack, target: bandit, disarm: true, throw_far: 2}
    - {who: ren, do: end}
    - {who: bandit, do: pick_up, weapon: yari}
    - {who: bandit, do: move, action: simple, distance: 1}
  dice: {ren: {attack: [40], damage: [4], contest: [15]}, bandit: {contest: [9]}}
  expect: {refused: 4, code: no_action_left, fighters: {bandit: {weapon: yari}}, rolls: {ren.attack: [{tn: 40}]}}

- name: M5 throwing far needs a disarm
  fighters: {ren, bandit}
  script:
    - {who: ren, do: attack, target: bandit, throw_far: 1}
  expect: {refused: 1, code: throw_needs_disarm}

- name: M5 the GM may answer that steel breaks wood
  fighters: {ren, bandit: {weapons: [bo]}}
  script:
    - {who: ren, do: attack, target: bandit, disarm: true}
    - {who: gm, do: accept}
    - {who: ren, do: end}
    - {who: bandit, do: pick_up, weapon: bo}
  dice: {ren: {attack: [30], damage: [4], contest: [15]}, bandit: {contest: [9]}}
  expect: {refused: 4, code: nothing_to_pick_up, told: [broken]}

- name: M5 wood that the script does not break can be picked up
  fighters: {ren, bandit: {weapons: [bo]}}
  script:
    - {who: ren, do: attack, target: bandit, disarm: true}
    - {who: ren, do: end}
    - {who: bandit, do: pick_up, weapon: bo}
  dice: {ren: {attack: [30], damage: [4], contest: [15]}, bandit: {contest: [9]}}
  expect: {fighters: {bandit: {weapon: bo}}}

- name: M5 the GM is not asked when wood disarms wood
  fighters: {ren: {skills: {staves: 2}, weapons: [jo]}, bandit: {weapons: [bo]}}
  script:
    - {who: ren, do: attack, target: bandit, disarm: true}
    - {who: gm, do: accept}
  dice: {ren: {attack: [30], damage: [4], contest: [15]}, bandit: {contest: [9]}}
  expect: {refused: 2, code: not_asked, fighters: {bandit: {weapon: null}}}

- name: M5 the GM may break any weapon that was lost, before the second attack is asked
  fighters: {ren, bandit: {weapons: [bo]}}
  script:
    - {who: ren, do: attack, target: bandit, disarm: true, extra_attack: true}
    - {who: gm, do: break, target: bandit}
    - {who: ren, do: attack, target: bandit}
    - {who: gm, do: break, target: bandit}
  dice: {ren: {attack: [55, 9], damage: [4], contest: [15]}, bandit: {contest: [9]}}
  expect: {refused: 4, code: nothing_to_break, rolls: {ren.attack: [{tn: 55}, {tn: 15}]}}

- name: M7 a disarm needs a weapon in hand
  fighters: {ren, bandit: {weapons: []}}
  script:
    - {who: ren, do: attack, target: bandit, disarm: true}
  expect: {refused: 1, code: nothing_to_disarm}
