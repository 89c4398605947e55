import pytest

pytest.register_assert_rewrite("tests.combat.engine.scenarios", "tests.combat.engine.random_play")
