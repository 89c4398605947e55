"""The ready stages, a prepared fight's own floor, and hexes as SVG. Pure: no Django.

The engine decides who can go where. `combat.screen.map_drawing` draws one viewer's map.
"""
