"""Runs every transcript in README.md and man/, or in the pages named on the command line.

A transcript is a `.Bd -literal` block of a man page or a ```console block of Markdown. Each line
`$ COMMAND` is followed by just what it prints, on stdout and stderr together, and a line `...`
stands for any lines. A command goes on over the next line after a backslash or a pipe, and over a
here-document. The blocks of a page run in order, in one shell, in a folder that holds copies of
testdata/examples and testdata/designs.
"""

import os
import re
import shutil
import subprocess
import sys
import unittest
from dataclasses import dataclass, field
from pathlib import Path

import harness
from harness import ROOT

OUTSIDE_TOOLS = ("yosys", "berkeley-abc", "iverilog", "dot", "jq", "parallel", "git")
ROFF_ESCAPES = {"e": "\\", "&": "", "-": "-", " ": " ", "(aq": "'", "(dq": '"', "(ga": "`",
                "(ha": "^", "(ti": "~", "(rs": "\\", "(ba": "|"}
MARK = "\x1e"


@dataclass
class Step:
    line: int
    command: str
    expected: list = field(default_factory=list)


def from_roff(text):
    return re.sub(r"\\(\(..|.)", lambda escape: ROFF_ESCAPES.get(escape[1], escape[0]), text)


def blocks(page):
    """Each literal block of a page, as a list of (line number, text)."""
    if page.suffix == ".md":
        opening, closing, decode = r" *```console", r" *```", str
    else:
        opening, closing, decode = r"\.Bd .*-literal", r"\.Ed", from_roff
    block = None
    for number, text in enumerate(page.read_text(encoding="utf-8").split("\n"), 1):
        if block is None:
            if re.match(opening, text):
                block, indent = [], len(text) - len(text.lstrip())
        elif re.match(closing, text):
            yield block
            block = None
        else:
            block.append((number, decode(text[indent:])))


def is_unfinished(command):
    document = re.search(r"(?<!<)<<-? *['\"]?(\w+)", command)
    if document:
        return document[1] not in command.split("\n")[1:]
    return command.endswith(("\\", "|"))


def steps_of(page):
    steps = []
    for block in blocks(page):
        step = None
        for number, text in block:
            if step and is_unfinished(step.command):
                step.command += "\n" + text
            elif text.startswith("$ "):
                step = Step(number, text[2:])
                steps.append(step)
            elif step:
                step.expected.append(text)
    return steps


def run_steps(steps):
    """What each step printed, and its status."""
    report = f"status=$?; printf '{MARK}%d{MARK}' $status; (exit $status)"
    script = "".join(f"{step.command}\n{report}\n" for step in steps)
    work, programs = harness.folder(), harness.folder()
    for source in ("examples", "designs"):
        shutil.copytree(harness.TESTDATA / source, work, dirs_exist_ok=True)
    (programs / "booldiff").symlink_to(harness.BOOLDIFF)
    path = f"{programs}{os.pathsep}{os.environ['PATH']}"
    shell = subprocess.run(
        ["bash", "-c", script], cwd=work, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT, env=harness.own_environment(PATH=path, LC_ALL="C"),
        encoding="utf-8", errors="replace", check=False)
    pieces = shell.stdout.split(MARK)
    return [(output, int(status)) for output, status in zip(pieces[0::2], pieces[1::2])]


def matches(expected, output):
    pattern = "".join(r"(?:.*\n)*" if line == "..." else re.escape(line) + r"\n"
                      for line in expected)
    return re.fullmatch(pattern, "".join(line + "\n" for line in output.splitlines()))


def lacking(step, output):
    """The outside tool or optional library that a step needed and did not have, if any."""
    for tool in OUTSIDE_TOOLS:
        if re.search(rf"\b{tool}\b", step.command) and not shutil.which(tool):
            return tool
    for library in os.environ.get("BOOLDIFF_WITHOUT", "").split():
        if library.lower() in output.lower():
            return library
    return None


class PageTest(unittest.TestCase):
    def __init__(self, page):
        super().__init__()
        self.page = page

    def __str__(self):
        return self.page.name

    def check(self, step, output, status):
        place = f"{self.page}:{step.line}: $ {step.command}"
        expected = "\n".join(step.expected)
        self.assertTrue(matches(step.expected, output),
                        f"{place}\n--- the page shows\n{expected}\n--- but it printed\n{output}")
        if "..." in step.expected and "booldiff: " not in expected:
            self.assertIn(status, (0, 1, 3), f"{place}\n--- '...' hides a failure\n{output}")

    def runTest(self):
        steps = steps_of(self.page)
        results = run_steps(steps)
        for step, (output, status) in zip(steps, results):
            if need := lacking(step, output):
                self.skipTest(f"line {step.line} needs {need}")
            self.check(step, output, status)
        if len(results) < len(steps):
            self.fail(f"{self.page}:{steps[len(results)].line}: the shell ended here")


def main():
    pages = [Path(name) for name in sys.argv[1:]]
    pages = pages or [*ROOT.glob("README.md"), *sorted((ROOT / "man").iterdir())]
    suite = unittest.TestSuite(PageTest(page) for page in pages if steps_of(page))
    if not suite.countTestCases():
        sys.exit("no transcripts found")
    sys.exit(not unittest.TextTestRunner(verbosity=2).run(suite).wasSuccessful())


if __name__ == "__main__":
    main()
