- name: H1 two weapons raise Armor TN and lower both attacks
  fighters: {sora: {off_hand: wakizashi, attack_action: simple}, bandit}
  script:
    - {who: sora, do: attack, target: bandit}  # 19 − 5
    - {who: sora, do: attack, target: bandit, off_hand: true}  # 25 − 10; damage 2k2 + Strength 3
  dice: {sora: {attack: [19, 25], damage: [9]}}
  expect:
    fighters: {sora: {armor_tn: 27, weapon: katana, off_hand: wakizashi}, bandit: {wounds: 9}}
    rolls: {sora.attack: [{total: 14, tn: 15}, {total: 15, tn: 15}], sora.damage: [{dice: 5k2}]}

- name: H1 a Mirumoto draws into the off hand and has no penalty
  fighters: {sora: {school: mirumoto_bushi, school_rank: 3}, bandit}
  script:
    - {who: sora, do: draw, weapon: wakizashi, off_hand: true}
    - {who: sora, do: attack, target: bandit, off_hand: true}
  dice: {sora: {attack: [15], damage: [9]}}
  expect:
    fighters: {sora: {armor_tn: 30, weapon: katana, off_hand: wakizashi}}
    rolls: {sora.attack: [{dice: 5k3, total: 15}], sora.damage: [{dice: 5k2}]}

- name: H1 a small weapon costs 5, and no attack is gained
  fighters: {sora: {weapons: [katana, tanto], off_hand: tanto}, brute}
  script:
    - {who: sora, do: attack, target: brute, off_hand: true}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [19]}}
  expect: {refused: 2, code: no_action_left, rolls: {sora.attack: [{dice: 3k3, total: 14}]}}

- name: H1 Knives 3 frees the knife, and not the main hand
  fighters: {sora: {weapons: [katana, tanto], off_hand: tanto, skills: {knives: 3}, attack_action: simple}, brute}
  script:
    - {who: sora, do: attack, target: brute, off_hand: true}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [19, 19]}}
  expect: {rolls: {sora.attack: [{dice: 6k3, total: 19}, {total: 14}]}}

- name: H1 Knives 3 follows the option of masteries
  fighters: {sora: {weapons: [katana, tanto], off_hand: tanto, skills: {knives: 3}}, brute}
  with: {options: {masteries: false}}
  script:
    - {who: sora, do: attack, target: brute, off_hand: true}
  dice: {sora: {attack: [19]}}
  expect: {rolls: {sora.attack: [{total: 14}]}}

- name: H1 a large weapon leaves no hand free
  fighters: {sora: {weapons: [yari, tanto]}, brute}
  script:
    - {who: sora, do: draw, weapon: tanto, off_hand: true}
  expect: {refused: 1, code: both_hands}

- name: H1 a bow leaves no hand free, however small
  fighters: {sora: {weapons: [han-kyu, tanto]}, brute}
  script:
    - {who: sora, do: draw, weapon: tanto, off_hand: true}
  expect: {refused: 1, code: both_hands}

- name: H1 a large weapon does not go in the off hand
  fighters: {sora: {weapons: [katana, yari]}, brute}
  script:
    - {who: sora, do: draw, weapon: yari, off_hand: true}
  expect: {refused: 1, code: both_hands}

- name: H1 a conjured weapon that needs both hands puts the other away
  fighters: {emi: {weapons: [katana, tanto], off_hand: tanto, spells: [tetsubo_of_earth]}, brute}
  script:
    - {who: emi, do: cast, spell: tetsubo_of_earth}
  dice: {emi: {spell: [10]}}
  expect: {fighters: {emi: {weapon: tetsubo_of_earth, off_hand: null}}}

- name: H1 a conjured weapon in the off hand vanishes from it
  fighters: {emi: {weapons: [tanto], spells: [katana_of_fire]}, brute}
  script:
    - {who: emi, do: cast, spell: katana_of_fire}
    - {who: emi, do: end}
    - {who: brute, do: end}
    - {who: emi, do: draw, weapon: katana_of_fire, off_hand: true}
    - {who: emi, do: drop, off_hand: true}
  dice: {emi: {spell: [10]}}
  expect: {fighters: {emi: {weapon: null, off_hand: null, effects: []}}}

- name: H1 a conjured weapon that ends leaves the off hand empty
  fighters: {emi: {weapons: [tanto], spells: [katana_of_fire]}, brute}
  script:
    - {who: emi, do: cast, spell: katana_of_fire}
    - {who: emi, do: end}
    - {who: brute, do: end}
    - {who: emi, do: draw, weapon: katana_of_fire, off_hand: true}
    - {who: gm, do: rest}
  dice: {emi: {spell: [10]}}
  expect: {fighters: {emi: {off_hand: null, effects: []}}}

- name: H1 an empty off hand makes no attack
  fighters: {sora, brute}
  script:
    - {who: sora, do: attack, target: brute, off_hand: true}
  expect: {refused: 1, code: empty_off_hand}

- name: H1 Disarm takes the main weapon, and the other then has no penalty
  fighters: {jiro: {dice: {initiative: [30]}}, sora: {off_hand: wakizashi}}
  script:
    - {who: jiro, do: attack, target: sora, disarm: true}  # 27 + 15
    - {who: jiro, do: end}
    - {who: sora, do: attack, target: jiro, off_hand: true}
  dice: {jiro: {attack: [42], damage: [3], contest: [15]}, sora: {contest: [9], attack: [19]}}
  expect: {fighters: {sora: {weapon: null, off_hand: wakizashi, armor_tn: 25}}, rolls: {sora.attack: [{total: 19}]}}

- name: H1 a plain draw replaces the main weapon alone
  fighters: {sora: {weapons: [katana, wakizashi, tanto], off_hand: wakizashi}, brute}
  script:
    - {who: sora, do: draw, weapon: tanto}
  expect: {fighters: {sora: {weapon: tanto, off_hand: wakizashi, armor_tn: 27}}}

- name: H1 drawing a large weapon puts both away
  fighters: {sora: {weapons: [katana, wakizashi, yari], off_hand: wakizashi}, brute}
  script:
    - {who: sora, do: draw, weapon: yari}
  expect: {fighters: {sora: {weapon: yari, off_hand: null, armor_tn: 25}}}

- name: H1 drawing the off hand's weapon moves it to the main hand
  fighters: {sora: {off_hand: wakizashi}, brute}
  script:
    - {who: sora, do: draw, weapon: wakizashi}
  expect: {fighters: {sora: {weapon: wakizashi, off_hand: null, armor_tn: 25}}}

- name: H1 dropping the off hand's weapon ends the bonus and the penalty
  fighters: {sora: {off_hand: wakizashi}, brute}
  script:
    - {who: sora, do: drop, off_hand: true}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [19]}}
  expect: {fighters: {sora: {weapon: katana, off_hand: null, armor_tn: 25}}, rolls: {sora.attack: [{total: 19}]}}

- name: H1 a weapon picked up goes in the main hand
  fighters: {sora: {off_hand: wakizashi}, brute}
  script:
    - {who: sora, do: drop, off_hand: true}
    - {who: sora, do: pick_up, weapon: wakizashi}
  expect: {fighters: {sora: {weapon: wakizashi, off_hand: null}}}

- name: H1 two weapons of one kind fill both hands
  fighters: {sora: {weapons: [kama, kama]}, brute}
  script:
    - {who: sora, do: draw, weapon: kama, off_hand: true}
  expect: {fighters: {sora: {armor_tn: 27}}}

- name: H2 plain raises only raise the TN, and tsuruchi_archer_2 pays for one
  fighters: {sora, nobu: {school: tsuruchi_archer, skills: {kyujutsu: 2}, weapons: [yumi]}, bandit}
  script:
    - {who: sora, do: attack, target: bandit, raises: 3}
    - {who: sora, do: end}
    - {who: nobu, do: attack, target: bandit, raises: 2}  # 5k3 + 1k0 against 15 + 10 − 5; damage 2k2 + 2 + 2k0
  dice: {sora: {attack: [30], damage: [6]}, nobu: {initiative: [20], attack: [20], damage: [7]}}
  expect:
    fighters: {nobu: {initiative: 23}, bandit: {wounds: 13}}
    rolls:
      sora.attack: [{tn: 30}]
      sora.damage: [{dice: 6k2}]
      nobu.attack: [{dice: 6k3, tn: 20}]
      nobu.damage: [{dice: 6k2}]

- name: H2 plain raises add to a manoeuvre's, and count towards the cap
  fighters: {sora, brute}
  with: {options: {raise_cap: void}}
  script:
    - {who: sora, do: attack, target: brute, raises: 1, feint: true}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute, raises: 2, feint: true}
  dice: {sora: {attack: [9]}}
  expect: {refused: 4, code: void_raise_cap, rolls: {sora.attack: [{tn: 35}]}}

- name: H2 the unskilled take no plain raise
  fighters: {sora: {weapons: [yari]}, brute}
  script:
    - {who: sora, do: attack, target: brute, raises: 1}
  expect: {refused: 1, code: unskilled_raise}

- name: H3 a thrown yari does less damage and leaves the hand
  fighters: {sora, bandit}
  script:
    - {who: sora, do: end}
    - {who: bandit, do: attack, target: sora, thrown: true, distance: 9}  # damage 1k2 + Strength 2; 11 − 3
  dice: {bandit: {attack: [25], damage: [11]}}
  expect:
    fighters: {sora: {wounds: 8}, bandit: {weapon: null}}
    rolls: {bandit.attack: [{dice: 3k2, total: 25, tn: 25}], bandit.damage: [{dice: 3k2}]}

- name: H3 a throw at a foe within 1.5 m is 10 lower, and a miss loses the weapon too
  fighters: {sora: {weapons: [wakizashi]}, brute}
  script:
    - {who: sora, do: attack, target: brute, thrown: true, distance: 1.5}
  dice: {sora: {attack: [29]}}
  expect: {fighters: {sora: {weapon: null}}, rolls: {sora.attack: [{dice: 5k3, total: 19}]}}

- name: H3 a throw is a ranged attack, to which the prone are no easier
  fighters: {sora: {weapons: [wakizashi]}, brute: {conditions: [prone]}}
  script:
    - {who: sora, do: attack, target: brute, thrown: true}
  dice: {sora: {attack: [20]}}
  expect: {rolls: {sora.attack: [{tn: 20}], sora.damage: [{dice: 5k2}]}}

- name: H3 nothing is thrown in Full Attack
  fighters: {sora: {weapons: [wakizashi], stance: full_attack}, brute}
  script:
    - {who: sora, do: attack, target: brute, thrown: true}
  expect: {refused: 1, code: full_attack_ranged}

- name: H3 a katana is not thrown
  fighters: {sora, brute}
  script:
    - {who: sora, do: attack, target: brute, thrown: true}
  expect: {refused: 1, code: not_for_throwing}

- name: H3 the weapon lies at the target's feet
  fighters: {sora: {weapons: [wakizashi], at: [0, 0]}, brute: {at: [5, 0]}}
  script:
    - {who: sora, do: attack, target: brute, thrown: true}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: pick_up, weapon: wakizashi}
  dice: {sora: {attack: [9]}}
  expect: {refused: 4, code: weapon_too_far}

- name: H3 the weapon is picked up there
  fighters: {sora: {weapons: [wakizashi], at: [0, 0]}, brute: {at: [5, 0]}}
  script:
    - {who: sora, do: attack, target: brute, thrown: true}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: move, action: simple, to: [4, 0]}
    - {who: sora, do: pick_up, weapon: wakizashi}
  dice: {sora: {attack: [9]}}
  expect: {fighters: {sora: {weapon: wakizashi}}}

- name: H3 the off hand throws, with its penalty
  fighters: {sora: {off_hand: wakizashi}, brute}
  script:
    - {who: sora, do: attack, target: brute, thrown: true, off_hand: true}
  dice: {sora: {attack: [30]}}
  expect: {fighters: {sora: {weapon: katana, off_hand: null}}, rolls: {sora.attack: [{total: 20}]}}

- name: H3 a tanto flies 6 m and no further
  fighters: {sora: {weapons: [tanto]}, nobu: {weapons: [tanto]}, brute}
  script:
    - {who: sora, do: attack, target: brute, thrown: true, distance: 6}
    - {who: sora, do: end}
    - {who: nobu, do: attack, target: brute, thrown: true, distance: 6.5}
  dice: {sora: {attack: [9]}}
  expect: {refused: 3, code: out_of_reach}

- name: H3 a wakizashi flies 6 m and no further
  fighters: {sora: {weapons: [wakizashi]}, nobu: {weapons: [wakizashi]}, brute}
  script:
    - {who: sora, do: attack, target: brute, thrown: true, distance: 6}
    - {who: sora, do: end}
    - {who: nobu, do: attack, target: brute, thrown: true, distance: 6.5}
  dice: {sora: {attack: [9]}}
  expect: {refused: 3, code: out_of_reach}

- name: H3 a mai-chong flies 7.5 m and no further
  fighters: {sora: {weapons: [mai-chong]}, nobu: {weapons: [mai-chong]}, brute}
  script:
    - {who: sora, do: attack, target: brute, thrown: true, distance: 7.5}
    - {who: sora, do: end}
    - {who: nobu, do: attack, target: brute, thrown: true, distance: 8}
  dice: {sora: {attack: [9]}}
  expect: {refused: 3, code: out_of_reach}

- name: H3 a yari flies 9 m and no further
  fighters: {sora: {weapons: [yari]}, nobu: {weapons: [yari]}, brute}
  script:
    - {who: sora, do: attack, target: brute, thrown: true, distance: 9}
    - {who: sora, do: end}
    - {who: nobu, do: attack, target: brute, thrown: true, distance: 9.5}
  dice: {sora: {attack: [9]}}
  expect: {refused: 3, code: out_of_reach}

- name: H3 a nage-yari flies 15 m and no further
  fighters: {sora: {weapons: [nage-yari]}, nobu: {weapons: [nage-yari]}, brute}
  script:
    - {who: sora, do: attack, target: brute, thrown: true, distance: 15}
    - {who: sora, do: end}
    - {who: nobu, do: attack, target: brute, thrown: true, distance: 15.5}
  dice: {sora: {attack: [9]}}
  expect: {refused: 3, code: out_of_reach}

- name: H4 shuriken have no Strength, are never used up, and fly 7.5 m
  fighters: {sora: {weapons: [shuriken], skills: {ninjutsu: 2}}, brute}
  script:
    - {who: sora, do: attack, target: brute, distance: 7.5}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute, thrown: true, distance: 1}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute, distance: 8}
  dice: {sora: {attack: [20, 29], damage: [7]}}
  expect:
    refused: 7
    code: out_of_reach
    fighters: {sora: {weapon: shuriken}}
    rolls: {sora.attack: [{dice: 5k3, total: 20}, {total: 19}], sora.damage: [{dice: 1k1}]}

- name: H4 tsubute fly 9 m
  fighters: {sora: {weapons: [tsubute], skills: {ninjutsu: 2}}, brute}
  script:
    - {who: sora, do: attack, target: brute, distance: 9}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute, distance: 9.5}
  dice: {sora: {attack: [20]}}
  expect: {refused: 4, code: out_of_reach, fighters: {sora: {weapon: tsubute}}, rolls: {sora.damage: [{dice: 1k1}]}}

- name: H4 they are always thrown, so never in Full Attack
  fighters: {sora: {weapons: [shuriken], stance: full_attack}, brute}
  script:
    - {who: sora, do: attack, target: brute}
  expect: {refused: 1, code: full_attack_ranged}

- name: H4 their damage does not explode
  fighters: {sora: {weapons: [shuriken], skills: {ninjutsu: 4}}, brute}
  script:
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [20], damage: [[14, 3]]}}
  expect: {unreadable: impossible_face}

- name: H4 Ninjutsu adds a die at 3, explodes at 5, and keeps another at 7
  fighters:
    sora: {weapons: [shuriken], skills: {ninjutsu: 3}}
    hana: {weapons: [tsubute], skills: {ninjutsu: 5}}
    nobu: {weapons: [shuriken], skills: {ninjutsu: 7}}
    brute:
  script:
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: hana, do: attack, target: brute}
    - {who: hana, do: end}
    - {who: nobu, do: attack, target: brute}
  dice: {sora: {attack: [20]}, hana: {attack: [20], damage: [[14, 3]]}, nobu: {attack: [20]}}
  expect: {rolls: {sora.damage: [{dice: 2k1}], hana.damage: [{dice: 2k1, total: 14}], nobu.damage: [{dice: 2k2}]}}

- name: H4 Ninjutsu's masteries are for those two weapons alone
  fighters: {sora: {weapons: [{name: blowgun, skill: ninjutsu, damage: 1k1}], skills: {ninjutsu: 7}}, brute}
  script:
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [20]}}
  expect: {rolls: {sora.damage: [{dice: 4k1}]}}

- name: H4 they follow the option of masteries
  fighters: {sora: {weapons: [shuriken], skills: {ninjutsu: 7}}, brute}
  with: {options: {masteries: false}}
  script:
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [20]}}
  expect: {rolls: {sora.damage: [{dice: 1k1}]}}

- name: H5 a lance needs a charge
  fighters: {sora: {conditions: [mounted], skills: {spears: 2}, weapons: [lance]}, brute: {reduction: 5}}
  script:
    - {who: sora, do: move, action: free, distance: 4}
    - {who: sora, do: attack, target: brute}  # 5k3 + 1k0 for riding; damage 3k4 + 3, 24 − 5
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute}  # 20 + 5; damage 1k2 + 3, 11 − 5
  dice: {sora: {attack: [20, 25], damage: [24, 11]}}
  expect:
    fighters: {sora: {weapon: lance}, brute: {wounds: 25}}
    rolls: {sora.attack: [{dice: 6k3, tn: 20}, {dice: 6k3, tn: 25}], sora.damage: [{dice: 6k4}, {dice: 4k2}]}

- name: H5 on foot a lance is 10 harder, move or not
  fighters: {sora: {skills: {spears: 2}, weapons: [lance]}, brute}
  script:
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: move, action: free, distance: 2}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [9, 30], damage: [9]}}
  expect: {rolls: {sora.attack: [{tn: 30}, {tn: 30}], sora.damage: [{dice: 4k2}]}}

- name: H5 only the attack straight after the move is a charge
  fighters: {sora: {conditions: [mounted], skills: {spears: 2}, weapons: [lance], attack_action: simple}, brute}
  script:
    - {who: sora, do: move, action: free, distance: 4}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: move, action: free, distance: 4}
    - {who: sora, do: act, text: Waves, action: simple}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [9, 9, 9]}}
  expect: {rolls: {sora.attack: [{tn: 20}, {tn: 25}, {tn: 25}]}}

- name: H5 a move at the end of the last turn is no charge
  fighters: {sora: {conditions: [mounted], skills: {spears: 2}, weapons: [lance]}, brute}
  script:
    - {who: sora, do: move, action: free, distance: 4}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute}
  dice: {sora: {attack: [9]}}
  expect: {rolls: {sora.attack: [{tn: 25}]}}

- name: H5 a lance is destroyed by dealing more than 30 wounds, after Reduction
  fighters: {sora: {conditions: [mounted], skills: {spears: 2}, weapons: [lance]}, brute: {reduction: 5}}
  script:
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: attack, target: brute}
    - {who: sora, do: end}
    - {who: brute, do: end}
    - {who: sora, do: pick_up, weapon: lance}
  dice: {sora: {attack: [25, 25], damage: [35, 36]}}
  expect: {refused: 7, code: nothing_to_pick_up, fighters: {sora: {weapon: null}, brute: {wounds: 61}}}
