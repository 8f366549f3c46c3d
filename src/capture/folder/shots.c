#include "capture/folder/shots.h"

#include "base/ink.h"
#include "base/parallel.h"
#include "base/text.h"
#include "capture/folder/names.h"
#include "capture/folder/notes.h"
#include "formats/image/frame_file.h"
#include "os/path.h"
#include <string.h>
#include <zlib.h>

/* Decoded frames wait for the fit in this much memory; the rest are decoded again. */
static const size_t MOST_KEPT_BYTES = (size_t)128 << 20;

double rc_face_size_px(const rc_found_face *face)
{
    const rc_vec2 *at = face->landmarks_px;
    return hypot((at[RC_FACE_EYE_RIGHT].x + at[RC_FACE_EYE_LEFT].x) / 2 - at[RC_FACE_CHIN].x,
                 (at[RC_FACE_EYE_RIGHT].y + at[RC_FACE_EYE_LEFT].y) / 2 - at[RC_FACE_CHIN].y);
}

static bool has_sibling(const rc_paths *pictures, const char *path, const char *start)
{
    for (size_t i = 0; i < pictures->count; i++)
        if (rc_name_same_folder(path, pictures->items[i]) &&
            rc_text_starts_with(rc_path_name(pictures->items[i]), start))
            return true;
    return false;
}

static bool has_purer_variant(const rc_paths *pictures, const char *path)
{
    const rc_shot_variant own = rc_name_variant(path);
    for (size_t i = 0; i < pictures->count && own != RC_SHOT_BEFORE; i++) {
        const rc_shot_variant other = rc_name_variant(pictures->items[i]);
        if ((other == RC_SHOT_BEFORE || (own == RC_SHOT_OVERLAY && other != own)) &&
            rc_name_same_moment(path, pictures->items[i]))
            return true;
    }
    return false;
}

/* In a Studio folder, what has the size of its frames is the Studio's, unless it is named as a screenshot. */
static bool is_the_studios(const rc_inventory *inventory, const char *path)
{
    rc_error ignored;
    rc_path all;
    rc_frame own, studio;
    if (rc_name_is_screenshot(path))
        return false;
    return rc_name_has_word(rc_path_name(path), "studio") ||
           (rc_path_resolve(&all, rc_path_folder(path).text, "creator-all.png", &ignored) == RC_OK &&
            inventory->studios.count > 0 && rc_path_exists(all.text) &&
            rc_frame_probe(&own, path, &ignored) == RC_OK &&
            rc_frame_probe(&studio, all.text, &ignored) == RC_OK && own.width == studio.width &&
            own.height == studio.height);
}

/* An unwrapped face may well pass for one, so the pictures that a material names are not searched. */
static void mark_textures(bool *textures, const rc_paths *pictures, const rc_paths *files,
                          const char *extension)
{
    for (size_t f = 0; f < files->count; f++) {
        rc_bytes text;
        if (!rc_text_ends_with(files->items[f], extension) ||
            rc_file_read(&text, files->items[f], RC_MAX_JSON_BYTES, &(rc_error){0}) != RC_OK)
            continue;
        for (size_t i = 0; i < pictures->count; i++) {
            const char *name = rc_path_name(pictures->items[i]);
            for (const char *at = text.data; (at = strstr(at, name)); at++)
                textures[i] = textures[i] || (at > text.data && strchr(" \t\"/\\", at[-1]));
        }
        rc_bytes_free(&text);
    }
}

static rc_status sift_by_name(rc_shots *out, rc_session *session, const rc_inventory *inventory,
                              rc_error *err)
{
    const rc_paths *pictures = &inventory->pictures;
    bool *textures;
    RC_ALLOC(textures, &session->arena, pictures->count, err);
    RC_ALLOC(out->items, &session->arena, pictures->count + inventory->studios.count, err);
    mark_textures(textures, pictures, &inventory->materials, ".mtl");
    mark_textures(textures, pictures, &inventory->meshes, ".gltf");
    for (size_t i = 0; i < pictures->count; i++) {
        const char *path = pictures->items[i], *name = rc_path_name(path), *why = NULL;
        if (has_purer_variant(pictures, path) || rc_text_starts_with(name, "contact-sheet."))
            continue;
        if (textures[i])
            why = "a mesh's texture";
        else if (rc_name_variant(path) == RC_SHOT_OVERLAY)
            why = "ReShade's window is drawn over it";
        else if (is_the_studios(inventory, path))
            why = "it seems to be the Studio's, and not the game's";
        if (why)
            RC_TRY(rc_session_note(session, err, "Passed over %s: %s.", path, why));
        else if (inventory->studios.count > 0 && rc_text_starts_with(name, "before.") &&
                 !has_sibling(pictures, path, "after."))
            RC_TRY(rc_paths_add(&out->befores, &session->arena, path, err));
        else
            out->items[out->count++].path = path;
    }
    return RC_OK;
}

/* Every fourth row tells two shots of one pose apart as well as all would. */
static uint32_t checksum(const rc_frame *frame)
{
    const size_t row_bytes = (size_t)frame->width * 3 * rc_sample_size(frame->type);
    uLong sum = (uLong)frame->height;
    for (int y = 0; y < frame->height; y += 4)
        sum = crc32(sum, rc_frame_at(frame, 0, y), (uInt)row_bytes);
    return (uint32_t)sum;
}

/* An overlay of rigcal's, under any file name: each has level lines in exactly one of these inks. */
static bool is_drawn_on(const rc_frame *frame)
{
    enum { LEAST_RUN = 8, STEP = 4 };
    const rc_ink inks[] = {RC_INK_YELLOW, RC_INK_VERMILION};
    for (int y = 0; y < frame->height && frame->type == RC_SAMPLE_U8; y++)
        for (int x = 0; x + LEAST_RUN <= frame->width; x += STEP) {
            const uint8_t *at = rc_frame_at(frame, x, y);
            for (size_t i = 0; i < RC_COUNT(inks); i++)
                if (at[0] == inks[i].r && at[1] == inks[i].g && at[2] == inks[i].b &&
                    memcmp(at, at + 3, (size_t)3 * (LEAST_RUN - 1)) == 0)
                    return true;
        }
    return false;
}

typedef struct {
    rc_shots *shots;
    rc_arena *arena;
    rc_progress progress;
    size_t searched; /* how many of the shots, from the first; the rest are only read */
    size_t done, kept_bytes;
} search;

static rc_status search_task(void *context, size_t index, rc_error *err)
{
    search *work = context;
    rc_shot *shot = &work->shots->items[index];
    const rc_status loaded = rc_frame_load(&shot->frame, shot->path, NULL, err);
    if (loaded == RC_ERR_MEMORY)
        return loaded;
    if (loaded != RC_OK) {
        shot->frame = (rc_frame){0};
        shot->refusal = rc_arena_printf(work->arena, "%s", err->message);
        return shot->refusal ? RC_OK : rc_fail_memory(err);
    }
    shot->checksum = checksum(&shot->frame);
    if (is_drawn_on(&shot->frame)) {
        shot->refusal = rc_arena_printf(work->arena, "%s: it is an overlay that rigcal drew", shot->path);
        if (!shot->refusal)
            return rc_fail_memory(err);
    } else if (index < work->searched) {
        RC_TRY(rc_face_find(&shot->face, &shot->frame, err));
    }
    const bool wanted = shot->face.found != RC_FOUND_NOTHING;
    const size_t bytes =
        (size_t)shot->frame.width * (size_t)shot->frame.height * 3 * rc_sample_size(shot->frame.type);
    size_t kept_bytes, done;
#pragma omp atomic capture
    kept_bytes = work->kept_bytes += wanted ? bytes : 0;
#pragma omp atomic capture
    done = ++work->done;
    if (!wanted || kept_bytes > MOST_KEPT_BYTES) {
        rc_frame whole = shot->frame;
        shot->frame.samples = NULL;
        rc_frame_free(&whole);
    }
    rc_progress_report(work->progress, "Looking for V", done, work->shots->count);
    return RC_OK;
}

/* The Studio's frames join the list when they have a screenshot's size, so that copies of them show. */
static rc_status add_studio_frames(rc_shots *shots, rc_session *session, const rc_paths *studios,
                                   rc_error *err)
{
    const size_t own = shots->count;
    for (size_t s = 0; s < studios->count; s++) {
        rc_path all;
        rc_frame studio, picture;
        RC_TRY(rc_path_resolve(&all, studios->items[s], "creator-all.png", err));
        if (rc_frame_probe(&studio, all.text, err) != RC_OK)
            continue;
        bool alike = false;
        for (size_t i = 0; i < own && !alike; i++)
            alike = rc_frame_probe(&picture, shots->items[i].path, err) == RC_OK &&
                    picture.width == studio.width && picture.height == studio.height;
        if (alike)
            RC_TRY(rc_session_keep(&shots->items[shots->count++].path, session, all.text, err));
    }
    return RC_OK;
}

/* Of copies, the original is the Studio's frame, or else has the shortest path, as "a.png" beside "a -
 * Copy.png". */
static const rc_shot *original_of(const rc_shots *shots, size_t index, size_t searched)
{
    const rc_shot *shot = &shots->items[index], *original = shot;
    for (size_t i = 0; i < shots->count; i++) {
        const rc_shot *other = &shots->items[i];
        if (other->checksum != shot->checksum || other->frame.width != shot->frame.width)
            continue;
        const size_t length = strlen(other->path), least = strlen(original->path);
        if (i >= searched || length < least || (length == least && other < original))
            original = other;
    }
    return original == shot ? NULL : original;
}

rc_status rc_shots_search(rc_shots *out, rc_session *session, const rc_inventory *inventory,
                          const rc_session_params *params, rc_error *err)
{
    *out = (rc_shots){0};
    RC_TRY(sift_by_name(out, session, inventory, err));
    search work = {out, &session->arena, {params->progress}, .searched = out->count};
    RC_TRY(add_studio_frames(out, session, &inventory->studios, err));
    const rc_status status = rc_parallel_for(out->count, search_task, &work, err);
    rc_progress_report(work.progress, "Looking for V", out->count, out->count);
    RC_TRY(status);
    for (size_t i = 0; i < work.searched; i++) {
        rc_shot *shot = &out->items[i];
        const rc_shot *original = shot->refusal ? NULL : original_of(out, i, work.searched);
        if (original && !(shot->refusal = rc_arena_printf(&session->arena, "%s: it is a copy of %s",
                                                          shot->path, original->path)))
            return rc_fail_memory(err);
        if (shot->refusal)
            RC_TRY(rc_session_note(session, err, "Passed over %s.", shot->refusal));
    }
    size_t kept = 0;
    for (size_t i = 0; i < out->count; i++)
        if (i < work.searched && !out->items[i].refusal)
            out->items[kept++] = out->items[i];
        else
            rc_frame_free(&out->items[i].frame);
    out->count = kept;
    return RC_OK;
}

void rc_shots_free(rc_shots *shots)
{
    for (size_t i = 0; i < shots->count; i++)
        rc_frame_free(&shots->items[i].frame);
    shots->count = 0;
}
