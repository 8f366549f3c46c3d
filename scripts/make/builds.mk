# The same sources built in other ways, each in a folder of its own.
SANITIZE := -fsanitize=address,undefined -fno-sanitize-recover=all

.PHONY: build-clang test-sanitized
# clang 14 leaves the stencil in capture/face/depth.c scalar, and says so; that is slower, and not wrong.
build-clang:
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/clang CC=clang CFLAGS='-O2 -Werror -Wno-error=pass-failed' all
test-sanitized:
	@LSAN_OPTIONS=suppressions=$(CURDIR)/tests/leaks.txt:print_suppressions=0 \
	    $(MAKE) --no-print-directory BUILD=$(BUILD)/asan CFLAGS='-O1 -g $(SANITIZE)' test
