# When several forbid an action, the first one listed here gives the reason.
# Each needs three texts in text/*/l5r.toml: under [condition], [rule] and, unless it has a recovery roll, [ends].

stunned:
  recovery: {trait: earth, tn: amount, tries: 1}
  turns_lost: 1.3
  rules:
    - {to: armor_tn, at_most: 5 + armor}
    - {forbid: action, refusal: l5r.refusal.stunned}
    - {forbid: flee, refusal: l5r.refusal.cannot_flee}

entangled:
  turns_lost: 1.1
  rules:
    - {forbid: action, when: action is not break_free, refusal: l5r.refusal.entangled}
    - {forbid: flee, refusal: l5r.refusal.cannot_flee}

# Only a grapple lays it (G1).
grappled:
  rules:
    - {to: armor_tn, at_most: 5 + armor}
    - {forbid: action, when: "action is not (free, grapple)", refusal: l5r.refusal.grappled}
    - {forbid: move, refusal: l5r.refusal.grappled}
    - {forbid: flee, refusal: l5r.refusal.cannot_flee}

dazed:
  recovery: {trait: earth, tn: "max(amount - 5 * failures, 0)"}
  turns_lost: 1
  rules:
    - {to: [attack, full_defense, skill, spell, assessment, focus], add: -3k0}
    - {forbid: stance, when: "new_stance is not (defense, full_defense)", refusal: l5r.refusal.stance_forbidden}

blinded:
  turns_lost: 1.2
  rules:
    - {to: attack, add: -1k1, when: attack is melee}
    - {to: attack, add: -3k3, when: attack is ranged}
    - {to: reflexes_in_armor_tn, set: reflexes, label: l5r.part.blind_reflexes}
    - {to: pace, add: -2}

fatigued:
  turns_lost: 0.5
  rules:
    - {to: tn, add: 5, when: "roll is (attack, skill, spell, assessment) or trait is physical"}
    - {forbid: stance, when: new_stance is full_attack, refusal: l5r.refusal.stance_forbidden}

prone:
  excludes: [mounted]
  ends: l5r.fact.stands
  turns_lost: 0.8
  rules:
    - {to: armor_tn, add: -10, when: attack is melee}
    - {to: attack, add: -2k0}
    - {forbid: attack, when: weapon is large, refusal: l5r.refusal.prone_large_weapon}
    - {forbid: move, refusal: l5r.refusal.prone_move}
    - {forbid: mount, refusal: l5r.refusal.prone_mount}
    - {forbid: stance, when: "new_stance is not (attack, defense)", refusal: l5r.refusal.stance_forbidden}

mounted:
  excludes: [prone]
  begins: l5r.fact.mounts
  ends: l5r.fact.dismounts
  rules:
    - {to: attack, add: 1k0, when: other.condition is not mounted}
    - {to: pace, set: mount_water}
    - {to: legs, set: 2}
    - {forbid: stance, when: new_stance is full_attack, refusal: l5r.refusal.stance_forbidden}
