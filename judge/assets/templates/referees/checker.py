"""Judges an output where many are right. As it stands, each case wants two positive numbers that add up to n."""

import sys
import traceback


def check(given: "Reader", output: "Reader", answer: "Reader") -> None:
    """Checks one case. A failed assert is a WA. `answer` is the stored answer or the reference's, if there is one."""
    n = given.integer()
    a, b = output.integers(2)
    assert a >= 1 and b >= 1
    assert a + b == n, f"{a} and {b} do not add up to {n}"


HAS_CASE_COUNT = True  # The input starts with the number of cases. The rest of this file needs no change.


class Reader:
    def __init__(self, path: str, fault: type[Exception]) -> None:
        with open(path, errors="replace") as file:
            self.words = file.read().split()
        self.taken, self.fault = 0, fault

    def word(self) -> str:
        if self.taken == len(self.words):
            raise self.fault("it ends too early")
        self.taken += 1
        return self.words[self.taken - 1]

    def integer(self) -> int:
        word = self.word()
        if not (word.isascii() and word.removeprefix("-").isdigit() and len(word) < 4000):
            raise self.fault(f"{word[:40]} is no integer")
        return int(word)

    def integers(self, count: int) -> list[int]:
        return [self.integer() for _ in range(count)]


given, output, answer = map(Reader, sys.argv[1:], (ValueError, AssertionError, ValueError))
count = given.integer() if HAS_CASE_COUNT else 1
for case in range(1, count + 1):
    start = given.taken
    try:
        check(given, output, answer)
    except AssertionError as error:
        why = str(error) or traceback.extract_tb(error.__traceback__)[-1].line
        sys.exit(f"case {case} of {count} ({' '.join(given.words[start : given.taken])[:60]}): {why}")
if output.taken < len(output.words):
    sys.exit(f"the output goes on after case {count}: {output.words[output.taken][:40]}")
