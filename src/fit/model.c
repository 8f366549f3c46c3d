#include "fit/model.h"

#include "base/stats.h"
#include "fit/assumptions.h"
#include <string.h>

/* Wide enough to say nothing, and to keep what the data leave open finite. */
static const double ANY_YAW_SD_DEG = 90, ANY_LEVEL_SD = 10, ANY_TINT_SD = 1, ANY_AMBIENT_SD = 1;

static void choose_gains(rc_model *model)
{
    const rc_fit_params *params = model->params;
    for (size_t l = 0; l < params->rig->light_count; l++) {
        model->set_of_light[l] = -1;
        model->group_of_light[l] = rc_light_group(params->rig->lights[l].name);
        model->base_gain[l] = params->start.gains[l];
    }
    for (size_t set = 0; set < params->free_count; set++) {
        double largest = 0;
        for (size_t l = 0; l < params->rig->light_count; l++)
            if (params->free[set] & rc_light_bit(l))
                largest = rc_max(largest, params->start.gains[l]);
        for (size_t l = 0; l < params->rig->light_count; l++)
            if (params->free[set] & rc_light_bit(l)) {
                model->set_of_light[l] = (int)set;
                model->base_gain[l] = largest > 0 ? params->start.gains[l] / largest : 1;
            }
        model->priors.centre[RC_GAIN + set] = largest;
        model->priors.sd[RC_GAIN + set] = RC_GAIN_SD * rc_max(largest, 1);
    }
}

static void choose_priors(rc_model *model, const rc_evidence *evidence)
{
    const rc_fit_params *params = model->params;
    double *sd = model->priors.sd;
    bool albedo_known = true;
    for (size_t c = 0; c < model->capture_count; c++) {
        albedo_known = albedo_known && evidence[c].albedo_known;
        sd[RC_ALLOWANCE + RC_ALLOW_HEIGHT] =
            rc_max(sd[RC_ALLOWANCE + RC_ALLOW_HEIGHT], evidence[c].height_sd_m);
    }
    model->priors.hold_exposure =
        params->hold_exposure && rc_evidence_has_albedo(evidence, model->capture_count);
    model->priors.centre[RC_YAW] = params->hold_yaw ? params->start.yaw_offset_deg : params->first_yaw_deg;
    sd[RC_YAW] = params->hold_yaw ? 0 : ANY_YAW_SD_DEG;
    sd[RC_AMBIENT] = params->ambient ? ANY_AMBIENT_SD : RC_AMBIENT_SD;
    for (int c = 0; c < 3; c++) {
        sd[RC_NEAR + c] = RC_NEAR_SD;
        sd[RC_FAR + c] = RC_FAR_SD;
    }
    sd[RC_GLOSS] = RC_GLOSS_SD;
    sd[RC_SHARP_GLOSS] = sd[RC_BROAD_GLOSS] = RC_LOBE_SD;
    sd[RC_CASTING] = RC_CASTING_SD;
    for (int i = 0; model->components == 3 && i < 2 * RC_GROUP_COUNT; i++)
        if (i / 2 != RC_GROUP_MAINS || !params->colours) /* a change in every light's colour is a tint */
            sd[RC_COLOUR + i] = params->colours ? ANY_TINT_SD / 2 : RC_COLOUR_SD;
    sd[RC_ALLOWANCE + RC_ALLOW_CONTRAST] =
        rc_evidence_has_albedo(evidence, model->capture_count) ? RC_CONTRAST_SD : 0;
    sd[RC_ALLOWANCE + RC_ALLOW_BOUNCE] = RC_BOUNCE_SD;
    sd[RC_ALLOWANCE + RC_ALLOW_BLOOM] = RC_BLOOM_SD;
    sd[RC_ALLOWANCE + RC_ALLOW_VIGNETTE] = RC_VIGNETTE_SD;
    sd[RC_ALLOWANCE + RC_ALLOW_GAMMA] = RC_GAMMA_SD;
    for (int bend = 0; !albedo_known && bend < RC_SHAPE_BENDS; bend++)
        sd[RC_ALLOWANCE + RC_ALLOW_SHAPE + bend] = 1;
    for (size_t i = 0; i < 3 * RC_PATCH_COUNT; i++)
        if (i % 3 < model->components)
            sd[RC_PATCH + i] =
                (albedo_known ? RC_PATCH_SD : RC_UNKNOWN_PATCH_SD) * (i % 3 ? RC_COLOUR_PATCH : 1);
    memcpy(model->value, model->priors.centre, sizeof model->value);
}

static void add_cell(rc_model_capture *capture, size_t index, double dark)
{
    const rc_cell *cell = &capture->evidence->cells[index];
    const double *light = cell->observed, *slack = cell->slack, luminance = rc_luminance_of(light);
    if (!(luminance > 0))
        return;
    const double least = 1e-3 * luminance, rgb[3] = {light[0] + least, light[1] + least, light[2] + least};
    /* A channel that is near nothing says nothing of the colour, whatever the grade. */
    const double loose[3] = {(slack[0] + least) / rgb[0], (slack[1] + least) / rgb[1],
                             (slack[2] + least) / rgb[2]};
    capture->cells[capture->count++] =
        (rc_model_cell){cell,
                        index,
                        {log(luminance), log(rgb[0] / rgb[1]), log(rgb[2] / rgb[1])},
                        {rc_luminance_of(slack) / luminance, loose[0] + loose[1], loose[2] + loose[1]},
                        hypot(1, dark / luminance),
                        .robust = 1};
}

static rc_status add_cells(rc_model_capture *capture, rc_arena *arena, rc_error *err)
{
    const rc_evidence *evidence = capture->evidence;
    double *luminances;
    RC_ALLOC(luminances, arena, evidence->cell_count, err);
    RC_ALLOC(capture->cells, arena, evidence->cell_count, err);
    size_t used = 0;
    for (size_t i = 0; i < evidence->cell_count; i++)
        if (evidence->cells[i].weight > 0)
            luminances[used++] = rc_luminance_of(evidence->cells[i].observed);
    const double dark = used == 0 ? 0 : RC_DARK_FRACTION * rc_quantile(luminances, used, 0.5);
    for (int fitted = 1; fitted >= 0; fitted--) {
        capture->fitted = capture->count;
        for (size_t i = 0; i < evidence->cell_count; i++)
            if ((evidence->cells[i].weight > 0) == fitted)
                add_cell(capture, i, dark);
    }
    return RC_OK;
}

rc_status rc_model_create(rc_model **out, rc_arena *arena, const rc_evidence *evidence, size_t capture_count,
                          const rc_fit_params *params, rc_error *err)
{
    rc_model *model;
    RC_ALLOC(model, arena, 1, err);
    RC_ALLOC(model->captures, arena, capture_count, err);
    model->capture_count = capture_count;
    model->params = params;
    model->components = params->luminance ? 1 : 3;
    choose_gains(model);
    choose_priors(model, evidence);
    for (size_t c = 0; c < capture_count; c++) {
        /* Shots of one pose repeat each other's errors, so together they count as one. */
        double alike = 0;
        for (size_t other = 0; other < capture_count; other++)
            alike += exp(-pow((evidence[c].turn_deg - evidence[other].turn_deg) / RC_ALIKE_TURN_DEG, 2) / 2);
        model->captures[c] = (rc_model_capture){&evidence[c], .weight = 1 / alike};
        RC_TRY(add_cells(&model->captures[c], arena, err));
    }
    *out = model;
    return RC_OK;
}

double rc_model_own_sd(const rc_model_capture *capture, const rc_priors *priors, int value)
{
    const double sd[RC_OWN_COUNT] = {ANY_LEVEL_SD, ANY_TINT_SD, ANY_TINT_SD,
                                     priors->hold_turns ? 0 : capture->evidence->turn_sd_deg,
                                     capture->evidence->pitch_sd_deg};
    return sd[value] / sqrt(capture->weight);
}

double rc_model_level_weight(const rc_model *model, const rc_model_capture *capture)
{
    size_t known = 0;
    for (size_t c = 0; c < model->capture_count; c++)
        known += model->captures[c].evidence->albedo_known;
    return known == 0 ? 1 / (double)model->capture_count : capture->evidence->albedo_known / (double)known;
}

double rc_model_level(const rc_model *model)
{
    double level = 0;
    for (const rc_model_capture *capture = model->captures; capture < model->captures + model->capture_count;
         capture++)
        level += rc_model_level_weight(model, capture) * capture->level;
    return level;
}

rc_calibration rc_model_calibration(const rc_model *model, const double *value, double level)
{
    rc_calibration calibration = model->params->start;
    for (size_t l = 0; l < model->params->rig->light_count; l++)
        calibration.gains[l] = rc_max(rc_model_gain(model, value, l), 0);
    if (!model->params->hold_exposure)
        calibration.exposure = exp(level);
    calibration.yaw_offset_deg = remainder(value[RC_YAW], 360);
    return calibration;
}

void rc_model_light_shares(double *shares, const rc_model *model)
{
    const size_t light_count = model->params->rig->light_count;
    memset(shares, 0, light_count * sizeof *shares);
    double total = 0;
    for (const rc_model_capture *capture = model->captures; capture < model->captures + model->capture_count;
         capture++)
        for (size_t i = 0; i < capture->fitted; i += 3) {
            rc_linear_rgb parts[RC_MAX_LIGHTS];
            rc_evidence_shares(parts, capture->evidence, capture->cells[i].index, model->value[RC_YAW]);
            for (size_t l = 0; l < light_count; l++) {
                const double part = rc_model_gain(model, model->value, l) * rc_linear_luminance(parts[l]);
                shares[l] += part;
                total += part;
            }
        }
    for (size_t l = 0; total > 0 && l < light_count; l++)
        shares[l] /= total;
}

double rc_model_cell_weight(const rc_model_cell *cell)
{
    return cell->cell->weight / (cell->doubt * cell->doubt + pow(cell->slack[0] / RC_MATERIAL_SD, 2));
}
