"""Shrinking reaches inputs that are small, valid and still failing."""

import re
from dataclasses import dataclass

import pytest

from support import ROOT, execute, program

WRONG = sorted(str(path.relative_to(ROOT)) for path in ROOT.glob("solutions/*/wrong_answer/*.cpp"))
REFERENCES = {"hdu1429": "brute_force", "popstar": "union_find"}


@pytest.mark.parametrize("seed", [1, 424200])
@pytest.mark.parametrize("source", WRONG)
def test_each_mistake_comes_back_in_two_cases_and_16_cells(repository, built, tmp_path, source, seed):
    problem = source.split("/")[1]
    text = repository.json("stress", source, "--seed", seed, "--save", tmp_path)["input"]
    headers = [case.split()[:3] for case in text.split("\n\n")]
    assert len(headers) <= 2
    assert sum(int(n) * int(m) for n, m, _ in headers) <= 16
    assert "marks_on_leaving" not in source or headers == [["2", "2", "1"]]
    assert execute(built(f"problems/{problem}/validate.cpp"), feed=text).returncode == 0
    right = built(f"solutions/{problem}/accepted/{REFERENCES[problem]}.cpp")
    assert execute(built(source), feed=text).stdout != execute(right, feed=text).stdout


@dataclass
class Shape:
    generate: str  # C++, with r(low, high) and put(value, separator).
    bug: str  # C++ that reads with get() or word(), calls need() on every rule, and sets `bug`.
    most_tokens: int
    pattern: str  # What the result has to match.


TOOLS = """
long r(long low, long high) { return low + rand() % (high - low + 1); }
void put(long value, char after = ' ') { printf("%ld%c", value, after); }
bool valid = true, bug = false;
void need(bool rule) { valid = valid && rule; }
long get(long low, long high) {
    long v = low;
    need(scanf("%ld", &v) == 1 && low <= v && v <= high);
    return valid ? v : low;
}
char text[999];
long word() { text[0] = 0; need(scanf("%998s", text) == 1); return strlen(text); }
"""
ARRAY = "long n = r(50, 100); put(n, '\\n'); for (int i = 0; i < n; ++i) put(r(1, 1000)); puts(\"\");"
THREE_LARGE = "int large = 0; for (long n = get(1, 100); n--;) large += get(1, 1000) > 900; bug |= large >= 3;"
OVERFLOW = "long sum = 0; for (long n = get(1, 100); n--;) sum += get(1, 1000000000); bug = sum > 2900000000;"
LETTERS = 'for (int i = 0; i < n; ++i) putchar("abc"[r(0, 2)]); puts("");'
TREE = """long n = get(1, 100), part[101], degree[101] = {};
    for (int i = 1; i <= n; ++i) part[i] = i;
    for (long m = EDGES; m--;) {
        long u = get(1, n), v = get(1, n), gone = part[u], kept = part[v];
        static bool joined[101][101];
        need(u != v && !joined[u][v]); joined[u][v] = joined[v][u] = true;
        for (int i = 1; i <= n; ++i) if (part[i] == gone) part[i] = kept;
        bug |= ++degree[u] >= 3; bug |= ++degree[v] >= 3;
    }
    for (int i = 1; i <= n; ++i) need(part[i] == part[1]);"""

SHAPES = {
    "array": Shape(ARRAY, THREE_LARGE, 4, r"3\n901 901 901\n"),
    "array_of_fixed_length": Shape(ARRAY.replace("r(50, 100)", "80"), THREE_LARGE, 4, r"3\n.*\n"),
    "one_number_a_line": Shape(
        ARRAY.replace("1000))", "1000), '\\n')").replace('puts("");', ""), THREE_LARGE, 4, "3\n.*"
    ),
    "sum_that_overflows": Shape(ARRAY.replace("1000", "1000000000"), OVERFLOW, 4, r"3\n.*"),
    "list_without_a_count": Shape(
        ARRAY.replace("put(n, '\\n');", ""),
        'int large = 0; for (int v; scanf("%d", &v) == 1;) large += v > 900; bug = large >= 3;',
        3,
        r"901 901 901\n",
    ),
    "two_arrays_and_a_bound": Shape(
        """long n = r(50, 100); put(n); put(r(1, n), '\\n');
        for (int i = 1; i <= 2 * n; ++i) put(r(-1000, 1000), i % n ? ' ' : '\\n');""",
        """long n = get(1, 100), a[100]; get(1, n);
        for (int i = 0; i < n; ++i) a[i] = get(-1000, 1000);
        for (int i = 0; i < n; ++i) bug |= get(-1000, 1000) + a[i] < -1200;""",
        4,
        r"1 1\n-\d+\n-\d+\n",
    ),
    "sorted_array": Shape(
        "long n = r(50, 100), v = 0; put(n, '\\n'); while (n--) put(v += r(1, 9), n ? ' ' : '\\n');",
        "long odd = 0, v = 0; for (long n = get(1, 100); n--;) odd += (v = get(v + 1, 999)) % 2; bug = odd >= 3;",
        4,
        r"3\n.*",
    ),
    "cases_until_a_zero": Shape(
        f'for (long t = r(2, 5); t--;) {{ {ARRAY} }} puts("0");',
        "for (long n, large; large = 0, n = get(0, 100); bug |= large >= 3) while (n--) large += get(1, 1000) > 900;",
        5,
        r"3\n.*\n0\n",
    ),
    "cases": Shape(
        f"long t = r(3, 9); put(t, '\\n'); while (t--) {{ {ARRAY} }}",
        f"for (long t = get(1, 9); t--;) {{ {THREE_LARGE} }}",
        5,
        r"1\n3\n.*\n",
    ),
    "grid": Shape(
        f"long h = r(8, 15), n = r(8, 15); put(h); put(n, '\\n'); while (h--) {{ {LETTERS} }}",
        'long h = get(1, 15), w = get(1, 15); while (h--) { need(word() == w); bug |= !!strstr(text, "cb"); }',
        3,
        r"1 2\ncb\n",
    ),
    "square_of_numbers": Shape(
        "long n = r(8, 15); put(n, '\\n'); for (int i = 1; i <= n * n; ++i) put(r(0, 99), i % n ? ' ' : '\\n');",
        "long n = get(1, 15); for (int i = 0; i < n * n; ++i) bug |= get(0, 99) > 90 && i / n != i % n;",
        5,
        r"2\n.*",
    ),
    "string": Shape(f"long n = r(50, 100); {LETTERS}", 'word(); bug = strstr(text, "cab");', 1, "cab\n"),
    "counted_string": Shape(
        f"long n = r(50, 100); put(n, '\\n'); {LETTERS}",
        'long n = get(1, 100); need(word() == n); bug = strstr(text, "cab");',
        2,
        "3\ncab\n",
    ),
    "queries": Shape(
        """long n = r(50, 100), q = r(50, 100); put(n); put(q, '\\n');
        for (int i = 0; i < n; ++i) put(r(1, 1000), i + 1 < n ? ' ' : '\\n');
        while (q--) { long l = r(1, n); put(l); put(r(l, n), '\\n'); }""",
        """long n = get(1, 100), q = get(1, 100), a[101];
        for (int i = 1; i <= n; ++i) a[i] = get(1, 1000);
        while (q--) { long l = get(1, n), r = get(l, n); bug |= a[l] > a[r] + 500; }""",
        6,
        r"2 1\n\d+ \d+\n1 2\n",
    ),
    "queries_of_two_kinds": Shape(
        """long q = r(50, 100); put(q, '\\n');
        while (q--) if (r(0, 1)) put(1), put(r(1, 500), '\\n'); else put(2, '\\n');""",
        """long last = 0;
        for (long q = get(1, 100); q--;) if (get(1, 2) == 1) last = get(1, 500); else bug |= last > 400;""",
        4,
        r"2\n1 401\n2\n",
    ),
    "permutation": Shape(
        """long n = r(50, 100), p[100]; put(n, '\\n');
        for (int i = 0; i < n; ++i) { long j = r(0, i); p[i] = p[j]; p[j] = i + 1; }
        for (int i = 0; i < n; ++i) put(p[i], i + 1 < n ? ' ' : '\\n');""",
        """long n = get(1, 100), seen[101] = {}, a = 0, b = 0;
        for (int i = 0; i < n; ++i) { long c = get(1, n); need(!seen[c]++); bug |= a > b && b > c; a = b; b = c; }""",
        4,
        r"3\n3 2 1\n",
    ),
    "tree": Shape(
        "long n = r(50, 100); put(n, '\\n'); for (int i = 2; i <= n; ++i) put(r(1, i - 1)), put(i, '\\n');",
        TREE.replace("EDGES", "n - 1"),
        7,
        r"4\n.*",
    ),
}


def shrunk(desk, generator, reader, *flags):
    """Stress a solution that is wrong exactly when `reader` sets `bug`, and prove the result valid and failing."""
    reading = reader + ' need(scanf("%998s", text) == EOF);'
    desk.write(
        {
            "gen.cpp": generator,
            "a.cpp": program(reading + 'printf("%d\\n", bug || !valid);', TOOLS),  # It also trips on invalid input.
            "brute.cpp": program('puts("0");'),
            "valid.cpp": program(reading + "return !valid;", TOOLS),
        }
    )
    report = desk.json("stress", "a.cpp", "--seed", "1", "--save", "found", "--shrink-for", "60", *flags)
    desk.write({"proof/1.in": report["input"], "proof/1.out": ""})
    assert desk.verdicts("valid.cpp", "proof") == {"1": "AC"}, report["input"]
    assert desk.write({"proof/1.out": "1\n"}).verdicts("a.cpp", "proof") == {"1": "AC"}
    return report


@pytest.mark.parametrize("validated", [False, True])
@pytest.mark.parametrize("name", SHAPES)
def test_plain_generator(desk, name, validated):
    shape = SHAPES[name]
    generator = program("srand(atoi(argv[1]));" + shape.generate, TOOLS)
    report = shrunk(desk, generator, shape.bug, *["--validator", "valid.cpp"] * validated)
    assert len(report["input"].split()) <= shape.most_tokens, report["input"]
    assert re.fullmatch(shape.pattern, report["input"], re.DOTALL)
    assert report["validated"] == validated
    assert validated or len((desk / report["saved_generated"]).read_text()) >= 50


@pytest.mark.parametrize(
    ("draws", "reader", "most_tokens"),
    [
        ("int n = gen.integer(1, 100); print(n); print(gen.array(n, 1, 1000));", THREE_LARGE, 4),
        ("int n = gen.integer(1, 100); print(n); print(gen.array(n, 1, 1000000000));", OVERFLOW, 4),
        ("int n = gen.integer(1, 100); print(n); print_lines(gen.tree(n));", TREE.replace("EDGES", "n - 1"), 7),
        (
            "int n = gen.integer(4, 60), m = n - 1 + gen.integer(0, 3); print(n, m);"
            "print_lines(gen.connected_graph(n, m));",
            TREE.replace("EDGES", "get(0, 999)"),
            8,
        ),
        (
            'int h = gen.integer(1, 15), w = gen.integer(1, 15); print(h, w); print_lines(gen.grid(h, w, "abc"));',
            SHAPES["grid"].bug,
            3,
        ),
    ],
    ids=["array", "overflow", "tree", "graph", "grid"],
)
def test_kit_generator_stays_valid_without_a_validator(desk, draws, reader, most_tokens):
    generator = program("using namespace kit; Gen gen(argc, argv);" + draws, '#include "kit/gen.hpp"')
    report = shrunk(desk, generator, reader)
    assert len(report["input"].split()) <= most_tokens, report["input"]
    assert report["validated"]
