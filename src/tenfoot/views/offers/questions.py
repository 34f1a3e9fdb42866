"""What can be done while play is held up: by a question, or by a party in which nobody can act."""

from tenfoot.engine.language.controls import Reply
from tenfoot.model import orders as o
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.party import joining
from tenfoot.views.offers.offer import Offer, Offers


def answers(now: Situation) -> Offers:
    question = now.knowledge.question()
    if not (question and now.viewer.plays(question.character)):
        return
    if question.dice:
        yield Offer("answer", Reply(None, is_total=True), "Roll for me", roll=question.dice)
    elif question.ways:
        for way in question.ways:
            yield Offer("answer", Reply(None, is_total=False, way=way), way)
    else:
        yield Offer("answer", Reply(1, is_total=False), "Yes")
        yield Offer("answer", Reply(0, is_total=False), "No")


def newcomers(now: Situation) -> Offers:
    party = now.state.party
    if (now.referee or now.solo) and not party.able():
        yield Offer("help", o.Enlist(next(joining.free_names(party)), rolled=True), "Send someone new")
        if party.over:
            yield Offer("help", o.NewParty(), "Send a new party")
