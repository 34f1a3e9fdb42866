"""Writes to the terminal. All text passes through here, so that none of it can act as a control code."""

import json
import shutil
import sys
from collections.abc import Iterable
from textwrap import fill
from typing import Any

import click

from tenfoot.views.entries import Entry
from tenfoot.words import harmless

_STYLES: dict[str, dict[str, Any]] = {
    **{kind: {"fg": "red", "bold": True} for kind in ("encounter", "trap_fired", "died", "fell", "crawl_ended")},
    **{
        kind: {"fg": "yellow"} for kind in ("light_low", "light_out", "rest_due", "fatigue", "signs", "tell", "stopped")
    },
    **{kind: {"dim": True} for kind in ("roll", "turn", "hint")},
    "found": {"fg": "green", "bold": True},
    "question": {"fg": "cyan", "bold": True},
    "entered": {"bold": True},
}


def say(text: str, *, err: bool = False, **style: Any) -> None:
    stream = sys.stderr if err else sys.stdout
    text = harmless(text)
    if stream.isatty():
        width = shutil.get_terminal_size().columns
        text = "\n".join(fill(line, width, subsequent_indent="    ") for line in text.split("\n"))
    encoding = stream.encoding or "utf-8"
    click.secho(text.encode(encoding, "replace").decode(encoding), err=err, **style)


def say_json(data: Any) -> None:
    click.echo(json.dumps(data))


def tell(entries: Iterable[Entry], *, as_json: bool = False, with_turns: bool = False) -> None:
    for entry in entries:
        if as_json:
            say_json(entry.as_dict())
            continue
        # A star marks what the referee should not read aloud.
        margin = (f"{entry.turn:>4} " if with_turns else "") + ("* " if entry.secret else "  ")
        text = entry.text if entry.type == "info" else margin + entry.text.replace("\n", "\n" + " " * len(margin))
        say(text, **_STYLES.get(entry.type, {}))
