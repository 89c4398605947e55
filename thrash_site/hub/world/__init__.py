"""How a campaign's people, places and factions hang together: backlinks, completion, the web and the timeline.

All of it is read, for one member, from what `journal` stores. Each query begins with the rows that they may see, so no
list, count or layout depends on a secret. After `{% load world %}`:

    {% completion member %}    completes links in each `<textarea data-links>`, and names in each `<input data-names>`
    {% ties row member %}      what links to a note, fighter, NPC, hook or session, and its factions
    {% ties_later row member %}    the same, fetched when it is scrolled to

A new kind of text joins the backlinks with a line in `backlinks.TEXTS`.
"""
