#include "commands/pick/page.h"

#include "formats/image/frame_file.h"
#include "formats/json/regions_json.h"
#include "os/path.h"
#include "output/html.h"
#include "output/overlay.h"

/* The page only shows the frames and nothing is measured from them, so a JPEG will do. */
enum { JPEG_QUALITY = 95 };

static const char *const side_names[] = {"game", "studio"};

typedef struct {
    const rc_pick_capture *captures;
    size_t count;
} pick_page;

static rc_status put_frame(FILE *stream, const char *path, rc_error *err)
{
    rc_frame frame, shown = {0};
    RC_TRY(rc_frame_load(&frame, path, NULL, err));
    rc_status status =
        frame.type == RC_SAMPLE_U8 ? RC_OK : rc_overlay_backdrop(&shown, &frame, frame.window, 1, err);
    if (status == RC_OK)
        status = rc_html_put_image(stream, shown.samples ? &shown : &frame, JPEG_QUALITY, err);
    rc_frame_free(&shown);
    rc_frame_free(&frame);
    return status;
}

static rc_status write_frames(FILE *stream, const void *context, rc_error *err)
{
    const pick_page *page = context;
    for (size_t i = 0; i < page->count; i++)
        for (int side = 0; side < 2 && page->captures[i].source.frames[side]; side++) {
            fprintf(stream, "\n<img id=\"%s-%zu\" alt=\"\" src=\"", side_names[side], i);
            RC_TRY(put_frame(stream, page->captures[i].source.frames[side], err));
            fputs("\">", stream);
        }
    return RC_OK;
}

static void put_items(rc_json_writer *json, const char *key, const rc_template_item *items, size_t count)
{
    rc_json_begin_array(json, key);
    for (size_t i = 0; i < count; i++) {
        rc_json_begin_object(json, NULL);
        rc_json_put_string(json, "name", items[i].name);
        rc_json_put_vec3(json, "at", items[i].at);
        rc_json_put_number(json, "width", items[i].width);
        rc_json_put_number(json, "height", items[i].height);
        rc_json_end_object(json);
    }
    rc_json_end_array(json);
}

static void put_template(rc_json_writer *json, const rc_template *model)
{
    rc_json_begin_object(json, "template");
    put_items(json, "landmarks", model->landmarks, model->landmark_count);
    put_items(json, "boxes", model->boxes, model->box_count);
    put_items(json, "exclude", model->exclusions, model->exclusion_count);
    rc_json_begin_array(json, "mask");
    for (size_t i = 0; i < model->mask_count; i++)
        rc_json_put_vec3(json, NULL, model->mask[i]);
    rc_json_end_array(json);
    rc_json_end_object(json);
}

/* The CaptureData of pages/pick_regions.js. */
static void put_capture(rc_json_writer *json, const rc_pick_capture *capture)
{
    rc_json_begin_object(json, NULL);
    rc_json_put_string(json, "name", capture->source.name);
    rc_json_put_string(json, "regions_path", capture->source.regions_path);
    rc_regions_put(json, "regions", &capture->regions);
    put_template(json, &capture->model);
    for (int side = 0; side < 2 && capture->source.frames[side]; side++) {
        rc_json_begin_object(json, side_names[side]);
        rc_json_put_string(json, "file", rc_path_name(capture->source.frames[side]));
        rc_json_put_number(json, "width", capture->headers[side].width);
        rc_json_put_number(json, "height", capture->headers[side].height);
        rc_json_end_object(json);
    }
    rc_json_end_object(json);
}

static rc_status write_data(FILE *stream, const void *context, rc_error *err)
{
    (void)err;
    const pick_page *page = context;
    rc_json_writer json = {.stream = stream, .one_line = true};
    rc_json_begin_array(&json, NULL);
    for (size_t i = 0; i < page->count; i++)
        put_capture(&json, &page->captures[i]);
    rc_json_end_array(&json);
    return RC_OK;
}

static void announce(const rc_sink *sink, const char *path, const pick_page *page)
{
    if (sink->format != RC_FORMAT_JSON) {
        rc_sink_print(
            sink, RC_TONE_PLAIN,
            "Wrote %s\nOpen it in a browser, click the landmarks and save. Move each download to:\n", path);
        for (size_t i = 0; i < page->count; i++)
            rc_sink_print(sink, RC_TONE_PLAIN, "  %s\n", page->captures[i].source.regions_path);
        return;
    }
    rc_json_writer json = {.stream = sink->stream};
    rc_json_begin_object(&json, NULL);
    rc_json_put_string(&json, "page", path);
    rc_json_begin_object(&json, "regions");
    for (size_t i = 0; i < page->count; i++)
        rc_json_put_string(&json, page->captures[i].source.name, page->captures[i].source.regions_path);
    rc_json_end_object(&json);
    rc_json_end_object(&json);
}

rc_status rc_pick_page_save(const char *path, const rc_pick_capture *captures, size_t count,
                            const rc_sink *sink, rc_error *err)
{
    static const rc_html_slot slots[] = {{"frames", write_frames}, {"data", write_data}, {0}};
    const pick_page page = {captures, count};
    rc_output output;
    RC_TRY(rc_output_open(&output, path, err));
    RC_TRY(rc_output_close(&output, 1, rc_html_write(output.stream, "pick.html", slots, &page, err), err));
    announce(sink, path, &page);
    return RC_OK;
}
