import unittest

from bill import split


class Split(unittest.TestCase):
    def test_even(self):
        self.assertEqual(split(90, 3), [30, 30, 30])

    def test_nobody(self):
        self.assertRaises(ValueError, split, 10, 0)

    def test_remainder(self):
        self.assertEqual(split(11, 3), [4, 4, 3])

    def test_fewer_cents_than_people(self):
        self.assertEqual(split(1, 2), [1, 0])
