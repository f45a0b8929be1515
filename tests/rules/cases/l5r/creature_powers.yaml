- name: huge refuses a grapple
  fighters: {hero, fiend: {abilities: [huge]}}
  script:
    - {who: hero, do: grapple, target: fiend}
  expect: {refused: 1}

- name: huge refuses a Knockdown
  fighters: {hero, fiend: {abilities: [huge]}}
  script:
    - {who: hero, do: attack, target: fiend, knockdown: true}
  expect: {refused: 1}

- name: huge starts no grapple without Jiujutsu
  fighters: {hero, bandit: {abilities: [huge]}}
  script:
    - {who: hero, do: end}
    - {who: bandit, do: grapple, target: hero}
  expect: {refused: 2}

- name: huge starts a grapple with Jiujutsu
  fighters: {monk: {abilities: [huge]}, bandit}
  script:
    - {who: monk, do: grapple, target: bandit}
  dice: {monk: {attack: [15]}}
  expect: {fighters: {bandit: {conditions: [grappled]}}}

- name: invulnerability lets one wound through, but not against jade
  fighters: {ren, hero: {weapons: [{name: katana, tags: [jade]}]}, fiend: {abilities: [invulnerability]}}
  script:
    - {who: ren, do: attack, target: fiend}  # 30 − 5, cut to 1
    - {who: ren, do: end}
    - {who: hero, do: attack, target: fiend}  # 18 − 5
  dice: {ren: {attack: [20], damage: [30]}, hero: {attack: [20], damage: [18]}}
  expect: {fighters: {fiend: {wounds: 14}}}

- name: invulnerability gives way to crystal, obsidian, nemuranai and spells
  fighters: {sage: {spells: [{name: ember, ring: fire, mastery: 1, damage: 3k2}]}, ren: {weapons: [{name: katana, tags: [crystal]}]}, hero: {weapons: [{name: katana, tags: [obsidian]}]}, monk: {weapons: [{name: tanto, tags: [nemuranai]}]}, fiend: {abilities: [invulnerability]}}
  script:
    - {who: sage, do: cast, spell: ember, target: fiend}
    - {who: sage, do: end}
    - {who: ren, do: attack, target: fiend}
    - {who: ren, do: end}
    - {who: hero, do: attack, target: fiend}
    - {who: hero, do: end}
    - {who: monk, do: attack, target: fiend}
  dice: {sage: {damage: [9]}, ren: {attack: [20], damage: [9]}, hero: {attack: [20], damage: [9]}, monk: {attack: [20], damage: [9]}}
  expect: {fighters: {fiend: {wounds: 16}}}

- name: invulnerability adds no wound to a blow that Reduction stops
  fighters: {hero, fiend: {abilities: [invulnerability]}}
  script:
    - {who: hero, do: attack, target: fiend}
  dice: {hero: {attack: [20], damage: [5]}}
  expect: {fighters: {fiend: {wounds: 0}}}

- name: jade_reduction replaces Reduction against a jade weapon or spell, and not against crystal
  fighters: {sage: {spells: [jade_strike]}, ren: {weapons: [{name: katana, tags: [crystal]}]}, hero: {weapons: [{name: katana, tags: [jade]}]}, fiend: {tags: [tainted], abilities: [{jade_reduction: 2}]}}
  script:
    - {who: sage, do: cast, spell: jade_strike, target: fiend}  # 10 − 2
    - {who: sage, do: end}
    - {who: ren, do: attack, target: fiend}  # 10 − 5
    - {who: ren, do: end}
    - {who: hero, do: attack, target: fiend}  # 10 − 2
  dice: {sage: {damage: [10]}, ren: {attack: [20], damage: [10]}, hero: {attack: [20], damage: [10]}}
  expect: {fighters: {fiend: {wounds: 21}}}

- name: jade_reduction may be none at all, and a stat block's attack may be of jade
  fighters: {hero: {armor: heavy, abilities: [{jade_reduction: 0}]}, fiend: {attacks: [{name: claws, attack: 6k3, damage: 5k3, tags: [jade]}]}}
  script:
    - {who: hero, do: end}
    - {who: fiend, do: attack, target: hero}
    - {who: fiend, do: end}
  dice: {fiend: {attack: [30], damage: [9]}}
  expect: {fighters: {hero: {wounds: 9}}}

- name: jade_reduction is no Reduction at a table that plays without
  fighters: {hero: {weapons: [{name: katana, tags: [jade]}]}, fiend: {abilities: [{jade_reduction: 2}]}}
  with: {options: {reduction: false}}
  script:
    - {who: hero, do: attack, target: fiend}
  dice: {hero: {attack: [20], damage: [10]}}
  expect: {fighters: {fiend: {wounds: 10}}}

- name: spirit halves a spell or a nemuranai's blow, but not what is pure
  fighters: {sage: {spells: [envious_flames, jade_strike]}, ren: {weapons: [{name: katana, tags: [nemuranai]}]}, hero: {weapons: [{name: katana, tags: [obsidian]}]}, fiend: {tags: [tainted], abilities: [spirit]}}
  script:
    - {who: sage, do: cast, spell: envious_flames, target: fiend}  # (12 − 5) ÷ 2
    - {who: sage, do: end}
    - {who: ren, do: attack, target: fiend}  # (15 − 5) ÷ 2
    - {who: ren, do: end}
    - {who: hero, do: attack, target: fiend}  # 15 − 5
    - {end: [hero, fiend]}
    - {who: sage, do: cast, spell: jade_strike, target: fiend}  # 12 − 5
  dice: {sage: {damage: [12, 12]}, ren: {attack: [20], damage: [15]}, hero: {attack: [20], damage: [15]}}
  expect: {fighters: {fiend: {wounds: 25}}}

- name: swift adds its value to Water for moving
  fighters: {hero: {abilities: [{swift: 2}]}, bandit}
  script:
    - {who: hero, do: move, action: free, distance: 4}
    - {who: hero, do: move, action: simple, distance: 8}
    - {who: hero, do: move, action: simple, distance: 1}  # 12 m a round
  expect: {refused: 3}

- name: swift does nothing for a rider, who moves with its mount's Water
  fighters: {hero: {conditions: [mounted], abilities: [{swift: 2}]}, bandit}
  script:
    - {who: hero, do: move, action: free, distance: 4.5}
  expect: {refused: 1}

- name: taint makes its owner tainted, and is the Taint of techniques
  fighters: {sage: {spells: [jade_strike]}, bandit: {abilities: [{taint: 3}, daigotsu_bushi_1]}}
  script:
    - {who: sage, do: cast, spell: jade_strike, target: bandit}
    - {who: sage, do: end}
    - {who: bandit, do: attack, target: sage}  # 4 + Strength 2 + Taint 3
  dice: {sage: {damage: [9]}, bandit: {attack: [15], damage: [4]}}
  expect: {fighters: {bandit: {wounds: 9}}, rolls: {bandit.damage: [{total: 9}]}}

- name: undead fights on with no penalty at the last of its wounds
  fighters: {hero, bandit: {wounds: 38, abilities: [undead]}, fiend: {wounds: 60, abilities: [undead]}}
  script:
    - {who: hero, do: end}
    - {who: bandit, do: attack, target: hero}
    - {who: bandit, do: end}
    - {who: fiend, do: attack, target: hero}
  dice: {bandit: {attack: [5]}, fiend: {attack: [5]}}
  expect:
    fighters: {bandit: {status: fighting, level: crippled, armor_tn: 15}}
    rolls: {bandit.attack: [{tn: 20}], fiend.attack: [{tn: 20}]}

- name: undead dies of one wound more
  fighters: {hero, bandit: {wounds: 38, abilities: [undead]}}
  script:
    - {who: gm, do: damage, target: bandit, amount: 1}
  expect: {winner: samurai, fighters: {bandit: {status: dead}}}

- name: undead makes no roll against Fear
  fighters: {hero: {abilities: [undead]}, fiend: {fear: 3}}
  expect: {turn: hero, rolls: {hero.fear: []}}

- name: regeneration heals each round, down to no wounds, but not one who is Out
  fighters: {hero, bandit: {wounds: 35, abilities: [{regeneration: 3}]}, thug: {wounds: 5, abilities: [{regeneration: 3}]}, fiend: {wounds: 9, abilities: [regeneration]}}
  script:
    - {end: [hero, thug, fiend], times: 2}
  expect: {fighters: {bandit: {wounds: 35}, thug: {wounds: 0}, fiend: {wounds: 7}}}

- name: poison that is not resisted deals its direct wounds each round
  fighters: {hero: {armor: light, void_points: 0}, fiend: {abilities: [{poison: {tn: 20, damage: 2, rounds: 3}}]}}
  script:
    - {who: hero, do: end}
    - {who: fiend, do: attack, target: hero}  # 14 − 3, so the check is against 20 + 3
    - {end: [fiend, hero, fiend]}
  dice: {fiend: {attack: [25], damage: [14]}, hero: {check: [22]}}
  expect: {fighters: {hero: {wounds: 15, effects: [poison]}}, rolls: {hero.check: [{dice: 2k2, tn: 23}]}}

- name: poison runs out, and a second bite only starts it afresh
  fighters: {hero: {void_points: 0}, fiend: {abilities: [{poison: {tn: 20, damage: 2, rounds: 2}}]}}
  script:
    - {who: hero, do: end}
    - {who: fiend, do: attack, target: hero}
    - {end: [fiend, hero]}
    - {who: fiend, do: attack, target: hero}
    - {who: fiend, do: end}
    - {end: [hero, fiend], times: 3}  # 3 + 3, and 2 in each of three rounds
  dice: {fiend: {attack: [20, 20], damage: [3, 3]}, hero: {check: [5, 5]}}
  expect: {fighters: {hero: {wounds: 12, effects: []}}}

- name: poison goes on when its source is dead, and can finish one who is Out
  fighters: {hero: {wounds: 30, void_points: 0}, monk, bandit, fiend: {abilities: [{poison: {tn: 20, damage: 3, rounds: 3}}]}}
  script:
    - {end: [hero, monk, bandit]}
    - {who: fiend, do: attack, target: hero}  # 33
    - {who: gm, do: damage, target: fiend, amount: 90}
    - {end: [monk, bandit]}  # 36 and then 39
  dice: {fiend: {attack: [20], damage: [3]}, hero: {check: [5]}}
  expect: {fighters: {hero: {wounds: 39, status: dead}}}

- name: poison needs a wound, and a failed check
  fighters: {hero: {armor: light, void_points: 0}, fiend: {attack_action: simple, abilities: [{poison: {tn: 20, damage: 2, rounds: 3}}]}}
  script:
    - {who: hero, do: end}
    - {who: fiend, do: attack, target: hero}  # 3 − 3
    - {who: fiend, do: attack, target: hero}
    - {who: fiend, do: end}
  dice: {fiend: {attack: [25, 25], damage: [3, 5]}, hero: {check: [20]}}
  expect: {fighters: {hero: {wounds: 2, effects: []}}, rolls: {hero.check: [{tn: 20}]}}

# The order of damage, and of Reactions
- name: U5 a spirit halves what Reduction leaves, and regeneration heals in Reactions
  fighters: {hero, fiend: {abilities: [spirit, {regeneration: 3}]}}
  script:
    - {who: hero, do: attack, target: fiend}  # (20 − 5) ÷ 2 is 7
    - {end: [hero, fiend]}  # 7 − 3
  dice: {hero: {attack: [20], damage: [20]}}
  expect: {round: 2, fighters: {fiend: {wounds: 4}}}

- name: U5 Invulnerability comes after Spirit
  fighters: {hero, fiend: {abilities: [invulnerability, spirit]}}
  script:
    - {who: hero, do: attack, target: fiend}  # 15, then 7, then 1; the other way round, none
  dice: {hero: {attack: [20], damage: [20]}}
  expect: {fighters: {fiend: {wounds: 1}}}

- name: U5 a Void Point comes last
  fighters: {hero, bandit: {armor: light, abilities: [spirit]}}
  script:
    - {who: hero, do: attack, target: bandit}  # (33 − 3) ÷ 2 − 10
    - {who: bandit, do: void, use: wounds}
  dice: {hero: {attack: [20], damage: [33]}}
  expect: {fighters: {bandit: {wounds: 5}}}

- name: U5 direct wounds meet no Reduction, Spirit, Invulnerability or Void Point
  fighters: {sage: {spells: [maho_bleeding]}, fiend: {wounds: 1, void: 2, void_points: 2, abilities: [spirit, invulnerability]}}
  script:
    - {who: sage, do: cast, spell: maho_bleeding, target: fiend, stronger: 2}
    - {end: [sage, fiend]}
    - {who: fiend, do: void, use: wounds}
  expect: {refused: 4, fighters: {fiend: {wounds: 4}}}

- name: U5 wounds count at once, in the opposed roll that follows them
  fighters: {sage: {spells: [tempest_of_air]}, bandit: {wounds: 8, void_points: 0}}
  script:
    - {who: sage, do: cast, spell: tempest_of_air, target: [bandit]}  # 14 − 3 for the nicked
  dice: {sage: {damage: [5], contest: [12]}, bandit: {contest: [14]}}
  expect: {fighters: {bandit: {conditions: [prone]}}, rolls: {bandit.contest: [{total: 11}]}}

- name: U6 each round's damage comes before its healing, so it can take out one who would regenerate
  fighters: {sage: {spells: [maho_bleeding]}, bandit: {wounds: 34, abilities: [{regeneration: 5}]}, thug}
  script:
    - {who: sage, do: cast, spell: maho_bleeding, target: bandit}
    - {end: [sage, bandit, thug]}
  expect: {fighters: {bandit: {wounds: 35, status: out}}}

- name: U6 everyone's damage comes before anyone's healing, and healing before the rolls to recover
  fighters: {sage: {spells: [maho_bleeding]}, bandit: {wounds: 11, stance: defense, conditions: [dazed], abilities: [{regeneration: 2}]}}
  script:
    - {who: sage, do: cast, spell: maho_bleeding, target: bandit}
    - {end: [sage, bandit]}  # 11 + 1 − 2 is healthy
  expect: {fighters: {bandit: {wounds: 10}}, rolls: {bandit.recovery: [{tn: 20}]}}

- name: U6 asked abilities come last, once the dazed have rolled to recover
  fighters: {sage: {spells: [stand_against_the_waves]}, hero: {stance: defense, conditions: [dazed]}, bandit}
  script:
    - {who: sage, do: cast, spell: stand_against_the_waves, target: hero, faster: 1}
    - {end: [sage, hero, bandit]}
    - {who: hero, do: use, ability: stand_against_the_waves, target: bandit}
  dice: {hero: {recovery: [20], attack: [5]}}
  expect: {rolls: {hero.attack: [{dice: 5k3}]}}

- name: U6 an effect works in the Reactions in which it runs out, and is gone by the rolls to recover
  fighters: {hero: {wounds: 12, rank: 1, stance: defense, conditions: [dazed], abilities: [{ride_the_water_dragon: active}]}, bandit}
  script:
    - {who: gm, do: effect, target: hero, name: ache, rounds: 1, modifiers: [{to: wound_penalty, add: 5}]}
    - {who: gm, do: damage, target: hero, amount: 3}
    - {end: [hero, bandit]}  # 15 − 2, so 20 + 3
  expect: {fighters: {hero: {wounds: 13, effects: []}}, rolls: {hero.recovery: [{tn: 23}]}}
