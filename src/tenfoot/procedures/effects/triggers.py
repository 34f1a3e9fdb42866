"""Features and powers: effects that wait for a moment."""

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.knowledge import title_of
from tenfoot.model.causes import Cause
from tenfoot.model.dungeon import Feature
from tenfoot.model.effects import Trigger
from tenfoot.model.events.notices.encounters import PowerUsed
from tenfoot.model.events.places import FeatureUsed
from tenfoot.model.marks import Mark
from tenfoot.model.orders import Kindle, Use
from tenfoot.model.viewer import PLAYERS
from tenfoot.procedures.core.actors import choose
from tenfoot.procedures.core.context import Context, Origin, RollReason
from tenfoot.procedures.core.moments import (
    Arriving,
    Crossing,
    EncounterEnding,
    EncounterStarting,
    Hitting,
    Leaving,
    Moment,
    Noise,
    OpeningThing,
    TurnClosing,
    Using,
)
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.movement.crossing import cross_room
from tenfoot.words import definite, listing, require

_FEATURE_FIRED = Mark("feature", known_to="referee")
_POWER_USED = Mark("power", known_to="referee", scope="encounter")
_NAMES: dict[type[Moment], str] = {
    Arriving: "arrive", Crossing: "cross", Leaving: "leave", OpeningThing: "open", Using: "use", Noise: "noise",
    TurnClosing: "turn", EncounterStarting: "encounter", Hitting: "hit", EncounterEnding: "encounter end",
}  # fmt: skip
"""What a file calls each moment."""


def use(ctx: Context, order: Use) -> None:
    """Pull a lever, or the like. It takes no turn, but the party must cross the room to it."""
    features = Situation(ctx.state, ctx.atlas, ctx.rules, PLAYERS).knowledge.features(ctx.room)
    key = _feature_meant(ctx, order.target, features)
    choose(ctx, order.who)
    if ctx.rules.search.notice(ctx, arriving=False) or cross_room(ctx) or not ctx.state.party.able():
        return
    who, feature = choose(ctx, order.who), features[key]
    ctx.emit(FeatureUsed(who.who, key, feature.name, feature.text))
    ctx.happen(Using(key, who))


def fire_features(ctx: Context, moment: Moment) -> bool:
    """Those of the party's room that wait for this moment. Says whether they halt the party."""
    if (
        not ((ctx.atlas.has_features or ctx.state.site.rooms) and (room := ctx.room).features)
        or ctx.state.party.outside
    ):
        return False
    met, able = ctx.state.encounter, len(ctx.state.party.able())
    actor = moment.who.who if isinstance(moment, OpeningThing | Using) else None
    for key, feature in ctx.atlas.features(room).items():
        if _awaits(key, feature, moment) and _fires(ctx, feature, _FEATURE_FIRED, key):
            ctx.apply_effects(feature.effects, Origin(Cause("feature", definite(feature.name)), actor))
    return bool(ctx.moving_to) or ctx.state.encounter is not met or len(ctx.state.party.able()) < able


def use_powers(ctx: Context, moment: EncounterStarting | Hitting | EncounterEnding) -> None:
    if isinstance(moment, Hitting):
        if not (moment.attacker.is_foe and ctx.state.encounter):
            return
        place = moment.attacker.group
        groups, actor = {place: ctx.state.encounter.groups[place]}, moment.target.who
    elif moment.encounter.others or moment.encounter.first.monster.powers:
        groups, actor = dict(enumerate(moment.encounter.groups)), None
    else:
        return
    for place, group in groups.items():
        for nth, power in enumerate(group.monster.powers):
            if power.on != _NAMES[type(moment)] or _is_called_off(moment):
                continue
            # Only hits come more than once in an encounter.
            if _fires(ctx, power if power.on == "hit" else replace(power, once=False), _POWER_USED, place, nth):
                monsters = moment.attacker.name if isinstance(moment, Hitting) else title_of([group], PLAYERS)
                ctx.announce(PowerUsed(monsters, power.name))
                ctx.apply_effects(power.effects, Origin(Cause("monster", monsters), actor))


def _feature_meant(ctx: Context, typed: str, features: dict[str, Feature]) -> str:
    keys = {feature.name: key for key, feature in features.items()}
    if not ctx.rules.light.shows(ctx.state, ctx.room):
        raise Refused("It is too dark to find anything to use.", code="dark", remedies=[Kindle()])
    if not keys:
        raise Refused("There is nothing here to use.", code="nothing_there")
    if not typed and len(keys) > 1:
        raise Refused("Use what?", code="ambiguous", typing=f"Say {listing(keys, 'or')}.")
    return require(typed, keys, "feature") if typed else next(iter(keys.values()))


def _awaits(key: str, feature: Feature, moment: Moment) -> bool:
    if feature.on != _NAMES[type(moment)] or _is_called_off(moment):
        return False
    if isinstance(moment, Using):
        return moment.feature == key
    if isinstance(moment, OpeningThing) and feature.of:
        return feature.of.lower() in map(str.lower, moment.names)
    return True


def _is_called_off(moment: Moment) -> bool:
    return isinstance(moment, EncounterEnding) and moment.outcome == "cancelled"


def _fires(ctx: Context, trigger: Trigger, fired: Mark, *about: object) -> bool:
    if not ctx.state.party.anyone_alive() or (trigger.once and ctx.marked(fired, *about)):
        return False
    reason = RollReason("trigger", "effects", secret=True, subject=fired.key(ctx.state, about))
    if trigger.chance < 6 and not ctx.under("d6", trigger.chance, reason):
        return False
    if trigger.once:
        ctx.mark(fired, *about)
    return True
