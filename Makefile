# A thin front for CMake and scripts/. ARGS goes on to the judge, pytest, the game or the benchmark.
BUILD ?= build
PREFIX ?= /usr/local
JOBS ?= $(shell nproc)
# Debian's pytest belongs to Debian's Python, which need not be the first on PATH.
SYSTEM_PYTHON ?= /usr/bin/python3

JUDGE = $(BUILD)/bin/judge
MAKEFLAGS += --no-print-directory

.PHONY: all configure check test stress play route bench languages lint install package clean

all: configure
	@cmake --build $(BUILD) --parallel $(JOBS)

configure:
	@scripts/setup.sh build
	@test -f $(BUILD)/Makefile -o -f $(BUILD)/build.ninja || \
		cmake -S . -B $(BUILD) --log-level=WARNING -DCMAKE_TARGET_MESSAGES=OFF >/dev/null

check: all
	@$(JUDGE) check $(ARGS)

test: all
	@scripts/setup.sh test
	@cmake -S . -B $(BUILD) --log-level=WARNING -DJUDGE_UNIT_TESTS=ON >/dev/null
	@cmake --build $(BUILD) --parallel $(JOBS) --target unit_tests
	@$(BUILD)/bin/unit_tests --gtest_brief=1
	@PATH="$$PATH:$(abspath $(BUILD))/kotlin/libexec/kotlin/bin" JUDGE_BUILD=$(BUILD) $(SYSTEM_PYTHON) -m pytest -n $(JOBS) $(ARGS)

stress: all
	@for problem in problems/*/; do $(JUDGE) stress "$$problem" $(ARGS) || exit; done

play: configure
	@cmake --build $(BUILD) --target popstar
	@$(BUILD)/bin/popstar $(ARGS)

# The build talks on stderr and reads nothing, so that the mazes and the drawings can be piped.
route:
	@$(MAKE) configure </dev/null >&2
	@cmake --build $(BUILD) --target route </dev/null >&2
	@$(BUILD)/bin/route

bench: all
	@scripts/setup.sh bench
	@$(SYSTEM_PYTHON) scripts/bench --judge $(JUDGE) $(ARGS)

# Every toolchain and shell that the tests can use. Debian's Kotlin is years behind.
languages:
	@scripts/setup.sh languages
	@PATH="$$PATH:$(BUILD)/kotlin/libexec/kotlin/bin" command -v kotlinc >/dev/null || micromamba create --quiet --yes --no-deps \
		--prefix "$(abspath $(BUILD))/kotlin" --override-channels --channel conda-forge kotlin

lint:
	@scripts/setup.sh build lint
	@scripts/lint.sh $(BUILD)

install: all
	@cmake --install $(BUILD) --prefix "$(PREFIX)"

package: all
	@scripts/setup.sh package
	@cmake --build $(BUILD) --target package

clean:
	rm -rf $(BUILD)
