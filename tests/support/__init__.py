"""Real servers and real browsers. The fixtures are in `fixtures`, and every test has them.

def test_gwen_sees_pia_arrive(screens, gm, player):
    laptop, phone = screens.laptop(gm.user), screens.phone(player.user)
    laptop.goto("/")
    assert_accessible(laptop)
"""
