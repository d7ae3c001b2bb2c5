import pytest

from lsq_fn.cli.text import source


@pytest.fixture(params=[source.BLOCK, 9], ids=["whole", "in pieces"])
def _blocks(request, monkeypatch):
    monkeypatch.setattr(source, "BLOCK", request.param)
