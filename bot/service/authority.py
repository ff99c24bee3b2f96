"""Who may do what: every question of permission, and of who may read a secret, is answered here.

Nothing here reads the database or Discord. `manages` means that the person has Manage Server.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence

from bot.service.gm.notices import NotYourFlag
from bot.service.notices import NoGameHere, NotYourButton, StaleButton
from bot.service.rosters.notices import NotRosterOwner
from bot.store.campaigns import Campaign
from bot.store.log import Logged
from bot.store.rosters import Kept, Owner
from bot.store.rulings import Ruling
from bot.store.table import Person, Status, Table
from rules.core.edits.notices import GmGavePiece, GmHid, GmPlaced
from rules.core.engine.undo import Trace
from rules.core.model.base import GM, Audience, PieceId, SeatId
from rules.core.model.refusals import Refusal
from rules.core.state.events import Told
from rules.core.state.game_state import GameState
from rules.core.state.views import concealed

UNNAMED = "GM"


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


def require_self_or_gm(campaign: Campaign, whose: int, user_id: int, *, manages: bool) -> None:
    """For a member's place in a campaign, their journal entries and their requests."""
    if whose != user_id:
        require_campaign_gm(campaign, user_id, manages=manages)


def campaign_gms_at(table: Table, gm_ids: Iterable[int], asker: Person | None) -> list[Person]:
    """The GMs of a campaign's game are the campaign's, as they are now. It keeps no names, so the table lends them."""
    met = (*(tenure.person for tenure in table.tenures), *table.gms, asker)
    known = {person.id: person for person in met if person and person.name != UNNAMED}
    return [known.get(user_id, Person(id=user_id, name=UNNAMED)) for user_id in gm_ids]


def rulings_in_force(rulings: Iterable[Ruling], campaign: Campaign | None) -> list[Ruling]:
    """Anybody can rule for the server from a game of their own, so a campaign hears only its own GMs."""
    return [each for each in rulings if campaign is None or each.campaign_id or each.user_id in campaign.gms]


# Rosters


def may_use_roster(kept: Kept, who: Owner, teams: Collection[int]) -> bool:
    """`teams` are the rosters of the co-op teams that they play in."""
    return kept.owner == who or kept.id in teams


def require_roster_owner(kept: Kept, who: Owner) -> None:
    if kept.owner != who:
        raise NotRosterOwner(kept.name, kept.owner.user_id)


# Games


def require_here(table: Table, user_id: int, guild_id: int | None, channel_id: int | None) -> None:
    """A game is reached only from its channel, and a private sitting only by its player."""
    own_sitting = table.seats_of(user_id) and table.guild_id == guild_id
    if not (table.channel_id == channel_id if table.channel_id else own_sitting):
        raise NoGameHere


def seat_for_button(table: Table, own_seats: Sequence[SeatId], prompts: Mapping[SeatId, int]) -> SeatId:
    """A button is for the seats in `prompts`, and for each only until it has answered that prompt."""
    mine = [seat for seat in own_seats if seat in prompts]
    if not mine:
        raise NotYourButton(next(iter(prompts)))
    for seat in mine:
        if prompts[seat] == table.desk.prompts.get(seat, 0):
            return seat
    raise StaleButton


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


def require_mover(table: Table, person: Person | None, *, in_campaign: bool, manages: bool, stranded: bool) -> None:
    """A server's managers may move a game that has lost its channel."""
    if not (manages and stranded):
        require_gm(table, person, in_campaign=in_campaign)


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


def whose_play(
    table: Table, user_id: int | None, steps: Sequence[Trace], ordered: Collection[SeatId]
) -> list[tuple[SeatId, int]]:
    """Those of these steps that are somebody else's, each with that person's seat at the time.

    `ordered` are the seats whose written orders ran in them. Anything else that a GM did for a seat is the GM's.
    """
    # A GM who plays also sets off other seats' moves, as any player does.
    playing = {step.author for step in steps if step.author and step.by in table.seats_of(step.author)}
    theirs = []
    for step in steps:
        held = table.seats_held_at(step.author, step.number) if step.author else set()
        if step.by == GM:
            # Players who call a game between them do so in the GM's name.
            if step.author != user_id or (GM in held and not table.is_gm(step.author or 0)):
                theirs += [(seat, step.number) for seat in ({GM} if GM in held else held or {GM})]
        elif step.by and (player := table.holder_at(step.by, step.number)):
            if player.id != user_id and (step.by in ordered or step.author != user_id):
                theirs.append((step.by, step.number))
            elif GM in held and step.by not in ordered and step.author not in (user_id, *playing):
                theirs.append((GM, step.number))
    return theirs


def require_own_flag(table: Table, flagger: SeatId, own_seats: Collection[SeatId]) -> None:
    """Any player may withdraw a flag whose player has left, or that has no GM to settle it."""
    if flagger not in own_seats and not (own_seats and not (table.people(flagger) and table.gms)):
        raise NotYourFlag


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


def hidden_by_rivals(table: Table, state: GameState, user_id: int) -> tuple[PieceId, ...]:
    """The pieces that this person may not know of even as a GM."""
    hidden = [piece for piece in state.pieces.values() if piece.seen_by]
    rivals = rivals_of(table, state, user_id) if hidden else set()
    return tuple(piece.id for piece in hidden if rivals.intersection(piece.seen_by or ()))


def hidden_by_own_edits(own_posts: Iterable[Logged]) -> set[PieceId]:
    """A GM may always reveal what they themselves hid, or nobody could."""
    edits = [step for step in own_posts if step.seat == GM and not step.void]
    return {ref.id for step in edits for told in step.record.told if _hides(told) for ref in told.event.refs()}


def _hides(told: Told) -> bool:
    return isinstance(told.event, GmHid | GmPlaced | GmGavePiece)


def secrets_kept(state: GameState, keeper: SeatId, outsider: SeatId) -> set[tuple[str, ...]]:
    """A key for each thing that one viewer sees and the other does not."""
    return concealed(state, outsider) - concealed(state, keeper)
