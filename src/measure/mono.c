#include "measure/mono.h"

#include "base/lanes.h"

rc_status rc_mono_halve(rc_image *out, rc_arena *arena, const rc_image *image, rc_error *err)
{
    rc_image half;
    RC_TRY(rc_image_in_arena(&half, arena, image->width / 2, image->height / 2, 1, err));
    for (int y = 0; y < half.height; y++) {
        const float *upper = rc_image_at(image, 0, 2 * y), *lower = upper + image->width;
        float *row = rc_image_at(&half, 0, y);
#pragma omp simd
        for (int x = 0; x < half.width; x++)
            row[x] = 0.25F * (upper[2 * x] + upper[2 * x + 1] + lower[2 * x] + lower[2 * x + 1]);
    }
    *out = half;
    return RC_OK;
}

rc_status rc_mono_detail(rc_image *out, rc_arena *arena, const rc_image *image, double sigma_px, double knee,
                         rc_error *err)
{
    RC_TRY(rc_image_in_arena(out, arena, image->width, image->height, 1, err));
    RC_TRY(rc_filter_band(out, image, 0.6, sigma_px, err));
    const size_t count = rc_image_pixels(out);
    const float limit = (float)knee;
    float *values = out->values;
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        values[i] *= limit / (limit + fabsf(values[i]));
    return RC_OK;
}

void rc_mono_warp(rc_image *out, const rc_image *image, const rc_affine *image_from_out)
{
    for (int y = 0; y < out->height; y++)
        for (int x = 0; x < out->width; x++) {
            const rc_vec2 at = rc_affine_apply(image_from_out, (rc_vec2){x + 0.5, y + 0.5});
            rc_image_sample(rc_image_at(out, x, y), image, 1,
                            (rc_vec2){rc_clamp(at.x, 0, image->width), rc_clamp(at.y, 0, image->height)});
        }
}

double rc_mono_mean(const rc_image *image, rc_rect rect)
{
    double sum = 0;
    for (int y = rect.y0; y < rect.y1; y++) {
        const float *row = rc_image_at(image, 0, y);
#pragma omp simd reduction(+ : sum)
        for (int x = rect.x0; x < rect.x1; x++)
            sum += row[x];
    }
    return rc_rect_is_empty(rect) ? 0 : sum / rc_rect_width(rect) / rc_rect_height(rect);
}

double rc_mono_correlate(const rc_image *a, rc_rect rect, const rc_image *b, int dx, int dy)
{
    /* In log units: far below one 8-bit code, and above what rounding leaves in the detail of a flat image.
     */
    const double least_variance = 1e-4 * 1e-4;
    const rc_rect part = rc_rect_overlap(rc_rect_overlap(rect, rc_mono_rect(a)),
                                         (rc_rect){-dx, -dy, b->width - dx, b->height - dy});
    const int width = rc_rect_width(part), count = width * rc_rect_height(part);
    if (rc_rect_is_empty(part) || count < rc_rect_width(rect) * rc_rect_height(rect) / 2)
        return 0;
    rc_lanes sums[5] = {{0}};
    for (int y = part.y0; y < part.y1; y++) {
        const float *row_a = rc_image_at(a, part.x0, y), *row_b = rc_image_at(b, part.x0 + dx, y + dy);
        for (int x = 0; x + RC_LANE_COUNT <= width; x += RC_LANE_COUNT) {
            const rc_lanes p = rc_lanes_load(row_a + x), q = rc_lanes_load(row_b + x);
            sums[0] += p;
            sums[1] += q;
            sums[2] += p * p;
            sums[3] += q * q;
            sums[4] += p * q;
        }
    }
    /* The few columns that do not fill a vector are left out. */
    const double used = rc_max_int((width - width % RC_LANE_COUNT) * rc_rect_height(part), 1);
    double means[5] = {0};
    for (int k = 0; k < 5; k++)
        for (int lane = 0; lane < RC_LANE_COUNT; lane++)
            means[k] += sums[k][lane] / used;
    const double variance_a = means[2] - means[0] * means[0], variance_b = means[3] - means[1] * means[1];
    if (!(variance_a > least_variance && variance_b > least_variance))
        return 0;
    return rc_min((means[4] - means[0] * means[1]) / sqrt(variance_a * variance_b), 1);
}

rc_mono_match rc_mono_search(const rc_image *a, rc_rect rect, const rc_image *b, rc_rect shifts, double pull)
{
    rc_mono_match best = {0};
    double best_score = -INFINITY;
    for (int dy = shifts.y0; dy < shifts.y1; dy++)
        for (int dx = shifts.x0; dx < shifts.x1; dx++) {
            const double correlation = rc_mono_correlate(a, rect, b, dx, dy);
            const double score = correlation - pull * (dx * dx + dy * dy);
            if (score > best_score) {
                best = (rc_mono_match){dx, dy, correlation};
                best_score = score;
            }
        }
    return best;
}
