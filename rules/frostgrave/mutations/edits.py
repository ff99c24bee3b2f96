"""The GM giving a figure a mutation, or taking one away."""

from functools import partial
from typing import Any

from rules.core.edits.gm_view import announce, gm_piece
from rules.core.game.actions import Edit
from rules.core.game.definition import Game
from rules.core.language.lasting import ACTIVE
from rules.core.model.refusals import OverLimit, Refusal
from rules.core.model.text_keys import text_key
from rules.core.state.effect import Effect
from rules.core.state.events import Event
from rules.core.state.pieces import Ref
from rules.frostgrave.figures import FIGURES, MUTATION
from rules.frostgrave.mutations.lookup import MOST_MUTATIONS
from rules.frostgrave.mutations.table import roll_mutation, suits
from rules.frostgrave.state import Play


class FigureMutated(Event, tag="frostgrave.figure_mutated"):
    """A figure has gained a mutation. With no `text`, the roll just before it has said what it does."""

    piece: Ref
    name: str
    text: str = ""


class MutationLost(Event, tag="frostgrave.mutation_lost"):
    piece: Ref
    name: str


class MutationBorne(Refusal):
    """The figure has the mutation already, or if not `borne`, lacks it."""

    figure: str
    name: str
    borne: bool


class Mutate(Edit, tag="frostgrave.mutate"):
    """The GM gives a figure a mutation. `mutation` is an entry's id. With none, the game's dice choose."""

    target: str
    mutation: str = ""

    def change(self, game: Game[Any], context: Play) -> None:
        piece = gm_piece(game, context, self.target, *FIGURES)
        taken = {held.entry.id for held in context.effects_on(piece) if held.entry.kind == MUTATION}
        if self.mutation in taken:
            raise MutationBorne(piece.name, context.content[self.mutation].name, borne=True)
        if len(taken) >= MOST_MUTATIONS:
            raise OverLimit(text_key("frostgrave.mutations-on-one-figure"), MOST_MUTATIONS)
        suited = partial(suits, context, piece)
        entry = context.content[self.mutation] if self.mutation else roll_mutation(context, taken, suited)
        context.add_effect(Effect(definition=entry.id), piece, quiet=True)
        announce(context, FigureMutated(piece=piece.ref, name=entry.name, text=entry.text if self.mutation else ""))


class Unmutate(Edit, tag="frostgrave.unmutate"):
    """The GM takes a mutation away. Whatever the mutation has laid on its bearer for this game goes with it."""

    target: str
    mutation: str

    def change(self, game: Game[Any], context: Play) -> None:
        piece = gm_piece(game, context, self.target, *FIGURES)
        name = (
            context.content[self.mutation].name
            if self.mutation in context.content
            else context.content.word("frostgrave.unknown-mutation")
        )
        if not piece.effect(self.mutation):
            raise MutationBorne(piece.name, name, borne=False)
        announce(context, MutationLost(piece=piece.ref, name=name))
        for held in context.effects_on(piece)[::-1]:
            if held.effect.definition in (self.mutation, self.mutation + ACTIVE):
                context.end_effect(held, quiet=True)
