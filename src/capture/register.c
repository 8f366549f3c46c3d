#include "capture/register.h"

#include "capture/likeness.h"
#include "fit/assumptions.h"
#include "fit/least_squares.h"
#include "measure/filter.h"

/* The detail that each level keeps lies between two sizes. The lighting is guessed afresh before some. */
static const struct {
    double fine_mm, coarse_mm;
    int steps;
    bool guess;
} LEVELS[] = {{4, 12, 4, true}, {2, 6, 5, false}, {1, 3.5, 6, true}};
static const double SETTLED_MM = 0.04;

/* A band-pass filter that takes only the points of `mask`. */
typedef struct {
    float *mask, *per_weight[2], *blurred;
    double sizes_mm[2];
} band;

typedef struct {
    const rc_face *face;
    const rc_screenshot *shot;
    rc_pose_problem landmarks;
    rc_span span;
    rc_bent_face bent;
    rc_image logs; /* of the screenshot's luminance */
    float dark;    /* added before logs are taken, so that noise in the dark stays small */
    band filter;
    float *picture[3], *expected, *seen, *errors, *rows;
    float *doubts[RC_GUESS_DOUBTS], *doubted[RC_GUESS_DOUBTS]; /* the second through the filter */
    rc_arena arena;
} aligner;

static rc_status prepare(aligner *a, rc_error *err)
{
    const rc_face *face = a->face;
    a->span = rc_face_span_of(face, face->middle, 0, 1);
    RC_TRY(rc_bent_face_create(&a->bent, &a->arena, face, err));
    RC_TRY(rc_plane_luminance(&a->logs, &a->arena, &a->shot->plane, err));
    float **maps[] = {&a->filter.mask,
                      &a->filter.per_weight[0],
                      &a->filter.per_weight[1],
                      &a->filter.blurred,
                      &a->picture[0],
                      &a->picture[1],
                      &a->picture[2],
                      &a->expected,
                      &a->seen,
                      &a->errors};
    for (size_t i = 0; i < RC_COUNT(maps); i++)
        RC_TRY(rc_maps_create(maps[i], 1, &a->arena, face->count, err));
    RC_TRY(rc_maps_create(a->doubts, RC_GUESS_DOUBTS, &a->arena, face->count, err));
    RC_TRY(rc_maps_create(a->doubted, RC_GUESS_DOUBTS, &a->arena, face->count, err));
    RC_ALLOC(a->rows, &a->arena, RC_POSE_STRIDE * (size_t)face->camera.width, err);
    return RC_OK;
}

static rc_status filter_band(float *map, const aligner *a, rc_error *err)
{
    const band *f = &a->filter;
    const size_t count = a->face->count;
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        map[i] *= f->mask[i];
    RC_TRY(rc_face_blur(f->blurred, a->face, map, f->sizes_mm[1], err));
    RC_TRY(rc_face_blur(map, a->face, map, f->sizes_mm[0], err));
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        map[i] = map[i] * f->per_weight[0][i] - f->blurred[i] * f->per_weight[1][i];
    return RC_OK;
}

/* Without an albedo the face has no eyes, brows or lips to match, and only the skin's shading counts. */
static rc_status start_level(aligner *a, const rc_face_view *view, size_t level, rc_error *err)
{
    const rc_face *face = a->face;
    band *f = &a->filter;
    f->sizes_mm[0] = LEVELS[level].fine_mm;
    f->sizes_mm[1] = LEVELS[level].coarse_mm;
    for (size_t i = 0; i < face->count; i++) {
        f->mask[i] = (face->albedo_known || face->skin[i] != 0) && face->middle[i] > RC_MIDDLE / 3 &&
                     -rc_vec3_dot(rc_vec3_at(face->normal, i), face->camera.forward) > RC_DETAIL_FACING &&
                     view->facing[i] > RC_DETAIL_FACING;
        a->expected[i] = f->mask[i] != 0 ? logf(rc_luminance_at(a->picture, i) + a->dark) : 0;
    }
    for (int k = 0; k < 2; k++) {
        RC_TRY(rc_face_blur(f->per_weight[k], face, f->mask, f->sizes_mm[k], err));
#pragma omp simd
        for (size_t i = 0; i < face->count; i++)
            f->per_weight[k][i] = 1 / (f->per_weight[k][i] + 1e-6F);
    }
    for (int k = 0; k < RC_GUESS_DOUBTS; k++) {
        for (size_t i = 0; i < face->count; i++)
            a->doubted[k][i] = a->doubts[k][i] / (rc_luminance_at(a->picture, i) + a->dark);
        RC_TRY(filter_band(a->doubted[k], a, err));
    }
    return filter_band(a->expected, a, err);
}

/* How the seen detail follows the expected. */
typedef struct {
    double slope, match, spread;
} agreement;

static rc_status compare(agreement *out, aligner *a, const rc_face_view *view, const rc_pose *pose,
                         rc_error *err)
{
    rc_face_view_project(view, &a->bent, pose, a->span);
    for (size_t i = a->span.first; i < a->span.end; i++) {
        rc_taps taps;
        if (a->filter.mask[i] != 0) /* a point that has just left the plane is taken to be as expected */
            a->seen[i] = rc_face_view_taps(&taps, view, &a->shot->plane, i)
                             ? rc_taps_read(&taps, a->logs.values)
                             : logf(rc_luminance_at(a->picture, i) + a->dark);
    }
    RC_TRY(filter_band(a->seen, a, err));
    float both = 0, expected = 1e-9F, seen = 1e-9F;
#pragma omp simd reduction(+ : both, expected, seen)
    for (size_t i = a->span.first; i < a->span.end; i++) {
        both += a->filter.mask[i] * a->seen[i] * a->expected[i];
        expected += a->filter.mask[i] * a->expected[i] * a->expected[i];
        seen += a->filter.mask[i] * a->seen[i] * a->seen[i];
    }
    out->match = both / sqrtf(expected * seen);
    /* The ratio of their sizes, which a misalignment does not shrink as it would a regression's slope. */
    out->slope = rc_clamp(sqrtf(seen / expected), 0.5, 1.2);
#pragma omp simd
    for (size_t i = a->span.first; i < a->span.end; i++)
        a->errors[i] = a->seen[i] - (float)out->slope * a->expected[i];
    out->spread = rc_max(rc_face_typical(a->face, a->errors, a->filter.mask).spread, RC_LEAST_SCATTER);
    return RC_OK;
}

/* The gradient of the detail in the frame's pixels, from that over the face's points. False at a fold. */
static bool find_gradient(rc_vec2 *out, const aligner *a, const rc_face_view *view, size_t i, double slope,
                          double least_area)
{
    const size_t steps[2] = {1, (size_t)a->face->camera.width};
    double rise[2];
    rc_vec2 run[2];
    for (int k = 0; k < 2; k++) {
        const size_t next = i + steps[k], last = i - steps[k];
        if (a->filter.mask[next] * a->filter.mask[last] == 0)
            return false;
        rise[k] = (a->seen[next] - a->seen[last] + slope * (a->expected[next] - a->expected[last])) / 2;
        run[k] = (rc_vec2){view->at_px[0][next] - view->at_px[0][last],
                           view->at_px[1][next] - view->at_px[1][last]};
    }
    const double area = run[0].x * run[1].y - run[0].y * run[1].x;
    *out = (rc_vec2){(rise[0] * run[1].y - rise[1] * run[0].y) / area,
                     (rise[1] * run[0].x - rise[0] * run[1].x) / area};
    return area > least_area;
}

static void add_pixels(double *products, const aligner *a, const rc_face_view *view, const rc_pose *pose,
                       const agreement *fit)
{
    const rc_face *face = a->face;
    const rc_pose_slopes slopes = rc_pose_slopes_at(pose, face);
    const size_t width = (size_t)face->camera.width, every = a->filter.sizes_mm[0] > face->pitch_mm ? 4 : 2;
    /* Errors are alike over a patch that is some times the size of the detail. */
    const double share = (double)every * pow(face->pitch_mm / (RC_DETAIL_PATCHES * a->filter.sizes_mm[0]), 2);
    const double least_area = RC_LEAST_FACING * pow(2 * face->pitch_mm * rc_pose_px_per_mm(pose), 2);
    size_t count = 0;
    for (size_t y = a->span.first / width + 1;
         (y + 1) * width < a->span.end && y + 1 < (size_t)face->camera.height; y++)
        for (size_t i = y * width + 1 + y * (every / 2) % every; i + 1 < (y + 1) * width; i += every) {
            rc_vec2 gradient;
            if (a->filter.mask[i] == 0 || !find_gradient(&gradient, a, view, i, fit->slope, least_area))
                continue;
            const double error = a->errors[i] / fit->spread,
                         weight = sqrt(share / (1 + error * error / RC_CAUCHY_SQUARES));
            float amounts[RC_BEND_COUNT], *row = a->rows + count++ * RC_POSE_STRIDE;
            for (int bend = 0; bend < RC_BEND_COUNT; bend++)
                amounts[bend] = a->bent.amounts[bend][i];
            rc_pose_row(row, &slopes, rc_vec3_at(a->bent.position_m, i), amounts,
                        (rc_vec2){gradient.x * weight / fit->spread, gradient.y * weight / fit->spread});
            for (int k = 0; k < RC_GUESS_DOUBTS; k++)
                row[RC_POSE_COUNT + k] = (float)(weight / fit->spread) * a->doubted[k][i];
            row[RC_POSE_STRIDE - 1] = (float)(weight * error);
            if (count == width) {
                rc_add_products(products, a->rows, count, RC_POSE_STRIDE);
                count = 0;
            }
        }
    rc_add_products(products, a->rows, count, RC_POSE_STRIDE);
}

/* What an error of the guessed lighting would explain is not held against the pose. */
static void set_doubts_aside(double products[RC_POSE_STRIDE][RC_POSE_STRIDE])
{
    for (int k = RC_POSE_COUNT; k < RC_POSE_COUNT + RC_GUESS_DOUBTS; k++)
        for (int i = 0; i < RC_POSE_STRIDE; i++) {
            const double part = i == k ? 0 : products[i][k] / (products[k][k] + 1);
            for (int j = 0; j < RC_POSE_STRIDE; j++)
                products[i][j] -= part * products[k][j];
        }
}

static rc_status descend(rc_registration *out, aligner *a, int steps, rc_error *err)
{
    double moved_mm = INFINITY;
    for (int step = 0; step < steps && moved_mm > SETTLED_MM * a->filter.sizes_mm[0]; step++) {
        agreement fit;
        RC_TRY(compare(&fit, a, &out->view, &out->pose, err));
        double products[RC_POSE_STRIDE * RC_POSE_STRIDE] = {0};
        add_pixels(products, a, &out->view, &out->pose, &fit);
        set_doubts_aside((double(*)[RC_POSE_STRIDE])products);
        moved_mm = rc_pose_step(&out->pose, &a->landmarks, products);
        out->match = fit.match;
        out->pose.turn_sd_deg = hypot(out->pose.turn_sd_deg, RC_POSE_SD_PER_MISMATCH * (1 - fit.match));
    }
    return RC_OK;
}

static void take_logs(aligner *a, const rc_face_view *view)
{
    for (size_t i = 0; i < a->face->count; i++) {
        a->seen[i] = rc_luminance_at(view->light, i);
        a->errors[i] = a->face->skin[i] * view->facing[i];
    }
    a->dark = (float)rc_max(RC_DARK_FRACTION * rc_face_typical(a->face, a->seen, a->errors).median, 1e-6);
    for (size_t i = 0; i < rc_image_pixels(&a->logs); i++)
        a->logs.values[i] = logf(a->logs.values[i] + a->dark);
}

static rc_status align(rc_registration *out, aligner *a, const rc_capture *capture, const rc_rig *rig,
                       rc_error *err)
{
    const rc_face *face = a->face;
    const rc_guess_problem guessing = {&out->face, &out->view, &out->stance, rig, &capture->rendered_with};
    RC_TRY(prepare(a, err));
    const rc_pose start = out->pose;
    for (size_t level = 0;; level++) {
        out->stance = rc_stance_from_pose(&out->pose, face, capture, rig->head_slot_m);
        rc_face_view_take(&out->view, &a->bent, &out->pose, a->shot);
        if (!face->albedo_known) {
            rc_face_bend_normals(&out->face, &a->bent);
            RC_TRY(rc_face_match_albedo(&guessing,
                                        level == 0 ? &capture->rendered_with : &out->guess.calibration, err));
        }
        if (level == RC_COUNT(LEVELS))
            break;
        if (level == 0)
            take_logs(a, &out->view);
        if (LEVELS[level].guess) {
            RC_TRY(
                (level == 0 ? rc_light_guess_search : rc_light_guess_improve)(&out->guess, &guessing, err));
            RC_TRY(rc_light_guess_picture(a->picture, a->doubts, &out->guess.calibration, &guessing, err));
        }
        RC_TRY(start_level(a, &out->view, level, err));
        RC_TRY(descend(out, a, LEVELS[level].steps, err));
    }
    for (size_t i = 0; i < RC_FACE_LANDMARK_COUNT; i++) {
        const rc_vec2 from = rc_pose_landmark_px(&start, face, i),
                      to = rc_pose_landmark_px(&out->pose, face, i);
        out->moved_mm +=
            hypot(to.x - from.x, to.y - from.y) / rc_pose_px_per_mm(&start) / RC_FACE_LANDMARK_COUNT;
    }
    return RC_OK;
}

rc_status rc_register(rc_registration *out, rc_arena *arena, rc_arena *lasting, const rc_face *face,
                      const rc_screenshot *shot, const rc_capture *capture, const rc_rig *rig, rc_error *err)
{
    *out = (rc_registration){0};
    const double distance_m =
        capture->has_page ? rc_view_from_page(capture->page, rig->head_slot_m).distance_m : NAN;
    aligner a = {face, shot, .landmarks = {face, &shot->marks, distance_m, shot->width, shot->height}};
    if (rc_pose_solve(&out->pose, &a.landmarks, err) != RC_OK)
        return rc_fail(err, RC_ERR_DATA, "%s: %s", shot->path, err->message);
    RC_TRY(rc_face_copy(&out->face, lasting, face, err));
    RC_TRY(rc_face_view_create(&out->view, arena, face, err));
    const rc_status status = align(out, &a, capture, rig, err);
    rc_arena_free(&a.arena);
    return status;
}
