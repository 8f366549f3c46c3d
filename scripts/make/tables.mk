# The tables of numbers in rigs/tables/ are compiled in beside the rigs.
EMBEDDED += $(wildcard rigs/tables/*.json)
$(BUILD)/generated/embedded.c: $(wildcard rigs/tables/*.json)
