#include "commands/fit/output.h"

#include "capture/survey.h"
#include "fit/problem.h"

enum { MOST_REGION_ROWS = 10 };

static double percent(double log_ratio)
{
    return 100 * expm1(log_ratio);
}

/* `state` is what stands in for the interval of a value that has none. */
typedef struct {
    const char *name, *state;
    double old, new, in_luminance;
    rc_interval interval;
    int decimals;
} value_row;

static void add_value(rc_rows *rows, value_row row)
{
    const bool fitted = !isnan(row.interval.low);
    char range[64];
    snprintf(range, sizeof range, "%.*f to %.*f", row.decimals, row.interval.low, row.decimals,
             row.interval.high);
    rc_rows_add(rows, (const rc_value[]){
                          {.text = row.name},
                          {.numbers = {row.old}},
                          {.numbers = {row.new}, .tone = fitted ? RC_TONE_HEADING : RC_TONE_PLAIN},
                          {.text = fitted ? range : row.state, .tone = fitted ? RC_TONE_PLAIN : RC_TONE_DIM},
                          {.numbers = {row.interval.measured}},
                          {.numbers = {row.interval.assumed}},
                          {.numbers = {fitted ? row.in_luminance : NAN}}});
}

rc_row_name rc_colour_row_name(int group, bool blue)
{
    rc_row_name name;
    snprintf(name.text, sizeof name.text, "%s %s", rc_group_names[group], blue ? "B/G" : "R/G");
    return name;
}

static void add_extras(rc_rows *rows, const rc_fit_result *fit)
{
    if (!isnan(fit->ambient.value))
        add_value(rows, (value_row){"ambient", "", 0, fit->ambient.value, NAN, fit->ambient.interval, 3});
    for (int i = 0; i < 2 * RC_GROUP_COUNT; i++) {
        const rc_estimate *factor = &fit->colours[i / 2][i % 2];
        const rc_row_name name = rc_colour_row_name(i / 2, i % 2);
        if (!isnan(factor->value))
            add_value(rows, (value_row){name.text, "", 1, factor->value, NAN, factor->interval, 3});
    }
}

static const char *state_of(bool undetermined, double old, double new)
{
    return undetermined ? "undetermined" : old == new ? "held" : "none";
}

static rc_status write_values(const rc_sink *sink, const rc_refit *refit, rc_error *err)
{
    const rc_fit_result *fit = &refit->fit;
    const rc_calibration *old = &refit->problem->start, *new = &fit->calibration, *grey = &fit->in_luminance;
    const bool plain = refit->params.studio_method;
    const rc_column columns[] = {
        {.name = "value"},
        {"old", RC_COLUMN_NUMBER, .decimals = 3},
        {"new", RC_COLUMN_NUMBER, .decimals = 3},
        {.name = "95 % interval"},
        {"± measured", RC_COLUMN_NUMBER, .decimals = 3, .not_in_table = plain},
        {"± assumed", RC_COLUMN_NUMBER, .decimals = 3, .not_in_table = plain},
        {"luminance alone", RC_COLUMN_NUMBER, .decimals = 3, .not_in_table = isnan(grey->exposure)},
    };
    rc_rows *rows;
    RC_TRY(rc_rows_open(&rows, sink, columns, RC_COUNT(columns), false, err));
    for (size_t l = 0; l < refit->session->rig.light_count; l++) {
        const bool undetermined = fit->undetermined & rc_light_bit(l);
        if (undetermined || !isnan(fit->gains[l].low) || old->gains[l] != 1 || new->gains[l] != 1)
            add_value(rows, (value_row){refit->session->rig.lights[l].name,
                                        state_of(undetermined, old->gains[l], new->gains[l]), old->gains[l],
                                        new->gains[l], grey->gains[l], fit->gains[l], 3});
    }
    add_value(rows, (value_row){"exposure", state_of(false, old->exposure, new->exposure), old->exposure,
                                new->exposure, grey->exposure, fit->exposure, 3});
    add_value(rows,
              (value_row){"yawOffset",
                          state_of(fit->yaw_undetermined, old->yaw_offset_deg, new->yaw_offset_deg),
                          old->yaw_offset_deg, new->yaw_offset_deg, grey->yaw_offset_deg, fit->yaw_deg, 2});
    add_extras(rows, fit);
    rc_rows_close(rows);
    if (!plain)
        rc_sink_print(sink, RC_TONE_DIM, "%zu cells of skin. The solver %s %d steps.\n", fit->cell_count,
                      fit->stop == RC_STOP_SETTLED ? "settled in" : "reached its limit of", fit->steps);
    return RC_OK;
}

static rc_status write_captures(const rc_sink *sink, const rc_refit *refit, rc_error *err)
{
    const rc_column columns[] = {
        {.name = "capture"},
        {"turn", RC_COLUMN_NUMBER, .decimals = 1},
        {"metres", RC_COLUMN_NUMBER, .decimals = 2},
        {"skin level", RC_COLUMN_NUMBER, .decimals = 3},
        {"skin tint", RC_COLUMN_NUMBER, 2, .parts = "rgb"},
        {"covered %", RC_COLUMN_NUMBER, .decimals = 1},
        {"left-out error %", RC_COLUMN_NUMBER, 1, .not_in_table = refit->fold_count == 0},
    };
    rc_rows *rows;
    RC_TRY(rc_rows_open(&rows, sink, columns, RC_COUNT(columns), false, err));
    for (size_t c = 0; c < refit->session->capture_count; c++) {
        const rc_sighting *sighting = &refit->survey->sightings[c];
        const rc_capture_fit *fit = &refit->fit.captures[c];
        rc_rows_add(rows, (const rc_value[]){
                              {.text = sighting->capture->name},
                              {.numbers = {sighting->stance.turn_deg}},
                              {.numbers = {sighting->stance.cropped ? NAN : sighting->stance.distance_m}},
                              {.numbers = {fit->level}},
                              {.numbers = {fit->tint[0], fit->tint[1], fit->tint[2]}},
                              {.numbers = {100 * sighting->covered}},
                              {.numbers = {refit->fold_count ? 100 * refit->folds[c % refit->fold_count].error
                                                             : NAN}},
                          });
    }
    rc_rows_close(rows);
    return RC_OK;
}

static rc_status write_regions(const rc_sink *sink, const rc_refit *refit, rc_error *err)
{
    static const rc_column columns[] = {
        {.name = "capture"},
        {.name = "region"},
        {"before %", RC_COLUMN_NUMBER, .decimals = 1},
        {"after %", RC_COLUMN_NUMBER, .decimals = 1},
        {.name = ""},
    };
    rc_sink_print(sink, RC_TONE_PLAIN, "\nThe game's light over the Studio's, worst first:\n");
    rc_rows *rows;
    RC_TRY(rc_rows_open(&rows, sink, columns, RC_COUNT(columns), false, err));
    for (size_t i = 0; i < refit->region_count && i < MOST_REGION_ROWS; i++) {
        const rc_region_error *region = &refit->regions[i];
        rc_rows_add(rows, (const rc_value[]){{.text = region->capture},
                                             {.text = region->region},
                                             {.numbers = {percent(region->before)}},
                                             {.numbers = {percent(region->after)}},
                                             {.text = region->off_skin       ? "not bare skin, and not fitted"
                                                      : region->outlier      ? "outlier"
                                                      : isnan(region->after) ? "cannot be measured"
                                                                             : "",
                                              .tone = region->off_skin ? RC_TONE_DIM : RC_TONE_BAD}});
    }
    rc_rows_close(rows);
    if (refit->region_count > MOST_REGION_ROWS)
        rc_sink_print(sink, RC_TONE_DIM, "and %zu more, in --format json\n",
                      refit->region_count - MOST_REGION_ROWS);
    return RC_OK;
}

static rc_status write_comparison(const rc_sink *sink, const rc_comparison *comparison, rc_error *err)
{
    static const rc_column columns[] = {
        {.name = "model"},
        {"held-out error %", RC_COLUMN_NUMBER, .decimals = 2},
        {"behind", RC_COLUMN_NUMBER, .decimals = 2},
        {"±", RC_COLUMN_NUMBER, .decimals = 2},
        {.name = ""},
    };
    rc_sink_print(sink, RC_TONE_PLAIN, "\n");
    rc_rows *rows;
    RC_TRY(rc_rows_open(&rows, sink, columns, RC_COUNT(columns), false, err));
    for (const rc_rival *rival = comparison->rivals; rival < comparison->rivals + comparison->count; rival++)
        rc_rows_add(rows, (const rc_value[]){{.text = rival->name},
                                             {.numbers = {100 * rival->error}},
                                             {.numbers = {100 * rival->behind}},
                                             {.numbers = {100 * rival->behind_sd}},
                                             {.text = rival == comparison->rivals ? "best"
                                                      : rival->tied               ? "tied"
                                                                                  : "",
                                              .tone = RC_TONE_GOOD}});
    rc_rows_close(rows);
    rc_sink_print(sink, RC_TONE_HEADING, "\n%s\n", comparison->summary);
    return RC_OK;
}

rc_status rc_fit_write_tables(const rc_sink *sink, const rc_refit *refit, const rc_comparison *comparison,
                              rc_error *err)
{
    static const rc_tone tones[] = {RC_TONE_GOOD, RC_TONE_HEADING, RC_TONE_BAD};
    rc_sink_print(sink, tones[refit->verdict], "%s\n", refit->summary);
    for (const rc_cause *cause = refit->causes; cause < refit->causes + refit->cause_count; cause++) {
        const bool said = cause + 1 < refit->causes + refit->cause_count && cause[1].cure == cause->cure;
        rc_sink_print(sink, RC_TONE_PLAIN, "- %s%s%s\n", cause->why, said ? "" : " ",
                      said ? "" : cause->cure);
    }
    rc_sink_print(sink, RC_TONE_PLAIN, "\n");
    RC_TRY(write_values(sink, refit, err));
    rc_sink_print(sink, RC_TONE_PLAIN, "\n");
    RC_TRY(write_captures(sink, refit, err));
    if (comparison)
        RC_TRY(write_comparison(sink, comparison, err));
    else if (refit->region_count > 0)
        RC_TRY(write_regions(sink, refit, err));
    for (size_t i = 0; i < refit->outlier_count && i < MOST_REGION_ROWS; i++)
        rc_sink_print(sink, RC_TONE_PLAIN, "%s%s/%s (%+.0f %%)%s",
                      i ? ", " : "\nOutliers, which count for little: ", refit->outliers[i].capture,
                      refit->outliers[i].region, percent(refit->outliers[i].error),
                      i + 1 == refit->outlier_count || i + 1 == MOST_REGION_ROWS ? "\n" : "");
    for (size_t i = 0; i < refit->note_count; i++)
        rc_sink_print(sink, RC_TONE_PLAIN, "%s- %s\n", i ? "" : "\n", refit->notes[i]);
    return RC_OK;
}
