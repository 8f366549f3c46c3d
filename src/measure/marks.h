/* The protocol's pass marks, from the mean colours of patches (docs/check-and-pair.md). */
#pragma once

#include "measure/regions.h"
#include <rigcal/grade.h>

/* One patch's mean in each frame. */
typedef struct {
    const char *name;
    rc_srgb game, studio;
    rc_srgb repeat; /* in a second game frame, if there is one */
} rc_patch_means;

typedef enum {
    RC_MARK_CHEEK_RATIO,
    RC_MARK_HAIR_RATIO,
    RC_MARK_HAIR_HUE,
    RC_MARK_BROW_RATIO,
    RC_MARK_BROW_HUE,
    RC_MARK_LASH_RATIO,
    RC_MARK_LASH_HUE,
    RC_MARK_SKIN_DELTA_E,
    RC_MARK_REPEAT,
    RC_MARK_COUNT
} rc_mark_id;

typedef enum {
    RC_VERDICT_NO_PATCHES, /* the patches do not allow this mark */
    RC_VERDICT_NEEDS_GRADE,
    RC_VERDICT_PASS,
    RC_VERDICT_FAIL
} rc_mark_verdict;

/* What is not known is NaN. */
typedef struct {
    rc_mark_verdict verdict;
    double game, studio; /* of a ratio mark */
    double value;        /* studio / game - 1 for a ratio; else degrees, OKLab distance or 8-bit codes */
    double limit;        /* on the size of `value` */
    const char *worst;   /* the patch that gave `value`, where one did */
} rc_mark;

typedef struct {
    double exposure; /* the Studio's exposure at which its forehead matches the game's; NaN without a grade */
    rc_mark marks[RC_MARK_COUNT];
    double nose_shadow_over_forehead; /* in the game, scene-linear; NaN without that patch or a grade */
    double background_codes; /* the game's brightest channel there, 0 to 255; NaN without that patch */
} rc_marks;

typedef struct {
    const rc_patch_means *patches;
    size_t count;
    bool has_repeat;
    const rc_grade *grade;                              /* may be NULL */
    double exposure;                                    /* that the Studio's frame was drawn with */
    const char *game_name, *studio_name, *patches_name; /* for messages */
} rc_marks_params;

/* Refuses a skin set that is black and, with a grade, a forehead that is absent, black or clipped. */
rc_status rc_marks_judge(rc_marks *out, const rc_marks_params *params, rc_error *err);
