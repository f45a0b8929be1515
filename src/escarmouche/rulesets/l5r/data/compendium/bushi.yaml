# The techniques of bushi, monks and ninja. An id is its school's, then the rank that earns it.

hida_bushi_1:
  rules:
    - {ignore: armor_drawback, when: armor_worn is heavy and skill is not stealth}
    - {to: damage, add: 1k0, when: weapon is heavy_weapons}
hida_bushi_2: {rules: [{to: reduction, add: earth}]}
hida_bushi_3: {rules: [{to: attack_cost, at_most: simple, when: "weapon is (heavy_weapons, samurai)"}]}
hida_bushi_4:
  uses: 1
  tick:
    when: weapon is heavy_weapons
    rules:
      - {to: reduction_ignored, add: 4}
      - {event: hit, then: [{do: lay, who: other, what: dazed, tn: amount}]}
hida_bushi_5:
  ask: {event: round_ends, price: 1, rounds: 1, rules: [{ignore: [wound_penalty, down, dazed, fatigued, stunned]}]}

hiruma_bushi_1: {rules: [{to: attack, add: 1k0, when: stance is attack}]}
hiruma_bushi_2:
  rules:
    - event: hit
      when: attack is melee and stance is attack
      then: [{do: effect, stacks: school_rank, rules: [{to: armor_tn, add: 5 * stacks}]}]
hiruma_bushi_3:
  uses: 1
  per: round
  ask: {event: attacked, lasts: attack, rules: [{to: armor_tn, add: 2 * school_rank}]}
hiruma_bushi_4: {rules: [{to: attack_cost, at_most: simple, when: "weapon is samurai"}]}
hiruma_bushi_5:
  rules:
    - event: kills
      when: amount > 0 and effect is not hiruma_bushi_5
      then:
        - do: effect
          value: amount
          rules:
            - {to: damage, add: value}
            - {event: hit, then: [{do: end}]}

hiruma_scout_1: {reminder: true, rules: [{to: initiative, add: stealth}]}
hiruma_scout_2: {rules: [{ignore: stance_limits, when: stance is full_defense and action is move}]}
hiruma_scout_3: {reminder: true}
hiruma_scout_4: {rules: [{to: attack_cost, at_most: simple, when: "weapon is (samurai, knives, kyujutsu) or (other.tag is tainted and other.tag is creature)"}]}
hiruma_scout_5:
  tick: {ruling: true, rules: [{to: reduction_ignored, add: 10}, {to: raise_cap, at_least: 10}]}

toritaka_bushi_1:
  rules:
    - {to: roll, add: 1k0, when: trait is perception}
    - {to: damage, add: 1k0, when: other.tag is spirit}
toritaka_bushi_2: {reminder: true}
toritaka_bushi_3: {rules: [{to: attack_cost, at_most: simple, when: "weapon is (spears, samurai)"}]}
toritaka_bushi_4: {use: {action: free, price: 1, rounds: 3, rules: [{ignore: blinded}]}}
toritaka_bushi_5:
  rules: [{to: reduction_ignored, add: 5}]
  use: {action: free, price: 1, rounds: 1, rules: [{to: reduction_ignored, add: 5, when: other.tag is spirit}]}

kakita_bushi_1:
  rules:
    - {to: initiative, add: 2 * iaijutsu}
    - {to: [attack, focus], add: 1k1 + school_rank, when: stance is center or self is centered}
kakita_bushi_2: {rules: [{to: attack, add: 2k0, when: other is slower}]}
kakita_bushi_3: {rules: [{to: duel_step, set: 3}]}
kakita_bushi_4: {rules: [{to: attack_cost, at_most: simple, when: "weapon is samurai"}]}
kakita_bushi_5:
  rules:
    - {ignore: stance_limits, when: stance is center and action is simple and turn is not acted}
    - {allow: center_at_once}

daidoji_bushi_1:
  rules:
    - {to: wounds_per_level, add: "max(honor - 4, 1)"}
    - {to: attack, add: 1k0, when: stance is attack}
daidoji_bushi_2: {rules: [{to: ward_bonus, set: 15}, {to: guard_penalty, set: 0}, {to: guard_turns, add: 1}]}
daidoji_bushi_3: {rules: [{to: attack_cost, at_most: simple, when: "attack is melee and stance is attack"}]}
daidoji_bushi_4:
  ask:
    event: round_ends
    price: 1
    target: other
    when: other is (attacker, ward_attacker)
    then: [{do: effect, against: other, rounds: 1, rules: [{to: [attack, damage], add: 2k1}]}]
daidoji_bushi_5: {ask: {event: ward_targeted, price: 2, then: [{do: intercept}]}}

mirumoto_bushi_1:
  rules:
    - {ignore: hand_penalty, when: main_hand is katana and off_hand is wakizashi}
    - {to: armor_tn, add: school_rank, when: main_hand is katana and off_hand is wakizashi}
    - &foes_spell {to: other.tn, add: 5, when: roll is spell and other is foe}
    - &allys_spell {to: other.tn, add: -5, when: roll is spell and other is ally}
mirumoto_bushi_2: {rules: [{to: roll, add: kenjutsu, when: stance is center and skill is iaijutsu}]}
mirumoto_bushi_3: {rules: [{to: attack_cost, at_most: simple, when: "weapon is samurai"}]}
mirumoto_bushi_4:
  ask:
    event: round_ends
    target: other
    when: other is attacker
    then: [{do: effect, against: other, lasts: next_turn, rules: [{to: attack, add: 3k0, when: self is acting}]}]
mirumoto_bushi_5:
  rules:
    - to: attack_cost
      set: free
      when: main_hand is katana and off_hand is wakizashi and weapon is off_hand and self is attacked_twice

togashi_monk_1: {reminder: true}
togashi_monk_2: {rules: [{to: [attack, damage], add: 1k1, when: weapon is unarmed}]}
togashi_monk_3: {reminder: true}
togashi_monk_4: {rules: [{to: attack_cost, at_most: simple, when: "weapon is unarmed"}]}
togashi_monk_5: {reminder: true}

akodo_bushi_1:
  rules:
    - {to: free_raises, add: 1, when: roll is attack and ticked is not akodo_bushi_1}
    - {to: attack, add: 1k0, when: (attack is melee and other is fresh) or other is provoker}
  tick: {rules: [{to: other.armor, set: 0}]}
akodo_bushi_2:
  uses: 1
  per: turn
  tick: {rolls: [attack, skill, cast], when: stance is not center, rules: [{to: [attack, skill, spell], add: honor}]}
akodo_bushi_3: {rules: [{to: attack_cost, at_most: simple, when: "weapon is samurai"}]}
akodo_bushi_4:
  uses: 1
  ask:
    event: round_ends
    target: foe
    then: [{do: effect, against: other, rounds: 1, rules: [{ignore: other.stance_bonus}]}]
akodo_bushi_5: {reminder: true, rules: [{allow: plain_hit}]}

matsu_berserker_1:
  rules:
    - {to: damage, add: honor}
    - {to: move_length, add: 1.5, when: stance is full_attack and self is not overreached}
matsu_berserker_2:
  uses: 1
  per: turn
  counts: targets
  tick:
    when: stance is full_attack and other.tag is not fearless
    rules:
      - event: hit
        then:
          - do: effect
            who: other
            ends_by: recovery
            trait: willpower
            tn: amount
            rules:
              - {forbid: move}
              - {ignore: wound_penalty, when: against is matsu_berserker_2}
matsu_berserker_3: {rules: [{to: attack_cost, at_most: simple, when: "attack is melee"}]}
matsu_berserker_4:
  rules:
    - {to: wound_penalty, add: -honor}
    - {to: wound_penalty, add: -honor, when: stance is full_attack}
matsu_berserker_5:
  uses: 1
  ask: {event: rolled, when: roll is damage, price: 1, then: [{do: roll_more, amount: kept k kept}]}

yoritomo_bushi_1:
  rules:
    - {to: attack, add: 1k0}
    - {ignore: terrain}
    - {ignore: hand_penalty, when: "off_hand is peasant and off_hand is (small, medium)"}
yoritomo_bushi_2:
  rules:
    - event: hit
      when: attack is melee
      then:
        - {do: effect, who: other, against: self, stacks: school_rank, rounds: 2, rules: [{to: armor_tn, add: -5 * stacks}]}
yoritomo_bushi_3: {rules: [{to: attack_cost, at_most: simple, when: "weapon is (samurai, peasant)"}]}
yoritomo_bushi_4:
  rules:
    - event: moves
      when: moved >= 1.5 and moved - amount < 1.5
      then: [{do: effect, lasts: until_next_turn, rules: [{to: armor_tn, add: 10}]}]
  tick:
    when: effect is yoritomo_bushi_4 and moved >= 1.5 and self is not has_attacked
    rules: [{to: knockdown_free_raises, add: 2}]
    then: [{do: end}]
yoritomo_bushi_5:
  use:
    action: free
    price: 1
    lasts: turn
    rules:
      - {to: damage, add: 0k(strength)}
      - {to: damage, add: 0k2, when: other.condition is prone}

tsuruchi_archer_1: {rules: [{to: attack, add: 1k0, when: weapon is kyujutsu}, {to: initiative, add: 3}]}
tsuruchi_archer_2:
  rules:
    - {to: damage, add: 2k0, when: weapon is kyujutsu}
    - {to: free_raises, add: 1, when: roll is attack and declared is raises}
tsuruchi_archer_3: {rules: [{to: attack_cost, at_most: simple, when: "weapon is kyujutsu"}]}
tsuruchi_archer_4:
  uses: 1
  tick:
    action: complex
    price: 1
    when: weapon is kyujutsu and attack is not long_range and declared is not extra_attack and self is not following_up
    rules:
      - {to: [other.armor, other.armor_reduction], set: 0}
      - {ignore: [wound_penalty, blinded], when: roll is attack}
tsuruchi_archer_5:
  tick:
    action: complex
    when: attack is ranged and ticked is not tsuruchi_archer_4
    rules: [{to: [attack, damage], add: 4k1}]

shiba_bushi_1:
  tick: {rolls: [attack, skill, cast], price: 1, when: declared is void, rules: [{to: void_dice, add: 1k1}]}
  use: {action: free, target: other, range: 1.5, then: [{do: guard, who: other, amount: 5}]}
shiba_bushi_2:
  rules: [*foes_spell, *allys_spell]
  use:
    action: free
    target: other
    range: 9
    then:
      - do: effect
        who: other
        when: other is ally
        lasts: until_next_turn
        rules: [{to: tn, add: -5, when: roll is spell}, *foes_spell, *allys_spell]
      - do: effect
        who: other
        when: other is foe
        lasts: until_next_turn
        rules:
          - {to: tn, add: 5, when: roll is spell}
          - {to: other.tn, add: 5, when: roll is spell and other is ally}
          - {to: other.tn, add: -5, when: roll is spell and other is foe}
shiba_bushi_3:
  uses: 2
  rules: [{event: round_ends, when: self is saw_void, then: [{do: void, amount: 1}]}]
shiba_bushi_4: {rules: [{to: attack_cost, at_most: simple, when: "weapon is (polearms, spears, samurai)"}]}
shiba_bushi_5: {rules: [{to: [void_dice, void_worth], times: 2}, {to: void_a_round, set: 2}]}

bayushi_bushi_1: {rules: [{to: initiative, add: 1k1}, {to: armor_tn, add: 5, when: other is slower}]}
bayushi_bushi_2: {rules: [{to: feint_cost, set: 1}]}
bayushi_bushi_3:
  uses: 1
  per: turn
  counts: targets
  tick:
    range: 9
    rules:
      - {event: hit, then: [{do: effect, who: other, conditions: fatigued, ends_by: recovery, trait: earth, tn: 25}]}
bayushi_bushi_4: {rules: [{to: attack_cost, at_most: simple, when: "attack is melee"}]}
bayushi_bushi_5:
  uses: 1
  tick:
    action: complex
    price: 1
    when: attack is melee
    rules: [{event: hit, then: [{do: lay, who: other, what: stunned, tn: amount}]}]

shosuro_infiltrator_1: {rules: [{to: roll, add: 2k0, when: skill is stealth}]}
shosuro_infiltrator_2:
  rules:
    - {to: attack, add: (school_rank / 2)k0, when: other.condition is hindering and ticked is not shosuro_infiltrator_2}
  tick: {ruling: true, rules: [{to: attack, add: (school_rank)k0}, {to: raise_cap, at_least: 10}]}
shosuro_infiltrator_3: {rules: [{to: attack_cost, at_most: simple, when: "weapon is ninja or (attack is melee and ticked is shosuro_infiltrator_2)"}]}
shosuro_infiltrator_4: {reminder: true}
shosuro_infiltrator_5: {ask: {event: rolled, when: roll is damage, price: 1, then: [{do: raise_dice, amount: 2}]}}

daigotsu_bushi_1:
  rules: [{to: damage, add: strength + taint, when: effect is not daigotsu_bushi_1}]
  use: {round_start: true, rounds: 1, rules: [{to: wound_penalty, add: -strength - taint}]}
daigotsu_bushi_2:
  use:
    action: simple
    price: 1
    target: other_ally
    radius: 9
    then:
      - &aura {do: effect, rounds: strength + taint, rules: [{to: damage, add: 2k0}]}
      - {<<: *aura, who: other}
daigotsu_bushi_3: {rules: [{to: attack_cost, at_most: simple, when: "attack is melee"}]}
daigotsu_bushi_4:
  rules:
    - {event: hit, when: attack is melee, then: [{do: soak, amount: 5 - wounds, at_most: 20}, {do: heal, amount: 5}]}
daigotsu_bushi_5:
  uses: 1
  tick:
    action: complex
    when: attack is melee
    rules:
      - {to: [other.armor, other.armor_reduction], set: 0}
      - {ignore: other.stance_bonus}
      - event: hit
        then: [{do: effect, who: other, rounds: strength + taint, rules: [{to: armor, set: 0}, {ignore: stance_bonus}]}]

spider_monk_1:
  rules:
    - {to: attack, add: 1k0, when: "weapon is (unarmed, polearms)"}
    - {to: armor_tn, add: 2 * school_rank, when: attack is melee}
spider_monk_2: {rules: [{to: reduction, add: "taint + max(air, earth, fire, water)"}]}
spider_monk_3: {rules: [{to: attack_cost, at_most: simple, when: "weapon is (unarmed, polearms)"}]}
spider_monk_4:
  rules: [{to: other.tn, add: "taint + 2 * max(air, earth, fire, water)", when: roll is spell and other is foe}]
spider_monk_5:
  uses: max(taint, earth)
  per: day
  rules: [{to: most_void, add: "max(taint, earth)"}, {allow: void_on_damage}]

moto_bushi_1:
  counts_as: {scimitar: samurai}
  rules:
    - {to: damage, add: 1k0, when: "condition is mounted or weapon is (scimitar, two_handed)"}
    - {allow: one_hand, when: weapon is two_handed}
moto_bushi_2: {rules: [{to: attack, add: other.wound_penalty / 2}]}
moto_bushi_3: {rules: [{to: attack_cost, at_most: simple, when: "attack is melee"}]}
moto_bushi_4: {uses: 1, ask: {event: takes_out, target: foe, then: [{do: attack, who: other}]}}
moto_bushi_5:
  rules:
    - to: damage
      add: 0k(strength / 2)
      when: (condition is mounted or stance is full_attack) and weapon is (two_handed, samurai)

utaku_battle_maiden_1:
  uses: 1
  per: round
  rules: [{to: roll, add: honor, when: skill is horsemanship}]
  tick:
    choices: [attack, {name: damage, when: condition is mounted}]
    rules:
      - {to: attack, add: honor, when: choice is attack}
      - {to: damage, add: honor, when: choice is damage}
utaku_battle_maiden_2:
  use:
    round_start: true
    choices: [initiative, armor_tn]
    rules:
      - {to: initiative_score, add: 5, when: choice is initiative}
      - {to: armor_tn, add: 5, when: choice is armor_tn}
utaku_battle_maiden_3: {rules: [{to: attack_cost, at_most: simple, when: "condition is mounted"}]}
utaku_battle_maiden_4:
  tick:
    action: free
    price: 1
    when: condition is mounted and self is just_ran
    rules: [{event: before_damage, then: [{do: effect, lasts: turn, rules: [{to: damage, add: 2k1}]}]}]
utaku_battle_maiden_5:
  reminder: true
  use: {action: free, price: 1, when: self is not has_acted, lasts: turn, rules: [{to: [attack, damage], add: honor}]}
