"""A meeting is (start, end). One may start at the moment when another ends."""


def clashes(meetings):
    """How many pairs of meetings overlap."""
    return sum(
        start < other_end and other_start < end
        for index, (start, end) in enumerate(meetings)
        for other_start, other_end in meetings[:index]
    )
