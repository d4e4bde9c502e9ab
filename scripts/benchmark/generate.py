"""Circuits for a benchmark that is given none, as seeded and-inverter graphs.

A literal is twice a variable, plus 1 if it is complemented, as in AIGER.
"""

import random
from pathlib import Path
from typing import List, Tuple

FALSE = 0
WORD = 32


class Aig:
    def __init__(self, input_count: int) -> None:
        self.input_count = input_count
        self.inputs = [2 * (1 + position) for position in range(input_count)]
        self.gates: List[Tuple[int, int]] = []
        self.outputs: List[int] = []

    def both(self, a: int, b: int) -> int:
        if min(a, b) <= 1:
            return max(a, b) if min(a, b) else FALSE
        self.gates.append((max(a, b), min(a, b)))
        return 2 * (self.input_count + len(self.gates))

    def either(self, a: int, b: int) -> int:
        return self.both(a ^ 1, b ^ 1) ^ 1

    def choose(self, select: int, if_zero: int, if_one: int) -> int:
        return self.either(self.both(select ^ 1, if_zero), self.both(select, if_one))

    def differ(self, a: int, b: int) -> int:
        return self.choose(a, b, b ^ 1) if a and b else a ^ b

    def add(self, a: List[int], b: List[int]) -> List[int]:
        """One bit wider than the wider of the two."""
        width = max(len(a), len(b))
        total, carry = [], FALSE
        for x, y in zip(a + [FALSE] * (width - len(a)), b + [FALSE] * (width - len(b))):
            half = self.differ(x, y)
            total.append(self.differ(half, carry))
            carry = self.either(self.both(x, y), self.both(half, carry))
        return total + [carry]

    def write(self, path: Path) -> Path:
        variables = self.input_count + len(self.gates)
        lines = [f"aig {variables} {self.input_count} 0 {len(self.outputs)} {len(self.gates)}",
                 *map(str, self.outputs), ""]
        data = bytearray("\n".join(lines).encode())
        for variable, (a, b) in enumerate(self.gates, self.input_count + 1):
            for delta in (2 * variable - a, a - b):
                while delta >= 0x80:
                    data.append(delta & 0x7f | 0x80)
                    delta >>= 7
                data.append(delta)
        path.write_bytes(data)
        return path


def multiplier(width: int) -> Aig:
    """Dense: a flip reaches most of the gates."""
    aig = Aig(2 * width)
    upper: List[int] = []
    for b in aig.inputs[width:]:
        lowest, *upper = aig.add(upper, [aig.both(a, b) for a in aig.inputs[:width]])
        aig.outputs.append(lowest)
    aig.outputs += upper
    return aig


def counter(width: int) -> Aig:
    """Counts its set inputs with a tree of adders: many lanes, each with a narrow cone."""
    aig = Aig(width)
    sums = [[bit] for bit in aig.inputs]
    while len(sums) > 1:
        sums = sums[2:] + [aig.add(sums[0], sums[1])]
    aig.outputs = sums[0]
    return aig


def cipher(rounds: int) -> Aig:
    """Rounds of add, rotate and XOR under independent keys: a flip spreads round by round."""
    aig = Aig((2 + rounds) * WORD)
    x, y, *keys = (aig.inputs[start:start + WORD] for start in range(0, aig.input_count, WORD))
    for key in keys:
        x = list(map(aig.differ, aig.add(x[8:] + x[:8], y), key))
        y = list(map(aig.differ, y[-3:] + y[:-3], x))
    aig.outputs = x + y
    return aig


def add_unit(aig: Aig, words: List[List[int]], control: List[int]) -> None:
    """Four registers, each of which keeps its value or loads the sum of two that are chosen."""
    select_a, select_b, *enables = control
    a = [aig.choose(select_a, x, y) for x, y in zip(words[0], words[1])]
    b = [aig.choose(select_b, x, y) for x, y in zip(words[2], words[3])]
    total = aig.add(a, b)
    for word, enable in zip(words, enables):
        aig.outputs += [aig.choose(enable, old, new) for old, new in zip(word, total)]


def datapath(gates: int) -> Aig:
    """Like a large design with its state cut: very many lanes, whose flips mostly die early."""
    unit_gates, unit_bits = 865, 4 * WORD
    units = max(round(gates / unit_gates), 1)
    aig = Aig(units * unit_bits)
    generator = random.Random(1)
    for start in range(0, aig.input_count, unit_bits):
        words = [aig.inputs[low:low + WORD] for low in range(start, start + unit_bits, WORD)]
        control = [aig.both(*generator.sample(aig.inputs, 2)) for _ in range(6)]
        add_unit(aig, words, control)
    return aig
