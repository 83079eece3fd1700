"""The courts' faces. The origin is the middle of the head at eye level, and it looks left."""

from .cast import Look
from .paths import oval
from .pen import Pen
from .style import CRIMSON, INK, PAPER, mix

_OUTLINES = {
    "K": "M-35 -38 C-38 -20 -38 -8 -36 0 C-39 14 -36 32 -28 44 C-16 58 30 54 37 18 L38 -38 Z",
    "Q": "M-32 -40 C-37 -22 -36 -8 -35 0 C-37 14 -32 29 -23 41 C-17 49 -12 52 -5 52 "
    "C9 52 30 37 35 14 L36 -40 Z",
    "J": "M-33 -38 C-37 -20 -37 -8 -35 0 C-38 14 -34 30 -26 43 C-21 52 -15 54 -6 54 "
    "C8 54 30 43 35 20 L37 -38 Z",
}
_NOSES = {
    "K": "M-10 -7 C-8 3 -14 10 -18 18 C-19 23 -12 24 -8 24 Q-4 21 0 22 Q3 20 1 16",
    "Q": "M-10 -2 C-9 6 -12 12 -14 17 C-15 21 -10 22 -8 22 Q-5 20 -2 21",
    "J": "M-10 -5 C-8 4 -13 11 -16 18 C-17 22 -11 23 -8 23 Q-4 21 -1 22",
}
_EYE = "M-9 1.5 C-5 -6.5 5 -7 10 0.5 C5 5.5 -4 6 -9 1.5"
_LID = "M-9 1.5 C-5 -6.5 5 -7 10 0.5"
_SHADOW = (176, 96, 70)


def draw_neck(pen: Pen, look: Look) -> None:
    with pen.patterned(
        "M-16 36 Q-15 54 -18 60 L-20 74 20 74 19 60 Q16 52 19 26 Z", look.skin
    ) as neck:
        neck.fill("M-20 30 L-20 56 Q4 64 26 42 L26 20 Z", mix(look.skin, _SHADOW, 0.3))


def draw_countenance(pen: Pen, rank: str, look: Look) -> None:
    crease = mix(look.skin, _SHADOW, 0.7)
    with pen.patterned(_OUTLINES[rank], look.skin) as face:
        face.fill("M26 -40 C32 0 30 34 -4 56 L44 56 44 -40 Z", mix(look.skin, _SHADOW, 0.2))
        blush = mix(look.skin, (240, 96, 96), 0.3 if rank == "Q" else 0.18)
        face.fill(oval(16, 19, 9.5, 7), blush)
        face.fill(oval(-28, 19, 7, 6.5), blush)
    _draw_eye(pen.at(10, 0), rank, look, look.gaze)
    _draw_eye(pen.at(-22, 0, 0.88).flipped(), rank, look, -look.gaze)
    pen.line(_NOSES[rank], mix(crease, INK, 0.55), 1.9)
    if rank == "K":
        pen.line("M4 9 Q11 11 18 7 M-29 7 Q-24 10 -18 8", crease, 1.3)
    else:
        pen.line("M-10 45 Q-6 46.5 -1 45", crease, 1.3)
        draw_mouth(pen.at(-6, 34), rank, look)
    if look.freckles:
        for x, y in ((9, 13), (15, 16), (20, 12), (11, 19), (-23, 13), (-28, 16), (-22, 18)):
            pen.dot(x, y, 1.1, crease)
    if look.moustache:
        for side in pen.at(-6, 27).both_sides():
            side.fill("M1 -2 C7 -3 12 2 20 -4 C16 5 7 3 1 2 Z", look.hair)


def draw_mouth(pen: Pen, rank: str, look: Look) -> None:
    left, right = f"-10 {-look.smile}", f"12 {-look.smile}"
    if rank == "Q":
        pen.fill(f"M{left} Q-5 -5 -3 -4.5 L0 -3 3 -4.5 Q6 -5 {right} C6 9 -6 9 {left}", CRIMSON)
    else:
        pen.fill(f"M{left} Q0 -2.5 {right} C6 8 -6 8 {left}", mix(look.skin, CRIMSON, 0.45))
    pen.line(f"M{left} Q0 {1 + look.smile} {right}", mix(INK, CRIMSON, 0.3), 1.7)


def _draw_eye(pen: Pen, rank: str, look: Look, gaze: float) -> None:
    """An eye and its brow, with the nose to the left."""
    pen.fill(_EYE, PAPER)
    with pen.inside(_EYE) as eye:
        eye.dot(gaze, -0.6, 5, look.eyes)
        eye.dot(gaze, -0.6, 2.9, INK)
        eye.dot(gaze + 1.7, -1.8, 1.1, PAPER)
    pen.line(_EYE, mix(look.skin, INK, 0.6), 1)
    pen.line(_LID, INK, 2.4)
    if rank == "Q":
        pen.fill("M5 -4.5 Q10 -2 15 -5 Q13 1 9 1.5 Z", INK)
    thickness = {"K": 7.5, "Q": 3.4, "J": 5.5}[rank]
    inner = look.frown - 12
    pen.fill(
        f"M-10 {inner + 1} Q3 -15 14 -9 Q4 {-15 - thickness} -10 {inner + 1 - thickness * 0.7} Z",
        mix(look.hair, INK, 0.55),
    )
