"""Best-first search through every position that can be reached."""

from heapq import heappop, heappush

from towers.solver.cancel import Checkpoint
from towers.solver.model import Model, Position, Step


def find_path(
    model: Model, start: Position, seen: dict[int, Step | None], checkpoint: Checkpoint
) -> list[Step] | None:
    if start[0] in seen:
        return None
    seen[start[0]] = None
    waiting = [(0, start)]
    while waiting:
        checkpoint()
        position = heappop(waiting)[1]
        if not position[0]:
            path = []
            while previous := seen[position[0]]:
                path.append(previous)
                position = previous[1]
            return path[::-1]
        for head, step in model.steps(*position):
            heads, _, held = step
            if heads not in seen:
                seen[heads] = head, position
                score = heads.bit_count() + (heads & model.blockers).bit_count()
                heappush(waiting, (score + held.bit_count(), step))
    return None
