#!/usr/bin/env python3
"""Print 20x20 HDU 1429 benchmark mazes: mazes.py SHAPE CASES [SEED]."""

import random
import sys

KEYS = "abcdefghij"
# Each with its share of walls.
SHAPES = {
    "random": 0.25,  # Scattered walls, keys and doors.
    "gauntlet": 0.05,  # All ten keys are needed.
    "sealed": 0.0,  # No way out.
    "repeated": 0.05,  # A gauntlet with four copies of each key.
    "forked": 0.05,  # Two ways out with five doors each, so no one key is needed.
}


def maze(shape: str, rng: random.Random) -> str:
    walls = SHAPES[shape]
    grid = [["*" if rng.random() < walls else "." for _ in range(20)] for _ in range(20)]
    if shape == "random":
        free_rows, tiles = 20, "@^" + KEYS + KEYS.upper() * 3
    elif shape in ("gauntlet", "repeated"):
        grid[18], grid[19] = list("." + "*" * 19), list("." * 9 + KEYS.upper() + "^")
        free_rows, tiles = 17, "@" + KEYS * (4 if shape == "repeated" else 1)
    elif shape == "forked":
        ways_out = ("." + "*" * 19, "." * 14 + "ABCDE.", "." + "*" * 18 + ".", "." * 14 + "FGHIJ^")
        grid[16:] = [list(row) for row in ways_out]
        free_rows, tiles = 15, "@" + KEYS
    else:
        grid[18], grid[19][19] = list("*" * 20), "^"
        free_rows, tiles = 18, "@" + KEYS + KEYS.upper()
    for cell, tile in zip(rng.sample(range(free_rows * 20), len(tiles)), tiles, strict=True):
        grid[cell // 20][cell % 20] = tile
    return "20 20 100000\n" + "".join("".join(row) + "\n" for row in grid)


if __name__ == "__main__":
    rng = random.Random(int(sys.argv[3]) if len(sys.argv) > 3 else 1)
    sys.stdout.write("\n".join(maze(sys.argv[1], rng) for _ in range(int(sys.argv[2]))))
