- name: I3 a lead in Focus strikes first with free raises, and first blood ends the duel
  fighters: {blade, rival}
  script:
    - {who: gm, do: duel, fighters: [blade, rival], to: first_blood}
  dice:
    blade: {assessment: [22], focus: [30], attack: [12], damage: [9]}
    rival: {assessment: [12], focus: [20]}
  expect:
    winner: samurai
    duel: {first: blade, winner: blade}
    fighters: {rival: {status: yielded, wounds: 9}}
    rolls:
      blade.assessment: [{dice: 5k2, total: 22, tn: 15}]  # 10 + 5 × 1; a lead of 10
      rival.assessment: [{dice: 4k2, total: 12, tn: 20}]  # 10 + 5 × 2
      blade.focus: [{dice: 9k5, total: 33}]  # 8k4 + 1k1
      rival.focus: [{dice: 6k3, total: 22}]  # 11 behind: 5, and one further 5
      blade.attack: [{dice: 8k4, total: 15, tn: 15}]  # 20 − 5
      blade.damage: [{dice: 6k2}]
      rival.attack: []


- name: I3 with a lead under 5 both strike unwounded, and nobody wins
  fighters: {blade, rival}
  script:
    - {who: gm, do: duel, fighters: [blade, rival]}
  dice:
    blade: {assessment: [15], focus: [20], attack: [17], damage: [16]}  # Focus 23
    rival: {assessment: [15], focus: [17], attack: [23], damage: [10]}  # Focus 19
  expect:
    round: 2  # both have lost their turn
    turn: blade
    winner: null
    duel: {first: null, winner: null}
    fighters: {blade: {wounds: 7, stance: attack, initiative: 25}, rival: {wounds: 16, status: fighting}}  # 10 − 3
    rolls: {blade.attack: [{dice: 8k4, total: 20, tn: 20}], rival.attack: [{dice: 7k4, total: 25, tn: 25}]}


- name: I4 a Strike takes manoeuvres, the reply counts its wounds, and a duel to the death goes on
  fighters: {blade, rival}
  script:
    - {who: gm, do: duel, fighters: [blade, rival], to: death}
    - {who: rival, do: attack, target: blade, increased_damage: 1, center: damage}
  dice:
    blade: {assessment: [15], focus: [14], attack: [19]}  # Focus 17
    rival: {assessment: [15], focus: [25], attack: [25], damage: [14]}  # Focus 27: one free raise
  expect:
    round: 2
    duel: {first: rival, winner: null}
    fighters: {blade: {wounds: 13, status: fighting}, rival: {wounds: 0}}  # 16 − 3
    rolls:
      rival.attack: [{dice: 5k3, total: 25, tn: 25}]  # the free raise pays for the declared one
      rival.damage: [{dice: 8k3, total: 16}]  # 5k2 + 1k0 + 2k1; 14 + 2
      blade.attack: [{dice: 8k4, total: 22, tn: 23}]  # 20 + 3 for the nicked


- name: I2 a duellist may concede after the Assessment
  fighters: {blade, bandit, rival}
  script:
    - {who: gm, do: duel, fighters: [blade, rival]}
    - {who: rival, do: yield}
  dice: {blade: {assessment: [14]}, rival: {assessment: [21]}}  # 21 meets 20: he has seen enough
  expect:
    upcoming: [bandit]  # Blade's turn went with the duel
    duel: {first: null, winner: blade}
    fighters: {rival: {status: yielded, wounds: 0}}
    rolls: {blade.focus: [], rival.focus: []}


- name: I3 a Kakita of rank 3 counts his lead in threes
  fighters: {blade: {school: kakita_bushi, school_rank: 3}, rival}
  script:
    - {who: gm, do: duel, fighters: [blade, rival]}
  dice:
    blade: {assessment: [15], focus: [20], attack: [20], damage: [10]}
    rival: {assessment: [15], focus: [18]}
  expect:
    duel: {first: blade, winner: blade}
    rolls:
      blade.focus: [{dice: 9k5, total: 26}]  # 8k4 + 1k1; 20 + 3 + 3. A lead of 6 over 20: one free raise
      blade.attack: [{dice: 10k5, total: 26, tn: 15}]  # 8k4 + 1k1 + 2k0 is 11k5

- name: I1 a dazed fighter cannot duel
  fighters: {blade, rival: {conditions: [dazed], stance: defense}}
  script: [&duel {who: gm, do: duel, fighters: [blade, rival]}]
  expect: {refused: 1, code: dazed_duellist, duel: null}

- name: I1 forced on the dazed, it costs 3k0 on every roll
  fighters: {blade: {conditions: [dazed], stance: defense}, rival, thug}
  script: [{<<: *duel, force: true}]
  dice: {blade: &first {focus: [22], attack: [20], damage: [9]}, rival: &slow {focus: [18]}}  # 25 to 20
  expect: {rolls: {blade.assessment: [{dice: 2k2}], blade.focus: [{dice: 5k4}], blade.attack: [{dice: 5k4}]}}

- name: I1 a duel takes two
  fighters: {blade, rival, thug}
  script: [{who: gm, do: duel, fighters: [blade, rival, thug]}]
  expect: {refused: 1, code: two_duellists}

- name: I1 nobody duels itself
  fighters: {blade, rival}
  script: [{who: gm, do: duel, fighters: [blade, blade]}]
  expect: {refused: 1, code: two_duellists}

- name: I1 nor one who is out
  fighters: {blade, rival: {wounds: 36}, thug}
  script: [*duel]
  expect: {refused: 1, code: not_fighting}

- name: I1 it is read in French
  fighters: {blade, rival}
  script:
    - {qui: mj, fait: duel, combattants: [Blade, Rival], à: mort}
    - {qui: blade, fait: renforcer, jet: concentration de duel, avec: vide}
  dice: {blade: *first, rival: {concentration de duel: [18], attaque: [10]}}
  expect: {duel: {first: blade, winner: null}, rolls: {blade.focus: [{dice: 9k5}], rival.attack: [{total: 12}]}}

- name: I1 each stage has its Void Point, even for one who has spent the round's
  fighters: {blade: {void_points: 4}, rival}
  script:
    - {who: blade, do: void, use: armor_tn}
    - *duel
    - {who: blade, do: boost, roll: assessment, with: void}
    - {who: blade, do: boost, roll: focus, with: void}
    - {who: blade, do: attack, target: rival, void: attack}
  dice: {blade: *first, rival: *slow}
  expect:
    fighters: {blade: {void_points: 0}}
    rolls: {blade.assessment: [{dice: 6k3}], blade.focus: [{dice: 9k5, total: 25}], blade.attack: [{dice: 9k5, total: 23}]}

- name: I1 a Void Point spent on the Strike is not there for the wounds
  fighters: {blade, rival}
  script:
    - *duel
    - {who: blade, do: attack, target: rival, void: attack}
    - {who: blade, do: void, use: wounds}
  dice: {blade: &misses {focus: [22], attack: [5]}, rival: &hits_back {focus: [18], attack: [23], damage: [12]}}
  expect: {refused: 3, duel: {first: blade, winner: rival}, fighters: {blade: {wounds: 9, void_points: 2, status: yielded}}}

- name: I1 the round's own Void Point is still to spend after a duel
  fighters: {blade, rival, thug}
  script:
    - *duel
    - {who: blade, do: attack, target: rival, void: attack}
    - {who: thug, do: attack, target: blade}
    - {who: blade, do: void, use: wounds}
  dice: {blade: *misses, rival: &misses_back {focus: [18], attack: [5]}, thug: {attack: [30], damage: [15]}}
  expect: {refused: null, round: 1, fighters: {blade: {wounds: 2, void_points: 1}}}

- name: I1 and one spent before the duel is still spent after it
  fighters: {blade, rival, thug}
  script:
    - {who: blade, do: void, use: initiative}
    - *duel
    - {who: thug, do: attack, target: blade}
    - {who: blade, do: void, use: wounds}
  dice: {blade: *misses, rival: *misses_back, thug: {attack: [30], damage: [15]}}
  expect: {refused: 4, fighters: {blade: {wounds: 12}}}

- name: I1 no time passes, so an effect of one round lasts all three stages
  fighters: {blade, rival, thug}
  script:
    - {who: gm, do: effect, target: blade, name: blessing, rounds: 1, modifiers: [{to: attack, add: 1k0}]}
    - *duel
  dice: {blade: *first, rival: *slow}
  expect: {round: 1, fighters: {blade: {effects: [blessing]}}, rolls: {blade.attack: [{dice: 9k4}]}}

- name: I1 the stances held before count for nothing
  fighters: {blade: {stance: full_attack}, rival: {stance: full_defense}, thug}
  script: [*duel]
  dice: {blade: *misses, rival: {<<: *misses_back, full_defense: [15]}}
  expect:
    fighters: {blade: {stance: attack}, rival: {stance: attack, armor_tn: 20}}
    rolls: {blade.attack: [{dice: 8k4, tn: 20}], rival.attack: [{tn: 25}]}

- name: I1 a Centre bonus earned before does not stack, and goes with the duel
  fighters: {blade: {stance: center}, rival, thug}
  script: [{who: blade, do: end}, {who: rival, do: end}, {who: thug, do: end}, *duel]
  dice: {blade: *misses, rival: *misses_back}
  expect:
    round: 2
    fighters: {blade: {initiative: 25}}
    rolls: {blade.assessment: [{dice: 5k2}], blade.focus: [{dice: 8k4}], blade.attack: [{dice: 8k4}]}

- name: I1 a hidden duellist is revealed
  fighters: {blade, rival: {hidden: true}}
  script: [*duel]
  dice: {blade: *first, rival: *slow}
  expect: {told: [revealed], duel: {winner: blade}}

- name: I1 the Centre bonus cannot go on a contest
  fighters: {blade, rival}
  script: [*duel, {who: blade, do: attack, target: rival, knockdown: true, center: contest}]
  dice: {blade: *first, rival: *slow}
  expect: {refused: 2, code: duel_center}

- name: I1 a Centre bonus kept for the damage is lost with a miss
  fighters: {blade, rival}
  script:
    - {<<: *duel, to: death}
    - {who: blade, do: attack, target: rival, center: damage}
    - {who: rival, do: attack, target: blade, knockdown: true}
    - {who: blade, do: boost, roll: contest, with: center}
  dice: {blade: *misses, rival: {focus: [18], attack: [40], damage: [5]}}
  expect: {refused: 4, code: no_center, rolls: {blade.attack: [{dice: 6k3, total: 5}]}}

- name: I2 a lead of 9 gives nothing
  fighters: {blade, rival}
  script: [*duel]
  dice: {blade: {assessment: [24]}}
  expect: {told: [assesses, may_learn, misjudges], untold: [duel_edge], rolls: {blade.focus: [{dice: 8k4}]}}

- name: I2 a lead of 10 counts even with a failure
  fighters: {blade, rival}
  script: [*duel]
  dice: {blade: {assessment: [5]}}
  expect: {untold: [assesses, may_learn], rolls: {blade.focus: [{dice: 8k4}], rival.focus: [{dice: 7k4}]}}

- name: I2 Iaijutsu 7 makes the lead worth 2k2
  fighters: {blade, rival: {skills: {iaijutsu: 7}, void: 1}}
  script: [*duel]
  dice: {rival: {assessment: [25], focus: [30]}}
  expect: {rolls: {rival.focus: [{dice: 10k5, total: 36}]}}  # 8k1 + 2k1 + 2k2 is 12k4; 30 + 1 + 5

- name: I2 without masteries it is 1k1, and the Focus has no +5
  fighters: {blade, rival: {skills: {iaijutsu: 7}, void: 1}}
  with: {options: {masteries: false}}
  script: [*duel]
  dice: {rival: {assessment: [25], focus: [30]}}
  expect: {rolls: {rival.focus: [{dice: 10k3, total: 31}]}}

- name: I2 wounds and fatigue raise its TN, and wounds come off the Focus
  fighters: {blade: {wounds: 15, conditions: [fatigued]}, rival}
  script: [*duel]
  dice: {blade: {focus: [22]}}
  expect: {rolls: {blade.assessment: [{total: 15, tn: 25}], blade.focus: [{total: 20, tn: null}]}}

- name: I2 one who failed may concede too, once the other has declined
  fighters: {blade, rival}
  script: [{<<: *duel, to: death}, {who: blade, do: yield}]
  dice: {blade: {assessment: [4]}}
  expect: {winner: bandits, duel: {first: null, winner: rival}, fighters: {blade: {status: yielded}}}

- name: I3 a lead of 5 strikes first with no free raise, and Iaijutsu 5 adds 5
  fighters: {blade: {skills: {iaijutsu: 5}}, rival}
  script: [*duel]
  dice: {blade: {focus: [17], attack: [20], damage: [9]}, rival: *slow}
  expect: {duel: {first: blade}, rolls: {blade.focus: [{dice: 10k4, total: 25}], blade.attack: [{tn: 20}]}}

- name: I3 a lead of 15 is two free raises, which pay for a Feint
  fighters: {blade, rival}
  script: [*duel, {who: blade, do: attack, target: rival, feint: true}]
  dice: {blade: {focus: [32], attack: [33], damage: [9]}, rival: *slow}
  expect: {rolls: {blade.attack: [{total: 36, tn: 20}], blade.damage: [{total: 12}]}}  # (36 − 30) ÷ 2

- name: I3 one with no Iaijutsu gets nothing from free raises
  fighters: {blade, thug}
  script: [{who: gm, do: duel, fighters: [blade, thug]}]
  dice: {blade: {focus: [5]}, thug: {assessment: [15], focus: [28], attack: [23], damage: [9]}}
  expect: {duel: {first: thug, winner: thug}, rolls: {thug.focus: [{dice: 4k3}], thug.attack: [{dice: 4k3, tn: 25}]}}

- name: I3 a Kakita's threes are not his opponent's
  fighters: {blade: {school: kakita_bushi, school_rank: 3}, rival}
  script: [*duel]
  dice: {blade: {focus: [10]}, rival: *slow}  # 16 to 20
  expect: {duel: {first: null, winner: null}, told: [strike_together]}

- name: I3 a Kakita of rank 5 duels like any other
  fighters: {blade: {school: kakita_bushi, school_rank: 5}, rival, thug}
  script: [*duel]
  dice: {blade: {focus: [16], attack: [5]}, rival: *misses_back}  # 24 to 20
  expect:
    untold: [centered]
    duel: {first: blade}
    fighters: {blade: {initiative: 31, stance: attack}}
    rolls: {blade.assessment: [{dice: 5k2, total: 15}], blade.focus: [{dice: 9k5, total: 24}]}

- name: I3 a Mirumoto adds his Kenjutsu to all three rolls
  fighters: {blade: {school: mirumoto_bushi}, rival}
  script: [*duel]
  dice: {blade: *first, rival: *slow}
  expect: {rolls: {blade.assessment: [{total: 17}], blade.focus: [{total: 27}], blade.attack: [{total: 25}], blade.damage: [{total: 9}]}}

- name: I3 a disciple of Sun Tao adds his Honor Rank
  fighters: {blade: {school: sun_tao_ronin, school_rank: 1}, rival}
  script: [*duel]
  dice: {blade: *first, rival: *slow}
  expect: {rolls: {blade.assessment: [{total: 21}], blade.focus: [{total: 31}], blade.attack: [{total: 29, tn: 15}]}}

- name: I3 Luck has the Focus rolled again before the lead is counted
  fighters: {blade: {abilities: [{luck: 1}]}, rival}
  script:
    - *duel
    - {who: blade, do: boost, roll: focus, with: void}
    - {who: blade, do: use, ability: luck}
  dice: {blade: {<<: *first, focus: [10, 22]}, rival: *slow}
  expect: {duel: {first: blade, winner: blade}, rolls: {blade.focus: [{total: 13}, {total: 25}], rival.focus: [{total: 20}]}}

- name: I3 two who strike at once can kill each other
  fighters: {blade, rival}
  script: [{<<: *duel, to: death}]
  dice: {blade: {focus: [17], attack: [20], damage: [45]}, rival: {focus: [18], attack: [25], damage: [45]}}
  expect: {over: true, winner: null, duel: {first: null, winner: null}, fighters: {blade: {status: dead}, rival: {status: dead}}}

- name: I3 striking at once, nobody wins even if only one falls
  fighters: {blade, rival, thug}
  script: [{<<: *duel, to: death}]
  dice: {blade: {focus: [17], attack: [20], damage: [45]}, rival: *misses_back}
  expect: {duel: {winner: null}, fighters: {rival: {status: dead}}, rolls: {rival.attack: [{tn: 25}]}}

- name: I3 striking at once, they declare in either order, and each may soften its wound
  fighters: {blade, rival}
  script:
    - *duel
    - {who: rival, do: attack, target: blade, increased_damage: 1}
    - {who: blade, do: attack, target: rival, center: damage}
    - {who: rival, do: void, use: wounds}
    - {who: blade, do: void, use: wounds}
  dice: {blade: {focus: [17], attack: [20], damage: [20]}, rival: {focus: [18], attack: [28], damage: [20]}}
  expect:
    refused: null
    fighters: {blade: {wounds: 7}, rival: {wounds: 13}}
    rolls: {blade.damage: [{dice: 8k3, total: 23}], rival.attack: [{tn: 30}], rival.damage: [{dice: 6k2}]}

- name: I3 striking at once, a Knockdown comes after both blows and both wounds
  fighters: {blade, rival}
  script: [*duel, {who: blade, do: attack, target: rival, knockdown: true}]
  dice:
    blade: {focus: [17], attack: [30], damage: [11], contest: [20]}
    rival: {focus: [18], attack: [23], damage: [18], contest: [10]}
  expect:
    fighters: {rival: {conditions: [prone]}}
    rolls: {rival.attack: [{dice: 7k4, tn: 25}], blade.contest: [{total: 15}], rival.contest: [{total: 7}]}

- name: I4 the katana is drawn for nothing, in place of what was in hand
  fighters: {blade: {weapons: [yari, katana]}, rival}
  script: [*duel]
  dice: {blade: *first, rival: *slow}
  expect: {told: [duel_draws], fighters: {blade: {weapon: katana}}, rolls: {blade.damage: [{dice: 6k2}]}}

- name: I4 with no katana it is the weapon in hand, still with Iaijutsu
  fighters: {blade: {weapons: [tetsubo, wakizashi]}, rival}
  script: [*duel]
  dice: {blade: *first, rival: *slow}
  expect: {fighters: {blade: {weapon: tetsubo}}, rolls: {blade.attack: [{dice: 8k4}], blade.damage: [{dice: 6k3}]}}

- name: I4 and then Void cannot go on the damage
  fighters: {blade: {weapons: [wakizashi]}, rival}
  script: [*duel, {who: blade, do: attack, target: rival, void: damage}]
  dice: {blade: *first, rival: *slow}
  expect: {refused: 2, code: void_damage_katana}

- name: I4 no other weapon can be named
  fighters: {blade, rival}
  script: [*duel, {who: blade, do: attack, target: rival, weapon: unarmed}]
  dice: {blade: *first, rival: *slow}
  expect: {refused: 2, code: duel_weapon}

- name: I4 no Extra Attack
  fighters: {blade, rival}
  script: [*duel, {who: blade, do: attack, target: rival, extra_attack: true}]
  dice: {blade: *first, rival: *slow}
  expect: {refused: 2, code: duel_extra_attack}

- name: I4 one who is disarmed strikes back with bare hands
  fighters: {blade, rival}
  script: [{<<: *duel, to: death}, {who: blade, do: attack, target: rival, disarm: true}]
  dice: {blade: {focus: [22], attack: [35], damage: [3], contest: [20]}, rival: {<<: *hits_back, damage: [8], contest: [5]}}
  expect: {fighters: {rival: {weapon: null}}, rolls: {rival.attack: [{dice: 7k4}], rival.damage: [{dice: 2k1}]}}

- name: I4 one who is Down still strikes back
  fighters: {blade, rival}
  script: [{<<: *duel, to: death}]
  dice: {blade: {<<: *first, damage: [32]}, rival: *misses_back}
  expect: {duel: {winner: null}, rolls: {rival.attack: [{tn: 55}]}}

- name: I4 one who is stunned does not
  fighters: {blade, rival: {conditions: [stunned]}, thug}
  script: [{<<: *duel, to: death}]
  dice: {blade: *first, rival: *slow}
  expect: {told: [cannot_strike], duel: {winner: null}, rolls: {blade.attack: [{tn: 5}], rival.attack: []}}

- name: I4 distance is no obstacle
  fighters: {blade: {at: [0, 0]}, rival: {at: [12, 0]}}
  script: [*duel]
  dice: {blade: *first, rival: *slow}
  expect: {duel: {winner: blade}, fighters: {blade: {at: [0, 0]}}}

- name: I4 a stat block with no Iaijutsu keeps its own attack
  fighters: {blade, ogre}
  script: [{who: gm, do: duel, fighters: [blade, ogre]}]
  dice: {blade: {focus: [5]}, ogre: {assessment: [15], focus: [12], attack: [23], damage: [9]}}
  expect: {duel: {winner: ogre}, rolls: {ogre.attack: [{dice: 7k5, total: 25}], ogre.damage: [{dice: 6k2}]}}

- name: I4 one that has the skill rolls it
  fighters: {blade, ogre: {skills: {iaijutsu: 4}, traits: {reflexes: 3}}}
  script: [{who: gm, do: duel, fighters: [blade, ogre]}]
  dice: {blade: {focus: [5]}, ogre: {assessment: [15], focus: [12], attack: [23], damage: [9]}}
  expect: {rolls: {ogre.attack: [{dice: 9k4}], ogre.damage: [{dice: 6k2}]}}

- name: I4 an ability can be ticked on the Strike
  fighters: {blade: {abilities: [akodo_bushi_1]}, rival: {armor: heavy}}
  script: [*duel, {who: blade, do: attack, target: rival, use: [akodo_bushi_1]}]
  dice: {blade: *first, rival: *slow}
  expect: {rolls: {blade.attack: [{dice: 9k4, tn: 20}]}}

- name: I4 but not one that Centre forbids
  fighters: {blade: {abilities: [akodo_bushi_2]}, rival}
  script: [*duel, {who: blade, do: attack, target: rival, use: [akodo_bushi_2]}]
  dice: {blade: *first, rival: *slow}
  expect: {refused: 2, code: terms_not_met}

- name: I5 a blow that Void brings to nothing draws no blood
  fighters: {blade, rival}
  script: [*duel, {who: rival, do: void, use: wounds}]
  dice: {blade: *first, rival: *hits_back}
  expect: {duel: {first: blade, winner: rival}, fighters: {rival: {wounds: 0}, blade: {wounds: 9, status: yielded}}}

- name: I5 nor does one that Reduction stops
  fighters: {blade, rival}
  script: [*duel]
  dice: {blade: *misses, rival: {<<: *hits_back, damage: [3]}}
  expect: {round: 2, duel: {first: blade, winner: null}, fighters: {blade: {status: fighting}}}

- name: I5 a duel to the death is won by taking the other out
  fighters: {blade, rival, thug}
  script: [{<<: *duel, to: death}]
  dice: {blade: {<<: *first, damage: [36]}, rival: *slow}
  expect: {upcoming: [thug], duel: {winner: blade}, fighters: {rival: {status: out}}, rolls: {rival.attack: []}}

- name: I5 a duellist whose turn was under way loses the rest of it
  fighters: {blade, rival, thug}
  script: [{who: blade, do: act, text: bows}, *duel]
  dice: {blade: *misses, rival: *misses_back}
  expect: {round: 1, turn: thug, upcoming: [thug]}

- name: I5 a third fighter's turn goes on after the duel
  fighters: {blade, bandit, rival, thug}
  script:
    - {who: blade, do: end}
    - {who: bandit, do: act, text: shouts}
    - *duel
    - {who: bandit, do: attack, target: blade}
  dice: {blade: *misses, rival: *misses_back}
  expect: {refused: 4, code: only_simple_left, upcoming: [bandit, thug]}

- name: I5 a delayed turn is lost too, even once resumed
  fighters: {blade, rival, thug}
  script: [{who: blade, do: delay}, {who: blade, do: resume}, *duel]
  dice: {blade: *misses, rival: *misses_back}
  expect: {upcoming: [thug], waiting: []}

- name: I5 another's delayed turn is not
  fighters: {blade, bandit, rival}
  script: [{who: blade, do: end}, {who: bandit, do: delay}, *duel]
  dice: {blade: *misses, rival: *misses_back}
  expect: {round: 1, turn: bandit}

- name: I5 a turn ended in Centre before the duel gives no bonus after it
  fighters: {blade: {stance: center}, rival}
  script: [{who: blade, do: end}, *duel]
  dice: {blade: *misses, rival: *misses_back}
  expect: {round: 2, untold: [centered], fighters: {blade: {initiative: 25}}}

- name: I5 the lost turn counts as a first turn, and no Centre bonus follows
  fighters: {blade, rival}
  script:
    - *duel
    - {who: blade, do: stance, stance: full_attack}
    - {who: blade, do: attack, target: rival, center: attack}
  dice: {blade: *misses, rival: *misses_back}
  expect: {refused: 3, code: no_center, round: 2, fighters: {blade: {stance: full_attack, initiative: 25}}}

- name: I5 a casting goes with the lost turn
  fighters: {blade, yori: {side: bandits}, thug}
  script:
    - {who: blade, do: end}
    - {who: yori, do: cast, spell: bark}
    - {who: yori, do: end}
    - {who: thug, do: end}
    - {who: gm, do: duel, fighters: [blade, yori]}
  dice: {blade: {focus: [5], attack: [4]}, yori: {spell: [20], focus: [6], attack: [4]}}
  expect: {told: [casting_dropped], upcoming: [thug]}

- name: I5 the report has the latest of two duels
  fighters: {blade, rival, thug}
  script:
    - *duel
    - {who: gm, do: duel, fighters: [thug, blade]}
    - {who: blade, do: yield}
  dice: {blade: *first, rival: *slow}
  expect: {winner: bandits, duel: {first: null, winner: thug}, fighters: {rival: {status: yielded}, blade: {status: yielded}}}

- name: I5 undo takes the whole duel back
  fighters: {blade, rival}
  script: [*duel, {who: gm, do: undo}]
  dice: {blade: *first, rival: *slow}
  expect: {duel: null, upcoming: [blade, rival], fighters: {rival: {status: fighting, wounds: 0}}, rolls: {blade.focus: []}}

- name: I4 two who were grappling still strike, at the Armor TN that it leaves them
  fighters: {blade, rival}
  script: [{who: blade, do: grapple, target: rival}, *duel]
  dice: {blade: {focus: [22], attack: [30, 4], damage: [9]}, rival: *slow}
  expect: {duel: {winner: blade}, fighters: {blade: {grappling: null}}, rolls: {blade.attack: [{}, {tn: 5}]}}
