- name: O1 Agility 5 acts twice before Agility 2
  fighters: {beast, kael}
  expect: {round: 1, turn: kael, upcoming: [kael, kael, beast], winner: null}

- name: C5 an attack of 18 against Endurance 4 and armour +2 deals 12
  fighters: {kael, guard}
  script:
    - {who: kael, do: attack, target: guard}
    - {who: guard, do: react, with: endure}
  dice: {kael: {attack: [14]}, guard: {defense: [5]}}
  expect:
    turn: guard
    fighters: {guard: {health: 38, out: false}}
    rolls: {kael.attack: [{dice: d20, total: 18}], guard.defense: [{dice: d20, total: 11}]}

- name: C5 an attack of 9 against Endurance 5 and armour +5 deals nothing
  fighters: {kael, beast: {equipment: [{name: hide, type: light_armor, bonus: {endurance: 5}, worn: true}]}}
  script:
    - {who: kael, do: attack, target: beast}
    - {who: beast, do: react, with: dodge}
  dice: {kael: {attack: [5]}, beast: {defense: [3]}}
  expect: {fighters: {beast: {health: 30}}, rolls: {kael.attack: [{total: 9}], beast.defense: [{total: 5}]}}

- name: C6 a natural 20 doubles the total before the subtraction, and passes a higher defence
  fighters: {kael, guard}
  script:
    - {who: kael, do: attack, target: guard}
    - {who: guard, do: react, with: endure}
  dice: {kael: {attack: [20]}, guard: {defense: [19]}}  # 24 × 2 − 6 = 42
  expect: {fighters: {guard: {health: 8}}, rolls: {kael.attack: [{total: 24}], guard.defense: [{total: 25}]}}
