# K5: by skill, then by the rank that earns them.

kenjutsu:
  3: [{to: damage, add: 1k0, when: weapon is kenjutsu and declared is not disarm}]
  5: [{to: cost, set: free, when: action is draw and weapon is kenjutsu}]
  7: [{to: damage_explodes_on, at_most: 9, when: weapon is kenjutsu and declared is not disarm}]

heavy_weapons:
  3: [{to: reduction_ignored, add: 2, when: weapon is heavy_weapons}]
  5: [{to: knockdown_free_raises, add: 1, when: weapon is heavy_weapons}]
  7: [{to: damage_explodes_on, at_most: 9, when: weapon is heavy_weapons and declared is not disarm}]

jiujutsu:
  3: [{to: damage, add: 1k0, when: weapon is jiujutsu and declared is not disarm}]
  5: [{to: free_raises, add: 1, when: declared is grapple}]
  7: [{to: damage, add: 0k1, when: weapon is jiujutsu and declared is not disarm}]

iaijutsu:
  3: [{to: cost, set: free, when: action is draw and weapon is katana}]
  5: [{to: focus, add: 5}]
  7: [{to: assessment_dice, add: 1k1}]

defense:
  5: [{to: armor_tn, add: 3, when: "stance is (defense, full_defense)", label: l5r.part.defense_mastery}]

knives:
  3: [{ignore: hand_penalty, when: weapon is knives and weapon is off_hand}]

ninjutsu:
  3: [{to: damage, add: 1k0, when: weapon is missile and declared is not disarm}]
  5: [{to: damage_explodes_on, at_most: 10, when: weapon is missile}]
  7: [{to: damage, add: 0k1, when: weapon is missile and declared is not disarm}]
