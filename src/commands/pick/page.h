/* The landmark picker: one HTML page that holds its frames and works offline. */
#pragma once

#include "commands/pick/pick.h"
#include "output/rows.h"

/* Writes the page to `path`, reading each frame as it goes, and tells `sink` what to do with it. */
rc_status rc_pick_page_save(const char *path, const rc_pick_capture *captures, size_t count,
                            const rc_sink *sink, rc_error *err);
