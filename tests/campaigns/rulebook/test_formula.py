import pytest

from campaigns.rulebook import Formula

VALUES = {"strength": 7, "stamina": 4, "finesse": 3, "force": 5, "kick": 2}


@pytest.mark.parametrize(
    ("source", "total", "working"),
    [
        (3, 3, "base 3"),
        ("4 + strength/2", 7, "base 4 + Strength 7 ÷ 2"),
        ("Stamina × 6 − 1", 23, "Stamina 4 × 6 − base 1"),
        ("best + kick", 7, "Force 5 + Kick 2"),
        ("10 - strength/2", 7, "base 10 − Strength 7 ÷ 2"),
    ],
)
def test_a_formula_comes_to_a_labelled_sum_and_can_be_written_back(source, total, working):
    formula = Formula.parse(source)
    assert (formula.evaluate(VALUES).total, formula.evaluate(VALUES).working) == (total, working)
    assert Formula.parse(str(formula)) == formula


@pytest.mark.parametrize("source", ["", "4 +", "luck", "strength/0", "2**8", "9999", "1+" * 99 + "1", None, 1.5])
def test_anything_else_is_refused(source):
    with pytest.raises(ValueError, match=r"write a number|is not an attribute"):
        Formula.parse(source)


def test_a_floor_shows_in_the_working():
    move = Formula.parse(1).evaluate({}).plus("Greatsword", -3).at_least(0)
    assert move.total == sum(part.value for part in move.parts) == 0
    assert "never below 0" in move.working
