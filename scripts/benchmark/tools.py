"""The programs that are compared, and how one run of a program is timed."""

import os
import shlex
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Collection, List, Optional

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
COMPILER = os.environ.get("CC", "cc")
ABC_NAMES = ("berkeley-abc", "abc", "yosys-abc")
ABC_COMPLAINTS = ("error", "failed", "cannot", "empty network")

# Runs are repeated until they have taken this long, or this often.
REPEAT_SECONDS, MOST_RUNS = 1.5, 5


class Failure(Exception):
    """Trouble that ends the benchmark."""


@dataclass
class Timing:
    seconds: float
    mebibytes: float
    timed_out: bool
    output: str  # empty unless it was asked for


def output_of(*command: object) -> str:
    words = [str(word) for word in command]
    done = subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, text=True,
                          errors="replace", check=False)
    if done.returncode:
        raise Failure(f"{shlex.join(words)} failed:\n{done.stderr.strip()}")
    return done.stdout


def set_up(*command: object) -> None:
    """Leaves stderr alone, where the set-up scripts say what they install or lack."""
    if subprocess.run([str(word) for word in command], stdout=subprocess.DEVNULL,
                      check=False).returncode:
        raise Failure("the set-up did not finish")


def require(*packages: str) -> None:
    set_up("bash", "-c", '. "$1"; shift; require "$@"', "bench", ROOT / "scripts" / "common.sh",
           *packages)


def find_abc() -> str:
    if not any(map(shutil.which, ABC_NAMES)):
        require("berkeley-abc")
    return next(filter(shutil.which, ABC_NAMES))


def find_booldiff() -> str:
    if "BOOLDIFF" not in os.environ:
        set_up(ROOT / "scripts" / "run", "--version")
        return str(ROOT / "build" / "booldiff")
    found = shutil.which(os.environ["BOOLDIFF"])
    if not found:
        raise Failure(f"cannot find BOOLDIFF, which is '{os.environ['BOOLDIFF']}'")
    return os.path.abspath(found)


class Tools:
    def __init__(self, scratch: Path, quick: bool) -> None:
        require("gcc", "libc6-dev")
        self.scratch, self.quick = scratch, quick
        self.booldiff, self.abc = find_booldiff(), find_abc()
        self.stopwatch = self.compile("stopwatch.c", "stopwatch")

    def compile(self, source: str, name: str, *flags: str) -> Path:
        program = self.scratch / name
        if not program.exists():
            output_of(COMPILER, "-O3", *flags, HERE / source, "-o", program)
        return program

    def scaled(self, size: int) -> int:
        """A size, or in a quick run a small part of it."""
        return max(size // 100, 1) if self.quick else size

    def time_once(self, command: List[str], statuses: Collection[int], limit: int,
                  keep_output: bool) -> Timing:
        figures = self.scratch / "figures"
        done = subprocess.run([str(self.stopwatch), str(figures), str(limit), *command],
                              stdin=subprocess.DEVNULL, stderr=subprocess.PIPE, cwd=self.scratch,
                              stdout=subprocess.PIPE if keep_output else subprocess.DEVNULL,
                              text=True, errors="replace", check=False)
        if done.returncode == 0:
            seconds, kibibytes, status, timed_out = map(float, figures.read_text().split())
            if timed_out or status in statuses:
                return Timing(seconds, kibibytes / 1024, bool(timed_out), done.stdout or "")
        raise Failure(f"{shlex.join(command)} failed:\n{done.stderr.strip()}")

    def time(self, *command: object, statuses: Collection[int] = (0,), limit: Optional[int] = None,
             keep_output: bool = False, once: bool = False) -> Timing:
        """The fastest of a few whole runs, with the greatest peak memory of any."""
        runs: List[Timing] = []
        most = 1 if once or self.quick else MOST_RUNS
        while len(runs) < most and sum(run.seconds for run in runs) < REPEAT_SECONDS:
            runs.append(self.time_once(list(map(str, command)), statuses, limit or 0, keep_output))
        best = min(runs, key=lambda run: run.seconds)
        best.mebibytes = max(run.mebibytes for run in runs)
        return best

    def time_booldiff(self, *arguments: object, threads: int = 1, once: bool = False) -> Timing:
        return self.time(self.booldiff, *arguments, "--threads", threads, once=once)

    def time_abc(self, script: str, limit: Optional[int] = None, once: bool = False) -> Timing:
        """ABC exits with 0 whatever happens, so its words are checked instead."""
        timing = self.time(self.abc, "-s", "-q", script, limit=limit, keep_output=True, once=once)
        if any(sign in timing.output.lower() for sign in ABC_COMPLAINTS):
            raise Failure(f"ABC failed on '{script}':\n{timing.output.strip()[-500:]}")
        return timing
