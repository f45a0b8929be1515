- name: A1 an action that needs no roll takes one go
  fighters: {kael, beast}
  script:
    - {who: kael, do: act, text: Climbs onto the cart, kind: movement}
  expect: {upcoming: [kael, beast], rolls: {kael.check: []}}

- name: A2 a check is a d20 plus the characteristic
  fighters: {lyra, guard}
  script:
    - {who: lyra, do: act, text: Stares him down, kind: social, trait: presence, difficulty: 15}
  dice: {lyra: {check: [12]}}
  expect: {rolls: {lyra.check: [{dice: d20, total: 15, tn: 15}]}}

- name: A1 an action waits for its turn
  fighters: {kael, guard}
  script:
    - {who: guard, do: act, text: Runs, kind: movement}
  expect: {refused: 1, code: not_your_turn}

- name: A2 an opposed check is two rolls, and a tie goes to the one who resists
  fighters: {lyra, guard}
  script:
    - {who: lyra, do: act, text: Taunts him, kind: social, trait: presence, target: guard, against: mental}
  dice: {lyra: {check: [10]}, guard: {check: [13]}}
  expect: {told: [prevails], turn: guard, rolls: {lyra.check: [{total: 13}], guard.check: [{total: 13}]}}

- name: A2 a check under its difficulty fails, and a natural 20 is just a number
  fighters: {lyra, guard}
  script:
    - {who: lyra, do: act, text: Lifts the gate, trait: strength, difficulty: 22}
  dice: {lyra: {check: [20]}}
  expect: {told: [check_fails]}

- name: A2 a stunt is an attack with a description and the GM's bonus
  fighters: {kael, guard}
  script:
    - {who: kael, do: attack, target: guard, text: Trips him, bonus: -2}
    - {who: guard, do: react, with: none}
  dice: {kael: {attack: [10]}}
  expect: {told: [describes], fighters: {guard: {health: 44}}}
