normal: {cites: A4}

moderate:
  cites: A4
  rules:
    - {to: pace, add: -1}

difficult:
  cites: A4
  rules:
    - {to: pace, add: -2}
    - {to: roll, add: -terrain_penalty, when: trait is physical and roll is not initiative, label: l5r.part.terrain}
