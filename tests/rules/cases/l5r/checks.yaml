# The GM's checks, and Fear.

- name: C1 those who fail take the wounds and the effect, and nobody loses a turn
  fighters: {ren: {wounds: 11}, aiko: {traits: {stamina: 3}}, bandit}
  script:
    - {who: gm, do: check, fighters: [ren, aiko], trait: stamina, tn: 20, damage: 4, name: smoke, rounds: 2, conditions: [blinded]}
  dice: {ren: {check: [22]}, aiko: {check: [20]}}
  expect:
    upcoming: [ren, aiko, bandit]
    fighters:
      ren: {wounds: 15, conditions: [blinded], effects: [smoke]}  # his armour stops none of it
      aiko: {wounds: 0, conditions: [], effects: []}
    rolls: {ren.check: [{dice: 2k2, tn: 23}], aiko.check: [{dice: 3k3, tn: 20}]}

- name: C1 a Ring is rolled alone, and Defense adds nothing to the TN
  fighters: {yori: {stance: defense}, bandit}
  script: [{who: gm, do: check, fighters: [yori], trait: fire, tn: 15}]
  expect: {rolls: {yori.check: [{dice: 3k3, tn: 15}]}}

- name: C1 a check with a skill is a skill roll for armour, fatigue and a daze
  fighters:
    ren: {skills: {athletics: 4}, armor: heavy, conditions: [fatigued]}
    bandit: {skills: {athletics: 4}, conditions: [dazed], stance: defense}
  script: [{who: gm, do: check, fighters: [ren, bandit], skill: athletics, trait: agility, tn: 15}]
  expect: {rolls: {ren.check: [{dice: 7k3, tn: 25}], bandit.check: [{dice: 3k2, tn: 15}]}}

- name: C1 a daze leaves a Trait alone
  fighters: {ren: {conditions: [dazed], stance: defense}, bandit}
  script: [{who: gm, do: check, fighters: [ren], trait: strength, tn: 15}]
  expect: {rolls: {ren.check: [{dice: 3k3}]}}

- name: C1 an unskilled check cannot explode
  fighters: {ren, bandit}
  script: [{who: gm, do: check, fighters: [bandit], skill: stealth, trait: agility, tn: 15}]
  dice: {bandit: {check: [[13, 2]]}}
  expect: {unreadable: impossible_face}

- name: C1 each may boost its own roll
  fighters: {ren, aiko, bandit}
  script:
    - {who: gm, do: check, fighters: [ren, aiko], trait: stamina, tn: 20}
    - {who: aiko, do: boost, roll: check, with: void}
  expect:
    fighters: {ren: {void_points: 3}, aiko: {void_points: 1}}
    rolls: {ren.check: [{dice: 2k2}], aiko.check: [{dice: 3k3}]}

- name: C1 conditions with no name are simply laid
  fighters: {ren, bandit}
  script: [{who: gm, do: check, fighters: [ren, ren], trait: agility, tn: 20, conditions: [prone]}]
  dice: {ren: {check: [5]}}
  expect: {fighters: {ren: {conditions: [prone], effects: []}}, rolls: {ren.check: [{total: 5}]}}

- name: C1 its effect changes rolls, and runs out
  fighters: {ren, bandit}
  script:
    - {who: gm, do: check, fighters: [ren], trait: agility, tn: 20, name: sprain, rounds: 1, modifiers: [{to: attack, add: -1k0}]}
    - {who: ren, do: attack, target: bandit}
    - {who: ren, do: end}
    - {who: bandit, do: end}
  dice: {ren: {check: [5], attack: [5]}}
  expect: {fighters: {ren: {effects: []}}, rolls: {ren.attack: [{dice: 4k3}]}, told: [effect, effect_ends]}

- name: C1 conditions that last so many rounds need no name
  fighters: {ren, bandit}
  script: [{who: gm, do: check, fighters: [ren], trait: agility, tn: 20, rounds: 2, conditions: [blinded]}]
  dice: {ren: {check: [5]}}
  expect: {fighters: {ren: {conditions: [blinded], effects: [failed_check]}}}

- name: C1 modifiers need one
  fighters: {ren, bandit}
  script: [{who: gm, do: check, fighters: [ren], trait: agility, tn: 20, modifiers: [{to: attack, add: -1k0}]}]
  expect: {unreadable: effect_name}

- name: C1 wounds given as dice are rolled for each, with none of its modifiers and no Void
  fighters: {ren: {modifiers: [{to: damage, add: 2k0}]}, aiko, bandit}
  script: [{who: gm, do: check, fighters: [ren, aiko], trait: agility, tn: 40, damage: 2k1}]
  dice: {ren: {check: [5], damage: [7]}, aiko: {check: [5], damage: [3]}}
  expect: {fighters: {ren: {wounds: 7}, aiko: {wounds: 3}}, rolls: {ren.damage: [{dice: 2k1}]}, asking: [{kind: turn}]}

- name: C1 a check can end the fight
  fighters: {ren, bandit}
  script: [{who: gm, do: check, fighters: [bandit], trait: stamina, tn: 20, damage: 36}]
  dice: {bandit: {check: [5]}}
  expect: {winner: samurai}

- name: C1 its wounds shake a caster
  fighters: {yori, bandit}
  script:
    - {who: yori, do: cast, spell: bark}
    - {who: gm, do: check, fighters: [yori], trait: stamina, tn: 20, damage: 6}
  dice: {yori: {spell: [20], check: [5]}}
  expect: {rolls: {yori.concentration: [{tn: 11}]}}

- name: C1 the fallen do not roll
  fighters: {ren, aiko: {wounds: 36}, bandit}
  script: [{who: gm, do: check, fighters: [ren, aiko], trait: stamina, tn: 20, damage: 1}]
  dice: {ren: {check: [5]}}
  expect: {fighters: {ren: {wounds: 1}, aiko: {wounds: 36}}, rolls: {aiko.check: []}}

- name: C1 a check that nobody could roll is refused
  fighters: {ren, aiko: {arrives: 2}, bandit}
  script: [{who: gm, do: check, fighters: [aiko], trait: stamina, tn: 20}]
  expect: {refused: 1, code: not_fighting}

- name: C1 after the victory the referee rolls for all
  with: {live: true}
  fighters: {ren: {stance: attack, void_points: 0}, bandit: {stance: attack, void_points: 0}}
  script:
    - {who: gm, do: remove, target: bandit}
    - {who: gm, do: set, target: ren, real_dice: true, void_points: 2}
    - {who: gm, do: check, fighters: [ren], trait: stamina, tn: 20, damage: 1k1}
  dice: {ren: {check: [5], damage: [4]}}
  expect: {winner: samurai, fighters: {ren: {wounds: 4}}}

- name: C1 after the victory it does not wait for luck
  fighters: {ren: {abilities: [{luck: 1}]}, bandit}
  script: [{who: gm, do: remove, target: bandit}, {who: gm, do: check, fighters: [ren], trait: stamina, tn: 20, damage: 3}]
  dice: {ren: {check: [5]}}
  expect: {fighters: {ren: {wounds: 3}}}

- name: C1 in a fight luck makes it again
  fighters: {ren: {abilities: [{luck: 1}]}, bandit}
  script: [{who: gm, do: check, fighters: [ren], trait: stamina, tn: 15, damage: 3}, {who: ren, do: use, ability: luck}]
  dice: {ren: {check: [5, 15]}}
  expect: {fighters: {ren: {wounds: 0}}, rolls: {ren.check: [{total: 5}, {total: 15}]}}

- name: C1 a check in the middle of an attack leaves that attack its Void Point
  with: {live: true}
  fighters: {ren: {stance: attack, void_points: 0}, bandit: {stance: attack, void_points: 0}}
  script:
    - {who: gm, do: set, target: ren, real_dice: true, void_points: 2}
    - {who: ren, do: attack, target: bandit, void: attack}
    - {who: gm, do: check, fighters: [ren], trait: stamina, tn: 20}
    - {who: ren, do: decline}
    - {who: ren, do: dice, sum: 9}
    - {who: ren, do: dice, sum: 10}
  expect:
    fighters: {ren: {void_points: 1}}
    rolls: {ren.check: [{dice: 2k2, total: 9}], ren.attack: [{dice: 6k4, total: 10}]}

- name: C1 a check is written in French
  fighters: {ren, bandit}
  script:
    - {qui: mj, fait: test, combattants: [Ren], compétence: athlétisme, trait: Force, nd: 20, dégâts: 2, nom: chute, états: [au sol]}
  dice: {ren: {test: [6]}}
  expect: {fighters: {ren: {wounds: 2, conditions: [prone], effects: [chute]}}, rolls: {ren.check: [{tn: 25}]}}

- name: C1 jet is still a free roll
  fighters: {ren, bandit}
  script: [{qui: mj, fait: jet, dés: 3g2}]
  expect: {told: [free_roll]}

- name: C1 a check needs a TN or an opponent
  fighters: {ren, bandit}
  script: [{who: gm, do: check, fighters: [ren], trait: stamina}]
  expect: {unreadable: tn_or_against}

- name: C1 a skill needs its Trait
  fighters: {ren, bandit}
  script: [{who: gm, do: check, fighters: [ren], skill: athletics, tn: 10}]
  expect: {unreadable: check_trait}

- name: C1 bishamons_blessing adds a die to Strength alone
  fighters: {ren: {abilities: [bishamons_blessing], skills: {athletics: 1}}, bandit}
  script:
    - {who: gm, do: check, fighters: [ren], trait: strength, tn: 15}
    - {who: gm, do: check, fighters: [ren], trait: strength, skill: athletics, tn: 15}
    - {who: gm, do: check, fighters: [ren], trait: strength, against: bandit}
  expect: {rolls: {ren.check: [{dice: 4k3}, {dice: 4k3}], ren.contest: [{dice: 4k3}]}}

- name: C1 chosen_by_the_oracles adds to its Ring, and not to that Ring's Traits
  fighters: {yori: {abilities: [{chosen_by_the_oracles: fire}]}, bandit}
  script:
    - {who: gm, do: check, fighters: [yori], trait: fire, tn: 15}
    - {who: gm, do: check, fighters: [yori], trait: agility, tn: 15}
    - {who: gm, do: check, fighters: [yori], trait: earth, tn: 15}
  expect: {rolls: {yori.check: [{dice: 4k4}, {dice: 3k3}, {dice: 2k2}]}}

- name: C1 friend_of_the_elements gives a free raise to its Ring's Traits, Fear included
  fighters: {ren: {abilities: [{friend_of_the_elements: earth}]}, bandit}
  script:
    - {who: gm, do: check, fighters: [ren], trait: stamina, tn: 15}
    - {who: gm, do: check, fighters: [ren], trait: earth, tn: 15}
    - {who: gm, do: check, fighters: [ren], trait: stamina, skill: defense, tn: 15}
    - {who: gm, do: check, fighters: [ren], fear: 2}
  expect: {rolls: {ren.check: [{tn: 10}, {tn: 15}, {tn: 15}], ren.fear: [{tn: 10}]}}

- name: C2 the opponent rolls once, and must beat each
  fighters: {ren, bandit, thug}
  script: [{who: gm, do: check, fighters: [bandit, thug], trait: strength, against: ren, name: cart, conditions: [prone]}]
  dice: {ren: {contest: [17]}, bandit: {contest: [17]}, thug: {contest: [16]}}
  expect:
    fighters: {bandit: {conditions: []}, thug: {conditions: [prone]}}
    rolls: {ren.contest: [{dice: 3k3, total: 17}], bandit.contest: [{dice: 2k2}], thug.contest: [{dice: 2k2}]}

- name: C2 wounds come off each total, and the opponent may roll another Trait
  fighters: {ren: {wounds: 11}, bandit: {wounds: 15}}
  script: [{who: gm, do: check, fighters: [bandit], skill: spears, trait: agility, against: Ren, against_trait: perception, damage: 1}]
  dice: {ren: {contest: [13]}, bandit: {contest: [14]}}
  expect:
    fighters: {bandit: {wounds: 16}}
    rolls: {ren.contest: [{dice: 2k2, total: 10}], bandit.contest: [{dice: 3k2, total: 9}]}

- name: C2 with contest_tie reroll, only the two who tied roll again
  with: {options: {contest_tie: reroll}}
  fighters: {ren, bandit, thug}
  script: [{who: gm, do: check, fighters: [bandit, thug], trait: strength, against: ren, conditions: [prone]}]
  dice: {ren: {contest: [17, 12]}, bandit: {contest: [17, 11]}, thug: {contest: [18]}}
  expect:
    fighters: {bandit: {conditions: [prone]}, thug: {conditions: []}}
    rolls: {ren.contest: [{total: 17}, {total: 12}], thug.contest: [{total: 18}]}

- name: C2 both sides may boost, in either order
  fighters: {ren, bandit}
  script:
    - {who: gm, do: check, fighters: [bandit], trait: strength, against: ren}
    - {who: bandit, do: boost, roll: contest, with: void}
    - {who: ren, do: boost, roll: contest, with: void}
  expect: {rolls: {ren.contest: [{dice: 4k4}], bandit.contest: [{dice: 3k3}]}}

- name: C2 both sides may boost, the opponent first
  fighters: {ren, bandit}
  script:
    - {who: gm, do: check, fighters: [bandit], trait: strength, against: ren}
    - {who: ren, do: boost, roll: contest, with: void}
    - {who: bandit, do: boost, roll: contest, with: void}
  expect: {rolls: {ren.contest: [{dice: 4k4}], bandit.contest: [{dice: 3k3}]}}

- name: C2 nobody is opposed to itself
  fighters: {ren, bandit}
  script: [{who: gm, do: check, fighters: [ren], trait: strength, against: ren}]
  expect: {refused: 1, code: self_target}

- name: C2 an opponent who is Out cannot roll
  fighters: {ren, bandit, thug: {wounds: 36}}
  script: [{who: gm, do: check, fighters: [ren], trait: strength, against: thug}]
  expect: {refused: 1, code: not_fighting}

- name: C2 frail_mind gives the other two dice in opposed Willpower, on either side
  fighters: {ren: {abilities: [frail_mind]}, bandit}
  script:
    - {who: gm, do: check, fighters: [ren], trait: willpower, against: bandit}
    - {who: gm, do: check, fighters: [bandit], trait: willpower, against: ren}
    - {who: gm, do: check, fighters: [ren], trait: stamina, against: bandit}
  expect:
    rolls: {bandit.contest: [{dice: 4k2}, {dice: 4k2}, {dice: 2k2}], ren.contest: [{dice: 2k2}, {dice: 2k2}, {dice: 2k2}]}

- name: C2 frail_mind goes by the Trait that its owner rolls
  fighters: {ren: {abilities: [frail_mind]}, bandit}
  script:
    - {who: gm, do: check, fighters: [ren], trait: willpower, against: bandit, against_trait: awareness}
    - {who: gm, do: check, fighters: [ren], trait: awareness, against: bandit, against_trait: willpower}
  expect: {rolls: {bandit.contest: [{dice: 4k2}, {dice: 2k2}]}}

- name: C3 foes roll with their Honor Rank, and failure costs dice on attack and damage
  fighters: {ren: {honor: 6.5}, aiko, bandit, ogre: {fear: 2}}
  script:
    - {who: ren, do: end}
    - {who: aiko, do: attack, target: ogre}
  dice: {ren: {fear: [9]}, aiko: {fear: [14], attack: [25], damage: [12]}}
  expect:
    fighters: {ren: {effects: []}, aiko: {effects: [fear]}, ogre: {wounds: 7}}
    rolls:
      ren.fear: [{dice: 2k2, total: 15, tn: 15}]
      aiko.fear: [{dice: 2k2, total: 14, tn: 15}]
      bandit.fear: []
      aiko.attack: [{dice: 3k3}]
      aiko.damage: [{dice: 3k2}]

- name: C3 the roll comes after Initiative, with the wound penalty, and may be boosted
  fighters: {ren: {wounds: 15}, ogre: {fear: 2}}
  script: [{who: ren, do: boost, roll: fear, with: void}]
  dice: {ren: {fear: [19]}}
  expect:
    fighters: {ren: {void_points: 2, effects: [fear]}}
    rolls: {ren.initiative: [{dice: 5k3}], ren.fear: [{dice: 3k3, tn: 20}]}

- name: C3 only the highest Fear is rolled against, and only once
  fighters: {ren, bandit: {fear: 1}, ogre: {fear: 3}}
  script: [{who: ren, do: end}, {who: bandit, do: end}, {who: ogre, do: end}, {who: gm, do: remove, target: ogre}]
  dice: {ren: {fear: [19]}}
  expect: {round: 2, fighters: {ren: {effects: []}}, rolls: {ren.fear: [{tn: 20}]}}

- name: C3 each side rolls against the other's Fear
  fighters: {ren: {fear: 1}, aiko, ogre: {fear: 2}}
  expect: {rolls: {ren.fear: [{tn: 15}], aiko.fear: [{tn: 15}], ogre.fear: [{dice: 2k2, tn: 10}]}}

- name: C3 a late source is faced when it arrives
  fighters: {ren, bandit, ogre: {fear: 2, arrives: 2}}
  script: [{who: ren, do: attack, target: bandit}, {who: ren, do: end}, {who: bandit, do: end}]
  dice: {ren: {attack: [5], fear: [5]}}
  expect: {fighters: {ren: {effects: [fear]}}, rolls: {ren.attack: [{dice: 5k3}], ren.fear: [{tn: 15}]}}

- name: C3 a late foe rolls on arriving, and nobody else again
  fighters: {ren, aiko: {arrives: 2}, ogre: {fear: 2}}
  script: [{who: ren, do: end}, {who: ogre, do: end}]
  dice: {ren: {fear: [20]}, aiko: {fear: [5]}}
  expect: {rolls: {ren.fear: [{tn: 15}], aiko.initiative: [{dice: 4k3}], aiko.fear: [{tn: 15}]}}

- name: C3 a source that the GM adds in mid-turn is faced at once
  fighters: {ren, bandit}
  script:
    - {who: ren, do: act, action: free}
    - {who: gm, do: add, fighter: {name: Oni, side: bandits, peur: 1}}
    - {who: ren, do: attack, target: bandit}
  dice: {ren: {fear: [5]}}
  expect: {rolls: {ren.attack: [{dice: 4k3}]}}

- name: C3 a hidden source frightens nobody
  fighters: {ren, ogre: {fear: 2, hidden: true}}
  expect: {rolls: {ren.fear: []}}

- name: C3 a source is faced once revealed, and not again for hiding in between
  fighters: {ren, ogre: {fear: 2, hidden: true}}
  script:
    - {who: gm, do: set, target: ogre, hidden: false}
    - {who: gm, do: set, target: ogre, hidden: true}
    - {who: gm, do: set, target: ogre, hidden: false}
  dice: {ren: {fear: [5]}}
  expect: {fighters: {ren: {effects: [fear]}}, rolls: {ren.fear: [{tn: 15}]}}

- name: C3 a higher Fear is rolled against, with the penalty of the first
  fighters: {ren: {traits: {willpower: 4}}, ogre: {fear: 1}}
  script: [{who: gm, do: set, target: ogre, fear: 2}, {who: ren, do: attack, target: ogre}]
  dice: {ren: {fear: [5, 15]}}
  expect: {rolls: {ren.fear: [{dice: 4k4, tn: 10}, {dice: 3k3, tn: 15}], ren.attack: [{dice: 3k2}]}}

- name: C3 one who was Out rolls when it is healed
  fighters: {ren, aiko: {wounds: 36}, ogre: {fear: 1}}
  script: [{who: gm, do: heal, target: aiko, amount: 36}]
  expect: {rolls: {aiko.fear: [{tn: 10}]}}

- name: C3 real dice are waited for
  with: {live: true}
  fighters: {ren: {stance: attack, void_points: 0, honor: 3}, ogre: {stance: attack, fear: 2, hidden: true}}
  script:
    - {who: gm, do: set, target: ren, real_dice: true}
    - {who: gm, do: set, target: ogre, hidden: false}
    - {who: ren, do: dice, faces: [6, 5]}
  expect: {fighters: {ren: {effects: [fear]}}, rolls: {ren.fear: [{total: 14}]}}

- name: C3 a source that is gone before the dice fall is not rolled against
  with: {live: true}
  fighters: {ren: {stance: attack}, bandit: {stance: attack, void_points: 0}, ogre: {stance: attack, fear: 2}}
  script: [{who: ren, do: decline}, {who: gm, do: remove, target: ogre}, {who: ren, do: decline}]
  expect: {turn: ren, rolls: {ren.fear: []}}

- name: C3 tattoo_mantis and undead make no roll, even at the GM's call
  fighters: {ren: {abilities: [tattoo_mantis]}, aiko: {abilities: [undead]}, yori, ogre: {fear: 1}}
  script: [{who: gm, do: check, fighters: [ren, aiko], fear: 3}]
  expect: {rolls: {ren.fear: [], aiko.fear: [], yori.fear: [{tn: 10}]}, told: [fearless]}

- name: C3 yoritomo_courtier_5 and paragon_courage add dice against Fear alone
  fighters: {ren: {abilities: [yoritomo_courtier_5]}, aiko: {abilities: [paragon_courage]}, ogre: {fear: 1}}
  script: [{who: gm, do: check, fighters: [ren, aiko], trait: willpower, tn: 10}]
  dice: {ren: {fear: [15]}, aiko: {fear: [15]}}
  expect: {rolls: {ren.fear: [{dice: 7k2}], aiko.fear: [{dice: 3k3}], ren.check: [{dice: 2k2}], aiko.check: [{dice: 2k2}]}}

- name: C3 courage_of_the_seven_thunders adds five dice, but not for the tainted
  fighters: {yori: {spells: [courage_of_the_seven_thunders], dice: {initiative: [30]}}, ren, aiko: {tags: [tainted]}, bandit}
  script:
    - {who: yori, do: cast, spell: courage_of_the_seven_thunders, target: [ren, aiko]}
    - {who: gm, do: check, fighters: [ren, aiko], fear: 1}
  dice: {yori: {spell: [15]}}
  expect: {rolls: {ren.fear: [{dice: 7k2}], aiko.fear: [{dice: 2k2}]}}

- name: C4 Fear ends when its source is removed
  fighters: {ren, bandit, ogre: {fear: 2}}
  script: [{who: gm, do: remove, target: ogre}, {who: ren, do: attack, target: bandit}]
  dice: {ren: {fear: [10], attack: [12]}}
  expect: {fighters: {ren: {effects: []}}, rolls: {ren.attack: [{dice: 5k3}]}, told: [calms_down]}

- name: C4 Fear ends between the blow that fells its source and the second attack
  fighters: {ren, bandit, ogre: {fear: 2, wounds: 40}}
  script: [{who: ren, do: attack, target: ogre, extra_attack: true}, {who: ren, do: attack, target: bandit}]
  dice: {ren: {fear: [10], attack: [50, 5], damage: [10]}}
  expect: {rolls: {ren.attack: [{dice: 3k3}, {dice: 5k3}]}}

- name: C4 Fear ends when its source yields or changes sides
  fighters: {ren, aiko: {side: others}, bandit: {fear: 2}, thug}
  script: [{who: gm, do: set, target: bandit, side: samurai}]
  dice: {ren: {fear: [10]}, aiko: {fear: [10]}, thug: {fear: [20]}}
  expect: {fighters: {ren: {effects: []}, aiko: {effects: [fear]}}, rolls: {thug.fear: [{tn: 15}]}}

- name: C4 a source that is Out and then healed frightens nobody again
  fighters: {ren, bandit: {fear: 2}, thug}
  script: [{who: gm, do: damage, target: bandit, amount: 36}, {who: gm, do: heal, target: bandit, amount: 36}]
  dice: {ren: {fear: [10]}}
  expect: {fighters: {ren: {effects: []}}, rolls: {ren.fear: [{tn: 15}]}}

- name: C4 another foe with as much Fear keeps it up
  fighters: {ren, bandit: {fear: 2}, ogre: {fear: 2}}
  script: [{who: gm, do: remove, target: bandit}]
  dice: {ren: {fear: [10]}}
  expect: {fighters: {ren: {effects: [fear]}}}

- name: C4 only the worst counts, and the lesser outlasts it
  fighters: {ren: {skills: {kenjutsu: 2}, attack_action: simple}, bandit: {fear: 1}, ogre: {fear: 2, hidden: true}}
  script:
    - {who: gm, do: set, target: ogre, hidden: false}
    - {who: ren, do: attack, target: bandit}
    - {who: gm, do: remove, target: ogre}
    - {who: ren, do: attack, target: bandit}
  dice: {ren: {fear: [5, 5], attack: [5, 5]}}
  expect: {fighters: {ren: {effects: [fear]}}, rolls: {ren.attack: [{dice: 3k3}, {dice: 4k3}]}}

- name: C4 it costs dice on spells, their damage, Full Defense and checks
  fighters: {yori, ogre: {fear: 1}}
  script:
    - {who: yori, do: cast, spell: ember, target: ogre}
    - {who: yori, do: end}
    - {who: ogre, do: end}
    - {who: yori, do: stance, stance: full_defense}
    - {who: gm, do: check, fighters: [yori], trait: fire, tn: 10}
  dice: {yori: {fear: [5], spell: [15]}}
  expect:
    rolls: {yori.spell: [{dice: 4k3}], yori.damage: [{dice: 2k2}], yori.full_defense: [{dice: 1k1}], yori.check: [{dice: 2k2}]}

- name: C4 the GM's Fear needs no source, and outlasts any
  fighters: {ren, bandit, ogre: {fear: 3}}
  script:
    - {who: gm, do: check, fighters: [ren], fear: 1}
    - {who: gm, do: remove, target: ogre}
    - {who: ren, do: attack, target: bandit}
  dice: {ren: {fear: [10, 5]}}
  expect: {fighters: {ren: {effects: [fear]}}, rolls: {ren.fear: [{tn: 20}, {tn: 10}], ren.attack: [{dice: 4k3}]}}

- name: C4 Fear is dispelled by its French name, and is not rolled for again
  fighters: {ren, ogre: {fear: 2}}
  script: [{who: gm, do: check, fighters: [ren], peur: 1}, {who: gm, do: dispel, target: ren, name: Peur}]
  dice: {ren: {fear: [10, 5]}}
  expect: {fighters: {ren: {effects: []}}, rolls: {ren.fear: [{}, {}]}}

- name: C4 a GM's effect called fear is only a name
  fighters: {ren, bandit, ogre: {fear: 1}}
  script:
    - {who: gm, do: effect, target: ren, name: fear}
    - {who: gm, do: remove, target: ogre}
    - {who: ren, do: attack, target: bandit}
  dice: {ren: {fear: [20]}}
  expect: {fighters: {ren: {effects: [fear]}}, rolls: {ren.attack: [{dice: 5k3}]}}

- name: C4 on a failure by 15, and not by 14, the GM may have the fighter flee
  fighters: {ren, aiko, ogre: {fear: 3}}
  script: [{who: gm, do: accept}]
  dice: {ren: {fear: [6]}, aiko: {fear: [5]}}
  expect: {upcoming: [ren, ogre], fighters: {ren: {status: fighting, effects: [fear]}, aiko: {status: fled}}}

- name: C4 the GM is asked of each in the order listed
  fighters: {ren, aiko, yori, ogre: {fear: 3}}
  script: [{who: gm, do: decline}, {who: gm, do: accept}]
  dice: {ren: {fear: [2]}, aiko: {fear: [2]}, yori: {fear: [2]}}
  expect: {fighters: {ren: {status: fighting}, aiko: {status: fled}, yori: {status: fighting}}}

- name: C4 the wound penalty counts in the margin, and the last to flee loses the fight
  fighters: {ren: {wounds: 19}, bandit}
  script: [{who: gm, do: check, fighters: [ren], fear: 1}, {who: gm, do: accept}]
  dice: {ren: {fear: [5]}}
  expect: {winner: bandits, told: [panics]}

- name: C4 undoing a flight asks again
  fighters: {ren, aiko, ogre: {fear: 3}}
  script: [{who: gm, do: accept}, {who: gm, do: undo}, {who: gm, do: decline}]
  dice: {ren: {fear: [2]}, aiko: {fear: [20]}}
  expect: {turn: ren, fighters: {ren: {status: fighting, effects: [fear]}}}

- name: C4 Fear takes no Trait or TN
  fighters: {ren, bandit}
  script: [{who: gm, do: check, fighters: [ren], fear: 2, tn: 30}]
  expect: {unreadable: fear_alone}
