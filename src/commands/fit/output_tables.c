#include "commands/fit/output.h"

enum { MOST_REGION_ROWS = 60 };

typedef struct {
    char text[64];
} interval_text;

static interval_text describe(rc_interval interval, int decimals, const char *otherwise)
{
    interval_text out;
    if (isnan(interval.low))
        snprintf(out.text, sizeof out.text, "%s", otherwise);
    else
        snprintf(out.text, sizeof out.text, "%.*f to %.*f", decimals, interval.low, decimals, interval.high);
    return out;
}

static double percent(double log_ratio)
{
    return 100 * expm1(log_ratio);
}

static void add_value(rc_rows *rows, const char *name, double old, double new, const interval_text *interval,
                      double in_luminance)
{
    const bool fitted = interval->text[0] < 'a';
    rc_rows_add(rows,
                (const rc_value[]){{.text = name},
                                   {.numbers = {old}},
                                   {.numbers = {new}, .tone = fitted ? RC_TONE_HEADING : RC_TONE_PLAIN},
                                   {.text = interval->text, .tone = fitted ? RC_TONE_PLAIN : RC_TONE_DIM},
                                   {.numbers = {fitted ? in_luminance : NAN}}});
}

static void add_extras(rc_rows *rows, const rc_fit_result *fit)
{
    interval_text interval = describe(fit->ambient.interval, 3, "");
    if (!isnan(fit->ambient.value))
        add_value(rows, "ambient", 0, fit->ambient.value, &interval, NAN);
    for (int i = 0; i < 2 * RC_GROUP_COUNT; i++) {
        const rc_estimate *factor = &fit->colours[i / 2][i % 2];
        char name[RC_NAME_SIZE];
        snprintf(name, sizeof name, "%s %s", rc_group_names[i / 2], i % 2 ? "B/G" : "R/G");
        interval = describe(factor->interval, 3, "");
        if (!isnan(factor->value))
            add_value(rows, name, 1, factor->value, &interval, NAN);
    }
}

static rc_status write_values(const rc_sink *sink, const rc_refit *refit, rc_error *err)
{
    const rc_fit_result *fit = &refit->fit;
    const rc_calibration *old = &refit->problem.start, *new = &fit->calibration, *grey = &fit->in_luminance;
    const rc_column columns[] = {
        {.name = "value"},
        {"old", RC_COLUMN_NUMBER, .decimals = 3},
        {"new", RC_COLUMN_NUMBER, .decimals = 3},
        {.name = "95 % interval"},
        {"luminance alone", RC_COLUMN_NUMBER, .decimals = 3, .not_in_table = isnan(grey->exposure)},
    };
    rc_rows *rows;
    RC_TRY(rc_rows_open(&rows, sink, columns, RC_COUNT(columns), false, err));
    interval_text interval;
    for (size_t l = 0; l < refit->session->rig.light_count; l++) {
        const bool undetermined = fit->undetermined & rc_light_bit(l);
        interval = describe(fit->gains[l], 3, undetermined ? "undetermined" : "held");
        if (undetermined || !isnan(fit->gains[l].low) || old->gains[l] != 1)
            add_value(rows, refit->session->rig.lights[l].name, old->gains[l], new->gains[l], &interval,
                      grey->gains[l]);
    }
    interval = describe(fit->exposure, 3, "held");
    add_value(rows, "exposure", old->exposure, new->exposure, &interval, grey->exposure);
    interval = describe(fit->yaw_deg, 2,
                        refit->problem.yaw_choice_count ? "best trial"
                        : fit->yaw_undetermined         ? "undetermined"
                                                        : "held");
    add_value(rows, "yawOffset", old->yaw_offset_deg, new->yaw_offset_deg, &interval, grey->yaw_offset_deg);
    add_extras(rows, fit);
    rc_rows_close(rows);
    return RC_OK;
}

static rc_status write_captures(const rc_sink *sink, const rc_refit *refit, rc_error *err)
{
    const bool mesh = refit->params.survey.mesh != NULL;
    const rc_column columns[] = {
        {.name = "capture"},
        {"skin level", RC_COLUMN_NUMBER, .decimals = 3},
        {"skin tint", RC_COLUMN_NUMBER, 2, .parts = "rgb"},
        {"rig yaw", RC_COLUMN_NUMBER, .decimals = 1},
        {"strands %", RC_COLUMN_NUMBER, .decimals = 1},
        {"left-out error %", RC_COLUMN_NUMBER, 1, .not_in_table = refit->fold_count == 0},
        {"solved metres", RC_COLUMN_NUMBER, 3, .not_in_table = !mesh},
        {"solved turn", RC_COLUMN_NUMBER, 1, .not_in_table = !mesh},
    };
    rc_rows *rows;
    RC_TRY(rc_rows_open(&rows, sink, columns, RC_COUNT(columns), false, err));
    for (size_t c = 0; c < refit->survey.capture_count; c++) {
        const rc_capture_survey *survey = &refit->survey.surveys[c];
        const rc_capture_fit *fit = &refit->fit.captures[c];
        rc_rows_add(rows, (const rc_value[]){
                              {.text = survey->capture->name},
                              {.numbers = {fit->level}},
                              {.numbers = {fit->tint[0], fit->tint[1], fit->tint[2]}},
                              {.numbers = {fit->yaw_deg}},
                              {.numbers = {100 * survey->strand_fraction}},
                              {.numbers = {refit->fold_count ? 100 * refit->folds[c % refit->fold_count].error
                                                             : NAN}},
                              {.numbers = {survey->pose.view.distance_m}},
                              {.numbers = {survey->pose.view.orbit_deg}},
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
                                             {.text = region->outlier        ? "outlier"
                                                      : isnan(region->after) ? "cannot be measured"
                                                                             : "",
                                              .tone = RC_TONE_BAD}});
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
    if (comparison->left_out)
        rc_sink_print(sink, RC_TONE_PLAIN, "%s\n", comparison->left_out);
    return RC_OK;
}

rc_status rc_fit_write_tables(const rc_sink *sink, const rc_refit *refit, const rc_comparison *comparison,
                              rc_error *err)
{
    static const rc_tone tones[] = {RC_TONE_GOOD, RC_TONE_HEADING, RC_TONE_BAD};
    rc_sink_print(sink, tones[refit->verdict], "%s\n\n", refit->summary);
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
