import unittest

from versions import newest


class Newest(unittest.TestCase):
    def test_longer_wins(self):
        self.assertEqual(newest(["2.1.1", "2.1"]), "2.1.1")

    def test_two_digits(self):
        self.assertEqual(newest(["0.12.0", "0.3.7"]), "0.12.0")
