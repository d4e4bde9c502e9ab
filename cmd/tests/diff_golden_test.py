"""Saved results as people keep them are read, and damaged ones never pass."""
import gzip
import json
import os
import resource
import subprocess
import unittest

import harness
from harness import ADDER, TESTDATA, refused, rows, run, write

FROZEN = TESTDATA / "frozen" / "v1" / "results"


def result(command, form, *options):
    return run(command, ADDER, "--exhaustive", "--format", form, *options).stdout


TEXTS = {form: result("eval", form) for form in ("text", "sparse", "hex")}
TEXTS["counts"] = result("influence", "text")
DOCUMENTS = {command: result(command, "json") for command in ("eval", "influence")}


def status_of(golden):
    return run("diff", "-", ADDER, stdin=golden, status=None).returncode


class AsPeopleKeepThem(unittest.TestCase):
    def test_encodings(self):
        for text in (*TEXTS.values(), *DOCUMENTS.values()):
            for variant in (text.replace("\n", "\r\n"), "\ufeff" + text, text.encode("utf-16"),
                            text.rstrip(), "\n" + text.replace("\n", " \n\n")):
                self.assertEqual(rows("diff", write("golden", variant), ADDER), [])

    def test_gzip(self):
        harness.need_library("zlib")
        for text in (TEXTS["hex"], TEXTS["counts"], *DOCUMENTS.values()):
            packed = gzip.compress(text.encode())
            self.assertEqual((status_of(packed), status_of(packed[:-4])), (0, 2))

    def test_unknown_keys_are_skipped(self):
        for text in TEXTS.values():
            title, rest = text.split("\n", 1)
            self.assertEqual(status_of(title + "\n" + rest.replace("\n", "\n# owner me\n", 9)), 0)

    def test_json_that_a_tool_has_rewritten(self):
        for text in DOCUMENTS.values():
            document = {**json.loads(text), "comment": {"any": ["thing"]}}
            self.assertEqual(status_of(json.dumps(document, indent=2, sort_keys=True)), 0)

    def test_a_circuit_may_open_with_a_comment_about_booldiff(self):
        self.assertEqual(status_of("# booldiff reads 1 adder\n" + ADDER.read_text()), 0)

    def test_frozen_samples(self):
        circuit = FROZEN / "circuit.blif"
        changed = write("changed.blif", circuit.read_text().replace("11 1", "1- 1"))
        samples = sorted(FROZEN.glob("eval-*")) + sorted(FROZEN.glob("influence-*"))
        self.assertEqual(len(samples), 10)
        for sample in samples:
            more = ("--vectors", FROZEN / "trace.txt") if "file" in sample.name else ()
            self.assertEqual(rows("diff", sample, circuit, *more), [], sample)
            run("diff", sample, changed, *more, status=1)
        for form, name in (("text", "diff.txt"), ("json", "diff.json")):
            self.assertEqual(run("diff", FROZEN / "eval-text.txt", changed, "--format", form,
                                 status=1).stdout, (FROZEN / name).read_text())

    def test_the_checksum_is_the_one_in_the_manual(self):
        def mix(z):
            z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9 % 2**64
            z = (z ^ z >> 27) * 0x94d049bb133111eb % 2**64
            return z ^ z >> 31

        def word(name, number):
            gamma, key = 0x9e3779b97f4a7c15, 0
            for part in (len(name), int.from_bytes(name, "little"), 0):
                key = mix(((key ^ part) + gamma) % 2**64)
            return mix((key + (number + 1) * gamma) % 2**64)

        total = word(b"b", 0) + word(b"cin", 0) + word(b"a", 2)
        self.assertIn(f"# vector-checksum {total % 2**64:016x}\n",
                      run("influence", ADDER, "--vectors", "-", stdin="011\n000\n100\n").stdout)

    @unittest.skipIf(harness.SANITIZED, "a sanitizer needs the address space")
    def test_a_large_result_streams(self):
        inputs = [f"a{i}" for i in range(2048)]
        circuit = write("wide.json", json.dumps({
            "inputs": inputs, "gates": [{"name": "p", "op": "xor", "args": inputs}],
            "outputs": [{"name": f"y{k}", "from": "p"} for k in range(256)]}))
        limit = 48 << 20  # half the size of the result
        with subprocess.Popen(harness.command("eval", circuit, "--random", 192),
                              stdout=subprocess.PIPE) as source:
            done = subprocess.run(
                harness.command("diff", "-", circuit, "--threads", 1, "--memory", "16M"),
                stdin=source.stdout, capture_output=True, text=True, check=False,
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (limit, limit)))
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertIn("# vectors 192\n", done.stdout)


class Damaged(unittest.TestCase):
    def test_a_cut_anywhere_is_an_error(self):
        for text in (*TEXTS.values(), *DOCUMENTS.values()):
            last = len(text.rstrip()) - 1
            for length in (*range(0, last, 23), last):
                self.assertEqual(status_of(text[:length]), 2, text[:length])

    def test_no_line_of_rows_can_go_or_move(self):
        for text in (TEXTS["sparse"], DOCUMENTS["eval"]):
            lines = text.splitlines(keepends=True)
            for k in range(1, len(lines) - 1):
                if lines[k].startswith("# x") or not lines[k].startswith("#"):
                    self.assertEqual(status_of("".join(lines[:k] + lines[k + 1:])), 2, k)
                    swapped = lines[:k] + [lines[k + 1], lines[k]] + lines[k + 2:]
                    self.assertEqual(status_of("".join(swapped)), 2, k)

    def test_generated_vectors_cannot_be_dropped_from_the_end(self):
        for source in (("--exhaustive",), ("--random", 8)):
            text, document = (run("eval", ADDER, *source, "--format", form).stdout
                              for form in ("text", "json"))
            for golden in (text[:text.index("# x 7")] + "# end\n",
                           document[:document.index(',\n{"vector":7')] + "]}"):
                refused("records 8 vectors, and holds 7", "diff", write("golden", golden), ADDER)
        refused("records 7 vectors, and holds 8", "diff",
                write("golden", text.replace("# vectors 8", "# vectors 7")), ADDER)

    def test_a_lost_count_is_a_difference(self):
        golden = write("golden", TEXTS["counts"].replace("cout b 4 0.500000\n", ""))
        self.assertEqual(rows("diff", golden, ADDER, status=1), ["+ b -> cout pairs=1 first=1"])

    def test_faults_are_named(self):
        text, document = TEXTS["text"], DOCUMENTS["eval"]
        for pattern, golden in (
                (":21: the result is cut off", text[:text.index("# x 5")]),
                ("text follows '# end'", text + text),
                ("format version 2", text.replace("eval 1", "eval 2")),
                ("format version 2", document.replace('"version":1', '"version":2')),
                ("does not record its 'lanes'", text.replace("# lanes a b cin\n", "")),
                ("'inputs' is given twice", text.replace("# lanes", "# inputs")),
                ("expected the first vector", text[:text.index("# x")] + "# end\n"),
                ("holds no vector", document[:document.index("\n")] + "]}"),
                (":27: expected 3 bits for Df", text.replace("6 cout 1 011", "6 cout 1 01")),
                ("expected 3 bits for Df", text.replace("6 cout 1 011", "6 cout 1 021")),
                ("expected 3 bits for x", text.replace("# x 6 011", "# x 6 0x1")),
                ("expected a row", text.replace("6 cout 1 011", "6 cout 2 011")),
                ("vector 7 lacks the row of 'cout'", text.replace("7 cout 1 000\n", "")),
                ("more rows than the first", text.replace("# end", "7 t 0 000\n# end")),
                ("beyond its 3 lanes", TEXTS["hex"].replace("6 cout 1 6", "6 cout 1 e")),
                ("1 hex digits", TEXTS["hex"].replace("6 cout 1 6", "6 cout 1 g")),
                ("'c' is not among", TEXTS["sparse"].replace("1 b,cin", "1 b,c")),
                ("'b' is repeated or out of order", TEXTS["sparse"].replace("1 b,cin", "1 cin,b")),
                ("not at the positions",
                 TEXTS["sparse"].replace("6 cout", "# lane-positions 1\n6 cout")),
                ("contradicts the recorded pin of 'a'",
                 result("eval", "text", "--set", "a=0").replace("# x 1 010", "# x 1 110")),
                ("4 vectors are not all", TEXTS["counts"].replace("vectors 8", "vectors 4")),
                ("must come before", document.rstrip()[:-1] + ',"cycles":2}')):
            refused(pattern, "diff", write("golden", golden), ADDER)

    def check_edits(self, text, edits):
        for old, new, pattern in edits:
            self.assertIn(old, text)
            refused(f"golden.*{pattern}", "diff", write("golden", text.replace(old, new, 1)), ADDER)

    def test_faults_in_the_record_are_named(self):
        self.check_edits(TEXTS["counts"], [
            ("# by", f"# {line}\n# by", pattern) for line, pattern in (
                ("pinned 0x-", "only 0, 1 and -"),
                ("pinned 0-", "covers 2 inputs, and there are 3"),
                ("cycles 1 2", "one value for 'cycles'"),
                ("cycles two", "'two' is not a value"),
                ("cycles 2", "do not fit the recorded cycles"),
                ("cycles 1\n# state cut", "both cycles and cut state"),
                ("vector-checksum 0g", "'0g' is not a value"),
                ("by pair", "'by' is given twice"))] + [
            ("by pair", "by pairs", "'pairs' is not a value"),
            ("exhaustive", "guessed", "'guessed' is not a value"),
            ("exhaustive", "random", "does not record its 'rng-seed'"),
            ("# stimulus exhaustive\n", "", "does not record its 'stimulus'"),
            ("vectors 8", "vectors 0", "counts no vector"),
            ("# lanes a", '# lanes "a"b', "text follows the closing quote")])

    def test_faults_in_text_rows_are_named(self):
        self.check_edits(TEXTS["sparse"], [
            ("# x 6", "# x six", "expected a vector's number"),
            ("# x 6 011", "# x 6 011 1", "text follows the vector's bits"),
            ("# x 6 011", "# x 6 01", "expected 3 bits for x"),
            ("6 cout", "# lane-positions 3\n6 cout", "not the position of a lane")])

    def test_faults_in_documents_are_named(self):
        first = '{"output":"sum","f":0,"df":"111"}'
        self.check_edits(DOCUMENTS["eval"], [
            ('"version":1,', "", 'a "format" and a "version"'),
            ('"outputs":["sum","cout"],', "", 'must have its "outputs"'),
            ('"lanes":["a","b","cin"],', "", "does not record its 'lanes'"),
            ('"f":0', '"f":2', 'an "f" of 0 or 1'),
            ('"x":"000",', "", 'its "x"'),
            (first + ",", "", "expected the result of 'sum', found that of 'cout'"),
            (',{"output":"cout","f":0,"df":"000"}', "", "vector 0 lacks the result of 'cout'"),
            ("}]},", "}," + first + "]},", "more results than there are outputs"),
            ("\n]}", '],"vectors":[]}', "vectors")])
        self.check_edits(DOCUMENTS["influence"], [
            ('"count":8', '"count":9', "counts 9 of only 8"),
            ('"count":8,', "", 'a "count"'),
            ('"count":8', '"count":8,"position":[0]', "two whole numbers"),
            ('"count":8', '"count":8,"position":[0,1]', "has other names"),
            ('"lanes":["a","b","cin"],', "", 'must come before "rows"'),
            ('"rows"', '"lines"', 'has no "rows"'),
            ("\n]}", '],"rows":[]}', "rows")])

    def test_other_results_are_refused(self):
        for pattern, golden in (
                ("only for reading", result("eval", "bus")),
                ("CSV", result("eval", "csv")),
                ("CSV", result("influence", "csv")),
                ("JSON lines", result("eval", "jsonl")),
                ("by pair", result("influence", "text", "--by", "lane")),
                ("by pair", result("influence", "json", "--by", "output")),
                ("only shard 1/2", result("influence", "text", "--shard", "1/2")),
                ("a result of 'diff'", run("diff", ADDER, ADDER).stdout),
                ("merge conflict", "<<<<<<< HEAD\n" + TEXTS["text"]),
                ("LFS", "version https://git-lfs.github.com/spec/v1\n"),
                ("another circuit",
                 run("eval", "-", "-x", "1", stdin="aag 1 1 0 1 0\n2\n2\n").stdout)):
            refused(pattern, "diff", write("golden", golden), ADDER)

    def test_standard_input_is_read_once(self):
        refused("stdin|standard input", "diff", "-", "-", stdin=TEXTS["text"])

    def test_a_temporary_folder_that_is_not_there(self):
        witness = harness.SCRATCH / "unwritten"
        refused("temporary file", "diff", write("golden", TEXTS["text"]), ADDER,
                "--witness", witness,
                env={"TMPDIR": str(harness.SCRATCH / "absent")})
        self.assertFalse(os.path.exists(witness))


if __name__ == "__main__":
    harness.main()
