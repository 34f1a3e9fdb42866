"""The JSON of donjon's random dungeons.

`export` checks the file, `plan` cuts its grid into rooms and corridors, `prose`, `cues`, `traps` and `stock` read
its English, and `dungeon` puts them together.
"""

from tenfoot.formats.donjon.dungeon import donjon_dungeon

__all__ = ["donjon_dungeon"]
