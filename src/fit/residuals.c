#include "fit/residuals.h"

#include <string.h>

/* How log R, G and B move with log luminance, log R/G and log B/G, for a colour like skin's. */
static const double CHANNELS[3][3] = {{1, 1, 1}, {0.7, -0.3, -0.3}, {-0.06, -0.06, 0.94}};

/* What the values mean for one capture. */
typedef struct {
    const rc_model *model;
    const rc_model_capture *capture;
    const rc_columns *columns;
    rc_yaw_blend blend;
    size_t lights;
    float gain[RC_MAX_LIGHTS], colour[3][RC_MAX_LIGHTS],
        weight[3][RC_MAX_LIGHTS]; /* the last is their product */
    double tint[3];
} setting;

static void tint_by(double out[3], const double logs[2])
{
    for (int c = 0; c < 3; c++)
        out[c] = exp(logs[0] * CHANNELS[1][c] + logs[1] * CHANNELS[2][c]);
}

void rc_model_tint(double out[3], const rc_model_capture *capture)
{
    tint_by(out, capture->value + RC_TINT);
}

static void settle(setting *s)
{
    const rc_model *model = s->model;
    const rc_evidence *evidence = s->capture->evidence;
    s->lights = evidence->light_count;
    s->blend = rc_evidence_blend(evidence, model->value[RC_YAW] - s->capture->value[RC_TURN]);
    rc_model_tint(s->tint, s->capture);
    for (size_t l = 0; l < s->lights; l++) {
        double tint[3] = {1, 1, 1};
        if (model->group_of_light[l] != RC_GROUP_COUNT)
            tint_by(tint, model->value + RC_COLOUR + 2 * (size_t)model->group_of_light[l]);
        const double colour[3] = {evidence->colours[l].r, evidence->colours[l].g, evidence->colours[l].b};
        s->gain[l] = (float)rc_model_gain(model, model->value, l);
        for (int c = 0; c < 3; c++) {
            s->colour[c][l] = (float)(colour[c] * tint[c]);
            s->weight[c][l] = s->gain[l] * s->colour[c][l];
        }
    }
}

/* One channel of one cell. */
typedef struct {
    float sums[RC_TERM_COUNT];   /* of each term over the lights */
    float lights[RC_MAX_LIGHTS]; /* each light's part, per unit gain */
    float albedo, diffuse, ambient, total, turning;
    float drawn, drawn_turning; /* as the Studio would draw it */
    double allowed;             /* the log of the factor that the level and the allowances give */
} channel;

static float dot(const float *a, const float *b, size_t count)
{
    float sum = 0;
#pragma omp simd reduction(+ : sum)
    for (size_t i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

static void evaluate_channel(channel *out, const setting *s, const rc_cell *cell, const float *terms,
                             const float *slopes, int c)
{
    const double *value = s->model->value;
    const float albedo = out->albedo = cell->albedo[c] * (float)s->tint[c],
                casting = (float)value[RC_CASTING];
    const float sharp = (float)value[RC_SHARP_GLOSS], broad = (float)value[RC_BROAD_GLOSS];
    const float amounts[RC_TERM_COUNT] = {albedo,
                                          albedo * (float)value[RC_NEAR + c],
                                          albedo * (float)value[RC_FAR + c],
                                          -albedo * casting,
                                          1 + (float)value[RC_GLOSS] - sharp - broad,
                                          sharp,
                                          broad,
                                          -casting};
    memset(out->lights, 0, s->lights * sizeof *out->lights);
    out->ambient = cell->openness * (albedo + cell->ambient_gloss);
    out->total = (float)value[RC_AMBIENT] * out->ambient;
    out->diffuse = out->turning = out->drawn_turning = 0;
    for (size_t term = 0; term < RC_TERM_COUNT; term++) {
        const float *row = terms + term * s->lights, amount = amounts[term];
        const float slope = dot(slopes + term * s->lights, s->weight[c], s->lights);
        out->sums[term] = dot(row, s->weight[c], s->lights);
        out->total += amount * out->sums[term];
        out->diffuse += term < RC_TERM_GLOSS ? amount * out->sums[term] : 0;
        out->turning += amount * slope;
        out->drawn_turning += term == RC_TERM_DIFFUSE ? cell->albedo[c] * slope
                              : term == RC_TERM_GLOSS ? slope
                                                      : 0;
#pragma omp simd
        for (size_t l = 0; l < s->lights; l++)
            out->lights[l] += amount * row[l] * s->colour[c][l];
    }
    out->drawn = fmaxf(cell->albedo[c] * out->sums[RC_TERM_DIFFUSE] + out->sums[RC_TERM_GLOSS], 1e-6F);
    out->total = fmaxf(out->total, 0.1F * out->drawn + 1e-5F); /* a step may overshoot below zero */
    out->allowed =
        s->capture->value[RC_LEVEL] + s->capture->value[RC_NOD] * cell->allowances[RC_ALLOW_NOD][c];
    for (int a = 0; a < RC_ALLOW_NOD; a++)
        out->allowed += value[RC_ALLOWANCE + a] * cell->allowances[a][c];
}

/* Fills row[column] with the change in the log of the channel. */
static void differentiate(float *row, const setting *s, const rc_cell *cell, const channel *ch, int c)
{
    const rc_model *model = s->model;
    const float per = 1 / ch->total, *sums = ch->sums;
    float by[RC_SHARED_COUNT];
    memset(by, 0, model->params->free_count * sizeof *by);
    memset(by + RC_YAW, 0, (RC_SHARED_COUNT - RC_YAW) * sizeof *by);
    for (size_t l = 0; l < s->lights; l++) {
        const float part = ch->lights[l] * per;
        by[RC_LIGHT + l] = (float)model->base_gain[l] * part;
        if (model->set_of_light[l] >= 0)
            by[RC_GAIN + model->set_of_light[l]] += by[RC_LIGHT + l];
        for (size_t k = 0; k < 2 && model->group_of_light[l] != RC_GROUP_COUNT; k++)
            by[RC_COLOUR + 2 * (size_t)model->group_of_light[l] + k] +=
                s->gain[l] * part * (float)CHANNELS[k + 1][c];
    }
    by[RC_YAW] = ch->turning * per;
    by[RC_AMBIENT] = ch->ambient * per;
    by[RC_NEAR + c] = ch->albedo * sums[RC_TERM_NEAR] * per;
    by[RC_FAR + c] = ch->albedo * sums[RC_TERM_FAR] * per;
    by[RC_GLOSS] = sums[RC_TERM_GLOSS] * per;
    by[RC_SHARP_GLOSS] = (sums[RC_TERM_SHARP_GLOSS] - sums[RC_TERM_GLOSS]) * per;
    by[RC_BROAD_GLOSS] = (sums[RC_TERM_BROAD_GLOSS] - sums[RC_TERM_GLOSS]) * per;
    by[RC_CASTING] = -(ch->albedo * sums[RC_TERM_HIDDEN_DIFFUSE] + sums[RC_TERM_HIDDEN_GLOSS]) * per;
    for (int a = 0; a < RC_ALLOW_NOD; a++)
        by[RC_ALLOWANCE + a] = cell->allowances[a][c];
    for (size_t j = 0; j < s->columns->count; j++)
        row[j] = by[s->columns->value[j]];
    float *own = row + s->columns->count;
    own[RC_LEVEL] = 1;
    for (int k = 0; k < 2; k++)
        own[RC_TINT + k] = (ch->diffuse + (float)model->value[RC_AMBIENT] * cell->openness * ch->albedo) *
                           per * (float)CHANNELS[k + 1][c];
    own[RC_TURN] = -by[RC_YAW];
    own[RC_NOD] = cell->allowances[RC_ALLOW_NOD][c];
}

/* From the three channels' rows to the residuals'. `parts` are the channels' shares of the luminance. */
static void write_rows(float *rows, size_t apart, const setting *s, const rc_cell *cell,
                       const channel channels[3], const double parts[3])
{
    float by[3][RC_SHARED_COUNT + RC_OWN_COUNT];
    for (int c = 0; c < 3; c++)
        differentiate(by[c], s, cell, &channels[c], c);
    const float mixes[3][3] = {{(float)parts[0], (float)parts[1], (float)parts[2]}, {1, -1, 0}, {0, -1, 1}};
    for (size_t k = 0; k < s->model->components; k++) {
        float *row = rows + k * apart;
#pragma omp simd
        for (size_t j = 0; j < s->columns->count + RC_OWN_COUNT; j++)
            row[j] = mixes[k][0] * by[0][j] + mixes[k][1] * by[1][j] + mixes[k][2] * by[2][j];
        for (size_t patch = 0; patch < RC_PATCH_COUNT; patch++)
            if (s->columns->column[RC_PATCH + 3 * patch + k] >= 0)
                row[s->columns->column[RC_PATCH + 3 * patch + k]] = cell->patches[patch];
    }
}

/* The level is the game's light over the Studio's, less what the frame's vignette and gamma did to it. */
static double add_level(double *slopes, const setting *s, const rc_model_cell *cell,
                        const channel channels[3], const float *terms, double weight)
{
    const rc_model *model = s->model;
    const int *column = s->columns->column;
    const double lit = rc_luminance(channels[0].drawn, channels[1].drawn, channels[2].drawn),
                 ambient = rc_luminance(channels[0].ambient, channels[1].ambient, channels[2].ambient);
    const double drawn = rc_max(lit + model->value[RC_AMBIENT] * ambient, lit / 10), scale = weight / drawn;
    const float *albedo = cell->cell->albedo;
    for (size_t l = 0; l < s->lights; l++) {
        const int at =
            column[model->set_of_light[l] < 0 ? RC_LIGHT + (int)l : RC_GAIN + model->set_of_light[l]];
        const float diffuse = terms[RC_TERM_DIFFUSE * s->lights + l],
                    gloss = terms[RC_TERM_GLOSS * s->lights + l];
        if (at >= 0)
            slopes[at] -= scale * model->base_gain[l] *
                          rc_luminance(s->colour[0][l] * (albedo[0] * diffuse + gloss),
                                       s->colour[1][l] * (albedo[1] * diffuse + gloss),
                                       s->colour[2][l] * (albedo[2] * diffuse + gloss));
    }
    slopes[column[RC_YAW]] -=
        scale * rc_luminance(channels[0].drawn_turning, channels[1].drawn_turning, channels[2].drawn_turning);
    slopes[column[RC_AMBIENT]] -= scale * ambient;
    double level = cell->log_observed[0] - log(drawn);
    for (int a = RC_ALLOW_VIGNETTE; a <= RC_ALLOW_GAMMA; a++) {
        level -= model->value[RC_ALLOWANCE + a] * cell->cell->allowances[a][1];
        slopes[column[RC_ALLOWANCE + a]] -= weight * cell->cell->allowances[a][1];
    }
    return weight * level;
}

void rc_model_evaluate(float *rows, double *level_slopes, rc_model_capture *capture, const rc_model *model,
                       const rc_columns *columns)
{
    setting s = {model, capture, .columns = columns};
    settle(&s);
    memset(level_slopes, 0, columns->count * sizeof *level_slopes);
    double level = 0, total = 1e-12;
    for (size_t i = 0; i < capture->count; i++) {
        rc_model_cell *cell = &capture->cells[i];
        float terms[RC_TERM_COUNT * RC_MAX_LIGHTS], slopes[RC_TERM_COUNT * RC_MAX_LIGHTS];
        rc_evidence_mix(terms, capture->evidence, cell->index, s.blend.knots, s.blend.weights);
        rc_evidence_mix(slopes, capture->evidence, cell->index, s.blend.knots, s.blend.slopes);
        channel channels[3];
        double light[3];
        for (int c = 0; c < 3; c++) {
            evaluate_channel(&channels[c], &s, cell->cell, terms, slopes, c);
            light[c] = channels[c].total * exp(channels[c].allowed);
        }
        const double luminance = rc_luminance_of(light),
                     logs[3] = {log(luminance), log(light[0] / light[1]), log(light[2] / light[1])};
        for (size_t k = 0; k < model->components; k++) {
            cell->error[k] = cell->log_observed[k] - logs[k];
            for (size_t patch = 0; patch < RC_PATCH_COUNT; patch++)
                cell->error[k] -= model->value[RC_PATCH + 3 * patch + k] * cell->cell->patches[patch];
        }
        if (i >= capture->fitted)
            continue;
        const double parts[3] = {rc_luminance(light[0], 0, 0) / luminance,
                                 rc_luminance(0, light[1], 0) / luminance,
                                 rc_luminance(0, 0, light[2]) / luminance};
        write_rows(rows + i * columns->stride, capture->fitted * columns->stride, &s, cell->cell, channels,
                   parts);
        const double weight = cell->robust * rc_model_cell_weight(cell);
        level += add_level(level_slopes, &s, cell, channels, terms, weight);
        total += weight;
    }
    capture->level = level / total;
    for (size_t j = 0; j < columns->count; j++)
        level_slopes[j] /= total;
}
