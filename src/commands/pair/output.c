#include "commands/pair/output.h"

#include "commands/common/notes.h"
#include <string.h>

/* Fewer clipped pixels than this are specular glints, which move no figure. */
static const double noted_clipping = 0.01;

static const char *box_trouble(const rc_pair_box *box)
{
    if (box->flags & RC_INVERSE_CLIPPED_HIGH)
        return "is clipped, so it measures nothing";
    if (box->flags & RC_INVERSE_FLAT)
        return "lies where the grade is flat, so it measures nothing";
    if (box->flags & RC_INVERSE_CLIPPED_LOW)
        return "has a channel at zero, so its light is a lower bound";
    return box->flags ? "has a colour that this grade cannot make, so the nearest is used; check the LUT"
                      : NULL;
}

static void note_missing_boxes(const rc_notes *notes, const rc_regions *regions)
{
    char names[256] = "";
    for (size_t n = 0; n < RC_PAIR_SCORED_COUNT; n++) {
        size_t i = 0;
        while (i < regions->box_count && strcmp(regions->boxes[i].name, rc_pair_scored_names[n]) != 0)
            i++;
        if (i == regions->box_count)
            snprintf(names + strlen(names), sizeof names - strlen(names), " %s", rc_pair_scored_names[n]);
    }
    if (names[0])
        rc_notes_add(notes, "the rms leaves out these boxes, which are missing:%s.", names);
}

static bool add_notes(const rc_notes *notes, const rc_pair *pair)
{
    const rc_frame_comparison *comparison = &pair->comparison;
    note_missing_boxes(notes, &comparison->shots[0].regions);
    if (pair->frames[0].contrast.pixels == 0)
        rc_notes_add(notes, "there is no mask, or no pixel in it, so there are no classes or percentiles.");
    for (size_t s = 0; s < comparison->shot_count; s++) {
        const rc_marked_frame *shot = &comparison->shots[s];
        const rc_pair_frame *frame = &pair->frames[s];
        for (size_t i = 0; i < shot->regions.box_count; i++)
            if (box_trouble(&frame->boxes[i]) &&
                rc_region_kind_of(shot->regions.boxes[i].name) != RC_REGION_BACKGROUND)
                rc_notes_add(notes, "%s: %s %s.", shot->path, shot->regions.boxes[i].name,
                             box_trouble(&frame->boxes[i]));
        if (frame->contrast.clipped > noted_clipping)
            rc_notes_add(notes, "%s: %.1f %% of the mask is clipped, so the lit class's colour is too pale.",
                         shot->path, 100 * frame->contrast.clipped);
    }
    return rc_notes_add_lossy(notes, comparison);
}

static void put_summary(rc_json_writer *json, const rc_regions *regions, const rc_pair_box *boxes,
                        size_t forehead)
{
    rc_json_begin_object(json, "summary");
    rc_json_put_number(json, "forehead B/G", boxes[forehead].linear.b / boxes[forehead].linear.g);
    for (size_t i = 0; i < regions->box_count; i++) {
        char key[2 * RC_NAME_SIZE];
        snprintf(key, sizeof key, "%s L/forehead", regions->boxes[i].name);
        rc_json_put_number(json, key, boxes[i].over_forehead);
        snprintf(key, sizeof key, "%s R/G", regions->boxes[i].name);
        rc_json_put_number(json, key, boxes[i].linear.r / boxes[i].linear.g);
    }
    rc_json_end_object(json);
}

static void put_boxes(rc_json_writer *json, const rc_regions *regions, const rc_pair_box *boxes)
{
    rc_json_begin_object(json, "boxes");
    for (size_t i = 0; i < regions->box_count; i++) {
        const rc_pair_box *box = &boxes[i];
        const rc_box at = regions->boxes[i].box;
        rc_json_begin_object(json, regions->boxes[i].name);
        rc_json_put_numbers(json, "srgb", (double[]){255 * box->srgb.r, 255 * box->srgb.g, 255 * box->srgb.b},
                            3);
        rc_json_put_numbers(json, "linear", (double[]){box->linear.r, box->linear.g, box->linear.b}, 3);
        rc_json_put_numbers(json, "edges", (double[]){at.x0, at.y0, at.x1, at.y1}, 4);
        rc_json_end_object(json);
    }
    rc_json_end_object(json);
}

static void put_contrast(rc_json_writer *json, const rc_contrast *contrast)
{
    rc_json_begin_object(json, "classes");
    for (int class = 0; class < RC_CLASS_COUNT; class ++) {
        rc_json_begin_object(json, rc_light_class_names[class]);
        rc_json_put_number(json, "share", contrast->classes[class].share);
        rc_json_put_number(json, "R/G", contrast->classes[class].red_over_green);
        rc_json_put_number(json, "B/G", contrast->classes[class].blue_over_green);
        rc_json_end_object(json);
    }
    rc_json_end_object(json);
    rc_json_begin_object(json, "contrast");
    rc_json_put_number(json, "p95/p5", contrast->p95 / contrast->p5);
    rc_json_put_number(json, "p95/p50", contrast->p95 / contrast->p50);
    rc_json_put_number(json, "p50/p5", contrast->p50 / contrast->p5);
    rc_json_put_number(json, "pixels", (double)contrast->pixels);
    rc_json_put_number(json, "clipped", contrast->clipped);
    rc_json_end_object(json);
}

static void put_frame(rc_json_writer *json, const char *key, const rc_pair *pair, size_t s)
{
    const rc_regions *regions = &pair->comparison.shots[s].regions;
    const rc_pair_frame *frame = &pair->frames[s];
    rc_json_begin_object(json, key);
    put_summary(json, regions, frame->boxes, pair->forehead);
    put_boxes(json, regions, frame->boxes);
    put_contrast(json, &frame->contrast);
    if (s > 0) {
        rc_json_put_number(json, "rms_log_luminance", frame->rms_log_luminance);
        rc_json_put_number(json, "rms_boxes", (double)frame->rms_count);
        rc_json_begin_object(json, "ratios");
        for (size_t i = 0; i < regions->box_count; i++)
            if (frame->boxes[i].scored || i == pair->forehead)
                rc_json_put_number(json, regions->boxes[i].name, frame->boxes[i].over_game);
        rc_json_end_object(json);
    }
    rc_json_end_object(json);
}

static void write_json(FILE *stream, const rc_pair *pair)
{
    const rc_frame_comparison *comparison = &pair->comparison;
    rc_json_writer json = {.stream = stream};
    rc_json_begin_object(&json, NULL);
    put_frame(&json, "game", pair, 0);
    rc_json_begin_object(&json, "studio");
    for (size_t s = 1; s < comparison->shot_count; s++)
        put_frame(&json, comparison->shots[s].path, pair, s);
    rc_json_end_object(&json);
    rc_json_begin_object(&json, "alignment");
    rc_json_put_number(&json, "landmarks", (double)comparison->alignment.count);
    rc_json_put_number(&json, "scale", rc_affine_scale(&comparison->alignment.to_from));
    rc_json_put_number(&json, "rms_px", comparison->alignment.rms_px);
    rc_json_end_object(&json);
    rc_json_begin_array(&json, "notes");
    const bool lossy = add_notes(&(rc_notes){.json = &json}, pair);
    rc_json_end_array(&json);
    rc_json_put_bool(&json, "lossy", lossy);
    rc_json_end_object(&json);
}

static rc_value both(double game, double studio)
{
    return (rc_value){.numbers = {game, studio}};
}

static rc_status write_box_table(const rc_sink *sink, const rc_pair *pair, size_t s, rc_error *err)
{
    static const rc_column columns[] = {
        {.name = "box"},
        {"L/forehead", RC_COLUMN_NUMBER, .decimals = 3, .parts = "gs"},
        {"Studio/game", RC_COLUMN_NUMBER, .decimals = 3},
        {"R/G", RC_COLUMN_NUMBER, .decimals = 2, .parts = "gs"},
        {"in rms", .type = RC_COLUMN_BOOL},
    };
    const rc_regions *regions = &pair->comparison.shots[s].regions;
    rc_rows *rows;
    RC_TRY(rc_rows_open(&rows, sink, columns, RC_COUNT(columns), false, err));
    for (size_t i = 0; i < regions->box_count; i++) {
        const rc_pair_box *game = &pair->frames[0].boxes[i], *studio = &pair->frames[s].boxes[i];
        rc_rows_add(rows, (const rc_value[]){
                              {.text = regions->boxes[i].name},
                              both(game->over_forehead, studio->over_forehead),
                              {.numbers = {studio->over_game}},
                              both(game->linear.r / game->linear.g, studio->linear.r / studio->linear.g),
                              {.numbers = {studio->scored && isfinite(studio->over_game)}},
                          });
    }
    rc_rows_close(rows);
    return RC_OK;
}

static rc_status write_contrast_tables(const rc_sink *sink, const rc_contrast *game,
                                       const rc_contrast *studio, rc_error *err)
{
    static const rc_column columns[] = {
        {.name = "class"},
        {"share", RC_COLUMN_NUMBER, .decimals = 3, .parts = "gs"},
        {"R/G", RC_COLUMN_NUMBER, .decimals = 2, .parts = "gs"},
        {"B/G", RC_COLUMN_NUMBER, .decimals = 2, .parts = "gs"},
    };
    static const rc_column percentiles[] = {{.name = "contrast"},
                                            {"ratio", RC_COLUMN_NUMBER, .decimals = 2, .parts = "gs"}};
    rc_rows *rows;
    fputc('\n', sink->stream);
    RC_TRY(rc_rows_open(&rows, sink, columns, RC_COUNT(columns), false, err));
    for (int c = 0; c < RC_CLASS_COUNT; c++)
        rc_rows_add(rows, (const rc_value[]){
                              {.text = rc_light_class_names[c]},
                              both(game->classes[c].share, studio->classes[c].share),
                              both(game->classes[c].red_over_green, studio->classes[c].red_over_green),
                              both(game->classes[c].blue_over_green, studio->classes[c].blue_over_green),
                          });
    rc_rows_close(rows);
    fputc('\n', sink->stream);
    RC_TRY(rc_rows_open(&rows, sink, percentiles, RC_COUNT(percentiles), false, err));
    rc_rows_add(rows,
                (const rc_value[]){{.text = "p95/p5"}, both(game->p95 / game->p5, studio->p95 / studio->p5)});
    rc_rows_add(rows, (const rc_value[]){{.text = "p95/p50"},
                                         both(game->p95 / game->p50, studio->p95 / studio->p50)});
    rc_rows_add(rows,
                (const rc_value[]){{.text = "p50/p5"}, both(game->p50 / game->p5, studio->p50 / studio->p5)});
    rc_rows_close(rows);
    return RC_OK;
}

static rc_status write_tables(const rc_sink *sink, const rc_pair *pair, size_t s, rc_error *err)
{
    const rc_pair_frame *frame = &pair->frames[s];
    rc_sink_print(sink, RC_TONE_HEADING, "%s against %s", pair->comparison.shots[0].path,
                  pair->comparison.shots[s].path);
    rc_sink_print(sink, RC_TONE_DIM, "\nScene-linear. Of two figures, the game's comes first.\n\n");
    RC_TRY(write_box_table(sink, pair, s, err));
    if (frame->contrast.pixels)
        RC_TRY(write_contrast_tables(sink, &pair->frames[0].contrast, &frame->contrast, err));
    if (frame->rms_count)
        rc_sink_print(sink, RC_TONE_HEADING, "\nrms of log(Studio/game) over %zu of %d boxes: %.4f\n\n",
                      frame->rms_count, RC_PAIR_SCORED_COUNT, frame->rms_log_luminance);
    else
        rc_sink_print(sink, RC_TONE_HEADING, "\nNo rms: none of its boxes could be measured.\n\n");
    return RC_OK;
}

rc_status rc_pair_report_write(const rc_sink *sink, const rc_pair *pair, rc_error *err)
{
    if (sink->format == RC_FORMAT_JSON) {
        write_json(sink->stream, pair);
        return RC_OK;
    }
    for (size_t s = 1; s < pair->comparison.shot_count; s++)
        RC_TRY(write_tables(sink, pair, s, err));
    const rc_alignment *alignment = &pair->comparison.alignment;
    rc_sink_print(sink, RC_TONE_PLAIN,
                  "Aligned on %zu landmarks: scale %.4f, %.2f px rms in the Studio's frame.\n",
                  alignment->count, rc_affine_scale(&alignment->to_from), alignment->rms_px);
    add_notes(&(rc_notes){.sink = sink}, pair);
    return RC_OK;
}
