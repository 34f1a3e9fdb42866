"""Dungeons so small that what a simulated party will do in them is known."""

from tenfoot.playtest.simulation import read_plan, run_plan

QUIET = "[encounters]\nevery = 0\nloud_every = 0\non = []\n[doors]\nstuck = 0\nforce_din = false\n"
HALL = '[[room]]\nid = "1"\n{}\n[[passage]]\nfrom = "1"\nto = "outside"\nside = "south"\nkind = "archway"\n'


def beyond(room="", door="", hall="", number=2, side="north"):
    """A hall by the way in, and one more room off it."""
    passage = f'[[passage]]\nfrom = "1"\nto = "{number}"\nside = "{side}"\n{door}\n'
    return (HALL.format(hall) if number == 2 else "") + f'[[room]]\nid = "{number}"\n{room}\n{passage}'


def chain(rooms):
    links = (f'[[passage]]\nfrom = "{n - 1}"\nto = "{n}"\nside = "north"\nkind = "archway"\n' for n in range(2, rooms))
    return HALL.format("") + "".join(f'[[room]]\nid = "{n}"\n' for n in range(2, rooms)) + "".join(links)


def files(folder, dungeon, rules="old-school", house=""):
    """The paths of some quiet house rules, and of the dungeon."""
    (folder / "dungeon.toml").write_text(f"format = 1\n{dungeon}", encoding="utf-8")
    (folder / "house.toml").write_text(f'extends = "{rules}"\n{house or QUIET}', encoding="utf-8")
    return folder / "house.toml", folder / "dungeon.toml"


def playtest(folder, dungeon, rules="old-school", house="", runs=2, **options):
    house_file, dungeon_file = files(folder, dungeon, rules, house)
    return run_plan(read_plan(house_file, dungeon=dungeon_file, **options), runs, None, None)


def means(report, *metrics, result=0):
    return [report.results[result].metrics[name].mean for name in metrics]
