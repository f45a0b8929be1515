- name: E1 a help is an action with no roll, and E4 healing stops at the maximum
  fighters: {aoi, bran: {damage: 5}, pikeman}
  script:
    - {who: aoi, do: use, technique: balm, target: bran}  # 35 + 8 stops at 40; reserve 10 − 2
  expect: {upcoming: [bran, pikeman], fighters: {aoi: {reserve: 8}, bran: {health: 40}}, rolls: {aoi.attack: [], aoi.heal: []}}

- name: E1 a help cannot be played as an attack
  fighters: {aoi, bran, pikeman}
  script:
    - {who: aoi, do: attack, target: bran, technique: balm}
  expect: {refused: 1, fighters: {aoi: {reserve: 10}}}

- name: E2 several targets each react to one roll, for one cost
  fighters: {aoi, pikeman, hound}
  script:
    - {who: aoi, do: attack, target: [pikeman, hound], technique: gust}  # 11 + 4
    - {who: pikeman, do: react, with: endure}  # 11 + 4: the tie is his
    - {who: hound, do: react, with: dodge}  # 6 + 3; 20 − (15 − 1)
  dice: {aoi: {attack: [11]}, pikeman: {defense: [11]}, hound: {defense: [6]}}
  expect:
    turn: pikeman
    fighters: {aoi: {reserve: 6}, pikeman: {health: 30}, hound: {health: 6}}
    rolls: {aoi.attack: [{total: 15}], pikeman.defense: [{total: 15}], hound.defense: [{total: 9}]}

- name: E2 more targets than the count are refused
  fighters: {aoi, bran: {side: foes}, pikeman, hound}
  script:
    - {who: aoi, do: attack, target: [bran, pikeman, hound], technique: gust}  # 3 against a count of 2
  expect: {refused: 1}

- name: E4 rolled healing brings back the fallen, for the next round
  fighters: {aoi, bran: {damage: 40}, pikeman}
  script:
    - {who: aoi, do: use, technique: dew, target: bran}  # 9 + 4 + 1
  dice: {aoi: {heal: [9]}}
  expect:
    upcoming: [pikeman]
    fighters: {aoi: {reserve: 7}, bran: {health: 14, status: fighting}}
    rolls: {aoi.heal: [{dice: d20, total: 14}]}

- name: E5 a use is spent by a miss
  fighters: {aoi, pikeman}
  script:
    - {who: aoi, do: attack, target: pikeman, technique: comet}  # 2 + 4 + 5 against 15 + 4
    - {who: pikeman, do: react, with: dodge}
    - {who: pikeman, do: end}
    - {who: aoi, do: attack, target: pikeman, technique: comet}
  dice: {aoi: {attack: [2]}, pikeman: {defense: [15]}}
  expect: {refused: 4, fighters: {aoi: {reserve: 9, uses: {comet: 0}}, pikeman: {health: 30}}}

- name: E1 an attack cannot be used as a help
  fighters: {aoi, pikeman}
  script:
    - {who: aoi, do: use, technique: ember, target: pikeman}
  expect: {refused: 1, code: not_a_help}

- name: E1 a help is not for a foe
  fighters: {aoi, pikeman}
  script:
    - {who: aoi, do: use, technique: balm, target: pikeman}
  expect: {refused: 1, code: not_ally}

- name: E1 a help for oneself is for nobody else
  fighters: {aoi, bran, pikeman}
  script:
    - {who: aoi, do: use, technique: focus, target: bran}
  expect: {refused: 1, code: self_only}

- name: E1 a help with no target is for its user
  fighters: {aoi: {damage: 10}, bran: {damage: 10}, pikeman}
  script:
    - {who: aoi, do: use, technique: balm}
  expect: {fighters: {aoi: {health: 28}, bran: {health: 30}}}

- name: E1 a help parries with its bonus, and does nothing else
  fighters: {aoi: {damage: 10}, pikeman}
  script:
    - {who: aoi, do: end}
    - {who: pikeman, do: attack, target: aoi}  # 10 + 4
    - {who: aoi, do: react, with: technique, technique: dew}  # 9 + 4 + 1
  dice: {pikeman: {attack: [10]}, aoi: {defense: [9]}}
  expect: {fighters: {aoi: {health: 20, reserve: 7}}, rolls: {aoi.defense: [{total: 14}], aoi.heal: []}}

- name: E1 a parry lays no effect
  fighters: {aoi, pikeman}
  script:
    - {who: aoi, do: end}
    - {who: pikeman, do: attack, target: aoi}
    - {who: aoi, do: react, with: technique, technique: vines}
  dice: {pikeman: {attack: [2]}, aoi: {defense: [19]}}
  expect: {fighters: {aoi: {effects: []}, pikeman: {effects: []}}}

- name: E1 a partner's help is no share of a combo
  fighters: {aoi, bran, pikeman}
  script:
    - {who: aoi, do: combo, partner: bran}
    - {who: bran, do: attack, target: pikeman, partner_technique: balm}
  expect: {refused: 2, code: not_an_attack}

- name: E1 healing on an attack is a fault of the sheet
  fighters: {aoi: {techniques: [{name: balm, heal: 5}]}, pikeman}
  expect: {unreadable: heal_needs_help}

- name: E2 a count with one target is a fault of the sheet
  fighters: {aoi: {techniques: [{name: gust, count: 3}]}, pikeman}
  expect: {unreadable: count_needs_several}

- name: E2 the targets react in any order, and nothing is rolled before the last
  fighters: {aoi, pikeman, hound}
  script:
    - {who: aoi, do: attack, target: [pikeman, hound], technique: gust}
    - {who: hound, do: react, with: dodge}
  expect: {turn: aoi, asking: [{who: pikeman, kind: react}], rolls: {aoi.attack: [], hound.defense: []}}

- name: E2 a target reacts once
  fighters: {aoi, pikeman, hound}
  script:
    - {who: aoi, do: attack, target: [pikeman, hound], technique: gust}
    - {who: hound, do: react, with: dodge}
    - {who: hound, do: react, with: endure}
  expect: {refused: 3, code: question_open}

- name: E2 with no count and no target it strikes every foe in sight, and a 20 doubles for all
  fighters: {aoi, pikeman, hound: {health: 60}, wolf: {hidden: true, traits: {agility: 1}}}
  script:
    - {who: aoi, do: attack, technique: storm}  # (20 + 4) × 2
    - {who: hound, do: react, with: none}  # 60 − 47
    - {who: pikeman, do: react, with: dodge}
  dice: {aoi: {attack: [20]}, pikeman: {defense: [20]}}
  expect: {fighters: {pikeman: {status: out}, hound: {health: 13}, wolf: {health: 12}}}

- name: E2 with a count the targets must be named
  fighters: {aoi, pikeman, hound}
  script:
    - {who: aoi, do: attack, technique: gust}
  expect: {refused: 1, code: needs_target}

- name: E2 a physical attack still needs its target
  fighters: {aoi, pikeman}
  script:
    - {who: aoi, do: attack}
  expect: {unreadable: missing_key}

- name: E2 a physical attack has one target
  fighters: {aoi, pikeman, hound}
  script:
    - {who: aoi, do: attack, target: [pikeman, hound]}
  expect: {refused: 1, code: too_many_targets}

- name: E2 a target named twice is struck once
  fighters: {aoi, pikeman}
  script:
    - {who: aoi, do: attack, target: [pikeman, pikeman], technique: gust}
    - {who: pikeman, do: react, with: none}  # 30 − (10 + 4 − 4)
  dice: {aoi: {attack: [10]}}
  expect: {turn: pikeman, fighters: {pikeman: {health: 20}}}

- name: E2 the attack goes on when the last to react leaves
  fighters: {aoi, pikeman, hound}
  script:
    - {who: aoi, do: attack, target: [pikeman, hound], technique: gust}
    - {who: pikeman, do: react, with: none}
    - {who: gm, do: remove, target: hound}
  dice: {aoi: {attack: [10]}}
  expect: {turn: pikeman, fighters: {pikeman: {health: 20}, hound: {health: 20}}}

- name: E2 the attack lapses when its maker leaves
  fighters: {aoi, bran, pikeman, hound}
  script:
    - {who: aoi, do: attack, target: [pikeman, hound], technique: gust}
    - {who: pikeman, do: react, with: none}
    - {who: gm, do: damage, target: aoi, amount: 30}
  expect: {turn: bran, fighters: {pikeman: {health: 30}}, rolls: {aoi.attack: []}}

- name: E2 every counter that wins strikes back
  fighters: {aoi, pikeman, hound}
  with: {options: {counter_damage: true}}
  script:
    - {who: aoi, do: attack, technique: storm}
    - {who: pikeman, do: react, with: counter}  # 10 + 4 − 2
    - {who: hound, do: react, with: counter}  # 8 + 3 − 2
  dice: {aoi: {attack: [2]}, pikeman: {defense: [10]}, hound: {defense: [8]}}
  expect: {fighters: {aoi: {health: 9}}}

- name: E2 a combo has one target
  fighters: {aoi, bran, pikeman, hound}
  script:
    - {who: aoi, do: combo, partner: bran}
    - {who: aoi, do: attack, target: [pikeman, hound], technique: gust}
  expect: {refused: 2, code: combo_one_target}

- name: E2 a help reaches no more than its count
  fighters: {aoi, bran, lyra, hound}
  script:
    - {who: aoi, do: use, technique: hymn, target: [aoi, bran, lyra]}
  expect: {refused: 1, code: too_many_targets}

- name: E2 a help with a count and no target is for its user
  fighters: {aoi, bran, pikeman}
  script:
    - {who: aoi, do: use, technique: hymn}
  expect: {fighters: {aoi: {effects: [hymn]}, bran: {effects: []}}}

- name: E3 a harmless attack is harmless on a 20
  fighters: {aoi, pikeman, hound}
  script:
    - {who: aoi, do: attack, target: pikeman, technique: vines}
    - {who: pikeman, do: react, with: none}
  dice: {aoi: {attack: [20]}}
  expect: {fighters: {pikeman: {health: 30, effects: [vines]}}}

- name: E3 a combo hurts if one partner's share does
  fighters: {aoi, bran, pikeman, hound}
  script:
    - {who: aoi, do: combo, partner: bran}
    - {who: bran, do: attack, target: pikeman, partner_technique: vines}  # 2 + 5 + 4 + 5
    - {who: pikeman, do: react, with: none}
  dice: {bran: {attack: [2]}}
  expect: {fighters: {pikeman: {health: 18, effects: [vines]}}}

- name: E4 one roll heals the whole side still fighting, and a 20 is just a number
  fighters: {aoi: {damage: 29}, bran: {damage: 30}, lyra: {damage: 25}, hound}
  script:
    - {who: aoi, do: use, technique: rain}  # 20 + 4
  dice: {aoi: {heal: [20]}}
  expect: {fighters: {aoi: {health: 25}, bran: {health: 34}, lyra: {status: out}}, rolls: {aoi.heal: [{total: 24}]}}

- name: E4 a 1 heals too
  fighters: {aoi, bran: {damage: 30}, pikeman}
  script:
    - {who: aoi, do: use, technique: dew, target: bran}  # 1 + 4 + 1
  dice: {aoi: {heal: [1]}}
  expect: {fighters: {bran: {health: 16}}}

- name: E4 an effect that heals is no help to someone who is out
  fighters: {aoi, bran: {damage: 40}, pikeman}
  script:
    - {who: aoi, do: use, technique: sap, target: bran}
  expect: {refused: 1, code: not_fighting}

- name: E4 one who is brought back acts in the next round
  fighters: {aoi, bran: {damage: 40}, pikeman}
  script:
    - {who: aoi, do: use, technique: balm, target: bran}
    - {who: pikeman, do: end}
  expect: {round: 2, upcoming: [aoi, bran, pikeman]}

- name: E5 a parry takes a use
  fighters: {aoi, pikeman}
  script:
    - {who: aoi, do: end}
    - {who: pikeman, do: attack, target: aoi}
    - {who: aoi, do: react, with: technique, technique: comet}
    - {who: aoi, do: attack, target: pikeman, technique: Comet}
  dice: {pikeman: {attack: [2]}}
  expect: {refused: 4, code: used_up, fighters: {aoi: {uses: {comet: 0}}}}

- name: E5 the GM can force one use more
  fighters: {aoi, pikeman}
  script:
    - {who: aoi, do: attack, target: pikeman, technique: comet}
    - {who: pikeman, do: react, with: none}
    - {who: aoi, do: attack, target: pikeman, technique: comet, force: true}
  dice: {aoi: {attack: [2]}}
  expect: {fighters: {aoi: {reserve: 8, uses: {comet: 0}}}}
