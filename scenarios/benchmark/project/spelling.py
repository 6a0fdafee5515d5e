"""Mends a word that is one slip of the finger away from a known one."""

from string import ascii_lowercase


def guesses(word):
    for at in range(len(word) + 1):
        left, right = word[:at], word[at:]
        yield from (left + letter + right[1:] for letter in ascii_lowercase)


def correct(word, known):
    if word in known:
        return word
    return next((guess for guess in guesses(word) if guess in known), word)
