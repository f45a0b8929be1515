- name: F1 characteristics other than Agility are 0 if left out, and health and reserve left out ignore equipment
  fighters: {kael, guard}
  script:
    - who: gm
      do: add
      fighter: {id: monk, name: Monk, side: foes, traits: {agility: 4, endurance: 2, mastery: 3},
                equipment: [{name: beads, type: accessory, bonus: {endurance: 1, mastery: 2}, worn: true}]}
  expect:
    upcoming: [kael, monk, guard]  # nobody has acted yet
    fighters: {monk: {health: 30, reserve: 10, traits: {strength: 0, endurance: 3, mastery: 5, mental: 0}}}  # 20 + 5 × 2; 4 + 2 × 3

- name: F2 technique_cost sets the price of an unnamed technique
  with: {options: {technique_cost: 5}}
  fighters: {lyra, guard}
  script:
    - {who: lyra, do: attack, target: guard, technique: true}
    - {who: guard, do: react, with: dodge}
  dice: {lyra: {attack: [10]}, guard: {defense: [4]}}
  expect: {fighters: {lyra: {reserve: 3}, guard: {health: 41}}}  # 15 − 6

- name: F3 a weapon adds to Strength, and heavy armour costs its wearer the lead
  fighters:
    kael: {equipment: [{name: plate, type: heavy_armor, bonus: {endurance: 4, agility: -3}, worn: true},
                       {name: sword, type: weapon, bonus: {strength: 2}, worn: true}]}
    guard:
  script:
    - {who: guard, do: end}
    - {who: kael, do: attack, target: guard}
    - {who: guard, do: react, with: dodge}
  dice: {kael: {attack: [10]}, guard: {defense: [4]}}
  expect:
    upcoming: [guard, kael]
    fighters: {kael: {traits: {strength: 6, agility: 2, endurance: 7}}, guard: {health: 40}}
    rolls: {kael.attack: [{total: 16}]}

- name: F3 a shield counts in the roll and against damage only when its bearer endures
  fighters: {kael, beast: {equipment: [{name: buckler, type: shield, bonus: {endurance: 2}, worn: true}]}}
  script:
    - {who: kael, do: attack, target: beast}
    - {who: beast, do: react, with: endure}  # 16 − 7 = 9
    - {who: kael, do: attack, target: beast}
    - {who: beast, do: react, with: dodge}  # 16 − 5 = 11
  dice: {kael: {attack: [12, 12]}, beast: {defense: [4, 4]}}
  expect: {fighters: {beast: {health: 10, traits: {endurance: 5}}}, rolls: {beast.defense: [{total: 11}, {total: 6}]}}

- name: F4 putting armour on is an action, and the order of this round stands
  fighters: {kael: {equipment: [{name: mail, type: medium_armor, bonus: {endurance: 2, agility: -1}, worn: false}]}, beast}
  script:
    - {who: kael, do: equip, item: mail}
  expect: {round: 1, upcoming: [kael, beast], fighters: {kael: {health: 40, traits: {agility: 4, endurance: 5}}}}

- name: F5 an effect of one round ends with the current round
  fighters: {kael, guard}
  script:
    - {who: gm, do: effect, target: kael, name: rage, rounds: 1, bonus: {strength: 3}}
    - {who: kael, do: attack, target: guard}
    - {who: guard, do: react, with: dodge}
    - {who: guard, do: end}
  dice: {kael: {attack: [10]}, guard: {defense: [4]}}
  expect: {round: 2, fighters: {kael: {traits: {strength: 4}}, guard: {health: 39}}, rolls: {kael.attack: [{total: 17}]}}

- name: F5 a one-round slow is felt in the next order, though it has run out by then
  fighters: {kael, guard}
  script:
    - {who: kael, do: act, text: Wades into the marsh, kind: movement}
    - {who: gm, do: effect, target: kael, name: mud, rounds: 1, bonus: {agility: -3}}
    - {who: guard, do: end}
  expect: {round: 2, upcoming: [guard, kael], fighters: {kael: {traits: {agility: 5}}}}

- name: F2 the log says when health, reserve or a cost is a default
  fighters: {kael: {techniques: [{name: flame}]}, guard}
  script:
    - {who: gm, do: add, fighter: {name: Monk, side: foes, traits: {agility: 1}}}
    - {who: kael, do: attack, target: guard, technique: flame}
  expect:
    told: [default_health, default_reserve, uncosted]
    fighters: {monk: {health: 20, reserve: 4}, kael: {reserve: 4}}

- name: F2 health stays between 0 and its maximum
  fighters: {kael, guard: {damage: 5}, beast}
  script:
    - {who: gm, do: damage, target: beast, amount: 99}
    - {who: gm, do: heal, target: beast, amount: 4}
    - {who: gm, do: heal, target: guard, amount: 99}
  expect: {fighters: {beast: {health: 4, out: false, status: fighting}, guard: {health: 50}}}

- name: F2 a technique on a sheet needs a name
  fighters: {kael: {techniques: [{cost: 1}]}, guard}
  expect: {unreadable: needs_name}

- name: F3 equipment counts in checks and defences, but a shield's Endurance does not
  fighters:
    kael: {equipment: [{name: buckler, type: shield}, {name: belt, type: accessory, bonus: {endurance: 1}}]}
    beast: {equipment: [{name: horn, type: weapon, bonus: {strength: 3}}]}
  script:
    - {who: kael, do: act, text: Holds his breath, trait: endurance, difficulty: 10}
    - {who: kael, do: attack, target: beast}
    - {who: beast, do: react, with: counter}
  dice: {kael: {check: [5], attack: [2]}, beast: {defense: [5]}}
  expect: {rolls: {kael.check: [{total: 9}], beast.defense: [{total: 14}]}}

- name: F4 equipment with no bonus gives the suggested amounts
  fighters:
    kael: {equipment: [{name: plate, type: heavy_armor}, {name: sword, type: weapon}]}
    lyra: {equipment: [{name: mail, type: medium_armor}]}
    wolf: {equipment: [{name: fur, type: light_armor}]}
  expect:
    fighters: {kael: {traits: {strength: 6, agility: 3, endurance: 7}}, lyra: {traits: {agility: 3, endurance: 4}}, wolf: {traits: {endurance: 2}}}

- name: F4 a place that is taken must be emptied first
  fighters:
    guard: {equipment: [{name: leather, type: light_armor}, {name: plate, type: heavy_armor, worn: false}]}
    lyra: {traits: {agility: 1}}
  script:
    - {who: guard, do: equip, item: plate}
  expect: {refused: 1, code: place_taken}

- name: F4 changing armour takes two actions, and counts for the order from the next round
  fighters:
    kael: {equipment: [{name: leather, type: light_armor}, {name: plate, type: heavy_armor, worn: false}]}
    beast:
  script:
    - {who: kael, do: unequip, item: leather}
    - {who: kael, do: equip, item: plate}
    - {who: beast, do: end}
  expect: {round: 2, upcoming: [kael, beast], fighters: {kael: {traits: {agility: 3, endurance: 7}}}}

- name: F4 an armour that the GM forces on takes the other's place
  fighters:
    kael: {equipment: [{name: leather, type: light_armor}, {name: plate, type: heavy_armor, worn: false}]}
    beast:
  script:
    - {who: kael, do: equip, item: plate, force: true}
  expect: {told: [forced, unequip], fighters: {kael: {traits: {endurance: 7}}}}

- name: F4 any number of accessories can be worn, but only those one has
  fighters:
    kael: {equipment: [{name: ring, type: accessory, bonus: {mental: 1}}, {name: charm, type: accessory, bonus: {mental: 2}, worn: false}]}
    beast:
  script:
    - {who: kael, do: equip, item: charm}
    - {who: kael, do: equip, item: crown}
  expect: {refused: 2, code: unknown_item, fighters: {kael: {traits: {mental: 3}}}}

- name: F4 a sheet cannot wear two armours
  fighters: {kael: {equipment: [{name: leather, type: light_armor}, {name: plate, type: heavy_armor}]}, beast}
  expect: {unreadable: place_taken}

- name: F5 a no_dodge effect binds the one who bears it, for its rounds
  fighters: {kael, guard}
  script:
    - {who: gm, do: effect, target: guard, name: vines, rounds: 2, no_dodge: true}
    - {who: kael, do: end}
    - {who: guard, do: attack, target: kael}
    - {who: kael, do: react, with: dodge}
    - {who: kael, do: attack, target: guard}
    - {who: guard, do: react, with: dodge}
  expect: {refused: 6, code: no_dodge, round: 2}

- name: F5 the order drawn before an effect ran out survives a GM command that changes no Agility
  fighters: {kael, guard}
  script:
    - {who: kael, do: end}
    - {who: gm, do: effect, target: kael, name: mud, rounds: 1, bonus: {agility: -3}}
    - {who: guard, do: end}
    - {who: gm, do: damage, target: kael, amount: 1}
  expect: {round: 2, upcoming: [guard, kael]}
