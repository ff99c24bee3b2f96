"""The steps of spells that are cast before a game. Health cannot empower those, and failing one does no harm."""

from abc import abstractmethod
from collections.abc import Callable, Container, Mapping
from typing import Annotated, TypeVar

from pydantic import Field

from rules.core.content.script import EntryName, Named, Sort
from rules.core.effects.nodes import AnAmount, Step, Steps, perform, within_nodes
from rules.core.language.amounts import ONE
from rules.core.model.text_keys import Text, text_key
from rules.core.state.questions import Question
from rules.frostgrave.battle.rolls import D20, power_out_of_game
from rules.frostgrave.effects.scopes import FIGURE_KINDS, Playing
from rules.frostgrave.events import Noted, SpellRolled
from rules.frostgrave.figures import SPELL, counted, figures, figures_of, give
from rules.frostgrave.home.legality import has_room
from rules.frostgrave.home.ranks import may_bond
from rules.frostgrave.magic import enlisting, scrolls
from rules.frostgrave.magic.aim_parameters import illusions
from rules.frostgrave.magic.casting import casting_bonus
from rules.frostgrave.moments import PREPARING, Attempted, Invocation, Invoked, Practised, Prepared
from rules.frostgrave.profiles import ItemProfile, SpellProfile
from rules.frostgrave.rosters.catalogue import playable
from rules.frostgrave.rosters.naming import described, named_recruit
from rules.frostgrave.rosters.warband import Item, Member, Warband
from rules.frostgrave.state import Play

P = TypeVar("P", bound="Preparing")

_WAIVE = "none"
_MOST_DOSES = 10


class Preparing(Step):
    cost = 100
    moments = (Prepared,)

    def run(self, scope: Playing) -> None:
        if isinstance(scope.moment, Prepared):
            self.prepare(scope, scope.moment)

    @abstractmethod
    def prepare(self, scope: Playing, moment: Prepared) -> None: ...

    def work(self: P, scope: Playing, moment: Prepared, own: Callable[[P], object]) -> None:
        """Do the step's `own` work as the spell is amended, now that its die is known."""
        words = scope.world.vocabulary
        entry, amending = scope.world.amended(scope.world.content[moment.entry], moment)
        clauses = [clause for _, clause in amending]
        before, after = (
            [node for node in within_nodes(words.steps_on(each, Prepared.name)) if isinstance(node, type(self))]
            for each in (scope.held.entry, entry)
        )
        instead = [clause.instead for clause in clauses if clause.instead][-1:]
        for script in (*(clause.first for clause in reversed(clauses)), *instead):
            perform(words.read(script, Sort.STEP), scope)
        if not instead and after:
            own(next((new for old, new in zip(before, after, strict=False) if old == self), self))
        for clause in clauses:
            perform(words.read(clause.also, Sort.STEP), scope)


class CastBeforehand(Preparing, word="cast-beforehand"):
    """Make the Casting Roll before the game. On a success the spell does what it would in a game."""

    instead: Steps = Field(default=(), alias="cast-beforehand")
    """Steps for a success instead."""

    def prepare(self, scope: Playing, moment: Prepared) -> None:
        play = scope.world
        if not _succeeds(play, moment):
            return
        if self.instead:
            self.work(scope, moment, lambda step: perform(step.instead, scope))
            return
        chooses = play.content.profile(moment.entry, SpellProfile).target == "soldier"
        choice = _choose(play, moment, illusions(play)) if chooses else None
        standing = {piece.id for piece in figures(play)}
        cast = Invoked(piece=moment.user, entry=moment.entry, choice=choice, beforehand=True, attended=moment.attended)
        cast.face = moment.face
        play.invoke(moment.entry, cast)
        for piece in (each for each in figures(play) if each.id not in standing):
            enlisting.bind(play, piece, moment.entry)


class Brew(Preparing, word="brew"):
    """Try to brew a lesser potion, which its brewer carries into this game and takes home if it is not used."""

    doses: AnAmount = ONE

    def prepare(self, scope: Playing, moment: Prepared) -> None:
        if _succeeds(scope.world, moment):
            self.work(scope, moment, lambda step: step.brew(scope, moment))

    def brew(self, scope: Playing, moment: Prepared) -> None:
        play, content = scope.world, scope.world.content
        lesser = [each for each in playable(content, "potion") if not content.profile(each.id, ItemProfile).greater]
        potion = _choose(play, moment, {entry.id: entry.name for entry in lesser})
        for _ in range(min(self.doses.whole(scope), _MOST_DOSES)):
            give(content, moment.user, Item(id=potion))
            play.state.brewed.append((moment.user.id, potion))
            play.emit(Noted(what="brewed", piece=moment.user.ref, detail=content[potion].name))


class Enlist(Preparing, word="enlist"):
    """Try to add a creature to the warband for good. If there is no place for it, only its player can make one."""

    penalties: dict[Annotated[str, Named("entry", among=FIGURE_KINDS)], int] = Field(alias="enlist", min_length=1)
    """The creatures to choose from, each with what it takes off the Casting Roll."""
    bond: EntryName | None = None
    """An effect that it bears. There can be only one such creature for each spellcaster."""
    do: Steps = ()
    """Steps for the new figure."""

    def prepare(self, scope: Playing, moment: Prepared) -> None:
        play, caster, content = scope.world, moment.user, scope.world.content
        warband = enlisting.roster_of(play, caster.owner or "")
        newcomers = {kind: named_recruit(content[kind], warband, content) for kind in self.penalties}
        free = [kind for kind, newcomer in newcomers.items() if has_room(warband, newcomer, content)]
        bonded = self.bond and not may_bond(warband, caster.kind, self.bond)
        if bonded or not (free or moment.attended):
            own = {piece.id for piece in figures_of(play, caster.owner)}
            last = not any(key in own and spell == moment.entry for key, spell in play.state.unprepared)
            if moment.attended or (last and not bonded):
                play.emit(Noted(what="no-room", piece=caster.ref, detail=scope.name))
            return
        waive = {_WAIVE: text_key("frostgrave.dont-cast-it")}
        labels = {kind: content[kind].name for kind in (*free, *self.penalties)}
        if (kind := _choose(play, moment, {**labels, **waive} if free else {**waive, **labels})) == _WAIVE:
            return
        newcomer = newcomers[kind]
        leaver = None if kind in free else _who_makes_way(play, moment, warband, newcomer, labels[kind])
        if (kind in free or leaver) and _succeeds(play, moment, self.penalties[kind], labels[kind]):
            self.work(scope, moment, lambda step: step.admit(scope, moment, newcomer, leaver, self.penalties))

    def admit(
        self, scope: Playing, moment: Prepared, newcomer: Member, leaver: Member | None, offered: Container[str]
    ) -> None:
        """The die may have opened a choice of creatures that were not `offered` before it was rolled."""
        play, caster, content = scope.world, moment.user, scope.world.content
        warband = enlisting.roster_of(play, caster.owner or "")
        fresh = [named_recruit(content[kind], warband, content) for kind in self.penalties if kind not in offered]
        if able := {each.profile: each for each in fresh if has_room(warband, each, content, leaver)}:
            able |= {newcomer.profile: newcomer} if newcomer.profile in self.penalties else {}
            newcomer = able[_choose(play, moment, {kind: content[kind].name for kind in able})]
        if self.bond:
            newcomer.effects, newcomer.master = [self.bond], caster.kind
        standing = {piece.id for piece in figures(play)}
        enlisting.join(play, caster, newcomer, leaver)
        for piece in [each for each in figures(play) if each.id not in standing]:
            perform(self.do, scope.about(piece))


def _who_makes_way(play: Play, moment: Prepared, warband: Warband, newcomer: Member, label: str) -> Member | None:
    able = [each for each in warband.soldiers if has_room(warband, newcomer, play.content, each)]
    names = {f"soldier-{number}": each.name for number, each in enumerate(able)}
    shown = {key: described(warband, name, play.content) for key, name in names.items()}
    key = _choose(play, moment, {_WAIVE: text_key("frostgrave.nobody-dont-cast-it")} | shown, label)
    return None if key == _WAIVE else warband.named(names[key])


def _succeeds(play: Play, moment: Invocation, penalty: int = 0, making: str = "") -> bool:
    caster, name = moment.user, play.content[moment.entry].name
    if isinstance(moment, Prepared) and moment.from_scroll:
        scrolls.use_up(play, caster, moment.entry)
        play.emit(SpellRolled(caster=caster.ref, spell=name, roll=None, needed=0, cast=True, before_game=True))
        return True
    roll = casting_bonus(play, moment).plus(making, -penalty).on(play.roll("casting", D20))
    needed = counted(caster, SPELL)[moment.entry]
    roll = power_out_of_game(play, moment, roll, needed)
    cast = roll.total >= needed
    play.emit(SpellRolled(caster=caster.ref, spell=name, roll=roll, needed=needed, cast=cast, before_game=True))
    play.announce(Practised(piece=caster))
    moment.face, moment.failed = int(roll.base), not cast
    play.invoke(moment.entry, Attempted(**vars(moment)))
    return cast


def _choose(play: Play, moment: Invocation, choices: Mapping[str, Text], newcomer: str = "") -> str:
    """Ask for one of the `choices`, of which the first is the sensible one.

    With a `newcomer`, the choice is of who makes way for it.
    """
    facts = {"about": play.content[moment.entry].name, "newcomer": newcomer}
    question = Question(
        topic=PREPARING.name,
        choices=dict(choices),
        sensible=next(iter(choices)),
        subject=moment.user.ref,
        facts={**facts},
    )
    return play.ask(moment.user.controller if moment.attended else None, question)
