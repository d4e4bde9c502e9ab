"""Tuning never changes what `diff` reports."""
import json
import unittest

import harness
from harness import rows, run, write

INPUTS = [f"a[{i}]" for i in range(13)]


def circuit(name, trigger_width):
    """`y` shows a[0] only when the top inputs are all 1, which is late in an exhaustive run."""
    return write(name, json.dumps({
        "inputs": INPUTS, "outputs": ["y", "p"],
        "gates": [{"name": "y", "op": "and", "args": INPUTS[:1] + INPUTS[-trigger_width:]},
                  {"name": "p", "op": "xor", "args": INPUTS}]}))


OLD, NEW = circuit("old.json", 2), circuit("new.json", 3)
# The circuits differ where a[10] is 0 and a[11] and a[12] are 1; a flip of either reaches that.
BITS = ["+ a[10] -> y pairs=1 first=6145", "~ a[12:0] -> y pairs=3 first=2049",
        "! y value first=6145"]
COUNTS = [BITS[0], "~ a[12:0] -> y pairs=3 first=-"]
TUNINGS = [("--threads", 1), ("--threads", 4, "--memory", "64K"),
           *(("--threads", 3, "--engine", engine)
             for engine in ("lanes", "cones", "events", "reference"))]


def saved(name, command, path):
    return write(name, run(command, path, "--exhaustive").stdout)


class Tuning(unittest.TestCase):
    def check(self, old, new, want):
        for tuning in TUNINGS:
            self.assertEqual(rows("diff", old, new, *tuning, status=1), want, tuning)

    def test_two_circuits(self):
        self.check(OLD, NEW, BITS)

    def test_saved_rows(self):
        golden = saved("old.eval", "eval", OLD)
        self.check(golden, NEW, BITS)
        self.assertEqual(rows("diff", golden, saved("new.eval", "eval", NEW), "--threads", 4,
                              "--memory", "64K", status=1), BITS)

    def test_saved_counts(self):
        self.check(saved("old.counts", "influence", OLD), NEW, COUNTS)

    def test_the_earliest_fault_is_named(self):
        text = run("eval", OLD, "--exhaustive").stdout
        golden = write("broken", text.replace("\n5000 p", "\n5000 q").replace("\n7000 p", "\n7 p"))
        harness.refused(f":{6 + 3 * 5001}: expected the row of 'p'", "diff", golden, NEW,
                        "--threads", 4, "--memory", "64K")


if __name__ == "__main__":
    harness.main()
