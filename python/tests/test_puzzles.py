"""Making puzzles, and counts that stop at a limit."""

import pickle
import subprocess
import sys

import pytest

import exactwalk as ew


@pytest.mark.parametrize("kind", ["numbrix", "hidato", "zip"])
def test_a_puzzle_and_its_sheets_are_the_programs(kind, tmp_path):
    puzzles = [ew.puzzle(kind, ew.Board.open(5, 6), level="hard", seed=seed) for seed in (3, 4)]
    line = f"puzzle {kind} --size 5x6 --level hard --seed 3 -n 2 --draw a.png --draw-solution b.svg"
    command = [sys.executable, "-m", "exactwalk", *line.split()]
    printed = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert printed == f"{puzzles[0]}\n\n{puzzles[1]}\n"
    assert ew.Sheet(puzzles).png() == (tmp_path / "a.png").read_bytes()
    assert ew.Sheet(puzzles, solved=True).svg() == (tmp_path / "b.svg").read_text()
    first = puzzles[0]
    assert list(first.query.list()) == [first.solution]
    assert first.grid()[first.solution.start] == 1
    assert first.svg().count("<text") == len(first.clues)
    assert pickle.loads(pickle.dumps(first)) == first


def test_what_holds_no_puzzle():
    cross = ew.puzzle("numbrix", ew.Board([[1, 0, 1], [0, 0, 0], [1, 0, 1]]))
    assert isinstance(cross, ew.Impossible)
    with pytest.raises(TypeError, match="takes puzzles"):
        ew.Sheet(cross)
    with pytest.raises(ValueError, match="level: a level is easy"):
        ew.puzzle("zip", ew.Board.open(3, 3), level="fiendish")
    with pytest.raises(ValueError, match="finite board"):
        ew.puzzle("zip", ew.Board.plane())


def test_a_count_stops_at_its_limit():
    query = ew.Query(ew.Board.open(3, 3), goal=(2, 2), steps=4)
    assert [query.count(limit=limit) for limit in (2, 6, 7)] == [2, 6, 6]
    with pytest.raises(ValueError, match="neither"):
        query.count(limit=2, mod=5)
