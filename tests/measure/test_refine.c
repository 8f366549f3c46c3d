/* Alignment from the images, sampling by area, and strands, on pictures given by a formula. */
#include "support/support.h"

#include "base/random.h"
#include "measure/filter.h"
#include "measure/footprint.h"
#include "measure/refine.h"
#include "measure/strands.h"

enum { SIDE = 120 };
static rc_arena arena;
static bool everywhere[SIDE * SIDE];

static double freckles(uint64_t seed, rc_vec2 at)
{
    rc_random random = {seed};
    double sum = 0;
    for (int wave = 0; wave < 24; wave++) {
        const double across = rc_random_normal(&random), down = rc_random_normal(&random);
        sum += sin(0.3 * (across * at.x + down * at.y) + wave);
    }
    return exp(0.05 * sum);
}

/* Lit more brightly toward the right by `slope`. */
static rc_image draw(int side, uint64_t seed, rc_affine skin_from_picture, double slope)
{
    rc_image image;
    ASSERT_OK(rc_image_in_arena(&image, &arena, side, side, 1, &err));
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            *rc_image_at(&image, x, y) =
                (float)(freckles(seed, rc_affine_apply(&skin_from_picture, (rc_vec2){x + 0.5, y + 0.5})) *
                        exp(slope * x / side));
    memset(everywhere, true, sizeof everywhere);
    return image;
}

static const rc_affine SAME = {.xx = 1, .yy = 1};

START_TEST(refinement_finds_a_fraction_of_a_pixel_under_other_light)
{
    const rc_affine moved = {1.01, 0.01, -2.3, -0.01, 0.995, 1.6};
    const rc_image reference = draw(SIDE, 1, SAME, 0), moving = draw(SIDE, 1, moved, 1);
    rc_warp warp = {.map = SAME};
    rc_refinement result;
    ASSERT_OK(rc_warp_refine(&result, &warp,
                             &(rc_refine_problem){&reference, &moving, everywhere, .px_per_mm = 1.2}, &err));
    ck_assert(result.kept);
    const rc_vec2 back = rc_affine_apply(&moved, rc_affine_apply(&warp.map, (rc_vec2){40, 70}));
    ck_assert_double_lt(hypot(back.x - 40, back.y - 70), 0.1);
}
END_TEST

START_TEST(refinement_is_dropped_between_unrelated_pictures)
{
    const rc_image reference = draw(SIDE, 1, SAME, 0), moving = draw(SIDE, 2, SAME, 0);
    rc_warp warp = {.map = SAME};
    rc_refinement result;
    ASSERT_OK(rc_warp_refine(&result, &warp,
                             &(rc_refine_problem){&reference, &moving, everywhere, .px_per_mm = 1.2}, &err));
    ck_assert(!result.kept);
    ck_assert_mem_eq(&warp.map, &SAME, sizeof SAME);
}
END_TEST

START_TEST(a_face_is_found_at_another_place_and_size)
{
    const rc_image picture = draw(SIDE, 1, (rc_affine){.xx = 2, .yy = 2}, 0),
                   face = draw(36, 1, (rc_affine){2.4, 0, 60, 0, 2.4, 100}, 0.5);
    rc_affine found;
    ASSERT_OK(rc_find_face(&found, &picture, &face, &err));
    const rc_vec2 middle = rc_affine_apply(&found, (rc_vec2){18, 18});
    ck_assert_double_lt(hypot(middle.x - (30 + 18 * 1.2), middle.y - (50 + 18 * 1.2)), 1);
    ASSERT_CLOSE(found.xx, 1.2, 0.05); /* one step of the search */
}
END_TEST

START_TEST(a_box_takes_partly_covered_pixels_by_area)
{
    const rc_image row = {4, 1, 1, (float[]){1, 10, 100, 1000}};
    rc_placement placement;
    ASSERT_OK(rc_placement_create(&placement, &arena, 4, 1, &(rc_warp){.map = {.xx = 4, .yy = 4}}, &err));
    rc_footprint footprint;
    ASSERT_OK(rc_footprint_create(&footprint, &arena, &placement, (rc_box){3, 0, 10, 4}, NULL, &err));
    float mean;
    rc_footprint_mean(&mean, &footprint, &row);
    ASSERT_CLOSE(mean, (0.25 * 1 + 10 + 0.5 * 100) / 1.75, 1e-6);
}
END_TEST

START_TEST(a_strand_in_either_frame_is_found_and_other_light_is_not)
{
    const rc_image parts[] = {draw(SIDE, 1, SAME, 0), draw(SIDE, 1, SAME, 2)};
    rc_image game = draw(SIDE, 1, SAME, 0), relit = draw(SIDE, 1, SAME, 0);
    for (int i = 0; i < SIDE * SIDE; i++) {
        game.values[i] = (0.3F * parts[0].values[i] + parts[1].values[i]) * (i % SIDE == 30 ? 0.4F : 1);
        for (int p = 0; p < 2 && i % SIDE == 80; p++)
            parts[p].values[i] *= 0.4F;
    }
    double scatter;
    ASSERT_OK(rc_relight(&relit, &scatter, &(rc_relight_problem){&game, parts, 2, everywhere}, &err));
    static bool strands[SIDE * SIDE];
    rc_find_strands(strands, &game, &relit, scatter);
    for (int x = 0; x < SIDE; x++)
        ck_assert_int_eq(strands[50 * SIDE + x], (x >= 29 && x <= 31) || (x >= 79 && x <= 81));
}
END_TEST

RC_SUITE(refine, refinement_finds_a_fraction_of_a_pixel_under_other_light,
         refinement_is_dropped_between_unrelated_pictures, a_face_is_found_at_another_place_and_size,
         a_box_takes_partly_covered_pixels_by_area, a_strand_in_either_frame_is_found_and_other_light_is_not)
