- name: Armour light hampers Athletics and Stealth only
  fighters: {ren, aiko: {armor: light}, bandit: {armor: ashigaru}}
  script:
    - {who: ren, do: skill, skill: stealth, trait: agility, tn: 10}
    - {who: ren, do: end}
    - {who: aiko, do: skill, skill: horsemanship, trait: agility, tn: 10}
    - {who: aiko, do: end}
    - {who: bandit, do: skill, skill: stealth, trait: agility, tn: 10}
  expect: {rolls: {ren.skill: [{tn: 15}], aiko.skill: [{tn: 10}], bandit.skill: [{tn: 10}]}}

- name: Armour heavy hampers Agility and Reflexes, bows included, but not Strength or spells
  fighters: {ren: {armor: heavy}, aiko: {armor: heavy}, yori: {armor: heavy}, bandit}
  script:
    - {who: ren, do: skill, skill: athletics, trait: strength, tn: 10}
    - {who: ren, do: end}
    - {who: aiko, do: attack, target: bandit}
    - {who: aiko, do: end}
    - {who: yori, do: cast, spell: bark}
  dice: {aiko: {attack: [9]}}
  expect: {rolls: {ren.skill: [{tn: 10}], aiko.attack: [{tn: 20}], yori.spell: [{tn: 15}]}}

- name: Armour riding gives 4 and hampers on foot, and gives 12 in the saddle
  fighters: {ren: {armor: riding}, bandit: {armor: riding, conditions: [mounted]}}
  script:
    - {who: ren, do: attack, target: bandit}
    - {who: ren, do: end}
    - {who: bandit, do: attack, target: ren}
  dice: {ren: {attack: [32], damage: [9]}, bandit: {attack: [9]}}
  expect:
    fighters: {ren: {armor_tn: 24}, bandit: {armor_tn: 27, wounds: 5}}
    rolls: {ren.attack: [{tn: 32}], bandit.attack: [{tn: 24}]}

- name: Armour of one's own has no drawback
  fighters: {ren: {armor: {tn: 10, reduction: 7}}, bandit}
  script:
    - {who: ren, do: attack, target: bandit}
    - {who: ren, do: end}
    - {who: bandit, do: attack, target: ren}
  dice: {ren: {attack: [9]}, bandit: {attack: [30], damage: [9]}}
  expect: {fighters: {ren: {armor_tn: 30, wounds: 2}}, rolls: {ren.attack: [{tn: 15}]}}

- name: Staves count the armour's bonus twice
  fighters: {ren, bandit: {skills: {staves: 1}, weapons: [bo]}}
  script:
    - {who: ren, do: end}
    - {who: bandit, do: attack, target: ren}
  dice: {bandit: {attack: [30], damage: [9]}}
  expect: {fighters: {ren: {armor_tn: 25, wounds: 6}}, rolls: {bandit.attack: [{tn: 30}], bandit.damage: [{dice: 3k2}]}}

- name: Bows a yumi is TN +10 in the saddle and a dai-kyu on foot
  fighters:
    aiko: {conditions: [mounted]}
    bandit: {weapons: [dai-kyu]}
    thug: {weapons: [dai-kyu], conditions: [mounted]}
  script:
    - {who: aiko, do: attack, target: bandit}
    - {who: aiko, do: end}
    - {who: bandit, do: attack, target: aiko}
    - {who: bandit, do: end}
    - {who: thug, do: attack, target: aiko}
  dice: {aiko: {attack: [9]}, bandit: {attack: [9]}, thug: {attack: [9]}}
  expect: {rolls: {aiko.attack: [{dice: 6k3, tn: 25}], bandit.attack: [{tn: 30}], thug.attack: [{dice: 2k2, tn: 20}]}}

- name: Arrows armor-piercing ignore the armour's TN but not its Reduction
  fighters: {aiko: {arrows: armor-piercing}, bandit: {armor: heavy}}
  script:
    - {who: aiko, do: attack, target: bandit}
  dice: {aiko: {attack: [15], damage: [9]}}
  expect: {fighters: {bandit: {wounds: 4}}, rolls: {aiko.attack: [{tn: 15}], aiko.damage: [{dice: 4k1}]}}

- name: Arrows flesh-cutter double the armour's TN and halve the range
  fighters: {aiko: {arrows: flesh-cutter, attack_action: simple}, bandit: {armor: light}}
  script:
    - {who: aiko, do: attack, target: bandit, distance: 38}
    - {who: aiko, do: attack, target: bandit, distance: 76}
  dice: {aiko: {attack: [25], damage: [9]}}
  expect: {refused: 2, rolls: {aiko.attack: [{dice: 4k3, tn: 25}], aiko.damage: [{dice: 5k3}]}}

- name: Arrows do nothing for a blow in melee
  fighters: {ren: {arrows: armor-piercing}, bandit: {armor: light}}
  script:
    - {who: ren, do: attack, target: bandit}
  dice: {ren: {attack: [20], damage: [9]}}
  expect: {rolls: {ren.attack: [{tn: 20}], ren.damage: [{dice: 6k2}]}}
