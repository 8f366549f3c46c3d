# Benchmarks, which print Markdown tables. ROWS='fit render' picks some groups of rows.
BENCH = RIGCAL="$(abspath $(BUILD)/rigcal)" SHARED="$(abspath $(SHARED))" WORK="$(abspath $(BUILD)/bench)"

.PHONY: bench bench-scale bench-coverage
$(BUILD)/bench/bare-libpng: scripts/bench/bare_libpng.c
	@mkdir -p $(@D) && $(COMPILE) $< $(shell pkg-config --libs libpng) -o $@
bench: $(BUILD)/rigcal $(BUILD)/bench/bare-libpng
	@$(BENCH) scripts/bench/peers.sh $(ROWS)
bench-scale: $(BUILD)/rigcal
	@$(BENCH) scripts/bench/scale.sh $(ROWS)
bench-coverage: $(BUILD)/rigcal
	@$(BENCH) scripts/coverage.sh
