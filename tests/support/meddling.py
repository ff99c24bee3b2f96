"""Random GM edits of every kind among random play. Anything but a refusal of the edit is a fault."""

from contextlib import suppress
from functools import partial
from random import Random

from bot.registry import game_for, presenter_for
from data.loader import load_content
from renderers.presenter import Viewpoint
from rules.core.edits.effects import (
    MAX_MODIFIER,
    AddEffect,
    AddModifier,
    Lasting,
    RemoveEffect,
    effect_entries,
    modifiable,
    removable,
)
from rules.core.edits.pieces import (
    MAX_AT_ONCE,
    Arrival,
    HidePiece,
    MovePiece,
    PlacePieces,
    RemovePiece,
    RevealPiece,
)
from rules.core.edits.placeable import placeables
from rules.core.edits.terrain import MAX_HEIGHT, AddTerrain, EditTerrain, RemoveTerrain, TerrainDescription
from rules.core.edits.values import GivePiece, SetGameNumber, SetValue, settings_of
from rules.core.engine.flow import MOST_STEPS, advance
from rules.core.engine.gm_play import force_next_phase
from rules.core.engine.snapshot import Snapshot
from rules.core.engine.stand_in import play_sensibly
from rules.core.game.actions import Conclude
from rules.core.game.definition import CALLED
from rules.core.game.likely_actions import likely_actions
from rules.core.game.options import read_options
from rules.core.geometry.board import MAX_TERRAIN, Look, Tag, Terrain
from rules.core.geometry.shapes import rectangle
from rules.core.model.base import GM, PUBLIC, sees
from rules.core.model.ranges import field_ranges
from rules.core.model.refusals import OverLimit, Refusal
from rules.core.offers.listing import completions, open_offers
from rules.core.simulation.playing import act_at_random
from rules.core.state.events import GmChangedSomething
from rules.core.state.pieces import MAX_PIECES, Piece
from tests.support.playtest import Playtest

SECRET = "Zzyzx"
"""The name of every piece that is placed hidden."""

_STATUSES = {
    "frostgrave": ("summoned", "lure"),
    "ghost-front": ("stunned", "coming-round", "paranoid", "broken", "unstable", "panicked", "fading"),
    "nightmares": ("acting", "acted", "waiting", "down", "prone", "closed", "drained", "finished"),
    "ghost-legions": ("activated",),
    "ghost-star": ("engaged", "poised", "ambushing", "summoned"),
}
_WILD_NUMBERS = (-99_999, -3, 0, 1, 2.5, 4000, 99_999)


def fill_board(play, spare=0):
    """With markers, until there is room for `spare` more pieces."""
    with play.arrange() as context:
        for number in range(context.spare_pieces - spare):
            filler = Piece(id=f"filler-{number}", kind="marker", name=f"Filler {number}")
            context.state.pieces[filler.id] = filler


def fill_terrain(play):
    with play.arrange() as context:
        board, outline = context.board, rectangle((0.2, 0.2), 0.2, 0.2)
        numbers = range(MAX_TERRAIN - len(board.terrain))
        fillers = [Terrain(id=f"filler-{n}", name=f"Filler {n}", look=Look.MUD, outline=outline) for n in numbers]
        context.state.board = board.with_terrain([*board.terrain, *fillers])


class Meddler:
    def __init__(self, game_id, seed):
        self.game, self.rng, self.made = game_for(game_id), Random(seed), []
        game, rng = self.game, self.rng
        options = {}
        with suppress(Refusal):
            wanted = {**game.random_options(rng), **self._extreme_options()}
            options = read_options(game, wanted).model_dump(exclude_unset=True)
        fewest, most = game.seating_in(load_content(game_id), read_options(game, options))
        self.play = Playtest(game).begin(min(most, fewest + rng.randint(0, 1)), seed=seed, **options)
        self.referee = self.play.referee

    def run(self, turns):
        """A turn is an edit or two, a look at all that people would be shown, and a few actions.

        Returns the edits that were accepted.
        """
        play, rng = self.play, self.rng
        if play.state.board and not self.referee.questions and rng.random() < 0.25:
            fill_board(play, spare=rng.randint(0, 2))
            fill_terrain(play)
        if rng.random() < 0.4:
            self._stage_a_brawl()
        for piece in self._some(self.referee.world.on_board(), 8 * (rng.random() < 0.2)):
            self._unless_over(partial(self._edit, HidePiece(piece=piece.handle)))
        for _ in range(turns):
            for _ in range(rng.randint(1, 3)):
                self._unless_over(self._edit)
            self._unless_over(self._look)
            for _ in range(rng.randint(1, 4)):
                self._unless_over(self._move_on)
        self._unless_over(lambda: self.referee.edit(Conclude(ending=CALLED)))
        return self.made

    def _stage_a_brawl(self):
        """Most effects act only in a fight, which random edits seldom bring about."""
        referee, rng = self.referee, self.rng
        for _ in range(3):
            if not referee.state.round:
                self._unless_over(partial(force_next_phase, referee, sensibly=True))
        known = [each.entry for each in placeables(self.game, referee.content) if each.entry]
        for piece in self._some([piece for piece in referee.world.on_board() if piece.owner], 3 * bool(known)):
            arrival = Arrival(what=rng.choice(known).id, at=piece.handle)
            self._unless_over(partial(self._edit, PlacePieces(arrival=arrival)))
        figures = [piece for piece in referee.world.in_play() if piece.side]
        for entry in self._some(effect_entries(referee.world), 25 * bool(figures)):
            self._unless_over(partial(self._edit, AddEffect(name=entry.id, piece=rng.choice(figures).handle)))

    def _unless_over(self, do):
        referee = self.referee
        if referee.state.outcome:
            return
        do()
        assert advance(referee), "the game runs on by itself for ever"
        assert referee.state.outcome or referee.waiting_on(), "nobody can act"
        assert sum(not piece.out for piece in referee.state.pieces.values()) <= MAX_PIECES
        steps, referee.steps = referee.steps, []
        assert len(steps) < MOST_STEPS, "the automatic player gets nowhere"
        for step in steps:
            lines = [(told, self.play.words.event(told.event)) for told in step.told]
            public = [(told.event, line) for told, line in lines if told.audience is None]
            assert not any(SECRET in line for _, line in public), public
            if any(isinstance(event, GmChangedSomething) for event, _ in public) and not step.after.state.outcome:
                assert len(public) == 1, public

    def _edit(self, edit=None):
        self.referee.settle()
        if self.referee.state.outcome:
            return
        edit = edit or self._any_edit()
        try:
            self.referee.edit(edit)
            self.made.append(edit)
        except Refusal as refusal:
            self.play.words.refusal(refusal)

    def _move_on(self):
        referee, rng = self.referee, self.rng
        seat, way = rng.choice(referee.waiting_on()), rng.random()
        if question := referee.questions.get(seat):
            assert SECRET not in self.play.words.say(f"question_{question.topic}", question) or self._knows(seat)
            referee.answer(seat, rng.choice(list(question.choices)))
        elif way < 0.2:
            force_next_phase(referee, sensibly=way < 0.05)
        elif way < 0.6:
            play_sensibly(referee, seat, self.game.actors(referee.world, seat))
        else:
            # On a board that hidden pieces have filled, a token is offered to a player and then refused.
            with suppress(*[OverLimit] * (self.game.id == "freeform")):
                act_at_random(referee, seat, rng)

    def _knows(self, seat):
        return any(SECRET in piece.name and sees(seat, piece.seen_by) for piece in self.referee.state.pieces.values())

    def _look(self):
        game, referee, words, presenter = self.game, self.referee, self.play.words, presenter_for(self.game.id)
        assert Snapshot.from_json(game, referee.snapshot.to_json(game)).state == referee.state
        for viewer in (GM, PUBLIC):
            view = referee.view(viewer)
            words.say_or("status", "", view)
            assert not view.state.board or presenter.scene(Viewpoint(view))
        for piece in self._some(view.in_play(), 3):
            presenter.card(Viewpoint(view), piece)
        for seat in () if referee.questions else referee.waiting_on()[:1]:
            view = referee.view(seat)
            words.say_or("hint", "", view, seat)
            offers = open_offers(game, view, seat, self._some(game.actors(view, seat), 2))
            firsts = filter(None, (next(completions(offer), None) for offer in offers))
            for bound in (*likely_actions(game, view, seat, 4), *firsts):
                bound.forecast()
                bound.phrases()

    def _some(self, things, count):
        return self.rng.sample(list(things), min(count, len(things)))

    def _extreme_options(self):
        fields = self.game.options_type.model_fields.items()
        ends = {name: [getattr(m, "ge", getattr(m, "le", None)) for m in field.metadata] for name, field in fields}
        ends = {
            name: values for name, values in ends.items() if values and None not in values and name != "round_limit"
        }
        return {name: self.rng.choice(values) for name, values in ends.items() if self.rng.random() < 0.3}

    def _number(self, allowed):
        ends = (allowed.least, allowed.most, allowed.nearest(self.rng.uniform(allowed.least, allowed.most)))
        return self.rng.choice((*ends, *ends, self.rng.choice(_WILD_NUMBERS)))

    def _amount(self, allowed):
        number = self._number(allowed)
        return self.rng.choice((f"={number}", f"={number}", f"={number}/{abs(int(number))}", "+3", "-2"))

    def _any_edit(self):
        game, rng, view = self.game, self.rng, self.referee.view(GM)
        pieces = [piece for piece in view.state.pieces.values() if not piece.id.startswith("filler")]
        hidden = [piece for piece in pieces if piece.seen_by]
        piece = rng.choice(hidden if hidden and rng.random() < 0.2 else pieces) if pieces else None
        name, owner = piece and piece.handle, rng.choice([None, None, *view.state.seats])
        square = f"{rng.choice('ABCDEFGHIJKL')}{rng.randint(1, 12)}"
        where = rng.choice(pieces).handle if pieces and rng.random() < 0.6 else square
        number, allowed = rng.choice(list(field_ranges(game.state_type).items()))
        edits = [SetGameNumber(name=number, to=self._amount(allowed)), self._placing(view, where, owner)]
        edits += [self._landscaping(view, where)]
        bearer, lasting = rng.choice([name, name, name, None]), rng.choice(list(Lasting))
        if known := effect_entries(view):
            kind = rng.choice(sorted({entry.kind for entry in known}))
            entry = rng.choice([entry for entry in known if entry.kind == kind])
            edits += [AddEffect(name=entry.id, piece=bearer, lasting=lasting, hidden=rng.random() < 0.2)] * 3
        if values := modifiable(game, piece):
            amount = rng.choice((-MAX_MODIFIER, -2, 1, MAX_MODIFIER))
            edits += [AddModifier(value=rng.choice(values), amount=amount, piece=bearer, lasting=lasting)] * 2
        for held in self._some(removable(view, bearer and piece), 1):
            edits.append(RemoveEffect(name=held.entry.name, piece=bearer))
        if piece:
            edits += [MovePiece(piece=name, to=where), *[self._setting(piece)] * 3]
            unveiling = RevealPiece(piece=name) if piece.seen_by and SECRET not in piece.name else HidePiece(piece=name)
            edits.append(rng.choice([RemovePiece(piece=name), GivePiece(piece=name, owner=owner), unveiling]))
            edits += [verb(name) for verb in game.gm_verbs.values()]
        return rng.choice(edits)

    def _placing(self, view, where, owner):
        rng, vocabulary = self.rng, self.game.vocabulary
        what = rng.choice([each.key for each in placeables(self.game, view.content)])
        hidden, count = rng.random() < 0.3, rng.choice((1, 1, 1, 1, 2, 3, rng.randint(1, MAX_AT_ONCE)))
        stats = {
            stat: self._number(vocabulary.ranges[stat]) for stat in self._some(vocabulary.ranges, rng.randint(0, 1))
        }
        arrival = Arrival(
            what=what, at=where, name=SECRET * hidden, count=count, hidden=hidden, owner=owner, stats=stats
        )
        return PlacePieces(arrival=arrival)

    def _landscaping(self, view, where):
        rng = self.rng
        form = TerrainDescription(
            look=rng.choice(list(Look)),
            at=where,
            size=rng.choice((None, None, "0.2", "0.2x72", "12x12", "72x72", "72")),
            height=rng.choice((None, None, 0, 0.01, MAX_HEIGHT)),
            rotate=rng.choice((None, 45)),
            tags=rng.choice((None, " ".join(self._some(Tag, 3)))),
        )
        for old in self._some(view.state.board.terrain if view.state.board else (), rng.randint(0, 1)):
            return rng.choice((EditTerrain(terrain=old.id, form=form), RemoveTerrain(terrain=old.id)))
        return AddTerrain(form=form)

    def _setting(self, piece):
        rng, vocabulary = self.rng, self.game.vocabulary
        if rng.random() < 0.25:
            status = rng.choice(_STATUSES.get(self.game.id, ("down",)))
            return SetValue(piece=piece.handle, name=status, to=rng.choice(("on", "on", "off")))
        setting = rng.choice(settings_of(piece))
        name, allowed = setting.typed, vocabulary.stat_range(setting.key)
        if declared := self._some([*vocabulary.counters, *vocabulary.ranges], int(rng.random() < 0.3)):
            entries = self.play.content.of_kind(self.game.counted_kinds.get(declared[0])) or self.play.content.entries
            name = declared[0] + rng.choice(entries).id * declared[0].endswith(":")
        if name not in piece.stats or name in piece.counters:
            allowed = allowed if name.startswith("max ") else vocabulary.counter_range(name)
        return SetValue(piece=piece.handle, name=name, to=self._amount(allowed))
