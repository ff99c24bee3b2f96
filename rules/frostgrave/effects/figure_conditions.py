"""Conditions that ask about a figure."""

from typing import Annotated, Literal

from pydantic import Field

from rules.core.content.script import Named, Some
from rules.core.effects.moments import ActivationStart
from rules.core.effects.nodes import APlace, ASelection, Condition, Inches
from rules.core.geometry.board import Look, Tag
from rules.core.geometry.plane import distance_to
from rules.core.geometry.shapes import gap_to
from rules.core.geometry.sight import bodies_between, sight_blocker
from rules.core.language.conditions import OfFigure
from rules.core.language.lasting import LASTING, THIS, TOGGLES, definition_of
from rules.core.language.roles import BEARER, IT
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.activation import actions_allowed, in_water, progress
from rules.frostgrave.battle.contact import CONTACT, can_see, may_target, opponents
from rules.frostgrave.battle.scenario import scenario
from rules.frostgrave.effects.scopes import Seeing, SpellName
from rules.frostgrave.effects.selections import terrain_of
from rules.frostgrave.figures import WILD, carried, figures, full_health, health, is_caster, is_wounded
from rules.frostgrave.magic.castings import castings
from rules.frostgrave.moments import Invocation
from rules.frostgrave.scenario_setup import Role

_ARMOUR = ("light-armour", "heavy-armour")
_HEADROOM = 1
_AT_THE_EDGE = 0.25


class Injured(OfFigure, word="injured"):
    """A figure is below its full Health."""

    of: ASelection = Field(default=IT, alias="injured")

    def is_true_of(self, scope: Seeing, piece: Piece) -> bool:
        return health(piece) < full_health(scope.world, piece)


class Spellcaster(OfFigure, word="spellcaster"):
    """A figure is a wizard or an apprentice, has the Spellcaster trait, or is granted the flag `spellcaster`."""

    of: ASelection = Field(default=IT, alias="spellcaster")

    def is_true_of(self, scope: Seeing, piece: Piece) -> bool:
        born = is_caster(piece) or piece.effect("spellcaster") is not None
        return born or scope.world.has_known_to(scope.held, piece, "spellcaster")


class Wounded(OfFigure, word="wounded"):
    """A figure counts as wounded."""

    of: ASelection = Field(default=IT, alias="wounded")

    def is_true_of(self, scope: Seeing, piece: Piece) -> bool:
        return is_wounded(scope.world, piece)


class InCombat(OfFigure, word="in-combat"):
    """An enemy holds a figure in combat."""

    of: ASelection = Field(default=IT, alias="in-combat")

    def is_true_of(self, scope: Seeing, piece: Piece) -> bool:
        return bool(opponents(scope.world, piece))


class Charged(OfFigure, word="charged"):
    """A figure has moved into combat in this activation."""

    of: ASelection = Field(default=IT, alias="charged")

    def is_true_of(self, scope: Seeing, piece: Piece) -> bool:
        return progress(scope.world, piece).charged


class YetToAct(OfFigure, word="yet-to-act"):
    """A figure has not begun its activation in this turn."""

    of: ASelection = Field(default=IT, alias="yet-to-act")

    def is_true_of(self, scope: Seeing, piece: Piece) -> bool:
        return piece.id not in (*scope.world.state.activated, *scope.world.state.activations)


class Fresh(OfFigure, word="fresh"):
    """A figure has two actions and has used neither."""

    of: ASelection = Field(default=IT, alias="fresh")

    def is_true_of(self, scope: Seeing, piece: Piece) -> bool:
        return not progress(scope.world, piece).taken and actions_allowed(scope.world, piece) > 1


class Idled(OfFigure, word="idled"):
    """A player's figure has actions and has used none."""

    of: ASelection = Field(default=IT, alias="idled")

    def is_true_of(self, scope: Seeing, piece: Piece) -> bool:
        view = scope.world
        return piece.controller is not None and not progress(view, piece).taken and actions_allowed(view, piece) > 0


class Overspent(OfFigure, word="overspent"):
    """A figure's activation has done more than it could have with one action fewer."""

    of: ASelection = Field(default=IT, alias="overspent")

    def is_true_of(self, scope: Seeing, piece: Piece) -> bool:
        so_far, usual = progress(scope.world, piece), actions_allowed(scope.world, piece, less=1)
        return so_far.taken > usual or so_far.deeds > max(1, usual - 1)


class Afloat(OfFigure, word="afloat"):
    """A figure is in deep water."""

    of: ASelection = Field(default=IT, alias="afloat")

    def is_true_of(self, scope: Seeing, piece: Piece) -> bool:
        return in_water(scope.world, piece)


class Grounded(OfFigure, word="grounded"):
    """A figure stands at ground level."""

    of: ASelection = Field(default=IT, alias="grounded")

    def is_true_of(self, scope: Seeing, piece: Piece) -> bool:
        return piece.position is not None and not piece.position.z


class ByTerrain(OfFigure, word="by-terrain"):
    """A figure is on, in or against terrain that has any of these tags or looks."""

    sorts: Some[Tag | Look] = Field(alias="by-terrain", min_length=1)
    within: Inches = CONTACT
    overhead: bool = False
    """Only terrain that rises above the figure and that it stands under or in, such as a roof or a wood."""

    def is_true_of(self, scope: Seeing, piece: Piece) -> bool:
        if (here := piece.position) is None:
            return False
        fitting = terrain_of(scope, self.sorts)
        if self.overhead:
            return any(each.top > here.z + _HEADROOM and not distance_to(each.outline, *here.point) for each in fitting)
        return any(gap_to(each.outline, piece.body) <= self.within for each in fitting)


class AtEdge(OfFigure, word="at-edge"):
    """A figure touches the edge of the board."""

    of: ASelection = Field(default=IT, alias="at-edge")

    def is_true_of(self, scope: Seeing, piece: Piece) -> bool:
        if piece.position is None:
            return False
        (x, y), board = piece.position.point, scope.world.board
        return min(x, y, board.width - x, board.depth - y) <= piece.radius + _AT_THE_EDGE


class Rival(OfFigure, word="rival"):
    """A figure belongs to a warband that is against the bearer."""

    of: ASelection = Field(default=IT, alias="rival")

    def is_true_of(self, scope: Seeing, piece: Piece) -> bool:
        return piece.team not in (WILD, scope.held.piece.team)


class InWarband(OfFigure, word="in-warband"):
    """A figure is a member of the bearer's own warband, whoever controls it now."""

    of: ASelection = Field(default=IT, alias="in-warband")

    def is_true_of(self, scope: Seeing, piece: Piece) -> bool:
        return piece.owner is not None and piece.owner == scope.held.piece.owner


class Stranger(OfFigure, word="stranger"):
    """A figure did not start the game in the warband that put this marker down."""

    of: ASelection = Field(default=IT, alias="stranger")

    def is_true_of(self, scope: Seeing, piece: Piece) -> bool:
        return scope.world.state.founders.get(piece.id, WILD) != scope.memory.get("seat")


class Targetable(OfFigure, word="targetable"):
    """Nothing forbids the bearer to single a figure out."""

    of: ASelection = Field(default=IT, alias="targetable")

    def is_true_of(self, scope: Seeing, piece: Piece) -> bool:
        return may_target(scope.world, scope.held.piece, piece)


class Unscreened(OfFigure, word="unscreened"):
    """No other figure stands between a figure and the bearer."""

    of: ASelection = Field(default=IT, alias="unscreened")

    def is_true_of(self, scope: Seeing, piece: Piece) -> bool:
        bearer = scope.held.piece
        others = [each.body for each in figures(scope.world) if each.id not in (piece.id, bearer.id)]
        return bool(piece.position and bearer.position) and not bodies_between(bearer.body, piece.body, others)


class MagicArmour(OfFigure, word="magic-armour"):
    """A figure wears magic or enchanted armour."""

    of: ASelection = Field(default=IT, alias="magic-armour")

    def is_true_of(self, scope: Seeing, piece: Piece) -> bool:
        worn = [held.entry for held in scope.world.effects_on(piece)]
        return any(entry.id == "enchant-armour" or entry.profile.get("replaces") in _ARMOUR for entry in worn)


class Moved(OfFigure, word="moved"):
    """A figure has taken a move action."""

    moved: Literal["this-turn", "this-activation"] = "this-turn"

    def is_true_of(self, scope: Seeing, piece: Piece) -> bool:
        return piece.id in scope.world.state.moved if self.moved == "this-turn" else progress(scope.world, piece).moved


class Carrying(OfFigure, word="carrying"):
    """A figure carries at least so many treasure tokens."""

    carrying: int = Field(default=1, ge=1)

    def is_true_of(self, scope: Seeing, piece: Piece) -> bool:
        return len(carried(scope.world, piece)) >= self.carrying


class CountsAs(OfFigure, word="counts-as"):
    """A figure's profile has one of these ids, or says that it `counts_as` one."""

    sorts: Some[Annotated[str, Named("sort of figure")]] = Field(alias="counts-as")

    def is_true_of(self, scope: Seeing, piece: Piece) -> bool:
        content = scope.world.content
        if piece.profile is None or piece.profile not in content:
            return False
        others = content[piece.profile].profile.get("counts_as")
        return any(sort in self.sorts for sort in (piece.profile, *(others if isinstance(others, list) else ())))


class SameProfile(OfFigure, word="same-profile"):
    """A figure is the same sort of soldier or creature as another."""

    like: ASelection = Field(default=BEARER, alias="same-profile")

    def is_true_of(self, scope: Seeing, piece: Piece) -> bool:
        return any(piece.profile == each.profile for each in self.like.select(scope))


class SeenBy(OfFigure, word="seen-by"):
    """Any of some figures can see a figure, or the place where it has just fallen."""

    lookers: ASelection = Field(default=BEARER, alias="seen-by")
    at: APlace | None = None
    """They could if it stood here."""

    def is_true_of(self, scope: Seeing, piece: Piece) -> bool:
        view, lookers = scope.world, [each for each in self.lookers.select(scope) if each.position]
        if self.at:
            if (spot := self.at.locate(scope)) is None:
                return False
            piece = piece.copy()
            piece.position = spot.position
        if piece.position:
            return any(can_see(view, looker, piece) for looker in lookers)
        body = scope.body_of(piece)
        return body is not None and not all(sight_blocker(view.board, looker.body, body) for looker in lookers)


class ImmuneTo(OfFigure, word="immune-to"):
    """A figure is immune to any of these spells."""

    spells: Some[SpellName] = Field(alias="immune-to")

    def is_true_of(self, scope: Seeing, piece: Piece) -> bool:
        return any(scope.world.has(Invocation(piece=piece, entry=spell), "spell-proof") for spell in self.spells)


class Maintains(OfFigure, word="maintains"):
    """Some castings of a spell are in play."""

    maintains: Annotated[str, Named("entry", also=(THIS,))] = THIS
    count: int = Field(default=1, ge=1)
    by: Literal["itself", "warband", "anyone"] = "itself"
    """Who made them: the figure `of`, or anyone. `warband` counts those that lie on its warband's figures."""

    def is_true_of(self, scope: Seeing, piece: Piece) -> bool:
        found = castings(scope.world, definition_of(scope, self.maintains), piece if self.by == "itself" else None)
        if self.by == "warband":
            found = [each for each in found if each.bearer and each.bearer.owner == piece.controller]
        return len(found) >= self.count


class StillLasting(Condition, word="still-lasting"):
    """What this entry's `lasting` step gave its bearer is still there, and would be once the bearer began to act."""

    def holds(self, scope: Seeing) -> bool:
        bearer = scope.held.piece
        laid = bearer.effect(definition_of(scope, LASTING))
        if laid is None or laid.memory.get(TOGGLES):
            return False
        ends_as_it_acts = laid.until and laid.until.moment == ActivationStart.name
        return not ends_as_it_acts or bearer.id in scope.world.state.activations


class Plays(OfFigure, word="plays"):
    """A figure's player is the attacker, or the defender, in a scenario whose set-up gives those parts."""

    plays: Role

    def is_true_of(self, scope: Seeing, piece: Piece) -> bool:
        start = scope.world.state.starts.get(piece.controller or "")
        return start is not None and start.role == self.plays


class Solo(Condition, word="solo"):
    """The game is under the solo and co-op rules."""

    def holds(self, scope: Seeing) -> bool:
        return scenario(scope.world).solo
