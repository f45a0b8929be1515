- name: A1 a turn holds only one Complex Action
  fighters: {ren, bandit}
  script:
    - {who: ren, do: attack, target: bandit}
    - {who: ren, do: attack, target: bandit}
  dice: {ren: {attack: [14]}}
  expect: {refused: 2}

- name: A1 each kind of Free Action comes once a round
  fighters: {ren, bandit}
  script:
    - {who: ren, do: move, action: free, distance: 1}
    - {who: ren, do: move, action: free, distance: 1}
  expect: {refused: 2}

- name: A2 drawing a small weapon is Free, so an attack can follow (unskilled, Trait alone)
  fighters: {ren: {weapons: [katana, tanto]}, bandit}
  script:
    - {who: ren, do: draw, weapon: tanto}
    - {who: ren, do: attack, target: bandit}
  dice: {ren: {attack: [16], damage: [7]}}
  expect: {fighters: {ren: {weapon: tanto}}, rolls: {ren.attack: [{dice: 3k3, tn: 15}], ren.damage: [{dice: 4k1}]}}

- name: A2 drawing a medium weapon is Simple, so no attack can follow
  fighters: {ren, bandit}
  script:
    - {who: ren, do: draw, weapon: wakizashi}
    - {who: ren, do: attack, target: bandit}
  expect: {refused: 2, fighters: {ren: {weapon: wakizashi}}}

- name: A3 a Free move and two Simple ones may total exactly Water times 3
  fighters: {ren, bandit}
  script:
    - {who: ren, do: move, action: free, distance: 2}
    - {who: ren, do: move, action: simple, distance: 3}
    - {who: ren, do: move, action: simple, distance: 1}
  expect: {turn: ren}

- name: A3 moves totalling more than Water times 3 are refused
  fighters: {ren, bandit}
  script:
    - {who: ren, do: move, action: free, distance: 2}
    - {who: ren, do: move, action: simple, distance: 3}
    - {who: ren, do: move, action: simple, distance: 1.5}
  expect: {refused: 3}

- name: A3 a Free move longer than Water is refused
  fighters: {ren, bandit}
  script:
    - {who: ren, do: move, action: free, distance: 2.5}
  expect: {refused: 1}

- name: A4 terrain lowers Water for moving, never under 1
  with: {terrain: moderate}
  fighters: {ren: {traits: {strength: 3, perception: 3}}, bandit: {terrain: difficult}}
  script:
    - {who: ren, do: move, action: simple, distance: 4}  # (3 − 1) × 2
    - {who: ren, do: end}
    - {who: bandit, do: move, action: simple, distance: 2}  # 2 − 2, raised to 1
  expect: {turn: bandit}

- name: A4 a Simple move longer than the terrain allows is refused
  with: {terrain: moderate}
  fighters: {ren: {traits: {strength: 3, perception: 3}}, bandit}
  script:
    - {who: ren, do: move, action: simple, distance: 4.5}
  expect: {refused: 1}

- name: A4 the GM's terrain penalty comes off an attack, not off Initiative or damage
  with: {terrain: difficult, terrain_penalty: 5}
  fighters: {ren, bandit}
  script:
    - {who: ren, do: attack, target: bandit}
  dice: {ren: {attack: [20], damage: [9]}}
  expect: {fighters: {ren: {initiative: 25}, bandit: {wounds: 9}}, rolls: {ren.attack: [{total: 15, tn: 15}]}}

- name: A4 the terrain penalty falls only on those on difficult ground
  with: {terrain: moderate, terrain_penalty: 5}
  fighters: {ren, bandit: {terrain: difficult}}
  script:
    - {who: ren, do: attack, target: bandit}
    - {who: ren, do: end}
    - {who: bandit, do: attack, target: ren}
  dice: {ren: {attack: [15], damage: [9]}, bandit: {attack: [29]}}
  expect: {fighters: {ren: {wounds: 0}, bandit: {wounds: 9}}, rolls: {ren.attack: [{total: 15}], bandit.attack: [{total: 24, tn: 25}]}}

- name: A5 melee does not reach past 1.5 m
  fighters: {ren: {at: [0, 0]}, bandit: {at: [1.6, 0]}}
  script:
    - {who: ren, do: attack, target: bandit}
  expect: {refused: 1}

- name: A1 two Simple Actions fill a turn, and Free ones are still allowed
  fighters: {ren, aiko, bandit}
  script:
    - {who: ren, do: guard, target: aiko}
    - {who: ren, do: draw, weapon: wakizashi}
    - {who: ren, do: drop, weapon: wakizashi}
    - {who: ren, do: act, text: Kicks the door, action: simple}
  expect: {refused: 4, code: no_action_left, fighters: {ren: {weapon: null}}}

- name: A1 a spent turn lasts until it is ended
  fighters: {ren, bandit}
  script:
    - {who: ren, do: act, text: Leaps onto the roof, action: complex}
    - {who: bandit, do: end}
  expect: {refused: 2, code: not_your_turn, turn: ren}

- name: A2 mounting is Complex and dismounting Simple
  fighters: {ren, bandit: {conditions: [mounted]}}
  script:
    - {who: ren, do: mount}
    - {who: ren, do: end}
    - {who: bandit, do: dismount}
    - {who: bandit, do: mount}
  expect: {refused: 4, code: only_simple_left, fighters: {ren: {conditions: [mounted]}, bandit: {conditions: []}}}

- name: A2 a weapon that is not in hand cannot strike, but a fist can
  fighters: {ren: {attack_action: simple}, bandit}
  script:
    - {who: ren, do: attack, target: bandit, weapon: unarmed}
    - {who: ren, do: attack, target: bandit, weapon: wakizashi}
  dice: {ren: {attack: [15], damage: [4]}}
  expect:
    refused: 2
    code: not_in_hand
    fighters: {ren: {weapon: katana}}
    rolls: {ren.attack: [{dice: 3k3}], ren.damage: [{dice: 3k1}]}

- name: A2 another's weapon can be picked up, and what was in hand is put away
  fighters: {ren, bandit}
  script:
    - {who: ren, do: drop, weapon: katana}
    - {who: ren, do: end}
    - {who: bandit, do: pick_up, weapon: katana}
    - {who: bandit, do: end}
    - {who: ren, do: draw, weapon: katana}
  expect: {refused: 5, code: unknown_weapon, fighters: {ren: {weapon: null}, bandit: {weapon: katana}}}

- name: A2 a weapon stays where it fell
  fighters: {ren: {at: [0, 0]}, bandit: {at: [9, 0]}}
  script:
    - {who: ren, do: drop, weapon: katana}
    - {who: ren, do: move, action: free, to: [2, 0]}
    - {who: ren, do: pick_up, weapon: katana}
  expect: {refused: 3, code: weapon_too_far}

- name: A3 a Simple move is Water times 2, as the crow flies
  fighters: {ren: {at: [0, 0]}, bandit: {at: [9, 0]}}
  script:
    - {who: ren, do: move, action: simple, to: [3, 3]}
  expect: {refused: 1, code: simple_move_too_long}

- name: A4 the terrain penalty falls on opposed Strength and physical skills, not on mental ones or spells
  with: {terrain: difficult, terrain_penalty: 5}
  fighters: {ren, aiko, yori, bandit, thug}
  script:
    - {who: ren, do: attack, target: bandit, knockdown: true}
    - {who: ren, do: end}
    - {who: aiko, do: skill, skill: athletics, trait: stamina, tn: 10}
    - {who: aiko, do: end}
    - {who: yori, do: cast, spell: bark}
    - {who: yori, do: end}
    - {who: bandit, do: skill, skill: hunting, trait: perception, tn: 10}
  dice:
    ren: {attack: [30], damage: [5], contest: [9]}
    aiko: {skill: [9]}
    yori: {spell: [9]}
    bandit: {contest: [9], skill: [9]}
  expect:
    rolls: {ren.contest: [{total: 4}], bandit.contest: [{total: 4}], aiko.skill: [{total: 4}], yori.spell: [{total: 9}], bandit.skill: [{total: 9}]}

- name: A5 a weapon may have its own reach
  fighters:
    ren: {at: [0, 0], weapons: [{name: Oar, skill: kenjutsu, damage: 1k1, size: large, reach: 3}]}
    bandit: {at: [3, 0]}
  script:
    - {who: ren, do: attack, target: bandit}
    - {who: ren, do: end}
    - {who: bandit, do: attack, target: ren}
  dice: {ren: {attack: [15], damage: [4]}}
  expect: {refused: 3, code: out_of_reach, fighters: {ren: {weapon: Oar}}, rolls: {ren.damage: [{dice: 4k1}]}}

- name: A5 without positions a distance does not put a sword out of reach
  fighters: {ren, bandit}
  script:
    - {who: ren, do: attack, target: bandit, distance: 20}
  dice: {ren: {attack: [9]}}
  expect: {rolls: {ren.attack: [{dice: 5k3, total: 9}]}}
