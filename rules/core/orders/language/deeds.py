"""The orders for a verb that has an object: attack, cast, heal, fetch, and each game's own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from rules.core.geometry.board import Terrain
from rules.core.geometry.space import gap
from rules.core.model.base import Syntax
from rules.core.model.names import fold, matches
from rules.core.model.refusals import OutOfRange, Refusal, UnknownName
from rules.core.offers.binding import Bound, find_verb
from rules.core.offers.intent import Arguments
from rules.core.offers.keywords import keywords_of
from rules.core.offers.naming import typed_name
from rules.core.offers.offer import HIT, MOVE
from rules.core.offers.parameters import ChoiceParameter, Parameter, PieceParameter
from rules.core.offers.place_parameters import RouteParameter, SpotParameter
from rules.core.offers.refusals import MissingArgument, NothingToChoose
from rules.core.orders.language import english
from rules.core.orders.language.choosing import asking
from rules.core.orders.language.descriptions import Side
from rules.core.orders.language.kit import Kit, Sort
from rules.core.orders.language.lexicon import CAST
from rules.core.orders.language.moves import Moves
from rules.core.orders.language.places import Places
from rules.core.orders.language.pointing import Pointed, Pointer
from rules.core.orders.language.script import Script, Step
from rules.core.orders.language.verbs import Sense
from rules.core.orders.language.words import Words, phrase
from rules.core.orders.notices import NotUnderstood
from rules.core.orders.phrases import HEAD
from rules.core.state.pieces import Piece

_LONGEST_ENTRY = 6
_BEFORE_A_TARGET = phrase(rf"{english.AT.pattern}|with(?= the| their| _| that| him| her| it| them)|up|off|down")
_LEADING_WEAPON = phrase(rf"({english.HIS}|the|a|an) (?P<weapon>\S+( \S+)?) (?=at |into |on )(?P<at>\S+)")
_MEANS = phrase(rf"((with|use) )?({english.HIS}|an?)$|(with|use)$")
_OF = phrase(r"of|from|by|spell|out")


@dataclass(frozen=True)
class Deeds:
    script: Script
    pointer: Pointer
    moves: Moves
    kit: Kit

    def attack(self, sense: Sense, verb: Words, words: Words) -> list[Step]:
        whole = verb + words
        for at in range(len(whole)):
            mention = self.kit.at(whole[at:], may_be_cut=False)
            is_said = mention and (
                mention.words[1:]
                or whole[:at].after(english.POSSESSIVE).last in ("with", "a", "an")
                or whole[:at].last == "a"
            )
            if mention and is_said and mention.sort is Sort.SPELL and not mention.names[1:]:
                before, after = whole[len(verb) : at].without(_MEANS), whole[max(at + len(mention.words), len(verb)) :]
                return self.use(CAST, before + after, mention.names[0])
        words, weapon = self._weapon(words)
        if sense is Sense.ZAP or (sense is Sense.SHOOT and self._is_unarmed and self._attack_spells()):
            return self._zap(verb, words)
        mention = self.kit.at(weapon or verb[-1:], may_be_cut=bool(weapon))
        if mention and mention.sort is Sort.WEAPON and len(mention.names) == 1:
            return self.strike(sense, words, mention.names[0])
        return self.strike(sense, words, "" if weapon.fullmatch(english.ANY_WEAPON) else weapon.said)

    def strike(self, sense: Sense, words: Words, weapon: Syntax) -> list[Step]:
        """An attack from where the figure stands or, if that will not do for what was said, a charge."""
        armed = f"{HIT} {{}} with {weapon}" if weapon else f"{HIT} {{}}"
        target = self._victim(
            words, self._in_reach if sense is Sense.CHARGE or self._is_unarmed else self._allowed(armed)
        )
        if target.piece and not target.piece.team:
            return (
                self.fetch(words.after(_BEFORE_A_TARGET))
                if sense is Sense.CHARGE
                else [Step(armed.replace("{}", target.text))]
            )
        hit = armed.replace("{}", target.text)
        refusal = self.script.attempt(hit)
        is_far = sense is Sense.ATTACK and (self._is_unarmed or isinstance(refusal, OutOfRange | UnknownName))
        is_far = is_far or (
            bool(weapon)
            and isinstance(refusal, Refusal)
            and bool(self.moves.moves_before(f"{MOVE} to {target.text}", hit))
        )
        if target.piece and (sense is Sense.CHARGE or is_far):
            return [
                replace(step, order=step.order.replace(f"{HIT} {target.text}", hit))
                for step in self.moves.charge(target)
            ]
        return [Step(hit, target=target.thing)]

    def use_item(self, item: str, words: Words) -> list[Step]:
        words = words.without(english.PARTICLE).after(phrase(r"down")).after(english.AT)
        words = words[:0] if words.fullmatch(english.THEMSELVES) or words.line == "it" else words
        target = self.pointer.at(words, Side.EITHER) if words and self.pointer.points(words) else None
        aim = target.text if target else self._spot(words) if words else ""
        orders = [
            each.format(item=item, target=aim)
            for each in self.script.game.phrasebook.using
            if ("{target}" in each) == bool(aim)
        ]
        ways = (
            self._after_closing(order, target) if target else [Step(order)] * self.script.allows(order)
            for order in orders
        )
        return next(filter(None, ways), None) or [Step(orders[0])]

    @property
    def _is_unarmed(self) -> bool:
        """Whether it has nothing to shoot with."""
        return not self.script.game.reach(self.script.view, self.pointer.actor).shot

    def heal(self, verb: Words, words: Words) -> list[Step]:
        book, actor = self.script.game.phrasebook, self.pointer.actor
        words = words.without(english.PARTICLE).without(phrase(r"up|'s wound|wound")).after(english.AT)
        means = words.search(english.WITH)
        patient = (
            self.pointer.at(means.before if means else words, Side.OWN, self._is_hurt)
            if words and not words.match(english.WITH)
            else None
        )
        patient = patient or self._likeliest_patient(verb)
        orders = [each.format(patient.text) for each in book.healing if "{}" in each or patient.thing.id == actor.id]
        by_verb = [
            order for order in orders if verb.first in fold(order).removeprefix(CAST) and not order.startswith(CAST)
        ]
        orders = by_verb if verb.first != "heal" and by_verb else orders
        if means:
            named = fold(means.rest.after(english.POSSESSIVE).said).removesuffix("s")
            orders = [order for order in orders if named in fold(order) or _is_by_magic(order, named)]
        if not orders:
            raise NotUnderstood((verb + words).quoted)
        ways = (way for order in orders if (way := self._after_closing(order, patient)))
        has_it = (order for order in orders if not isinstance(self.script.attempt(order), UnknownName))
        return next(ways, None) or [Step(next(has_it, orders[0]), target=patient.thing)]

    def fetch(self, words: Words) -> list[Step]:
        game, words = self.script.game, words.without(english.PARTICLE).after(phrase(r"up|for|at"))
        tokens = [piece for piece in self.pointer.chooser.world.on_board() if not piece.team and not piece.group]
        wanted = [piece for piece in tokens if piece.kind in game.takeable] or tokens
        numbered = [piece for piece in wanted if words.line.isdecimal() and piece.name.endswith(f" {words.line}")]
        if numbered or words.line in ("nearest", "the nearest", "hers", "his", "one", "one each"):
            target = self._among(words[:0], numbered or wanted)
        elif words and not words.fullmatch(english.THIRD_PERSON):
            target = self.pointer.at(words, Side.EITHER, self._in_reach, among=wanted)
        elif recalled := self.pointer.chooser.recalled(lambda thing: any(thing.id == each.id for each in wanted)):
            target = self.pointer.to(recalled) if words or self.script.steps else self._among(words, wanted)
        elif words and not any(map(self._in_reach, wanted)):
            raise NotUnderstood(words.quoted)
        else:
            target = self._among(words, wanted)
        piece = target.piece
        if piece and piece.team and game.phrasebook.capture and self.pointer.chooser.is_enemy(piece):
            return [Step(f"{game.phrasebook.capture} {target.text}", target=piece)]
        if piece and piece.team:
            return self.strike(Sense.ATTACK, words, "") if self.pointer.chooser.is_enemy(piece) else self.guard(words)
        return [
            Step(
                f"fetch {target.text}" if piece and game.fetch_verb else f"{HEAD} to {target.text}", target=target.thing
            )
        ]

    def guard(self, words: Words) -> list[Step]:
        target = self._friend_or_any(words.after(phrase(r"to|with|after|up|out|over|in|on")))
        is_figure = target.piece is not None and target.piece.team is not None
        name = typed_name(target.piece) if target.piece else target.text
        return [Step(f"follow {name}" if is_figure else f"{HEAD} to {name}", target=target.thing)]

    def group(self, words: Words) -> list[Step]:
        parts = [part for part in words.after(english.WITH).split(english.AND) if part]
        found = [self.pointer.descriptions.read(part) for part in parts]
        if not all(found):
            raise NotUnderstood(words.quoted)
        followers = [piece for each in found if each for piece in self.pointer.chooser.figures(each)]
        names = " and ".join(self.pointer.to(piece).text for piece in followers)
        return [Step(f"group with {names}" if names else "group")]

    def help(self, words: Words) -> list[Step]:
        """To join a friend's fight, or else to keep by them."""
        words, *against = words.split(phrase(r"against|with(?= the)|fight|attack|kill"))
        if against:
            return self.moves.charge(self.pointer.at(against[0], Side.ENEMY))
        fought = (
            self.pointer.chooser.recalled(self.pointer.chooser.is_enemy) if not words.after(phrase(r"in|out")) else None
        )
        if fought:
            return self.moves.charge(self.pointer.to(fought))
        words = words.without(english.PARTICLE)
        friend = self._friend_or_any(words).piece
        foes = (
            self.script.game.melee(self.script.view, friend)
            if friend and not self.pointer.chooser.is_enemy(friend)
            else ()
        )
        return self.moves.charge(self._among(words, foes)) if foes else self.guard(words)

    def own(self, order: Syntax, words: Words) -> list[Step]:
        """One of the game's verbs. What its first parameter is says how to read its object."""
        verb, given = self.script.phrases.exact_verb(order) or (None, "")
        parameters = self._parameters(verb.verb) if verb else ()
        if not words or not parameters or verb is None:
            return self._alone(order, words)
        if isinstance(parameters[0], ChoiceParameter):
            return self.use(verb.verb, words, given)
        words, tail = self._tail(
            words.after(phrase(r"it(?= at )")).after(_BEFORE_A_TARGET).without(english.PARTICLE), parameters[1:]
        )
        if isinstance(parameters[0], RouteParameter | SpotParameter):
            place = Places(self.pointer).read(words).text(walking=isinstance(parameters[0], RouteParameter))
            return [Step(f"{order} {place} {tail}".strip())]
        if words.line.isdecimal() and (
            numbered := [each for each in parameters[0].suggest(Arguments()) if each.label.endswith(f" {words.line}")]
        ):
            return self._on(verb.verb, order, self.pointer.to(self.script.view.piece(numbered[0].text[1:])), tail)
        if not (isinstance(parameters[0], PieceParameter) and self.pointer.points(words)):
            return [Step(f"{order} {words.said} {tail}".strip(), is_unread=True)]
        suited = [each.text for each in parameters[0].suggest(Arguments())]
        pieces = [piece for piece in self.script.view.on_board() if piece.handle in suited and piece.team]
        lean = (
            Side.EITHER if not pieces else Side.ENEMY if all(map(self.pointer.chooser.is_enemy, pieces)) else Side.OWN
        )
        fitting = [piece for piece in self.script.view.in_play() if piece.handle in suited]
        target = self.pointer.at(words, lean, self._allowed(f"{order} {{}}"), among=fitting)
        return self._on(verb.verb, order, target, tail)

    def _on(self, verb: str, order: Syntax, target: Pointed, tail: Syntax) -> list[Step]:
        if verb == self.script.game.fetch_verb and target.piece and not target.piece.team:
            return [Step(f"fetch {target.text}", target=target.thing)]
        whole = f"{order} {target.text} {tail}".strip()
        return self._after_closing(whole, target) or [Step(whole, target=target.thing)]

    def use(self, verb: Syntax, words: Words, chosen: Syntax = "") -> list[Step]:
        """A spell, an item or the like, and then whatever it is aimed at."""
        parameters = self._parameters(verb)
        names = [each.label for each in parameters[0].suggest(Arguments())] if parameters else []
        if not (chosen and chosen not in names):
            chosen, words = self._entry(words, names) or (chosen, words)
        if verb == "reload" and not (
            chosen or words.after(english.POSSESSIVE).without(english.ANY_WEAPON).without(english.THIRD_PERSON)
        ):
            return [Step(verb)]
        if not chosen and verb != CAST and (spell := self._spell_among(words)):
            return self.use(CAST, words, spell)
        if (
            not chosen
            and len(names) == 1
            and (words.match(english.AT) or words.after(english.POSSESSIVE).line in ("potion", ""))
        ):
            chosen, words = names[0], words if words.match(english.AT) else words[:0]
        if not chosen:
            return [Step(f"{verb} {words.after(english.POSSESSIVE).said}".strip(), is_unread=True)]
        if verb == "reload":
            return [Step(f"{verb} {chosen}")]
        words, tail = self._tail(words.after(_OF), [each for each in parameters[2:] if each.name != "to"])
        order = f"{verb} {chosen}"
        aims = (
            self._aims(order, words, parameters[1:], self._lean(chosen)) if words else self._default_aim(order, chosen)
        )
        return [Step(" ".join(filter(None, (order, aims, tail))), target=next(reversed(self.pointer.named), None))]

    def _aims(self, order: Syntax, words: Words, parameters: Sequence[Parameter], lean: Side) -> Syntax:
        keywords = [keywords_of(each, 1) for each in parameters[:2] if each is parameters[0] or each.name == "to"]
        if not keywords:
            raise NotUnderstood(words.quoted)
        at = "on" if lean is Side.OWN and "on" in keywords[0] else keywords[0][0]
        bare = words.after(english.AT)
        lengths = [n for n in range(len(bare), 0, -1) if self.pointer.points(bare[:n])]
        length = next((n for n in lengths if not bare[n:] or bare[n:].match(english.SECOND_AIM)), 0)
        goes_there = words.first in ("to", "toward") and self._moves_its_user(order, bare)
        if not length or goes_there or bare.fullmatch(english.MIDDLE):
            place = self._spot(words)
            return f"{keywords[-1][0] if goes_there else at} {place}"
        target = self.pointer.at(bare[:length], lean, self._allowed(f"{order} {at} {{}}"))
        second = bare[length:]
        if not second:
            return f"{at} {target.text}"
        if second.first in ("with", "and"):
            other = second[1:]
            return f"{at} {target.text} with {self.pointer.at(other, Side.EITHER).text if self.pointer.points(other) else other.after(english.POSSESSIVE).said}"
        return f"{at} {target.text} {keywords[-1][0]} {self._spot(second)}"

    def _moves_its_user(self, order: Syntax, words: Words) -> bool:
        """Whether `to` gives where a spell such as Teleport goes, and not who gets it."""
        found = self.pointer.descriptions.read(words)
        return not (
            found and any(isinstance(each, Piece) and each.team for each in found.things)
        ) and self.script.allows(order)

    def _spot(self, words: Words) -> Syntax:
        place, board = (
            Places(self.pointer).read(words.after(phrase(r"at|on(?! top)|land|landing"))),
            self.script.view.board,
        )
        if place.length is None and (place.relation == "away from" or not place.relation):
            place.length = board.width + board.depth
        if not place.is_said:
            raise NotUnderstood(words.quoted)
        return (
            place.subject
            if place.relation in ("to", "toward") and place.length is None and " edge" not in place.subject
            else place.text(walking=False)
        )

    def _default_aim(self, order: Syntax, spell: str) -> Syntax:
        """With nothing said, a spell is for whoever this figure's orders have just named."""
        lean = self._lean(spell)
        named = [step.target for step in self.script.steps if isinstance(step.target, Piece) and step.target.team]
        suited = [piece for piece in named if self.pointer.chooser.is_enemy(piece) == (lean is Side.ENEMY)]
        recalled = self.pointer.chooser.recalled(lambda thing: True)
        if (
            isinstance(recalled, Piece)
            and recalled.team
            and self.pointer.chooser.is_enemy(recalled) == (lean is Side.ENEMY)
        ):
            suited = suited or [recalled]
        if suited and lean is not Side.EITHER and isinstance(self.script.attempt(order), MissingArgument):
            return f"at {self.pointer.to(suited[-1], lean).text}"
        return ""

    def _lean(self, name: str) -> Side:
        spells = self.script.game.phrasebook.spells(self.script.view, self.pointer.actor)
        hostile = next((spell.hostile for spell in spells if spell.name == name), None)
        return Side.EITHER if hostile is None else Side.ENEMY if hostile else Side.OWN

    def _entry(self, words: Words, names: Sequence[str]) -> tuple[Syntax, Words] | None:
        """The one of these names that the words begin with or say `with`, and the other words."""
        means = words.search(english.WITH)
        for before, run in [(words[:0], words), *([(means.before, means.rest)] if means else [])]:
            for start in dict.fromkeys((run, run.after(english.POSSESSIVE))):
                for length in range(min(len(start), _LONGEST_ENTRY), 0, -1):
                    if name := self._named(start[:length], names):
                        return name, before + start[length:].after(phrase(r"spell|potion(?! of)"))
        return None

    def _named(self, words: Words, names: Sequence[str]) -> str | None:
        """The name that some words give: whole, cut short, inflected, or with its words in another order."""
        typed = fold(words.said)
        if words[-1:].fullmatch(english.AT) or words[:1].fullmatch(english.POSSESSIVE) or len(typed) < 3:
            return None
        others = {fold(entry.name) for entry in self.script.view.content.entries if entry.kind == "spell"}
        for text in (typed, typed.removesuffix("s"), words.line):
            found = matches(text, names, lambda name: (name,)) or [
                name for name in names if {*text.split()} <= {*fold(name).split()}
            ]
            if len(found) == 1 and (fold(found[0]) == text or text not in others):
                return found[0]
        return None

    def _spell_among(self, words: Words) -> str | None:
        """The spell in `throws a Grenade at him`."""
        names = [spell.name for spell in self.script.game.phrasebook.spells(self.script.view, self.pointer.actor)]
        found = self._entry(words, names) if names else None
        return found[0] if found else None

    def _attack_spells(self) -> list[str]:
        spells = self.script.game.phrasebook.spells(self.script.view, self.pointer.actor)
        return [spell.name for spell in spells if spell.damaging]

    def _zap(self, verb: Words, words: Words) -> list[Step]:
        spells = self._attack_spells()
        hinted = [name for name in spells if {*fold(name).split()} & {*verb.line.split()}]
        words = words.without(english.PARTICLE).after(english.AT)
        if len(hinted or spells) > 1:
            aim = words.said or "nearest enemy"
            raise asking(verb + words, {name: f"{CAST} {name} at {aim}" for name in hinted or spells})
        order = f"{CAST} {(hinted or spells)[0]} at {{}}" if spells else f"{HIT} {{}}"
        target = self._victim(words, self._allowed(order))
        return [Step(order.format(target.text), target=target.thing)]

    def _victim(self, words: Words, usable: Callable[[Piece], bool]) -> Pointed:
        words = words.without(english.PARTICLE).after(_BEFORE_A_TARGET)
        if words and words.line not in ("forward", "ahead", "back", "away", "will", "on", "in"):
            target = self.pointer.at(words, Side.ENEMY, usable)
            if isinstance(target.thing, Terrain):
                raise NotUnderstood(words.quoted)
            return target
        named = [
            step.target for step in self.script.steps if step.target and self.pointer.chooser.is_enemy(step.target)
        ]
        foes = self.script.game.melee(self.pointer.chooser.world, self.pointer.actor)
        meant = [*filter(self.pointer.chooser.is_enemy, self.pointer.named), *foes[: len(foes) == 1], *named]
        if not meant and (fought := self.pointer.chooser.recalled(self.pointer.chooser.is_enemy)):
            meant = [fought] * self.moves.touches(fought) if isinstance(fought, Piece) else []
        return self.pointer.to(meant[-1]) if meant else self.pointer.nearest()

    def _weapon(self, words: Words) -> tuple[Words, Words]:
        """The words for the target, and those for the weapon."""
        found = words.match(_LEADING_WEAPON)
        if found and (self.kit.at(found["weapon"], may_be_cut=False) or found["weapon"].fullmatch(english.ANY_WEAPON)):
            return found.rest, found["weapon"]
        means = None if self.pointer.points(words.after(_BEFORE_A_TARGET)) else words.search(english.WITH)
        if means is None:
            return words, words[:0]
        weapon, *aim = means.rest.split(phrase(r"at|on|against"))
        return means.before + (aim[0] if aim else weapon[:0]), weapon.after(english.POSSESSIVE)

    def _after_closing(self, order: Syntax, target: Pointed) -> list[Step]:
        """An order, after the moves that bring its target within reach. Nothing, if none do."""
        if self.script.allows(order):
            return [Step(order, target=target.thing)]
        moves = self.moves.moves_before(f"{MOVE} to {target.text}", order)
        return [Step(each, target=target.thing) for each in (*moves, order)] if moves else []

    def _alone(self, order: Syntax, words: Words) -> list[Step]:
        """A verb with no object, or with none that it takes. `Search` after `go to the van` is of the van."""
        if words.after(english.POSSESSIVE).without(english.ANY_WEAPON).without(english.PARTICLE):
            return [Step(f"{order} {words.said}", is_unread=True)]
        named = [step.target for step in self.script.steps if isinstance(step.target, Piece)]
        if named and isinstance(self.script.attempt(order), MissingArgument):
            return [Step(f"{order} {typed_name(named[-1])}", target=named[-1])]
        return [Step(order)]

    def _parameters(self, verb: Syntax) -> Sequence[Parameter]:
        world = self.script.without_steps().world()
        try:
            return find_verb(self.script.game, verb)(
                world, self.script.seat, world.piece(self.pointer.actor.id)
            ).parameters()
        except Refusal:
            return ()

    def _tail(self, words: Words, parameters: Sequence[Parameter]) -> tuple[Words, Syntax]:
        """Takes off the end whatever these parameters' keywords introduce, which is the game's to read."""
        keywords = {word for each in parameters for word in keywords_of(each, 1)}
        at = next(
            (at for at, token in enumerate(words) if token.text.lower() in keywords and not token.glued), len(words)
        )
        return words[:at], " ".join(
            filter(None, (words[at : at + 1].said, words[at + 1 :].after(english.POSSESSIVE).said))
        )

    def _friend_or_any(self, words: Words) -> Pointed:
        found = self.pointer.descriptions.read(words)
        is_theirs = found is not None and all(map(self.pointer.chooser.is_enemy, found.things))
        if not words:
            raise MissingArgument("follow", "target", ())
        return self.pointer.at(words, Side.EITHER if is_theirs or words.first == "it" else Side.OWN)

    def _likeliest_patient(self, verb: Words) -> Pointed:
        named = [step.target for step in self.script.steps if isinstance(step.target, Piece)]
        if friends := [piece for piece in named if self.pointer.actor.is_ally_of(piece)]:
            return self.pointer.to(friends[-1])
        hurt = [piece for piece in self.script.view.commanded_by(self.script.seat) if self._is_hurt(piece)]
        if len(hurt) > 1:
            raise asking(verb, {piece.name: f"{verb.said} {typed_name(piece)}" for piece in hurt})
        return self.pointer.to(hurt[0] if hurt else self.pointer.actor)

    def _among(self, words: Words, pieces: Sequence[Piece]) -> Pointed:
        if not pieces:
            raise NothingToChoose(words.said or "target")
        return self.pointer.to(self.pointer.chooser.among(words, pieces) if words else min(pieces, key=self._distance))

    def _distance(self, piece: Piece) -> float:
        return gap(self.pointer.actor.body, piece.body)

    def _allowed(self, order: Syntax) -> Callable[[Piece], bool]:
        return lambda piece: isinstance(self.script.attempt(order.replace("{}", piece.handle)), Bound)

    def _in_reach(self, piece: Piece) -> bool:
        reach = self.script.game.reach(self.script.view, self.pointer.actor).charge or 0
        return piece.position is not None and self._distance(piece) <= reach

    def _is_hurt(self, piece: Piece) -> bool:
        left, full = self.script.game.phrasebook.health(self.script.view, piece)
        return left < full


def _is_by_magic(order: Syntax, means: str) -> bool:
    return order.startswith(f"{CAST} ") and means.endswith(("spell", "magic"))
