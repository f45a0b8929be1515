- name: D6 without the skill an Extra Attack may be tried, and no other raise with it
  fighters: {ren: {skills: {}}, bandit}
  script:
    - {who: ren, do: attack, target: bandit, extra_attack: true}
    - {who: ren, do: attack, target: bandit, feint: true}
  dice: {ren: {attack: [41], damage: [3]}}
  expect: {refused: 2, code: unskilled_raise, rolls: {ren.attack: [{dice: 3k3, tn: 40}]}}

- name: D6 an unskilled Extra Attack takes no Increased Damage
  fighters: {ren: {skills: {}}, bandit}
  script:
    - {who: ren, do: attack, target: bandit, extra_attack: true, increased_damage: 1}
  expect: {refused: 1, code: unskilled_raise}

- name: S2 a skill roll marked offensive counts as an attack
  fighters: {ren: {stance: full_attack}, bandit}
  script:
    - {who: ren, do: skill, skill: athletics, trait: strength, tn: 10, offensive: true}
  dice: {ren: {skill: [16]}}
  expect: {refused: null, told: [skill_succeeds]}

- name: S2 an offensive act passes, and a harmless one does not
  fighters: {ren: {stance: full_attack}, bandit}
  script:
    - {who: ren, do: act, text: shoves, action: simple, offensive: true}
    - {who: ren, do: act, text: drinks, action: simple}
  expect: {refused: 2, code: full_attack_only}

- name: S2 nobody flees in Full Attack
  fighters: {ren: {stance: full_attack}, bandit}
  script:
    - {who: ren, do: flee}
  expect: {refused: 1, code: full_attack_only}

- name: M5 steel may break the haft of a spear
  fighters: {ren, bandit}
  script:
    - {who: ren, do: attack, target: bandit, disarm: true}
    - {who: gm, do: accept}
  dice: {ren: {attack: [30], damage: [4], contest: [15]}, bandit: {contest: [9]}}
  expect: {refused: null, told: [broken]}

- name: F3 a held attack is lost to a Disarm, and the others remain
  fighters:
    ren:
    ogre: &armed {attacks: [{name: club, attack: 5k4, damage: 6k2, held: true}, {name: bite, attack: 3k2, damage: 3k1}]}
  script:
    - {who: ren, do: attack, target: ogre, disarm: true}
    - {who: ren, do: end}
    - {who: ogre, do: attack, target: ren}
    - {who: ogre, do: attack, target: ren, weapon: club, force: true}
  dice: {ren: {attack: [40], damage: [4], contest: [15]}, ogre: {contest: [9], attack: [5, 5]}}
  expect: {fighters: {ogre: {weapon: null}}, rolls: {ogre.attack: [{dice: 3k2}, {dice: 5k4}]}, told: [disarmed, forced]}

- name: F3 its owner picks a held attack up again, and nobody else
  fighters: {ren, ogre: *armed}
  script:
    - {who: ren, do: attack, target: ogre, disarm: true}
    - {who: ren, do: end}
    - {who: ogre, do: pick_up}
    - {who: ogre, do: drop}
    - {who: ogre, do: end}
    - {who: ren, do: pick_up, weapon: club}
  dice: {ren: {attack: [40], damage: [4], contest: [15]}, ogre: {contest: [9]}}
  expect: {refused: 6, code: nothing_to_pick_up, told: [picks_up]}

- name: R6 an effect that dazes anew restarts the recovery count
  fighters: {ren: {conditions: [dazed]}, bandit}
  script:
    - {who: ren, do: end}
    - {who: bandit, do: end}
    - {who: gm, do: effect, target: ren, name: thunder, conditions: [dazed]}
    - {who: ren, do: end}
    - {who: bandit, do: end}
  dice: {ren: {recovery: [5, 5]}}
  expect: {rolls: {ren.recovery: [{tn: 20}, {tn: 20}]}}

- name: R5 the slowest delayer cannot be forced to wait, since nobody is left to wait for
  fighters: {ren, bandit}
  script:
    - {who: ren, do: delay}
    - {who: bandit, do: end}
    - {who: ren, do: delay, force: true}
  expect: {refused: 3, code: last_delayer}

- name: W1 a modifier to the first level moves every later one by as much
  fighters: {ren: {modifiers: [{to: healthy_wounds, add: 4}], wounds: 14}, bandit: {modifiers: [{to: healthy_wounds, add: 4}], wounds: 19}}
  expect: {fighters: {ren: {level: healthy}, bandit: {level: grazed}}}

- name: R7 a blow between allies that waits for its dice does not put off the victory
  with: {live: true}
  fighters: {ren: {stance: attack, real_dice: true, void: 0}, aiko: {stance: attack, void: 0}, ogre: {stance: attack}}
  script:
    - {who: ren, do: dice, sum: 30}
    - {who: ren, do: attack, target: aiko}
    - {who: gm, do: damage, target: ogre, amount: 99}
  expect: {winner: samurai, turn: null, asking: [], fighters: {aiko: {wounds: 0}}}
