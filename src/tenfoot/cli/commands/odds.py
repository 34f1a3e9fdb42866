"""`tenfoot odds`."""

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tenfoot.cli import options
from tenfoot.cli.output import say, say_json
from tenfoot.crawl import Crawl
from tenfoot.views.entries import Role

if TYPE_CHECKING:
    from tenfoot.playtest.odds import Odds

_LONGEST_FRACTION = 25
_ROUGH = 0.04
"""A margin that more plays would mend."""


@click.command()
@click.argument("line", nargs=-1, required=True, metavar="LINE")
@click.option("--rules", "ruleset", metavar="NAME|FILE", help="At the start of a crawl under these rules.")
@click.option("--crawl", type=click.Path(path_type=Path, readable=False), metavar="CRAWL", help="As this crawl stands.")
@click.option("--unhurried", is_flag=True, help="Take as long as exact odds, or a full estimate, need.")
@options.role
@options.as_json
def odds(
    line: tuple[str, ...], ruleset: str | None, crawl: Path | None, unhurried: bool, role: Role, as_json: bool
) -> None:
    """Give the odds of a line, without playing it. By default, under old-school.

    Example: tenfoot odds "wait 12" --rules classic
    """
    from tenfoot.playtest.odds import odds as odds_of

    if crawl is None:
        found = odds_of(
            " ".join(line), rules="old-school" if ruleset is None else ruleset, role=role, unhurried=unhurried
        )
    elif ruleset is None:
        with Crawl.open(crawl) as opened:
            found = odds_of(" ".join(line), crawl=opened, role=role, now=datetime.now(), unhurried=unhurried)
    else:
        raise click.UsageError("Give --rules or --crawl, not both. A crawl has its own rules.")
    if as_json:
        say_json(found.as_dict())
    else:
        say(_report(found, unhurried=unhurried))


def _report(found: "Odds", *, unhurried: bool) -> str:
    lines, assumptions = _table(found), found.assumptions
    if whole := found.whole_fight:
        lines += _table(whole)
        assumptions = tuple(dict.fromkeys((*assumptions, *whole.assumptions)))
    lines += ["Assuming:", *(f"  {assumption}" for assumption in assumptions)]
    if found.cut_short or (whole and whole.cut_short):
        lines.append("Time ran out. For closer figures, add --unhurried.")
    elif not (unhurried or (whole or found).margin < _ROUGH):
        lines.append("For closer figures, add --unhurried.")
    return "\n".join(lines)


def _table(found: "Odds") -> list[str]:
    from tenfoot.engine.odds.outcomes import MEANINGS
    from tenfoot.views.phrasing import percent
    from tenfoot.words import count

    estimate = f"an estimate from {count(found.samples, 'play')}, give or take {100 * found.margin:.1f} points"
    lines = [f'"{found.line}" under {found.rules}: {"exact" if found.exact else estimate}.']
    fractions = {
        name: text if found.exact and len(text := str(chance)) <= _LONGEST_FRACTION else ""
        for name, chance in found.outcomes.items()
    }
    names, figures = max(map(len, fractions)), max(map(len, fractions.values()))
    for name, chance in found.outcomes.items():
        row = f"  {name:<{names}}  {percent(chance, 1):>6}  {fractions[name]:<{figures}}  {MEANINGS.get(name, '')}"
        lines.append(row.rstrip())
    return lines
