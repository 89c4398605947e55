"""The floor of a fight: the optional hex map, and the objects and weapons that lie about with or without one.

    stages, layout, geometry    pure: the ready stages, a prepared fight's own floor, and hexes as SVG
    drawing, reach              what one viewer's map shows, and what their choices light up on it
    forms, services, views      the GM arranging it, before the fight and during it

The engine decides who can go where. Nothing here does.
"""
