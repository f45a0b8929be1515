- name: S1 Attaque allows a Free move away from the enemy, speech and an attack at exactly 1.5 m
  fighters: {ren: {at: [0.5, 0]}, bandit: {at: [1.5, 0]}}
  script:
    - {who: ren, do: move, action: free, to: [0, 0]}
    - {who: ren, do: act, text: Shouts his name, action: free}
    - {who: ren, do: attack, target: bandit}
  dice: {ren: {attack: [15], damage: [8]}}
  expect: {fighters: {ren: {stance: attack, armor_tn: 25}, bandit: {wounds: 8}}, rolls: {ren.attack: [{dice: 5k3, tn: 15}]}}

- name: S2 Assaut closes in, attacks at +2k1 and lowers Armor TN by 10
  fighters: {ren: {stance: full_attack, at: [0, 0]}, bandit: {at: [3, 0]}}
  script:
    - {who: ren, do: move, action: free, to: [2, 0]}
    - {who: ren, do: attack, target: bandit}
  dice: {ren: {attack: [28], damage: [8]}}
  expect: {fighters: {ren: {armor_tn: 15}}, rolls: {ren.attack: [{dice: 7k4, tn: 15}], ren.damage: [{dice: 6k2}]}}

- name: S2 Assaut refuses a move away from the enemy
  fighters: {ren: {stance: full_attack, at: [0, 0]}, bandit: {at: [3, 0]}}
  script:
    - {who: ren, do: move, action: free, to: [-2, 0]}
  expect: {refused: 1}

- name: S2 Assaut refuses a ranged attack
  fighters: {aiko: {stance: full_attack}, bandit}
  script:
    - {who: aiko, do: attack, target: bandit}
  expect: {refused: 1}

- name: S3 Défense adds Air and Defense rank, and allows one attack at TN +10 beside another action
  fighters: {ren: {stance: defense, attack_action: simple}, bandit}
  script:
    - {who: ren, do: attack, target: bandit}
    - {who: ren, do: move, action: simple, distance: 2}
  dice: {ren: {attack: [24]}}
  expect: {fighters: {ren: {armor_tn: 29}, bandit: {wounds: 0}}, rolls: {ren.attack: [{tn: 25}]}}  # Air is the lower of 3 and 2

- name: S3 with defense_attack whole_turn a Simple attack leaves no Simple move
  with: {options: {defense_attack: whole_turn}}
  fighters: {ren: {stance: defense, attack_action: simple}, bandit}
  script:
    - {who: ren, do: attack, target: bandit}
    - {who: ren, do: move, action: simple, distance: 2}
  dice: {ren: {attack: [24]}}
  expect: {refused: 2, code: no_action_left, rolls: {ren.attack: [{tn: 25}]}}

- name: S3 Défense refuses a second offensive action
  fighters: {ren: {stance: defense, attack_action: simple}, bandit}
  script:
    - {who: ren, do: attack, target: bandit}
    - {who: ren, do: attack, target: bandit}
  dice: {ren: {attack: [24]}}
  expect: {refused: 2}

- name: S4 Esquive adds the whole Defense / Reflexes roll and Earth, and allows a Free move
  fighters: {ren: {stance: full_defense}, bandit}
  script:
    - {who: ren, do: move, action: free, distance: 2}
  dice: {ren: {full_defense: [17]}}
  expect: {fighters: {ren: {armor_tn: 44}}, rolls: {ren.full_defense: [{dice: 5k3, total: 17}]}}  # 25 + 17 + 2

- name: S4 Esquive refuses a Simple move
  fighters: {ren: {stance: full_defense}, bandit}
  script:
    - {who: ren, do: move, action: simple, distance: 2}
  dice: {ren: {full_defense: [17]}}
  expect: {refused: 1}

- name: S4 with full_defense half the roll is halved and rounded up
  with: {options: {full_defense: half}}
  fighters: {ren: {stance: full_defense}, bandit}
  dice: {ren: {full_defense: [17]}}
  expect: {fighters: {ren: {armor_tn: 36}}, rolls: {ren.full_defense: [{total: 17}]}}  # 25 + 9 + 2

- name: S5 Centre refuses even a Free move
  fighters: {ren: {stance: center}, bandit}
  script:
    - {who: ren, do: move, action: free, distance: 2}
  expect: {refused: 1}

- name: S5 the round after Centre gives +10 Initiative, and +2k1 plus Void on one roll
  fighters: {ren: {stance: center}, bandit}
  script:
    - {who: bandit, do: end}
    - {who: ren, do: end}
    - {who: ren, do: stance, stance: attack}
    - {who: ren, do: move, action: free, distance: 2}
    - {who: ren, do: attack, target: bandit, center: attack}
  dice: {ren: {attack: [12], damage: [8]}, bandit: {initiative: [30]}}
  expect:
    round: 2
    upcoming: [ren, bandit]
    fighters: {ren: {initiative: 35, void_points: 3}, bandit: {wounds: 8}}
    rolls: {ren.attack: [{dice: 7k4, total: 15, tn: 15}], ren.damage: [{dice: 6k2, total: 8}]}

- name: S5 an unused Centre bonus lapses with its round
  fighters: {ren: {stance: center}, bandit}
  script:
    - {who: ren, do: end}
    - {who: bandit, do: end}
    - {who: ren, do: stance, stance: attack}
    - {who: ren, do: end}
    - {who: bandit, do: end}
    - {who: ren, do: attack, target: bandit, center: attack}
  expect: {refused: 6, round: 3, fighters: {ren: {initiative: 25}}}

- name: S6 a dazed fighter falls back to Défense, attacks at −3k0, and recovers at TN 20 then 15
  fighters: {ren, bandit}
  script:
    - {who: ren, do: end}
    - {who: gm, do: condition, target: ren, add: dazed}
    - {who: bandit, do: end}
    - {who: ren, do: attack, target: bandit}
    - {who: ren, do: end}
    - {who: bandit, do: end}
  dice: {ren: {attack: [11], recovery: [19, 15]}}
  expect:
    round: 3
    fighters: {ren: {stance: defense, conditions: []}}
    rolls: {ren.attack: [{dice: 2k2, tn: 25}], ren.recovery: [{dice: 2k2, tn: 20}, {dice: 2k2, tn: 15}]}

- name: S2 Assaut allows nothing but attacks and moves
  fighters: {ren: {stance: full_attack}, bandit}
  script:
    - {who: ren, do: move, action: free, distance: 2}
    - {who: ren, do: draw, weapon: wakizashi}
  expect: {refused: 2, code: full_attack_only}

- name: S2 Assaut refuses casting
  fighters: {yori: {stance: full_attack}, bandit}
  script:
    - {who: yori, do: cast, spell: ember, target: bandit}
  expect: {refused: 1, code: full_attack_only}

- name: S2 Assaut may move away from one enemy to close with another
  fighters: {ren: {stance: full_attack, at: [0, 0]}, bandit: {at: [1, 0]}, thug: {at: [-9, 0]}}
  script:
    - {who: ren, do: move, action: simple, to: [-4, 0]}
  expect: {fighters: {ren: {at: [-4, 0]}}}

- name: S2 a rider cannot take Assaut
  fighters: {ren: {conditions: [mounted]}, bandit}
  script:
    - {who: ren, do: end}
    - {who: bandit, do: end}
    - {who: ren, do: stance, stance: full_attack}
  expect: {refused: 3, code: stance_forbidden}

- name: S3 in Défense a spell and an offensive skill are at TN +10, and any other skill is not
  fighters: {ren: {stance: defense}, aiko: {stance: defense}, yori: {stance: defense}, bandit}
  script:
    - {who: ren, do: skill, skill: athletics, trait: strength, tn: 10, offensive: true}
    - {who: ren, do: end}
    - {who: aiko, do: skill, skill: athletics, trait: strength, tn: 10}
    - {who: aiko, do: end}
    - {who: yori, do: cast, spell: ember, target: bandit}
  dice: {yori: {spell: [9]}}
  expect: {rolls: {ren.skill: [{tn: 25}], aiko.skill: [{tn: 10}], yori.spell: [{tn: 20}]}}  # Ren's light armour adds 5

- name: S3 what the GM calls offensive is the turn's one offensive action
  fighters: {ren: {stance: defense, attack_action: simple}, bandit}
  script:
    - {who: ren, do: act, text: Throws sand, action: simple, offensive: true}
    - {who: ren, do: attack, target: bandit}
  expect: {refused: 2, code: one_offensive_action}

- name: S3 an Extra Attack is one action, so Défense allows both blows
  fighters: {ren: {stance: defense}, bandit}
  script:
    - {who: ren, do: attack, target: bandit, extra_attack: true}
    - {who: ren, do: attack, target: bandit}
  dice: {ren: {attack: [50, 9], damage: [5]}}
  expect: {rolls: {ren.attack: [{tn: 50}, {tn: 25}]}}

- name: S4 Esquive is not rolled again on the first turn, but is as the second begins
  fighters: {ren: {stance: full_defense}, bandit}
  script:
    - {who: ren, do: end}
    - {who: bandit, do: end}
    - {who: ren, do: delay}
    - {who: bandit, do: attack, target: ren}
    - {who: bandit, do: end}
    - {who: ren, do: end}
  dice: {ren: {full_defense: [17, 8]}, bandit: {attack: [9]}}
  expect:
    fighters: {ren: {armor_tn: 35}}
    rolls: {bandit.attack: [{tn: 44}], ren.full_defense: [{total: 17}, {total: 8}]}

- name: S4 a turn that begins by leaving Esquive makes no roll, and one that names it again makes one
  fighters: {ren: {stance: full_defense}, bandit: {stance: full_defense}}
  script:
    - {who: ren, do: end}
    - {who: bandit, do: end}
    - {who: ren, do: stance, stance: attack}
    - {who: ren, do: end}
    - {who: bandit, do: stance, stance: full_defense, void: true}
  dice: {ren: {full_defense: [17]}, bandit: {full_defense: [5, 9]}}
  expect:
    fighters: {ren: {armor_tn: 25}, bandit: {armor_tn: 26, void_points: 1}}
    rolls: {ren.full_defense: [{total: 17}], bandit.full_defense: [{dice: 2k2}, {dice: 3k3}]}

- name: S4 the roll takes the terrain's penalty but no wound penalty, and adds at least 0
  with: {terrain: difficult, terrain_penalty: 10}
  fighters: {ren: {stance: full_defense, wounds: 19}, bandit}
  dice: {ren: {full_defense: [6]}}
  expect: {fighters: {ren: {armor_tn: 27}}, rolls: {ren.full_defense: [{total: -4, tn: null}]}}

- name: S5 the Centre bonus may go on damage, once
  fighters: {ren: {stance: center, attack_action: simple}, bandit}
  script:
    - {who: ren, do: end}
    - {who: bandit, do: end}
    - {who: ren, do: stance, stance: attack}
    - {who: ren, do: attack, target: bandit, center: damage}
    - {who: ren, do: attack, target: bandit, center: attack}
  dice: {ren: {attack: [15], damage: [9]}}
  expect: {refused: 5, code: no_center, rolls: {ren.attack: [{dice: 5k3}], ren.damage: [{dice: 8k3, total: 12}]}}

- name: S5 a bonus declared for damage is kept when the attack misses, and adds to a Void Point
  fighters: {ren: {stance: center, attack_action: simple}, bandit}
  script:
    - {who: ren, do: end}
    - {who: bandit, do: end}
    - {who: ren, do: stance, stance: attack}
    - {who: ren, do: attack, target: bandit, center: damage}
    - {who: ren, do: attack, target: bandit, center: attack, void: attack}
  dice: {ren: {attack: [9, 9]}}
  expect: {rolls: {ren.attack: [{dice: 5k3}, {dice: 8k5, total: 12}]}}

- name: S5 the bonus may go on a roll made out of turn
  fighters: {ren, bandit: {stance: center}}
  script:
    - {who: ren, do: end}
    - {who: bandit, do: end}
    - {who: ren, do: attack, target: bandit, knockdown: true}
    - {who: bandit, do: boost, roll: contest, with: center}
  dice: {bandit: {initiative: [5], contest: [9]}, ren: {attack: [25], damage: [5], contest: [11]}}
  expect: {fighters: {bandit: {conditions: [], initiative: 15}}, rolls: {bandit.contest: [{dice: 4k3, total: 11}]}}

- name: S5 the bonus may go on Esquive, declared or when it is offered
  fighters: {ren: {stance: center}, bandit: {stance: center}}
  script:
    - {who: ren, do: end}
    - {who: bandit, do: end}
    - {who: ren, do: stance, stance: full_defense, center: true}
    - {who: ren, do: end}
    - {who: bandit, do: stance, stance: full_defense}
    - {who: bandit, do: boost, roll: full_defense, with: center}
  dice: {ren: {full_defense: [10]}, bandit: {full_defense: [10]}}
  expect: {rolls: {ren.full_defense: [{dice: 7k4, total: 13}], bandit.full_defense: [{dice: 4k3, total: 12}]}}

- name: S5 the bonus is not there in the round spent in Centre
  fighters: {ren, bandit: {stance: center}}
  script:
    - {who: ren, do: attack, target: bandit, knockdown: true}
    - {who: bandit, do: boost, roll: contest, with: center}
  dice: {ren: {attack: [25], damage: [5]}}
  expect: {refused: 2, code: no_center}

- name: S5 two turns in Centre do not stack
  fighters: {ren: {stance: center}, bandit}
  script:
    - {who: ren, do: end}
    - {who: bandit, do: end}
    - {who: ren, do: end}
    - {who: bandit, do: end}
    - {who: ren, do: stance, stance: attack}
    - {who: ren, do: attack, target: bandit, center: attack}
  dice: {ren: {attack: [9]}}
  expect: {fighters: {ren: {initiative: 35}}, rolls: {ren.attack: [{dice: 7k4, total: 12}]}}

- name: S6 a forbidden stance stays while the turn is only offered
  fighters: {ren: {stance: full_attack}, bandit}
  script:
    - {who: ren, do: end}
    - {who: gm, do: condition, target: ren, add: prone}
    - {who: bandit, do: end}
  expect: {turn: ren, fighters: {ren: {stance: full_attack, armor_tn: 5}}}

- name: S6 a prone fighter's Esquive gives way to Attaque with no roll, so it can stand
  fighters: {ren: {stance: full_defense}, bandit}
  script:
    - {who: ren, do: end}
    - {who: gm, do: condition, target: ren, add: prone}
    - {who: bandit, do: end}
    - {who: ren, do: stand}
  expect: {fighters: {ren: {stance: attack, armor_tn: 25, conditions: []}}, rolls: {ren.full_defense: [{dice: 5k3}]}}

- name: S6 a Centre that gives way brings no bonus
  fighters: {ren: {stance: center, conditions: [prone]}, bandit}
  script:
    - {who: ren, do: end}
    - {who: bandit, do: end}
  expect: {fighters: {ren: {stance: attack, initiative: 25}}}
