"""Small Kattis and Polygon packages of one problem: add two numbers."""

RIGHT = "print(sum(map(int, input().split())))\n"
SMALL_ONLY = "print(sum(map(int, input().split())) % 100)\n"
WRONG = "print(-1)\n"
CRASH = "raise SystemExit(3)\n"
SLOW = "import time\nwhile time.process_time() < 20: pass\n"


def pairs(folder, **sums):
    """A test of each name, whose input is that number and 1."""
    files = {f"{folder}/{name}.in": f"{number} 1\n" for name, number in sums.items()}
    return files | {f"{folder}/{name}.ans": f"{number + 1}\n" for name, number in sums.items()}


def kattis(desk, yaml="", files=None, name="p"):
    usual = {"problem.yaml": yaml, "submissions/accepted/right.py": RIGHT, **pairs("data/sample", one=1)}
    if not any(path.startswith("data/secret/") and path.endswith(".in") for path in files or {}):
        usual |= pairs("data/secret", large=500)
    return desk.write({f"{name}/{path}": text for path, text in (usual | (files or {})).items()})


CHECKER = """import sys
found, wanted = (open(path).read().split() for path in sys.argv[2:4])
sys.exit(0 if found == wanted else 1)
"""
PROBLEM_XML = """<?xml version="1.0" encoding="utf-8"?>
<problem>
  <names><name language="english" value="A &amp; B"/></names>
  <judging input-file="" output-file="">
    <testset name="tests">
      <time-limit>500</time-limit>
      <memory-limit>268435456</memory-limit>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests>{tests}</tests>
      <groups>{groups}</groups>
    </testset>
  </judging>
  <files><executables><executable><source path="files/gen.py" type="python.3"/></executable></executables></files>
  <assets>
    <checker><source path="files/check.py" type="python.3"/></checker>
    <solutions>{solutions}</solutions>
  </assets>
</problem>
"""


def polygon(desk, tests='<test method="manual"/><test cmd="gen 500 1"/>', groups="", **solutions):
    """A standard package: only the first input is stored, and no answer. Each keyword is a solution's tag."""
    solutions = {"main": RIGHT, **solutions}
    listed = "".join(
        f'<solution tag="{tag.replace("_", "-")}"><source path="solutions/{tag}.py" type="python.3"/></solution>'
        for tag in solutions
    )
    files = {
        "problem.xml": PROBLEM_XML.format(tests=tests, groups=groups, solutions=listed).replace("\n", "\r\n"),
        "files/gen.py": "import sys; print(*sys.argv[1:])\n",
        "files/check.py": CHECKER,
        "tests/01": "1 1\r\n",
        **{f"solutions/{tag}.py": text for tag, text in solutions.items()},
    }
    return desk.write({f"p/{path}": text for path, text in files.items()})
