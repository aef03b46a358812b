import math

import pytest

from bayesnotes.basics import whole_number


@pytest.mark.parametrize("value", [2, 10_000, 1e4])
def test_a_whole_number_may_be_at_either_end_and_comes_back_as_an_int(value):
    number = whole_number(value, "n", least=2, most=10_000)
    assert number == value and type(number) is int


@pytest.mark.parametrize("value", [1, 10_001])
def test_a_number_beyond_an_end_is_told_the_range(value):
    with pytest.raises(ValueError, match=rf"^n is a whole number from 2 to 10,000, not {value}\.$"):
        whole_number(value, "n", least=2, most=10_000)


def test_the_usual_range_starts_at_zero_and_has_no_top():
    assert [whole_number(value, "n") for value in (0, 10**30)] == [0, 10**30]


@pytest.mark.parametrize("value", [-1, 2.5, True, "3", math.nan, math.inf])
def test_what_counts_nothing_is_refused(value):
    with pytest.raises(ValueError, match=rf"^n is a whole number, 0 or more, not {value!r}\.$"):
        whole_number(value, "n")
