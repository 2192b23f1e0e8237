"""How long a first use takes, when nothing is built or cached."""

import shutil
from functools import partial
from pathlib import Path

from judging import ADD, write_sums
from measure import ROOT, Bench, heading, report_speed

VALIDATOR = """#include <bits/stdc++.h>
int main() {
    long long a, b;
    return std::cin >> a >> b ? 42 : 43;
}
"""


def with_empty_cache(bench: Bench, *command: str | Path) -> None:
    shutil.rmtree(bench.folder / "cache", ignore_errors=True)
    bench.run(command)


def write_package(bench: Bench) -> Path:
    files = {
        "problem.yaml": "name: Sum\n",
        "data/secret/1.in": "1 2\n",
        "data/secret/1.ans": "3\n",
        "input_validators/validate.cpp": VALIDATOR,
        "submissions/accepted/add.cpp": ADD,
        "submissions/wrong_answer/one_more.cpp": ADD.replace("0LL", "1LL"),
    }
    for name, text in files.items():
        bench.write(f"package/{name}", text)
    return bench.folder / "package"


def cold(bench: Bench) -> None:
    source, tests, package = bench.write("add.cpp", ADD), write_sums(bench, 3), write_package(bench)
    judges = {"this judge": bench.judge}
    if bench.earlier:
        bench.run(["make", "-C", bench.earlier])
        judges["the earlier one"] = bench.earlier / "build/bin/judge"

    def edit_and_judge(judge: Path) -> None:
        source.write_text(source.read_text() + "// Edited.\n")
        bench.run([judge, "test", source, tests])

    heading("an empty cache against one plain g++")
    for name, judge in judges.items():
        plain, first, second, third, check = bench.race(
            partial(bench.compile, source, "add"),
            partial(with_empty_cache, bench, judge, "test", source, tests),
            partial(edit_and_judge, judge),
            partial(edit_and_judge, judge),
            partial(with_empty_cache, bench, judge, "check", package),
        )
        for work, taken in (("first verdict", first), ("second", second), ("third", third), ("a package", check)):
            report_speed(f"{name}: {work}", plain, taken)


def build(bench: Bench) -> None:
    if not bench.earlier:
        print("\nbuild: left out, since it needs --earlier")
        return

    def check_afresh(tree: Path) -> None:
        shutil.rmtree(bench.folder / "build", ignore_errors=True)
        with_empty_cache(bench, "make", "-C", tree, "check", f"BUILD={bench.folder / 'build'}")

    heading("a cold make check against the earlier one")
    report_speed(
        "configure, build and check", *bench.race(partial(check_afresh, bench.earlier), partial(check_afresh, ROOT))
    )
