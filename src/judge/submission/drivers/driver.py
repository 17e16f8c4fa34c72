"""Calls a contestant's function: `driver.py SOURCE CALLEE RESULT NUMBERS...`."""

import sys


def main(source: str, callee: str, result: str, *numbers: str) -> None:
    # Under this name, a test that the source keeps for `__main__` is not run.
    module = sys.modules["__solution__"] = type(sys)("__solution__")
    with open(source, "rb") as code:
        exec(compile(code.read(), source, "exec"), vars(module))  # noqa: S102
    answer = eval(callee, vars(module))(*map(int, numbers))
    if not isinstance(answer, str):
        sys.exit(f"{callee} must return a string, but returned {answer!r:.40}")
    with open(result, "w", encoding="utf-8") as file:
        file.write(answer)


main(*sys.argv[1:])
