- name: R1 one who is due has no Initiative, has the level of its wounds, and is no target
  fighters: {ren, bandit, thug: {arrives: 2, wounds: 19}}
  script:
    - {who: ren, do: attack, target: thug}
  expect: {refused: 1, code: not_fighting, fighters: {thug: {status: due, initiative: null, level: hurt}}}

- name: R1 one who arrives at a round's start takes its place, rolls its Esquive and keeps its stance for a turn
  fighters: {ren, bandit, thug: {arrives: 2, stance: full_defense}}
  script:
    - {who: ren, do: end}
    - {who: bandit, do: end}
    - {who: thug, do: stance, stance: attack}
  dice: {thug: {initiative: [30], full_defense: [9]}}
  expect:
    refused: 3
    code: stance_first_turn
    round: 2
    upcoming: [thug, ren, bandit]
    fighters: {thug: {armor_tn: 26}}

- name: R1 a turn that is only offered does not shut a late arrival out
  fighters: {ren, bandit}
  script:
    - {who: gm, do: add, fighter: {name: Scout, side: bandits}}
  dice: {scout: {initiative: [30]}}
  expect: {upcoming: [scout, ren, bandit]}

- name: R1 a delayed turn shuts a faster arrival out until the next round
  fighters: {ren, bandit}
  script:
    - {who: ren, do: delay}
    - {who: gm, do: add, fighter: {name: Scout, side: bandits}}
    - {who: bandit, do: end}
    - {who: ren, do: end}
  dice: {scout: {initiative: [30]}}
  expect: {round: 2, upcoming: [scout, ren, bandit]}

- name: R1 a resumed turn is not in the normal order, and opens no earlier place
  fighters: {ren, bandit, thug}
  script:
    - {who: ren, do: delay}
    - {who: bandit, do: end}
    - {who: ren, do: resume}
    - {who: ren, do: end}
    - {who: gm, do: add, fighter: {name: Scout, side: bandits}}
  dice: {scout: {initiative: [20]}}
  expect: {round: 1, upcoming: [thug]}

- name: R1 an arrival during a turn waits for its end
  fighters: {ren, bandit}
  script:
    - {who: ren, do: move, action: free, distance: 1}
    - {who: gm, do: add, fighter: {name: Scout, side: bandits, count: 2, shared_initiative: true}}
  dice: {scout-1: {initiative: [20]}}
  expect: {upcoming: [ren, scout-1, scout-2, bandit]}

- name: R7 an ally who is still due holds off the victory too
  fighters: {ren, aiko: {arrives: 2}, bandit}
  script:
    - {who: gm, do: remove, target: bandit}
  expect: {winner: null, turn: ren, fighters: {bandit: {status: fled}}}

- name: R7 with nobody left on the field the rounds run on to the arrival
  fighters: {ren: {arrives: 4}, bandit}
  script:
    - {who: gm, do: damage, target: bandit, amount: 35}
  expect: {round: 4, winner: samurai}

- name: R7 fighters' commands are refused once the fight is won
  fighters: {ren, bandit}
  script:
    - {who: gm, do: damage, target: bandit, amount: 35}
    - {who: ren, do: end, force: true}
  expect: {refused: 2, code: fight_over, winner: samurai, turn: null, asking: []}

- name: R7 healing an enemy reopens the fight where it stood
  fighters: {ren, bandit: {wounds: 30}}
  script:
    - {who: ren, do: attack, target: bandit}
    - {who: gm, do: heal, target: bandit, amount: 20}
    - {who: ren, do: attack, target: bandit}
  dice: {ren: {attack: [20], damage: [6]}}
  expect: {refused: 3, code: no_action_left, winner: null, upcoming: [ren, bandit], told: [won, reopened]}

- name: R7 adding an enemy reopens the fight
  fighters: {ren, bandit}
  script:
    - {who: ren, do: end}
    - {who: bandit, do: flee}
    - {who: gm, do: add, fighter: {name: Scout, side: bandits}}
  dice: {scout: {initiative: [30]}}
  expect: {winner: null, round: 2, upcoming: [scout, ren]}

- name: R7 one who has yielded stays out when healed, until the GM brings it back
  fighters: {ren, bandit: {wounds: 5}, thug: {wounds: 5}}
  script:
    - {who: ren, do: end}
    - {who: bandit, do: yield}
    - {who: thug, do: yield}
    - {who: gm, do: heal, target: bandit, amount: 5}
    - {who: gm, do: set, target: thug, status: fighting}
  expect: {round: 2, upcoming: [ren, thug], fighters: {bandit: {status: yielded, wounds: 0}}}

- name: R7 one revived after its place has passed waits for the next round
  fighters: {ren: {wounds: 35}, aiko, bandit}
  script:
    - {who: aiko, do: end}
    - {who: gm, do: heal, target: ren, amount: 35}
  expect: {upcoming: [bandit], fighters: {ren: {status: fighting, initiative: 25}}}

- name: R7 with three sides the fight goes on until one is left
  fighters: {ren, bandit, thug: {side: yakuza}}
  script:
    - {who: gm, do: remove, target: ren}
  expect: {winner: null, upcoming: [bandit, thug]}

- name: R7 yielding is done on one's own turn
  fighters: {ren, bandit}
  script:
    - {who: bandit, do: yield}
  expect: {refused: 1, code: not_your_turn}

- name: R7 fleeing costs nothing, even in Centre or after a whole turn's actions
  fighters: {ren: {stance: center}, aiko, yori, bandit}
  script:
    - {who: ren, do: flee}
    - {who: aiko, do: act, text: Prays, action: complex}
    - {who: aiko, do: flee}
  expect: {upcoming: [yori, bandit], fighters: {ren: {status: fled}, aiko: {status: fled}}}

- name: R7 the stunned may yield, and the entangled cannot flee
  fighters: {ren: {conditions: [stunned]}, aiko: {conditions: [entangled]}, bandit}
  script:
    - {who: ren, do: yield}
    - {who: aiko, do: flee}
  expect: {refused: 2, code: cannot_flee, fighters: {ren: {status: yielded}}}
