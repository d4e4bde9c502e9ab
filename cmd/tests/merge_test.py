"""`influence --shard` and `merge`: the whole's bytes from any parts, and what is refused."""
import gzip
import random
import re
import unittest

import harness
from harness import ADDER, refused, run, write

VIEWS = ("pair", "lane", "output", "bus", "avalanche")
FROZEN = harness.TESTDATA / "frozen" / "v1"

# Two inputs are "x, y" and two outputs are "out"; one output is 1 only on rare vectors.
AWKWARD = write("awkward.aag", "\n".join([
    "aag 15 7 1 4 7", "2", "4", "6", "8", "10", "12", "14", "16 30 0", "18", "4", "28", "16",
    "18 4 6", "20 18 8", "22 20 10", "24 22 12", "26 24 14", "28 26 2", "30 17 2",
    "i0 x, y", "i1 x, y", "i2 k[0]", "i3 k[1]", "i4 #", "o0 out", "o1 out", "o2 -", ""]))


def parts_of(count, *question):
    return [run("influence", *question, "--shard", f"{k}/{count}").stdout
            for k in range(1, count + 1)]


def saved(texts):
    folder = harness.folder()
    return [write(folder / f"part{k}", text) for k, text in enumerate(texts, 1)]


class Merging(unittest.TestCase):
    def check(self, count, *question):
        parts = saved(parts_of(count, *question))
        random.Random(count).shuffle(parts)
        self.assertEqual(run("merge", *parts).stdout, run("influence", *question).stdout)

    def test_every_view_over_every_source(self):
        generator = random.Random(1)
        listed = write("listed", "".join(f"{generator.getrandbits(8):08b}\n" for _ in range(701)))
        for view in VIEWS:
            for source in (("--random", 1001, "--rng-seed", 5), ("--vectors", listed), ()):
                self.check(3, AWKWARD, "--by", view, *source)

    def test_cycles_pins_and_typed_vectors(self):
        self.check(2, AWKWARD, "--cycles", 3, "--set", "k=3", "-s", "%0@*,k[0]+%1", "--by", "lane",
                   "-x", "%0=1", "-x", "%1=1", "-x", "%4=0", "--rest", "random")

    def test_more_shards_than_vectors(self):
        self.check(3, ADDER, "--random", 2, "--by", "lane")
        self.check(3, ADDER, "-x", "011", "--by", "output")
        self.check(1, ADDER)

    def test_shares_differ_by_at_most_one_vector(self):
        shares = [re.search(r"# shard-vectors (\d+)", part)[1] for part in parts_of(3, ADDER)]
        self.assertEqual(shares, ["3", "3", "2"])

    def test_parts_may_be_tuned_differently(self):
        question = ("influence", AWKWARD, "--random", 300)
        parts = saved([run(*question, "--shard", "1/2", "--engine", "reference").stdout,
                       run(*question, "--shard", "2/2", "--threads", 3, "--memory", "1M").stdout])
        self.assertEqual(run("merge", *parts).stdout, run(*question).stdout)

    def test_other_formats_and_the_picture(self):
        parts, folder = saved(parts_of(2, AWKWARD)), harness.folder()
        for form in ("json", "csv"):
            self.assertEqual(
                run("merge", *parts, "--format", form, "--svg", folder / "merged").stdout,
                run("influence", AWKWARD, "--format", form, "--svg", folder / "whole").stdout)
        self.assertEqual((folder / "merged").read_bytes(), (folder / "whole").read_bytes())

    def test_parts_as_they_travel(self):
        first, second = parts_of(2, AWKWARD)
        whole = run("influence", AWKWARD).stdout
        self.assertEqual(run("merge", "-", stdin=second + first).stdout, whole)
        forms = ["\ufeff" + first.replace("\n", " \r\n") + "\r\n", first.encode("utf-16"),
                 first.rstrip("\n"), first.replace("\n", "\n# later-key 1\n", 12)]
        if harness.has_library("zlib"):
            forms.append(gzip.compress(first.encode()))
        for form in forms:
            self.assertEqual(run("merge", *saved([form, second])).stdout, whole)

    def test_frozen_parts_still_merge(self):
        for view in ("pair", "lane", "output"):
            frozen = FROZEN / f"adder-by-{view}-parts.txt"
            self.assertEqual("".join(parts_of(2, ADDER, "--by", view)), frozen.read_text())
            self.assertEqual(run("merge", frozen).stdout,
                             (FROZEN / f"adder-by-{view}.txt").read_text())


class Refusals(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.question = (ADDER, "--random", 100)
        cls.parts = parts_of(2, *cls.question)

    def refuse_second(self, pattern, second):
        refused(pattern, "merge", *saved([self.parts[0], second]))

    def test_missing(self):
        refused("shard 2/2 is missing", "merge", *saved(self.parts[:1]))
        refused("3 of 5 shards are missing: 1, 4, 5\n", "merge", *saved(parts_of(5, ADDER)[1:3]))
        refused(r"999999 of 1000000 shards are missing: 2, 3, .*, \.\.\.", "merge", "-",
                stdin=run("influence", ADDER, "--shard", "1/1000000").stdout)

    def test_repeated(self):
        self.refuse_second("part2: shard 1/2 is repeated.*part1", self.parts[0])

    def test_cut_off_anywhere(self):
        whole = self.parts[1]
        for length in (0, *range(whole.index("\n"), len(whole) - 1, 23), len(whole) - 2):
            self.refuse_second("part2.*cut off", whole[:length])
        refused("cut off", "merge", "-", stdin=self.parts[0].replace("# end\n", "") + whole)

    def test_damaged(self):
        row = re.search(r"cout a (\d+).*\n", self.parts[1])
        for pattern, new in (("checksum", ""), ("checksum", f"cout a {int(row[1]) + 1} 0.5\n"),
                             (r"part2:\d+: .*repeated or out of order", row[0] * 2),
                             ("up to 50, found 51", "cout a 51 1.0\n"),
                             ("'d' is not among the lanes", "cout d 1 0.0\n"),
                             ("a rate", "cout a 1\n"),
                             ("other names", f"# position 0 1\n{row[0]}")):
            self.refuse_second(pattern, self.parts[1].replace(row[0], new))
        lanes = parts_of(1, ADDER, "--by", "lane")[0]
        for name, pattern in (("b", "expected the row of 'b'"), ("cin", "row of 'cin' is missing")):
            refused(pattern, "merge", "-", stdin=re.sub(f"\n{name} .*", "", lanes))

    def test_damaged_head(self):
        for old, new, pattern in (("# fingerprint", "# thumbprint", "record its 'fingerprint'"),
                                  ("shard-vectors 50", "shard-vectors 49", "its share is 50"),
                                  ("shard 2/2", "shard 3/2", "'3/2' is not a value")):
            self.refuse_second(pattern, self.parts[1].replace(old, new))

    def test_another_question(self):
        for pattern, more in (("rng-seed", ("--rng-seed", 2)), ("vectors", ("--random", 101)),
                              ("lanes", ("-s", "b,a")), ("pins", ("--set", "a=1")),
                              ("by lane", ("--by", "lane"))):
            other = parts_of(2, *self.question, *more)[1]
            self.refuse_second(f"another .*question.*{pattern}", other)
        self.refuse_second("one of 3 shards", parts_of(3, *self.question)[1])

    def test_another_vector_file(self):
        parts = [parts_of(2, ADDER, "--vectors", write("v", text))[k]
                 for k, text in enumerate(("011\n100\n", "011\n101\n"))]
        refused("vector-checksum", "merge", *saved(parts))

    def test_another_circuit_with_the_same_ports(self):
        changed = write("changed.blif", ADDER.read_text().replace("11- 1", "10- 1"))
        self.refuse_second("another circuit", parts_of(2, changed, "--random", 100)[1])

    def test_what_is_no_part(self):
        self.refuse_second("whole result", run("influence", ADDER).stdout)
        self.refuse_second("result of eval", run("eval", ADDER, "-x", "011").stdout)
        self.refuse_second("expected a saved result", ADDER.read_text())
        self.refuse_second("version 2", self.parts[1].replace("influence 1", "influence 2"))

    def test_options(self):
        for shard in ("0/2", "3/2", "1", "1/", "-1/2", "1/2/3", "1/1000001"):
            refused("K/N", "influence", ADDER, f"--shard={shard}")
        for option in (("--format", "json"), ("--svg", harness.SCRATCH / "unused.svg")):
            refused("booldiff merge", "influence", ADDER, "--shard", "1/2", *option)
        refused("each pair", "merge", *saved(parts_of(1, ADDER, "--by", "lane")), "--svg",
                harness.SCRATCH / "unused.svg")


harness.main()
