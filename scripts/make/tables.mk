# The tables of numbers in tables/ are compiled in beside the rigs.
EMBEDDED += $(wildcard tables/*.json)
$(BUILD)/generated/embedded.c: $(wildcard tables/*.json)
