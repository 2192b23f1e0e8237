"""The two solutions against their baselines."""

import sys
from functools import partial
from pathlib import Path

from mazes import SHAPES
from measure import ROOT, Bench, heading, report_memory, report_speed

HERE = Path(__file__).parent


def programs_of(bench: Bench, problem: str, baseline: Path) -> list[Path]:
    return [
        bench.compile(baseline, "baseline"),
        bench.compile(ROOT / f"problems/{problem}/solution.cpp", "solution"),
        bench.compile(ROOT / f"solutions/{problem}/accepted/fastest.cpp", "fastest"),
    ]


def compare(bench: Bench, work: str, programs: list[Path], data: Path) -> None:
    outputs = [program.with_suffix(".out") for program in programs]
    runs = [partial(bench.run, [program], data, output) for program, output in zip(programs, outputs, strict=True)]
    baseline, *ours = bench.race(*runs)
    if len({output.read_bytes() for output in outputs}) > 1:
        raise SystemExit(f"{work}: the programs disagree")
    for program, taken in zip(programs[1:], ours, strict=True):
        report_speed(f"{work}: {program.name}.cpp", baseline, taken)


def hdu1429(bench: Bench) -> None:
    heading("hdu1429 against a textbook BFS")
    programs = programs_of(bench, "hdu1429", HERE / "textbook_bfs.cpp")
    data, peaks = bench.folder / "mazes.in", []
    for shape in SHAPES:
        cases = 5000 if shape == "random" else 200
        bench.run([sys.executable, HERE / "mazes.py", shape, str(cases)], stdout=data)
        compare(bench, f"{cases} {shape}", programs, data)
        peaks += [bench.peak_mb([program], data) for program in programs[1:]]
    report_memory("peak memory of either", max(peaks))


def popstar(bench: Bench) -> None:
    heading("popstar against the C-style queue")
    programs = programs_of(bench, "popstar", ROOT / "solutions/popstar/accepted/c_queue.cpp")
    generator, data = bench.compile(ROOT / "problems/popstar/gen.cpp", "boards"), bench.folder / "boards.in"
    for shape in ("random", "two_colours", "one_colour", "snake", "checkerboard"):
        bench.run([generator, "1", shape, "largest", "4"], stdout=data)
        compare(bench, shape, programs, data)
