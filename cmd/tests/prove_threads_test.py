"""`booldiff prove` where the solver has real work: tuning, sweeping and giving up."""
import json
import random
import re
import resource
import unittest

import harness
from harness import rows, run, write


class Circuit:
    def __init__(self):
        self.inputs, self.gates = [], []

    def bus(self, name, width):
        bits = [f"{name}[{i}]" for i in range(width)]
        self.inputs += bits
        return bits

    def gate(self, op, *args):
        self.gates.append({"name": f"g{len(self.gates)}", "op": op, "args": args})
        return self.gates[-1]["name"]

    def product(self, a, b):
        zero = self.gate("const0")
        total = [zero] * (len(a) + len(b))
        for shift, factor in enumerate(b):
            carry = zero
            for i, bit in enumerate(a):
                terms = (total[shift + i], self.gate("and", bit, factor), carry)
                total[shift + i], carry = self.gate("xor", *terms), self.gate("maj", *terms)
            total[shift + len(a)] = carry
        return total

    def equals(self, bits, value):
        return self.gate("and", *(bit if value >> i & 1 else self.gate("not", bit)
                                  for i, bit in enumerate(bits)))

    def save(self, name, outputs):
        return write(name, json.dumps({
            "inputs": self.inputs, "gates": self.gates,
            "outputs": [{"name": f"y[{i}]", "from": net} for i, net in enumerate(outputs)]}))


def factoring():
    """k changes the output only on the factors of a product of two 64-bit primes."""
    circuit = Circuit()
    [k], product = circuit.bus("k", 1), circuit.product(circuit.bus("a", 64), circuit.bus("b", 64))
    found = circuit.equals(product, 0xB7E151628AED2A6B * 0x9E3779B97F4A7C55)
    return circuit.save("factoring.json", [circuit.gate("and", k, found)])


class Solving(unittest.TestCase):
    def setUp(self):
        harness.need_library("CaDiCaL")

    def test_tuning_changes_no_byte(self):
        circuit, rng = Circuit(), random.Random(1)
        word = circuit.bus("w", 80)
        windows = [word[i:i + 40] for i in range(0, 40, 4)]
        path = circuit.save("doors.json", [circuit.equals(w, rng.getrandbits(40)) for w in windows])
        expected = [f"y[{o}] {bit} depends" for o, window in enumerate(windows) for bit in window]
        for claim in (("--all",), ()):
            first = run("prove", path, *claim, "--threads", 1, status=1).stdout
            for tuning in (("--threads", 4), ("--threads", 2, "--engine", "lanes"),
                           ("--threads", 3, "--engine", "events", "--memory", "1K"),
                           ("--engine", "cones", "--kernel", "scalar")):
                self.assertEqual(run("prove", path, *claim, *tuning, status=1).stdout, first)
        self.assertEqual(rows("prove", path, "--all", "--threads", 3, status=1)[:-1], expected)

    def test_sweeping_sees_past_a_multiplier(self):
        circuit = Circuit()
        a, b, mask = (circuit.bus(name, 16) for name in ("a", "b", "mask"))
        shares = [circuit.gate("xor", x, m) for x, m in zip(a, mask)]
        unmasked = [circuit.gate("xor", circuit.gate("and", s, y), circuit.gate("and", m, y))
                    for s, m, y in zip(shares, mask, b[::-1])]
        path = circuit.save("masked.json", circuit.product(unmasked, b))
        for claim in ((), ("--single",), ("--all", "--threads", 2, "-s", "mask[7],mask[8]")):
            seeds = () if "-s" in claim else ("-s", "mask")
            done = run("prove", path, *seeds, *claim, "--stats", "--timeout", 100)
            self.assertRegex(done.stdout, "\nPROVED")
            self.assertGreater(int(re.search(r"sweeping (\d+)", done.stderr)[1]), 0)

    def test_time_runs_out_inside_a_solve(self):
        hard = (factoring(), "-s", "k", "--timeout", "0.3")
        self.assertRegex(rows("prove", *hard, status=3)[-1], "^UNDECIDED")
        self.assertEqual(rows("prove", *hard, "--all", status=3)[:-1], ["y[0] k[0] undecided"])

    @unittest.skipIf(harness.SANITIZED, "sanitizers need a vast address space")
    def test_a_solver_out_of_memory_is_trouble_and_no_crash(self):
        path, messages = factoring(), set()
        for mebibytes in range(12, 200, 4):
            limit = (mebibytes << 20,) * 2
            done = run("prove", path, "-s", "k", "--timeout", "0.5", status=None,
                       preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, limit))
            messages.add(done.stderr)
            if "SAT solver" in done.stderr:
                self.assertEqual((done.returncode, done.stdout), (2, ""))
                break
        self.assertIn("booldiff: out of memory in the SAT solver\n", messages)


if __name__ == "__main__":
    harness.main()
