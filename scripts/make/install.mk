# Installing, removing and packing. DESTDIR and PREFIX may hold spaces, so every use of them is quoted.
PREFIX  ?= /usr/local
BINDIR  ?= $(PREFIX)/bin
LIBDIR  ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share

HEADERS := $(sort $(wildcard include/rigcal/*.h))
SCHEMAS := $(wildcard docs/schemas/*.json)
INSTALL_MADE := $(addprefix $(BUILD)/,rigcal librigcal.a rigcal.1 rigcal.bash)
TARBALL := $(BUILD)/rigcal-$(VERSION).tar.gz

.PHONY: install uninstall dist test-install
all: $(INSTALL_MADE)

$(BUILD)/rigcal-describe: $(DESCRIBE_OBJECTS) $(filter-out %/cli/main.o,$(CLI_OBJECTS)) $(BUILD)/librigcal.a
	@echo "  link $@" && $(CC) $(CFLAGS) $(LDFLAGS) $^ $(RC_LIBS) -o $@
$(BUILD)/rigcal.1: $(BUILD)/rigcal-describe
	@$< man >$@
$(BUILD)/rigcal.bash: $(BUILD)/rigcal-describe
	@$< bash >$@

# The library is static, so Libs names all that it needs.
install: $(INSTALL_MADE)
	install -D -m 755 $(BUILD)/rigcal "$(DESTDIR)$(BINDIR)/rigcal"
	install -D -m 644 $(BUILD)/librigcal.a "$(DESTDIR)$(LIBDIR)/librigcal.a"
	@install -D -m 644 -t "$(DESTDIR)$(INCLUDEDIR)/rigcal" $(HEADERS)
	install -D -m 644 $(BUILD)/rigcal.1 "$(DESTDIR)$(DATADIR)/man/man1/rigcal.1"
	install -D -m 644 $(BUILD)/rigcal.bash "$(DESTDIR)$(DATADIR)/bash-completion/completions/rigcal"
	@install -D -m 644 -t "$(DESTDIR)$(DATADIR)/rigcal/schemas" $(SCHEMAS)
	@{ printf '%s\n' "prefix=$(PREFIX)" "libdir=$(LIBDIR)" "includedir=$(INCLUDEDIR)" | sed 's/ /\\ /g'; \
	    printf '%s\n' '' 'Name: rigcal' 'Description: Fits, measures and draws a character-creator light rig' \
	    'Version: $(VERSION)' 'Cflags: -I$${includedir}' 'Libs: -L$${libdir} -lrigcal $(RC_LIBS)'; \
	} | install -D -m 644 /dev/stdin "$(DESTDIR)$(LIBDIR)/pkgconfig/rigcal.pc"

# Removes what install wrote, and nothing that anyone else put beside it.
uninstall:
	rm -f "$(DESTDIR)$(BINDIR)/rigcal" "$(DESTDIR)$(LIBDIR)/librigcal.a" "$(DESTDIR)$(LIBDIR)/pkgconfig/rigcal.pc" \
	    "$(DESTDIR)$(DATADIR)/man/man1/rigcal.1" "$(DESTDIR)$(DATADIR)/bash-completion/completions/rigcal"
	@for header in $(HEADERS:include/%=%); do rm -f "$(DESTDIR)$(INCLUDEDIR)/$$header"; done
	@for schema in $(notdir $(SCHEMAS)); do rm -f "$(DESTDIR)$(DATADIR)/rigcal/schemas/$$schema"; done
	@for folder in "$(DESTDIR)$(INCLUDEDIR)/rigcal" "$(DESTDIR)$(DATADIR)/rigcal"; do \
	    [ ! -d "$$folder" ] || find "$$folder" -type d -empty -delete; done

# The last commit, so that nobody's private captures are packed by accident.
dist:
	@mkdir -p $(BUILD) && git archive --prefix=rigcal-$(VERSION)/ -o $(TARBALL) HEAD && echo $(TARBALL)

test-install: dist
	+@tests/install/install.sh $(TARBALL)
