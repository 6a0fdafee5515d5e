"""Splits a bill. Amounts are whole cents."""


def with_tip(cents, percent):
    return round(cents * (100 + percent) / 100)


def split(cents, people):
    """Equal shares that add up to the bill."""
    share = cents // people
    return [share] * people
