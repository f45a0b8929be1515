- name: W1 the exact thresholds with Earth 2
  fighters: {ren: {wounds: 10}, aiko: {wounds: 14}, yori: {wounds: 30}, bandit: {wounds: 34}, thug}
  script:
    - {who: gm, do: damage, target: yori, amount: 8}
    - {who: gm, do: damage, target: thug, amount: 39}
  expect:
    winner: null
    upcoming: [ren, aiko, bandit]
    fighters: {ren: {level: healthy}, aiko: {level: nicked}, yori: {level: out}, bandit: {level: down}, thug: {level: dead}}

- name: W1 wound_multiplier widens every level but the first
  with: {options: {wound_multiplier: 4}}
  fighters: {ren: {wounds: 10}, aiko: {wounds: 11}, yori: {wounds: 18}, bandit: {wounds: 19}, thug: {wounds: 58}}  # 10, then 8 a level
  expect:
    fighters: {ren: {level: healthy}, aiko: {level: nicked}, yori: {level: nicked}, bandit: {level: grazed}, thug: {level: down}}

- name: W2 each level raises the TN from its first wound, and Initiative is untouched
  fighters: {ren: {wounds: 11}, aiko: {wounds: 15}, yori: {wounds: 19}, bandit: {wounds: 23}, thug: {wounds: 27}}
  script:
    - {who: ren, do: attack, target: bandit}
    - {who: ren, do: end}
    - {who: aiko, do: attack, target: bandit}
    - {who: aiko, do: end}
    - {who: yori, do: attack, target: bandit}
    - {who: yori, do: end}
    - {who: bandit, do: attack, target: yori}
    - {who: bandit, do: end}
    - {who: thug, do: attack, target: yori}
  dice: {ren: {attack: [17]}, aiko: {attack: [17]}, yori: {attack: [17]}, bandit: {attack: [17]}, thug: {attack: [17]}}
  expect:
    fighters: {yori: {level: hurt}, bandit: {level: injured}, thug: {level: crippled, initiative: 10}}
    rolls:
      ren.attack: [{total: 17, tn: 18}]
      aiko.attack: [{tn: 20}]
      yori.attack: [{tn: 25}]
      bandit.attack: [{tn: 30}]
      thug.attack: [{tn: 35}]

- name: W3 a fighter who is Down may take only Free Actions
  fighters: {ren: {wounds: 31}, bandit}
  script:
    - {who: ren, do: act, text: Calls for help, action: free}
    - {who: ren, do: attack, target: bandit}
  expect: {refused: 2}

- name: W3 a Void Point lets a fighter who is Down attack, at TN +30 and with damage unharmed
  fighters: {ren: {wounds: 31}, bandit}
  script:
    - {who: ren, do: void, use: act}
    - {who: ren, do: attack, target: bandit}
  dice: {ren: {attack: [45], damage: [9]}}
  expect: {fighters: {ren: {level: down, armor_tn: 15, void_points: 2}, bandit: {wounds: 9}}, rolls: {ren.attack: [{tn: 45}]}}

- name: W3 the Void Point lasts one turn
  fighters: {ren: {wounds: 31}, bandit}
  script:
    - {who: ren, do: void, use: act}
    - {who: ren, do: move, action: simple, distance: 1}
    - {who: ren, do: move, action: simple, distance: 1}
    - {who: ren, do: end}
    - {who: bandit, do: end}
    - {who: ren, do: move, action: simple, distance: 1}
  expect: {refused: 6, code: down}

- name: W3 one who is not Down spends no Void to act
  fighters: {ren, bandit}
  script:
    - {who: ren, do: void, use: act}
  expect: {refused: 1, code: not_down}

- name: W4 the penalty raises the TN of skills, spells and breaking free
  fighters: {ren: {wounds: 15}, yori: {wounds: 15}, bandit: {wounds: 15, conditions: [entangled]}}
  script:
    - {who: ren, do: skill, skill: defense, trait: agility, tn: 10}
    - {who: ren, do: end}
    - {who: yori, do: cast, spell: bark}
    - {who: yori, do: end}
    - {who: bandit, do: break_free, tn: 10}
  expect: {rolls: {ren.skill: [{tn: 15}], yori.spell: [{tn: 20}], bandit.recovery: [{tn: 15}]}}
