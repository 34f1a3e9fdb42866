"""Tables as referees bring them.

A module for each format finds what the file says, as a `Draft`. `normalise` makes that a table with a row for
every roll, `calls` joins the tables of a file, and the result is a `Reading`, with notes on all that was mended.
"""

from tenfoot.formats.tables.chains import table_mistakes
from tenfoot.formats.tables.files import (
    choose,
    helper_prefix,
    read_all,
    read_choice,
    read_table_with_calls,
    with_table_files,
)
from tenfoot.formats.tables.groups import groups_in
from tenfoot.formats.tables.parsing import parse_table_file, parse_tables
from tenfoot.formats.tables.reading import Reading
from tenfoot.formats.tables.toml import SHORTHANDS, expand_monster, expand_table

__all__ = [
    "SHORTHANDS",
    "Reading",
    "choose",
    "expand_monster",
    "expand_table",
    "groups_in",
    "helper_prefix",
    "parse_table_file",
    "parse_tables",
    "read_all",
    "read_choice",
    "read_table_with_calls",
    "table_mistakes",
    "with_table_files",
]
