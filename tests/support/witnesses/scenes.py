"""Frostgrave scenes written as a line of cues, such as `Me bears *; put Foe 0 N Me; Me: hit Foe @17,5`.

`*` is the entry under test, and `@` gives the next dice. Whoever of the `CAST` is named is on the board, and `New` is
the figure that arrived last. A scene expects nothing: it is there to be played with a rule and without it.
"""

import re
from contextlib import suppress

from rules.core.game.actions import Edit
from rules.core.geometry.board import Tag
from rules.core.geometry.space import at
from rules.core.model.refusals import Refusal
from rules.core.offers.intent import Intent
from rules.core.state.effect import Effect
from rules.core.state.questions import ASK
from rules.frostgrave.actions.gm import SpringTrap
from rules.frostgrave.battle.damage import fall
from rules.frostgrave.moments import GameStart, Invoked
from rules.frostgrave.mutations.edits import Mutate
from rules.frostgrave.profiles import STATS
from rules.frostgrave.setup.preparations import prepare
from rules.frostgrave.setup.ruins import MASONRY
from rules.frostgrave.state import Phase, Slot
from tests.support.frostgrave import Figure, block, duel, pool, rough

CAST = {
    each.name: each
    for each in (
        Figure("Me", "thug", 18, 24),
        Figure("Pal", "thug", 21, 24),
        Figure("Bowman", "archer", 14, 26),
        Figure("Mage", "wizard", 22, 27),
        Figure("Foe", "thug", 18, 20, "p2"),
        Figure("Second", "thug", 20.5, 20, "p2"),
        Figure("Archer", "archer", 14, 19, "p2"),
        Figure("Rival", "wizard", 23, 18, "p2"),
        Figure("Beast", "wolf", 12, 23, None),
    )
}
_ROOFED = (*MASONRY, Tag.WALKABLE)
TERRAIN = {
    "Pool": pool(18, 24),
    "Pond": block("Pond", 18, 20, 4, 4, 0, (Tag.WATER,)),
    "Shore": block("Shore", 18, 29, 8, 6, 0, (Tag.WATER,)),
    "Scree": rough(18, 22),
    "Wall": block("Wall", 18, 27, 12, 0.5),
    "Screen": block("Screen", 18, 22, 14, 0.5),
    "Sill": block("Sill", 18, 23.2, 4, 0.4, 0.6),
    "Step": block("Step", 18, 28, 3, 3, 3, _ROOFED),
    "Tower": block("Tower", 18, 24, 3, 3, 7, _ROOFED),
}
_HEADINGS = {"N": (0, -1), "S": (0, 1), "E": (1, 0), "W": (-1, 0)}
_DRESSING = {"is", "bears", "has", "knows", "lost", "carries", "at", *STATS}
_MOST_QUESTIONS = 12


class Happens(Edit, tag="scenes.happens"):
    """What no order brings about."""

    what: str
    to: str = ""
    entry: str = ""
    aim: str = ""

    def change(self, game, context):
        if self.what == "fall":
            fall(context, context.piece(self.to), 6)
        elif self.what == "invoke":
            place = at(*_numbers(self.aim)) if "," in self.aim else None
            other = context.state.pieces.get(self.aim)
            choice = None if place or other else self.aim or None
            aimed = {"other": other, "place": place, "choice": choice, "result": 14}
            context.invoke(self.entry, Invoked(piece=context.piece(self.to), entry=self.entry, **aimed))
        elif self.what == "prepare":
            prepare(context, "p1")
        else:
            context.announce(GameStart())


def is_setting(cue):
    """Whether a cue describes how things stand at the start, wherever it is written."""
    words = cue.split()
    return words[0] in ("with", "treasure", "option", "everywhere") or (words[0] in CAST and words[1] in _DRESSING)


def scenario(scene, entry_id):
    cues = scene.replace("*", entry_id).split("; ")
    figures = {name: each for name, each in CAST.items() if name == "Me" or re.search(rf"\b{name}\b", scene)}
    terrain, tokens, options, everywhere = [], [], {}, []
    for first, *rest in (cue.split() for cue in cues if is_setting(cue)):
        if first == "with":
            terrain.append(TERRAIN[rest[0]])
        elif first == "treasure":
            tokens.append(_numbers(rest[0]))
        elif first == "option":
            options[rest[0]] = rest[1]
        elif first == "everywhere":
            everywhere.append(rest[0])
        else:
            figures[first] = _dressed(figures[first], *rest)
    if TERRAIN["Tower"] in terrain:
        figures["Me"] = figures["Me"].but(z=7)

    def run(play):
        duel(play, *figures.values(), terrain=dict.fromkeys(terrain), tokens=tokens, **options)
        play.state.effects += [Effect(definition=each) for each in everywhere]
        director = _Director(play)
        for cue in cues:
            if not (is_setting(cue) or play.state.outcome):
                director.follow(cue)

    return run


def _numbers(text):
    return tuple(float(each) for each in text.split(","))


def _dressed(figure, how, what=""):
    match how:
        case "is":
            return figure.but(profile=what)
        case "bears":
            return figure.but(what)
        case "has":
            return figure.but(items=(*figure.items, what))
        case "knows":
            return figure.but(spells=(*figure.spells, what))
        case "lost":
            return figure.but(lost=int(what))
        case "health":
            return figure.but(health=int(what))
        case "carries":
            return figure.but(carrying=True)
        case "at":
            return figure.but(**dict(zip("xy", _numbers(what), strict=True)))
    return figure.but(stats=figure.stats | {how: int(what)})


class _Absent(Exception):
    """A cue names a figure that cannot follow it, and is passed over."""


class _Director:
    def __init__(self, play):
        self._play, self._choice = play, None

    def follow(self, cue):
        text, _, dice = cue.partition(" @")
        faces = [int(face) for face in dice.split(",") if face]
        first, *rest = text.split()
        with suppress(_Absent):
            if first.endswith(":"):
                self._order(self._piece(first[:-1]), *rest, faces=faces)
            else:
                getattr(self, f"_{first}")(*rest, **({"faces": faces} if faces else {}))

    def _piece(self, name):
        standing = [piece for piece in self._play.state.pieces.values() if piece.position and piece.side]
        found = standing[-1:] if name == "New" else [piece for piece in standing if piece.name == name]
        if not found:
            raise _Absent
        return found[0]

    def _input(self, give, faces=()):
        """An input, and an answer to each question that it raises."""
        play = self._play
        with suppress(Refusal):
            play._give(give, faces, True)
            for _ in range(_MOST_QUESTIONS):
                for seat, question in list(play.referee.questions.items())[:1]:
                    choices = list(question.choices)
                    choice = question.sensible if self._choice is None else choices[self._choice % len(choices)]
                    play.answer(choice, *play.unused, seat=seat)

    def _order(self, piece, verb, *words, faces):
        play, seat = self._play, piece.controller
        if seat is None:
            raise _Absent
        self._finish_activation(unless=piece.id)
        if piece.id not in [each and each.id for each in play.game.actors(play.world, seat)]:
            self._hand_turn_to(seat)
        text = " ".join(self._piece(word).handle if word == "New" else word for word in words)
        self._input(lambda: play.referee.act(seat, Intent(verb=verb, actor=piece.handle, words=text)), faces)

    def _finish_activation(self, unless=None):
        play = self._play
        if busy := next((play.state.pieces[key] for key in play.state.activations if key != unless), None):
            self._input(lambda: play.referee.act(busy.controller, Intent(verb="done", actor=busy.handle)))

    def _hand_turn_to(self, seat):
        with self._play.arrange() as context:
            state = context.state
            state.phase, state.slots, state.to_come = Phase.SOLDIER, {seat: Slot()}, []
            state.activations, state.active = {}, None

    def _turn(self, faces=()):
        """Everybody holds until the next turn."""
        play = self._play
        self._finish_activation()
        self._hand_turn_to("p1")
        self._input(lambda: play.referee.act("p1", Intent(verb="done")), faces)

    def _afresh(self):
        """Those who have activated may do so again."""
        with self._play.arrange() as context:
            context.state.activated, context.state.activations, context.state.active = [], {}, None

    def _round(self, number):
        with self._play.arrange() as context:
            context.state.round = int(number)

    def _phase(self, name):
        with self._play.arrange() as context:
            context.state.phase = Phase(name)

    def _choosing(self, number):
        """From now on players are asked everything, and take the choice in this place."""
        self._choice = int(number)
        for seat in self._play.state.seats:
            for topic in self._play.game.topics:
                self._play.stand(topic.name, ASK, seat)

    def _put(self, name, gap, heading, beside):
        piece, other, (east, south) = self._piece(name), self._piece(beside), _HEADINGS[heading]
        reach = piece.radius + other.radius + float(gap)
        point = other.position.x + east * reach, other.position.y + south * reach
        if piece is other or not all(0.5 <= each <= 35.5 for each in point):
            raise _Absent
        with self._play.arrange() as context:
            for spot in list(context.board.surfaces(point))[:1]:
                context.piece(piece.id).position = spot

    def _edit(self, edit, faces):
        self._input(lambda: self._play.referee.edit(edit), faces)

    def _grow(self, name, mutation, faces=()):
        self._edit(Mutate(target=self._piece(name).handle, mutation=mutation), faces)

    def _spring(self, name, trap, faces=()):
        self._edit(SpringTrap(target=self._piece(name).handle), [self._play.content[trap].roll[0], *faces])

    def _fall(self, name, faces=()):
        self._edit(Happens(what="fall", to=self._piece(name).id), faces)

    def _invoke(self, name, spell, aim="", faces=()):
        """A spell takes effect as when some rule casts it, whether or not the figure could."""
        aim = self._piece(aim).id if aim in CAST else aim
        self._edit(Happens(what="invoke", to=self._piece(name).id, entry=spell, aim=aim), faces)

    def _give(self, name, entry):
        with self._play.arrange() as context:
            context.piece(self._piece(name).id).effects.append(Effect(definition=entry))

    def _enlist(self, name):
        """The figure is a member of its warband's roster."""
        with self._play.arrange() as context:
            context.state.members[self._piece(name).id] = name

    def _prepare(self, faces=()):
        self._edit(Happens(what="prepare"), faces)

    def _start(self, faces=()):
        self._edit(Happens(what="start"), faces)
