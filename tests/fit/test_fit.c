/* The fit's arithmetic, on a Lambert sphere whose light is known in closed form. */
#include "support/support.h"

#include "base/random.h"
#include "fit/model.h"
#include "fit/validate.h"
#include "formats/json/rig_file.h"
#include <rigcal/scene.h>

enum { SIDE = 12, CELLS = SIDE * SIDE, MAIN_FACE = 0, MAIN_FEET = 4, FILL_UPPER = 5, HIGHLIGHT_RIGHT = 9 };
static const double ALBEDO[3] = {0.3, 0.18, 0.14};

static rc_arena arena;
static rc_rig rig;
static rc_calibration planted;
static rc_fit_params params;
static rc_evidence evidence[2];
static rc_fit_result fit;

static rc_vec3 normal_of(size_t cell)
{
    const size_t row = cell / SIDE, column = cell % SIDE;
    return rc_vec3_unit((rc_vec3){(double)column - 5.5, (double)row - 5.5, -5});
}

static void light_cell(double *rgb, size_t cell, size_t index, double yaw_deg)
{
    rc_calibration unit = rc_calibration_none();
    unit.yaw_offset_deg = yaw_deg;
    static rc_lighting lighting;
    static double resolved_deg = NAN;
    if (yaw_deg != resolved_deg)
        rc_lighting_from_rig(&lighting, &rig, &unit, (rc_switches){0}, NULL);
    resolved_deg = yaw_deg;
    const rc_light *light = &lighting.lights[index];
    const rc_vec3 normal = normal_of(cell), at = rc_vec3_add(rig.head_slot_m, rc_vec3_scale(normal, 0.09));
    const double lit = rc_light_illuminance(light, at) *
                       rc_max(rc_vec3_dot(normal, rc_vec3_unit(rc_vec3_sub(light->position_m, at))), 0) /
                       RC_PI;
    const double colour[3] = {light->colour.r, light->colour.g, light->colour.b};
    for (int c = 0; c < 3; c++)
        rgb[c] = lit * colour[c] * ALBEDO[c];
}

/* The game's side of a capture, under `planted`, with skin of this tint. */
static void observe(size_t capture, const double tint[3])
{
    for (size_t cell = 0; cell < CELLS; cell++) {
        double *observed = evidence[capture].cells[cell].observed, rgb[3];
        memset(observed, 0, 3 * sizeof *observed);
        for (size_t l = 0; l < rig.light_count; l++) {
            light_cell(rgb, cell, l, planted.yaw_offset_deg - evidence[capture].turn_deg);
            for (int c = 0; c < 3; c++)
                observed[c] += planted.exposure * planted.gains[l] * tint[c] * rgb[c];
        }
    }
}

static void make_capture(size_t capture, double turn_deg)
{
    rc_evidence *out = &evidence[capture];
    *out = (rc_evidence){.turn_deg = turn_deg,
                         .measured_from_deg = -90,
                         .measured_to_deg = 90,
                         .shares = {CELLS, rig.light_count, 25, -30 - turn_deg, .yaw_step_deg = 2.5}};
    out->cells = rc_arena_alloc(&arena, CELLS, sizeof *out->cells);
    ASSERT_OK(rc_shares_allocate(&out->shares, &arena, &err));
    for (size_t knot = 0; knot < out->shares.yaw_count; knot++)
        for (size_t cell = 0; cell < CELLS; cell++) {
            out->cells[cell] =
                (rc_cell){.weight = 1, .place_mm = {90 * normal_of(cell).x, 90 * normal_of(cell).y}};
            for (size_t l = 0; l <= rig.light_count; l++) {
                double rgb[3] = {ALBEDO[0], ALBEDO[1], ALBEDO[2]};
                if (l < rig.light_count)
                    light_cell(rgb, cell, l, rc_shares_yaw(&out->shares, knot));
                for (size_t c = 0; c < 3; c++)
                    rc_shares_at(&out->shares, cell, knot)[3 * l + c] = (float)rgb[c];
            }
        }
    observe(capture, (const double[]){1, 1, 1});
}

static void plant(double fills, double highlight, double yaw_deg)
{
    ASSERT_OK(rc_rig_load(&rig, "female", &err));
    planted = rc_calibration_none();
    planted.exposure = 0.8;
    planted.yaw_offset_deg = yaw_deg;
    planted.gains[MAIN_FACE] = 1.5;
    planted.gains[HIGHLIGHT_RIGHT] = highlight;
    for (size_t l = FILL_UPPER; l < FILL_UPPER + 4; l++)
        planted.gains[l] = fills;
    params = (rc_fit_params){&rig,
                             rc_calibration_none(),
                             {rc_rig_group(&rig, RC_GROUP_KEY), rc_rig_group(&rig, RC_GROUP_FILLS)},
                             .free_count = 2};
    make_capture(0, 0);
    make_capture(1, 20);
}

static void solve(void)
{
    ASSERT_OK(rc_fit(&fit, &arena, evidence, 2, &params, &err));
}

static void assert_planted(double fraction, double degrees)
{
    ASSERT_CLOSE(fit.calibration.gains[MAIN_FACE], planted.gains[MAIN_FACE], fraction);
    ASSERT_CLOSE(fit.calibration.gains[FILL_UPPER], planted.gains[FILL_UPPER], fraction);
    ASSERT_CLOSE(fit.calibration.exposure, planted.exposure, fraction);
    ck_assert_double_eq_tol(fit.calibration.yaw_offset_deg, planted.yaw_offset_deg, degrees);
}

START_TEST(it_recovers_what_was_planted)
{
    plant(0.4, 1, 8.7);
    solve();
    assert_planted(0.002, 0.03); /* no noise: only the spline between knots remains */
}
END_TEST

START_TEST(each_captures_skin_is_set_aside)
{
    plant(0.4, 1, 8.7);
    observe(0, (const double[]){1.1, 1.1, 1.1});
    observe(1, (const double[]){0.85 / 1.1, 1.07 / 1.1, 1.1 / 1.1}); /* cooler, at about the same luminance */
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
            evidence[1].cells[cell].observed[c] *= 0.3;
    solve();
    assert_planted(0.005, 0.05);
    ck_assert_uint_eq(fit.outlier_count, 12);
    ck_assert(fit.captures[1].errors[65].outlier);
}
END_TEST

START_TEST(with_every_light_free_the_unchanged_ones_set_the_scale)
{
    plant(0.4, 1.8, 8.7);
    for (params.free_count = 0; params.free_count < rig.light_count; params.free_count++)
        params.free[params.free_count] = rc_light_bit(params.free_count);
    solve();
    ASSERT_CLOSE(fit.calibration.gains[HIGHLIGHT_RIGHT], 1.8, 0.02);
    ck_assert(fit.undetermined & rc_light_bit(MAIN_FEET));
    ck_assert_double_eq(fit.calibration.gains[MAIN_FEET], 1);
    ck_assert(!(fit.anchors & rc_light_bit(HIGHLIGHT_RIGHT)));
}
END_TEST

START_TEST(a_wrong_held_light_is_named_and_the_intervals_still_hold)
{
    plant(0.4, 1.8, 8.7);
    solve();
    ck_assert_uint_eq(fit.suspects, rc_light_bit(HIGHLIGHT_RIGHT));
    ck_assert(fit.gains[MAIN_FACE].low < 1.5 && 1.5 < fit.gains[MAIN_FACE].high);
    ck_assert(fit.yaw_deg.low < 8.7 && 8.7 < fit.yaw_deg.high);
}
END_TEST

START_TEST(twin_lights_are_confounded_and_left_alone)
{
    plant(1, 1, 0);
    for (size_t c = 0; c < 2; c++)
        for (size_t row = 0; row < CELLS * evidence[c].shares.yaw_count; row++) {
            float *shares = evidence[c].shares.linear + row * rc_shares_stride(&evidence[c].shares);
            memcpy(shares + 3 * (size_t)MAIN_FEET, shares + 3 * (size_t)MAIN_FACE, 3 * sizeof *shares);
        }
    params.free[1] = rc_light_bit(MAIN_FEET);
    solve();
    ck_assert_uint_eq(fit.confounded_count, 1);
    ck_assert_uint_eq(fit.undetermined, rc_light_bit(MAIN_FACE) | rc_light_bit(MAIN_FEET));
}
END_TEST

START_TEST(a_light_that_is_off_is_zero_and_not_undetermined)
{
    plant(0, 1, 8.7);
    solve();
    ck_assert_double_eq_tol(fit.calibration.gains[FILL_UPPER], 0, 0.002);
    ck_assert_double_ge(fit.calibration.gains[FILL_UPPER], 0);
    ck_assert_uint_eq(fit.undetermined, 0);
}
END_TEST

START_TEST(a_groups_member_that_was_drawn_at_zero_is_undetermined)
{
    plant(0.4, 1, 8.7);
    params.start.gains[FILL_UPPER + 2] = 0;
    solve();
    ck_assert_uint_eq(fit.undetermined, rc_light_bit(FILL_UPPER + 2));
}
END_TEST

START_TEST(a_yaw_beyond_the_shares_is_held)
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
    params.start.exposure = 0.4;
    params.hold_exposure = true;
    for (params.free_count = 0; params.free_count < RC_GROUP_COUNT; params.free_count++)
        params.free[params.free_count] = rc_rig_group(&rig, (rc_group)params.free_count);
    solve();
    ASSERT_CLOSE(fit.calibration.exposure, 0.4, 1e-12);
    ASSERT_CLOSE(fit.calibration.gains[MAIN_FACE], 3, 0.005);
}
END_TEST

START_TEST(an_uncertain_turn_widens_the_yaw)
{
    plant(0.4, 1, 8.7);
    evidence[0].turn_sd_deg = evidence[1].turn_sd_deg = 5 / 1.96;
    solve();
    ASSERT_CLOSE((fit.yaw_deg.high - fit.yaw_deg.low) / 2, 5 / sqrt(2), 0.02);
}
END_TEST

START_TEST(an_ambient_is_found_on_request)
{
    plant(0.4, 1, 8.7);
    for (size_t i = 0; i < (size_t)2 * CELLS * 3; i++)
        evidence[i / 3 / CELLS].cells[i / 3 % CELLS].observed[i % 3] +=
            planted.exposure * 0.05 * ALBEDO[i % 3];
    params.ambient = true;
    solve();
    assert_planted(0.005, 0.05);
    ASSERT_CLOSE(fit.ambient.value, 0.05, 0.02);
}
END_TEST

START_TEST(a_wrong_light_colour_is_found_on_request)
{
    plant(0.6, 1, 8.7);
    for (size_t c = 0; c < 2; c++)
        for (size_t i = 0; i < CELLS * evidence[c].shares.yaw_count * 4; i++)
            evidence[c].shares.linear[i / 4 * rc_shares_stride(&evidence[c].shares) +
                                      3 * (FILL_UPPER + i % 4) + 2] /= 1.3F;
    params.colours = true;
    solve();
    ASSERT_CLOSE(fit.colours[RC_GROUP_FILLS][1].value, 1.3, 0.01);
}
END_TEST

/* Waves some centimetres long, the same in both captures, and as much again that is independent. */
static void add_errors(rc_random *random)
{
    double waves[8][3];
    for (int w = 0; w < 8; w++)
        memcpy(waves[w],
               (const double[]){rc_random_normal(random) / 30, rc_random_normal(random) / 30,
                                rc_random_uniform(random, 0, 2 * RC_PI)},
               sizeof waves[w]);
    for (size_t i = 0; i < (size_t)2 * CELLS; i++) {
        rc_cell *cell = &evidence[i / CELLS].cells[i % CELLS];
        double error = 0.03 * rc_random_normal(random);
        for (int w = 0; w < 8; w++)
            error +=
                0.015 * cos(waves[w][0] * cell->place_mm.x + waves[w][1] * cell->place_mm.y + waves[w][2]);
        for (int c = 0; c < 3; c++)
            cell->observed[c] *= exp(error + 0.02 * rc_random_normal(random));
    }
}

START_TEST(intervals_cover_under_correlated_errors)
{
    plant(0.4, 1, 8.7);
    rc_random random = {1};
    int covered = 0;
    for (int run = 0; run < 40; run++) {
        observe(0, (const double[]){1, 1, 1});
        observe(1, (const double[]){1, 1, 1});
        add_errors(&random);
        solve();
        covered += fit.gains[MAIN_FACE].low < 1.5 && 1.5 < fit.gains[MAIN_FACE].high;
        covered += fit.gains[FILL_UPPER].low < 0.4 && 0.4 < fit.gains[FILL_UPPER].high;
        covered += fit.yaw_deg.low < 8.7 && 8.7 < fit.yaw_deg.high;
    }
    ck_assert_int_ge(covered, 108); /* 90 % of 120 */
}
END_TEST

START_TEST(a_capture_that_disagrees_has_a_large_left_out_error)
{
    plant(0.4, 1, 8.7);
    rc_fold folds[2];
    ASSERT_OK(
        rc_fit_folds(folds, &(rc_validation){2, RC_FOLD_BY_CAPTURE, evidence, 2, .params = &params}, &err));
    ck_assert_double_lt(folds[1].error, 0.002);
    planted.gains[MAIN_FACE] = 3;
    observe(1, (const double[]){1, 1, 1});
    ASSERT_OK(
        rc_fit_folds(folds, &(rc_validation){2, RC_FOLD_BY_CAPTURE, evidence, 2, .params = &params}, &err));
    ck_assert_double_gt(folds[1].error, 0.05);
    ASSERT_CLOSE(folds[0].calibration.gains[MAIN_FACE], 3, 0.01);
}
END_TEST

static void assert_jacobian(void)
{
    rc_random random = {2};
    for (size_t i = 0; i < (size_t)2 * CELLS * 3; i++) {
        rc_cell *cell = &evidence[i / 3 / CELLS].cells[i / 3 % CELLS];
        cell->gloss[i % 3] = rc_random_uniform(&random, 0, 0.3);
        cell->view[i % 3] = rc_random_uniform(&random, -0.05, 0.05);
        cell->spread[i % 3] = rc_random_uniform(&random, -0.1, 0.1);
    }
    evidence[1].turn_sd_deg = 2;
    params.ambient = true;
    rc_model *model = NULL;
    ASSERT_OK(rc_model_create(&model, &arena, evidence, 2, &params, &err));
    const rc_active active = rc_model_active(model);
    for (size_t j = 0; j < active.count; j++)
        model->value[active.index[j]] += rc_random_uniform(&random, 0.02, 0.2);
    const size_t rows = rc_model_rows(model, &active);
    double *jacobian = rc_arena_alloc(&arena, rows * active.count, sizeof(double)),
           gradient[RC_PARAMETER_COUNT];
    double *above = rc_arena_alloc(&arena, rows, sizeof(double)),
           *below = rc_arena_alloc(&arena, rows, sizeof(double)), worst = 0;
    rc_model_evaluate(above, jacobian, gradient, model, &active);
    for (size_t j = 0; j < active.count; j++) {
        model->value[active.index[j]] += 1e-6;
        rc_model_evaluate(above, NULL, NULL, model, &active);
        model->value[active.index[j]] -= 2e-6;
        rc_model_evaluate(below, NULL, NULL, model, &active);
        model->value[active.index[j]] += 1e-6;
        for (size_t row = 0; row < rows; row++)
            worst = rc_max(fabs((above[row] - below[row]) / 2e-6 - jacobian[row * active.count + j]), worst);
    }
    ck_assert_double_lt(worst, 1e-6);
}

START_TEST(derivatives_match_finite_differences)
{
    plant(0.4, 1, 8.7);
    assert_jacobian();
    params.luminance = true;
    assert_jacobian();
}
END_TEST

RC_SUITE(fit, it_recovers_what_was_planted, each_captures_skin_is_set_aside,
         dark_cells_are_named_and_do_not_pull, with_every_light_free_the_unchanged_ones_set_the_scale,
         a_wrong_held_light_is_named_and_the_intervals_still_hold, twin_lights_are_confounded_and_left_alone,
         a_light_that_is_off_is_zero_and_not_undetermined,
         a_groups_member_that_was_drawn_at_zero_is_undetermined, a_yaw_beyond_the_shares_is_held,
         a_held_exposure_stays_and_the_gains_make_up_for_it, an_uncertain_turn_widens_the_yaw,
         an_ambient_is_found_on_request, a_wrong_light_colour_is_found_on_request,
         intervals_cover_under_correlated_errors, a_capture_that_disagrees_has_a_large_left_out_error,
         derivatives_match_finite_differences)
