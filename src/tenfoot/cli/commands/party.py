"""`tenfoot party`."""

from pathlib import Path

import click

from tenfoot.cli import options
from tenfoot.cli.output import say, say_json


@click.group()
def party() -> None:
    """Read and write party files.

    Example: tenfoot party show adventurers
    """


@party.command("show")
@click.argument("file")
@click.option("--rules", default="old-school", metavar="RULES", help="The rules that its sheets are for.")
@options.as_json
def show_party(file: str, rules: str, as_json: bool) -> None:
    """Show how a party's TOML or CSV file is read.

    Example: tenfoot party show oddballs --rules dan-rulez
    """
    from tenfoot.rulesets.loading import load_party, load_rules
    from tenfoot.views.party_listing import party_data, party_sheets

    ruleset = load_rules(rules)
    members = load_party(ruleset, file)
    if as_json:
        say_json(party_data(members, ruleset))
    else:
        say(party_sheets(members, ruleset))


@party.command()
@options.crawl
@click.argument("out", type=click.Path(path_type=Path, readable=False))
def export(crawl: Path, out: Path) -> None:
    """Write a crawl's survivors as TOML or CSV, for their next dungeon.

    Example: tenfoot party export night.tenfoot party.csv
    """
    from tenfoot.crawl import Crawl
    from tenfoot.prep.parties import export_party

    with Crawl.open(crawl) as opened:
        export_party(opened, out)
    say(f"Wrote {out}. Begin their next crawl with --party {out}")
