import unittest

from years import is_leap


class Years(unittest.TestCase):
    def test_every_fourth_year_is_a_leap_year(self):
        self.assertEqual([is_leap(year) for year in range(2021, 2025)], [False, False, False, True])

    def test_1900_was_not(self):
        self.assertFalse(is_leap(1900))
