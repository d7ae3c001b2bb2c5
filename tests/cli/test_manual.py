"""docs/command.md shows what the command prints, and names every option."""

import re
import shlex
from pathlib import Path

import pytest

from lsq_fn.cli import main

PAGE = (Path(__file__).parents[2] / "docs" / "command.md").read_text("utf-8")


@pytest.mark.parametrize(
    "transcript", re.findall(r"(?s)```console\n(.*?)```", PAGE), ids=lambda text: text[10:20]
)
def test_the_examples(transcript, tmp_path, monkeypatch, capsys):
    """Each line is `printf TEXT > FILE`, `printf TEXT | lsq-fn ...` or `lsq-fn ...`."""
    monkeypatch.chdir(tmp_path)
    for step in re.split(r"(?m)^\$ ", transcript)[1:]:
        command, _, expected = step.partition("\n")
        match shlex.split(command):
            case ["printf", text, ">", file]:
                Path(file).write_text(text.replace(r"\n", "\n"))
            case ["printf", text, "|", "lsq-fn", *arguments]:
                Path("piped").write_text(text.replace(r"\n", "\n"))
                with Path("piped").open() as piped:
                    monkeypatch.setattr("sys.stdin", piped)
                    main(arguments)
            case ["lsq-fn", *arguments]:
                main(arguments)
            case _:
                pytest.fail(f"cannot run {command}")
        assert "".join(capsys.readouterr()) == expected


def test_every_option_is_listed(capsys):
    with pytest.raises(SystemExit):
        main(["--help"])
    options = set(re.findall(r"--[a-z-]+", capsys.readouterr().out))
    assert options == set(re.findall(r"`(--[a-z-]+)", PAGE))
