#include "commands/shares/output.h"

static void add_region(rc_rows *rows, const rc_capture_survey *capture, size_t cell, const float *linear,
                       const rc_rig *rig)
{
    double lit[RC_MAX_LIGHTS] = {0}, total = 0;
    for (size_t l = 0; l < rig->light_count; l++) {
        lit[l] = capture->capture->rendered_with.gains[l] *
                 rc_luminance(linear[3 * l], linear[3 * l + 1], linear[3 * l + 2]);
        total += lit[l];
    }
    for (size_t l = 0; l < rig->light_count; l++, linear += 3)
        rc_rows_add(rows, (const rc_value[]){
                              {.text = capture->capture->name},
                              {.text = capture->places[cell].region},
                              {.text = rig->lights[l].name},
                              {.numbers = {linear[0], linear[1], linear[2]}},
                              {.numbers = {total > 0 ? lit[l] / total : 0}},
                              {.numbers = {capture->lossy}},
                          });
}

rc_status rc_shares_write(const rc_sink *sink, const rc_survey *survey, const rc_rig *rig, rc_error *err)
{
    static const rc_column columns[] = {
        {.name = "capture"},
        {.name = "region"},
        {.name = "light"},
        {"linear", RC_COLUMN_NUMBER, 4, .parts = "rgb"},
        {"share", RC_COLUMN_NUMBER, .decimals = 3},
        {"lossy", RC_COLUMN_BOOL, .not_in_table = true},
    };
    rc_rows *rows;
    RC_TRY(rc_rows_open(&rows, sink, columns, RC_COUNT(columns), false, err));
    for (size_t c = 0; c < survey->capture_count; c++)
        for (size_t cell = 0; cell < survey->surveys[c].region_count; cell++)
            add_region(rows, &survey->surveys[c], cell, rc_shares_at(&survey->evidence[c].shares, cell, 0),
                       rig);
    rc_rows_close(rows);
    return RC_OK;
}
