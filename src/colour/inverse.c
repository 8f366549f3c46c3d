/* The inverse of one colour: bounded Levenberg-Marquardt over the cube. Every step taken lowers the error,
 * so it cannot oscillate. */
#include "colour/grade_state.h"

#include <string.h>

static const double solved_codes = 0.002, reachable_codes = 0.04;

typedef struct {
    const rc_grade *grade;
    double code[3], target[3];
    double weight[3];       /* codes per unit of output; 0 for a channel that is clipped low */
    double low[3], high[3]; /* bounds on the place */
} problem;

typedef struct {
    double place[3], error[3], cost;
    rc_cube_point point;
} trial;

static trial try_place(const problem *p, const double place[3])
{
    trial t = {0};
    for (int c = 0; c < 3; c++)
        t.place[c] = rc_clamp(place[c], p->low[c], p->high[c]);
    t.point = rc_cube_at(&p->grade->lut.cube, t.place);
    for (int c = 0; c < 3; c++) {
        t.error[c] = (t.point.value[c] - p->target[c]) * p->weight[c];
        t.cost += t.error[c] * t.error[c];
    }
    return t;
}

/* Returns the determinant, by which `out` is still to be divided. */
static double adjugate(double out[3][3], double m[3][3])
{
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++) {
            const int a = (j + 1) % 3, b = (j + 2) % 3, c = (i + 1) % 3, d = (i + 2) % 3;
            out[i][j] = m[a][c] * m[b][d] - m[a][d] * m[b][c];
        }
    return m[0][0] * out[0][0] + m[0][1] * out[1][0] + m[0][2] * out[2][0];
}

static void damped_step(double next[3], const problem *p, const trial *t, double damping)
{
    double normal[3][3] = {0}, gradient[3] = {0}, inverse[3][3];
    for (int c = 0; c < 3; c++)
        for (int i = 0; i < 3; i++) {
            gradient[i] += t->point.slope[c][i] * p->weight[c] * t->error[c];
            for (int j = 0; j < 3; j++)
                normal[i][j] += t->point.slope[c][i] * t->point.slope[c][j] * p->weight[c] * p->weight[c];
        }
    for (int i = 0; i < 3; i++) {
        normal[i][i] = normal[i][i] * (1 + damping) + 1e-9;
        if (t->place[i] != (gradient[i] > 0 ? p->low[i] : p->high[i]))
            continue;
        for (int j = 0; j < 3; j++)
            normal[i][j] = normal[j][i] = i == j;
        gradient[i] = 0;
    }
    const double determinant = adjugate(inverse, normal);
    double step[3], longest = 0;
    for (int i = 0; i < 3; i++) {
        step[i] = (inverse[i][0] * gradient[0] + inverse[i][1] * gradient[1] + inverse[i][2] * gradient[2]) /
                  determinant;
        longest = rc_max(longest, fabs(step[i]));
    }
    const double scale = rc_min(1, 0.15 * (p->grade->lut.cube.size - 1) / longest);
    for (int i = 0; i < 3; i++)
        next[i] = t->place[i] - scale * step[i];
}

static trial descend(const problem *p, const double start[3])
{
    trial best = try_place(p, start);
    double damping = 1e-7;
    for (int step = 0; step < 60 && best.cost > solved_codes * solved_codes && damping < 1e3; step++) {
        double place[3];
        damped_step(place, p, &best, damping);
        const trial next = try_place(p, place);
        const double gain = best.cost - next.cost;
        if (gain > 0)
            best = next;
        if (gain >= 0 && gain < 1e-5 * best.cost)
            break;
        damping = gain > 0 ? damping / 10 : rc_max(damping * 10, 1e-2);
    }
    return best;
}

static bool is_flat(const problem *p, trial *t, const double scene[3])
{
    double inverse[3][3];
    const double determinant = adjugate(inverse, t->point.slope);
    const double allowed = 0.25 * (rc_max(scene[0], rc_max(scene[1], scene[2])) + 0.02);
    for (int i = 0; determinant != 0 && i < 3; i++) {
        double moved = 0;
        for (int c = 0; c < 3; c++)
            moved += 0.5 * fabs(inverse[i][c] / determinant / p->weight[c]);
        if (rc_scene_from_place(p->grade, i, t->place[i] + moved) - scene[i] > allowed)
            return true;
    }
    return determinant == 0;
}

rc_inverse rc_linear_from_srgb(const rc_grade *grade, rc_srgb shown)
{
    problem p = {grade, .code = {255 * shown.r, 255 * shown.g, 255 * shown.b}};
    unsigned flags = 0;
    double start[3], scene[3];
    for (int c = 0; c < 3; c++) {
        const double code = p.code[c] = rc_clamp(p.code[c], 0, 255);
        flags |= code == 0 ? RC_INVERSE_CLIPPED_LOW : code > 254.999 ? RC_INVERSE_CLIPPED_HIGH : 0;
        p.target[c] = rc_output_from_code(grade, code);
        p.weight[c] = code == 0 ? 0 : 1 / grade->output_per_code[(int)(code + 0.5)];
        p.low[c] = grade->darkest[c];
        p.high[c] = code == 0 ? grade->darkest[c] : grade->brightest[c];
        start[c] = grade->grey_place[c][(int)ceil(code)];
    }
    trial best = descend(&p, start);
    for (int c = 0; c < 3; c++)
        scene[c] = rc_scene_from_place(grade, c, best.place[c]);
    if (best.cost > reachable_codes * reachable_codes)
        flags |= RC_INVERSE_UNREACHABLE;
    if (!flags && is_flat(&p, &best, scene))
        flags |= RC_INVERSE_FLAT;
    return (rc_inverse){{scene[0], scene[1], scene[2]}, flags};
}
