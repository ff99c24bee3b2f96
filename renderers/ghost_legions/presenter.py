"""Ghost Legions' board and unit cards."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from renderers.icon_words import figure_icon
from renderers.pictures.scene import Card, Hue, Meter, Section, Token, Zone
from renderers.pictures.theme import Texture, Theme
from renderers.presenter import Presenter, Viewpoint
from rules.core.content.entries import Content
from rules.core.geometry.shapes import circle
from rules.core.state.pieces import Piece
from rules.ghost_legions import figures
from rules.ghost_legions.battle.casualties import save_needed
from rules.ghost_legions.battle.melee import melee_power
from rules.ghost_legions.battle.pieces import label_for
from rules.ghost_legions.battle.scoring import HOLDING_RANGE, seats_at
from rules.ghost_legions.game import GAME
from rules.ghost_legions.profiles import UNIT, Kit, Troop, Weapon
from rules.ghost_legions.rosters import army
from rules.ghost_legions.setup.deployment import zone_of
from rules.ghost_legions.state import ACTIVATED, DEPLOYMENT, OBJECTIVE, POINTS, Battlefield, LegionsState

_SIDES = (Hue.SIDE_1, Hue.SIDE_2)
_STAND_INS = "Save, damage and points are stand-ins: the book gives none."


class LegionsPresenter(Presenter[LegionsState]):
    theme = Theme(
        ground=("#56703c", "#82985a"),
        texture=Texture.GRASS,
        frame="#211a14",
        ink="#f4ead4",
        accent="#dcb35c",
        paper="#f2e7cd",
    )

    def subtitle(self, world: Battlefield) -> str:
        state = world.state
        if not state.round:
            return "Set-up"
        score = " – ".join(f"{state.armies[seat]} {state.scores[seat]}" for seat in state.seats)
        return f"Round {state.round} · {score}"

    def token(self, viewpoint: Viewpoint[LegionsState], piece: Piece) -> Token:
        return replace(super().token(viewpoint, piece), name=figures.commander(viewpoint.world, piece).name)

    def icon_clues(self, world: Battlefield, piece: Piece) -> Iterator[str]:
        if piece.kind == UNIT:
            kit = (item for figure in figures.figures(world, piece) for item in figures.kit_of(world, figure))
            yield from _unit_clues(world.content, piece.profile or "foot", piece.name, kit)
        yield piece.kind

    def health(self, world: Battlefield, piece: Piece) -> Meter | None:
        if piece.kind != UNIT:
            return super().health(world, piece)
        left, full = figures.strength(world, piece)
        return Meter(_measure(figures.troop_of(world, piece)), left, max(left, full), warning=full // 2)

    def marks(self, world: Battlefield, piece: Piece) -> Sequence[str]:
        hits = figures.hits_on(piece)
        others = [status for status in piece.statuses if status != ACTIVATED]
        return [f"{hits} hit{'s' * (hits != 1)}", *others] if hits else others

    def spent(self, world: Battlefield, piece: Piece) -> bool:
        return ACTIVATED in figures.commander(world, piece).statuses

    def zones(self, world: Battlefield) -> Sequence[Zone]:
        state = world.state
        hues = dict(zip(state.seats, _SIDES, strict=False))
        zones = list(super().zones(world))
        for objective in world.on_board(OBJECTIVE):
            seats = seats_at(world, objective)
            hue = hues[seats[0]] if len(seats) == 1 else Hue.PRIZE
            zones.append(Zone(circle(figures.point_of(objective), HOLDING_RANGE), hue))
        for seat, edge in state.edges.items() if state.phase == DEPLOYMENT else ():
            west, north, east, south = zone_of(world.board, edge)
            zones.append(Zone(((west, north), (east, north), (east, south), (west, south)), hues[seat]))
        return zones

    def card(self, viewpoint: Viewpoint[LegionsState], piece: Piece) -> Card:
        world = viewpoint.world
        unit = figures.commander(world, piece)
        plain = super().card(viewpoint, unit)
        if unit.kind != UNIT:
            return plain
        kit = Counter(item for figure in figures.figures(world, unit) for item in figures.kit_of(world, figure))
        numbers = save_needed(world, unit), melee_power(world, unit).total, unit.stats.get(POINTS, 0)
        card = _unit_card(world.content, plain, unit.profile or "foot", kit, *numbers)
        effects = tuple(section for section in plain.sections if section.heading == "Effects")
        return replace(card, sections=card.sections + effects)

    def roster_cards(self, roster: army.Army, content: Content, uploads: Mapping[str, bytes]) -> Sequence[Card]:
        cards = []
        for unit in roster.units:
            troop = content.profile(unit.troop, Troop)
            full = troop.damage or unit.size
            plain = Card(
                title=unit.name,
                label=label_for(content, unit.name),
                hue=Hue.SIDE_1,
                meters=(Meter(_measure(troop), full, full),),
                portrait=uploads.get(roster.portraits.get(unit.name, "")),
                icon=figure_icon(_unit_clues(content, unit.troop, unit.name, unit.kit)),
            )
            numbers = (
                army.save_of(content, unit),
                army.melee_power_of(content, unit),
                army.unit_cost(content, unit),
            )
            cards.append(_unit_card(content, plain, unit.troop, unit.kit, *numbers))
        return cards


def _unit_clues(content: Content, troop_id: str, name: str, kit: Iterable[str]) -> Iterator[str]:
    # Heavy Armour would suggest a knight's.
    yield "tank" if troop_id == "heavy-armour" else content[troop_id].name
    yield name
    yield from (content[item].name for item, _ in Counter(kit).most_common())
    yield UNIT


def _unit_card(
    content: Content, plain: Card, troop_id: str, kit: Mapping[str, int], save: int, mp: float, points: float
) -> Card:
    troop, weapons = content.profile(troop_id, Troop), dict(army.weapons_in(content, kit))
    pace = f"{troop.pace}/{troop.pace + 1}" if troop.pace else "–"
    shooting = tuple((f"{kit[item]} × {content[item].name}", _weapon_line(weapon)) for item, weapon in weapons.items())
    melee = tuple(
        (f"{kit[item]} × {content[item].name}", _kit_line(content, item)) for item in kit if item not in weapons
    )
    sections = Section("Weapons", shooting), Section("Melee kit", melee)
    return replace(
        plain,
        subtitle=content[troop_id].name,
        stats=(("cm per AP", pace), ("Save", f"{save}+"), ("MP", f"{mp:g}"), ("Points", f"{points:g}")),
        sections=tuple(section for section in sections if section.rows),
        footer=_STAND_INS,
    )


def _kit_line(content: Content, item: str) -> str:
    return f"{content.profile(item, Kit).mp:+} MP"


def _weapon_line(weapon: Weapon) -> str:
    die = "D" if weapon.rolled else ""
    return f"{weapon.range:g} cm, FP {die}{weapon.soft} ({die}{weapon.armour} against armour)"


def _measure(troop: Troop) -> str:
    return "Damage points" if troop.is_machine else "Figures"


PRESENTER = LegionsPresenter(GAME)
