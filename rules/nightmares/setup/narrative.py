"""The Narrative Scene: its four roll tables, the Challenges, and the Connections and Favors that Hunters can use."""

from fractions import Fraction
from typing import Literal

from rules.core.model.tally import Tally
from rules.core.model.text_keys import text_key
from rules.core.state.pieces import Piece
from rules.nightmares.battle.damage import armour
from rules.nightmares.battle.rolls import doing, plain_chance, plain_roll
from rules.nightmares.events import ChallengeDecided, ChallengeRolled, SceneSet, StringPulled
from rules.nightmares.profiles import ATTRIBUTES, Attribute, Challenge, Organisation
from rules.nightmares.setup.deployment import deploy
from rules.nightmares.state import HUNTER, Deployment, Hunter, Phase, Play, Setting, View
from rules.nightmares.topics import FAVORS, agrees

NETWORK_FAVORS = 4


def set_scene(context: Play) -> None:
    """Roll the Incident's setting. An Incident that is fought again keeps its setting and its deployment."""
    state, content, case = context.state, context.content, context.state.crew.case

    def rolled(kind: str, sides: int) -> str:
        return content.rolled(kind, context.roll(kind, sides)).id

    case.mystery = case.mystery or rolled("mystery", 4)
    state.setting = case.setting or Setting(
        district=rolled("district", 6), organisation=rolled("organisation", 6), time=rolled("time", 4)
    )
    state.phase = Phase.SCENE
    context.emit(
        SceneSet(
            incident=state.incident,
            mystery=content[case.mystery].name,
            mystery_text=content[case.mystery].text,
            family=content[state.family].name,
            district=content[state.setting.district].name,
            organisation=content[state.setting.organisation].name,
            time=content[state.setting.time].name,
            again=case.deployment is not None,
        )
    )
    if case.deployment:
        deploy(context, case.deployment)


def open_challenges(world: View) -> dict[Attribute, str]:
    """Each method that is still unused, with what it would mean in this district."""
    district = world.state.setting.district if world.state.setting else None
    texts = {
        challenge.attribute: entry.text
        for entry in world.content.of_kind("challenge")
        if (challenge := world.content.profile(entry.id, Challenge)).district == district
    }
    return {each: texts.get(each, "") for each in ATTRIBUTES if each not in world.state.challenges}


def _bonus(world: View, hunter: Piece, attribute: Attribute) -> Tally:
    gear = Tally().plus(text_key("nightmares.gear"), -armour(world, hunter) * world.state.options.armour_penalty)
    return world.tally("scene", doing(hunter, attribute), gear)


def _die(hunter: Piece, attribute: Attribute) -> int:
    return max(2, int(hunter.stats.get(attribute, 6)))


def winning_chance(world: View, attribute: Attribute) -> Fraction:
    """The chance of winning a Challenge with this attribute, before any Connection or Favor."""
    margins = {0: Fraction(1)}
    for hunter in world.in_play(HUNTER):
        passes = plain_chance(world, _die(hunter, attribute), _bonus(world, hunter, attribute))
        reachable = {margin + step for margin in margins for step in (1, -1)}
        margins = {m: margins.get(m - 1, 0) * passes + margins.get(m + 1, 0) * (1 - passes) for m in reachable}
    return sum((chance for margin, chance in margins.items() if margin > 0), Fraction(0))


def tackle(context: Play, attribute: Attribute) -> None:
    hunters = context.in_play(HUNTER)
    rolls = tuple(
        plain_roll(context, "scene", _die(each, attribute), _bonus(context, each, attribute)) for each in hunters
    )
    text = open_challenges(context)[attribute]
    for audience in dict.fromkeys(hunter.seen_by for hunter in hunters):
        seen = [(hunter.name, roll) for hunter, roll in zip(hunters, rolls, strict=True) if hunter.seen_by == audience]
        names, shown = zip(*seen, strict=True)
        context.emit(ChallengeRolled(attribute=attribute, text=text, names=names, rolls=shown), to=audience)
    margin = sum(1 if roll.success else -1 for roll in rolls)
    margin += 2 * _use_connections_and_favors(context, margin)
    _decide(context, attribute, (margin > 0) - (margin < 0))


def _use_connections_and_favors(context: Play, margin: int) -> int:
    """Turn just enough failed dice to better the result: Connections first, since they cost nothing."""
    state, setting = context.state, context.state.setting
    if setting is None or margin > 0:
        return 0
    locals_ = [each for each in context.in_play(HUNTER) if state.record(each.id).connection == setting.district]
    favors = [owed for owed in _favors(context) if owed[2] == setting.organisation or _reach(context, owed[2]).anywhere]
    favors.sort(key=lambda owed: owed[2] != setting.organisation)
    for needed in dict.fromkeys((-margin // 2 + 1, (1 - margin) // 2)):
        bought = max(0, needed - len(locals_))
        if needed and bought <= len(favors) and (not bought or agrees(context, favors[0][0], FAVORS, str(bought))):
            for local in locals_[:needed]:
                state.note(local.id).connection = None
                _tell(context, local, "connection", setting.district)
            for piece, hunter, organisation in favors[:bought]:
                hunter.favors.remove(organisation)
                _tell(context, piece, "favor", organisation)
            return needed
    return 0


def _tell(context: Play, hunter: Piece, how: Literal["connection", "favor"], source: str) -> None:
    context.emit(StringPulled(name=hunter.name, how=how, source=context.content[source].name), to=hunter.seen_by)


def _reach(world: View, organisation: str) -> Organisation:
    return world.content.profile(organisation, Organisation)


def _favors(world: View) -> list[tuple[Piece, Hunter, str]]:
    members = [(piece, world.state.record(piece.id).member) for piece in world.in_play(HUNTER)]
    sheets = [(piece, world.state.crew.hunters[member]) for piece, member in members if member is not None]
    return [(piece, hunter, organisation) for piece, hunter in sheets for organisation in hunter.favors]


def network_favors(world: View) -> list[tuple[Piece, Hunter, str]]:
    return [owed for owed in _favors(world) if _reach(world, owed[2]).network]


def call_network(context: Play, attribute: Attribute) -> None:
    for _, hunter, organisation in network_favors(context)[:NETWORK_FAVORS]:
        hunter.favors.remove(organisation)
    context.state.crew.case.network_used = True
    _decide(context, attribute, 1, by_network=True)


def _decide(context: Play, attribute: Attribute, result: int, *, by_network: bool = False) -> None:
    state = context.state
    state.challenges[attribute] = result
    context.emit(ChallengeDecided(result=result, by_network=by_network))
    three = state.options.three_challenges
    if len(state.challenges) >= 2 + three:
        net = sum(state.challenges.values())
        decisive = Deployment.ADVANTAGE if net > 0 else Deployment.COMPLICATIONS
        deploy(context, decisive if abs(net) > three else Deployment.STANDARD)
