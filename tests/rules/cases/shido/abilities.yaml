- name: U1 a passive rule reads a characteristic with its equipment
  fighters: {bran, pikeman: {own_abilities: [{name: reach, rules: [{to: attack, add: strength}]}]}}
  script:
    - {who: bran, do: end}
    - {who: pikeman, do: attack, target: bran}
    - {who: bran, do: react, with: none}
  dice: {pikeman: {attack: [5]}}
  expect: {rolls: {pikeman.attack: [{total: 13}]}}

- name: U1 two characteristics that feed each other read the sheet's
  fighters:
    bran:
      own_abilities:
      - name: loop
        rules:
        - {to: strength, add: endurance}
        - {to: endurance, add: strength}
    pikeman:
  expect: {fighters: {bran: {traits: {strength: 8, endurance: 8}}}}

- name: U1 a rule on the target does not hold against nobody, and on several the worst stands
  fighters:
    aoi:
      own_abilities:
      - name: cull
        rules:
        - {to: mastery, add: 3, when: other.health < 25}
    pikeman:
    hound:
  script:
    - {who: aoi, do: attack, technique: storm}
    - {who: pikeman, do: react, with: none}
    - {who: hound, do: react, with: none}
    - {who: aoi, do: attack, target: hound, technique: true, force: true}
    - {who: hound, do: react, with: none}
  dice: {aoi: {attack: [2, 2]}}
  expect: {fighters: {aoi: {traits: {mastery: 4}}}, rolls: {aoi.attack: [{total: 6}, {total: 9}]}}

- name: U1 a wounded boss gains an action in the next round
  fighters:
    bran:
    pikeman:
      own_abilities:
      - name: rage
        rules:
        - {to: bonus_actions, add: 1, when: health < max_health}
  script:
    - {who: bran, do: attack, target: pikeman}
    - {who: pikeman, do: react, with: none}
    - {who: pikeman, do: end}
  dice: {bran: {attack: [5]}}
  expect: {round: 2, upcoming: [bran, pikeman, pikeman]}

- name: U1 costs, healing and checks can be changed
  fighters:
    aoi:
      own_abilities:
      - name: gift
        rules:
        - {to: cost, add: -1, when: technique is balm}
        - {to: healing, times: 2}
        - {to: check, add: 2}
    bran:
      {damage: 30}
    pikeman:
  script:
    - {who: aoi, do: use, technique: balm, target: bran}
    - {who: aoi, do: act, trait: agility, force: true}
  dice: {aoi: {check: [5]}}
  expect: {fighters: {aoi: {reserve: 9}, bran: {health: 26}}, rolls: {aoi.check: [{total: 13}]}}

- name: U1 an attack that may not be dodged
  fighters: {bran: {own_abilities: [{name: net, rules: [{forbid: other.dodge}]}]}, pikeman}
  script:
    - {who: bran, do: attack, target: pikeman}
    - {who: pikeman, do: react, with: dodge}
  expect: {refused: 2, code: no_dodge}

- name: U1 a target's armour is ignored
  fighters: {bran: {own_abilities: [{name: pierce, rules: [{ignore: other.equipment}]}]}, guard}
  script:
    - {who: bran, do: attack, target: guard}  # 5 + 5 − 4
    - {who: guard, do: react, with: none}
  dice: {bran: {attack: [5]}}
  expect: {fighters: {guard: {health: 44}}}

- name: U1 what belongs to the other game is a fault
  fighters: {bran: {own_abilities: [{name: far, use: {range: 10}}]}, pikeman}
  expect: {unreadable: unplayed}

- name: U1 a word of the other game is a fault
  fighters: {bran: {own_abilities: [{name: far, rules: [{to: armor_tn, add: 5}]}]}, pikeman}
  expect: {unreadable: choose_from}

- name: U1 the GM gives an ability in the middle of a fight
  fighters: {bran, pikeman}
  script:
    - {who: gm, do: set, target: bran, own_abilities: [{name: might, rules: [{to: strength, add: round}]}]}
    - {who: bran, do: end}
    - {who: pikeman, do: end}
  expect: {fighters: {bran: {traits: {strength: 7}}}}

- name: U1 and a bad one is refused before it is played
  fighters: {bran, pikeman}
  script:
    - {who: gm, do: set, target: bran, own_abilities: [{name: might, rules: [{to: strenght, add: 1}]}]}
  expect: {unreadable: did_you_mean}

- name: U2 a tick is paid for by a miss, beside the technique
  fighters: {aoi: {own_abilities: [{name: keen, uses: 1, tick: {price: 2, rules: [{to: attack, add: 4}]}}]}, pikeman}
  with: {options: {max_actions: 1}}
  script:
    - {who: aoi, do: attack, target: pikeman, technique: ember, use: [keen]}
    - {who: pikeman, do: react, with: none}
    - {who: aoi, do: attack, target: pikeman, use: keen}
  dice: {aoi: {attack: [1]}}
  expect: {refused: 3, fighters: {aoi: {reserve: 7, uses: {keen: 0}}}, rolls: {aoi.attack: [{total: 9}]}}

- name: U2 the reserve must pay for both
  fighters:
    aoi:
      spent: 7
      own_abilities:
      - name: keen
        uses: 1
        tick:
          price: 2
          rules:
          - {to: attack, add: 4}
    pikeman:
  script:
    - {who: aoi, do: attack, target: pikeman, technique: true, use: [keen]}
  expect: {refused: 1, code: price_too_high}

- name: U2 an attack's tick is not for a reaction
  fighters: {aoi: {own_abilities: [{name: keen, uses: 1, tick: {price: 2, rules: [{to: attack, add: 4}]}}]}, pikeman}
  script:
    - {who: aoi, do: end}
    - {who: pikeman, do: attack, target: aoi}
    - {who: aoi, do: react, with: dodge, use: [keen]}
  expect: {refused: 3, code: not_on_this_roll}

- name: U2 a tick has its choices, and its uses come back each round
  fighters:
    bran:
      own_abilities:
      - name: style
        uses: 1
        per: round
        tick:
          choices: [low, high]
          rules:
          - {to: attack, add: 7, when: choice is high}
    pikeman:
  script:
    - {who: bran, do: attack, target: pikeman, use: [{style: high}]}
    - {who: pikeman, do: react, with: none}
    - {who: pikeman, do: end}
    - {who: bran, do: attack, target: pikeman, use: [style]}
    - {who: pikeman, do: react, with: none}
  dice: {bran: {attack: [2, 2]}}
  expect: {rolls: {bran.attack: [{total: 14}, {total: 7}]}}

- name: U3 a free use leaves the action, and is made once before it
  fighters: {aoi: {own_abilities: [{name: roar, use: {price: 1, rounds: 1, rules: [{to: attack, add: 2}]}}]}, pikeman}
  script:
    - {who: aoi, do: use, ability: roar}
    - {who: aoi, do: use, ability: roar}
  expect: {refused: 2, code: used_this_action, turn: aoi, fighters: {aoi: {reserve: 9, effects: [roar]}}}

- name: U3 it is not made out of turn
  fighters: {aoi, pikeman: {own_abilities: [{name: roar, use: {price: 1, rounds: 1, rules: [{to: attack, add: 2}]}}]}}
  script:
    - {who: pikeman, do: use, ability: roar}
  expect: {refused: 1, code: not_your_turn}

- name: U3 one that is an action brings back the fallen, and drains a reserve
  fighters:
    aoi:
      own_abilities:
      - name: call
        use:
          action: simple
          target: ally
          then:
          - {do: heal, who: other, amount: 2 * mastery}
          - {do: reserve, amount: -99}
    bran:
      {damage: 40}
    pikeman:
  script:
    - {who: aoi, do: use, ability: call, target: bran}
  expect: {upcoming: [pikeman], fighters: {aoi: {reserve: 0}, bran: {health: 8}}}

- name: U3 a question comes before the reaction, and its effect ends with the attack
  fighters:
    aoi:
      own_abilities:
      - name: ward
        ask:
          event: attacked
          price: 1
          lasts: attack
          rules:
          - {to: defense, add: 9}
    pikeman:
  script:
    - {who: aoi, do: end}
    - {who: pikeman, do: attack, target: aoi}
    - {who: aoi, do: use, ability: ward}
    - {who: aoi, do: react, with: dodge}
  dice: {pikeman: {attack: [10]}, aoi: {defense: [2]}}
  expect: {fighters: {aoi: {health: 30, reserve: 9, effects: []}}, rolls: {aoi.defense: [{total: 17}]}}

- name: U3 a script that does not answer it declines
  fighters:
    aoi:
      own_abilities:
      - name: ward
        ask:
          event: attacked
          price: 1
          lasts: attack
          rules:
          - {to: defense, add: 9}
    pikeman:
  script:
    - {who: aoi, do: end}
    - {who: pikeman, do: attack, target: aoi}
    - {who: aoi, do: react, with: dodge}
  dice: {pikeman: {attack: [10]}, aoi: {defense: [2]}}
  expect: {fighters: {aoi: {health: 18, reserve: 10}}}

- name: U4 abilities that set each other off are stopped, and the fight goes on
  fighters:
    bran:
      own_abilities:
      - name: thorns
        rules:
        - event: wounded
          then:
          - {do: wound, who: other, amount: 1}
    pikeman:
      own_abilities:
      - name: thorns
        rules:
        - event: wounded
          then:
          - {do: wound, who: other, amount: 1}
  script:
    - {who: gm, do: damage, target: bran, amount: 1}
    - {who: bran, do: attack, target: pikeman}  # 2 + 5 − 4, then 20 each way
    - {who: pikeman, do: react, with: none}
  dice: {bran: {attack: [2]}}
  expect: {turn: pikeman, told: [chain_stopped], fighters: {bran: {health: 19}, pikeman: {health: 7}}}

- name: U4 a fall sets off a last blast, and no healing of its own
  fighters:
    bran:
    hound:
      own_abilities:
      - name: burst
        rules:
        - event: wounded
          when: health = 0
          then:
          - {do: heal, amount: 9}
          - {do: wound, who: foes, amount: 6}
    pikeman:
  script:
    - {who: gm, do: damage, target: hound, amount: 20}
  expect: {fighters: {bran: {health: 34}, hound: {status: out}}}

- name: U4 a passive ability's uses are spent by its events
  fighters:
    bran:
      damage: 20
      own_abilities:
      - name: breath
        uses: 1
        rules:
        - event: round_ends
          then:
          - {do: heal, amount: 4}
    pikeman:
  script:
    - {who: bran, do: end}
    - {who: pikeman, do: end}
    - {who: bran, do: end}
    - {who: pikeman, do: end}
  expect: {fighters: {bran: {health: 24, uses: {breath: 0}}}}

- name: U4 an action begins once, however often the order is drawn up
  fighters:
    bran:
      own_abilities:
      - name: strain
        rules:
        - event: turn_begins
          then:
          - {do: wound, amount: 1}
    pikeman:
  script:
    - {who: gm, do: set, target: bran, traits: {agility: 6}}
  expect: {fighters: {bran: {health: 39}}}

- name: U4 an effect stacks to its limit, and one may last to its bearer's next action
  fighters:
    bran:
      bonus_actions: 2
      own_abilities:
      - name: flow
        rules:
        - event: hit
          then:
          - do: effect
            stacks: 2
            rules:
            - {to: strength, add: stacks}
          - do: effect
            who: other
            lasts: next_turn
            rules:
            - {to: attack, add: -3}
    pikeman:
      {health: 90}
  script:
    - {who: bran, do: attack, target: pikeman}
    - {who: pikeman, do: react, with: none}
    - {who: pikeman, do: attack, target: bran}
    - {who: bran, do: react, with: none}
    - {who: bran, do: attack, target: pikeman}
    - {who: pikeman, do: react, with: none}
    - {who: bran, do: attack, target: pikeman}
    - {who: pikeman, do: react, with: none}
    - {who: bran, do: end}
    - {who: pikeman, do: end}
  dice: {bran: {attack: [2, 2, 2]}, pikeman: {attack: [9]}}
  expect: {fighters: {bran: {traits: {strength: 7}}, pikeman: {effects: []}}, rolls: {pikeman.attack: [{total: 10}]}}

- name: U4 a hit disarms, and shields its maker
  fighters:
    bran:
      own_abilities:
      - name: twist
        rules:
        - event: hit
          then:
          - {do: lay, who: other, what: disarmed}
          - {do: soak, amount: 5}
    pikeman:
  script:
    - {who: bran, do: attack, target: pikeman}
    - {who: pikeman, do: react, with: none}
    - {who: pikeman, do: attack, target: bran}  # 9 + 2 − 3 − 5
    - {who: bran, do: react, with: none}
  dice: {bran: {attack: [2]}, pikeman: {attack: [9]}}
  expect: {fighters: {bran: {health: 37, effects: []}}}
