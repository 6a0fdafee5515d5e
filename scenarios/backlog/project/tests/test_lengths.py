from lengths import convert_length


def test_kilometers():
    assert convert_length(2, "km", "m") == 2000
