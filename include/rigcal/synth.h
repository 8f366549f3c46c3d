/* Makes a whole capture session from a planted calibration (docs/synth.md). The same params give the same
 * bytes at any thread count. */
#pragma once

#include <rigcal/find.h>
#include <rigcal/render.h>
#include <stdio.h>

enum { RC_SYNTH_MAX_CAPTURES = 16, RC_SYNTH_MAX_BURST = 64, RC_SYNTH_MAX_YAWS = 32 };
enum { RC_SYNTH_PAGES_IN_TURN = -1 };

/* How a real game frame differs from the Studio's. Each has an amount, and 0 is off. */
typedef enum {
    RC_FLAW_GRAIN,        /* standard deviation, in 8-bit codes */
    RC_FLAW_SLIP,         /* rms error of each landmark, in the pixels of its frame */
    RC_FLAW_POSE,         /* degrees that the idle moves the head: the length of (turn, pitch, roll) */
    RC_FLAW_TURN_ERROR,   /* standard deviation of the body's turn about the one asked for, in degrees */
    RC_FLAW_TINT,         /* change of the skin's red against its blue, as a natural logarithm */
    RC_FLAW_MAKEUP,       /* 1 is heavy */
    RC_FLAW_GLOW,         /* the fraction of the picture that is blurred by a few millimetres */
    RC_FLAW_LIGHT_COLOUR, /* standard deviation of each channel of each group of lights, as a fraction */
    RC_FLAW_FRINGE,       /* 1 is 40 strands, which hang differently in the game */
    RC_FLAW_HAIR,         /* how much of the face loose hair covers in the game: rc_head_params.hair_cover */
    RC_FLAW_BLINK,        /* the chance that a frame catches the eyes shut */
    RC_FLAW_SMILE,        /* 1 is broad */
    RC_FLAW_SCATTER,      /* millimetres that red light travels under the skin; green and blue go less far */
    RC_FLAW_ROUGHNESS,    /* added to the skin's */
    RC_FLAW_GLOSS,        /* stops added to the highlights */
    RC_FLAW_CONTRAST,     /* the skin's albedo is raised to the power of 1 plus this, about its median */
    RC_FLAW_CASTING,      /* the share of the lights without a shadow in the Studio that cast one */
    RC_FLAW_VIGNETTE,     /* the fraction of the light lost in the frame's corners */
    RC_FLAW_BLOOM,        /* the fraction of the light that the lens spreads */
    RC_FLAW_SHARPEN,      /* the fraction of each pixel's difference from its neighbours that is added */
    RC_FLAW_CROP,         /* the most that is cut from each side, as a fraction of the frame */
    RC_FLAW_COUNT
} rc_flaw;

typedef struct {
    const char *name;
    double least, most;
    double realistic[2]; /* the range that `imperfect` draws from; a draw is then kept within the limits */
} rc_flaw_kind;
extern const rc_flaw_kind rc_flaw_kinds[RC_FLAW_COUNT];

typedef struct {
    const char *name; /* a light or a group */
    double gain;
} rc_named_gain;

typedef struct {
    const char *folder;
    bool replace; /* an earlier synthetic session there */
    bool bare;    /* loose screenshots and the LUT, with no session or regions file */
    bool boxes;   /* the regions hold the template's boxes and mask beside the landmarks */
    uint64_t seed;

    const char *rig, *lut;
    const char *game_lut;   /* NULL: `lut` */
    rc_encodings encodings; /* of both */
    const char *mesh;       /* NULL: the built-in head */
    bool any_v;             /* the built-in head is rc_head_random's; `imperfect` implies it */
    double skin_tone;       /* of the built-in head, 0 to 1; NaN: its own */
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

    /* Mistakes in the game's frames, which the session does not state. */
    double gamma;       /* 0.5 to 2: codes are raised to the power of 1 / gamma */
    bool limited_range; /* codes run from 16 to 235 */
    double fade;        /* the fraction of its light that the last frame lacks */

    /* The captures. Turns are the body's, in degrees to V's left, and repeat when there are more captures. */
    int capture_count;       /* 0: one for each turn, or two */
    const double *turns_deg; /* with none, the game's default pose; or with `orbited`, 0, 25, -20 and so on */
    size_t turn_count;
    bool state_turns; /* in the session file; `orbited` implies it */
    int page;         /* an rc_page for all of them, or RC_SYNTH_PAGES_IN_TURN */

    /* The Studio's side. Yaws are degrees from that of each capture's solos. */
    const char *rendered_with; /* what rc_calibration_load takes */
    bool orbited; /* each capture has a folder drawn from its turn and page, in place of one frontal folder */
    int studio_size[2];
    const double *trial_yaws_deg; /* NULL: the usual ones */
    const double *solo_yaws_deg;
    size_t trial_yaw_count, solo_yaw_count;
    bool variants;
    bool smooth_cones; /* as rc_lighting_smooth_cones gives them */

    int samples;                 /* 1 or 4, on both sides */
    double flaws[RC_FLAW_COUNT]; /* NaN: drawn from the seed if `imperfect`, else 0 */
    bool menu;                   /* V stands off-centre before a red menu; `imperfect` implies it */
    bool imperfect;
    rc_progress progress;
} rc_synth_params;

/* Two clean captures of seed 1 in the game's default pose and one frontal Studio folder, under the female rig
 * and standin-nova, with a random calibration planted and the shipped one in the Studio. The caller sets
 * `folder`. */
// clang-format off
#define RC_SYNTH_DEFAULTS {                                                                                  \
    .seed = 1, .rig = "female", .lut = "standin-nova", .encodings = RC_ENCODINGS_UNSTATED, .skin_tone = NAN, \
    .calibration = "random", .exposure = NAN, .yaw_deg = NAN, .size = {1920, 1080}, .burst = 1,              \
    .page = RC_SYNTH_PAGES_IN_TURN, .rendered_with = "shipped", .studio_size = {990, 648}, .samples = 4,     \
    .flaws = {NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, \
              NAN, NAN}, .gamma = 1}
// clang-format on
_Static_assert(RC_FLAW_COUNT == 21, "RC_SYNTH_DEFAULTS needs a NAN for each flaw");

/* Degrees: the face to V's left, the chin up, and the crown toward her left shoulder. The head is rolled,
 * then pitched, then turned. */
typedef struct {
    double turn, pitch, roll;
} rc_synth_pose;

/* What a capture's first frame truly shows. */
typedef struct {
    char name[RC_NAME_SIZE];
    rc_page page;
    double asked_turn_deg, body_turn_deg;
    rc_synth_pose idle; /* of the head on the body */
    bool blink;
    rc_camera camera; /* in the body's frame; its size and centre are those of the cropped frame */
    rc_vec2 landmarks[RC_FACE_LANDMARK_COUNT];
} rc_synth_capture;

typedef struct {
    rc_rig rig;
    rc_calibration truth, rendered_with;
    double flaws[RC_FLAW_COUNT]; /* as used */
    double skin_tone;            /* NaN for a mesh */
    rc_synth_capture captures[RC_SYNTH_MAX_CAPTURES];
    int capture_count;
    char mesh_notes[RC_MAX_MESH_NOTES][512]; /* what is not drawn as the mesh's file has it */
    size_t mesh_note_count;
} rc_synth_result;

/* Writes session.json last, so a run that fails leaves nothing that passes for a session. */
rc_status rc_synth_write(rc_synth_result *out, const rc_synth_params *params, rc_error *err);

/* What was planted, as the JSON of the session's synth.json. The caller checks the stream. */
void rc_synth_describe(FILE *stream, const rc_synth_params *params, const rc_synth_result *planted);
