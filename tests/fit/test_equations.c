/* The fit's arithmetic against plainer ways to the same numbers. */
#include "support/sphere.h"

#include "base/random.h"
#include "fit/least_squares.h"
#include "fit/system.h"
#include <gsl/gsl_linalg.h>

static rc_test_sphere s;

/* One light's diffuse term in one cell, with knots from -20° to 20° by tens. */
static rc_evidence tabulate(double (*function)(double yaw_deg))
{
    rc_evidence evidence = {
        .cell_count = 1, .light_count = 1, .yaw_count = 5, .first_yaw_deg = -20, .yaw_step_deg = 10};
    ASSERT_OK(rc_evidence_allocate(&evidence, &s.arena, &err));
    for (size_t knot = 0; knot < evidence.yaw_count; knot++)
        rc_evidence_terms(&evidence, 0, knot)[0] = (float)function(-20 + 10 * (double)knot);
    return evidence;
}

static void assert_spline(const rc_evidence *evidence, double yaw_deg, double value, double slope)
{
    const rc_yaw_blend blend = rc_evidence_blend(evidence, yaw_deg);
    float terms[RC_TERM_COUNT];
    rc_evidence_mix(terms, evidence, 0, blend.knots, blend.weights);
    ck_assert_double_eq_tol(terms[0], value, 2e-4); /* floats, at values of some hundreds */
    rc_evidence_mix(terms, evidence, 0, blend.knots, blend.slopes);
    ck_assert_double_eq_tol(terms[0], slope, 2e-4);
    ck_assert_int_eq(blend.inside, fabs(remainder(yaw_deg, 360)) <= 20);
}

static double parabola(double yaw_deg)
{
    return yaw_deg * yaw_deg;
}

static double line(double yaw_deg)
{
    return 100 + 3 * yaw_deg;
}

START_TEST(the_spline_is_exact_for_a_parabola_and_straight_beyond_it)
{
    const rc_evidence evidence = tabulate(parabola);
    assert_spline(&evidence, 3, 9, 6);
    assert_spline(&evidence, -7 + 360, 49, -14);
    assert_spline(&evidence, 25, 400 + 5 * 30, 30);
    assert_spline(&evidence, -25, 400 + 5 * 30, -30);
}
END_TEST

START_TEST(the_spline_is_exact_for_a_line_in_its_end_spans_too)
{
    const rc_evidence evidence = tabulate(line);
    for (int yaw_deg = -32; yaw_deg <= 32; yaw_deg += 4)
        assert_spline(&evidence, yaw_deg, line(yaw_deg), 3);
}
END_TEST

START_TEST(products_of_rows_are_right_at_every_width)
{
    enum { ROWS = 203, STRIDE = 3 * RC_MAX_LANE_COUNT };
    static float rows[ROWS][STRIDE];
    static double widest[STRIDE][STRIDE], narrowest[STRIDE][STRIDE];
    rc_random random = {1};
    for (size_t i = 0; i < (size_t)ROWS * STRIDE; i++)
        rows[i / STRIDE][i % STRIDE] = (float)rc_random_normal(&random);
    rc_add_products((double *)widest, (float *)rows, ROWS, STRIDE);
    rc_add_lower_products_x4((double *)narrowest, (float *)rows, ROWS, STRIDE);
    double worst = 0;
    for (size_t i = 0; i < STRIDE; i++)
        for (size_t j = 0; j < STRIDE; j++) {
            double sum = 0;
            for (size_t row = 0; row < ROWS; row++)
                sum += (double)rows[row][i] * rows[row][j];
            worst += fabs(widest[i][j] - sum) + (j <= i ? fabs(narrowest[i][j] - sum) : 0);
        }
    ck_assert_double_lt(worst / (STRIDE * STRIDE), 2e-5); /* floats, in sums of some tens */
}
END_TEST

START_TEST(a_matrix_that_is_not_positive_definite_has_no_factor)
{
    ck_assert(!rc_factorise((double[]){1, 2, 2, 1}, 2));
    ck_assert(!rc_factorise((double[]){1, NAN, NAN, 1}, 2));
}
END_TEST

/* Gives every term and allowance some part, so that no derivative is zero. */
static void roughen(rc_random *random)
{
    for (size_t i = 0; i < (size_t)2 * RC_SPHERE_CELLS; i++) {
        const rc_evidence *evidence = &s.evidence[i / RC_SPHERE_CELLS];
        const size_t lights = evidence->light_count;
        rc_cell *cell = rc_test_sphere_cell(&s, i);
        cell->ambient_gloss = 0.04F;
        for (int k = 0; k < 3 * RC_ALLOWANCE_COUNT; k++)
            cell->allowances[k / 3][k % 3] = (float)rc_random_uniform(random, -0.2, 0.2);
        for (int patch = 0; patch < RC_PATCH_COUNT; patch++)
            cell->patches[patch] = (float)rc_random_uniform(random, 0, 1);
        for (size_t k = lights; k < RC_TERM_COUNT * lights; k++) {
            const float part = (float)rc_random_uniform(random, 0, 0.1);
            for (size_t knot = 0; knot < evidence->yaw_count; knot++) {
                float *terms = rc_evidence_terms(evidence, i % RC_SPHERE_CELLS, knot);
                terms[k] = part * terms[k % lights];
            }
        }
    }
}

/* Away from the answer in every value, with a column for every light. */
static rc_system *make_system(bool luminance)
{
    rc_random random = {2};
    rc_test_sphere_plant(&s, 0.4, 1, 8.7);
    roughen(&random);
    s.params.luminance = luminance;
    s.params.first_yaw_deg = 6;
    for (size_t c = 0; c < 2; c++)
        s.evidence[c].turn_sd_deg = s.evidence[c].pitch_sd_deg = s.evidence[c].height_sd_m = 2;
    s.evidence[1].albedo_known = false;
    rc_model *model;
    rc_system *system;
    ASSERT_OK(rc_model_create(&model, &s.arena, s.evidence, 2, &s.params, &err));
    const rc_light_set held = (rc_light_bit(s.rig.light_count) - 1) & ~s.params.free[0] & ~s.params.free[1];
    ASSERT_OK(rc_system_create(&system, &s.arena, model, held, &err));
    for (size_t j = 0; j < system->columns.count; j++)
        model->value[system->columns.value[j]] += rc_random_uniform(&random, 0.02, 0.1);
    for (int i = 0; i < 2 * RC_OWN_COUNT; i++)
        model->captures[i % 2].value[i / 2] = rc_random_uniform(&random, 0.02, 0.1);
    return system;
}

/* Of a column of the second capture's rows. */
static double *value_of(const rc_system *system, size_t column)
{
    const rc_columns *columns = &system->columns;
    return column < columns->count ? &system->model->value[columns->value[column]]
                                   : &system->model->captures[1].value[column - columns->count];
}

typedef struct {
    double errors[3][RC_SPHERE_CELLS], level;
} evaluation;

static evaluation evaluate(const rc_system *system, size_t block, size_t column, double nudge)
{
    rc_model_capture *capture = &system->model->captures[1];
    *value_of(system, column) += nudge;
    rc_model_evaluate(system->blocks[block].rows, system->blocks[block].level_slopes, capture, system->model,
                      &system->columns);
    *value_of(system, column) -= nudge;
    evaluation out = {.level = capture->level};
    for (size_t i = 0; i < 3 * capture->fitted; i++)
        out.errors[i % 3][i / 3] = capture->cells[i / 3].error[i % 3];
    return out;
}

/* The model sums floats, so the nudge is large. Its third order and their rounding are each near 1e-4. */
static const double NUDGE = 2e-3, SLOPE_TOLERANCE = 1e-3;

START_TEST(derivatives_match_finite_differences)
{
    for (int luminance = 0; luminance < 2; luminance++) {
        const rc_system *system = make_system(luminance);
        ck_assert_uint_eq(system->model->captures[1].fitted, RC_SPHERE_CELLS);
        evaluate(system, 1, 0, 0);
        for (size_t j = 0; j < system->columns.count + RC_OWN_COUNT; j++) {
            const evaluation above = evaluate(system, 0, j, NUDGE), below = evaluate(system, 0, j, -NUDGE);
            double worst = 0;
            for (size_t row = 0; row < system->model->components * RC_SPHERE_CELLS; row++) {
                const size_t k = row / RC_SPHERE_CELLS, cell = row % RC_SPHERE_CELLS;
                const double slope = system->blocks[1].rows[row * system->columns.stride + j],
                             miss = (below.errors[k][cell] - above.errors[k][cell]) / (2 * NUDGE) - slope;
                worst = fabs(miss) <= worst * (1 + fabs(slope)) ? worst : fabs(miss) / (1 + fabs(slope));
            }
            ck_assert_msg(worst < SLOPE_TOLERANCE, "column %zu is off by %g", j, worst);
        }
    }
}
END_TEST

START_TEST(so_do_the_levels_by_the_values_that_are_reported)
{
    const rc_system *system = make_system(false);
    system->model->value[RC_AMBIENT] = 0; /* the slopes leave out its small part of the light */
    evaluate(system, 1, 0, 0);
    for (size_t j = 0; j < system->columns.count; j++) {
        const int value = system->columns.value[j];
        if (value >= RC_COLOUR && value < RC_ALLOWANCE)
            continue;
        const double slope =
            (evaluate(system, 0, j, NUDGE).level - evaluate(system, 0, j, -NUDGE).level) / (2 * NUDGE);
        ck_assert_double_eq_tol(system->blocks[1].level_slopes[j], slope,
                                SLOPE_TOLERANCE * (1 + fabs(slope)));
    }
}
END_TEST

static bool every_third(const void *inverted, size_t capture, const rc_model_cell *cell, size_t residual)
{
    return ((cell->index + capture + residual) % 3 == 0) != *(const bool *)inverted;
}

static void add_prior(gsl_matrix *matrix, gsl_vector *right, size_t at, double sd, double back)
{
    const double precision = pow(rc_max(sd, 1e-9), -2);
    *gsl_matrix_ptr(matrix, at, at) += precision;
    *gsl_vector_ptr(right, at) += precision * back;
}

/* One system in the shared values and then each capture's own, with nothing eliminated. Free the result. */
static gsl_vector *solve_densely(const rc_system *system, rc_row_filter *filter, const void *context)
{
    const rc_model *model = system->model;
    const size_t shared = system->columns.count, stride = system->columns.stride,
                 size = shared + (size_t)2 * RC_OWN_COUNT;
    gsl_matrix *matrix = gsl_matrix_calloc(size, size);
    gsl_vector *step = gsl_vector_calloc(size);
    for (size_t j = 0; j < shared; j++) {
        const int i = system->columns.value[j];
        add_prior(matrix, step, j, model->priors.sd[i], model->priors.centre[i] - model->value[i]);
    }
    for (size_t c = 0; c < 2; c++) {
        const rc_model_capture *capture = &model->captures[c];
        for (size_t i = 0; i < RC_OWN_COUNT; i++)
            add_prior(matrix, step, shared + c * RC_OWN_COUNT + i,
                      rc_model_own_sd(capture, &model->priors, (int)i), -capture->value[i]);
        for (size_t r = 0; r < 3 * capture->fitted; r++) {
            if (filter && !filter(context, c, &capture->cells[r % capture->fitted], r / capture->fitted))
                continue;
            const float *row = system->blocks[c].rows + r * stride;
            for (size_t a = 0; a < shared + RC_OWN_COUNT; a++) {
                const size_t at = a < shared ? a : a + c * RC_OWN_COUNT;
                step->data[at] += (double)row[a] * row[stride - 1];
                for (size_t b = 0; b < shared + RC_OWN_COUNT; b++)
                    matrix->data[at * size + (b < shared ? b : b + c * RC_OWN_COUNT)] +=
                        (double)row[a] * row[b];
            }
        }
    }
    ck_assert_int_eq(gsl_linalg_cholesky_decomp1(matrix), 0);
    gsl_linalg_cholesky_svx(matrix, step);
    gsl_matrix_free(matrix);
    return step;
}

START_TEST(eliminating_each_captures_values_gives_the_dense_solution)
{
    rc_system *system = make_system(false);
    ASSERT_OK(rc_system_linearise(system, &err));
    /* All rows, a few that are summed, and most, for which the rest are subtracted. */
    for (int way = 0; way < 3; way++) {
        rc_row_filter *filter = way == 0 ? NULL : every_third;
        const bool inverted = way == 2;
        rc_solution solution;
        ASSERT_OK(rc_system_solve(&solution, system, &system->model->priors, filter, &inverted, &err));
        double steps[RC_SHARED_COUNT + 2 * RC_OWN_COUNT];
        memcpy(steps, solution.step, sizeof solution.step);
        for (size_t c = 0; c < 2; c++)
            rc_system_own_step(steps + system->columns.count + c * RC_OWN_COUNT, system, c, solution.step);
        gsl_vector *dense = solve_densely(system, filter, &inverted);
        for (size_t j = 0; j < dense->size; j++) /* the products are summed as floats */
            ck_assert_double_eq_tol(steps[j], dense->data[j], 1e-3 * (1 + fabs(dense->data[j])));
        gsl_vector_free(dense);
    }
}
END_TEST

RC_SUITE(equations, the_spline_is_exact_for_a_parabola_and_straight_beyond_it,
         the_spline_is_exact_for_a_line_in_its_end_spans_too, products_of_rows_are_right_at_every_width,
         a_matrix_that_is_not_positive_definite_has_no_factor, derivatives_match_finite_differences,
         so_do_the_levels_by_the_values_that_are_reported,
         eliminating_each_captures_values_gives_the_dense_solution)
