- name: B1 a combo waits for the slower partner, and the faster one's earlier actions follow it
  fighters: {kael, lyra: {traits: {agility: 2}}, guard}  # without it: kael, guard, kael, lyra
  script:
    - {who: kael, do: combo, partner: lyra}
  expect: {turn: guard, upcoming: [guard, lyra, kael]}

- name: B2 a combo is refused once a partner has acted
  fighters: {kael, lyra: {traits: {agility: 2}}, guard}
  script:
    - {who: kael, do: act, text: Opens the gate, kind: interaction}
    - {who: kael, do: combo, partner: lyra}
  expect: {refused: 2}

- name: B2 by default a combo may be declared after someone else has acted
  fighters: {kael, lyra, wolf}
  script:
    - {who: wolf, do: act, text: Circles them, kind: movement}
    - {who: kael, do: combo, partner: lyra}
  expect: {round: 1, upcoming: [lyra]}

- name: B2 with combo_declared round_start a combo is refused once anyone has acted
  with: {options: {combo_declared: round_start}}
  fighters: {kael, lyra, wolf}
  script:
    - {who: wolf, do: act, text: Circles them, kind: movement}
    - {who: kael, do: combo, partner: lyra}
  expect: {refused: 2, upcoming: [kael, lyra]}

- name: B3 the slower rolls one d20 plus both characteristics plus 5, and each pays for its technique
  fighters: {kael, lyra, guard}
  script:
    - {who: kael, do: combo, partner: lyra}
    - {who: lyra, do: attack, target: guard, technique: true, partner_technique: flame}
    - {who: guard, do: react, with: dodge}
  dice: {lyra: {attack: [9]}, guard: {defense: [12]}}  # 9 + 5 + 3 + 5
  expect:
    upcoming: [guard]
    fighters: {kael: {reserve: 3}, lyra: {reserve: 6}, guard: {health: 34}}
    rolls: {lyra.attack: [{total: 22}], kael.attack: []}

- name: B3 combo_bonus sets the bonus, and the faster partner may give the attack
  with: {options: {combo_bonus: 2}}
  fighters: {kael, lyra, guard}
  script:
    - {who: lyra, do: combo, partner: kael}
    - {who: kael, do: attack, target: guard}
    - {who: guard, do: react, with: dodge}
  dice: {lyra: {attack: [9]}, guard: {defense: [12]}}  # 9 + 1 + 4 + 2
  expect: {fighters: {guard: {health: 40}}, rolls: {lyra.attack: [{total: 16}], kael.attack: []}}

- name: B4 when the slower partner leaves, the other takes a plain action at the combo's place
  fighters:  # without it: guard, kael, wolf, lyra
    kael:
    lyra: {traits: {agility: 3}}
    guard: {traits: {agility: 6}}
    wolf: {traits: {agility: 4, endurance: 1}}
  script:
    - {who: kael, do: combo, partner: lyra}
    - {who: guard, do: act, text: Cuts the rope, kind: interaction}
    - {who: gm, do: damage, target: lyra, amount: 25}
    - {who: wolf, do: end}
    - {who: kael, do: attack, target: wolf}
    - {who: wolf, do: react, with: dodge}
  dice: {kael: {attack: [6]}, wolf: {defense: [2]}}
  expect: {round: 2, fighters: {lyra: {out: true}, wolf: {health: 3}}, rolls: {kael.attack: [{total: 10}]}}

- name: B1 a combo is between allies
  fighters: {kael, guard}
  script:
    - {who: kael, do: combo, partner: guard}
  expect: {refused: 1, code: not_ally}

- name: B2 a fighter is in one combo at a time
  fighters: {wolf, guard, beast, kael}
  script:
    - {who: wolf, do: combo, partner: guard}
    - {who: beast, do: combo, partner: wolf}
  expect: {refused: 2, code: in_combo}

- name: B2 passing counts as acting
  fighters: {kael, lyra: {traits: {agility: 2}}, guard}
  script:
    - {who: kael, do: end}
    - {who: lyra, do: combo, partner: kael}
  expect: {refused: 2, code: has_acted}

- name: B2 the faster one's later actions keep their places, and two combos can be declared
  fighters: {wolf, kael, lyra, guard, beast}  # without them: wolf, kael, lyra, wolf, guard, kael, wolf, beast
  script:
    - {who: wolf, do: combo, partner: guard}
    - {who: lyra, do: combo, partner: kael}
  expect: {upcoming: [lyra, guard, wolf, kael, wolf, beast]}

- name: B2 a combo lasts one round, and any action of either partner spends it
  fighters: {kael, lyra, guard}
  script:
    - {who: kael, do: combo, partner: lyra}
    - {who: kael, do: act, text: Boosts her over the wall, kind: combo}
    - {who: guard, do: end}
  expect: {round: 2, upcoming: [kael, lyra, guard]}

- name: B3 every bonus adds up, and the partner's technique may forbid the dodge
  fighters:
    kael: {techniques: [{name: flame, cost: 3, bonus: 2, no_dodge: true}]}
    lyra: {techniques: [{name: frost, cost: 1, bonus: 1}]}
    guard:
  script:
    - {who: kael, do: combo, partner: lyra, bonus: 3}
    - {who: lyra, do: attack, target: guard, technique: frost, partner_technique: flame, bonus: 1}
    - {who: guard, do: react, with: dodge, force: true}
  dice: {lyra: {attack: [9]}}  # 9 + 5 + 1 + 3 + 2 + 3 + 1
  expect: {told: [forced], fighters: {kael: {reserve: 3}, lyra: {reserve: 7}}, rolls: {lyra.attack: [{total: 24}]}}

- name: B3 a combo is refused if the partner's reserve is short
  fighters: {kael: {reserve: 2}, lyra, guard}
  script:
    - {who: kael, do: combo, partner: lyra}
    - {who: lyra, do: attack, target: guard, technique: true, partner_technique: flame}
  expect: {refused: 2, code: reserve_short}

- name: B3 partner_technique needs a combo
  fighters: {kael, lyra, guard}
  script:
    - {who: kael, do: attack, target: guard, partner_technique: true}
  expect: {refused: 1, code: no_combo}

- name: B3 counter damage falls on the slower
  with: {options: {counter_damage: true}}
  fighters: {kael, lyra, guard}
  script:
    - {who: kael, do: combo, partner: lyra}
    - {who: kael, do: attack, target: guard}
    - {who: guard, do: react, with: counter}
  dice: {lyra: {attack: [2]}, guard: {defense: [15]}}
  expect: {fighters: {kael: {health: 40}, lyra: {health: 10}}}

- name: B4 when the faster partner is struck down, the slower takes a plain action
  fighters: {kael: {damage: 39}, lyra, wolf}
  script:
    - {who: kael, do: combo, partner: lyra}
    - {who: wolf, do: attack, target: kael}
    - {who: kael, do: react, with: none}
    - {who: lyra, do: attack, target: wolf}
    - {who: wolf, do: react, with: none}
  dice: {wolf: {attack: [10]}, lyra: {attack: [5]}}
  expect: {rolls: {lyra.attack: [{total: 6}]}}

- name: B4 one whose partner has fallen is free to declare another combo
  fighters: {wolf: {traits: {agility: 9}}, kael: {damage: 39}, lyra, guard: {side: heroes}}
  script:
    - {who: kael, do: combo, partner: guard}
    - {who: wolf, do: attack, target: kael}
    - {who: kael, do: react, with: none}
    - {who: lyra, do: combo, partner: guard}
  dice: {wolf: {attack: [10]}}
  expect: {upcoming: [wolf, guard]}

- name: B4 a partner who yields at the combo leaves the action to the other
  fighters: {kael, lyra, guard}
  script:
    - {who: kael, do: combo, partner: lyra}
    - {who: lyra, do: yield}
  expect: {upcoming: [kael, guard]}

- name: B4 a broken combo does not come back with its partner
  fighters: {kael, lyra, guard: {side: heroes}, wolf}
  script:
    - {who: kael, do: combo, partner: lyra}
    - {who: lyra, do: yield, force: true}
    - {who: kael, do: combo, partner: guard}
    - {who: gm, do: set, target: lyra, status: fighting, traits: {agility: 6}}
  expect: {upcoming: [wolf, lyra, wolf, guard]}
