/* What the parts of the synth job share. */
#pragma once

#include "base/random.h"
#include "measure/regions.h"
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
    RC_DRAW_FRAMING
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
    rc_mesh game_v, other_v;             /* other_v is empty unless asked for */
} rc_synth_plan;

typedef struct {
    int index;
    char name[RC_NAME_SIZE];
    rc_page page;
    double turn_deg; /* as stated */
} rc_synth_capture;

/* plant.c */

/* Checks the params, and fills *out from them and the seed. */
rc_status rc_synth_plant(rc_synth_result *out, const rc_synth_params *params, rc_error *err);
rc_synth_capture rc_synth_capture_at(int index);

/* actor.c */

/* Where V's face is. */
typedef struct {
    rc_vec3 between_eyes_m;
    double eye_distance_m;
} rc_face_place;

/* Fails for a mesh without the five landmarks. */
rc_status rc_synth_check_landmarks(const rc_mesh *mesh, const char *name, rc_error *err);
rc_face_place rc_synth_face_place(const rc_mesh *mesh);

/* A copy of `mesh` with its fringe, as it hangs in the game or in the Studio. The copy borrows the textures,
 * and the rest of it is in `arena`. */
rc_status rc_synth_dress(rc_mesh *out, rc_arena *arena, const rc_mesh *mesh, const rc_synth_plan *plan,
                         bool in_game, rc_error *err);
/* Turns a dressed copy about its neck, by `degrees` about a random axis. */
void rc_synth_pose(rc_mesh *mesh, double degrees, rc_random random);

/* game_frame.c */

typedef struct {
    rc_frame frame;
    rc_landmarks landmarks; /* exact */
} rc_game_shot;

/* One frame of a capture's burst. The landmarks are in `arena`; the caller releases the frame. */
rc_status rc_synth_game_shot(rc_game_shot *out, rc_arena *arena, const rc_synth_plan *plan,
                             const rc_synth_capture *capture, int burst_index, rc_error *err);
rc_status rc_synth_project_landmarks(rc_landmarks *out, rc_arena *arena, const rc_mesh *mesh,
                                     const rc_camera *camera, rc_error *err);

/* screen.c: what happens to a picture after it is drawn. */

void rc_synth_add_makeup(rc_image *linear, const rc_landmarks *landmarks, double amount);
/* Spreads `amount` of the light over the mesh, red furthest, and keeps its sum. */
rc_status rc_synth_add_glow(rc_rendering *drawn, double pixels_per_mm, double amount, rc_error *err);
/* Fills an 8-bit frame with the creator's menu, lit around the column `focus_x`. */
void rc_synth_draw_menu(rc_frame *frame, double focus_x);

typedef struct {
    const rc_rendering *drawn; /* linear and coverage */
    int x;                     /* of its first column in the frame, which is as high */
    const rc_grade *grade;
    double grain_codes;
    uint64_t grain_seed;
} rc_layer;

/* Grades the layer and lays it over what the frame holds. */
rc_status rc_synth_compose(rc_frame *frame, const rc_layer *layer, rc_error *err);

/* records.c: the session's folder and its text files. */

/* Refuses a folder where something would be overwritten unasked, and clears what an earlier run left. */
rc_status rc_synth_claim_folder(const rc_synth_plan *plan, rc_error *err);
rc_status rc_synth_write_regions(const char *folder, const rc_regions *regions, rc_error *err);
rc_status rc_synth_write_session(rc_synth_plan *plan, rc_error *err);
/* "game.png", or "game-<index>.png" in a burst. */
void rc_synth_game_name(char out[RC_NAME_SIZE], const rc_synth_params *params, int burst_index);
