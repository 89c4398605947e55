"""What there is to say about a fight, read from its stored events. Pure, and it runs no rule.

    story       the steps that stand, as one viewer may know them
    cues        what a page acts out for an event
    clashes     the exchange that the crowd is looking at
    figures     blows, combos and highlights
    careers     what a fighter takes away from a fight, and the sum of those

Only `story` is given secrets. The rest read its `Moment`s and the viewer's own `View`s.
"""
