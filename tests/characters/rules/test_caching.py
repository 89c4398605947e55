from campaigns.rulebook import HouseRules, Options
from characters.rules import make_sheet
from tests.characters.rules.fighters import juno


def test_a_sheet_is_worked_out_again_only_when_the_build_or_the_rules_differ():
    sheet = make_sheet(juno(), HouseRules().apply(Options()))
    tougher = HouseRules(entries={"derived": {"health": {"formula": "99"}}})

    assert make_sheet(juno(), HouseRules().apply(Options())) is sheet
    assert make_sheet(juno().replace(name="Other"), HouseRules().apply(Options())).name == "Other"
    assert make_sheet(juno(), tougher.apply(Options())).health.total == 99
    assert make_sheet(juno(), HouseRules().apply(Options(weapons=True))).weapons.keys() > sheet.weapons.keys()
