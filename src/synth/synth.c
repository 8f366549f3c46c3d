/* Loads what a session is made from, then writes each capture: game frames, Studio folder and regions. */
#include "synth/plan.h"

#include "formats/image/frame_file.h"
#include "formats/lut/grade_file.h"
#include "formats/mesh/obj_writer.h"
#include "os/folder.h"
#include "synth/studio_render.h"

static rc_status save_in(const rc_synth_plan *plan, rc_path name, const rc_frame *frame, rc_error *err)
{
    rc_path path;
    RC_TRY(rc_path_in(&path, plan->params->folder, name.text, err));
    RC_TRY(rc_folder_create(rc_path_folder(path.text).text, err));
    return rc_frame_save(path.text, frame, err);
}

static rc_status write_game_frame(const rc_synth_plan *plan, int index, int burst_index, rc_error *err)
{
    rc_frame frame;
    RC_TRY(rc_synth_game_frame(&frame, plan, index, burst_index, err));
    const rc_status status = save_in(plan, rc_synth_game_name(plan, index, burst_index), &frame, err);
    rc_frame_free(&frame);
    return status;
}

/* The Studio's script draws V from the front. Only by hand can its camera be orbited. */
static rc_shot studio_shot(const rc_synth_plan *plan, int index, const rc_mesh *v)
{
    const rc_synth_params *params = plan->params;
    const rc_synth_capture *capture = &plan->planted->captures[index];
    rc_view view =
        rc_view_from_page(params->orbited ? capture->page : RC_PAGE_FACE, plan->planted->rig.head_slot_m);
    view.orbit_deg = params->orbited ? capture->asked_turn_deg : 0;
    rc_shot shot = {
        .mesh = v,
        .rig = &plan->planted->rig,
        .calibration = plan->planted->rendered_with,
        .smooth_cones = params->smooth_cones,
        .camera = rc_camera_from_view(&view, params->studio_size[0], params->studio_size[1]),
        .render = rc_render_defaults(),
    };
    shot.calibration.yaw_offset_deg = rc_synth_solo_yaw(plan, index);
    shot.render.grade = plan->studio_grade;
    shot.render.samples = params->samples;
    return shot;
}

static rc_status write_solos_at(const char *studio, rc_arena *arena, rc_shot shot, double offset_deg,
                                rc_error *err)
{
    shot.calibration.yaw_offset_deg += offset_deg;
    char name[RC_NAME_SIZE];
    snprintf(name, sizeof name, "yaw%.10g", shot.calibration.yaw_offset_deg);
    rc_path folder;
    RC_TRY(rc_path_in(&folder, studio, name, err));
    rc_written_frames written;
    return rc_studio_render(&written, arena, &shot, &(rc_studio_frames){folder.text, .solos = true}, err);
}

static rc_status write_studio_folder(const rc_synth_plan *plan, int index, rc_arena *arena, rc_error *err)
{
    const rc_synth_params *params = plan->params;
    rc_mesh v;
    RC_TRY(rc_synth_dress(&v, arena, params->other_v ? &plan->other_v : &plan->game_v, plan, false, err));
    const rc_shot shot = studio_shot(plan, index, &v);
    rc_path folder;
    RC_TRY(rc_path_in(&folder, params->folder, rc_synth_studio_name(plan, index).text, err));
    double yaws_deg[RC_SYNTH_MAX_YAWS];
    const rc_studio_frames frames = {folder.text, .solos = true, .variants = params->variants,
                                     .yaws_deg = yaws_deg,
                                     .yaw_count = rc_synth_trial_yaws(yaws_deg, plan, index)};
    rc_written_frames written;
    RC_TRY(rc_studio_render(&written, arena, &shot, &frames, err));
    for (size_t i = 0; i < params->solo_yaw_count; i++)
        RC_TRY(write_solos_at(folder.text, arena, shot, params->solo_yaws_deg[i], err));
    return RC_OK;
}

/* The Studio's picture of the game's V. */
static rc_status write_before(const rc_synth_plan *plan, int index, rc_arena *arena, rc_error *err)
{
    rc_mesh v;
    RC_TRY(rc_synth_dress(&v, arena, &plan->game_v, plan, false, err));
    rc_shot shot = studio_shot(plan, index, &v);
    shot.render.outputs = RC_RENDER_GRADED;
    rc_lighting lighting;
    rc_lighting_from_shot(&lighting, &shot);
    rc_rendering drawn;
    RC_TRY(rc_render(&drawn, &v, &lighting, &shot.render, err));
    const rc_status status = save_in(plan, rc_synth_own_name(plan, index, "before.png"), &drawn.graded, err);
    rc_rendering_free(&drawn);
    return status;
}

static rc_status write_capture(rc_synth_plan *plan, int index, rc_arena *arena, rc_error *err)
{
    const rc_synth_params *params = plan->params;
    for (int i = 0; i < params->burst; i++) {
        rc_progress_report(params->progress, "Drawing captures",
                           (size_t)index * (size_t)params->burst + (size_t)i,
                           (size_t)plan->planted->capture_count * (size_t)params->burst);
        RC_TRY(write_game_frame(plan, index, i, err));
    }
    if (index == 0 || params->orbited)
        RC_TRY(write_studio_folder(plan, index, arena, err));
    if (params->other_v)
        RC_TRY(write_before(plan, index, arena, err));
    const rc_camera studio_camera = studio_shot(plan, index, NULL).camera;
    return params->bare ? RC_OK : rc_synth_write_regions(plan, index, &studio_camera, err);
}

static rc_status write_all(rc_synth_plan *plan, rc_error *err)
{
    const rc_synth_params *params = plan->params;
    RC_TRY(rc_synth_plant(plan->planted, params, err));
    RC_TRY(rc_grade_load(&plan->studio_grade, params->lut, params->encodings, err));
    if (params->game_lut)
        RC_TRY(rc_grade_load(&plan->game_grade, params->game_lut, params->encodings, err));
    RC_TRY(rc_synth_cast(plan, err));
    rc_synth_stage(plan);
    RC_TRY(rc_synth_claim_folder(plan, err));
    for (int i = 0; i < plan->planted->capture_count; i++) {
        rc_arena arena = {0};
        const rc_status status = write_capture(plan, i, &arena, err);
        rc_arena_free(&arena);
        RC_TRY(status);
    }
    if (params->write_mesh)
        RC_TRY(rc_mesh_save_obj(params->folder, "head", &plan->game_v, err));
    return params->bare ? RC_OK : rc_synth_write_session(plan, err);
}

rc_status rc_synth_write(rc_synth_result *out, const rc_synth_params *params, rc_error *err)
{
    rc_synth_plan plan = {.params = params, .planted = out};
    const rc_status status = write_all(&plan, err);
    rc_grade_free(plan.studio_grade);
    rc_grade_free(plan.game_grade);
    rc_arena_free(&plan.game_v.arena);
    rc_arena_free(&plan.other_v.arena);
    rc_arena_free(&plan.arena);
    return status;
}
