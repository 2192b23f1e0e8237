"""The judge's folders depend on each other only as docs/architecture.md says."""

import re

from support import ROOT

ROWS = ["support", "process", "problem input", "compile", "grade", "testgen", "stress companion", "workflow"]
HEIGHT = {layer: height for height, row in enumerate([*ROWS, "report", "cli"]) for layer in row.split()}
KNOWS_THE_SYSTEM = ["linux", "posix", "windows", "os.cpp"]
CARRIED = ["include", "fallback", "templates"]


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


def test_only_the_back_ends_and_one_file_know_the_system():
    """Outside them, no system header is included, so no system call can be made."""
    libraries = ("fmt/", "CLI/", "nlohmann/", "toml++/", "yaml-cpp/", "boost/", "pugixml.", "xxhash.")
    portable = [path for _, path in sources() if path.relative_to(ROOT / "judge").parts[1] not in KNOWS_THE_SYSTEM]
    for path in [*portable, ROOT / "judge/main.cpp"]:
        text = path.read_text()
        for header in re.findall(r"^#include <(.*)>", text, re.MULTILINE):
            assert header.startswith(libraries) or (header.replace("_", "").isalpha() and header != "csignal"), path
        assert not re.search(r'^#\s*(el)?if|"process/(linux|posix|windows)/', text, re.MULTILINE), path
        assert not re.search(r"(?<![\w>])::[a-z_]+\(", text), path
        assert "canonical(" not in text, f"{path}: only real_path follows links on Windows"


def test_the_posix_back_end_makes_no_linux_call():
    calls = "prctl|memfd|signalfd|pidfd|pipe2|dup3|ppoll|sched_|_np\\(|SOCK_CLOEXEC|SEQPACKET|closefrom|syscall|/proc/"
    for path in (ROOT / "judge/process/posix").rglob("*.?pp"):
        assert not re.search(calls, path.read_text()), path


def test_every_folder_is_in_a_row():
    assert {path.name for path in (ROOT / "judge").iterdir() if path.is_dir()} == {*HEIGHT, *CARRIED}


def test_workflow_holds_one_short_file_a_command():
    commands = {path.stem for path in (ROOT / "judge/cli").glob("*.cpp")}
    for path in (ROOT / "judge/workflow").iterdir():
        assert path.stem in commands | {"watch"}
        assert len(path.read_text().splitlines()) <= 120, path


def test_only_the_door_writes_to_the_users_folders():
    """The other files that write do so in the cache, or in a temporary folder."""
    calls = r"\b(replace_file|create_file|File::create|fs::(remove|rename|copy)\w*)\("
    writers = {f"{layer}/{path.stem}" for layer, path in sources() if re.search(calls, path.read_text())}
    assert {name for name in writers if not name.startswith(("support/", "compile/"))} == {
        "problem/door",
        *("problem/cph", "problem/workspace", "grade/judging", "grade/worker", "workflow/run"),
        *("testgen/failures", "testgen/run_input", "testgen/suite", "testgen/timing"),
    }


def test_input_is_pure():
    for path in (ROOT / "judge/input").iterdir():
        assert not re.search(r'#include "(process/|support/(file|environment))', path.read_text()), path
