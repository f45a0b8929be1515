- name: V1 a second Void Point in one round is refused
  fighters: {ren, bandit}
  script:
    - {who: ren, do: void, use: armor_tn}
    - {who: ren, do: attack, target: bandit, void: attack}
  expect: {refused: 2}

- name: V2 a Void Point adds 1k1 to a roll, or takes 10 wounds off a hit
  fighters: {ren, bandit}
  script:
    - {who: ren, do: attack, target: bandit, void: attack}
    - {who: bandit, do: void, use: wounds}
  dice: {ren: {attack: [24], damage: [17]}}
  expect: {fighters: {ren: {void_points: 2}, bandit: {wounds: 7, void_points: 1}}, rolls: {ren.attack: [{dice: 6k4, total: 24}]}}

- name: V2 boost spends a Void Point on a roll made out of turn
  fighters: {ren: {stance: defense, conditions: [dazed]}, bandit}
  script:
    - {who: ren, do: end}
    - {who: bandit, do: end}
    - {who: ren, do: boost, roll: recovery, with: void}
  dice: {ren: {recovery: [20]}}
  expect: {round: 2, fighters: {ren: {void_points: 2, conditions: []}}, rolls: {ren.recovery: [{dice: 3k3, total: 20, tn: 20}]}}

- name: V3 a Void Point at a round's start swaps Initiative or adds 10 to it
  fighters: {ren, yori, bandit}
  script:
    - {who: yori, do: void, use: swap, target: ren}
    - {who: bandit, do: void, use: initiative}
  dice: {bandit: {initiative: [12]}}
  expect:
    upcoming: [yori, bandit, ren]
    fighters: {yori: {initiative: 25, void_points: 1}, bandit: {initiative: 22, void_points: 1}, ren: {initiative: 18}}

- name: V1 a new round allows a new point, until there is none
  fighters: {ren: {void_points: 2}, bandit}
  script:
    - {who: ren, do: void, use: armor_tn}
    - {who: ren, do: end}
    - {who: bandit, do: end}
    - {who: ren, do: void, use: initiative}
    - {who: ren, do: end}
    - {who: bandit, do: end}
    - {who: ren, do: void, use: armor_tn}
  expect: {refused: 7, code: no_void, fighters: {ren: {armor_tn: 25, initiative: 35, void_points: 0}}}

- name: V1 one who has spent its point is not asked about wounds
  fighters: {ren, bandit}
  script:
    - {who: bandit, do: void, use: armor_tn}
    - {who: ren, do: attack, target: bandit}
    - {who: bandit, do: void, use: wounds}
  dice: {ren: {attack: [25], damage: [12]}}
  expect: {refused: 3, code: not_asked, fighters: {bandit: {wounds: 12, void_points: 1}}}

- name: V2 a point declared for damage is spent only if the damage is rolled
  fighters: {ren: {attack_action: simple}, bandit}
  script:
    - {who: ren, do: attack, target: bandit, void: damage}
    - {who: ren, do: attack, target: bandit, void: damage}
  dice: {ren: {attack: [9, 15], damage: [9]}}
  expect: {fighters: {ren: {void_points: 2}}, rolls: {ren.damage: [{dice: 7k3}]}}

- name: V2 only a katana takes Void on damage
  fighters: {ren: {weapons: [wakizashi]}, bandit}
  script:
    - {who: ren, do: attack, target: bandit, void: damage}
  expect: {refused: 1, code: void_damage_katana}

- name: V2 both sides may put a point on opposed Strength
  fighters: {ren, bandit}
  script:
    - {who: ren, do: attack, target: bandit, knockdown: true, void: contest}
    - {who: bandit, do: boost, roll: contest, with: void}
  dice: {ren: {attack: [25], damage: [5]}}
  expect:
    fighters: {ren: {void_points: 2}, bandit: {void_points: 1, wounds: 5}}
    rolls: {ren.contest: [{dice: 4k4}], bandit.contest: [{dice: 3k3}]}

- name: V2 the 10 wounds come off after Reduction, down to 0, and can save a life
  fighters: {ren: {wounds: 30}, bandit}
  script:
    - {who: ren, do: end}
    - {who: bandit, do: attack, target: ren}
    - {who: ren, do: accept}
  dice: {bandit: {attack: [25], damage: [12]}}
  expect: {winner: null, fighters: {ren: {wounds: 30, void_points: 2}}}

- name: V2 the GM's damage meets neither Reduction nor Void
  fighters: {ren, bandit}
  script:
    - {who: gm, do: damage, target: ren, amount: 12}
    - {who: ren, do: void, use: wounds}
  expect: {refused: 2, fighters: {ren: {wounds: 12, void_points: 3}}}

- name: V2 a point may go on Initiative, and is that round's point
  fighters: {ren, bandit}
  script:
    - {who: ren, do: boost, roll: initiative, with: void}
    - {who: ren, do: void, use: armor_tn}
  expect: {refused: 2, code: void_once, rolls: {ren.initiative: [{dice: 6k4}]}}

- name: V2 a point may go on a skill or a spell
  fighters: {ren, yori, bandit}
  script:
    - {who: ren, do: skill, skill: defense, trait: agility, tn: 10, void: true}
    - {who: ren, do: end}
    - {who: yori, do: cast, spell: bark, void: true}
  expect:
    fighters: {ren: {void_points: 2}, yori: {void_points: 1}}
    rolls: {ren.skill: [{dice: 6k4}], yori.spell: [{dice: 5k3}]}

- name: V3 a delay leaves the round's start open, and a turn that begins closes it
  fighters: {ren, bandit, thug}
  script:
    - {who: ren, do: delay}
    - {who: thug, do: void, use: armor_tn}
    - {who: bandit, do: act, text: Spits, action: free}
    - {who: ren, do: void, use: armor_tn}
  expect: {refused: 4, code: round_start_only, fighters: {thug: {armor_tn: 25}}}

- name: V3 a swap lasts, and is with an ally
  fighters: {ren, yori, bandit}
  script:
    - {who: yori, do: void, use: swap, target: ren}
    - {who: yori, do: end}
    - {who: ren, do: end}
    - {who: bandit, do: end}
    - {who: bandit, do: void, use: swap, target: yori}
  expect: {refused: 5, code: not_ally, upcoming: [yori, ren, bandit], fighters: {ren: {void_points: 3}}}

- name: V2 a point may go on an Esquive that the sheet or the GM chose
  fighters: {ren: {stance: full_defense}, bandit}
  script:
    - {who: ren, do: boost, roll: full_defense, with: void}
    - {who: gm, do: set, target: bandit, stance: full_defense}
    - {who: bandit, do: accept}
  expect:
    fighters: {ren: {void_points: 2}}
    rolls: {ren.full_defense: [{dice: 6k4}], bandit.full_defense: [{dice: 3k3}]}

- name: V1 the GM's effect takes away no Void Point when the fight ends
  fighters: {ren, bandit}
  script:
    - {who: gm, do: set, target: ren, void: 1}
    - {who: gm, do: effect, target: ren, name: Omen}
    - {who: gm, do: damage, target: bandit, amount: 200}
  expect: {winner: samurai, fighters: {ren: {void_points: 3}}}
