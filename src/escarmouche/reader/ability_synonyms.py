"""The French for the keys and words of abilities, beside what synonyms.py has. Add, and never remove."""

EVENTS_BY_ACCENT = {
    **{"attaque": "attacks", "touche": "hit", "blesse": "wounds"},
    **{"attaqué": "attacked", "touché": "is_hit", "blessé": "wounded"},
    **{"attaquée": "attacked", "touchée": "is_hit", "blessée": "wounded"},
}
"""Only the accent tells who does it to whom, and other words are read without theirs."""

ABILITY_TABLE = """
abilities: capacités, capacité
own_abilities: capacités maison
replaces: remplace
takes: prend, paramètre
value: valeur
values: valeurs
chosen: choisi, choisie, choisis
active: actif, activé, activée
per: par
counts: compte
each_target: chaque cible
tick: coche, cocher, à cocher
use: activation, à utiliser
ask: question, demande, demander
reminder: rappel
tags: mots-clés, mot-clé
counts_as: compte comme
rolls: jets
event: événement, déclencheur
price: prix
slot: emplacement, emplacement de sort
ruling: arbitrage, accord du mj
choices: choix
choice: choix
group: groupe
area: zone
radius: rayon
lasts: dure
then: alors, ensuite, puis
within: à moins de, dans un rayon de
what: quoi
at_most: au plus
at_least: au moins
times: fois, multiplie, multiplie par
set: vaut, fixe, fixe à
forbid: interdit, interdire
allow: permet, permettre, autorise
ignore: ignorer
by_source: par la source
stacks: cumuls, cumul
on_weapon: sur l'arme
ends_by: prend fin par
against_trait: contre le trait
against_skill: contre la compétence, compétence adverse
keywords: mots-clés
sustained: maintenu
hostile: hostiles
stronger: plus fort
longer: plus long, plus longtemps
most_targets: cibles au plus
most_longer: prolongations au plus
number: nombre
numbers: nombres
turn: tour
fight: combat
day: jour, journée
next_turn: prochain tour
until_next_turn: jusqu'au prochain tour
other: autre, l'autre, cible, la cible
other_ally: autre allié, un autre allié
anyone: quiconque, n'importe qui
grappler: lutteur, partenaire de lutte
this: ceci, cette capacité
technique: technique d'école
tattoo: tatouage
internal: interne
kharmic: karmique
mystical: mystique
advantage: avantage
disadvantage: désavantage
power: pouvoir

attacked: est attaqué, est attaquée
ward_targeted: protégé visé
before_damage: avant les dommages, avant les dégâts
hit: touche sa cible
is_hit: est touché, est touchée
after_attacked: après une attaque subie, a été attaqué
wounds: inflige des blessures
takes_out: met hors de combat
kills: tue
wounded: est blessé, est blessée
healed: est soigné, est soignée, soigné
rolled: jet lancé, a lancé
fails: échoue, rate
casts: lance un sort
moves: se déplace
spends_void: dépense du vide
turn_begins: début du tour, début de tour
round_ends: fin du round, fin de round, réactions

wound: blesse, blessure, blessures
soak: absorbe, absorber
refill: recharge, recharger
lay: inflige, infliger
lift: lève, lever
end: prend fin
intercept: s'interpose, s'interposer
foil: déjoue, déjouer
roll_again: relance, relancer
roll_more: dés en plus
raise_dice: hausse les dés
push: repousse, repousser
shoved: bousculé, bousculée
disarmed: désarmé, désarmée
thrown: lancée, lancé, projeté, projetée

honor: honneur
taint: souillure
fear: peur
moved: distance parcourue
most_void: vide maximum
skill_rank: rang de compétence
paid_damage_raises: augmentations de dommages
mounted_armor_bonus: bonus d'armure à cheval
meditation: méditation
round: numéro du round, numéro du tour
foe_count: nombre d'adversaires
ally_count: nombre d'alliés
failures: échecs
margin: marge
kept: dés gardés
max_health: santé max, santé maximum
max_reserve: réserve max, réserve maximum
tag: mot-clé
level: niveau, niveau de blessures
ticked: coché, cochée
armor_worn: armure portée
main_hand: main directrice
off_hand: main non directrice, autre main
weapon_name: nom de l'arme
declared: déclaré, manœuvre
new_stance: nouvelle posture
reaction: réaction

acting: en train d'agir
has_acted: a agi
has_attacked: a attaqué
attacked_twice: a attaqué deux fois
following_up: en seconde attaque
just_moved: vient de bouger
just_ran: vient de courir
overreached: trop avancé
centered: centré, centrée
first_to_act: premier à agir
spent_void: a dépensé du vide
saw_void: a vu dépenser du vide
facing_tainted: face à la souillure
same: lui-même, soi-même
fresh: pas encore affronté, nouveau
provoker: provocateur
ward_attacker: attaquant du protégé
tainted: souillé, souillée
creature: créature
spirit: esprit
huge: gigantesque, énorme
fearless: sans peur, intrépide
healthy: indemne
nicked: égratigné
grazed: légèrement blessé
hurt: blessé
injured: gravement blessé
crippled: impotent
down: épuisé
out: hors de combat
grappled: agrippé, agrippée, empoigné, empoignée
hindering: gêné, gênée
two_handed: à deux mains, deux mains
samurai: de samouraï, samouraï
peasant: de paysan, paysan, paysanne
crystal: cristal
obsidian: obsidienne
ordinary: ordinaire, ordinaires
listed: affiché
grapple: lutte, empoignade
melee: mêlée, corps à corps, au corps à corps, au contact
ranged: à distance, distance, tir
long_range: longue portée
alone: seul
acted: déjà agi
strained: forcé
battle: bataille
craft: artisanat, création
thunder: tonnerre
travel: voyage
wards: glyphes, protections
assessment: évaluation
focus: concentration du duel
healing: soins, guérison
retreat: retraite, reculer

spell_damage: dommages des sorts, dégâts des sorts
void_dice: dés du vide
knockdown_free_raises: augmentations gratuites de renversement
casting_rank: rang d'incantation
feint_cost: coût de la feinte
knockdown_cost: coût du renversement
disarm_cost: coût du désarmement
extra_attack_cost: coût de l'attaque supplémentaire
duel_step: écart en duel
assessment_dice: dés d'évaluation
damage_strength: force aux dommages
damage_dice: dés de dommages
damage_explodes_on: dommages explosent sur
damage_explodes_once_on: dommages explosent une fois sur
reduction_ignored: réduction ignorée
initiative_score: score d'initiative
attack_cost: coût de l'attaque
pace: allure
move_length: longueur du déplacement
round_length: distance par round
armor_bonus: bonus d'armure
reflexes_in_armor_tn: réflexes au nd d'armure
armor_reduction: réduction de l'armure
wounds_taken: blessures subies
damage_taken: dégâts subis
wounds_earth: terre des blessures
least_wounds: blessures minimales
resting_stamina: constitution au repos
ward_bonus: bonus du protégé
guard_penalty: malus de garde
guard_turns: tours de garde
void_worth: valeur du vide
void_a_round: vide par round
trait_alone: trait seul
void_on_wounds: vide contre les blessures
death: mort
killing_blow: coup mortel
tn_penalties: malus de nd
stance_limits: limites de posture
stance_bonus: bonus de posture
armor_drawback: gêne de l'armure
hand_penalty: malus de main
damage_roll: jet de dommages
effects: effets
center_at_once: centre immédiat
plain_hit: touche simple
void_on_damage: vide aux dommages
one_hand: à une main
disarm_damage: dommages du désarmement
off_hand_second: seconde attaque de l'autre main
"""
