"""Showing the table: the GM puts something on the TV and every phone, or on one player's phone alone.

    from thrash_site.hub.showing import services as showing
    from thrash_site.hub.showing.cards import Card, Kind

    showing.show(campaign=campaign, thing=note)    # or a Picture, a RosterNpc, a Fighter or a Card
    showing.show(campaign=campaign, thing=note, to=member)
    showing.show(campaign=campaign, thing=Card(Kind.SCENE, "The docks", read_aloud, picture, source=scene.pk))
    showing.show_previously(campaign=campaign)

Each gives a `Showing`, a copy of what the players saw. It stays in their journal, and later edits to the thing do not
reach it. GM-only passages and pictures, and an NPC's numbers and notes, are never copied. The same thing shown again in
one session is the same row, so each session keeps its own record. `Showing.source` is the id of what was shown, and
`Showing.objects.seen_by(member)` is a member's own.

A scene, such as a place, stays on the TV until the next one. Anything else lies over it until it is cleared.

The GM's button, for a saved picture, note, NPC or showing, costs no query:

    {% include "hub/showing/button.html" with thing=note %}
    {% include "hub/showing/previously_button.html" %}
"""
