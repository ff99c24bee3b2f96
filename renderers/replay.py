"""Cutting some steps into the beats of a replay. It is given only what the whole channel saw."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, groupby, pairwise
from typing import Any

from renderers.markdown import clip, plain, without_spoilers
from renderers.pictures.replay.reel import Beat, Reel
from renderers.pictures.scene import Scene, Token
from renderers.presenter import Presenter, Viewpoint
from renderers.sides import SIDES
from renderers.story import caption
from renderers.text import Wording
from rules.core.context.world import World
from rules.core.state.events import Attack, Event, Moved, RoundBegan
from rules.core.state.importance import Importance

USUAL_BEATS = 18
"""Routine steps get beats of their own only up to this many in all."""
MOST_BEATS = 40
_LONGEST_SENTENCE = 150


@dataclass(frozen=True)
class PublicStep:
    """A step that still stands. `world` reads the public view after it, which is too slow to do for every step."""

    number: int
    events: Sequence[Event]
    world: Callable[[], World[Any]]

    @property
    def importance(self) -> Importance:
        """Of what it does on the board. A notice that names no piece, such as a seat taken, has none."""
        shown = (event for event in self.events if event.refs() or event.importance > Importance.NOTICE)
        return max((Importance.FALL if e.fallen else e.importance for e in shown), default=Importance.WORKING)


def reel_of(
    presenter: Presenter[Any],
    words: Wording,
    opening: World[Any] | None,
    steps: Sequence[PublicStep],
    uploads: Mapping[str, bytes],
    named: Callable[[str, int], str],
) -> Reel | None:
    """The replay of `steps`, or None if nothing happens on a board. `named` names the seats in text at a step."""
    beats: list[Beat] = []
    crosses: dict[str, Token] = {}
    for run, lead in cut(steps):
        world, events = run[-1].world(), [event for step in run for event in step.events]
        if world.state.board is None:
            continue
        if not beats:
            earliest = chain([opening] if opening else [], (step.world() for step in run))
            first = next(each for each in earliest if each.state.board)
            still = replace(_scene(presenter, Viewpoint(first, (), uploads)), trails=())
            beats.append(Beat(still, plain(words.say("replay_opening"))))
        scene = _only_real_moves(_scene(presenter, Viewpoint(world, events, uploads)), beats[-1].scene, events)
        # A cross stays for the rest of its round.
        earlier = [cross for key, cross in crosses.items() if all(token.id != key for token in scene.tokens)]
        scene = replace(scene, tokens=(*scene.tokens, *earlier))
        over = any(isinstance(event, RoundBegan) for event in events)
        crosses = {} if over else {token.id: token for token in scene.tokens if token.fallen}
        beats.append(Beat(scene, _caption(words, run, lead, named)))
    sides = {str(words.say("side_mark", side)): look for side, look in SIDES.items()}
    return Reel(tuple(beats), sides) if beats else None


def cut(steps: Sequence[PublicStep]) -> list[tuple[Sequence[PublicStep], PublicStep]]:
    """Divides steps into beats, and gives each its leading step.

    The weightiest steps each lead a beat, which takes in the lesser ones since the last. No step is left out.
    """
    weights = [(step.importance, any(isinstance(event, Attack) for event in step.events)) for step in steps]
    candidates = sorted((at for at, weight in enumerate(weights) if weight[0]), key=weights.__getitem__, reverse=True)
    room = min(MOST_BEATS, max(USUAL_BEATS, sum(weight[0].matters for weight in weights)))
    leads: list[int] = []
    for _, same in groupby(candidates, weights.__getitem__):
        equals = list(same)
        count = min(len(equals), room - len(leads))
        leads += [equals[(index + 1) * len(equals) // count - 1] for index in range(count)]
    leads.sort()
    ends = [0, *(lead + 1 for lead in leads[:-1]), len(steps)]
    return [(steps[start:end], steps[lead]) for (start, end), lead in zip(pairwise(ends), leads, strict=False)]


def _caption(words: Wording, run: Sequence[PublicStep], lead: PublicStep, named: Callable[[str, int], str]) -> str:
    """The leading step's sentence, with every objective and fall of the beat."""
    told = [step for step in run if step is lead or step.importance is Importance.OBJECTIVE]
    sentences = [named(clip(without_spoilers(caption(words, s.events)), _LONGEST_SENTENCE), s.number) for s in told]
    events = [event for step in run for event in step.events]
    fallen = {ref.id: ref for event in events if (ref := event.fallen)}
    # A step's sentence tells of one event, so it vouches for a fall only if that was all there was to tell.
    own = [event.fallen for event in lead.events if event.fallen]
    if len(own) == 1 and max(event.importance for event in lead.events) is Importance.FALL:
        del fallen[own[0].id]
    leading = {ref.id for event in lead.events for ref in event.refs()}
    movers = {e.piece.id for e in events if isinstance(e, Moved) and e.importance and e.piece.label} - leading
    rest = plain(words.say("replay_rest", list(fallen.values()), len(movers)))
    return " ".join(" ".join(filter(None, [*dict.fromkeys(sentences), rest])).split())


def _scene(presenter: Presenter[Any], viewpoint: Viewpoint[Any]) -> Scene:
    """A scene without the ticks of those who have acted, which would only distract."""
    scene = presenter.scene(viewpoint)
    return replace(scene, tokens=tuple(replace(token, spent=False) for token in scene.tokens))


def _only_real_moves(scene: Scene, before: Scene, events: Sequence[Event]) -> Scene:
    """A scene without the trail of anything that drifted in an earlier beat."""
    places = {token.id: token.position.point for token in before.tokens}
    moved = {event.piece.id for event in events if isinstance(event, Moved)}
    trails = (trail for trail in scene.trails if trail.mover in moved or places.get(trail.mover) != trail.points[-1])
    return replace(scene, trails=tuple(trails))
