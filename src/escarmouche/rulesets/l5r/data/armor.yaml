# What armour does beside its bonus and its Reduction.

light:
  cites: armor
  rules:
    - {to: tn, add: 5, when: "skill is (athletics, stealth)"}

heavy:
  cites: armor
  rules:
    - {to: tn, add: 5, when: "roll is (attack, skill) and trait is (agility, reflexes)"}

riding:
  cites: armor
  rules:
    - {to: armor_bonus, add: mounted_armor_bonus, when: condition is mounted}
    - {to: tn, add: 5, when: "roll is (attack, skill) and trait is (agility, reflexes) and condition is not mounted"}
