"""The reactions that content's format 1 had for spells, in the rule language."""

from collections.abc import Callable, Mapping, Sequence

from rules.core.content.old_rules import OldReaction, Written, one_or_more
from rules.frostgrave.upgraders.conditions import compare
from rules.frostgrave.upgraders.writing import FIERY, QUIETLY_EXPIRE, around, chance, each, on, step, test, timing, when

_DEMONS = ("imp", "minor-demon", "major-demon")
_GIVE: Written = {"give": "this"}
_SPOT: Written = {"remembered": "spot"}
_RESISTS_ALL: Written = {"resist": [], "passed": ["stop"]}


def _bestow(old: OldReaction, effect: str = "", until: str = "", count: int = 1, sole: bool = False) -> list[Written]:
    return [*["limit-castings"] * sole, step("give", effect or "this", **timing(until, count))]


def _afflict(old: OldReaction, large_bonus: int = 0, stunning: bool = False) -> list[Written]:
    stunned: Written = {"give": "stunned", "until": "activation-end"}
    return [step("resist", [_GIVE, *[stunned] * stunning], large=large_bonus)]


def _pervade(old: OldReaction, most: int = 1, sole: bool = False) -> list[Written]:
    given: Written = {"give": "this", "everywhere": True, "again": "stacks"}
    full = step("maintains", "this", by="anyone", count=most > 1 and most)
    return ["limit-castings", given] if sole else [when([{"not": full}], [given])]


def _fade(old: OldReaction, up_to: int, brief: bool = False, grace: bool = False) -> list[Written]:
    usual = [chance(1, up_to, "expire")] if up_to else []
    usual = [when([{"not": "cast-this-turn"}], usual)] if grace and usual else usual
    return [when(["solo"], [chance(1, 10, "expire")], usual)] if brief else usual


def _strain(old: OldReaction, effect: str, damage: int = 0) -> list[Written]:
    given: Written = {"give": effect, "until": "round-end", "count": 2, "again": "renews", "quiet": True}
    strained = when([{"bears": effect}], [given, {"damage": damage, "tags": "magic"}], [given]) if damage else given
    return on(old, "bearer", strained)


def _beguile(old: OldReaction) -> list[Written]:
    marked: Written = {"mark": "spurned", "lasts": "round"}
    rolled = {
        "once": "beguiled",
        "per": "round",
        "each": "figure",
        "do": [test("will", "casting-roll", marked, tags="spell")],
    }
    obeyed = when([{"is": {"remembered": "spurned"}}], ["cancel"])
    return [when([{"not": {"kind": "creature"}}, {"remembers": "roll"}], [rolled, obeyed])]


def _unmake(old: OldReaction, weakest: int, every: str = "") -> list[Written]:
    hurt: Written = {"damage": {"multiply": "shortfall", "by": 3}, "tags": "magic"}
    unmade = when([compare({"stat": "will"}, at_most=weakest)], [{"resist": [{"lose": "all"}]}], [{"resist": [hurt]}])
    return [each(around(None, that=[{"has": every}, "seen-by"]), unmade) if every else unmade]


def _summon(
    old: OldReaction, creature: str = "", loyal: bool = False, at: str = "", do: Sequence[Written] = ()
) -> list[Written]:
    bound = "for-good" if creature else "until-dispelled"
    return ["limit-castings", step("summon", creature or "chosen", at=at, loyal=loyal, bound=bound, do=list(do))]


def _summon_demon(old: OldReaction) -> list[Written]:
    imp, minor, major = ({"summon": each, "do": [{"give": "control-demon", "joins": "bearer"}]} for each in _DEMONS)
    return [when([compare("margin", at_most=5)], [imp], [when([compare("margin", at_most=12)], [minor], [major])])]


def _botch_summoning(old: OldReaction) -> list[Written]:
    spans = ([1, 10], [11, 17], [18, 20])
    rows = [{"on": span, "do": [{"summon": demon, "at": "bearer"}]} for span, demon in zip(spans, _DEMONS, strict=True)]
    return [when([{"natural": 1}], [{"roll": "d20", "quiet": True, "do": [{"note": "botched"}], "rows": rows}])]


def _detonate(old: OldReaction, trigger: float, radius: float, bonus: int) -> list[Written]:
    blast: Written = {"attack": bonus, "to": ["actor", around(radius)], "tags": ["area", "magic"], "credit": "source"}
    return [when(["stranger", {"passed": trigger}], [QUIETLY_EXPIRE, blast])]


def _see_truly(old: OldReaction, radius: float, effects: Sequence[str], friends: bool = False) -> list[Written]:
    return [{"end": one_or_more(effects), "to": around(radius, "all" if friends else "enemies")}]


def _hurl_comet(old: OldReaction, bonus: int, splash: int, damage: int, thrown: float) -> list[Written]:
    shared = {"damage": damage, "wounded": [{"push": thrown, "way": "random"}]}
    direct: Written = {"attack": bonus, "to": "shot-target", "tags": ["shot", *FIERY], **shared}
    splashed: Written = {"attack": splash, "tags": FIERY, "from": "bearer", **shared}
    return [each(["shot-target", around(0.1, of="shot-target")], when([{"is": "shot-target"}], [direct], [splashed]))]


def _meteor_lands(old: OldReaction, bonus: int, radius: float, thrown: float) -> list[Written]:
    struck: Written = {"attack": bonus, "tags": "shot", "by": "bearer", "from": _SPOT}
    return [QUIETLY_EXPIRE, each(around(radius, of=_SPOT, unsheltered=True), struck, {"push": thrown, "way": "random"})]


def _warp(old: OldReaction, radius: float, distance: float) -> list[Written]:
    caught = {"remembered": "caught"}
    moved = when([{"chose": "explode"}], [{"warp": distance, "to": caught}], [{"warp": -distance, "to": caught}])
    return [{"resist": [{"mark": "caught"}], "to": around(radius, of="place")}, moved]


def _dazzle(old: OldReaction, distance: float) -> list[Written]:
    foes, dazzled = {"opponents": "bearer"}, {"how-many": {"remembered": "dazzled"}}
    away: Written = {"push": distance, "to": "bearer", "from": foes, "how": "step", "past_figures": False}
    return [
        {"resist": [{"mark": "dazzled"}], "to": foes},
        {"give": "dazed", "to": {"remembered": "dazzled"}, "until": "activation-end"},
        when([compare(dazzled, equals={"how-many": foes})], [away]),
    ]


def _wager_blood(old: OldReaction) -> list[Written]:
    def wager(face: str) -> Written:
        lost: Written = {"lose": {"divide": "health", "by": 2, "rounds": "up"}}
        return when([compare(face, multiple_of=2)], [{"heal": "all"}], [lost])

    return on(old, "bearer", when([{"natural": [1, 20]}], [wager("face")], [{"roll": "d20", "do": [wager("rolled")]}]))


def _tempt_fate(old: OldReaction, fewer: int, more: int) -> list[Written]:
    fates = {"hindered": [1, fewer], "quickened": [more, 20]}
    rows = [
        {"on": span, "do": [{"give": fate, "until": "activation-end", "again": "stacks"}]}
        for fate, span in fates.items()
    ]
    return [{"roll": "d20", "rows": [*rows, *({"on": face, "do": ["expire"]} for face in (1, 20))]}]


def _roll_twice(old: OldReaction, better: bool, twist: str) -> list[Written]:
    twisted = when([{"natural": 1 if better else 20}], [{"give": twist}])
    return [{"reroll": "better" if better else "worse"}, QUIETLY_EXPIRE, twisted]


def _purge_undead(old: OldReaction, damage: int) -> list[Written]:
    burnt = {"remembered": "burnt"}
    return [
        {"resist": [{"mark": "burnt"}], "to": around(None, that=[{"has": "undead"}, "seen-by"])},
        {"damage": damage, "to": burnt, "tags": "magic"},
        {"damage": {"how-many": burnt}, "to": "bearer", "tags": "magic"},
    ]


def _scatter_treasure(old: OldReaction, needed: int, furthest: int) -> list[Written]:
    scattered: Written = {"scatter-token": furthest}
    wrested = test("fight", needed, {"each": {"carried": "it", "count": 1}, "do": ["drop", scattered]})
    return [when([{"kind": "treasure"}], [scattered], [when(["carrying"], [wrested])])]


def _rain_stars(old: OldReaction, damage: int) -> list[Written]:
    moving = old.clause["on"] == "after-move"
    entered: Written = {"passed": 0, "near": "made", "from_outside": True}
    under = entered if moving else {"exists": {"several": "made", "within": 0, "of": "it"}}
    return [when([under], [{"damage": damage, "tags": ["magic", "area"]}])]


def _raise_column(old: OldReaction, radius: float, height: float, burning: bool) -> list[Written]:
    look, name = "arcane" if burning else "fog", str(old.entry.get("name", ""))[:30]
    return [step("patch", look, radius=radius, height=height, tags=["opaque"], name=name, by_touch=burning)]


def _for_one_of_the_warband(*that: Written, do: Written) -> list[Written]:
    return [{"pick": {"figures": "own", "that": list(that)}, "prefer": {"stat": "fight", "printed": True}, "do": [do]}]


SPELL_REACTIONS: Mapping[str, Callable[..., list[Written]]] = {
    # Harm and healing
    "bolt": lambda old, bonus, tags: [step("attack", bonus, tags=["shot", *tags])],
    "volley": lambda old, bonus, radius, tags: [
        step(
            "attack",
            bonus,
            to=around(radius, "enemies", that=["targetable", "seen-by"]),
            tags=["shot", *tags],
            singles_out=True,
        )
    ],
    "blast": lambda old, bonus, radius, tags: [
        {"attack": bonus, "to": around(radius, of="place", unsheltered=True), "tags": ["shot", "area", *tags]}
    ],
    "burst": lambda old, bonus, radius, tags: [
        step("attack", bonus, to=around(radius, "others"), tags=["area", *tags])
    ],
    "beam": lambda old, bonus: [{"attack": bonus, "to": "in-line", "tags": ["shot", *FIERY]}],
    "bring-down": lambda old, bonus, radius: [{"attack": bonus, "to": around(radius, of="place")}],
    "sound-wave": lambda old, bonus: [
        {
            "give": "sonic-edge",
            "to": "bearer",
            "during": [{"attack": bonus, "to": "target", "tags": "shot", "wounded": [{"push": "dealt"}]}],
        }
    ],
    "hurl-comet": _hurl_comet,
    "detonate": _detonate,
    "meteor-lands": _meteor_lands,
    "scorch": lambda old, bonus: [{"attack": bonus, "tags": FIERY}],
    "rain-stars": _rain_stars,
    "tear": lambda old, radius, damage: [
        {
            "resist": [{"damage": {"if": {"has": "demon"}, "then": "casting-roll", "else": damage}, "tags": "magic"}],
            "to": around(radius, of="place"),
        }
    ],
    "unmake": _unmake,
    "purge-undead": _purge_undead,
    "slay": lambda old: [{"resist": [{"lose": "all"}], "tags": "anyone-empowers"}],
    "leech": lambda old, amount: [
        {"resist": [{"lose": amount}, {"heal": amount, "to": "bearer"}]},
        when(["in-warband"], ["desert"]),
    ],
    "toll": lambda old, amount, damage=False: on(
        old, "actor", {"damage": amount, "tags": "magic"} if damage else {"lose": amount}
    ),
    "mend": lambda old, amount: [{"heal": amount}],
    "mend-by-roll": lambda old, divisor: [{"heal": {"divide": "casting-roll", "by": divisor, "rounds": "up"}}],
    "wager-blood": _wager_blood,
    "fight-at-once": lambda old: [{"give": "this", "to": "bearer", "during": [{"fight": "target"}]}],
    "decay": lambda old: [{"break-weapon": "chosen"}],
    "shatter": lambda old: [QUIETLY_EXPIRE, "break-weapon"],
    # Effects
    "bestow": _bestow,
    "afflict": _afflict,
    "pervade": _pervade,
    "take-form": lambda old: on(old, "bearer", _GIVE),
    "treat-weapon": lambda old, ammunition="": [
        {"treat-weapon": {"ammunition": ammunition}} if ammunition else "treat-weapon"
    ],
    "dominate": lambda old: [
        {"resist": [{"limit-castings": {"value": "thralls", "base": 1}}, {"give": "this", "joins": "bearer"}]}
    ],
    "inhabit": lambda old, needed: [
        {"as-spell": needed, "do": [{"resist": ["drop", {"give": "this", "joins": "wild"}]}]}
    ],
    "shake-off": lambda old: on(old, "bearer", {"resist": [], "passed": ["expire"]}),
    "struggle": lambda old, needed, if_large: [
        test(
            "fight",
            needed,
            when([{"not": {"has": "large"}}], [{"damage": 1, "tags": "magic"}]),
            large=if_large,
            passed=["expire"],
        )
    ],
    "fade": _fade,
    "fade-untended": lambda old, up_to: [when([{"not": {"exists": "source"}}], [chance(1, up_to, "expire")])],
    "wear-off": lambda old, at_least: [chance(at_least, 20, "expire")],
    "burn-out": lambda old, up_to: [{"chance": [1, up_to], "die": 6, "then": ["expire"]}],
    "end-on-moving": lambda old, how: [when([{"moved-by": one_or_more(how)}], ["expire"])],
    "end-on-wounding": lambda old: [when(["wounding"], ["expire"])],
    "end-others": lambda old, effects: on(
        old, "target" if old.clause["on"] == "invoked" else "bearer", {"end": one_or_more(effects)}
    ),
    "end-with-piece": lambda old: [when([{"is": "bearer"}], [QUIETLY_EXPIRE], [when([{"is": "made"}], ["expire"])])],
    "end-when-parted": lambda old: [
        when([{"on-board": "bearer"}, {"not": {"exists": {"several": "made", "within": 0.1}}}], ["expire"])
    ],
    "lose-familiar": lambda old: [when([compare("health", at_most=1)], ["expire"])],
    "spend-stored-action": lambda old: [when(["overspent"], ["expire"])],
    "see-truly": _see_truly,
    "dispel": lambda old: [{"dispel": "chosen"}],
    "nullify": lambda old, needed: [
        {"dispel": "all"},
        each(
            around(None, that=[{"kind": ["wizard", "apprentice"]}]),
            test("will", needed, {"damage": 1, "tags": "magic", "by": "nobody"}),
        ),
    ],
    "beguile": _beguile,
    "finish-turn": lambda old: on(old, "bearer", "forfeit"),
    "strain": _strain,
    "dazzle": _dazzle,
    "quake": lambda old, radius, needed, if_large: [
        each(
            around(radius, "others"),
            test("move", {"if": {"has": "large"}, "then": if_large, "else": needed}, {"give": "prone"}),
        )
    ],
    "tempt-fate": _tempt_fate,
    "roll-twice": _roll_twice,
    "mark-spot": lambda old: [
        {"remember": "spot", "place": "place"},
        {"note": "spot-marked"},
        {"give": "this", "to": "bearer", "again": "stacks", "quiet": True},
    ],
    # Figures and markers
    "summon": _summon,
    "call-from-edge": lambda old, creature: _summon(
        old, creature, True, "own-edge", [{"give": "dazed", "until": "activation-end", "quiet": True}]
    ),
    "call-astray": lambda old, creature: [
        {
            "roll": "d20",
            "do": [
                {
                    "summon": creature,
                    "at": {"scatter": "rolled", "from": "place", "may_leave": True},
                    "do": [when([{"phase": "creature"}], ["forfeit"])],
                }
            ],
        }
    ],
    "shape-servant": lambda old, creature: [
        {"summon": creature, "at": "place", "do": [{"give": "this", "joins": "bearer"}]}
    ],
    "summon-demon": _summon_demon,
    "botch-summoning": _botch_summoning,
    "vanish": lambda old: on(old, "bearer", "vanish"),
    "grasp": lambda old, creature: [{"grasp": creature}],
    "inscribe": lambda old, label, most=1, radius=0: [
        {"limit-castings": most} if most > 1 else "limit-castings",
        step("inscribe", label, radius=radius),
    ],
    "strew-stars": lambda old, radius: [{"inscribe": "St", "radius": radius, "in_a_row": True}],
    # Moving
    "convey": lambda old, how, last_act=False: [
        step("teleport", "place", how=how != "teleport" and how),
        *["forfeit"] * last_act,
    ],
    "levitate": lambda old: [{"teleport": "place"}],
    "filch": lambda old: [{"resist": [{"each": {"carried": "it", "count": 1}, "do": ["drop", {"teleport": "place"}]}]}],
    "blink": lambda old, distance: [when([{"among": "enemies"}], [_RESISTS_ALL]), {"teleport": {"scatter": distance}}],
    "transpose": lambda old: [
        each({"several": ["target", "partner"], "that": ["rival"]}, _RESISTS_ALL),
        {"swap": "partner"},
    ],
    "suggest": lambda old: [{"resist": ["drop", {"walk": "place", "route": "as-aimed", "how": "suggestion"}]}],
    "thrust": lambda old, bonus: [
        {
            "attack": bonus,
            "tags": "magic",
            "from": "bearer",
            "harmless": True,
            "hit": [{"push": "damage", "rising": True}],
        }
    ],
    "let-fall": lambda old: ["drop"],
    "lash-out": lambda old: [
        {"remember": "spot", "place": "bearer"},
        *on(
            old,
            "bearer",
            {"give": "this", "until": "round-end", "again": "stacks", "quiet": True},
            {"teleport": "place"},
        ),
    ],
    "snap-back": lambda old: on(old, "bearer", {"teleport": _SPOT}),
    "scatter-treasure": _scatter_treasure,
    "warp": _warp,
    # Terrain
    "raise-barrier": lambda old, look, tags, size: [
        step("barrier", look, length=size[0], thickness=size[1], height=size[2], tags=tags)
    ],
    "mire": lambda old, radius: [{"patch": "mud", "radius": radius, "tags": "difficult"}],
    "span": lambda old, length, width: ["limit-castings", {"bridge": length, "width": width}],
    "raise-column": _raise_column,
    "give-way": lambda old: [],
    "crumble": lambda old, needed: [
        when([{"exists": "other"}], [test("move", needed, "fall", tags="falling")], ["breach"])
    ],
    "raze": lambda old, radius, splash, bonus: [
        {"remember": "spot", "place": "place"},
        {
            "raze": radius,
            "near": splash,
            "do": [{"attack": bonus, "tags": ["shot", "area"], "from": {"remembered": "spot"}}],
        },
    ],
    # Before a game
    "reveal-secret": lambda old: [{"cast-beforehand": ["reveal-secret"]}],
    "enlist": lambda old, penalties, bond="": [step("enlist", penalties, bond=bond)],
    "bestow-on-one": lambda old: _for_one_of_the_warband({"not": "bears"}, do=_GIVE),
    "brand": lambda old, usual: _for_one_of_the_warband(
        {"kind": "soldier"},
        {"not": {"has": ["animal", "construct", "demon", "undead"]}},
        "unladen",
        do={"brand": usual},
    ),
    "note-enchantment": lambda old: [{"note-enchantment": "bearer"}],
    "summon-at-home": lambda old, spells: [{"cast-in-turn": spells}],
    "cast-unbidden": lambda old: ["cast-at-prey"],
    "cast-critically": lambda old: [when([{"not": "succeeded"}], [{"experience": 10}]), "tell-critical"],
}
