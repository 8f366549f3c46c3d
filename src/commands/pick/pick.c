#include "commands/pick/pick.h"

#include "base/parallel.h"
#include "base/text.h"
#include "formats/json/regions_file.h"
#include "formats/json/template_file.h"
#include "os/path.h"
#include <string.h>

rc_status rc_pick_sources(rc_pick_source **out, size_t *count, rc_arena *arena, const rc_session *session,
                          const char *only, rc_error *err)
{
    const char *names[RC_MAX_CAPTURES + 1] = {0};
    RC_ALLOC(*out, arena, session->capture_count, err);
    for (size_t i = 0; i < session->capture_count; i++) {
        const rc_capture *capture = &session->captures[i];
        names[i] = capture->name;
        (*out)[i] = (rc_pick_source){.name = capture->name,
                                     .template_name = capture->page == RC_PAGE_FACE ? "face" : "hair",
                                     .game = capture->game[0],
                                     .decoded_game = capture->frame.samples ? &capture->frame : NULL,
                                     .studio = capture->studio,
                                     .regions = capture->regions,
                                     .regions_home = capture->regions_home};
    }
    int first = 0;
    if (only)
        RC_TRY(rc_text_choose(&first, only, names, "capture", err));
    *out += first;
    *count = only ? 1 : session->capture_count;
    return RC_OK;
}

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

typedef struct {
    rc_pick_picture *pictures;
    rc_arena *arena;
} picture_reading;

static rc_status read_picture(void *context, size_t index, rc_error *err)
{
    const picture_reading *reading = context;
    return rc_pick_picture_read(&reading->pictures[index], reading->arena, err);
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
    const rc_pick_source *source = &capture->source;
    if (is_there(source->regions_home))
        RC_TRY(rc_file_sha256(&capture->home_sha256, source->regions_home, err));
    if (!is_there(source->regions))
        return RC_OK;
    RC_TRY(rc_regions_record_load(&capture->stored, arena, source->regions, source->game, err));
    const rc_regions_frames frames = {source->game, &capture->game->header,
                                      capture->studio ? &capture->studio->header : NULL};
    rc_error refusal;
    if (rc_regions_record_check(&capture->stored, &frames, &refusal) == RC_OK)
        return RC_OK;
    capture->problem = rc_arena_printf(arena, "%s: %s", source->regions, refusal.message);
    return capture->problem ? RC_OK : rc_fail_memory(err);
}

static rc_status add_capture(rc_pick *pick, rc_arena *arena, rc_pick_source source, const char *template_name,
                             rc_error *err)
{
    rc_pick_capture *capture = &pick->captures[pick->capture_count++];
    capture->game = picture_at(pick, source.game, source.decoded_game);
    if (source.studio) {
        RC_TRY(find_studio_frame(&source.studio, arena, err));
        capture->studio = picture_at(pick, source.studio, NULL);
    }
    capture->source = source;
    capture->usual_template = !template_name || rc_text_equal(template_name, source.template_name);
    return rc_template_load(&capture->model, arena, template_name ? template_name : source.template_name,
                            err);
}

rc_status rc_pick_prepare(rc_pick *out, rc_arena *arena, const rc_pick_source *sources, size_t count,
                          const char *template_name, rc_error *err)
{
    *out = (rc_pick){0};
    RC_ALLOC(out->captures, arena, count, err);
    RC_ALLOC(out->pictures, arena, 2 * count, err);
    for (size_t i = 0; i < count; i++)
        RC_TRY(add_capture(out, arena, sources[i], template_name, err));
    RC_TRY(rc_parallel_for(out->picture_count, read_picture, &(picture_reading){out->pictures, arena}, err));
    for (size_t i = 0; i < count; i++)
        RC_TRY(read_stored(&out->captures[i], arena, err));
    return RC_OK;
}
