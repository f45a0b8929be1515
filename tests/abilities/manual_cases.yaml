# The examples of docs/abilities.md, played. The format and the cast are those of tests/rules.
- name: a skill's rank raises the Armor TN
  fighters: {hero: {abilities: ["Hare's leap"], skills: {athletics: 4}}, bandit}
  expect: {fighters: {hero: {armor_tn: 24}}}

- name: any skill gives dice
  fighters: {hero: {abilities: [Know the enemy], skills: {kenjutsu: 2, "Lore: Shadowlands": 3}}, fiend: {tags: tainted}}
  script: [{who: hero, do: attack, target: fiend}]
  dice: {hero: {attack: [5]}}
  expect: {rolls: {hero.attack: [{dice: 8k3}]}}

- name: the first round alone has the bonus
  fighters: {hero: {abilities: [First strike]}, brute}
  script:
    - {who: hero, do: attack, target: brute}
    - {end: [hero, brute]}
    - {who: hero, do: attack, target: brute}
  dice: {hero: {attack: [30, 30], damage: [5, 5]}}
  expect: {rolls: {hero.damage: [{dice: 8k2}, {dice: 6k2}]}}

- name: hidden foes are not counted
  fighters: {hero: {abilities: [One against many]}, bandit, thug, brute, fiend: {hidden: true}}
  expect: {fighters: {hero: {armor_tn: 26}}}

- name: each side of a contest rolls its own skill
  fighters: {hero: {abilities: [Terrible stare], skills: {intimidation: 3}}, bandit: {skills: {spears: 1, etiquette: 1}}}
  script:
    - {who: hero, do: use, ability: Terrible stare, target: bandit}
    - {who: hero, do: end}
    - {who: bandit, do: attack, target: hero}
  dice: {hero: {contest: [20]}, bandit: {contest: [10], attack: [3]}}
  expect: {rolls: {hero.contest: [{dice: 5k2}], bandit.contest: [{dice: 3k2}], bandit.attack: [{dice: 1k1}]}}

- name: a price in wounds is paid on a miss too
  fighters: {hero: {abilities: [Blood for steel]}, brute}
  script: [{who: hero, do: attack, target: brute, use: [Blood for steel]}]
  dice: {hero: {attack: [5]}}
  expect: {fighters: {hero: {wounds: 5}, brute: {wounds: 0}}}

- name: an own kata replaces the one that was active
  fighters: {sora: {abilities: [{"Scorpion's sting": active}, "Crane's poise"]}, brute}
  script: [{who: sora, do: use, ability: "Crane's poise"}]
  expect: {fighters: {sora: {armor_tn: 28, effects: [crane_s_poise]}}}

- name: a kata adds to a feint
  fighters: {sora: {abilities: [{"Scorpion's sting": active}]}, brute}
  script: [{who: sora, do: attack, target: brute, feint: true}]
  dice: {sora: {attack: [30], damage: [10]}}
  expect: {fighters: {brute: {wounds: 13}}}

- name: a palm pushes along the line and knocks down
  fighters: {monk: {abilities: [Gale palm], at: [0, 0]}, brute: {at: [0.6, 0.8]}}
  script: [{who: monk, do: attack, target: brute, use: [Gale palm]}]
  dice: {monk: {attack: [30], damage: [4]}}
  expect: {fighters: {monk: {void_points: 2}, brute: {at: [2.4, 3.2], conditions: [prone]}}, told: [pushed]}

- name: a blade is caught
  fighters: {monk: {abilities: [Catch the blade], prompts: true}, jiro}
  script:
    - {who: monk, do: end}
    - {who: jiro, do: attack, target: monk}
    - {who: monk, do: use, ability: Catch the blade}
  dice: {jiro: {attack: [5], contest: [8]}, monk: {contest: [20]}}
  expect: {fighters: {jiro: {weapon: null}}, told: [disarmed]}

- name: a wave hurts all and fells those who fail
  fighters: {sage: {spells: [Breaking wave]}, bandit, thug}
  script:
    - {who: sage, do: cast, spell: Breaking wave, target: [bandit, thug], faster: 2}
  dice: {sage: {damage: [9]}, bandit: {check: [5]}, thug: {check: [19]}}
  expect: {fighters: {bandit: {wounds: 9, conditions: [prone]}, thug: {wounds: 9, conditions: []}}}

- name: a spell on a weapon
  fighters: {sage: {spells: [Kiss of embers]}, hero, brute}
  script:
    - {who: sage, do: cast, spell: Kiss of embers, target: hero}
    - {who: sage, do: end}
    - {who: hero, do: attack, target: brute}
  dice: {hero: {attack: [5]}}
  expect: {rolls: {hero.attack: [{dice: 6k4}]}}

- name: half the wounds dealt are healed
  fighters: {hero, fiend: {abilities: [Life drinker], wounds: 20}}
  script: [{who: hero, do: end}, {who: fiend, do: attack, target: hero}]
  dice: {fiend: {attack: [30], damage: [9]}}
  expect: {fighters: {hero: {wounds: 9}, fiend: {wounds: 16}}}

- name: two whose blood burns are stopped
  fighters: {hero: {abilities: [{Burning blood: 1}], traits: {stamina: 9, willpower: 9}}, brute: {abilities: [{Burning blood: 1}]}}
  script: [{who: hero, do: attack, target: brute}]
  dice: {hero: {attack: [30], damage: [10]}}
  expect: {fighters: {hero: {wounds: 20}, brute: {wounds: 30}}, told: [chain_stopped]}

- name: a tongue pulls its prey no nearer than a metre
  fighters: {hero: {at: [5, 0]}, fiend: {abilities: [Lashing tongue], at: [0, 0]}}
  script: [{who: hero, do: end}, {who: fiend, do: use, ability: Lashing tongue, target: hero}]
  expect: {fighters: {hero: {at: [1, 0]}}, told: [pulled]}

- name: a stance that an ability forbids gives way
  fighters:
    hero: {stance: full_attack, abilities: [{name: Vow, rules: [{forbid: stance, when: new_stance is full_attack}]}]}
    brute:
  script: [{who: hero, do: attack, target: brute}]
  dice: {hero: {attack: [5]}}
  expect: {fighters: {hero: {stance: attack}}, rolls: {hero.attack: [{dice: 5k3}]}}
