- name: R1 Initiative is rank / Reflexes, rolled once for the fight
  fighters: {bandit, ren}
  script:
    - {who: ren, do: end}
    - {who: bandit, do: end}
  expect:
    round: 2
    upcoming: [ren, bandit]
    rolls: {ren.initiative: [{dice: 5k3, total: 25}], bandit.initiative: [{dice: 3k2, total: 15}]}

- name: R1 a late arrival acts this round only if its place is still to come
  fighters: {ren, bandit, thug}
  script:
    - {who: ren, do: end}
    - {who: gm, do: add, fighter: {id: scout, name: Scout, side: bandits, rank: 1, void: 2}}
    - {who: gm, do: add, fighter: {id: chief, name: Chief, side: bandits, rank: 3, void: 2, stance: defense}}
  dice: {scout: {initiative: [12]}, chief: {initiative: [30]}}
  expect:
    round: 1
    upcoming: [bandit, scout, thug]
    fighters: {chief: {initiative: 30, stance: defense, armor_tn: 17}}
    rolls: {chief.initiative: [{dice: 5k2}]}

- name: R1 with shared_initiative the first of a group rolls for all
  fighters: {ren, bandit: {count: 3, shared_initiative: true, dice: {}}}
  dice: {bandit-1: {initiative: [27]}}
  expect:
    upcoming: [bandit-1, bandit-2, bandit-3, ren]
    fighters: {bandit-2: {initiative: 27}, bandit-3: {initiative: 27}}
    rolls: {bandit-1.initiative: [{dice: 3k2, total: 27}], bandit-2.initiative: [], bandit-3.initiative: []}

- name: R2 highest Initiative first, then higher Reflexes, then the fighter listed first
  fighters: {thug, bandit, ren, yori}
  dice: {thug: {initiative: [15]}, ren: {initiative: [15]}}
  expect: {round: 1, turn: yori, upcoming: [yori, ren, thug, bandit], waiting: [], winner: null}

- name: R3 a round-start Void Point does not begin the turn, so it can still be delayed
  fighters: {ren, bandit}
  script:
    - {who: ren, do: void, use: armor_tn}
    - {who: ren, do: delay}
  expect: {turn: bandit, waiting: [ren], fighters: {ren: {armor_tn: 35, void_points: 2}}}

- name: R4 the stance cannot change on the first turn
  fighters: {ren, bandit}
  script:
    - {who: ren, do: stance, stance: defense}
  expect: {refused: 1}

- name: R4 the stance can change as the first command of the second turn
  fighters: {ren, bandit}
  script:
    - {who: ren, do: end}
    - {who: bandit, do: end}
    - {who: ren, do: stance, stance: defense}
    - {who: ren, do: move, action: free, distance: 1}
  expect: {round: 2, turn: ren, fighters: {ren: {stance: defense, armor_tn: 29}}}

- name: R4 the stance cannot change after another command
  fighters: {ren, bandit}
  script:
    - {who: ren, do: end}
    - {who: bandit, do: end}
    - {who: ren, do: move, action: free, distance: 1}
    - {who: ren, do: stance, stance: defense}
  expect: {refused: 4}

- name: R5 a delayer resumes between two turns, with its score unchanged
  fighters: {ren, bandit, thug}
  script:
    - {who: ren, do: delay}
    - {who: bandit, do: end}
    - {who: ren, do: resume}
  expect: {round: 1, turn: ren, upcoming: [ren, thug], waiting: [], fighters: {ren: {initiative: 25}}}

- name: R5 a delayer cannot resume while another turn is under way
  fighters: {ren, bandit, thug}
  script:
    - {who: ren, do: delay}
    - {who: bandit, do: move, action: free, distance: 1}
    - {who: ren, do: resume}
  expect: {refused: 3}

- name: R5 when only delayers are left the slowest is offered its turn and may not delay again
  fighters: {ren, bandit}
  script:
    - {who: ren, do: delay}
    - {who: bandit, do: delay}
    - {who: bandit, do: delay}
  expect: {refused: 3, round: 1, turn: bandit, waiting: [ren]}

- name: R6 an effect of two rounds counts the round in which it started
  fighters: {ren, bandit}
  script:
    - {who: gm, do: effect, target: bandit, name: mist, rounds: 2, modifiers: [{name: mist, to: armor_tn, add: 5}]}
    - {who: ren, do: end}
    - {who: bandit, do: end}
    - {who: ren, do: attack, target: bandit}
    - {who: ren, do: end}
    - {who: bandit, do: end}
  dice: {ren: {attack: [19]}}
  expect: {round: 3, fighters: {bandit: {armor_tn: 15, wounds: 0}}, rolls: {ren.attack: [{tn: 20}]}}

- name: R6 in Reactions effects run out before the rolls to shake off conditions
  fighters: {ren: {wounds: 19, stance: defense, conditions: [dazed]}, bandit}
  script:
    - {who: gm, do: effect, target: ren, name: balm, rounds: 1, modifiers: [{name: balm, to: wound_penalty, add: -10}]}
    - {who: ren, do: end}
    - {who: bandit, do: end}
  dice: {ren: {recovery: [25]}}  # 20 + 10, the balm being gone
  expect: {round: 2, fighters: {ren: {conditions: [dazed]}}, rolls: {ren.recovery: [{total: 25, tn: 30}]}}

- name: R7 the fight is won once the other side is Out or has yielded
  fighters: {ren, bandit: {wounds: 30}, thug}
  script:
    - {who: ren, do: attack, target: bandit}
    - {who: ren, do: end}
    - {who: thug, do: yield}
  dice: {ren: {attack: [15], damage: [5]}}
  expect: {winner: samurai, turn: null, upcoming: [], fighters: {bandit: {wounds: 35, level: out}}}

- name: R7 the rounds go on while an enemy is due, and each fighter has its status
  fighters: {ren, aiko, bandit, thug, ogre: {arrives: 3}}
  script:
    - {who: ren, do: end}
    - {who: aiko, do: yield}
    - {who: gm, do: damage, target: thug, amount: 39}
    - {who: bandit, do: flee}
  expect:
    round: 2
    winner: null
    upcoming: [ren]
    fighters: {ren: {status: fighting}, aiko: {status: yielded}, bandit: {status: fled}, thug: {status: dead}, ogre: {status: due}}
    rolls: {ogre.initiative: []}

- name: R7 removing the active fighter offers the next turn
  fighters: {ren, bandit, thug}
  script:
    - {who: ren, do: end}
    - {who: bandit, do: move, action: free, distance: 1}
    - {who: gm, do: remove, target: bandit}
  expect: {round: 1, turn: thug, upcoming: [thug], winner: null}

- name: R7 removing the last fighter of the round on its turn starts the next round
  fighters: {ren, bandit, thug}
  script:
    - {who: ren, do: end}
    - {who: bandit, do: end}
    - {who: gm, do: remove, target: thug}
  expect: {round: 2, turn: ren, upcoming: [ren, bandit], winner: null}

- name: R2 a flat Initiative effect moves the score while it lasts
  fighters: {ren, bandit, thug}
  script:
    - {who: gm, do: effect, target: thug, name: haste, rounds: 1, modifiers: [{to: initiative, add: 20}]}
    - {who: thug, do: end}
    - {who: ren, do: end}
    - {who: bandit, do: end}
  expect: {round: 2, upcoming: [ren, bandit, thug], fighters: {thug: {initiative: 10}}}

- name: R2 one who has acted gets no second turn from a lower score
  fighters: {ren, bandit}
  script:
    - {who: ren, do: end}
    - {who: gm, do: set, target: ren, score: 1}
  expect: {upcoming: [bandit]}

- name: R4 the stance changes once a turn
  fighters: {ren, bandit}
  script:
    - {who: ren, do: end}
    - {who: bandit, do: end}
    - {who: ren, do: stance, stance: defense}
    - {who: ren, do: stance, stance: attack}
  expect: {refused: 4, code: stance_comes_first}

- name: R4 a delayed second turn may still open with a change of stance
  fighters: {ren, bandit}
  script:
    - {who: ren, do: end}
    - {who: bandit, do: end}
    - {who: ren, do: delay}
    - {who: bandit, do: end}
    - {who: ren, do: stance, stance: full_attack}
  expect: {round: 2, upcoming: [ren], waiting: [], fighters: {ren: {stance: full_attack}}}

- name: R5 a turn that has begun cannot be delayed
  fighters: {ren, bandit}
  script:
    - {who: ren, do: act, text: Shouts, action: free}
    - {who: ren, do: delay}
  expect: {refused: 2, code: turn_begun}

- name: R5 a delayer must resume before it acts, and delayers are listed by Initiative
  fighters: {thug, bandit, ren}
  script:
    - {who: ren, do: delay}
    - {who: bandit, do: delay}
    - {who: ren, do: attack, target: thug}
  expect: {refused: 3, code: resume_first, upcoming: [thug], waiting: [ren, bandit]}

- name: R5 a faster delayer may cut in before the slowest, and may delay again
  fighters: {ren, bandit}
  script:
    - {who: ren, do: delay}
    - {who: bandit, do: delay}
    - {who: ren, do: resume}
    - {who: ren, do: delay}
  expect: {turn: bandit, upcoming: [bandit], waiting: [ren]}

- name: R5 delayers play slowest first, and the next round has the usual order
  fighters: {ren, bandit, thug}
  script:
    - {who: ren, do: delay}
    - {who: bandit, do: delay}
    - {who: thug, do: end}
    - {who: bandit, do: end}
    - {who: ren, do: end}
  expect: {round: 2, upcoming: [ren, bandit, thug], waiting: []}

- name: R5 a delayer who falls is no longer waiting
  fighters: {ren, aiko, bandit}
  script:
    - {who: ren, do: delay}
    - {who: gm, do: damage, target: ren, amount: 35}
    - {who: aiko, do: end}
    - {who: bandit, do: end}
  expect: {round: 2, upcoming: [aiko, bandit], waiting: []}

- name: R6 effects stack, and each ends in its own time
  fighters: {ren, bandit}
  script:
    - {who: gm, do: effect, target: ren, name: mist, rounds: 1, modifiers: [{to: armor_tn, add: 5}]}
    - {who: gm, do: effect, target: ren, name: mist, rounds: 2, modifiers: [{to: armor_tn, add: 5}]}
    - {who: ren, do: end}
    - {who: bandit, do: attack, target: ren}
    - {who: bandit, do: end}
  dice: {bandit: {attack: [9]}}
  expect: {fighters: {ren: {armor_tn: 30}}, rolls: {bandit.attack: [{tn: 35}]}}

- name: R1 a late arrival who was passed over is not let in by a later command
  fighters: {ren, bandit, thug}
  script:
    - {who: gm, do: order, fighters: [thug, ren, bandit]}
    - {who: thug, do: end}
    - {who: gm, do: add, fighter: {id: scout, name: Scout, side: bandits}}
    - {who: ren, do: end}
    - {who: gm, do: heal, target: ren, amount: 1}
  dice: {scout: {initiative: [20]}}
  expect: {round: 1, upcoming: [bandit]}
