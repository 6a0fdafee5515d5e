import unittest

from mint import COINS


class Coins(unittest.TestCase):
    def test_there_are_four(self):
        self.assertEqual(len(set(COINS)), 4)

    def test_any_amount_can_be_paid(self):
        self.assertIn(1, COINS)
