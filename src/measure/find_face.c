/* Exhaustive normalised correlation over place and size, on pictures in which a face is some tens of pixels
 * tall. */
#include "measure/refine.h"

#include "measure/filter.h"

static const double LEAST_SCALE = 0.6, SCALE_STEP = 1.05, LEAST_CORRELATION = 0.45;
enum { SCALE_COUNT = 21 };

static rc_status detail(rc_image *out, rc_arena *arena, const rc_image *in, double scale, rc_error *err)
{
    RC_TRY(rc_image_in_arena(out, arena, rc_max_int((int)(in->width * scale), 1),
                             rc_max_int((int)(in->height * scale), 1), 1, err));
    for (int y = 0; y < out->height; y++)
        for (int x = 0; x < out->width; x++)
            rc_image_sample(rc_image_at(out, x, y), in, 1, (rc_vec2){(x + 0.5) / scale, (y + 0.5) / scale});
    rc_filter_log(out);
    RC_TRY(rc_filter_band(out, out, 0.7, 2.5, err));
    for (size_t i = 0; i < rc_image_pixels(out); i++) /* a silhouette must not outweigh the features */
        out->values[i] = (float)rc_clamp(out->values[i], -0.15, 0.15);
    return RC_OK;
}

static double correlation(const rc_image *picture, const rc_image *face, int left, int top)
{
    float cross = 0, a_squares = 1e-6F, b_squares = 1e-6F;
    for (int y = 0; y < face->height; y += 2) {
        const float *a = rc_image_at(picture, left, top + y), *b = rc_image_at(face, 0, y);
#pragma omp simd reduction(+ : cross, a_squares, b_squares)
        for (int x = 0; x < face->width; x++) {
            cross += a[x] * b[x];
            a_squares += a[x] * a[x];
            b_squares += b[x] * b[x];
        }
    }
    return cross / sqrtf(a_squares * b_squares);
}

static rc_status find(rc_affine *found, const rc_image *picture, const rc_image *face, rc_arena *arena,
                      rc_error *err)
{
    rc_image searched, sought;
    RC_TRY(detail(&searched, arena, picture, 1, err));
    double best = 0;
    for (int size = 0; size < SCALE_COUNT; size++) {
        const double scale = LEAST_SCALE * pow(SCALE_STEP, size);
        RC_TRY(detail(&sought, arena, face, scale, err));
        for (int top = 0; top + sought.height <= searched.height; top++)
            for (int left = 0; left + sought.width <= searched.width; left++) {
                if (*rc_image_at(picture, left + sought.width / 2, top + sought.height / 2) == 0)
                    continue; /* the Studio's black */
                const double score = correlation(&searched, &sought, left, top);
                if (score > best) {
                    best = score;
                    *found = (rc_affine){scale, 0, left, 0, scale, top};
                }
            }
    }
    return best >= LEAST_CORRELATION
               ? RC_OK
               : rc_fail(err, RC_ERR_DATA, "nothing in it looks like the game's face (best correlation %.2f)",
                         best);
}

rc_status rc_find_face(rc_affine *picture_from_face, const rc_image *picture, const rc_image *face,
                       rc_error *err)
{
    rc_arena arena = {0};
    const rc_status status = find(picture_from_face, picture, face, &arena, err);
    rc_arena_free(&arena);
    return status;
}
