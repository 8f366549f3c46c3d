/* The options that name boxes, for `patches` and `series`. */
#pragma once

#include "commands/command.h"

#include "commands/patches/patches.h"

typedef struct {
    const char *regions, *patches, *model;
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
    {"template", "NAME", RC_OPTION_TEXT, (at) + offsetof(rc_box_choice, model),                              \
     .help = "the boxes of face, hair or a template file, on each frame's own face"},                        \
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
