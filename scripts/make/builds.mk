# The same sources built in other ways, each in a folder of its own.
SANITIZE := -fsanitize=address,undefined -fno-sanitize-recover=all

.PHONY: test-clang test-sanitized
test-clang:
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/clang CC=clang CFLAGS='-O2 -Werror' test
test-sanitized:
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/asan CFLAGS='-O1 -g $(SANITIZE)' test
