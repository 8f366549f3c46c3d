/* Runs the steps of capture.h over a session, a few captures at a time so that memory does not grow with
 * their number. */
#include "capture/capture.h"

#include "formats/lut/grade_file.h"
#include "formats/mesh/mesh_file.h"
#include "os/path.h"
#include <omp.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_AT_ONCE = 8 };

rc_encodings rc_survey_encodings(const rc_session *session, const rc_survey_params *params)
{
    const rc_encodings asked = params->encodings, stated = session->encodings;
    return (rc_encodings){asked.in == RC_ENCODING_UNSTATED ? stated.in : asked.in,
                          asked.out == RC_ENCODING_UNSTATED ? stated.out : asked.out};
}

rc_status rc_survey_note_input(rc_survey_job *job, const char *path, rc_error *err)
{
    rc_survey *survey = job->survey;
    if (survey->input_count == job->input_capacity) {
        const char **grown;
        job->input_capacity = 2 * job->input_capacity + 64;
        RC_ALLOC(grown, &survey->arena, job->input_capacity, err);
        for (size_t i = 0; i < survey->input_count; i++)
            grown[i] = survey->inputs[i];
        survey->inputs = grown;
    }
    survey->inputs[survey->input_count] = rc_arena_printf(&survey->arena, "%s", path);
    return survey->inputs[survey->input_count++] ? RC_OK : rc_fail_memory(err);
}

rc_status rc_survey_open_grade(const rc_grade **out, rc_survey_job *job, const char *name, rc_error *err)
{
    rc_named_grade *named = job->grades;
    while (named < job->grades + job->grade_count && strcmp(named->name, name) != 0)
        named++;
    if (!named->grade) {
        RC_TRY(rc_grade_load(&named->grade, name, rc_survey_encodings(job->session, job->params), err));
        named->name = name;
        job->grade_count++;
        if (!rc_grade_is_built_in(name))
            RC_TRY(rc_survey_note_input(job, name, err));
    }
    *out = named->grade;
    return RC_OK;
}

typedef struct {
    rc_capture_work *works;
    size_t count;
} batch;

/* The captures take turns, so that every game frame, which takes longest, is begun first. */
static rc_status load_task(void *context, size_t index, rc_error *err)
{
    const batch *captures = context;
    rc_capture_work *work = &captures->works[index % captures->count];
    return index / captures->count < work->load_count
               ? rc_plane_file_load(&work->loads[index / captures->count], err)
               : RC_OK;
}

static rc_status measure_task(void *context, size_t index, rc_error *err)
{
    rc_capture_work *work = &((const batch *)context)->works[index];
    const rc_survey *survey = work->job->survey;
    for (size_t i = 0; i < work->load_count; i++)
        work->survey->lossy |= work->loads[i].lossy;
    RC_TRY(work->job->params->mesh ? rc_capture_draw_studio(work, err) : rc_capture_check_studio(work, err));
    work->survey->solo_yaw_deg = work->home.yaw_deg;
    RC_TRY(rc_capture_recover_surface(work, err));
    RC_TRY(rc_capture_find_parts(work, err));
    RC_TRY(rc_capture_register(work, err));
    RC_TRY(rc_capture_lay_cells(work, err));
    RC_TRY(rc_capture_find_allowances(work, err));
    rc_evidence *evidence = survey->evidence + (work->survey - survey->surveys);
    for (size_t reading = 0; reading <= work->job->params->rival_count; reading++)
        RC_TRY(rc_capture_measure(evidence + reading * survey->capture_count, work, reading, evidence, err));
    return RC_OK;
}

static rc_status survey_batch(batch *captures, rc_error *err)
{
    size_t most_loads = 0;
    for (rc_capture_work *work = captures->works; work < captures->works + captures->count; work++) {
        RC_TRY(rc_capture_plan(work, err));
        RC_TRY(rc_capture_list_loads(work, err));
        most_loads = work->load_count > most_loads ? work->load_count : most_loads;
    }
    RC_TRY(rc_parallel_for(most_loads * captures->count, load_task, captures, err));
    for (rc_capture_work *work = captures->works; work < captures->works + captures->count; work++)
        RC_TRY(rc_capture_average_burst(work, err));
    return rc_parallel_for(captures->count, measure_task, captures, err);
}

static rc_status open_job(rc_survey_job *job, rc_error *err)
{
    const rc_session *session = job->session;
    rc_survey *survey = job->survey;
    survey->capture_count = session->capture_count;
    RC_ALLOC(survey->surveys, &survey->arena, session->capture_count, err);
    RC_ALLOC(survey->evidence, &survey->arena, session->capture_count * (1 + job->params->rival_count), err);
    RC_ALLOC(job->grades, &survey->arena, 2 * session->capture_count + job->params->rival_count + 1, err);
    RC_TRY(rc_survey_note_input(job, session->path, err));
    if (rc_path_exists(session->rig_name) && !rc_path_is_folder(session->rig_name))
        RC_TRY(rc_survey_note_input(job, session->rig_name, err));
    job->mesh_path = job->params->mesh ? job->params->mesh : job->params->shares_only ? NULL : session->mesh;
    if (!job->mesh_path)
        return RC_OK;
    RC_TRY(rc_mesh_load(&job->mesh, job->mesh_path, err));
    RC_TRY(rc_mesh_check_placement(&job->mesh, session->rig.head_slot_m, job->mesh_path, err));
    return rc_survey_note_input(job, job->mesh_path, err);
}

static rc_status run_job(rc_survey_job *job, rc_capture_work *works, rc_error *err)
{
    RC_TRY(open_job(job, err));
    const size_t total = job->session->capture_count,
                 at_once = (size_t)rc_min_int(omp_get_max_threads(), MOST_AT_ONCE);
    for (size_t first = 0; first < total; first += at_once) {
        batch captures = {works, total - first < at_once ? total - first : at_once};
        for (size_t i = 0; i < captures.count; i++)
            works[i] = (rc_capture_work){.job = job,
                                         .capture = &job->session->captures[first + i],
                                         .survey = &job->survey->surveys[first + i]};
        const rc_status status = survey_batch(&captures, err);
        for (size_t i = 0; i < captures.count; i++)
            rc_arena_free(&works[i].arena);
        RC_TRY(status);
        rc_progress_report(job->params->progress, "Measured captures:", first + captures.count, total);
    }
    return RC_OK;
}

rc_status rc_survey_session(rc_survey *out, const rc_session *session, const rc_survey_params *params,
                            rc_error *err)
{
    *out = (rc_survey){0};
    rc_survey_job job = {.session = session, .params = params, .survey = out};
    rc_capture_work *works = calloc(MOST_AT_ONCE, sizeof *works);
    const rc_status status = works ? run_job(&job, works, err) : rc_fail_memory(err);
    free(works);
    for (size_t i = 0; i < job.grade_count; i++)
        rc_grade_free(job.grades[i].grade);
    rc_arena_free(&job.mesh.arena);
    if (status != RC_OK)
        rc_survey_free(out);
    return status;
}

void rc_survey_free(rc_survey *survey)
{
    if (!survey)
        return;
    rc_arena_free(&survey->arena);
    *survey = (rc_survey){0};
}
