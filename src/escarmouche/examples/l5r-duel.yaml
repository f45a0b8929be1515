# An iaijutsu duel between two players, before their seconds. It opens by itself: each then chooses on a phone.
rules: l5r
title: Duel sous les pruniers
fighters:
  - name: Kakita Sayuri
    id: sayuri
    side: Grue
    player: true
    stance: attack
    rank: 2
    school: kakita_bushi  # The school gives its techniques, up to the rank.
    honor: 6.5
    traits: {reflexes: 4, awareness: 3, agility: 3}
    void: 3
    skills: {iaijutsu: 4, kenjutsu: 3, defense: 1}
    weapons: [katana, wakizashi]

  - name: Daidoji Isamu
    id: isamu
    side: Grue
    stance: attack
    school: daidoji_bushi
    honor: 6.5
    traits: {agility: 3, stamina: 3, reflexes: 3}
    skills: {spears: 3, defense: 2}
    weapons: [yari]
    armor: light
    notes: Témoin de Sayuri.

  - name: Mirumoto Takeshi
    id: takeshi
    side: Dragon
    player: true
    stance: attack
    rank: 2
    school: mirumoto_bushi
    honor: 4.5
    traits: {reflexes: 3, awareness: 3, agility: 3, strength: 3, stamina: 3, willpower: 3}
    void: 4
    skills: {iaijutsu: 5, kenjutsu: 4, defense: 2}
    weapons: [katana, wakizashi]

  - name: Mirumoto Hana
    id: hana
    side: Dragon
    stance: attack
    school: mirumoto_bushi
    honor: 4.5
    traits: {reflexes: 3, agility: 3, strength: 3}
    skills: {kenjutsu: 3, iaijutsu: 2, defense: 1}
    weapons: [katana, wakizashi]
    armor: light
    notes: Témoin de Takeshi.

live: true  # The duel's questions are left to the players.
script:
  - {who: gm, do: duel, fighters: [sayuri, takeshi], to: first_blood}
