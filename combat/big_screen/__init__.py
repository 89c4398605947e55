"""The big screen: a campaign's fights for a TV or a stream, opened by a link with no sign-in.

`now_showing` picks a fight or the lobby, and `combat.screen.show` lays a fight out. Whoever holds the link is
`engine.SPECTATOR`, even if they are signed in as the GM.
"""
