"""A verdict that could leave the user guessing names its likely cause, and the flag for it."""

import zipfile

import pytest

from support import ADD, CAT, ONE_TEST, program

FILES = ADD.replace("alarm(60);", 'freopen("sum.in", "r", stdin); freopen("sum.out", "w", stdout);')


def test_solution_that_writes_a_file_is_wrong_and_is_told_why(desk):
    (test,) = desk.write({"a.cpp": FILES, **ONE_TEST}).json("test", "a.cpp")["tests"]
    assert test["verdict"] == "WA"
    assert all(word in test["hint"] for word in ("sum.out", "--input-file", "--output-file"))
    assert test["hint"] in desk.run("test", "a.cpp", code=1).stdout


@pytest.mark.parametrize(
    ("output", "answer", "flag"),
    [
        ("Yes\nno", "YES\nNO", "--ignore-case"),
        ("Yes\nno", "YES\nYES", None),
        ("0.333333 7", "0.3333333333 7", "--tolerance 1e-6"),
        ("0.50", "0.5", "--tolerance 1e-9"),
        ("0.333333 8", "0.3333333333 7", None),
        ("0.34", "0.33", None),
        ("1000000008", "1000000007", None),
    ],
)
def test_near_miss_names_the_flag_that_would_accept_it(desk, output, answer, flag):
    (test,) = desk.write({"a.cpp": CAT, "1.in": output, "1.out": answer}).json("test", "a.cpp")["tests"]
    assert test["verdict"] == "WA"
    assert test["hint"].endswith(flag) if flag else "hint" not in test
    assert not flag or desk.verdicts("a.cpp", *flag.split()) == {"1": "AC"}


@pytest.mark.parametrize(("output", "noted"), [("1000000008", True), ("1000000007.0000001", False)])
def test_integer_that_passes_only_by_the_tolerance_is_noted(desk, output, noted):
    desk.write({"a.cpp": CAT, "1.in": output, "1.out": "1000000007"})
    assert ("only through the tolerance" in desk.run("test", "a.cpp", "--tolerance", "1e-6").stdout) == noted


@pytest.mark.parametrize(
    ("code", "is_old"),
    [
        ("#include <iostream>\nusing namespace std;\nint next[5];\nint main() { return next[0]; }", True),
        ("#include <iostream>\nusing namespace std;\nint size;\nint main() { return size; }", True),
        ("#include <cstdio>\nint main() { char s[9]; gets(s); }", True),
        ("int main() { int concept = 0; return concept; }", True),
        ("int main() { return 1 + nullptr; }", False),
    ],
)
def test_compile_error_names_the_dialect_only_for_old_code(desk, code, is_old):
    report = desk.write({"a.cpp": code, **ONE_TEST}).json("test", "a.cpp")
    assert report["verdict"] == "CE"
    assert report["hint"].endswith("--dialect classic") if is_old else "hint" not in report


@pytest.mark.parametrize(("name", "text"), [("a.cpp", ADD), ("a.py", "print(3)")], ids=["C++", "Python"])
def test_utf16_source_is_named(desk, name, text):
    assert "saved as UTF-16" in desk.write({name: text.encode("utf-16"), **ONE_TEST}).run("test", name, code=1).stdout


def test_zip_is_named_wherever_it_stands_for_a_test(desk):
    with zipfile.ZipFile(desk / "tests.zip", "w") as archive:
        archive.writestr("1.in", "1 2\n")
    desk.write({"a.cpp": ADD})
    assert "tests.zip is an archive" in desk.error("test", "a.cpp")
    assert "tests.zip is an archive" in desk.error("test", "a.cpp", "tests.zip")
    desk.write({"1.in": (desk / "tests.zip").read_bytes(), "1.out": "3\n"})
    assert "zip archive" in desk.json("test", "a.cpp")["tests"][0]["hint"]


def test_warnings_that_were_asked_for_are_shown_on_a_pass(desk):
    desk.write({"a.cpp": "#warning always\n" + ADD.replace("long a", "int idle; long a"), **ONE_TEST})
    assert "warning" not in desk.run("test", "a.cpp").stdout
    for _ in range(2):
        assert "unused variable" in desk.run("test", "a.cpp", "--flags", "-Wall").stdout


@pytest.mark.parametrize(("include", "flags"), [("<tree.h>", ["-I", "lib"]), ('"lib/tree.h"', []), ('"lib/a.cpp"', [])])
def test_crash_inside_a_library_is_blamed_on_the_call(desk, include, flags):
    library = "#include <cassert>\ninline void set(int at) {\nassert(at > 5);\n}\n"
    source = f"#include {include}\nint main(int argc, char**) {{\n\nset(argc);\n}}"
    desk.write({"a.cpp": source, "lib/tree.h": library, "lib/a.cpp": library, **ONE_TEST})
    found = desk.json("test", "a.cpp", *flags)["tests"][0]["diagnosis"]
    assert (found["file"], found["line"]) == (str(desk / "a.cpp"), 4)


def test_text_that_is_cut_short_is_marked(desk):
    desk.write({"a.cpp": program('for (int i = 0; i < 9999; ++i) puts("1"); return 1;'), "1.in": "7 " * 5000})
    assert desk.json("test", "a.cpp")["tests"][0]["output_truncated"]
    shown = desk.run("test", "a.cpp", code=1).stdout
    assert "output (the start of 19.5 KB)" in shown
    assert "input (9.8 KB, not shown)" in shown
