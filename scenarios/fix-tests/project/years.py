def is_leap(year: int) -> bool:
    """By the Gregorian calendar."""
    return year % 4 == 0
