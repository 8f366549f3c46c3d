#include "commands/fit/findings.h"

#include "capture/survey.h"
#include <stdlib.h>
#include <string.h>

static int worst_first(const void *a, const void *b)
{
    const rc_region_error *first = a, *second = b;
    const double x = rc_max(fabs(first->after), -1), y = rc_max(fabs(second->after), -1); /* NaN goes last */
    if (x != y)
        return x < y ? 1 : -1;
    const int order = strcmp(first->capture, second->capture);
    return order ? order : strcmp(first->region, second->region);
}

/* `first` is where this capture's outliers begin. */
static void add_outlier(rc_refit *refit, size_t first, rc_outlier found)
{
    rc_outlier *entry = refit->outliers + first;
    while (entry < refit->outliers + refit->outlier_count && entry->region != found.region)
        entry++;
    if (entry == refit->outliers + refit->outlier_count) {
        refit->outliers[refit->outlier_count++] = found;
        return;
    }
    entry->cells += found.cells;
    entry->error = fabs(found.error) > fabs(entry->error) ? found.error : entry->error;
}

rc_status rc_refit_list_findings(rc_refit *refit, rc_error *err)
{
    static const char mask[] = "mask";
    const rc_survey *survey = refit->survey;
    size_t most = 0;
    for (size_t c = 0; c < refit->session->capture_count; c++)
        most += survey->sightings[c].footprints.region_count + 1;
    RC_ALLOC(refit->regions, &refit->arena, most, err);
    RC_ALLOC(refit->outliers, &refit->arena, most, err);
    for (size_t c = 0; c < refit->session->capture_count; c++) {
        const rc_sighting *capture = &survey->sightings[c];
        const rc_footprints *cells = &capture->footprints;
        const size_t first = refit->outlier_count;
        for (size_t i = 0; i < cells->count; i++) {
            const rc_cell_error *error = &refit->fit.captures[c].errors[i];
            const char *region = cells->items[i].region ? cells->items[i].region : mask;
            if (i < cells->region_count)
                refit->regions[refit->region_count++] =
                    (rc_region_error){capture->capture->name, region,         error->before,
                                      error->after,           error->outlier, cells->items[i].off_skin};
            if (error->outlier && !cells->items[i].off_skin)
                add_outlier(
                    refit, first,
                    (rc_outlier){capture->capture->name, region, i >= cells->region_count, error->after});
        }
    }
    qsort(refit->regions, refit->region_count, sizeof *refit->regions, worst_first);
    return RC_OK;
}
