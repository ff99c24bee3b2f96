"""What every game must satisfy. A game's own tests call these."""

import re
from random import Random

from bot.registry import family, presenter_for, wording_for
from data.loader import load_content
from renderers.presenter import Viewpoint
from rules.core.engine.snapshot import Snapshot
from rules.core.game.content_check import RuleChecker, check_content
from rules.core.game.definition import CALLED
from rules.core.game.likely_actions import likely_actions
from rules.core.game.scratch import scratch, scratch_dice
from rules.core.model.base import PUBLIC, kind_of
from rules.core.model.refusals import Refusal
from rules.core.offers.listing import completions, open_offers
from rules.core.simulation.playing import play_game
from rules.core.state.events import Event


def settled_checker(game, content):
    """A checker that has read all the content, and so knows the names that it makes up."""
    checker = RuleChecker(game, content)
    for entry in content.entries:
        checker.check_entry(entry)
    checker.settle()
    return checker


def assert_complete(game):
    """Its content is understood, all that it can say has wording, and its ready rosters are legal."""
    content, words = load_content(family(game.id)), wording_for(game.id)
    if game.id == family(game.id):  # A workshop lacks the battle's actions.
        check_content(game, content)
    package = type(game).__module__.split(".")[:2]
    own = [cls for cls in (*_leaves(Event), *_leaves(Refusal)) if cls.__module__.split(".")[:2] == package]
    macros = [getattr(cls, "tag", "").partition(".")[2] or kind_of(cls) for cls in own] + ["how_to_play"]
    macros += [f"option_{name}" for name in game.options_type.model_fields]
    macros += [f"{prefix}_{topic.name}" for topic in game.topics for prefix in ("question", "topic")]
    assert [macro for macro in macros if not words.can_say(macro)] == []
    for roster in [*game.rosters.ready(content), game.rosters.random(content, Random(1))] if game.rosters else ():
        assert not game.rosters.problems(roster, content)
        written = game.rosters.write(roster, content)
        assert game.rosters.write(game.rosters.read(written, content, roster.name), content) == written
        assert presenter_for(game.id).roster_cards(roster, content, {})


def assert_plays(game, policy, seed, **options):
    """A whole game ends, with every step worded, and every tenth stored, shown, listed and reconciled."""
    content, words, presenter = load_content(family(game.id)), wording_for(game.id), presenter_for(game.id)

    stored = []

    def watch(referee, step):
        for told in step.told:
            assert "text_key" not in words.event(told.event)
            assert type(told).model_validate_json(told.model_dump_json()) == told
        assert all(re.fullmatch(r"[a-z0-9_-]+", die.purpose) for die in step.dice), step.dice
        for question in referee.questions.values():
            assert words.say(f"question_{question.topic}", question)
        if step.number % 10 == 1:
            stored.append((step.after, step.after.to_json(game)))
            assert Snapshot.from_json(game, stored[-1][1]).state == step.after.state
            _look(game, referee, words, presenter, [told.event for told in step.told])

    players = options.pop("players", None)
    played = play_game(game, content, Random(seed), policy, options, players, watch)
    assert played.referee.state.outcome
    assert all(snapshot.to_json(game) == text for snapshot, text in stored), "an earlier position has been changed"
    return played


def _look(game, referee, words, presenter, events):
    view = referee.view(PUBLIC)
    words.say_or("status", "", view)
    viewpoint = Viewpoint(view, events)
    if view.state.board:
        presenter.scene(viewpoint)
    for piece in view.in_play():
        presenter.card(viewpoint, piece)
    if referee.questions or referee.state.outcome:
        return
    for seat in referee.state.seats:
        for offer in open_offers(game, referee.view(seat), seat):
            if bound := next(completions(offer), None):
                bound.forecast()
                bound.phrases()
    for seat in [seat for seat in referee.waiting_on() if seat in referee.state.seats][:1]:
        still = referee.view(seat)
        buttons = [likely_actions(game, world, seat, 8) for world in (still, game.world(still.state, still.content))]
        assert [bound.order for bound in buttons[0]] == [bound.order for bound in buttons[1]]
    context = scratch(game, referee.content, referee.state, scratch_dice(Random(0)))
    if victim := next(iter(context.on_board()[referee.own_state.version % 7 :]), None):
        context.delete(victim)
    game.reconcile(context)
    game.next_task(context)
    for seat in context.state.seats:
        game.actors(context, seat)
    assert game.outcome(context, CALLED).ending == CALLED


def _leaves(cls):
    return [leaf for child in cls.__subclasses__() for leaf in (_leaves(child) or [child])]
