- name: K1 a total one under the TN misses, and heavy armour raises its wearer's TN
  fighters: {ren: {armor: heavy}, bandit}
  script:
    - {who: ren, do: attack, target: bandit}
  dice: {ren: {attack: [19]}}
  expect: {fighters: {bandit: {wounds: 0}}, rolls: {ren.attack: [{dice: 5k3, total: 19, tn: 20}], ren.damage: []}}

- name: K2 Strength adds rolled dice to damage, and Reduction comes off each roll down to 0
  fighters: {ren, bandit, thug}
  script:
    - {who: ren, do: end}
    - {who: bandit, do: attack, target: ren}  # 12 − 3
    - {who: bandit, do: end}
    - {who: thug, do: attack, target: ren}  # 2 − 3
  dice: {bandit: {attack: [25], damage: [12]}, thug: {attack: [26], damage: [2]}}
  expect: {fighters: {ren: {wounds: 9}}, rolls: {bandit.damage: [{dice: 4k2, total: 12}], thug.damage: [{dice: 3k1, total: 2}]}}

- name: K3 with reduction false armour stops no wounds
  with: {options: {reduction: false}}
  fighters: {ren, bandit}
  script:
    - {who: ren, do: end}
    - {who: bandit, do: attack, target: ren}
  dice: {bandit: {attack: [25], damage: [12]}}
  expect: {fighters: {ren: {wounds: 12, armor_tn: 25}}}

- name: K4 a bow caps Strength, is −10 at 1.5 m, and loses a die for each 15 m begun past its range
  fighters: {aiko: {at: [0, 0]}, bandit: {at: [1.5, 0]}, thug: {at: [91, 0]}}
  script:
    - {who: aiko, do: attack, target: bandit}  # damage 2k2 + the yumi's 3, not Aiko's 4
    - {who: aiko, do: end}
    - {who: bandit, do: end}
    - {who: thug, do: end}
    - {who: aiko, do: attack, target: thug}  # 16 m past 75: −2k0
  dice: {aiko: {attack: [25, 14], damage: [9]}}
  expect:
    rolls: {aiko.attack: [{dice: 5k3, total: 15, tn: 15}, {dice: 3k3, total: 14, tn: 15}], aiko.damage: [{dice: 5k2}]}

- name: K4 a distance, the GM's bonus and tn_bonus count for one attack only
  fighters: {aiko, bandit}
  script:
    - {who: aiko, do: attack, target: bandit, distance: 80, bonus: 1k1, tn_bonus: 5}  # 5k3 − 1k0 + 1k1
    - {who: aiko, do: end}
    - {who: bandit, do: end}
    - {who: aiko, do: attack, target: bandit}
  dice: {aiko: {attack: [19, 14]}}
  expect: {fighters: {bandit: {wounds: 0, armor_tn: 15}}, rolls: {aiko.attack: [{dice: 5k4, tn: 20}, {dice: 5k3, tn: 15}]}}

- name: K5 Kenjutsu 5 draws for Free and adds a damage die, and Defense 5 adds 3 in Défense
  fighters: {ren: {skills: {kenjutsu: 5}}, bandit: {stance: defense, skills: {defense: 5}}}
  script:
    - {who: ren, do: draw, weapon: wakizashi}
    - {who: ren, do: attack, target: bandit}  # 15 + 2 + 5 + 3
  dice: {ren: {attack: [25], damage: [9]}}
  expect: {rolls: {ren.attack: [{dice: 8k3, tn: 25}], ren.damage: [{dice: 6k2}]}}  # 2k2 + 3k0 + 1k0

- name: K5 with masteries false skill ranks bring no extras
  with: {options: {masteries: false}}
  fighters: {ren: {skills: {kenjutsu: 5}, weapons: [wakizashi]}, bandit: {stance: defense, skills: {defense: 5}}}
  script:
    - {who: ren, do: attack, target: bandit}
  dice: {ren: {attack: [25], damage: [9]}}
  expect: {rolls: {ren.attack: [{dice: 8k3, tn: 22}], ren.damage: [{dice: 5k2}]}}

- name: K1 an unknown target is refused
  fighters: {ren, bandit}
  script:
    - {who: ren, do: attack, target: nobody}
  expect: {refused: 1, code: unknown_fighter}

- name: K1 a misspelt weapon is refused, not unreadable
  fighters: {ren, bandit}
  script:
    - {who: ren, do: attack, target: bandit, weapon: katanna}
  expect: {refused: 1, code: unknown_weapon}

- name: K1 one who is Out can be finished off, with no Void to spend
  fighters: {ren, bandit: {wounds: 35, armor: ashigaru}, thug}
  script:
    - {who: ren, do: attack, target: bandit}
    - {who: bandit, do: void, use: wounds}
  dice: {ren: {attack: [8], damage: [5]}}
  expect: {refused: 2, fighters: {bandit: {status: dead, wounds: 39}}, rolls: {ren.attack: [{tn: 8}]}}

- name: K4 a weak archer adds its own Strength, with no penalty at exactly the range
  fighters: {aiko: {traits: {reflexes: 3, strength: 1}}, bandit}
  script:
    - {who: aiko, do: attack, target: bandit, distance: 75}
  dice: {aiko: {attack: [15], damage: [5]}}
  expect: {rolls: {aiko.attack: [{dice: 5k3}], aiko.damage: [{dice: 3k2}]}}

- name: K4 a bow carries to double its range and no further
  fighters: {aiko: {weapons: [han-kyu], attack_action: simple}, bandit}
  script:
    - {who: aiko, do: attack, target: bandit, distance: 60}
    - {who: aiko, do: attack, target: bandit, distance: 60.5}
  dice: {aiko: {attack: [15], damage: [5]}}
  expect: {refused: 2, code: out_of_reach, rolls: {aiko.attack: [{dice: 3k3}], aiko.damage: [{dice: 3k2}]}}

- name: K5 Kenjutsu 7 explodes damage on 9
  fighters: {ren: {skills: {kenjutsu: 7}}, bandit}
  script:
    - {who: ren, do: attack, target: bandit}
  dice: {ren: {attack: [15], damage: [[9, 1, 1, 1, 1, 1, 1]]}}
  expect: {unreadable: must_explode}

- name: K5 Heavy Weapons 3 ignores 2 Reduction, and no more than there is
  fighters:
    ren: {skills: {heavy_weapons: 3}, weapons: [tetsubo], attack_action: simple}
    bandit: {armor: ashigaru}
    ogre:
  script:
    - {who: ren, do: attack, target: bandit}
    - {who: ren, do: attack, target: ogre}
  dice: {ren: {attack: [20, 20], damage: [9, 9]}}
  expect: {fighters: {bandit: {wounds: 9}, ogre: {wounds: 6}}, rolls: {ren.damage: [{dice: 6k3}, {dice: 6k3}]}}

- name: K5 Heavy Weapons 5 gives a free raise for Knockdown alone
  fighters: {ren: {skills: {heavy_weapons: 5}, weapons: [ono], attack_action: simple}, bandit}
  script:
    - {who: ren, do: attack, target: bandit, knockdown: true}
    - {who: ren, do: attack, target: bandit, feint: true}
  dice: {ren: {attack: [9, 9]}}
  expect: {rolls: {ren.attack: [{tn: 20}, {tn: 25}]}}

- name: K5 Jiujutsu 3 and 7 add to unarmed damage
  fighters: {ren: {skills: {jiujutsu: 3}, weapons: []}, bandit: {skills: {jiujutsu: 7}}}
  script:
    - {who: ren, do: attack, target: bandit}
    - {who: ren, do: end}
    - {who: bandit, do: attack, target: ren, weapon: unarmed}
  dice: {ren: {attack: [15], damage: [5]}, bandit: {attack: [25], damage: [5]}}
  expect: {rolls: {ren.damage: [{dice: 4k1}], bandit.attack: [{dice: 9k2}], bandit.damage: [{dice: 3k2}]}}

- name: K5 Iaijutsu 3 draws a katana for Free, and nothing else
  fighters: {ren: {skills: {iaijutsu: 3}, weapons: [wakizashi, katana]}, bandit}
  script:
    - {who: ren, do: draw, weapon: katana}
    - {who: ren, do: act, text: Bows, action: complex}
    - {who: ren, do: end}
    - {who: bandit, do: end}
    - {who: ren, do: draw, weapon: wakizashi}
    - {who: ren, do: attack, target: bandit}
  expect: {refused: 6, code: only_simple_left}

- name: K5 Defense 5 adds 3 in Esquive, outside the halving, and nothing in Attaque
  with: {options: {full_defense: half}}
  fighters: {ren: {skills: {defense: 5}, stance: full_defense}, bandit: {skills: {defense: 5}}}
  dice: {ren: {full_defense: [20]}}
  expect: {fighters: {ren: {armor_tn: 40}, bandit: {armor_tn: 15}}}
