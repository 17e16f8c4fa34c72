"""The `exactwalk` program."""

import signal
import sys

from . import _native


def main() -> int:
    """Runs the program on `sys.argv`, and gives its exit code."""
    # Python's handler would only note Ctrl-C, for when the program has ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_program(["exactwalk", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
