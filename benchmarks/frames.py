"""Reads Chromium's trace of a page in which stage.js marked the frames."""

from bisect import bisect
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

CATEGORIES = ["devtools.timeline", "v8.execute"]
SCRIPT = {"FunctionCall", "EvaluateScript", "RunMicrotasks"}


@dataclass(frozen=True)
class Frame:
    seconds: float
    script: float  # in seconds of its thread's own time, with any layout that it forced


def frames_in(trace: Iterable[Mapping[str, Any]]) -> list[Frame]:
    """Those in which something was playing. The script that marks them is left out."""
    events = sorted(trace, key=lambda event: (event["ts"], -event.get("dur", 0)))
    marks = [
        event for event in events if event["name"] == "TimeStamp" and _data(event)["message"] in ("playing", "idle")
    ]
    starts, thread = [mark["ts"] for mark in marks], (marks[0]["pid"], marks[0]["tid"])
    script, counted_to = [0] * (len(marks) + 1), 0
    for event in events:
        if event["name"] in SCRIPT and (event["pid"], event["tid"]) == thread and event["ts"] >= counted_to:
            counted_to = event["ts"] + event.get("dur", 0)  # what lies within it is part of it
            if _data(event).get("functionName") != "markFrame":
                script[bisect(starts, event["ts"])] += event.get("tdur", event.get("dur", 0))
    return [
        Frame((following["ts"] - mark["ts"]) / 1e6, script[number] / 1e6)
        for number, (mark, following) in enumerate(pairwise(marks), 1)
        if _data(mark)["message"] == "playing"
    ]


def frame_rate(frames: list[Frame]) -> float:
    return len(frames) / sum(frame.seconds for frame in frames)


def _data(event: Mapping[str, Any]) -> Mapping[str, Any]:
    data: Mapping[str, Any] = event.get("args", {}).get("data", {})
    return data
