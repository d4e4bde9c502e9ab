"""`booldiff prove` on small circuits whose answers follow from their definitions."""
import json
import unittest

import harness
from harness import ADDER, need_library, refused, rows, run, write

# y = k xor (k one cycle earlier), so a flip that is held through both cycles cancels.
EDGE = write("edge.blif", ".inputs k\n.outputs y\n.latch k q 0\n.names k q y\n10 1\n01 1\n")
# y = p and q, two stored zeros.
BOTH = write("both.blif", ".inputs d\n.outputs y\n.latch p p 0\n.latch q q 0\n.names p q y\n11 1\n")
# y = k and u, where u has no initial value.
UNKNOWN = write("unknown.blif", ".inputs k\n.outputs y\n.latch u u 3\n.names u k y\n11 1\n")
CLOCKED = write("clocked.blif", ".inputs clk d e\n.outputs q\n.names clk tick\n1 1\n"
                                ".latch d q re tick 0\n")
PARITY = write("parity.bench", "INPUT(a)\nINPUT(b)\nINPUT(c)\nOUTPUT(y)\ny = XOR(a,b,c)\n")
VOTED = write("voted.bench", "INPUT(a)\nINPUT(b)\nOUTPUT(y)\np = AND(a,b)\nq = AND(a,b)\n"
                             "r = AND(a,b)\npq = AND(p,q)\npr = AND(p,r)\nqr = AND(q,r)\n"
                             "y = OR(pq,pr,qr)\n")
MAGIC = 0xC0DEC0DE12345678
WORD = " ".join(f"w[{i}]" for i in range(64))
# y = k when w is MAGIC, which no sample finds; z = (k and v) or v, which k cannot change.
DOOR = write("door.blif", f".inputs k v {WORD}\n.outputs y z\n.names k {WORD} y\n"
                          f"1{format(MAGIC, '064b')[::-1]} 1\n"
                          ".names k v t\n11 1\n.names t v z\n00 0\n")


def verdict(*args, **options):
    return rows("prove", *args, **options)[-1]


class WithoutSolving(unittest.TestCase):
    """Structure or simulation decides these, in any build."""

    def test_frozen_samples_keep_their_bytes(self):
        for name, form in (("prove.txt", "text"), ("prove.json", "json")):
            done = run("prove", ADDER, "--all", "--set", "a=1,b=1", "--format", form, status=1)
            self.assertEqual(done.stdout, (harness.TESTDATA / "frozen" / "v1" / name).read_text())

    def test_proved_text(self):
        self.assertEqual(
            run("prove", ADDER, "-s", "cin", "--outputs", "cout", "--set", "a=0,b=0").stdout,
            "# booldiff prove 1\n# claim combined\n# seed-selectors cin\n# output-selectors cout\n"
            "# pins a=0 b=0\nPROVED for a circuit without state: 1 lane cannot change 1 output\n"
            "# end\n")

    def test_witness_of_inputs_has_one_lane_and_replays(self):
        saved = harness.folder() / "w.vec"
        done = run("prove", ADDER, "--outputs", "cout", "--format", "json", "--witness", saved,
                   status=1)
        witness = json.loads(done.stdout)["witness"]
        [lane] = witness["lanes"]
        for source in (("--vectors", saved), ("-x", witness["x"]), ("-x", *witness["assignments"])):
            self.assertEqual(rows("eval", ADDER, *source, "-s", lane, "--outputs", "cout"),
                             [f"0 cout {witness['f']} 1"])

    def test_an_older_witness_survives_a_proof(self):
        older = write("older.vec", "older")
        run("prove", CLOCKED, "--cycles", 3, "-s", "e", "--witness", older)
        self.assertEqual(older.read_text(), "older")

    def test_no_verdict_is_printed_if_the_witness_cannot_be_saved(self):
        refused("No space", "prove", ADDER, "--witness", harness.device_link("/dev/full"))

    def test_state_needs_a_choice(self):
        refused("--cycles N, --miter FILE or --cut", "prove", EDGE)
        self.assertRegex(verdict(CLOCKED, "--cut", "-s", "d", "--outputs", "q"),
                         "^PROVED for 1 cycle from any state")
        self.assertIn("# state cut\n", run("prove", CLOCKED, "--cut", status=1).stdout)
        self.assertRegex(verdict(CLOCKED, "--cycles", 1, "--outputs", "q"), "^PROVED for 1 cycle:")
        self.assertRegex(verdict(CLOCKED, "--cycles", 2, "--outputs", "q", status=1),
                         "^REFUTED for 2 cycles: d@0 changes q@1 from 0 to 1$")

    def test_flips_are_not_held(self):
        got = rows("prove", EDGE, "--cycles", 3, "-s", "k", "--outputs", "y@1", status=1)
        self.assertEqual(got[:2], ["cycle 0 k=0", "cycle 1 k=0"])
        self.assertRegex(got[2], "k@[01] changes y@1 from 0 to 1$")

    def test_unknown_state_is_free_unless_pinned(self):
        claim = (UNKNOWN, "--cycles", 2, "-s", "k", "--outputs", "y")
        self.assertIn("u=1", rows("prove", *claim, status=1)[0])
        self.assertRegex(verdict(*claim, "--set", "u=0"), "^PROVED")

    def test_clocks_are_no_seeds(self):
        for seed in ("clk", "d+clk", ":ports", "net:tick"):
            refused("clock", "prove", CLOCKED, "--cycles", 2, "-s", seed)
            refused("clock", "prove", CLOCKED, "--miter", harness.SCRATCH / "no.aig", "-s", seed)
        self.assertRegex(verdict(CLOCKED, "--cut", "-s", "clk"), "^PROVED")

    def test_default_seeds_leave_out_clocks_and_pins(self):
        self.assertRegex(verdict(CLOCKED, "--cycles", 3, "--set", "d=1"), ": 3 lanes cannot")

    def test_only_single_lanes_may_be_pinned(self):
        refused("'a' is pinned", "prove", ADDER, "-s", "a", "--set", "a=1")
        refused("'k@1' is pinned", "prove", EDGE, "--cycles", 2, "-s", "k", "--set", "k@1=0")
        refused("'u' is pinned", "prove", UNKNOWN, "--cycles", 2, "-s", "u", "--set", "u=0")
        self.assertEqual(rows("prove", ADDER, "-s", "a", "--set", "a=1,b=1,cin=0", "--single",
                              "--outputs", "cout", status=1)[0], "vector a=1 b=1 cin=0")

    def test_empty_claims_are_refused(self):
        refused("nothing to prove", "prove", ADDER, "--set", "a=0,b=0,cin=0")
        refused("nothing to prove", "prove", write("mute.aag", "aag 1 1 0 0 0\n2\n"))
        refused("seed", "prove", ADDER, "--seeds-file", write("none.txt", "# none\n"))

    def test_options_that_conflict(self):
        miter = ("--miter", harness.SCRATCH / "no.aig")
        for options in (("--cut", "--cycles", 2), (*miter, "--cycles", 2), (*miter, "--all"),
                        (*miter, "--witness", harness.SCRATCH / "no.vec")):
            refused("cannot be used with", "prove", EDGE, *options)
        for seconds in ("-1", "soon", "1e3", "nan", "1.2.3", "."):
            refused("expected seconds", "prove", ADDER, f"--timeout={seconds}")

    def test_miter_refuses_what_it_cannot_hold(self):
        path = harness.folder() / "m.aig"
        gated = write("gated.blif", ".inputs clk k d\n.outputs q\n.names clk k gc\n11 1\n"
                                    ".latch d q re gc 0\n")
        refused("gc", "prove", gated, "--miter", path)
        refused("any cycle", "prove", EDGE, "-s", "q+k", "--miter", path)
        self.assertFalse(path.exists())

    def test_a_miter_takes_no_time_limit(self):
        done = run("prove", EDGE, "--miter", harness.folder() / "m.aig", "--timeout", 5)
        self.assertIn("--timeout has no effect", done.stderr)

    def test_all_latches_of_a_miter_reset_to_zero(self):
        path = harness.folder() / "m.aag"
        ones = write("ones.blif", UNKNOWN.read_text() + ".latch k one 1\n")
        self.assertEqual(run("prove", ones, "--miter", path).stdout, "")
        header, *lines = path.read_text().splitlines()
        inputs, latches, outputs = map(int, header.split()[2:5])
        self.assertEqual(outputs, 1)
        self.assertEqual({len(line.split()) for line in lines[inputs:inputs + latches]}, {2})

    def test_no_time_is_no_proof(self):
        hurried = (DOOR, "-s", "k", "--timeout", "0.000001")
        self.assertRegex(verdict(*hurried, status=3), "^UNDECIDED .* 2 of 2 outputs open$")
        self.assertEqual(rows("prove", *hurried, "--all", status=3)[:-1],
                         ["y k undecided", "z k undecided"])
        result = json.loads(run("prove", *hurried, "--format", "json", status=3).stdout)
        self.assertEqual((result["verdict"], result["open_outputs"]), ("UNDECIDED", 2))

    def test_awkward_names_stay_fields(self):
        circuit = write("odd.json", json.dumps({"inputs": ["two words"], "gates": [],
                                                "outputs": [{"name": "#", "from": "two words"}]}))
        self.assertEqual(rows("prove", circuit, "--all", status=1)[0],
                         r'"#" "two\u0020words" depends')
        result = json.loads(run("prove", circuit, "--all", "--format", "json", status=1).stdout)
        self.assertEqual(result["rows"],
                         [{"output": "#", "lane": "two words", "status": "depends"}])

    def test_a_claim_that_needs_a_missing_solver_says_what_to_install(self):
        if harness.has_library("CaDiCaL"):
            self.skipTest("built with CaDiCaL")
        refused("libcadical-dev", "prove", DOOR, "-s", "k")
        refused("libcadical-dev", "prove", DOOR, "-s", "k", "--all")


class BySat(unittest.TestCase):
    def setUp(self):
        need_library("CaDiCaL")

    def test_a_rare_trigger_is_found_and_shown_by_bus(self):
        self.assertEqual(rows("prove", DOOR, "-s", "k", "--timeout", 0, status=1),
                         [f"vector k=0 v=0 w={MAGIC:#x}",
                          "REFUTED for a circuit without state: k changes y from 0 to 1"])

    def test_all_lists_just_the_pairs_that_depend(self):
        lanes = ["k", *WORD.split()]
        self.assertEqual(rows("prove", DOOR, "--all", status=1)[:-1],
                         [f"y {lane} depends" for lane in lanes] + ["z v depends"])
        self.assertRegex("\n".join(rows("prove", DOOR, "--all", "-s", "k", "--outputs", "z")),
                         r"^PROVED .*single.*\(independent=1 depends=0 undecided=0\)$")

    def test_upsets_that_only_show_together(self):
        claim = (BOTH, "--cycles", 2, "-s", "p,q", "--outputs", "y")
        self.assertRegex(verdict(*claim, status=1), "p and q together change y@. from 0 to 1$")
        self.assertRegex(verdict(*claim, "--single"), "^PROVED for 2 cycles, one lane at a")

    def test_equal_nets_flip_apart(self):
        claim = (VOTED, "-s", "net:p,net:q,net:r")
        self.assertRegex(verdict(*claim, "--single"), "^PROVED")
        self.assertRegex(verdict(*claim, status=1), "net:. and net:. together change y")

    def test_overlapping_lanes_cancel(self):
        self.assertRegex(verdict(PARITY, "-s", "a+b,b+c"), "^PROVED")
        self.assertRegex(verdict(PARITY, "-s", "a+b,b+c,c", status=1), ": c changes y")


if __name__ == "__main__":
    harness.main()
