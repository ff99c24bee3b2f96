"""The names that Frostgrave's own code reads, and that content may therefore use."""

from collections.abc import Mapping

from rules.core.model.base import Syntax
from rules.frostgrave.profiles import STATS

VALUES_BETWEEN_GAMES: tuple[Syntax, ...] = (
    # A member's
    "survival-dice",  # More dice for a Survival Roll: above 0 the best counts, and below 0 the worst.
    "recovers-on",  # In place of the survival tables: at least this is a full recovery, and less is death.
    "lives",  # How many Dead results become Full Recovery.
    "slots",
    "item-slots",  # How many the `item` fills.
    "income",  # Gold after a game that it survives. The base's is the warband's own.
    "upkeep",  # The fee that holds off its injuries for a game.
    "hiring-cost",
    *("health-limit", "fight-limit", "will-limit", "shoot-limit"),  # To which levels can raise the stat.
    # The warband's
    "treatment",  # The fee for a Badly Wounded member.
    "price",  # Of the `item`, or of a resource.
    "sale-price",
    "ingredients",
    "experience",  # For each game, within the limit.
    "extra-experience",  # On top of the limit.
    "level-cost",
    "edge-roll",  # Added to the roll for who picks a table edge.
    "soldiers",
    "specialists",
    "lodgers",  # Places for soldiers who stay at home.
    "stand-ins",  # Places while soldiers recover.
    "safe-items",  # How many of the dearest carried items no Survival Roll can lose.
)
_FLAGS_BETWEEN_GAMES: tuple[Syntax, ...] = (
    "placeless",  # Each clause that grants it lets one soldier take no place.
    "standard",  # Likewise, count as no specialist.
    "bound",  # What the spell raises before a game joins for good, if it would be placeless.
    "for-hire",
    "serving",  # Forbidden, the figure may not be in the warband.
    "carry",  # The `item`, whatever its profile and the usual limits say.
    "wizard-bonus",  # To a Survival Roll.
)
MOMENTS_BETWEEN_GAMES: tuple[Syntax, ...] = (
    *("survival-roll", "survival-result", "befalling", "injury", "after-survival", "aftercare", "cast-between-games"),
    *("treasure-found", "after-game", "hiring", "buying", "selling", "before-game"),
)
BETWEEN_GAMES = frozenset(
    (
        *(f"value {name}" for name in (*VALUES_BETWEEN_GAMES, "survival", "survival-rerolls")),
        *(f"{verb} {name}" for name in _FLAGS_BETWEEN_GAMES for verb in ("grants", "forbids")),
        *(f"on {name}" for name in MOMENTS_BETWEEN_GAMES),
    )
)
"""The concerns of the clauses that work between games."""

FLAGS: Mapping[Syntax, tuple[Syntax, ...]] = {
    "what it is": (
        *("animal", "construct", "demon", "undead", "lifeless", "unholy", "ethereal", "large", "spellcaster"),
        *("armoured", "bulky", "bounty", "ward"),
    ),
    "moving": (
        *("flying", "phasing", "climber", "sure-footed", "swimmer", "elusive", "unburdened"),
        *("climb", "go-ashore", "moved", "pushed", "leave", "charge", "intercept", "group"),
        "compelled",
    ),
    "fighting": (
        *("magic-attack", "poison-attack", "elemental-attack", "magic-weapon", "ammunition", "unerring", "harmless"),
        *("immune-to-critical-hits", "immune-to-normal-weapons", "immune-to-poison", "wounded", "never-wounded"),
        *("aloof", "inert", "support", "cover", "push", "step-back", "target", "endanger", "one-deed", "break"),
        "will-for-fight",
        "never-unarmed",
        "shoot",
    ),
    "seeing": ("true-sight", "sees-invisible", "senses", "glowing", "sees-through-fog", "looks-through"),
    "taking turns": ("acts-first", "acts-last", "any-phase", "acts-early"),
    "magic": (
        "spell-proof",
        "two-dice",
        "echo",
        "power",
        "out-of-game-power",
        "empowering",
        "passes",
        "time-walking",
        "cast:line-of-sight",
        "casting",
        "empower",
    ),
    "behaving": ("furious", "fleeing", "peaceful", "hunts", "last-resort", "pack-hunter", "pursue"),
    "for scenarios to grant or ask about": ("darkness", "daylight", "night-vision"),
    "mutating": ("mutate",),
    "between games": _FLAGS_BETWEEN_GAMES,
}

_PEOPLES = (
    *("fire-giant", "troll-giant", "gnoll", "rangifer"),
    *("bard", "crow-master", "javelineer", "mystic-warrior", "pack-mule"),
)

NAMES: Mapping[Syntax, tuple[Syntax, ...]] = {
    "flag": tuple(flag for flags in FLAGS.values() for flag in flags),
    "tag": (
        *(
            "melee",
            "shot",
            "area",
            "attack",
            "attacking",
            "shooting",
            "defence",
            "hazard",
            "missed",
            "tied",
            "critical",
        ),
        *("magic", "elemental", "poison", "missile", "arrow", "firearm", "fall", "drowning", "innate"),
        *("test", "casting", "spell", "resisting", "anyone-empowers", "falling", "swimming", "@spell", "@school"),
        *(f"{stat}-test" for stat in STATS),
        *("push", "step", "thrown", "drawn", "teleport", "leap", "suggestion"),
        *("won", "lost", "cold", "gas", "fear", "terrain"),
    ),
    "way of moving": ("move", "intercept", "push", "step", "thrown", "drawn", "teleport", "leap", "suggestion", "fall"),
    "piece": ("wizard", "apprentice", "soldier", "creature", "treasure", "sign", "marker"),
    "status": (
        *("summoned", "hastened", "unloaded", "fouled", "nocked", "central", "disturbed"),
        # Between games. `absent` is from the game that is being settled, or else from the coming one.
        *("played", "downed", "absent", "misses-next-game", "badly-wounded", "retiring", "preserved"),
    ),
    "counter": ("health", "flame"),
    "phase": ("initiative", "wizard", "great creature", "apprentice", "soldier", "creature"),
    "slot": ("unarmed", "natural", "@gear", "@item", "@mutation", "@trait"),
    "sort of figure": ("@spellcaster", "@soldier", "@creature", "@captain", *_PEOPLES),
    "sort of item": (
        *("@gear", "@item", "@potion", "@base-resource", "gear", "item", "potion", "ammunition"),
        *("amulet", "armour", "hammer", "long-gun", "ring"),
    ),
    "school": ("@school", "beastcrafter", "fire-giant", "rangifer", "vampire"),
    # These have no entry: the figure's own text says what they do.
    "trait": (
        *("organic-construction", "smoke-release", "treasure-lifter", "demon-portal", "distracting"),
        *("construct-eye-socket", "tormented", "blinding", "unholy-vigour", "boundless-fury", "deceiver"),
        *("crushing-attack", "poor-senses", "disease", "attract-predators", "camouflage", "saurian", "semi-ethereal"),
        *("ensnare", "long-reach", "coils", "flank-attack", "terrifying", "roar"),
    ),
    "gear": ("vial-of-blood", "flint-throwing-spear", "powder-horn", "whip"),
    "choice": ("@creature", "implode"),
    "memory": ("on", "spot", "spell", "choice", "roll", "turn"),
    "private memory": ("at-home", "key", "made", "grown", "toggles"),
}
