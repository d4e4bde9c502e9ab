"""`diff` against its definition, for every kind of operand, on seeded random circuits."""
import itertools
import json
import random
import unittest

import harness
from eval_model import random_circuit, simulate
from harness import rows, run, write

SAVED = [("eval", "text"), ("eval", "sparse"), ("eval", "hex"), ("eval", "json"),
         ("influence", "text"), ("influence", "json")]


def bus(name, width):
    return [f"{name}[{i}]" for i in range(width)]


def output_names(circuit):
    return [output["name"] for output in circuit["outputs"]]


def make_pair(seed, width):
    """A circuit, and a copy with a few other gates and all its ports in another order."""
    rng = random.Random(seed)
    old = random_circuit(seed, bus("a", width) + ["en"] + bus("b", 2),
                         bus("y", 5) + ["z"] + bus("w", width), 3 * width + 12)
    new = json.loads(json.dumps(old))
    for gate in rng.sample(new["gates"], 2 + width // 8):
        gate.update(op=rng.choice(["and", "or", "xor"]), args=rng.sample(old["inputs"], 2))
    new["outputs"][0]["from"] = "en"
    rng.shuffle(new["inputs"])
    rng.shuffle(new["outputs"])
    return old, new


def observe(circuit, vectors):
    """The vectors on which each (output, input) pair shows, and on which each output is 1."""
    pairs, ones = {}, {name: set() for name in output_names(circuit)}
    for number, vector in enumerate(vectors):
        x = [vector[name] for name in circuit["inputs"]]
        f = simulate(circuit, x)
        for name in itertools.compress(output_names(circuit), f):
            ones[name].add(number)
        for i, lane in enumerate(circuit["inputs"]):
            flipped = simulate(circuit, x[:i] + [1 - x[i]] + x[i + 1:])
            for name, before, after in zip(output_names(circuit), f, flipped):
                if before != after:
                    pairs.setdefault((name, lane), set()).add(number)
    return pairs, ones


def stem(name):
    return name.split("[")[0]


def span(names):
    if "[" not in names[0]:
        return names[0]
    indices = [int(name.split("[")[1][:-1]) for name in names]
    ends = sorted({min(indices), max(indices)}, reverse=True)
    return f"{stem(names[0])}[{':'.join(map(str, ends))}]"


def expected_rows(old, seen, counted=(False, False)):
    """`seen` is what observe gives for each side; `counted` says which sides hold only counts."""
    (old_pairs, old_ones), (new_pairs, new_ones) = seen
    groups = {}
    for pair in {*old_pairs, *new_pairs}:
        a, b = old_pairs.get(pair, set()), new_pairs.get(pair, set())
        if len(a) == len(b) if any(counted) else a == b:
            continue
        sign = "~" if a and b else "+" if b else "-"
        known = not {"-": counted[0], "+": counted[1], "~": any(counted)}[sign]
        place = ([*map(stem, output_names(old))].index(stem(pair[0])),
                 [*map(stem, old["inputs"])].index(stem(pair[1])), "+-~".index(sign))
        groups.setdefault(place, []).append((*pair, min(a ^ b) if known else "-"))
    lines = []
    for place, members in sorted(groups.items()):
        outputs, lanes, firsts = zip(*members)
        lines.append(f"{'+-~'[place[2]]} {span(lanes)} -> {span(outputs)} "
                     f"pairs={len(members)} first={min(firsts)}")
    return lines + [f"! {name} value first={min(old_ones[name] ^ new_ones[name])}"
                    for name in output_names(old)
                    if not any(counted) and old_ones[name] != new_ones[name]]


class Case:
    def __init__(self, seed, width, count):
        self.old, new = make_pair(seed, width)
        self.paths = [write(f"{seed}-{k}.json", json.dumps(c))
                      for k, c in enumerate((self.old, new))]
        self.options = ("--random", count, "--rng-seed", seed)
        listed = json.loads(run("eval", self.paths[0], *self.options, "--format", "json").stdout)
        self.vectors = [dict(zip(listed["inputs"], map(int, v["x"]))) for v in listed["vectors"]]
        self.seen = [observe(circuit, self.vectors) for circuit in (self.old, new)]

    def operands(self, side):
        """The circuit and each saved form of it, with whether that holds only counts."""
        path = self.paths[side]
        return [(path, False)] + [
            (write(f"{path.stem}.{command}.{form}",
                   run(command, path, *self.options, "--format", form).stdout),
             command == "influence") for command, form in SAVED]


class AgainstTheDefinition(unittest.TestCase):
    def check(self, case, a, b, *options):
        want = expected_rows(case.old, case.seen, (a[1], b[1]))
        given = case.options if [a[0], b[0]] == case.paths else ()
        self.assertEqual(rows("diff", a[0], b[0], *given, *options, status=1), want,
                         (a, b, options))

    def test_any_two_operands(self):
        for case in (Case(1, 4, 130), Case(2, 67, 5)):
            for a, b in itertools.product(case.operands(0), case.operands(1)):
                self.check(case, a, b)

    def test_every_form_of_one_circuit_is_the_same(self):
        operands = Case(3, 4, 70).operands(0)
        for (a, _), (b, _) in itertools.combinations(operands, 2):
            self.assertEqual(rows("diff", a, b), [])

    def test_exhaustive_rows_in_two_orders(self):
        for seed in range(20, 24):
            old, new = make_pair(seed, 4)
            vectors = [{name: number >> j & 1 for j, name in enumerate(new["inputs"])}
                       for number in range(2 ** len(new["inputs"]))]
            saved = [write(f"all-{k}", run("eval", "-", "--exhaustive", stdin=json.dumps(c)).stdout)
                     for k, c in enumerate((old, new))]
            self.assertEqual(rows("diff", *saved, "--memory", "1K", status=1),
                             expected_rows(old, [observe(c, vectors) for c in (old, new)]))

    def test_pairs_only(self):
        for seed in range(10, 16):
            case = Case(seed, 5, 40)
            want = [row for row in expected_rows(case.old, case.seen) if row[0] in "+-"]
            self.assertEqual(rows("diff", *case.paths, *case.options, "--pairs-only", status=1),
                             want)

    def test_witnesses_are_the_vectors_named(self):
        case = Case(4, 6, 200)
        old, new = case.operands(0), case.operands(1)
        witness = harness.SCRATCH / "witness"
        for a, b in ((0, 0), (1, 0), (0, 2), (5, 0), (0, 6), (3, 4), (5, 1)):
            given = case.options if a == b == 0 else ()
            report = rows("diff", old[a][0], new[b][0], *given, "--witness", witness,
                          "--memory", "1K",
                          status=1)
            named = sorted({int(row.split("first=")[1]) for row in report if row[-1] != "-"})
            for path in case.paths:
                replay = json.loads(run("eval", path, "--vectors", witness,
                                        "--format", "json").stdout)
                self.assertEqual([dict(zip(replay["inputs"], map(int, v["x"])))
                                  for v in replay["vectors"]],
                                 [case.vectors[n] for n in named], (a, b))


if __name__ == "__main__":
    harness.main()
