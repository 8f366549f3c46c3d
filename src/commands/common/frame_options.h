/* What `patches` and `series` share: the frames, and the options that name boxes in them. */
#pragma once

#include "commands/command.h"

#include "commands/patches/patches.h"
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

typedef struct {
    const char *regions, *patches;
    int side;
    bool track;
    const char *track_from;
} rc_box_choice;

extern const char *const rc_cli_side_names[];

// clang-format off
/* For the rc_box_choice at offset `at`. */
#define RC_BOX_OPTIONS(at)                                                                                   \
    {"regions", "FILE", RC_OPTION_TEXT, (at) + offsetof(rc_box_choice, regions),                             \
     .help = "the boxes of a regions file (centred)"},                                                       \
    {"patches", "FILE", RC_OPTION_TEXT, (at) + offsetof(rc_box_choice, patches),                             \
     .help = "the boxes of a patch file (top-left)"},                                                        \
    {"side", NULL, RC_OPTION_CHOICE, (at) + offsetof(rc_box_choice, side),                                   \
     "whose frames these are, and so which boxes apply (default game)", .choices = rc_cli_side_names},       \
    {"track", NULL, RC_OPTION_FLAG, (at) + offsetof(rc_box_choice, track),                                   \
     .help = "follow each box from the first frame"},                                                        \
    {"track-from", "FRAME", RC_OPTION_TEXT, (at) + offsetof(rc_box_choice, track_from),                      \
     .help = "follow each box from this frame, so that shards agree"}
// clang-format on

/* Loads the chosen file into the arena, and sets the boxes and the tracking in `params`. */
rc_status rc_cli_load_boxes(rc_patches_params *params, rc_arena *arena, const rc_box_choice *choice,
                            rc_error *err);
