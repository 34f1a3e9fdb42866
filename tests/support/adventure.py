"""A small key with no exits, as an import gives, and a way to edit it during play."""

from tenfoot.crawl import do_line, locked_game
from tenfoot.engine.editing import editable_dungeon
from tenfoot.engine.language.sent import line_of
from tenfoot.model.orders import EditDungeon
from tenfoot.model.viewer import REFEREE

KEY = '''
title = "The Salt Cellars"
partial = true
section = [{ name = "The Cellars", text = "Smugglers dug them.\\n\\nThe tide fills room 4 at dusk." }]

[[room]]
id = "1"
heading = "Trapped Stair"
section = "The Cellars"
note = """Wet steps go down.

The third step is a trigger. The guards in room 2 hear it, but 3 rats do not."""
suggestion = [{ words = "The third step is a trigger.", trap = { name = "darts", stock = "darts" } }]

[[room]]
id = "2"
heading = "Ambush"
section = "The Cellars"
note = "Two goblins wait behind the casks. One has the key of #3."
occupants = { monster = "goblin", number = 2 }

[[room]]
id = "3"
heading = "Secret Strongroom"
section = "The Cellars"
note = "A pearl lies under a flagstone."
item = [{ name = "pearl", value = 100, hidden = true }]

[[room]]
id = "4"
heading = "Sump"
level = 2
note = "Black water."
'''


def edit(crawl, *edits):
    return do_line(crawl, line_of.__wrapped__(EditDungeon(edits)), REFEREE)


def in_editor(crawl):
    with locked_game(crawl) as game:
        return editable_dungeon(game)
