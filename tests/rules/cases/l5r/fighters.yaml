- name: F2 Armor TN is 5 plus 5 times Reflexes plus armour and stance, never under 5
  fighters: {ren, aiko, yori: {traits: {reflexes: 1}, stance: full_attack}, bandit: {armor: heavy}, thug: {armor: ashigaru}}
  expect:
    fighters: {ren: {armor_tn: 25}, aiko: {armor_tn: 20}, yori: {armor_tn: 5}, bandit: {armor_tn: 25}, thug: {armor_tn: 18}}

- name: F2 Armor TN is 5 plus armour when Out, and when stunned unless it would be lower
  fighters:
    ren: {wounds: 35}
    aiko:
    bandit: {armor: heavy, conditions: [stunned]}
    thug: {traits: {reflexes: 1}, armor: light, stance: full_attack, conditions: [stunned]}  # 10 + 5 − 10
  expect: {fighters: {ren: {status: out, armor_tn: 10}, bandit: {status: fighting, armor_tn: 15}, thug: {armor_tn: 5}}}

- name: F3 a stat block uses its own pools, Armor TN, Reduction and wound levels
  fighters: {ren, ogre}
  script:
    - {who: ren, do: attack, target: ogre}  # 26 − 5 = 21, in the second level
    - {who: ren, do: end}
    - {who: ogre, do: attack, target: ren, weapon: club}  # 25 + 5
  dice: {ren: {attack: [20], damage: [26]}, ogre: {attack: [30], damage: [12]}}
  expect:
    fighters: {ogre: {wounds: 21, level: grazed, armor_tn: 20, void_points: 0}, ren: {wounds: 9}}
    rolls: {ogre.initiative: [{dice: 4k3}], ogre.attack: [{dice: 5k4, tn: 30}], ogre.damage: [{dice: 6k2}]}

- name: F4 a Simple attack can be made twice, and a modifier applies only when its condition holds
  fighters:
    ren:
      attack_action: simple
      modifiers: [{name: edge, to: attack, add: 1k0, when: {weapon: katana}},
                  {name: fury, to: attack, add: 1k1, when: {stance: full_attack}}]
    bandit:
  script:
    - {who: ren, do: attack, target: bandit}
    - {who: ren, do: attack, target: bandit}
  dice: {ren: {attack: [18, 19], damage: [5, 6]}}
  expect: {fighters: {bandit: {wounds: 11}}, rolls: {ren.attack: [{dice: 6k3}, {dice: 6k3}]}}

- name: F1 a Ring is the lower of its Traits
  fighters: {ren: {traits: {reflexes: 3, awareness: 5, stamina: 4, willpower: 3}, stance: defense, wounds: 15}, bandit}
  expect: {fighters: {ren: {armor_tn: 30, level: healthy}}}

- name: F2 the dead have Armor TN 5 plus armour, whatever their stance
  fighters: {ren: {wounds: 39, stance: defense, conditions: [prone]}, aiko, bandit}
  expect: {fighters: {ren: {status: dead, armor_tn: 10}}, upcoming: [aiko, bandit]}

- name: F3 a stat block is crippled at worst, with its full penalty and no limit on its actions
  fighters: {ren, ogre: {wounds: 30, wound_levels: [{up_to: 20, penalty: 0}, {up_to: 40, penalty: 40}]}}
  script:
    - {who: ren, do: end}
    - {who: ogre, do: attack, target: ren}
  dice: {ogre: {attack: [30]}}
  expect: {fighters: {ogre: {level: crippled, armor_tn: 20, weapon: null}}, rolls: {ogre.attack: [{tn: 65}]}}

- name: F3 a stat block fights on at its last level and is dead past it
  fighters: {ren, ogre: {count: 2, wounds: 39, dice: {}}}
  script:
    - {who: gm, do: damage, target: ogre-1, amount: 1}
    - {who: gm, do: damage, target: ogre-2, amount: 2}
  expect: {fighters: {ogre-1: {status: fighting}, ogre-2: {status: dead, level: dead}}}

- name: F3 a stat block's attacks cannot be disarmed
  fighters: {ren, ogre}
  script:
    - {who: ren, do: attack, target: ogre, disarm: true}
  expect: {refused: 1, code: nothing_to_disarm}

- name: F3 a stat block may raise, adds no Strength to damage, and opposes with 2 and a warning
  fighters: {ren, ogre}
  script:
    - {who: ren, do: end}
    - {who: ogre, do: attack, target: ren, knockdown: true, increased_damage: 1}
  dice: {ogre: {attack: [40], damage: [9], contest: [9]}, ren: {contest: [9]}}
  expect:
    told: [no_strength]
    rolls: {ogre.attack: [{tn: 40}], ogre.damage: [{dice: 7k2}], ogre.contest: [{dice: 2k2}]}

- name: F3 a stat block with a Strength and Void Points uses them
  fighters: {ren, ogre: {traits: {strength: 5}, void_points: 1}}
  script:
    - {who: ren, do: attack, target: ogre, knockdown: true}
    - {who: ogre, do: boost, roll: contest, with: void}
  dice: {ren: {attack: [30], damage: [9], contest: [9]}, ogre: {contest: [9]}}
  expect: {untold: [no_strength], fighters: {ogre: {void_points: 0, wounds: 4}}, rolls: {ogre.contest: [{dice: 6k6}]}}

- name: F4 modifiers reach damage, opposed rolls, Armor TN and Reduction
  fighters:
    ren: {modifiers: [{to: damage, add: 1k1+2}, {to: contest, add: 1k0}, {to: skill, add: 3k3}]}
    bandit: {modifiers: [{to: armor_tn, add: 3}, {to: reduction, add: 4}]}
  script:
    - {who: ren, do: attack, target: bandit, knockdown: true}
  dice: {ren: {attack: [28], damage: [9], contest: [5]}, bandit: {contest: [9]}}
  expect:
    fighters: {bandit: {wounds: 7}}
    rolls: {ren.attack: [{dice: 5k3, tn: 28}], ren.damage: [{dice: 7k3, total: 11}], ren.contest: [{dice: 4k3}]}

- name: F4 modifiers reach skill and spell rolls, and free raises reach neither
  fighters:
    ren: {modifiers: [{to: skill, add: 1k1}, {to: free_raises, add: 1}]}
    yori: {modifiers: [{to: spell, add: 2}, {to: free_raises, add: 1}]}
    bandit:
  script:
    - {who: ren, do: skill, skill: defense, trait: agility, tn: 20}
    - {who: ren, do: end}
    - {who: yori, do: cast, spell: ember, target: bandit}
  dice: {yori: {spell: [7]}}
  expect: {rolls: {ren.skill: [{dice: 6k4, tn: 20}], yori.spell: [{total: 9, tn: 10}]}}

- name: F4 a wound_penalty modifier counts only once wounded, and never goes under 0
  fighters:
    ren: {modifiers: [{to: wound_penalty, add: 4}]}
    bandit: {wounds: 11, modifiers: [{to: wound_penalty, add: -5}]}
  script:
    - {who: ren, do: attack, target: bandit}
    - {who: ren, do: end}
    - {who: bandit, do: attack, target: ren}
  dice: {ren: {attack: [5]}, bandit: {attack: [5]}}
  expect: {rolls: {ren.attack: [{tn: 15}], bandit.attack: [{tn: 25}]}}

- name: F4 wounds_per_level widens every level, the first too
  fighters:
    ren: {wounds: 12, modifiers: [{to: wounds_per_level, add: 2}]}
    bandit: {wounds: 19, modifiers: [{to: wounds_per_level, add: 2}]}
  expect: {fighters: {ren: {level: healthy}, bandit: {level: grazed}}}  # 12, 18, 24

- name: F4 a modifier bound to a weapon goes with it
  fighters:
    ren: {modifiers: [{to: armor_tn, add: 5, when: {weapon: wakizashi}}]}
    bandit: {modifiers: [{to: armor_tn, add: 5, when: {weapon: yari}}]}
  script:
    - {who: ren, do: draw, weapon: wakizashi}
    - {who: ren, do: end}
    - {who: bandit, do: drop, weapon: yari}
  expect: {fighters: {ren: {armor_tn: 30}, bandit: {armor_tn: 15, weapon: null}}}
