/* The overlay of `check` and `pair`: each frame's face at one size, side by side, with its regions. */
#pragma once

#include "commands/pair/pair.h"
#include "os/file.h"

/* Opens `path` and writes a PNG; the caller ends it with rc_output_close, also after a failure. With
 * `frames`, one for each shot, the mask's classes are shown under each face. */
rc_status rc_comparison_sheet_write(rc_output *output, const char *path,
                                    const rc_frame_comparison *comparison, const rc_pair_frame *frames,
                                    rc_error *err);
