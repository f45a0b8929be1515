- name: Undo puts the given dice back
  fighters: {ren, bandit, thug}
  script:
    - {who: ren, do: attack, target: bandit}
    - {who: gm, do: undo}
    - {who: ren, do: attack, target: thug}
  dice: {ren: {attack: [21, 33], damage: [9, 18]}}
  expect: {told: [undone], fighters: {bandit: {wounds: 0}, thug: {wounds: 9}}, rolls: {ren.attack: [{total: 21}]}}

- name: Undo of an answer asks it again
  fighters: {ren, bandit}
  script:
    - {who: ren, do: attack, target: bandit}
    - {who: bandit, do: decline}
    - {who: gm, do: undo}
    - {who: bandit, do: void, use: wounds}
  dice: {ren: {attack: [21], damage: [12]}}
  expect: {fighters: {bandit: {wounds: 2, void_points: 1}}}

- name: Undo of an answer that the next line does not give again declines it
  fighters: {ren, bandit}
  script:
    - {who: ren, do: attack, target: bandit}
    - {who: bandit, do: void, use: wounds}
    - {who: gm, do: undo}
  dice: {ren: {attack: [21], damage: [12]}}
  expect: {fighters: {bandit: {wounds: 12, void_points: 2}}}

- name: Undo takes such a declined question back with the command that raised it
  fighters: {ren, bandit}
  script:
    - {who: ren, do: attack, target: bandit}
    - {who: bandit, do: void, use: wounds}
    - {who: gm, do: undo}
    - {who: ren, do: end}
    - {who: gm, do: undo}
    - {who: gm, do: undo}
  dice: {ren: {attack: [21], damage: [12]}}
  expect: {turn: ren, fighters: {bandit: {wounds: 0}}, rolls: {ren.attack: []}}

- name: Undo and redo go several commands deep
  fighters: {ren, bandit}
  script:
    - {who: ren, do: attack, target: bandit}
    - {who: bandit, do: void, use: wounds}
    - {who: gm, do: undo}
    - {who: gm, do: undo}
    - {who: gm, do: redo}
    - {who: gm, do: redo}
    - {who: gm, do: redo}
  dice: {ren: {attack: [21], damage: [12]}}
  expect: {refused: 7, code: nothing_to_redo, fighters: {bandit: {wounds: 2}}}

- name: Undo goes back across a round's end, with its rolls
  fighters: {ren: {conditions: [stunned]}, bandit}
  script:
    - {who: ren, do: end}
    - {who: bandit, do: end}
    - {who: gm, do: undo}
  dice: {ren: {recovery: [25]}}
  expect: {round: 1, turn: bandit, fighters: {ren: {conditions: [stunned]}}, rolls: {ren.recovery: []}}

- name: Undo takes back the GM's own commands, and the end of the fight
  fighters: {ren, bandit}
  script:
    - {who: gm, do: add, fighter: {name: Scout, side: bandits}}
    - {who: gm, do: finish}
    - {who: gm, do: undo}
    - {who: gm, do: undo}
    - {who: gm, do: undo}
  expect: {refused: 5, code: nothing_to_undo, upcoming: [ren, bandit], rolls: {scout.initiative: []}}

- name: Redo is lost after a new command
  fighters: {ren, bandit}
  script:
    - {who: ren, do: end}
    - {who: gm, do: undo}
    - {who: ren, do: delay}
    - {who: gm, do: redo}
  expect: {refused: 4, code: nothing_to_redo}

- name: Script a yes with no question is refused, and is not taken for a boost of Initiative
  fighters: {ren, bandit}
  script:
    - {who: ren, do: accept}
  expect: {refused: 1, code: not_asked, fighters: {ren: {void_points: 3}}}

- name: Script a question that the last line raises is declined
  fighters: {ren, bandit}
  script:
    - {who: ren, do: attack, target: bandit, extra_attack: true}
  dice: {ren: {attack: [40], damage: [12]}}
  expect: {asking: [{who: ren, kind: turn}], fighters: {bandit: {wounds: 12}}}

- name: Script each of several questions in a row can be answered
  fighters: {ren, bandit}
  script:
    - {who: ren, do: attack, target: bandit, knockdown: true}
    - {who: bandit, do: decline}
    - {who: bandit, do: accept}
  dice: {ren: {attack: [25], damage: [5]}}
  expect: {fighters: {bandit: {wounds: 5, void_points: 1}}, rolls: {bandit.contest: [{dice: 3k3}]}}

- name: Script real dice are typed in by the next line, or else rolled by the referee
  fighters: {ren: {real_dice: true}, bandit}
  script:
    - {who: ren, do: attack, target: bandit}
    - {who: ren, do: dice, faces: [12, 3, 2, 1, 1]}
  dice: {ren: {damage: [9]}}
  expect: {fighters: {bandit: {wounds: 9}}, rolls: {ren.attack: [{total: 17}]}}

- name: Script fighters may be called by name
  fighters: {ren: {name: Akodo Ren}, bandit}
  script:
    - {who: AKODO_ren, do: end}
  expect: {turn: bandit}

- name: Script an unknown do cannot be read
  fighters: {ren, bandit}
  script:
    - {who: ren, do: atack, target: bandit}
  expect: {unreadable: did_you_mean}
