from bills import split, with_tip


def test_a_tip_is_added():
    assert with_tip(2000, 15) == 2300


def test_an_even_bill_splits_evenly():
    assert split(900, 3) == [300, 300, 300]


def test_shares_are_whole_cents():
    assert all(isinstance(share, int) for share in split(1000, 3))


def test_no_cent_is_lost():
    assert sum(split(1000, 3)) == 1000


def test_the_first_people_pay_the_odd_cents():
    assert split(1001, 3) == [334, 334, 333]
