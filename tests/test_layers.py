"""The judge's rooms depend on each other only as docs/architecture.md says, and the small judge stands alone."""

import re

from support import ADD, BUILD, ONE_TEST, ROOT, SUBTRACT, execute

JUDGE = ROOT / "judge"
CORE_ROWS = ["support", "process", "settings", "compile discover", "grade"]
UPPER_ROWS = [
    "input imports precompile console diagnostics",
    "statement dialect hints",
    "formats",
    "target writing",
    "suite",
]
UPPER_ROWS += ["explain bundle companion watch submit", "stress marking export", "report", "commands"]
HEIGHT = {room: height for height, row in enumerate(CORE_ROWS + UPPER_ROWS) for room in row.split()}
CORE = " ".join(CORE_ROWS).split()
KNOWS_THE_SYSTEM = ["linux", "posix", "windows", "os.cpp"]
CARRIED = ["include", "fallback", "templates", "shipped"]


def sources(rooms=HEIGHT):
    return [(room, path) for room in rooms for path in (JUDGE / room).rglob("*.?pp")]


def code_of(path):
    """Without comments and strings."""
    return re.sub(r"""R"(\w*)\(.*?\)\1"|//.*|'\\?.'|"(?:\\.|[^"\\])*\"""", "", path.read_text())


def test_each_room_includes_only_those_below_it():
    for room, path in sources():
        for used in re.findall(r'^#include "(\w+)/', path.read_text(), re.MULTILINE):
            assert used == room or HEIGHT[used] < HEIGHT[room], path


def test_every_folder_is_in_a_row():
    assert {path.name for path in JUDGE.iterdir() if path.is_dir()} == {*HEIGHT, *CARRIED}


def test_the_small_judge_gives_verdicts_with_nothing_above_it(desk):
    desk.write({"right.cpp": ADD, "wrong.cpp": SUBTRACT, "script.py": "print(3)", **ONE_TEST})
    for source, verdict in (("right.cpp", "AC"), ("wrong.cpp", "WA"), ("script.py", "AC")):
        done = execute(BUILD / "bin/small_judge", source, cwd=desk.folder, env=desk.env)
        assert done.stdout == f"{verdict} 1\n", done.stderr


def test_the_small_judge_knows_no_further_feature():
    for _, path in sources(CORE):
        assert not re.search(r"stress|infer|shrink|bundl|watch_|polygon|is_package|Problem", code_of(path), re.I), path


def test_the_reading_order_names_every_file_of_the_small_judge():
    page = (ROOT / "docs/architecture.md").read_text()
    listed = set(re.findall(r"`(\w+/\w+)`", page.partition("## The small judge")[2].partition("\n## ")[0]))
    present = {f"{room}/{path.stem}" for room, path in sources(CORE[1:]) if path.parent.name == room}
    assert listed == present


def test_only_report_prints_and_only_process_starts_programs():
    for room, path in sources():
        code = code_of(path)
        assert room == "report" or not re.search(r"\b(stdout|stderr|cout|cerr|printf|fmt::print)\b", code), path
        assert room == "process" or not re.search(r"\b(v?fork|exec[lv]\w*|posix_spawn|system|popen)\(", code), path


def test_only_the_back_ends_and_one_file_know_the_system():
    """Outside them, no system header is included."""
    libraries = ("fmt/", "CLI/", "nlohmann/", "toml++/", "yaml-cpp/", "httplib.", "pugixml.", "utf8.", "xxhash.")
    portable = [path for _, path in sources() if path.relative_to(JUDGE).parts[1] not in KNOWS_THE_SYSTEM]
    for path in [*portable, JUDGE / "main.cpp"]:
        text = path.read_text()
        for header in re.findall(r"^#include <(.*)>", text, re.MULTILINE):
            assert header.startswith(libraries) or (header.replace("_", "").isalpha() and header != "csignal"), path
        assert not re.search(r'^#\s*(el)?if|"process/(linux|posix|windows)/', text, re.MULTILINE), path
        assert not re.search(r"(?<![\w>])::[a-z_]+\(", text), path
        assert "canonical(" not in text, f"{path}: only real_path follows links on Windows"


def test_the_posix_back_end_makes_no_linux_call():
    calls = "prctl|memfd|signalfd|pidfd|pipe2|dup3|ppoll|sched_|_np\\(|SOCK_CLOEXEC|SEQPACKET|closefrom|syscall|/proc/"
    for path in (JUDGE / "process/posix").rglob("*.?pp"):
        assert not re.search(calls, path.read_text()), path


def test_each_command_has_a_file_of_its_own(desk):
    commands = desk.run("--complete", "").stdout.split()
    files = {path.stem for path in (JUDGE / "commands").iterdir()}
    assert files == {*commands, "command", "completion", "page", "dispatch"}


def test_only_the_door_writes_to_the_users_folders():
    """The other files that write do so in the cache, or in a temporary folder."""
    calls = r"\b(replace_file|create_file|File::create|fs::(remove|rename|copy)\w*)\("
    writers = {f"{room}/{path.stem}" for room, path in sources() if re.search(calls, path.read_text())}
    assert {name for name in writers if not name.startswith(("support/", "compile/"))} == {
        "writing/door",
        *("writing/workspace", "formats/cph", "grade/judging", "grade/worker", "commands/run", "bundle/bundle"),
        *("suite/failures", "suite/generated", "suite/timing", "precompile/precompile"),
        *("dialect/classic", "dialect/liberties", "hints/hints", "submit/handover"),
    }


def test_input_is_pure():
    for _, path in sources(["input"]):
        assert not re.search(r'#include "(?!input/|include/|support/(bytes|error|text))', path.read_text()), path
