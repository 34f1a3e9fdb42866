"""What a PDF does to a key: columns, margins, fonts and the order of its text."""

import random

import pytest
from support.pdfs import Placed, column, pdf_of

from tenfoot.errors import BadFile
from tenfoot.formats.adventures import sources
from tenfoot.formats.adventures.key import text_of
from tenfoot.formats.adventures.pdf.pages import MAX_PAGES, lines_in_pdf
from tenfoot.formats.isolation import progress_reports
from tenfoot.formats.text import encoding_notices

THINGS = ["anvil", "bucket", "candle", "drum", "easel", "flute", "gong", "harp"]


def words(number):
    return (
        "The door of this room hangs by one hinge, and the floor is deep in old straw that rustles by itself. "
        f"Somebody has swept one corner clean, and has set in the very middle of it a small brass {THINGS[number - 1]}."
    )


def entries(*numbers):
    return [f"*{number}. Cell.* {words(number)}" for number in numbers]


@pytest.fixture
def read(tmp_path, monkeypatch):
    """Reads in this process, which is many times faster."""
    monkeypatch.setattr(sources, "isolated", lambda _, function: function)

    def read(pages, wanted=None, **options):
        (tmp_path / "book.pdf").write_bytes(pdf_of(pages, **options))
        return sources.read_key(tmp_path / "book.pdf", wanted)

    return read


def assert_whole(key, numbers):
    assert [(room.id, text_of(room.paragraphs)) for room in key.rooms] == [(str(n), words(n)) for n in numbers]


def two_columns(first=1):
    """The second entry goes on from one column to the next."""
    rows = column(60, 100, entries(first, first + 1, first + 2, first + 3))
    return rows[:7] + [row._replace(x=320, y=row.y - rows[7].y + 100) for row in rows[7:]]


@pytest.mark.parametrize("sideways", [False, True])
@pytest.mark.parametrize(
    "written",
    [
        lambda rows: rows,
        lambda rows: rows[7:] + rows[:7],
        lambda rows: sorted(rows, key=lambda row: (row.y, row.x)),
        lambda rows: rows[::-1],
        lambda rows: random.Random(1).sample(rows, len(rows)),
    ],
    ids=["in order", "right first", "across", "backwards", "shuffled"],
)
def test_columns_are_read_in_turn_however_they_were_written(read, written, sideways):
    assert_whole(read([written(two_columns())], sideways=sideways), range(1, 5))


def test_entries_in_a_grid_are_read_across(read):
    page = [row for nth in range(4) for row in column(60 + nth % 2 * 260, 100 + nth // 2 * 200, entries(nth + 1))]
    assert_whole(read([page]), range(1, 5))


def test_a_heading_across_the_page_starts_fresh_columns(read):
    lower = [row._replace(y=row.y + 300) for row in two_columns(5)]
    key = read([[*lower, Placed(60, 370, "Level 2", 16, "bold"), *two_columns()]])
    assert_whole(key, range(1, 9))
    assert [room.level for room in key.rooms] == [1] * 4 + [2] * 4


def test_numbers_in_the_margin_open_the_entries_beside_them(read):
    texts = [row for number in range(1, 5) for row in column(90, number * 100, [words(number)])]
    numbers = [Placed(60, number * 100 + 6, str(number), 18, "bold") for number in range(1, 5)]
    assert_whole(read([texts + numbers]), range(1, 5))


def test_a_number_may_have_a_line_to_itself(read):
    page = [
        row for n in range(1, 5) for row in [Placed(60, n * 100, str(n), 14), *column(60, n * 100 + 16, [words(n)])]
    ]
    assert_whole(read([page]), range(1, 5))


def test_a_number_may_be_halfway_down_a_tables_row(read):
    page = [row for n in range(1, 5) for row in [Placed(60, n * 100 + 18, str(n)), *column(80, n * 100, [words(n)])]]
    assert_whole(read([page]), range(1, 5))


def test_widely_spaced_letters_are_one_word(read):
    page = []
    for number in range(1, 5):
        page += [Placed(60 + 12 * nth, number * 100, letter, 12) for nth, letter in enumerate(f"{number} HUNK")]
        page += column(60, number * 100 + 18, [words(number)])
    assert [(room.id, room.heading) for room in read([page]).rooms] == [(str(n), "HUNK") for n in range(1, 5)]


def book():
    """Each page ends in the middle of a sentence, and has a number that a room has too."""
    rows = column(60, 0, entries(*range(1, 9)))
    pages = [[row._replace(y=row.y - rows[at].y + 100) for row in rows[at : at + 12]] for at in range(0, len(rows), 12)]
    return [[Placed(60, 50, "Straw Cells", 9), *page, Placed(60, 740, str(nth))] for nth, page in enumerate(pages, 1)]


def test_running_heads_page_numbers_and_map_labels_are_left_out(read):
    pages = book()
    pages[0] += [Placed(400 + number * 17 % 90, 90 + number * 23, str(number), 8) for number in range(1, 9)]
    key = read(pages)
    assert_whole(key, range(1, 9))
    assert key.sections == ()


def test_one_page_is_read_without_its_running_head(read):
    key = read(book(), (2, 2))
    assert [room.id for room in key.rooms] == ["4", "5", "6"]
    assert "Straw" not in str(key.rooms + key.sections)


def test_a_sidebar_does_not_cut_a_sentence(read):
    sidebar = column(60, 300, ["The straw is harmless, and may be sold to the stable for a penny a bale."], size=8)
    key = read([two_columns()[:7] + sidebar + two_columns()[7:]])
    assert key.rooms[1].paragraphs[0].text == words(2)
    assert "a penny a bale" in str(key)


def test_bold_words_are_stressed(read):
    key = read([column(60, 100, [entry.replace("old straw that", "*old straw* that") for entry in entries(1, 2)])])
    assert key.rooms[0].paragraphs[0].stressed == ("old straw",)


def test_pages_that_are_pictures_are_named(read):
    notices = []
    with encoding_notices(notices.append):
        assert_whole(read([None, two_columns(), None, None, []]), range(1, 5))
    assert notices == ["book.pdf: pages 1 and 3-4 are pictures with no text. Any rooms there were not read."]


@pytest.mark.parametrize(
    ("pages", "wanted", "options", "message"),
    [
        ([None, None], None, {}, "no text to read, as a scan"),
        ([two_columns()], None, {"locked": True}, "the PDF is locked"),
        ([two_columns()], (2, 3), {}, "it has 1 page, so there are no pages 2-3. Choose pages from 1 to 1"),
        ([two_columns()] * 2, (2, 1), {}, "the lower first"),
        ([[]] * (MAX_PAGES + 1), None, {}, "601 pages are more than the limit of 600"),
        ([column(60, 100, [words(1)])], None, {}, "no rooms were found"),
    ],
)
def test_what_cannot_be_read_is_explained(read, pages, wanted, options, message):
    with pytest.raises(BadFile, match=f"book.pdf: .*{message}"):
        read(pages, wanted, **options)


def test_a_damaged_pdf_is_called_so(tmp_path):
    (tmp_path / "book.pdf").write_bytes(pdf_of([two_columns()])[:60])
    with pytest.raises(BadFile, match="the PDF is damaged"):
        lines_in_pdf("book.pdf", tmp_path / "book.pdf", None)


def test_a_pdf_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "book.pdf").open("wb") as file:
        file.write(b"%PDF-1.4\n")
        file.truncate(sources.MAX_FILE_BYTES + 1)
    with pytest.raises(BadFile, match="larger than the limit of 200 MB"):
        sources.read_key(tmp_path / "book.pdf")


def test_a_pdf_of_any_name_is_read_in_another_process_page_by_page(tmp_path):
    (tmp_path / "download").write_bytes(pdf_of(book()))
    steps = []
    with progress_reports(steps.append):
        assert_whole(sources.read_key(tmp_path / "download"), range(1, 9))
    assert [(step.done, step.total) for step in steps] == [(page, len(book())) for page in range(1, len(book()) + 1)]


def test_boxed_text_in_large_type_is_no_heading(read):
    boxed = Placed(60, 400, "A grey figure hauls on a chain.", 12)
    key = read([[*column(60, 100, entries(1, 2, 3, 4)), boxed, Placed(60, 425, "It will not stop.")]])
    assert text_of(key.rooms[-1].paragraphs).endswith("on a chain.\n\nIt will not stop.")


def test_a_heading_in_the_type_of_the_prose_is_known_by_its_words(read):
    key = read([column(60, 100, [*entries(1, 2, 3, 4), "New Monsters", "There are none to speak of."])])
    assert_whole(key, range(1, 5))


def test_a_heading_under_both_columns_comes_after_them_though_the_running_head_is_written_last(read):
    rows = column(60, 100, entries(1, 2, 3, 4))
    columns = rows[:11] + [row._replace(x=320, y=row.y - rows[11].y + 100) for row in rows[11:]]
    closing = [Placed(60, 400, "Aftermath", 14), Placed(60, 425, "The village is grateful.")]
    assert_whole(read([[*columns, *closing, Placed(250, 30, "Page 1", 8)]]), range(1, 5))


@pytest.mark.filterwarnings("ignore:book.pdf")
def test_a_name_may_be_run_in_with_only_a_wide_space_after_it(read):
    names = ["Cellar", "Gallery", "Stables"]
    page = []
    for nth, name in enumerate(names):
        first = "*4 rats* sit in a row along the top of the door, and each one"
        page += [Placed(60, 100 + nth * 24, f"*{name}*"), Placed(101, 100 + nth * 24, first)]
        page.append(Placed(60, 112 + nth * 24, "of them has been told by its mother to keep watch over the floor."))
    key = read([page])
    assert [(room.heading, room.paragraphs[0].text[:10]) for room in key.rooms] == [(n, "4 rats sit") for n in names]


@pytest.mark.filterwarnings("ignore:book.pdf")
def test_a_name_may_be_run_in_with_only_larger_type(read):
    names = ["Cellar", "Gallery", "Stables"]
    page = []
    for nth, name in enumerate(names):
        page += [Placed(60, 100 + nth * 30, name, 13), Placed(102, 100 + nth * 30, "Rain comes in by the door.")]
    assert [room.heading for room in read([page]).rooms] == names


def test_a_long_book_that_two_processes_share_is_read_whole_and_in_order(read):
    pages = [column(50, 60, [f"*{page}. Cell.* {words(page % 8 + 1)}"]) for page in range(1, 21)]
    with progress_reports((told := []).append):
        key = read(pages)
    assert [(room.id, text_of(room.paragraphs)) for room in key.rooms] == [
        (str(page), words(page % 8 + 1)) for page in range(1, 21)
    ]
    assert told[-1][1:] == (20, 20)
