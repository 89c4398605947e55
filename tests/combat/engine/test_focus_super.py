from .dojo import Scene


def test_focus_super_gains_1_at_focus_1():
    scene = Scene(ann={"moves": ["focus-super"], "focus": 1})

    assert scene.do("ann", "focus-super").ann.super == 1
    assert Scene(ann={"moves": ["focus-super"], "focus": 5}).do("ann", "focus-super").ann.super == 2
