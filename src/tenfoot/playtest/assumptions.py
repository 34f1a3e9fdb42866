"""What some odds take for granted, in words."""

from collections.abc import Iterator, Sequence

from tenfoot.dice.sources import Question
from tenfoot.engine.odds.chances import Chances
from tenfoot.engine.odds.play import LONGEST_FIGHT
from tenfoot.engine.odds.position import Position
from tenfoot.model.orders import Flee, Go, Order, Use
from tenfoot.words import count

_QUESTIONS_SHOWN = 2


def assumptions(
    position: Position, orders: Sequence[Order], aims: Sequence[str], found: Chances, *, through_fight: bool
) -> Iterator[str]:
    rules, state = position.rules, position.state
    if not position.viewer.referee:
        unsure = "" if rules.encounters.in_the_open else ", and is at any point between two checks"
        yield f"Only what players know counts. The party is not hunted{unsure}."
        yield "An untried door is as the line takes it, a known trap is ordinary, and nothing else lies in wait."
        if isinstance(orders[0], Use):
            yield "Players do not know what a feature does, so its effects are left out."
        if isinstance(orders[0], Go):
            yield "A way that the party has not walked takes a turn, and all ground is safe."
        if any(deck.secret for deck in rules.decks.values()) or any(one.secret for one in rules.counters.values()):
            yield "A secret deck or counter is as it was at the start."
        if rules.light.veiled:
            yield "The lights that are burning last."
    if {"found", "heard"} & set(aims) and not (position.viewer.referee and position.atlas.charted(state.site.room)):
        yield "Where the party first looks or listens, there is something to find or hear."
    if not all(map(rules.sheet.holds, state.party.living())):
        yield "Harm to those whose sheets are on paper is not counted."
    if isinstance(orders[0], Flee) and "caught" in found.chances:
        yield "The round of blows that follows being caught is not counted."
    if through_fight:
        yield f"The party fights on whoever falls, for up to {LONGEST_FIGHT} rounds, and uses no spell."
    else:
        yield "The line stops where it would in play, as at an encounter, a sign or a question."
    yield from _answers(found.questions)
    ending = ", and the session does not end" if state.table.session_ends else ""
    yield f"A turn takes {count(rules.turn.minutes, 'real minute')}{ending}."


def _answers(questions: Sequence[Question]) -> Iterator[str]:
    plain = [f'"{one.text}"' for one in questions if not one.ways][:_QUESTIONS_SHOWN]
    choices = [one for one in questions if one.ways]
    if plain:
        yield f"Every question is answered yes, as in {' '.join(plain)}"
    if choices:
        yield f'Every choice goes its first way, such as "{choices[0].ways[0]}" for "{choices[0].text}"'
    if not questions:
        yield "Any question would be answered yes."
