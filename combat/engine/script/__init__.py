"""Fight scripts: a fight with its dice written down."""

from .exporting import export
from .playing import Playback, play
from .reading import Script, read_script

__all__ = ["Playback", "Script", "export", "play", "read_script"]
