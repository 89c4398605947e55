"""What a campaign holds, in terms that outlast any schema. A release writes these down beside its files."""

from characters.models import Portrait
from characters.services import ledger


def fighter_facts(sheet):
    moves = {move.name: [move.av and move.av.total, move.damage and move.damage.total] for move in sheet.moves.values()}
    return {"health": sheet.health.total, "ki": sheet.ki.total, "attributes": dict(sheet.attributes), "moves": moves}


def fight_facts(fight):
    fighters = {} if fight.is_prepared else fight.state.fighters
    standing = {each.name: [each.health, each.ki, each.super] for each in fighters.values()}
    return {"status": fight.status, "result": fight.result, "steps": fight.steps.count(), "fighters": standing}


def facts_of(campaign):
    fighters = campaign.fighters.all()
    return {
        "sessions": [each.title for each in campaign.game_sessions.order_by("number")],
        "modules": sorted(campaign.options.modules),
        "homebrew": {section: sorted(entries) for section, entries in campaign.house_rules.entries.items()},
        "sheets": {each.name: fighter_facts(each.sheet) for each in fighters},
        "ledgers": {each.name: [each.ledger.count(), ledger.balance(each).destiny] for each in fighters},
        "hooks": {each.name: each.hooks.count() for each in fighters},
        "portraits": [each.fighter.name for each in Portrait.objects.filter(fighter__campaign=campaign)],
        "npcs": sorted(each.name for each in campaign.npcs.all()),
        "fights": {str(each): fight_facts(each) for each in campaign.encounters.all()},
        "tournaments": {each.name: [each.entrants.count(), each.fights.count()] for each in campaign.tournaments.all()},
        "notes": {each.title: each.versions.count() for each in campaign.notes.all()},
    }
