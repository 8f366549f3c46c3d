/* What the fit concludes from evidence whose answer is planted. */
#include "support/sphere.h"

#include "base/random.h"
#include "fit/fit.h"
#include "fit/yaw_profile.h"

#define ASSERT_HOLDS(interval, value)                                                                        \
    ck_assert_msg((interval).low <= (value) && (value) <= (interval).high, "%s is %g to %g, without %g",     \
                  #interval, (interval).low, (interval).high, (double)(value))

enum { ALL_CELLS = 2 * RC_SPHERE_CELLS };
static const double UNTINTED[3] = {1, 1, 1};

static rc_test_sphere s;
static rc_fit_result fit;
static rc_fold folds[2];

static void plant(double fills, double highlight, double yaw_deg)
{
    rc_test_sphere_plant(&s, fills, highlight, yaw_deg);
}

static void solve(void)
{
    ASSERT_OK(rc_fit(&fit, folds, 2, &s.arena, s.evidence, 2, &s.params, &err));
}

static void assert_planted(double fraction, double degrees)
{
    ASSERT_CLOSE(fit.calibration.gains[RC_MAIN_FACE], s.planted.gains[RC_MAIN_FACE], fraction);
    ASSERT_CLOSE(fit.calibration.gains[RC_FILL_UPPER], s.planted.gains[RC_FILL_UPPER], fraction);
    ASSERT_CLOSE(fit.calibration.exposure, s.planted.exposure, fraction);
    ck_assert_double_eq_tol(fit.calibration.yaw_offset_deg, s.planted.yaw_offset_deg, degrees);
}

static double half_width(rc_interval interval)
{
    return (interval.high - interval.low) / 2;
}

/* Waves some centimetres long, the same in both captures, and as much again that is independent. */
static void add_errors(rc_random *random)
{
    double waves[8][3];
    for (int w = 0; w < 8; w++) {
        waves[w][0] = rc_random_normal(random) / 30;
        waves[w][1] = rc_random_normal(random) / 30;
        waves[w][2] = rc_random_uniform(random, 0, 2 * RC_PI);
    }
    for (size_t i = 0; i < ALL_CELLS; i++) {
        rc_cell *cell = rc_test_sphere_cell(&s, i);
        double error = 0.03 * rc_random_normal(random);
        for (int w = 0; w < 8; w++)
            error +=
                0.015 * cos(waves[w][0] * cell->place_mm.x + waves[w][1] * cell->place_mm.y + waves[w][2]);
        for (int c = 0; c < 3; c++)
            cell->observed[c] *= exp(error + 0.02 * rc_random_normal(random));
    }
}

START_TEST(it_recovers_what_was_planted)
{
    plant(0.4, 1, 8.7);
    solve();
    assert_planted(0.002, 0.03); /* no noise: only the spline between knots remains */
    ck_assert_int_eq(fit.stop, RC_STOP_SETTLED);
    ck_assert(!fit.worse && !fit.suspects && !fit.undetermined && !fit.colour_disagrees);
}
END_TEST

START_TEST(luminance_alone_recovers_it_too)
{
    plant(0.4, 1, 8.7);
    s.params.luminance = true;
    solve();
    assert_planted(3 * 0.002, 3 * 0.03); /* with a third of the rows, the priors pull three times as far */
}
END_TEST

START_TEST(the_answer_does_not_depend_on_the_start)
{
    plant(0.4, 1, 8.7);
    s.params.first_yaw_deg = -15;
    s.params.start.exposure = 3;
    s.params.start.gains[RC_MAIN_FACE] = 0.2;
    for (size_t l = RC_FILL_UPPER; l < RC_FILL_UPPER + 4; l++)
        s.params.start.gains[l] = 3;
    solve();
    assert_planted(0.002, 0.03);
}
END_TEST

START_TEST(each_captures_skin_is_set_aside)
{
    plant(0.4, 1, 8.7);
    rc_test_sphere_observe(&s, 0, (const double[]){1.1, 1.1, 1.1});
    /* Cooler, at about the same luminance. */
    rc_test_sphere_observe(&s, 1, (const double[]){0.85 / 1.1, 1.07 / 1.1, 1.1 / 1.1});
    solve();
    assert_planted(0.01, 0.03);
    ASSERT_CLOSE(fit.captures[0].level, 1.1, 0.01);
    ASSERT_CLOSE(fit.captures[1].tint[0] / fit.captures[1].tint[1], 0.85 / 1.07, 0.002);
}
END_TEST

START_TEST(dark_cells_are_named_and_do_not_pull)
{
    plant(0.4, 1, 8.7);
    for (size_t cell = 60; cell < 72; cell++)
        for (int c = 0; c < 3; c++)
            s.evidence[1].cells[cell].observed[c] *= 0.3;
    solve();
    assert_planted(0.005, 0.05);
    ck_assert_uint_eq(fit.outlier_count, 12);
    ck_assert(fit.captures[1].errors[65].outlier);
}
END_TEST

START_TEST(a_cell_of_no_weight_gets_an_error_and_no_say)
{
    plant(0.4, 1, 8.7);
    for (size_t cell = 0; cell < RC_SPHERE_CELLS; cell += 2) {
        s.evidence[0].cells[cell].weight = 0;
        for (int c = 0; c < 3; c++)
            s.evidence[0].cells[cell].observed[c] *= 1.05;
    }
    solve();
    assert_planted(0.002, 0.03);
    ck_assert_uint_eq(fit.cell_count, ALL_CELLS - RC_SPHERE_CELLS / 2);
    ASSERT_CLOSE(fit.captures[0].errors[64].after, log(1.05), 0.02);
}
END_TEST

START_TEST(light_on_a_toe_only_bounds_the_fit)
{
    /* Each channel under this is known only to lie between nothing and it. */
    const double toe = 0.15;
    plant(0.4, 1, 8.7);
    size_t bounded = 0;
    for (size_t i = 0; i < (size_t)3 * ALL_CELLS; i++) {
        rc_cell *cell = rc_test_sphere_cell(&s, i / 3);
        if (cell->observed[i % 3] < toe) {
            cell->observed[i % 3] = cell->slack[i % 3] = toe / 2;
            bounded++;
        }
    }
    ck_assert_uint_gt(bounded, 3 * ALL_CELLS / 5);
    solve();
    assert_planted(0.01, 0.1);
}
END_TEST

START_TEST(a_capture_with_too_few_cells_is_refused)
{
    plant(0.4, 1, 8.7);
    for (size_t cell = 3; cell < RC_SPHERE_CELLS; cell++)
        memset(s.evidence[1].cells[cell].observed, 0, sizeof s.evidence[1].cells[cell].observed);
    ASSERT_FAILS(rc_fit(&fit, NULL, 0, &s.arena, s.evidence, 2, &s.params, &err), "only 3 cells");
}
END_TEST

START_TEST(with_every_light_free_the_unchanged_ones_set_the_scale)
{
    plant(0.4, 1.8, 8.7);
    for (s.params.free_count = 0; s.params.free_count < s.rig.light_count; s.params.free_count++)
        s.params.free[s.params.free_count] = rc_light_bit(s.params.free_count);
    solve();
    ASSERT_CLOSE(fit.calibration.gains[RC_HIGHLIGHT_RIGHT], 1.8, 0.02);
    ck_assert(fit.undetermined & rc_light_bit(RC_MAIN_FEET));
    ck_assert_double_eq(fit.calibration.gains[RC_MAIN_FEET], 1);
    ck_assert_double_nan(fit.gains[RC_MAIN_FEET].low);
    ck_assert(fit.anchors && !(fit.anchors & rc_light_bit(RC_HIGHLIGHT_RIGHT)));
}
END_TEST

START_TEST(a_wrong_held_light_is_named_and_the_intervals_still_hold)
{
    plant(0.4, 1.8, 8.7);
    solve();
    ck_assert_uint_eq(fit.suspects, rc_light_bit(RC_HIGHLIGHT_RIGHT));
    ASSERT_HOLDS(fit.gains[RC_MAIN_FACE], 1.5);
    ASSERT_HOLDS(fit.yaw_deg, 8.7);
}
END_TEST

START_TEST(a_wrong_held_yaw_is_named_and_the_intervals_still_hold)
{
    plant(0.4, 1, 8.7);
    s.params.hold_yaw = true;
    s.params.start.yaw_offset_deg = 8.7;
    solve();
    ck_assert(!fit.yaw_contradicted);
    s.params.start.yaw_offset_deg = 2;
    solve();
    ck_assert(fit.yaw_contradicted);
    ck_assert_double_eq(fit.calibration.yaw_offset_deg, 2);
    ck_assert_double_gt(fit.yaw_tried_deg, (2 + 8.7) / 2); /* one linear step toward the truth */
    ASSERT_HOLDS(fit.gains[RC_MAIN_FACE], 1.5);
    ASSERT_HOLDS(fit.gains[RC_FILL_UPPER], 0.4);
}
END_TEST

START_TEST(twin_lights_are_confounded_and_left_alone)
{
    plant(1, 1, 0);
    for (rc_evidence *one = s.evidence; one < s.evidence + 2; one++) {
        one->colours[RC_MAIN_FEET] = one->colours[RC_MAIN_FACE];
        for (size_t row = 0; row < one->cell_count * one->yaw_count * RC_TERM_COUNT; row++)
            one->terms[row * one->light_count + RC_MAIN_FEET] =
                one->terms[row * one->light_count + RC_MAIN_FACE];
    }
    s.params.free[1] = rc_light_bit(RC_MAIN_FEET);
    solve();
    ck_assert_uint_eq(fit.confounded_count, 1);
    ck_assert_uint_eq(fit.undetermined, rc_light_bit(RC_MAIN_FACE) | rc_light_bit(RC_MAIN_FEET));
}
END_TEST

START_TEST(a_light_that_is_off_is_zero_and_not_undetermined)
{
    plant(0, 1, 8.7);
    solve();
    ck_assert_double_eq_tol(fit.calibration.gains[RC_FILL_UPPER], 0, 0.002);
    ck_assert_double_ge(fit.calibration.gains[RC_FILL_UPPER], 0);
    ck_assert_uint_eq(fit.undetermined, 0);
}
END_TEST

START_TEST(no_gain_or_bound_is_negative_even_in_a_left_out_fit)
{
    /* Without a bound, fills that take light away would be the answer. */
    plant(-0.02, 1, 8.7);
    add_errors(&(rc_random){3});
    solve();
    ck_assert_double_eq(fit.calibration.gains[RC_FILL_UPPER], 0);
    ck_assert_double_eq(fit.gains[RC_FILL_UPPER].low, 0);
    ck_assert_double_gt(fit.gains[RC_FILL_UPPER].high, 0);
    for (size_t l = 0; l < s.rig.light_count; l++)
        ck_assert(folds[0].calibration.gains[l] >= 0 && folds[1].calibration.gains[l] >= 0 &&
                  fit.in_luminance.gains[l] >= 0);
}
END_TEST

START_TEST(a_groups_member_that_was_drawn_at_zero_is_undetermined)
{
    plant(0.4, 1, 8.7);
    s.params.start.gains[RC_FILL_UPPER + 2] = 0;
    solve();
    ck_assert_uint_eq(fit.undetermined, rc_light_bit(RC_FILL_UPPER + 2));
}
END_TEST

START_TEST(a_group_that_was_drawn_at_zero_is_fitted)
{
    plant(0.4, 1, 8.7);
    for (size_t l = RC_FILL_UPPER; l < RC_FILL_UPPER + 4; l++)
        s.params.start.gains[l] = 0;
    solve();
    assert_planted(0.002, 0.03);
}
END_TEST

START_TEST(a_yaw_beyond_the_evidence_is_held)
{
    plant(0.4, 1, 42);
    solve();
    ck_assert(fit.yaw_undetermined);
    ck_assert_double_eq(fit.calibration.yaw_offset_deg, 0);
    ck_assert_double_nan(fit.yaw_deg.low);
}
END_TEST

START_TEST(a_held_exposure_stays_and_the_gains_make_up_for_it)
{
    plant(0.4, 1, 8.7);
    s.params.start.exposure = 0.4;
    s.params.hold_exposure = true;
    for (s.params.free_count = 0; s.params.free_count < RC_GROUP_COUNT; s.params.free_count++)
        s.params.free[s.params.free_count] = rc_rig_group(&s.rig, (rc_group)s.params.free_count);
    solve();
    ASSERT_CLOSE(fit.calibration.exposure, 0.4, 1e-12);
    ck_assert_double_nan(fit.exposure.low);
    ASSERT_CLOSE(fit.calibration.gains[RC_MAIN_FACE], 3, 0.005);
}
END_TEST

START_TEST(an_unknown_albedo_leaves_the_gains_as_they_are_at_any_brightness)
{
    plant(0.4, 1, 8.7);
    s.params.hold_exposure = true;
    for (size_t c = 0; c < 2; c++) {
        s.evidence[c].albedo_known = false;
        rc_test_sphere_observe(&s, c, (const double[]){0.3, 0.25, 0.2});
    }
    solve();
    s.planted.exposure = s.params.start.exposure;
    assert_planted(0.002, 0.03);
    ck_assert_double_nan(fit.exposure.low);
}
END_TEST

START_TEST(an_uncertain_turn_widens_the_yaw)
{
    plant(0.4, 1, 8.7);
    s.evidence[0].turn_sd_deg = s.evidence[1].turn_sd_deg = 5 / 1.96;
    solve();
    /* Between the mean of two independent errors, and one that both share. */
    ck_assert_double_gt(fit.yaw_deg.measured, 5 / sqrt(2));
    ck_assert_double_lt(fit.yaw_deg.measured, 5);
    ASSERT_CLOSE(hypot(fit.yaw_deg.measured, fit.yaw_deg.assumed), half_width(fit.yaw_deg), 1e-9);
}
END_TEST

START_TEST(copies_of_a_capture_narrow_nothing)
{
    plant(0.4, 1, 8.7);
    add_errors(&(rc_random){4});
    s.evidence[0].turn_sd_deg = 1;
    rc_evidence copies[8];
    for (size_t i = 0; i < RC_COUNT(copies); i++)
        copies[i] = s.evidence[0];
    rc_fit_result one;
    ASSERT_OK(rc_fit(&one, NULL, 0, &s.arena, copies, 1, &s.params, &err));
    ASSERT_OK(rc_fit(&fit, NULL, 0, &s.arena, copies, RC_COUNT(copies), &s.params, &err));
    ASSERT_CLOSE(half_width(fit.yaw_deg), half_width(one.yaw_deg), 0.01);
    ASSERT_CLOSE(half_width(fit.gains[RC_MAIN_FACE]), half_width(one.gains[RC_MAIN_FACE]), 0.01);
    ASSERT_CLOSE(half_width(fit.exposure), half_width(one.exposure), 0.01);
}
END_TEST

START_TEST(an_ambient_is_found_on_request_and_without)
{
    plant(0.4, 1, 8.7);
    for (size_t i = 0; i < (size_t)3 * ALL_CELLS; i++) {
        rc_cell *cell = rc_test_sphere_cell(&s, i / 3);
        cell->observed[i % 3] += s.planted.exposure * 0.05 * cell->albedo[i % 3];
    }
    for (int asked = 0; asked < 2; asked++) {
        s.params.ambient = asked;
        solve();
        assert_planted(0.005, 0.05);
        ASSERT_CLOSE(fit.ambient.value, 0.05, 0.02);
    }
}
END_TEST

START_TEST(a_wrong_light_colour_is_found_on_request)
{
    plant(0.6, 1, 8.7);
    for (size_t i = 0; i < 8; i++)
        s.evidence[i / 4].colours[RC_FILL_UPPER + i % 4].b /= 1.3;
    s.params.colours = true;
    solve();
    ASSERT_CLOSE(fit.colours[RC_GROUP_FILLS][1].value, 1.3, 0.01);
}
END_TEST

START_TEST(intervals_cover_under_correlated_errors)
{
    plant(0.4, 1, 8.7);
    rc_random random = {1};
    int covered = 0;
    for (int run = 0; run < 40; run++) {
        rc_test_sphere_observe(&s, 0, UNTINTED);
        rc_test_sphere_observe(&s, 1, UNTINTED);
        add_errors(&random);
        solve();
        covered += fit.gains[RC_MAIN_FACE].low < 1.5 && 1.5 < fit.gains[RC_MAIN_FACE].high;
        covered += fit.gains[RC_FILL_UPPER].low < 0.4 && 0.4 < fit.gains[RC_FILL_UPPER].high;
        covered += fit.yaw_deg.low < 8.7 && 8.7 < fit.yaw_deg.high;
        ck_assert(!fit.worse);
    }
    ck_assert_int_ge(covered, 108); /* 90 % of 120 */
}
END_TEST

START_TEST(a_capture_that_disagrees_has_a_large_left_out_error)
{
    plant(0.4, 1, 8.7);
    solve();
    ck_assert_double_lt(folds[1].error, 0.002);
    s.planted.gains[RC_MAIN_FACE] = 3;
    rc_test_sphere_observe(&s, 1, UNTINTED);
    solve();
    ck_assert_double_gt(folds[1].error, 0.05);
}
END_TEST

START_TEST(a_left_out_fit_gives_the_other_captures_own_table)
{
    plant(0.4, 1, 8.7);
    s.planted.gains[RC_MAIN_FACE] = 3;
    s.planted.exposure = 0.6;
    rc_test_sphere_observe(&s, 1, UNTINTED);
    solve();
    /* A fold is one linear step, here of up to a half, so its second order remains. */
    ASSERT_CLOSE(folds[0].calibration.gains[RC_MAIN_FACE], 3, 0.1);
    ASSERT_CLOSE(folds[1].calibration.gains[RC_MAIN_FACE], 1.5, 0.1);
    ASSERT_CLOSE(folds[0].calibration.exposure, 0.6, 0.1);
    ASSERT_CLOSE(folds[1].calibration.exposure, 0.8, 0.1);
}
END_TEST

START_TEST(the_yaw_profile_is_lowest_at_the_planted_yaw_though_another_is_held)
{
    plant(0.4, 1, 8.7);
    s.params.hold_yaw = true;
    s.params.start.yaw_offset_deg = 4;
    rc_yaw_profile profile;
    ASSERT_OK(rc_fit_yaw_profile(&profile, s.evidence, 2, &s.params, &err));
    ck_assert_uint_ge(profile.count, 7);
    for (const rc_yaw_step *step = profile.steps + 1; step < profile.steps + profile.count; step++)
        ck_assert_int_eq(step->rms < step[-1].rms, step->yaw_deg < 8.7 + 0.1);
}
END_TEST

RC_SUITE(fit, it_recovers_what_was_planted, luminance_alone_recovers_it_too,
         the_answer_does_not_depend_on_the_start, each_captures_skin_is_set_aside,
         dark_cells_are_named_and_do_not_pull, a_cell_of_no_weight_gets_an_error_and_no_say,
         light_on_a_toe_only_bounds_the_fit, a_capture_with_too_few_cells_is_refused,
         with_every_light_free_the_unchanged_ones_set_the_scale,
         a_wrong_held_light_is_named_and_the_intervals_still_hold,
         a_wrong_held_yaw_is_named_and_the_intervals_still_hold, twin_lights_are_confounded_and_left_alone,
         a_light_that_is_off_is_zero_and_not_undetermined,
         no_gain_or_bound_is_negative_even_in_a_left_out_fit,
         a_groups_member_that_was_drawn_at_zero_is_undetermined, a_group_that_was_drawn_at_zero_is_fitted,
         a_yaw_beyond_the_evidence_is_held, a_held_exposure_stays_and_the_gains_make_up_for_it,
         an_unknown_albedo_leaves_the_gains_as_they_are_at_any_brightness, an_uncertain_turn_widens_the_yaw,
         copies_of_a_capture_narrow_nothing, an_ambient_is_found_on_request_and_without,
         a_wrong_light_colour_is_found_on_request, intervals_cover_under_correlated_errors,
         a_capture_that_disagrees_has_a_large_left_out_error,
         a_left_out_fit_gives_the_other_captures_own_table,
         the_yaw_profile_is_lowest_at_the_planted_yaw_though_another_is_held)
