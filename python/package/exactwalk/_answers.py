"""What a call gives, or raises, in place of a walk or a split."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from ._native import Walk
    from ._split import Parts, Split


@dataclass(frozen=True, slots=True)
class Impossible:
    """The proven reason that there is no walk, or no border. It is always false."""

    reason: str
    """A stable word, such as "parity" or "odd-total"."""
    message: str
    """A sentence that a person can act on."""

    def __bool__(self) -> Literal[False]:
        return False

    def __str__(self) -> str:
        return f"IMPOSSIBLE: {self.message}"


@dataclass(frozen=True, slots=True)
class Verdict:
    """The outcome of a check. It is true if all is well, and else says what is wrong first."""

    reason: str | None = None
    """A stable word, such as "wall" or "wrong-sum"."""
    message: str = "OK"
    """The same as a sentence."""
    step: int | None = None
    """A walk's first bad step, counted from 1."""
    cell: tuple[int, int] | None = None
    """The cell that this step leads to."""
    split: Split | None = None
    """A checked border, with its sums."""

    def __bool__(self) -> bool:
        return self.reason is None

    def __str__(self) -> str:
        return self.message if self else f"WRONG: {self.message}"

    def __repr__(self) -> str:
        fields = ((name, getattr(self, name)) for name in self.__match_args__)
        given = ", ".join(f"{name}={value!r}" for name, value in fields if value is not None)
        return f"Verdict({given})"


class Undecided(Exception):
    """A limit was reached before there was an answer. It proves nothing."""

    reason: str
    """One of "time-limit", "memory-limit", or "stalled" if a search for parts stopped improving."""
    message: str
    """What ran out, and the keyword that would let the work go on."""
    best: Walk | Split | Parts | None = None
    """The best answer so far, under `longest=True` or `closest=True`."""
    bound: int | None = None
    """Under `longest=True`, no walk has more steps than this."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(reason, message)
        self.reason = reason
        self.message = message

    def __str__(self) -> str:
        return self.message


def claims_impossible(claim: object) -> bool:
    """Whether an answer that is to be checked says that there is none."""
    if isinstance(claim, str):
        return claim.strip()[:11].upper() == "IMPOSSIBLE"
    return isinstance(claim, Impossible)
