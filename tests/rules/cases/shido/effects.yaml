- name: E6 an effect laid again starts afresh and does not add up
  fighters: {aoi, pikeman}
  script:
    - {who: aoi, do: use, technique: focus}  # rounds 1 and 2
    - {who: pikeman, do: end}
    - {who: aoi, do: use, technique: focus}  # rounds 2 and 3
    - {who: pikeman, do: end}
  expect: {round: 3, fighters: {aoi: {reserve: 8, traits: {mastery: 7}, effects: [focus]}}}  # 4 + 3

- name: E7 a burn works at the end of each of its rounds, whatever the Endurance
  fighters: {aoi, pikeman}
  script:
    - {who: aoi, do: attack, target: pikeman, technique: ember}  # 6 + 4
    - {who: pikeman, do: react, with: dodge}  # 2 + 4; 30 − (10 − 4)
    - {who: pikeman, do: end}  # 24 − 3
    - {who: aoi, do: end}
    - {who: pikeman, do: end}  # 21 − 3
    - {who: aoi, do: end}
    - {who: pikeman, do: end}
  dice: {aoi: {attack: [6]}, pikeman: {defense: [2]}}
  expect: {round: 4, fighters: {pikeman: {health: 18, effects: []}}}

- name: E8 a bound fighter is unhurt, and is skipped while it lasts
  fighters: {aoi, pikeman, hound}
  script:
    - {who: aoi, do: attack, target: pikeman, technique: vines}  # 14 + 4 against 3 + 4
    - {who: pikeman, do: react, with: dodge}
    - {who: hound, do: end}
  dice: {aoi: {attack: [14]}, pikeman: {defense: [3]}}
  expect: {round: 2, upcoming: [aoi, hound], fighters: {pikeman: {health: 30, effects: [vines]}}}

- name: E9 a shield absorbs until it is used up
  fighters: {aoi, bran, pikeman, hound}
  script:
    - {who: aoi, do: use, technique: shell, target: bran}
    - {who: bran, do: end}
    - {who: pikeman, do: attack, target: bran}  # 6 + 4 − 3 is 7: 3 are left
    - {who: bran, do: react, with: none}
    - {who: hound, do: attack, target: bran}  # 8 + 3 − 3 is 8: 5 get through
    - {who: bran, do: react, with: none}
  dice: {pikeman: {attack: [6]}, hound: {attack: [8]}}
  expect: {fighters: {bran: {health: 35, effects: []}}}

- name: E6 a miss lays nothing
  fighters: {aoi, pikeman}
  script:
    - {who: aoi, do: attack, target: pikeman, technique: ember}
    - {who: pikeman, do: react, with: dodge}
  dice: {aoi: {attack: [2]}, pikeman: {defense: [15]}}
  expect: {fighters: {pikeman: {effects: []}}}

- name: E6 a blow of no damage lays its effect
  fighters: {aoi, pikeman: {traits: {agility: 4, endurance: 9}}}
  script:
    - {who: aoi, do: attack, target: pikeman, technique: ember}
    - {who: pikeman, do: react, with: none}
  dice: {aoi: {attack: [2]}}
  expect: {fighters: {pikeman: {health: 30, effects: [ember]}}}

- name: E6 an effect lasts one round unless it says, and a slow is felt in the next order
  fighters: {aoi, pikeman, hound}
  script:
    - {who: aoi, do: attack, target: pikeman, technique: mire}
    - {who: pikeman, do: react, with: none}
    - {who: pikeman, do: end}
    - {who: hound, do: end}
  dice: {aoi: {attack: [5]}}
  expect: {round: 2, upcoming: [aoi, hound, aoi, aoi, hound, aoi, aoi, pikeman], fighters: {pikeman: {effects: []}}}

- name: E6 going out ends the effects of techniques, and not the GM's
  fighters: {aoi, bran, pikeman}
  script:
    - {who: aoi, do: use, technique: shell, target: bran}
    - {who: gm, do: effect, target: bran, name: curse}
    - {who: gm, do: damage, target: bran, amount: 40}
  expect: {fighters: {bran: {status: out, effects: [curse]}}}

- name: E6 the GM's effects add up, to a technique's too
  fighters: {aoi, pikeman}
  script:
    - {who: gm, do: effect, target: aoi, name: focus, bonus: {mastery: 1}}
    - {who: gm, do: effect, target: aoi, name: focus, bonus: {mastery: 1}}
    - {who: aoi, do: use, technique: focus}
  expect: {fighters: {aoi: {traits: {mastery: 9}, effects: [focus, focus, focus]}}}

- name: E7 a burn can win the fight, and no other round starts
  fighters: {aoi, hound: {health: 3, traits: {agility: 4}}}
  script:
    - {who: gm, do: effect, target: hound, name: fire, damage: 3}
    - {who: aoi, do: end}
    - {who: hound, do: end}
  expect: {round: 1, winner: heroes}

- name: E7 a round's burn is not dealt again when the fight reopens
  fighters: {aoi, pikeman: {health: 3}}
  script:
    - {who: gm, do: effect, target: pikeman, name: fire, damage: 3}
    - {who: aoi, do: end}
    - {who: pikeman, do: end}
    - {who: gm, do: heal, target: pikeman, amount: 2}
  expect: {round: 2, winner: null, fighters: {pikeman: {health: 2}}}

- name: E7 damage comes before healing
  fighters: {aoi, pikeman}
  script:
    - {who: gm, do: effect, target: aoi, name: sap, heal: 4}
    - {who: gm, do: effect, target: aoi, name: fire, damage: 3}
    - {who: aoi, do: end}
    - {who: pikeman, do: end}
  expect: {fighters: {aoi: {health: 30}}}

- name: E7 one who is burnt out has lost the healing of techniques, and is in no next order
  fighters: {aoi, bran: {damage: 38}, pikeman}
  script:
    - {who: aoi, do: use, technique: sap, target: bran}
    - {who: gm, do: effect, target: bran, name: fire, damage: 3, rounds: 1}
    - {who: bran, do: end}
    - {who: pikeman, do: end}
  expect: {round: 2, upcoming: [aoi, pikeman], fighters: {bran: {health: 0, effects: []}}}

- name: E8 a bound fighter still reacts, and acts once it is over
  fighters: {aoi, pikeman}
  script:
    - {who: aoi, do: attack, target: pikeman, technique: vines}
    - {who: pikeman, do: react, with: none}
    - {who: aoi, do: attack, target: pikeman}
    - {who: pikeman, do: react, with: dodge}
  dice: {aoi: {attack: [5, 2]}, pikeman: {defense: [10]}}
  expect: {round: 3, upcoming: [aoi, pikeman], fighters: {pikeman: {health: 30, effects: []}}}

- name: E8 dispelled, it gives back the actions still to come
  fighters: {aoi, bran, pikeman}
  script:
    - {who: aoi, do: attack, target: pikeman, technique: vines}
    - {who: pikeman, do: react, with: none}
    - {who: gm, do: dispel, target: pikeman, name: vines}
  dice: {aoi: {attack: [5]}}
  expect: {upcoming: [bran, pikeman]}

- name: E8 the GM's binding needs its rounds
  fighters: {aoi, pikeman}
  script:
    - {who: gm, do: effect, target: pikeman, name: net, loses_actions: true}
  expect: {refused: 1, code: needs_rounds}

- name: E8 with everyone bound the rounds go by
  fighters: {aoi, pikeman}
  script:
    - {who: gm, do: effect, target: pikeman, name: net, loses_actions: true, rounds: 3}
    - {who: gm, do: effect, target: aoi, name: net, loses_actions: true, rounds: 4}
  expect: {round: 4, upcoming: [pikeman]}

- name: E8 but not without end
  fighters: {aoi, pikeman}
  script:
    - {who: gm, do: effect, target: pikeman, name: net, loses_actions: true, rounds: 900}
    - {who: gm, do: effect, target: aoi, name: net, loses_actions: true, rounds: 900}
  expect: {round: 51, turn: aoi}

- name: E8 the partner of one who is bound has a plain action
  fighters: {aoi, bran, pikeman}
  script:
    - {who: aoi, do: combo, partner: bran}
    - {who: gm, do: effect, target: bran, name: net, loses_actions: true, rounds: 1}
    - {who: aoi, do: attack, target: pikeman}
    - {who: pikeman, do: react, with: none}
  dice: {aoi: {attack: [10]}}
  expect: {upcoming: [pikeman], rolls: {aoi.attack: [{total: 12}]}}

- name: E8 one who is bound joins no combo
  fighters: {aoi, bran, pikeman}
  script:
    - {who: gm, do: effect, target: bran, name: net, loses_actions: true, rounds: 1}
    - {who: aoi, do: combo, partner: bran}
  expect: {refused: 2, code: action_lost}

- name: E9 a shield takes a burn, and not the GM's damage
  fighters: {aoi, pikeman}
  script:
    - {who: aoi, do: use, technique: shell}
    - {who: gm, do: damage, target: aoi, amount: 5}
    - {who: gm, do: effect, target: aoi, name: fire, damage: 6}
    - {who: pikeman, do: end}  # 4 are left
    - {who: aoi, do: end}
    - {who: pikeman, do: end}  # 2 get through
  expect: {fighters: {aoi: {health: 23, effects: [fire]}}}

- name: E9 it comes after the critical, and ends when it is just used up
  fighters: {aoi, pikeman}
  script:
    - {who: gm, do: effect, target: pikeman, name: ward, absorbs: 30}
    - {who: gm, do: effect, target: pikeman, name: ward, absorbs: 10}
    - {who: aoi, do: attack, target: pikeman}  # 22 × 2 − 4
    - {who: pikeman, do: react, with: none}
  dice: {aoi: {attack: [20]}}
  expect: {fighters: {pikeman: {health: 30, effects: []}}}

- name: E9 laid again, it is whole again
  fighters: {aoi, pikeman}
  script:
    - {who: aoi, do: use, technique: shell}
    - {who: pikeman, do: attack, target: aoi}  # 6 + 4 − 2
    - {who: aoi, do: react, with: none}
    - {who: aoi, do: use, technique: shell}
    - {who: pikeman, do: attack, target: aoi}  # 9 + 4 − 2, of which 10 are absorbed
    - {who: aoi, do: react, with: none}
  dice: {pikeman: {attack: [6, 9]}}
  expect: {fighters: {aoi: {health: 29, effects: []}}}
