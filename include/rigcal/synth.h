/* Makes a whole capture session from a planted calibration (docs/synth.md). The same params give the same
 * bytes at any thread count. */
#pragma once

#include "base/parallel.h"
#include <rigcal/render.h>
#include <stdio.h>

enum { RC_SYNTH_MAX_CAPTURES = 16, RC_SYNTH_MAX_BURST = 64, RC_SYNTH_MAX_YAWS = 32 };

/* How a real game frame differs from the Studio's. Each has an amount, and 0 is off. */
typedef enum {
    RC_FLAW_GRAIN,        /* standard deviation, in 8-bit codes */
    RC_FLAW_SLIP,         /* rms error of each landmark, in the pixels of its frame */
    RC_FLAW_POSE,         /* degrees that the idle turns V, about a random axis */
    RC_FLAW_TURN_ERROR,   /* standard deviation of a stated turn that is not 0, in degrees */
    RC_FLAW_TINT,         /* change of the skin's red against its blue, as a natural logarithm */
    RC_FLAW_MAKEUP,       /* 1 is heavy */
    RC_FLAW_GLOW,         /* the fraction of the light that spreads under the skin */
    RC_FLAW_LIGHT_COLOUR, /* standard deviation of each channel of each group of lights, as a fraction */
    RC_FLAW_FRINGE,       /* 1 is 40 strands, which hang differently in the game */
    RC_FLAW_COUNT
} rc_flaw;

typedef struct {
    const char *name;
    double most;
    double realistic[2]; /* the range that `imperfect` draws from */
} rc_flaw_kind;
extern const rc_flaw_kind rc_flaw_kinds[RC_FLAW_COUNT];

typedef struct {
    const char *name; /* a light or a group */
    double gain;
} rc_named_gain;

typedef struct {
    const char *folder;
    bool replace; /* an earlier synthetic session there */
    uint64_t seed;

    const char *rig, *lut;
    const char *game_lut;   /* NULL: `lut` */
    rc_encodings encodings; /* of both */
    const char *mesh;       /* NULL: the built-in head */
    bool write_mesh;        /* the game's V, as head.obj */
    bool other_v;           /* the solos show another head, and each capture has a `before` frame */

    /* What is planted. The gains, and then the exposure and yaw that are not NaN, replace the calibration's.
     */
    const char *calibration; /* "random", or what rc_calibration_load takes */
    const rc_named_gain *gains;
    size_t gain_count;
    double exposure, yaw_deg;

    /* The game's side. */
    int size[2];
    double ambient;
    rc_quality quality;
    rc_switches switches;
    int burst; /* frames in each capture */

    /* The Studio's side. Yaws are degrees from that of each capture's solos. */
    const char *rendered_with; /* what rc_calibration_load takes */
    int studio_size[2];
    const double *trial_yaws_deg, *solo_yaws_deg;
    size_t trial_yaw_count, solo_yaw_count;
    bool variants;

    int capture_count;
    int samples;                 /* 1 or 4, on both sides */
    double flaws[RC_FLAW_COUNT]; /* NaN: drawn from the seed if `imperfect`, else 0 */
    bool menu;                   /* V stands off-centre before a red menu; `imperfect` implies it */
    bool imperfect;
    rc_progress progress;
} rc_synth_params;

/* Two clean captures of seed 1 under the female rig and standin-nova, with a random calibration planted and
 * the shipped one in the Studio. The caller sets `folder`. */
// clang-format off
#define RC_SYNTH_DEFAULTS {                                                                                  \
    .seed = 1, .rig = "female", .lut = "standin-nova", .encodings = RC_ENCODINGS_UNSTATED,                   \
    .calibration = "random", .exposure = NAN, .yaw_deg = NAN, .size = {1920, 1080}, .burst = 1,              \
    .rendered_with = "shipped", .studio_size = {990, 648}, .trial_yaws_deg = rc_synth_usual_yaws_deg,        \
    .trial_yaw_count = RC_COUNT(rc_synth_usual_yaws_deg), .capture_count = 2, .samples = 4,                  \
    .flaws = {NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN}}
// clang-format on
_Static_assert(RC_FLAW_COUNT == 9, "RC_SYNTH_DEFAULTS needs a NAN for each flaw");
extern const double rc_synth_usual_yaws_deg[5];

typedef struct {
    rc_rig rig;
    rc_calibration truth, rendered_with;
    double flaws[RC_FLAW_COUNT];                  /* as used */
    double true_turns_deg[RC_SYNTH_MAX_CAPTURES]; /* before the idle's pose */
} rc_synth_result;

/* Writes session.json last, so a run that fails leaves nothing that passes for a session. */
rc_status rc_synth_write(rc_synth_result *out, const rc_synth_params *params, rc_error *err);

/* What was planted, as the JSON of the session's synth.json. The caller checks the stream. */
void rc_synth_describe(FILE *stream, const rc_synth_params *params, const rc_synth_result *planted);
