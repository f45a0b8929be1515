"""Other spellings of each key and term, mostly French. A word may stand for several: its place decides.

Users' files rely on them: add, and never remove. The first is the one that a French file is written with.
"""

from escarmouche.reader.ability_synonyms import ABILITY_TABLE

_TABLE = """
rules: règles, règle, système, system, jeu
l5r: l5a, l5r4, l5r 4e, l5a 4e, legend of the five rings, livre des cinq anneaux, légende des cinq anneaux
title: titre
fighters: combattants, personnages, characters
script: scénario, commandes, déroulé
dice: dés
live: direct, en direct
options: option
terrain_penalty: malus de terrain, pénalité de terrain, malus terrain
from: depuis, source, modèle, d'après
gm: mj
name: nom, nom du personnage, character name, nom complet, full name
more: autres, other keys, autres clés
id: identifiant
side: camp, équipe, team
player: joueur, joueuse, pj
count: nombre, effectif, quantité, nb, number, qty
tactics: tactique, tactiques
plain: simple, basique
sharp: fine, affûtée, rusée
careless: insouciants, insouciant, étourdis
cunning: rusés, rusé, retors
morale: moral
leader: chef, meneur
scratched: égratignures
wounded: blessures légères
badly_wounded: blessures graves
failing: à bout de forces
hidden: caché, cachée
arrives: arrive, arrivée
notes: note, remarques, commentaire, commentaires, comment, comments
show: montrer, afficher
numbers: chiffres
auto: automatique
prompts: questions, invites
real_dice: vrais dés, dés réels
rank: rang, rang de réputation, insight rank
traits: caractéristiques, caracs, attributs, characteristics, attributes
reflexes: réflexe, reflex
awareness: intuition, vigilance, conscience
stamina: constitution, endurance
willpower: volonté
agility: agilité
strength: force
mastery: maîtrise, niveau de maîtrise, maîtrise du shido, maîtrise de shido
void: vide, anneau du vide, anneau de vide, void ring
air: anneau d'air, anneau de l'air, air ring
earth: terre, anneau de terre, anneau de la terre, earth ring
fire: feu, anneau de feu, anneau du feu, fire ring
water: eau, anneau d'eau, anneau de l'eau, water ring
skills: compétences, compétence
skill: compétence
kyujutsu: tir à l'arc, archery, kyujitsu
jiujutsu: corps à corps, jujutsu, jujitsu, jiu-jitsu, jiujitsu
heavy_weapons: armes lourdes, arme lourde, heavy weapon
polearms: armes d'hast, arme d'hast, polearm
spears: lances, lance, spear
knives: couteaux, couteau, knife
staves: bâtons, bâton, staff, staffs
war_fan: éventail de guerre, éventails de guerre, war fans, tessen
chain_weapons: armes à chaîne, armes à chaînes, arme à chaîne, chain weapon
defense: defence
athletics: athlétisme
stealth: discrétion, furtivité
emphases: spécialisations, spécialisation, spécialités, emphase, emphasis
weapons: armes, arme, weapon
weapon: arme
scimitar: cimeterre
lance: lance de cavalerie
unarmed: mains nues, à mains nues
sodegarami: sadegarami
arrows: flèches, flèche, arrow
willow_leaf: feuille de saule, ya, willow
armor_piercing: perce-armure, perforante, perforantes, armour piercing
flesh_cutter: tranche-chair, coupe-chair, déchire-chair, fouille-entrailles
armor: armure, armour
none: aucun, aucune, rien, sans, sans armure, no armor
ashigaru: armure d'ashigaru, armure ashigaru, d'ashigaru, ashigaru armor, ashigaru armour
light: légère, léger, armure légère, light armor, light armour
heavy: lourde, lourd, armure lourde, heavy armor, heavy armour
riding: cavalerie, de cavalerie, armure de cavalerie, riding armor, riding armour
tn: nd
attack_action: action d'attaque
complex: complexe
free: gratuite, gratuit, libre
modifiers: modificateurs, modificateur
to: vers, sur, à, jusqu'à, jusqu'au
add: ajoute, ajouter, ajout, bonus, valeur
when: quand, si
spells: sorts, sort
spell: sort
ring: anneau, élément, element
damage: dégâts, dommages, blesser
heal: soin, soins, soigne, soigner
rounds: tours, durée
conditions: états, état, condition
condition: état
school: école
abilities: capacités, capacité, ability
own_abilities: capacités maison, capacité maison
powers: pouvoirs
honor: honneur, honour
fear: peur
tags: mots-clés, mot-clé, tag, étiquettes
off_hand: main non directrice, main secondaire, main gauche
slots: emplacements, emplacements de sort, emplacements de sorts, spell slots
spare: réserve, libres, libre
active: actif, activé, activée
tainted: souillé, souillée, corrompu, corrompue
creature: créature
spirit: esprit
crystal: cristal
obsidian: obsidienne
samurai: samouraï
peasant: paysan, paysanne
fearless: sans peur
shuriken: shurikens
school_rank: rang d'école, rang de maîtrise
affinity: affinité
deficiency: déficience
legs: pattes, jambes
mount_water: eau de la monture, eau monture
armor_tn: nd d'armure, nd armure, nd, armour tn, tn, tn to be hit
attacks: attaques
attack: attaque, attaquer
wound_levels: niveaux de blessure, niveaux de blessures
up_to: jusqu'à
penalty: malus, pénalité
stance: posture
full_attack: assaut
full_defense: esquive, full defence
center: centre
wounds: blessures, blessure
void_points: points de vide
at: position, en
shared_initiative: initiative commune, initiative partagée
blinded: aveuglé, aveuglée
dazed: hagard, hagarde
entangled: empêtré, empêtrée
fatigued: fatigué, fatiguée
mounted: monté, montée, à cheval
prone: au sol, à terre
stunned: étourdi, étourdie
contest: opposition, jet opposé, jet d'opposition
recovery: récupération
assessment: évaluation
focus: concentration de duel
duel: duel de iaijutsu, duel iaijutsu, iaijutsu duel
blood: sang
first_blood: premier sang, au premier sang
death: mort, à mort, la mort, the death, to the death
free_raises: augmentations gratuites, augmentation gratuite
wound_penalty: malus de blessure, malus de blessures, pénalité de blessure
wounds_per_level: blessures par niveau
size: taille
small: petite, petit
medium: moyenne, moyen
large: grande, grand
wooden: en bois, bois
reach: allonge
held: tenue, en main
range: portée
normal: basique
moderate: médiocre, modéré
difficult: difficile
whole: entière, entier
half: moitié
raise_cap: limite d'augmentations, plafond d'augmentations
masteries: maîtrises
wound_multiplier: multiplicateur de blessures
feint_margin: marge de feinte
final_tn: nd final
contest_tie: égalité en opposition
defender: défenseur
attacker: attaquant
reroll: relance, relancer
odd_die: dé impair
lost: perdu
plus_two: plus deux
health: santé, pv, points de vie, vie, hp, hit points, pv max, pdv
reserve: réserve de shido, shido, points de shido, shido reserve
spent: dépensé, dépensée
techniques: technique
cost: coût
no_dodge: sans esquive, inesquivable
equipment: équipement, matériel
worn: porté, portée, équipé, équipée
light_armor: armure légère, light armour
medium_armor: armure moyenne, armure intermédiaire, medium armour
heavy_armor: armure lourde, heavy armour
shield: bouclier
accessory: accessoire
extra_actions: actions supplémentaires
slowest: le plus lent, plus lent
fastest_foe: ennemi le plus rapide, adversaire le plus rapide
counter_damage: dégâts de contre-attaque
tie: égalité
agility_tie: égalité d'agilité
exact_multiple: multiple exact
slower: plus lent
faster: plus vite, plus rapide
max_actions: actions max, actions maximum
critical: critique
critical_always_hits: critique touche toujours
technique_cost: coût des techniques
combo_bonus: bonus de combo
combo_declared: combo déclaré
before_acting: avant d'agir
round_start: début de tour, début de round
prepare_bonus: bonus de mise en place, bonus de préparation, preparation bonus
bonus_actions: actions bonus, action bonus, actions en plus, actions supplémentaires, bonus action
targets: cibles, cible, target, vise
foe: ennemi, adversaire, un ennemi, un adversaire, enemy, one foe, ennemie
foes: ennemis, adversaires, plusieurs ennemis, plusieurs adversaires, enemies, several foes, ennemies
ally: allié, un allié, alliée, one ally
allies: alliés, plusieurs alliés, alliées, several allies
self: soi, soi-même, lui-même, elle-même, oneself
uses: usages, usage, utilisations, utilisation
loses_actions: perd ses actions, perd actions, perte d'actions, sans actions, immobilise
absorbs: absorbe, absorption, absorb
shove: bousculer, bouscule, bousculade
throw: projeter, projette, projection
prepare: mise en place, préparer, prépare, préparation, se préparer, se prépare
tiebreak: départage
check: test
who: qui
do: fait, faire
target: cible, cibles, targets
force: forcer
increased_damage: dommages augmentés, dégâts augmentés
feint: feinte
knockdown: renversement
disarm: désarmement, désarmer, désarme
throw_far: projeter, projeter au loin
extra_attack: attaque supplémentaire
pull: retenir, coup retenu
tn_bonus: bonus de nd, couvert
move: déplacement, se déplacer, bouge, bouger, mouvement
movement: déplacement, mouvement
guard: garde, garder
draw: dégainer, dégaine
drop: lâcher, lâche
pick_up: ramasser, ramasse
stand: se relever, se relève, relever
mount: monter, monte
dismount: descendre, descend, pied à terre
break_free: se libérer, se libère
boost: renforcer, renforce
roll: jet
with: avec
raises: augmentations, augmentation
offensive: offensif
cast: lancer, lance, incanter
act: agir, agit, action
text: texte, description
use: usage, pour, utiliser, utilise, utiliser une technique, use a technique
swap: échange, échanger
delay: retarder, retarde, attendre, attend
resume: reprendre, reprend
end: fin, fin du tour, passer, passe
yield: se rendre, se rend, concéder, concède, concede
flee: fuir, fuit, fuite
react: réagir, réagit, réaction
counter: contre, contre-attaque
dodge: esquive, esquiver
endure: encaissement, encaisser, encaisse
partner: partenaire
partner_technique: technique du partenaire
kind: genre, type
difficulty: difficulté
against: contre
against_trait: contre trait, trait adverse, trait opposé
rest: repos, se reposer, se repose
nights: nuits, nuit
grapple: empoignade, empoigner, empoigne, agripper, agrippe, saisir
grappled: agrippé, agrippée, empoigné, empoignée
hit: frapper, frappe, coup
equip: équiper, équipe
unequip: déséquiper, déséquipe, ôter, ôte
item: objet
amount: montant, quantité
remove: retirer, retire, enlever
effect: effet
dispel: dissiper, dissipe
status: statut
fighting: en combat
yielded: rendu, rendue
fled: enfui, enfuie
physical: physique
fighter: combattant
set: modifier, modifie, régler
order: ordre
break: briser, brise, rompre, rompt, lâcher prise
finish: terminer, termine
winner: vainqueur
undo: annuler, annule
redo: rétablir, rétablit, refaire
accept: accepter, accepte
decline: refuser, refuse
sum: somme
"""

SYNONYMS: dict[str, tuple[str, ...]] = {}
for _word, _, _others in (row.partition(": ") for row in (_TABLE + ABILITY_TABLE).split("\n") if row):
    SYNONYMS[_word] = tuple(dict.fromkeys((*SYNONYMS.get(_word, ()), *_others.split(", "))))
