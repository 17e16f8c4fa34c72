"""Calls of a solution that may raise, return anything, or never return."""

from __future__ import annotations

import ctypes
import reprlib
import threading
import traceback
from collections.abc import Callable
from typing import Any, NamedTuple


class Outcome(NamedTuple):
    has_crashed: bool
    text: str
    """The answer, or else what went wrong."""


class Late(BaseException):
    """Raised inside a solution whose time is up. `except Exception` lets it through."""


def guarded(solution: Callable[..., object], timeout: float | None) -> Callable[..., Outcome]:
    """The solution as a function that raises only for Ctrl-C."""

    def call(*arguments: Any) -> Outcome:
        try:
            answer = _within(timeout, lambda: solution(*arguments))
        except Late:
            # The judge keeps the time itself, and calls this a timeout.
            return Outcome(False, "")
        except (Exception, SystemExit) as error:  # noqa: BLE001
            line = traceback.extract_tb(error.__traceback__)[-1]
            place = "" if line.filename == __file__ else f", at line {line.lineno} in {line.name}"
            return Outcome(True, _encodable(f"{type(error).__name__}: {error}{place}"))
        if isinstance(answer, str):
            return Outcome(False, _encodable(answer))
        return Outcome(True, _encodable(f"{reprlib.repr(answer)}, which is not a str"))

    return call


def _encodable(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()


def _within(seconds: float | None, work: Callable[[], object]) -> object:
    """Runs `work` on this thread, and raises `Late` in it if it outlasts `seconds`."""
    if not seconds or seconds > threading.TIMEOUT_MAX:
        return work()
    thread = ctypes.c_ulong(threading.get_ident())
    timer = threading.Timer(
        float(seconds), ctypes.pythonapi.PyThreadState_SetAsyncExc, (thread, ctypes.py_object(Late))
    )
    timer.daemon = True
    timer.start()
    try:
        return work()
    finally:
        # Once the timer has ended it can raise nothing more, so `Late` never escapes the caller.
        timer.cancel()
        timer.join()
