"""The manual's transcripts neither see nor change what belongs to whoever runs the tests."""
import os
import unittest
from unittest import mock

import harness
from manual_test import Step, run_steps


class Isolation(unittest.TestCase):
    def setUp(self):
        harness.need_tool("git")

    def test_a_git_hook_keeps_its_repository(self):
        theirs = harness.folder() / ".git"
        with mock.patch.dict(os.environ, GIT_DIR=str(theirs)):
            results = run_steps([Step(1, "git init -q && git rev-parse --git-dir")])
        self.assertEqual(results, [(".git\n", 0)])
        self.assertFalse(theirs.exists())

    def test_personal_settings_stay_out(self):
        home = harness.write("home/.gitconfig", "[color]\nui = always\n").parent
        with mock.patch.dict(os.environ, HOME=str(home)):
            self.assertEqual(run_steps([Step(1, "git config color.ui")]), [("", 1)])


harness.main()
