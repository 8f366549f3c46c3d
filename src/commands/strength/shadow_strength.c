/* The picture is linear in s, so two renderings, at 0 and at 1, give every other; each shadowed pixel of the
 * reference then names its own s. */
#include "commands/strength/shadow_strength.h"

#include "base/stats.h"

enum { FEWEST_PIXELS = 50 };
static const double DEEP_SHADOW = 0.5, NO_SHADOW = 0.002; /* the share of a pixel's light that s = 1 takes */
static const double DARKEST = 0.002;                      /* 8-bit steps below this are over 15 % */
static const double WORST_MISMATCH = 0.08;
static const double WIDEST_SPREAD =
    0.15; /* between the quartiles; rounding and shadow edges stay well under it */

typedef struct {
    rc_arena arena;
    rc_rendering unshadowed, shadowed;
    float *observed; /* the reference's luminance; 0 where it is no measurement */
    double *values;
} comparison;

static double luminance_of(const float *rgb)
{
    return rc_luminance(rgb[0], rgb[1], rgb[2]);
}

static rc_status render_at(rc_rendering *out, const rc_shot *shot, double strength, rc_error *err)
{
    rc_lighting lighting;
    rc_lighting_from_shot(&lighting, shot);
    lighting.environment.has_shadow_strength = true;
    lighting.environment.shadow_strength = strength;
    rc_render_params params = shot->render;
    params.outputs = RC_RENDER_LINEAR | RC_RENDER_COVERAGE;
    return rc_render(out, shot->mesh, &lighting, &params, err);
}

static rc_status invert(comparison *work, const rc_frame *reference, const rc_grade *grade, rc_error *err)
{
    const size_t width = (size_t)reference->width, count = width * (size_t)reference->height;
    float *linear;
    uint8_t *flags;
    RC_ALLOC(linear, &work->arena, 3 * count, err);
    RC_ALLOC(flags, &work->arena, count, err);
    RC_ALLOC(work->observed, &work->arena, count, err);
    RC_ALLOC(work->values, &work->arena, count, err);
#pragma omp parallel for
    for (int y = 0; y < reference->height; y++) {
        const size_t row = (size_t)y * width;
        rc_invert_pixels(linear + 3 * row, flags + row, grade, rc_frame_at(reference, 0, y), reference->type,
                         width);
        for (size_t i = row; i < row + width; i++) {
            /* A black pixel does measure a shadow: it took everything. */
            const bool measured =
                !(flags[i] & RC_INVERSE_CLIPPED_HIGH) && work->unshadowed.coverage.values[i] == 1;
            work->observed[i] = measured ? (float)rc_max(luminance_of(linear + 3 * i), 1e-9) : 0;
        }
    }
    return RC_OK;
}

/* Fills `values` from the lit pixels with the reference's ratio to the rendering, or from the shadowed with
 * s. */
static size_t collect(const comparison *work, bool in_shadow, double exposure)
{
    size_t count = 0;
    for (size_t i = 0; i < rc_image_pixels(&work->unshadowed.linear); i++) {
        const double full = luminance_of(work->unshadowed.linear.values + 3 * i);
        if (work->observed[i] == 0 || full < DARKEST)
            continue;
        const double taken = 1 - luminance_of(work->shadowed.linear.values + 3 * i) / full,
                     ratio = work->observed[i] / full;
        if (in_shadow ? taken > DEEP_SHADOW : taken < NO_SHADOW)
            work->values[count++] = in_shadow ? (1 - ratio / exposure) / taken : ratio;
    }
    return count;
}

static rc_status solve(rc_strength_fit *out, const comparison *work, const char *name, rc_error *err)
{
    out->lit_pixels = collect(work, false, 1);
    out->exposure = rc_quantile(work->values, out->lit_pixels, 0.5);
    if (out->lit_pixels < FEWEST_PIXELS || out->exposure < 1e-3)
        return rc_fail(err, RC_ERR_DATA,
                       "%s: too little of it is lit, neither black nor clipped, to find its exposure", name);
    for (size_t i = 0; i < out->lit_pixels; i++)
        work->values[i] = fabs(work->values[i] / out->exposure - 1);
    out->mismatch = rc_quantile(work->values, out->lit_pixels, 0.5);
    if (out->mismatch > WORST_MISMATCH)
        return rc_fail(err, RC_ERR_DATA,
                       "%s: outside the shadows it differs from the rendering by %.0f %% (median), over the "
                       "%.0f %% allowed; "
                       "check that the setup, camera, --lut and --quality are those of the picture",
                       name, 100 * out->mismatch, 100 * WORST_MISMATCH);
    out->shadowed_pixels = collect(work, true, out->exposure);
    if (out->shadowed_pixels < FEWEST_PIXELS)
        return rc_fail(err, RC_ERR_DATA,
                       "%s: the sun's shadow covers %zu usable pixels of this view, and %d are needed; the "
                       "setup needs a "
                       "directional light with \"shadows\", and an object in its way",
                       name, out->shadowed_pixels, FEWEST_PIXELS);
    out->strength = rc_clamp(rc_quantile(work->values, out->shadowed_pixels, 0.5), 0, 1);
    out->quartiles[0] = rc_quantile(work->values, out->shadowed_pixels, 0.25);
    out->quartiles[1] = rc_quantile(work->values, out->shadowed_pixels, 0.75);
    out->consistent = out->quartiles[1] - out->quartiles[0] <= WIDEST_SPREAD;
    return RC_OK;
}

static rc_status compare(rc_strength_fit *out, comparison *work, const rc_shot *shot,
                         const rc_frame *reference, const char *name, rc_error *err)
{
    RC_TRY(render_at(&work->unshadowed, shot, 0, err));
    RC_TRY(render_at(&work->shadowed, shot, 1, err));
    RC_TRY(invert(work, reference, shot->render.grade, err));
    return solve(out, work, name, err);
}

rc_status rc_strength_fit_to(rc_strength_fit *out, const rc_shot *shot, const rc_frame *reference,
                             const char *name, rc_error *err)
{
    if (!shot->rig->environment.prelit)
        return rc_fail(err, RC_ERR_USAGE, "a shadow strength applies to prelit setups, and \"%s\" is not one",
                       shot->rig->name);
    if (shot->render.quality == RC_QUALITY_FAITHFUL)
        return rc_fail(err, RC_ERR_USAGE,
                       "the faithful level draws no sun shadow: choose enhanced, high or ultra");
    if (reference->width != shot->camera.width || reference->height != shot->camera.height)
        return rc_fail(err, RC_ERR_USAGE, "%s: it is %d x %d, and the camera's picture %d x %d", name,
                       reference->width, reference->height, shot->camera.width, shot->camera.height);
    comparison work = {0};
    const rc_status status = compare(out, &work, shot, reference, name, err);
    rc_rendering_free(&work.unshadowed);
    rc_rendering_free(&work.shadowed);
    rc_arena_free(&work.arena);
    return status;
}
