#include "commands/pick/pick.h"

#include "base/parallel.h"
#include "base/text.h"
#include "formats/json/regions_file.h"
#include "formats/json/template_file.h"
#include "os/path.h"
#include <string.h>

/* The graded PNG comes first: it is the one that looks like the game's frame. */
static rc_status find_studio_frame(const char **frame, rc_arena *arena, rc_error *err)
{
    rc_path folder, png, exr;
    RC_TRY(rc_path_resolve(&folder, NULL, *frame, err));
    if (!rc_path_is_folder(folder.text))
        return RC_OK;
    RC_TRY(rc_path_resolve(&png, folder.text, "creator-all.png", err));
    RC_TRY(rc_path_resolve(&exr, folder.text, "creator-all.exr", err));
    *frame = rc_arena_printf(arena, "%s",
                             rc_path_exists(png.text) || !rc_path_exists(exr.text) ? png.text : exr.text);
    return *frame ? RC_OK : rc_fail_memory(err);
}

static const rc_pick_picture *picture_at(rc_pick *pick, const char *path, const rc_frame *decoded)
{
    for (size_t i = 0; i < pick->picture_count; i++)
        if (strcmp(pick->pictures[i].path, path) == 0)
            return &pick->pictures[i];
    pick->pictures[pick->picture_count] = (rc_pick_picture){.path = path, .decoded = decoded};
    return &pick->pictures[pick->picture_count++];
}

static bool is_there(const char *path)
{
    rc_path found;
    return path && rc_path_resolve(&found, NULL, path, &(rc_error){""}) == RC_OK &&
           rc_path_exists(found.text);
}

/* Regions that a fit would refuse are what the picker is for, so only an unreadable file is a failure. */
static rc_status read_stored(rc_pick_capture *capture, rc_arena *arena, rc_error *err)
{
    const rc_capture *source = capture->source;
    if (is_there(source->regions_home))
        RC_TRY(rc_file_sha256(&capture->home_sha256, source->regions_home, err));
    if (!is_there(source->regions))
        return RC_OK;
    RC_TRY(rc_regions_record_load(&capture->stored, arena, source->regions, source->game[0], err));
    const rc_regions_frames frames = {source->game[0], &capture->game->header,
                                      capture->studio ? &capture->studio->header : NULL};
    rc_error refusal;
    if (rc_regions_record_check(&capture->stored, &frames, &refusal) == RC_OK)
        return RC_OK;
    capture->problem = rc_arena_printf(arena, "%s: %s", source->regions, refusal.message);
    return capture->problem ? RC_OK : rc_fail_memory(err);
}

typedef struct {
    rc_pick *pick;
    rc_arena *arena;
    const rc_pick_params *params;
} job;

static rc_status add_capture(const job *work, const rc_capture *source, rc_error *err)
{
    rc_pick *pick = work->pick;
    rc_pick_capture *capture = &pick->captures[pick->capture_count++];
    capture->source = source;
    capture->game = picture_at(pick, source->game[0], source->frame.samples ? &source->frame : NULL);
    const char *studio = source->studio;
    if (studio) {
        RC_TRY(find_studio_frame(&studio, work->arena, err));
        capture->studio = picture_at(pick, studio, NULL);
    }
    const char *usual = source->has_page && source->page == RC_PAGE_HAIR ? "hair" : "face";
    const char *chosen = work->params->template_name ? work->params->template_name : usual;
    capture->usual_template = rc_text_equal(chosen, usual);
    return rc_template_load(&capture->model, work->arena, chosen, err);
}

static rc_status add_captures(const job *work, rc_error *err)
{
    const rc_pick_params *params = work->params;
    const char *names[RC_MAX_CAPTURES + 1] = {0};
    for (size_t i = 0; i < params->capture_count; i++) {
        names[i] = params->captures[i].name;
        if (!params->only)
            RC_TRY(add_capture(work, &params->captures[i], err));
    }
    if (!params->only)
        return RC_OK;
    int index;
    RC_TRY(rc_text_choose(&index, params->only, names, "capture", err));
    return add_capture(work, &params->captures[index], err);
}

static rc_status picture_task(void *context, size_t index, rc_error *err)
{
    const job *work = context;
    return rc_pick_picture_read(&work->pick->pictures[index], work->arena, err);
}

static rc_status capture_task(void *context, size_t index, rc_error *err)
{
    const job *work = context;
    rc_pick_capture *capture = &work->pick->captures[index];
    RC_TRY(read_stored(capture, work->arena, err));
    return rc_pick_skin_find(&capture->skin, work->arena, capture->source, capture->game,
                             capture->problem ? &(rc_regions){0} : &capture->stored.regions,
                             work->params->rig, err);
}

rc_status rc_pick_prepare(rc_pick *out, rc_arena *arena, const rc_pick_params *params, rc_error *err)
{
    job work = {out, arena, params};
    *out = (rc_pick){0};
    RC_ALLOC(out->captures, arena, params->capture_count, err);
    RC_ALLOC(out->pictures, arena, 2 * params->capture_count, err);
    RC_TRY(add_captures(&work, err));
    RC_TRY(rc_parallel_for(out->picture_count, picture_task, &work, err));
    return rc_parallel_for(out->capture_count, capture_task, &work, err);
}
