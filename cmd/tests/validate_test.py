"""`booldiff validate`: what it passes, what it fails, and what it refuses as no ledger."""
import copy
import gzip
import json
import unittest

import harness
from harness import ADDER, refused, rows, run

LEAST = {"format": "booldiff-ledger", "version": 1, "inputs": ["a", "b"],
         "strata": [{"start": 0, "count": 3,
                     "nodes": [["const", 0, 0], ["in", 0, 0], ["in", 1, 0]]},
                    {"start": 3, "count": 2, "nodes": [["xor", 2, 4], ["and", 2, 5]]},
                    {"start": 5, "count": 1, "nodes": [["and", 6, 9]]}],
         "outputs": [{"name": "s", "ref": 10}]}
GONE = object()


def changed(*path_and_value):
    """LEAST as text, with the value at a path replaced or GONE."""
    *path, last, value = path_and_value
    ledger = place = copy.deepcopy(LEAST)
    for step in path:
        place = place[step]
    if value is GONE:
        del place[last]
    else:
        place[last] = value
    return json.dumps(ledger)


def verdicts(text, status=0):
    return [row.split()[2] for row in rows("validate", "-", stdin=text, status=status)]


class Validate(unittest.TestCase):
    def test_result(self):
        self.assertEqual(run("validate", "-", stdin=json.dumps(LEAST)).stdout,
                         "# booldiff validate 1\n"
                         "validator V1 pass strata=3 nodes=6\n"
                         "validator V2 pass operands=6 outputs=1\n"
                         "validator V3 pass triples=6\n"
                         "validator V4 skip no counts of sites and slots\n"
                         "validator EQ skip needs the source circuit\n"
                         "# end\n")

    def test_rows_are_those_of_rewrite(self):
        for options in ([], ["--live"], ["--derive", "a,cin"], ["--rules", "none"]):
            saved = run("rewrite", ADDER, "--format", "json", *options).stdout
            printed = [row for row in rows("rewrite", ADDER, *options) if "validator V" in row]
            self.assertEqual(rows("validate", "-", stdin=saved)[:4], printed)

    def test_frozen_ledger_still_opens(self):
        saved = (harness.TESTDATA / "frozen/v1/ledger.json").read_text()
        self.assertEqual(verdicts(saved), ["pass"] * 4 + ["skip"])

    def test_summary_cannot_tell_about_nodes(self):
        saved = run("rewrite", ADDER, "--format", "json", "--summary").stdout
        self.assertEqual(verdicts(saved), ["pass", "skip", "skip", "pass", "skip"])
        shifted = saved.replace('"start":4', '"start":5')
        self.assertEqual(verdicts(shifted, status=1)[0], "fail")

    def test_corruptions_fail_and_name_the_ids(self):
        for text, row in (
                (changed("strata", 2, "start", 6), "V1 fail stratum 2 starts at id 6, not at id 5"),
                (changed("strata", 1, "count", 1), "V1 fail stratum 1 at id 3 counts 1 nodes but"),
                (changed("strata", 2, "count", 2**32 - 1), "V1 fail stratum 2 at id 5 counts"),
                (changed("strata", 1, "nodes", 1, ["and", 2, 6]), "V2 fail id 4 reads id 3"),
                (changed("strata", 1, "nodes", 0, ["d", 999, 0]), "V2 fail id 3 reads id 499"),
                (changed("strata", 0, "nodes", 2, ["in", 2, 0]), "V2 fail id 2 is input 2"),
                (changed("outputs", 0, "ref", 12), "V2 fail output 0 reads id 6"),
                (changed("strata", 2, "nodes", 0, ["xor", 2, 4]), "V3 fail ids 3 and 5"),
                (changed("emission", {"sites": 4, "slots": 6, "enabled": 1}), "V4 fail 4 sites"),
                (changed("emission", {"sites": 1, "slots": 2, "enabled": 3}), "V4 fail 2 slots")):
            with self.subTest(row):
                result = run("validate", "-", stdin=text, status=1).stdout
                self.assertIn("validator " + row, result)
                self.assertEqual(result.count(" fail "), 1)

    def test_recorded_verdicts_are_ignored(self):
        self.assertEqual(verdicts(changed("validators", {"V1": "fail", "EQ": "pass"})),
                         ["pass", "pass", "pass", "skip", "skip"])

    def test_layout_and_unknown_members_do_not_matter(self):
        expected = verdicts(json.dumps(LEAST))
        pretty = json.dumps({**LEAST, "later": [{"x": None}]}, sort_keys=True, indent=2)
        for text in (pretty, "\ufeff" + pretty.replace("\n", "\r\n"), pretty.encode("utf-16")):
            self.assertEqual(verdicts(text), expected)

    def test_gzip(self):
        harness.need_library("zlib")
        self.assertEqual(verdicts(gzip.compress(json.dumps(LEAST).encode()))[:3], ["pass"] * 3)

    def test_what_is_no_ledger_is_refused(self):
        for text, cause in (
                ("", "empty|end"),
                (json.dumps(LEAST)[:-1], "end|cut"),
                (json.dumps(LEAST) + "{}", "after"),
                ("[]", "must be an object.*--format json"),
                ('{"modules":{}}', 'no "format".*--format json'),
                (run("rewrite", ADDER).stdout, "--format json"),
                (changed("format", "booldiff-circuit"), "format is .booldiff-circuit"),
                (changed("version", 2), "version 2"),
                (changed("format", GONE), 'no "format"'),
                (changed("strata", GONE), 'no "strata"'),
                (changed("strata", []), "empty"),
                (changed("strata", 1, "count", GONE), 'no "count"'),
                (changed("strata", 1, "nodes", GONE), "only one of strata 0 and 1"),
                (changed("strata", 1, "start", -3), "start"),
                (changed("strata", 1, "nodes", 0, ["or", 2, 4]), "node 3 has the unknown op"),
                (changed("strata", 1, "nodes", 0, ["xor", 2]), "node 3 must be an op and two"),
                (changed("strata", 1, "nodes", 0, ["xor", 2, 4, 0]), "node 3 must be an op and"),
                (changed("strata", 1, "nodes", 0, ["xor", 2, 2**32]), "too large"),
                (changed("strata", 1, "nodes", 0, ["const", 0, 7]), "node 3 must have 0"),
                (changed("outputs", 0, "ref", GONE), 'no "ref"'),
                (changed("emission", {"sites": 1}), "slots")):
            with self.subTest(cause):
                refused("(?s)<stdin>.*(" + cause + ")", "validate", "-", stdin=text)


harness.main()
