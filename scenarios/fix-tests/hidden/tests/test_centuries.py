import unittest

from years import is_leap


class Centuries(unittest.TestCase):
    def test_1800_was_no_leap_year(self):
        self.assertFalse(is_leap(1800))

    def test_2100_will_be_none(self):
        self.assertFalse(is_leap(2100))

    def test_2000_was_one(self):
        self.assertTrue(is_leap(2000))
