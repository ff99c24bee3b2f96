"""Who may do what: every question of permission, and of who may read a secret, is answered here.

Nothing here reads the database or Discord. `manages` means that the person has Manage Server.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence

from bot.model.campaigns import Campaign
from bot.model.game_record import GameRecord, Person, Status
from bot.model.owner import Owner
from bot.model.rosters import StoredRoster
from bot.model.rulings import Ruling
from bot.service.common.notices import NoGameHere, NotRosterOwner, NotYourButton, NotYourFlag, StaleButton
from bot.store.log import LoggedStep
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
    """Whether somebody may act as a campaign's GM. A server's managers may, so that a campaign outlives its GMs."""
    return manages or user_id in campaign.gms


def require_campaign_gm(campaign: Campaign, user_id: int, *, manages: bool) -> None:
    if not runs_campaign(campaign, user_id, manages=manages):
        raise NotCampaignGm(campaign.name)


def require_member(campaign: Campaign, user_id: int, *, manages: bool) -> None:
    if not (runs_campaign(campaign, user_id, manages=manages) or user_id in campaign.players):
        raise NotInCampaign(campaign.name, user_id)


def require_self_or_gm(campaign: Campaign, whose: int, user_id: int, *, manages: bool) -> None:
    """Refuses all but a member and the GMs, for that member's place in a campaign, journal entries and requests."""
    if whose != user_id:
        require_campaign_gm(campaign, user_id, manages=manages)


def campaign_gms_at(record: GameRecord, gm_ids: Iterable[int], asker: Person | None) -> list[Person]:
    """The GMs of a campaign's game, who are the campaign's as they are now.

    It keeps no names, so the game supplies them.
    """
    met = (*(tenure.person for tenure in record.tenures), *record.gms, asker)
    known = {person.id: person for person in met if person and person.name != UNNAMED}
    return [known.get(user_id, Person(id=user_id, name=UNNAMED)) for user_id in gm_ids]


def rulings_in_force(rulings: Iterable[Ruling], campaign: Campaign | None) -> list[Ruling]:
    """The rulings that apply.

    Anybody can rule for the server from a game of their own, so a campaign hears only its own GMs.
    """
    return [each for each in rulings if campaign is None or each.campaign_id or each.user_id in campaign.gms]


# Rosters


def may_use_roster(stored: StoredRoster, who: Owner, teams: Collection[int]) -> bool:
    """Whether a roster is this person's own or their team's.

    `teams` are the rosters of the co-op teams that they play in.
    """
    return stored.owner == who or stored.id in teams


def require_roster_owner(stored: StoredRoster, who: Owner) -> None:
    if stored.owner != who:
        raise NotRosterOwner(stored.name, stored.owner.user_id)


# Games


def require_here(record: GameRecord, user_id: int, guild_id: int | None, channel_id: int | None) -> None:
    """Refuses to reach a game from outside its channel, or a private sitting for anybody but its player."""
    own_sitting = record.seats_of(user_id) and record.guild_id == guild_id
    if not (record.channel_id == channel_id if record.channel_id else own_sitting):
        raise NoGameHere


def seat_for_button(record: GameRecord, own_seats: Sequence[SeatId], prompts: Mapping[SeatId, int]) -> SeatId:
    """The seat as which this person taps a button.

    A button is for the seats in `prompts`, and for each only until it has answered that prompt.
    """
    mine = [seat for seat in own_seats if seat in prompts]
    if not mine:
        raise NotYourButton(next(iter(prompts)))
    for seat in mine:
        if prompts[seat] == record.referee_state.prompts.get(seat, 0):
            return seat
    raise StaleButton


def require_gm(record: GameRecord, person: Person | None, *, in_campaign: bool) -> None:
    if person is None or not record.is_gm(person.id):
        raise NotTheGm(in_campaign)


def is_host(record: GameRecord, person: Person | None, *, in_campaign: bool) -> bool:
    """Whether they may see to its lobby and its pinned board. Opening a campaign's game gives that, and no more."""
    return person is not None and (record.is_gm(person.id) or (in_campaign and person.id == record.host))


def require_host(record: GameRecord, person: Person | None, *, in_campaign: bool) -> None:
    if not is_host(record, person, in_campaign=in_campaign):
        raise NotTheGm(in_campaign)


def require_options_open(record: GameRecord, person: Person | None, reserved: Collection[str]) -> None:
    """Refuses all but a GM if any option is `reserved`: a changed one that a campaign keeps for its GMs."""
    if reserved and not (person and record.is_gm(person.id)):
        raise CampaignChoosesOptions(tuple(reserved))


def require_own_team(*, in_campaign: bool) -> None:
    if in_campaign:
        raise CampaignChoosesGms


def require_mover(
    record: GameRecord, person: Person | None, *, in_campaign: bool, manages: bool, stranded: bool
) -> None:
    """Refuses somebody who may not move a game to another channel.

    A server's managers may move a game that has lost its channel.
    """
    if not (manages and stranded):
        require_gm(record, person, in_campaign=in_campaign)


def require_manager(*, manages: bool) -> None:
    if not manages:
        raise ManagersOnly


def require_own_ruling(ruling: Ruling, user_id: int, *, manages: bool) -> None:
    """Refuses a GM who may not withdraw a ruling.

    Anybody can be the GM of a game, so the server's rulings are their authors' alone.
    """
    if not (manages or ruling.campaign_id or ruling.user_id == user_id):
        raise NotYourRuling(ruling.title)


def may_change_roll_table(author: int | None, user_id: int, *, manages: bool) -> bool:
    return manages or author in (None, user_id)


def rivals_of(record: GameRecord, state: GameState, user_id: int) -> set[SeatId]:
    """The seats that oppose one which this person holds or has held."""
    own = record.seats_ever_held(user_id)
    sides = {piece.side for piece in state.pieces.values() if piece.owner in own and piece.side}
    allied = {piece.owner for piece in state.pieces.values() if piece.side in sides}
    return set(state.seats) - own - allied if own else set()


def may_sit(record: GameRecord, state: GameState, user_id: int, seat: SeatId) -> bool:
    """Whether a person may take a seat.

    Nobody changes sides: they would bring one side's secrets, and learn the other's.
    """
    return record.status is Status.LOBBY or seat not in rivals_of(record, state, user_id)


def require_same_side(record: GameRecord, state: GameState, user_id: int, seat: SeatId) -> None:
    if not may_sit(record, state, user_id, seat):
        raise SatOpposite(user_id)


def whose_play(
    record: GameRecord, user_id: int | None, steps: Sequence[Trace], ordered: Collection[SeatId]
) -> list[tuple[SeatId, int]]:
    """The steps among these that are somebody else's, each with that person's seat at the time.

    `ordered` are the seats whose written orders ran in them. Anything else that a GM did for a seat is the GM's.
    """
    # A GM who plays also sets off other seats' moves, as any player does.
    playing = {step.author for step in steps if step.author and step.by in record.seats_of(step.author)}
    theirs = []
    for step in steps:
        held = record.seats_held_at(step.author, step.number) if step.author else set()
        if step.by == GM:
            # Players who call a game between them do so in the GM's name.
            if step.author != user_id or (GM in held and not record.is_gm(step.author or 0)):
                theirs += [(seat, step.number) for seat in ({GM} if GM in held else held or {GM})]
        elif step.by and (player := record.holder_at(step.by, step.number)):
            if player.id != user_id and (step.by in ordered or step.author != user_id):
                theirs.append((step.by, step.number))
            elif GM in held and step.by not in ordered and step.author not in (user_id, *playing):
                theirs.append((GM, step.number))
    return theirs


def require_own_flag(record: GameRecord, flagger: SeatId, own_seats: Collection[SeatId]) -> None:
    """Refuses somebody who may not withdraw a flag.

    Any player may withdraw a flag whose player has left, or that has no GM to settle it.
    """
    if flagger not in own_seats and not (own_seats and not (record.people(flagger) and record.gms)):
        raise NotYourFlag


# Secrets


def readable(record: GameRecord, user_id: int | None, step: LoggedStep) -> list[Told]:
    """What one person may read of a step. A secret is theirs if it was told to a seat that they held at the time."""
    if user_id is None:
        return [told for told in step.record.told if told.audience is None]
    held = record.seats_held_at(user_id, step.number)
    others = set(record.seats) - own if (own := record.seats_ever_held(user_id)) else set()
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
    """Refuses somebody who may not see a blind roll.

    `readers` were the GMs when it was rolled. With no game it is for the server's managers.
    """
    if not (manages and user_id != roller if readers is None else user_id in readers):
        raise BlindRollIsForGm(in_game=readers is not None)


def hidden_by_rivals(record: GameRecord, state: GameState, user_id: int) -> tuple[PieceId, ...]:
    """The pieces that this person may not know of even as a GM."""
    hidden = [piece for piece in state.pieces.values() if piece.seen_by]
    rivals = rivals_of(record, state, user_id) if hidden else set()
    return tuple(piece.id for piece in hidden if rivals.intersection(piece.seen_by or ()))


def hidden_by_own_edits(own_posts: Iterable[LoggedStep]) -> set[PieceId]:
    """The pieces that a GM hid themselves. They may always reveal those, or nobody could."""
    edits = [step for step in own_posts if step.seat == GM and not step.void]
    return {ref.id for step in edits for told in step.record.told if _hides(told) for ref in told.event.refs()}


def _hides(told: Told) -> bool:
    return isinstance(told.event, GmHid | GmPlaced | GmGavePiece)


def secrets_kept(state: GameState, keeper: SeatId, outsider: SeatId) -> set[tuple[str, ...]]:
    """A key for each thing that one viewer sees and the other does not."""
    return concealed(state, outsider) - concealed(state, keeper)
