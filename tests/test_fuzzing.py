"""The first seeds of `benchmarks/fuzz.py`."""

import pytest

from support.fuzzing import try_file, try_message


@pytest.mark.parametrize("first", range(0, 1000, 250))
def test_a_damaged_file_is_read_or_refused(first, tmp_path):
    for seed in range(first, first + 250):
        try_file(seed, tmp_path)


def test_a_damaged_message_is_done_or_refused():
    for seed in range(3000):
        try_message(seed)
