# The techniques of courtiers, brotherhoods and ronin that bear on a fight.

kitsuki_investigator_1: {rules: [{to: armor_tn, add: perception}]}
kitsuki_investigator_2:
  rules: [{to: other.tn, add: 5 * school_rank, when: "roll is attack and declared is (feint, disarm)"}]
ikoma_bard_3: {reminder: true}
ikoma_bard_4: {reminder: true}
yoritomo_courtier_5: {rules: [{to: fear, add: 5k0}]}
ide_emissary_5: {reminder: true}
osano_wo_monk_1: {rules: [{to: damage, add: 0k1, when: weapon is unarmed}]}
heroes_monk_1: {reminder: true}
sun_tao_ronin_1: {rules: [{to: roll, add: honor, when: skill is iaijutsu}]}
forest_killer_ronin_1:
  rules: [{to: wounds_per_level, add: stamina}, {to: damage, add: stamina, when: attack is melee}]
tessen_ronin_1:
  rules:
    - {to: armor_tn, add: war_fan, when: main_hand is war_fan or off_hand is war_fan}
    - {ignore: hand_penalty, when: weapon is war_fan and weapon is off_hand}
