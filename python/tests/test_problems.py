import contextlib
import io
import sys
from pathlib import Path

import numpy as np
import pytest

import exactwalk as ew


def test_the_problems_answer_in_their_sites_words():
    assert ew.maze_escape(3, 4, 2, 3, 3, 1, 5) == "dllrl"
    assert ew.maze_escape(n=3, m=3, x=1, y=2, r=3, c=3, k=4) == "impossible"
    assert ew.go_there_exactly(4, 7, 4, 7, 0) == ""
    assert ew.go_there_exactly(4, 7, 4, 8, 42) == "IMPOSSIBLE"
    assert ew.division(np.array([[2, 0], [1, 1]])) == "SEES"
    assert ew.division([[0, 1, 0], [0, 2, 0], [0, 1, 0]]) == "IMPOSSIBLE"
    for value in [3, 256]:
        with pytest.raises(ValueError, match="0, 1 or 2"):
            ew.division([[value, 1], [1, 1]])


def test_whole_inputs_are_text_or_files():
    text = "4 7 4 7 0\n0 0 0 1 2\n"
    Path("cases").write_text(text)
    for cases in [text, text.encode(), Path("cases"), io.StringIO(text)]:
        assert ew.solve("go-there-exactly", cases) == ["", "IMPOSSIBLE"]
    with pytest.raises(ValueError, match="the problems are"):
        ew.solve("maze", text)


def test_generating_validating_and_checking():
    cases = ew.judge.gen("maze-escape", seed=1)
    assert cases and all(ew.judge.validate("maze-escape", case.input) for case in cases)
    assert all(ew.judge.check("maze-escape", case.input, case.answer) for case in cases)
    case = "2 2 1 1 2 2 2\n"
    assert ew.judge.check("maze-escape", case, "rd", "dr").reason == "wrong"
    assert ew.judge.check("maze-escape", case, "").reason == "malformed"
    assert ew.judge.validate("maze-escape", case.strip()).reason == "invalid"
    with pytest.raises(ValueError, match="jury"):
        ew.judge.check("maze-escape", case, "dr", answer="rd")


@pytest.mark.parametrize("solution", [ew.maze_escape, ew.go_there_exactly, ew.division])
def test_right_functions_pass(solution):
    assert ew.stress(solution.__name__.replace("_", "-"), solution) is None


def test_a_wrong_function_is_caught_and_shrunk():
    def ignores_parity(n, m, x, y, r, c, k):
        return ew.maze_escape(n, m, x, y, r, c, k - (k + x + y + r + c) % 2)

    failure = ew.stress("maze-escape", ignores_parity)
    case = list(map(int, failure.input.split()))
    assert max(case) <= 3 and failure.reason.startswith("wrong answer")
    assert (failure.got, failure.expected) == (ignores_parity(*case), "impossible")
    assert failure.input in str(failure)


def endless(*case):
    while True:
        with contextlib.suppress(Exception):
            sum(case)


@pytest.mark.parametrize(
    ("solution", "words"),
    [
        (lambda *case: 1 / 0, "ZeroDivisionError: division by zero, at line"),
        (lambda *case: sys.exit(), "SystemExit"),
        (lambda *case: None, "None, which is not a str"),
        (lambda *case: "\ud800", "ud800"),
        (lambda: "", "TypeError"),
        (endless, "timeout"),
    ],
)
def test_a_function_that_misbehaves_is_a_failure(solution, words):
    timeout = 0.05 if solution is endless else None
    assert words in str(ew.stress("maze-escape", solution, timeout=timeout))


def test_ctrl_c_in_a_function_ends_the_test():
    calls = []

    def interrupted(*case):
        calls.append(case)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ew.stress("maze-escape", interrupted)
    assert len(calls) == 1 and ew.maze_escape(2, 2, 1, 1, 2, 2, 2) == "dr"


def test_a_source_file_or_a_command():
    Path("mine.py").write_text("def solution(n, m, x, y, r, c, k):\n    print(k)\n    return 'd'\n")
    assert ew.stress("maze-escape", "mine.py").got == "d"
    assert ew.stress("maze-escape", ["sh", "-c", "read case; echo u"]).got == "u"
    with pytest.raises(FileNotFoundError, match="missing.py"):
        ew.stress("maze-escape", Path("missing.py"))


def test_a_pasted_example_is_solved_and_judged_with_a_note():
    example = '0)\n{18, 16, 16, 13, 5}\nReturns: "UULLL"\nIt is near.'
    with pytest.warns(ew.FileWarning, match="given result"):
        assert ew.solve("go-there-exactly", example) == ["LLLUU"]
    with pytest.warns(ew.FileWarning, match="given result"):
        assert ew.judge.check("go-there-exactly", example, "ULULL")


def test_an_answer_too_long_to_hold_is_refused():
    with pytest.raises(ValueError, match="too many to hold"):
        ew.solve("go-there-exactly", "0 0 0 0 4000000000")
    with pytest.raises(ew.Undecided, match="memory"):
        str(ew.Walk("[D64R64]1000000000"))
