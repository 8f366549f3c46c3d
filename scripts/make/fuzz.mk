# Fuzzing with clang's libFuzzer, under ASan and UBSan. READERS="cube session" narrows it; see docs/limits.md.
FUZZ_SECONDS ?= 600
FUZZ_CFLAGS  := -O1 -g1 -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all
FUZZ_OBJECTS := $(call object,tests/fuzz/fuzzer.c tests/support/readers.c)

.PHONY: fuzz
fuzz:
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/fuzz CC=clang CFLAGS='$(FUZZ_CFLAGS)' $(BUILD)/fuzz/rigcal-fuzzer
	@tests/fuzz/run.sh $(BUILD)/fuzz/rigcal-fuzzer $(FUZZ_SECONDS) $(READERS)

$(BUILD)/rigcal-fuzzer: $(FUZZ_OBJECTS) $(BUILD)/librigcal.a
	@echo "  link $@" && $(CC) $(CFLAGS) -fsanitize=fuzzer $(LDFLAGS) $^ $(RC_LIBS) -o $@
$(call object,tests/fuzz/fuzzer.c): RC_CPPFLAGS += -Itests
$(call object,tests/fuzz/fuzzer.c): WARNINGS := -Wall -Wextra
-include $(FUZZ_OBJECTS:.o=.d)
