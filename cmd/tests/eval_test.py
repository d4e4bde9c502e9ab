"""The seven formats of `eval`, against the definition and against golden files."""
import csv
import io
import json
import random
import select
import subprocess
import unittest

import harness
from eval_model import Result, bit_string, random_circuit
from harness import ADDER, TESTDATA, refused, rows, run, write

FORMATS = ("text", "sparse", "hex", "bus", "jsonl", "json", "csv")


def body(text):
    lines = text.split("\n")
    assert lines[0] == "# booldiff eval 1" and lines[-2:] == ["# end", ""], text
    return [line for line in lines[:-2] if line.startswith("# x ") or not line.startswith("#")]


def table(text):
    return list(csv.reader(io.StringIO(text, newline="")))


def bus(name, width):
    return [f"{name}[{i}]" for i in range(width)]


class Formats(unittest.TestCase):
    def check(self, circuit, seeds, vector_count, *options):
        rng = random.Random(len(seeds))
        vectors = [[rng.getrandbits(1) for _ in circuit["inputs"]] for _ in range(vector_count)]
        want = Result(circuit, seeds, vectors)
        path = write("circuit.json", json.dumps(circuit))
        got = {form: run("eval", path, "--format", form, "-s", ",".join(f"%{s}" for s in seeds),
                         *options, stdin="\n".join(map(bit_string, vectors))).stdout
               for form in FORMATS}
        for form in ("text", "sparse", "hex"):
            self.assertEqual(body(got[form]), list(want.lines(form)))
        self.assertEqual(body(got["bus"]), list(want.bus_lines()))
        self.assertEqual(table(got["csv"]), list(want.table()))
        self.assertEqual([json.loads(line) for line in got["jsonl"].splitlines()], want.objects())
        document = json.loads(got["json"])
        self.assertEqual(
            [document[key] for key in ("format", "version", "inputs", "outputs", "lanes")],
            ["booldiff-eval", 1, want.inputs, want.outputs, want.lanes])
        self.assertEqual(document["vectors"], want.objects())
        self.assertEqual([line.rstrip(",") for line in got["json"].splitlines()[1:-1]],
                         got["jsonl"].splitlines())

    def test_lane_counts_around_digit_and_word_edges(self):
        circuit = random_circuit(1, bus("a", 9) + ["cin"], bus("y", 6) + ["z"], 30)
        for width in (1, 4, 5, 32, 33, 63, 64, 65, 130, 513):
            with self.subTest(width=width):
                self.check(circuit, random.Random(width).choices(range(10), k=width), 3)

    def test_few_set_lanes_among_many(self):
        circuit = random_circuit(2, bus("a", 300), bus("y", 70), 200)
        self.check(circuit, range(300), 1, "--engine", "lanes")

    def test_every_engine_and_a_tiny_memory(self):
        circuit = random_circuit(3, bus("a", 12), bus("y", 9), 40)
        for options in (("--engine", "reference"), ("--engine", "cones"), ("--engine", "events"),
                        ("--memory", "1")):
            with self.subTest(options=options):
                self.check(circuit, list(range(12)) * 6, 70, *options)

    def test_awkward_names(self):
        names = ["", "-", "#a", "a b", "a,b", 'say "x"', "back\\slash", "new\nline", "größe",
                 "n" * 15, "n" * 16, "n" * 17, "long" * 100]
        circuit = random_circuit(4, names, ["out " + name for name in names], 30)
        plain = [i for i, name in enumerate(names) if name != "-"]  # CSV guards "-" as a formula
        self.check(circuit, plain, 2)

    def test_golden_files(self):
        for form in FORMATS:
            with self.subTest(form=form):
                got = run("eval", ADDER, "-x", "011", "-x", "000", "--format", form).stdout
                self.assertEqual(got, (TESTDATA / "golden" / f"adder-eval.{form}").read_text())

    def test_formulas_stay_text_in_csv(self):
        names = ["=1+2", "+a", "-b", "@c"]
        circuit = {"inputs": names, "gates": [], "outputs": [{"name": "=y", "from": "+a"}]}
        got = run("eval", "-", "-x", "0100", "--format", "csv", stdin=json.dumps(circuit)).stdout
        self.assertEqual(table(got), [["vector", "output", "f", "'=1+2", "'+a", "'-b", "'@c"],
                                      ["0", "'=y", "1", "0", "1", "0", "0"]])

    def test_empty_bit_strings(self):
        args = ("eval", write("one.aag", "aag 0 0 0 1 0\n1\n"), "--exhaustive", "--format")
        for form in ("text", "sparse", "hex"):
            self.assertEqual(body(run(*args, form).stdout), ["# x 0 -", "0 o0 1 -"])
        self.assertEqual(rows(*args, "bus"), ["0 in", "0 out o0=1"])
        self.assertEqual(rows(*args, "csv"), ["vector,output,f", "0,o0,1"])
        self.assertEqual(json.loads(run(*args, "jsonl").stdout),
                         {"vector": 0, "x": "-", "results": [{"output": "o0", "f": 1, "df": "-"}]})

    def test_no_outputs(self):
        args = ("eval", write("none.aag", "aag 1 1 0 0 0\n2\n"), "-x", "1", "--format")
        self.assertEqual(body(run(*args, "text").stdout), ["# x 0 1"])
        self.assertEqual(rows(*args, "bus"), ["0 in i0=1", "0 out"])
        self.assertEqual(json.loads(run(*args, "json").stdout)["vectors"],
                         [{"vector": 0, "x": "1", "results": []}])

    def test_bus_view_splits_at_gaps_and_sorts_by_index(self):
        inputs = ["k[5]", "k[1]", "k[0]", "k[4]", "k[9]"]
        outputs = [{"name": "y[3]", "from": "k[0]"}, {"name": "y[2]", "from": "k[9]"}]
        circuit = json.dumps({"inputs": inputs, "gates": [], "outputs": outputs})
        self.assertEqual(rows("eval", "-", "-x", "10101", "--format", "bus", stdin=circuit),
                         ["0 in k[1:0]=0x1 k[5:4]=0x2 k[9]=1", "0 out y[3:2]=0x3",
                          "0 flip k[0] y[3:2]^0x2", "0 flip k[9] y[3:2]^0x1"])


class Streaming(unittest.TestCase):
    def test_results_come_while_the_pipe_stalls(self):
        with subprocess.Popen(harness.command("eval", ADDER, "--format", "jsonl"), bufsize=0,
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
            for x in ("011", "100"):
                process.stdin.write(x.encode() + b"\n")
                self.assertTrue(select.select([process.stdout], [], [], 60)[0])
                self.assertEqual(json.loads(process.stdout.readline())["x"], x)
        self.assertEqual(process.returncode, 0)

    def test_a_bad_vector_leaves_the_result_open(self):
        done = refused(":2:", "eval", ADDER, stdin="011\n0z1\n")
        self.assertTrue(done.stdout.endswith("0 cout 1 011\n"))
        done = refused(":2:", "eval", ADDER, "--format", "json", stdin="011\n0z1\n")
        self.assertRaises(ValueError, json.loads, done.stdout)

    def test_no_vector_is_an_error(self):
        self.assertEqual(refused("vector", "eval", ADDER).stdout, "")


if __name__ == "__main__":
    harness.main()
