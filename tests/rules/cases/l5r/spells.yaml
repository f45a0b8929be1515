- name: P1 a spell is Ring plus school rank, one more with affinity, against 5 plus 5 a mastery level
  fighters: {yori: {affinity: fire}, bandit}
  script:
    - {who: yori, do: cast, spell: ember, target: bandit}
  dice: {yori: {spell: [10], damage: [12]}}
  expect: {fighters: {bandit: {wounds: 12}}, rolls: {yori.spell: [{dice: 6k3, tn: 10}], yori.damage: [{dice: 3k2}]}}

- name: P2 a mastery 2 spell is rolled on its first action and takes effect on its second
  fighters: {yori, bandit}
  script:
    - {who: yori, do: cast, spell: bark, target: yori}
    - {who: yori, do: end}
    - {who: bandit, do: attack, target: yori}
    - {who: bandit, do: end}
    - {who: yori, do: cast, spell: bark, target: yori}
  dice: {yori: {spell: [15]}, bandit: {attack: [9]}}
  expect: {fighters: {yori: {armor_tn: 20}}, rolls: {yori.spell: [{dice: 4k2, tn: 15}], bandit.attack: [{tn: 15}]}}

- name: P2 a turn that does not carry a casting on loses it, so it is rolled anew
  fighters: {yori, bandit}
  script:
    - {who: yori, do: cast, spell: bark, target: yori}
    - {who: yori, do: end}
    - {who: bandit, do: end}
    - {who: yori, do: end}
    - {who: bandit, do: end}
    - {who: yori, do: cast, spell: bark, target: yori}
  dice: {yori: {spell: [15, 17]}}
  expect: {round: 3, fighters: {yori: {armor_tn: 15}}, rolls: {yori.spell: [{total: 15}, {total: 17}]}}

- name: P4 a spell's damage is rolled once for all its targets, each with its own Reduction
  fighters: {yori, bandit, ogre}
  script:
    - {who: yori, do: cast, spell: ember, target: [bandit, ogre]}
  dice: {yori: {spell: [18], damage: [12, 19]}}
  expect: {fighters: {bandit: {wounds: 12}, ogre: {wounds: 7}}, rolls: {yori.spell: [{total: 18}], yori.damage: [{dice: 3k2, total: 12}]}}

- name: P1 a deficiency lowers the school rank, which mastery may not exceed
  fighters: {yori: {deficiency: earth}, bandit}
  script:
    - {who: yori, do: cast, spell: bark}
  expect: {refused: 1, code: mastery_too_high}

- name: P1 an affinity opens a mastery above the school rank
  fighters: {yori: {school_rank: 1, affinity: earth}, bandit}
  script:
    - {who: yori, do: cast, spell: bark}
  expect: {rolls: {yori.spell: [{dice: 4k2, tn: 15}]}}

- name: P1 a spell that is not on the sheet is refused
  fighters: {yori, bandit}
  script:
    - {who: yori, do: cast, spell: tempest, target: bandit}
  expect: {refused: 1, code: unknown_spell}

- name: P2 a raise for speed saves an action, and the effect counts the round in which it lands
  fighters: {yori, bandit}
  script:
    - {who: yori, do: cast, spell: bark, target: yori, faster: 1, raises: 1}
    - {who: yori, do: end}
    - {who: bandit, do: end}
    - {who: yori, do: end}
    - {who: bandit, do: attack, target: yori}
    - {who: bandit, do: end}
  dice: {yori: {spell: [25]}, bandit: {attack: [9]}}
  expect: {fighters: {yori: {armor_tn: 15}}, rolls: {yori.spell: [{tn: 25}], bandit.attack: [{tn: 20}]}}

- name: P2 an improvised spell is carried on by the same command
  fighters: {yori, bandit}
  script:
    - {who: yori, do: cast, spell: {name: gust, ring: air, mastery: 2, damage: 2k2}, target: bandit}
    - {who: yori, do: end}
    - {who: bandit, do: end}
    - {who: yori, do: cast, spell: {name: gust, ring: air, mastery: 2, damage: 2k2}, target: bandit}
  dice: {yori: {spell: [15], damage: [7]}}
  expect: {fighters: {bandit: {wounds: 7}}, rolls: {yori.spell: [{dice: 4k2}]}}

- name: P3 failed rolls spend the Ring's slots, then the Void's, and another Ring keeps its own
  fighters: {yori: {void: 1}, bandit}
  script:
    - {who: yori, do: cast, spell: bark}
    - {who: yori, do: end}
    - {who: bandit, do: end}
    - {who: yori, do: cast, spell: bark}
    - {who: yori, do: end}
    - {who: bandit, do: end}
    - {who: yori, do: cast, spell: bark}
    - {who: yori, do: end}
    - {who: bandit, do: end}
    - {who: yori, do: cast, spell: ember, target: bandit}
    - {who: yori, do: end}
    - {who: bandit, do: end}
    - {who: yori, do: cast, spell: bark}
  dice: {yori: {spell: [5, 5, 5, 5]}}
  expect: {refused: 13, code: no_slot}

- name: P3 a wounded caster who fails its Willpower roll loses the spell and keeps the slot
  fighters: {yori: {void: 0, traits: {stamina: 3, willpower: 1}, wounds: 0}, bandit}
  script:
    - {who: yori, do: cast, spell: bark}
    - {who: yori, do: end}
    - {who: bandit, do: attack, target: yori}
    - {who: bandit, do: end}
    - {who: yori, do: cast, spell: bark}
  dice:  # Earth 1: nicked, so 5 + 6 + 3
    yori: {spell: [15, 15], concentration: [13]}
    bandit: {attack: [15], damage: [6]}
  expect:
    fighters: {yori: {armor_tn: 15}}
    rolls: {yori.concentration: [{dice: 1k1, tn: 14}], yori.spell: [{total: 15}, {total: 15}]}

- name: P3 a caster who holds on finishes the spell, and may boost that roll
  fighters: {yori, bandit}
  script:
    - {who: yori, do: cast, spell: bark}
    - {who: yori, do: end}
    - {who: gm, do: damage, target: yori, amount: 5}
    - {who: yori, do: boost, roll: concentration, with: void}
    - {who: bandit, do: end}
    - {who: yori, do: cast, spell: bark}
  dice: {yori: {spell: [15], concentration: [10]}}
  expect: {fighters: {yori: {armor_tn: 20}}, rolls: {yori.concentration: [{dice: 3k3, tn: 10}]}}

- name: P3 a hit that deals no wound calls for no roll
  fighters: {yori, bandit}
  script:
    - {who: yori, do: cast, spell: bark}
    - {who: yori, do: end}
    - {who: bandit, do: attack, target: yori}
    - {who: yori, do: void, use: wounds}
  dice: {yori: {spell: [15]}, bandit: {attack: [15], damage: [9]}}
  expect: {rolls: {yori.concentration: []}}

- name: P4 damage modifiers do not reach a spell, and any of its targets may spend Void
  fighters: {yori: {modifiers: [{to: damage, add: 2k2}]}, bandit, thug}
  script:
    - {who: yori, do: cast, spell: ember, target: [bandit, thug]}
    - {who: thug, do: void, use: wounds}
  dice: {yori: {spell: [10], damage: [12]}}
  expect: {fighters: {bandit: {wounds: 12}, thug: {wounds: 2}}, rolls: {yori.damage: [{dice: 3k2}]}}

- name: P4 healing stops at 0 wounds, and puts one who was Out back in the round
  fighters: {ren: {wounds: 4}, yori, aiko: {wounds: 35}, bandit}
  script:
    - {who: ren, do: end}
    - {who: yori, do: cast, spell: {name: balm, ring: water, heal: 2k2}, target: [ren, aiko]}
  dice: {aiko: {initiative: [5]}, yori: {spell: [10], damage: [9]}}
  expect: {upcoming: [yori, bandit, aiko], fighters: {ren: {wounds: 0}, aiko: {wounds: 26, status: fighting}}}

- name: P4 a condition that a spell lays ends with it, unless the target had it already
  fighters: {yori, bandit, thug: {conditions: [blinded]}}
  script:
    - {who: yori, do: cast, spell: {name: flash, ring: fire, conditions: [blinded], rounds: 1}, target: [bandit, thug]}
    - {who: yori, do: end}
    - {who: bandit, do: attack, target: yori}
    - {who: bandit, do: end}
    - {who: thug, do: end}
  dice: {yori: {spell: [10]}, bandit: {attack: [5]}}
  expect: {fighters: {bandit: {conditions: []}, thug: {conditions: [blinded]}}, rolls: {bandit.attack: [{dice: 2k1}]}}
