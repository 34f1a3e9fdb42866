"""The cells of xlsx and ods files."""

import datetime

import pytest
from support.workbooks import ods, xlsx, zipped

from tenfoot import BadFile
from tenfoot.formats.spreadsheets import MAX_UNPACKED, is_spreadsheet, sheets_of

ODS_CELL = '<table:table-cell table:number-columns-repeated="{}" office:value-type="float" office:value="1"/>'
ODS_ROW = '<table:table-row table:number-rows-repeated="{}">{}</table:table-row>'


@pytest.mark.parametrize("save", [xlsx, ods])
def test_every_sheet_is_read_as_text_from_its_first_cell(save):
    data = save(Upper=[[""], ["", "Newts & eels", 15.0, 0.1 + 0.2, datetime.date(2024, 1, 2)]], Lower=[])
    assert is_spreadsheet(data)
    assert sheets_of("x", data) == {"Upper": [[""] * 5, ["", "Newts & eels", "15", "0.3", "2024-01-02"]], "Lower": []}


def test_other_files_are_not_spreadsheets():
    assert not any(map(is_spreadsheet, [b"", b"PK,xl/workbook.xml", zipped({"word/document.xml": "<a/>"})]))


@pytest.mark.parametrize("data", [xlsx(A=[[1]])[:-40], ods(A=[[1]])[:-40], xlsx(A="<row><c><v>1</c>")], ids=len)
def test_a_damaged_file_is_refused(data):
    with pytest.raises(BadFile, match=r"x\.xlsx: the spreadsheet is damaged"):
        sheets_of("x.xlsx", data)


def test_a_locked_file_is_refused():
    manifest = "<manifest:file-entry><manifest:encryption-data/></manifest:file-entry>"
    parts = {"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "META-INF/manifest.xml": manifest}
    with pytest.raises(BadFile, match="locked with a password"):
        sheets_of("x.ods", zipped(parts | {"content.xml": "?"}))


def test_a_small_file_that_spans_too_many_cells_is_refused():
    far = xlsx(A='<row><c r="A1"><v>1</v></c></row><row><c r="XFD1048576"><v>1</v></c></row>')
    for data in (far, ods(A=ODS_ROW.format(1_000_000, ODS_CELL.format(1000)))):
        with pytest.raises(BadFile, match="limit of 500,000 cells"):
            sheets_of("x", data)


def test_empty_cells_that_only_have_a_style_do_not_count():
    styled = xlsx(A='<row><c r="A1"><v>1</v></c></row><row><c r="XFD1048576" s="1"/></row>')
    padding = ODS_ROW.format(1_048_575, '<table:table-cell table:number-columns-repeated="1024"/>')
    for data in (styled, ods(A=ODS_ROW.format(1, ODS_CELL.format(1)) + padding)):
        assert sheets_of("x", data) == {"A": [["1"]]}


def test_a_file_that_unpacks_to_too_much_is_refused():
    with pytest.raises(BadFile, match="limit of 20 MB"):
        sheets_of("x", xlsx(A=" " * MAX_UNPACKED))
