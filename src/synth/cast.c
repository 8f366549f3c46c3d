/* Who plays V: a mesh's file, or the built-in head with a look drawn from the seed. */
#include "synth/plan.h"

#include "scene/mesh.h"
#include <rigcal/mesh.h>
#include <string.h>

#define STUDIO_HAIR_COVER 0.6 /* of the game's: the Studio's hair has not swung forward */

rc_vec3 rc_synth_landmark(const rc_mesh *mesh, size_t index)
{
    return rc_mesh_find_landmark(mesh, rc_face_landmark_names[index])->position_m;
}

rc_face_place rc_synth_face_place(const rc_mesh *mesh)
{
    const rc_vec3 right = rc_synth_landmark(mesh, 0), left = rc_synth_landmark(mesh, 1);
    return (rc_face_place){rc_vec3_scale(rc_vec3_add(right, left), 0.5),
                           rc_vec3_length(rc_vec3_sub(right, left))};
}

void rc_synth_project_landmarks(rc_vec2 out[RC_FACE_LANDMARK_COUNT], const rc_mesh *mesh,
                                const rc_camera *camera)
{
    for (size_t i = 0; i < RC_FACE_LANDMARK_COUNT; i++)
        out[i] = rc_pixel_from_point(camera, rc_synth_landmark(mesh, i));
}

static rc_status check_landmarks(const rc_mesh *mesh, const char *name, rc_error *err)
{
    for (size_t i = 0; i < RC_FACE_LANDMARK_COUNT; i++)
        if (!rc_mesh_find_landmark(mesh, rc_face_landmark_names[i]))
            return rc_fail(err, RC_ERR_DATA,
                           "%s: has no landmark %s; put it in the .landmarks.json beside the mesh", name,
                           rc_face_landmark_names[i]);
    const double apart_m = rc_synth_face_place(mesh).eye_distance_m;
    if (apart_m < 0.03 || apart_m > 0.12)
        return rc_fail(err, RC_ERR_DATA, "%s: its eye landmarks are %g m apart; expected about 0.06", name,
                       apart_m);
    return RC_OK;
}

static rc_status load(rc_synth_plan *plan, const char *path, rc_error *err)
{
    rc_synth_result *planted = plan->planted;
    RC_TRY(rc_mesh_load(&plan->game_v, path, err));
    planted->skin_tone = NAN;
    planted->mesh_note_count = plan->game_v.note_count;
    for (size_t i = 0; i < planted->mesh_note_count; i++)
        snprintf(planted->mesh_notes[i], sizeof planted->mesh_notes[i], "%s", plan->game_v.notes[i]);
    RC_TRY(rc_mesh_check_placement(&plan->game_v, planted->rig.head_slot_m, path, err));
    return check_landmarks(&plan->game_v, path, err);
}

/* At rest, as in the Studio. Her hair is loose only where that flaw is asked for. */
static rc_head_params look_of_v(const rc_synth_plan *plan)
{
    const rc_synth_params *params = plan->params;
    const rc_head_params anyone = rc_head_random(params->seed);
    rc_head_params look = params->any_v || params->imperfect ? anyone : rc_head_plain(params->seed);
    const double cover = plan->planted->flaws[RC_FLAW_HAIR];
    look.skin_tone = isnan(params->skin_tone) ? round(100 * look.skin_tone) / 100 : params->skin_tone;
    look.blink = look.smile = 0;
    if (cover > 0)
        look.hair = look.hair == RC_HAIR_SHORT ? RC_HAIR_SHORT : RC_HAIR_LONG;
    else if (look.hair != RC_HAIR_NONE)
        look.hair = RC_HAIR_TIED;
    look.hair_cover = copysign(STUDIO_HAIR_COVER * cover, anyone.hair_cover);
    return look;
}

rc_status rc_synth_cast(rc_synth_plan *plan, rc_error *err)
{
    const rc_synth_params *params = plan->params;
    const rc_vec3 slot_m = plan->planted->rig.head_slot_m;
    if (params->other_v)
        RC_TRY(rc_head_build(&plan->other_v, rc_synth_random(params->seed, RC_DRAW_OTHER_V, 0).state, slot_m,
                             err));
    if (params->mesh)
        return load(plan, params->mesh, err);
    const rc_head_params look = look_of_v(plan);
    plan->planted->skin_tone = look.skin_tone;
    return rc_head_build_from(&plan->game_v, &look, slot_m, err);
}

rc_status rc_synth_cast_for_game(rc_mesh *out, const rc_synth_plan *plan, bool blink, rc_error *err)
{
    const double *flaws = plan->planted->flaws;
    *out = (rc_mesh){0};
    if (!blink && flaws[RC_FLAW_SMILE] == 0 && flaws[RC_FLAW_HAIR] == 0)
        return RC_OK;
    rc_head_params look = look_of_v(plan);
    look.blink = blink;
    look.smile = flaws[RC_FLAW_SMILE];
    look.hair_cover = copysign(flaws[RC_FLAW_HAIR], look.hair_cover);
    look.hair_seed = rc_synth_random(plan->params->seed, RC_DRAW_HAIR, 0).state;
    return rc_head_build_from(out, &look, plan->planted->rig.head_slot_m, err);
}
