- name: GM undo takes back an attack with all that followed from it
  fighters: {ren, bandit}
  script:
    - {who: ren, do: attack, target: bandit, knockdown: true, void: attack}
    - {who: gm, do: undo}
  dice: {ren: {attack: [26], damage: [9], contest: [15]}, bandit: {contest: [8]}}
  expect:
    turn: ren
    fighters: {ren: {void_points: 3}, bandit: {wounds: 0, conditions: []}}
    rolls: {ren.attack: [], ren.damage: [], ren.contest: [], bandit.contest: []}

- name: GM redo brings back the same dice
  fighters: {ren, bandit}
  script:
    - {who: ren, do: attack, target: bandit}
    - {who: gm, do: undo}
    - {who: gm, do: redo}
  dice: {ren: {attack: [21, 33], damage: [9, 18]}}
  expect: {fighters: {bandit: {wounds: 9}}, rolls: {ren.attack: [{total: 21}], ren.damage: [{total: 9}]}}

- name: GM set changes wounds, stance and score, and only those still to act are reordered
  fighters: {ren, bandit, thug}
  script:
    - {who: ren, do: move, action: free, distance: 1}
    - {who: gm, do: set, target: bandit, wounds: 19, stance: defense}
    - {who: gm, do: set, target: thug, score: 30}
  expect:
    upcoming: [ren, thug, bandit]
    fighters: {bandit: {wounds: 19, level: hurt, stance: defense, armor_tn: 17}, thug: {initiative: 30}}

- name: GM order sets this round's turns, and the next round goes by Initiative
  fighters: {ren, bandit, thug}
  script:
    - {who: gm, do: order, fighters: [thug, bandit, ren]}
    - {who: thug, do: end}
    - {who: bandit, do: end}
    - {who: ren, do: end}
  expect: {round: 2, upcoming: [ren, bandit, thug]}

- name: GM order refuses one who has acted
  fighters: {ren, bandit, thug}
  script:
    - {who: ren, do: end}
    - {who: gm, do: order, fighters: [thug, ren]}
  expect: {refused: 2, code: not_to_act}

- name: GM set changes a sheet, and what follows from it
  fighters: {ren: {wounds: 12}, bandit}
  script:
    - {who: gm, do: set, target: ren, traits: {stamina: 3, willpower: 3}, armor: heavy, weapons: [yari], void_points: 1, conditions: [fatigued]}
  expect: {fighters: {ren: {level: healthy, armor_tn: 30, weapon: yari, void_points: 1, conditions: [fatigued]}}}

- name: GM set stance rolls an Esquive
  fighters: {ren, bandit}
  script:
    - {who: gm, do: set, target: bandit, stance: full_defense}
  dice: {bandit: {full_defense: [9]}}
  expect: {fighters: {bandit: {armor_tn: 26}}, turn: ren}

- name: GM set can bring an arrival forward
  fighters: {ren, bandit: {arrives: 5}}
  script:
    - {who: gm, do: set, target: bandit, arrives: 1}
  expect: {upcoming: [ren, bandit]}

- name: GM dispel ends an effect and what it laid
  fighters: {ren, bandit}
  script:
    - {who: gm, do: effect, target: ren, name: Web, modifiers: [{to: armor_tn, add: -5}], conditions: [entangled]}
    - {who: gm, do: dispel, target: ren, name: web}
  expect: {fighters: {ren: {armor_tn: 25, conditions: []}}}

- name: GM finish names a winner, and an edit does not reopen that
  fighters: {ren, bandit}
  script:
    - {who: gm, do: finish, winner: bandits}
    - {who: gm, do: set, target: ren, wounds: 19}
    - {who: ren, do: end}
  expect: {refused: 3, code: fight_over, winner: bandits, turn: null, upcoming: [], fighters: {ren: {level: hurt}}}

- name: GM finish refuses an unknown side
  fighters: {ren, bandit}
  script:
    - {who: gm, do: finish, winner: ninja}
  expect: {refused: 1, code: unknown_side}

- name: GM force lets a refused action through, and the log shows it
  fighters: {ren, bandit}
  script:
    - {who: ren, do: stance, stance: full_attack, force: true}
    - {who: ren, do: attack, target: bandit}
    - {who: ren, do: attack, target: bandit, force: true}
  dice: {ren: {attack: [9, 9]}}
  expect: {told: [forced], rolls: {ren.attack: [{dice: 7k4}, {dice: 7k4}]}}

- name: GM force out of turn leaves the order and the turn as they were
  fighters: {ren, bandit}
  script:
    - {who: bandit, do: attack, target: ren, force: true}
    - {who: ren, do: delay}
    - {who: bandit, do: attack, target: ren}
  dice: {bandit: {attack: [9, 9]}}
  expect: {upcoming: [bandit], waiting: [ren]}

- name: GM commands are not a fighter's
  fighters: {ren, bandit}
  script:
    - {who: ren, do: heal, target: ren, amount: 5}
  expect: {refused: 1, code: gm_only}

- name: GM roll is logged and touches nothing
  fighters: {ren, bandit}
  script:
    - {who: gm, do: roll, dice: 12k4}
  expect: {turn: ren, rolls: {gm.free: [{dice: 10k5}]}}
