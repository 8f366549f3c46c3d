#include "capture/survey.h"

#include "capture/face/from_mesh.h"
#include "capture/face/from_solos.h"
#include "capture/face/mesh_landmarks.h"
#include "fit/assumptions.h"
#include "formats/image/frame_file.h"
#include "formats/json/regions_file.h"
#include "formats/lut/grade_file.h"
#include "os/path.h"
#include <rigcal/mesh.h>
#include <rigcal/render.h>

const char *const rc_face_origin_names[] = {"solos", "mesh", "head"};

/* Screenshots that are read while the faces are made. The rest wait, so that memory does not grow with them.
 */
enum { EARLY_SHOTS = 4 };

struct rc_named_grade {
    const char *name;
    rc_grade *grade;
};

/* What is known of a capture before any pixel is read. */
typedef struct {
    rc_regions regions;
    const rc_grade *game_grade, *studio_grade;
    rc_screenshot shot; /* of an early one */
} capture_plan;

typedef struct {
    rc_survey *survey;
    const rc_survey_params *params;
    const char *mesh_name; /* NULL without one */
    rc_mesh mesh;
    capture_plan *plans;
    rc_studio_source *folders; /* [source]; zeroed for a mesh's */
    rc_plane_order **orders;
    size_t order_count, input_capacity, done;
} job;

rc_encodings rc_survey_encodings(const rc_session *session, const rc_survey_params *params)
{
    const rc_encodings asked = params->encodings, stated = session->encodings;
    return (rc_encodings){asked.in == RC_ENCODING_UNSTATED ? stated.in : asked.in,
                          asked.out == RC_ENCODING_UNSTATED ? stated.out : asked.out};
}

static rc_status note_input(job *work, const char *path, rc_error *err)
{
    rc_survey *survey = work->survey;
    if (!path || !rc_path_exists(path) || rc_path_is_folder(path))
        return RC_OK;
    if (survey->input_count == work->input_capacity) {
        const char **grown;
        work->input_capacity = 2 * work->input_capacity + 64;
        RC_ALLOC(grown, &survey->arena, work->input_capacity, err);
        for (size_t i = 0; i < survey->input_count; i++)
            grown[i] = survey->inputs[i];
        survey->inputs = grown;
    }
    survey->inputs[survey->input_count++] = path;
    return RC_OK;
}

static rc_status open_grade(const rc_grade **out, job *work, const char *name, rc_error *err)
{
    rc_survey *survey = work->survey;
    struct rc_named_grade *named = survey->grades;
    while (named < survey->grades + survey->grade_count && strcmp(named->name, name) != 0)
        named++;
    if (!named->grade) {
        RC_TRY(rc_grade_load(&named->grade, name, rc_survey_encodings(survey->session, work->params), err));
        named->name = name;
        survey->grade_count++;
        RC_TRY(note_input(work, name, err));
    }
    *out = named->grade;
    return RC_OK;
}

static bool same_frames(const rc_capture *a, const rc_capture *b, size_t light_count)
{
    const rc_calibration *first = &a->rendered_with, *second = &b->rendered_with;
    bool same = strcmp(a->studio, b->studio) == 0 && strcmp(a->lut, b->lut) == 0 &&
                first->exposure == second->exposure && first->yaw_offset_deg == second->yaw_offset_deg &&
                (a->solo_yaw_deg == b->solo_yaw_deg || isnan(b->solo_yaw_deg));
    for (size_t l = 0; l < light_count; l++)
        same = same && first->gains[l] == second->gains[l];
    return same;
}

/* Captures that name one folder share its face, and so do those that name none. */
static rc_status choose_source(size_t *out, job *work, const rc_capture *capture, rc_error *err)
{
    rc_survey *survey = work->survey;
    const rc_rig *rig = &survey->session->rig;
    const bool solos = capture->studio && !work->params->mesh;
    for (*out = 0; *out < survey->source_count; ++*out) {
        const rc_capture *first = work->folders[*out].capture;
        if (solos ? first && same_frames(first, capture, rig->light_count) : !first)
            return RC_OK;
    }
    survey->sources[survey->source_count++].origin = solos             ? RC_FROM_SOLOS
                                                     : work->mesh_name ? RC_FROM_MESH
                                                                       : RC_FROM_HEAD;
    if (!solos)
        return RC_OK;
    rc_studio_listing *listing;
    RC_ALLOC(listing, &survey->arena, 1, err);
    RC_TRY(rc_studio_listing_read(listing, &survey->arena, capture->studio, rig, err));
    if (!listing->all)
        return rc_fail(err, RC_ERR_DATA, "%s/creator-all.png: missing; the solos are checked against it",
                       capture->studio);
    work->folders[*out] = (rc_studio_source){capture, rig, .listing = listing};
    return open_grade(&work->folders[*out].grade, work, capture->lut, err);
}

static rc_status plan_capture(job *work, size_t index, rc_error *err)
{
    rc_survey *survey = work->survey;
    const rc_capture *capture = &survey->session->captures[index];
    capture_plan *plan = &work->plans[index];
    size_t source, lit = 0;
    for (size_t l = 0; l < survey->session->rig.light_count; l++)
        lit += capture->rendered_with.gains[l] > 0;
    if (lit == 0)
        return rc_fail(err, RC_ERR_DATA,
                       "%s: capture \"%s\": every gain of \"rendered_with\" is 0, so no light is on",
                       survey->session->path, capture->name);
    RC_TRY(choose_source(&source, work, capture, err));
    survey->source_of[index] = &survey->sources[source];
    rc_studio_source *folder = &work->folders[source];
    plan->studio_grade = folder->grade;
    RC_TRY(open_grade(&plan->game_grade, work, capture->game_lut, err));
    for (size_t f = 0; f < capture->game_count; f++)
        RC_TRY(note_input(work, capture->game[f], err));
    RC_TRY(note_input(work, folder->capture ? capture->before : NULL, err));
    if (!capture->regions)
        return RC_OK;
    if (!rc_path_exists(capture->regions))
        return rc_fail(err, RC_ERR_IO,
                       "%s: missing; \"rigcal pick\" makes it, or take \"regions\" out of the session",
                       capture->regions);
    rc_frame game, studio;
    RC_TRY(rc_frame_probe(&game, capture->game[0], err));
    if (folder->capture)
        RC_TRY(rc_frame_probe(&studio, folder->listing->all, err));
    RC_TRY(rc_regions_open(&plan->regions, &survey->arena, capture->regions,
                           &(rc_regions_frames){capture->game[0], &game, folder->capture ? &studio : NULL},
                           err));
    if (plan->regions.studio.count > folder->landmarks.count)
        folder->landmarks = plan->regions.studio;
    return note_input(work, capture->regions, err);
}

static rc_status open_mesh(job *work, rc_error *err)
{
    rc_survey *survey = work->survey;
    const char *name = work->params->mesh ? work->params->mesh : survey->session->mesh;
    if (!name || strcmp(name, "head") == 0)
        return RC_OK;
    work->mesh_name = name;
    RC_TRY(rc_mesh_load(&work->mesh, name, err));
    RC_TRY(rc_mesh_check_placement(&work->mesh, survey->session->rig.head_slot_m, name, err));
    RC_TRY(rc_mesh_find_face(&work->mesh, &survey->session->rig, err));
    RC_ALLOC(survey->notes, &survey->arena, work->mesh.note_count, err);
    for (; survey->note_count < work->mesh.note_count; survey->note_count++)
        if (!(survey->notes[survey->note_count] =
                  rc_arena_printf(&survey->arena, "%s", work->mesh.notes[survey->note_count])))
            return rc_fail_memory(err);
    return note_input(work, name, err);
}

static rc_status plan_task(void *context, size_t index, rc_error *err)
{
    const job *work = context;
    return work->folders[index].capture ? rc_studio_plan(&work->survey->sources[index].studio,
                                                         &work->survey->arena, &work->folders[index], err)
                                        : RC_OK;
}

static rc_status list_orders(job *work, rc_error *err)
{
    rc_survey *survey = work->survey;
    size_t most = 0;
    for (size_t s = 0; s < survey->source_count; s++)
        most += survey->sources[s].studio.order_count;
    RC_ALLOC(work->orders, &survey->arena, most, err);
    for (size_t s = 0; s < survey->source_count; s++)
        for (size_t i = 0; i < survey->sources[s].studio.order_count; i++) {
            work->orders[work->order_count++] = &survey->sources[s].studio.orders[i];
            RC_TRY(note_input(work, survey->sources[s].studio.orders[i].source.path, err));
        }
    return RC_OK;
}

static rc_status read_task(void *context, size_t index, rc_error *err)
{
    const job *work = context;
    rc_plane_order *order = work->orders[index];
    return rc_plane_read(order->plane, NULL, &work->survey->arena, &order->source, err);
}

static rc_status read_shot(rc_screenshot *out, rc_arena *arena, const job *work, size_t index, rc_error *err)
{
    const rc_capture *capture = &work->survey->session->captures[index];
    const rc_screenshot_source source = {capture->game,
                                         capture->game_count,
                                         capture->frame.samples ? &capture->frame : NULL,
                                         capture->face,
                                         work->plans[index].regions.game,
                                         work->plans[index].game_grade,
                                         1};
    return rc_screenshot_read(out, arena, &work->survey->arena, &source, err);
}

static rc_status face_task(void *context, size_t index, rc_error *err)
{
    const job *work = context;
    rc_survey *survey = work->survey;
    if (index >= survey->source_count)
        return read_shot(&work->plans[index - survey->source_count].shot, &survey->arena, work,
                         index - survey->source_count, err);
    rc_face_source *source = &survey->sources[index];
    const rc_rig *rig = &survey->session->rig;
    if (source->origin == RC_FROM_HEAD)
        return rc_face_from_head(&source->face, &survey->arena, rig, err);
    if (source->origin == RC_FROM_MESH)
        return rc_face_from_mesh(&source->face, &survey->arena, &work->mesh, work->mesh_name, rig, err);
    rc_studio settled;
    RC_TRY(rc_studio_settle(&settled, &source->studio, &survey->arena, err));
    source->studio = settled;
    return rc_face_from_solos(&source->face, &source->findings, &survey->arena, &source->studio,
                              work->mesh_name ? &work->mesh : NULL, err);
}

static rc_status sight_capture(const job *work, size_t index, rc_arena *scratch, rc_error *err)
{
    rc_survey *survey = work->survey;
    const rc_capture *capture = &survey->session->captures[index];
    const rc_face_source *source = survey->source_of[index];
    const capture_plan *plan = &work->plans[index];
    const bool kept = index < RC_KEPT_PICTURES, other_v = capture->before && source->origin == RC_FROM_SOLOS;
    rc_screenshot shot = plan->shot, before;
    if (index >= EARLY_SHOTS)
        RC_TRY(read_shot(&shot, kept ? &survey->arena : scratch, work, index, err));
    if (other_v)
        RC_TRY(rc_screenshot_read(&before, scratch, scratch,
                                  &(rc_screenshot_source){&capture->before, 1, .grade = plan->studio_grade,
                                                          .scale = 1 / capture->rendered_with.exposure},
                                  err));
    const rc_sighting_source seen = {capture,
                                     &survey->session->rig,
                                     &source->face,
                                     &plan->regions,
                                     &shot,
                                     plan->game_grade,
                                     other_v ? &before : NULL,
                                     &source->studio.home.all,
                                     work->params->boxes,
                                     survey->session->path};
    RC_TRY(rc_sight(&survey->sightings[index], &survey->arena, &seen, err));
    if (kept)
        survey->sightings[index].picture = shot.plane;
    return RC_OK;
}

static rc_status sight_task(void *context, size_t index, rc_error *err)
{
    job *work = context;
    rc_arena scratch = {0};
    const rc_status status = sight_capture(work, index, &scratch, err);
    rc_arena_free(&scratch);
#pragma omp critical(rc_survey_progress)
    rc_progress_report(work->params->progress, "Measured captures:", ++work->done,
                       work->survey->session->capture_count);
    return status;
}

static rc_status run(job *work, rc_error *err)
{
    rc_survey *survey = work->survey;
    const size_t count = survey->session->capture_count;
    RC_ALLOC(survey->sources, &survey->arena, count, err);
    RC_ALLOC(survey->sightings, &survey->arena, count, err);
    RC_ALLOC(survey->source_of, &survey->arena, count, err);
    RC_ALLOC(survey->grades, &survey->arena, 2 * count + 1, err);
    RC_ALLOC(work->plans, &survey->arena, count, err);
    RC_ALLOC(work->folders, &survey->arena, count, err);
    RC_TRY(note_input(work, survey->session->path, err));
    RC_TRY(note_input(work, survey->session->rig_name, err));
    RC_TRY(open_mesh(work, err));
    for (size_t c = 0; c < count; c++)
        RC_TRY(plan_capture(work, c, err));
    RC_TRY(rc_parallel_for(survey->source_count, plan_task, work, err));
    RC_TRY(list_orders(work, err));
    RC_TRY(rc_parallel_for(work->order_count, read_task, work, err));
    RC_TRY(rc_parallel_for(survey->source_count + (count < EARLY_SHOTS ? count : EARLY_SHOTS), face_task,
                           work, err));
    return rc_parallel_for(count, sight_task, work, err);
}

rc_status rc_survey_session(rc_survey *out, const rc_session *session, const rc_survey_params *params,
                            rc_error *err)
{
    *out = (rc_survey){.session = session};
    job work = {out, .params = params};
    const rc_status status = run(&work, err);
    rc_arena_free(&work.mesh.arena);
    if (status != RC_OK)
        rc_survey_free(out);
    return status;
}

void rc_survey_free(rc_survey *survey)
{
    if (!survey)
        return;
    for (size_t i = 0; i < survey->grade_count; i++)
        rc_grade_free(survey->grades[i].grade);
    rc_arena_free(&survey->arena);
    *survey = (rc_survey){0};
}
