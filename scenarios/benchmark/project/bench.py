"""Prints the share of random typos that the corrector mends."""

import random
from string import ascii_lowercase

from spelling import correct

WORDS = ["branch", "commit", "gate", "journal", "metric", "noise", "parent", "round", "target", "worker"]
TRIES = 400


def mistype(word):
    at, letter = random.randrange(len(word) - 1), random.choice(ascii_lowercase)
    left, right = word[:at], word[at:]
    return left + random.choice([letter + right[1:], right[1] + right[0] + right[2:], right[1:], letter + right])


mended = sum(correct(mistype(word), set(WORDS)) == word for word in random.choices(WORDS, k=TRIES))
print(f"recall: {mended / TRIES}")
