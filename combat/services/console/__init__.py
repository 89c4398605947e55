"""Each of these is one step of the log, however much it does, so one undo takes it back."""

from .correcting import correct_die, typed_dice
from .joining import bring_in
from .ruling import reveal_foes, rule_on

__all__ = ["bring_in", "correct_die", "reveal_foes", "rule_on", "typed_dice"]
