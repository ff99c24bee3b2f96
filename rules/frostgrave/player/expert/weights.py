"""What the expert thinks things are worth, in points. An unhurt thug is 10."""

THUG = 10.0
TOKEN = 30.0
CASTING = 18.0
"""What its spells add to a wizard."""
OUR_CREATURE, THEIR_CREATURE = 0.7, 0.1
"""The share of a wild creature that is worth felling. It goes for whoever is nearest, which may be a rival."""

CARRIED_STAKE = 0.55
"""The share of a token that changes hands when its carrier falls."""
CONTESTED_STAKE = 0.12
"""The same, for an enemy that is within a move of a loose one."""
TAKING = 0.7

CARRIERS_INCH = 1.5
RUNNERS_INCH = 0.8
FIGHTERS_INCH = 0.8
SHOOTERS_INCH = 0.4
"""What it is worth to end an inch nearer to where the errand leads."""

STANDOFF = 7.0
OVERWATCH = 1.0
"""For a shooter or spellcaster that has its prize in sight."""
FIRST_TO_A_TOKEN, FIRST_TO_ACT = 9.0, 1.5
"""For a soldier that will act in a spellcaster's phase, if its errand is urgent."""

IDLENESS = 0.07
"""The share of a fighter that goes to waste for each turn that it is held up."""
HASTE = 0.5
"""A fight goes on whoever strikes, so one more round of it changes less than its odds suggest."""
PURSUIT = 0.25
"""The inches that a carrier goes out of its way to avoid each point of might that could catch it."""
ERRAND_HELD_UP = 0.6
ON_THE_SPOT = 4.0
"""For standing by a contested token, which keeps rivals from picking it up."""
ENCHANTING = 1.0
BACKUP = 0.6
"""The chance that a friend who could follow a charge up will."""
OWN_LOSSES = 0.85
"""Against the enemy's. It is under 1, since whoever strikes first chooses the fight."""
DANGER = 0.9
"""Not every attack that could be made will be."""
EMPOWERING = 0.6
"""Health that is spent on a spell is not in the enemy's hands, so it counts for this much of a wound."""
SPENDING = 2.0
"""What a potion or scroll must earn to be used up."""

PATIENCE, RECKLESS = 7, 18
"""Between these turns its caution fades, so that two careful sides still come to an end."""
