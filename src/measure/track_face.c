/* The whole face: a search over every shift on a thumbnail, then an affine fit from coarse to fine. */
#include "measure/track.h"

#include "measure/mono.h"
#include "measure/normal_equations.h"

enum {
    LEAST_FACE_PX = 12,
    SEARCH_FACE_PX = 24,  /* the face is at least this large where it is searched for */
    FINEST_FACE_PX = 320, /* and at most this where it is fitted */
    MOST_LEVELS = 12,
    DETAIL_PX = 3,
    MOST_STEPS = 20,
    UNKNOWNS = 6
};
static const double knee = 0.05; /* in log units: brows, lids and lips count as much as the outline */
/* The same face in another idle pose gives 0.7 and more; other pictures at their best place, about 0.2. */
static const double least_correlation = 0.5;
/* The idle neither stretches nor turns the face by as much as this. */
static const double most_distortion = 0.3;

typedef struct {
    rc_image first, later; /* the detail of the logarithm */
    rc_rect face;
} level;

static double rect_size(rc_rect rect)
{
    return sqrt((double)rc_rect_width(rect) * rc_rect_height(rect));
}

static rc_status halve_level(level *images, rc_arena *arena, rc_error *err)
{
    images->face = rc_rect_divided(images->face, 2);
    RC_TRY(rc_mono_halve(&images->first, arena, &images->first, err));
    return rc_mono_halve(&images->later, arena, &images->later, err);
}

static bool can_halve(const level *images, double least_size)
{
    return rect_size(images->face) >= least_size &&
           rc_min_int(rc_rect_width(images->face), rc_rect_height(images->face)) >= LEAST_FACE_PX &&
           rc_min_int(images->later.width, images->later.height) >= LEAST_FACE_PX;
}

/* From fine to coarse. */
static rc_status build_levels(level *levels, int *count, rc_arena *arena, level images, rc_error *err)
{
    const level light = images;
    RC_TRY(rc_filter_log_copy(&images.first, arena, &light.first, err));
    RC_TRY(rc_filter_log_copy(&images.later, arena, &light.later, err));
    for (*count = 0;;) {
        level *next = &levels[(*count)++];
        next->face = images.face;
        RC_TRY(rc_mono_detail(&next->first, arena, &images.first, DETAIL_PX, knee, err));
        RC_TRY(rc_mono_detail(&next->later, arena, &images.later, DETAIL_PX, knee, err));
        if (!can_halve(&images, 2 * SEARCH_FACE_PX))
            return RC_OK;
        RC_TRY(halve_level(&images, arena, err));
    }
}

static rc_affine search(const level *coarse)
{
    const rc_rect face = coarse->face;
    const int spare_x = rc_rect_width(face) / 4, spare_y = rc_rect_height(face) / 4; /* may be out of view */
    const rc_rect shifts = {-face.x0 - spare_x, -face.y0 - spare_y,
                            coarse->later.width - face.x1 + spare_x + 1,
                            coarse->later.height - face.y1 + spare_y + 1};
    const rc_mono_match best = rc_mono_search(&coarse->first, face, &coarse->later, shifts, 1e-6);
    return rc_affine_shifted(RC_AFFINE_IDENTITY, best.dx, best.dy);
}

/* `warped` becomes the later frame's view of the face. Returns its correlation with the first's. */
static double warp_face(rc_image *warped, const level *at, const rc_affine *map)
{
    const rc_affine placed = rc_affine_shifted(*map, at->face.x0, at->face.y0);
    rc_mono_warp(warped, &at->later, &placed);
    return rc_mono_correlate(&at->first, at->face, warped, -at->face.x0, -at->face.y0);
}

static double root_mean_square(const rc_image *image, rc_rect rect)
{
    double sum = 0;
    for (int y = rect.y0; y < rect.y1; y++) {
        const float *row = rc_image_at(image, 0, y);
#pragma omp simd reduction(+ : sum)
        for (int x = rect.x0; x < rect.x1; x++)
            sum += row[x] * row[x];
    }
    return sqrt(sum) / rect_size(rect);
}

/* A row's part. The unknowns are (u, v, 1) times the slope across, then the same times the slope down, with
 * u and v measured from the face's centre in face sizes; v is the same all along the row. */
static void add_row(rc_normal_equations *equations, const level *at, const rc_image *warped, int y,
                    float gain, float outlier)
{
    const rc_vec2 centre = rc_box_centre(rc_box_from_rect(at->face));
    const double size = rect_size(at->face), v = (y + 0.5 - centre.y) / size;
    const float *first = rc_image_at(&at->first, 0, y), *later = rc_image_at(warped, 0, y - at->face.y0);
    float slopes[3][3] = {{0}}, errors[2][2] = {{0}}; /* [product of slopes][power of u] */
    for (int x = at->face.x0 + 1; x < at->face.x1 - 1; x++) {
        const float u = (float)((x + 0.5 - centre.x) / size);
        const float across = (first[x + 1] - first[x - 1]) / 2;
        const float down = (first[x + at->first.width] - first[x - at->first.width]) / 2;
        const float error = gain * later[x - at->face.x0] - first[x];
        const float weight =
            outlier / (outlier + error * error); /* Cauchy's: shadows and the menu stay put */
        const float products[3] = {weight * across * across, weight * across * down, weight * down * down};
        for (int k = 0; k < 3; k++) {
            slopes[k][0] += products[k];
            slopes[k][1] += products[k] * u;
            slopes[k][2] += products[k] * u * u;
        }
        errors[0][0] += weight * error * across;
        errors[0][1] += weight * error * across * u;
        errors[1][0] += weight * error * down;
        errors[1][1] += weight * error * down * u;
    }
    const double factors[3] = {1, v, 1};
    for (int i = 0; i < UNKNOWNS; i++) {
        equations->right[i] += errors[i / 3][i % 3 == 0] * factors[i % 3];
        for (int j = 0; j < UNKNOWNS; j++)
            equations->products[i][j] +=
                slopes[i / 3 + j / 3][(i % 3 == 0) + (j % 3 == 0)] * factors[i % 3] * factors[j % 3];
    }
}

/* One inverse compositional step (Baker and Matthews, 2004). Returns how far it moved the face, in pixels. */
static double improve(rc_affine *map, const level *at, rc_image *warped)
{
    const double correlation = warp_face(warped, at, map);
    if (correlation <= 0)
        return 0;
    const double contrast = root_mean_square(&at->first, at->face);
    const double gain = contrast / root_mean_square(warped, rc_mono_rect(warped));
    const double outlier = 4 * contrast * contrast * rc_max(2 * (1 - correlation), 0.01);
    rc_normal_equations equations = {.count = UNKNOWNS};
    for (int y = at->face.y0 + 1; y < at->face.y1 - 1; y++)
        add_row(&equations, at, warped, y, (float)gain, (float)outlier);
    /* Damping keeps the matrix positive definite where the face has detail in one direction only. */
    const double damping = 1e-4 * (equations.products[2][2] + equations.products[5][5]) + 1e-12;
    for (int i = 0; i < UNKNOWNS; i++)
        equations.products[i][i] += damping;
    double d[UNKNOWNS];
    if (!rc_normal_solve(d, &equations, 0))
        return 0;
    const double size = rect_size(at->face);
    const double moved = hypot(d[2], d[5]) + (hypot(d[0], d[1]) + hypot(d[3], d[4])) / 2;
    if (!(moved < size / 8))
        return 0;
    const rc_vec2 c = rc_box_centre(rc_box_from_rect(at->face));
    const rc_affine step = {1 + d[0] / size, d[1] / size,     d[2] - (d[0] * c.x + d[1] * c.y) / size,
                            d[3] / size,     1 + d[4] / size, d[5] - (d[3] * c.x + d[4] * c.y) / size};
    const rc_affine undo = rc_affine_invert(&step);
    *map = rc_affine_then(&undo, map);
    return moved;
}

static bool is_plausible(const rc_affine *map)
{
    return rc_max(hypot(map->xx - 1, map->yx), hypot(map->xy, map->yy - 1)) < most_distortion;
}

static rc_status track(rc_affine *out, rc_arena *arena, level images, rc_error *err)
{
    int scale = 1;
    for (; can_halve(&images, FINEST_FACE_PX); scale *= 2)
        RC_TRY(halve_level(&images, arena, err));
    level levels[MOST_LEVELS];
    int count;
    RC_TRY(build_levels(levels, &count, arena, images, err));
    rc_affine map = rc_affine_resized(search(&levels[count - 1]), 0.5);
    double correlation = 0;
    for (int i = count - 1; i >= 0; i--) {
        rc_image warped;
        RC_TRY(rc_image_in_arena(&warped, arena, rc_rect_width(levels[i].face),
                                 rc_rect_height(levels[i].face), 1, err));
        map = rc_affine_resized(map, 2);
        for (int step = 0; step < MOST_STEPS; step++)
            if (improve(&map, &levels[i], &warped) < 0.02)
                break;
        /* The finest level may hold little but grain, and the coarsest matches too easily. */
        if (i < 2)
            correlation = rc_max(correlation, warp_face(&warped, &levels[i], &map));
    }
    if (correlation < least_correlation || !is_plausible(&map))
        return rc_fail(err, RC_ERR_DATA, "the face of the first frame is not found in this one");
    *out = rc_affine_resized(map, scale);
    return RC_OK;
}

rc_status rc_track_face(rc_affine *later_from_first, const rc_image *first, rc_box face,
                        const rc_image *later, rc_error *err)
{
    const rc_rect rect = {(int)rc_clamp(face.x0, 0, first->width), (int)rc_clamp(face.y0, 0, first->height),
                          (int)rc_clamp(face.x1, 0, first->width), (int)rc_clamp(face.y1, 0, first->height)};
    if (!can_halve(&(level){*first, *later, rect}, 0))
        return rc_fail(err, RC_ERR_DATA, "the face is too small to follow: under %d pixels a side",
                       LEAST_FACE_PX);
    rc_arena arena = {0};
    const rc_status status = track(later_from_first, &arena, (level){*first, *later, rect}, err);
    rc_arena_free(&arena);
    return status;
}
