#include "measure/series.h"

rc_steadiness rc_series_steadiness(const rc_series *series, size_t class_index)
{
    rc_steadiness out = {.least = INFINITY};
    const double count = (double)series->count;
    double moment = 0, inertia = 0;
    for (size_t i = 0; i < series->count; i++) {
        const double level = series->frames[i].classes[class_index].luminance;
        const double time = (double)i / (count - 1) - 0.5;
        out.mean += level / count;
        out.least = rc_min(out.least, level);
        out.most = rc_max(out.most, level);
        moment += time * level;
        inertia += time * time;
    }
    out.plus_minus = 100 * (out.most - out.least) / (out.most + out.least);
    out.drift = 100 * moment / inertia / out.mean;
    return out;
}

double rc_series_unsteadiness(const rc_series *series)
{
    double worst = 0;
    for (size_t c = 0; c < series->classes->count; c++)
        worst = rc_max(worst, rc_series_steadiness(series, c).plus_minus);
    return worst;
}

double rc_series_mismatch(const rc_series *series)
{
    double worst = 0;
    for (size_t c = 0; c < series->classes->count; c++)
        for (int p = 0; p < RC_PERCENTILE_COUNT; p++)
            worst = rc_max(worst, fabs(series->frames[1].classes[c].percentile_codes[p] -
                                       series->frames[0].classes[c].percentile_codes[p]));
    return worst;
}

rc_class_change rc_class_change_from(const rc_class_sample *reference, const rc_class_sample *sample)
{
    const rc_linear_rgb from = reference->sample.linear, to = sample->sample.linear;
    const rc_oklab before = rc_oklab_from_display(rc_display_from_srgb(reference->sample.srgb));
    const rc_oklab after = rc_oklab_from_display(rc_display_from_srgb(sample->sample.srgb));
    const rc_oklab difference = {after.l - before.l, after.a - before.a, after.b - before.b};
    return (rc_class_change){
        .ratio = sample->luminance / reference->luminance,
        .ratio_rgb = {to.r / from.r, to.g / from.g, to.b / from.b},
        .difference = difference,
        .delta_e = hypot(difference.l, hypot(difference.a, difference.b)),
    };
}
