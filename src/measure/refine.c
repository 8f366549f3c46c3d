#include "measure/refine.h"

#include "measure/filter.h"
#include "measure/normal_equations.h"

enum { SHIFT_X, SHIFT_Y, XX, XY, YX, YY, TURN, NOD, CONTRAST, UNKNOWN_COUNT };
enum { MAX_STEPS = 12 };

/* The fine edge of each band, from the coarsest; the other edge is three times as wide. */
static const double BANDS_MM[] = {4, 2, 0.9};
/* Landmarks are never this far off, so a larger move has locked on to something else. */
static const double MOST_MOVE_MM = 8, MOST_PARALLAX_RAD = 0.27, LEAST_MATCH = 0.4;

typedef struct {
    float x, y, depth;     /* from the image's middle */
    float value, along[2]; /* the reference and its gradient */
} probe;

typedef struct {
    const rc_refine_problem *problem;
    const rc_image *depth;
    rc_image log_reference, log_moving, reference, moving;
    probe *probes;
    size_t count;
    double typical; /* the mean size of the reference's detail */
} refiner;

/* Only pixels with more than half the mean gradient say much of a shift. */
static void choose_probes(refiner *work, int step)
{
    const rc_image *image = &work->reference;
    double steepness = 0;
    size_t found = 0;
    for (int y = 1; y + 1 < image->height; y += step)
        for (int x = 1 + y / step % 2 * step; x + 1 < image->width; x += 2 * step) {
            if (!work->problem->face[y * image->width + x])
                continue;
            const float *at = rc_image_at(image, x, y);
            probe *p = &work->probes[found++];
            *p = (probe){(float)(x + 0.5 - image->width / 2.0),
                         (float)(y + 0.5 - image->height / 2.0),
                         work->depth ? *rc_image_at(work->depth, x, y) : 0,
                         *at,
                         {(at[1] - at[-1]) / 2, (at[image->width] - at[-image->width]) / 2}};
            steepness += fabsf(p->along[0]) + fabsf(p->along[1]);
        }
    work->count = 0;
    work->typical = 1e-6;
    for (const probe *p = work->probes; p < work->probes + found; p++)
        if (fabsf(p->along[0]) + fabsf(p->along[1]) > steepness / (double)found / 2) {
            work->typical += fabsf(p->value);
            work->probes[work->count++] = *p;
        }
    work->typical /= rc_max((double)work->count, 1);
}

static rc_vec2 shift_at(const probe *p, const double *v)
{
    return (rc_vec2){v[SHIFT_X] + v[XX] * p->x + v[XY] * p->y + v[TURN] * p->depth,
                     v[SHIFT_Y] + v[YX] * p->x + v[YY] * p->y + v[NOD] * p->depth};
}

static float moving_at(const refiner *work, const probe *p, const double *v)
{
    const rc_vec2 shift = shift_at(p, v);
    float value = 0;
    rc_image_sample(
        &value, &work->moving, 1,
        (rc_vec2){p->x + shift.x + work->moving.width / 2.0, p->y + shift.y + work->moving.height / 2.0});
    return value;
}

static double rms_move_px(const refiner *work, const double *v)
{
    double squares = 0, count = 1e-9;
    for (size_t i = 0; i < work->count; i += 7) {
        count++;
        const rc_vec2 shift = shift_at(&work->probes[i], v);
        squares += shift.x * shift.x + shift.y * shift.y;
    }
    return sqrt(squares / count);
}

/* Gauss-Newton under a Cauchy loss, so that strands of hair and a blink do not pull. */
static void descend(double *v, const refiner *work, double settled_px)
{
    double scale = work->typical;
    for (int step = 0; step < MAX_STEPS; step++) {
        rc_normal_equations equations = {.count = UNKNOWN_COUNT};
        double sum = 0, weights = 1e-9, change[UNKNOWN_COUNT];
        for (const probe *p = work->probes; p < work->probes + work->count; p++) {
            const double error = moving_at(work, p, v) - (1 + v[CONTRAST]) * p->value,
                         weight = 1 / (1 + error * error / (scale * scale));
            const double gx = -p->along[0], gy = -p->along[1];
            rc_normal_add(&equations,
                          (const double[RC_MAX_UNKNOWNS]){gx, gy, gx * p->x, gx * p->y, gy * p->x, gy * p->y,
                                                          gx * p->depth, gy * p->depth, p->value},
                          error, weight);
            sum += weight * fabs(error);
            weights += weight;
        }
        if (!rc_normal_solve(change, &equations, 1e-4))
            return;
        for (int i = 0; i < UNKNOWN_COUNT; i++)
            v[i] += (i == CONTRAST ? 1 : 1.5) * change[i]; /* reweighting understeps */
        v[CONTRAST] = rc_clamp(v[CONTRAST], -0.6, 0.6);
        scale = rc_max(3 * sum / weights, 0.2 * work->typical);
        if (rms_move_px(work, change) < settled_px)
            return;
    }
}

static double match(const refiner *work, const double *v)
{
    const double most = 2 * work->typical;
    double cross = 0, reference = 1e-12, moving = 1e-12;
    for (const probe *p = work->probes; p < work->probes + work->count; p++) {
        const double a = rc_clamp(p->value, -most, most), b = rc_clamp(moving_at(work, p, v), -most, most);
        cross += a * b;
        reference += a * a;
        moving += b * b;
    }
    return cross / sqrt(reference * moving);
}

static rc_status refine(rc_refinement *out, rc_warp *warp, const rc_refine_problem *problem, rc_arena *arena,
                        rc_error *err)
{
    refiner work = {.problem = problem};
    RC_TRY(rc_filter_log_copy(&work.log_reference, arena, problem->reference, err));
    RC_TRY(rc_filter_log_copy(&work.log_moving, arena, problem->moving, err));
    RC_TRY(rc_image_in_arena(&work.reference, arena, problem->reference->width, problem->reference->height, 1,
                             err));
    RC_TRY(rc_image_in_arena(&work.moving, arena, problem->moving->width, problem->moving->height, 1, err));
    RC_ALLOC(work.probes, arena, rc_image_pixels(problem->reference), err);
    double v[UNKNOWN_COUNT] = {0};
    const size_t first = problem->rough ? 0 : 1;
    for (size_t band = first; band < RC_COUNT(BANDS_MM); band++) {
        const double fine_px = rc_max(BANDS_MM[band] * problem->px_per_mm, 0.7);
        RC_TRY(rc_filter_band(&work.reference, &work.log_reference, fine_px, 3 * fine_px, err));
        RC_TRY(rc_filter_band(&work.moving, &work.log_moving, fine_px, 3 * fine_px, err));
        /* Parallax is fine detail; left free from afar, it would stand in for a shift. */
        work.depth = band > first ? warp->depth : NULL;
        choose_probes(&work, rc_max_int((int)fine_px, 1));
        descend(v, &work, 0.015 * fine_px * fine_px);
    }
    *out = (rc_refinement){match(&work, (const double[UNKNOWN_COUNT]){0}), match(&work, v),
                           .moved_mm = rms_move_px(&work, v) / problem->px_per_mm};
    out->kept = out->match_after > rc_max(out->match_before, LEAST_MATCH) &&
                out->moved_mm < MOST_MOVE_MM * (problem->rough ? 2 : 1) &&
                hypot(v[TURN], v[NOD]) < MOST_PARALLAX_RAD;
    if (!out->kept)
        return RC_OK;
    const double cx = problem->reference->width / 2.0, cy = problem->reference->height / 2.0;
    const rc_affine residual = {1 + v[XX], v[XY],     v[SHIFT_X] - v[XX] * cx - v[XY] * cy,
                                v[YX],     1 + v[YY], v[SHIFT_Y] - v[YX] * cx - v[YY] * cy};
    warp->map = rc_affine_then(&residual, &warp->map);
    warp->parallax = (rc_vec2){v[TURN], v[NOD]};
    return RC_OK;
}

rc_status rc_warp_refine(rc_refinement *out, rc_warp *warp, const rc_refine_problem *problem, rc_error *err)
{
    rc_arena arena = {0};
    const rc_status status = refine(out, warp, problem, &arena, err);
    rc_arena_free(&arena);
    return status;
}
