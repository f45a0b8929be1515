attack: {cites: S1}

full_attack:
  cites: S2
  rules:
    - {to: attack, add: 2k1}
    - {to: armor_tn, add: -10}
    - {forbid: action, when: "action is cast or action is not (move, offensive)", refusal: l5r.refusal.full_attack_only}
    - {forbid: flee, refusal: l5r.refusal.full_attack_only}
    - {forbid: attack, when: attack is ranged, refusal: l5r.refusal.full_attack_ranged}
    - {forbid: retreat, refusal: l5r.refusal.full_attack_retreat}

defense:
  cites: S3
  rules:
    - {to: armor_tn, add: air, label: l5r.ring.air}
    - {to: armor_tn, add: defense, label: l5r.skill.defense}
    - {to: tn, add: 10, when: roll is offensive}
    - {forbid: action, when: action is offensive and turn is offensive, refusal: l5r.refusal.one_offensive_action}
    - {to: cost, at_least: complex, when: action is offensive and action is not free and defense_attack is whole_turn}

# The roll that it adds to Armor TN is a step of the turn.
full_defense:
  cites: S4
  rules:
    - {to: armor_tn, add: earth, label: l5r.ring.earth}
    - {forbid: action, when: action is not free, refusal: l5r.refusal.free_actions_only}

center:
  cites: S5
  rules:
    - {forbid: action, refusal: l5r.refusal.center_no_action}
