# The HTML pages: tests in headless browsers, and the JavaScript's linter and type check. They need Node.js.
NODE_BIN := tests/browser/node_modules/.bin
BROWSER_TESTS ?= $(wildcard tests/browser/*.test.mjs)
BROWSERS ?= chromium firefox

.PHONY: test-browser lint-js
$(NODE_BIN)/tsc: tests/browser/package-lock.json
	@cd tests/browser && npm ci --silent --no-audit --no-fund --ignore-scripts
	@touch $@

# SCREENSHOTS=folder keeps pictures of the pages. ONLY=pattern runs the tests whose names match.
test-browser: $(BUILD)/rigcal $(NODE_BIN)/tsc
	@for browser in $(BROWSERS); do echo "In $$browser:" && program=$$(scripts/find-browser.sh $$browser) && \
	    BROWSER_NAME=$$browser BROWSER_PATH="$$program" RIGCAL="$(abspath $(BUILD)/rigcal)" \
	    SCREENSHOTS="$(abspath $(SCREENSHOTS))" node --test --test-concurrency=1 --test-reporter=spec \
	    $(if $(ONLY),--test-name-pattern='$(ONLY)') $(BROWSER_TESTS) || exit; done

lint-js: $(NODE_BIN)/tsc
	@$(NODE_BIN)/eslint --config tests/browser/eslint.config.mjs --max-warnings 0 src tests
	@$(NODE_BIN)/tsc --project tests/browser/tsconfig.json
