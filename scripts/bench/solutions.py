"""The two solutions against their baselines."""

import sys
from functools import partial
from pathlib import Path

from mazes import SHAPES
from measure import ROOT, Bench, heading, report_memory, report_speed

HERE = Path(__file__).parent
TARGETED_CASES = {"random": 5000, "gauntlet": 200, "sealed": 200}


def compare(bench: Bench, work: str, programs: list[Path], data: Path, target: float | None) -> None:
    outputs = [program.with_suffix(".out") for program in programs]
    runs = [partial(bench.run, [program], data, output) for program, output in zip(programs, outputs, strict=True)]
    baseline, ours = bench.race(*runs)
    if outputs[0].read_bytes() != outputs[1].read_bytes():
        raise SystemExit(f"{work}: the two programs disagree")
    report_speed(work, baseline, ours, target)


def hdu1429(bench: Bench) -> None:
    heading("hdu1429 against a textbook BFS")
    programs = [
        bench.compile(HERE / "textbook_bfs.cpp", "textbook"),
        bench.compile(ROOT / "problems/hdu1429/solution.cpp", "hdu1429"),
    ]
    data, peaks = bench.folder / "mazes.in", []
    for shape in SHAPES:
        cases = TARGETED_CASES.get(shape, 200)
        bench.run([sys.executable, HERE / "mazes.py", shape, str(cases)], stdout=data)
        compare(bench, f"{cases} {shape}", programs, data, 8 if shape in TARGETED_CASES else None)
        peaks.append(bench.peak_mb(programs[1:], data))
    report_memory("peak memory", max(peaks), 8)


def popstar(bench: Bench) -> None:
    heading("popstar against the C-style queue")
    programs = [
        bench.compile(ROOT / "solutions/popstar/accepted/c_queue.cpp", "queue"),
        bench.compile(ROOT / "problems/popstar/solution.cpp", "popstar"),
    ]
    generator, data = bench.compile(ROOT / "problems/popstar/gen.cpp", "boards"), bench.folder / "boards.in"
    for shape in ("random", "two_colours", "one_colour", "snake", "checkerboard"):
        bench.run([generator, "1", shape, "largest", "4"], stdout=data)
        compare(bench, f"4 largest boards, {shape}", programs, data, 3)
