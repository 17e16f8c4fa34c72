"""Calls a contestant's function: `driver.py SOURCE CLASS NAME RESULT NUMBERS...`."""

import os
import sys


def find(names: "dict[str, object]", owner: str, name: str) -> object:
    """The function, or else the method of the class `owner`, or of any if that is empty."""
    if not owner and name in names:
        return names[name]
    for key, value in names.items():
        if isinstance(value, type) and owner in ("", key) and hasattr(value, name):
            return getattr(value(), name)
    return None


def give_up(result: str, error: Exception) -> None:
    os.remove(result)
    sys.exit(str(error))


def main(source: str, owner: str, name: str, result: str, *numbers: str) -> None:
    # Under this name, a test that the source keeps for `__main__` is not run.
    module = sys.modules["__solution__"] = type(sys)("__solution__")
    with open(source, "rb") as file, open(result, "wb"):
        code = compile(file.read(), source, "exec")
    try:
        exec(code, vars(module))  # noqa: S102
    except ModuleNotFoundError as error:
        give_up(result, error)
    try:
        callee = find(vars(module), owner, name)
        if not callable(callee):
            raise TypeError(f"{name} is neither at the top level nor in a class there")
        answer = callee(*map(int, numbers))
    except TypeError as error:
        trace = error.__traceback__
        while trace and trace.tb_frame.f_globals is globals():
            trace = trace.tb_next
        # If no line of the solution raised it, the call did not fit.
        if trace:
            raise
        give_up(result, error)
    if not isinstance(answer, str):
        sys.exit(f"{name} must return a string, but returned {answer!r:.40}")
    with open(result, "w", encoding="utf-8") as out:
        out.write(f"={answer}")


main(*sys.argv[1:])
