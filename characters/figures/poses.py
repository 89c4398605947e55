"""The poses in `data/poses/` and the stances in `data/stances.toml`.

An entry holds the fields of `pose.Pose` that differ from its defaults, or from the pose that it is `like`.
A stance also has a `name`.
"""

import re
from functools import cache
from typing import Any

from characters.figures.files import read
from characters.figures.look import Look
from characters.figures.pose import Pose


class UnknownPose(ValueError):
    pass


def _fields(entry: dict[str, Any]) -> dict[str, Any]:
    inherited = _fields(read("poses")[entry["like"]]) if "like" in entry else {}
    return inherited | {field: value for field, value in entry.items() if field not in {"like", "name"}}


@cache
def poses() -> dict[str, Pose]:
    return {id_: Pose(**_fields(entry)) for id_, entry in read("poses").items()}


@cache
def stances() -> dict[str, Pose]:
    return {id_: Pose(**_fields(entry)) for id_, entry in read("stances").items()}


def between(start: str, end: str, part: float) -> str:
    """The name of a frame `part` of the way from one pose to another, to the nearest tenth: "stance~jab~5"."""
    tenths = round(part * 10)
    return start if tenths <= 0 or start == end else end if tenths >= 10 else f"{start}~{end}~{tenths}"


def pose_of(look: Look, name: str) -> Pose:
    """`name` is a pose's id, "stance" for the look's own, or the result of `between`."""
    if name == "stance":
        return stances()[look.stance]
    if name in poses():
        return poses()[name]
    if frame := re.fullmatch(r"([^~]+)~([^~]+)~([1-9])", name):
        return pose_of(look, frame[1]).towards(pose_of(look, frame[2]), int(frame[3]) / 10)
    raise UnknownPose(f"There is no pose called “{name[:40]}”.")
