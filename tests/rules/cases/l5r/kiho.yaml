# Kiho
- name: air_fist gives Initiative and takes Air off unarmed damage, for a Void Point and no action
  fighters: {monk: {abilities: [air_fist]}, bandit}
  script:
    - {who: monk, do: use, ability: air_fist}
    - {who: monk, do: attack, target: bandit}  # 9 − 3
  dice: {monk: {attack: [15], damage: [9]}}
  expect:
    fighters: {monk: {initiative: 27, void_points: 2, effects: [air_fist]}, bandit: {wounds: 6}}
    rolls: {monk.skill: []}

- name: air_fist ends with an armed attack, even one that misses
  fighters: {monk: {abilities: [air_fist], weapons: [tanto]}, bandit}
  script:
    - {who: monk, do: use, ability: air_fist}
    - {who: monk, do: attack, target: bandit}
  dice: {monk: {attack: [5]}}
  expect: {fighters: {monk: {initiative: 22, effects: []}}}

- name: air_fist never turns a blow into healing
  fighters: {monk: {abilities: [air_fist]}, bandit: {wounds: 5}}
  script:
    - {who: monk, do: use, ability: air_fist}
    - {who: monk, do: attack, target: bandit}  # 1 − 3
  dice: {monk: {attack: [15], damage: [1]}}
  expect: {fighters: {bandit: {wounds: 5}}}

- name: soul_of_the_four_winds adds rank and Air to Armor TN, and ends the other internal kiho
  fighters: {monk: {school_rank: 1, abilities: [air_fist, soul_of_the_four_winds]}, bandit}
  script:
    - {who: monk, do: use, ability: air_fist}
    - {who: monk, do: use, ability: soul_of_the_four_winds}  # 20 + 2 + 3
    - {end: [monk, bandit], times: 12}
  expect: {fighters: {monk: {armor_tn: 25, initiative: 22, void_points: 1, effects: [soul_of_the_four_winds]}}}

- name: soul_of_the_four_winds runs beside kiho of the other kinds, and a tattoo
  fighters: {monk: {void: 4, abilities: [soul_of_the_four_winds, embrace_the_stone, ride_the_water_dragon, way_of_the_earth, tattoo_crab]}, bandit}
  script:
    - {who: monk, do: use, ability: soul_of_the_four_winds}
    - {who: monk, do: use, ability: embrace_the_stone}
    - {who: monk, do: use, ability: ride_the_water_dragon}
    - {who: monk, do: use, ability: way_of_the_earth}
    - {who: monk, do: use, ability: tattoo_crab}
  expect:
    fighters: {monk: {void_points: 0, effects: [embrace_the_stone, ride_the_water_dragon, soul_of_the_four_winds, tattoo_crab, way_of_the_earth]}}

- name: soul_of_the_four_winds is refused with no Void Point to pay
  fighters: {monk: {void_points: 0, abilities: [soul_of_the_four_winds]}, bandit}
  script:
    - {who: monk, do: use, ability: soul_of_the_four_winds}
  expect: {refused: 1}

- name: soul_of_the_four_winds as a Simple Action is Meditation against 30, and leaves the other Simple Action
  fighters: {monk: {void_points: 0, abilities: [soul_of_the_four_winds]}, bandit}
  script:
    - {who: monk, do: use, ability: soul_of_the_four_winds, with: simple}
    - {who: monk, do: move, action: simple, distance: 1}
    - {who: monk, do: move, action: simple, distance: 1}
  dice: {monk: {skill: [30]}}
  expect: {refused: 3, fighters: {monk: {armor_tn: 25}}, rolls: {monk.skill: [{dice: 5k3, tn: 30}]}}

- name: soul_of_the_four_winds as a Complex Action takes the turn, and a failed roll leaves the old kiho running
  fighters: {monk: {abilities: [{air_fist: active}, soul_of_the_four_winds]}, bandit}
  script:
    - {who: monk, do: use, ability: soul_of_the_four_winds, with: complex}
    - {who: monk, do: move, action: simple, distance: 1}
  dice: {monk: {skill: [14]}}
  expect:
    refused: 2
    fighters: {monk: {armor_tn: 20, void_points: 3, effects: [air_fist]}}
    rolls: {monk.skill: [{tn: 15}]}

- name: soul_of_the_four_winds can be stopped, for Free
  fighters: {monk: {abilities: [{soul_of_the_four_winds: active}]}, bandit}
  script:
    - {who: monk, do: use, ability: soul_of_the_four_winds, stop: true}
    - {who: monk, do: attack, target: bandit}
  dice: {monk: {attack: [5]}}
  expect: {fighters: {monk: {armor_tn: 20, void_points: 3, effects: []}}}

- name: soul_of_the_four_winds cannot be used in Centre
  fighters: {monk: {stance: center, abilities: [soul_of_the_four_winds]}, bandit}
  script:
    - {who: monk, do: use, ability: soul_of_the_four_winds}
  expect: {refused: 1}

- name: embrace_the_stone is twice Earth of Reduction, for Earth rounds
  fighters: {monk: {rank: 4, abilities: [embrace_the_stone]}, bandit}
  script:
    - {who: monk, do: use, ability: embrace_the_stone}
    - {end: [monk, bandit, monk]}
    - {who: bandit, do: attack, target: monk}  # 9 − 4
    - {end: [bandit, monk]}
    - {who: bandit, do: attack, target: monk}  # 3
    - {who: bandit, do: end}
  dice: {bandit: {attack: [20, 20], damage: [9, 3]}}
  expect: {fighters: {monk: {wounds: 8, effects: []}}}

- name: way_of_the_earth crushes the other in a grapple each round, through armour, and nobody else
  fighters: {monk: {abilities: [way_of_the_earth]}, bandit: {armor: heavy}, thug}
  script:
    - {who: monk, do: use, ability: way_of_the_earth}
    - {who: monk, do: grapple, target: bandit}
    - {end: [monk, bandit, thug]}  # Earth 2
    - {who: monk, do: grapple, with: throw}
    - {end: [monk, bandit, thug]}
  dice: {monk: {attack: [15], contest: [20, 20]}, bandit: {contest: [5, 5]}}
  expect:
    round: 3
    fighters: {monk: {wounds: 0, effects: [way_of_the_earth]}, bandit: {wounds: 2}, thug: {wounds: 0}}

- name: way_of_the_earth works for the one who is held, too
  fighters: {monk: {abilities: [{way_of_the_earth: active}]}, bandit}
  script:
    - {who: monk, do: end}
    - {who: bandit, do: grapple, target: monk}
    - {who: bandit, do: end}
  dice: {bandit: {attack: [20]}}
  expect: {fighters: {monk: {wounds: 0}, bandit: {wounds: 2}}}

- name: flame_fist is an atemi, against doubled armour and with no damage
  fighters: {monk: {abilities: [flame_fist]}, bandit: {armor: light}}
  script:
    - {who: monk, do: attack, target: bandit, use: [flame_fist]}  # 15 + 2 × 5
    - {who: monk, do: end}
    - {who: bandit, do: attack, target: monk}  # 20 + 3 × 3
  dice: {monk: {attack: [25]}, bandit: {attack: [28]}}
  expect:
    fighters: {monk: {void_points: 2, wounds: 0}, bandit: {wounds: 0}}
    rolls: {monk.attack: [{dice: 5k3, tn: 25}], monk.damage: [], bandit.attack: [{tn: 29}]}

- name: flame_fist raises every TN of its target, for the monk's Fire in rounds
  fighters: {monk: {abilities: [flame_fist]}, bandit: {conditions: [dazed], stance: defense}}
  script:
    - {who: monk, do: attack, target: bandit, use: [flame_fist]}
    - {end: [monk, bandit]}  # recovery against 20 + 9
    - {end: [monk, bandit, monk]}
    - {who: bandit, do: skill, skill: hunting, trait: perception, tn: 10}
    - {end: [bandit, monk]}
    - {who: bandit, do: skill, skill: hunting, trait: perception, tn: 10}
  dice: {monk: {attack: [30]}, bandit: {recovery: [29]}}
  expect: {round: 4, rolls: {bandit.recovery: [{tn: 29}], bandit.skill: [{tn: 19}, {tn: 10}]}}

- name: flame_fist that misses is paid for, and does nothing
  fighters: {monk: {abilities: [flame_fist]}, bandit}
  script:
    - {who: monk, do: attack, target: bandit, use: [flame_fist]}
  dice: {monk: {attack: [14]}}
  expect: {fighters: {monk: {void_points: 2}, bandit: {effects: []}}}

- name: flame_fist is refused with a weapon
  fighters: {monk: {abilities: [flame_fist], weapons: [tanto]}, bandit}
  script:
    - {who: monk, do: attack, target: bandit, use: [flame_fist]}
  expect: {refused: 1}

- name: flame_fist is refused beside another atemi
  fighters: {monk: {abilities: [flame_fist, unbalance_the_mind]}, bandit}
  script:
    - {who: monk, do: attack, target: bandit, use: [flame_fist, unbalance_the_mind]}
  expect: {refused: 1}

- name: flame_fist by meditation costs no Void Point
  fighters: {monk: {void_points: 0, abilities: [flame_fist]}, bandit: {armor: light}}
  script:
    - {who: monk, do: attack, target: bandit, use: [{flame_fist: meditation}]}
  dice: {monk: {skill: [15], attack: [25]}}
  expect:
    fighters: {bandit: {wounds: 0, effects: [flame_fist]}}
    rolls: {monk.skill: [{dice: 5k3, tn: 15}], monk.attack: [{tn: 25}]}

- name: flame_fist whose meditation fails is a plain punch
  fighters: {monk: {abilities: [flame_fist]}, bandit: {armor: light}}
  script:
    - {who: monk, do: attack, target: bandit, use: [{flame_fist: meditation}]}  # 8 − 3
  dice: {monk: {skill: [14], attack: [20], damage: [8]}}
  expect: {fighters: {monk: {void_points: 3}, bandit: {wounds: 5, effects: []}}, rolls: {monk.attack: [{tn: 20}]}}

- name: unbalance_the_mind dazes without damage, until the usual roll is made
  fighters: {monk: {abilities: [unbalance_the_mind]}, bandit: {armor: ashigaru}}
  script:
    - {who: monk, do: attack, target: bandit, use: [unbalance_the_mind]}  # 15 + 2 × 3
    - {end: [monk, bandit]}
  dice: {monk: {attack: [21]}, bandit: {recovery: [19]}}
  expect:
    fighters: {monk: {void_points: 2}, bandit: {wounds: 0, conditions: [dazed]}}
    rolls: {monk.attack: [{tn: 21}], monk.damage: [], bandit.recovery: [{dice: 2k2, tn: 20}]}

- name: unbalance_the_mind deals no damage, whatever raises it carries, and may still knock down
  fighters: {monk: {abilities: [unbalance_the_mind]}, bandit}
  script:
    - {who: monk, do: attack, target: bandit, use: [unbalance_the_mind], feint: true, knockdown: true}
  dice: {monk: {attack: [50], contest: [20]}, bandit: {contest: [5]}}
  expect: {fighters: {bandit: {wounds: 0, conditions: [dazed, prone]}}, rolls: {monk.damage: []}}

- name: ride_the_water_dragon heals Water wounds a round, for as many rounds as the Insight Rank
  fighters: {monk: {rank: 3, school_rank: 1, wounds: 12, abilities: [ride_the_water_dragon]}, bandit}
  script:
    - {who: monk, do: use, ability: ride_the_water_dragon}
    - {end: [monk, bandit], times: 4}  # 12 − 3 × 2
  expect: {fighters: {monk: {wounds: 6, effects: []}}}

- name: U6 a kiho started by meditation heals in the Reactions of each of its rounds
  fighters: {monk: {wounds: 12, abilities: [ride_the_water_dragon]}, bandit}
  script:
    - {who: monk, do: use, ability: ride_the_water_dragon, with: complex}  # 15 + 3
    - {end: [monk, bandit], times: 3}  # 12 − 2 × 2
  dice: {monk: {skill: [18]}}
  expect:
    round: 4
    fighters: {monk: {wounds: 8, void_points: 3, effects: []}}
    rolls: {monk.skill: [{dice: 5k3, tn: 18}]}

# Tattoos
- name: tattoo_bamboo is Free, and raises Armor TN for twice the school rank in rounds
  fighters: {monk: {rank: 3, school_rank: 2, abilities: [tattoo_bamboo]}, bandit}
  script:
    - {who: monk, do: use, ability: tattoo_bamboo}  # 20 + 5 + 2 × 2
    - {who: monk, do: attack, target: bandit}
    - {end: [monk, bandit], times: 3}
    - {who: monk, do: end}
    - {who: bandit, do: attack, target: monk}
    - {who: bandit, do: end}
  dice: {monk: {attack: [5]}, bandit: {attack: [5]}}
  expect: {fighters: {monk: {armor_tn: 20, void_points: 3, effects: []}}, rolls: {bandit.attack: [{tn: 29}]}}

- name: tattoo_bamboo adds to a kiho, but not to itself
  fighters: {monk: {abilities: [tattoo_bamboo, soul_of_the_four_winds]}, bandit}
  script:
    - {who: monk, do: use, ability: tattoo_bamboo}
    - {who: monk, do: use, ability: soul_of_the_four_winds}
    - {end: [monk, bandit]}
    - {who: monk, do: use, ability: tattoo_bamboo}
    - {end: [monk, bandit], times: 3}  # round 5, the last of its second start
  expect:  # 20 + 9 + 5
    fighters: {monk: {armor_tn: 34, void_points: 2, effects: [soul_of_the_four_winds, tattoo_bamboo]}}

- name: tattoo_blaze adds Fire and school rank to unarmed damage alone, and ends the last tattoo
  fighters: {monk: {attack_action: simple, weapons: [tanto], abilities: [tattoo_bamboo, tattoo_blaze]}, fiend}
  script:
    - {who: monk, do: use, ability: tattoo_bamboo}
    - {who: monk, do: use, ability: tattoo_blaze}
    - {who: monk, do: attack, target: fiend, weapon: unarmed}
    - {who: monk, do: attack, target: fiend}
  dice: {monk: {attack: [20, 20], damage: [7, 7]}}
  expect:
    fighters: {monk: {armor_tn: 20, effects: [tattoo_blaze]}}
    rolls: {monk.damage: [{dice: 2k1, total: 12}, {total: 7}]}

- name: tattoo_crab is Earth of Reduction, once it is used
  fighters: {monk: {abilities: [tattoo_crab]}, bandit}
  script:
    - {who: monk, do: end}
    - {who: bandit, do: attack, target: monk}  # 4
    - {who: bandit, do: end}
    - {who: monk, do: use, ability: tattoo_crab}
    - {who: monk, do: end}
    - {who: bandit, do: attack, target: monk}  # 7 − 2
    - {who: bandit, do: end}
  dice: {bandit: {attack: [20, 20], damage: [4, 7]}}
  expect: {fighters: {monk: {wounds: 9, effects: [tattoo_crab]}}}

- name: tattoo_dragon is a Complex breath that burns its bearer too, and does not last
  fighters: {monk: {armor: light, modifiers: [{to: damage, add: 2k2}], abilities: [tattoo_dragon]}, bandit, fiend: {abilities: [invulnerability]}}
  script:
    - {who: monk, do: use, ability: tattoo_dragon, target: [bandit, fiend]}  # a spell's damage: no modifier, and no Invulnerability
    - {who: monk, do: move, action: simple, distance: 1}
  dice: {monk: {damage: [14]}}
  expect:
    refused: 2
    fighters: {monk: {wounds: 3, effects: []}, bandit: {wounds: 14}, fiend: {wounds: 9}}
    rolls: {monk.damage: [{dice: 3k3}]}

- name: tattoo_dragon reaches 3 m and 0.3 m a school rank, and ends the last tattoo
  fighters: {monk: {at: [0, 0], abilities: [tattoo_crab, tattoo_dragon]}, bandit: {at: [3.6, 0]}}
  script:
    - {who: monk, do: use, ability: tattoo_crab}
    - {who: monk, do: use, ability: tattoo_dragon, target: [bandit]}
  dice: {monk: {damage: [9]}}
  expect: {fighters: {monk: {effects: []}, bandit: {wounds: 9}}}

- name: tattoo_dragon reaches no further
  fighters: {monk: {at: [0, 0], abilities: [tattoo_dragon]}, bandit: {at: [3.7, 0]}}
  script:
    - {who: monk, do: use, ability: tattoo_dragon, target: [bandit]}
  expect: {refused: 1}

- name: tattoo_mantis spares its bearer the roll against Fear, beside any other tattoo
  fighters: {monk: {abilities: [tattoo_mantis, tattoo_crab]}, fiend: {fear: 3}}
  script:
    - {who: monk, do: use, ability: tattoo_crab}
    - {who: gm, do: check, fighters: [monk], fear: 5}
  expect: {fighters: {monk: {effects: [tattoo_crab]}}, rolls: {monk.fear: []}}

- name: tattoo_mountain takes school rank plus 2 off the wound penalty, down to none
  fighters: {monk: {wounds: 19, attack_action: simple, abilities: [tattoo_mountain]}, bandit}
  script:
    - {who: monk, do: use, ability: tattoo_mountain}
    - {who: monk, do: attack, target: bandit}  # 15 + 10 − 4
    - {who: gm, do: set, target: monk, wounds: 11}
    - {who: monk, do: attack, target: bandit}  # 15 + 0
  dice: {monk: {attack: [5, 5]}}
  expect: {rolls: {monk.attack: [{tn: 21}, {tn: 15}]}}

- name: tattoo_storm makes an unarmed Knockdown one raise, on four legs too
  fighters: {monk: {attack_action: simple, skills: {jiujutsu: 2, knives: 1}, weapons: [tanto], abilities: [tattoo_storm]}, bandit, fiend: {legs: 4}}
  script:
    - {who: monk, do: use, ability: tattoo_storm}
    - {who: monk, do: attack, target: bandit, weapon: unarmed, knockdown: true}  # 15 + 5
    - {who: monk, do: attack, target: bandit, knockdown: true}  # 15 + 10
    - {end: [monk, bandit, fiend]}
    - {who: monk, do: attack, target: fiend, weapon: unarmed, knockdown: true}  # 20 + 5
  dice: {monk: {attack: [5, 5, 5]}}
  expect: {rolls: {monk.attack: [{tn: 20}, {tn: 25}, {tn: 25}]}}
