/* Scene-linear comparison of a game frame with Studio frames (docs/check-and-pair.md). */
#pragma once

#include "commands/common/frame_comparison.h"
#include "measure/contrast.h"

typedef struct {
    const char *game;
    const char *const *studio;
    size_t studio_count;
    const char *regions, *template_name, *lut;
    rc_encodings encodings;
    bool surroundings; /* keep enough of each frame for an overlay */
} rc_pair_params;

/* A box that is clipped, or lies where the grade is flat, measures nothing: all but `srgb` and `flags` are
 * NaN. */
typedef struct {
    rc_srgb srgb;
    rc_linear_rgb linear; /* the inverse of `srgb` */
    unsigned flags;       /* RC_INVERSE_ */
    double over_forehead; /* luminance */
    double over_game;     /* `over_forehead`, over the game's */
    bool scored;          /* it is one of the regions behind the rms */
} rc_pair_box;

typedef struct {
    rc_pair_box *boxes; /* in the order of the shot's */
    rc_contrast contrast;
    double rms_log_luminance; /* of `over_game`; NaN when no scored box could be measured */
    size_t rms_count;         /* the boxes in it, of RC_PAIR_SCORED_COUNT */
} rc_pair_frame;

enum { RC_PAIR_SCORED_COUNT = 9 };
extern const char *const rc_pair_scored_names[RC_PAIR_SCORED_COUNT];

typedef struct {
    rc_frame_comparison comparison;
    rc_pair_frame *frames; /* one for each shot */
    size_t forehead;       /* its place among the boxes */
} rc_pair;

/* A Studio frame named twice is measured once. Release *out with rc_pair_free, also after a failure. */
rc_status rc_pair_run(rc_pair *out, const rc_pair_params *params, rc_error *err);
void rc_pair_free(rc_pair *pair);
