#include "commands/pick/pick.h"

#include "base/text.h"
#include "formats/image/frame_file.h"
#include "formats/json/regions_file.h"
#include "formats/json/template_file.h"
#include "os/path.h"

rc_status rc_pick_sources(rc_pick_source **out, size_t *count, rc_arena *arena, const rc_session *session,
                          const char *only, rc_error *err)
{
    const char *names[RC_MAX_CAPTURES + 1] = {0};
    RC_ALLOC(*out, arena, session->capture_count, err);
    for (size_t i = 0; i < session->capture_count; i++) {
        const rc_capture *capture = &session->captures[i];
        names[i] = capture->name;
        (*out)[i] = (rc_pick_source){capture->name,
                                     capture->page == RC_PAGE_FACE ? "face" : "hair",
                                     {capture->game[0], capture->studio},
                                     capture->regions};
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

static rc_status prepare(rc_pick_capture *capture, rc_arena *arena, rc_error *err)
{
    rc_pick_source *source = &capture->source;
    if (source->frames[1])
        RC_TRY(find_studio_frame(&source->frames[1], arena, err));
    for (int side = 0; side < 2 && source->frames[side]; side++)
        RC_TRY(rc_frame_probe(&capture->headers[side], source->frames[side], err));
    RC_TRY(rc_template_load(&capture->model, arena, source->template_name, err));
    rc_path regions;
    RC_TRY(rc_path_resolve(&regions, NULL, source->regions_path, err));
    return rc_path_exists(regions.text) ? rc_regions_load(&capture->regions, arena, regions.text, NULL, err)
                                        : RC_OK;
}

rc_status rc_pick_prepare(rc_pick_capture **out, rc_arena *arena, const rc_pick_source *sources, size_t count,
                          const char *template_name, rc_error *err)
{
    RC_ALLOC(*out, arena, count, err);
    for (size_t i = 0; i < count; i++) {
        (*out)[i].source = sources[i];
        if (template_name)
            (*out)[i].source.template_name = template_name;
        RC_TRY(prepare(&(*out)[i], arena, err));
    }
    return RC_OK;
}
