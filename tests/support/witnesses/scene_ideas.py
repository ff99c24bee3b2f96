"""Guessing at a scene that would show a Frostgrave clause or step at work, from what it says."""

import re

from rules.core.content.clauses import Clause
from rules.core.content.script import listed
from rules.frostgrave.profiles import STATS
from tests.support.witnesses.scenes import TERRAIN, is_setting

# In these, S is the figure that the rule is about. O is its opponent, F its friend, A an enemy archer and C an enemy
# spellcaster. W, L and X are a high die, a low one and any, and D is a distance.
_SIDES = {
    "Me": {"O": "Foe", "P": "Second", "F": "Pal", "A": "Archer", "C": "Rival", "M": "Mage"},
    "Pal": {"O": "Foe", "P": "Second", "F": "Bowman", "A": "Archer", "C": "Rival", "M": "Mage"},
    "New": {"O": "Foe", "P": "Second", "F": "Pal", "A": "Archer", "C": "Rival", "M": "Mage"},
    "Foe": {"O": "Pal", "P": "Bowman", "F": "Second", "A": "Bowman", "C": "Mage", "M": "Rival"},
}
_MELEE = "put {O} 0 N {S}; "
_BOW = "{S} has {bow}; {S} has quiver; put {O} {D} N {S}; {S}: hit {O} with {bow} "
_AT = "{C} knows {spell}; put {C} {D} E {S}; {C}: cast {spell} at {S} @{W},{X},{X}"
_CASTS = "{S} is wizard; {S} knows {spell}; {S}: cast {spell} {aim} @{X},{X}"
_IDEAS = {
    "fight dealt damage pierced blow clashed rolled rolling thrown roll tie attacking wounding landed melee "
    "magic-attack poison-attack elemental-attack magic-weapon hit harmless step-back push activation-start": [
        _MELEE + "{S}: hit {O} @{W},{L}",
        _MELEE + "{S}: hit {O} {armed} @{W},{L}",
        _MELEE + "{S}: hit {O} {armed} @{X},{X}",
    ],
    "armour suffered harm hurt struck blow clashed fight damage immune-to-normal-weapons immune-to-critical-hits "
    "met-with immune-to-poison pushed displacing rolled rolling against": [
        _MELEE + "{O}: hit {S} @{W},{L}",
        _MELEE + "{O}: hit {S} {armed} @{X},{X}",
    ],
    "tie tied": [_MELEE + "{S}: hit {O} @12,12"],
    "failing thrown": [_MELEE + "{S}: hit {O} @{L},{W}", _BOW + "@{L},{W}", _AT, _CASTS],
    "push pushed step-back displacing moved": [
        "choosing 1; " + _MELEE + "{O}: hit {S} @{W},{L}",
        "choosing 1; " + _MELEE + "{S}: hit {O} @{W},{L}",
        "{C} knows push; {C}: cast push at {S} @{W},{W},{L}",
    ],
    "charged engaged charge horns intercept targeting target": [
        "put {O} 2 N {S}; {S}: move to {O} @{X}; {S}: hit {O} @{W},{L}",
        "put {O} 2 N {S}; {O}: move to {S} @{X}; {O}: hit {S} @{W},{L}",
    ],
    "intercept elusive engaged leave aloof": [
        "put {O} 1.4 N {S}; {S}: move N 0.6; {S}: move E 4",
        "put {O} 0.6 N {S}; {S}: move E 4 @{X}",
        "put {O} 0.6 N {S}; {O}: move W 4 @{X}",
        _MELEE + "{S}: move S 4",
    ],
    "support supporters supported combatants opponents": [
        _MELEE + "put {P} 0 W {S}; {O}: hit {S} @{W},{L}",
        _MELEE + "put {F} 0 N {O}; {S}: hit {O} @{W},{L}",
        _MELEE + "put {F} 0 N {O}; {F}: hit {O} @{W},{L}",
        _MELEE + "put {P} 0 W {S}; put {A} 0 E {S}; {O}: hit {S} @{W},{L}",
    ],
    "slain downed lethal felled health": [
        "{S} lost {dying}; " + _MELEE + "{O}: hit {S} @{W},{L},{X},{X}",
        "{S} lost {dying}; put {A} {D} N {S}; {A}: hit {S} @{W},{L},{X},{X}",
        "{O} lost {dying}; " + _MELEE + "{S}: hit {O} @{W},{L},{X},{X}",
        "{O} lost {dying}; put {O} {D} N {S}; put {F} 0 W {O}; {F}: hit {O} @{W},{L},{X}",
        "{F} lost {dying}; put {F} {D} E {S}; put {O} 0 N {F}; {O}: hit {F} @{W},{L},{X}",
    ],
    "shoot aim range fired shooting ammunition unerring misfire firearm arrow sight true-sight sees-invisible senses "
    "cover effect:bow effect:crossbow": [
        _BOW + "@{W},{L}",
        _BOW + "@{X},{X}",
        "{S}: hit {O} {armed} @{X},{X}",
        "put {O} {D} N {S}; {S}: hit {O} {armed} @{W},{L}",
    ],
    "true-sight sees-invisible senses": ["{O} bears invisibility; " + _BOW + "@{W},{L}"],
    "defence shot missile arrow targeting target glowing large cover aim sight": [
        "put {A} {D} N {S}; {A}: hit {S} @{W},{L}",
        "put {A} {D} N {S}; {A}: hit {S} @{X},{X},{X}",
        "put {A} {D} N {S}; {A}: hit {S} @{near},{near}",
        "with Sill; put {A} {D} N {S}; {A}: hit {S} @{near},{near}",
    ],
    "endanger endangering": [
        "put {O} 0 E {S}; put {F} 0 N {O}; {A}: hit {F} @{W},{X}",
        _MELEE + "{M} knows grenade; {M}: cast grenade at 18,23 @{W},{W}",
    ],
    "elemental magic": ["{C} knows elemental-bolt; {C}: cast elemental-bolt at {S} @{W},{W},{L}"],
    "area": ["{C} knows grenade; {C}: cast grenade at 18,24 @{W},{W},{L}"],
    "will resisting spell will-test test spell-proof spell-landing school casting passes empowering tagged": [
        _AT,
        "choosing 0; " + _AT,
        "{C} knows {spell}; {C}: cast {spell} at {S} @15,{near}",
    ],
    "casting after-cast backlash cast echo two-dice power spellcaster attempted cast:line-of-sight school": [
        _CASTS,
        "{S} is wizard; {S} knows {spell}; {S}: cast {spell} {aim} @{L}",
        "{C} knows {spell}; put {C} {D} E {S}; {C}: cast {spell} {aim} @{X},{X}",
        "{M} knows {spell}; put {M} {D} S {S}; {M}: cast {spell} {aim} @{X},{X}",
    ],
    "practised prepared out-of-game": ["{S} is wizard; {S} knows {spell}; prepare @{X},{X}", "prepare @{X},{X},{X}"],
    "will swimming swimmer afloat will-test test go-ashore": [
        "with {water}; {S}: done @{L}",
        "with {water}; {S}: move S 20 @{X}",
    ],
    "move after-move moved moved-by passed activation-start": [
        "{S}: move W 20 @{X},{X}",
        "{S}: move S {D} @{X},{X}",
        "put {O} {D} N {S}; {S}: move W 1 @{X},{X}",
    ],
    "passed after-move made spot": [
        "put {O} {D} N {S}; {O}: move S 1 @{X},{X}",
        "put {O} 4 N {S}; {O}: move to {S} @{X},{X}",
        "{O}: move to 18,22 @{X},{X}",
        "{O}: move to 16,21 @{X},{X}",
        "{S}: move to 18,21.5 @{X},{X}",
    ],
    "running run": ["{S}: run W 20"],
    "jump": ["{S}: jump W 2", "{S}: move W 3; {S}: jump W 3"],
    "sure-footed flying": ["with Scree; {S}: move W 20"],
    "climber climb flying": ["with Step; {S}: move on Step"],
    "phasing flying": ["with Wall; {S}: move S 6"],
    "fall falling flying": ["fall {S} @{X}", "with Tower; {C} knows crumble; {C}: cast crumble at {S} @{W},{X}"],
    "actions wounded never-wounded one-deed overspent time-walking inert": [
        "{S}: move W 1; {S}: move W 1; {S}: move W 1",
        "{S} lost 27; {S}: move W 1; {S}: move W 1",
        _MELEE + "{S}: hit {O} @5,5; {S}: hit {O} @5,5",
    ],
    "activation-start activation-end idled": [
        "{S}: done @{X},{X}",
        "put {O} {D} N {S}; {S}: done @{X},{X}",
        "put {O} {D} N {S}; {O}: done @{X},{X}",
        "put {F} {D} E {S}; {F}: done @{X},{X}",
    ],
    "round-end round-start initiative escorts group later at time-walking": ["turn @{X},{X},{X}", "turn", "turn; turn"],
    "escorts group": ["{S} is wizard; put {F} 1 E {S}; turn; {S}: done", "put {M} 1 E {S}; turn @20,1; {M}: done"],
    "take reach pick-up burden disarming treasure": [
        "treasure 18,24.8; {S}: take @{X}",
        "treasure 18,20.8; {S}: take @{X}",
        "treasure 18,26; {S}: take",
        "{S} carries; treasure 18,24.8; {S}: take",
    ],
    "burden unburdened carrying drop dropped bulky": [
        "{S} carries; {S}: move W 20",
        "{S} carries; {S}: drop",
        "{S} carries; " + _MELEE + "{S}: hit {O} @{W},{L}",
    ],
    "healing healed health use kind:item": [
        "{S} lost 8; {S} has potion-of-healing; {S}: use potion-of-healing",
        "{S} lost 1; {M} knows heal; put {M} 1 S {S}; {M}: cast heal at {S} @{W}",
        "{M} knows heal; put {M} 1 S {S}; {M}: cast heal at {S} @{W}",
    ],
    "kind:item": ["{S} has ring-of-will; with Pool; {S}: done @{L}"],
    "hunts furious fleeing peaceful last-resort pack-hunter ward wild creature aloof target": [
        "Beast is {creature}; put {F} 9 W {S}; turn @{X},{X}",
        "Beast is {creature}; put Beast {D} N {S}; turn @{X},{X}",
        "put {O} {D} N {S}; turn @{X},{X}",
        "Beast is {bearer}; put {F} {D} N Beast; turn @{X},{X}",
        "Beast bears *; put {F} {D} N Beast; turn @{X},{X}",
        "Beast bears *; put {F} 0 N Beast; turn @{X},{X}",
    ],
    "animal undead demon construct lifeless unholy": [
        "{C} knows {control}; {C}: cast {control} at {S} @{W},{L}",
        "{C} knows steal-health; {C}: cast steal-health at {S} @{W},{L}",
        "{M} knows heal; {S} lost 8; put {M} 1 S {S}; {M}: cast heal at {S} @{W}",
    ],
    "effect-end": ["Me: cancel", "{C} knows dispel; {C}: cast dispel @{W}", "turn; turn"],
    "game-start": ["start @{X},{X}"],
    "bounty": ["{S} lost 29; " + _MELEE + "{O}: hit {S} @{W},{L}"],
}
IDEAS = {}
for _topics, _ideas in _IDEAS.items():
    for _topic in _topics.split():
        IDEAS.setdefault(_topic, []).extend(_ideas)
_EVERY_IDEA = [idea for ideas in _IDEAS.values() for idea in ideas]

# What brings out a flag, value or tag, on the figure that it is about or on its opponent.
_PROPS = {
    "magic-attack": ["{O} bears immune-to-normal-weapons"],
    "magic-weapon": ["{O} bears immune-to-normal-weapons", "{O} is wraith"],
    "elemental-attack": ["{O} bears elemental-resistance"],
    "immune-to-poison": ["{O} bears poison"],
    "poison": ["{O} bears poison"],
    "magic": ["{O} bears magic-attack"],
    "pierced": ["{O} is knight", "{O} has light-armour"],
    "armoured": ["{S} has light-armour", "{O} has light-armour"],
    "shielded": ["{S} has shield"],
    "spellcaster": ["{O} is wizard", "{S} is wizard"],
    "injured": ["{S} lost 8", "{O} lost 8", "{F} lost 8"],
    "heal": ["{S} lost 12", "Me lost 12", "{O} lost 12", "{F} lost 12"],
    "wounded": ["{S} lost 27", "{O} lost 27"],
    "health": ["{S} lost {dying}", "{O} lost {dying}", "{S} lost 14"],
    "carrying": ["{S} carries", "{O} carries"],
    "drop": ["{S} carries", "{O} carries", "Me carries"],
    "afloat": ["with Pool"],
    "round": ["round 6"],
    "solo": ["option scenario reliquary"],
    "stat": ["{O} {stat} {number}", "{S} {stat} {number}"],
    "end": ["{S} bears poisoned", "{O} bears poisoned", "{F} bears poisoned", "{S} bears curse"],
    "may": ["choosing 0"],
    "choose": ["choosing 1", "choosing 2"],
    "magic-armour": ["{O} bears enchant-armour"],
    "figures": ["put {O} {D} N {S}", "put {F} {D} E {S}", "put {P} {D} W {S}"],
}
_ANY_PROP = [
    *(prop for props in _PROPS.values() for prop in props),
    *(f"with {name}" for name in TERRAIN),
    *("choosing 1", "{S} is wizard", "{S} is knight", "{S} is archer", "{S} is apprentice", "afresh"),
]
_FIGURES = ["at Foe", "at Foe", "at Pal", "at Me"]
_AIMS = {
    "other": ["at Foe", "at Foe", "at Pal"],
    "enemy": ["at Foe"],
    "figure": _FIGURES,
    "friend": ["at Pal", "at Me"],
    "soldier": ["at Pal"],
    "point": ["at 18,21", "at 18,22", "at 16,21"],
    "space": ["at 18,22", "at 16,24"],
    "structure": ["at Wall", "at Step", "at Foe"],
    "destination": ["at 15,22", "at 15,22 to 15,22", "15,22"],
    "treasure": ["at Treasure 1"],
    "loot": ["at Treasure 1"],
    "landing": ["to 16,22", "to 20,22", ""],
    "heading": ["toward 22,22", "toward E", "to 22,22"],
    "partner": ["with Second", "with Pal", "Second"],
    "weapon": ["", "with hand-weapon", "on hand-weapon"],
    "health": ["3", ""],
}
_SPELLS = ("blinding-light", "curse", "strength", "steal-health", "mind-control", "elemental-bolt", "slow", "petrify")
_WEAPONS = ("hand-weapon", "dagger", "staff", "two-handed-weapon", "bow", "crossbow")


def _atoms(written, rng):
    """The keys, names and numbers in some rules. What must not hold is mostly left out."""
    if isinstance(written, dict):
        for key, each in written.items():
            if key not in ("not", "unless") or rng.random() < 0.2:
                yield key
                yield from _atoms(each, rng)
    elif isinstance(written, list | tuple):
        for each in written:
            yield from _atoms(each, rng)
    elif not isinstance(written, bool):
        yield written


class Ideas:
    """Scenes for one removal."""

    def __init__(self, content, removal, rng):
        self._content, self._entry, self._path, self._rng = content, removal.original, removal.path, rng
        self._rules = self._entry.model_dump(mode="json", include={"modify", "permit", "react", "amend", "profile"})

    def scene(self, starts=()):
        """A new guess, or one of the `starts` with something added or changed."""
        rng = self._rng
        own = [self._head(model, fields) for model, fields in self._path]
        self._atoms = list(_atoms([*own, self._path[-1][1], self._rules if rng.random() < 0.4 else ()], rng))
        self._atoms += _atoms([self._entry.profile.get(key, ()) for key in ("only", "needs")], rng)
        clauses = [fields for model, fields in self._path if issubclass(model, Clause)]
        self._subject = rng.choice(["Me"] * 6 + ["Pal", "Foe"])
        if starts and rng.random() < 0.5:
            cues = rng.choice(starts).split("; ")
            self._subject = rng.choice(["Me", "Me", *re.findall(r"at (Foe|Pal)", " ".join(cues)) * 3, "New"])
            cues = [self._rerolled(cue) for cue in cues]
            cues += rng.choice([[], cues, self._provoking(clauses[-1]), self._provoking(clauses[-1])])
        else:
            cues = self._bearing()
            if self._entry.kind in ("spell", "potion", "trap") or rng.random() < self._needs_using(clauses[0]):
                cues += self._using()
            elif rng.random() < 0.25 and self._entry.react:
                cues += self._provoking(rng.choice(self._rules["react"]))
            for clause in clauses:
                cues += self._provoking(clause) * rng.choice([1, 1, 1, 1, 2])
        for _ in range(rng.choice([0, 0, 1, 2])):
            topic = rng.choice(self._atoms)
            cues += self._filled(rng.choice(IDEAS.get(topic, _EVERY_IDEA)))
        props = self._props()
        return "; ".join(
            [*dict.fromkeys(filter(is_setting, props + cues)), *(c for c in props + cues if not is_setting(c))]
        )

    def _head(self, model, fields):
        """A clause or step, less the steps within it."""
        nested = ("do", "then", "else", "failed", "passed", "lasting", "may", "later", "rows")
        return {key: () if key in nested else each for key, each in fields.items()}

    def _needs_using(self, clause):
        used = any(each.on == "invoked" for each in self._entry.react)
        return used * (1 if clause.get("on") == "invoked" or "remembers" in self._atoms else 0.6)

    def _bearing(self):
        rng, entry = self._rng, self._entry
        match entry.kind:
            case "spell":
                return ["Me is wizard", "Me knows *"]
            case "item" | "potion" | "gear":
                base = [f"Me has {each}" for each in listed(entry.profile.get("replaces") or []) if rng.random() < 0.3]
                return ["Me has *", *base, *["Me is wizard"] * (rng.random() < 0.3)]
            case "soldier" | "creature" | "captain":
                return ["Me is *"]
            case "trap":
                return []
            case "mutation" if rng.random() < (0.9 if any(each.on == "grown" for each in entry.react) else 0.1):
                return self._filled("grow Me * @{X},{X}")
            case "scenario":
                return ["everywhere *"]
        return [rng.choice(["Me bears *"] * 9 + ["Me bears *; Me bears *"])]

    def _using(self):
        rng, entry = self._rng, self._entry
        if entry.kind == "trap":
            return self._filled("spring Me * @{X},{X},{X}")
        aim = self._aim(entry)
        named = re.findall(r"at (Foe|Pal|Me)", aim)
        self._subject = rng.choice(
            [*named * 8, *["Me"] * (1 if named else 6), *["New"] * 6 * ("summon" in self._atoms)]
        )
        props = [f"with {name}" for name in re.findall("Wall|Step", aim)] + ["treasure 16,24"] * ("Treasure" in aim)
        props += [f"put {name} {rng.choice([0, 0.5, 1.5])} N Me" for name in named if rng.random() < 0.4]
        props += ["put Foe 0 N Me"] * ("in-combat" in self._atoms and rng.random() < 0.7)
        verb = "cast * " + aim + " @{cast}," if entry.kind == "spell" else "use * " + aim + " @"
        return [*props, *self._filled("Me: " + verb + "{X},{X},{X}"), *["afresh"] * (rng.random() < 0.6)]

    def _aim(self, entry):
        choices = entry.profile.get("choices", _SPELLS)
        kinds = [entry.profile[key] for key in ("target", "to") if entry.profile.get(key, "nothing") != "nothing"]
        ways = [
            _AIMS.get(kind, [f"{word} {each}" for each in choices])
            for kind, word in zip(kinds, ("at", "with"), strict=False)
        ]
        return " ".join(map(self._rng.choice, ways))

    def _provoking(self, clause):
        rng = self._rng
        if clause.get("on") in ("invoked", "grown"):
            return []
        topics = [each for key in ("on", "value", "grants", "forbids") for each in listed(clause.get(key, []))]
        first = [idea for topic in topics for idea in IDEAS.get(topic, ())]
        conditions = [idea for topic in _atoms(clause.get("when", ()), rng) for idea in IDEAS.get(topic, ())]
        pools = [pool for pool in (first, first, conditions, [each for each in first if each in conditions]) if pool]
        subject = self._subject
        if clause.get("whose", "own") != "own" and rng.random() < 0.5:
            self._subject = rng.choice(["Foe", "Pal"])
        near = self._filled("put {S} {D} E Me") if self._subject != subject else []
        cues = self._filled(rng.choice(rng.choice(pools or [_EVERY_IDEA])))
        self._subject = subject
        return ["afresh"] * (rng.random() < 0.3) + near + cues

    def _props(self):
        rng, props = self._rng, []
        for atom in dict.fromkeys(self._atoms):
            options = [*_PROPS.get(atom, ()), *self._embodying(str(atom).removeprefix("effect:"))]
            if options and rng.random() < 0.55:
                props += self._filled(rng.choice(options))
        return props + (self._filled(rng.choice(_ANY_PROP)) if rng.random() < 0.25 else [])

    def _embodying(self, name):
        """Ways for some figure to be, bear or have what a rule names."""
        content, who = self._content, self._rng.choice(["{S}", "{S}", "{O}", "{O}", "{O}", "{F}", "Me"])
        granting = [key for key in sorted(content.concerning(f"grants {name}")) if content[key].kind == "trait"]
        found = [f"{who} bears {key}" for key in sorted(granting, key=len)[:2]]
        if name in content and name != self._entry.id:
            how = {"gear": "has", "item": "has", "soldier": "is", "creature": "is", "spellcaster": "is"}
            found += [f"{who} {how.get(content[name].kind, 'bears')} {name}"] * bool(
                content[name].clauses or content[name].kind in how
            )
        return found

    def _rerolled(self, cue):
        text, at, dice = cue.partition(" @")
        if is_setting(cue) or not (at or ":" in cue or cue == "turn") or self._rng.random() < 0.4:
            return cue
        faces = [face if self._rng.random() < 0.75 else str(self._face()) for face in dice.split(",") if face]
        return f"{text} @{','.join([*faces, str(self._face()), str(self._face())])}"

    def _face(self):
        named = [each for each in self._atoms if isinstance(each, int) and 1 <= each <= 20]
        return self._rng.choice([1, 1, 2, 20, 20, 19, self._rng.randint(1, 20), self._rng.randint(1, 20), *named[:6]])

    def _filled(self, idea):
        rng, content = self._rng, self._content
        names = [each for each in self._atoms if isinstance(each, str)]
        named = [content[each] for each in names if each in content]

        def of_kind(*kinds):
            return [each.id for each in named if each.kind in kinds]

        schooled = [each.id for each in content.of_kind("spell") if each.profile["school"] in names]
        spell = rng.choice(
            rng.choice([each for each in (of_kind("spell"),) * 4 + (schooled,) * 4 + (_SPELLS,) if each])
        )
        weapon = rng.choice(
            [*of_kind("gear") * 4, *_WEAPONS[:4], *["*"] * 4, *listed(self._entry.profile.get("replaces", [])) * 6]
        )
        numbers = [each for each in self._atoms if isinstance(each, int | float) and 0 < each <= 24]
        natural = [self._face()] * 3 if "natural" in names or "face" in names else []
        fixed = {
            "S": self._subject,
            **_SIDES[self._subject],
            "spell": spell,
            "armed": f"with {weapon}",
            "bow": rng.choice(["bow", "bow", "crossbow", *of_kind("gear")]),
            "control": rng.choice(["control-animal", "control-undead", "control-demon", "control-construct", "banish"]),
            "creature": rng.choice(["wolf", "zombie", "imp", "small-construct", "bear", *of_kind("creature")]),
            "bearer": "*" if self._entry.kind == "creature" else "wolf",
            "water": "Pond" if self._subject == "Foe" else "Pool",
        }
        drawn = {
            "W": lambda: rng.choice([15, 17, 17, 19, 20, *natural]),
            "L": lambda: rng.choice([1, 2, 3, 5, 5, *natural]),
            "X": self._face,
            "D": lambda: rng.choice(
                [0.5, 1.5, 2.5, 5, 9, 14, 19, *(each + rng.choice([-0.2, 0.4]) for each in numbers)]
            ),
            "near": lambda: rng.randint(10, 17),
            "cast": lambda: rng.choice([20, 19, 18, 18, 16, 14, self._face()]),
            "dying": lambda: rng.choice([29, 29, 29, 27, 22, 18]),
            "stat": lambda: rng.choice([*(each for each in names if each in STATS[:-1]), "will"]),
            "number": lambda: rng.choice([-2, 0, 4, 8, 12]),
            "aim": lambda: self._aim(content[spell]),
        }
        text = re.sub(r"{(\w+)}", lambda m: str(fixed[m[1]] if m[1] in fixed else drawn[m[1]]()), idea)
        if "{armed}" in idea and weapon != "*":
            text = f"{text.rpartition('; ')[2].partition(':')[0]} has {weapon}; {text}"
        cues = [" ".join(re.sub(r"(\.\d)\d+", r"\1", cue).split()) for cue in text.split("; ")]
        return [cue for cue in cues if not cue.startswith("New ")]
