/* Each reported value is, to first order, a weighted sum of the residuals: its influence. Its variance is
 * that influence taken through the residuals' covariance, in which a part of every error is shared with the
 * cells around it, and with the same place in captures at a like turn. */
#include "fit/uncertainty.h"

#include "fit/assumptions.h"
#include "fit/least_squares.h"
#include "fit/weights.h"
#include <stdlib.h>

enum {
    BINS_ACROSS = 16,
    BIN_COUNT = BINS_ACROSS * BINS_ACROSS,
    MOST_TARGETS = RC_MAX_LIGHTS + 2 * RC_GROUP_COUNT + 5
};
static const double BIN_MM = 12, MIDDLE_Y_MM = -25;
/* The errors of captures are mixtures of independent ones: one for each of these turns, and one for all. */
enum { TURN_COUNT = 13, SOURCE_COUNT = TURN_COUNT + 1 };

typedef struct {
    const rc_system *system;
    const rc_priors *priors;
    size_t count;
    int targets[MOST_TARGETS];
    double (*steps)[RC_SHARED_COUNT]; /* [target][column]: the matrix's inverse times the target's gradient */
    double *measured, *assumed;       /* [target][target] */
    double *binned;                   /* [source][residual][bin][target] */
    double *own;                      /* [source][own value][target] */
} propagation;

static void choose_targets(propagation *work)
{
    const rc_system *system = work->system;
    for (size_t j = 0; j < system->columns.count; j++) {
        const int i = system->columns.value[j];
        const bool colour = i >= RC_COLOUR && i < RC_ALLOWANCE && system->model->params->colours;
        if (i < RC_LIGHT || i == RC_YAW || i == RC_AMBIENT || colour ||
            i == RC_ALLOWANCE + RC_ALLOW_VIGNETTE || i == RC_ALLOWANCE + RC_ALLOW_GAMMA) {
            work->steps[work->count][j] = 1;
            work->targets[work->count++] = i;
        }
    }
    memcpy(work->steps[work->count], system->level_slopes, sizeof system->level_slopes);
    work->targets[work->count++] = RC_LOG_EXPOSURE;
    for (size_t t = 0; t < work->count; t++)
        rc_solve_factorised(work->steps[t], system->factor, system->columns.count);
}

static void add_outer_product(double *covariance, size_t count, const double *a, const double *b,
                              double scale)
{
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < count; j++)
            covariance[i * count + j] += scale * a[i] * b[j];
}

static size_t bin_of(rc_vec2 place_mm)
{
    const double x = rc_clamp(place_mm.x / BIN_MM + BINS_ACROSS / 2.0, 0, BINS_ACROSS - 1);
    return (size_t)rc_clamp((place_mm.y - MIDDLE_Y_MM) / BIN_MM + BINS_ACROSS / 2.0, 0, BINS_ACROSS - 1) *
               BINS_ACROSS +
           (size_t)x;
}

/* Their squares add up to 1. */
static void find_mixture(double out[SOURCE_COUNT], double turn_deg)
{
    double squares = 1e-300;
    for (int s = 0; s < TURN_COUNT; s++) {
        const double apart =
            rc_clamp(turn_deg / RC_ALIKE_TURN_DEG + (TURN_COUNT - 1) / 2.0, 0, TURN_COUNT - 1) - s;
        out[s] = fabs(apart) < 1.5 ? exp(-apart * apart) : 0;
        squares += out[s] * out[s];
    }
    for (int s = 0; s < TURN_COUNT; s++)
        out[s] *= sqrt((1 - RC_SHARED_BY_ALL) / squares);
    out[TURN_COUNT] = sqrt(RC_SHARED_BY_ALL);
}

static void add_mixed(double *sums, size_t apart, const double mixture[SOURCE_COUNT], const double *values,
                      size_t count)
{
    for (size_t s = 0; s < SOURCE_COUNT; s++)
        for (size_t t = 0; mixture[s] > 0 && t < count; t++)
            sums[s * apart + t] += mixture[s] * values[t];
}

static void add_capture(const propagation *work, size_t c)
{
    const rc_system *system = work->system;
    const rc_model *model = system->model;
    const rc_model_capture *capture = &model->captures[c];
    const size_t columns = system->columns.count, stride = system->columns.stride, count = work->count;
    double mixture[SOURCE_COUNT], influence[MOST_TARGETS];
    float steps[MOST_TARGETS][RC_SHARED_COUNT + RC_OWN_COUNT];
    find_mixture(mixture, capture->evidence->turn_deg);
    for (size_t t = 0; t < count; t++) {
        double own[RC_OWN_COUNT], at_none[RC_OWN_COUNT];
        rc_system_own_step(own, system, c, work->steps[t]);
        rc_system_own_step(at_none, system, c, (const double[RC_SHARED_COUNT]){0});
        for (size_t j = 0; j < columns + RC_OWN_COUNT; j++)
            steps[t][j] = (float)(j < columns ? work->steps[t][j] : own[j - columns] - at_none[j - columns]);
    }
    for (size_t i = RC_TURN; i < RC_OWN_COUNT; i++) {
        const double sd = rc_model_own_sd(capture, work->priors, (int)i);
        for (size_t t = 0; t < count; t++)
            influence[t] = sd > 0 ? steps[t][columns + i] / sd * sqrt(capture->weight) : 0;
        add_mixed(work->own + i * count, RC_OWN_COUNT * count, mixture, influence, count);
    }
    const float *row = system->blocks[c].rows;
    for (size_t k = 0; k < model->components; k++)
        for (const rc_model_cell *cell = capture->cells; cell < capture->cells + capture->fitted;
             cell++, row += stride) {
            for (size_t t = 0; t < count; t++) {
                float sum = 0;
#pragma omp simd reduction(+ : sum)
                for (size_t j = 0; j < columns + RC_OWN_COUNT; j++)
                    sum += row[j] * steps[t][j];
                influence[t] = sum / sqrt(rc_inflation(model, k));
            }
            /* What near cells do not share, a repeated capture does. */
            add_outer_product(work->measured, count, influence, influence, 1 - model->correlation[k]);
            for (size_t t = 0; t < count; t++)
                influence[t] *= sqrt(capture->weight * model->correlation[k]);
            add_mixed(work->binned + (k * BIN_COUNT + bin_of(cell->cell->place_mm)) * count,
                      3 * BIN_COUNT * count, mixture, influence, count);
        }
}

/* `bins` is [BIN_COUNT][target]. */
static void add_shared_errors(const propagation *work, const double *bins, const double alike[BIN_COUNT])
{
    int used[BIN_COUNT], used_count = 0;
    for (int bin = 0; bin < BIN_COUNT; bin++)
        if (bins[(size_t)(bin + 1) * work->count - 1] != 0)
            used[used_count++] = bin;
    for (const int *a = used; a < used + used_count; a++) {
        double around[MOST_TARGETS];
        memset(around, 0, work->count * sizeof *around);
        for (const int *b = used; b < used + used_count; b++) {
            const double weight = alike[abs(*a / BINS_ACROSS - *b / BINS_ACROSS) * BINS_ACROSS +
                                        abs(*a % BINS_ACROSS - *b % BINS_ACROSS)];
#pragma omp simd
            for (size_t t = 0; t < work->count; t++)
                around[t] += weight * bins[(size_t)*b * work->count + t];
        }
        add_outer_product(work->measured, work->count, bins + (size_t)*a * work->count, around, 1);
    }
}

static rc_status propagate(rc_uncertainty *out, propagation *work, rc_arena *arena, rc_error *err)
{
    const rc_system *system = work->system;
    RC_ALLOC(work->steps, arena, MOST_TARGETS, err);
    choose_targets(work);
    const size_t count = work->count;
    RC_ALLOC(work->measured, arena, count * count, err);
    RC_ALLOC(work->assumed, arena, count * count, err);
    RC_ALLOC(work->binned, arena, (size_t)SOURCE_COUNT * 3 * BIN_COUNT * count, err);
    RC_ALLOC(work->own, arena, (size_t)SOURCE_COUNT * RC_OWN_COUNT * count, err);
    for (size_t c = 0; c < system->model->capture_count; c++)
        add_capture(work, c);
    double alike[BIN_COUNT], influence[MOST_TARGETS];
    for (int y = 0; y < BINS_ACROSS; y++)
        for (int x = 0; x < BINS_ACROSS; x++)
            alike[y * BINS_ACROSS + x] = exp(-hypot(x, y) * BIN_MM / RC_CORRELATION_MM);
    for (size_t i = 0; i < (size_t)SOURCE_COUNT * 3; i++)
        add_shared_errors(work, work->binned + i * BIN_COUNT * count, alike);
    for (size_t i = 0; i < (size_t)SOURCE_COUNT * RC_OWN_COUNT; i++)
        add_outer_product(work->measured, count, work->own + i * count, work->own + i * count, 1);
    for (size_t j = 0; j < system->columns.count; j++) {
        const double sd = work->priors->sd[system->columns.value[j]];
        for (size_t t = 0; t < count; t++)
            influence[t] = sd > 0 ? work->steps[t][j] / sd : 0;
        add_outer_product(work->assumed, count, influence, influence, 1);
    }

    memset(out, 0, sizeof *out);
    for (size_t t = 0; t < count; t++) {
        out->measured[work->targets[t]] = work->measured[t * count + t];
        out->assumed[work->targets[t]] = work->assumed[t * count + t];
    }
    for (size_t a = 0; work->targets[a] < RC_LIGHT; a++)
        for (size_t b = 0; work->targets[b] < RC_LIGHT; b++)
            out->correlation[a][b] =
                (work->measured[a * count + b] + work->assumed[a * count + b]) /
                rc_max(rc_uncertainty_sd(out, (int)a) * rc_uncertainty_sd(out, (int)b), 1e-300);
    return RC_OK;
}

rc_status rc_system_uncertainty(rc_uncertainty *out, rc_system *system, const rc_priors *priors,
                                rc_error *err)
{
    /* A gain that was put out at zero is no more certain for that, so its bound is lifted here. */
    RC_TRY(rc_system_factorise(system, priors, err));
    rc_arena arena = {0};
    const rc_status status = propagate(out, &(propagation){system, .priors = priors}, &arena, err);
    rc_arena_free(&arena);
    return status;
}

/* The standard error of the captures' mean level: V's skin differs between them, so the exposure is known no
 * better. */
static double level_variance(const rc_model *model)
{
    const double level = rc_model_level(model);
    double variance = 0;
    for (const rc_model_capture *capture = model->captures; capture < model->captures + model->capture_count;
         capture++) {
        const double part = rc_model_level_weight(model, capture);
        variance += part < 1 ? part * part / (1 - part) * pow(capture->level - level, 2) : 0;
    }
    return variance;
}

/* Gloss moves with the eye, so at a turn it rests on normals that no frame of the Studio's has checked. */
static double glossy_turn_deg(const rc_model_capture *capture)
{
    double albedo = 0;
    for (const rc_model_cell *cell = capture->cells; cell < capture->cells + capture->fitted; cell++)
        albedo += cell->cell->albedo[1] / (double)capture->fitted;
    return fabs(capture->evidence->turn_deg) * RC_GLOSS_AS_ALBEDO / (albedo + RC_GLOSS_AS_ALBEDO);
}

void rc_allow_for_the_unseen(rc_uncertainty *uncertainty, const rc_model *model, double rms_left)
{
    double beyond_deg = 0, strength_sd = 0, generic = 0, unlike = 0, glossy_deg = 0;
    for (const rc_model_capture *capture = model->captures; capture < model->captures + model->capture_count;
         capture++) {
        const rc_evidence *evidence = capture->evidence;
        const double yaw_deg = model->value[RC_YAW], part = 1 / (double)model->capture_count;
        beyond_deg +=
            part * fabs(yaw_deg - rc_clamp(yaw_deg, evidence->measured_from_deg, evidence->measured_to_deg));
        glossy_deg += part * evidence->shape_known * glossy_turn_deg(capture);
        generic += part * !evidence->shape_known;
        unlike += part * (capture->level - capture->value[RC_LEVEL]);
        strength_sd = rc_max(strength_sd, evidence->strength_sd);
    }
    const double times = hypot(1 + generic * (RC_UNSEEN_GENERIC - 1), beyond_deg / RC_UNSEEN_DOUBLING_DEG);
    const double left = rms_left * (1 + generic * (RC_GENERIC_PER_LEFT - 1));
    for (size_t set = 0; set < model->params->free_count; set++) {
        const bool rim = model->params->free[set] & rc_rig_group(model->params->rig, RC_GROUP_RIMS);
        const double gain = model->value[RC_GAIN + set], size = rc_max(gain, RC_WEAK_GAIN);
        /* A stand-in lacks the hair that hides the rims. */
        const double rim_sd = rim ? RC_RIM_SD * (1 + generic) / 2 * rc_max(gain, generic) : 0;
        uncertainty->assumed[RC_GAIN + set] += pow(times * RC_UNSEEN_GAIN * size, 2) + rim_sd * rim_sd;
        uncertainty->measured[RC_GAIN + set] +=
            pow(strength_sd * gain, 2) + pow(RC_UNSEEN_PER_LEFT * left * size, 2);
    }
    uncertainty->assumed[RC_YAW] += pow(times * RC_UNSEEN_YAW_DEG, 2);
    uncertainty->measured[RC_YAW] +=
        pow((RC_UNSEEN_DEG_PER_LEFT + RC_UNSEEN_GLOSSY_DEG * glossy_deg) * left, 2);
    uncertainty->measured[RC_LOG_EXPOSURE] += pow(RC_UNSEEN_PER_LEFT * rms_left, 2);
    /* So much is left on her own face only if it is not quite hers, and then the pose is a stranger's. */
    uncertainty->measured[RC_YAW] +=
        (1 - generic) * pow(RC_STRANGE_DEG_PER_LEFT * rc_max(rms_left - RC_USUAL_RMS, 0), 2);
    uncertainty->assumed[RC_LOG_EXPOSURE] += pow(times * RC_UNSEEN_EXPOSURE, 2);
    /* Where the game's skin is glossier or softer, its brightness and its diffuse part ask for two exposures.
     */
    uncertainty->measured[RC_LOG_EXPOSURE] += level_variance(model) + unlike * unlike;
}
