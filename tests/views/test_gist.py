"""The message that stands in for the story on a phone."""

from support.scripted import Scripted, two_rooms

from tenfoot.views.gist import gist_of

MORE = " The Story tab has more."


def test_a_short_line_is_told_whole():
    harmed = Scripted("classic", party="Name,HP\nAda,9").do("harm Ada 1")
    assert gist_of(harmed) == harmed[0].words


def test_the_gravest_news_is_told_however_late_it_comes():
    table = Scripted("classic", dungeon=two_rooms(door="open = true"), party="Name,HP\nAda,9\nBo,9")
    lines = ("note one", "note two", "go north", "go south", "harm Ada 1", "harm Ada 2", "note three")
    entries = [entry for line in lines for entry in table.do(line)]
    last = {entry.type: entry.words for entry in entries}
    assert gist_of(entries) == f"{last['entered']} {last['harmed']}{MORE}"
