#include "commands/common/frame_options.h"

#include "formats/json/patch_file.h"
#include "formats/json/regions_file.h"
#include "measure/align.h"
#include <string.h>
#include <unistd.h>

const char *const rc_cli_side_names[] = {"game", "studio", NULL};

static rc_status next_frame(void *context, rc_path *out, rc_error *err)
{
    rc_cli_frames *frames = context;
    for (out->text[0] = '\0'; !out->text[0] && (frames->in_list || frames->operands.count > 0);) {
        if (frames->in_list) {
            RC_TRY(rc_frame_list_next(out, &frames->list, err));
            frames->in_list = out->text[0] != '\0';
            continue;
        }
        const char *word = *frames->operands.items++;
        frames->operands.count--;
        frames->in_list = strcmp(word, "-") == 0;
        if (!word[0] || strlen(word) >= sizeof out->text)
            return rc_fail(err, RC_ERR_USAGE, "a frame's path is %s", word[0] ? "too long" : "empty");
        if (!frames->in_list)
            memcpy(out->text, word, strlen(word) + 1);
    }
    return RC_OK;
}

rc_frame_source rc_cli_frame_source(rc_cli_frames *frames, const rc_call *call, bool null_separated)
{
    *frames = (rc_cli_frames){
        .operands = call->operands,
        .list = {.stream = stdin, .name = "standard input", .null_separated = null_separated},
        .in_list = call->operands.count == 0 && !isatty(STDIN_FILENO),
    };
    return (rc_frame_source){next_frame, frames};
}

rc_status rc_cli_frame_paths(rc_words *out, rc_call *call, size_t least, rc_error *err)
{
    rc_cli_frames frames;
    rc_cli_frame_source(&frames, call, false);
    *out = (rc_words){0};
    for (size_t room = 0;; out->count++) {
        rc_path path;
        RC_TRY(next_frame(&frames, &path, err));
        if (!path.text[0])
            break;
        if (out->count == room) {
            const char **old = out->items;
            room = 2 * room + 16;
            RC_ALLOC(out->items, &call->arena, room, err);
            for (size_t i = 0; i < out->count; i++)
                out->items[i] = old[i];
        }
        if (!(out->items[out->count] = rc_arena_printf(&call->arena, "%s", path.text)))
            return rc_fail_memory(err);
    }
    if (out->count < least)
        return rc_fail(err, RC_ERR_USAGE,
                       "give at least %zu frame%s, as arguments or as a list on standard input", least,
                       least == 1 ? "" : "s");
    return RC_OK;
}

static rc_status load_regions(rc_box_source *boxes, rc_arena *arena, const char *path, rc_error *err)
{
    rc_regions *regions;
    RC_ALLOC(regions, arena, 1, err);
    RC_TRY(rc_regions_load(regions, arena, path, "face", err));
    if (regions->box_count == 0)
        return rc_fail(err, RC_ERR_DATA, "%s: has no boxes", path);
    if (boxes->side == RC_SIDE_STUDIO &&
        rc_align_landmarks(&boxes->studio, &regions->studio, &regions->game, RC_ALIGN_AFFINE, err) != RC_OK) {
        rc_error_prefix(err, "%s", path);
        return RC_ERR_DATA;
    }
    boxes->regions = regions;
    return RC_OK;
}

rc_status rc_cli_load_boxes(rc_patches_params *params, rc_arena *arena, const rc_box_choice *choice,
                            rc_error *err)
{
    params->boxes = (rc_box_source){.side = (rc_side)choice->side};
    params->track = choice->track || choice->track_from;
    params->track_from = choice->track_from;
    if (choice->regions && choice->patches)
        return rc_fail(err, RC_ERR_USAGE, "give --regions or --patches, not both");
    if (choice->regions)
        return load_regions(&params->boxes, arena, choice->regions, err);
    if (choice->patches) {
        rc_patch_set *set;
        RC_ALLOC(set, arena, 1, err);
        params->boxes.patches = set;
        return rc_patch_set_load(set, arena, choice->patches, err);
    }
    if (params->track)
        return rc_fail(err, RC_ERR_USAGE, "tracking needs boxes: give --regions or --patches");
    return RC_OK;
}
