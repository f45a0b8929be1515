# Each spell's effect. test_spell_table.py has every spell's TN, range, duration and steps.

# Air
- name: blessed_wind stops arrows for as long as it is sustained
  fighters: {sage: {spells: [blessed_wind]}, bowman}
  script:
    - {who: sage, do: cast, spell: blessed_wind}
    - {end: [sage, bowman]}
    - {who: sage, do: cast, spell: blessed_wind}  # Simple, with no roll and no slot
    - {who: sage, do: move, action: simple, distance: 1}
    - {who: sage, do: end}
    - {who: bowman, do: attack, target: sage}  # 15 + 15
    - {end: [bowman, sage]}  # not sustained
    - {who: bowman, do: attack, target: sage}
  dice: {bowman: {attack: [29, 14]}}
  expect:
    fighters: {sage: {slots: {air: 1}, effects: []}}
    rolls: {sage.spell: [{tn: 10}], bowman.attack: [{tn: 30}, {tn: 15}]}

- name: blessed_wind stops a thrown spear, and no thrust
  fighters: {sage: {spells: [blessed_wind]}, bandit: {attack_action: simple}}
  script:
    - {who: sage, do: cast, spell: blessed_wind}
    - {who: sage, do: end}
    - {who: bandit, do: attack, target: sage}
    - {who: bandit, do: attack, target: sage, thrown: true}
  dice: {bandit: {attack: [5, 5]}}
  expect: {fighters: {sage: {armor_tn: 15}}, rolls: {bandit.attack: [{tn: 15}, {tn: 30}]}}

- name: blessed_wind counts in the Armor TN that a Feint is measured from
  fighters: {sage: {spells: [blessed_wind]}, bowman}
  script:
    - {who: sage, do: cast, spell: blessed_wind}
    - {who: sage, do: end}
    - {who: bowman, do: attack, target: sage, feint: true}  # (44 − 40) ÷ 2
  dice: {bowman: {attack: [44], damage: [5]}}
  expect: {rolls: {bowman.attack: [{tn: 40}], bowman.damage: [{total: 7}]}}

- name: tempest_of_air fells those whose Earth the caster's Air beats
  fighters: {sage: {traits: {reflexes: 3, awareness: 3}, spells: [tempest_of_air]}, bandit, thug}
  script:
    - {who: sage, do: cast, spell: tempest_of_air, target: [bandit, thug], stronger: 2}  # an area: no raise for the second
  dice: {sage: {damage: [6], contest: [15]}, bandit: {contest: [15]}, thug: {contest: [14]}}
  expect:
    fighters: {bandit: {wounds: 6, conditions: []}, thug: {wounds: 6, conditions: [prone]}}
    rolls: {sage.spell: [{tn: 20}], sage.damage: [{dice: 3k1}], sage.contest: [{dice: 3k3}], thug.contest: [{dice: 2k2}]}

- name: yari_of_air is 1k1 plus Strength, wielded with the school rank
  fighters: {sage: {spells: [yari_of_air]}, bandit}
  script:
    - {who: sage, do: cast, spell: yari_of_air, stronger: 1}
    - {end: [sage, bandit]}
    - {who: sage, do: attack, target: bandit, feint: true}  # no Spears, so no free raise
  dice: {sage: {attack: [25], damage: [5]}}
  expect:
    fighters: {sage: {weapon: yari_of_air}}
    rolls: {sage.attack: [{dice: 7k4, tn: 25}], sage.damage: [{dice: 7k1}]}

- name: yari_of_air gives a caster with Spears one free raise, for Feint or Increased Damage alone
  fighters: {sage: {attack_action: simple, skills: {spears: 1}, spells: [yari_of_air]}, bandit}
  script:
    - {who: sage, do: cast, spell: yari_of_air}
    - {end: [sage, bandit]}
    - {who: sage, do: attack, target: bandit, feint: true}
    - {who: sage, do: attack, target: bandit, increased_damage: 1}
    - {end: [sage, bandit]}
    - {who: sage, do: attack, target: bandit, feint: true, increased_damage: 1}
    - {who: sage, do: attack, target: bandit, knockdown: true}
    - {end: [sage, bandit]}
    - {who: sage, do: attack, target: bandit}
  dice: {sage: {attack: [5, 5, 5, 5, 5]}}
  expect: {rolls: {sage.attack: [{tn: 20}, {tn: 15}, {tn: 25}, {tn: 25}, {tn: 15}]}}

- name: striking_the_storm adds 20 to Armor TN, from the last of its three actions
  fighters: {sage: {spells: [striking_the_storm]}, bandit}
  script:
    - {who: sage, do: cast, spell: striking_the_storm}
    - {end: [sage, bandit]}
    - {who: sage, do: cast, spell: striking_the_storm}
    - {who: sage, do: end}
    - {who: bandit, do: attack, target: sage}
    - {who: bandit, do: end}
    - {who: sage, do: cast, spell: striking_the_storm}
    - {end: [sage, bandit], times: 2}
  dice: {bandit: {attack: [5]}}
  expect:
    round: 5
    fighters: {sage: {armor_tn: 35}}
    rolls: {sage.spell: [{dice: 5k2, tn: 20}], bandit.attack: [{tn: 15}]}

- name: summoning_the_gale shelters all there from arrows and spoils their own, while it is sustained
  fighters: {sage: {spells: [summoning_the_gale]}, hero: {skills: {kyujutsu: 3}, traits: {reflexes: 4}, weapons: [yumi]}, bowman}
  script:
    - {who: sage, do: cast, spell: summoning_the_gale, target: [hero], faster: 2}
    - {who: sage, do: end}
    - {who: hero, do: attack, target: bowman}  # 7k4 − 3k3
    - {who: hero, do: end}
    - {who: bowman, do: attack, target: hero}  # 25 + 15
    - {who: bowman, do: end}
    - {who: sage, do: cast, spell: summoning_the_gale, target: [hero]}
    - {end: [sage, hero]}
    - {who: bowman, do: attack, target: sage}
    - {end: [bowman, sage]}
    - {who: hero, do: attack, target: bowman}
  dice: {hero: {attack: [5, 5]}, bowman: {attack: [5, 5]}}
  expect: {rolls: {hero.attack: [{dice: 4k1, tn: 15}, {dice: 7k4}], bowman.attack: [{dice: 4k2, tn: 40}, {tn: 15}]}}

# Earth
- name: armor_of_earth is Earth plus school rank of Reduction, without affinity, and slows
  fighters: {sage: {affinity: earth, armor: ashigaru, spells: [armor_of_earth]}, bandit}
  script:
    - {who: sage, do: cast, spell: armor_of_earth}
    - {who: sage, do: end}
    - {who: bandit, do: attack, target: sage}  # 12 − (1 + 3 + 3)
    - {who: bandit, do: end}
    - {who: sage, do: move, action: simple, distance: 8}
    - {who: sage, do: move, action: free, distance: 4.5}
  dice: {bandit: {attack: [18], damage: [12]}}
  expect: {refused: 6, fighters: {sage: {wounds: 5}}, rolls: {sage.spell: [{dice: 7k3}]}}

- name: armor_of_earth does not slow a rider's mount
  fighters: {sage: {conditions: [mounted], spells: [armor_of_earth]}, bandit}
  script:
    - {who: sage, do: cast, spell: armor_of_earth}
    - {who: sage, do: move, action: free, distance: 4}
  expect: {fighters: {sage: {effects: [armor_of_earth]}}}

- name: courage_of_the_seven_thunders is for school rank targets at no raise, the tainted aside
  fighters: {sage: {spells: [courage_of_the_seven_thunders]}, hero, monk: {tags: [tainted]}, bandit}
  script:
    - {who: sage, do: cast, spell: courage_of_the_seven_thunders, target: [sage, hero, monk]}
    - {who: gm, do: check, fighters: [hero, monk], fear: 1}
    - {who: sage, do: end}
  dice: {hero: {fear: [20]}, monk: {fear: [20]}}
  expect: {rolls: {sage.spell: [{tn: 10}], hero.fear: [{dice: 7k2}], monk.fear: [{dice: 2k2}]}}

- name: earths_stagnation takes two dice from rolls with Agility, none from damage or a bow, and slows
  fighters: {sage: {spells: [earths_stagnation]}, hero: {side: bandits}, bowman}
  script:
    - {who: sage, do: cast, spell: earths_stagnation, target: [hero, bowman]}
    - {who: sage, do: end}
    - {who: hero, do: attack, target: sage}
    - {who: hero, do: end}
    - {who: bowman, do: attack, target: sage}
    - {who: bowman, do: move, action: free, distance: 1.5}
  dice: {hero: {attack: [15], damage: [5]}, bowman: {attack: [5]}}
  expect:
    refused: 6
    rolls: {hero.attack: [{dice: 3k3}], hero.damage: [{dice: 6k2}], bowman.attack: [{dice: 4k2}]}

- name: jade_strike takes a raise for a second target, and spares the untainted
  fighters: {sage: {spells: [jade_strike]}, bandit, fiend: {tags: [tainted]}}
  script:
    - {who: sage, do: cast, spell: jade_strike, target: [fiend, bandit], stronger: 1}  # 10 + 5 + 5; 18 − 5
  dice: {sage: {damage: [18]}}
  expect:
    fighters: {fiend: {wounds: 13}, bandit: {wounds: 0}}
    rolls: {sage.spell: [{dice: 6k3, tn: 20}], sage.damage: [{dice: 4k3}]}

- name: tetsubo_of_earth is 2k2, with a free raise for Knockdown to a caster with Heavy Weapons
  fighters: {sage: {attack_action: simple, skills: {heavy_weapons: 1}, spells: [tetsubo_of_earth]}, bandit}
  script:
    - {who: sage, do: cast, spell: tetsubo_of_earth, stronger: 1}
    - {end: [sage, bandit]}
    - {who: sage, do: attack, target: bandit, knockdown: true}
    - {who: sage, do: attack, target: bandit}
  dice: {sage: {attack: [5, 15], damage: [5]}}
  expect: {rolls: {sage.attack: [{dice: 7k4, tn: 20}, {tn: 15}], sage.damage: [{dice: 8k2}]}}

- name: tetsubo_of_earth is of jade, and gives no free raise without Heavy Weapons
  fighters: {sage: {spells: [tetsubo_of_earth]}, fiend: {abilities: [spirit, {jade_reduction: 1}]}}
  script:
    - {who: sage, do: cast, spell: tetsubo_of_earth}
    - {end: [sage, fiend]}
    - {who: sage, do: attack, target: fiend, knockdown: true}
  dice: {sage: {attack: [30], damage: [11]}}
  expect: {fighters: {fiend: {wounds: 10}}, rolls: {sage.attack: [{tn: 30}]}}

- name: be_the_mountain is five times the school rank of Reduction, and forbids Simple moves
  fighters: {sage: {spells: [be_the_mountain]}, hero, bandit}
  script:
    - {who: sage, do: cast, spell: be_the_mountain, target: hero, faster: 1}
    - {end: [sage, hero]}
    - {who: bandit, do: attack, target: hero}  # 19 − 15
    - {end: [bandit, sage]}
    - {who: hero, do: move, action: free, distance: 2}
    - {who: hero, do: move, action: simple, distance: 1}
  dice: {bandit: {attack: [20], damage: [19]}}
  expect: {refused: 8, fighters: {hero: {wounds: 4}}}

- name: be_the_mountain gives 20 at most
  fighters: {sage: {school_rank: 5, spells: [be_the_mountain]}, hero, bandit}
  script:
    - {who: sage, do: cast, spell: be_the_mountain, target: hero, faster: 1}
    - {end: [sage, hero]}
    - {who: bandit, do: attack, target: hero}
    - {who: bandit, do: end}
  dice: {bandit: {attack: [20], damage: [27]}}
  expect: {fighters: {hero: {wounds: 7}}}

- name: be_the_mountain is not for a foe
  fighters: {sage: {spells: [be_the_mountain]}, bandit}
  script:
    - {who: sage, do: cast, spell: be_the_mountain, target: bandit}
  expect: {refused: 1}

- name: earth_becomes_sky loses 1k1 for each further target, and is an ordinary weapon to creatures
  fighters: {sage: {spells: [earth_becomes_sky]}, bandit: {abilities: [spirit]}, fiend: {abilities: [invulnerability, {jade_reduction: 0}]}}
  script:
    - {who: sage, do: cast, spell: earth_becomes_sky, target: [bandit, fiend], faster: 1, stronger: 1, raises: 1}  # 3k3 − 1k1 + 1k0
    - {who: sage, do: end}
  dice: {sage: {damage: [14]}}
  expect:
    fighters: {bandit: {wounds: 7}, fiend: {wounds: 1}}
    rolls: {sage.spell: [{tn: 35}], sage.damage: [{dice: 3k2}]}

- name: earth_becomes_sky with two plain raises is a jade spell
  fighters: {sage: {spells: [earth_becomes_sky]}, fiend: {abilities: [invulnerability, spirit, {jade_reduction: 2}]}}
  script:
    - {who: sage, do: cast, spell: earth_becomes_sky, target: fiend, raises: 2}
    - {end: [sage, fiend]}
    - {who: sage, do: cast, spell: earth_becomes_sky, target: fiend, raises: 2}
  dice: {sage: {damage: [14]}}
  expect: {fighters: {fiend: {wounds: 12}}, rolls: {sage.spell: [{tn: 25}], sage.damage: [{dice: 3k3}]}}

- name: force_of_will keeps one who should be dead fighting, with no penalty
  fighters: {sage: {spells: [force_of_will]}, hero: {wounds: 32}, bandit}
  script:
    - {who: sage, do: cast, spell: force_of_will, target: hero, faster: 1}
    - {who: sage, do: end}
    - {who: hero, do: attack, target: bandit}
    - {who: gm, do: damage, target: hero, amount: 20}
    - {end: [hero, bandit, sage]}
    - {who: hero, do: attack, target: bandit}
  dice: {hero: {attack: [5, 5]}}
  expect:
    fighters: {hero: {status: fighting, wounds: 52, armor_tn: 20}}
    rolls: {hero.attack: [{tn: 15}, {tn: 15}]}

- name: force_of_will ends, and the wounds kill
  fighters: {sage: {spells: [force_of_will]}, bandit}
  script:
    - {who: sage, do: cast, spell: force_of_will, target: sage, faster: 1}
    - {who: gm, do: damage, target: sage, amount: 60}
    - {end: [sage, bandit], times: 2}
  expect: {winner: bandits, fighters: {sage: {status: dead}}}

- name: force_of_will puts one who is Out back in the fight
  fighters: {sage: {spells: [force_of_will]}, hero: {wounds: 36}, bandit}
  script:
    - {who: sage, do: cast, spell: force_of_will, target: hero, faster: 1}
  expect: {fighters: {hero: {status: fighting}}}

- name: grasp_of_earth forbids the Free move, but not attacks
  fighters: {sage: {spells: [grasp_of_earth]}, bandit}
  script:
    - {who: sage, do: cast, spell: grasp_of_earth, target: bandit, faster: 1}
    - {who: sage, do: end}
    - {who: bandit, do: attack, target: sage}
    - {who: bandit, do: move, action: free, distance: 0.5}
  dice: {bandit: {attack: [5]}}
  expect: {refused: 4, fighters: {bandit: {conditions: [], effects: [grasp_of_earth]}}}

- name: grasp_of_earth allows 1 m of Simple moves a round
  fighters: {sage: {spells: [grasp_of_earth]}, bandit}
  script:
    - {who: sage, do: cast, spell: grasp_of_earth, target: bandit, faster: 1}
    - {who: sage, do: end}
    - {who: bandit, do: move, action: simple, distance: 1}
    - {who: bandit, do: move, action: simple, distance: 0.5}
  expect: {refused: 4}

- name: grasp_of_earth is broken by Strength against five times the caster's Earth
  fighters: {sage: {spells: [grasp_of_earth]}, bandit, thug}
  script:
    - {who: sage, do: cast, spell: grasp_of_earth, target: [bandit, thug], faster: 1}
    - {who: sage, do: end}
    - {who: bandit, do: break_free}
    - {who: bandit, do: end}
    - {who: thug, do: break_free}
  dice: {bandit: {recovery: [15]}, thug: {recovery: [14]}}
  expect:
    fighters: {bandit: {effects: []}, thug: {effects: [grasp_of_earth]}}
    rolls: {bandit.recovery: [{dice: 2k2, tn: 15}]}

- name: the_mountains_feet adds three dice against a Knockdown, but not against a Disarm or to its own Knockdown
  fighters: {sage: {spells: [the_mountains_feet]}, hero, bandit: {attack_action: simple}}
  script:
    - {who: sage, do: cast, spell: the_mountains_feet, target: hero, faster: 1}
    - {who: sage, do: end}
    - {who: hero, do: attack, target: bandit, knockdown: true}
    - {who: hero, do: end}
    - {who: bandit, do: attack, target: hero, knockdown: true}
    - {who: bandit, do: attack, target: hero, disarm: true}
    - {who: bandit, do: end}
  dice: {hero: {attack: [25], damage: [2], contest: [9, 9, 9]}, bandit: {attack: [30, 35], damage: [2, 2], contest: [20, 2, 2]}}
  expect: {rolls: {hero.contest: [{dice: 3k3}, {dice: 6k3}, {dice: 3k3}]}}

- name: earth_kamis_blessing widens each wound level by 2, and adds 1k1 to rolls with Earth or its Traits
  fighters: {sage: {spells: [earth_kamis_blessing]}, hero: {wounds: 18, skills: {athletics: 1}}, bandit}
  script:
    - {who: sage, do: cast, spell: earth_kamis_blessing, target: hero, faster: 2}  # healthy to 12, nicked to 18
    - {who: sage, do: end}
    - {who: hero, do: skill, skill: athletics, trait: stamina, tn: 10}
    - {end: [hero, bandit, sage]}
    - {who: hero, do: skill, skill: athletics, trait: agility, tn: 10}
    - {who: gm, do: condition, target: hero, add: dazed}
    - {end: [hero, bandit, sage]}
  dice: {hero: {recovery: [30]}}
  expect:
    fighters: {hero: {level: nicked}}
    rolls: {hero.skill: [{dice: 4k3, tn: 13}, {dice: 4k3}], hero.recovery: [{dice: 3k3}]}

- name: the_wolfs_mercy lowers Earth with its wound levels, twice over for the tainted, and Strength
  fighters: {sage: {spells: [the_wolfs_mercy]}, hero: {side: bandits, wounds: 11, traits: {stamina: 3, willpower: 3, strength: 3}}, bandit: {wounds: 6, tags: [tainted], traits: {stamina: 3, willpower: 3}}, thug: {wounds: 5, tags: [tainted], traits: {strength: 1}}}
  script:
    - {who: sage, do: cast, spell: the_wolfs_mercy, target: [hero, bandit, thug], faster: 2}
    - {who: sage, do: end}
    - {who: hero, do: attack, target: sage}
    - {end: [hero, bandit]}
    - {who: thug, do: attack, target: sage}  # Earth and Strength stay 1
  dice: {hero: {attack: [18], damage: [2]}, thug: {attack: [15], damage: [2]}}
  expect:
    fighters: {hero: {level: nicked}, bandit: {level: nicked}, thug: {level: healthy}}
    rolls: {hero.damage: [{dice: 5k2}], thug.damage: [{dice: 2k1}]}

- name: the_wolfs_mercy can take a wounded foe out, who is back when it ends
  fighters: {sage: {spells: [the_wolfs_mercy]}, bandit: {wounds: 18}, thug}
  script:
    - {who: sage, do: cast, spell: the_wolfs_mercy, target: bandit, faster: 2}  # with Earth 1, Out is 18 and 19
    - {end: [sage, thug], times: 10}
  expect: {upcoming: [sage, bandit, thug], fighters: {bandit: {status: fighting, level: grazed}}}

# Fire
- name: biting_steel adds 1k1 to the damage of the weapon that was in hand, and of no other
  fighters: {sage: {spells: [biting_steel]}, hero: {attack_action: simple, weapons: [katana, wakizashi]}, fiend}
  script:
    - {who: sage, do: cast, spell: biting_steel, target: hero}
    - {who: sage, do: end}
    - {who: hero, do: attack, target: fiend}
    - {who: hero, do: draw, weapon: wakizashi}
    - {end: [hero, fiend, sage]}
    - {who: hero, do: attack, target: fiend}
  dice: {hero: {attack: [20, 20], damage: [9, 9]}}
  expect: {rolls: {hero.damage: [{dice: 7k3}, {dice: 5k2}]}}

- name: biting_steel stays on a blade that is dropped and picked up, and is not on the one in the off hand
  fighters: {sage: {spells: [biting_steel]}, hero: {attack_action: simple, weapons: [katana, wakizashi], off_hand: wakizashi}, fiend}
  script:
    - {who: sage, do: cast, spell: biting_steel, target: hero}
    - {who: sage, do: end}
    - {who: hero, do: attack, target: fiend, off_hand: true}
    - {who: hero, do: drop}
    - {who: hero, do: pick_up, weapon: katana}
    - {end: [hero, fiend, sage]}
    - {who: hero, do: attack, target: fiend}
  dice: {hero: {attack: [40, 40], damage: [9, 9]}}
  expect: {rolls: {hero.damage: [{dice: 5k2}, {dice: 7k3}]}}

- name: biting_steel does not follow a blade of the same kind in the other hand
  fighters: {sage: {spells: [biting_steel]}, hero: {attack_action: simple, weapons: [wakizashi, wakizashi], off_hand: wakizashi}, fiend}
  script:
    - {who: sage, do: cast, spell: biting_steel, target: hero}
    - {who: sage, do: end}
    - {who: hero, do: attack, target: fiend, off_hand: true}
    - {who: hero, do: attack, target: fiend}
  dice: {hero: {attack: [40, 40], damage: [9, 9]}}
  expect: {rolls: {hero.damage: [{dice: 5k2}, {dice: 6k3}]}}

- name: biting_steel needs a weapon in the target's hand
  fighters: {sage: {spells: [biting_steel]}, monk, bandit}
  script:
    - {who: sage, do: cast, spell: biting_steel, target: monk}
  expect: {refused: 1}

- name: burning_kiss_of_steel adds 1k1 to attacks, or 2k2 against the mounted and the huge
  fighters: {sage: {attack_action: simple, skills: {knives: 1}, weapons: [tanto], spells: [burning_kiss_of_steel]}, bandit, thug: {conditions: [mounted]}, fiend: {abilities: [huge]}}
  script:
    - {who: sage, do: cast, spell: burning_kiss_of_steel}
    - {end: [sage, bandit, thug, fiend]}
    - {who: sage, do: attack, target: bandit}
    - {who: sage, do: attack, target: thug}
    - {end: [sage, bandit, thug, fiend]}
    - {who: sage, do: attack, target: fiend}
    - {who: sage, do: attack, target: fiend, weapon: unarmed}
  dice: {sage: {attack: [9, 9, 9, 9]}}
  expect: {rolls: {sage.attack: [{dice: 6k5}, {dice: 7k6}, {dice: 7k6}, {dice: 4k4}]}}

- name: burning_kiss_of_steel ends when the weapon leaves the hand
  fighters: {sage: {weapons: [tanto], spells: [burning_kiss_of_steel]}, bandit}
  script:
    - {who: sage, do: cast, spell: burning_kiss_of_steel}
    - {who: sage, do: drop}
    - {end: [sage, bandit]}
    - {who: sage, do: pick_up, weapon: tanto}
  expect: {fighters: {sage: {weapon: tanto, effects: []}}}

- name: burning_kiss_of_steel is not for a bow
  fighters: {sage: {weapons: [yumi], spells: [burning_kiss_of_steel]}, bandit}
  script:
    - {who: sage, do: cast, spell: burning_kiss_of_steel}
  expect: {refused: 1}

- name: envious_flames deals 2k2, and its victim's concentration starts from 20
  fighters: {sage: {spells: [envious_flames]}, yori: {side: bandits, void_points: 0}}
  script:
    - {who: sage, do: end}
    - {who: yori, do: cast, spell: bark}
    - {who: yori, do: end}
    - {who: sage, do: cast, spell: envious_flames, target: yori}  # 20 + 11 + 3
  dice: {yori: {spell: [15]}, sage: {damage: [11]}}
  expect: {rolls: {sage.damage: [{dice: 2k2}], yori.concentration: [{dice: 2k2, tn: 34}]}}

- name: fires_of_purity burns whoever its bearer hits or is hit by in melee, as a spell
  fighters: {sage: {spells: [fires_of_purity]}, hero: {modifiers: [{to: damage, add: 1k0}]}, bandit, bowman, fiend: {abilities: [invulnerability]}}
  script:
    - {who: sage, do: cast, spell: fires_of_purity, target: hero, stronger: 1}
    - {who: sage, do: end}
    - {who: hero, do: attack, target: fiend}  # 1, then 9 − 5
    - {who: hero, do: end}
    - {who: bandit, do: attack, target: hero}  # 7 for him
    - {who: bandit, do: end}
    - {who: bowman, do: attack, target: hero}
    - {who: bowman, do: end}
    - {who: fiend, do: attack, target: hero}  # a miss
  dice: {hero: {attack: [20], damage: [20, 9, 7]}, bandit: {attack: [20], damage: [2]}, bowman: {attack: [20], damage: [2]}, fiend: {attack: [5]}}
  expect:
    fighters: {hero: {wounds: 4}, bandit: {wounds: 7}, bowman: {wounds: 0}, fiend: {wounds: 5}}
    rolls: {hero.damage: [{dice: 7k2}, {dice: 3k2}, {dice: 3k2}]}

- name: fires_of_purity burns one whom its bearer seizes, and then strikes
  fighters: {sage: {spells: [fires_of_purity]}, monk, bandit}
  script:
    - {who: sage, do: cast, spell: fires_of_purity, target: monk}
    - {who: sage, do: end}
    - {who: monk, do: grapple, target: bandit}  # 4
    - {end: [monk, bandit, sage]}
    - {who: monk, do: grapple, with: hit}  # 3, and 5
    - {who: monk, do: end}
  dice: {monk: {attack: [15], contest: [20, 20, 20], damage: [4, 3, 5]}, bandit: {contest: [5, 5, 5]}}
  expect: {fighters: {bandit: {wounds: 12}}}

- name: fires_of_purity burns after the blow, even one that armour stops or that takes its bearer out
  fighters: {sage: {spells: [fires_of_purity]}, ren: {wounds: 30, void_points: 0}, bandit: {attack_action: simple}}
  script:
    - {who: sage, do: cast, spell: fires_of_purity, target: ren}
    - {end: [sage, ren]}
    - {who: bandit, do: attack, target: ren}
    - {who: bandit, do: attack, target: ren}
    - {who: bandit, do: end}
  dice: {ren: {damage: [4, 5]}, bandit: {attack: [25, 25], damage: [3, 9]}}
  expect: {fighters: {ren: {status: out}, bandit: {wounds: 9}}}

- name: fires_of_purity burns whoever kills its bearer
  fighters: {sage: {spells: [fires_of_purity]}, hero: {wounds: 30, void_points: 0}, bandit}
  script:
    - {who: sage, do: cast, spell: fires_of_purity, target: hero}
    - {end: [sage, hero]}
    - {who: bandit, do: attack, target: hero}
    - {who: bandit, do: end}
  dice: {hero: {damage: [4]}, bandit: {attack: [25], damage: [19]}}
  expect: {fighters: {hero: {status: dead}, bandit: {wounds: 4}}}

- name: fires_of_purity that takes the attacker out comes too late to stop the blow
  fighters: {sage: {spells: [fires_of_purity]}, bandit: {wounds: 30, void_points: 0}, thug}
  script:
    - {who: sage, do: cast, spell: fires_of_purity, target: sage}
    - {who: sage, do: end}
    - {who: bandit, do: attack, target: sage}
  dice: {sage: {damage: [6]}, bandit: {attack: [35], damage: [9]}}
  expect: {turn: thug, fighters: {sage: {wounds: 9}, bandit: {status: out}}}

- name: fury_of_osanowo deals 5k2, and a die more for two raises
  fighters: {sage: {spells: [fury_of_osanowo]}, fiend}
  script:
    - {who: sage, do: cast, spell: fury_of_osanowo, target: fiend, stronger: 1}
  dice: {sage: {damage: [17]}}
  expect: {fighters: {fiend: {wounds: 12}}, rolls: {sage.spell: [{tn: 20}], sage.damage: [{dice: 6k2}]}}

- name: katana_of_fire is 2k2, and adds Honor Rank for a caster with Kenjutsu
  fighters: {sage: {honor: 6.5, skills: {kenjutsu: 1}, spells: [katana_of_fire]}, bandit}
  script:
    - {who: sage, do: cast, spell: katana_of_fire, stronger: 2}
    - {end: [sage, bandit]}
    - {who: sage, do: attack, target: bandit}
  dice: {sage: {attack: [15], damage: [9]}}
  expect: {rolls: {sage.attack: [{dice: 7k4}], sage.damage: [{dice: 9k2, total: 15}]}}

- name: katana_of_fire adds no Honor without Kenjutsu, and is a katana for Void on damage
  fighters: {sage: {honor: 6.5, spells: [katana_of_fire]}, bandit}
  script:
    - {who: sage, do: cast, spell: katana_of_fire}
    - {end: [sage, bandit]}
    - {who: sage, do: attack, target: bandit, void: damage}
  dice: {sage: {attack: [15], damage: [9]}}
  expect: {rolls: {sage.damage: [{dice: 8k3, total: 9}]}}

- name: never_alone adds the caster's Fire to attack, skill and Trait rolls, until an attack fails
  fighters: {sage: {spells: [never_alone]}, hero: {attack_action: simple}, bandit}
  script:
    - {who: sage, do: cast, spell: never_alone, target: hero}
    - {who: sage, do: end}
    - {who: hero, do: skill, skill: kenjutsu, trait: agility, tn: 10}
    - {end: [hero, bandit, sage]}
    - {who: hero, do: attack, target: bandit, knockdown: true}  # the opposed roll is lost, which ends nothing
    - {who: hero, do: attack, target: bandit}
  dice: {hero: {skill: [6], attack: [21, 10], damage: [5], contest: [5]}, bandit: {contest: [20]}}
  expect:
    fighters: {hero: {effects: []}}
    rolls: {hero.skill: [{total: 10}], hero.attack: [{total: 25}, {total: 14}], hero.damage: [{total: 5}], hero.contest: [{total: 9}]}

- name: never_alone ends with a failed skill roll or a wound, but not with a blow that armour stops
  fighters: {sage: {spells: [never_alone]}, ren, hero, monk, bandit}
  script:
    - {who: sage, do: cast, spell: never_alone, target: [ren, hero, monk]}
    - {end: [sage, ren]}
    - {who: hero, do: skill, skill: kenjutsu, trait: agility, tn: 10}
    - {end: [hero, monk]}
    - {who: gm, do: damage, target: monk, amount: 1}
    - {who: bandit, do: attack, target: ren}
  dice: {hero: {skill: [5]}, bandit: {attack: [25], damage: [3]}}
  expect: {fighters: {ren: {effects: [never_alone]}, hero: {effects: []}, monk: {effects: []}}}

- name: never_alone outlasts a failed check, which it helps, and adds nothing to a Ring or a casting
  fighters: {sage: {void_points: 0, spells: [never_alone, armor_of_earth]}, bandit}
  script:
    - {who: sage, do: cast, spell: never_alone, target: sage}
    - {who: gm, do: check, fighters: [sage], trait: stamina, tn: 20}
    - {who: gm, do: check, fighters: [sage], trait: earth, tn: 20}
    - {end: [sage, bandit]}
    - {who: sage, do: cast, spell: armor_of_earth}
  dice: {sage: {check: [5, 5], spell: [10, 5]}}
  expect:
    fighters: {sage: {effects: [never_alone]}}
    rolls: {sage.check: [{total: 9}, {total: 5}], sage.spell: [{total: 10}, {total: 5}]}

- name: the_fires_that_cleanse burns its caster for half, rounded up before Reduction
  fighters: {sage: {armor: light, spells: [the_fires_that_cleanse]}, hero, fiend}
  script:
    - {who: sage, do: cast, spell: the_fires_that_cleanse, target: [hero, fiend]}  # 8 − 3
    - {who: sage, do: end}
  dice: {sage: {damage: [15]}}
  expect:
    fighters: {sage: {wounds: 5}, hero: {wounds: 15}, fiend: {wounds: 10}}
    rolls: {sage.damage: [{dice: 4k4}]}

- name: the_fires_that_cleanse burns a caster who names itself once, for half
  fighters: {sage: {spells: [the_fires_that_cleanse]}, fiend}
  script:
    - {who: sage, do: cast, spell: the_fires_that_cleanse, target: [sage, fiend]}
    - {who: sage, do: end}
  dice: {sage: {damage: [15]}}
  expect: {fighters: {sage: {wounds: 8}, fiend: {wounds: 10}}}

- name: tail_of_the_fire_dragon lashes at 9 m, and deals a spell's damage
  fighters: {sage: {at: [0, 0], modifiers: [{to: damage, add: 1k1}], spells: [tail_of_the_fire_dragon]}, fiend: {at: [9, 0], abilities: [invulnerability]}}
  script:
    - {who: sage, do: cast, spell: tail_of_the_fire_dragon, faster: 1}
    - {end: [sage, fiend]}
    - {who: sage, do: attack, target: fiend, weapon: tail_of_the_fire_dragon}  # (4 + 2 × 3)k4
    - {end: [sage, fiend], times: 3}
    - {who: sage, do: attack, target: fiend, weapon: tail_of_the_fire_dragon}  # round 5
  dice: {sage: {attack: [20], damage: [19]}}
  expect:
    refused: 11
    fighters: {fiend: {wounds: 14}}
    rolls: {sage.attack: [{dice: 10k4, tn: 20}], sage.damage: [{dice: 4k4}]}

- name: tail_of_the_fire_dragon reaches no further
  fighters: {sage: {at: [0, 0], spells: [tail_of_the_fire_dragon]}, fiend: {at: [9.5, 0]}}
  script:
    - {who: sage, do: cast, spell: tail_of_the_fire_dragon, faster: 1}
    - {end: [sage, fiend]}
    - {who: sage, do: attack, target: fiend, weapon: tail_of_the_fire_dragon}
  expect: {refused: 4}

- name: the_fires_from_within prices speed and a second target
  fighters: {sage: {spells: [the_fires_from_within]}, bandit, thug}
  script:
    - {who: sage, do: cast, spell: the_fires_from_within, target: [bandit, thug], faster: 1}  # 15 + 5 + 2 × 5
  dice: {sage: {damage: [14]}}
  expect:
    fighters: {bandit: {wounds: 14}, thug: {wounds: 14}}
    rolls: {sage.spell: [{tn: 30}], sage.damage: [{dice: 4k4}]}

- name: breath_of_the_fire_dragon is a Simple breath, once a round
  fighters: {sage: {spells: [breath_of_the_fire_dragon]}, bandit, fiend: {abilities: [invulnerability]}}
  script:
    - {who: sage, do: cast, spell: breath_of_the_fire_dragon, faster: 2}
    - {end: [sage, bandit, fiend]}
    - {who: sage, do: use, ability: breath_of_the_fire_dragon, target: [bandit, fiend]}
    - {who: sage, do: move, action: simple, distance: 1}
    - {end: [sage, bandit, fiend]}
    - {who: sage, do: use, ability: breath_of_the_fire_dragon, target: [fiend]}
    - {who: sage, do: use, ability: breath_of_the_fire_dragon, target: [fiend]}
  dice: {sage: {damage: [14, 9]}}
  expect:
    refused: 11
    fighters: {bandit: {wounds: 14}, fiend: {wounds: 13}}
    rolls: {sage.damage: [{dice: 4k4}, {dice: 4k4}]}

- name: breath_of_the_fire_dragon allows no casting meanwhile
  fighters: {sage: {spells: [breath_of_the_fire_dragon, armor_of_earth]}, bandit}
  script:
    - {who: sage, do: cast, spell: breath_of_the_fire_dragon, faster: 2}
    - {end: [sage, bandit]}
    - {who: sage, do: cast, spell: armor_of_earth}
  expect: {refused: 4}

- name: breath_of_the_fire_dragon reaches 4.5 m
  fighters: {sage: {at: [0, 0], spells: [breath_of_the_fire_dragon]}, bandit: {at: [4.5, 0]}, thug: {at: [0, 5]}}
  script:
    - {who: sage, do: cast, spell: breath_of_the_fire_dragon, faster: 2}
    - {end: [sage, bandit, thug]}
    - {who: sage, do: use, ability: breath_of_the_fire_dragon, target: [bandit]}
    - {end: [sage, bandit, thug]}
    - {who: sage, do: use, ability: breath_of_the_fire_dragon, target: [thug]}
  dice: {sage: {damage: [9]}}
  expect: {refused: 9, fighters: {bandit: {wounds: 9}}}

- name: breath_of_the_fire_dragon cannot be used before it is cast
  fighters: {sage: {spells: [breath_of_the_fire_dragon]}, bandit}
  script:
    - {who: sage, do: use, ability: breath_of_the_fire_dragon, target: [bandit]}
  expect: {refused: 1}

- name: hungry_blade adds an attack die to the weapon in hand, whose damage dice can end on 10
  fighters: {sage: {spells: [hungry_blade]}, hero: {attack_action: simple}, fiend}
  script:
    - {who: sage, do: cast, spell: hungry_blade, target: hero, faster: 2}
    - {who: sage, do: end}
    - {who: hero, do: attack, target: fiend}  # 8 + 2, and 9 + 8, which goes no further
    - {who: hero, do: attack, target: fiend, weapon: unarmed}
  dice: {hero: {attack: [20, 5], damage: [[10, 17, 1, 2, 3, 4]]}}
  expect: {rolls: {hero.attack: [{dice: 6k3}, {dice: 3k3}], hero.damage: [{dice: 6k2, total: 27}]}}

- name: ravenous_swarms makes its victim's Fire spells fail and burn it, and spares its others
  fighters: {sage: {spells: [ravenous_swarms]}, yori: {side: bandits, void_points: 0}}
  script:
    - {who: sage, do: cast, spell: ravenous_swarms, target: yori, faster: 2}
    - {who: sage, do: end}
    - {who: yori, do: cast, spell: ember, target: sage}
    - {end: [yori, sage]}
    - {who: yori, do: cast, spell: bark}
  dice: {sage: {damage: [4, 5]}, yori: {spell: [15]}}
  expect:
    fighters: {sage: {wounds: 0}, yori: {wounds: 9, slots: {fire: 2}}}
    rolls: {sage.damage: [{dice: 4k3}, {dice: 3k3}], yori.spell: [{dice: 4k2}]}

- name: ravenous_swarms foils a Fire spell of the compendium, and a Fire maho, which takes no slot
  fighters: {sage: {spells: [ravenous_swarms]}, yori: {side: bandits, void_points: 0, spells: [envious_flames, maho_bleeding]}}
  script:
    - {who: sage, do: cast, spell: ravenous_swarms, target: yori, faster: 2}
    - {who: sage, do: end}
    - {who: yori, do: cast, spell: envious_flames, target: sage}
    - {end: [yori, sage]}
    - {who: yori, do: cast, spell: maho_bleeding, target: sage}  # 4 + 5 + 2 of blood + 3
  dice: {sage: {damage: [4, 5, 3]}}
  expect: {fighters: {yori: {wounds: 14, slots: {fire: 2, spare: 2}}}, rolls: {yori.spell: []}}

- name: shining_light burns and blinds whoever attacks its bearer in melee, hit or miss
  fighters: {sage: {spells: [shining_light]}, ren, bandit, bowman}
  script:
    - {who: sage, do: cast, spell: shining_light, target: ren, faster: 2, stronger: 1}
    - {who: sage, do: end}
    - {who: ren, do: attack, target: bowman}
    - {who: ren, do: end}
    - {who: bandit, do: attack, target: ren}
    - {who: bandit, do: end}
    - {who: bowman, do: attack, target: ren}
  dice: {ren: {attack: [15], damage: [2, 7]}, bandit: {attack: [5]}, bowman: {attack: [5]}}
  expect:
    fighters: {bandit: {wounds: 7, conditions: [blinded]}, bowman: {wounds: 2, conditions: []}}
    rolls: {ren.damage: [{dice: 6k2}, {dice: 3k2}]}

- name: shining_light blinds for one round, after the blow has landed
  fighters: {sage: {spells: [shining_light]}, ren, bandit}
  script:
    - {who: sage, do: cast, spell: shining_light, target: ren, faster: 2}
    - {end: [sage, ren]}
    - {who: bandit, do: attack, target: ren}
    - {who: bandit, do: end}
  dice: {ren: {damage: [7]}, bandit: {attack: [25], damage: [8]}}
  expect:
    fighters: {ren: {wounds: 5, effects: [shining_light]}, bandit: {wounds: 7, conditions: []}}
    rolls: {bandit.attack: [{dice: 3k2}]}

- name: shining_light burns whoever kills its bearer
  fighters: {sage: {spells: [shining_light]}, ren: {wounds: 30, void_points: 0}, bandit}
  script:
    - {who: sage, do: cast, spell: shining_light, target: ren, faster: 2}
    - {end: [sage, ren]}
    - {who: bandit, do: attack, target: ren}
    - {who: bandit, do: move, action: free, distance: 1}
  dice: {ren: {damage: [4]}, bandit: {attack: [25], damage: [19]}}
  expect: {fighters: {ren: {status: dead}, bandit: {wounds: 4, conditions: [blinded]}}}

- name: shining_light needs armour
  fighters: {sage: {spells: [shining_light]}, hero, bandit}
  script:
    - {who: sage, do: cast, spell: shining_light, target: hero}
  expect: {refused: 1}

- name: the_fist_of_osanowo deals Fire k Fire to all, allies too
  fighters: {sage: {spells: [the_fist_of_osanowo]}, hero, fiend}
  script:
    - {who: sage, do: cast, spell: the_fist_of_osanowo, target: [hero, fiend], faster: 2}
    - {who: sage, do: end}
  dice: {sage: {damage: [15]}}
  expect:
    fighters: {sage: {wounds: 0}, hero: {wounds: 15}, fiend: {wounds: 10}}
    rolls: {sage.spell: [{tn: 30}], sage.damage: [{dice: 4k4}]}

# Water
- name: bo_of_water is a staff of 1k2, with a free raise for Knockdown to a caster with Staves
  fighters: {sage: {attack_action: simple, skills: {staves: 1}, spells: [bo_of_water]}, bandit: {armor: light}}
  script:
    - {who: sage, do: cast, spell: bo_of_water, stronger: 1}
    - {end: [sage, bandit]}
    - {who: sage, do: attack, target: bandit, knockdown: true}  # 15 + 2 × 5 + 10 − 5
    - {who: sage, do: attack, target: bandit}
  dice: {sage: {attack: [5, 25], damage: [5]}}
  expect: {rolls: {sage.attack: [{dice: 7k4, tn: 30}, {tn: 25}], sage.damage: [{dice: 7k2}]}}

- name: clarity_of_purpose adds 5 to the Initiative of the allies named, and reorders those still to act
  fighters: {sage: {spells: [clarity_of_purpose]}, hero, monk, bandit}
  script:
    - {who: sage, do: cast, spell: clarity_of_purpose, target: [monk, bandit]}
  expect:
    upcoming: [sage, monk, hero, bandit]
    fighters: {monk: {initiative: 27}, hero: {initiative: 24}, bandit: {initiative: 15}}

- name: clarity_of_purpose, with positions, is for the allies within 3 m and the caster
  fighters: {sage: {at: [0, 0], spells: [clarity_of_purpose]}, hero: {at: [3.5, 0]}, monk: {at: [0, 3]}, bandit: {at: [1, 0]}}
  script:
    - {who: sage, do: cast, spell: clarity_of_purpose}
  expect:
    fighters: {sage: {initiative: 35}, monk: {initiative: 27}, hero: {initiative: 24}, bandit: {initiative: 15}}

- name: path_to_inner_peace heals the margin, which an Isawa's free raise widens
  fighters: {sage: {school: isawa_shugenja, affinity: water, spells: [path_to_inner_peace]}, hero: {wounds: 20}, bandit}
  script:
    - {who: sage, do: cast, spell: path_to_inner_peace, target: hero}  # 8k5 + 1k0 against 10 − 5; heals 22 − 5
  dice: {sage: {spell: [22]}}
  expect: {fighters: {hero: {wounds: 3}, sage: {slots: {water: 4}}}, rolls: {sage.spell: [{dice: 9k5, tn: 5}]}}

- name: path_to_inner_peace counts from the final TN, and wakes one who is Out
  fighters: {sage: {wounds: 16, spells: [path_to_inner_peace]}, hero: {wounds: 36}, bandit}
  script:
    - {who: sage, do: cast, spell: path_to_inner_peace, target: hero, raises: 1}  # 25 − (10 + 5 + 3)
  dice: {sage: {spell: [25]}}
  expect: {fighters: {hero: {wounds: 29, status: fighting}}}

- name: path_to_inner_peace is not for its caster
  fighters: {sage: {wounds: 5, spells: [path_to_inner_peace]}, bandit}
  script:
    - {who: sage, do: cast, spell: path_to_inner_peace, target: sage}
  expect: {refused: 1}

- name: reversal_of_fortunes gives one second roll a round
  fighters: {sage: {spells: [reversal_of_fortunes]}, hero: {attack_action: simple}, bandit}
  script:
    - {who: sage, do: cast, spell: reversal_of_fortunes, target: hero}
    - {who: sage, do: end}
    - {who: hero, do: attack, target: bandit}
    - {who: hero, do: use, ability: reversal_of_fortunes}
    - {end: [hero, bandit, sage]}
    - {who: hero, do: attack, target: bandit}
    - {who: hero, do: use, ability: reversal_of_fortunes}
    - {who: hero, do: attack, target: bandit}
    - {who: hero, do: use, ability: reversal_of_fortunes}
  dice: {hero: {attack: [9, 17, 8, 7, 6], damage: [8]}}
  expect:
    refused: 11
    fighters: {bandit: {wounds: 8}}
    rolls: {hero.attack: [{total: 9}, {total: 17}, {total: 8}, {total: 7}, {total: 6}]}

- name: cloak_of_the_miya adds Water and school rank, and cast again only starts afresh
  fighters: {sage: {spells: [cloak_of_the_miya]}, bandit}
  script:
    - {who: sage, do: cast, spell: cloak_of_the_miya, faster: 1}
    - {end: [sage, bandit]}
    - {who: sage, do: cast, spell: cloak_of_the_miya, faster: 1}
  expect: {fighters: {sage: {armor_tn: 23, effects: [cloak_of_the_miya]}}}

- name: rejuvenating_vapors ends fatigue and refills the spare slots, once a day for each target
  fighters: {sage: {spells: [rejuvenating_vapors]}, yori: {conditions: [fatigued], slots: {fire: 0, spare: 0}}, bandit}
  script:
    - {who: sage, do: cast, spell: rejuvenating_vapors, target: yori, faster: 1}
    - {end: [sage, yori, bandit]}
    - {who: sage, do: cast, spell: rejuvenating_vapors, target: yori, faster: 1}
  expect: {refused: 5, fighters: {yori: {conditions: [], slots: {fire: 0, spare: 2}}}}

- name: stand_against_the_waves gives its target one attack in this round's Reactions
  fighters: {sage: {spells: [stand_against_the_waves]}, hero, bandit}
  script:
    - {who: sage, do: cast, spell: stand_against_the_waves, target: hero, faster: 1}
    - {end: [sage, hero, bandit]}
    - {who: hero, do: use, ability: stand_against_the_waves, target: bandit}
    - {end: [sage, hero, bandit]}
    - {who: hero, do: use, ability: stand_against_the_waves, target: bandit}
  dice: {hero: {attack: [15], damage: [8]}}
  expect: {refused: 9, round: 3, fighters: {bandit: {wounds: 8}}, rolls: {hero.attack: [{dice: 5k3, tn: 15}]}}

- name: near_to_ice takes off the wound penalty of the moment, and not what comes later
  fighters: {sage: {spells: [near_to_ice]}, hero: {wounds: 19, attack_action: simple}, bandit}
  script:
    - {who: sage, do: cast, spell: near_to_ice, target: hero, faster: 2}
    - {who: sage, do: end}
    - {who: hero, do: attack, target: bandit}
    - {who: gm, do: damage, target: hero, amount: 4}
    - {who: hero, do: attack, target: bandit}  # 15 + 15 − 10
  dice: {hero: {attack: [5, 5]}}
  expect: {rolls: {hero.attack: [{tn: 15}, {tn: 20}]}}

- name: regrow_the_wound heals Water plus school rank each round that it is sustained
  fighters: {sage: {spells: [regrow_the_wound]}, hero: {wounds: 30}, bandit}
  script:
    - {who: sage, do: cast, spell: regrow_the_wound, target: hero, faster: 2, stronger: 1}  # 5 + 3 + 1
    - {end: [sage, hero, bandit]}
    - {who: sage, do: cast, spell: regrow_the_wound, target: hero}
    - {end: [sage, hero, bandit], times: 2}
  expect: {fighters: {hero: {wounds: 12, effects: []}}}

- name: strike_of_the_tsunami hurts all, and fells the foes who fail an Earth check
  fighters: {sage: {spells: [strike_of_the_tsunami]}, hero, bandit, thug: {wounds: 5}}
  script:
    - {who: sage, do: cast, spell: strike_of_the_tsunami, target: [hero, bandit, thug], faster: 2, stronger: 1}
    - {who: sage, do: end}
  dice: {sage: {damage: [9]}, bandit: {check: [15]}, thug: {check: [17]}}
  expect:
    fighters: {hero: {wounds: 9, conditions: []}, bandit: {conditions: []}, thug: {conditions: [prone]}}
    rolls: {sage.damage: [{dice: 4k3}], hero.check: [], bandit.check: [{dice: 2k2, tn: 15}], thug.check: [{tn: 18}]}

# Void
- name: drawing_the_void gives school rank plus one Void Points, and one more for three raises
  fighters: {sage: {spells: [drawing_the_void]}, bandit}
  script:
    - {who: sage, do: cast, spell: drawing_the_void, stronger: 1}
  expect: {fighters: {sage: {void_points: 7}}, rolls: {sage.spell: [{dice: 5k2, tn: 25}]}}

- name: drawing_the_void loses a point in each round in which none is spent
  fighters: {sage: {spells: [drawing_the_void]}, bandit}
  script:
    - {who: sage, do: cast, spell: drawing_the_void}
    - {end: [sage, bandit]}  # 6 − 1
    - {who: sage, do: void, use: armor_tn}
    - {end: [sage, bandit]}  # 4, and none lost
  expect: {fighters: {sage: {void_points: 4}}}

- name: drawing_the_void loses none under the maximum
  fighters: {sage: {spells: [drawing_the_void]}, bandit}
  script:
    - {who: sage, do: cast, spell: drawing_the_void}
    - {end: [sage, bandit], times: 6}
  expect: {fighters: {sage: {void_points: 2}}}

- name: touch_the_emptiness deals 1k1 and dazes, until the usual roll is made
  fighters: {sage: {spells: [touch_the_emptiness]}, fiend}
  script:
    - {who: sage, do: cast, spell: touch_the_emptiness, target: fiend}  # dazed though Reduction stops it all
    - {end: [sage, fiend]}
  dice: {sage: {damage: [4]}, fiend: {recovery: [19]}}
  expect:
    fighters: {fiend: {wounds: 0, conditions: [dazed]}}
    rolls: {sage.damage: [{dice: 1k1}], fiend.recovery: [{tn: 20}]}

# Maho
- name: maho_bleeding is paid in blood, and more blood is a free raise
  fighters: {sage: {rank: 1, spells: [maho_bleeding]}, bandit: {wounds: 5, armor: light}}
  script:
    - {who: sage, do: cast, spell: maho_bleeding, target: bandit, blood: 1}  # 2 + 2 wounds; 5k4 against 10 − 5
    - {end: [sage, bandit], times: 2}
  expect:
    fighters: {sage: {wounds: 4, slots: {fire: 4}}, bandit: {wounds: 7, effects: [maho_bleeding]}}
    rolls: {sage.spell: [{dice: 5k4, tn: 5}]}

- name: maho_bleeding stops for good once its victim has no wounds
  fighters: {sage: {spells: [maho_bleeding]}, bandit: {wounds: 5}, thug: {wounds: 5}}
  script:
    - {who: sage, do: cast, spell: maho_bleeding, target: [bandit, thug], stronger: 1}
    - {who: gm, do: heal, target: bandit, amount: 5}
    - {who: gm, do: damage, target: bandit, amount: 3}
    - {end: [sage, bandit, thug]}
  expect: {fighters: {bandit: {wounds: 3, effects: []}, thug: {wounds: 7}}}

- name: maho_bleeding does nothing to one who has no wounds
  fighters: {sage: {spells: [maho_bleeding]}, bandit}
  script:
    - {who: sage, do: cast, spell: maho_bleeding, target: bandit}
    - {end: [sage, bandit]}
  expect: {fighters: {bandit: {wounds: 0, effects: []}}}

- name: maho_blood_and_darkness blinds all within 9 m but the caster
  fighters: {sage: {at: [0, 0], spells: [maho_blood_and_darkness]}, hero: {at: [1, 0]}, bandit: {at: [9, 0]}, thug: {at: [9.5, 0]}}
  script:
    - {who: sage, do: cast, spell: maho_blood_and_darkness}
  expect:
    fighters: {sage: {conditions: []}, hero: {conditions: [blinded]}, bandit: {conditions: [blinded]}, thug: {conditions: []}}

- name: maho_blood_and_darkness lifts after 10 rounds
  fighters: {sage: {spells: [maho_blood_and_darkness]}, bandit}
  script:
    - {who: sage, do: cast, spell: maho_blood_and_darkness, target: [bandit]}
    - {end: [sage, bandit], times: 9}
    - {who: sage, do: attack, target: bandit}  # 5 + Reflexes
    - {end: [sage, bandit]}
  dice: {sage: {attack: [4]}}
  expect: {fighters: {bandit: {conditions: []}}, rolls: {sage.attack: [{tn: 7}]}}

- name: maho_curse_of_weakness raises its victim's TNs by 10, and lowers its Armor TN by 10
  fighters: {sage: {spells: [maho_curse_of_weakness]}, fiend}
  script:
    - {who: sage, do: cast, spell: maho_curse_of_weakness, target: fiend, faster: 1}
    - {who: sage, do: end}
    - {who: fiend, do: attack, target: sage}
  dice: {fiend: {attack: [5]}}
  expect: {fighters: {sage: {wounds: 4}, fiend: {armor_tn: 10}}, rolls: {fiend.attack: [{tn: 25}]}}

- name: maho_drain_the_soul lowers Stamina, and Earth only where Stamina sets it
  fighters: {sage: {spells: [maho_drain_the_soul]}, bandit: {wounds: 6}, thug: {wounds: 6, traits: {stamina: 3}}}
  script:
    - {who: sage, do: cast, spell: maho_drain_the_soul, target: [bandit, thug], faster: 1}
  expect: {fighters: {bandit: {level: nicked}, thug: {level: healthy}}}

- name: maho_drain_the_soul lowers the rolls of Stamina and of Earth
  fighters: {sage: {spells: [maho_drain_the_soul]}, bandit: {void_points: 0, traits: {stamina: 4, willpower: 3}}}
  script:
    - {who: sage, do: cast, spell: maho_drain_the_soul, target: bandit, faster: 1, stronger: 1}
    - {who: gm, do: check, fighters: [bandit], trait: stamina, tn: 5}
    - {who: gm, do: check, fighters: [bandit], trait: earth, tn: 5}
    - {who: gm, do: check, fighters: [bandit], trait: willpower, tn: 5}
  expect: {rolls: {bandit.check: [{dice: 2k2}, {dice: 2k2}, {dice: 3k3}]}}

- name: maho_drain_the_soul takes a point more for two raises, and leaves at least 1
  fighters: {sage: {spells: [maho_drain_the_soul]}, bandit: {wounds: 5}, thug: {wounds: 6, traits: {stamina: 3}}}
  script:
    - {who: sage, do: cast, spell: maho_drain_the_soul, target: [bandit, thug], faster: 1, stronger: 1}
  expect: {fighters: {bandit: {level: healthy}, thug: {level: nicked}}}

- name: maho_pain fells its victim, who has no action in its next turn
  fighters: {sage: {spells: [maho_pain]}, bandit}
  script:
    - {who: sage, do: cast, spell: maho_pain, target: bandit, faster: 1}
    - {who: sage, do: end}
    - {who: bandit, do: stand}
  expect: {refused: 3, fighters: {bandit: {conditions: [prone]}}}

- name: maho_pain lets its victim stand in the turn after
  fighters: {sage: {spells: [maho_pain]}, bandit}
  script:
    - {who: sage, do: cast, spell: maho_pain, target: bandit, faster: 1}
    - {end: [sage, bandit, sage]}
    - {who: bandit, do: stand}
  expect: {fighters: {bandit: {conditions: [], effects: []}}}

- name: maho_pain counts turns, not rounds, and a raise buys one more
  fighters: {sage: {spells: [maho_pain]}, bandit}
  script:
    - {who: bandit, do: end}
    - {who: sage, do: cast, spell: maho_pain, target: bandit, faster: 1, longer: 1}
    - {end: [sage, bandit, sage]}
    - {who: bandit, do: stand}
  dice: {bandit: {initiative: [40]}}
  expect: {refused: 6, round: 3}

# What all spells share
- name: P5 the caster's Rings are read when the spell takes effect, and stay so
  fighters: {sage: {spells: [cloak_of_the_miya]}, bandit}
  script:
    - {who: sage, do: cast, spell: cloak_of_the_miya}
    - {end: [sage, bandit]}
    - {who: gm, do: set, target: sage, traits: {strength: 3}}
    - {who: sage, do: cast, spell: cloak_of_the_miya}  # 15 + 3 + 3
    - {who: gm, do: set, target: sage, school_rank: 5}
  expect: {fighters: {sage: {armor_tn: 21}}}

- name: P5 steps are kept through a long casting
  fighters: {sage: {spells: [earth_becomes_sky]}, fiend}
  script:
    - {who: sage, do: cast, spell: earth_becomes_sky, target: fiend, stronger: 2}
    - {end: [sage, fiend]}
    - {who: sage, do: cast, spell: earth_becomes_sky, target: fiend}
  expect: {rolls: {sage.spell: [{tn: 25}], sage.damage: [{dice: 5k3}]}}

- name: P5 a long casting whose target has died does nothing to it
  fighters: {sage: {spells: [maho_curse_of_weakness]}, bandit, thug}
  script:
    - {who: sage, do: cast, spell: maho_curse_of_weakness, target: bandit}
    - {who: gm, do: damage, target: bandit, amount: 50}
    - {end: [sage, thug]}
    - {who: sage, do: cast, spell: maho_curse_of_weakness}
  expect: {fighters: {bandit: {effects: []}, thug: {effects: []}, sage: {effects: []}}}

- name: P5 range is measured when a long casting is aimed, and the same command carries it on
  fighters: {sage: {at: [0, 0], spells: [maho_pain]}, bandit: {at: [3, 0]}}
  script:
    - {who: sage, do: cast, spell: maho_pain, target: bandit}
    - {who: sage, do: end}
    - {who: bandit, do: move, action: simple, to: [7, 0]}
    - {who: bandit, do: end}
    - {who: sage, do: cast, spell: maho_pain, target: bandit}
  expect: {fighters: {bandit: {conditions: [prone]}}}

- name: P5 a long casting cannot be turned on one who is out of range
  fighters: {sage: {at: [0, 0], spells: [maho_pain]}, bandit: {at: [3, 0]}, thug: {at: [4, 0]}}
  script:
    - {who: sage, do: cast, spell: maho_pain, target: bandit}
    - {end: [sage, bandit, thug]}
    - {who: sage, do: cast, spell: maho_pain, target: thug}
  expect: {refused: 5}

- name: P5 with positions, a long casting's area holds those who stand in it when it takes effect
  fighters: {sage: {at: [0, 0], spells: [the_fist_of_osanowo]}, bandit: {at: [12, 0]}, thug: {at: [17, 0]}, fiend: {at: [12, 7]}}
  script:
    - {who: sage, do: cast, spell: the_fist_of_osanowo, target: bandit, faster: 1}
    - {end: [sage, bandit]}
    - {who: thug, do: move, action: simple, to: [20, 0]}
    - {who: thug, do: end}
    - {who: fiend, do: move, action: simple, to: [12, 4]}
    - {who: fiend, do: end}
    - {who: sage, do: cast, spell: the_fist_of_osanowo}
    - {who: sage, do: end}
  dice: {sage: {damage: [9]}}
  expect: {fighters: {bandit: {wounds: 9}, thug: {wounds: 0}, fiend: {wounds: 4}}}

- name: P5 a spell laid again by a second caster is that one's to sustain
  fighters: {sage: {spells: [regrow_the_wound]}, hero: {wounds: 30}, yori: {school_rank: 3, spells: [regrow_the_wound]}, bandit}
  script:
    - {who: sage, do: cast, spell: regrow_the_wound, target: hero, faster: 2}
    - {end: [sage, hero]}
    - {who: yori, do: cast, spell: regrow_the_wound, target: hero, faster: 2}  # starts afresh, with Water 2 + 3
    - {end: [yori, bandit, sage, hero]}
    - {who: yori, do: cast, spell: regrow_the_wound}
    - {end: [yori, bandit]}
  dice: {yori: {spell: [30]}}
  expect: {fighters: {hero: {wounds: 20, effects: [regrow_the_wound]}}}

- name: P5 an area that is sustained with positions is kept up by the same command
  fighters: {sage: {at: [0, 0], spells: [summoning_the_gale]}, hero: {at: [10, 0]}, bandit: {at: [18, 0]}}
  script:
    - {who: sage, do: cast, spell: summoning_the_gale, target: hero, faster: 2}
    - {end: [sage, hero, bandit]}
    - {who: sage, do: cast, spell: summoning_the_gale, target: hero, faster: 2}
    - {who: sage, do: end}
  expect:
    fighters: {sage: {effects: [], slots: {air: 1}}, hero: {effects: [summoning_the_gale]}, bandit: {effects: [summoning_the_gale]}}

- name: P5 steps and further targets count against the cap on raises
  fighters: {sage: {spells: [jade_strike]}, bandit, thug}
  with: {options: {raise_cap: void}}
  script:
    - {who: sage, do: cast, spell: jade_strike, target: [bandit, thug], stronger: 2}
  expect: {refused: 1}

- name: P5 a failed casting spends its slot and does nothing
  fighters: {sage: {spells: [armor_of_earth]}, bandit}
  script:
    - {who: sage, do: cast, spell: armor_of_earth, longer: 1}
  dice: {sage: {spell: [14]}}
  expect: {fighters: {sage: {effects: [], slots: {earth: 2}}}}

- name: P5 a spell for the caster alone cannot be laid on another
  fighters: {sage: {spells: [armor_of_earth]}, hero, bandit}
  script:
    - {who: sage, do: cast, spell: armor_of_earth, target: hero}
  expect: {refused: 1}

- name: P5 a spell that harms needs a target
  fighters: {sage: {spells: [envious_flames]}, bandit}
  script:
    - {who: sage, do: cast, spell: envious_flames}
  expect: {refused: 1}

- name: P5 with positions, an area around the caster holds all who stand in it, named or not
  fighters: {sage: {at: [0, 0], spells: [the_fires_that_cleanse]}, hero: {at: [0, 2]}, bandit: {at: [9, 0]}, thug: {at: [9.5, 0]}}
  script:
    - {who: sage, do: cast, spell: the_fires_that_cleanse, target: [bandit]}
    - {who: sage, do: end}
  dice: {sage: {damage: [8]}}
  expect: {fighters: {sage: {wounds: 4}, hero: {wounds: 8}, bandit: {wounds: 8}, thug: {wounds: 0}}}

- name: P5 with positions, a distant area is centred on its target
  fighters: {sage: {at: [0, 0], spells: [the_fist_of_osanowo]}, hero: {at: [8.5, 0]}, bandit: {at: [15, 0]}, thug: {at: [21, 0]}}
  script:
    - {who: sage, do: cast, spell: the_fist_of_osanowo, target: bandit, faster: 2}
    - {who: sage, do: end}
  dice: {sage: {damage: [8]}}
  expect: {fighters: {sage: {wounds: 0}, hero: {wounds: 0}, bandit: {wounds: 8}, thug: {wounds: 8}}}

- name: P5 a cone holds nobody behind the caster
  fighters: {sage: {at: [0, 0], spells: [tempest_of_air]}, hero: {at: [-2, 0]}, bandit: {at: [10, 0]}}
  script:
    - {who: sage, do: cast, spell: tempest_of_air, target: bandit}
    - {who: sage, do: end}
  dice: {sage: {damage: [8]}}
  expect: {fighters: {sage: {wounds: 0}, hero: {wounds: 0}, bandit: {wounds: 8}}}

- name: P5 sustaining is a Simple Action, so it leaves no Complex one
  fighters: {sage: {spells: [blessed_wind]}, bandit}
  script:
    - {who: sage, do: cast, spell: blessed_wind}
    - {end: [sage, bandit]}
    - {who: sage, do: cast, spell: blessed_wind}
    - {who: sage, do: attack, target: bandit}
  expect: {refused: 5}

- name: P5 sustaining needs no slot
  fighters: {sage: {slots: {air: 1, spare: 0}, spells: [blessed_wind]}, bandit}
  script:
    - {who: sage, do: cast, spell: blessed_wind}
    - {end: [sage, bandit]}
    - {who: sage, do: cast, spell: blessed_wind}
    - {end: [sage, bandit]}
  expect: {fighters: {sage: {effects: [blessed_wind], slots: {air: 0, spare: 0}}}}

- name: P5 more than Earth wounds at once calls for concentration, whose failure ends a sustained spell
  fighters: {sage: {void_points: 0, spells: [blessed_wind]}, bandit}
  script:
    - {who: sage, do: cast, spell: blessed_wind}
    - {who: gm, do: damage, target: sage, amount: 3}
    - {who: gm, do: damage, target: sage, amount: 4}  # 20 + 5
    - {who: gm, do: damage, target: sage, amount: 9}  # 20 + 5, + 3 for the nicked
  dice: {sage: {concentration: [25, 27]}}
  expect: {fighters: {sage: {effects: []}}, rolls: {sage.concentration: [{dice: 3k3, tn: 25}, {tn: 28}]}}

- name: P5 a caster who is stunned cannot sustain
  fighters: {sage: {spells: [blessed_wind]}, bandit}
  script:
    - {who: sage, do: cast, spell: blessed_wind}
    - {end: [sage, bandit]}
    - {who: gm, do: condition, target: sage, add: stunned}
    - {who: sage, do: cast, spell: blessed_wind}
  expect: {refused: 5}

- name: P5 sustaining is no offensive action, in Defense
  fighters: {sage: {stance: defense, attack_action: simple, spells: [blessed_wind]}, bandit}
  script:
    - {who: sage, do: cast, spell: blessed_wind}
    - {end: [sage, bandit]}
    - {who: sage, do: cast, spell: blessed_wind}
    - {who: sage, do: attack, target: bandit}
  dice: {sage: {attack: [5]}}
  expect: {rolls: {sage.spell: [{tn: 20}], sage.attack: [{tn: 25}]}}

- name: P5 a sustained spell ends with its caster, whose ally's wounds are nothing to it
  fighters: {sage: {spells: [regrow_the_wound]}, hero: {wounds: 10}, bandit}
  script:
    - {who: sage, do: cast, spell: regrow_the_wound, target: hero, faster: 2}
    - {who: sage, do: end}
    - {who: gm, do: damage, target: hero, amount: 10}
    - {who: gm, do: damage, target: sage, amount: 55}
    - {end: [hero, bandit]}
  expect: {fighters: {hero: {wounds: 20, effects: []}}, rolls: {sage.concentration: [], hero.concentration: []}}

- name: P5 a sustained spell ends when its caster flees
  fighters: {sage: {spells: [regrow_the_wound]}, hero: {wounds: 10}, bandit}
  script:
    - {who: sage, do: cast, spell: regrow_the_wound, target: hero, faster: 2}
    - {who: gm, do: remove, target: sage}
    - {end: [hero, bandit]}
  expect: {fighters: {hero: {wounds: 10, effects: []}}}

- name: P5 a written-out spell with the name of one of the compendium is played as it is written
  fighters: {sage: {spells: [{name: Jade Strike, ring: fire, mastery: 1, damage: 2k1}]}, bandit, thug}
  script:
    - {who: sage, do: cast, spell: jade_strike, target: [bandit, thug]}
  dice: {sage: {damage: [7]}}
  expect:
    fighters: {bandit: {wounds: 7}, thug: {wounds: 7}}
    rolls: {sage.spell: [{dice: 7k4, tn: 10}], sage.damage: [{dice: 2k1}]}

- name: P5 a name is looked for among written-out spells first
  fighters: {sage: {spells: [armor_of_earth, {name: Armor of Earth, ring: water, mastery: 1, rounds: 2, modifiers: [{to: armor_tn, add: 5}]}]}, bandit}
  script:
    - {who: sage, do: cast, spell: armor_of_earth, target: sage}
  expect: {fighters: {sage: {armor_tn: 20}}, rolls: {sage.spell: [{dice: 8k5}]}}

- name: P5 a written-out spell offers no step, whatever its name
  fighters: {sage: {spells: [{name: Jade Strike, ring: fire, mastery: 1, damage: 2k1}]}, bandit}
  script:
    - {who: sage, do: cast, spell: jade_strike, target: bandit, stronger: 1}
  expect: {refused: 1}

- name: P6 a conjured weapon is a nemuranai, and masteries follow the real rank
  fighters: {sage: {spells: [katana_of_fire]}, fiend: {abilities: [invulnerability]}}
  script:
    - {who: sage, do: cast, spell: katana_of_fire}
    - {end: [sage, fiend]}
    - {who: sage, do: attack, target: fiend}  # school rank 3, but not Kenjutsu 3's damage die
  dice: {sage: {attack: [20], damage: [15]}}
  expect: {fighters: {fiend: {wounds: 10}}, rolls: {sage.attack: [{dice: 7k4}], sage.damage: [{dice: 7k2}]}}

- name: P6 a caster's higher skill stands
  fighters: {sage: {skills: {kenjutsu: 4}, spells: [katana_of_fire]}, fiend}
  script:
    - {who: sage, do: cast, spell: katana_of_fire}
    - {end: [sage, fiend]}
    - {who: sage, do: attack, target: fiend}
  dice: {sage: {attack: [20], damage: [15]}}
  expect: {rolls: {sage.attack: [{dice: 8k4}], sage.damage: [{dice: 8k2}]}}

- name: P6 an ally wields it with its own skill and Strength, and has none of the caster's bonuses
  fighters: {sage: {honor: 6, skills: {kenjutsu: 1}, spells: [katana_of_fire]}, hero: {honor: 4}, fiend}
  script:
    - {who: sage, do: cast, spell: katana_of_fire, target: hero}
    - {who: sage, do: end}
    - {who: hero, do: attack, target: fiend}
  dice: {hero: {attack: [20], damage: [15]}}
  expect:
    fighters: {sage: {weapon: null}, hero: {weapon: katana_of_fire}}
    rolls: {hero.attack: [{dice: 5k3}], hero.damage: [{dice: 5k2, total: 15}]}

- name: P6 a foe is given no weapon
  fighters: {sage: {spells: [katana_of_fire]}, bandit}
  script:
    - {who: sage, do: cast, spell: katana_of_fire, target: bandit}
  expect: {refused: 1}

- name: P6 a conjured weapon vanishes when it is dropped
  fighters: {sage: {spells: [bo_of_water]}, bandit}
  script:
    - {who: sage, do: cast, spell: bo_of_water}
    - {who: sage, do: drop}
    - {end: [sage, bandit]}
    - {who: sage, do: pick_up, weapon: bo_of_water}
  expect: {refused: 5, fighters: {sage: {weapon: null, effects: []}}}

- name: P6 a conjured weapon vanishes when another is drawn, and the one that it replaced is still there
  fighters: {sage: {weapons: [tanto], spells: [bo_of_water]}, bandit}
  script:
    - {who: sage, do: cast, spell: bo_of_water}
    - {end: [sage, bandit]}
    - {who: sage, do: draw, weapon: tanto}
    - {who: sage, do: draw, weapon: bo_of_water}
  expect: {refused: 5, fighters: {sage: {weapon: tanto, effects: []}}}

- name: P6 a conjured weapon vanishes when it is struck from the hand
  fighters: {sage: {spells: [katana_of_fire]}, bandit}
  script:
    - {who: sage, do: cast, spell: katana_of_fire}
    - {who: sage, do: end}
    - {who: bandit, do: attack, target: sage, disarm: true}
    - {who: bandit, do: end}
    - {who: sage, do: pick_up, weapon: katana_of_fire}
  dice: {bandit: {attack: [30], damage: [2], contest: [20]}, sage: {contest: [5]}}
  expect: {refused: 5, fighters: {sage: {weapon: null, effects: []}}}

- name: P6 a thrown conjured spear deals its own damage, and vanishes
  fighters: {sage: {spells: [yari_of_air]}, bandit}
  script:
    - {who: sage, do: cast, spell: yari_of_air}
    - {end: [sage, bandit]}
    - {who: sage, do: attack, target: bandit, thrown: true}
  dice: {sage: {attack: [15], damage: [5]}}
  expect:
    fighters: {sage: {weapon: null, effects: []}}
    rolls: {sage.attack: [{dice: 7k4}], sage.damage: [{dice: 6k1}]}

- name: P6 a second conjured weapon replaces the first
  fighters: {sage: {spells: [bo_of_water, katana_of_fire]}, bandit}
  script:
    - {who: sage, do: cast, spell: bo_of_water}
    - {end: [sage, bandit]}
    - {who: sage, do: cast, spell: katana_of_fire}
  expect: {fighters: {sage: {weapon: katana_of_fire, effects: [katana_of_fire]}}}

- name: P6 a conjured weapon that needs both hands puts the off-hand one away
  fighters: {sage: {weapons: [katana, wakizashi], off_hand: wakizashi, spells: [tetsubo_of_earth]}, bandit}
  script:
    - {who: sage, do: cast, spell: tetsubo_of_earth}
  expect: {fighters: {sage: {weapon: tetsubo_of_earth, off_hand: null, armor_tn: 15}}}

- name: P6 the same weapon conjured again has only its new damage
  fighters: {sage: {spells: [bo_of_water]}, bandit}
  script:
    - {who: sage, do: cast, spell: bo_of_water, stronger: 2}
    - {end: [sage, bandit]}
    - {who: sage, do: cast, spell: bo_of_water}
    - {end: [sage, bandit]}
    - {who: sage, do: attack, target: bandit}
  dice: {sage: {attack: [15], damage: [5]}}
  expect:
    fighters: {sage: {effects: [bo_of_water]}}
    rolls: {sage.attack: [{dice: 7k4}], sage.damage: [{dice: 6k2}]}

- name: P6 a rest ends a conjured weapon and a sustained spell, so the next casting is rolled
  fighters: {sage: {spells: [bo_of_water, blessed_wind]}, bandit}
  script:
    - {who: sage, do: cast, spell: bo_of_water}
    - {end: [sage, bandit]}
    - {who: sage, do: cast, spell: blessed_wind}
    - {who: gm, do: rest}
    - {end: [sage, bandit]}
    - {who: sage, do: cast, spell: blessed_wind}
  dice: {sage: {spell: [10, 10, 5]}}
  expect:
    fighters: {sage: {weapon: null, effects: []}}
    rolls: {sage.spell: [{total: 10}, {total: 10}, {total: 5}]}

- name: P6 a conjured katana is the one that a duellist strikes with
  fighters: {sage: {skills: {iaijutsu: 1}, spells: [katana_of_fire]}, bandit: {weapons: [katana]}}
  script:
    - {who: sage, do: cast, spell: katana_of_fire}
    - {who: gm, do: duel, fighters: [sage, bandit]}
  dice: {sage: {assessment: [10], focus: [25], attack: [30], damage: [5]}, bandit: {assessment: [10], focus: [18]}}
  expect: {fighters: {sage: {weapon: katana_of_fire}}, rolls: {sage.damage: [{dice: 7k2}]}}

- name: P7 maho is Ring plus Insight Rank, whatever the mastery, with no affinity and no slot
  fighters: {sage: {rank: 1, school_rank: 1, deficiency: earth, slots: {earth: 0, spare: 0}, spells: [maho_pain]}, bandit}
  script:
    - {who: sage, do: cast, spell: maho_pain, target: bandit}
  expect: {fighters: {sage: {wounds: 4}}, rolls: {sage.spell: [{dice: 4k3, tn: 15}], sage.concentration: []}}

- name: P7 the blood is direct, is paid once and before the roll, and its penalty counts
  fighters: {sage: {wounds: 4, armor: heavy, affinity: earth, spells: [maho_pain]}, bandit}
  script:
    - {who: sage, do: cast, spell: maho_pain, target: bandit, blood: 2}  # 4 + 3 × 4; 15 − 10 + 3
    - {end: [sage, bandit]}
    - {who: sage, do: cast, spell: maho_pain, target: bandit, blood: 2}
  expect: {fighters: {sage: {wounds: 16}, bandit: {conditions: [prone]}}, rolls: {sage.spell: [{dice: 7k3, tn: 8}]}}

- name: P7 a caster whom the blood takes out casts nothing
  fighters: {sage: {wounds: 45, spells: [maho_pain]}, hero, bandit}
  script:
    - {who: sage, do: cast, spell: maho_pain, target: bandit, blood: 1, faster: 1}
  expect:
    turn: hero
    fighters: {sage: {wounds: 53, status: out}, bandit: {conditions: []}}
    rolls: {sage.spell: []}

- name: P7 blood buys nothing for a spell that is not maho
  fighters: {sage: {spells: [envious_flames]}, bandit}
  script:
    - {who: sage, do: cast, spell: envious_flames, target: bandit, blood: 1}
  expect: {refused: 1}

- name: N1 slots already spent stay spent
  fighters: {sage: {slots: {fire: 0, spare: 1}, spells: [envious_flames]}, bandit}
  script:
    - {who: sage, do: cast, spell: envious_flames, target: bandit}  # the last spare slot
    - {end: [sage, bandit]}
    - {who: sage, do: cast, spell: envious_flames, target: bandit}
  dice: {sage: {damage: [9]}}
  expect:
    refused: 4
    fighters: {sage: {slots: {fire: 0, water: 5, spare: 0}}, bandit: {wounds: 9}}
    rolls: {sage.spell: [{dice: 7k4, tn: 10}], sage.damage: [{dice: 2k2}]}
