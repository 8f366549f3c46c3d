# Checks against the practice material, which is not part of the project: each tests/shared/*.sh is one.
SHARED ?= ../shared

.PHONY: check-shared
ifeq ($(wildcard $(SHARED)/.),)
check-shared:
	@echo "SKIPPED: $(or $(CHECKS),$(wildcard tests/shared/*.sh)), since there is no $(SHARED) (SHARED=FOLDER names it)"
else
check-shared: $(BUILD)/rigcal
	@for check in $(or $(CHECKS),tests/shared/*.sh); do echo "== $$check"; \
	    RIGCAL="$(abspath $(BUILD)/rigcal)" SHARED="$(abspath $(SHARED))" bash $$check || exit 1; done
endif
