"""Solo play: the rolls that stand in for a referee's judgement."""

from typing import Annotated

from tenfoot.errors import Refused
from tenfoot.model.events.table import SoloSet
from tenfoot.model.fields import InSix
from tenfoot.model.orders import Ask, Likelihood, SetSolo
from tenfoot.procedures.checks import Chance, Check
from tenfoot.procedures.settings import Rules, Settings, ruling
from tenfoot.procedures.turn import Turn, Why


class Solo(Settings, frozen=True):
    even: Annotated[InSix, ruling("The chance in 6 that a question gets a yes.")] = 3
    likely: Annotated[InSix, ruling("The same for a likely thing.")] = 5
    unlikely: Annotated[InSix, ruling("The same for an unlikely thing.")] = 1
    hide: Annotated[Check, ruling("The roll to hide the party in solo play.")] = Chance(4)
    judged: Annotated[Check, ruling("The roll that stands in for the referee's judgement in solo play.")] = Chance(3)
    amateur: Annotated[Check, ruling("The roll to disarm a trap in solo play, when nobody has the skill.")] = Chance(1)

    def chance(self, likelihood: Likelihood) -> int:
        return {"even": self.even, "likely": self.likely, "unlikely": self.unlikely}[likelihood]

    def oracle(self, turn: Turn, question: str, likelihood: Likelihood = "even") -> bool:
        yes = turn.under("d6", self.chance(likelihood), Why("ask", "solo.ask"))
        turn.announce(f"{question} {'Yes' if yes else 'No'}.")
        return yes

    def explain(self) -> Rules:
        leaning = f"{self.likely}-in-6 if it is likely, and {self.unlikely}-in-6 if it is unlikely"
        yield "solo.ask", f"A question gets a yes on {self.even}-in-6: {leaning}."
        yield "solo.hide", f"In solo play, hiding the party takes {self.hide}."
        yield "solo.judged", f"In solo play, what a referee would judge is {self.judged}."
        yield "solo.disarm", f"In solo play, a party with no skill at traps disarms one on {self.amateur}."
        yield "solo.told", "In solo play, draughts and happenings are told, and a missing table is the stock one."


def ask(turn: Turn, order: Ask) -> None:
    question = order.question[0].upper() + order.question[1:].rstrip("?.") + "?"
    turn.rules.solo.oracle(turn, question, order.likelihood)


def set_solo(turn: Turn, order: SetSolo) -> None:
    if order.on and not turn.atlas.dungeon.rooms:
        raise Refused("Solo play needs a dungeon, since there is no referee to say what is in each room.")
    turn.emit(SoloSet(order.on))
