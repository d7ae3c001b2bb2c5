"""Sound data that only looks suspicious is fitted."""

import random

import pytest
from command_runner import NAMES, column, result

HEADER, ROWS = "site,dose,signal\n", "north,1,7\neast,2,9\nsouth-west,4,16\nhill,6,19\n"


SOUND = {
    "nines among neighbours": column("950 999 1020 980"),
    "nines at the end of a range": column("10 40 70 99"),
    "prices": column("9.99 19.99 29.99 99.99"),
    "an outlier": column("12 14 870 17 13"),
    "a cold day": column("-9 3 15 27"),
    "doses in decades": column("1 2 3 4 5 6 7 8", "1 1 10 10 100 100 1000 1000"),
    "a high dose": column("1 2 3 4 5 6", "1 2 3 4 1000 1000"),
    "storage temperatures": column("1 2 3 4 5 6", "-80 -80 4 4 20 20"),
    "eighths among whole numbers": column("5 1.125 20", delimiter=","),
    "six proportional rows": "id,x,y\na,1,2\nb,2,4\nc,3,6\nd,4,8\ne,5,10\nf,6,12\n",
    "three people in proportion": "id,x,y\nAnn,1,2\nRobert,2,4\nEve,3,6\n",
    "blanks": column("1 2 3 4 5 6", "0 0 10 20 30 40"),
    "years far apart": column("1 2 3 4 5", "1978 1979 1980 2018 2018"),
    "two levels": column("1 2 3 4", "-1 -1 1 1"),
    "large whole numbers": column("1 2 3", "20250101 20250150 20250199"),
    "a first point of zeros": "0,0\n1.5,2.5\n2.5,4.5\n",
    "years in both columns": "1990,2000\n1991,2003\n1995,2004\n",
    "proportional rows": "id,x,y\na,1,2\nb,2,4\nc,3,6\nd,4,8\n",
    "a row that is two others": "id,x,y\nann,1,2\nrobert,2,3\nlucy,3,5\nbo,4,4\n",
    "counting from zero": "id,x,y\na,0,0\nb,1,2\nc,2,4\nd,3,6\n",
    "a mean in the middle": "id,x,y\na,1,2\nb,2,4\nc,3,6\nd,2,4\ne,5,9\nf,6,13\n",
    "a mean of two": "id,x,y\na,1,2\nb,3,6\nc,2,4\n",
    "a centre point": "batch,x,y\na,1,2\na,2,4\na,3,6\na,2,4\n",
    "a sum with empty notes": "x,y,note\n1,2,\n2,4,\n3,6,\n6,12,\n",
    "a total in name only": "film,x,y\na,1,2\nb,2,4\nc,3,7\nTotal Recall,4,9\n",
    "total as a category": "kind,x,y\ntotal,1,2.5\nsome,2,3.25\ntotal,4,8\n",
    "small counts": "kind,x,y\nhut,1,2\nhut,2,1\nlong house,3,3\nhut,1,1\nhut,4,3\n",
    "short years as levels": column("1 2 3 4 5 6", "93 93 94 94 99 99"),
    "a light frost": column("-1 -1 0 1 3 4"),
    "halvings": "x,y\n" + "".join(f"{2**k},{3 * 2**k}\n" for k in range(15, -1, -1)),
    "doublings": column("0.11 0.21 0.43 0.85 1.71 3.35", "1 2 4 8 16 32"),
    "three steps in proportion": column("2.75 5.5 8.25", "1.25 2.5 3.75"),
    "people": "name,x,y\nAnn,1,2\nBob,2,4\nCy,4,7\nMax,5,9\n",
    "a grade": "grade,x,y\ngood,1,2\npoor,2,4\nfair,4,7\naverage,5,9\n",
}


@pytest.mark.parametrize("name", SOUND)
def test_sound_data_is_fitted(name):
    content, named = SOUND[name], "x" in SOUND[name]
    assert result(content, *["-x", "x", "-y", "y"] * named)["n"] == content.count("\n") - named


def test_random_tables_are_fitted():
    rng, names = random.Random(2), ["Ada", "Bartholomew", "Cy", "Delia", "Ephraim", "Flo", "Gus", "Henrietta"]
    for _ in range(150):
        low, high = rng.choice([(1, 30), (-50, 50), (0, 1000)])
        rows = [
            f"{rng.choice(names)} {i},{rng.randint(low, high)},{rng.randint(low, high)}\n"
            for i in range(rng.randint(5, 40))
        ]
        assert result(HEADER + "".join(rows), *NAMES)["n"] == len(rows)
