# Sources, commands, test suites and embedded files are found by name: adding one needs no edit here.
VERSION := $(shell sed -n 's/^\#define RC_VERSION "\(.*\)"/\1/p' include/rigcal/rigcal.h)
BUILD   ?= build
CFLAGS  ?= -O2 -g1
SYSTEM  := posix

PACKAGES := libpng zlib libjpeg libcjson nettle assimp OpenEXR
EMBREE   := $(shell $(CC) $(CPPFLAGS) -E -include embree4/rtcore.h -x c /dev/null >/dev/null 2>&1 && echo 4 || echo 3)
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wformat=2 -Wno-format-nonliteral -Wno-psabi
RC_CPPFLAGS := -Iinclude -Isrc -I$(BUILD)/generated -D_XOPEN_SOURCE=700 -DRC_EMBREE_VERSION=$(EMBREE) \
	$(patsubst -I%,-isystem %,$(shell pkg-config --cflags-only-I $(PACKAGES) openblas))
RC_CFLAGS := -std=c17 -fopenmp -fno-math-errno -fno-trapping-math
# GSL takes its BLAS from the first library that has one, so OpenBLAS is named even where nothing else calls it.
RC_LIBS := $(shell pkg-config --libs $(filter-out OpenEXR,$(PACKAGES))) \
	$(filter -L% -lOpenEXR%,$(shell pkg-config --libs OpenEXR)) -lembree$(EMBREE) -lgsl \
	-Wl,--push-state,--no-as-needed $(shell pkg-config --libs openblas) -Wl,--pop-state -lm -fopenmp

# A file named *.lanes.c is compiled once for each vector width; see src/base/lanes.h.
LANE_WIDTHS := 4 $(if $(findstring x86_64,$(shell $(CC) -dumpmachine)),8 16)
LANE_FLAGS_8  := -mavx2 -mfma
LANE_FLAGS_16 := $(LANE_FLAGS_8) -mavx512f -mavx512dq -mavx512bw -mavx512vl -mprefer-vector-width=512

SOURCES      := $(sort $(shell find src -name '*.c' -not -path 'src/os/*/*') $(wildcard src/os/$(SYSTEM)/*.c))
LANE_SOURCES := $(filter %.lanes.c,$(SOURCES))
CLI_SOURCES  := $(filter src/cli/% %command.c %_options.c,$(SOURCES))
TEST_SOURCES := $(sort $(wildcard tests/support/*.c tests/*/test_*.c))
EMBEDDED     := $(sort $(wildcard rigs/*.json rigs/tables/*.json patches/*.json) $(shell find src -path '*/page/*'))

object = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
LIB_OBJECTS := $(call object,$(filter-out $(CLI_SOURCES) $(LANE_SOURCES),$(SOURCES))) $(BUILD)/generated/embedded.o \
	$(foreach w,$(LANE_WIDTHS),$(patsubst %.lanes.c,$(BUILD)/obj/%.x$(w).o,$(LANE_SOURCES)))
DESCRIBE_OBJECTS := $(call object,$(filter src/cli/describe/%,$(SOURCES)))
CLI_OBJECTS  := $(filter-out $(DESCRIBE_OBJECTS),$(call object,$(CLI_SOURCES)))
TEST_OBJECTS := $(call object,$(TEST_SOURCES))
COMPILE = $(CC) $(RC_CPPFLAGS) $(CPPFLAGS) $(RC_CFLAGS) $(WARNINGS) $(CFLAGS) -MMD -MP

.PHONY: all test clean FORCE
.DELETE_ON_ERROR:
all: $(BUILD)/rigcal

$(BUILD)/librigcal.a: $(LIB_OBJECTS)
	@rm -f $@ && $(AR) qcs $@ $^
$(BUILD)/rigcal: $(CLI_OBJECTS) $(BUILD)/librigcal.a
	@echo "  link $@" && $(CC) $(CFLAGS) $(LDFLAGS) $^ $(RC_LIBS) -o $@
$(BUILD)/rigcal-tests: $(TEST_OBJECTS) $(BUILD)/librigcal.a
	@echo "  link $@" && $(CC) $(CFLAGS) $(LDFLAGS) $^ $(RC_LIBS) $$(pkg-config --libs check) -o $@

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D) && echo "  cc   $<" && $(COMPILE) -c $< -o $@
define lane_rule
$(BUILD)/obj/%.x$(1).o: %.lanes.c
	@mkdir -p $$(@D) && echo "  cc   $$< ($(1) lanes)" && $$(COMPILE) -DRC_LANE_COUNT=$(1) -ffp-contract=fast $$(LANE_FLAGS_$(1)) -c $$< -o $$@
endef
$(foreach w,$(LANE_WIDTHS),$(eval $(call lane_rule,$(w))))
$(TEST_OBJECTS): RC_CPPFLAGS += -Itests
$(TEST_OBJECTS): WARNINGS := -Wall -Wextra -Wno-psabi

# Writes one X(name) line for each name, and leaves the file alone when the list has not changed.
write_list = mkdir -p $(@D) && printf 'X(%s)\n' $(1) >$@.new && { cmp -s $@.new $@ || cp $@.new $@; } && rm $@.new
$(BUILD)/generated/commands.inc: FORCE
	@$(call write_list,$(patsubst src/commands/%/command.c,%,$(filter src/commands/%/command.c,$(SOURCES))))
$(BUILD)/generated/suites.inc: FORCE
	@$(call write_list,$(patsubst test_%.c,%,$(filter test_%,$(notdir $(TEST_SOURCES)))))
$(BUILD)/obj/src/cli/commands.o: $(BUILD)/generated/commands.inc
$(BUILD)/obj/tests/support/main.o: $(BUILD)/generated/suites.inc
$(BUILD)/generated/embedded.c: scripts/embed.sh $(EMBEDDED)
	@mkdir -p $(@D) && scripts/embed.sh $(EMBEDDED) >$@
$(BUILD)/generated/embedded.o: $(BUILD)/generated/embedded.c
	@$(COMPILE) -c $< -o $@

# CK_RUN_SUITE=name runs one suite.
test: $(BUILD)/rigcal $(BUILD)/rigcal-tests
	@RIGCAL="$(abspath $(BUILD)/rigcal)" RIGCAL_SOURCE="$(CURDIR)" $(BUILD)/rigcal-tests

clean:
	rm -rf $(BUILD)

include $(wildcard scripts/make/*.mk)
-include $(patsubst %.o,%.d,$(LIB_OBJECTS) $(CLI_OBJECTS) $(DESCRIBE_OBJECTS) $(TEST_OBJECTS))
