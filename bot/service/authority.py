"""Who may do what: every question of permission, and of who may read a secret, is answered here.

Nothing here reads the database or Discord. `manages` means that the person has Manage Server.
"""

from collections.abc import Collection, Iterable
from typing import TypeVar

from bot.store.campaigns import Campaign
from bot.store.log import Logged
from bot.store.rulings import Ruling
from bot.store.table import Person, Status, Table
from rules.core.events import Told
from rules.core.model import GM, Audience, SeatId
from rules.core.refusals import Refusal
from rules.core.state import GameState
from rules.core.views import concealed, working_copy

S = TypeVar("S", bound=GameState)

_UNNAMED = "GM"


class NotTheGm(Refusal):
    campaign: bool


class NotCampaignGm(Refusal):
    name: str


class NotInCampaign(Refusal):
    name: str
    user_id: int


class ManagersOnly(Refusal):
    pass


class CampaignChoosesGms(Refusal):
    pass


class CampaignChoosesOptions(Refusal):
    options: tuple[str, ...]


class SatOpposite(Refusal):
    user_id: int


class NotYourRuling(Refusal):
    title: str


class BlindRollIsForGm(Refusal):
    in_game: bool


# Campaigns


def runs_campaign(campaign: Campaign, user_id: int, *, manages: bool) -> bool:
    """A server's managers may act as its GMs, so that a campaign outlives them."""
    return manages or user_id in campaign.gms


def require_campaign_gm(campaign: Campaign, user_id: int, *, manages: bool) -> None:
    if not runs_campaign(campaign, user_id, manages=manages):
        raise NotCampaignGm(campaign.name)


def require_member(campaign: Campaign, user_id: int, *, manages: bool) -> None:
    if not (runs_campaign(campaign, user_id, manages=manages) or user_id in campaign.players):
        raise NotInCampaign(campaign.name, user_id)


def campaign_gms_at(table: Table, gm_ids: Iterable[int], asker: Person | None) -> list[Person]:
    """The GMs of a campaign's game are the campaign's, as they are now. It keeps no names, so the table lends them."""
    met = (*(tenure.person for tenure in table.tenures), *table.gms, asker)
    known = {person.id: person for person in met if person and person.name != _UNNAMED}
    return [known.get(user_id, Person(id=user_id, name=_UNNAMED)) for user_id in gm_ids]


def rulings_in_force(rulings: Iterable[Ruling], campaign: Campaign | None) -> list[Ruling]:
    """Anybody can rule for the server from a game of their own, so a campaign hears only its own GMs."""
    return [each for each in rulings if campaign is None or each.campaign_id or each.user_id in campaign.gms]


# Games


def require_gm(table: Table, person: Person | None, *, in_campaign: bool) -> None:
    if person is None or not table.is_gm(person.id):
        raise NotTheGm(in_campaign)


def is_host(table: Table, person: Person | None, *, in_campaign: bool) -> bool:
    """Whether they may see to its lobby and its pinned board. Opening a campaign's game gives that, and no more."""
    return person is not None and (table.is_gm(person.id) or (in_campaign and person.id == table.host))


def require_host(table: Table, person: Person | None, *, in_campaign: bool) -> None:
    if not is_host(table, person, in_campaign=in_campaign):
        raise NotTheGm(in_campaign)


def require_options_open(table: Table, person: Person | None, reserved: Collection[str]) -> None:
    """`reserved` names the changed options that a campaign keeps for its GMs."""
    if reserved and not (person and table.is_gm(person.id)):
        raise CampaignChoosesOptions(tuple(reserved))


def require_own_team(*, in_campaign: bool) -> None:
    if in_campaign:
        raise CampaignChoosesGms


def require_manager(*, manages: bool) -> None:
    if not manages:
        raise ManagersOnly


def require_own_ruling(ruling: Ruling, user_id: int, *, manages: bool) -> None:
    """For a GM of the game. Anybody can be one of those, so the server's rulings are their authors' alone."""
    if not (manages or ruling.campaign_id or ruling.user_id == user_id):
        raise NotYourRuling(ruling.title)


def may_change_roll_table(author: int | None, user_id: int, *, manages: bool) -> bool:
    return manages or author in (None, user_id)


def rivals_of(table: Table, state: GameState, user_id: int) -> set[SeatId]:
    """The seats that oppose one which this person holds or has held."""
    own = table.seats_ever_held(user_id)
    sides = {piece.side for piece in state.pieces.values() if piece.owner in own and piece.side}
    allied = {piece.owner for piece in state.pieces.values() if piece.side in sides}
    return set(state.seats) - own - allied if own else set()


def may_sit(table: Table, state: GameState, user_id: int, seat: SeatId) -> bool:
    """Nobody changes sides: they would bring one side's secrets, and learn the other's."""
    return table.status is Status.LOBBY or seat not in rivals_of(table, state, user_id)


def require_same_side(table: Table, state: GameState, user_id: int, seat: SeatId) -> None:
    if not may_sit(table, state, user_id, seat):
        raise SatOpposite(user_id)


# Secrets


def readable(table: Table, user_id: int | None, step: Logged) -> list[Told]:
    """What one person may read of a step. A secret is theirs if it was told to a seat that they held at the time."""
    if user_id is None:
        return [told for told in step.record.told if told.audience is None]
    held = table.seats_held_at(user_id, step.number)
    others = set(table.seats) - own if (own := table.seats_ever_held(user_id)) else set()
    wrote_it = step.author == user_id and step.record.action is None

    def is_theirs(audience: Audience) -> bool:
        if audience is None or held.intersection(audience) - {GM}:
            return True
        if not audience:
            return wrote_it
        # A GM who plays does not overhear what another GM tells another seat.
        return GM in held and GM in audience and (wrote_it or others.isdisjoint(audience))

    return [told for told in step.record.told if is_theirs(told.audience)]


def require_blind_reader(readers: Collection[int] | None, roller: int, user_id: int, *, manages: bool) -> None:
    """`readers` were the GMs when it was rolled. With no game it is for the server's managers."""
    if not (manages and user_id != roller if readers is None else user_id in readers):
        raise BlindRollIsForGm(in_game=readers is not None)


def without_rivals_secrets(view: S, rivals: Collection[SeatId]) -> S:
    """The GM's view, for a GM who plays: a rival's hidden pieces are hidden from them too."""
    kept = [key for key, piece in view.pieces.items() if not set(piece.seen_by or ()).intersection(rivals)]
    if len(kept) == len(view.pieces):
        return view
    view = working_copy(view)
    view.pieces = {key: view.pieces[key] for key in kept}
    view.active = view.active if view.active in kept else None
    return view


def secrets_kept(state: GameState, keeper: SeatId, outsider: SeatId) -> set[tuple[str, ...]]:
    """A key for each thing that one viewer sees and the other does not."""
    return concealed(state, outsider) - concealed(state, keeper)
