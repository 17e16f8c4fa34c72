import signal
import subprocess
import sys

import exactwalk as ew


def test_the_program_reads_prints_and_exits_as_the_binary_does(program):
    assert program("solve maze-escape", "3 4 2 3 3 1 5").stdout == "dllrl\n"
    assert program("--version").stdout == f"exactwalk {ew.__version__}\n"
    assert program("walk --to 2,3 --steps 6").returncode == 1
    assert program("judge check").returncode == 3
    misused = program("walk --no-such-flag")
    assert misused.returncode == 2 and "Usage: exactwalk walk" in misused.stderr


def test_the_program_starts_without_numpy():
    command = [sys.executable, "-X", "importtime", "-m", "exactwalk", "count", "--steps", "2"]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.stdout == "16\n" and "exactwalk" in run.stderr and "numpy" not in run.stderr


def endless_list(script):
    process = subprocess.Popen(
        [script, "list", "--steps", "60", "--time-limit", "0"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    )
    process.stdout.readline()
    return process


def test_ctrl_c_ends_the_program(script):
    with endless_list(script) as process:
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read()) == (-signal.SIGINT, b"")


def test_a_closed_pipe_ends_it_quietly(script):
    with endless_list(script) as process:
        process.stdout.close()
        assert (process.wait(), process.stderr.read()) == (0, b"")
