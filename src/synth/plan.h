/* What the parts of the synth job share. */
#pragma once

#include "base/random.h"
#include "os/path.h"
#include <rigcal/synth.h>

/* Each use of chance has a stream of its own, so that one option never changes what another draws. */
typedef enum {
    RC_DRAW_CALIBRATION,
    RC_DRAW_AMOUNTS,
    RC_DRAW_OTHER_V,
    RC_DRAW_TURN,
    RC_DRAW_POSE,
    RC_DRAW_SWAY,
    RC_DRAW_SLIPS,
    RC_DRAW_GRAIN,
    RC_DRAW_TINT,
    RC_DRAW_LIGHT_COLOUR,
    RC_DRAW_FRINGE,
    RC_DRAW_FRAMING,
    RC_DRAW_CROP,
    RC_DRAW_BLINK,
    RC_DRAW_HAIR
} rc_draw;

static inline rc_random rc_synth_random(uint64_t seed, rc_draw use, int index)
{
    rc_random mixer = {seed};
    mixer.state = rc_random_bits(&mixer) + ((uint64_t)use << 32) + (uint64_t)index;
    return (rc_random){rc_random_bits(&mixer)};
}

/* Everything settled before the first file is written. */
typedef struct {
    const rc_synth_params *params;
    rc_synth_result *planted;
    rc_arena arena;
    rc_grade *studio_grade, *game_grade; /* game_grade is NULL where they are the same */
    rc_mesh game_v, other_v;             /* as the Studio shows them; other_v is empty unless asked for */
} rc_synth_plan;

static inline bool rc_synth_has_menu(const rc_synth_params *params)
{
    return params->menu || params->imperfect;
}

/* plant.c */

/* Checks the params, and fills *out from them and the seed, but for what needs V's mesh. */
rc_status rc_synth_plant(rc_synth_result *out, const rc_synth_params *params, rc_error *err);
/* "face", "hair", "face-2" and so on: the `ordinal`th capture of a page, from 1. */
void rc_synth_capture_name(char out[RC_NAME_SIZE], rc_page page, int ordinal);
/* The rig's yaw in the solos that serve a capture. */
double rc_synth_solo_yaw(const rc_synth_plan *plan, int index);
/* The absolute yaws of the trial frames beside them; returns their number. */
size_t rc_synth_trial_yaws(double out[RC_SYNTH_MAX_YAWS], const rc_synth_plan *plan, int index);

/* cast.c */

/* Loads or builds the plan's meshes. */
rc_status rc_synth_cast(rc_synth_plan *plan, rc_error *err);
/* V as the game shows her. *out is left empty where that is the plan's game_v. */
rc_status rc_synth_cast_for_game(rc_mesh *out, const rc_synth_plan *plan, bool blink, rc_error *err);

/* Where V's face is. */
typedef struct {
    rc_vec3 between_eyes_m;
    double eye_distance_m;
} rc_face_place;

rc_face_place rc_synth_face_place(const rc_mesh *mesh);
void rc_synth_project_landmarks(rc_vec2 out[RC_FACE_LANDMARK_COUNT], const rc_mesh *mesh,
                                const rc_camera *camera);
/* The place of one of rc_face_landmark_names, which every cast mesh has. */
rc_vec3 rc_synth_landmark(const rc_mesh *mesh, size_t index);

/* dress.c */

/* A copy of `mesh` with its fringe, as it hangs in the game or in the Studio. The copy borrows the textures,
 * and the rest of it is in `arena`. */
rc_status rc_synth_dress(rc_mesh *out, rc_arena *arena, const rc_mesh *mesh, const rc_synth_plan *plan,
                         bool in_game, rc_error *err);

/* staging.c */

/* Gives each of the planted captures its pose, camera and landmarks. */
void rc_synth_stage(rc_synth_plan *plan);
/* A capture as a later frame of its burst shows it; its landmarks stay the first frame's. */
rc_synth_capture rc_synth_restage(const rc_synth_plan *plan, int index, int burst_index);
/* Moves the head of a dressed copy on its neck. */
void rc_synth_pose_head(rc_mesh *mesh, rc_synth_pose pose);

/* shading.c: how the game's skin and lights differ from the Studio's. */

/* Not hair, lashes, eyes or metal. */
bool rc_synth_is_skin(const rc_material *material);
/* Changes a dressed copy and its lights. New textures are in `arena`. */
rc_status rc_synth_reshade(rc_mesh *v, rc_lighting *lighting, rc_arena *arena, const rc_synth_plan *plan,
                           rc_error *err);

/* game_frame.c */

/* One frame of a capture's burst. The caller releases it; a failure leaves nothing to release. */
rc_status rc_synth_game_frame(rc_frame *out, const rc_synth_plan *plan, int index, int burst_index,
                              rc_error *err);

/* effects.c: what happens to the scene-linear picture. */

void rc_synth_add_makeup(rc_image *linear, const rc_vec2 landmarks[RC_FACE_LANDMARK_COUNT], double amount);
/* Spreads `amount` of the picture over the mesh, red furthest, and keeps its sum. */
rc_status rc_synth_add_glow(rc_rendering *drawn, double pixels_per_mm, double amount, rc_error *err);
/* Spreads the light that enters the skin, and leaves its texture and its highlights sharp. `diffuse` and
 * `albedo` are pictures of the skin alone. */
rc_status rc_synth_add_scatter(rc_image *linear, const rc_image *diffuse, const rc_image *albedo,
                               double red_reach_px, rc_error *err);
rc_status rc_synth_add_bloom(rc_image *linear, double sigma_px, double amount, rc_error *err);
/* `corner_px` is the distance from `centre_px` at which `amount` is lost. */
void rc_synth_add_vignette(rc_image *linear, rc_vec2 centre_px, double corner_px, double amount);

/* screen.c: what happens to the graded picture. */

/* Fills an 8-bit frame with the creator's menu, lit around the column `focus_x`. `whole` is the screen that
 * the frame was cut from, in the frame's pixels. */
void rc_synth_draw_menu(rc_frame *frame, rc_rect whole, double focus_x);
void rc_synth_fill(rc_frame *frame, rc_rect area, const uint8_t rgb[3]);

typedef struct {
    const rc_rendering *drawn; /* linear and coverage */
    int x;                     /* of its first column in the frame, which is as high */
    const rc_grade *grade;
    uint8_t black[3]; /* what the grade shows for no light */
    double grain_codes;
    uint64_t grain_seed;
} rc_layer;

/* Grades the layer and lays it over what the frame holds. */
rc_status rc_synth_compose(rc_frame *frame, const rc_layer *layer, rc_error *err);
rc_status rc_synth_sharpen(rc_frame *frame, double amount, rc_error *err);
/* Raises the codes to the power of 1 / `gamma`, then squeezes them into 16 to 235 if `limited`. */
void rc_synth_misencode(rc_frame *frame, double gamma, bool limited);

/* layout.c: where each file goes. Names are relative to the session's folder. */

rc_path rc_synth_game_name(const rc_synth_plan *plan, int index, int burst_index);
rc_path rc_synth_studio_name(const rc_synth_plan *plan, int index);
/* A file in the capture's own folder. */
rc_path rc_synth_own_name(const rc_synth_plan *plan, int index, const char *file);
/* Refuses a folder where something would be overwritten unasked, clears what an earlier run left, and writes
 * the truth. */
rc_status rc_synth_claim_folder(rc_synth_plan *plan, rc_error *err);

/* records.c: the text files. */

void rc_synth_write_truth(FILE *stream, const rc_synth_result *planted);
rc_status rc_synth_write_regions(rc_synth_plan *plan, int index, const rc_camera *studio_camera,
                                 rc_error *err);
rc_status rc_synth_write_session(rc_synth_plan *plan, rc_error *err);
