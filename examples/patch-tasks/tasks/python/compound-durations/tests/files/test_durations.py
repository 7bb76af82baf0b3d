import unittest

from durations import seconds


class Seconds(unittest.TestCase):
    def test_one_unit(self):
        self.assertEqual(seconds("90s"), 90)

    def test_nonsense(self):
        self.assertRaises(ValueError, seconds, "soon")

    def test_three_units(self):
        self.assertEqual(seconds("2h1m5s"), 7265)
