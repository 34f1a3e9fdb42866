"""What holds for any table file, and the limits on one."""

import contextlib
from fractions import Fraction

import icepool
import msgspec
import pytest
import tomlkit
from hypothesis import given, settings
from hypothesis import strategies as st

from tenfoot import BadFile
from tenfoot.dice.notation import parse
from tenfoot.formats.tables import parse_tables, read_all

PIECES = [
    *'|,;\t#*-+"[]{}:.>^ 012369', "\n", "\n\n", "\n1 ", "\n2-6 ", "\n# ", "\n- ", "\n|-|-|\n", "d6", "d66", "2d6",
    "00", "16+", "2-Jan", "Bats", "No.", "Weight", "[[1d6]]", "roll on Bats", '{"results":[', '{"range":[1,2]}', "]}",
    "rows = [", "٣",
]  # fmt: skip
STYLES = [
    ("d{top} Things", "{low}-{high} {text}"),
    ("| D{top} | Things |\n|---|---|", "| **{low}–{high}** | {text} |"),
    ("Title;\n;\n1d{top};Things", '{low:02}-{high:02};"{text}"'),
    ("d{top}\tThings", "{low} - {high}\t{text}\n"),
    ("Things (d{top})", "{low}—{high}\n{text}"),
]
quick = settings(derandomize=True, deadline=None, max_examples=50)


@quick
@given(st.binary(max_size=40) | st.lists(st.sampled_from(PIECES), max_size=30).map(lambda p: "".join(p).encode()))
def test_any_bytes_give_playable_tables_or_our_own_error(tmp_path_factory, data):
    path = tmp_path_factory.getbasetemp() / "any-table"
    path.write_bytes(data)
    with contextlib.suppress(BadFile):
        for reading in read_all(path):
            rows = reading.table.rows
            assert all(sum(r.min <= n <= r.max for r in rows) == 1 for n in parse(reading.table.dice).totals())
            assert sum(reading.chances) == 1


@quick
@given(
    st.lists(
        st.tuples(st.integers(1, 5), st.sampled_from(["Bats", "2d4 rats", "3 imps, loud", "Élf (1)"])),
        min_size=2,
        max_size=9,
    ),
    st.sampled_from(STYLES),
)
def test_a_table_reads_the_same_in_every_format_and_again_from_toml(weighted, style):
    rows, top = [], 0
    for width, text in weighted:
        rows.append((top + 1, top := top + width, text))
    lines = [style[0].format(top=top), *(style[1].format(low=low, high=high, text=text) for low, high, text in rows)]
    (reading,) = parse_tables("t", "\n".join(lines))
    assert [(row.min, row.max, row.text) for row in reading.table.rows] == rows
    assert (reading.chances, reading.notes) == ([Fraction(width, top) for width, _ in weighted], ())
    assert parse_tables("t", tomlkit.dumps(msgspec.to_builtins(reading.table)))[0].table == reading.table


@pytest.mark.parametrize(
    ("dice", "oracle"),
    [
        ("3d6", 3 @ icepool.d6),
        ("d8+d12", icepool.d8 + icepool.d12),
        ("d66", 10 * icepool.d6 + icepool.d6),
        ("4d6kh3", icepool.d6.highest(4, 3)),
        ("2d20kl1", icepool.d20.lowest(2)),
        ("d66+2d4-d3", 10 * icepool.d6 + icepool.d6 + 2 @ icepool.d4 - icepool.d3),
        ("d4!", icepool.d4.explode(depth=20)),
    ],
)
def test_each_rows_chance_is_exact(dice, oracle):
    (reading,) = parse_tables("t", tomlkit.dumps({"dice": dice, "rows": ["x"] * len(oracle)}))
    assert reading.chances == [oracle.probability(total) for total in oracle.outcomes()]


def chain(length):
    return "".join(f"# T{n}\n|d2|x|\n|-|-|\n|1-2|See T{n + 1}|\n" for n in range(length))


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda n: "Bats\n" * n, 1000),
        (lambda n: "".join(f"{at + 1},Bats\n" for at in range(n)), 1000),
        (lambda n: "1-2|" + "|".join(["Bats"] * (n - 1)), 100),
        (lambda n: "Bats\n" + "x" * n, 10_000),
        (lambda n: '{"results": ["Bats"]}\n' * n, 1000),
        (lambda n: "|1-2|" + "Bats|" * (n - 1), 100),
        (chain, 20),
    ],
)
def test_a_limit_holds_on_both_sides(make, limit):
    assert parse_tables("t", make(limit))
    with pytest.raises(BadFile, match=f"limit of {limit:,}"):
        parse_tables("t", make(limit + 1))


@pytest.mark.parametrize(
    ("text", "cause"), [("x\n" * 20_001, "lines than the limit"), ("[" * 50_000, "nested")], ids=["a", "b"]
)
def test_a_vast_or_deep_file_is_refused(text, cause):
    with pytest.raises(BadFile, match=cause):
        parse_tables("t", text)
