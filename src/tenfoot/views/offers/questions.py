"""What can be done while play is held up: by a question, or by a party in which nobody can act."""

from tenfoot.dice.sources import Question
from tenfoot.views.offers.offer import Offer, Offers, Situation


def answers(now: Situation, question: Question) -> Offers:
    if not (now.referee or question.player):
        return
    if question.dice:
        yield Offer("answer", "roll", "Roll for me", roll=question.dice)
    else:
        yield Offer("answer", "yes", "Yes")
        yield Offer("answer", "no", "No")


def newcomer(now: Situation) -> Offers:
    state = now.state
    if (now.referee or state.table.solo) and not state.party.able():
        taken = {one.name.casefold() for one in state.party.members}
        names = (f"Newcomer {number}" for number in range(1, len(taken) + 2))
        name = next(name for name in names if name.casefold() not in taken)
        yield Offer("help", f"create {name}", "Send someone new")
