/* One capture on its way from files to evidence. The steps are declared in the order in which they run.
 *
 * Everything is measured on one grid, a binned window of the Studio's frames (of the game frame, when a mesh
 * stands in for them). The game frame is warped on to it, so that a cell is the same pixels, with the same
 * weights, in every frame. */
#pragma once

#include "capture/plane_file.h"
#include "capture/survey.h"
#include "fit/surface.h"
#include "formats/studio/studio_listing.h"
#include "measure/footprint.h"
#include "measure/strands.h"

#define RC_FACE_DEPTH_M 0.085 /* how far the face is in front of the head slot */

typedef struct {
    const char *name;
    rc_grade *grade;
} rc_named_grade;

/* What the captures of a session share. */
typedef struct {
    const rc_session *session;
    const rc_survey_params *params;
    rc_survey *survey;
    const char *mesh_path;
    rc_mesh mesh; /* empty when there is none */
    rc_named_grade *grades;
    size_t grade_count, input_capacity;
} rc_survey_job;

/* Opens each LUT once. Neither is for use from several threads. */
rc_status rc_survey_open_grade(const rc_grade **out, rc_survey_job *job, const char *name, rc_error *err);
rc_status rc_survey_note_input(rc_survey_job *job, const char *path, rc_error *err);

/* The Studio's frames at one yaw, per unit exposure; solos also per unit gain. */
typedef struct {
    double yaw_deg;
    rc_image all;    /* zeroed when there are solos alone */
    rc_image *solos; /* [light]; NULL when there are none */
} rc_yaw_frames;

/* A frame that is not on the grid yet. */
typedef struct {
    rc_grid grid;
    rc_image plane;
    rc_warp warp;    /* from the capture's grid into `plane` */
    rc_image warped; /* on the capture's grid */
} rc_warped_frame;

/* The warp carried on into the pixels of the frame itself. */
static inline rc_warp rc_warped_frame_map(const rc_warped_frame *frame)
{
    const rc_affine plane_from_frame = rc_grid_from_frame(frame->grid),
                    frame_from_plane = rc_affine_invert(&plane_from_frame);
    return (rc_warp){rc_affine_then(&frame->warp.map, &frame_from_plane), frame->warp.parallax,
                     frame->warp.depth};
}

typedef struct {
    rc_survey_job *job;
    const rc_capture *capture;
    rc_capture_survey *survey;
    rc_arena arena; /* of everything below */

    rc_box extent;                      /* of the regions, in the game frame */
    bool roughly_aligned;               /* by search, for want of the Studio's landmarks */
    double turn_deg, apparent_turn_deg; /* as used, and as the landmarks show it, if they do */
    rc_studio_listing listing;
    rc_grid grid;
    double px_per_mm; /* on the grid */

    rc_plane_load *loads;
    size_t load_count;
    rc_yaw_frames home; /* at the solos' yaw */
    rc_yaw_frames others[2 * RC_MAX_TRIAL_YAWS];
    size_t other_count;
    rc_image half_cone;           /* variant-isotropic-half; may be zeroed */
    rc_warped_frame game, before; /* `before` may be zeroed */
    rc_warped_frame *rival_games; /* [rival]: the game frame under its LUT, if it has one */

    int facet_px; /* of the grid */
    rc_surface surface;
    rc_image depth, relit;
    rc_image parts[RC_MAX_RELIGHT_PARTS]; /* of the Studio's luminance, which `relit` mixes */
    size_t part_count;
    double scatter;         /* of the game's pixels about `relit` */
    bool *usable, *strands; /* [pixel] */

    rc_cell *cells;           /* without `observed` and `view` */
    rc_footprint *footprints; /* [cell] */
    rc_footprint *facet_footprints;
    size_t cell_count;
} rc_capture_work;

/* plan.c: reads the regions and the frames' headers, aligns the landmarks and lays the grid. */
rc_status rc_capture_plan(rc_capture_work *work, rc_error *err);
/* landmarks.c, for the plan: sets the survey's camera and studio_from_game, and turn_deg. */
rc_status rc_capture_place_studio(rc_capture_work *work, const rc_frame *studio, rc_error *err);
rc_status rc_capture_place_mesh(rc_capture_work *work, rc_error *err);
/* loads.c: lists the planes to read; the caller reads those of several captures together. */
rc_status rc_capture_list_loads(rc_capture_work *work, rc_error *err);
/* burst.c: averages the later frames of a burst into the first. */
rc_status rc_capture_average_burst(rc_capture_work *work, rc_error *err);
/* studio.c: checks that the Studio's frames agree, and settles the solos' yaw. */
rc_status rc_capture_check_studio(rc_capture_work *work, rc_error *err);
/* drawn.c: or draws them from the mesh. */
rc_status rc_capture_draw_studio(rc_capture_work *work, rc_error *err);
/* solo_face.c: sets the surface and the depth, then the parts. */
rc_status rc_capture_recover_surface(rc_capture_work *work, rc_error *err);
rc_status rc_capture_find_parts(rc_capture_work *work, rc_error *err);
/* register.c: refines the alignment and finds the usable pixels and the strands. */
rc_status rc_capture_register(rc_capture_work *work, rc_error *err);
/* cells.c: lays the cells. */
rc_status rc_capture_lay_cells(rc_capture_work *work, rc_error *err);
/* allowances.c: sets their `spread` and `gloss`. */
rc_status rc_capture_find_allowances(rc_capture_work *work, rc_error *err);
/* evidence.c: measures them under one reading: the Studio's at 0, then each rival. */
rc_status rc_capture_measure(rc_evidence *out, const rc_capture_work *work, size_t reading,
                             const rc_evidence *studio, rc_error *err);

/* drawn.c: the rig at unit gains, through the camera of a grid `factor` times coarser than the capture's. */
void rc_capture_lighting(rc_lighting *out, const rc_capture_work *work, const rc_reading *reading,
                         double yaw_deg, int factor);
/* drawn.c: fills the lights' part of `shares`, at each of its yaws, from the mesh. */
rc_status rc_capture_draw_shares(rc_shares *shares, const rc_capture_work *work, const rc_reading *reading,
                                 rc_error *err);
/* solo_shares.c: or from the solos, whose means are solos[cell][light][3]. `turned` is what the surface says
 * of each yaw. */
rc_status rc_capture_solo_shares(rc_shares *shares, const rc_capture_work *work, const rc_reading *reading,
                                 const float *solos, const rc_shares *turned, rc_arena *scratch,
                                 rc_error *err);

/* evidence.c: *out is [cell][plane][3], in the arena. */
rc_status rc_capture_means(float **out, rc_arena *arena, const rc_capture_work *work, const rc_image *planes,
                           size_t count, rc_error *err);

/* The part of the game frame that the mask spans. */
static inline rc_box rc_capture_mask_span(const rc_capture_survey *survey)
{
    return rc_box_from_rect(
        rc_grid_over(rc_polygon_bounds(&survey->regions.mask), 1, survey->width, survey->height).window);
}

static inline rc_facet_set rc_capture_facets(const rc_capture_work *work, size_t cell)
{
    const rc_footprint *footprint = &work->facet_footprints[cell];
    return (rc_facet_set){footprint->pixels, footprint->weights, footprint->count};
}
