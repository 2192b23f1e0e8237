"""The cache saves compiles, and never serves a stale or damaged program."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from support import ADD, ONE_TEST, SUBTRACT, Desk, is_running, program, wait_until

PRINT = 'printf("%d\\n", VALUE);'


@pytest.fixture
def own(tmp_path):
    """A desk with a cache of its own."""
    return Desk(tmp_path, tmp_path / ".cache").write(ONE_TEST)


def rewrite_unnoticed(path, text):
    """With the same size and the same modification time."""
    before = path.stat()
    path.write_text(text)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def test_unchanged_source_is_compiled_once(own):
    assert "compiling a.cpp" in own.write({"a.cpp": ADD}).run("test", "a.cpp").stderr
    assert own.write({"a.cpp": ADD}).run("test", "a.cpp").stderr == ""


def test_edit_that_keeps_size_and_time_counts(own):
    own.write({"a.cpp": ADD}).run("test", "a.cpp")
    rewrite_unnoticed(own / "a.cpp", SUBTRACT)
    assert own.verdicts("a.cpp") == {"1": "WA"}


@pytest.mark.parametrize(
    ("include", "flags"),
    [
        ('#include "outer.h"', []),
        ("#include <v.h>", ["--flags", "-I 'my lib'"]),
        ("#include <v.h>", ["--flags=-isystem 'my lib'"]),
        ('#define H "my lib/v.h"\n#include H', []),
        ("", ["--flags", "-include 'my lib/v.h'"]),
    ],
)
def test_edit_of_a_header_counts(own, include, flags):
    own.write({"a.cpp": program(PRINT, include), "outer.h": '#include "my lib/v.h"', "my lib/v.h": "#define VALUE 3"})
    assert own.verdicts("a.cpp", *flags) == {"1": "AC"}
    assert own.run("test", "a.cpp", *flags).stderr == ""
    rewrite_unnoticed(own / "my lib/v.h", "#define VALUE 4")
    assert own.verdicts("a.cpp", *flags) == {"1": "WA"}


@pytest.mark.parametrize(
    "use", ['#include "v.h"', '#if __has_include("w.h")\n#define VALUE 4\n#else\n#include <v.h>\n#endif']
)
def test_header_that_newly_appears_counts(own, use):
    own.write({"a.cpp": program(PRINT, use), "lib/v.h": "#define VALUE 3"})
    assert own.verdicts("a.cpp", "-I", "lib") == {"1": "AC"}
    assert own.write({"v.h": "#define VALUE 4", "w.h": ""}).verdicts("a.cpp", "-I", "lib") == {"1": "WA"}


def test_flags_standard_and_compiler_count(own):
    own.write({"a.cpp": program(PRINT), "cxx": '#!/bin/sh\nexec g++ -DVALUE=3 "$@"'})
    assert own.verdicts("a.cpp", "--flags", "-DVALUE=3") == {"1": "AC"}
    assert own.verdicts("a.cpp", "--flags", "-DVALUE=4") == {"1": "WA"}
    assert own.verdicts("a.cpp", env={"CXX": "./cxx"}) == {"1": "AC"}
    rewrite_unnoticed(own / "cxx", '#!/bin/sh\nexec g++ -DVALUE=4 "$@"')
    assert own.verdicts("a.cpp", "--cxx", "./cxx") == {"1": "WA"}
    own.write({"a.cpp": program(PRINT, "#define VALUE (__cplusplus == 201103L ? 3 : ONLINE_JUDGE)")})
    assert own.verdicts("a.cpp") == {"1": "WA"}
    assert own.verdicts("a.cpp", "--std", "c++11", "--cxx", "clang++") == {"1": "AC"}


def test_edit_during_the_compile_is_not_kept_under_the_old_key(own):
    editing = '#!/bin/sh\nif [ -f next ]; then mv next a.cpp; fi\nexec g++ "$@"'
    own.write({"a.cpp": ADD, "next": SUBTRACT, "cxx": editing}).run("test", "a.cpp", "--cxx", "./cxx", code=1)
    assert own.write({"a.cpp": ADD}).verdicts("a.cpp", "--cxx", "./cxx") == {"1": "AC"}


@pytest.mark.parametrize("name", ["program", "manifest", "resident"])
@pytest.mark.parametrize("damage", ["cut", "garble", "remove"])
def test_damaged_entry_is_made_again(own, name, damage):
    own.write({"a.cpp": ADD}).run("test", "a.cpp")
    (path,) = (own / ".cache").glob(f"*/{name}")
    data = path.read_bytes()
    path.write_bytes(data[: len(data) // 2] if damage == "cut" else data[::-1])
    if damage == "remove":
        path.unlink()
    assert "compiling" in own.run("test", "a.cpp").stderr


def test_kill_during_a_compile_leaves_a_working_cache(own):
    slow = '#!/bin/sh\ng++ "$@"\nif [ ! -f pid ]; then echo $$ > new; mv new pid; exec sleep 60; fi'
    own.write({"a.cpp": ADD, "cxx": slow, "tmp/.keep": ""})
    with own.start("test", "a.cpp", "--cxx", "./cxx", env={"TMPDIR": str(own / "tmp")}):
        wait_until((own / "pid").exists)
    wait_until(lambda: not is_running((own / "pid").read_text()))
    assert own.verdicts("a.cpp", "--cxx", "./cxx") == {"1": "AC"}


def test_judges_at_once_share_one_compile(own):
    own.write({"a.cpp": ADD})
    with ThreadPoolExecutor(6) as pool:
        runs = list(pool.map(lambda _: own.run("test", "a.cpp"), range(6)))
    assert sum("compiling" in run.stderr for run in runs) == 1


def test_cache_keeps_to_its_bound_and_spares_other_files(own):
    own.write({".cache/mine/notes": "keep", **{f"s{i}.cpp": ADD for i in range(8)}})
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda i: own.run("test", f"s{i}.cpp", env={"JUDGE_CACHE_MB": "2"}), range(7)))
    own.run("test", "s7.cpp", env={"JUDGE_CACHE_MB": "2"})
    assert sum(path.stat().st_size for path in (own / ".cache").rglob("*")) <= 2 << 20
    assert (own / ".cache/mine/notes").read_text() == "keep"
    assert own.run("test", "s7.cpp").stderr == ""


def test_cache_follows_xdg_cache_home(own):
    own.write({"a.cpp": ADD}).run("test", "a.cpp", env={"JUDGE_CACHE_DIR": "", "XDG_CACHE_HOME": str(own / ".xdg")})
    assert list((own / ".xdg/judge").glob("*/program"))


@pytest.mark.parametrize(
    ("body", "limit", "words"),
    [("sleep 60", "300ms", "timed out"), ("/usr/bin/python3 -c 'b = b\"x\" * (5 << 29)'", "60", "out of memory")],
)
def test_runaway_compiler_is_stopped_with_a_message(own, body, limit, words):
    own.write({"a.cpp": ADD, "cxx": f"#!/bin/sh\n{body}\n"})
    report = own.json("test", "a.cpp", "--cxx", "./cxx", "--compile-time-limit", limit)
    assert report["verdict"] == "CE"
    assert words in report["message"]


def test_missing_compiler_is_not_the_solutions_fault(own):
    assert "cannot find no-such++" in own.write({"a.cpp": ADD}).error("test", "a.cpp", "--cxx", "no-such++")


@pytest.mark.parametrize(
    ("start", "body"),
    [
        ("#include <bits/stdc++.h>\n", ""),
        ("#define NDEBUG\n", "assert(false);"),
        ("#define _GLIBCXX_DEBUG\n", "static_assert(sizeof(std::vector<int>) > 3 * sizeof(int*));"),
    ],
    ids=["twice", "NDEBUG", "_GLIBCXX_DEBUG"],
)
def test_precompiled_header_changes_no_meaning(desk, start, body):
    source = f'{start}#include <bits/stdc++.h>\nint main() {{ {body} std::cout << "3\\n"; }}'
    assert desk.write({"a.cpp": source, **ONE_TEST}).verdicts("a.cpp") == {"1": "AC"}


def test_globals_named_like_system_calls_do_no_harm(desk):
    source = "#include <cstdio>\nint kill[9], fork, poll, dup2, chdir, wait4, prctl, recvmsg;\n"
    source += 'int main() { int n; scanf("%d", &n); printf("%d\\n", n + kill[n % 9] + fork++ + poll++); }'
    desk.write({"a.cpp": source, "brute": "#!/bin/sh\ncat", "gen": "#!/bin/sh\necho $1"})
    done = desk.run("stress", "a.cpp", "--runs", "30")
    assert "no failure in 30 runs" in done.stdout
    assert "warning" not in done.stderr
