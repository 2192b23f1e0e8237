"""Packages, a fresh clone, and the commands that the manual prints."""

import os
import re
import shutil
import subprocess

import pytest

from support import ADD, BUILD, JUDGE, ONE_TEST, ROOT, Desk, execute

GENERATOR = """#include "kit/gen.hpp"
int main(int argc, char** argv) { kit::print(kit::Gen(argc, argv).array(2, 0, 99)); }
"""


def assert_works_when_moved(prefix, desk):
    moved = prefix.rename(desk / "moved here")
    assert not [path for path in moved.rglob("*") if path.is_symlink()]
    assert (moved / "include/kit/gen.hpp").is_file()
    assert (moved / "share/bash-completion/completions/judge").is_file()
    (desk / "kit").mkdir()
    (desk / "link").symlink_to(moved / "bin/judge")
    kit = Desk(desk / "kit", desk / "own cache", desk / "link")
    kit.run("new", "sum")
    kit.write(
        {f"problems/sum/{name}.cpp": text for name, text in (("solution", ADD), ("brute", ADD), ("gen", GENERATOR))}
    )
    kit.write({f"testdata/sum/{name}": text for name, text in ONE_TEST.items()})
    assert kit.verdicts("sum") == {"1": "AC"}
    assert kit.json("stress", "sum", "--runs", "20")["verdict"] == "AC"
    assert kit.json("check")["ok"]


@pytest.mark.xdist_group("cpack")
@pytest.mark.parametrize("kind", ["DEB", "TGZ"])
def test_package_holds_a_judge_that_works_anywhere(desk, kind):
    subprocess.run(["cpack", "-G", kind, "--config", BUILD / "CPackConfig.cmake", "-B", desk / "out"], check=True)
    (package,) = (desk / "out").glob("judge-kit*")
    (desk / "unpacked").mkdir()
    if kind == "DEB":
        assert "libcpp-httplib" in execute("dpkg-deb", "--field", package, "Depends").stdout
        subprocess.run(["dpkg-deb", "--extract", package, desk / "unpacked"], check=True)
    else:
        subprocess.run(["tar", "-xf", package, "-C", desk / "unpacked"], check=True)
    (prefix,) = (desk / "unpacked").iterdir()
    assert_works_when_moved(prefix, desk)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.DOTALL | re.MULTILINE)


def shell(command, folder, env):
    return subprocess.run(
        ["bash", "-c", command], cwd=folder, env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True
    )


def assert_transcripts_are_real(page, folder, env):
    """Each `$` command prints the lines below it, but for times, memory and rates."""

    def steady(text):
        return [" ".join(re.sub(r"[\d.]+ (ms|MB|a second)", "", line).split()) for line in text.splitlines()]

    sessions = re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.MULTILINE)[1:]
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
        done = shell(command.replace("make ", f"make -C '{ROOT}' BUILD='{BUILD}' "), clone, env)
        assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"
    (clone / "Makefile").write_text(f"check route:\n\t@$(MAKE) -s -C '{ROOT}' BUILD='{BUILD}' $@\n")
    assert_transcripts_are_real("problems/hdu1429/README.md", clone, env)
    assert_transcripts_are_real("README.md", clone, env)

    again = shell(f"make check BUILD='{BUILD}'", ROOT, env)
    assert "every promise kept" in again.stdout
    assert not re.search("compiling|generating|Building|Linking", again.stdout + again.stderr)
    shutil.rmtree(clone)
    assert_works_when_moved(desk / "home/.local", desk)


@pytest.mark.parametrize("page", ["contest", "judging", "checkers", "stress"])
def test_page_leads_to_what_it_shows(desk, page):
    sources = blocks(f"docs/{page}.md", "(?:cpp|python)")
    desk.write({re.match(r"(?://|#) (\S+):", text)[1]: text for text in sources})
    if page == "stress":
        desk.write({"tests/1.in": "3\n1 3\n2 5\n3 6\n", "tests/1.out": "2\n"})
    path = {"PATH": f"{JUDGE.parent}:{os.environ['PATH']}"}
    assert_transcripts_are_real(f"docs/{page}.md", desk.folder, {**desk.env, **path})
