import unittest

from spelling import correct


class Correct(unittest.TestCase):
    def test_a_known_word_stays(self):
        self.assertEqual(correct("cat", {"cat", "bat"}), "cat")

    def test_a_wrong_letter_is_mended(self):
        self.assertEqual(correct("cot", {"cat"}), "cat")

    def test_a_stranger_stays(self):
        self.assertEqual(correct("zebra", {"cat"}), "zebra")
