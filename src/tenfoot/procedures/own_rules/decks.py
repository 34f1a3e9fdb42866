"""Decks of cards, or stacks of tokens. A draw is a roll among those that are left, so no order is ever kept."""

from bisect import bisect_right
from collections.abc import Collection, Iterator
from itertools import accumulate
from typing import Annotated

from tenfoot.model.causes import Cause
from tenfoot.model.effects import AddCardEffect, DrawEffect, Effect, Effects
from tenfoot.model.events.base import Notice
from tenfoot.model.events.notices.own_rules import CardDrawn, CardsAdded, DeckShuffled
from tenfoot.model.events.notices.table import EffectMisnamed, Said
from tenfoot.model.fields import Name, Text, about, limits
from tenfoot.model.marks import Mark
from tenfoot.procedures.core.context import Context, Origin, RollReason
from tenfoot.procedures.core.settings import Settings, ruling
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.effects.words import effects_in_words
from tenfoot.words import count, listing, sentence

MOST_OF_A_CARD = 100

_DRAWN = Mark("cards drawn", known_to="party")
_ADDED = Mark("cards added", known_to="party")
_SECRETLY_DRAWN = Mark("secret cards drawn", known_to="referee")
_SECRETLY_ADDED = Mark("secret cards added", known_to="referee")

_Copies = Annotated[int, limits(ge=0, le=MOST_OF_A_CARD)]


class Card(Settings, frozen=True):
    name: Annotated[Name, about("What it is called.")]
    number: Annotated[_Copies, about("How many there are.")] = 1
    each_player: Annotated[_Copies, about("How many there are for each player, in place of that.")] = 0
    text: Annotated[Text, about("Words for the whole table.")] = ""
    effects: Annotated[Effects, about("What happens when it is drawn.")] = ()

    def __str__(self) -> str:
        if self.each_player:
            return f"{count(self.each_player, self.name)} for each player"
        return count(self.number, self.name)


class CardDeck(Settings, frozen=True):
    cards: Annotated[tuple[Card, ...], limits(min_length=1, max_length=60), about("The kinds of card in it.")]
    put_back: Annotated[
        bool, about("Whether each card goes straight back. If not, it is shuffled only when it runs out.")
    ] = False
    players: Annotated[int, limits(ge=1, le=20), ruling("The players in a party that has no names.")] = 4
    secret: Annotated[bool, about("Whether the draws are kept from the players.")] = False

    @property
    def drawn(self) -> Mark:
        return _SECRETLY_DRAWN if self.secret else _DRAWN

    @property
    def added(self) -> Mark:
        return _SECRETLY_ADDED if self.secret else _ADDED

    def card_named(self, name: str) -> Card | None:
        return next((card for card in self.cards if card.name.casefold() == name.casefold()), None)

    def all_effects(self) -> Iterator[Effect]:
        for card in self.cards:
            yield from card.effects

    def mistakes(self, callings: Collection[str]) -> Iterator[tuple[tuple[str, ...], str]]:
        for card in self.cards:
            if self.card_named(card.name) is not card:
                yield ("cards",), f'"{card.name}" is listed twice. List it once, with a number.'

    def __str__(self) -> str:
        shuffled = "Each goes straight back" if self.put_back else "It is shuffled only when it runs out"
        parts = [f"holds {listing(str(card) for card in self.cards if card.number or card.each_player)}", shuffled]
        for card in self.cards:
            if happens := effects_in_words(card.effects):
                parts.append(f"At each {card.name} drawn, {happens}")
        return ". ".join(parts)


def cards_left(now: Situation, name: str) -> list[int]:
    """How many of each kind are still to be drawn."""
    deck = now.rules.decks[name]
    return [max(0, _in_all(now, name, card) - now.marked(deck.drawn, name, card.name)) for card in deck.cards]


def _in_all(now: Situation, name: str, card: Card) -> int:
    deck, number = now.rules.decks[name], card.number
    if card.each_player:
        number = card.each_player * (sum(not one.hireling for one in now.state.party.members) or deck.players)
    return min(max(0, number + now.marked(deck.added, name, card.name)), MOST_OF_A_CARD)


def draw(ctx: Context, effect: DrawEffect, origin: Origin) -> None:
    name = effect.deck.lower()
    if (deck := ctx.rules.decks.get(name)) is None:
        ctx.tell_referee(EffectMisnamed(origin.cause.name or "a table", "deck", effect.deck))
        return
    if not any(left := cards_left(ctx, name)):
        _shuffle(ctx, name)
        left = cards_left(ctx, name)
    ends = list(accumulate(left))
    if not ends[-1]:
        return
    key = _key(deck, ends) if ctx.state.table.dice == "all" else ""
    reason = RollReason("draw", f"deck.{name}", secret=True, subject=name, label=key or name)
    card = deck.cards[bisect_right(ends, ctx.pick(ends[-1], reason, bucket=lambda nth: bisect_right(ends, nth)))]
    if not deck.put_back:
        ctx.mark(deck.drawn, name, card.name, to=ctx.marked(deck.drawn, name, card.name) + 1)
    _tell(ctx, deck, CardDrawn(name, card.name, ends[-1] - (not deck.put_back)))
    if card.text:
        ctx.announce(Said(sentence(card.text)))
    ctx.apply_effects(card.effects, Origin(Cause("table"), origin.actor, f"deck.{name}"))


def _key(deck: CardDeck, ends: list[int]) -> str:
    """What each total stands for, for whoever rolls the draw by hand."""
    spans = zip(deck.cards, [0, *ends], ends, strict=False)
    return ", ".join(f"{end} {card.name}" if end == start + 1 else f"{start + 1}-{end} {card.name}"
                     for card, start, end in spans if end > start)  # fmt: skip


def add_card(ctx: Context, effect: AddCardEffect, origin: Origin) -> None:
    name = effect.deck.lower()
    deck = ctx.rules.decks.get(name)
    if deck is None or (card := deck.card_named(effect.card)) is None:
        kind, lacking = ("card", effect.card) if deck else ("deck", effect.deck)
        ctx.tell_referee(EffectMisnamed(origin.cause.name or "a table", kind, lacking))
        return
    held = _in_all(ctx, name, card)
    if number := min(max(effect.number, -held), MOST_OF_A_CARD - held):
        ctx.mark(deck.added, name, card.name, to=ctx.marked(deck.added, name, card.name) + number)
        _tell(ctx, deck, CardsAdded(name, card.name, number))


def reset(ctx: Context, name: str) -> None:
    deck = ctx.rules.decks[name]
    for card in deck.cards:
        ctx.mark(deck.added, name, card.name, to=0)
    _shuffle(ctx, name)


def _shuffle(ctx: Context, name: str) -> None:
    deck = ctx.rules.decks[name]
    for card in deck.cards:
        ctx.mark(deck.drawn, name, card.name, to=0)
    _tell(ctx, deck, DeckShuffled(name, sum(cards_left(ctx, name))))


def _tell(ctx: Context, deck: CardDeck, notice: Notice) -> None:
    (ctx.tell_referee if deck.secret else ctx.announce)(notice)
