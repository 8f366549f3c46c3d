# Linters and type checks. FILES=... narrows format, lint-format and lint-tidy to some files.
FILES ?= $(sort $(shell find include src tests $(wildcard docs scripts) -name '*.[ch]'))
SHELL_SCRIPTS := $(wildcard .ci/run) $(sort $(shell find scripts tests -name '*.sh' -not -path '*/node_modules/*'))
TIDY_TARGETS := $(addprefix tidy/,$(filter %.c,$(FILES)))

.PHONY: format lint lint-format lint-tidy lint-shell lint-layers typecheck $(TIDY_TARGETS)
format:
	@clang-format -i $(FILES)
lint: lint-format lint-tidy lint-shell lint-layers
lint-format:
	@clang-format --dry-run --Werror $(FILES)
lint-tidy: $(TIDY_TARGETS)
$(TIDY_TARGETS): tidy/%: $(BUILD)/generated/commands.inc $(BUILD)/generated/suites.inc
	@out=$$(clang-tidy --quiet $* -- $(RC_CPPFLAGS) -Itests -std=c17 -fopenmp -Wno-psabi 2>&1) || { echo "$$out"; exit 1; }
# The Windows files are read as MinGW's compiler reads them.
tidy/src/os/windows/%: RC_CPPFLAGS = -Iinclude -Isrc --target=x86_64-w64-mingw32 -D__USE_MINGW_ANSI_STDIO=1
lint-shell:
	@shellcheck -x $(SHELL_SCRIPTS)
lint-layers:
	@scripts/check-layers.sh
typecheck:
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/strict CFLAGS='-O2 -Werror' all
