"""The arguments that several commands share."""

from pathlib import Path

import click

crawl = click.argument("crawl", type=click.Path(path_type=Path, readable=False))
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
role = click.option(
    "--as",
    "role",
    type=click.Choice(["referee", "player"], case_sensitive=False),
    default="referee",
    help="A player is shown no secrets, and cannot correct things.",
)


def is_a_crawl(source: str) -> bool:
    """For an argument that may name either a crawl or a dungeon."""
    try:
        with Path(source).open("rb") as file:
            return source != "sample" and file.read(16) == b"SQLite format 3\0"
    except (OSError, ValueError):
        return False  # The dungeon reader says what is wrong.
