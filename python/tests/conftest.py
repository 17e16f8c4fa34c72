import signal
import subprocess
import sys
from pathlib import Path

import pytest


def pytest_configure():
    # A shell has its background jobs ignore Ctrl-C, and the programs they start inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def script():
    """The `exactwalk` program that was installed with the package."""
    return Path(sys.executable).with_name("exactwalk")


@pytest.fixture
def program(script):
    def run(words, stdin=""):
        return subprocess.run([script, *words.split()], input=stdin, capture_output=True, text=True)

    return run
