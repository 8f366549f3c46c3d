/* Loads what a session is made from, then writes each capture: game frames, Studio folder and regions. */
#include "synth/plan.h"

#include "formats/image/frame_file.h"
#include "formats/json/template_file.h"
#include "formats/lut/grade_file.h"
#include "formats/mesh/mesh_file.h"
#include "formats/mesh/obj_writer.h"
#include "os/folder.h"
#include "synth/studio_render.h"
#include <rigcal/render.h>

typedef struct {
    const rc_synth_plan *plan;
    rc_synth_capture capture;
    rc_path folder;
    rc_arena arena;
    rc_regions regions;
} capture_job;

static rc_status load_inputs(rc_synth_plan *plan, rc_error *err)
{
    const rc_synth_params *params = plan->params;
    const rc_vec3 slot_m = plan->planted->rig.head_slot_m;
    RC_TRY(rc_grade_load(&plan->studio_grade, params->lut, params->encodings, err));
    if (params->game_lut)
        RC_TRY(rc_grade_load(&plan->game_grade, params->game_lut, params->encodings, err));
    if (params->other_v)
        RC_TRY(rc_head_build(&plan->other_v, rc_synth_random(params->seed, RC_DRAW_OTHER_V, 0).state, slot_m,
                             err));
    if (!params->mesh)
        return rc_head_build(&plan->game_v, params->seed, slot_m, err);
    RC_TRY(rc_mesh_load(&plan->game_v, params->mesh, err));
    RC_TRY(rc_mesh_check_placement(&plan->game_v, slot_m, params->mesh, err));
    return rc_synth_check_landmarks(&plan->game_v, params->mesh, err);
}

static rc_status save_in(const capture_job *job, const char *name, const rc_frame *frame, rc_error *err)
{
    rc_path path;
    RC_TRY(rc_path_in(&path, job->folder.text, name, err));
    return rc_frame_save(path.text, frame, err);
}

/* The regions take the first frame's landmarks. */
static rc_status write_game_frame(capture_job *job, int burst_index, rc_error *err)
{
    char name[RC_NAME_SIZE];
    rc_synth_game_name(name, job->plan->params, burst_index);
    rc_arena scratch = {0};
    rc_game_shot shot;
    rc_status status = rc_synth_game_shot(&shot, burst_index ? &scratch : &job->arena, job->plan,
                                          &job->capture, burst_index, err);
    if (status == RC_OK)
        status = save_in(job, name, &shot.frame, err);
    if (burst_index == 0)
        job->regions.game = shot.landmarks;
    rc_frame_free(&shot.frame);
    rc_arena_free(&scratch);
    return status;
}

static rc_shot studio_shot(const capture_job *job, const rc_mesh *v)
{
    const rc_synth_plan *plan = job->plan;
    rc_view view = rc_view_from_page(job->capture.page, plan->planted->rig.head_slot_m);
    view.orbit_deg = job->capture.turn_deg;
    rc_shot shot = {
        .mesh = v,
        .rig = &plan->planted->rig,
        .calibration = plan->planted->rendered_with,
        .camera = rc_camera_from_view(&view, plan->params->studio_size[0], plan->params->studio_size[1]),
        .render = rc_render_defaults(),
    };
    shot.calibration.yaw_offset_deg -= job->capture.turn_deg;
    shot.render.grade = plan->studio_grade;
    shot.render.samples = plan->params->samples;
    return shot;
}

static rc_status write_solos_at(capture_job *job, rc_shot shot, double offset_deg, rc_error *err)
{
    shot.calibration.yaw_offset_deg += offset_deg;
    char name[RC_NAME_SIZE];
    snprintf(name, sizeof name, "studio/yaw%.10g", shot.calibration.yaw_offset_deg);
    rc_path folder;
    RC_TRY(rc_path_in(&folder, job->folder.text, name, err));
    rc_written_frames written;
    return rc_studio_render(&written, &job->arena, &shot, &(rc_studio_frames){folder.text, .solos = true},
                            err);
}

static rc_status write_studio_folder(capture_job *job, rc_error *err)
{
    const rc_synth_plan *plan = job->plan;
    const rc_synth_params *params = plan->params;
    rc_mesh v;
    RC_TRY(
        rc_synth_dress(&v, &job->arena, params->other_v ? &plan->other_v : &plan->game_v, plan, false, err));
    const rc_shot shot = studio_shot(job, &v);
    RC_TRY(rc_synth_project_landmarks(&job->regions.studio, &job->arena, &v, &shot.camera, err));

    double yaws_deg[RC_SYNTH_MAX_YAWS];
    for (size_t i = 0; i < params->trial_yaw_count; i++)
        yaws_deg[i] = shot.calibration.yaw_offset_deg + params->trial_yaws_deg[i];
    rc_path folder;
    RC_TRY(rc_path_in(&folder, job->folder.text, "studio", err));
    const rc_studio_frames frames = {folder.text, .solos = true, .variants = params->variants,
                                     .yaws_deg = yaws_deg, .yaw_count = params->trial_yaw_count};
    rc_written_frames written;
    RC_TRY(rc_studio_render(&written, &job->arena, &shot, &frames, err));
    for (size_t i = 0; i < params->solo_yaw_count; i++)
        RC_TRY(write_solos_at(job, shot, params->solo_yaws_deg[i], err));
    return RC_OK;
}

/* The Studio's picture of the game's V. */
static rc_status write_before(capture_job *job, rc_error *err)
{
    rc_mesh v;
    RC_TRY(rc_synth_dress(&v, &job->arena, &job->plan->game_v, job->plan, false, err));
    rc_shot shot = studio_shot(job, &v);
    shot.render.outputs = RC_RENDER_GRADED;
    rc_lighting lighting;
    rc_lighting_from_shot(&lighting, &shot);
    rc_rendering drawn;
    RC_TRY(rc_render(&drawn, &v, &lighting, &shot.render, err));
    const rc_status status = save_in(job, "before.png", &drawn.graded, err);
    rc_rendering_free(&drawn);
    return status;
}

static void slip(rc_landmarks *landmarks, double rms_px, rc_random *random)
{
    for (rc_landmark *mark = landmarks->items; mark < landmarks->items + landmarks->count; mark++) {
        mark->at.x += rms_px * sqrt(0.5) * rc_random_normal(random);
        mark->at.y += rms_px * sqrt(0.5) * rc_random_normal(random);
    }
}

static rc_status write_regions(capture_job *job, rc_error *err)
{
    rc_template model;
    RC_TRY(rc_template_load(&model, &job->arena, rc_page_names[job->capture.page], err));
    RC_TRY(rc_template_place(&job->regions, &job->arena, &model, err));
    rc_random random = rc_synth_random(job->plan->params->seed, RC_DRAW_SLIPS, job->capture.index);
    slip(&job->regions.game, job->plan->planted->flaws[RC_FLAW_SLIP], &random);
    slip(&job->regions.studio, job->plan->planted->flaws[RC_FLAW_SLIP], &random);
    return rc_synth_write_regions(job->folder.text, &job->regions, err);
}

static rc_status write_capture(capture_job *job, rc_error *err)
{
    const rc_synth_params *params = job->plan->params;
    RC_TRY(rc_path_in(&job->folder, params->folder, job->capture.name, err));
    RC_TRY(rc_folder_create(job->folder.text, err));
    const size_t steps = (size_t)params->burst + 1, first = (size_t)job->capture.index * steps;
    for (size_t step = 0; step < steps; step++) {
        rc_progress_report(params->progress, "Drawing captures", first + step,
                           (size_t)params->capture_count * steps);
        RC_TRY(step + 1 < steps ? write_game_frame(job, (int)step, err) : write_studio_folder(job, err));
    }
    if (params->other_v)
        RC_TRY(write_before(job, err));
    return write_regions(job, err);
}

static rc_status write_all(rc_synth_plan *plan, rc_error *err)
{
    const rc_synth_params *params = plan->params;
    RC_TRY(rc_synth_plant(plan->planted, params, err));
    RC_TRY(load_inputs(plan, err));
    RC_TRY(rc_synth_claim_folder(plan, err));
    for (int i = 0; i < params->capture_count; i++) {
        capture_job job = {plan, .capture = rc_synth_capture_at(i)};
        const rc_status status = write_capture(&job, err);
        rc_arena_free(&job.arena);
        RC_TRY(status);
    }
    if (params->write_mesh)
        RC_TRY(rc_mesh_save_obj(params->folder, "head", &plan->game_v, err));
    return rc_synth_write_session(plan, err);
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
