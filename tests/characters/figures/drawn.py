"""Reads a drawing back with fontTools' SVG parser, which shares no code with the pen."""

from xml.etree import ElementTree

from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.pointInsidePen import PointInsidePen
from fontTools.pens.recordingPen import RecordingPen
from fontTools.pens.transformPen import TransformPen
from fontTools.svgLib.path import parse_path

SVG = "{http://www.w3.org/2000/svg}"


class Drawn:
    def __init__(self, svg):
        root = ElementTree.fromstring(svg)
        (group,) = root
        assert {element.tag for element in group} == {f"{SVG}path"}
        scale = float(group.get("transform").removeprefix("scale(").removesuffix(")"))
        x, y, width, height = map(float, root.get("viewBox").split())
        self.view = (x, y, x + width, y + height)
        self.paths = []
        for element in group:
            path = RecordingPen()
            parse_path(element.get("d"), TransformPen(path, (scale, 0, 0, scale, 0, 0)))
            self.paths.append((element.get("fill"), path))

    @property
    def fills(self):
        return {fill for fill, _ in self.paths}

    @property
    def bounds(self):
        pen = BoundsPen(None)
        for _, path in self.paths:
            path.replay(pen)
        return pen.bounds

    def fills_at(self, place):
        """From back to front."""
        return [fill for fill, path in self.paths if _holds(path, place)]

    def covers(self, place):
        return any(_holds(path, place) for _, path in self.paths)


def _holds(path, place):
    pen = PointInsidePen(None, place)
    path.replay(pen)
    return pen.getResult()
