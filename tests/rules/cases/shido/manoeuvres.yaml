- name: M1 preparing adds to the next attack and its damage
  fighters: {bran, pikeman}
  script:
    - {who: bran, do: prepare, text: "climbs on the cart"}  # the suggested 3
    - {who: pikeman, do: end}
    - {who: bran, do: attack, target: pikeman}  # 7 + 5 + 3
    - {who: pikeman, do: react, with: endure}  # 10 + 4; 30 − (15 − 4)
  dice: {bran: {attack: [7]}, pikeman: {defense: [10]}}
  expect: {fighters: {bran: {prepared: 0}, pikeman: {health: 19}}, rolls: {bran.attack: [{total: 15}]}}

- name: M3 a shove deals nothing, and bars the dodge into the next round
  fighters: {bran, pikeman}
  script:
    - {who: bran, do: attack, target: pikeman, shove: true}  # 12 + 5 against 5 + 4
    - {who: pikeman, do: react, with: endure}
    - {who: pikeman, do: end}
    - {who: bran, do: attack, target: pikeman}
    - {who: pikeman, do: react, with: dodge}
  dice: {bran: {attack: [12]}, pikeman: {defense: [5]}}
  expect: {refused: 5, fighters: {pikeman: {health: 30, effects: [shoved]}}}

- name: M4 a disarm takes the weapon's bonus away
  fighters: {bran, pikeman}
  script:
    - {who: bran, do: attack, target: pikeman, disarm: true}  # 12 + 5 against 5 + 4
    - {who: pikeman, do: react, with: counter}
  dice: {bran: {attack: [12]}, pikeman: {defense: [5]}}
  expect: {turn: pikeman, fighters: {pikeman: {health: 30, traits: {strength: 2}}}, rolls: {pikeman.defense: [{total: 9}]}}

- name: M5 a throw deals half, and costs its target an action
  fighters: {bran, pikeman, hound}
  script:
    - {who: bran, do: attack, target: pikeman, throw: true}  # 12 + 5 against 5 + 4; (17 − 4) ÷ 2
    - {who: pikeman, do: react, with: dodge}
  dice: {bran: {attack: [12]}, pikeman: {defense: [5]}}
  expect: {upcoming: [hound], fighters: {pikeman: {health: 24}}}

- name: M6 a boss has its extra actions at the end of the round
  fighters: {aoi, bran, pikeman: {bonus_actions: 2}, hound}
  expect: {upcoming: [aoi, bran, pikeman, hound, pikeman, pikeman]}  # one each by Agility, then his 2

- name: M1 a second preparation replaces the first, whoever gives it
  fighters: {aoi, bran, pikeman}
  script:
    - {who: aoi, do: prepare, target: bran, bonus: 6}
    - {who: bran, do: prepare}
  expect: {turn: pikeman, fighters: {aoi: {prepared: 0}, bran: {prepared: 3}}}

- name: M1 it outlasts a defence and a round, and goes with a miss
  fighters: {bran, pikeman}
  with: {options: {prepare_bonus: 4}}
  script:
    - {who: bran, do: prepare}
    - {who: pikeman, do: attack, target: bran}
    - {who: bran, do: react, with: counter}
    - {who: bran, do: end}
    - {who: pikeman, do: end}
    - {who: bran, do: attack, target: pikeman}
    - {who: pikeman, do: react, with: none}
  dice: {pikeman: {attack: [2]}, bran: {defense: [10], attack: [1]}}
  expect: {fighters: {bran: {prepared: 0}}, rolls: {bran.defense: [{total: 15}], bran.attack: [{total: 10}]}}

- name: M1 a help does not spend it
  fighters: {aoi, pikeman}
  script:
    - {who: aoi, do: prepare}
    - {who: pikeman, do: end}
    - {who: aoi, do: use, technique: dew}
  dice: {aoi: {heal: [5]}}
  expect: {fighters: {aoi: {prepared: 3}}, rolls: {aoi.heal: [{total: 10}]}}

- name: M1 in a combo both count
  fighters: {aoi, bran, pikeman}
  script:
    - {who: aoi, do: prepare}
    - {who: bran, do: prepare, bonus: 1}
    - {who: pikeman, do: end}
    - {who: aoi, do: combo, partner: bran}
    - {who: bran, do: attack, target: pikeman}  # 2 + 5 + 2 + 5 + 3 + 1
    - {who: pikeman, do: react, with: none}
  dice: {bran: {attack: [2]}}
  expect: {fighters: {aoi: {prepared: 0}, bran: {prepared: 0}}, rolls: {bran.attack: [{total: 18}]}}

- name: M1 it is not for a foe
  fighters: {bran, pikeman}
  script:
    - {who: bran, do: prepare, target: pikeman}
  expect: {refused: 1, code: not_ally}

- name: M2 one manoeuvre at a time
  fighters: {bran, pikeman}
  script:
    - {who: bran, do: attack, target: pikeman, shove: true, throw: true}
  expect: {refused: 1, code: one_manoeuvre}

- name: M2 never with a technique
  fighters: {aoi, pikeman}
  script:
    - {who: aoi, do: attack, target: pikeman, shove: true, technique: true}
  expect: {refused: 1, code: manoeuvre_with_technique}

- name: M2 a manoeuvre that is stopped does nothing
  fighters: {bran, pikeman}
  script:
    - {who: bran, do: attack, target: pikeman, throw: true}
    - {who: pikeman, do: react, with: dodge}
  dice: {bran: {attack: [3]}, pikeman: {defense: [15]}}
  expect: {upcoming: [pikeman], fighters: {pikeman: {health: 30}}}

- name: M2 a text alone is no manoeuvre
  fighters: {bran, pikeman}
  script:
    - {who: bran, do: attack, target: pikeman, text: désarmer}
    - {who: pikeman, do: react, with: none}
  dice: {bran: {attack: [5]}}
  expect: {fighters: {pikeman: {health: 24, traits: {strength: 4}}}}

- name: M3 a shove is over in the third round
  fighters: {bran, pikeman}
  script:
    - {who: bran, do: attack, target: pikeman, shove: true}
    - {who: pikeman, do: react, with: none}
    - {who: pikeman, do: end}
    - {who: bran, do: end}
    - {who: pikeman, do: end}
  dice: {bran: {attack: [20]}}
  expect: {round: 3, fighters: {pikeman: {health: 30, effects: []}}}

- name: M3 two shoves are one effect
  fighters: {aoi, bran, pikeman}
  script:
    - {who: aoi, do: attack, target: pikeman, shove: true}
    - {who: pikeman, do: react, with: none}
    - {who: bran, do: attack, target: pikeman, shove: true}
    - {who: pikeman, do: react, with: none}
  dice: {aoi: {attack: [5]}, bran: {attack: [5]}}
  expect: {fighters: {pikeman: {effects: [shoved]}}}

- name: M4 an empty hand cannot be disarmed, even by force
  fighters: {bran, hound}
  script:
    - {who: bran, do: attack, target: hound, disarm: true, force: true}
  expect: {refused: 1, code: nothing_to_disarm}

- name: M4 taking the weapon up again is an action
  fighters: {bran, pikeman}
  script:
    - {who: bran, do: attack, target: pikeman, disarm: true}
    - {who: pikeman, do: react, with: none}
    - {who: pikeman, do: equip, item: spear}
  dice: {bran: {attack: [5]}}
  expect: {round: 2, fighters: {pikeman: {traits: {strength: 4}}}}

- name: M5 one who has acted loses its action of the next round, and only that
  fighters: {bran, pikeman, hound}
  script:
    - {who: bran, do: end}
    - {who: pikeman, do: end}
    - {who: hound, do: attack, target: bran, throw: true}  # (20 + 3) × 2 − 3, halved
    - {who: bran, do: react, with: none}
  dice: {hound: {attack: [20]}}
  expect: {round: 2, upcoming: [pikeman, hound], fighters: {bran: {health: 19, effects: []}}}

- name: M5 two throws cost one action
  fighters: {aoi, bran, pikeman: {bonus_actions: 1}}
  script:
    - {who: aoi, do: attack, target: pikeman, throw: true}
    - {who: pikeman, do: react, with: none}
    - {who: bran, do: attack, target: pikeman, throw: true}
    - {who: pikeman, do: react, with: none}
  dice: {aoi: {attack: [5]}, bran: {attack: [5]}}
  expect: {round: 1, upcoming: [pikeman]}

- name: M5 an order drawn up again does not give the action back
  fighters: {bran, pikeman}
  script:
    - {who: bran, do: end}
    - {who: pikeman, do: attack, target: bran, throw: true}
    - {who: bran, do: react, with: none}
    - {who: gm, do: set, target: bran, traits: {agility: 6}}
  dice: {pikeman: {attack: [5]}}
  expect: {round: 2, upcoming: [pikeman]}

- name: M5 a shield absorbs after the halving
  fighters: {bran, pikeman, hound}
  script:
    - {who: gm, do: effect, target: pikeman, name: ward, absorbs: 4}
    - {who: bran, do: attack, target: pikeman, throw: true}  # (12 + 5 − 4) ÷ 2 − 4
    - {who: pikeman, do: react, with: none}
  dice: {bran: {attack: [12]}}
  expect: {fighters: {pikeman: {health: 28}}}

- name: M6 several bosses alternate by Agility, whatever the cap
  fighters: {hound: {bonus_actions: 3}, aoi, pikeman: {bonus_actions: 1}}
  with: {options: {max_actions: 1}}
  expect: {upcoming: [aoi, pikeman, hound, pikeman, hound, hound, hound]}

- name: M6 a boss who is bound loses them too
  fighters: {aoi, bran, pikeman: {bonus_actions: 2}}
  script:
    - {who: aoi, do: attack, target: pikeman, technique: vines}
    - {who: pikeman, do: react, with: none}
  dice: {aoi: {attack: [5]}}
  expect: {upcoming: [bran]}

- name: M6 the GM gives them before the round has begun
  fighters: {aoi, pikeman}
  script:
    - {who: gm, do: set, target: pikeman, bonus_actions: 1}
  expect: {upcoming: [aoi, pikeman, pikeman]}

- name: M6 or else for the next
  fighters: {aoi, pikeman}
  script:
    - {who: aoi, do: end}
    - {who: gm, do: set, target: pikeman, bonus_actions: 1}
  expect: {upcoming: [pikeman]}

- name: M6 all of it is read in French
  fighters:
    bran:
      actions bonus: 1
      techniques:
        - {nom: Rosée, coût: 0, cibles: alliés, nombre: 2, soin: jet, usages: 2, texte: Une pluie fine.}
        - {nom: Ronces, coût: 0, cibles: ennemis, dégâts: non,
           effet: {tours: 2, perd ses actions: oui, dégâts: 2, soins: 1, absorbe: 9, sans esquive: oui}}
    pikeman:
  with: {options: {bonus de mise en place: 5}}
  script:
    - {qui: bran, fait: attaque, technique: ronces}
    - {qui: pikeman, fait: réagit, avec: rien}
    - {qui: bran, fait: mise en place, texte: prend son élan}
    - {qui: bran, fait: utilise, technique: rosee, cibles: [bran]}
    - {qui: bran, fait: attaque, cible: pikeman, désarmer: oui}
    - {qui: pikeman, fait: réagit, avec: encaisse}
  dice: {bran: {attaque: [5, 10], soin: [3]}, pikeman: {défense: [2]}}
  expect:
    round: 3
    fighters: {bran: {uses: {Rosée: 1}}, pikeman: {health: 30, traits: {strength: 2}}}
    rolls: {bran.attack: [{total: 5}, {total: 20}]}
