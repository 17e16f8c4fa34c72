"""Judging solutions to the three contest problems.

A problem is "go-there-exactly", "maze-escape" or "division". An input, output or answer is the
text itself, a `pathlib.Path` or an open file.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from . import _native
from ._answers import Verdict
from ._files import File, Path, chunks_of_text, warn_of

__all__ = ["Case", "Failure", "check", "gen", "stress", "validate"]


@dataclass(frozen=True)
class Case:
    """An input within the contest's limits, with a right answer."""

    name: str
    """The mistake that it exposes and a number, such as "parity-2"."""
    input: str
    """The input file, in the contest's strict form."""
    answer: str
    """One right output file. There may be others."""


@dataclass(frozen=True)
class Failure:
    """A legal input that a solution fails on, shrunk as far as it goes. `str` gives a report."""

    input: str
    """The input file, in the contest's form."""
    got: str
    """What the solution gave, without the last line end."""
    expected: str
    """One right answer, likewise. There may be others."""
    reason: str
    """What is wrong, as a sentence."""
    _report: str = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self._report


def check(
    problem: str, input: File | bytes, output: File | bytes, answer: File | bytes | None = None
) -> Verdict:
    """Accepts any right `output`. Otherwise the reason is "wrong" or "malformed".

    A bad `input`, or a jury's `answer` that is not right, is a `ValueError`.
    """
    jury = None if answer is None else b"".join(chunks_of_text(answer))
    given = b"".join(chunks_of_text(output))
    reason, notes = _native.check_output(problem, chunks_of_text(input), given, jury)
    warn_of(notes, calls_down=1)
    return Verdict(*reason or ())


def validate(problem: str, input: File | bytes) -> Verdict:
    """Whether `input` is within the contest's limits, and in its strict form."""
    fault = _native.validate(problem, chunks_of_text(input))
    return Verdict() if fault is None else Verdict("invalid", fault)


def gen(problem: str, *, seed: int = 0) -> list[Case]:
    """A set of a few dozen tests: edge cases, random ones and the largest."""
    return [Case(*test) for test in _native.generate(problem, seed)]


def stress(
    problem: str,
    solution: Callable[..., str] | Path | Sequence[Path],
    *,
    seed: int = 0,
    timeout: float | None = 5,
) -> Failure | None:
    """Runs a solution on edge cases, random inputs and the largest. `None` if it passes them all.

    Args:
        problem: "go-there-exactly", "maze-escape" or "division".
        solution: A function with the arguments of `maze_escape`, `go_there_exactly` or `division`.
            Or the path of a .py, .c, .cpp, .java or .js file as the site takes it. Or a command,
            as a list of words.
        seed: Chooses the random inputs.
        timeout: The seconds that one run may take. 0 or `None` lifts the limit.
    """
    runner: object
    if callable(solution):
        from ._calls import guarded

        runner = guarded(solution, timeout)
    elif isinstance(solution, str | os.PathLike):
        # This error names the file.
        os.stat(solution)
        runner = solution
    elif isinstance(solution, list | tuple):
        runner = [os.fspath(word) for word in solution]
    else:
        kind = type(solution).__name__
        raise TypeError(f"solution takes a function, a path or a list of words, not {kind}")
    failure = _native.stress(problem, runner, seed, timeout)
    if failure is None:
        return None
    input, got, expected, reason, report = failure
    return Failure(input, got.removesuffix("\n"), expected.removesuffix("\n"), reason, report)
