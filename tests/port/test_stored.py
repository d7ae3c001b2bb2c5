"""The stored form of `Moments`. The files in stored/ were written by releases, and must never change."""

import json
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from returns.result import Success
from strategies import moments

import lsq_fn as lsq
from lsq_fn import Moments
from lsq_fn.moments import from_sums

SAMPLE = (Path(__file__).parent.parent / "stored" / "moments-1.json").read_text("utf-8")


def test_version_1_opens_whole():
    stored = Moments.from_json(SAMPLE).unwrap()
    assert oracle.sums_in(stored) == oracle.sums([0.1, -2, Decimal("1.5")], [10**30, 3, -0.25], [1, 0.5, 3])
    assert stored.n_weighted == 2


@given(moments)
def test_sums_come_back_through_any_json_tool(m):
    rewritten = json.dumps(json.loads(m.to_json(), parse_int=float), indent=2, sort_keys=True)
    for text in (m.to_json(), rewritten, "\ufeff" + rewritten, rewritten.encode("utf-16")):
        assert Moments.from_json(text) == Success(m)


def test_the_longest_and_finest_numbers_can_be_stored():
    ends = [Decimal("9e3999"), Decimal("1e-3999"), 5e-324]
    m = lsq.moments_of_columns(ends, ends, weights=ends).unwrap()
    assert Moments.from_json(m.to_json()) == Success(m)


def test_nothing_is_written_that_cannot_be_read():
    m = lsq.moments_of(lsq.Point(Fraction(1, 10**3900 + i), 0) for i in range(12))
    with pytest.raises(lsq.OutOfRange, match="too many digits"):
        m.to_json()


@given(st.integers(0, len(SAMPLE) - 2), st.sampled_from(["", "0", "7", "-", '"', "00"]))
def test_no_damage_gives_other_sums(position, replacement):
    result = Moments.from_json(SAMPLE[:position] + replacement + SAMPLE[position + 1 :])
    assert result == Moments.from_json(SAMPLE) or type(result.failure()) is lsq.BadRecord


def edited(**values):
    return json.dumps(json.loads(SAMPLE) | values)


REFUSED = {
    "cut short": (SAMPLE[:-9], "not JSON"),
    "deeply nested": ("[" * 100_000, "not JSON"),
    "bytes that are no text": (b"\xff\xff\xff\xff", "not JSON"),
    "other JSON": ("[1]", "Moments.to_json"),
    "oversized": (" " * 10**6 + SAMPLE, "1,000,000"),
    "an oversized number": (edited(weight=f"0x{'1' * 70_000}/0x1"), "its weight"),
    "newer": (edited(version=2), "upgrade"),
    "no version": (edited(version=True), "no valid version"),
    "over zero": (edited(sum_x="0x1/0x0"), "its sum_x"),
    "a bare number": (edited(n=3), "its n "),
    "another count": (edited(n="0x4"), "crc32"),
    "points without weight": (from_sums(3, 0, [0] * 6).to_json(), "no points"),
    "a negative spread": (from_sums(3, 0, [3, 9, 0, 1, 0, 0]).to_json(), "no points"),
    "a correlation over 1": (from_sums(3, 0, [3, 0, 0, 1, 2, 1]).to_json(), "no points"),
    "sums of no points": (from_sums(0, 0, [0, 1, 0, 0, 0, 0]).to_json(), "no points"),
}


@pytest.mark.parametrize(("text", "cause"), REFUSED.values(), ids=REFUSED)
def test_a_bad_record_names_its_fault(text, cause):
    failure = Moments.from_json(text).failure()
    assert type(failure) is lsq.BadRecord
    assert cause in str(failure)
