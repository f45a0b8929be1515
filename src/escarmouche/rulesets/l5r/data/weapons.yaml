# Each is keyed by its label under [part].

bow_mounted:
  weapons: [yumi, han-kyu]
  cites: K4
  rules:
    - {to: tn, add: 10, when: "attack is ranged and weapon is (yumi, han-kyu) and condition is mounted"}

bow_on_foot:
  weapons: [dai-kyu]
  cites: K4
  rules:
    - {to: tn, add: 10, when: attack is ranged and weapon is dai-kyu and condition is not mounted}

two_weapons:
  weapons: [off_hand]
  cites: H1
  rules:
    - {to: armor_tn, add: rank, when: main_hand is not none and off_hand is not none}
    - to: attack
      add: -5
      when: main_hand is not none and off_hand is not none and weapon is not (unarmed, off_hand)
      tags: hand_penalty
    - {to: attack, add: -5, when: main_hand is not none and weapon is off_hand, tags: hand_penalty}
    - {to: attack, add: -5, when: main_hand is not none and weapon is off_hand and weapon is medium, tags: hand_penalty}
    - {to: attack, add: -10, when: main_hand is not none and weapon is off_hand and weapon is large, tags: hand_penalty}

missile:
  weapons: [shuriken, tsubute]
  cites: H4
  rules:
    - {to: damage_explodes_on, set: 11, when: weapon is missile}

charge:
  weapons: [lance]
  cites: H5
  rules:
    - {to: damage, add: 2k2, when: weapon is charge and declared is not disarm}

no_charge:
  weapons: [lance]
  cites: H5
  rules:
    - {to: tn, add: 5, when: roll is attack and weapon is cavalry and weapon is not charge}
    - {to: tn, add: 5, when: roll is attack and weapon is cavalry and condition is not mounted}
