"""Turn path text into points. The text is the absolute M, L, Q, C and Z of SVG."""

import math
import re
from collections.abc import Iterator
from itertools import pairwise

Point = tuple[float, float]
Points = list[Point]
Figure = str | Points

_POINTS_TAKEN = {"M": 1, "L": 1, "Q": 2, "C": 3}
_CURVE_STEPS = 20


def trace(figure: Figure) -> list[Points]:
    """The polylines of a figure, one for each M."""
    if not isinstance(figure, str):
        return [figure]
    lines: list[Points] = []
    for command, text in re.findall(r"([A-Z])([^A-Z]*)", figure):
        if command == "Z":
            lines[-1].append(lines[-1][0])
            continue
        numbers = [float(number) for number in text.split()]
        points = list(zip(numbers[::2], numbers[1::2], strict=True))
        taken = _POINTS_TAKEN[command]
        for start in range(0, len(points), taken):
            controls = points[start : start + taken]
            if command == "M":
                lines.append(controls)
            elif command == "L":
                lines[-1] += controls
            else:
                controls.insert(0, lines[-1][-1])
                lines[-1] += [
                    _bezier(controls, (i + 1) / _CURVE_STEPS) for i in range(_CURVE_STEPS)
                ]
    return lines


def _bezier(controls: Points, t: float) -> Point:
    while len(controls) > 1:
        controls = [(x + (u - x) * t, y + (v - y) * t) for (x, y), (u, v) in pairwise(controls)]
    return controls[0]


def mirrored(half: str) -> Points:
    """The closed figure that a half makes with its reflection in x = 0."""
    (points,) = trace(half)
    return [*points, *((-x, y) for x, y in reversed(points)), points[0]]


def oval(x: float, y: float, radius: float, y_radius: float | None = None) -> Points:
    angles = (math.tau * step / 72 for step in range(73))
    return [(x + radius * math.cos(a), y + (y_radius or radius) * math.sin(a)) for a in angles]


def box(left: float, top: float, right: float, bottom: float, radius: float = 0) -> Points:
    """A rectangle whose corners are rounded by `radius`."""
    left, top, right, bottom = left + radius, top + radius, right - radius, bottom - radius
    points = []
    for quarter, (x, y) in enumerate([(right, bottom), (left, bottom), (left, top), (right, top)]):
        points += oval(x, y, radius)[18 * quarter : 18 * quarter + 19]
    return [*points, points[0]]


def along(figure: Figure, gap: float) -> Iterator[tuple[float, float, float]]:
    """Places `gap` apart on a figure, each as x, y and the heading there in degrees."""
    for line in trace(figure):
        ahead = gap / 2
        for (x, y), (u, v) in pairwise(line):
            length = math.hypot(u - x, v - y)
            while ahead < length:
                t = ahead / length
                yield x + (u - x) * t, y + (v - y) * t, math.degrees(math.atan2(v - y, u - x))
                ahead += gap
            ahead -= length
