"""Totals and means among the rows."""

import random

import pytest
from command_runner import NAMES, fit_of, refusal, result, run, statistics, without_lines_named

from lsq_fn.cli.text import source

HEADER, ROWS = "site,dose,signal\n", "north,1,7\neast,2,9\nsouth-west,4,16\nhill,6,19\n"
TABLE, EXPECTED = HEADER + ROWS, fit_of("1 2 4 6", "7 9 16 19")


SUMMARIES = {
    "a total": TABLE + "Total,13,51\n",
    "a rounded total": TABLE + "Total sales,13,52\n",
    "a total of something else": TABLE + "Sum:,40,3\n",
    "in another language": TABLE + "合計,13,51\n",
    "with no label": TABLE + ",13,51\n",
    "on top": HEADER + "World,13,51\n" + ROWS,
    "sorted among the rows": TABLE.replace("south", "Gesamt,13,51\nsouth"),
    "a sum beside a mean": TABLE + "Alle,3.25,51\n",
    "subtotals": TABLE.replace("south", "Summe,3,16\nsouth") + "Summe,10,35\nInsgesamt,13,51\n",
    "subtotals on top": HEADER + "Inland,3,16\n" + ROWS.replace("south", "Coast,10,35\nsouth"),
    "a mean": TABLE + "Moyenne,3.25,12.75\n",
    "a rounded mean": TABLE + "Mittel,3.3,12.8\nStreuung,2.2,5.7\n",
    "summaries around a mean": TABLE + "Min,1,7\nMax,6,19\nMean,3.25,12.75\nSD,2.22,5.68\n",
    "a total and summaries": TABLE + "Summe,13,51\nMittel,3.25,12.75\nStreuung,2.22,5.68\n",
    "a sum beside a year": TABLE + "Alle,6,51\n",
    "a deviation over a mean": TABLE + "Streuung,2.2,5.7\nMittel,3.3,12.8\n",
    "pandas' describe": TABLE + "count,4,4\nmean,3.25,12.75\nmin,1,7\n25%,1.75,8.5\nmax,6,19\n",
    "under a blank line": "dose,signal\n1,7\n2,9\n4,16\n6,19\n\n13,51\n",
    "under a rule": "dose signal\n1 7\n2 9\n4 16\n6 19\n-----\n13 51\n",
    "named in a note": "dose signal\n1 7\n2 9\n4 16\n6 19\n13 51 total\n",
    "a count": TABLE + "Count,4,4\n",
    "a maximum": TABLE + "Max,6,19\n",
    "a total under a count": TABLE + "Anzahl,4,4\nSumme,13,51\n",
    "a median": TABLE + "Median,3,12.5\n",
    "over a note": TABLE + "Totaal,13,51\nPrices exclude tax\n",
    "in a column of numbers": "id,dose,signal\n1,1,7\n2,2,9\n3,4,16\n4,6,19\nTotale,13,51\n",
}


@pytest.mark.parametrize("block", [source.BLOCK, 20])
@pytest.mark.parametrize("name", SUMMARIES)
def test_deleting_the_summaries_named_gives_the_fit(name, block, monkeypatch):
    monkeypatch.setattr(source, "BLOCK", block)
    content = SUMMARIES[name]
    content = without_lines_named(content, refusal(content, *NAMES))
    if (message := run(content, *NAMES)).startswith("lsq-fn"):  # one may hide another
        content = without_lines_named(content, message)
    assert statistics(content, *NAMES) == EXPECTED


def test_totals_in_a_long_table(monkeypatch):
    monkeypatch.setattr(source, "BLOCK", 2000)
    rng, content = random.Random(1), HEADER
    for _ in range(3):
        rows = [(rng.randint(1, 50), rng.randint(1, 50)) for _ in range(900)]
        content += "".join(f"r{i},{x},{y}\n" for i, (x, y) in enumerate(rows))
        content += "Summe,{},{}\n".format(*map(sum, zip(*rows, strict=True)))
    assert result(without_lines_named(content, refusal(content, *NAMES)), *NAMES)["n"] == 2700


@pytest.mark.parametrize("label", ["Gruppe {}", "Summe"])
def test_subtotals_far_apart_in_one_block(label):
    rng, content = random.Random(3), HEADER
    for group in range(30):
        rows = [(rng.randint(1, 50), rng.randint(1, 50)) for _ in range(400)]
        content += "".join(f"r{i},{x},{y}\n" for i, (x, y) in enumerate(rows))
        content += "{},{},{}\n".format(label.format(group), *map(sum, zip(*rows, strict=True)))
    assert result(without_lines_named(content, refusal(content, *NAMES)), *NAMES)["n"] == 12_000


def test_a_small_subtotal_deep_in_a_table():
    rows = "".join(f"r{i},{i % 50},{i % 70}\n" for i in range(2000))
    assert "line 2002:" in refusal(HEADER + rows + "Subtotal,30,40\n" + rows, *NAMES)


@pytest.mark.parametrize(
    "rows", ["North,1,12\nSouth,2,14\nSumme,3,26\n", "World,3,26\nNorth,1,12\nSouth,2,14\n"]
)
def test_a_total_of_two_rows(rows):
    content = without_lines_named(HEADER + rows, refusal(HEADER + rows, *NAMES))
    assert statistics(content, *NAMES) == fit_of("1 2", "12 14")


@pytest.mark.parametrize("count", [2, 5, 3000])
@pytest.mark.parametrize("place", ["first", "last"])
def test_a_total_with_no_label_in_a_table_of_any_length(count, place, monkeypatch):
    monkeypatch.setattr(source, "BLOCK", 5000)
    rng = random.Random(count)
    rows = [(rng.randint(101, 999), rng.randint(101, 999)) for _ in range(count)]
    total = tuple(map(sum, zip(*rows, strict=True)))
    content = "x,y\n" + "".join(
        f"{x},{y}\n" for x, y in ([total, *rows] if place == "first" else [*rows, total])
    )
    assert result(without_lines_named(content, refusal(content)))["n"] == count


@pytest.mark.parametrize(
    ("rows", "line"),
    [
        ("a,12.3,45.6\nb,10.1,39.9\nc,14.8,52.2\nd,9.6,31.4\nYhteensä,46.9,169.0\n", 6),
        ("a,715,220\nb,123,456\nc,204,311\nb+c,327,767\nd,98,640\ne,501,77\n", 5),
    ],
    ids=["rounded, in another language", "of two rows in the middle"],
)
def test_totals_that_only_their_digits_show(rows, line):
    assert refusal(HEADER + rows, *NAMES).startswith(f"lsq-fn: line {line}:")


def test_a_total_that_is_a_group_of_its_own_does_no_harm():
    rows = "g,x,y\na,10.5,21.3\na,12.1,25.9\nb,7.4,9.2\nb,9.9,14.6\n{},39.9,71.0\n"
    assert [group["n"] for group in result(rows.format("all"), "--by", "g")["groups"]] == [2, 1, 2]
    assert "line 6:" in refusal(rows.format("b"), "--by", "g")


@pytest.mark.parametrize("count", [3, 40, 3000])
@pytest.mark.parametrize("foot", ["total mean", "mean total", "count mean total"])
def test_a_total_with_no_label_beside_other_summaries(count, foot):
    rng = random.Random(count)
    rows = [(rng.randint(101, 999), rng.randint(101, 999)) for _ in range(count)]
    x, y = map(sum, zip(*rows, strict=True))
    summaries = {"total": (x, y), "mean": (x // count, y // count), "count": (count, count)}
    rows += [summaries[name] for name in foot.split()]
    assert f"'{x},{y}' looks like a total" in refusal("x,y\n" + "".join(f"{a},{b}\n" for a, b in rows))


@pytest.mark.parametrize("doses", ["0 25 50 75", "1 2 3 6 5", "0 1 2 3 6 4"])
def test_a_calibration_whose_doses_add_up(doses):
    rows = "".join(f"{dose},{int(dose) * 1.531:.3f}\n" for dose in doses.split())
    assert result("x,y\n" + rows)["slope"] == 1.531


def test_a_blank_does_not_hide_that_labelled_rows_are_in_proportion():
    assert result(HEADER + "s0,0,0\ns1,25,1.25\ns2,50,2.5\ns3,75,3.75\n", *NAMES)["slope"] == 0.05
