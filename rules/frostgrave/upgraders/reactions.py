"""The reactions that content's format 1 had for traps, items, traits and mutations, in the rule language."""

from collections.abc import Callable, Mapping, Sequence

from rules.core.content.old_rules import OldReaction, OldRules, Written
from rules.frostgrave.upgraders.affect import affect
from rules.frostgrave.upgraders.between_games import between_games
from rules.frostgrave.upgraders.conditions import CONDITIONS, compare
from rules.frostgrave.upgraders.scenarios import gutter, scenario, spawn_wave
from rules.frostgrave.upgraders.spell_reactions import SPELL_REACTIONS
from rules.frostgrave.upgraders.unleash import choke, part_company, unleash
from rules.frostgrave.upgraders.writing import FIERY, QUIETLY_EXPIRE, around, chance, each, on, step, test, when

_ON: Written = {"remember": "on"}
_CRITICAL_DAMAGE = 5


def _trap(stat: str, needed: int, *failed: Written) -> Written:
    return test(stat, needed, *failed, adding="disarming")


def _snare(old: OldReaction, stat: str, needed: int, until: str = "") -> list[Written]:
    return [when([{"not": "bears"}], [_trap(stat, needed, step("give", "this", until=until))])]


def _smoke(old: OldReaction, radius: float, needed: int) -> list[Written]:
    cloud = step(
        "patch", "fog", radius=radius, height=3, tags=["opaque"], name="Smoke", give="smoke", until="round-end"
    )
    return [cloud, *_snare(old, "will", needed, "activation-end")]


def _slip_back(old: OldReaction, needed: int) -> list[Written]:
    back: list[Written] = [{"return": {"remembered": "spot"}}, QUIETLY_EXPIRE]
    return on(old, "bearer", when(["on-board"], back, [test("will", needed, passed=back)]))


def _soften(old: OldReaction, most: int | None = None, chance: int = 0, spare: bool = False) -> list[Written]:
    noted = [_ON] * ("switched-on" in str(old.entry))
    softened = [{"reduce-damage": "to-survive" if spare else most or "all"}, *noted]
    if not chance:
        return [{"may": softened}]
    return [when([compare("damage", above=0)], [{"chance": [chance, 20], "then": softened, "else": [{"spend": -1}]}])]


def _keep_faith(old: OldReaction) -> list[Written]:
    return [{"may": [{"reduce-damage": {"sum": [10, {"stat": "will"}], "minus": "armour"}}]}]


def _mitigate(old: OldReaction, amount: int) -> list[Written]:
    limits = [amount, "health", *["spare-armour"] * (old.clause["on"] == "struck")]
    return [{"may": [{"reduce-damage": amount}], "sensible": compare("damage", at_least={"least": limits})}]


def _discard(old: OldReaction, on_roll: Sequence[int] = ()) -> list[Written]:
    gone = chance(on_roll[0], on_roll[1], "discard") if on_roll else "discard"
    return [when(["used-up"], [gone]) if (old.entry.get("uses") or 0) > 1 else gone]


def _discharge(old: OldReaction, damage: int) -> list[Written]:
    burnt: Written = {"damage": damage, "to": "other", "tags": ["attack", *FIERY]}
    shot = [] if "tagged melee" in old.clause.get("when", ()) else [when([{"tagged": "shot"}], [QUIETLY_EXPIRE])]
    return [when([compare("damage", above=0)], [burnt, QUIETLY_EXPIRE], shot)]


def _fight_minds(old: OldReaction, bonus: int, both: bool) -> list[Written]:
    def will_for_fight(who: str, plus: int = 0) -> Written:
        return {"sum": [{"stat": "will", "of": who}, *[plus] * bool(plus)], "minus": {"stat": "fight", "of": who}}

    own = old.clause.get("whose", "own") == "own"
    mine, theirs = will_for_fight("bearer", bonus) if both else bonus, will_for_fight("other" if own else "actor")
    return [when([compare(mine, above=theirs)], [{"add-to-roll": mine if own else theirs}])] if mine or not own else []


def _shed_skin(old: OldReaction, total: int) -> list[Written]:
    lost = {"remembered": "shed"}
    return [
        {"remember": "shed", "number": {"least": ["damage", {"sum": total, "minus": "spent"}]}},
        when(
            [compare(lost, above=0)],
            [
                {"spend": lost},
                {
                    "lasting": {"modify": [{"value": "health", "add": -1, "per": lost}]},
                    "again": "stacks",
                    "quiet": True,
                },
            ],
        ),
    ]


def _stand_firm(old: OldReaction) -> list[Written]:
    stepped: Written = {"push": 1, "to": "opponents", "how": "step", "past_figures": False}
    return [{"may": ["cancel", {"note": "held-fast"}, stepped], "sensible": {"not": "welcome"}}]


def _pounce(old: OldReaction, distance: float) -> list[Written]:
    prey = around(distance, "enemies", that=["carrying", "targetable"], order="nearest")
    return on(old, "bearer", when([{"not": "in-combat"}], [{"teleport": {"touching": prey}}]))


def _throw_off_poison(old: OldReaction, needed: int) -> list[Written]:
    tried = when(
        [{"not": {"remembers": "tried"}}],
        [{"remember": "tried"}, test("will", needed, passed=[{"end": "poisoned"}, {"forget": "tried"}])],
    )
    return on(old, "bearer", when([{"bears": "poisoned"}], [tried], [{"forget": "tried"}]))


def _notch(old: OldReaction, points: int, for_casters: int) -> list[Written]:
    earned = {"if": {"kind": ["wizard", "apprentice"], "of": "other"}, "then": for_casters, "else": points}
    return [when(["felled", {"among": "enemies", "of": "other"}], [{"experience": earned, "as": "captain"}])]


def _bind_soul(old: OldReaction) -> list[Written]:
    comrade = around(None, "others", that=["in-warband"], order="random", count=1)
    return [each(comrade, {"remember": "mate", "figure": "it"}, {"note": "settled-on"})]


_REACTIONS: Mapping[str, Callable[..., list[Written]]] = {
    "affect": affect,
    "unleash": unleash,
    "remind": lambda old: [{"remind": "once"}],
    # Traps
    "snare": _snare,
    "infect": lambda old, needed: [*_snare(old, "fight", needed), when(["bears"], ["miss-game"])],
    "spread": lambda old, needed: _snare(old, "will", needed, "activation-end"),
    "smoke": _smoke,
    "ambush": lambda old, level: [{"encounter": level}],
    "haunt": lambda old, creature: [{"release": creature, "do": [{"give": "this", "quiet": True}]}],
    "pilfer": lambda old, needed: [
        _trap(
            "fight",
            needed,
            when(["carrying"], [{"secure": {"carried": "it", "count": 1}, "lost": True}], ["lose-item"]),
        )
    ],
    "pitfall": lambda old, needed, depth: [_trap("move", needed, {"pit": depth})],
    "dart": lambda old, bonus: [{"attack": bonus, "tags": "shot", "from": "nobody", "hit": ["poison"]}],
    "blade": lambda old, bonus, damage: [{"attack": bonus, "damage": damage}],
    "siren": lambda old, distance: [{"walk": "target", "to": {"figures": "wild"}, "distance": distance}],
    "teleport-at-random": lambda old, plus: [{"teleport": {"scatter": f"d20+{plus}"}}],
    "slip-away": lambda old, needed: [
        _trap("will", needed, {"remember": "spot", "place": "it"}, {"give": "this"}, "lift")
    ],
    "slip-back": _slip_back,
    "fling": lambda old, needed, distance: [_trap("will", needed, {"attack": 0}, {"push": distance, "way": "random"})],
    "mislead": lambda old, needed, distance: [_trap("will", needed, {"mislead": distance})],
    # Rolls
    "roll-again": lambda old: [{"may": ["reroll"]}],
    "top-up": lambda old, bonus: [{"may": [{"top-up": bonus}]}],
    "just-pass": lambda old: [{"may": ["pass-roll", _ON]}],
    "adjust": lambda old, bonus: [{"add-to-roll": bonus}],
    "unnerve": lambda old, bonus: [{"once": "unnerved", "each": "figure", "do": [{"add-to-roll": bonus}]}],
    "fight-minds": _fight_minds,
    "sharpen": lambda old, lowest: [when([{"natural": [lowest, 19] if lowest < 19 else 19}], [{"set-face": 20}])],
    "shun-faces": lambda old, faces: [when([{"any": [{"natural": face} for face in faces]}], ["reroll"])],
    "favour-evens": lambda old, bonus, highest=20: [
        when(
            [compare("face", multiple_of=2, **({"at_most": highest} if highest < 20 else {}))], [{"add-to-roll": bonus}]
        )
    ],
    # Damage
    "absorb": lambda old, total: [{"soak": total, "emptied": [QUIETLY_EXPIRE]}],
    "soak": lambda old, total: [{"soak": total}],
    "soak-each-game": lambda old, total: [{"soak": total}],
    "soak-until-broken": lambda old, most, total: [{"soak": total, "most": most, "emptied": ["discard"]}],
    "soften": _soften,
    "keep-faith": _keep_faith,
    "mitigate": _mitigate,
    "cling-to-life": lambda old: [{"reduce-damage": "to-survive"}],
    "deepen-critical": lambda old, damage: [{"add-damage": damage - _CRITICAL_DAMAGE}],
    "finish-off": lambda old, damage: [
        when([compare("health", above="damage", at_most={"sum": ["damage", damage]})], [{"add-damage": damage}])
    ],
    "discharge": _discharge,
    "sear": lambda old, damage: [
        when([compare("damage", above=0)], [{"damage": damage, "to": "other", "tags": ["attack", *FIERY]}])
    ],
    "backlash": lambda old: on(old, "bearer", {"damage": {"divide": "dealt", "by": 2}, "tags": "magic"}),
    "shed-skin": _shed_skin,
    "restore": lambda old: [{"end": ["spell", "trap"], "that": "weakens"}, {"heal": "all"}],
    "transfer-health": lambda old, most=None: [{"give-health": most or "chosen"}],
    "bottle-up": lambda old, flag, radius, needed: [
        each(around(radius, that=[{"has": flag}]), test("will", needed, {"lose": "all"}))
    ],
    "gasp": lambda old, needed, damage: on(old, "bearer", test("will", needed, {"damage": damage})),
    "shake-ground": lambda old, bonus, radius, felling: [
        {"attack": bonus, "to": around(radius, "others"), "wounded": [when([{"within": felling}], [{"give": "prone"}])]}
    ],
    "combust": lambda old, creature, at_least: on(
        old,
        "bearer",
        when(
            ["on-board"],
            [
                chance(
                    at_least,
                    20,
                    QUIETLY_EXPIRE,
                    {"transform": creature},
                    {"attack": 0, "to": "opponents", "tags": FIERY, "by": "bearer"},
                )
            ],
        ),
    ),
    "discharge-firearm": lambda old, spread=0: [{"firearm": {"spread": spread}} if spread else "firearm"],
    # Items and traits
    "switch-on": lambda old: [_ON],
    "switch-off": lambda old: [{"forget": "on"}],
    "discard": _discard,
    "work-spell": lambda old, spell: [{"cast": spell, "roll": "scroll-roll"}],
    "let-loose": lambda old, creature: [{"summon": creature}],
    "pounce": _pounce,
    "get-up": lambda old: [
        when([compare("actions-left", above=0)], [{"note": "stood-up"}, QUIETLY_EXPIRE, "spend-action"])
    ],
    "gain-time": lambda old, actions: on(
        old,
        "bearer",
        {
            "repeat": actions,
            "do": [{"give": "borrowed-time", "until": "activation-end", "again": "stacks", "quiet": True}],
        },
    ),
    "throw-off-poison": _throw_off_poison,
    "stand-firm": _stand_firm,
    "stargaze": lambda old, effect: [
        {
            "may": on(old, "bearer", {"give": effect, "until": "round-end", "quiet": True}),
            "sensible": compare("round", at_least=2),
        }
    ],
    "dream": lambda old, needed, gain, loss: on(
        old,
        "bearer",
        when(
            [{"kind": "wizard"}],
            [test("will", needed, {"experience": -loss, "as": "dream"}, passed=[{"experience": gain, "as": "dream"}])],
        ),
    ),
    "notch": _notch,
    # Mutations
    "learn-spell": lambda old, spell, number: [{"learn": spell, "number": number}],
    "learn-at-random": lambda old, count: [
        {"repeat": count, "do": [{"learn": "random"}]} if count > 1 else {"learn": "random"}
    ],
    "name-a-spell": lambda old: ["name-spell"],
    "bind-soul": _bind_soul,
    "follow-soulmate": lambda old: [when([{"is": {"remembered": "mate"}}], [{"lose": "all", "to": "bearer"}])],
    "pay-bounty": lambda old, gold: [when([{"not": {"among": "own", "of": "other"}}], [{"gold": gold, "to": "other"}])],
    "stand-apart": lambda old: [
        {"lasting": {"permit": [{"grants": ["aloof", "passes"]}]}, "to": "bearer", "until": "step-end", "quiet": True}
    ],
    "note-freedom": lambda old: [
        when([compare("actions-left", above=0), {"not": "in-combat"}], [{"remember": "free"}], [{"forget": "free"}])
    ],
    "choke": lambda old, save, radius, **_: choke(old.clause["on"], save, radius),
    "part-company": lambda old, parting: part_company(parting),
    "spawn-wave": spawn_wave,
    "gutter": gutter,
    # The engine now does these itself.
    "catch-up": lambda old: [],
    "shrink": lambda old: [],
    "forget-spells": lambda old: [],
}

OLD_RULES = OldRules(
    CONDITIONS,
    {**SPELL_REACTIONS, **_REACTIONS},
    condition_fields=True,
    profiles=between_games,
    kinds={"scenario": scenario},
)
