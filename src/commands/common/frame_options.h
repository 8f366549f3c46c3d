/* What the commands that take a list of frames share: the list, and rows that follow it frame by frame. */
#pragma once

#include "commands/command.h"

#include "commands/common/frame_source.h"
#include "formats/frame_list.h"

/* The operands, with standard input's list in place of "-", or of no operands at all. */
typedef struct {
    rc_words operands;
    rc_frame_list list;
    bool in_list;
} rc_cli_frames;

/* The source borrows `frames`. */
rc_frame_source rc_cli_frame_source(rc_cli_frames *frames, const rc_call *call, bool null_separated);
/* The same frames all at once, in the call's arena. Fails with fewer than `least`. */
rc_status rc_cli_frame_paths(rc_words *out, rc_call *call, size_t least, rc_error *err);

// clang-format off
/* For the flags at these offsets. */
#define RC_LIST_OPTIONS(no_header, null_separated) \
    {"no-header", NULL, RC_OPTION_FLAG, no_header, .help = "leave out CSV's header, for later shards"}, \
    {"null", NULL, RC_OPTION_FLAG, null_separated, \
     .help = "zero bytes separate the list on standard input, as from find -print0"}
// clang-format on

typedef struct {
    rc_call *call;
    const rc_column *columns;
    size_t column_count;
    bool no_header;
    rc_rows *rows; /* opened for the first good frame, so that a run without one prints nothing */
    size_t frames, failed;
} rc_frame_rows;

/* Around the rows of a good frame. */
rc_status rc_frame_rows_begin(rc_frame_rows *output, rc_error *err);
rc_status rc_frame_rows_end(rc_frame_rows *output, rc_error *err);
/* Reports a bad one, which makes the exit status 2 when the rows are closed. */
void rc_frame_rows_fail(rc_frame_rows *output, const rc_error *failure);
void rc_frame_rows_close(rc_frame_rows *output);
