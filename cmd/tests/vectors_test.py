"""Vectors: typed, in files and tables, and generated."""
import gzip
import json
import os
import pty
import random
import select
import subprocess
import unittest

import harness
from harness import ADDER, TESTDATA, refused, run, write

FROZEN = TESTDATA / "frozen" / "v1"
PARITY = TESTDATA / "examples" / "parity.blif"


def with_inputs(names):
    lines = [f"aag {len(names)} {len(names)} 0 1 0", *(str(2 * i + 2) for i in range(len(names)))]
    lines += ["0", *(f"i{i} {name}" for i, name in enumerate(names))]
    return write("inputs.aag", "\n".join(lines) + "\n")


def bus(name, width):
    return [f"{name}[{i}]" for i in range(width)]


def bits(number, width):
    return format(number, f"0{width}b")[::-1]


def vectors(circuit, *args, **options):
    lines = run("eval", circuit, *args, **options).stdout.splitlines()
    return [line.split()[3] for line in lines if line.startswith("# x ")]


def from_file(circuit, content, *args):
    return vectors(circuit, "--vectors", write("vectors", content), *args)


def random_word(seed, name, occurrence, index):
    """The generator, written from its description in the manual."""
    mask, gamma = 2**64 - 1, 0x9E3779B97F4A7C15

    def mix(z):
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & mask
        z = (z ^ z >> 27) * 0x94D049BB133111EB & mask
        return z ^ z >> 31

    data, key = name.encode(), seed
    words = [int.from_bytes(data[i:i + 8], "little") for i in range(0, len(data), 8)]
    for word in (len(data), *words, occurrence):
        key = mix((key ^ word) + gamma & mask)
    return mix(key + (index + 1) * gamma & mask)


def random_vectors(seed, names, count):
    keys = [(name, names[:i].count(name)) for i, name in enumerate(names)]
    return ["".join(str(random_word(seed, *key, v // 64) >> v % 64 & 1) for key in keys)
            for v in range(count)]


class Typed(unittest.TestCase):
    def test_spellings_of_one_vector(self):
        texts = ["011", " 0_1 1 ", "a=0 b=1 cin=1", "cin = 1,b= 1 , a =0", "%0-2=6", "*=0b110",
                 "a=0 a=0 1-2=3", '"a"=0\tb=1\u00a0cin=1 # done']
        self.assertEqual(vectors(ADDER, *(part for text in texts for part in ("-x", text))),
                         ["011"] * len(texts))

    def test_values_of_any_width(self):
        rng = random.Random(1)
        for width in (1, 3, 63, 64, 65, 128, 200):
            numbers = [0, 2**width - 1, *(rng.getrandbits(width) for _ in range(4))]
            forms = ["{}", "{:_}", "0x{:x}", "0X00{:_X}", "0b{:b}", "0B{:_b}", "{w}'d{}", "'h{:x}",
                     "{w}'B{:b}", "999'o{:o}", "{w}'sH{:X}", "'d00{}"]
            lines = [f"k={form.format(n, w=width)} a=1" for n in numbers for form in forms]
            circuit = with_inputs(["a"] + bus("k", width)[::-1])
            self.assertEqual(from_file(circuit, "\n".join(lines)),
                             ["1" + bits(n, width)[::-1] for n in numbers for _ in forms])
            for form in ("{}", "0x{:x}", "'o{:o}"):
                refused("does not fit", "eval", circuit, "-x", "a=1 k=" + form.format(2**width))

    def test_long_bit_strings(self):
        rng = random.Random(2)
        strings = [bits(rng.getrandbits(203), 203) for _ in range(150)]
        lines = ["".join(bit + rng.choice([""] * 20 + ["_", " "]) for bit in s) for s in strings]
        self.assertEqual(from_file(with_inputs(bus("k", 203)), "\n".join(lines)), strings)

    def test_slices_offsets_and_repeated_names(self):
        circuit = with_inputs(["k[4]", "k[5]", "k[6]", "k[9]", "x", "x", "10", "p=q"])
        self.assertEqual(vectors(circuit, "-x", "10 = 1 k[6:4]=3 k[9]=1 x=1 p=q=0"), ["11011110"])

    def test_a_circuit_without_inputs(self):
        self.assertEqual(vectors(with_inputs([]), "-x", "-", "-x", ""), ["-", "-"])
        self.assertEqual(vectors(with_inputs([]), "--exhaustive"), ["-"])

    def test_mistakes(self):
        circuit = with_inputs(bus("k", 4) + ["g[0]", "g[2]"])
        for text, message in {
            "k=16": "'16' does not fit in 'k', which is 4 bits",
            "k=2'b100": "own size",
            "k=0101": "leading zero[\\s\\S]*0b0101",
            "k=1 k[0]=0": r"'k\[0\]' is given two values",
            "g=1": "gaps",
            "g[2:0]=1": "gaps",
            "k=4'b1x01": "x or z",
            "k=-1": "unsigned",
            "k=2'sb10": "negative.*\n.*all 4 bits",
            "k=4'q1": "Verilog literal looks like",
            "k=4'": "Verilog literal looks like",
            "k=0'b0": "Verilog literal looks like",
            "k=0x": "'0x' is not",
            "k=ff": "'ff' is not",
            "k=": "expected a value",
            "k= g[0]=1": "expected a value",
            "=1": "expected a name",
            "k=1 g": "NAME=VALUE",
            "kk=1": "did you mean 'k'",
            "0101": "expected 6 bits.*found 4",
            "0101011": "expected 6 bits.*found 7",
            "01z101": "'z' at column 3",
            "0b101": "a number needs a name",
            "0,1": "a table needs a header",
            "k=1;g[0]=1": "split by commas",
        }.items():
            with self.subTest(text):
                done = refused(message, "eval", circuit, "--rest", 0, "-x", "000000", "-x", text)
                self.assertEqual(done.stdout, "")

    def test_bits_for_the_ports_alone_are_told_of_cut_state(self):
        refused("expected 6 bits.*\n.*state is cut", "eval", PARITY, "-x", "0101")


class PinsAndRest(unittest.TestCase):
    def test_pins_win_in_every_source(self):
        pins = ("--set", "a=1", "--set", "cin = 0")
        self.assertEqual(vectors(ADDER, *pins, "-x", "011", "-x", "b=0", "-x", "a=0 b=1"),
                         ["110", "100", "110"])
        self.assertEqual(vectors(ADDER, *pins, "--exhaustive"), ["100", "110"])
        self.assertEqual(vectors(ADDER, *pins, "--random", 70),
                         [f"1{b}0" for b in random_vectors(1, ["b"], 70)])
        refused("two values", "eval", ADDER, *pins, "--set", "a=0", "--exhaustive")

    def test_rest(self):
        refused("'cin' has no value[\\s\\S]*--rest", "eval", ADDER, "-x", "a=1 b=0")
        self.assertEqual(vectors(ADDER, "-x", "b=1", "--rest", 0), ["010"])
        self.assertEqual(vectors(ADDER, "-x", "b=0", "--rest", 1), ["101"])

    def test_random_rest_is_the_random_generator(self):
        expected = random_vectors(5, ["a", "b", "cin"], 200)
        self.assertEqual(
            from_file(ADDER, "b=1\na=0\n" * 100, "--rest", "random", "--rng-seed", 5),
            ["0" + x[1:] if v % 2 else f"{x[0]}1{x[2]}" for v, x in enumerate(expected)])

    def test_an_option_without_effect_earns_a_note_and_changes_nothing(self):
        done = run("eval", ADDER, "--exhaustive", "--rest", 1, "--rng-seed", 4)
        self.assertEqual(done.stdout, run("eval", ADDER, "--exhaustive").stdout)
        self.assertRegex(done.stderr, "--rest has no effect[\\s\\S]*--rng-seed has no effect")


class Files(unittest.TestCase):
    def test_as_people_save_them(self):
        table = "a,b,cin\n0,1,1\n1,0,0\n"
        for content in (
            "\ufeff011\r\n\r\n100", "011\r100\r", "# title\n0 1 1\n1_00# two\n.\n\n# bye\n",
            "0\t1\t1\na=1 b=0 cin=0\n", "011\n100\n".encode("utf-16"), table,
            table.replace(",", "\t").encode("utf-16"), "cin;b;a\r\n1;1;0\r\n;;\r\n0;0;1\r\n",
            '"a"\t"b"\t"cin"\n"0"\t" 1"\t1\n\t\t\n1\t0\t0\n', " a , b , cin \n0 ,\u00a01, 1\n1,0,0",
            'Adder vectors,,\n"Saved by me, n=2",,\n2026,,\n,,\n' + table, "sep=,\n" + table,
            '"Two\nlines";;\n' + table.replace(",", ";"), ",a,b,,cin,\n,0,1,,1,\n,1,0,,0\n",
            "a,b,cin # inputs\nFALSE,true,1.0 # one\n# two,,\n\"# a, b\",,\n1'b1,0x0,0.00\n",
            ",,\n####,,\na,b,cin\n####\n0,1,1\n####,,\n#note!\n1,0,0\n",
            "a=0 b=1 cin=1#one\na=1 b=0 cin=0x0#two, too\n",
            "%0-2\n6\n1\n", "2,0,1\n1,0,1\n0,1,0\n",
        ):
            with self.subTest(content):
                self.assertEqual(from_file(ADDER, content), ["011", "100"])

    def test_gzip(self):
        harness.need_library("zlib")
        self.assertEqual(from_file(ADDER, gzip.compress(b"011\n100\n")), ["011", "100"])

    def test_headings_that_need_quotes(self):
        circuit = with_inputs(["x y", "c,d", 'e"f', "g;h"])
        for header in ('x y,"c,d","e""f",g;h', r'"x\u0020y";"c\u002cd";"e\"f";"g;h"',
                       '"""x y"""\tc,d\te"f\tg;h'):
            separator = "\t" if "\t" in header else ";" if "\\" in header else ","
            self.assertEqual(from_file(circuit, f"{header}\n{separator.join('1011')}\n"), ["1011"])

    def test_headings_that_are_numbers(self):
        circuit = with_inputs(["1", "2", "7"])
        self.assertEqual(from_file(circuit, "c17\n7,1,2\n1,0,0\n"), ["001"])
        refused("no input is named '8'", "eval", circuit, stdin="8,1,2\n1,0,0\n")

    def test_an_empty_cell_has_no_value(self):
        refused(":3: input 'b' has no value", "eval", ADDER, stdin="a,b,cin\n0,1,1\n1,,0\n")
        self.assertEqual(from_file(ADDER, "a,b,cin\n0,,0\n", "--rest", 1), ["010"])

    def test_nothing_doubtful_is_read_silently(self):
        circuit = with_inputs(bus("k", 64) + ["a", "b"])
        for content, message in {
            "k,a\n1.23E+15,0\n": r":2: column 'k': '1.23E\+15'[\s\S]*spreadsheet",
            "k;a\n1,234;0\n": ":2: .*'1,234'",
            "k;a\n1.000;0\n": ":2: .*'1.000'",
            "k\n1,234\n": ":2: cell 2",
            "k,a\n0011,0\n": ":2: .*leading zero",
            "k,a\n1,0\n#N/A,0\n": ":3: .*#N/A",
            "k;a\n1;0\n#WERT!;0\n": ":3: .*#WERT!",
            "k,a\n1,0\n1;0\n": ":3: ",
            ",k,a\n0,5,1\n": ":2: cell 1",
            "k,a,note\n1,0,\n": ":1: .*no input matches 'note'",
            "Title\nkk,a\n2,3\n": r":2: .*'kk'[\s\S]*did you mean 'k'",
            "Title\nkk\ta\n0\t1\n": ":2: .*'kk'",
            "a b\n0 1\n": ":1: neither.*\n.*commas, semicolons or tabs",
            "k,a\n1,0\n########,0\n": ":3: .*'########'",
            "0,1\n1,0\n": ":1: a table needs a header",
            "k,a\n": "no vector under",
            "kk=1\nk=2\n": ":1: no input matches 'kk'",
            "Title\nk=2\n": ":1: neither a vector nor",
            "0z1\n": ":1: .*'z'",
            "k=1\n.\nk=2\n": ":3: more follows",
            "k=1\nk=\x002\n": ":2: .*NUL",
            "words\n" * 100: ":1: neither",
            "# nothing\n\n": "no vector",
            "": "no vector",
        }.items():
            with self.subTest(content):
                refused(message, "eval", circuit, "--rest", 0, stdin=content)

    def test_results_before_a_bad_line_do_not_depend_on_the_engine(self):
        text = "011\n" * 100 + "01\n"
        found = {refused(":101: ", "eval", ADDER, "--engine", engine, stdin=text).stdout
                 for engine in ("reference", "lanes", "cones")}
        self.assertEqual([out.count("# x ") for out in found], [100])

    def test_a_stalled_pipe_gets_its_results(self):
        with subprocess.Popen(harness.command("eval", ADDER, "--format", "jsonl"), bufsize=0,
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
            for sent, expected in ((b"011\n# wait\n10", "011"), (b"0\n", "100")):
                process.stdin.write(sent)
                self.assertTrue(select.select([process.stdout], [], [], 60)[0])
                self.assertEqual(json.loads(process.stdout.readline())["x"], expected)
        self.assertEqual(process.returncode, 0)

    def test_frozen_files_still_read(self):
        for name in ("vectors.txt", "vectors.csv"):
            self.assertEqual(vectors(PARITY, "--cycles", 2, "--vectors", FROZEN / name),
                             ["01010000", "01110010"])


class Sources(unittest.TestCase):
    def test_only_one(self):
        refused("-x and --random", "eval", ADDER, "-x", "011", "--random", 1)
        refused("--vectors and --exhaustive", "eval", ADDER, "--exhaustive", "--vectors", "-")
        refused("--random", "eval", ADDER, "--random", 0)
        refused("standard input|stdin", "eval", "-", stdin=ADDER.read_text())

    def test_a_terminal_is_not_waited_for(self):
        leader, follower = pty.openpty()
        done = subprocess.run(harness.command("eval", ADDER), stdin=follower, text=True,
                              capture_output=True, timeout=60)
        os.close(leader)
        os.close(follower)
        self.assertEqual(done.returncode, 2)
        self.assertIn("--vectors FILE", done.stderr)

    def test_the_default_of_influence(self):
        circuit = with_inputs(bus("k", 21))
        for pins, source, note in (((), ("--random", "2^16"), "65536 random"),
                                   (("--set", "k[3]=1"), ("--exhaustive",), "exhaustive")):
            done = run("influence", circuit, *pins)
            self.assertEqual(done.stdout, run("influence", circuit, *pins, *source).stdout)
            self.assertRegex(done.stderr, note + ".*--vectors -")

    def test_exhaustive(self):
        self.assertEqual(vectors(with_inputs(bus("k", 9)), "--exhaustive", "--set", "k[1]=1"),
                         [bits(v, 8)[0] + "1" + bits(v, 8)[1:] for v in range(256)])
        refused("at most 40.*41", "eval", with_inputs(bus("k", 41)), "--exhaustive")

    def test_random_bits_follow_names(self):
        names = ["a", "x", "exactly8", "a long name, \u00e9", "x", "x"]
        for seed in (0, 1, 2**64 - 1):
            self.assertEqual(vectors(with_inputs(names), "--random", 130, "--rng-seed", seed),
                             random_vectors(seed, names, 130))

    def test_unrolled_inputs_are_random_by_their_full_names(self):
        names = [f"{name}@{t}" for t in range(2) for name in ("clk", "load", "d[0]", "d[1]")]
        self.assertEqual(vectors(PARITY, "--cycles", 2, "--random", 9), random_vectors(1, names, 9))

    def test_frozen_random_words(self):
        lines = (FROZEN / "random_bits.txt").read_text().splitlines()
        manual = " ".join((harness.ROOT / "man" / "booldiff-vectors.5").read_text().split())
        for line in lines[1:]:
            seed, name, occurrence, *words = line.split()
            self.assertIn(" ".join(line.split()), manual)
            self.assertEqual(words, [f"{random_word(int(seed), name, int(occurrence), index):016x}"
                                     for index in (0, 1)])
            found = vectors(with_inputs([name] * (int(occurrence) + 1)), "--random", 128,
                            "--rng-seed", seed)
            self.assertEqual("".join(x[-1] for x in found), bits(int(words[1] + words[0], 16), 128))


if __name__ == "__main__":
    harness.main()
