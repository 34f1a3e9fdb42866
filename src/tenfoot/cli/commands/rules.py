"""`tenfoot rules`. Each command imports the readers itself, so that other commands start quickly."""

import os
from pathlib import Path

import click

from tenfoot.cli.output import say
from tenfoot.words import count


@click.group()
def rules() -> None:
    """Read, compare and write rulesets.

    Example: tenfoot rules show classic
    """


@rules.command("list")
def list_rules() -> None:
    """List the built-in rulesets, and those that you keep.

    Example: tenfoot rules list
    """
    from tenfoot.rulesets.kept import kept_titles
    from tenfoot.rulesets.loading import built_in_rules

    for name, game in built_in_rules().items():
        say(f"{name:<16} {game.title}. {game.summary}")
    for path, title in kept_titles().items():
        say(f"{path.stem:<16} {title}. Your own, in {path}")


@rules.command()
@click.argument("source", metavar="RULES")
def show(source: str) -> None:
    """Print a reference sheet, with the numbers in force.

    Example: tenfoot rules show old-school
    """
    from tenfoot.rulesets.describe import reference_sheet
    from tenfoot.rulesets.loading import load_rules

    say(reference_sheet(load_rules(source), referee=True))


@rules.command()
@click.argument("file")
def check(file: str) -> None:
    """Report every mistake in a house-rules file.

    Example: tenfoot rules check house.toml
    """
    from tenfoot.rulesets.changes import differences
    from tenfoot.rulesets.layers import BUILT_IN
    from tenfoot.rulesets.loading import load_party, load_rules

    checked = load_rules(file)
    load_party(checked)
    say(f"{file} has no mistakes.")
    for name in BUILT_IN:
        if name != checked.name and not differences(load_rules(name), checked):
            say(f"It is the same as {name} so far. A line that starts with # changes nothing.")


@rules.command()
@click.argument("first", metavar="A")
@click.argument("second", metavar="B")
def diff(first: str, second: str) -> None:
    """Say how ruleset B differs from A.

    Example: tenfoot rules diff old-school house.toml
    """
    from tenfoot.rulesets.changes import differences
    from tenfoot.rulesets.loading import load_rules

    changes = differences(load_rules(first), load_rules(second))
    say(f"From {first} to {second}: {count(len(changes), 'change') if changes else 'no difference'}.")
    for change in changes:
        say(f"- {change.text} [{change.setting.key}]")


@rules.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--from", "source", default="old-school", metavar="RULES", help="The rules to start from.")
def new(file: Path, source: str) -> None:
    """Write a house-rules file to fill in.

    Example: tenfoot rules new house.toml --from classic
    """
    from tenfoot.formats.text import write_new
    from tenfoot.rulesets.describe import starting_file
    from tenfoot.rulesets.layers import is_built_in, locate
    from tenfoot.rulesets.loading import load_rules

    parent = locate(source)
    extends = parent.stem if is_built_in(parent) else Path(os.path.relpath(parent, file.parent)).as_posix()
    write_new(file, starting_file(load_rules(source), extends))
    say(f"Wrote {file}. Open it in any text editor, then run: tenfoot rules check {file}")
