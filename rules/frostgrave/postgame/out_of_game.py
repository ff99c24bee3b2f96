"""Casting Out of Game spells and using potions, once the Survival Rolls are made."""

from collections.abc import Sequence

from rules.core.content.entries import Entry, Level
from rules.core.context.world import World
from rules.core.model.tally import Tally
from rules.core.model.text_keys import Text, text_key
from rules.core.offers.intent import Arguments
from rules.core.offers.listing import completions
from rules.core.offers.offer import Forecast
from rules.core.offers.parameters import ChoiceParameter, Parameter
from rules.core.state.events import EffectPrompted
from rules.frostgrave.battle.rolls import D20
from rules.frostgrave.figures import member_piece
from rules.frostgrave.magic.casting import casting_bonus
from rules.frostgrave.moments import VOCABULARY, Aftermath, Prepared
from rules.frostgrave.postgame.after_game_effects import WIZARDS_OWN, AfterGameUse, after_game_effect_of, uses_of
from rules.frostgrave.postgame.events import RiteRolled
from rules.frostgrave.rosters.base_perks import holdings
from rules.frostgrave.rosters.carrying import SLOTS
from rules.frostgrave.rosters.catalogue import spell_name
from rules.frostgrave.rosters.vault import SCROLL
from rules.frostgrave.rosters.warband import Item, Member, Warband
from rules.frostgrave.sitting.change import Change, Choice, WarbandChanged, accounted, pay
from rules.frostgrave.sitting.state import AFTERCARE, SittingPlay, SittingView
from rules.frostgrave.state import BattleOptions, BattleState


class CastAfterwards(Choice):
    """Casting an Out of Game spell.

    Each spellcaster tries each spell once. It cannot be empowered, and failing does no harm.
    """

    verb = "cast"
    phases = (AFTERCARE,)

    def parameters(self) -> Sequence[Parameter]:
        content = self.world.content
        spells = [
            spell for spell in self.warband.spells if after_game_effect_of(content[spell]) and self._casters(spell)
        ]
        return [
            ChoiceParameter("spell", {spell: content[spell].name for spell in spells}),
            ChoiceParameter("purpose", self._purposes, keywords=("for",), require=self._check),
        ]

    def forecast(self, arguments: Arguments) -> Forecast:
        needed, bonus = self._odds(arguments)
        return Forecast(chance=min(1, max(0, (D20 + 1 - needed + bonus.bonus) / D20)))

    def perform(self, context: SittingPlay, arguments: Arguments) -> None:
        spell, use = context.content[arguments.word("spell")], self._use(arguments)
        caster, (needed, bonus) = self._casters(spell.id)[0], self._odds(arguments)
        self.warband.interlude.tried.append((caster.profile, spell.id))
        pay(context, "gold", -use.gold, text_key("frostgrave.ledger-spell", spell=spell.name, purpose=use.label))
        roll = bonus.on(context.roll("casting", D20))
        context.emit(RiteRolled(caster=caster.name, spell=spell.name, roll=roll, needed=needed))
        if roll.total >= needed:
            with accounted(context, spell.name):
                use.work(self.warband)
            context.emit(WarbandChanged(verb=self.verb, what=use.label))

    def _casters(self, spell: str) -> list[Member]:
        """The spellcasters yet to try the spell, the wizard first.

        What was begun in the game is finished by the same hand.
        """
        warband, own = self.warband, after_game_effect_of(self.world.content[spell]) in WIZARDS_OWN
        able = [each for each in warband.casters if each in warband.living and (each is warband.wizard or not own)]
        if begun_by := [name for name, what in warband.interlude.report.enchanted if what == spell]:
            able = [each for each in able if each.name in begun_by]
        return [caster for caster in able if (caster.profile, spell) not in warband.interlude.tried]

    def _uses(self, given: Arguments) -> dict[str, AfterGameUse]:
        return _castable(
            self.warband, uses_of(self.warband, self.world.content[given.word("spell")], self.world.content)
        )

    def _use(self, arguments: Arguments) -> AfterGameUse:
        return self._uses(arguments)[arguments.word("purpose")]

    def _purposes(self, given: Arguments) -> dict[str, str]:
        return {key: self.world.content.worded(use.label) for key, use in self._uses(given).items()}

    def _check(self, purpose: str, given: Arguments) -> None:
        self._afford(self._uses(given)[purpose].gold)

    def _odds(self, arguments: Arguments) -> tuple[int, Tally]:
        """The Casting Number and the bonus.

        The caster is made into a piece, so that its items and base count as they do in a game.
        """
        content, spell, use = self.world.content, arguments.word("spell"), self._use(arguments)
        piece = member_piece(content, self.warband, self._casters(spell)[0], self.seat, self.seat)
        piece.id = piece.kind
        state = BattleState(options=BattleOptions(wounded=False), seats=self.state.seats, pieces={piece.id: piece})
        bonus = casting_bonus(World(state, content, VOCABULARY), Prepared(piece=piece, entry=spell))
        return self.warband.casting_number(spell, content), bonus.plus(text_key("frostgrave.difficulty"), -use.penalty)


class UseAfterwards(Change):
    """Using a potion or scroll, from the vault or from anybody still alive."""

    verb = "use"
    phases = (AFTERCARE,)

    def parameters(self) -> Sequence[Parameter]:
        content = self.world.content
        names = {
            key: spell_name(content, key, scroll=item.id != key)
            for key, (item, _) in _to_hand(self.warband).items()
            if after_game_effect_of(content[key]) or (item.id == SCROLL and _is_left_to_people(content[key]))
        }
        return [
            ChoiceParameter("item", names),
            ChoiceParameter("purpose", self._purposes, keywords=("for",), require=self._check),
        ]

    def change(self, warband: Warband, arguments: Arguments) -> Text:
        key = arguments.word("item")
        use = self._uses(key)[arguments.word("purpose")]
        item, place = _to_hand(warband)[key]
        place.remove(item)
        warband.gold -= use.gold
        use.work(warband)
        return text_key("frostgrave.used-for", name=self.world.content[key].name, purpose=use.label)

    def _uses(self, key: str) -> dict[str, AfterGameUse]:
        """The uses of an item. A scroll needs a reader, and does nothing that would have made its roll harder."""
        content, warband = self.world.content, self.warband
        found = uses_of(warband, content[key], content)
        if content[key].kind != "spell":
            return found
        readers = warband.casters[:1] if after_game_effect_of(content[key]) in WIZARDS_OWN else warband.casters
        legible = any(reader in warband.living for reader in readers)
        if _is_left_to_people(content[key]):
            found = {
                "you": AfterGameUse(
                    "you", text_key("frostgrave.you-to-apply", text=content[key].text), lambda _: None, wise=False
                )
            }
        return {name: use for name, use in _castable(warband, found).items() if legible and not use.penalty}

    def _check(self, purpose: str, given: Arguments) -> None:
        self._afford(self._uses(given.word("item"))[purpose].gold)

    def _purposes(self, given: Arguments) -> dict[str, str]:
        return {key: self.world.content.worded(use.label) for key, use in self._uses(given.word("item")).items()}


def _castable(warband: Warband, found: dict[str, AfterGameUse]) -> dict[str, AfterGameUse]:
    """The uses for which a spell may be cast. After an abandoned game, only those that save somebody."""
    return {key: use for key, use in found.items() if use.saves or not warband.interlude.report.abandoned}


def _is_left_to_people(entry: Entry) -> bool:
    return entry.level is Level.PROMPTED and f"on {Aftermath.name}" in entry.clauses


def savable(view: SittingView) -> list[str]:
    """The spellcasters and captain who are about to be lost, and whom a spell or item could still save."""
    warband, content, seat = view.state.warband, view.content, view.state.seats[0]
    offers = {"spell": CastAfterwards(view, seat, None), "item": UseAfterwards(view, seat, None)}
    saved = [
        uses_of(warband, content[bound.arguments.word(source)], content)[bound.arguments.word("purpose")].saves
        for source, offer in offers.items()
        for bound in completions(offer)
        if after_game_effect_of(content[bound.arguments.word(source)])
    ]
    return list(dict.fromkeys(member.name for member in saved if member and member.profile in SLOTS))


def _to_hand(warband: Warband) -> dict[str, tuple[Item, list[Item]]]:
    """Each item with the list that holds it. A scroll goes by its spell."""
    places = [*(member.items for member in warband.living), warband.vault]
    return {(item.id == SCROLL and item.spell) or item.id: (item, place) for place in places for item in place}


def remind(play: SittingPlay) -> None:
    """Raise whatever the warband has that matters after a game, and that the bot leaves to people."""
    warband, content = play.state.warband, play.content
    borne = [each for member in (*warband.members, *warband.fallen) for each in (member.profile, *member.effects)]
    owned = dict.fromkeys([*warband.spells, *(item.id for item in warband.belongings), *borne])
    due = [content[each] for each in owned if _is_left_to_people(content[each])]
    for entry in (*holdings(warband, content), *due):
        if entry.level is Level.PROMPTED:
            play.emit(EffectPrompted(name=entry.name, text=entry.text))
