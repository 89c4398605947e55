from thrash_site.hub.sessions.services.wrap_up import Award, end_session


def play(gm, awards=None, recap=""):
    """End the next session. `awards` is {fighter: Destiny}."""
    campaign = gm.campaign
    paid = {fighter.pk: Award(destiny, "Playing") for fighter, destiny in (awards or {}).items()}
    return end_session(campaign=campaign, number=campaign.next_session, awards=paid, notes=recap, by=gm.user)


def moves(fighter):
    """Each ledger row after the first, as its source and its Destiny."""
    return list(fighter.ledger.values_list("source", "destiny"))[1:]
