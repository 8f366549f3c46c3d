#include "commands/shares/output.h"

#include "capture/shares.h"

static void add_region(rc_rows *rows, const rc_survey *survey, const rc_evidence *evidence, size_t capture,
                       size_t region)
{
    const rc_sighting *sighting = &survey->sightings[capture];
    const rc_rig *rig = &survey->session->rig;
    if (sighting->footprints.items[region].count == 0)
        return;
    rc_linear_rgb linear[RC_MAX_LIGHTS];
    double shares[RC_MAX_LIGHTS];
    rc_region_light(linear, survey, evidence, capture, region);
    rc_light_shares(shares, linear, sighting->capture->rendered_with.gains, rig->light_count);
    for (size_t l = 0; l < rig->light_count; l++)
        rc_rows_add(rows, (const rc_value[]){
                              {.text = sighting->capture->name},
                              {.text = sighting->footprints.items[region].region},
                              {.text = rig->lights[l].name},
                              {.numbers = {linear[l].r, linear[l].g, linear[l].b}},
                              {.numbers = {shares[l]}},
                              {.numbers = {sighting->signs.lossy}},
                          });
}

rc_status rc_shares_write(const rc_sink *sink, const rc_survey *survey, const rc_evidence *evidence,
                          rc_error *err)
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
    for (size_t c = 0; c < survey->session->capture_count; c++)
        for (size_t region = 0; region < survey->sightings[c].footprints.region_count; region++)
            add_region(rows, survey, evidence, c, region);
    rc_rows_close(rows);
    return RC_OK;
}
