- name: GM order brings forward one action for each name
  fighters: {wolf, kael, beast}
  script:
    - {who: gm, do: order, fighters: [beast, kael, kael]}
  expect: {upcoming: [beast, kael, kael, wolf, wolf, wolf]}

- name: GM set changes the maximums and what is spent of them
  fighters: {kael: {damage: 10}, beast}
  script:
    - {who: gm, do: set, target: kael, health: 60, reserve: 9, spent: 2}
    - {who: gm, do: set, target: beast, damage: 30}
  expect: {winner: heroes, fighters: {kael: {health: 50, reserve: 7}, beast: {out: true}}}

- name: GM undo of a reaction asks it again, with the same given dice
  fighters: {kael, guard}
  script:
    - {who: kael, do: attack, target: guard, technique: flame}
    - {who: guard, do: react, with: technique}
    - {who: gm, do: undo}
    - {who: guard, do: react, with: endure}
  dice: {kael: {attack: [10, 19]}, guard: {defense: [4, 19]}}
  expect: {fighters: {guard: {reserve: 2, health: 43}}, rolls: {guard.defense: [{total: 10}]}}

- name: GM undo brings back an attack with an unnamed technique
  fighters: {kael, guard}
  script:
    - {who: kael, do: attack, target: guard, technique: true}
    - {who: guard, do: react, with: none}
    - {who: gm, do: undo}
  expect: {asking: [{who: guard, kind: react}], fighters: {kael: {reserve: 4}, guard: {health: 50}}}

- name: GM undo of an attack gives back its cost and its action
  fighters: {kael, guard}
  script:
    - {who: kael, do: attack, target: guard, technique: flame}
    - {who: gm, do: undo}
    - {who: gm, do: set, target: guard, traits: {agility: 6}}
  expect: {upcoming: [guard, kael], fighters: {kael: {reserve: 6}}}

- name: GM force out of turn takes no action from anyone
  fighters: {kael, guard}
  script:
    - {who: guard, do: attack, target: kael, force: true}
    - {who: kael, do: react, with: none}
  dice: {guard: {attack: [10]}}
  expect: {upcoming: [kael, guard], fighters: {kael: {health: 31}}}

- name: GM force empties a reserve that is short, and no more
  fighters: {kael: {reserve: 1}, guard}
  script:
    - {who: kael, do: attack, target: guard, technique: flame, force: true}
  expect: {fighters: {kael: {reserve: 0}}}

- name: GM finish ends the fight in the middle of an attack
  fighters: {kael, guard}
  script:
    - {who: kael, do: attack, target: guard}
    - {who: gm, do: finish, winner: foes}
  expect: {winner: foes, turn: null, upcoming: [], asking: []}

- name: GM break belongs to the other game
  fighters: {kael, guard}
  script:
    - {who: gm, do: break, target: kael}
  expect: {unreadable: did_you_mean}

- name: O6 a blow between allies does not put off the victory
  fighters: {kael, lyra, wolf: {traits: {agility: 1}}}
  script:
    - {who: kael, do: attack, target: lyra}
    - {who: gm, do: remove, target: wolf}
  expect: {winner: heroes, turn: null, asking: [], fighters: {lyra: {health: 25}}}
