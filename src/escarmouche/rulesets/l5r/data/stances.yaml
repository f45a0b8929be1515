attack: {cites: S1}

full_attack:
  cites: S2
  rules:
    - {to: attack, add: 2k1}
    - {to: armor_tn, add: -10}
    - forbid: action
      when: action is cast or not (action is (move, offensive) or (action is use and action is free))
      tags: stance_limits
      refusal: l5r.refusal.full_attack_only
    - {forbid: flee, tags: stance_limits, refusal: l5r.refusal.full_attack_only}
    - {forbid: attack, when: attack is ranged, tags: stance_limits, refusal: l5r.refusal.full_attack_ranged}
    - {forbid: retreat, tags: stance_limits, refusal: l5r.refusal.full_attack_retreat}

defense:
  cites: S3
  rules:
    - {to: armor_tn, add: air, label: l5r.ring.air, tags: stance_bonus}
    - {to: armor_tn, add: defense, label: l5r.skill.defense, tags: stance_bonus}
    - {to: tn, add: 10, when: roll is offensive}
    - {forbid: action, when: action is offensive and turn is offensive, tags: stance_limits, refusal: l5r.refusal.one_offensive_action}
    - {to: cost, at_least: complex, when: action is offensive and action is not free and defense_attack is whole_turn}

# The roll that it adds to Armor TN is a step of the turn.
full_defense:
  cites: S4
  rules:
    - {to: armor_tn, add: earth, label: l5r.ring.earth, tags: stance_bonus}
    - {forbid: action, when: action is not free, tags: stance_limits, refusal: l5r.refusal.free_actions_only}

center:
  cites: S5
  rules:
    - {forbid: action, tags: stance_limits, refusal: l5r.refusal.center_no_action}
