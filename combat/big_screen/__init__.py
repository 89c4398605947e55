"""The big screen: a campaign's fights for a TV or a stream, opened by a link with no sign-in.

    show        one moment of a fight, laid out for a room; replays draw it too
    programme   what is on: a fight, or the lobby between fights
    services    making and revoking the link

Whoever holds the link is `engine.SPECTATOR`, even if they are signed in as the GM.
"""
