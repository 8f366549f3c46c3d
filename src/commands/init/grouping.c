/* Which game frames, Studio folder and regions file make each capture. */
#include "commands/init/inventory.h"

#include "base/text.h"
#include "formats/image/frame_file.h"
#include "os/path.h"
#include <ctype.h>
#include <rigcal/scene.h>
#include <string.h>

typedef struct {
    rc_init *init;
    const rc_inventory *inventory;
    rc_capture_entry *captures;
    size_t count;
    bool *settled; /* for each frame: used, or set aside with its reason */
    int *claims;   /* for each frame: how strongly the capture in hand claims it; 0 for not at all */
} grouping;

static bool has_word(const char *text, const char *word)
{
    for (const char *at = text; *at; at++)
        if (rc_text_starts_with(at, word) && (at == text || !isalpha((unsigned char)at[-1])) &&
            !isalnum((unsigned char)at[strlen(word)]))
            return true;
    return false;
}

/* Everything is under the empty folder. */
static bool is_under(const char *path, const char *folder)
{
    const size_t length = strlen(folder);
    return length == 0 || (strncmp(path, folder, length) == 0 && path[length] == '/');
}

/* The last part of `path` without `word` at either end, or else its folder's: studio-face, face_studio and
 * face/studio all give "face". */
static void derive_name(char name[RC_NAME_SIZE], const char *path, size_t length, const char *word)
{
    const char *last = rc_path_name(path);
    char part[RC_NAME_SIZE - 8]; /* with room for a number */
    snprintf(part, sizeof part, "%.*s", (int)(length - (size_t)(last - path)), last);
    char *start = part + (rc_text_starts_with(part, word) ? strlen(word) : 0), *end = start + strlen(start);
    end -= rc_text_ends_with(start, word) ? strlen(word) : 0;
    while (start < end && strchr(" -_.", *start))
        start++;
    while (start < end && strchr(" -_.", end[-1]))
        end--;
    *end = '\0';
    const rc_path folder = rc_path_folder(path);
    snprintf(name, RC_NAME_SIZE, "%.*s", RC_NAME_SIZE - 8,
             *start           ? start
             : folder.text[0] ? rc_path_name(folder.text)
                              : "capture");
}

/* Pictures that rigcal or ReShade leave beside a game frame. Of ReShade's pair, "Before" has no effects on
 * it. */
static bool is_by_product(const rc_found *frames, const char *path)
{
    const char *name = rc_path_name(path), *dot = strrchr(path, '.');
    if (has_word(name, "overlay") || has_word(name, "contact"))
        return true;
    size_t stem = (size_t)(dot - path);
    if (stem > strlen(" After") && rc_text_starts_with(dot - strlen(" After"), " After"))
        stem -= strlen(" After");
    for (size_t i = 0; i < frames->count; i++)
        if (strncmp(frames->items[i], path, stem) == 0 &&
            rc_text_starts_with(frames->items[i] + stem, " Before."))
            return true;
    return false;
}

/* Of the frames with the strongest claim, those in the first one's folder and of its size: one, or a burst.
 */
static rc_status take_frames(grouping *g, rc_capture_entry *capture, rc_error *err)
{
    const rc_found *frames = &g->inventory->frames;
    rc_arena *arena = g->inventory->arena;
    int strongest = 1;
    for (size_t i = 0; i < frames->count; i++) {
        g->claims[i] =
            g->settled[i] || !g->claims[i] ? 0 : 2 * g->claims[i] + has_word(frames->items[i], "game");
        strongest = rc_max_int(strongest, g->claims[i]);
    }
    const char **taken;
    RC_ALLOC(taken, arena, frames->count, err);
    rc_frame first = {0};
    for (size_t i = 0; i < frames->count; i++) {
        const char *found = frames->items[i];
        if (g->claims[i] && rc_text_starts_with(rc_path_name(found), "before.")) {
            capture->before = found;
            g->settled[i] = true;
        } else if (g->claims[i] == strongest) {
            const char *path = rc_inventory_path(g->inventory, found);
            rc_frame header;
            if (!path)
                return rc_fail_memory(err);
            if (rc_frame_probe(&header, path, err) != RC_OK) {
                g->settled[i] = true;
                RC_INIT_REMARK(g->init, arena, RC_INIT_NOTE, err, "left out %s", err->message);
                continue;
            }
            first = capture->game_count ? first : header;
            g->settled[i] = header.width == first.width && header.height == first.height &&
                            (!capture->game_count ||
                             strcmp(rc_path_folder(found).text, rc_path_folder(taken[0]).text) == 0);
            if (g->settled[i])
                taken[capture->game_count++] = found;
        }
    }
    capture->game = taken;
    return RC_OK;
}

static bool name_is_taken(const grouping *g, const char *name)
{
    for (size_t i = 0; i < g->count; i++)
        if (rc_text_equal(g->captures[i].name, name))
            return true;
    return false;
}

/* One that is there already, or else a name beside the session, so that pick's downloads all go to one place.
 */
static const char *regions_for(const grouping *g, const rc_capture_entry *capture)
{
    const rc_found *files = &g->inventory->regions;
    const rc_path home = rc_path_folder(capture->game[0]);
    const bool has_home =
        home.text[0] ? has_word(home.text, capture->name) : g->inventory->studios.count == 1;
    for (size_t i = 0; i < files->count; i++) {
        const char *name = rc_path_name(files->items[i]);
        if (rc_text_equal(name, "regions.json")
                ? has_home && strcmp(rc_path_folder(files->items[i]).text, home.text) == 0
                : rc_text_starts_with(name, capture->name) &&
                      strlen(name) == strlen(capture->name) + strlen("-regions.json"))
            return files->items[i];
    }
    return rc_arena_printf(g->inventory->arena, "%s-regions.json", capture->name);
}

/* Adds a capture from the claimed frames. Without any, `*added` is false. */
static rc_status add_capture(bool *added, grouping *g, const char *name, const char *studio, rc_error *err)
{
    rc_arena *arena = g->inventory->arena;
    rc_capture_entry capture = {.studio = studio, .turn_deg = NAN};
    RC_TRY(take_frames(g, &capture, err));
    *added = capture.game_count > 0;
    if (!*added)
        return RC_OK;
    if (g->count == RC_MAX_CAPTURES)
        return rc_fail(err, RC_ERR_LIMIT, "%s: more than %d captures", g->inventory->folder, RC_MAX_CAPTURES);
    capture.name = rc_arena_printf(arena, "%s", name);
    for (int number = 2; capture.name && name_is_taken(g, capture.name); number++)
        capture.name = rc_arena_printf(arena, "%s-%d", name, number);
    capture.regions = capture.name ? regions_for(g, &capture) : NULL;
    if (!capture.regions)
        return rc_fail_memory(err);
    for (const char *const *page = rc_page_names; *page && !capture.page; page++)
        capture.page = has_word(name, *page) || has_word(capture.game[0], *page) ? *page : NULL;
    g->captures[g->count++] = capture;
    return RC_OK;
}

/* A frame whose path holds the names of two Studio folders, such as face and face-2, belongs to the longer.
 */
static bool names_frame(const rc_found *studios, const char *name, const char *frame)
{
    if (!has_word(frame, name))
        return false;
    for (size_t s = 0; s < studios->count; s++) {
        char other[RC_NAME_SIZE];
        derive_name(other, studios->items[s], strlen(studios->items[s]), "studio");
        if (strlen(other) > strlen(name) && has_word(frame, other))
            return false;
    }
    return true;
}

static rc_status add_studio_capture(grouping *g, const char *studio, rc_error *err)
{
    const rc_found *studios = &g->inventory->studios, *frames = &g->inventory->frames;
    const rc_path parent = rc_path_folder(studio);
    size_t neighbours = 0;
    for (size_t s = 0; s < studios->count; s++)
        neighbours += is_under(studios->items[s], parent.text);
    char name[RC_NAME_SIZE];
    derive_name(name, studio, strlen(studio), "studio");
    for (size_t i = 0; i < frames->count; i++)
        g->claims[i] = 4 * (neighbours == 1 && is_under(frames->items[i], parent.text)) +
                       2 * names_frame(studios, name, frames->items[i]) + (studios->count == 1);
    bool added;
    RC_TRY(add_capture(&added, g, name, studio, err));
    if (!added)
        RC_INIT_REMARK(g->init, g->inventory->arena, RC_INIT_NEEDS_INIT, err,
                       "a game frame for the Studio folder %s; put one beside it, or put \"%s\" in its name",
                       studio, name);
    return RC_OK;
}

/* For a mesh, or for Studio folders to come: a subfolder is a capture, and so is each frame at the top. */
static rc_status add_bare_capture(grouping *g, size_t first, rc_error *err)
{
    const rc_found *frames = &g->inventory->frames;
    const char *path = frames->items[first];
    const rc_path folder = rc_path_folder(path);
    const bool alone = !folder.text[0] || rc_text_equal(rc_path_name(folder.text), "game");
    for (size_t i = 0; i < frames->count; i++)
        g->claims[i] = alone ? i == first : is_under(frames->items[i], folder.text);
    char name[RC_NAME_SIZE];
    derive_name(name, alone ? path : folder.text,
                alone ? (size_t)(strrchr(path, '.') - path) : strlen(folder.text), "game");
    bool added;
    return add_capture(&added, g, name, NULL, err);
}

rc_status rc_inventory_group(rc_capture_entry **captures, size_t *count, rc_init *init,
                             const rc_inventory *inventory, rc_error *err)
{
    const rc_found *frames = &inventory->frames;
    grouping g = {.init = init, .inventory = inventory};
    RC_ALLOC(g.captures, inventory->arena, RC_MAX_CAPTURES, err);
    RC_ALLOC(g.settled, inventory->arena, frames->count, err);
    RC_ALLOC(g.claims, inventory->arena, frames->count, err);
    for (size_t i = 0; i < frames->count; i++)
        g.settled[i] = is_by_product(frames, frames->items[i]);
    for (size_t s = 0; s < inventory->studios.count; s++)
        RC_TRY(add_studio_capture(&g, inventory->studios.items[s], err));
    for (size_t i = 0; i < frames->count && inventory->studios.count == 0; i++)
        if (!g.settled[i])
            RC_TRY(add_bare_capture(&g, i, err));
    for (size_t i = 0; i < frames->count; i++)
        if (!g.settled[i])
            RC_INIT_REMARK(init, inventory->arena, RC_INIT_NOTE, err,
                           "left out %s, which has no Studio folder of its own", frames->items[i]);
    *captures = g.captures;
    *count = g.count;
    return RC_OK;
}
