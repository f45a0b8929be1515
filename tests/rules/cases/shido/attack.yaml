- name: C1 a technique rolls Mastery and costs reserve hit or miss, down to exactly 0
  fighters: {kael, beast}
  script:
    - {who: kael, do: attack, target: beast, technique: flame}
    - {who: beast, do: react, with: dodge}
    - {who: kael, do: attack, target: beast, technique: flame}
    - {who: beast, do: react, with: dodge}
  dice: {kael: {attack: [4, 12]}, beast: {defense: [15, 4]}}
  expect: {fighters: {kael: {reserve: 0}, beast: {health: 20}}, rolls: {kael.attack: [{total: 7}, {total: 15}]}}

- name: C1 a technique is refused when the reserve is short
  fighters: {kael: {reserve: 2}, beast}
  script:
    - {who: kael, do: attack, target: beast, technique: flame}
  expect: {refused: 1}

- name: C1 the GM's bonus adds to an attack, and a technique's bonus adds in attack and in defence
  fighters: {kael: {techniques: [{name: flame, cost: 3, bonus: 2}]}, guard}
  script:
    - {who: kael, do: attack, target: guard, technique: flame, bonus: 1}  # 10 + 3 + 2 + 1
    - {who: guard, do: react, with: dodge}
    - {who: guard, do: attack, target: kael}
    - {who: kael, do: react, with: technique, technique: flame}  # 9 + 3 + 2 ties
  dice: {kael: {attack: [10], defense: [9]}, guard: {defense: [4], attack: [12]}}
  expect:
    fighters: {kael: {health: 40, reserve: 0}, guard: {health: 40}}
    rolls: {kael.attack: [{total: 16}], guard.attack: [{total: 14}], kael.defense: [{total: 14}]}

- name: C2 nobody rolls before the target has chosen its reaction
  fighters: {kael, guard}
  script:
    - {who: kael, do: attack, target: guard, technique: flame}
  expect: {fighters: {kael: {reserve: 3}, guard: {health: 50}}, rolls: {kael.attack: [], guard.defense: []}}

- name: C2 an attack lapses when its target leaves the fight, its action and cost spent
  fighters: {kael, guard, beast}  # kael, guard, kael, beast
  script:
    - {who: kael, do: attack, target: guard, technique: flame}
    - {who: gm, do: damage, target: guard, amount: 50}
  expect: {upcoming: [kael, beast], fighters: {kael: {reserve: 3}, guard: {out: true}}, rolls: {kael.attack: [], guard.defense: []}}

- name: C3 a technique defence rolls Mastery, costs reserve even when it loses, and answers an attack that cannot be dodged
  fighters: {kael, guard}
  script:
    - {who: kael, do: attack, target: guard, no_dodge: true}
    - {who: guard, do: react, with: technique}
  dice: {kael: {attack: [10]}, guard: {defense: [12]}}
  expect: {fighters: {guard: {reserve: 0, health: 42}}, rolls: {guard.defense: [{total: 13}]}}

- name: C3 a technique defence is refused when the reserve is short
  fighters: {kael, guard: {reserve: 1}}
  script:
    - {who: kael, do: attack, target: guard, no_dodge: true}
    - {who: guard, do: react, with: technique}
  expect: {refused: 2}

- name: C3 a dodge is refused when the attack forbids it
  fighters: {kael, guard}
  script:
    - {who: kael, do: attack, target: guard, no_dodge: true}
    - {who: guard, do: react, with: dodge}
  expect: {refused: 2}

- name: C4 a tie goes to the defender, and a winning counter hurts nobody
  fighters: {kael, beast}
  script:
    - {who: kael, do: attack, target: beast}
    - {who: beast, do: react, with: counter}
  dice: {kael: {attack: [12]}, beast: {defense: [10]}}
  expect: {fighters: {kael: {health: 40}, beast: {health: 30}}, rolls: {kael.attack: [{total: 16}], beast.defense: [{total: 16}]}}

- name: C4 with tie attacker a tie passes
  with: {options: {tie: attacker}}
  fighters: {kael, beast}
  script:
    - {who: kael, do: attack, target: beast}
    - {who: beast, do: react, with: counter}
  dice: {kael: {attack: [12]}, beast: {defense: [10]}}
  expect: {fighters: {beast: {health: 19}}}  # 16 − 5

- name: C6 with critical damage the doubling comes after the subtraction
  with: {options: {critical: damage}}
  fighters: {kael, guard}
  script:
    - {who: kael, do: attack, target: guard}
    - {who: guard, do: react, with: dodge}
  dice: {kael: {attack: [20]}, guard: {defense: [4]}}
  expect: {fighters: {guard: {health: 14}}}  # (24 − 6) × 2 = 36

- name: C6 with critical_always_hits false the undoubled total must win
  with: {options: {critical_always_hits: false}}
  fighters: {kael, guard}
  script:
    - {who: kael, do: attack, target: guard}
    - {who: guard, do: react, with: endure}
  dice: {kael: {attack: [20]}, guard: {defense: [19]}}  # 24 against 25
  expect: {fighters: {guard: {health: 50}}}

- name: C7 a target that does not react makes no roll, and only a natural 1 misses it
  fighters: {kael: {traits: {strength: 9, agility: 5}}, beast}
  script:
    - {who: kael, do: attack, target: beast}
    - {who: beast, do: react, with: none}
    - {who: kael, do: attack, target: beast}
    - {who: beast, do: react, with: none}
  dice: {kael: {attack: [1, 2]}}
  expect: {fighters: {beast: {health: 24}}, rolls: {kael.attack: [{total: 10}, {total: 11}], beast.defense: []}}  # 11 − 5

- name: C7 a natural 20 on a defence is just a number
  fighters: {kael, beast}
  script:
    - {who: kael, do: attack, target: beast}
    - {who: beast, do: react, with: dodge}
  dice: {kael: {attack: [19]}, beast: {defense: [20]}}  # 23 against 22
  expect: {fighters: {beast: {health: 12}}}

- name: C8 with counter_damage true a winning counter hurts the attacker
  with: {options: {counter_damage: true}}
  fighters: {kael, beast}
  script:
    - {who: kael, do: attack, target: beast}
    - {who: beast, do: react, with: counter}
  dice: {kael: {attack: [8]}, beast: {defense: [11]}}
  expect: {fighters: {kael: {health: 26}, beast: {health: 30}}}  # 17 − 3

- name: C1 an unknown technique is refused
  fighters: {kael, guard}
  script:
    - {who: kael, do: attack, target: guard, technique: frost}
  expect: {refused: 1, code: unknown_technique}

- name: C1 a technique takes no weapon bonus
  fighters: {kael: {equipment: [{name: sword, type: weapon}]}, guard}
  script:
    - {who: kael, do: attack, target: guard, technique: flame}
    - {who: guard, do: react, with: none}
  dice: {kael: {attack: [10]}}
  expect: {rolls: {kael.attack: [{total: 13}]}}

- name: C1 one who is out is no target
  fighters: {kael, guard: {damage: 50}, beast}
  script:
    - {who: kael, do: attack, target: guard}
  expect: {refused: 1, code: not_fighting}

- name: C2 while the target chooses, no other fighter's command passes
  fighters: {kael, lyra, guard, beast}
  script:
    - {who: kael, do: attack, target: guard}
    - {who: beast, do: combo, partner: guard}
  expect: {refused: 2, code: question_open, turn: kael, asking: [{who: guard, kind: react}]}

- name: C2 what the GM changes meanwhile counts in the rolls
  fighters: {kael, guard}
  script:
    - {who: kael, do: attack, target: guard}
    - {who: gm, do: effect, target: kael, name: rage, rounds: 1, bonus: {strength: 3}}
    - {who: guard, do: react, with: dodge}
  dice: {kael: {attack: [10]}, guard: {defense: [4]}}
  expect: {fighters: {guard: {health: 39}}}

- name: C2 an attack lapses when the attacker leaves
  fighters: {kael, lyra, guard}
  script:
    - {who: kael, do: attack, target: guard}
    - {who: gm, do: remove, target: kael}
    - {who: guard, do: react, with: dodge}
  expect: {refused: 3, code: not_asked, upcoming: [lyra, guard]}

- name: C3 a technique may forbid the dodge, and the GM may force it
  fighters: {kael: {techniques: [{name: wave, cost: 1, no_dodge: true}]}, beast}
  script:
    - {who: kael, do: attack, target: beast, technique: wave}
    - {who: beast, do: react, with: dodge, force: true}
    - {who: kael, do: attack, target: beast, technique: wave}
    - {who: beast, do: react, with: dodge}
  dice: {kael: {attack: [2]}}
  expect: {refused: 4, code: no_dodge, told: [forced]}

- name: C5 a shield does nothing for one who does not react
  fighters: {kael, guard: {equipment: [{name: buckler, type: shield}]}}
  script:
    - {who: kael, do: attack, target: guard}
    - {who: guard, do: react, with: none}
  dice: {kael: {attack: [10]}}
  expect: {fighters: {guard: {health: 40}}}

- name: C6 with critical_always_hits false a 20 that wins is still doubled
  with: {options: {critical_always_hits: false}}
  fighters: {kael, guard}
  script:
    - {who: kael, do: attack, target: guard}
    - {who: guard, do: react, with: dodge}
  dice: {kael: {attack: [20]}, guard: {defense: [20]}}
  expect: {fighters: {guard: {health: 8}}}

- name: C6 with critical damage nothing is doubled when Endurance stops it all
  with: {options: {critical: damage}}
  fighters: {kael, beast: {traits: {agility: 2, endurance: 30}}}
  script:
    - {who: kael, do: attack, target: beast}
    - {who: beast, do: react, with: none}
  dice: {kael: {attack: [20]}}
  expect: {fighters: {beast: {health: 30}}, told: [absorbed]}

- name: C8 a counter wins against a natural 1, and no shield stops it
  with: {options: {counter_damage: true}}
  fighters:
    kael: {traits: {strength: 20, agility: 5, endurance: 3}, equipment: [{name: buckler, type: shield}, {name: fur, type: light_armor}]}
    beast:
  script:
    - {who: kael, do: attack, target: beast}
    - {who: beast, do: react, with: counter}
  dice: {kael: {attack: [1]}, beast: {defense: [4]}}
  expect: {fighters: {kael: {health: 34}, beast: {health: 30}}}

- name: C8 a counter deals nothing against a critical, and neither does a dodge that wins
  with: {options: {counter_damage: true}}
  fighters: {kael, beast: {health: 99}}
  script:
    - {who: kael, do: attack, target: beast}
    - {who: beast, do: react, with: counter}
    - {who: kael, do: attack, target: beast}
    - {who: beast, do: react, with: dodge}
  dice: {kael: {attack: [20, 2]}, beast: {defense: [20, 19]}}
  expect: {fighters: {kael: {health: 40}, beast: {health: 56}}}

- name: C8 a counter on a tie can win the fight
  with: {options: {counter_damage: true}}
  fighters: {kael: {damage: 30}, beast}
  script:
    - {who: kael, do: attack, target: beast}
    - {who: beast, do: react, with: counter}
  dice: {kael: {attack: [12]}, beast: {defense: [10]}}
  expect: {winner: foes, fighters: {kael: {health: 0, out: true}}}

- name: Dice a d20 has no 21
  fighters: {kael, beast}
  script:
    - {who: kael, do: attack, target: beast}
    - {who: beast, do: react, with: none}
  dice: {kael: {attack: [21]}}
  expect: {unreadable: sum_too_high}
