- name: O2 Agilities 7, 5 and 2 give the order 7, 5, 7, 5, 7, 2
  fighters: {beast, kael, wolf}
  expect: {upcoming: [wolf, kael, wolf, kael, wolf, beast]}

- name: O2 with extra_actions fastest_foe further actions must be above the fastest opponent
  with: {options: {extra_actions: fastest_foe}}
  fighters: {beast, guard, lyra, kael: {traits: {agility: 9}}}
  expect: {upcoming: [kael, kael, lyra, guard, beast]}  # speeds 9, 4.5, 4, 3, 2; Kael's third only equals the guard's 3

- name: O3 an exact multiple gives no further action, and at equal speed the earlier action goes first
  fighters: {wolf: {traits: {agility: 8}}, lyra, beast}
  expect: {upcoming: [wolf, lyra, wolf, wolf, beast]}  # speeds 8, 4, 4, 2.67, 2

- name: O3 with exact_multiple faster the action is held, and goes first at equal speed
  with: {options: {exact_multiple: faster}}
  fighters: {beast, lyra}
  expect: {upcoming: [lyra, lyra, beast]}

- name: O4 equal Agility is settled by a d20 that is kept for the fight
  fighters: {kael, wolf: {traits: {agility: 5}}}
  script:
    - {who: wolf, do: end}
    - {who: kael, do: end}
  dice: {kael: {tiebreak: [8, 19]}, wolf: {tiebreak: [13, 2]}}
  expect: {round: 2, upcoming: [wolf, kael], rolls: {kael.tiebreak: [{dice: d20, total: 8}], wolf.tiebreak: [{total: 13}]}}

- name: O4 with agility_tie gm the listed order holds and nobody rolls
  with: {options: {agility_tie: gm}}
  fighters: {wolf: {traits: {agility: 5}}, kael}
  expect: {upcoming: [wolf, kael], rolls: {kael.tiebreak: [], wolf.tiebreak: []}}

- name: O5 Agility counts as at least 1 for the order
  fighters: {lyra, beast: {traits: {agility: 0}}}
  expect: {upcoming: [lyra, lyra, lyra, beast], fighters: {beast: {traits: {agility: 0}}}}

- name: O5 until someone has acted, a change by the GM draws the order up again
  fighters: {kael, beast}
  script:
    - {who: gm, do: effect, target: beast, name: haste, rounds: 1, bonus: {agility: 4}}
  expect: {round: 1, turn: beast, upcoming: [beast, kael]}

- name: O5 max_actions caps the actions of one fighter
  with: {options: {max_actions: 2}}
  fighters: {wolf, kael, beast}
  expect: {upcoming: [wolf, kael, wolf, kael, beast]}

- name: O6 health stops at 0, and the fight is won when one side is left
  fighters: {kael, guard: {damage: 45}}
  script:
    - {who: kael, do: attack, target: guard}
    - {who: guard, do: react, with: dodge}
  dice: {kael: {attack: [14]}, guard: {defense: [4]}}
  expect: {winner: heroes, turn: null, upcoming: [], fighters: {guard: {health: 0, out: true}}}

- name: O2 the hidden and those still due set nobody's pace
  fighters: {kael, guard, beast: {hidden: true}, wolf: {arrives: 2, traits: {agility: 1}}}
  expect: {upcoming: [kael, guard, beast], fighters: {wolf: {status: due}}}

- name: O2 the slowest is one who is still in the fight as the round starts
  fighters: {kael, guard, beast}
  script:
    - {who: kael, do: end}
    - {who: gm, do: damage, target: beast, amount: 30}
    - {who: guard, do: end}
    - {who: kael, do: end}
  expect: {round: 2, upcoming: [kael, guard]}

- name: O2 a slow ally gives extra actions too
  fighters: {kael, lyra: {traits: {agility: 2}}, guard: {traits: {agility: 4}}}
  expect: {upcoming: [kael, guard, kael, lyra]}

- name: O3 with faster the higher k goes first at every equal speed
  with: {options: {exact_multiple: faster}}
  fighters: {wolf: {traits: {agility: 8}}, lyra, beast}
  expect: {upcoming: [wolf, wolf, lyra, wolf, wolf, lyra, beast]}

- name: O4 equal dice go to the fighter listed first, for further actions too, and only those tied roll
  fighters: {wolf: {traits: {agility: 5}}, kael, beast}
  dice: {kael: {tiebreak: [8]}, wolf: {tiebreak: [8]}}
  expect: {upcoming: [wolf, kael, wolf, kael, beast], rolls: {beast.tiebreak: []}}

- name: O4 a newcomer to a tie rolls alone
  fighters: {kael, wolf: {traits: {agility: 5}}, guard: {traits: {agility: 5}, arrives: 2}}
  script:
    - {who: wolf, do: end}
    - {who: kael, do: end}
  dice: {kael: {tiebreak: [8]}, wolf: {tiebreak: [13]}, guard: {tiebreak: [10]}}
  expect: {upcoming: [wolf, guard, kael], rolls: {kael.tiebreak: [{total: 8}], guard.tiebreak: [{total: 10}]}}

- name: O4 with agility_tie gm the GM's order lasts, and does not move one who had already acted
  with: {options: {agility_tie: gm}}
  fighters: {kael, wolf: {traits: {agility: 5}}, guard: {traits: {agility: 5}}}
  script:
    - {who: kael, do: end}
    - {who: gm, do: order, fighters: [guard, wolf]}
    - {who: guard, do: end}
    - {who: wolf, do: end}
  expect: {round: 2, upcoming: [kael, guard, wolf]}

- name: O5 once someone has passed, a change of Agility or an arrival waits for the next round
  fighters: {kael, guard}
  script:
    - {who: kael, do: end}
    - {who: gm, do: set, target: guard, traits: {agility: 6}}
    - {who: gm, do: add, fighter: {name: Imp, side: foes, traits: {agility: 9}}}
  expect: {round: 1, upcoming: [guard], fighters: {imp: {status: fighting}, guard: {traits: {agility: 6, strength: 2}}}}

- name: O5 a removal before anyone has acted draws the order up again
  fighters: {kael, guard, beast}
  script:
    - {who: gm, do: remove, target: beast}
  expect: {upcoming: [kael, guard]}

- name: O5 an order drawn up again keeps the combos
  fighters: {kael, lyra, guard}
  script:
    - {who: kael, do: combo, partner: lyra, bonus: 1}
    - {who: gm, do: set, target: kael, traits: {agility: 2}}
    - {who: guard, do: end}
    - {who: lyra, do: attack, target: guard}
    - {who: guard, do: react, with: none}
  dice: {kael: {attack: [9]}}
  expect: {rolls: {kael.attack: [{total: 15}]}}

- name: O5 one who yields or flees loses its remaining actions
  fighters: {wolf, kael, lyra, beast}
  script:
    - {who: wolf, do: flee}
    - {who: kael, do: yield}
  expect: {upcoming: [lyra, beast], fighters: {wolf: {status: fled, out: false}, kael: {status: yielded}}}

- name: O5 one who is struck down loses its actions, even if it is healed at once
  fighters: {kael, guard, beast: {damage: 29}}
  script:
    - {who: kael, do: attack, target: beast}
    - {who: beast, do: react, with: none}
    - {who: gm, do: heal, target: beast, amount: 10}
  dice: {kael: {attack: [10]}}
  expect: {upcoming: [guard, kael], fighters: {beast: {status: fighting}}}

- name: O6 the rounds go on while someone is due
  fighters: {kael, guard, wolf: {arrives: 2}}
  script:
    - {who: gm, do: damage, target: guard, amount: 50}
    - {who: kael, do: end}
  expect: {round: 2, winner: null, upcoming: [wolf, kael]}

- name: O6 fighters' commands are refused once the fight is won
  fighters: {kael, guard}
  script:
    - {who: kael, do: end}
    - {who: guard, do: yield}
    - {who: kael, do: end}
  expect: {refused: 3, code: fight_over, winner: heroes}

- name: O6 healing an enemy reopens the fight
  fighters: {kael, beast: {damage: 29}}
  script:
    - {who: kael, do: attack, target: beast}
    - {who: beast, do: react, with: none}
    - {who: gm, do: heal, target: beast, amount: 10}
  dice: {kael: {attack: [10]}}
  expect: {winner: null, round: 1, upcoming: [kael], told: [won, reopened]}
