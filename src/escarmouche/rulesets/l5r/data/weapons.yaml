# They hold for everyone, since anyone may pick up a weapon. Each is keyed by its label under [part].

bow_mounted:
  cites: K4
  rules:
    - {to: tn, add: 10, when: "attack is ranged and weapon is (yumi, han-kyu) and condition is mounted"}

bow_on_foot:
  cites: K4
  rules:
    - {to: tn, add: 10, when: attack is ranged and weapon is dai-kyu and condition is not mounted}
