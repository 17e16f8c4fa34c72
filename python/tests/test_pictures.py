import os
from pathlib import Path
from xml.etree import ElementTree

import pytest

import exactwalk as ew

MAP = "S..#\n.#..\n...G\n"
QUERY = ew.Query(ew.Board.parse(MAP), steps=5)


@pytest.mark.parametrize(
    ("make", "command"),
    [
        (QUERY.walk, "walk --map - --steps 5"),
        (lambda: QUERY.picture("RRR"), "check RRR --map - --steps 5"),
        (QUERY.reach, "reach --map - --steps 5"),
        (lambda: QUERY.count(by="cell"), "count --by cell --map - --steps 5"),
        (lambda: ew.split([[2, 0], [1, 1]]), "split w.txt"),
    ],
)
def test_pictures_are_the_programs(program, make, command):
    Path("w.txt").write_text("2 0\n1 1\n")
    program(f"{command} --draw theirs.svg", MAP)
    assert make()._repr_svg_() == Path("theirs.svg").read_text("utf-8")


@pytest.mark.parametrize(
    "subject",
    [
        QUERY,
        QUERY.board,
        ew.Board.plane(),
        ew.Board.open(10**18, 3),
        ew.Board([[True, False]]),
        ew.Board.parse("SS"),
        ew.Board(numbers=[[1, 2]], clues="order"),
        ew.Walk("R2 [DR] [] U", start=(-3, 4)),
        ew.Query(ew.Board.plane(), steps=10**18).walk(),
    ],
    ids=repr,
)
def test_everything_is_drawn_in_every_form(subject, capsys):
    assert ElementTree.fromstring(subject._repr_svg_()).tag.endswith("svg")
    assert "WRONG" not in subject.svg()
    subject.draw("picture.PNG")
    assert Path("picture.PNG").read_bytes().startswith(b"\x89PNG")
    subject.show()
    text = capsys.readouterr().out
    assert text.endswith("\n") and "\x1b" not in text


def test_a_file_is_written_whole_or_not_at_all():
    Path("old.svg").write_text("old")
    os.symlink("old.svg", "link.svg")
    with pytest.raises(ValueError):
        QUERY.replace(start=(0, 3)).draw("link.svg")
    with pytest.raises(ValueError, match=r"\.svg or \.png"):
        QUERY.draw("old.gif")
    with pytest.raises(FileNotFoundError, match="missing/new.svg"):
        QUERY.draw("missing/new.svg")
    assert Path("old.svg").read_text() == "old"
    QUERY.draw("link.svg")
    assert Path("old.svg").read_text("utf-8") == QUERY.svg()
    assert sorted(os.listdir()) == ["link.svg", "old.svg"]
