- name: kitsuki_investigator_1 adds Perception to Armor TN
  fighters: {sora: {abilities: [kitsuki_investigator_1], traits: {reflexes: 3, perception: 4}}, brute}
  expect: {fighters: {sora: {armor_tn: 29}}}

- name: kitsuki_investigator_2 hinders a Feint or a Disarm, once for both, and no other manoeuvre
  fighters: {sora: {abilities: [kitsuki_investigator_2], school_rank: 3}, jiro: {attack_action: simple}}
  script:
    - {who: sora, do: end}
    - {who: jiro, do: attack, target: sora, feint: true}  # 25 + 10 + 15
    - {who: jiro, do: attack, target: sora, disarm: true}
    - {who: jiro, do: end}
    - {who: sora, do: end}
    - {who: jiro, do: attack, target: sora, knockdown: true}
    - {who: jiro, do: attack, target: sora, feint: true, disarm: true}
  dice: {jiro: {attack: [9, 9, 9, 9]}}
  expect: {rolls: {jiro.attack: [{tn: 50}, {tn: 55}, {tn: 35}, {tn: 65}]}}

- name: osano_wo_monk_1 keeps one more die of unarmed damage alone
  fighters: {sora: {school: osano_wo_monk}, brute}
  script:
    - {who: sora, do: attack, target: brute, weapon: unarmed}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [20, 20]}}
  expect: {rolls: {sora.damage: [{dice: 3k2}, {dice: 6k2}]}}

- name: sun_tao_ronin_1 adds Honor to Iaijutsu rolls alone
  fighters: {sora: {school: sun_tao_ronin}, brute}
  script:
    - {who: sora, do: skill, skill: iaijutsu, trait: reflexes, tn: 10}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {skill: [9], attack: [9]}}
  expect: {rolls: {sora.skill: [{total: 15}], sora.attack: [{total: 9}]}}

- name: sun_tao_ronin_1 adds it to all three rolls of a duel
  fighters: {sora: {school: sun_tao_ronin}, jiro}
  script:
    - {who: gm, do: duel, fighters: [sora, jiro]}
  dice: {sora: {assessment: [15], focus: [16], attack: [15], damage: [9]}, jiro: {assessment: [15], focus: [18]}}
  expect:
    rolls:
      sora.assessment: [{total: 21}]
      sora.focus: [{total: 25}]
      sora.attack: [{total: 24}]
      sora.damage: [{total: 9}]

- name: forest_killer_ronin_1 adds Stamina to each wound level, and to melee damage alone
  fighters: {aiko: {school: forest_killer_ronin, traits: {stamina: 3}, wounds: 13}, brute}
  script:
    - {who: aiko, do: attack, target: brute}  # Earth 2: healthy to 13, nicked to 20
    - {who: aiko, do: end}
    - {who: brute, do: end}
    - {who: gm, do: damage, target: aiko, amount: 7}
    - {who: aiko, do: attack, target: brute, weapon: unarmed}
    - {who: gm, do: damage, target: aiko, amount: 1}
  dice: {aiko: {attack: [20, 23], damage: [9, 9]}}
  expect:
    fighters: {aiko: {level: grazed}}
    rolls: {aiko.attack: [{tn: 20}, {tn: 23}], aiko.damage: [{total: 9}, {total: 12}]}

- name: tessen_ronin_1 adds War Fan to Armor TN, and frees the fan's attacks alone of their penalty
  fighters:
    sora: {school: tessen_ronin, weapons: [katana, war-fan], off_hand: war-fan, skills: {war_fan: 3}, attack_action: simple}
    brute:
  script:
    - {who: sora, do: attack, target: brute, off_hand: true}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [19, 19]}}
  expect: {fighters: {sora: {armor_tn: 30}}, rolls: {sora.attack: [{total: 19}, {total: 14}]}}

- name: tessen_ronin_1 needs the fan in a hand, either one
  fighters:
    sora: {school: tessen_ronin, weapons: [katana, war-fan], skills: {war_fan: 3}}
    nobu: {school: tessen_ronin, weapons: [war-fan], skills: {war_fan: 3}}
    brute:
  expect: {fighters: {sora: {armor_tn: 25}, nobu: {armor_tn: 23}}}

- name: yoritomo_courtier_5 adds five dice against Fear, and to no other Willpower roll
  fighters: {sora: {abilities: [yoritomo_courtier_5]}, brute: {fear: 2}}
  script:
    - {who: gm, do: check, fighters: [sora], trait: willpower, tn: 10}
  dice: {sora: {fear: [9]}}
  expect: {rolls: {sora.fear: [{dice: 7k2, total: 15, tn: 15}], sora.check: [{dice: 2k2}]}}
