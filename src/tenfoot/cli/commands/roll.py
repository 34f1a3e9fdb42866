"""`tenfoot roll`."""

import random

import click

from tenfoot.cli import options
from tenfoot.cli.output import say, say_json
from tenfoot.dice.notation import parse


@click.command()
@click.argument("expression", nargs=-1, required=True)
@options.as_json
def roll(expression: tuple[str, ...], as_json: bool) -> None:
    """Roll dice: d6, 2d6+1, 2d6x10, d66, d%, 4d6kh3, 1d6! or 2-in-6.

    Example: tenfoot roll 2d6x10
    """
    dice = parse(" ".join(expression))
    faces, total = dice.roll(lambda sides: random.randint(1, sides))
    passed = None if dice.succeeds_on is None else total <= dice.succeeds_on
    if as_json:
        say_json({"dice": dice.text, "faces": faces, "total": total, "passed": passed})
    else:
        shown = f" ({' '.join(map(str, faces))})" if faces != (total,) and faces else ""
        line = f"{dice.text}{shown} = {total}"
        if passed is not None:
            line += ": yes" if passed else ": no"
        say(line)
