"""The judge's folders depend on each other only as docs/architecture.md says."""

import re

from support import ROOT

HEIGHT = {"support": 0, "process": 1, "problem": 1, "shrink": 1, "compile": 2, "grade": 3, "workflow": 4}
HEIGHT |= {"report": 5, "cli": 6}


def sources():
    return [(layer, path) for layer in HEIGHT for path in (ROOT / "judge" / layer).rglob("*.?pp")]


def test_each_folder_includes_only_those_below_it():
    for layer, path in sources():
        for used in re.findall(r'^#include "(\w+)/', path.read_text(), re.MULTILINE):
            assert used == layer or HEIGHT[used] < HEIGHT[layer], path


def test_only_report_prints_and_only_process_starts_programs():
    for layer, path in sources():
        code = re.sub(r'//.*|"(?:\\.|[^"\\])*"', "", path.read_text())
        assert layer == "report" or not re.search(r"\b(stdout|stderr|cout|cerr|printf|fmt::print)\b", code), path
        assert layer == "process" or not re.search(r"\b(v?fork|exec[lv]\w*|posix_spawn|system|popen)\(", code), path
