"""Tuning never changes the bytes of `eval`, even when blocks outgrow a thread's memory."""
import json
import resource
import unittest

import harness
from eval_model import random_circuit
from harness import run, write

CIRCUIT = write("wide.json", json.dumps(random_circuit(
    5, [f"a[{i}]" for i in range(70)], [f"y[{i}]" for i in range(24)], 200)))


class SameBytes(unittest.TestCase):
    def test_threads_and_memory(self):
        for form in ("text", "json", "bus"):
            args = ("eval", CIRCUIT, "--random", 2500, "--format", form)
            want = run(*args, "--threads", 1).stdout
            for options in (("--threads", 3), ("--threads", 4, "--memory", "4M"),
                            ("--threads", 2, "--engine", "lanes", "--intern")):
                with self.subTest(form=form, options=options):
                    self.assertTrue(run(*args, *options).stdout == want)

    @unittest.skipIf(harness.SANITIZED, "a sanitizer needs the address space")
    def test_the_default_memory_fits_a_limit_on_addresses(self):
        limit = 48 << 20
        done = run("eval", CIRCUIT, "--random", "2^17", "--threads", 16, "--stats",
                   "-o", harness.device_link("/dev/null"),
                   preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (limit, limit)))
        self.assertIn("work: vectors 131072,", done.stderr)

    def test_a_failed_write_stops_every_thread(self):
        harness.refused("No space", "eval", CIRCUIT, "--random", "2^40", "--threads", 4,
                        "-o", harness.device_link("/dev/full"))


if __name__ == "__main__":
    harness.main()
