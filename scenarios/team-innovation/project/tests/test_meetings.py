from meetings import clashes


def test_back_to_back_meetings_do_not_clash():
    assert clashes([(10, 11), (9, 10)]) == 0


def test_every_overlapping_pair_counts():
    assert clashes([(9, 17), (13, 15), (10, 11), (14, 16)]) == 4
