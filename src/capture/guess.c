#include "capture/guess.h"

#include "fit/assumptions.h"
#include "measure/normal_equations.h"

enum { SPAN_STEP = 5, MOST_SAMPLES = 1024, REWEIGHINGS = 2 };
enum { HELD, KEY, FILLS, SET_COUNT };
static const double SOFTNESS_MM = 4;

/* Some points of bare skin, and a linear model of their light with a prior on each part. */
typedef struct {
    size_t count, part_count;
    size_t points[MOST_SAMPLES];
    double seen[MOST_SAMPLES], parts[MOST_SAMPLES][RC_MAX_UNKNOWNS];
    double prior_sd[RC_MAX_UNKNOWNS]; /* over the first part's amount, which is free */
} regression;

static void choose_points(regression *out, const rc_guess_problem *problem, rc_span span, size_t every)
{
    const rc_face *face = problem->face;
    out->count = 0;
    for (size_t i = span.first; i < span.end && out->count < MOST_SAMPLES; i += every)
        if (face->skin[i] != 0 && face->middle[i] > RC_MIDDLE / 2 &&
            problem->view->facing[i] > RC_LEAST_FACING && rc_span_holds(span, i))
            out->points[out->count++] = i;
}

/* Returns the mean loss. */
static double regress(double amounts[RC_MAX_UNKNOWNS], const regression *r)
{
    double seen = 1e-9, first = 1e-9, loss = 0;
    for (size_t i = 0; i < r->count; i++) {
        seen += r->seen[i];
        first += r->parts[i][0];
    }
    const double level = seen / first, dark = RC_DARK_FRACTION * seen / (double)(r->count + 1);
    memset(amounts, 0, RC_MAX_UNKNOWNS * sizeof *amounts);
    amounts[0] = level;
    for (int round = 0; round <= REWEIGHINGS; round++) {
        rc_normal_equations equations = {.count = r->part_count};
        loss = 0;
        for (size_t i = 0; i < r->count; i++) {
            double expected = 0;
            for (size_t k = 0; k < r->part_count; k++)
                expected += amounts[k] * r->parts[i][k];
            const double sd = RC_GUESS_SD * ((r->seen[i] + rc_max(expected, 0)) / 2 + dark),
                         error = (r->seen[i] - expected) / sd, size = 1 + error * error / RC_CAUCHY_SQUARES;
            if (round == REWEIGHINGS)
                loss += log(size);
            else
                rc_normal_add(&equations, r->parts[i], r->seen[i],
                              RC_GUESS_FREEDOMS / (sd * sd * size * (double)r->count));
        }
        for (size_t k = 1; k < r->part_count; k++)
            equations.products[k][k] += pow(r->prior_sd[k] * level, -2);
        double solved[RC_MAX_UNKNOWNS];
        if (round < REWEIGHINGS && rc_normal_solve(solved, &equations, 1e-9) && solved[0] > 0)
            memcpy(amounts, solved, r->part_count * sizeof *solved);
    }
    return loss / (double)(r->count + 1);
}

typedef struct {
    const rc_guess_problem *problem;
    rc_span span;
    rc_relit relit;
    regression *regression;
    rc_arena arena;
} search;

static rc_status prepare(search *s, size_t span_step, size_t every, rc_error *err)
{
    const rc_face *face = s->problem->face;
    s->span = rc_face_span_of(face, face->skin, 0, span_step);
    RC_ALLOC(s->regression, &s->arena, 1, err);
    choose_points(s->regression, s->problem, s->span, every);
    return rc_relit_create(&s->relit, &s->arena, face, err);
}

/* Fits the key, the fills, the gloss and an even glow at one yaw. Returns the loss. */
static double try_yaw(rc_calibration *out, const search *s, double yaw_deg)
{
    enum { GLOSS = SET_COUNT, GLOW, PART_COUNT };
    const rc_guess_problem *problem = s->problem;
    const rc_face *face = problem->face;
    regression *r = s->regression;
    const rc_light_set key = rc_rig_group(problem->rig, RC_GROUP_KEY),
                       fills = rc_rig_group(problem->rig, RC_GROUP_FILLS),
                       sets[] = {~(key | fills), key, fills};
    *out = *problem->start;
    out->yaw_offset_deg = yaw_deg;
    rc_face_lighting lighting;
    rc_stance_lighting(&lighting, problem->stance, problem->rig, out, (rc_switches){0});
    memset(r->parts, 0, r->count * sizeof *r->parts);
    for (int set = 0; set < SET_COUNT; set++) {
        rc_relight(&s->relit, face, &lighting, sets[set], s->span);
        for (size_t i = 0; i < r->count; i++) {
            const double light = rc_relit_luminance(&s->relit, face, r->points[i]);
            r->parts[i][0] += light;
            r->parts[i][set] += set == HELD ? 0 : light;
            r->parts[i][GLOSS] += rc_luminance_at(s->relit.gloss, r->points[i]);
        }
    }
    for (size_t i = 0; i < r->count; i++) {
        r->seen[i] = rc_luminance_at(problem->view->light, r->points[i]);
        r->parts[i][GLOW] = rc_luminance_at(face->albedo, r->points[i]);
    }
    r->part_count = PART_COUNT;
    r->prior_sd[KEY] = r->prior_sd[FILLS] = r->prior_sd[GLOSS] = RC_GUESS_GAIN_SD;
    r->prior_sd[GLOW] = 2 * RC_AMBIENT_SD;
    double amounts[RC_MAX_UNKNOWNS];
    const double loss = regress(amounts, r);
    for (size_t l = 0; l < problem->rig->light_count; l++)
        for (int set = KEY; set < SET_COUNT; set++)
            if (sets[set] & rc_light_bit(l))
                out->gains[l] *= rc_clamp(1 + amounts[set] / amounts[0], 0.1, 10);
    return loss;
}

/* Halves the step about the best yaw so far. */
static void close_in(rc_light_guess *guess, const search *s, double step_deg)
{
    double least = try_yaw(&guess->calibration, s, guess->calibration.yaw_offset_deg);
    for (int halving = 0; halving < 3; halving++) {
        const double middle_deg = guess->calibration.yaw_offset_deg;
        for (int side = -1; side <= 1; side += 2) {
            rc_calibration tried;
            const double loss = try_yaw(&tried, s, middle_deg + side * ldexp(step_deg, -halving));
            if (loss < least) {
                least = loss;
                guess->calibration = tried;
            }
        }
    }
}

static rc_status guess(rc_light_guess *out, const rc_guess_problem *problem, bool everywhere, rc_error *err)
{
    search s = {.problem = problem};
    const rc_status status = prepare(&s, SPAN_STEP, 2, err);
    for (int i = 0, best = 0; status == RC_OK && everywhere && i < RC_GUESSED_YAWS; i++) {
        out->losses[i] = try_yaw(&out->calibration, &s, rc_guessed_yaw_deg(i));
        best = out->losses[i] < out->losses[best] ? i : best;
        out->calibration.yaw_offset_deg = rc_guessed_yaw_deg(best);
    }
    if (status == RC_OK)
        close_in(out, &s, 180.0 / RC_GUESSED_YAWS);
    rc_arena_free(&s.arena);
    return status;
}

rc_status rc_light_guess_search(rc_light_guess *out, const rc_guess_problem *problem, rc_error *err)
{
    return guess(out, problem, true, err);
}

rc_status rc_light_guess_improve(rc_light_guess *out, const rc_guess_problem *problem, rc_error *err)
{
    return guess(out, problem, false, err);
}

static rc_status match_channel(float *picture, const search *s, int c, rc_error *err)
{
    enum { ALL, SOFTER, GLOSS, GLOW, PART_COUNT };
    const rc_face *face = s->problem->face;
    regression *r = s->regression;
    const float *albedo = face->albedo[c], *diffuse = s->relit.diffuse[c], *gloss = s->relit.gloss[c];
    RC_TRY(rc_face_blur(picture, face, diffuse, SOFTNESS_MM, err));
    for (size_t i = 0; i < r->count; i++) {
        const size_t p = r->points[i];
        r->seen[i] = s->problem->view->light[c][p];
        memcpy(r->parts[i],
               (const double[]){albedo[p] * diffuse[p] + gloss[p], albedo[p] * (picture[p] - diffuse[p]),
                                gloss[p], albedo[p]},
               PART_COUNT * sizeof(double));
    }
    r->part_count = PART_COUNT;
    r->prior_sd[SOFTER] = r->prior_sd[GLOSS] = RC_GUESS_GAIN_SD;
    r->prior_sd[GLOW] = 2 * RC_AMBIENT_SD;
    double a[RC_MAX_UNKNOWNS];
    regress(a, r);
    const float all = (float)a[ALL], softer = (float)rc_clamp(a[SOFTER], 0, all),
                shine = (float)rc_max(a[ALL] + a[GLOSS], 0), glow = (float)rc_max(a[GLOW], 0);
#pragma omp simd
    for (size_t p = 0; p < face->count; p++)
        picture[p] =
            albedo[p] * (all * diffuse[p] + softer * (picture[p] - diffuse[p]) + glow) + shine * gloss[p];
    return RC_OK;
}

static void relight_all(const search *s, const rc_calibration *calibration, double more_yaw_deg)
{
    rc_calibration turned = *calibration;
    turned.yaw_offset_deg += more_yaw_deg;
    rc_face_lighting lighting;
    rc_stance_lighting(&lighting, s->problem->stance, s->problem->rig, &turned, (rc_switches){0});
    rc_relight(&s->relit, s->problem->face, &lighting, ~(rc_light_set)0, rc_face_span(s->problem->face, 1));
}

static void find_doubts(float *const *doubts, float *const picture[3], const search *s,
                        const rc_calibration *calibration)
{
    const rc_face *face = s->problem->face;
    float seen = 0, relit = 1e-9F;
    for (size_t i = 0; i < face->count; i++) {
        doubts[RC_DOUBT_YAW][i] = rc_relit_luminance(&s->relit, face, i);
        doubts[RC_DOUBT_GLOSS][i] = (float)RC_GLOSS_SD * rc_luminance_at(s->relit.gloss, i);
        seen += face->skin[i] * rc_luminance_at(picture, i);
        relit += face->skin[i] * doubts[RC_DOUBT_YAW][i];
    }
    relight_all(s, calibration, RC_GUESS_YAW_SD_DEG);
    for (size_t i = 0; i < face->count; i++) {
        doubts[RC_DOUBT_YAW][i] =
            seen / relit * (rc_relit_luminance(&s->relit, face, i) - doubts[RC_DOUBT_YAW][i]);
        doubts[RC_DOUBT_GLOSS][i] *= seen / relit;
    }
}

rc_status rc_light_guess_picture(float *const picture[3], float *const *doubts,
                                 const rc_calibration *calibration, const rc_guess_problem *problem,
                                 rc_error *err)
{
    search s = {.problem = problem};
    rc_status status = prepare(&s, 1, 7, err);
    if (status == RC_OK)
        relight_all(&s, calibration, 0);
    for (int c = 0; status == RC_OK && c < 3; c++)
        status = match_channel(picture[c], &s, c, err);
    if (status == RC_OK && doubts)
        find_doubts(doubts, picture, &s, calibration);
    rc_arena_free(&s.arena);
    return status;
}
