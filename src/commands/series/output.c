#include "commands/series/output.h"

#include <rigcal/geometry.h>

#define NUMBER(name, places)                                                                                 \
    {                                                                                                        \
        name, RC_COLUMN_NUMBER, .decimals = (places)                                                         \
    }
#define LIST(name, places, letters)                                                                          \
    {                                                                                                        \
        name, RC_COLUMN_NUMBER, places, .parts = (letters)                                                   \
    }
#define JSON_LIST(name, letters)                                                                             \
    {                                                                                                        \
        name, RC_COLUMN_NUMBER, .parts = (letters), .not_in_table = true                                     \
    }
#define LOSSY                                                                                                \
    {                                                                                                        \
        "lossy", .type = RC_COLUMN_BOOL                                                                      \
    }

static rc_value number(double value)
{
    return (rc_value){.numbers = {value}};
}

static rc_value colour(rc_linear_rgb c)
{
    return (rc_value){.numbers = {c.r, c.g, c.b}};
}

static rc_value oklab(rc_oklab c)
{
    return (rc_value){.numbers = {c.l, c.a, c.b}};
}

static rc_value judged(double value, bool good)
{
    return (rc_value){.numbers = {value}, .tone = good ? RC_TONE_GOOD : RC_TONE_BAD};
}

/* A report is lists of rows and then a verdict. In JSON they are the members of one object. */
static rc_status open_list(rc_rows **rows, const rc_sink *sink, const char *key, bool first,
                           const rc_column *columns, size_t count, rc_error *err)
{
    if (sink->format == RC_FORMAT_JSON)
        fprintf(sink->stream, "%s\"%s\": ", first ? "{" : ",", key);
    else if (!first)
        fputc('\n', sink->stream);
    return rc_rows_open(rows, sink, columns, count, false, err);
}

static rc_status write_levels(const rc_sink *sink, const rc_series *series, rc_error *err)
{
    static const rc_column columns[] = {
        {.name = "file"},           {.name = "class"},
        NUMBER("pixels", 0),        LIST("srgb", 1, "rgb"),
        JSON_LIST("linear", "rgb"), NUMBER("luminance", 5),
        NUMBER("ratio", 3),         LIST("shift", 0, "xy"),
        NUMBER("clipped", 3),       LOSSY,
    };
    rc_rows *rows;
    RC_TRY(open_list(&rows, sink, "frames", true, columns, RC_COUNT(columns), err));
    for (size_t c = 0; c < series->classes->count; c++)
        for (const rc_series_frame *frame = series->frames; frame < series->frames + series->count; frame++) {
            const rc_class_sample *own = &frame->classes[c];
            rc_rows_add(rows, (const rc_value[]){
                                  {.text = frame->path},
                                  {.text = series->classes->items[c].name},
                                  number((double)own->sample.pixels),
                                  rc_value_from_srgb(own->sample.srgb),
                                  colour(own->sample.linear),
                                  number(own->luminance),
                                  number(own->luminance / series->frames[0].classes[c].luminance),
                                  {.numbers = {frame->shift_px.x, frame->shift_px.y}},
                                  number(own->sample.clipped),
                                  number(frame->lossy),
                              });
        }
    rc_rows_close(rows);
    return RC_OK;
}

rc_status rc_steady_report_write(const rc_sink *sink, const rc_series *series, double limit_percent,
                                 rc_error *err)
{
    static const rc_column columns[] = {
        {.name = "class"}, NUMBER("mean", 5),       NUMBER("least", 5),
        NUMBER("most", 5), NUMBER("plus_minus", 2), NUMBER("drift", 2),
    };
    RC_TRY(write_levels(sink, series, err));
    rc_rows *rows;
    RC_TRY(open_list(&rows, sink, "classes", false, columns, RC_COUNT(columns), err));
    for (size_t c = 0; c < series->classes->count; c++) {
        const rc_steadiness own = rc_series_steadiness(series, c);
        rc_rows_add(rows, (const rc_value[]){
                              {.text = series->classes->items[c].name},
                              number(own.mean),
                              number(own.least),
                              number(own.most),
                              judged(own.plus_minus, own.plus_minus <= limit_percent),
                              number(own.drift),
                          });
    }
    rc_rows_close(rows);
    const double worst = rc_series_unsteadiness(series);
    const bool steady = worst <= limit_percent;
    if (sink->format == RC_FORMAT_JSON)
        fprintf(sink->stream, ",\"plus_minus\": %.12g, \"limit\": %.12g, \"steady\": %s}\n", worst,
                limit_percent, steady ? "true" : "false");
    else
        rc_sink_print(sink, steady ? RC_TONE_GOOD : RC_TONE_BAD,
                      "\n%s: ±%.1f %% over %zu frames (limit ±%g %%)\n", steady ? "Steady" : "Not steady",
                      worst, series->count, limit_percent);
    return RC_OK;
}

rc_status rc_match_report_write(const rc_sink *sink, const rc_series *series, double limit_codes,
                                rc_error *err)
{
    static const rc_column columns[] = {
        {.name = "class"},  NUMBER("percentile", 0), LIST("luminance", 5, "ab"),
        NUMBER("ratio", 3), LIST("code", 1, "ab"),   NUMBER("difference", 2),
    };
    RC_TRY(write_levels(sink, series, err));
    rc_rows *rows;
    RC_TRY(open_list(&rows, sink, "percentiles", false, columns, RC_COUNT(columns), err));
    for (size_t c = 0; c < series->classes->count; c++)
        for (int p = 0; p < RC_PERCENTILE_COUNT; p++) {
            const rc_class_sample *a = &series->frames[0].classes[c], *b = &series->frames[1].classes[c];
            const double difference = b->percentile_codes[p] - a->percentile_codes[p];
            rc_rows_add(rows, (const rc_value[]){
                                  {.text = series->classes->items[c].name},
                                  number(rc_percentiles[p]),
                                  {.numbers = {a->percentiles[p], b->percentiles[p]}},
                                  number(b->percentiles[p] / a->percentiles[p]),
                                  {.numbers = {a->percentile_codes[p], b->percentile_codes[p]}},
                                  judged(difference, fabs(difference) <= limit_codes),
                              });
        }
    rc_rows_close(rows);
    const double worst = rc_series_mismatch(series);
    const bool match = worst <= limit_codes;
    if (sink->format == RC_FORMAT_JSON)
        fprintf(sink->stream, ",\"worst\": %.12g, \"limit\": %.12g, \"match\": %s}\n", worst, limit_codes,
                match ? "true" : "false");
    else
        rc_sink_print(sink, match ? RC_TONE_GOOD : RC_TONE_BAD,
                      "\nThe frames %s: %.2f codes apart at worst (limit %g)\n", match ? "match" : "differ",
                      worst, limit_codes);
    const rc_vec2 shift = series->frames[1].shift_px;
    if (!match && sink->format == RC_FORMAT_TABLE && !(shift.x == 0 && shift.y == 0))
        rc_sink_print(sink, RC_TONE_PLAIN,
                      "The head moved, which changes its light too. Match two frames of one burst to see by "
                      "how much.\n");
    return RC_OK;
}

static rc_status write_highlights(const rc_sink *sink, const rc_ambient_bounds *bounds, rc_error *err)
{
    static const rc_column columns[] = {
        {.name = "file"},
        {.name = "patch"},
        NUMBER("highlight_pixels", 0),
        NUMBER("clipped_pixels", 0),
        LIST("linear", 4, "rgb"),
        NUMBER("rg", 3),
        NUMBER("bg", 3),
    };
    rc_rows *rows;
    RC_TRY(open_list(&rows, sink, "highlights", false, columns, RC_COUNT(columns), err));
    for (const rc_ambient_bound *bound = bounds->items; bound < bounds->items + bounds->count; bound++) {
        const rc_linear_rgb light = bound->metal.highlight;
        if (bound->is_metal)
            rc_rows_add(rows, (const rc_value[]){
                                  {.text = bound->path},
                                  {.text = bound->patch},
                                  number((double)bound->metal.highlight_pixels),
                                  number((double)bound->metal.clipped_pixels),
                                  colour(light),
                                  number(light.r / light.g),
                                  number(light.b / light.g),
                              });
    }
    rc_rows_close(rows);
    return RC_OK;
}

rc_status rc_ambient_report_write(const rc_sink *sink, const rc_ambient_bounds *bounds,
                                  const rc_ambient_params *params, rc_error *err)
{
    static const rc_column columns[] = {
        {.name = "file"},     {.name = "patch"},    LIST("linear", 4, "rgb"),
        NUMBER("rg", 3),      NUMBER("bg", 3),      NUMBER("of_forehead", 4),
        NUMBER("ambient", 4), NUMBER("clipped", 3), LOSSY,
    };
    rc_rows *rows;
    RC_TRY(open_list(&rows, sink, "bounds", true, columns, RC_COUNT(columns), err));
    bool any_metal = false;
    const rc_ambient_bound *tightest = bounds->items;
    for (const rc_ambient_bound *bound = bounds->items; bound < bounds->items + bounds->count; bound++) {
        const rc_linear_rgb light = bound->linear;
        rc_rows_add(rows, (const rc_value[]){
                              {.text = bound->path},
                              {.text = bound->patch},
                              colour(light),
                              number(light.r / light.g),
                              number(light.b / light.g),
                              number(bound->of_forehead),
                              number(bound->ambient),
                              number(bound->clipped),
                              number(bound->lossy),
                          });
        any_metal |= bound->is_metal;
        tightest = bound->of_forehead < tightest->of_forehead ? bound : tightest;
    }
    rc_rows_close(rows);
    if (any_metal || sink->format == RC_FORMAT_JSON)
        RC_TRY(write_highlights(sink, bounds, err));
    if (sink->format == RC_FORMAT_JSON)
        fprintf(sink->stream,
                ",\"of_forehead\": %.12g, \"ambient\": %.12g, \"k\": %.12g, \"albedo\": %.12g, "
                "\"reflectance\": %.12g}\n",
                tightest->of_forehead, tightest->ambient, params->exposure, params->albedo,
                params->reflectance);
    else
        rc_sink_print(sink, RC_TONE_HEADING,
                      "\nBy %s in %s, at most %.1f %% of the forehead's light is ambient:\n"
                      "a is at most %.4f, given k %g, skin albedo %g and metal reflectance %g\n",
                      tightest->patch, tightest->path, 100 * tightest->of_forehead, tightest->ambient,
                      params->exposure, params->albedo, params->reflectance);
    return RC_OK;
}

enum { GAME_COLUMNS = 12, LADDER_COLUMNS = GAME_COLUMNS + 8 };

static void put_studio_values(rc_value *values, const rc_series *game, const rc_series *studio, size_t rung,
                              size_t c)
{
    const rc_series_frame *ours = &game->frames[rung], *theirs = &studio->frames[rung];
    const rc_class_change change = rc_class_change_from(&theirs->classes[c], &ours->classes[c]);
    const int skin = rc_classes_find(game->classes, "skin");
    const double skin_ratio =
        skin < 0 ? NAN : ours->classes[skin].luminance / theirs->classes[skin].luminance;
    values[0] = (rc_value){.text = theirs->path};
    values[1] = colour(theirs->classes[c].sample.linear);
    values[2] = number(theirs->classes[c].luminance / studio->frames[0].classes[c].luminance);
    values[3] = number(change.ratio);
    values[4] = colour(change.ratio_rgb);
    values[5] = number(change.ratio / skin_ratio);
    values[6] = oklab(change.difference);
    values[7] = number(change.delta_e);
}

rc_status rc_ladder_report_write(const rc_sink *sink, const rc_series *game, const rc_series *studio,
                                 rc_error *err)
{
    static const rc_column columns[LADDER_COLUMNS] = {
        {.name = "file"},
        {.name = "class"},
        NUMBER("pixels", 0),
        JSON_LIST("srgb", "rgb"),
        JSON_LIST("linear", "rgb"),
        NUMBER("luminance", 4),
        NUMBER("ratio", 3),
        JSON_LIST("ratio_rgb", "rgb"),
        LIST("delta_oklab", 3, "lab"),
        NUMBER("delta_e", 3),
        NUMBER("clipped", 3),
        LOSSY,
        {"studio_file", .not_in_table = true},
        JSON_LIST("studio_linear", "rgb"),
        NUMBER("studio_ratio", 3),
        NUMBER("over_studio", 3),
        JSON_LIST("over_studio_rgb", "rgb"),
        NUMBER("over_studio_by_skin", 3),
        JSON_LIST("studio_delta_oklab", "lab"),
        NUMBER("studio_delta_e", 3),
    };
    rc_rows *rows;
    RC_TRY(rc_rows_open(&rows, sink, columns, studio ? LADDER_COLUMNS : GAME_COLUMNS, false, err));
    for (size_t c = 0; c < game->classes->count; c++)
        for (size_t rung = 0; rung < game->count; rung++) {
            const rc_class_sample *own = &game->frames[rung].classes[c];
            const rc_class_change change = rc_class_change_from(&game->frames[0].classes[c], own);
            rc_value values[LADDER_COLUMNS] = {
                {.text = game->frames[rung].path},
                {.text = game->classes->items[c].name},
                number((double)own->sample.pixels),
                rc_value_from_srgb(own->sample.srgb),
                colour(own->sample.linear),
                number(own->luminance),
                number(change.ratio),
                colour(change.ratio_rgb),
                oklab(change.difference),
                number(change.delta_e),
                number(own->sample.clipped),
                number(game->frames[rung].lossy || (studio && studio->frames[rung].lossy)),
            };
            if (studio)
                put_studio_values(values + GAME_COLUMNS, game, studio, rung, c);
            rc_rows_add(rows, values);
        }
    rc_rows_close(rows);
    return RC_OK;
}

rc_status rc_profile_report_write(const rc_sink *sink, const rc_profile *profiles, size_t count,
                                  rc_error *err)
{
    static const rc_column columns[] = {
        {.name = "file"},       NUMBER("distance", 1),
        LIST("at", 1, "xy"),    LIST("linear", 4, "rgb"),
        NUMBER("luminance", 4), NUMBER("of_peak", 3),
        NUMBER("rg", 3),        NUMBER("bg", 3),
        NUMBER("clipped", 2),   LOSSY,
    };
    rc_rows *rows;
    RC_TRY(rc_rows_open(&rows, sink, columns, RC_COUNT(columns), false, err));
    for (const rc_profile *profile = profiles; profile < profiles + count; profile++) {
        double peak = 0;
        for (size_t i = 0; i < profile->count; i++)
            peak = rc_max(peak, rc_linear_luminance(profile->points[i].linear));
        for (const rc_profile_point *point = profile->points; point < profile->points + profile->count;
             point++)
            rc_rows_add(rows, (const rc_value[]){
                                  {.text = profile->path},
                                  number(point->distance_px),
                                  {.numbers = {point->at.x, point->at.y}},
                                  colour(point->linear),
                                  number(rc_linear_luminance(point->linear)),
                                  number(rc_linear_luminance(point->linear) / peak),
                                  number(point->linear.r / point->linear.g),
                                  number(point->linear.b / point->linear.g),
                                  number(point->clipped),
                                  number(profile->lossy),
                              });
    }
    rc_rows_close(rows);
    return RC_OK;
}
