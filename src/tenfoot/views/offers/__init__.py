"""The actions worth a button just now, each with its cost and its roll. Any other line can still be typed."""

from msgspec.structs import replace

from tenfoot.errors import RefusalCode
from tenfoot.procedures.core.situation import Situation
from tenfoot.views.offers import encounters, exits, own_actions, party, questions, room
from tenfoot.views.offers.dry_run import refusal_of
from tenfoot.views.offers.figures import Rehearser
from tenfoot.views.offers.offer import Offer, OfferGroup
from tenfoot.views.offers.remedies import remedies_after, remedies_of
from tenfoot.views.view import View

__all__ = ["Offer", "for_actor", "offers_of", "remedies_after", "remedies_of"]

_EXPLAINED: frozenset[RefusalCode] = frozenset(
    ("cannot_act", "dark", "lacks_gear", "needs_tool", "too_laden", "too_loud")
)
"""The refusals that a party would want explained. After any other, the action is simply not on offer."""
_NEVER_EXPLAINED: tuple[OfferGroup, ...] = ("light", "conduct", "spell", "help")


def offers_of(now: Situation, view: View) -> list[Offer]:
    """A likely action that cannot work is among them, with its `why_not`."""
    if now.state.table.pending:
        return list(questions.answers(now))
    rehearser = Rehearser(now)
    checked = (_checked(now, rehearser, offer) for offer in (*questions.newcomers(now), *_candidates(now, view)))
    return [offer for offer in checked if offer]


def for_actor(now: Situation, offer: Offer, name: str) -> Offer:
    """The same offer, with the figures that it has when this character does it."""
    if not offer.is_personal:
        return offer
    roll = "" if offer.actor else offer.roll  # The other character's is no guide.
    theirs = replace(offer, order=replace(offer.order, who=name), roll=roll, actor=name, why_not="", remedies=())
    if refusal := refusal_of(now, theirs.order):
        return replace(theirs, why_not=refusal.reason, remedies=remedies_of(now, refusal))
    return Rehearser(now).with_figures(theirs)


def _checked(now: Situation, rehearser: Rehearser, offer: Offer) -> Offer | None:
    refusal = refusal_of(now, offer.order)
    if refusal is None:
        return rehearser.with_figures(offer)
    explained = offer.likely and offer.group not in _NEVER_EXPLAINED and refusal.code in _EXPLAINED
    # A party that is cut off from the way out would otherwise wonder where its button went.
    explained = explained or (offer.group == "conduct" and refusal.code == "no_route")
    if not (explained and now.state.party.able()):
        return None
    return replace(offer, why_not=refusal.reason, remedies=remedies_of(now, refusal))


def _candidates(now: Situation, view: View) -> list[Offer]:
    state = now.state
    if state.party.over:
        return []
    if state.encounter:
        lights = () if state.party.outside else party.lights(now, view)
        return [
            *encounters.in_encounter(now, state.encounter), *own_actions.here(now, "encounter"), *lights,
            *party.spells(now), *encounters.hidden(now),
        ]  # fmt: skip
    if state.party.outside:
        return [*party.in_town(now), *party.outside(now), *own_actions.here(now, "outside")]
    return [
        *party.passing_time(now), *party.burdens(now), *encounters.at_signs(now), *room.leads(now),
        *room.searches(now), *exits.ways_on(now), *room.things(now), *room.features(now), *room.traps(now),
        *room.walls(now), *party.lights(now, view), *party.conduct(now), *party.spells(now), *encounters.called(now),
        *room.all_things(now), *own_actions.here(now, "action"), *encounters.hidden(now),
    ]  # fmt: skip
