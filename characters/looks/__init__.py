"""The look editor, for a fighter and, through `views.edit`, for an NPC of the roster."""
