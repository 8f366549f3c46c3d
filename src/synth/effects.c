/* What happens to a game frame's scene-linear picture, on the skin and in the lens. */
#include "synth/plan.h"

#include "base/parallel.h"
#include "measure/filter.h"

/* An oval that fades out at its radii. */
static void stain(rc_image *linear, rc_vec2 centre, rc_vec2 radii, const double filter[3], double amount)
{
    const int x0 = (int)rc_clamp(centre.x - radii.x, 0, linear->width);
    const int x1 = (int)rc_clamp(centre.x + radii.x + 1, 0, linear->width);
    const int y1 = (int)rc_clamp(centre.y + radii.y + 1, 0, linear->height);
    for (int y = (int)rc_clamp(centre.y - radii.y, 0, linear->height); y < y1; y++) {
        for (int x = x0; x < x1; x++) {
            const double across = (x + 0.5 - centre.x) / radii.x, down = (y + 0.5 - centre.y) / radii.y;
            const double inside = rc_max(1 - across * across - down * down, 0);
            float *rgb = rc_image_at(linear, x, y);
            for (int c = 0; c < 3; c++)
                rgb[c] *= (float)(1 + (filter[c] - 1) * amount * inside * inside);
        }
    }
}

void rc_synth_add_makeup(rc_image *linear, const rc_vec2 landmarks[RC_FACE_LANDMARK_COUNT], double amount)
{
    static const double blush[] = {1.05, 0.76, 0.84}, shadow[] = {0.5, 0.4, 0.55},
                        lipstick[] = {0.85, 0.4, 0.55};
    const rc_vec2 *eyes = landmarks, mouth = landmarks[3];
    const double unit = hypot(eyes[1].x - eyes[0].x, eyes[1].y - eyes[0].y);
    for (int i = 0; i < 2; i++) {
        const double outward = i ? unit : -unit;
        stain(linear, (rc_vec2){eyes[i].x + 0.18 * outward, eyes[i].y + 0.55 * unit},
              (rc_vec2){0.36 * unit, 0.32 * unit}, blush, amount);
        stain(linear, (rc_vec2){eyes[i].x + 0.04 * outward, eyes[i].y - 0.14 * unit},
              (rc_vec2){0.36 * unit, 0.13 * unit}, shadow, amount);
    }
    stain(linear, mouth, (rc_vec2){0.46 * unit, 0.19 * unit}, lipstick, amount);
}

/* Moves `amount` of the light in `source` to where a blur takes it, and adds the change to `linear`. With
 * `weights`, which may have one channel, the light stays on them and in proportion to them. */
typedef struct {
    rc_image *linear;
    const rc_image *source, *weights;
    double sigma_px[3];
    float amount;
} spreading;

static rc_status blur_channel(rc_image *out, rc_arena *arena, const rc_image *image, size_t channel,
                              double sigma_px, rc_error *err)
{
    RC_TRY(rc_image_in_arena(out, arena, image->width, image->height, 1, err));
    for (size_t i = 0; i < rc_image_pixels(image); i++)
        out->values[i] = image->values[(size_t)image->channels * i + channel];
    return rc_filter_blur(out, out, sigma_px, err);
}

static rc_status spread_in(rc_arena *arena, const spreading *job, size_t channel, rc_error *err)
{
    const rc_image *weights = job->weights;
    const size_t stride = weights ? (size_t)weights->channels : 1;
    rc_image light, weight = {0};
    RC_TRY(blur_channel(&light, arena, job->source, channel, job->sigma_px[channel], err));
    if (weights)
        RC_TRY(blur_channel(&weight, arena, weights, channel % stride, job->sigma_px[channel], err));
    for (size_t i = 0; i < rc_image_pixels(&light); i++) {
        const float here = weights ? weights->values[stride * i + channel % stride] : 1;
        if (here <= 0)
            continue;
        const float arrived = weights ? light.values[i] * here / weight.values[i] : light.values[i];
        job->linear->values[3 * i + channel] +=
            job->amount * (arrived - job->source->values[3 * i + channel]);
    }
    return RC_OK;
}

static rc_status spread_channel(void *job, size_t channel, rc_error *err)
{
    rc_arena arena = {0};
    const rc_status status = spread_in(&arena, job, channel, err);
    rc_arena_free(&arena);
    return status;
}

static rc_status spread(spreading job, rc_error *err)
{
    return rc_parallel_for(3, spread_channel, &job, err);
}

rc_status rc_synth_add_glow(rc_rendering *drawn, double pixels_per_mm, double amount, rc_error *err)
{
    return spread((spreading){&drawn->linear,
                              &drawn->linear,
                              &drawn->coverage,
                              {3 * pixels_per_mm, 1.2 * pixels_per_mm, 0.7 * pixels_per_mm},
                              (float)amount},
                  err);
}

/* Green and blue in the ratios of their mean free paths in skin to red's. The rest of
 * the light leaves where it entered. */
rc_status rc_synth_add_scatter(rc_image *linear, const rc_image *diffuse, const rc_image *albedo,
                               double red_reach_px, rc_error *err)
{
    return spread(
        (spreading){linear, diffuse, albedo, {red_reach_px, 0.37 * red_reach_px, 0.19 * red_reach_px}, 0.6F},
        err);
}

rc_status rc_synth_add_bloom(rc_image *linear, double sigma_px, double amount, rc_error *err)
{
    return spread((spreading){linear, linear, NULL, {sigma_px, sigma_px, sigma_px}, (float)amount}, err);
}

void rc_synth_add_vignette(rc_image *linear, rc_vec2 centre_px, double corner_px, double amount)
{
    for (int y = 0; y < linear->height; y++) {
        for (int x = 0; x < linear->width; x++) {
            const double across = (x + 0.5 - centre_px.x) / corner_px,
                         down = (y + 0.5 - centre_px.y) / corner_px;
            const float kept = (float)(1 - amount * (across * across + down * down));
            for (int c = 0; c < 3; c++)
                rc_image_at(linear, x, y)[c] *= kept;
        }
    }
}
