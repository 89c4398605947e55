"""What the fight page and the big screen show. This arranges what the engine says, decides no rule and writes nothing.

Start at `updates.py`, which renders the `FightPage` of `page.py`.
"""

from .page import FightPage
from .updates import page_context, regions, update_for

__all__ = ["FightPage", "page_context", "regions", "update_for"]
