/* A model's residuals and their derivatives. */
#include "fit/model.h"

#include <string.h>

/* The residuals in terms of log R, G and B. The first row is the part that each channel has in skin's
 * luminance. */
static const double FROM_LOG_RGB[3][3] = {{0.3, 0.64, 0.06}, {1, -1, 0}, {0, -1, 1}};

static const double CONSTRAINT_SD = 1e-3;

void rc_model_components(double out[3], const rc_model *model, const double rgb[3])
{
    if (model->components == 1) {
        out[0] = log(rc_luminance_of(rgb));
        return;
    }
    const double logs[3] = {log(rgb[0]), log(rgb[1]), log(rgb[2])};
    for (int k = 0; k < 3; k++)
        out[k] = FROM_LOG_RGB[k][0] * logs[0] + FROM_LOG_RGB[k][1] * logs[1] + FROM_LOG_RGB[k][2] * logs[2];
}

/* What the parameters mean for each light. */
typedef struct {
    double gain[RC_MAX_LIGHTS], tint[RC_GROUP_COUNT + 1][3];
} light_scales;

/* A group's log R, G and B move so that its R/G or B/G changes and its luminance does not. */
static double colour_direction(int ratio, int channel)
{
    const int moved = ratio == 0 ? 0 : 2;
    return (channel == moved) - FROM_LOG_RGB[0][moved];
}

static void find_scales(light_scales *scales, const rc_model *model)
{
    for (size_t l = 0; l < model->params->rig->light_count; l++)
        scales->gain[l] = rc_model_gain(model, l);
    for (int g = 0; g <= RC_GROUP_COUNT; g++)
        for (int c = 0; c < 3; c++) {
            const double *logs = &model->value[RC_COLOUR + 2 * g];
            scales->tint[g][c] =
                g == RC_GROUP_COUNT
                    ? 1
                    : exp(logs[0] * colour_direction(0, c) + logs[1] * colour_direction(1, c));
        }
}

/* The factor on a channel from the allowances for specular light. */
static double shine_of(const rc_model *model, const rc_model_cell *cell, int channel)
{
    return 1 + model->value[RC_GLOSS] * cell->gloss[channel] +
           model->value[RC_VIEW + cell->capture] * cell->cell->view[channel];
}

/* The rows of one cell in the Jacobian. */
typedef struct {
    double *rows;
    const rc_active *active;
    size_t components;
    double per_light[3][3]; /* how each residual moves with the predicted R, G and B */
} cell_jacobian;

static void add_derivative(const cell_jacobian *out, int parameter, double scale, const double rgb[3])
{
    const int column = out->active->column[parameter];
    for (size_t k = 0; column >= 0 && k < out->components; k++)
        out->rows[k * out->active->count + (size_t)column] +=
            scale *
            (out->per_light[k][0] * rgb[0] + out->per_light[k][1] * rgb[1] + out->per_light[k][2] * rgb[2]);
}

static void differentiate(double *rows, const rc_model *model, const rc_active *active,
                          const rc_model_cell *cell, const light_scales *scales, const double *shares,
                          const double *slopes, const double light[3])
{
    cell_jacobian out = {.rows = rows, .active = active, .components = model->components};
    double gloss[3], view[3], shine[3], turning[3] = {0}, by_group[RC_GROUP_COUNT + 1][3] = {0};
    for (int c = 0; c < 3; c++) {
        shine[c] = shine_of(model, cell, c);
        view[c] = light[c] * cell->cell->view[c] / (shine[c] * shine[c]);
        gloss[c] = light[c] * cell->gloss[c] / (shine[c] * shine[c]);
        for (size_t k = 0; k < model->components; k++)
            out.per_light[k][c] = -shine[c] * (model->components == 3 ? FROM_LOG_RGB[k][c] / light[c]
                                                                      : rc_luminance(c == 0, c == 1, c == 2) /
                                                                            rc_luminance_of(light));
    }
    const size_t light_count = model->params->rig->light_count;
    for (size_t l = 0; l < light_count; l++) {
        const double *tint = scales->tint[model->group_of_light[l]];
        const double tinted[3] = {tint[0] * shares[3 * l], tint[1] * shares[3 * l + 1],
                                  tint[2] * shares[3 * l + 2]};
        if (model->set_of_light[l] >= 0)
            add_derivative(&out, RC_GAIN + model->set_of_light[l], model->base_gain[l], tinted);
        for (size_t c = 0; c < 3; c++) {
            turning[c] += scales->gain[l] * tint[c] * slopes[3 * l + c];
            by_group[model->group_of_light[l]][c] += scales->gain[l] * tinted[c];
        }
    }
    add_derivative(&out, RC_YAW, 1, turning);
    add_derivative(&out, RC_TURN + (int)cell->capture, -1, turning);
    add_derivative(&out, RC_AMBIENT, 1, shares + 3 * light_count);
    add_derivative(&out, RC_GLOSS, 1, gloss);
    add_derivative(&out, RC_VIEW + (int)cell->capture, 1, view);
    for (int i = 0; i < 2 * RC_GROUP_COUNT; i++) {
        const double *rgb = by_group[i / 2];
        add_derivative(&out, RC_COLOUR + i, 1,
                       (const double[]){rgb[0] * colour_direction(i % 2, 0),
                                        rgb[1] * colour_direction(i % 2, 1),
                                        rgb[2] * colour_direction(i % 2, 2)});
    }
    for (size_t i = 0; i < model->components * RC_SPREAD_COUNT; i++)
        if (active->column[RC_SPREAD + i] >= 0)
            rows[i / RC_SPREAD_COUNT * active->count + (size_t)active->column[RC_SPREAD + i]] =
                -cell->spread[i % RC_SPREAD_COUNT];
}

/* Sets the cell's error, before its group's mean is taken off. */
static void evaluate_cell(double *rows, const rc_model *model, const rc_active *active, rc_model_cell *cell,
                          const light_scales *scales, const rc_yaw_blend *blend)
{
    const size_t light_count = model->params->rig->light_count;
    double shares[RC_MAX_SHARES], slopes[RC_MAX_SHARES], light[3], predicted[3] = {0};
    rc_shares_interpolate(shares, rows ? slopes : NULL, &model->evidence[cell->capture].shares, cell->index,
                          blend);
    for (size_t c = 0; c < 3; c++) {
        double sum = model->value[RC_AMBIENT] * shares[3 * light_count + c];
        for (size_t l = 0; l < light_count; l++)
            sum += scales->gain[l] * scales->tint[model->group_of_light[l]][c] * shares[3 * l + c];
        light[c] = rc_max(sum * shine_of(model, cell, (int)c), 1e-7); /* a trial step may go below zero */
    }
    rc_model_components(predicted, model, light);
    for (size_t k = 0; k < model->components; k++)
        cell->error[k] = cell->log_observed[k] - predicted[k];
    for (size_t i = 0; i < model->components * RC_SPREAD_COUNT; i++)
        cell->error[i / RC_SPREAD_COUNT] -= model->value[RC_SPREAD + i] * cell->spread[i % RC_SPREAD_COUNT];
    if (rows)
        differentiate(rows, model, active, cell, scales, shares, slopes, light);
}

double rc_model_level_weight(const rc_model *model, size_t group)
{
    /* Hair sets the exposure only where no capture shows skin. */
    for (size_t material = 0; material < RC_MATERIAL_COUNT; material++) {
        size_t count = 0;
        for (size_t c = 0; c < model->capture_count; c++)
            count += model->groups[c * RC_MATERIAL_COUNT + material].weight > 0;
        if (count > 0)
            return group % RC_MATERIAL_COUNT == material && model->groups[group].weight > 0
                       ? 1 / (double)count
                       : 0;
    }
    return 0;
}

double rc_model_level(const rc_model *model)
{
    double level = 0;
    for (size_t g = 0; g < model->capture_count * RC_MATERIAL_COUNT; g++)
        level += rc_model_level_weight(model, g) * model->groups[g].mean[0];
    return level;
}

static void centre_errors(rc_model *model)
{
    memset(model->groups, 0, model->capture_count * RC_MATERIAL_COUNT * sizeof *model->groups);
    rc_model_cell *const end = model->cells + model->cell_count;
    for (const rc_model_cell *cell = model->cells; cell < end; cell++)
        model->groups[cell->group].weight += cell->weight;
    for (const rc_model_cell *cell = model->cells; cell < end; cell++)
        for (size_t k = 0; cell->weight > 0 && k < model->components; k++)
            model->groups[cell->group].mean[k] +=
                cell->error[k] * cell->weight / model->groups[cell->group].weight;
    for (rc_model_cell *cell = model->cells; cell < end; cell++)
        for (size_t k = 0; cell->measurable && k < model->components; k++)
            cell->error[k] -= model->groups[cell->group].mean[k];
}

/* Takes one group's weighted mean off its rows. */
static void centre_rows(double *jacobian, double *level_gradient, const rc_model *model, size_t columns,
                        size_t group)
{
    const size_t size = model->components * columns;
    double mean[3 * RC_PARAMETER_COUNT];
    memset(mean, 0, size * sizeof *mean);
    for (size_t i = 0; i < model->cell_count; i++)
        if (model->cells[i].group == group) {
            const double part = model->cells[i].weight / model->groups[group].weight;
#pragma omp simd
            for (size_t j = 0; j < size; j++)
                mean[j] += part * jacobian[i * size + j];
        }
    for (size_t i = 0; i < model->cell_count; i++)
        if (model->cells[i].group == group) {
#pragma omp simd
            for (size_t j = 0; j < size; j++)
                jacobian[i * size + j] -= mean[j];
        }
    const double part = rc_model_level_weight(model, group);
    for (size_t j = 0; j < columns; j++)
        level_gradient[j] += part * mean[j];
}

static void add_priors(double *residuals, double *jacobian, const double *level_gradient,
                       const rc_model *model, const rc_active *active)
{
    const size_t columns = active->count, gauge = columns, exposure = columns + 1;
    residuals[gauge] = 0;
    /* Only gains can make up for an exposure that is held. */
    const double holding = model->hold_exposure && model->params->free_count > 0 ? 1 / CONSTRAINT_SD : 0;
    residuals[exposure] = holding * (rc_model_level(model) - model->log_exposure);
    for (size_t j = 0; j < columns; j++) {
        const int i = active->index[j];
        const double moved = model->value[i] - model->centre[i],
                     in_gauge = i < RC_YAW ? model->gauge[i - RC_GAIN] / CONSTRAINT_SD : 0;
        residuals[j] = moved / model->prior_sd[i];
        residuals[gauge] += in_gauge * moved;
        if (jacobian) {
            jacobian[j * columns + j] = 1 / model->prior_sd[i];
            jacobian[gauge * columns + j] = in_gauge;
            jacobian[exposure * columns + j] = holding * level_gradient[j];
        }
    }
}

void rc_model_evaluate(double *residuals, double *jacobian, double *level_gradient, rc_model *model,
                       const rc_active *active)
{
    const size_t columns = active->count, components = model->components,
                 cell_rows = model->cell_count * components;
    if (jacobian) {
        memset(jacobian, 0, rc_model_rows(model, active) * columns * sizeof *jacobian);
        memset(level_gradient, 0, columns * sizeof *level_gradient);
    }
    light_scales scales;
    find_scales(&scales, model);
    rc_yaw_blend blend = {0};
    for (size_t i = 0; i < model->cell_count; i++) {
        rc_model_cell *cell = &model->cells[i];
        if (cell->index == 0)
            blend = rc_model_blend(model, cell->capture);
        if (cell->measurable)
            evaluate_cell(jacobian && cell->weight > 0 ? jacobian + i * components * columns : NULL, model,
                          active, cell, &scales, &blend);
    }
    centre_errors(model);
    for (size_t g = 0; jacobian && g < model->capture_count * RC_MATERIAL_COUNT; g++)
        if (model->groups[g].weight > 0)
            centre_rows(jacobian, level_gradient, model, columns, g);
    for (size_t row = 0; row < cell_rows; row++) {
        const rc_model_cell *cell = &model->cells[row / components];
        const double scale = sqrt(cell->weight) / model->scatter[cell->capture][row % components];
        residuals[row] = scale * cell->error[row % components];
        for (size_t j = 0; jacobian && j < columns; j++)
            jacobian[row * columns + j] *= scale;
    }
    add_priors(residuals + cell_rows, jacobian ? jacobian + cell_rows * columns : NULL, level_gradient, model,
               active);
}
