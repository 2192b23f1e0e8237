"""A hunt uses what is at hand: stored tests, samples and validators. It says so when it has only guesses."""

import shlex

import pytest

from support import SPIN, program, solution, with_tools

TOTAL = "for (long v : list(get())) out += v;"
VALIDATOR = with_tools(
    "long n = get(); if (argc < 2 || n < 1 || n > atol(argv[1])) return 43;"
    "for (long v : list(n)) if (v < 1 || v > 1000000) return 43; return getchar() == 10 && getchar() < 0 ? 42 : 43;"
)


def array_test(name, values, ending="ans"):
    return {f"{name}.in": f"{len(values)}\n{' '.join(map(str, values))}\n", f"{name}.{ending}": f"{sum(values)}\n"}


def package(desk, bug, tests):
    files = {
        "problem.yaml": "name: Total",
        ".timelimit": "2",
        "input_validators/valid.cpp": VALIDATOR,
        "submissions/accepted/right.cpp": solution(TOTAL),
        "data/sample/testdata.yaml": "input_validator_flags: '3'",
        "data/secret/g1/testdata.yaml": "input_validator_flags: '2'",
        "data/secret/g2/testdata.yaml": "input_validator_flags: '300000'",
        **array_test("data/sample/1", [5, 9, 2]),
        **array_test("data/secret/g1/1", [4, 4]),
        **array_test("data/secret/g2/1", [7, 1, 3, 8]),
        **tests,
    }
    return desk.write({"a.cpp": solution(bug), **{f"p/{name}": text for name, text in files.items()}})


def test_stored_test_of_megabytes_is_shrunk(desk):
    values = [100_000 + i * 7919 % 500_000 for i in range(300_000)]
    values[123_456] = 777_777
    bug = "for (long v : list(get())) out += v == 777777 ? 0 : v;"
    package(desk, bug, array_test("data/secret/g2/big", values))
    report = desk.json("stress", "a.cpp", "--problem", "p", "--shrink-for", "60")
    assert (report["test"], report["input"], report["suspect"]) == ("secret/g2/big", "1\n777777\n", False)


def test_smallest_failing_stored_test_comes_first(desk):
    package(desk, TOTAL + "out += out > 17;", array_test("data/secret/g2/0", [50] * 40))
    assert desk.json("stress", "a.cpp", "--problem", "p", "--shrink-for", "1ms")["test"] == "secret/g2/1"


def test_new_inputs_are_validated_with_the_packages_flags(desk):
    package(desk, "auto a = list(get()); for (long v : a) out += v; out += a.size() == 6;", {})
    report = desk.json("stress", "a.cpp", "--problem", "p", "--seed", "0", "--runs", "500")
    assert (report["input"], report["validated"], report["stored_tests"]) == ("6\n1 1 1 1 1 1\n", True, 3)
    desk.run("gen", "a.cpp", "--problem", "p", "--input", "n; a[n] | 5<=n<=9; a<=9", "--out", "made")


def test_stored_test_beyond_the_description_is_left_out_and_named(desk):
    desk.write({"a.cpp": solution(TOTAL + "out %= 100;"), "brute.cpp": solution(TOTAL)})
    desk.write(array_test("1", [99, 99], "out"))
    report = desk.json("stress", "a.cpp", "--input", "n; a[n] | n,a<=9", "--runs", "30")
    assert report["unchecked"] == ["passed over 1 stored test that the description does not allow"]


def test_test_from_an_earlier_hunt_is_not_forgotten(desk):
    desk.write({"a.cpp": solution(TOTAL + "out += out == 123456;"), "brute.cpp": solution(TOTAL)})
    desk.write(array_test("a-stress-7", [123456], "out"))
    assert desk.json("stress", "a.cpp", "--input", "n; a[n]", "--runs", "20")["input"] == "1\n123456\n"


@pytest.mark.parametrize("flags", [(), ("--input", "a b | a,b<=999999")])
def test_changed_samples_stand_in_where_few_inputs_are_legal(desk, flags):
    desk.write({"a.cpp": solution("out = get(); out += std::min(get(), 5005L);")})
    desk.write({"brute.cpp": solution("out = get() + get();"), "1.in": "7007 2002\n", "2.in": "13013 4004\n"})
    desk.write({"valid.cpp": with_tools("return get() % 1001 != 0 || get() % 1001 != 0;")})
    report = desk.json("stress", "a.cpp", "--validator", "valid.cpp", "--seed", "1", "--runs", "3000", *flags)
    a, b = map(int, report["input"].split())
    assert (a % 1001, b % 1001, b > 5005, report["suspect"]) == (0, 0, True, False)


def test_reference_exits_with_43_on_an_illegal_input(desk):
    desk.write({"a.cpp": solution("out = get() / 3 * 3;")})
    desk.write({"brute.cpp": solution("out = get(); if (out % 3) return 43;")})
    report = desk.json("stress", "a.cpp", "--input", "n", "--seed", "0", "--runs", "100")
    assert (report["verdict"], report["distinct_inputs"] > 90) == ("AC", True)
    for path in desk.run("gen", "a.cpp", "--input", "n", "--count", "10", "--out", "made").stdout.split():
        assert int((desk / path).read_text()) % 3 == 0
    desk.write({"gen.cpp": program("puts(argv[1]);")})
    assert desk.json("stress", "a.cpp", "--seed", "0", "--runs", "30")["distinct_inputs"] == 10
    message = desk.write({"brute.cpp": program("return 43;")}).error("stress", "a.cpp", "--runs", "30")
    assert "nothing was checked" in message


def test_no_input_is_run_twice_and_larger_ones_follow(desk):
    log = f'out = get(); FILE* log = fopen("{desk / "log"}", "a"); fprintf(log, "%ld\\n", out); fclose(log);'
    desk.write({"a.cpp": solution(log), "brute.cpp": solution("out = get();")})
    report = desk.json("stress", "a.cpp", "--input", "n | n<=1e12", "--seed", "0", "--runs", "400")
    inputs = (desk / "log").read_text().split()
    assert len(inputs) == len(set(inputs)) == report["distinct_inputs"] == 400
    assert desk.json("stress", "a.cpp", "--input", "n | n<=7", "--for", "50")["distinct_inputs"] == 7


def test_same_failure_at_any_job_count_though_inputs_repeat(desk):
    desk.write({"a.cpp": solution(TOTAL + "out += out == 41;"), "brute.cpp": solution(TOTAL)})
    desk.write(array_test("1", [2, 1, 2], "out"))
    flags = ("--input", "n; a[n] | n<=30; a<=2", "--seed", "0", "--runs", "5000", "--shrink-for", "1ms")
    reports = [desk.json("stress", "a.cpp", *flags, "-j", jobs, "--save", f"s{jobs}") for jobs in (1, 5)]
    assert len({(report["verdict"], report["seed"], report["original_bytes"]) for report in reports}) == 1


def test_long_input_keeps_one_sign_for_long(desk):
    first_below_0 = "long n = get(), s = 0; for (long i = 1; i <= LAST && !out; ++i) if ((s += get()) < 0) out = i;"
    desk.write({"a.cpp": solution(first_below_0.replace("LAST", "std::min(n, 30000L)"))})
    desk.write({"brute.cpp": solution(first_below_0.replace("LAST", "n"))})
    flags = ("--input", "n; a[n] | n<=1e5; -50<=a<=50", "--seed", "0", "--for", "60", "--shrink-for", "1ms")
    assert int(desk.json("stress", "a.cpp", *flags)["expected"]) > 30000


def test_guessed_input_on_which_the_reference_hangs_is_passed_over(desk):
    place = "long n = get(), x = get(); auto a = list(n); out = std::find(a.begin(), a.end() - BUG, x) - a.begin();"
    desk.write({"a.cpp": solution(place.replace("BUG", "2"))})
    desk.write({"brute.cpp": solution(place.replace("BUG", "0") + f"if (out == n) {SPIN}")})
    desk.write({"1.in": "5 40\n17 40 23 11 62\n", "2.in": "4 75\n31 12 75 58\n"})
    tokens = desk.json("stress", "a.cpp", "--seed", "1", "--runs", "300", "--shrink-for", "1")["input"].split()
    assert tokens[1] == tokens[-1]


def test_checker_that_fails_is_shown_with_its_input(desk):
    desk.write({"a.cpp": solution("out = get();"), "brute.cpp": solution("out = get() + 1;"), "c": "#!/bin/sh\nexit 9"})
    message = desk.error("stress", "a.cpp", "--checker", "c", "--input", "n | n=41")
    assert "the input:\n  41\n  the reference's answer:\n  42" in message


def test_suspect_is_called_so_everywhere(desk):
    desk.write({"a.cpp": solution(TOTAL + "out += out == 20;"), "brute.cpp": solution(TOTAL)})
    desk.write(array_test("1", [5, 9, 2], "out"))
    shown = desk.run("stress", "a.cpp", "--seed", "0", code=1).stdout
    assert shown.startswith("suspect WA at seed")
    assert "\ncheck   whether the input keeps the statement's bounds" in shown
    report = desk.json("stress", "a.cpp", "--seed", "0")
    assert (report["suspect"], report["saved"].endswith("-suspect.in")) == (True, True)
    assert "-suspect.in is a suspect: only a guess" in desk.run("test", "a.cpp", code=1).stdout
    assert "suspect" in desk.json(*shlex.split(report["replay"])[1:])["unchecked"][0]
    assert not desk.json("stress", "a.cpp", "--input", "n; a[n] | a<=9", "--seed", "0")["suspect"]


def test_suspect_stays_as_near_to_the_samples_as_the_bug_allows(desk):
    desk.write({"a.cpp": solution("for (long v : list(get())) out += v > 500 ? 0 : v;"), "brute.cpp": solution(TOTAL)})
    desk.write(array_test("1", [5, 9, 7], "out") | array_test("2", [8, 8, 6, 5], "out"))
    report = desk.json("stress", "a.cpp", "--seed", "0", "--runs", "3000")
    assert sorted(map(int, report["input"].split())) == [3, 5, 5, 501]
    assert "a = 501" in report["check"][0]


@pytest.mark.parametrize(
    ("samples", "right"),
    [
        ([[4, 5, 5, 4, 4, 5], [5, 4, 4, 4, 5, 4, 4]], "for (long v : list(get())) out += v == 5 ? 5 : 4;"),
        (
            [[7, 1, 3, 3, 2, 9, 5, 5, 8, 4][:n] for n in range(2, 11, 2)],
            "for (long n = get(); n > 1; n -= 2) out += get() + get();",
        ),
    ],
    ids=["few_values", "even_length"],
)
def test_right_solution_is_not_accused_of_what_no_sample_has(desk, samples, right):
    desk.write({"a.cpp": solution(right), "brute.cpp": solution(TOTAL)})
    for number, values in enumerate(samples):
        desk.write(array_test(number, values, "out"))
    assert desk.json("stress", "a.cpp", "--seed", "1", "--runs", "1500")["verdict"] == "AC"


@pytest.mark.parametrize("name", ["a.cpp", "brute.cpp"])
def test_table_that_ends_beyond_the_samples_is_a_suspect_or_in_the_reference_a_proof(desk, name):
    table = "static long worth[2][64]; for (long i = 0; i < 64; ++i) worth[0][i] = i;"
    desk.write({"a.cpp": solution(TOTAL), "brute.cpp": solution(TOTAL), **array_test("1", [5, 9, 2], "out")})
    desk.write({name: solution(table + "for (long v : list(get())) out += v < 128 ? worth[0][v] : v;")})
    report = desk.json("stress", "a.cpp", "--seed", "0", "--runs", "600")
    if name == "a.cpp":
        assert report["suspect"]
    else:
        assert (report["verdict"], "the reference trips a sanitizer" in report["unchecked"][0]) == ("AC", True)


def test_largest_keeps_to_max_size_and_says_when_it_falls_short(desk):
    def first_line(*arguments):
        done = desk.run("gen", *arguments, "--largest")
        return (desk / done.stdout.strip()).read_text().split("\n")[0], done.stderr

    desk.write({"a.py": "print(0)"})
    for description in ("n; a[n] | n<=1e5", "n; n*(s) | n<=1e5; s=[a-z]{1..3}"):
        assert first_line("a.py", "--input", description, "--max-size", "1000")[0] == "1000"
    few_words = "n; n*(s) | n<=1000; s=[a-c]{2}; distinct(s)"
    line, said = first_line("a.py", "--input", few_words)
    assert (line, "n is only 9, not 1000" in said) == ("9", True)
    report = desk.json("stress", "a.py", "--input", few_words, "--slowest", "--runs", "2")
    assert "n is only 9" in report["unchecked"][0]

    settings = 'input = "n; a[n] | n<=500"\ngenerator = "g.py {seed} {size}"'
    desk.write({f"problems/p/{name}.py": "print(0)" for name in ("g", "solution", "brute")})
    desk.write({"problems/p/problem.toml": settings})
    assert first_line("p", "--seed", "0")[0] == "500"


def test_slowest_does_not_time_debug_output(desk):
    desk.write({"a.cpp": solution(f"\n#ifdef LOCAL\n{SPIN}\n#endif\n")})
    assert desk.json("stress", "a.cpp", "--input", "n", "--slowest", "--runs", "1", "-DLOCAL")["verdict"] is None


@pytest.mark.parametrize("word", ["palindrome", "even", "dag"])
def test_unknown_word_gets_no_far_fetched_suggestion(desk, word):
    message = desk.write({"a.py": ""}).error("gen", "a.py", "--input", f"n | {word}(n)")
    assert ("did you mean" in message, "exit with 43" in message) == (False, True)
    assert "did you mean" not in desk.error(word)
