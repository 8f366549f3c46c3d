#include "synth/studio_render.h"

#include "base/stats.h"
#include "base/text.h"
#include "formats/image/frame_file.h"
#include "os/clock.h"
#include "os/path.h"
#include <string.h>

/* Solos share a geometry pass as far as their scene-linear pictures fit in this. */
static const size_t SOLO_BUDGET_BYTES = 240 << 20;

void rc_lighting_from_shot(rc_lighting *out, const rc_shot *shot)
{
    rc_lighting_from_rig(out, shot->rig, &shot->calibration, shot->switches, &shot->camera);
    out->ambient = shot->ambient;
    if (shot->smooth_cones)
        rc_lighting_smooth_cones(out);
}

static rc_status render_shot(rc_rendering *out, const rc_shot *shot, unsigned outputs, rc_light_set solos,
                             rc_error *err)
{
    rc_lighting lighting;
    rc_lighting_from_shot(&lighting, shot);
    rc_render_params params = shot->render;
    params.outputs = outputs | (solos ? RC_RENDER_SOLOS : 0);
    params.skipped_solos = ~solos;
    return rc_render(out, shot->mesh, &lighting, &params, err);
}

rc_status rc_shot_time(rc_frame_time *out, const rc_shot *shot, rc_error *err)
{
    enum { MOST_FRAMES = 8, ENOUGH_MS = 2000 };
    double ms[MOST_FRAMES], total_ms = 0;
    size_t count = 0;
    for (; count < MOST_FRAMES && (count < 2 || total_ms < ENOUGH_MS); count++) {
        rc_rendering rendering;
        const double start_ms = rc_clock_ms();
        RC_TRY(render_shot(&rendering, shot, RC_RENDER_GRADED, 0, err));
        ms[count] = rc_clock_ms() - start_ms;
        total_ms += ms[count];
        rc_rendering_free(&rendering);
    }
    *out = (rc_frame_time){ms[0], rc_quantile(ms + 1, count - 1, 0.5)};
    return RC_OK;
}

/* One file to write: a solo, or with `light` at the rig's count, all lights. */
typedef struct {
    const char *name;
    size_t light;
    bool viewed;
} planned_file;

/* The files that one rendering gives. */
typedef struct {
    rc_shot shot;
    const planned_file *files;
    size_t file_count;
} planned_pass;

typedef struct {
    rc_arena *arena;
    const rc_studio_frames *frames;
    planned_file *files;
    rc_output *outputs; /* one for each file */
    planned_pass *passes;
    size_t file_count, pass_count, done;
} plan;

static rc_status plan_file(plan *p, const char *stem, size_t light, bool viewed, rc_error *err)
{
    const char *name = stem ? rc_arena_printf(p->arena, "%s.%s", stem, p->frames->exr ? "exr" : "png") : NULL;
    if (!name)
        return rc_fail_memory(err);
    p->files[p->file_count++] = (planned_file){name, light, viewed && p->frames->viewer.show};
    p->passes[p->pass_count - 1].file_count++;
    return RC_OK;
}

static void plan_pass(plan *p, const rc_shot *shot)
{
    p->passes[p->pass_count++] = (planned_pass){*shot, p->files + p->file_count, 0};
}

/* The all-lights frame `stem`, and with a `solo_folder` ("" for the main one), every solo too. */
static rc_status plan_shot(plan *p, const rc_shot *shot, const char *stem, const char *solo_folder,
                           rc_error *err)
{
    const bool viewed = solo_folder && !*solo_folder;
    const size_t solo_bytes = (size_t)shot->camera.width * (size_t)shot->camera.height * 3 * sizeof(float);
    plan_pass(p, shot);
    RC_TRY(plan_file(p, stem, shot->rig->light_count, viewed, err));
    for (size_t i = 0; solo_folder && i < shot->rig->light_count; i++) {
        const char *light = shot->rig->lights[i].name;
        if (strpbrk(light, "/\\"))
            return rc_fail(err, RC_ERR_USAGE,
                           "the light \"%s\" cannot name a solo's file: rename it without the slash", light);
        if ((p->passes[p->pass_count - 1].file_count + 1) * solo_bytes > SOLO_BUDGET_BYTES)
            plan_pass(p, shot);
        RC_TRY(plan_file(p, rc_arena_printf(p->arena, "%ssolo-%s", solo_folder, light), i, viewed, err));
    }
    return RC_OK;
}

static rc_status plan_yaws(plan *p, const rc_shot *shot, rc_error *err)
{
    const rc_studio_frames *frames = p->frames;
    for (size_t i = 0; i < frames->yaw_count; i++) {
        rc_shot turned = *shot;
        const double yaw_deg = turned.calibration.yaw_offset_deg = frames->yaws_deg[i] + 0.0; /* no "-0" */
        for (size_t earlier = 0; earlier < i; earlier++)
            if (frames->yaws_deg[earlier] == yaw_deg)
                return rc_fail(err, RC_ERR_USAGE, "the yaw %g is listed twice", yaw_deg);
        const char *folder = rc_arena_printf(p->arena, "yaw%.10g/", yaw_deg);
        if (!folder)
            return rc_fail_memory(err);
        RC_TRY(plan_shot(p, &turned, rc_arena_printf(p->arena, "creator-yaw%.10g", yaw_deg),
                         frames->solos_at_yaws ? folder : NULL, err));
    }
    return RC_OK;
}

static rc_status plan_folder(plan *p, const rc_shot *shot, rc_error *err)
{
    enum { VARIANTS = 4 };
    const rc_studio_frames *frames = p->frames;
    const size_t most = (frames->yaw_count + 1) * (shot->rig->light_count + 1) + 1 + VARIANTS;
    RC_ALLOC(p->files, p->arena, most, err);
    RC_ALLOC(p->passes, p->arena, most, err);
    RC_TRY(plan_shot(p, shot, "creator-all", frames->solos ? "" : NULL, err));
    RC_TRY(plan_yaws(p, shot, err));
    rc_shot unshadowed = *shot, variant = *shot;
    unshadowed.render.shadows = false;
    if (frames->no_shadows)
        RC_TRY(plan_shot(p, &unshadowed, "creator-no-shadows", NULL, err));
    for (int i = 0; frames->variants && i < VARIANTS; i++) {
        variant.switches = (rc_switches){(rc_intensity_form)(i / 2), (rc_cone_reading)(i % 2)};
        const char *stem =
            rc_arena_printf(p->arena, "variant-%s-%s", rc_intensity_names[i / 2], rc_cone_names[i % 2]);
        RC_TRY(plan_shot(p, &variant, stem, NULL, err));
    }
    return RC_OK;
}

typedef struct {
    plan *plan;
    const planned_pass *pass;
    rc_rendering rendering;
} saving;

static rc_status deliver(const saving *work, const planned_file *file, const rc_image *linear,
                         const rc_frame *graded, rc_error *err)
{
    const rc_studio_frames *frames = work->plan->frames;
    const char *path = rc_arena_printf(work->plan->arena, "%s/%s", frames->folder, file->name);
    if (!path)
        return rc_fail_memory(err);
    RC_TRY(rc_folder_create(rc_path_folder(path).text, err));
    const rc_frame exr = {linear->width,
                          linear->height,
                          {0, 0, linear->width, linear->height},
                          RC_SAMPLE_LINEAR,
                          .samples = linear->values};
    rc_output *output = &work->plan->outputs[file - work->plan->files];
    RC_TRY(rc_output_open(output, path, err));
    RC_TRY(rc_output_finish(output, rc_frame_write(output, frames->exr ? &exr : graded, err), err));
    if (file->viewed)
        RC_TRY(frames->viewer.show(frames->viewer.context, file->light, graded, err));
#pragma omp critical(rc_studio_progress)
    rc_progress_report(frames->progress, "frames", ++work->plan->done, work->plan->file_count);
    return RC_OK;
}

static bool needs_grading(const plan *p, const planned_file *file)
{
    return file->viewed || !p->frames->exr;
}

static rc_status save_file(void *context, size_t index, rc_error *err)
{
    const saving *work = context;
    const planned_file *file = &work->pass->files[index];
    if (file->light == work->pass->shot.rig->light_count)
        return deliver(work, file, &work->rendering.linear, &work->rendering.graded, err);
    const rc_image *solo = &work->rendering.solos[file->light];
    rc_frame graded = {0};
    if (needs_grading(work->plan, file)) {
        RC_TRY(rc_frame_create(&graded, solo->width, solo->height, RC_SAMPLE_U8, err));
        rc_grade_pixels(graded.samples, work->pass->shot.render.grade, solo->values, rc_image_pixels(solo),
                        1);
    }
    const rc_status status = deliver(work, file, solo, &graded, err);
    rc_frame_free(&graded);
    return status;
}

static rc_status run_pass(plan *p, const planned_pass *pass, rc_error *err)
{
    unsigned outputs = 0;
    rc_light_set solos = 0;
    for (const planned_file *file = pass->files; file < pass->files + pass->file_count; file++) {
        if (file->light < pass->shot.rig->light_count)
            solos |= rc_light_bit(file->light);
        else
            outputs =
                (needs_grading(p, file) ? RC_RENDER_GRADED : 0) | (p->frames->exr ? RC_RENDER_LINEAR : 0);
    }
    saving work = {.plan = p, .pass = pass};
    RC_TRY(render_shot(&work.rendering, &pass->shot, outputs, solos, err));
    const rc_status status = rc_parallel_for(pass->file_count, save_file, &work, err);
    rc_rendering_free(&work.rendering);
    return status;
}

static rc_status find_left_over(rc_written_frames *out, rc_arena *arena, const char *folder, rc_error *err)
{
    rc_listing listing;
    RC_TRY(rc_folder_list(&listing, arena, folder, err));
    for (const char **name = listing.names; *name && !out->left_over; name++) {
        bool stale = rc_text_starts_with(*name, "creator-") || rc_text_starts_with(*name, "solo-") ||
                     rc_text_starts_with(*name, "variant-") || rc_text_starts_with(*name, "yaw");
        for (size_t i = 0; stale && i < out->count; i++)
            stale =
                strcspn(out->names[i], "/") != strlen(*name) || !rc_text_starts_with(out->names[i], *name);
        if (stale)
            out->left_over = *name;
    }
    return RC_OK;
}

rc_status rc_studio_render(rc_written_frames *out, rc_arena *arena, const rc_shot *shot,
                           const rc_studio_frames *frames, rc_error *err)
{
    *out = (rc_written_frames){0};
    plan p = {.arena = arena, .frames = frames};
    RC_TRY(plan_folder(&p, shot, err));
    RC_ALLOC(out->names, arena, p.file_count, err);
    RC_ALLOC(p.outputs, arena, p.file_count, err);

    rc_progress_report(frames->progress, "frames", 0, p.file_count);
    rc_status status = RC_OK;
    for (size_t i = 0; i < p.pass_count && status == RC_OK; i++)
        status = run_pass(&p, &p.passes[i], err);
    /* Together, since a fit cannot tell that some frames are left from an earlier run. */
    RC_TRY(rc_output_close(p.outputs, p.file_count, status, err));
    for (; out->count < p.file_count; out->count++)
        out->names[out->count] = p.files[out->count].name;
    return find_left_over(out, arena, frames->folder, err);
}
