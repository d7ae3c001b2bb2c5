"""--by, and the sums behind it."""

import json
import tracemalloc

import pytest
from command_runner import fit_of, refusal, result, run
from hypothesis import given, settings
from hypothesis import strategies as st

import lsq_fn as lsq
from lsq_fn.cli import group_sums
from lsq_fn.cli.text import source

GROUPED = (
    'g,x,y,w\n10,1,2.5,1\n9,1,1,2\n 10,2,3e1,3\n"9",2,4,1\n7,1,NA,1\n,5,5,1\n10,4,8,0.5\n8,3,3,1\n#6,1,1,1\n'
)


@pytest.mark.parametrize("block", [source.BLOCK, 12])
def test_one_line_for_each_group(block, monkeypatch):
    monkeypatch.setattr(source, "BLOCK", block)
    monkeypatch.setattr(group_sums, "BATCH", 2)
    found = result(GROUPED, "--by", "g", "--weights", "w")
    empty, single, nine, ten = found["groups"]
    assert [group["key"] for group in found["groups"]] == ["7", "8", "9", "10"]
    assert nine.items() >= fit_of("1 2", "1 4", "2 1").items()
    assert ten.items() >= fit_of("1 2 4", "2.5 30 8", "1 3 0.5").items()
    assert (empty["n"], single["n"], found["dropped"]) == (0, 1, 2)
    assert single["error"] == str(lsq.fit([3], [3]).failure())
    assert "1 usable point" in run(GROUPED, "--by", "g", "-x", "x", "-y", "y")


def test_groups_share_one_origin_of_time():
    content = "g,x,y\nNone,2025-01-03,3\nNone,2025-01-04,4\nb,2025-01-01,0\nb,2025-01-02,5\n"
    found = result(content, "--by", "g")
    assert [(group["key"], group["intercept"]) for group in found["groups"]] == [("None", 1), ("b", 0)]
    assert "there are no rows" in refusal("g,x,y\n", "--by", "g", "-x", "x", "-y", "y")
    assert "in any group" in refusal("g,x,y\na,1,1\nb,2,2\n", "--by", "g")


@pytest.mark.parametrize("options", [(), ("--by", "g")])
def test_memory_does_not_grow_with_the_rows(options, monkeypatch):
    monkeypatch.setattr(source, "BLOCK", 2**14)
    monkeypatch.setattr(group_sums, "BATCH", 2**11)

    def peak(repeats):
        content = b"g,x,y\n" + "".join(f"g{i % 7},{i}.5,{i % 13}\n" for i in range(1000)).encode() * repeats
        tracemalloc.start()
        try:
            assert "Read lines" in run(content, "-x", "x", "-y", "y", *options)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    small = peak(40)
    assert peak(160) < small + 400_000


numbers = st.builds(
    lambda digits, exponent: f"{digits}e{exponent}",
    st.integers(1, 99) | st.integers(1, 10**25),
    st.sampled_from([0, 0, -1, -2, 3, -30, -300]),
)


@settings(max_examples=30)
@given(st.lists(st.tuples(st.sampled_from("abc"), numbers, numbers, numbers), min_size=4, max_size=14))
def test_each_group_gives_what_it_gives_alone(rows):
    def table(rows):
        return "g,x,y,w\n" + "".join(",".join(row) + "\n" for row in rows)

    options = ("-x", "x", "-y", "y", "--weights", "w", "--as-written", "--json")
    rows = [*rows, ("d", "1", "1", "1"), ("d", "2", "3", "1")]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(source, "BLOCK", 100)
        patch.setattr(group_sums, "BATCH", 4)
        groups = json.loads(run(table(rows), "--by", "g", *options))["groups"]
    for group in groups:
        key = group.pop("key")
        alone = run(table(row for row in rows if row[0] == key), *options)
        if "error" in group:
            assert group["error"] in alone
        else:
            assert json.loads(alone).items() >= group.items()
