# rigcal.exe, cross-built with MinGW and tested under Wine; see docs/windows.md.
MINGW := x86_64-w64-mingw32
EXE   := $(BUILD)/windows/rigcal.exe

CROSS_SETTINGS = --no-print-directory SYSTEM=windows BUILD=$(BUILD)/windows AR=$(MINGW)-ar \
	CC='$(filter ccache,$(CC)) $(MINGW)-gcc-posix'

.PHONY: windows dist-windows test-windows
windows:
	@scripts/packages.sh windows
	@scripts/windows/libraries.sh $(BUILD)/windows/libraries
	@$(MAKE) $(CROSS_SETTINGS) $(EXE)
dist-windows: windows
	@scripts/windows/dist.sh $(BUILD)/windows rigcal-$(VERSION)-windows
# CK_RUN_SUITE=name runs one suite.
test-windows: windows
	@scripts/packages.sh build test wine
	@$(MAKE) --no-print-directory $(BUILD)/rigcal-tests
	@$(MAKE) $(CROSS_SETTINGS) $(BUILD)/windows/crash.exe
	@RIGCAL_SOURCE="$(CURDIR)" scripts/windows/test.sh $(EXE) $(BUILD)/rigcal-tests

ifeq ($(SYSTEM),windows)
LIBRARIES := $(BUILD)/libraries
RC_CPPFLAGS := -Iinclude -Isrc -I$(BUILD)/generated -isystem $(LIBRARIES)/include -DRC_EMBREE_VERSION=3 \
	-DEMBREE_STATIC_LIB -DCJSON_HIDE_SYMBOLS -D__USE_MINGW_ANSI_STDIO=1 -D_POSIX_C_SOURCE=200809L -D_FILE_OFFSET_BITS=64
# GCC cannot align the stack to more than 16 bytes on Windows, yet moves wider vectors as if it had.
RC_CFLAGS += -Wa,-muse-unaligned-vector-move
# MinGW takes `printf` attributes for Microsoft's formats, and its isfinite converts in the branches not taken.
WARNINGS += -Wno-format -Wno-format-security -Wno-format-y2k -Wno-float-conversion
RC_LIBS := -L$(LIBRARIES)/lib -lassimp -lminizip -lembree3 -lembree_avx2 -lembree_avx -lembree3 -lsys -lmath -lsimd -llexers -ltasking -lOpenEXRCore \
	-lpng16 -ljpeg -lz -lcjson -lnettle -lgsl -lgslcblas -lntdll -lstdc++ -fopenmp

$(BUILD)/manifest.o: scripts/windows/rigcal.manifest
	@echo '1 24 "$<"' | $(MINGW)-windres -O coff -o $@
# MinGW's own versions of these use the x87, and are several times slower than those that come with Windows.
SYSTEM_MATHS := $(foreach name,exp exp2 expm1 log log2 log10 log1p pow cbrt sin cos tan asin acos atan atan2 tanh fmod \
	fmin fmax floor ceil round lround,$(name) $(name)f)
$(BUILD)/libmaths.a: scripts/make/windows.mk
	@printf '%s\n' 'LIBRARY ucrtbase.dll' EXPORTS $(SYSTEM_MATHS) >$(BUILD)/maths.def
	@$(MINGW)-dlltool --temp-prefix $(BUILD)/maths -d $(BUILD)/maths.def -l $@
# See src/os/windows/semaphores.c.
WRAPPED := $(foreach name,init destroy getvalue post trywait wait,-Xlinker --wrap=sem_$(name)) -u __wrap_sem_init
$(BUILD)/rigcal.exe: $(CLI_OBJECTS) $(addprefix $(BUILD)/,manifest.o librigcal.a libmaths.a) $(wildcard $(LIBRARIES)/lib/*.a)
	@echo "  link $@" && $(CC) $(CFLAGS) -static -s -Wl,--stack,8388608,--file-alignment,4096,--no-insert-timestamp \
	    $(WRAPPED) $(filter-out $(LIBRARIES)/%,$^) $(RC_LIBS) -lsynchronization -o $@
$(BUILD)/crash.exe: tests/windows/crash.c $(BUILD)/librigcal.a
	@$(COMPILE) -static $^ $(RC_LIBS) -o $@
endif
