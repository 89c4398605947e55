"""Everything that changes a campaign, its rules, its sessions or who sits at its table."""

from .campaigns import archive, change_settings, create_campaign, unarchive
from .house_rules import add_homebrew, reveal_homebrew, store_rules
from .invites import create_invite, join, revoke_invite, sign_up
from .locks import lock_campaign
from .seats import change_role, hand_over, leave, remove_player
from .sessions import cancel_plan, finish_session, plan_session, reopen_session, set_attendance, start_session

__all__ = [
    "add_homebrew",
    "archive",
    "cancel_plan",
    "change_role",
    "change_settings",
    "create_campaign",
    "create_invite",
    "finish_session",
    "hand_over",
    "join",
    "leave",
    "lock_campaign",
    "plan_session",
    "remove_player",
    "reopen_session",
    "reveal_homebrew",
    "revoke_invite",
    "set_attendance",
    "sign_up",
    "start_session",
    "store_rules",
    "unarchive",
]
