"""A book's words, as they are listed and sent."""

from tenfoot.model.dungeon import Room
from tenfoot.model.orders import Tell
from tenfoot.views.book import BookPassage, listed_name
from tenfoot.views.room_links import Run


def test_a_room_with_no_name_is_listed_by_its_first_words():
    notes = ("A bare cell.", "A pen for the four boars of the tribe.", "")
    assert [listed_name(Room("1", note=note)) for note in notes] == ["A bare cell", "A pen for the four boars of…", ""]


def test_a_passage_is_parted_into_sentences_with_their_links():
    runs = (Run('It says "Go." Save vs. spells in '), Run("4", "4"), Run(". A pit\nHP 3"))
    sentences = BookPassage(runs, Tell("")).sentences
    words = ["".join(run.text for run in one) for one in sentences]
    assert words == ['It says "Go." ', "Save vs. spells in 4. ", "A pit\n", "HP 3"]
    assert runs[1] in sentences[1]


def test_a_short_quotation_is_not_parted():
    words = ['It curses: "Kill orcs. Kill goats!". ', 'A 6" nail. ', 'A 2" key.']
    sentences = BookPassage((Run("".join(words)),), Tell("")).sentences
    assert ["".join(run.text for run in one) for one in sentences] == words
