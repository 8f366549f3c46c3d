#include "commands/pick/page.h"

#include "commands/pick/page_template.h"
#include "fit/assumptions.h"
#include "formats/json/regions_download.h"
#include "os/path.h"
#include "output/html.h"
#include <string.h>

typedef struct {
    const rc_pick *pick;
    bool whole_folder;
    rc_path folder; /* absolute: the one that the user is asked for */
} pick_page;

static rc_status write_frames(FILE *stream, const void *context, rc_error *err)
{
    (void)err;
    const rc_pick *pick = ((const pick_page *)context)->pick;
    for (size_t i = 0; i < pick->picture_count; i++) {
        fputs("\n<img alt=\"\" src=\"", stream);
        rc_html_put_data_url(stream, "image/jpeg", &pick->pictures[i].jpeg);
        fputs("\">", stream);
    }
    return RC_OK;
}

/* The folder of a file that need not exist. */
static rc_status folder_of(rc_path *out, const char *path, rc_error *err)
{
    const rc_path folder = rc_path_folder(path);
    return rc_path_resolve(out, NULL, folder.text[0] ? folder.text : ".", err);
}

/* The way down from the page's folder to a file, or null where there is none. */
static void put_inside(rc_json_writer *json, const pick_page *page, const char *path)
{
    rc_error none;
    rc_path folder, whole, top;
    const bool known = folder_of(&folder, path, &none) == RC_OK &&
                       rc_path_absolute(&top, folder.text, &none) == RC_OK &&
                       rc_path_in(&whole, top.text, rc_path_name(path), &none) == RC_OK &&
                       rc_path_in(&top, page->folder.text, "", &none) == RC_OK;
    const bool inside = known && strncmp(whole.text, top.text, strlen(top.text)) == 0;
    rc_json_put_string(json, "inside", inside ? whole.text + strlen(top.text) : NULL);
}

static double to_hundredth(double value)
{
    return round(value * 100) / 100;
}

static void put_found(rc_json_writer *json, const rc_pick_picture *picture)
{
    const rc_found_face *face = &picture->face;
    rc_json_begin_object(json, "found");
    rc_json_put_bool(json, "sure", face->found == RC_FOUND_SURE);
    rc_json_begin_object(json, "landmarks");
    for (size_t i = 0; i < RC_FACE_LANDMARK_COUNT && face->found != RC_FOUND_NOTHING; i++) {
        const rc_vec2 at = {to_hundredth(face->landmarks_px[i].x), to_hundredth(face->landmarks_px[i].y)};
        if (rc_box_is_inside(rc_box_around(at, 0, 0), picture->header.width, picture->header.height))
            rc_json_put_numbers(json, rc_face_landmark_names[i], (double[]){at.x, at.y}, 2);
    }
    rc_json_end_object(json);
    rc_json_end_object(json);
}

/* The Frame of page/pick_capture.js. */
static void put_frame(rc_json_writer *json, const pick_page *page, size_t index)
{
    const rc_pick_picture *picture = &page->pick->pictures[index];
    rc_json_begin_object(json, NULL);
    rc_json_put_number(json, "index", (double)index);
    rc_json_put_string(json, "name", rc_path_name(picture->path));
    put_inside(json, page, picture->path);
    rc_json_put_number(json, "width", picture->header.width);
    rc_json_put_number(json, "height", picture->header.height);
    rc_json_put_string(json, "sha256", picture->sha256.hex);
    put_found(json, picture);
    rc_json_end_object(json);
}

static void put_stored(rc_json_writer *json, const rc_pick_capture *capture)
{
    const rc_capture *source = capture->source;
    rc_json_begin_object(json, "stored");
    rc_json_put_string(json, "name", rc_path_name(source->regions));
    rc_json_put_string(json, "json", capture->stored.json);
    rc_json_put_number(json, "saved", capture->stored.saved_ms);
    rc_json_put_bool(json, "downloaded", strcmp(source->regions, source->regions_home) != 0);
    rc_json_end_object(json);
}

static void put_cells(rc_json_writer *json, const char *key, const rc_footprints *footprints)
{
    rc_json_begin_array(json, key);
    for (size_t i = footprints->region_count; i < footprints->count; i++) {
        const rc_footprint *cell = &footprints->items[i];
        double values[] = {cell->box.x0, cell->box.y0, cell->box.x1, cell->box.y1, cell->area};
        for (size_t v = 0; v < RC_COUNT(values); v++)
            values[v] = to_hundredth(values[v]);
        rc_json_put_numbers(json, NULL, values, RC_COUNT(values));
    }
    rc_json_end_array(json);
}

/* The Skin of page/pick_skin.js. */
static void put_skin(rc_json_writer *json, const rc_pick_skin *skin)
{
    rc_json_begin_object(json, "skin");
    rc_regions_put_landmarks(json, &skin->landmarks);
    put_cells(json, "chosen", &skin->chosen);
    put_cells(json, "bare", &skin->bare);
    rc_json_put_number(json, "least_area", RC_LEAST_CELLS);
    rc_json_put_string(json, "failure", skin->failure);
    rc_json_end_object(json);
}

/* The CaptureData of page/pick_capture.js. */
static void put_capture(rc_json_writer *json, const pick_page *page, const rc_pick_capture *capture)
{
    rc_json_begin_object(json, NULL);
    rc_json_put_string(json, "name", capture->source->name);
    rc_json_begin_object(json, "home");
    rc_json_put_string(json, "path", capture->source->regions_home);
    put_inside(json, page, capture->source->regions_home);
    rc_json_put_string(json, "sha256", capture->home_sha256.hex[0] ? capture->home_sha256.hex : NULL);
    rc_json_end_object(json);
    if (capture->stored.json)
        put_stored(json, capture);
    rc_json_begin_array(json, "ignore");
    for (size_t i = 0; i < capture->source->ignore_count; i++)
        rc_json_put_string(json, NULL, capture->source->ignore[i]);
    rc_json_end_array(json);
    put_skin(json, &capture->skin);
    rc_pick_put_template(json, &capture->model);
    rc_json_put_bool(json, "usual_template", capture->usual_template);
    rc_json_put_number(json, "game", (double)(capture->game - page->pick->pictures));
    if (capture->studio)
        rc_json_put_number(json, "studio", (double)(capture->studio - page->pick->pictures));
    rc_json_end_object(json);
}

/* The PageData of page/pick_editor.js. */
static rc_status write_data(FILE *stream, const void *context, rc_error *err)
{
    (void)err;
    const pick_page *page = context;
    const rc_pick *pick = page->pick;
    rc_json_writer json = {.stream = stream, .one_line = true};
    rc_json_begin_object(&json, NULL);
    rc_json_put_string(&json, "folder", page->folder.text);
    rc_json_put_bool(&json, "whole_folder", page->whole_folder);
    rc_json_put_string(&json, "download_name",
                       page->whole_folder ? RC_DOWNLOAD_STEM ".json"
                                          : rc_path_name(pick->captures[0].source->regions_home));
    rc_json_begin_array(&json, "frames");
    for (size_t i = 0; i < pick->picture_count; i++)
        put_frame(&json, page, i);
    rc_json_end_array(&json);
    rc_json_begin_array(&json, "captures");
    for (size_t i = 0; i < pick->capture_count; i++)
        put_capture(&json, page, &pick->captures[i]);
    rc_json_end_array(&json);
    rc_json_end_object(&json);
    return RC_OK;
}

rc_status rc_pick_page_save(const char *path, const rc_pick *pick, const char *folder, rc_error *err)
{
    static const rc_html_slot slots[] = {{"frames", write_frames}, {"data", write_data}, {0}};
    pick_page page = {.pick = pick, .whole_folder = folder != NULL};
    rc_path found;
    RC_TRY(folder ? rc_path_resolve(&found, NULL, folder[0] ? folder : ".", err)
                  : folder_of(&found, pick->captures[0].source->regions_home, err));
    RC_TRY(rc_path_absolute(&page.folder, found.text, err));
    rc_output output;
    RC_TRY(rc_output_open(&output, path, err));
    return rc_output_close(&output, 1, rc_html_write(output.stream, "pick.html", slots, &page, err), err);
}
