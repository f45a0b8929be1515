# Grapples. Ren, with Jiujutsu 2, seizes and struggles with 5k3; the bandit, unskilled, with 2k2.

- name: G1 a grapple ignores armour, deals nothing, and leaves both easy to hit
  fighters: {ren: &wrestler {skills: {jiujutsu: 2, kenjutsu: 2}}, bandit: {armor: light}}
  script: [&seize {who: ren, do: grapple, target: bandit}]
  dice: {ren: {attack: [15]}}
  expect:
    fighters:
      ren: {armor_tn: 10, weapon: katana, conditions: [grappled], grappling: {with: bandit, control: true}}
      bandit: {armor_tn: 10, wounds: 0, conditions: [grappled], grappling: {with: ren, control: false}}
    rolls: {ren.attack: [{dice: 5k3, tn: 15}], ren.damage: []}

- name: G1 a miss seizes nobody, and is Complex even for one whose attacks are Simple
  fighters: {ren: {attack_action: simple, abilities: [togashi_monk_4]}, bandit}
  script: [*seize, {who: ren, do: attack, target: bandit}]
  dice: {ren: {attack: [14]}}
  expect: {refused: 2, code: no_action_left, fighters: {bandit: {grappling: null}}, rolls: {ren.attack: [{dice: 3k3}]}}

- name: G1 it is an attack roll, with its stance, its wounds and its Void Point
  fighters: {ren: {<<: *wrestler, stance: full_attack, wounds: 11}, bandit: {stance: defense}}
  script: [{who: ren, do: grapple, target: bandit, void: attack}]
  expect: {fighters: {ren: {void_points: 2}}, rolls: {ren.attack: [{dice: 8k5, tn: 20}]}}

- name: G1 a boost may be a plain flag, and Defense adds its 10
  fighters: {ren: {<<: *wrestler, stance: defense}, bandit}
  script: [{who: ren, do: grapple, target: bandit, void: true}]
  expect: {rolls: {ren.attack: [{dice: 6k4, tn: 25}]}}

- name: G1 Jiujutsu 5 gives a free raise to a grapple alone
  fighters: {ren: {skills: {jiujutsu: 5}}, bandit}
  script: [*seize, {who: ren, do: attack, target: bandit, weapon: unarmed, force: true}]
  dice: {ren: {attack: [9]}}
  expect: {rolls: {ren.attack: [{tn: 10}, {tn: 15}]}}

- name: G1 that mastery follows the option
  with: {options: {masteries: false}}
  fighters: {ren: {skills: {jiujutsu: 5}}, bandit}
  script: [*seize]
  expect: {rolls: {ren.attack: [{tn: 15}]}}

- name: G1 two weapons do not hamper it
  fighters: {ren: {<<: *wrestler, off_hand: wakizashi}, bandit}
  script: [*seize]
  dice: {ren: {attack: [15]}}
  expect: {rolls: {ren.attack: [{total: 15}]}, fighters: {ren: {armor_tn: 10}}}

- name: G1 the entangled are seized without a roll, and no Void Point goes
  fighters: {ren, bandit: {conditions: [entangled]}}
  script: [{who: ren, do: grapple, target: bandit, void: true}]
  expect: {fighters: {ren: {void_points: 3}, bandit: {conditions: [entangled, grappled]}}, rolls: {ren.attack: []}}

- name: G1 a third fighter cannot join
  fighters: {ren, aiko, bandit}
  script: [*seize, &end {who: ren, do: end}, {who: aiko, do: grapple, target: bandit, force: true}]
  dice: {ren: {attack: [15]}}
  expect: {refused: 3, code: in_grapple}

- name: G1 the fallen cannot be seized
  fighters: {ren, bandit: {wounds: 36}, thug}
  script: [*seize]
  expect: {refused: 1, code: not_fighting}

- name: G1 it reaches as far as a bare hand, whatever is held
  fighters: {ren: {at: [0, 0], weapons: [yumi]}, bandit: {at: [2, 0]}}
  script: [*seize]
  expect: {refused: 1, code: out_of_reach}

- name: G1 it needs a target
  fighters: {ren, bandit}
  script: [{who: ren, do: grapple}]
  expect: {unreadable: grapple_what}

- name: G1 huge cannot be seized, even entangled
  fighters: {ren, ogre: {abilities: [huge], conditions: [entangled]}}
  script: [{who: ren, do: grapple, target: ogre}]
  expect: {refused: 1, code: not_on_that_target}

- name: G1 the GM can force a grapple on huge
  fighters: {ren, ogre: {abilities: [huge]}}
  script: [{who: ren, do: grapple, target: ogre, force: true}]
  dice: {ren: {attack: [20]}}
  expect: {fighters: {ogre: {conditions: [grappled]}}}

- name: G1 huge starts no grapple without Jiujutsu
  fighters: {ren, ogre: {abilities: [huge]}}
  script: [*end, {who: ogre, do: grapple, target: ren}]
  expect: {refused: 2, code: forbidden_by}

- name: G1 huge with Jiujutsu seizes with its Traits, and can be hit once control is lost
  fighters: {ren, ogre: {abilities: [huge], skills: {jiujutsu: 1}, traits: {agility: 3, strength: 5}}}
  script: [*end, {who: ogre, do: grapple, target: ren}, {who: ogre, do: end}, {who: ren, do: grapple, with: hit}]
  dice: {ogre: {attack: [20], contest: [10]}, ren: {contest: [11], damage: [9]}}
  expect: {fighters: {ogre: {wounds: 4}}, rolls: {ogre.attack: [{dice: 4k3, tn: 20}], ogre.contest: [{dice: 6k5}]}}

- name: G2 without control a fighter cannot attack
  fighters: {ren, bandit}
  script: [*seize, *end, {who: bandit, do: attack, target: ren}]
  dice: &held {ren: {attack: [15], contest: [14, 14, 14], damage: [8]}, bandit: {contest: [9, 9, 9]}}
  expect: {refused: 3, code: grappled, turn: bandit}

- name: G2 nor can the one in control
  fighters: {ren, bandit}
  script: [*seize, *end, &passes {who: bandit, do: end}, {who: ren, do: attack, target: bandit}]
  dice: *held
  expect: {refused: 4, code: grappled}

- name: G2 Free Actions remain, but not a Free move
  fighters: {ren, bandit}
  script: [*seize, {who: ren, do: drop}, {who: ren, do: move, distance: 1}]
  dice: *held
  expect: {refused: 3, code: grappled}

- name: G2 the grappled cannot flee
  fighters: {ren, bandit}
  script: [*seize, *end, {who: bandit, do: flee}]
  dice: *held
  expect: {refused: 3, code: cannot_flee}

- name: G2 others strike at the Armor TN of the stunned
  fighters: {ren, aiko, bandit: {stance: defense, armor: ashigaru}}
  script: [*seize, *end, {who: aiko, do: attack, target: bandit}]
  dice: {ren: {attack: [20]}}
  expect: {rolls: {aiko.attack: [{tn: 8}]}}

- name: G2 it ends when one yields
  fighters: {ren, bandit, thug}
  script: [*seize, *end, {who: bandit, do: yield}]
  dice: *held
  expect: &free {fighters: {ren: {conditions: [], grappling: null}, bandit: {conditions: [], grappling: null}}}

- name: G2 it ends when one falls, and healing does not bring it back
  fighters: {ren, bandit, thug}
  script: [*seize, {who: gm, do: damage, target: bandit, amount: 36}, {who: gm, do: heal, target: bandit, amount: 36}]
  dice: *held
  expect: *free

- name: G2 it ends when the GM removes one
  fighters: {ren, aiko, bandit}
  script: [*seize, {who: gm, do: remove, target: ren}]
  dice: *held
  expect: *free

- name: G2 it ends when one panics
  fighters: {ren, bandit, thug}
  script: [*seize, {who: gm, do: check, fighters: [bandit], fear: 3}, {who: gm, do: accept}]
  dice: {ren: {attack: [15]}, bandit: {fear: [2]}}
  expect: *free

- name: G2 the GM lifts it from both by lifting it from one
  fighters: {ren, bandit}
  script: [*seize, {who: gm, do: condition, target: bandit, remove: agrippé}]
  dice: *held
  expect: *free

- name: G2 so does setting the conditions of one
  fighters: {ren, bandit}
  script: [*seize, {who: gm, do: set, target: ren, conditions: []}]
  dice: *held
  expect: *free

- name: G2 the GM cannot lay grappled
  fighters: {ren, bandit}
  script: [{who: gm, do: condition, target: ren, add: grappled, force: true}]
  expect: &not_laid {refused: 1, code: grappled_alone}

- name: G2 nor can an effect
  fighters: {ren, bandit}
  script: [{who: gm, do: effect, target: ren, name: vines, conditions: [grappled]}]
  expect: *not_laid

- name: G2 nor can a check
  fighters: {ren, bandit}
  script: [{who: gm, do: check, fighters: [ren], trait: agility, tn: 10, conditions: [grappled]}]
  expect: *not_laid

- name: G2 nor can set
  fighters: {ren, bandit}
  script: [{who: gm, do: set, target: ren, conditions: [grappled]}]
  expect: *not_laid

- name: G2 nor can a sheet
  fighters: {ren: {conditions: [grappled]}, bandit}
  expect: {unreadable: grappled_alone}

- name: G2 nor can a spell
  fighters: {ren, bandit}
  script: [{who: ren, do: cast, target: bandit, spell: {name: vines, ring: earth, conditions: [grappled]}}]
  expect: {unreadable: grappled_alone}

- name: G3 control is rolled for before each one's turn, and a tie keeps it
  fighters: {ren: *wrestler, aiko, bandit: {skills: {jiujutsu: 1}}}
  script: [*seize, *end, {who: aiko, do: end}, *passes]
  dice: {ren: {attack: [15], contest: [14, 16]}, bandit: {contest: [14, 10]}}
  expect:
    fighters: {ren: {grappling: {control: true}}}
    rolls: {ren.contest: [{dice: 5k3}, {dice: 5k3}], bandit.contest: [{dice: 3k2}, {dice: 3k2}]}

- name: G3 a tie keeps it for its new holder too
  fighters: {ren, bandit}
  script: [*seize, *end, *passes]
  dice: {ren: {attack: [15], contest: [10, 12]}, bandit: {contest: [11, 12]}}
  expect: {turn: ren, fighters: {ren: {grappling: {control: false}}, bandit: {grappling: {control: true}}}}

- name: G3 with contest_tie reroll a tie is rolled again
  with: {options: {contest_tie: reroll}}
  fighters: {ren, bandit}
  script: [*seize, *end]
  dice: {ren: {attack: [15], contest: [10, 10]}, bandit: {contest: [10, 11]}}
  expect: {fighters: {bandit: {grappling: {control: true}}}, told: [contest_tied]}

- name: G3 wounds come off the totals, and each may boost
  fighters: {ren: {wounds: 15}, bandit}
  script: [*seize, *end, {who: bandit, do: boost, roll: contest, with: void}]
  dice: {ren: {attack: [20], contest: [14]}, bandit: {contest: [10]}}
  expect:
    fighters: {bandit: {void_points: 1, grappling: {control: true}}}
    rolls: {ren.contest: [{total: 9}], bandit.contest: [{dice: 3k3}]}

- name: G3 one roll serves a turn, whatever the GM does while it is on offer
  fighters: {ren, bandit}
  script: [*seize, *end, {who: gm, do: damage, target: ren, amount: 1}, {who: bandit, do: act, action: free}]
  dice: *held
  expect: {rolls: {ren.contest: [{}]}}

- name: G3 a delayed turn comes up again, and so does the roll
  fighters: {ren, bandit, thug, ogre}
  script: [*seize, *end, {who: bandit, do: delay}, {who: thug, do: end}, {who: bandit, do: resume}]
  dice: *held
  expect: {turn: bandit, rolls: {bandit.contest: [{}, {}]}}

- name: G3 one who is seized while delaying rolls when its turn is offered
  fighters: {ren, bandit}
  script: [{who: ren, do: delay}, {who: bandit, do: grapple, target: ren}, *passes]
  dice: {bandit: {attack: [20], contest: [5]}, ren: {contest: [6]}}
  expect: {round: 1, turn: ren, fighters: {ren: {grappling: {control: true}}}}

- name: G3 undoing the end of a turn undoes the roll that followed
  fighters: {ren, bandit}
  script: [*seize, *end, {who: gm, do: undo}]
  dice: {ren: {attack: [15], contest: [5]}, bandit: {contest: [15]}}
  expect: {turn: ren, fighters: {ren: {grappling: {control: true}}}, rolls: {ren.contest: []}}

- name: G3 bishamons_blessing does not add to it, since Strength is not rolled alone
  fighters: {ren: {<<: *wrestler, abilities: [bishamons_blessing]}, bandit}
  script: [*seize, *end]
  dice: *held
  expect: {rolls: {ren.contest: [{dice: 5k3}]}}

- name: G4 a hit is unarmed damage with no attack roll, and takes the turn
  fighters: {ren: {skills: {jiujutsu: 3}}, bandit: {armor: ashigaru}}
  script: [*seize, *end, *passes, &hit {who: ren, do: grapple, with: hit}, {who: ren, do: grapple, with: break}]
  dice: *held
  expect:
    refused: 5
    fighters: {bandit: {wounds: 7, conditions: [grappled]}}
    rolls: {ren.attack: [{}], ren.damage: [{dice: 4k1}]}

- name: G4 Void softens a hit
  fighters: {ren, bandit}
  script: [*seize, *end, *passes, *hit, {who: bandit, do: void, use: wounds}]
  dice: *held
  expect: {fighters: {bandit: {wounds: 0, void_points: 1}}}

- name: G4 Void does not boost a bare hand, though a katana is held
  fighters: {ren, bandit}
  script: [*seize, *end, *passes, {who: ren, do: grapple, with: hit, void: true}]
  dice: *held
  expect: {refused: 4, code: void_damage_katana}

- name: G4 a hit that fells the other ends the grapple
  fighters: {ren, bandit: {wounds: 30}, thug}
  script: [*seize, *end, *passes, {who: thug, do: end}, *hit]
  dice: *held
  expect: *free

- name: G4 whoever wins control may throw the other
  fighters: {ren, bandit}
  script: [*seize, *end, {who: bandit, do: grapple, with: throw}]
  dice: {ren: {attack: [15], contest: [14]}, bandit: {contest: [15]}}
  expect:
    fighters:
      ren: {conditions: [prone], grappling: null, armor_tn: 15, wounds: 0}
      bandit: {conditions: [], grappling: null, armor_tn: 15}

- name: G4 a throw unseats a rider
  fighters: {ren, bandit: {conditions: [mounted]}}
  script: [*seize, *end, *passes, {qui: ren, fait: empoignade, avec: projeter}]
  dice: *held
  expect: {fighters: {bandit: {conditions: [prone]}}}

- name: G4 breaking is Simple, and leaves the other Simple Action
  fighters: {ren: {attack_action: simple}, bandit}
  script: [*seize, *end, *passes, {who: ren, do: grapple, with: break}, {who: ren, do: attack, target: bandit}]
  dice: *held
  expect: {<<: *free, rolls: {ren.attack: [{}, {tn: 15}]}}

- name: G4 the turn that seized has no action left
  fighters: {ren, bandit}
  script: [*seize, *hit]
  dice: *held
  expect: {refused: 2, code: no_action_left}

- name: G4 without control one cannot even break
  fighters: {ren, bandit}
  script: [*seize, *end, {who: bandit, do: grapple, with: break}]
  dice: *held
  expect: {refused: 3, code: no_control}

- name: G4 the stunned may keep control, and do nothing with it
  fighters: {ren, bandit}
  script: [*seize, *end, *passes, {who: gm, do: condition, target: ren, add: stunned}, *hit]
  dice: *held
  expect: {refused: 5, code: stunned}

- name: G4 outside a grapple there is nobody to hit
  fighters: {ren, bandit}
  script: [*hit]
  expect: {refused: 1, code: not_grappling}

- name: G4 way_of_the_earth crushes the other each round, through armour and whoever has control
  fighters: {ren: {abilities: [{way_of_the_earth: active}]}, bandit: {armor: heavy}}
  script: [*seize, *end, *passes]
  dice: {ren: {attack: [15], contest: [5, 5]}, bandit: {contest: [9, 9]}}
  expect: {fighters: {ren: {wounds: 0}, bandit: {wounds: 2}}}
