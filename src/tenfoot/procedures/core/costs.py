"""What a deed costs whoever does it: some of a figure on their sheet, or some of the party's gear."""

from collections.abc import Mapping

from tenfoot.errors import Refused
from tenfoot.model.causes import Cause
from tenfoot.model.events.notices.party import EffectOnPaper
from tenfoot.model.events.party import FigureChanged
from tenfoot.model.party import Character, gear_name
from tenfoot.procedures.core.actors import lacking, on_paper, stock, use_up
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.situation import Situation
from tenfoot.words import count


def short_of(now: Situation, who: Character, figures: Mapping[str, int]) -> Refused | None:
    """The objection to their paying. Nobody can spend the last of their health."""
    sheet = now.rules.sheet
    for figure, amount in figures.items():
        if sheet.holds(who) and who.figures.get(figure, 0) - amount < (1 if figure == sheet.health else 0):
            return Refused(f"{who.name} cannot spare {amount} {title_of_figure(figure)}.", code="cannot_act")
    return None


def spend_figure(ctx: Context, who: Character, figure: str, amount: int, cause: Cause) -> None:
    sheet = ctx.rules.sheet
    if who.dead or amount < 1:
        return
    if not sheet.holds(who):
        ctx.announce(EffectOnPaper(who.who, "spend", figure, amount))
    elif who.figures.get(figure, 0) > 0:
        ctx.emit(FigureChanged(who.who, figure, sheet.raised(figure, who.figures[figure], -amount)))
        sheet.check_death(ctx, who, cause)


def must_have(now: Situation, who: Character, gear: Mapping[str, int]) -> None:
    for name, number in gear.items():
        if not on_paper(now) and stock(now.state.party.members, gear_name(name)) < number:
            raise lacking(f"That takes {count(number, name)}, which the party lacks.", who, gear_name(name), number)


def pay(ctx: Context, who: Character, figures: Mapping[str, int], gear: Mapping[str, int], cause: Cause) -> None:
    for name, number in gear.items():
        use_up(ctx, gear_name(name), who, number)
    for figure, amount in figures.items():
        spend_figure(ctx, who, figure, amount, cause)


def cost_in_words(figures: Mapping[str, int], gear: Mapping[str, int]) -> list[str]:
    return [
        *(f"{amount} {title_of_figure(name)}" for name, amount in figures.items()),
        *map(count, gear.values(), gear),
    ]


def title_of_figure(figure: str) -> str:
    return figure if figure == "hp" else figure.replace("_", " ").title()
