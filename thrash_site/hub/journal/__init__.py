"""The campaign's journal: notes in Markdown, with their history, the links between things, and factions.

To show a text, go through `rendering`, which resolves `[[Name]]` and `@Name` for one viewer:

    render(text, member)                  # Markdown. With no member, as on the TV, links are plain words.
    render(text, member, plain=True)      # only line breaks and links, as in a recap
    Renderer(member, texts).html(text)    # for many texts, which then share two queries; also `.note(note)`
    {% load journal %}{% written text member %}, {% written text member plain=True %}, {% note_body note member %}

`targets.Directory` finds what a link leads to, and `wikilinks` has the syntax. `markdown.links_in` lists a text's.

A GM may put passages between the lines `::: gm` and `:::` in a note, and in no other text. `Note.body` never has them,
so it is safe to show. `Note.body_for(member)` has them for a GM. `passages` takes them out and puts them back.

Write with `services.write_note` and `change_note`, whose draft has the passages in its body. A note made with
`bulk_create` needs `set_draft` first. A faction is a note of that kind: `factions` sets its goals, clock and members,
and points hooks at notes.

`pictures.attach` gives a note a `campaigns.models.Picture`, which its text may embed as `![[name]]`: see `embeds`.
Saving a note attaches the pictures of other notes that it newly names. `Note.pictures` has secret ones too, so list
them with `NotePicture.objects.seen_by`. For a list, `selectors.first_picture` costs no query.
"""
