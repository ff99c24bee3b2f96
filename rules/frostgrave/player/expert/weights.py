"""What the expert thinks things are worth, in points. An unhurt thug is 10."""

THUG = 10.0
TOKEN = 32.0
CASTING = 18.0
"""What its spells add to a wizard."""
OUR_CREATURE, THEIR_CREATURE = 0.7, 0.1
"""The share of a wild creature that is worth felling. It goes for whoever is nearest, which may be a rival."""

CARRIED_STAKE = 0.55
"""The share of a token that changes hands when its carrier falls."""
CONTESTED_STAKE = 0.12
"""The same, for an enemy that is within a move of a loose one."""
TAKING = 0.7
"""The share of a token that is won by picking it up."""

CARRIERS_INCH = 1.5
RUNNERS_INCH = 0.8
FIGHTERS_INCH = 0.9
SHOOTERS_INCH = 0.45
"""What it is worth to end an inch nearer to where the errand leads."""
STANDOFF = 7.0
"""How much further from its prize than a fighter a shooter or spellcaster is content to stay, in inches."""
PURSUIT = 0.25
"""The inches that a carrier goes out of its way to avoid each point of might that could catch it."""

OVERWATCH = 1.0
"""For a shooter or spellcaster that has its prize in sight."""
COHESION = 1.3
"""For each of two comrades beside a fighter that is in danger."""
ON_THE_SPOT = 4.0
"""For standing by a token that a rival could otherwise pick up."""
FIRST_TO_A_TOKEN, FIRST_TO_ACT = 6.0, 1.5
"""For a soldier that will act in a spellcaster's phase, if its errand is urgent."""

OWN_LOSSES = 0.95
"""Against the enemy's. It is under 1, so that an even fight is taken on."""
DANGER = 0.85
"""Not every attack that could be made will be."""
HASTE = 0.5
"""A fight goes on whoever strikes, so one more round of it changes less than its odds suggest."""
BACKUP = 0.5
"""The chance that a friend who could follow up a charge will."""
IDLENESS = 0.07
"""The share of a fighter that goes to waste for each turn that it is held up."""
ERRAND_HELD_UP = 0.6
"""How much of the progress that a fight prevents is really lost."""

EMPOWERING = 0.8
"""Health that is spent on a spell counts for this much of the same loss to an enemy."""
LEAPING = 0.65
"""Ground that a spell gains for a friend can be lost again, unlike a wound that it deals."""
SPENDING = 2.0
"""What a potion or scroll must earn to be used up."""

RECKLESS, PATIENCE = 18, 0.4
"""Its caution is gone by this turn, or by the last, so that two careful sides still come to an end. It starts to fade
this share of the way there."""
