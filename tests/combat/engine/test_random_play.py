import pytest

from .random_play import fight


@pytest.mark.parametrize("seed", range(30))
def test_random_play_keeps_the_engines_promises(seed):
    assert fight(seed, roster=12)
