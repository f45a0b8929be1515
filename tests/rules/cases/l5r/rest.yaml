# What lasts from one fight to the next, and a night's rest. Yori heals 2 × 2 + 2 a night.

- name: N1 a daily use already spent stays spent
  fighters: {ren: {abilities: [great_destiny], spent: {great_destiny: 1}}, bandit}
  script: [{who: gm, do: damage, target: ren, amount: 60}]
  expect: {fighters: {ren: {status: dead}}}

- name: N2 a night heals only so much, and restores Void and slots to those named
  fighters: {yori: {wounds: 20, void_points: 0, slots: {fire: 0, spare: 1}, conditions: [fatigued]}, bandit: {wounds: 9}}
  script: [{who: gm, do: rest, fighters: [yori]}]
  expect: {fighters: {yori: {wounds: 14, void_points: 2, slots: {fire: 3, spare: 2}, conditions: []}, bandit: {wounds: 9}}}

- name: N2 everyone rests by default, each night heals, and no round passes
  fighters: {yori: {wounds: 20}, bandit: {wounds: 9}}
  script: [{who: yori, do: act}, {qui: mj, fait: repos, nuits: 3}]
  expect: {round: 1, upcoming: [yori, bandit], fighters: {yori: {wounds: 2}, bandit: {wounds: 0}}}

- name: N2 it wakes those who are Out, reopens the fight, and leaves the dead
  fighters: {ren, bandit: {wounds: 36}, thug: {wounds: 39, void_points: 0}}
  script: [&rest {who: gm, do: rest}]
  expect: {over: false, fighters: {bandit: {wounds: 31, status: fighting}, thug: {wounds: 39, status: dead, void_points: 0}}}

- name: N2 a rest for the dead alone is refused
  fighters: {ren, bandit, thug: {wounds: 39}}
  script: [{who: gm, do: rest, fighters: [thug]}]
  expect: {refused: 1, code: not_fighting}

- name: N2 it ends effects with their conditions, a kata and Fear, but no other condition
  fighters: {ren: {abilities: [{striking_as_air: active}], conditions: [prone]}, ogre: {fear: 1}}
  script: [{who: gm, do: effect, target: ren, name: smoke, conditions: [blinded]}, *rest]
  dice: {ren: {fear: [5]}}
  expect: {fighters: {ren: {effects: [], conditions: [prone]}}, rolls: {ren.fear: [{}]}}

- name: N2 it heals before an effect that kept one alive ends
  fighters: {ren, bandit, thug}
  script:
    - {who: gm, do: effect, target: bandit, name: vigour, modifiers: [{to: healthy_wounds, add: 10}]}
    - {who: gm, do: damage, target: bandit, amount: 40}
    - *rest
  expect: {fighters: {bandit: {wounds: 35, status: out}}, untold: [dead]}

- name: N2 it gives back uses a day and a fight
  fighters: {ren: {abilities: [great_destiny, hida_bushi_4], weapons: [tetsubo], spent: {great_destiny: 1}}, bandit}
  script:
    - &blow {who: ren, do: attack, target: bandit, use: [hida_bushi_4]}
    - {who: ren, do: end}
    - &passes {who: bandit, do: end}
    - *rest
    - *blow
    - {who: gm, do: damage, target: ren, amount: 60}
  dice: {ren: {attack: [5, 5]}}
  expect: {fighters: {ren: {status: out}}}

- name: N2 the round's one Void Point stays spent
  fighters: {ren, bandit}
  script: [{who: ren, do: void, use: armor_tn}, *rest, {who: ren, do: attack, target: bandit, void: attack}]
  expect: {refused: 3, code: void_once, fighters: {ren: {void_points: 3}}}

- name: N2 quick_healer counts two more Stamina
  fighters: {yori: {wounds: 20, abilities: [quick_healer]}, bandit}
  script: [*rest]
  expect: {fighters: {yori: {wounds: 10}}}

- name: N2 permanent_wound stops it at five times Earth
  fighters: {yori: {wounds: 20, abilities: [permanent_wound]}, bandit}
  script: [{who: gm, do: rest, nights: 5}]
  expect: {fighters: {yori: {wounds: 10}}}

- name: N2 spider_monk_5 wakes with its further Void Points
  fighters: {ren: {abilities: [spider_monk_5, {taint: 4}], void_points: 0}, bandit}
  script: [*rest]
  expect: {fighters: {ren: {void_points: 7}}}

- name: N2 rejuvenating_vapors serves a target once a day
  fighters: {yori: &mists {spells: [rejuvenating_vapors]}, bandit}
  script: [&vapors {who: yori, do: cast, spell: rejuvenating_vapors, target: bandit, faster: 1}, &end {who: yori, do: end}, *passes, *vapors]
  dice: {yori: {spell: [20]}}
  expect: {refused: 4, code: had_already}

- name: N2 and again once that target has rested
  fighters: {yori: *mists, bandit}
  script: [*vapors, *end, *passes, {who: gm, do: rest, fighters: [bandit]}, *vapors]
  dice: {yori: {spell: [20, 20]}}
  expect: {rolls: {yori.spell: [{}, {}]}}
