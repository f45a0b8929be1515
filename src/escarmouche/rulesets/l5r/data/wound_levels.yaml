# What a level does beside its penalty.

down:
  cites: W3
  rules:
    - {to: armor_tn, add: -10}
    - {forbid: action, when: action is not free and turn is not strained, refusal: l5r.refusal.down}
