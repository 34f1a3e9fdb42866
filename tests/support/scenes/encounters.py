"""Encounters and fights."""

from support.scenes.common import delve, scene, winch_room


@scene
def withdrawing(server, page):
    crawl = server.begin(rules="dan-rulez", dungeon="sample")
    server.do(crawl, "encounter 9 goblins", "fight", "Ada: withdraw")
    page.goto(crawl)


@scene
def encounter(server, page):
    crawl = delve(server)
    server.do(crawl, "encounter 3 goblins", reaction=4)
    page.goto(crawl)


@scene
def book_fight(server, page):
    crawl = server.begin(rules="classic", party="none")
    server.do(crawl, "encounter 3 ghouls and 1 troll", "harm ghoul 2 3", reaction=4)
    page.goto(crawl)


@scene
def stat_blocks(server, page):
    crawl = delve(server)
    heron = "AC 4 [15], HD 3*, hp 14, Att 2 × claw (1d4), 1 × beak (1d8 + poison), MV 150' (50'), ML 9"
    server.do(crawl, f"encounter 3 skeletons led by Old Tock and 1 heron ({heron}) faction Marsh Folk", reaction=4)
    page.goto(crawl)


@scene
def fight(server, page):
    crawl = delve(server, rules="brighter-worlds")
    server.do(crawl, "encounter 4 goblins", "fight", reaction=8)
    page.goto(crawl)


@scene
def mixed(server, page):
    crawl = winch_room(server)
    server.do(crawl, "reveal brick", "use brick", "harm goblin 1 1", reaction=4)
    page.goto(crawl)
