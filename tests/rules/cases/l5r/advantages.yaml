# Advantages
- name: bishamons_blessing adds a die to Strength alone, opposed or not, and none to a skill
  fighters: {hero: {abilities: [bishamons_blessing]}, bandit}
  script:
    - {who: hero, do: attack, target: bandit, knockdown: true}
    - {end: [hero, bandit]}
    - {who: hero, do: skill, skill: kenjutsu, trait: strength, tn: 10}
    - {end: [hero, bandit]}
    - {who: gm, do: condition, target: hero, add: entangled}
    - {who: hero, do: break_free}
  dice: {hero: {attack: [25], damage: [5], contest: [5]}, bandit: {contest: [9]}}
  expect:
    rolls: {hero.contest: [{dice: 4k3}], hero.damage: [{dice: 6k2}], hero.skill: [{dice: 5k3}], hero.recovery: [{dice: 4k3}]}

- name: bishamons_blessing adds a damage die to three raises of Increased Damage, not to two
  fighters: {hero: {attack_action: simple, abilities: [bishamons_blessing]}, fiend}
  script:
    - {who: hero, do: attack, target: fiend, increased_damage: 3}  # 6k2 + 3k0 + 1k0
    - {who: hero, do: attack, target: fiend, increased_damage: 2, raises: 1}
  dice: {hero: {attack: [35, 35], damage: [9, 9]}}
  expect: {rolls: {hero.damage: [{dice: 10k2}, {dice: 8k2}]}}

- name: bishamons_blessing does not count a free raise
  fighters: {hero: {modifiers: [{to: free_raises, add: 1}], abilities: [bishamons_blessing]}, fiend}
  script:
    - {who: hero, do: attack, target: fiend, increased_damage: 3}
  dice: {hero: {attack: [30], damage: [9]}}
  expect: {rolls: {hero.attack: [{tn: 30}], hero.damage: [{dice: 9k2}]}}

- name: chosen_by_the_oracles adds 1k1 to its own Ring alone, and not to a casting
  fighters: {sage: {abilities: [{chosen_by_the_oracles: earth}], spells: [armor_of_earth]}, bandit: {abilities: [{chosen_by_the_oracles: fire}]}}
  script:
    - {who: sage, do: cast, spell: armor_of_earth}
    - {who: gm, do: condition, target: sage, add: dazed}
    - {who: gm, do: condition, target: bandit, add: dazed}
    - {end: [sage, bandit]}
  expect: {rolls: {sage.spell: [{dice: 6k3}], sage.recovery: [{dice: 4k4}], bandit.recovery: [{dice: 2k2}]}}

- name: crab_hands makes an unlearned weapon skill 1, raises included, and leaves other skills alone
  fighters: {hero: {weapons: [yari, katana], abilities: [crab_hands]}, bandit}
  script:
    - {who: hero, do: attack, target: bandit, increased_damage: 1}
    - {end: [hero, bandit]}
    - {who: hero, do: skill, skill: athletics, trait: agility, tn: 10}
    - {who: hero, do: end}
    - {who: bandit, do: end}
    - {who: hero, do: draw, weapon: katana}
    - {end: [hero, bandit]}
    - {who: hero, do: attack, target: bandit}
  dice: {hero: {attack: [5, 5]}}
  expect: {rolls: {hero.attack: [{dice: 4k3, tn: 20}, {dice: 5k3}], hero.skill: [{dice: 3k3}]}}

- name: friend_of_the_elements gives a free raise to its Ring's Traits alone, not to the Ring or a skill
  fighters: {hero: {conditions: [entangled], abilities: [{friend_of_the_elements: water}]}, bandit: {abilities: [{friend_of_the_elements: earth}]}}
  script:
    - {who: hero, do: break_free}  # 20 − 5
    - {who: gm, do: condition, target: bandit, add: dazed}
    - {end: [hero, bandit]}
    - {who: hero, do: skill, skill: kenjutsu, trait: strength, tn: 10}
  dice: {hero: {recovery: [15]}}
  expect: {rolls: {hero.recovery: [{tn: 15}], hero.skill: [{tn: 10}], bandit.recovery: [{tn: 20}]}}

- name: friend_of_the_elements helps a check of either Trait, and no other
  fighters: {hero: {abilities: [{friend_of_the_elements: earth}]}, bandit}
  script:
    - {who: gm, do: check, fighters: [hero], trait: stamina, tn: 20}
    - {who: gm, do: check, fighters: [hero], trait: willpower, tn: 20}
    - {who: gm, do: check, fighters: [hero], trait: agility, tn: 20}
    - {who: hero, do: end}
  expect: {rolls: {hero.check: [{tn: 15}, {tn: 15}, {tn: 20}]}}

- name: great_destiny stops a killing blow at the last wound of Out
  fighters: {hero, bandit: {void_points: 0, wounds: 30, abilities: [great_destiny]}, thug}
  script:
    - {who: hero, do: attack, target: bandit}
  dice: {hero: {attack: [15], damage: [25]}}
  expect: {fighters: {bandit: {wounds: 38, status: out}}}

- name: great_destiny saves once a day, and is not spent on a blow that does not kill
  fighters: {hero: {attack_action: simple}, bandit: {void_points: 0, wounds: 30, abilities: [great_destiny]}, thug}
  script:
    - {who: hero, do: attack, target: bandit}  # 36
    - {who: hero, do: attack, target: bandit}  # 38, not 46
    - {end: [hero, thug]}
    - {who: hero, do: attack, target: bandit}  # 38 + 4
  dice: {hero: {attack: [15, 15, 15], damage: [6, 10, 4]}}
  expect: {fighters: {bandit: {wounds: 42, status: dead}}}

- name: great_potential lifts the cap on raises to its skill
  fighters: {hero: {attack_action: simple, skills: {kenjutsu: 4}, abilities: [{great_potential: kenjutsu}]}, bandit}
  with: {options: {raise_cap: void}}
  script:
    - {who: hero, do: attack, target: bandit, increased_damage: 4}
    - {who: hero, do: attack, target: bandit, increased_damage: 5}
  dice: {hero: {attack: [5]}}
  expect: {refused: 2, rolls: {hero.attack: [{tn: 35}]}}

- name: great_potential leaves another skill's cap at Void
  fighters: {hero: {skills: {kenjutsu: 4, spears: 4}, abilities: [{great_potential: spears}]}, bandit}
  with: {options: {raise_cap: void}}
  script:
    - {who: hero, do: attack, target: bandit, increased_damage: 3}
  expect: {refused: 1}

- name: great_potential never lowers the cap, and serves any skill
  fighters: {hero: {void: 3, skills: {athletics: 4, kenjutsu: 1}, abilities: [{great_potential: athletics}]}, monk: {abilities: [{great_potential: jiujutsu}]}, bandit}
  with: {options: {raise_cap: void}}
  script:
    - {who: hero, do: skill, skill: athletics, trait: agility, tn: 10, raises: 4}
    - {who: hero, do: end}
    - {who: monk, do: attack, target: bandit, increased_damage: 3}
  dice: {monk: {attack: [5]}}
  expect: {rolls: {hero.skill: [{tn: 30}], monk.attack: [{tn: 30}]}}

- name: hands_of_stone keeps one more die of unarmed damage alone
  fighters: {hero: {attack_action: simple, abilities: [hands_of_stone]}, fiend}
  script:
    - {who: hero, do: attack, target: fiend, weapon: unarmed}
    - {who: hero, do: attack, target: fiend}
  dice: {hero: {attack: [20, 20], damage: [9, 9]}}
  expect: {rolls: {hero.damage: [{dice: 3k2}, {dice: 6k2}]}}

- name: hands_of_stone serves a blow in a grapple
  fighters: {monk: {abilities: [hands_of_stone]}, bandit}
  script:
    - {who: monk, do: grapple, target: bandit}
    - {end: [monk, bandit]}
    - {who: monk, do: grapple, with: hit}
  dice: {monk: {attack: [15], contest: [20, 20], damage: [6]}, bandit: {contest: [5, 5]}}
  expect: {rolls: {monk.damage: [{dice: 2k2}]}}

- name: jurojins_blessing adds two dice against poison, and to no other check
  fighters: {sage: {void_points: 0, abilities: [jurojins_blessing], spells: [strike_of_the_tsunami]}, fiend: {abilities: [{poison: {tn: 20, damage: 2, rounds: 2}}]}}
  script:
    - {who: sage, do: end}
    - {who: fiend, do: attack, target: sage}
    - {who: gm, do: check, fighters: [sage], trait: stamina, tn: 10}
  dice: {fiend: {attack: [15], damage: [5]}}
  expect: {rolls: {sage.check: [{dice: 5k3}, {dice: 3k3}]}}

- name: kharmic_tie_1 adds 1k1 to the attacks that it is ticked on, as many a day as its value
  fighters: {hero: {attack_action: simple, abilities: [{kharmic_tie_1: 2}]}, bandit}
  script:
    - {who: hero, do: attack, target: bandit, use: [kharmic_tie_1]}
    - {who: hero, do: attack, target: bandit}
    - {end: [hero, bandit]}
    - {who: hero, do: attack, target: bandit, use: [kharmic_tie_1]}
    - {who: hero, do: attack, target: bandit, use: [kharmic_tie_1]}
  dice: {hero: {attack: [5, 5, 5]}}
  expect: {refused: 6, rolls: {hero.attack: [{dice: 6k4}, {dice: 5k3}, {dice: 6k4}]}}

- name: large adds a damage die with a large melee weapon, but not with a sword or a bow
  fighters: {hero: {abilities: [large]}, bandit: {abilities: [large]}, bowman: {abilities: [large]}}
  script:
    - {who: hero, do: attack, target: bandit}
    - {who: hero, do: end}
    - {who: bandit, do: attack, target: hero}
    - {who: bandit, do: end}
    - {who: bowman, do: attack, target: hero}
  dice: {hero: {attack: [15], damage: [3]}, bandit: {attack: [20], damage: [3]}, bowman: {attack: [20], damage: [3]}}
  expect: {rolls: {hero.damage: [{dice: 6k2}], bandit.damage: [{dice: 5k2}], bowman.damage: [{dice: 4k2}]}}

- name: large and strength_of_the_earth are passive
  fighters: {sage: {wounds: 22, armor: heavy, skills: {heavy_weapons: 2}, weapons: [tetsubo], abilities: [large, strength_of_the_earth]}, bandit}
  script:
    - {who: sage, do: attack, target: bandit}  # 15 + armour 5 + (grazed 5 − 3); damage 8k3 + 1k0
  dice: {sage: {attack: [22], damage: [14]}}
  expect: {fighters: {bandit: {wounds: 14}}, rolls: {sage.attack: [{tn: 22}], sage.damage: [{dice: 9k3}]}}

- name: leadership lends an ally school rank plus 1k1 of Initiative
  fighters: {hero: {abilities: [leadership]}, monk, bandit}
  script:
    - {end: [hero, monk, bandit]}
    - {who: hero, do: use, ability: leadership, target: monk}  # 22 + 2 + 7
  dice: {hero: {initiative: [24, 7]}}
  expect: {round: 2, upcoming: [monk, hero, bandit], fighters: {monk: {initiative: 31}, hero: {initiative: 24}}}

- name: leadership lasts for the next round alone
  fighters: {hero: {abilities: [leadership]}, monk, bandit}
  script:
    - {end: [hero, monk, bandit]}
    - {who: hero, do: use, ability: leadership, target: monk}
    - {end: [monk, hero, bandit]}
    - {who: hero, do: decline}
  dice: {hero: {initiative: [24, 7]}}
  expect: {round: 3, upcoming: [hero, monk, bandit], fighters: {monk: {initiative: 22}}}

- name: leadership is not for a foe
  fighters: {hero: {abilities: [leadership]}, monk, bandit}
  script:
    - {end: [hero, monk, bandit]}
    - {who: hero, do: use, ability: leadership, target: bandit}
  expect: {refused: 4}

- name: leadership is not for the leader
  fighters: {hero: {abilities: [leadership]}, monk, bandit}
  script:
    - {end: [hero, monk, bandit]}
    - {who: hero, do: use, ability: leadership, target: hero}
  expect: {refused: 4}

- name: luck makes a roll again, and the higher total stands
  fighters: {hero: {abilities: [luck]}, bandit}
  script:
    - {who: hero, do: attack, target: bandit}  # 9 misses 15
    - {who: hero, do: use, ability: luck}  # 17 hits
  dice: {hero: {attack: [9, 17], damage: [8]}}
  expect: {fighters: {bandit: {wounds: 8}}, rolls: {hero.attack: [{total: 9, tn: 15}, {total: 17, tn: 15}]}}

- name: luck keeps the first total when it is the higher, on damage too, and has as many uses as its value
  fighters: {hero: {attack_action: simple, abilities: [{luck: 2}]}, bandit}
  script:
    - {who: hero, do: attack, target: bandit}
    - {who: hero, do: decline}
    - {who: hero, do: use, ability: luck}  # 12, not 5
    - {who: hero, do: attack, target: bandit}
    - {who: hero, do: use, ability: luck}
    - {who: hero, do: use, ability: luck}
  dice: {hero: {attack: [15, 9, 8], damage: [12, 5]}}
  expect:
    refused: 6
    fighters: {bandit: {wounds: 12}}
    rolls: {hero.attack: [{total: 15}, {total: 9}, {total: 8}]}

- name: luck serves a roll against Fear
  fighters: {hero: {void_points: 0, abilities: [luck]}, fiend: {fear: 2}}
  script:
    - {who: hero, do: decline}  # its Initiative
    - {who: hero, do: use, ability: luck}
  dice: {hero: {fear: [8, 15]}}
  expect: {fighters: {hero: {effects: []}}, rolls: {hero.fear: [{total: 8}, {total: 15}]}}

- name: luck serves Initiative
  fighters: {hero: {abilities: [luck]}, bandit}
  script:
    - {who: hero, do: use, ability: luck}
  dice: {hero: {initiative: [10, 19]}}
  expect: {turn: hero, fighters: {hero: {initiative: 19}}}

- name: luck serves an opposed roll made out of turn
  fighters: {hero, bandit: {void_points: 0, abilities: [luck]}}
  script:
    - {who: hero, do: attack, target: bandit, knockdown: true}
    - {who: bandit, do: use, ability: luck}
  dice: {hero: {attack: [25], damage: [5], contest: [12]}, bandit: {contest: [8, 13]}}
  expect:
    fighters: {bandit: {conditions: []}}
    rolls: {hero.contest: [{total: 12}], bandit.contest: [{total: 8}, {total: 13}]}

- name: luck serves a casting
  fighters: {sage: {abilities: [luck], spells: [cloak_of_the_miya]}, bandit}
  script:
    - {who: sage, do: cast, spell: cloak_of_the_miya, faster: 1}
    - {who: sage, do: use, ability: luck}
  dice: {sage: {spell: [12, 20]}}
  expect: {fighters: {sage: {effects: [cloak_of_the_miya], slots: {water: 4}}}}

- name: luck serves a duel's Focus
  fighters: {hero: {skills: {iaijutsu: 2}, void_points: 0, abilities: [luck]}, bandit: {void_points: 0, weapons: [katana]}}
  script:
    - {who: gm, do: duel, fighters: [hero, bandit]}
    - {who: hero, do: decline}  # its Assessment
    - {who: hero, do: use, ability: luck}
  dice: {hero: {assessment: [10], focus: [10, 25], attack: [30], damage: [5]}, bandit: {assessment: [10], focus: [18]}}
  expect: {duel: {first: hero, winner: hero}, rolls: {hero.focus: [{total: 12}, {total: 27}]}}

- name: N1 a day's uses come back with a night's rest
  fighters: {hero: {attack_action: simple, abilities: [kharmic_tie_1]}, bandit}
  script:
    - {who: hero, do: attack, target: bandit, use: [kharmic_tie_1]}
    - {who: gm, do: rest}
    - {who: hero, do: attack, target: bandit, use: [kharmic_tie_1]}
    - {end: [hero, bandit]}
    - {who: hero, do: attack, target: bandit, use: [kharmic_tie_1]}
  dice: {hero: {attack: [5, 5]}}
  expect: {refused: 6, rolls: {hero.attack: [{dice: 6k4}, {dice: 6k4}]}}

- name: magic_resistance raises a spell's TN by 3 a point, the highest among the targets, and an ally's too
  fighters: {sage: {spells: [the_fires_that_cleanse, fires_of_purity]}, hero: {abilities: [magic_resistance]}, bandit: {abilities: [{magic_resistance: 2}]}}
  script:
    - {who: sage, do: cast, spell: the_fires_that_cleanse, target: [hero, bandit]}  # 10 + 6
    - {end: [sage, hero, bandit]}
    - {who: sage, do: cast, spell: fires_of_purity, target: hero}  # 10 + 3
  dice: {sage: {spell: [5, 5]}}
  expect: {rolls: {sage.spell: [{tn: 16}, {tn: 13}]}}

- name: magic_resistance counts against a written-out spell, and not against maho
  fighters: {sage: {spells: [maho_bleeding, {name: ember, ring: fire, mastery: 1, damage: 3k2}]}, bandit: {wounds: 1, abilities: [{magic_resistance: 2}]}}
  script:
    - {who: sage, do: cast, spell: ember, target: bandit}
    - {end: [sage, bandit]}
    - {who: sage, do: cast, spell: maho_bleeding, target: bandit}
  dice: {sage: {spell: [5, 5]}}
  expect: {rolls: {sage.spell: [{tn: 16}, {tn: 10}]}}

- name: paragon_courage adds 1k1 against Fear, and to no other Willpower roll
  fighters: {hero: {void_points: 0, abilities: [paragon_courage]}, fiend: {fear: 1}}
  script:
    - {who: gm, do: check, fighters: [hero], trait: willpower, tn: 10}
  dice: {hero: {fear: [10]}}
  expect: {rolls: {hero.fear: [{dice: 3k3, tn: 10}], hero.check: [{dice: 2k2}]}}

- name: paragon_duty lifts every TN penalty from one roll, but not its raises
  fighters: {hero: {wounds: 19, armor: heavy, stance: defense, conditions: [fatigued], abilities: [paragon_duty]}, bandit}
  script:
    - {who: hero, do: attack, target: bandit, increased_damage: 1, use: [paragon_duty]}  # 15 + 5
    - {end: [hero, bandit]}
    - {who: hero, do: attack, target: bandit}  # 15 + hurt 10 + armour 5 + stance 10 + fatigue 5
  dice: {hero: {attack: [5, 5]}}
  expect: {fighters: {hero: {void_points: 1}}, rolls: {hero.attack: [{tn: 20}, {tn: 45}]}}

- name: paragon_duty serves a skill and a casting, where the target's resistance stays
  fighters: {sage: {wounds: 28, abilities: [paragon_duty], spells: [envious_flames]}, bandit: {abilities: [magic_resistance]}}
  script:
    - {who: sage, do: skill, skill: athletics, trait: agility, tn: 10, use: [paragon_duty]}
    - {end: [sage, bandit]}
    - {who: sage, do: cast, spell: envious_flames, target: bandit, use: [paragon_duty]}
  dice: {sage: {spell: [5]}}
  expect: {fighters: {sage: {void_points: 0}}, rolls: {sage.skill: [{tn: 10}], sage.spell: [{tn: 13}]}}

- name: prodigy adds a die to its school's skills, in attacks too, and not to damage or other skills
  fighters: {hero: {skills: {kenjutsu: 2, defense: 1, athletics: 1}, stance: full_defense, abilities: [{prodigy: [kenjutsu, defense]}]}, bandit}
  script:
    - {end: [hero, bandit]}
    - {who: hero, do: stance, stance: attack}
    - {who: hero, do: attack, target: bandit}
    - {end: [hero, bandit]}
    - {who: hero, do: skill, skill: athletics, trait: agility, tn: 10}
  dice: {hero: {attack: [15], damage: [5]}}
  expect:
    rolls: {hero.full_defense: [{dice: 5k3}], hero.attack: [{dice: 6k3}], hero.damage: [{dice: 6k2}], hero.skill: [{dice: 4k3}]}

- name: prodigy serves all three rolls of a duel
  fighters: {hero: {skills: {iaijutsu: 2}, abilities: [{prodigy: [iaijutsu]}]}, bandit: {weapons: [katana]}}
  script:
    - {who: gm, do: duel, fighters: [hero, bandit]}
  dice: {hero: {assessment: [10], focus: [25], attack: [30], damage: [5]}, bandit: {assessment: [10], focus: [18]}}
  expect:
    rolls: {hero.assessment: [{dice: 5k2}], hero.focus: [{dice: 7k3}], hero.attack: [{dice: 8k4}], hero.damage: [{dice: 6k2}]}

- name: quick gains Reflexes of Initiative each round until it goes first
  fighters: {hero: {abilities: [quick]}, bandit}
  script:
    - {end: [bandit, hero], times: 2}  # 10, 13, 16
    - {end: [hero, bandit], times: 2}
  dice: {hero: {initiative: [10]}}
  expect: {round: 5, fighters: {hero: {initiative: 16}}}

- name: quick gains nothing for a turn that it had first, and gains for one that it delayed
  fighters: {hero: {abilities: [quick]}, bandit}
  script:
    - {end: [hero, bandit]}
    - {who: hero, do: delay}
    - {end: [bandit, hero]}
  expect: {round: 3, fighters: {hero: {initiative: 27}}}

- name: quick_healer rests as if with 2 more Stamina
  fighters: {hero: {wounds: 20, abilities: [quick_healer]}, bandit}
  script:
    - {who: gm, do: rest, fighters: [hero]}  # 20 − (2 × 4 + 2)
  expect: {fighters: {hero: {wounds: 10}}}

- name: strength_of_the_earth takes 3 off a wound penalty, and gives nothing to the unhurt
  fighters: {hero: {attack_action: simple, abilities: [strength_of_the_earth]}, bandit}
  script:
    - {who: hero, do: attack, target: bandit}
    - {who: gm, do: set, target: hero, wounds: 19}
    - {who: hero, do: attack, target: bandit}  # 15 + 10 − 3
  dice: {hero: {attack: [5, 5]}}
  expect: {rolls: {hero.attack: [{tn: 15}, {tn: 22}]}}

# Disadvantages
- name: bad_eyesight costs 1k1 on ranged attacks and Perception rolls, and nothing in melee
  fighters: {hero: {skills: {kenjutsu: 2, hunting: 2}, abilities: [bad_eyesight]}, bowman: {abilities: [bad_eyesight]}}
  script:
    - {who: hero, do: attack, target: bowman}
    - {who: hero, do: end}
    - {who: bowman, do: attack, target: hero}
    - {who: bowman, do: end}
    - {who: hero, do: skill, skill: hunting, trait: perception, tn: 10}
  dice: {hero: {attack: [5]}, bowman: {attack: [20], damage: [3]}}
  expect:
    rolls: {hero.attack: [{dice: 5k3}], bowman.attack: [{dice: 3k1}], bowman.damage: [{dice: 4k2}], hero.skill: [{dice: 3k1}]}

- name: bad_eyesight spoils a throw and a Perception check
  fighters: {hero: {void_points: 0, weapons: [wakizashi], abilities: [bad_eyesight]}, bandit}
  script:
    - {who: gm, do: check, fighters: [hero], trait: perception, tn: 10}
    - {who: hero, do: attack, target: bandit, thrown: true}
  dice: {hero: {attack: [5]}}
  expect: {rolls: {hero.check: [{dice: 1k1}], hero.attack: [{dice: 4k2}]}}

- name: bad_health lowers Earth for wound levels, and not for rolls
  fighters: {sage: {wounds: 15, conditions: [dazed], stance: defense, abilities: [bad_health]}, bandit: {wounds: 6, abilities: [bad_health]}}
  script:
    - {end: [sage, bandit]}
  expect:
    fighters: {sage: {level: grazed}, bandit: {level: nicked}}
    rolls: {sage.recovery: [{dice: 3k3, tn: 25}]}

- name: bishamons_curse takes a die of Strength from a weapon's damage, and none from opposed Strength
  fighters: {hero: {abilities: [bishamons_curse]}, bandit}
  script:
    - {who: hero, do: attack, target: bandit, knockdown: true}
  dice: {hero: {attack: [25], damage: [5]}}
  expect: {rolls: {hero.damage: [{dice: 5k2}], hero.contest: [{dice: 3k3}]}}

- name: bishamons_curse leaves a bow that is weaker than its archer as it was, and a Disarm
  fighters: {hero: {abilities: [bishamons_curse]}, bowman: {traits: {strength: 4}, abilities: [bishamons_curse]}}
  script:
    - {who: hero, do: attack, target: bowman, disarm: true}
    - {who: hero, do: end}
    - {who: bowman, do: attack, target: hero}  # 2k2 + the lower of 3 and 4 − 1
  dice: {hero: {attack: [30], damage: [5], contest: [3]}, bowman: {contest: [20], attack: [20], damage: [5]}}
  expect: {rolls: {hero.damage: [{dice: 2k1}], bowman.damage: [{dice: 5k2}]}}

- name: blind is always blinded, and a second blinding adds nothing
  fighters: {hero: {abilities: [blind]}, bandit}
  script:
    - {who: gm, do: effect, target: hero, name: smoke, rounds: 1, conditions: [blinded]}
    - {who: hero, do: attack, target: bandit}
    - {end: [hero, bandit]}
  dice: {hero: {attack: [5]}}
  expect: {fighters: {hero: {armor_tn: 8, conditions: [blinded]}}, rolls: {hero.attack: [{dice: 4k2}]}}

- name: blind is not cured by a rest
  fighters: {hero: {abilities: [blind]}, bandit}
  script:
    - {who: gm, do: rest}
  expect: {fighters: {hero: {conditions: [blinded]}}}

- name: dark_fate keeps its owner from death once, from direct wounds too
  fighters: {hero, bandit: {wounds: 30, abilities: [dark_fate]}, thug: {wounds: 30, abilities: [dark_fate]}, fiend}
  script:
    - {who: gm, do: damage, target: bandit, amount: 20}
    - {who: gm, do: damage, target: thug, amount: 20}
    - {who: gm, do: damage, target: thug, amount: 1}
  expect: {fighters: {bandit: {wounds: 38, status: out}, thug: {wounds: 39, status: dead}}}

- name: doubt adds a raise that buys nothing to its skill's rolls, and to no others
  fighters: {hero: {abilities: [{doubt: kenjutsu}]}, bandit: {abilities: [{doubt: kenjutsu}]}}
  script:
    - {who: hero, do: attack, target: bandit}
    - {who: hero, do: end}
    - {who: bandit, do: attack, target: hero}
    - {who: bandit, do: end}
    - {who: hero, do: skill, skill: kenjutsu, trait: intelligence, tn: 10}
  dice: {hero: {attack: [20], damage: [5]}, bandit: {attack: [5]}}
  expect:
    rolls: {hero.attack: [{tn: 20}], hero.damage: [{dice: 6k2}], hero.skill: [{tn: 15}], bandit.attack: [{tn: 20}]}

- name: doubt's raise counts against the cap
  fighters: {hero: {abilities: [{doubt: kenjutsu}]}, bandit}
  with: {options: {raise_cap: void}}
  script:
    - {who: hero, do: attack, target: bandit, increased_damage: 2}
  expect: {refused: 1}

- name: failure_of_bushido_courage raises its TNs while a tainted foe is fighting
  fighters: {hero: {attack_action: simple, abilities: [failure_of_bushido_courage]}, monk: {tags: [tainted]}, bandit, fiend: {abilities: [taint]}}
  script:
    - {who: hero, do: attack, target: bandit}
    - {who: gm, do: remove, target: fiend}
    - {who: hero, do: attack, target: bandit}  # a tainted ally is no foe
  dice: {hero: {attack: [5, 5]}}
  expect: {rolls: {hero.attack: [{tn: 20}, {tn: 15}]}}

- name: failure_of_bushido_duty may boost a roll with Void, but not soften a blow
  fighters: {hero: {abilities: [failure_of_bushido_duty]}, bandit}
  script:
    - {who: hero, do: attack, target: bandit, void: attack}
    - {end: [hero, bandit, hero]}
    - {who: bandit, do: attack, target: hero}
    - {who: hero, do: void, use: wounds}
  dice: {hero: {attack: [5]}, bandit: {attack: [20], damage: [12]}}
  expect: {refused: 6, fighters: {hero: {wounds: 12, void_points: 1}}, rolls: {hero.attack: [{dice: 6k4}]}}

- name: frail_mind gives the other two dice in opposed Willpower alone
  fighters: {hero: {void_points: 0, abilities: [frail_mind]}, bandit: {void_points: 0}}
  script:
    - {who: gm, do: check, fighters: [hero], trait: willpower, against: bandit}
    - {who: gm, do: check, fighters: [bandit], trait: willpower, against: hero}
    - {who: gm, do: check, fighters: [hero], trait: stamina, against: bandit}
  expect:
    rolls: {bandit.contest: [{dice: 4k2}, {dice: 4k2}, {dice: 2k2}], hero.contest: [{dice: 2k2}, {dice: 2k2}, {dice: 2k2}]}

- name: jurojins_curse takes two dice from the roll against poison
  fighters: {sage: {void_points: 0, abilities: [jurojins_curse]}, fiend: {abilities: [{poison: {tn: 20, damage: 2, rounds: 2}}]}}
  script:
    - {who: sage, do: end}
    - {who: fiend, do: attack, target: sage}
  dice: {fiend: {attack: [15], damage: [5]}}
  expect: {rolls: {sage.check: [{dice: 1k1, tn: 20}]}}

- name: lame moves with Water 1, and casts with all of it
  fighters: {sage: {abilities: [lame], spells: [reversal_of_fortunes]}, bandit}
  script:
    - {who: sage, do: cast, spell: reversal_of_fortunes, target: bandit}
    - {who: sage, do: move, action: free, distance: 1}
    - {end: [sage, bandit]}
    - {who: sage, do: move, action: simple, distance: 2}
    - {who: sage, do: move, action: simple, distance: 1.5}  # 3 m a round
  expect: {refused: 6, rolls: {sage.spell: [{dice: 8k5}]}}

- name: low_pain_threshold adds 5 to a wound penalty, and nothing while healthy
  fighters: {hero: {wounds: 10, attack_action: simple, abilities: [low_pain_threshold]}, bandit}
  script:
    - {who: hero, do: attack, target: bandit}
    - {who: gm, do: damage, target: hero, amount: 1}
    - {who: hero, do: attack, target: bandit}  # 15 + 3 + 5
  dice: {hero: {attack: [5, 5]}}
  expect: {rolls: {hero.attack: [{tn: 15}, {tn: 23}]}}

- name: momoku pays for a technique with Void, but boosts no roll
  fighters: {monk: {abilities: [momoku, air_fist]}, bandit}
  script:
    - {who: monk, do: use, ability: air_fist}
    - {who: monk, do: attack, target: bandit, void: attack}
  expect: {refused: 2, fighters: {monk: {void_points: 2}}}

- name: momoku has none of the uses of a round's start
  fighters: {monk: {abilities: [momoku]}, bandit}
  script:
    - {who: monk, do: void, use: armor_tn}
  expect: {refused: 1}

- name: momoku softens no blow
  fighters: {hero, bandit: {abilities: [momoku]}}
  script:
    - {who: hero, do: attack, target: bandit}
    - {who: bandit, do: void, use: wounds}
  dice: {hero: {attack: [15], damage: [12]}}
  expect: {refused: 2, fighters: {bandit: {wounds: 12}}}

- name: momoku cannot act while Down
  fighters: {hero: {wounds: 31, abilities: [momoku]}, bandit}
  script:
    - {who: hero, do: void, use: act}
  expect: {refused: 1}

- name: permanent_wound starts with a full first level, and is never healed of it
  fighters: {hero: {abilities: [permanent_wound]}, bandit: {wounds: 16, abilities: [permanent_wound]}, thug: {abilities: [permanent_wound]}}
  script:
    - {who: gm, do: heal, target: bandit, amount: 12}
    - {who: gm, do: damage, target: thug, amount: 1}
  expect: {fighters: {hero: {wounds: 10, level: healthy}, bandit: {wounds: 10}, thug: {wounds: 11, level: nicked}}}

- name: permanent_wound outlasts any rest
  fighters: {hero: {wounds: 20, abilities: [permanent_wound]}, bandit}
  script:
    - {who: gm, do: rest, nights: 5}
  expect: {fighters: {hero: {wounds: 10}}}

- name: small loses a die of melee damage but none with a bow, and moves with one less Water, at least 1
  fighters: {hero: {abilities: [small]}, bowman: {traits: {perception: 1}, abilities: [small]}}
  script:
    - {who: hero, do: attack, target: bowman}
    - {who: hero, do: end}
    - {who: bowman, do: attack, target: hero}
    - {who: bowman, do: move, action: free, distance: 1}
    - {who: bowman, do: end}
    - {who: hero, do: move, action: free, distance: 1.5}
  dice: {hero: {attack: [15], damage: [5]}, bowman: {attack: [20], damage: [5]}}
  expect: {refused: 6, rolls: {hero.damage: [{dice: 5k2}], bowman.damage: [{dice: 4k2}]}}

- name: touch_of_the_void boosts by 2k1, then dazes once the roll is made
  fighters: {hero: {abilities: [touch_of_the_void]}, bandit}
  script:
    - {who: hero, do: attack, target: bandit, void: attack}
  dice: {hero: {attack: [15], damage: [5], check: [29]}}
  expect:
    fighters: {hero: {conditions: [dazed]}, bandit: {wounds: 5}}
    rolls: {hero.attack: [{dice: 7k4}], hero.check: [{dice: 2k2, tn: 30}]}

- name: touch_of_the_void dazes for one round, after any Void Point
  fighters: {hero: {abilities: [touch_of_the_void]}, bandit}
  script:
    - {who: hero, do: void, use: initiative}
    - {end: [hero, bandit]}
  dice: {hero: {check: [29]}}
  expect: {fighters: {hero: {initiative: 34, conditions: []}}, rolls: {hero.check: [{tn: 30}], hero.recovery: []}}

- name: touch_of_the_void is rolled for after the damage that a Void Point boosted
  fighters: {hero: {abilities: [touch_of_the_void]}, bandit}
  script:
    - {who: hero, do: attack, target: bandit, void: damage}
  dice: {hero: {attack: [15], damage: [5], check: [30]}}
  expect: {fighters: {hero: {conditions: []}}, rolls: {hero.damage: [{dice: 8k3}], hero.check: [{tn: 30}]}}

- name: touch_of_the_void is rolled for after a kiho's Void Point, and after one spent on wounds
  fighters: {monk: {abilities: [touch_of_the_void, air_fist]}, bandit}
  script:
    - {who: monk, do: use, ability: air_fist}
    - {who: monk, do: end}
    - {who: bandit, do: attack, target: monk}
    - {who: monk, do: void, use: wounds}  # 21 − 10, so the check is against 30 + 3
  dice: {monk: {check: [30, 33]}, bandit: {attack: [20], damage: [21]}}
  expect: {fighters: {monk: {wounds: 11, conditions: []}}, rolls: {monk.check: [{tn: 30}, {tn: 33}]}}

- name: weakness lowers its Trait in rolls and damage, but not its Ring
  fighters: {sage: {skills: {kenjutsu: 1}, weapons: [katana], abilities: [{weakness: strength}]}, bandit: {abilities: [{weakness: reflexes}]}}
  script:
    - {who: sage, do: move, action: free, distance: 5}
    - {who: sage, do: attack, target: bandit, knockdown: true}  # 5 + 5 × 1 + 10
  dice: {sage: {attack: [20], damage: [5]}}
  expect: {rolls: {sage.attack: [{dice: 5k4, tn: 20}], sage.damage: [{dice: 7k2}], sage.contest: [{dice: 4k4}]}}

- name: weakness of Stamina leaves the wound levels alone, and of Agility lowers attacks
  fighters: {hero: {abilities: [{weakness: agility}]}, bandit: {wounds: 10, abilities: [{weakness: stamina}]}}
  script:
    - {who: hero, do: attack, target: bandit}
  dice: {hero: {attack: [5]}}
  expect: {fighters: {bandit: {level: healthy}}, rolls: {hero.attack: [{dice: 4k2}]}}

- name: wrath_of_the_kami gives a free raise to a foe's spells of its Ring, and to no others
  fighters: {sage: {spells: [envious_flames, jade_strike, fires_of_purity]}, hero: {abilities: [{wrath_of_the_kami: fire}]}, bandit: {abilities: [{wrath_of_the_kami: fire}]}}
  script:
    - {who: sage, do: cast, spell: envious_flames, target: bandit}
    - {end: [sage, hero, bandit]}
    - {who: sage, do: cast, spell: jade_strike, target: bandit}
    - {end: [sage, hero, bandit]}
    - {who: sage, do: cast, spell: fires_of_purity, target: hero}
  dice: {sage: {spell: [4, 4, 4]}}
  expect: {rolls: {sage.spell: [{tn: 5}, {tn: 10}, {tn: 10}]}}
