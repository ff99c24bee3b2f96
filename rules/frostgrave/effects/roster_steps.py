"""Steps that change a warband's members. From a game they wait until it is over."""

from typing import Annotated, ClassVar, Literal, TypeAlias

from pydantic import Field

from rules.core.content.clauses import Modify
from rules.core.content.entries import Entry
from rules.core.content.script import EntryName, Named
from rules.core.effects.nodes import AnAmount, ASelection
from rules.core.language.lasting import LASTING, THIS, Clauses, definition_of
from rules.core.language.roles import IT
from rules.core.model.text_keys import text_key
from rules.core.state.pieces import Piece
from rules.frostgrave.effects.rewards import Offering, Reported, note
from rules.frostgrave.effects.scopes import (
    CHOSEN,
    FIGURE_KINDS,
    Playing,
    Seeing,
    StatName,
    choice_of,
    member_of,
    warband_of,
)
from rules.frostgrave.home.legality import has_room
from rules.frostgrave.rosters.borne import injuries, is_blind
from rules.frostgrave.rosters.catalogue import recruit
from rules.frostgrave.rosters.warband import KEPT, Kept, Lasts, Report

InjuryName: TypeAlias = Annotated[str, Named("entry", among=("injury",))]
Keepable: TypeAlias = Annotated[str, Named("entry", also=(THIS,))]


class Keeping(Reported):
    """A step that puts an entry, or some clauses, on a member of the roster."""

    cost = 10
    lasts: ClassVar[Lasts]

    what: Keepable | Clauses
    stacks: bool = False
    """A member who has it already gets another."""

    def enter(self, scope: Playing, report: Report, piece: Piece) -> bool:
        return note(scope, report, "keep", piece, kept=self._kept(scope), number=int(self.stacks))

    def offering(self, scope: Seeing, piece: Piece) -> Offering | None:
        member, kept = member_of(scope, piece), self._kept(scope)
        borne = member is None or kept in member.kept or kept.definition in member.effects
        return None if borne and not self.stacks else Offering(piece.name, piece.name)

    def _kept(self, scope: Seeing) -> Kept:
        if isinstance(self.what, Clauses):
            made = scope.world.hold(self.what.effect(scope), None).entry.changed(kind=KEPT, name=scope.held.name)
            return Kept(definition=made.id, inline=made, lasts=self.lasts)
        return Kept(definition=definition_of(scope, self.what), lasts=self.lasts)


class ForGood(Keeping, word="for-good"):
    """A member bears an entry, or some clauses, from now on."""

    lasts = "for-good"
    what: Keepable | Clauses = Field(alias="for-good")


class NextGame(Keeping, word="next-game"):
    """A member bears an entry, or some clauses, in its warband's next game and that game's post-game."""

    lasts = "next-game"
    what: Keepable | Clauses = Field(alias="next-game")


class PostGame(Keeping, word="post-game"):
    """A member bears an entry, or some clauses, from the end of this game until the next, as for its Survival Roll."""

    lasts = "post-game"
    what: Keepable | Clauses = Field(alias="post-game")


class Shed(Reported, word="shed"):
    """A member stops bearing an entry that it had for good. `lasting` is the clauses that this entry gave it."""

    shed: Annotated[str, Named("entry", also=(THIS, LASTING))]

    def enter(self, scope: Playing, report: Report, piece: Piece) -> bool:
        return note(scope, report, "shed", piece, kept=Kept(definition=definition_of(scope, self.shed)))


class ChangeStat(Reported, word="change-stat"):
    """A member's stat changes for good. This does not count towards the limits on improving it."""

    cost = 10
    stat: StatName = Field(alias="change-stat")
    by: AnAmount

    def enter(self, scope: Playing, report: Report, piece: Piece) -> bool:
        if not (by := self.by.whole(scope)):
            return False
        made = Entry(
            id=definition_of(scope, LASTING),
            kind=KEPT,
            name=scope.held.name,
            book=scope.held.entry.book,
            text=f"{by:+} {self.stat.capitalize()}",
            modify=(Modify(value=self.stat, add=by),),
        )
        return note(scope, report, "keep", piece, kept=Kept(definition=made.id, inline=made), number=1)


class Injure(Reported, word="injure"):
    """A member suffers a permanent injury."""

    cost = 20
    injure: Annotated[str, Named("entry", among=("injury",), also=("random",))] = "random"

    def enter(self, scope: Playing, report: Report, piece: Piece) -> bool:
        return note(scope, report, "injure", piece, entry="" if self.injure == "random" else self.injure)


class Cure(Reported, word="cure"):
    """A member loses all its permanent injuries or its latest, or is no longer Badly Wounded."""

    cure: Literal["injuries", "injury", "wounds"] = "injuries"
    only: Annotated[str, Named("entry", among=("injury",), also=(CHOSEN,))] | None = None
    """For any one injury, this is `chosen`, in a `purpose` that is `choosing` an `injury`."""

    def enter(self, scope: Playing, report: Report, piece: Piece) -> bool:
        if self.cure == "wounds":
            return note(scope, report, "heal", piece)
        only = self._only(scope)
        return only is not None and note(scope, report, "cure", piece, entry=only, number=int(self.cure == "injury"))

    def offering(self, scope: Seeing, piece: Piece) -> Offering | None:
        member, content, name = member_of(scope, piece), scope.world.content, piece.name
        if self.cure == "wounds":
            wounded = "badly-wounded" in piece.statuses
            return Offering(f"heal {name}", text_key("frostgrave.healing", name=name)) if wounded else None
        only = self._only(scope)
        if member is None or not any(only in ("", each) for each in injuries(member, content)):
            return None
        saves = is_blind(member, content)
        if only and self.only == CHOSEN:
            label = text_key("frostgrave.mending", name=f"{name} ({content[only].name})")
            return Offering(f"mend {name} {only}", label, saves)
        return Offering(f"mend {name}", text_key("frostgrave.mending", name=name), saves)

    def _only(self, scope: Seeing) -> str | None:
        """Empty for any injury, and None if nothing was chosen."""
        return choice_of(scope) or None if self.only == CHOSEN else self.only or ""


class Recruit(Reported, word="recruit"):
    """A soldier or creature joins a figure's warband for good, if there is a place for it."""

    cost = 50
    recruit: Annotated[str, Named("entry", among=FIGURE_KINDS, also=(CHOSEN,))]
    bearing: EntryName | None = None

    def enter(self, scope: Playing, report: Report, piece: Piece) -> bool:
        kind, kept = self._kind(scope), Kept(definition=self.bearing) if self.bearing else None
        return kind is not None and note(scope, report, "recruit", entry=kind, kept=kept)

    def offering(self, scope: Seeing, piece: Piece) -> Offering | None:
        content, warband, kind = scope.world.content, warband_of(scope, piece), self._kind(scope)
        if warband and kind and has_room(warband, recruit(content[kind], warband.members), content):
            return Offering(kind, content[kind].name)
        return None

    def _kind(self, scope: Seeing) -> str | None:
        named = choice_of(scope) if self.recruit == CHOSEN else self.recruit
        content = scope.world.content
        return named if named and named in content and content[named].kind in FIGURE_KINDS else None


class Dismiss(Reported, word="dismiss"):
    """A member other than the wizard leaves the warband."""

    to: ASelection = Field(default=IT, alias="dismiss")
    with_items: bool = False
    """Its items are lost, and do not go to the vault."""

    def enter(self, scope: Playing, report: Report, piece: Piece) -> bool:
        return note(scope, report, "dismiss", piece, number=int(self.with_items))


class Revive(Reported, word="revive"):
    """A member who has died and is not yet buried lives again, if there is a place for it."""

    cost = 50
    to: ASelection = Field(default=IT, alias="revive")

    def enter(self, scope: Playing, report: Report, piece: Piece) -> bool:
        return note(scope, report, "revive", piece)

    def offering(self, scope: Seeing, piece: Piece) -> Offering | None:
        warband, body = warband_of(scope, piece), member_of(scope, piece)
        if warband and body and piece.out and (body is warband.wizard or has_room(warband, body, scope.world.content)):
            return Offering(f"revive {piece.name}", text_key("frostgrave.reviving", name=piece.name), saves=True)
        return None


class Preserve(Reported, word="preserve"):
    """A dead member other than the wizard stays fit to be revived for some games."""

    games: int = Field(alias="preserve", ge=1, le=99)

    def enter(self, scope: Playing, report: Report, piece: Piece) -> bool:
        return note(scope, report, "preserve", piece, number=self.games)

    def offering(self, scope: Seeing, piece: Piece) -> Offering | None:
        fresh = piece.out and "preserved" not in piece.statuses
        return Offering(piece.name, text_key("frostgrave.preserving", name=piece.name), saves=True) if fresh else None
