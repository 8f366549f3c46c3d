#include "measure/strands.h"

#include "base/stats.h"
#include "measure/normal_equations.h"

enum { SAMPLES = 1500, ROUNDS = 5 };
/* Ratios are taken above this fraction of the mean, so that noise in the dark does not count. */
static const double FLOOR = 0.05;
/* A pixel is a strand when its log ratio is this many times the scatter, and at least this much. */
static const double STRAND_SCATTERS = 4.5;
static const double STRAND_LOG = 0.15;

static double mean_of(const rc_image *image)
{
    double sum = 0;
    for (size_t i = 0; i < rc_image_pixels(image); i++)
        sum += image->values[i];
    return sum / (double)rc_image_pixels(image);
}

/* Never below a tenth of the first part's share, where a mix of differences would go negative. */
static double mix_at(const rc_relight_problem *problem, const double *mix, double level, size_t pixel)
{
    double sum = 0;
    for (size_t p = 0; p < problem->part_count; p++)
        sum += mix[p] * problem->parts[p].values[pixel];
    return rc_max(sum, 0.1 * level * problem->parts[0].values[pixel]);
}

static size_t choose_samples(size_t *samples, const rc_relight_problem *problem)
{
    size_t total = 0, seen = 0, count = 0;
    for (size_t i = 0; i < rc_image_pixels(problem->game); i++)
        total += problem->skin[i];
    for (size_t i = 0; i < rc_image_pixels(problem->game); i++)
        if (problem->skin[i] && seen++ % (total / SAMPLES + 1) == 0)
            samples[count++] = i;
    return count;
}

rc_status rc_relight(rc_image *relit, double *scatter, const rc_relight_problem *problem, rc_error *err)
{
    size_t samples[SAMPLES];
    double errors[SAMPLES], sizes[SAMPLES];
    const size_t count = choose_samples(samples, problem);
    if (count < 4 * problem->part_count)
        return rc_fail(err, RC_ERR_DATA, "too little skin can be measured");
    const float *game = problem->game->values;
    const double dark = FLOOR * mean_of(problem->game) + 1e-9;
    for (size_t s = 0; s < count; s++)
        sizes[s] = game[samples[s]] / (problem->parts[0].values[samples[s]] + 1e-9);
    const double level = rc_quantile(sizes, count, 0.5);
    double mix[RC_MAX_UNKNOWNS] = {level};
    for (int round = 0;; round++) {
        for (size_t s = 0; s < count; s++) {
            errors[s] = log((game[samples[s]] + dark) / (mix_at(problem, mix, level, samples[s]) + dark));
            sizes[s] = fabs(errors[s]);
        }
        *scatter = 1.4826 * rc_quantile(sizes, count, 0.5) + 1e-3;
        if (round == ROUNDS)
            break;
        rc_normal_equations equations = {.count = problem->part_count};
        for (size_t s = 0; s < count; s++) {
            double row[RC_MAX_UNKNOWNS] = {0};
            const double size = mix_at(problem, mix, level, samples[s]) + dark,
                         far = 1 + pow(errors[s] / (3 * *scatter), 2);
            for (size_t p = 0; p < problem->part_count; p++)
                row[p] = problem->parts[p].values[samples[s]] / size;
            rc_normal_add(&equations, row, game[samples[s]] / size, 1 / (far * far));
        }
        if (!rc_normal_solve(mix, &equations, 1e-4))
            return rc_fail(err, RC_ERR_DATA, "the Studio's light there cannot be compared with the game's");
    }
    for (size_t i = 0; i < rc_image_pixels(relit); i++)
        relit->values[i] = (float)mix_at(problem, mix, level, i);
    return RC_OK;
}

void rc_find_strands(bool *strands, const rc_image *game, const rc_image *relit, double scatter)
{
    const double dark = FLOOR * mean_of(game), most = exp(rc_max(STRAND_SCATTERS * scatter, STRAND_LOG));
    for (int y = 0; y < game->height; y++)
        for (int x = 0; x < game->width; x++) {
            const double seen = *rc_image_at(game, x, y) + dark, expected = *rc_image_at(relit, x, y) + dark;
            if (seen <= most * expected && expected <= most * seen)
                continue;
            for (int v = rc_max_int(y - 1, 0); v <= rc_min_int(y + 1, game->height - 1); v++)
                for (int u = rc_max_int(x - 1, 0); u <= rc_min_int(x + 1, game->width - 1); u++)
                    strands[v * game->width + u] = true;
        }
}
