"""What can be done while play is held up: by a question, or by a party in which nobody can act."""

from tenfoot.engine.language.controls import Reply
from tenfoot.model import orders as o
from tenfoot.procedures.core.situation import Situation
from tenfoot.views.offers.offer import Offer, Offers


def answers(now: Situation) -> Offers:
    question = now.knowledge.question()
    if not (question and now.viewer.plays(question.character)):
        return
    if question.dice:
        yield Offer("answer", Reply(None, is_total=True), "Roll for me", roll=question.dice)
    else:
        yield Offer("answer", Reply(1, is_total=False), "Yes")
        yield Offer("answer", Reply(0, is_total=False), "No")


def newcomer(now: Situation) -> Offers:
    state = now.state
    if (now.referee or now.solo) and not state.party.able():
        taken = {one.name.casefold() for one in state.party.members}
        names = (f"Newcomer {number}" for number in range(1, len(taken) + 2))
        name = next(name for name in names if name.casefold() not in taken)
        yield Offer("help", o.Enlist(name, rolled=True), "Send someone new")
