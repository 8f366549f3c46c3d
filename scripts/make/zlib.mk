# src/formats/png_file.c takes its CRC from zlib, on which libpng is built.
RC_LIBS += $(shell pkg-config --libs zlib)
