#include "commands/fit/studio_method.h"

#include "fit/least_squares.h"

enum { STEPS = 60, MOST_UNKNOWNS = RC_MAX_LIGHTS + 1 };

/* One named box. */
typedef struct {
    rc_cell_error *error;
    size_t capture;
    const rc_footprint *footprint;
    double game, solos[RC_MAX_LIGHTS]; /* luminances; the solos' per unit gain and exposure */
    double turned;                     /* the trial frame's over creator-all's, at the yaw in hand */
} box;

typedef struct {
    const rc_survey *survey;
    const rc_fit_params *params;
    box *boxes;
    size_t count;
} method;

/* The luminance behind the box's mean display colour, in a plane that holds its light over `strength`. */
static double shown_luminance(const rc_plane *plane, const rc_footprint *footprint, const rc_grade *grade,
                              double strength)
{
    rc_srgb mean = {0};
    for (size_t i = 0; i < footprint->count; i++) {
        const rc_vec3 light = rc_vec3_scale(rc_vec3_at(plane->light, footprint->points[i]), strength);
        const rc_srgb shown = rc_srgb_from_linear(grade, (rc_linear_rgb){light.x, light.y, light.z});
        const double weight = footprint->weights[i];
        mean = (rc_srgb){mean.r + weight * shown.r, mean.g + weight * shown.g, mean.b + weight * shown.b};
    }
    return strength > 0 ? rc_linear_luminance(rc_linear_from_srgb(grade, mean).scene) / strength : 0;
}

static double studio_luminance(const method *m, const box *b, const rc_plane *plane, double gain)
{
    const rc_studio *studio = &m->survey->source_of[b->capture]->studio;
    return shown_luminance(plane, b->footprint, studio->orders->source.grade,
                           gain * studio->capture->rendered_with.exposure);
}

static double turn_of(const rc_sighting *sighting)
{
    return isnan(sighting->capture->turn_deg) ? round(sighting->stance.turn_deg)
                                              : sighting->capture->turn_deg;
}

static rc_status list_boxes(method *m, rc_fit_result *out, rc_arena *arena, rc_error *err)
{
    const rc_survey *survey = m->survey;
    size_t most = 0;
    for (size_t c = 0; c < survey->session->capture_count; c++) {
        const rc_capture *capture = survey->sightings[c].capture;
        if (survey->source_of[c]->origin != RC_FROM_SOLOS || capture->before)
            return rc_fail(
                err, RC_ERR_USAGE,
                "%s: the Studio's method needs its frames of the game's V, and capture \"%s\" has none",
                survey->session->path, capture->name);
        most += survey->sightings[c].footprints.region_count;
    }
    RC_ALLOC(m->boxes, arena, most, err);
    RC_ALLOC(out->captures, arena, survey->session->capture_count, err);
    for (size_t c = 0; c < survey->session->capture_count; c++) {
        const rc_sighting *sighting = &survey->sightings[c];
        const rc_studio *studio = &survey->source_of[c]->studio;
        out->captures[c] = (rc_capture_fit){1, {1, 1, 1}, NAN, .scatter = NAN};
        RC_ALLOC(out->captures[c].errors, arena, sighting->footprints.count, err);
        for (size_t i = 0; i < sighting->footprints.count; i++) {
            const float *light = sighting->lights[i].light;
            box b = {&out->captures[c].errors[i], c, &sighting->footprints.items[i],
                     .game = rc_luminance(light[0], light[1], light[2])};
            *b.error = (rc_cell_error){NAN, NAN, false};
            if (i >= sighting->footprints.region_count || !(b.game > 0) ||
                rc_region_kind_of(b.footprint->region) >= RC_REGION_BROW)
                continue;
            for (size_t l = 0; l < m->params->rig->light_count; l++)
                b.solos[l] =
                    studio_luminance(m, &b, &studio->home.solos[l], studio->capture->rendered_with.gains[l]);
            m->boxes[m->count++] = b;
        }
    }
    return m->count > m->params->free_count + 1
               ? RC_OK
               : rc_fail(err, RC_ERR_DATA,
                         "%s: only %zu boxes can be measured, too few for the Studio's method",
                         survey->session->path, m->count);
}

static void turn_to(const method *m, double yaw_offset_deg)
{
    for (box *b = m->boxes; b < m->boxes + m->count; b++) {
        const rc_studio *studio = &m->survey->source_of[b->capture]->studio;
        const double yaw_deg = yaw_offset_deg - turn_of(&m->survey->sightings[b->capture]);
        const rc_yaw_frames *nearest = &studio->home;
        for (const rc_yaw_frames *frames = studio->others; frames < studio->others + studio->other_count;
             frames++)
            if (frames->all_path && fabs(frames->yaw_deg - yaw_deg) < fabs(nearest->yaw_deg - yaw_deg))
                nearest = frames;
        b->turned = studio_luminance(m, b, &nearest->all, 1) /
                    rc_max(studio_luminance(m, b, &studio->home.all, 1), 1e-9);
    }
}

/* Fills slopes[unknown] with the change in the log of the box's light: by each set's log gain, then by the
 * log of the exposure. */
static double error_of(double *slopes, const method *m, const box *b, const rc_calibration *table)
{
    const rc_fit_params *params = m->params;
    double light = 1e-9;
    for (size_t l = 0; l < params->rig->light_count; l++)
        light += table->gains[l] * b->solos[l];
    for (size_t set = 0; set < params->free_count; set++) {
        slopes[set] = 0;
        for (size_t l = 0; l < params->rig->light_count; l++)
            slopes[set] += params->free[set] & rc_light_bit(l) ? table->gains[l] * b->solos[l] / light : 0;
    }
    slopes[params->free_count] = !params->hold_exposure;
    return log(b->game / (table->exposure * rc_max(b->turned, 1e-9) * light));
}

/* Sets one side of every box's error, and returns their rms. */
static double judge(const method *m, const rc_calibration *table, bool after)
{
    double squares = 0, slopes[MOST_UNKNOWNS];
    turn_to(m, table->yaw_offset_deg);
    for (const box *b = m->boxes; b < m->boxes + m->count; b++)
        squares += pow(*(after ? &b->error->after : &b->error->before) = error_of(slopes, m, b, table), 2);
    return sqrt(squares / (double)m->count);
}

/* Ordinary least squares, by damped Gauss-Newton. */
static rc_calibration solve_at(const method *m, double yaw_offset_deg)
{
    const rc_fit_params *params = m->params;
    const size_t count = params->free_count + 1;
    rc_calibration table = params->start;
    table.yaw_offset_deg = yaw_offset_deg;
    turn_to(m, yaw_offset_deg);
    for (int step = 0; step < STEPS; step++) {
        double matrix[MOST_UNKNOWNS * MOST_UNKNOWNS] = {0}, change[MOST_UNKNOWNS] = {0},
                                      slopes[MOST_UNKNOWNS];
        for (const box *b = m->boxes; b < m->boxes + m->count; b++) {
            const double error = error_of(slopes, m, b, &table);
            for (size_t i = 0; i < count; i++) {
                for (size_t j = 0; j < count; j++)
                    matrix[i * count + j] += slopes[i] * slopes[j] + (i == j ? 1e-5 : 0);
                change[i] += slopes[i] * error;
            }
        }
        if (!rc_factorise(matrix, count))
            break;
        rc_solve_factorised(change, matrix, count);
        for (size_t i = 0; i < params->free_count * RC_MAX_LIGHTS; i++)
            if (params->free[i / RC_MAX_LIGHTS] & rc_light_bit(i % RC_MAX_LIGHTS))
                table.gains[i % RC_MAX_LIGHTS] *= exp(rc_clamp(change[i / RC_MAX_LIGHTS], -0.5, 0.5));
        table.exposure *= exp(rc_clamp(change[params->free_count], -0.5, 0.5));
    }
    return table;
}

rc_status rc_fit_by_studio_method(rc_fit_result *out, rc_arena *arena, const rc_survey *survey,
                                  const rc_fit_params *params, rc_error *err)
{
    const rc_interval none = {NAN, NAN, NAN, NAN};
    *out = (rc_fit_result){.exposure = none,
                           .yaw_deg = none,
                           .in_luminance.exposure = NAN,
                           .ambient = {NAN, none},
                           .rms_after = INFINITY,
                           .rms_left = NAN,
                           .held_out_before = NAN,
                           .held_out_after = NAN};
    for (size_t i = 0; i < RC_MAX_LIGHTS; i++)
        out->gains[i] = none;
    for (size_t i = 0; i < 2 * (size_t)RC_GROUP_COUNT; i++)
        out->colours[i / 2][i % 2] = out->ambient;
    method m = {survey, .params = params};
    RC_TRY(list_boxes(&m, out, arena, err));
    const rc_studio *first = &survey->source_of[0]->studio;
    for (size_t i = 0; i <= (params->hold_yaw ? 0 : first->other_count); i++) {
        const double yaw_deg =
            (i ? &first->others[i - 1] : &first->home)->yaw_deg + turn_of(&survey->sightings[0]);
        const rc_calibration table = solve_at(&m, params->hold_yaw ? params->start.yaw_offset_deg : yaw_deg);
        const double rms = judge(&m, &table, true);
        if (i == 0 || rms < out->rms_after) {
            out->rms_after = rms;
            out->calibration = table;
        }
    }
    out->rms_before = judge(&m, &params->start, false);
    judge(&m, &out->calibration, true);
    out->cell_count = m.count;
    for (size_t c = 0; c < survey->session->capture_count; c++)
        out->captures[c].yaw_deg = out->calibration.yaw_offset_deg - turn_of(&survey->sightings[c]);
    return RC_OK;
}
