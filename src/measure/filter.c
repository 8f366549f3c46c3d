#include "measure/filter.h"

#include "measure/blur.h"

enum { MAX_RADIUS = 96 };

rc_status rc_image_in_arena(rc_image *out, rc_arena *arena, int width, int height, int channels,
                            rc_error *err)
{
    *out = (rc_image){.width = width, .height = height, .channels = channels};
    RC_ALLOC(out->values, arena, rc_image_pixels(out) * (size_t)channels, err);
    return RC_OK;
}

static rc_status blur(rc_image *out, const rc_image *in, double sigma_px, rc_arena *arena, rc_error *err)
{
    const int radius = rc_clamp_int((int)ceil(2.5 * sigma_px), 1, MAX_RADIUS), taps = 2 * radius + 1;
    float weights[2 * MAX_RADIUS + 1] = {0}, total = 0;
    for (int k = 0; k < taps; k++) {
        weights[k] = (float)exp(-0.5 * pow((k - radius) / sigma_px, 2));
        total += weights[k];
    }
    for (int k = 0; k < taps; k++)
        weights[k] /= total;

    rc_image across;
    RC_TRY(rc_image_in_arena(&across, arena, in->width, in->height, 1, err));
    float *padded;
    RC_ALLOC(padded, arena, in->width + taps, err);
    const float *rows[2 * MAX_RADIUS + 1];
    for (int k = 0; k < taps; k++)
        rows[k] = padded + k;
    for (int y = 0; y < in->height; y++) {
        const float *row = rc_image_at(in, 0, y);
        memcpy(padded + radius, row, (size_t)in->width * sizeof *row);
        for (int k = 0; k < radius; k++) {
            padded[k] = row[0];
            padded[radius + in->width + k] = row[in->width - 1];
        }
        RC_LANES_PICK(rc_blur_rows)(rc_image_at(&across, 0, y), in->width, rows, weights, taps);
    }
    for (int y = 0; y < in->height; y++) {
        for (int k = 0; k < taps; k++)
            rows[k] = rc_image_at(&across, 0, rc_clamp_int(y + k - radius, 0, in->height - 1));
        RC_LANES_PICK(rc_blur_rows)(rc_image_at(out, 0, y), in->width, rows, weights, taps);
    }
    return RC_OK;
}

rc_status rc_filter_blur(rc_image *out, const rc_image *in, double sigma_px, rc_error *err)
{
    rc_arena arena = {0};
    const rc_status status = blur(out, in, sigma_px, &arena, err);
    rc_arena_free(&arena);
    return status;
}

rc_status rc_filter_band(rc_image *out, const rc_image *in, double fine_px, double coarse_px, rc_error *err)
{
    rc_image coarse;
    RC_TRY(rc_image_create(&coarse, in->width, in->height, 1, err));
    rc_status status = rc_filter_blur(&coarse, in, coarse_px, err);
    if (status == RC_OK)
        status = rc_filter_blur(out, in, fine_px, err);
    for (size_t i = 0; status == RC_OK && i < rc_image_pixels(in); i++)
        out->values[i] -= coarse.values[i];
    rc_image_free(&coarse);
    return status;
}

void rc_filter_log(rc_image *image)
{
    const size_t count = rc_image_pixels(image);
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += image->values[i];
    const float floor_value = (float)rc_max(sum / (double)count / 20, 1e-9);
    for (size_t i = 0; i < count; i++)
        image->values[i] = logf(image->values[i] + floor_value);
}

rc_status rc_filter_log_copy(rc_image *out, rc_arena *arena, const rc_image *image, rc_error *err)
{
    RC_TRY(rc_image_in_arena(out, arena, image->width, image->height, 1, err));
    memcpy(out->values, image->values, rc_image_pixels(image) * sizeof(float));
    rc_filter_log(out);
    return RC_OK;
}
