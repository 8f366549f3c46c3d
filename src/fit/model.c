#include "fit/model.h"

#include "base/stats.h"
#include <string.h>

/* Standard deviations of the priors. The first three only keep what the data leave open finite. */
static const double GAIN_SD = 2, YAW_SD_DEG = 60, AMBIENT_SD = 1;
/* The allowances for a wrong shading model. A light's colour is trusted to 2 % unless it is asked for. */
static const double GLOSS_SD = 0.2, SPREAD_SD = 0.3, VIEW_SD = 0.4, COLOUR_SD = 0.02, FREE_COLOUR_SD = 0.5;
/* Below this fraction of the capture's median luminance, a cell's error is mostly stray light and counts for
 * less. */
static const double DARK_FRACTION = 0.3;
/* So does a cell with more than this of its light estimated for the game's angle of view; and hair, which no
 * two renderers draw alike. */
static const double VIEW_FRACTION = 0.03, HAIR_ERROR = 4;

/* Each parameter of a capture is a column as long as all the captures. Past this many, small errors average
 * out instead. */
enum { FEW_CAPTURES = 8 };

static void choose_parameters(rc_model *model)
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
        model->centre[RC_GAIN + set] = largest; /* so the factor is the gain of the set's strongest */
        model->prior_sd[RC_GAIN + set] = GAIN_SD * rc_max(largest, 1);
    }
    model->centre[RC_YAW] = params->start.yaw_offset_deg;
    model->prior_sd[RC_YAW] = params->hold_yaw ? 0 : YAW_SD_DEG;
    model->prior_sd[RC_AMBIENT] = params->ambient ? AMBIENT_SD : 0;
    if (!params->plain) {
        model->prior_sd[RC_GLOSS] =
            params->hold_exposure ? 0 : GLOSS_SD; /* it would be bent to give the level */
        for (size_t i = 0; i < model->components * RC_SPREAD_COUNT; i++)
            model->prior_sd[RC_SPREAD + i] = SPREAD_SD;
        for (size_t i = 0; model->components == 3 && i < 2 * (size_t)RC_GROUP_COUNT; i++)
            if (i / 2 != RC_GROUP_MAINS || !params->colours) /* a change in every light's colour is a tint */
                model->prior_sd[RC_COLOUR + i] = params->colours ? FREE_COLOUR_SD : COLOUR_SD;
        for (size_t c = 0; c < model->capture_count; c++) {
            const bool few = model->capture_count <= FEW_CAPTURES;
            const double turn_sd_deg = model->evidence[c].turn_sd_deg;
            model->prior_sd[RC_TURN + c] = few || turn_sd_deg > 1 ? turn_sd_deg : 0;
            model->prior_sd[RC_VIEW + c] = few ? VIEW_SD : 0;
        }
    }
    memcpy(model->value, model->centre, sizeof model->value);
    model->hold_exposure = params->hold_exposure;
    model->log_exposure = log(params->start.exposure);
}

static void add_cells(rc_model *model, size_t capture, double *scratch)
{
    const rc_evidence *evidence = &model->evidence[capture];
    size_t used = 0;
    for (size_t i = 0; i < evidence->shares.cell_count; i++)
        if (evidence->cells[i].weight > 0)
            scratch[used++] = rc_luminance_of(evidence->cells[i].observed);
    const double dark = used == 0 ? 0 : DARK_FRACTION * rc_quantile(scratch, used, 0.5);
    for (size_t i = 0; i < evidence->shares.cell_count; i++) {
        const rc_cell *cell = &evidence->cells[i];
        rc_model_cell *out = &model->cells[model->cell_count++];
        *out = (rc_model_cell){.capture = capture, .index = i, .cell = cell};
        out->group = model->params->plain ? 0 : capture * RC_MATERIAL_COUNT + (size_t)cell->material;
        out->measurable = cell->observed[0] > 0 && cell->observed[1] > 0 && cell->observed[2] > 0;
        if (!out->measurable)
            continue;
        rc_model_components(out->log_observed, model, cell->observed);
        out->doubt =
            model->params->plain
                ? 1
                : hypot(hypot(cell->material ? HAIR_ERROR : 1, dark / rc_luminance_of(cell->observed)),
                        cell->view[1] / VIEW_FRACTION);
        out->prior_weight = out->weight = cell->weight / (out->doubt * out->doubt);
    }
    for (int k = 0; k < 3; k++)
        model->scatter[capture][k] = 0.1;
}

static void centre_allowances(rc_model_cell *cells, size_t count)
{
    double weight = 1e-12, spread[RC_SPREAD_COUNT] = {0}, gloss[3] = {0};
    for (const rc_model_cell *cell = cells; cell < cells + count; cell++) {
        const double part = cell->cell->material == 0 ? cell->prior_weight : 0;
        weight += part;
        for (int i = 0; i < RC_SPREAD_COUNT; i++)
            spread[i] += part * cell->cell->spread[i];
        for (int c = 0; c < 3; c++)
            gloss[c] += part * cell->cell->gloss[c];
    }
    for (rc_model_cell *cell = cells; cell < cells + count; cell++) {
        const bool skin = cell->cell->material == 0;
        for (int i = 0; skin && i < RC_SPREAD_COUNT; i++)
            cell->spread[i] = cell->cell->spread[i] - spread[i] / weight;
        for (int c = 0; skin && c < 3; c++)
            cell->gloss[c] = cell->cell->gloss[c] - gloss[c] / weight;
    }
}

rc_status rc_model_create(rc_model **out, rc_arena *arena, const rc_evidence *evidence, size_t capture_count,
                          const rc_fit_params *params, rc_error *err)
{
    rc_model *model;
    RC_ALLOC(model, arena, 1, err);
    model->evidence = evidence;
    model->capture_count = capture_count;
    model->params = params;
    model->components = params->luminance ? 1 : 3;
    choose_parameters(model);
    size_t cell_count = 0;
    for (size_t c = 0; c < capture_count; c++)
        cell_count += evidence[c].shares.cell_count;
    double *scratch;
    RC_ALLOC(scratch, arena, cell_count, err);
    RC_ALLOC(model->cells, arena, cell_count, err);
    RC_ALLOC(model->groups, arena, capture_count * RC_MATERIAL_COUNT, err);
    RC_ALLOC(model->scatter, arena, capture_count, err);
    for (size_t c = 0; c < capture_count; c++) {
        add_cells(model, c, scratch);
        centre_allowances(model->cells + model->cell_count - evidence[c].shares.cell_count,
                          evidence[c].shares.cell_count);
    }
    *out = model;
    return RC_OK;
}

rc_active rc_model_active(const rc_model *model)
{
    rc_active active = {0};
    for (int i = 0; i < RC_PARAMETER_COUNT; i++) {
        active.column[i] = model->prior_sd[i] > 0 ? (int)active.count : -1;
        if (model->prior_sd[i] > 0)
            active.index[active.count++] = i;
    }
    return active;
}

size_t rc_model_rows(const rc_model *model, const rc_active *active)
{
    return model->cell_count * model->components + active->count + 2;
}

void rc_model_resume(rc_model *model, const rc_fit_result *fit)
{
    for (size_t c = 0; c < model->capture_count; c++) {
        model->prior_sd[RC_TURN + c] = model->prior_sd[RC_VIEW + c] = 0;
        model->value[RC_TURN + c] =
            fit->calibration.yaw_offset_deg - model->evidence[c].turn_deg - fit->captures[c].yaw_deg;
    }
    for (size_t l = 0; l < model->params->rig->light_count; l++) {
        const int set = model->set_of_light[l];
        if (set < 0 || model->base_gain[l] == 0)
            continue;
        model->value[RC_GAIN + set] = fit->calibration.gains[l] / model->base_gain[l];
        if (fit->undetermined & rc_light_bit(l))
            model->prior_sd[RC_GAIN + set] = 0;
    }
}

rc_calibration rc_model_calibration(const rc_model *model)
{
    rc_calibration calibration = model->params->start;
    for (size_t l = 0; l < model->params->rig->light_count; l++)
        calibration.gains[l] = rc_model_gain(model, l);
    calibration.exposure = exp(model->hold_exposure ? model->log_exposure : rc_model_level(model));
    calibration.yaw_offset_deg = model->value[RC_YAW];
    return calibration;
}

void rc_model_light_shares(double *shares, const rc_model *model)
{
    const size_t light_count = model->params->rig->light_count;
    memset(shares, 0, light_count * sizeof *shares);
    double total = 0, values[RC_MAX_SHARES];
    for (const rc_model_cell *cell = model->cells; cell < model->cells + model->cell_count; cell++) {
        const rc_yaw_blend blend = rc_model_blend(model, cell->capture);
        rc_shares_interpolate(values, NULL, &model->evidence[cell->capture].shares, cell->index, &blend);
        for (size_t l = 0; l < light_count; l++) {
            const double part =
                cell->prior_weight * rc_max(rc_model_gain(model, l) * rc_luminance_of(values + 3 * l), 0);
            shares[l] += part;
            total += part;
        }
    }
    for (size_t l = 0; total > 0 && l < light_count; l++)
        shares[l] /= total;
}
