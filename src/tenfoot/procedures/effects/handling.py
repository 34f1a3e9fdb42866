"""Using, examining and searching a room's features and things."""

from typing import NamedTuple

from tenfoot.errors import Refused
from tenfoot.model.dungeon import Feature, Item
from tenfoot.model.events.notices.exploring import Examined
from tenfoot.model.events.notices.table import Said
from tenfoot.model.events.places import FeatureUsed
from tenfoot.model.orders import Kindle, Use
from tenfoot.model.party import Character
from tenfoot.model.viewer import PLAYERS
from tenfoot.procedures.core.actors import choose
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.moments import Examining, SearchingThing, Using
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.movement.crossing import cross_room
from tenfoot.words import find, listing, require, sentence


class InSight(NamedTuple):
    key: str
    thing: Feature | Item

    @property
    def names(self) -> tuple[str, ...]:
        return self.thing.id, self.thing.name

    @property
    def words(self) -> str:
        """What handling it tells. An item's own words wait until it is opened."""
        return self.thing.text if isinstance(self.thing, Feature) else ""


def use(ctx: Context, order: Use) -> None:
    """Pull a lever, or the like. It takes no turn, but the party must cross the room to it."""
    one = _meant_for_use(ctx, order.target)
    choose(ctx, order.who)
    if ctx.rules.search.notice(ctx, arriving=False) or cross_room(ctx) or not ctx.state.party.able():
        return
    who = choose(ctx, order.who)
    ctx.emit(FeatureUsed(who.who, one.key, one.thing.name, one.words))
    ctx.happen(Using(one.key, one.names, who))


def in_sight(now: Situation, typed: str) -> InSight | None:
    """The thing or feature that some words name, if the party can see it."""
    room = now.room
    if not (typed and (room.features or room.items)):
        return None
    features, things = _seen(now)
    return find(typed.removeprefix("the "), features | things)


def examine(ctx: Context, one: InSight, who: Character, *, told: bool) -> None:
    """`told` is whether a search has said already that they look at it."""
    if not told:
        ctx.announce(Examined(who.who, one.thing.name, one.words))
    elif one.words:
        ctx.announce(Said(sentence(one.words)))
    ctx.happen(Examining(one.key, one.names, who))


def search(ctx: Context, one: InSight, who: Character) -> None:
    """To search a thing is to examine it too."""
    examine(ctx, one, who, told=True)
    if not (who.dead or ctx.moving_to):
        ctx.happen(SearchingThing(one.key, one.names, who))


def _seen(now: Situation) -> tuple[dict[str, InSight], dict[str, InSight]]:
    """The features and the things, by name."""
    party = Situation(now.state, now.atlas, now.rules, PLAYERS).knowledge
    features = {one.name: InSight(key, one) for key, one in party.features(now.room).items()}
    return features, {one.name: InSight(key, one) for key, one in party.things(now.room).items()}


def _meant_for_use(ctx: Context, typed: str) -> InSight:
    features, things = _seen(ctx)
    if not ctx.rules.light.shows(ctx.state, ctx.room):
        raise Refused("It is too dark to find anything to use.", code="dark", remedies=[Kindle()])
    if not (features or (typed and things)):
        raise Refused("There is nothing here to use.", code="nothing_there")
    if typed:
        return find(typed, features) or require(typed, things | features, "feature")
    if len(features) > 1:
        raise Refused("Use what?", code="ambiguous", typing=f"Say {listing(features, 'or')}.")
    return next(iter(features.values()))
