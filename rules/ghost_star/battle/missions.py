"""Missions: two goals to a card, of which only one can pay."""

from rules.core.model.text_keys import text_key
from rules.core.state.questions import ASK, Question, Topic
from rules.ghost_star.battle.card_effects import Cause, carry_out
from rules.ghost_star.battle.decks import USED_MISSIONS, discard, draw
from rules.ghost_star.events import CardDrawn, MissionCompleted
from rules.ghost_star.profiles import Corner, Goal, MissionCard
from rules.ghost_star.state import Mission, Run, Station

CLAIM = Topic("mission", default=ASK, of_a_figure=False)
_HOLD_OUT = "wait"


def draw_mission(context: Run, corner: Corner) -> None:
    if card := draw(context, corner):
        context.state.missions.append(Mission(card=card))
        context.emit(CardDrawn(name=context.content[card].name, text=context.content[card].text, deck="mission"))


def goals(world: Station, mission: Mission) -> dict[int, Goal]:
    """A Mission's goals that are still open, by their number on the card."""
    printed = enumerate(world.content.profile(mission.card, MissionCard).options, 1)
    return {number: goal for number, goal in printed if number != mission.passed_over}


def mission_due(world: Station) -> Mission | None:
    return next((mission for mission in world.state.missions if _met(world, mission)), None)


def settle_mission(context: Run) -> None:
    mission = mission_due(context)
    if mission is None:
        return
    name, met = context.content[mission.card].name, _met(context, mission)
    choices = {str(number): text_key("ghost-star.claim", goal=goal.says) for number, goal in met.items()}
    if other := next((goal for number, goal in goals(context, mission).items() if number not in met), None):
        choices[_HOLD_OUT] = text_key("ghost-star.wait-for", goal=other.says)
    question = Question(topic=CLAIM.name, choices=choices, sensible=str(max(met)), facts={"name": name})
    answer = context.ask(context.state.seats[0], question)
    if answer == _HOLD_OUT:
        (mission.passed_over,) = met
        return
    context.state.missions.remove(mission)
    discard(context, USED_MISSIONS, mission.card)
    context.emit(MissionCompleted(name=name, says=met[int(answer)].says))
    carry_out(context, met[int(answer)].reward, Cause("gift", name))


def _met(world: Station, mission: Mission) -> dict[int, Goal]:
    return {n: goal for n, goal in goals(world, mission).items() if mission.progress.get(goal.deed, 0) >= goal.target}
