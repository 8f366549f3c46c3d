/* What one capture shows of a face: its pose, its bare skin, and the light in each cell. */
#pragma once

#include "capture/cells.h"
#include "capture/register.h"

/* The game's scene-linear light in a footprint. */
typedef struct {
    float light[3], slack[3];
    float surround[3]; /* the light of the frame around it, from which bloom comes */
} rc_cell_light;

/* It lives in the arena that it was made in. */
typedef struct {
    const rc_capture *capture;
    const rc_face *face;
    const rc_grade *grade; /* of the game's frame */
    rc_regions
        regions; /* the user's, with the landmarks that were used, and a template's boxes if it had none */
    rc_frame_signs signs;
    bool limited_range; /* its codes are those of video, from 16 to 235 */
    size_t frames;      /* of a burst, that were averaged */
    const char *faded;  /* the first that was not; else NULL */

    rc_pose pose;
    rc_stance stance;
    rc_light_guess guess;
    double match, moved_mm; /* as in rc_registration */
    double covered, misfit; /* as in rc_skin */
    double bounded;         /* the fraction of the cells whose luminance the grade only bounds */

    rc_footprints footprints;
    rc_cell_light *lights; /* [footprint] */
    rc_plane picture;      /* the screenshot's own; zeroed unless it was asked for */
} rc_sighting;

typedef struct {
    const rc_capture *capture;
    const rc_rig *rig;
    const rc_face *face;
    const rc_regions *regions; /* the user's; may be empty */
    const rc_screenshot *shot;
    const rc_grade *grade;
    /* A Studio frame of the game's V, where the face is another V's, and the face's own such frame. */
    const rc_screenshot *before;
    const rc_plane *all;
    bool boxes_only;
    const char *session_path; /* for messages */
} rc_sighting_source;

/* Fails when the screenshot shows too little skin, or does not line up with the face. */
rc_status rc_sight(rc_sighting *out, rc_arena *arena, const rc_sighting_source *source, rc_error *err);
