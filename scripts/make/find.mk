# The face finder's weights, and the seeded program that trains them (docs/find.md).
FIND_WEIGHTS := src/capture/find/weights
EMBEDDED += $(wildcard $(FIND_WEIGHTS)/*.bin)
$(BUILD)/generated/embedded.c: $(wildcard $(FIND_WEIGHTS)/*.bin)

TRAIN_OBJECTS := $(call object,$(wildcard scripts/train/*.c))
$(BUILD)/train-find: $(TRAIN_OBJECTS) $(BUILD)/librigcal.a
	@echo "  link $@" && $(CC) $(CFLAGS) $(LDFLAGS) $^ $(RC_LIBS) -o $@

.PHONY: train-find
train-find: export OPENBLAS_NUM_THREADS = 1
train-find: $(BUILD)/train-find
	$< draw 14000 $(BUILD)/plates.bin
	$< spotter 8000 $(BUILD)/plates.bin $(FIND_WEIGHTS)/spotter.bin
	$< marker 22000 $(BUILD)/plates.bin $(FIND_WEIGHTS)/marker.bin
	rm $(BUILD)/plates.bin

-include $(TRAIN_OBJECTS:.o=.d)
