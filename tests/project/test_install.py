"""Packages, a fresh clone, and the commands that the manual prints."""

import json
import os
import re
import shutil
import subprocess

import pytest

from support import ADD, ADD_AGAIN, BUILD, JUDGE, ONE_TEST, ROOT, SPIN, SUBTRACT, Desk, execute, program

RUNTIME = {"c", "m", "stdc++", "gcc_s", "asan", "ubsan"}
GENERATOR = """#include "kit/gen.hpp"
int main(int argc, char** argv) { kit::print(kit::Gen(argc, argv).array(2, 0, 99)); }
"""


def assert_works_when_moved(prefix, desk):
    moved = prefix.rename(desk / "moved here")
    assert not [path for path in moved.rglob("*") if path.is_symlink()]
    assert (moved / "include/kit/gen.hpp").is_file()
    assert ".symtab" not in execute("readelf", "--sections", moved / "bin/judge").stdout
    assert (moved / "share/bash-completion/completions/judge").is_file()
    (desk / "link").symlink_to(moved / "bin/judge")
    assert_works(desk)


def assert_works(desk):
    (desk / "kit").mkdir()
    kit = Desk(desk / "kit", desk / "own cache", desk / "link")
    kit.run("new", "sum")
    kit.write(
        {
            f"problems/sum/{name}.cpp": text
            for name, text in (("solution", ADD), ("brute", ADD_AGAIN), ("gen", GENERATOR))
        }
    )
    kit.write({f"testdata/sum/{name}": text for name, text in ONE_TEST.items()})
    assert kit.verdicts("sum") == {"1": "AC"}
    assert kit.json("stress", "sum", "--runs", "20")["verdict"] == "AC"
    assert kit.json("check")["ok"]


def test_one_file_is_enough_and_mends_what_it_unpacked(desk):
    assert set(re.findall(r"NEEDED +lib([\w+]+)", execute("objdump", "-p", JUDGE).stdout)) <= RUNTIME
    shutil.copy(JUDGE, desk / "link")
    assert_works(desk)
    unpacked = [path for path in (desk / "own cache").glob("judge-*/**/*") if path.is_file()]
    assert {path.name for path in unpacked} >= {"launcher", "gen.hpp"}
    for path in unpacked:
        path.write_text("damaged")
    assert Desk(desk / "kit", desk / "own cache", desk / "link").json("stress", "sum", "--runs", "20")["runs"] == 20


def test_a_ready_program_needs_no_cache(desk):
    desk.write({"a.sh": "#!/bin/sh\necho 3", **ONE_TEST})
    assert desk.verdicts("./a.sh", env={"JUDGE_CACHE_DIR": "1.in/cache"}) == {"1": "AC"}


def files_of_compiler(desk):
    """Those that g++ runs or reads to build a.cpp."""
    tools = [shutil.which(name) for name in ("g++", "as", "ld")]
    tools += [execute("g++", f"-print-prog-name={name}").stdout.strip() for name in ("cc1plus", "collect2")]
    built = execute("g++", "-O2", "-v", "-MD", "-Wl,--verbose", "a.cpp", "-o", "a", cwd=desk.folder)
    said = (desk / "a.d").read_text() + built.stdout + built.stderr + execute("ldd", *tools, desk / "a").stdout
    return {path for path in [*tools, *re.findall(r"/(?:usr|lib)[\w./+-]+", said)] if os.path.isfile(path)}


def test_the_static_judge_works_in_a_chroot_with_only_a_compiler(desk):
    """There is no /proc, /dev or shell."""
    enter = ["unshare", "--map-root-user", "chroot", desk / "root"]
    if execute(*enter[:2], "true").returncode != 0:
        pytest.skip("a chroot needs a user namespace")
    if "asan" in execute("objdump", "-p", JUDGE).stdout:
        pytest.skip("a sanitized judge cannot be static")
    for path in files_of_compiler(desk.write({"a.cpp": ADD})):
        os.makedirs(os.path.dirname(f"{desk / 'root'}{path}"), exist_ok=True)
        shutil.copy(path, f"{desk / 'root'}{path}")
    shutil.copy(BUILD / "static/bin/judge", desk / "root")
    check = program('char s[9]; fgets(s, 9, fopen(argv[2], "r")); return atoi(s) != 3;')
    files = {"a.cpp": ADD, "wa.cpp": SUBTRACT, "tle.cpp": program(SPIN), "c.cpp": check, "tmp/.keep": ""}
    desk.write(
        {f"root/{name}": text for name, text in {**files, "t/1.in": "1 2".encode("utf-16"), "t/1.out": "3"}.items()}
    )

    def verdict(*arguments):
        done = execute(*enter, "/judge", *arguments, "--json", env={"PATH": "/usr/bin:/usr/sbin", "HOME": "/"})
        return json.loads(done.stdout).get("verdict", done.stdout)

    sources = ("a.cpp", "wa.cpp", "tle.cpp")
    assert [verdict("test", name, "t", "-t", "0.3", "--checker", "c.cpp") for name in sources] == ["AC", "WA", "TLE"]
    assert verdict("stress", "wa.cpp", "--brute", "a.cpp", "--input", "a b") == "WA"


@pytest.mark.xdist_group("cpack")
@pytest.mark.parametrize("kind", ["DEB", "TGZ"])
def test_package_holds_a_judge_that_works_anywhere(desk, kind):
    subprocess.run(["cpack", "-G", kind, "--config", BUILD / "CPackConfig.cmake", "-B", desk / "out"], check=True)
    (package,) = (desk / "out").glob("judge-kit*")
    (desk / "unpacked").mkdir()
    if kind == "DEB":
        assert "g++" in execute("dpkg-deb", "--field", package, "Depends").stdout
        subprocess.run(["dpkg-deb", "--extract", package, desk / "unpacked"], check=True)
    else:
        subprocess.run(["tar", "-xf", package, "-C", desk / "unpacked"], check=True)
    (prefix,) = (desk / "unpacked").iterdir()
    assert_works_when_moved(prefix, desk)


def test_what_is_installed_is_optimised_throughout(desk):
    """A cmake that only configures stands in for the real one."""
    real = shutil.which("cmake")
    desk.write({"bin/cmake": f'#!/bin/sh\ncase $1 in --build | --install) echo "$@";; *) exec {real} "$@";; esac'})
    env = {**desk.env, "PATH": f"{desk / 'bin'}:{os.environ['PATH']}"}
    done = shell(f"make install BUILD='{BUILD}' RELEASE='{desk / 'release'}'", ROOT, env)
    assert f"--install {desk / 'release'} " in done.stdout, done.stderr
    commands = [entry["command"] for entry in json.loads((desk / "release/compile_commands.json").read_text())]
    assert {flag for command in commands for flag in re.findall(r" (-O\w*)", command)} == {"-O2"}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.DOTALL | re.MULTILINE)


def shell(command, folder, env):
    return subprocess.run(
        ["bash", "-c", command], cwd=folder, env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True
    )


def assert_transcripts_are_real(page, folder, env, which=slice(None)):
    """Each `$` command prints the lines below it, but for times, memory and rates."""

    def steady(text):
        return [" ".join(re.sub(r"[\d.]+ (ms|MB|a second)", "", line).split()) for line in text.splitlines()]

    sessions = re.split(r"^\$ ", "".join(blocks(page, "console")[which]), flags=re.MULTILINE)[1:]
    assert sessions
    for command, _, shown in (session.partition("\n") for session in sessions):
        done = shell(command, folder, env)
        printed = iter(steady(done.stdout))
        assert all(line in printed for line in steady(shown) if line != "..."), done.stdout + done.stderr


@pytest.mark.xdist_group("cpack")
def test_readme_works_in_a_copy_and_the_install_outlives_it(desk):
    """The copy borrows the build that is under test; .ci/run is what builds a fresh clone."""
    clone = desk / "clone"
    shutil.copytree(ROOT, clone, ignore=shutil.ignore_patterns(".git", "build", "build-*"))
    (clone / "build").symlink_to(BUILD)
    env = {
        **{name: value for name, value in desk.env.items() if not name.startswith("PYTEST_")},
        "HOME": str(desk / "home"),
        "PATH": f"{desk / 'home/.local/bin'}:{os.environ['PATH']}",
        "PYTEST_ADDOPTS": f"-k test_version_and_missing_command --basetemp {desk / 'inner'}",  # Not this test again.
    }
    for command in "".join(blocks("README.md", "sh")).splitlines():
        done = shell(command.replace("make ", f"make -C '{ROOT}' BUILD='{BUILD}' RELEASE='{BUILD}' "), clone, env)
        assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"
    passed_on = f"$(MAKE) -s -C '{ROOT}' BUILD='{BUILD}' $@ > again 2>&1; cat again"
    (clone / "Makefile").write_text(f"check route:\n\t@{passed_on}\n")
    assert_transcripts_are_real("problems/hdu1429/README.md", clone, env)
    assert_transcripts_are_real("README.md", clone, env, slice(1))

    again = (clone / "again").read_text()  # The README's second `make check`.
    assert "every promise kept" in again
    assert not re.search("compiling|generating|Building|Linking", again)
    shutil.rmtree(clone)
    assert_works_when_moved(desk / "home/.local", desk)


def test_chinese_page_leads_from_a_wrong_answer_to_the_submit_box(desk):
    assert "(docs/zh.md)" in "".join((ROOT / "README.md").read_text().splitlines()[:10])
    for folder in ("problems", "solutions", "testdata"):
        shutil.copytree(ROOT / folder, desk / folder)
    shutil.copytree(ROOT / "docs/pages", desk / "docs/pages")
    desk.write({"bin/wl-copy": "#!/bin/sh\ncat > pasted"})  # The first that is tried, so no real clipboard is.
    env = {**desk.env, "PATH": f"{desk / 'bin'}:{JUDGE.parent}:{os.environ['PATH']}"}
    assert_transcripts_are_real("docs/zh.md", desk.folder, env)
    assert (desk / "pasted").read_text() == (desk / "my.cpp").read_text()

    test, stress, submit = blocks("docs/zh.md", "text")[0].splitlines()
    shutil.copy(desk / "solutions/hdu1429/wrong_answer/arrives_at_t.cpp", desk / "my.cpp")
    assert [shell(line, desk.folder, env).returncode for line in (test, stress, submit)] == [1, 1, 1]
    shutil.copy(desk / "solutions/hdu1429/accepted/key_flags_bfs.cpp", desk / "my.cpp")
    assert [shell(line, desk.folder, env).returncode for line in (test, stress + " --runs 99", submit)] == [0, 0, 0]


def test_readme_leads_from_a_page_to_a_counterexample(desk):
    desk.write({"page.txt": blocks("README.md", "text")[0], "a.cpp": blocks("README.md", "cpp")[0]})
    path = {"PATH": f"{JUDGE.parent}:{os.environ['PATH']}"}
    assert_transcripts_are_real("README.md", desk.folder, {**desk.env, **path}, slice(1, None))


@pytest.mark.parametrize("page", ["contest", "judging", "checkers", "stress", "classic", "class"])
def test_page_leads_to_what_it_shows(desk, page):
    sources = blocks(f"docs/{page}.md", "(?:cpp|python)")
    desk.write({re.match(r"(?://|#) (\S+):", text)[1]: text for text in sources})
    if page == "stress":
        desk.write({"tests/1.in": "3\n1 3\n2 5\n3 6\n", "tests/1.out": "2\n"})
    path = {"PATH": f"{JUDGE.parent}:{os.environ['PATH']}"}
    assert_transcripts_are_real(f"docs/{page}.md", desk.folder, {**desk.env, **path})
