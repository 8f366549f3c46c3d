/* What the fit sees of a capture: the game's light in some cells of skin, and each light's part in each cell
 * as the rig turns. */
#pragma once

#include <rigcal/arena.h>
#include <rigcal/rig.h>

/* One light in one cell, per unit gain and exposure, as if it were white. The first four are to be multiplied
 * by the albedo. The Studio draws DIFFUSE and GLOSS; the game may have some of the others. */
typedef enum {
    RC_TERM_DIFFUSE,
    RC_TERM_NEAR,           /* what it gains when all of it spreads under the skin, a little way */
    RC_TERM_FAR,            /* or further */
    RC_TERM_HIDDEN_DIFFUSE, /* what it loses if a light that casts no shadow in the Studio does cast one */
    RC_TERM_GLOSS,
    RC_TERM_SHARP_GLOSS, /* at a lower roughness */
    RC_TERM_BROAD_GLOSS,
    RC_TERM_HIDDEN_GLOSS,
    RC_TERM_COUNT
} rc_term;

enum { RC_SHAPE_BENDS = 13 };

/* Small differences, each known by how a unit of it changes the log of a cell's light. */
typedef enum {
    RC_ALLOW_CONTRAST, /* the albedo's, as an exponent */
    RC_ALLOW_BOUNCE,   /* between the walls of hollows */
    RC_ALLOW_BLOOM,
    RC_ALLOW_VIGNETTE, /* the loss in the frame's corners */
    RC_ALLOW_GAMMA,    /* of the frame's codes */
    RC_ALLOW_TONE,     /* for each channel, a slope and then a bend of its log: any other grade, roughly */
    RC_ALLOW_HEIGHT = RC_ALLOW_TONE + 6, /* of the head, in metres */
    RC_ALLOW_SHAPE, /* each way in which a stand-in face may bend, in standard deviations */
    RC_ALLOW_NOD =
        RC_ALLOW_SHAPE + RC_SHAPE_BENDS, /* in degrees; the only one that each capture has for itself */
    RC_ALLOWANCE_COUNT
} rc_allowance;

enum { RC_PATCH_COUNT = 5 };

/* A small part of the face. */
typedef struct {
    double observed[3],
        slack[3];     /* the game's scene-linear mean, and how far the grade lets it be from that */
    double weight;    /* 1 for a whole cell; at 0 it is left out of the fit, and still gets an error */
    double doubt[3];  /* of its log luminance, R/G and B/G, beyond that of other cells */
    rc_vec2 place_mm; /* on the face: near cells err alike, in every capture */
    float albedo[3], openness, ambient_gloss;
    float allowances[RC_ALLOWANCE_COUNT][3];
    float patches[RC_PATCH_COUNT]; /* how far it lies in each broad patch where the albedo may differ */
} rc_cell;

/* One capture. Yaws are offsets, as in a calibration. */
typedef struct rc_evidence {
    rc_cell *cells;
    size_t cell_count, light_count, yaw_count;
    double first_yaw_deg, yaw_step_deg; /* knot k is at first + k step */
    rc_linear_rgb colours[RC_MAX_LIGHTS];
    float *terms; /* [cell][knot][term][light] */
    double turn_deg, turn_sd_deg, pitch_sd_deg, height_sd_m;
    double measured_from_deg, measured_to_deg; /* between which the shadows rest on drawn frames */
    double strength_sd;                        /* relative: how far a light's terms may all be off together */
    bool albedo_known, shape_known;
} rc_evidence;

/* Gives `evidence`, whose counts are set, zeroed cells and terms in the arena. */
rc_status rc_evidence_allocate(rc_evidence *evidence, rc_arena *arena, rc_error *err);

static inline float *rc_evidence_terms(const rc_evidence *evidence, size_t cell, size_t knot)
{
    return evidence->terms + (cell * evidence->yaw_count + knot) * RC_TERM_COUNT * evidence->light_count;
}

/* A value at some yaw is the sum of weights[i] times its value at knots[i]; `slopes` gives its change per
 * degree. */
typedef struct {
    size_t knots[4];
    float weights[4], slopes[4];
    bool inside; /* the knots reach that yaw */
} rc_yaw_blend;

/* Catmull-Rom between the knots, and a straight line beyond the last. */
rc_yaw_blend rc_evidence_blend(const rc_evidence *evidence, double yaw_deg);
/* Fills out[term][light] with the sum of `weights` times the terms at the blend's knots. */
void rc_evidence_mix(float *out, const rc_evidence *evidence, size_t cell, const size_t knots[4],
                     const float weights[4]);

/* Each light's part of a cell as the Studio would draw it at that yaw, per unit gain and exposure. */
void rc_evidence_shares(rc_linear_rgb *shares, const rc_evidence *evidence, size_t cell, double yaw_deg);
/* Their sum under a calibration. */
rc_linear_rgb rc_evidence_light(const rc_evidence *evidence, size_t cell, const rc_calibration *calibration);
