/* The game's light and the shares of each cell, at each yaw. */
#include "jobs/survey/capture.h"

#include <rigcal/fit/anchor.h>
#include <stdlib.h>
#include <string.h>

#define KNOB(n, d) (getenv(n) ? atof(getenv(n)) : (d))
/* Knots reach this far to either side of the solos' yaw, and a step past any frame up to twice as far. */
static const double REACH_DEG = 30;
/* A stated turn is good to 5 degrees at 95 %. An unturned V is in the default pose, which only the idle
 * disturbs. */
static const double TURN_95_DEG = 5, IDLE_95_DEG = 1.5;
/* The split-sum term F0 A + B, for skin seen from the front. */
static const double AMBIENT_GLOSS = 0.035;

static rc_status measure_planes(float **out, rc_arena *arena, const rc_capture_work *work,
                                const rc_image *planes, size_t count, rc_error *err)
{
    RC_ALLOC(*out, arena, work->cell_count * count * 3 + 1,
             err); /* each mean's fourth channel is overwritten by the next */
    for (size_t cell = 0; cell < work->cell_count; cell++)
        for (size_t p = 0; p < count; p++)
            rc_footprint_mean(*out + (cell * count + p) * 3, &work->footprints[cell], &planes[p]);
    return RC_OK;
}

static rc_status observe(rc_cell *cells, const rc_capture_work *work, const rc_image *game, rc_arena *scratch,
                         rc_error *err)
{
    float *seen, *before = NULL, *all = NULL;
    RC_TRY(measure_planes(&seen, scratch, work, game, 1, err));
    if (work->before.warped.values) {
        RC_TRY(measure_planes(&before, scratch, work, &work->before.warped, 1, err));
        RC_TRY(measure_planes(&all, scratch, work, &work->home.all, 1, err));
    }
    for (size_t i = 0; i < 3 * work->cell_count; i++)
        cells[i / 3].observed[i % 3] = !before ? seen[i] : before[i] > 0 ? seen[i] * all[i] / before[i] : 0;
    return RC_OK;
}

static void choose_knots(rc_shares *shares, const rc_capture_work *work)
{
    const rc_survey_params *params = work->job->params;
    double step_deg = work->job->mesh_path ? 5 : 10, below_deg = REACH_DEG, above_deg = REACH_DEG;
    for (const rc_yaw_frames *other = work->others; !params->mesh && other < work->others + work->other_count;
         other++) {
        const double away_deg = other->yaw_deg - work->home.yaw_deg;
        step_deg = fmod(away_deg, 10) == 0 ? step_deg : 5;
        below_deg = rc_clamp(10 - away_deg, below_deg, 2 * REACH_DEG);
        above_deg = rc_clamp(10 + away_deg, above_deg, 2 * REACH_DEG);
    }
    if (params->mesh && !isnan(params->near_yaw_deg))
        below_deg = above_deg = step_deg;
    if (params->shares_only)
        below_deg = above_deg = 0;
    shares->yaw_step_deg = step_deg;
    shares->first_yaw_deg = work->home.yaw_deg - ceil(below_deg / step_deg) * step_deg;
    shares->yaw_count = (size_t)(ceil(below_deg / step_deg) + 1 + ceil(above_deg / step_deg));
}

static rc_facet_set facets_of(const rc_capture_work *work, size_t cell)
{
    const rc_footprint *footprint = &work->facet_footprints[cell];
    return (rc_facet_set){footprint->pixels, footprint->weights, footprint->count};
}

static void add_surface_change(rc_shares *shares, const rc_capture_work *work, const rc_reading *reading)
{
    for (size_t knot = 0; knot < shares->yaw_count; knot++) {
        if (rc_shares_yaw(shares, knot) == work->home.yaw_deg && reading->switches.cone == RC_CONE_FULL)
            continue;
        rc_lighting lighting;
        rc_capture_lighting(&lighting, work, reading, rc_shares_yaw(shares, knot), work->facet_px);
        for (size_t cell = 0; cell < shares->cell_count; cell++)
            rc_surface_change(rc_shares_at(shares, cell, knot), &work->surface, facets_of(work, cell),
                              &lighting);
    }
}

/* The mesh's change from the Studio's own lighting, scaled to the solos' albedo and by how much of each light
 * the solos show. */
static rc_status add_mesh_change(rc_shares *shares, const rc_capture_work *work, const rc_reading *reading,
                                 const float *solos, rc_arena *scratch, rc_error *err)
{
    const size_t size = 3 * shares->light_count;
    rc_shares home = {shares->cell_count, shares->light_count, .yaw_count = 1,
                      .first_yaw_deg = work->home.yaw_deg};
    RC_TRY(rc_shares_allocate(&home, scratch, err));
    RC_TRY(rc_capture_draw_shares(&home, work, &(rc_reading){0}, err));
    RC_TRY(rc_capture_draw_shares(shares, work, reading, err));
    for (size_t cell = 0; cell < shares->cell_count; cell++) {
        const float *measured = solos + cell * size, *drawn = rc_shares_at(&home, cell, 0);
        float measured_sum[3] = {0}, drawn_sum[3] = {1e-9F, 1e-9F, 1e-9F};
        for (size_t i = 0; i < size; i++) {
            measured_sum[i % 3] += measured[i];
            drawn_sum[i % 3] += drawn[i];
        }
        for (size_t i = 0; i < size; i++) {
            const float albedo = fminf(measured_sum[i % 3] / drawn_sum[i % 3], 10),
                        faint = 0.05F * drawn_sum[i % 3];
            const float scale = (measured[i] + faint * albedo) / (drawn[i] + faint);
            for (size_t knot = 0; knot < shares->yaw_count; knot++)
                rc_shares_at(shares, cell, knot)[i] =
                    scale * (rc_shares_at(shares, cell, knot)[i] - drawn[i]);
        }
    }
    return RC_OK;
}

/* A dim solo is coarsely quantised. Away from its yaw, the stand-in is most wrong where a cast shadow moves.
 */
static void weigh_doubts(float *doubt, float *drift, const rc_capture_work *work, const float *solos)
{
    const rc_surface *surface = &work->surface;
    rc_lighting lighting;
    rc_capture_lighting(&lighting, work, &(rc_reading){0}, work->home.yaw_deg, 1);
    for (size_t cell = 0; cell < work->cell_count; cell++) {
        const rc_facet_set where = facets_of(work, cell);
        for (size_t l = 0; l < surface->light_count; l++) {
            double unshadowed = 0, shadowed = 0;
            for (size_t i = 0; i < where.count; i++) {
                const size_t at = where.facets[i] * surface->light_count + l;
                unshadowed += where.weights[i] * surface->lux[at] * surface->shading[at];
                shadowed += where.weights[i] *
                            rc_max(surface->lux[at] * surface->shading[at] - surface->measured[at], 0);
            }
            const size_t at = cell * surface->light_count + l;
            const double seen = solos[3 * at + 1],
                         lit = lighting.lights[l].casts ? seen : rc_max(seen, unshadowed);
            doubt[at] = (float)(0.005 * seen + rc_min(0.3 * lit, 0.002));
            drift[at] = (float)(0.03 * lit +
                                (lighting.lights[l].casts
                                     ? KNOB("DR", 0.05) * seen + KNOB("DS", 0.5) * rc_min(shadowed, 3 * seen)
                                     : 0));
        }
    }
}

static rc_status measure_anchor(rc_anchor *out, const rc_capture_work *work, const rc_yaw_frames *frames,
                                rc_arena *scratch, rc_error *err)
{
    float *light;
    const bool has_solos = frames->solos && frames != &work->home;
    RC_TRY(measure_planes(&light, scratch, work, has_solos ? frames->solos : &frames->all,
                          has_solos ? work->surface.light_count : 1, err));
    *out = (rc_anchor){frames->yaw_deg, has_solos, light};
    return RC_OK;
}

/* The trial frames show the Studio's own reading of the cones; of the other, there is at most one frame. */
static rc_status anchor_to_frames(rc_shares *shares, const rc_capture_work *work, const rc_reading *reading,
                                  const float *solos, rc_arena *scratch, rc_error *err)
{
    rc_anchor *anchors;
    float *doubt, *drift;
    RC_ALLOC(anchors, scratch, work->other_count + 1, err);
    RC_ALLOC(doubt, scratch, work->cell_count * shares->light_count, err);
    RC_ALLOC(drift, scratch, work->cell_count * shares->light_count, err);
    weigh_doubts(doubt, drift, work, solos);
    rc_anchoring anchoring = {anchors, 0,    work->home.yaw_deg, work->capture->rendered_with.gains,
                              doubt,   drift};
    if (reading->switches.cone == RC_CONE_HALF) {
        const size_t home =
            (size_t)lround((work->home.yaw_deg - shares->first_yaw_deg) / shares->yaw_step_deg);
        for (size_t i = 0; i < work->cell_count * shares->light_count; i++)
            doubt[i] += 0.3F * fabsf(rc_shares_at(shares, i / shares->light_count,
                                                  home)[i % shares->light_count * 3 + 1] -
                                     solos[3 * i + 1]);
        RC_TRY(measure_anchor(&anchors[anchoring.anchor_count++], work,
                              &(rc_yaw_frames){work->home.yaw_deg, .all = work->half_cone}, scratch, err));
        return rc_shares_anchor(shares, &anchoring, err);
    }
    size_t below = 0;
    while (below < work->other_count && work->others[below].yaw_deg < work->home.yaw_deg)
        below++;
    for (size_t a = 0; a <= work->other_count; a++)
        RC_TRY(measure_anchor(&anchors[anchoring.anchor_count++], work,
                              a == below ? &work->home : &work->others[a - (a > below)], scratch, err));
    return rc_shares_anchor(shares, &anchoring, err);
}

static rc_status shares_from_solos(rc_shares *shares, const rc_capture_work *work, const rc_reading *reading,
                                   rc_arena *scratch, rc_error *err)
{
    float *solos;
    RC_TRY(measure_planes(&solos, scratch, work, work->home.solos, shares->light_count, err));
    const bool turning = !work->job->params->shares_only;
    if (turning && work->job->mesh_path)
        RC_TRY(add_mesh_change(shares, work, reading, solos, scratch, err));
    else if (turning)
        add_surface_change(shares, work, reading);
    const size_t size = 3 * shares->light_count;
    for (size_t cell = 0; cell < shares->cell_count; cell++)
        for (size_t knot = 0; knot < shares->yaw_count; knot++) {
            float *values = rc_shares_at(shares, cell, knot);
            for (size_t i = 0; i < size; i++)
                values[i] = (float)rc_max(values[i] + solos[cell * size + i], 0);
        }
    const bool has_frames = reading->switches.cone == RC_CONE_HALF ? work->half_cone.values != NULL : true;
    const bool as_studio_draws =
        reading->casters == RC_CASTERS_STUDIO && reading->quality == RC_QUALITY_FAITHFUL;
    return turning && has_frames && as_studio_draws
               ? anchor_to_frames(shares, work, reading, solos, scratch, err)
               : RC_OK;
}

/* The parallax says that the game sees the face from another angle, and highlights move with the eye. */
static void add_view_change(rc_shares *shares, const rc_capture_work *work, const rc_reading *reading)
{
    rc_lighting from, to;
    rc_capture_lighting(&from, work, reading, work->home.yaw_deg, work->facet_px);
    to = from;
    const rc_vec2 parallax = work->game.warp.parallax;
    const rc_vec3 step =
        rc_vec3_add(rc_vec3_scale(from.camera.right, -parallax.x), rc_vec3_scale(from.camera.up, parallax.y));
    to.camera.eye_m = rc_vec3_add(
        from.camera.eye_m,
        rc_vec3_scale(step, KNOB("VIEW", 1) * rc_vec3_length(rc_vec3_sub(from.camera.eye_m, from.focus_m))));
    for (size_t cell = 0; cell < shares->cell_count; cell++) {
        float before[3 * RC_MAX_LIGHTS], after[3 * RC_MAX_LIGHTS];
        rc_surface_change(before, &work->surface, facets_of(work, cell), &from);
        rc_surface_change(after, &work->surface, facets_of(work, cell), &to);
        for (size_t knot = 0; knot < shares->yaw_count; knot++) {
            float *values = rc_shares_at(shares, cell, knot);
            for (size_t i = 0; i < 3 * shares->light_count; i++)
                values[i] = (float)rc_clamp(values[i] + after[i] - before[i], values[i] / 2, values[i] * 2);
        }
    }
}

/* The ambient's share and the specular fraction both come from the surface. */
static void add_surface_terms(rc_evidence *out, const rc_capture_work *work)
{
    const rc_surface *surface = &work->surface;
    for (size_t cell = 0; cell < work->cell_count; cell++) {
        const rc_facet_set where = facets_of(work, cell);
        double albedo[3] = {0}, gloss = 0, green = 1e-9;
        for (size_t i = 0; i < where.count; i++) {
            for (int c = 0; c < 3; c++)
                albedo[c] += where.weights[i] * surface->facets[where.facets[i]].albedo[c];
            for (size_t l = 0, at = where.facets[i] * surface->light_count; l < surface->light_count;
                 l++, at++) {
                gloss += surface->shading[at] > 0 ? where.weights[i] * surface->measured[at] *
                                                        surface->gloss[at] / surface->shading[at]
                                                  : 0;
                green += where.weights[i] * surface->measured[at];
            }
        }
        for (size_t c = 0; c < 3; c++) {
            out->cells[cell].gloss[c] =
                gloss / (gloss + (green - gloss) * (albedo[c] + 1e-6) / (albedo[1] + 1e-6));
            for (size_t knot = 0; knot < out->shares.yaw_count; knot++)
                rc_shares_at(&out->shares, cell, knot)[3 * surface->light_count + c] =
                    (float)(albedo[c] + AMBIENT_GLOSS);
        }
    }
}

/* The other intensity form is an exact factor for each light. */
static void scale_intensity(rc_shares *shares, const rc_capture_work *work, const rc_reading *drawn,
                            const rc_reading *wanted)
{
    rc_lighting from, to;
    rc_capture_lighting(&from, work, drawn, 0, 1);
    rc_capture_lighting(&to, work, wanted, 0, 1);
    for (size_t row = 0; row < shares->cell_count * shares->yaw_count; row++)
        for (size_t i = 0; i < 3 * shares->light_count; i++)
            if (from.lights[i / 3].candela > 0)
                shares->linear[row * rc_shares_stride(shares) + i] *=
                    (float)(to.lights[i / 3].candela / from.lights[i / 3].candela);
}

static void describe_turn(rc_evidence *out, const rc_capture_work *work)
{
    const rc_capture *capture = work->capture;

    const double usual_deg = work->turn_deg == 0 ? IDLE_95_DEG : TURN_95_DEG;
    out->turn_deg = work->turn_deg;
    out->turn_sd_deg =
        (isnan(capture->turn_uncertainty_deg) ? usual_deg : capture->turn_uncertainty_deg) / 1.96;
    out->measured_from_deg = out->measured_to_deg = work->home.yaw_deg;
    if (work->other_count > 0) {
        out->measured_from_deg = rc_min(work->home.yaw_deg, work->others[0].yaw_deg);
        out->measured_to_deg = rc_max(work->home.yaw_deg, work->others[work->other_count - 1].yaw_deg);
    }
    if (work->job->mesh_path) {
        out->measured_from_deg = -INFINITY;
        out->measured_to_deg = INFINITY;
    }
}

static rc_status measure(rc_evidence *out, const rc_capture_work *work, size_t index,
                         const rc_evidence *studio, rc_arena *scratch, rc_error *err)
{
    const rc_survey_job *job = work->job;
    const rc_reading reading = index > 0 ? job->params->rivals[index - 1] : (rc_reading){0};
    rc_reading drawn = reading;
    drawn.switches.intensity = RC_INTENSITY_ISOTROPIC;
    const bool redrawn = drawn.casters != RC_CASTERS_STUDIO || drawn.quality != RC_QUALITY_FAITHFUL;
    if (!job->mesh_path && (redrawn || (drawn.switches.cone == RC_CONE_HALF && !work->half_cone.values)))
        return RC_OK;

    RC_ALLOC(out->cells, &job->survey->arena, work->cell_count, err);
    memcpy(out->cells, work->cells, work->cell_count * sizeof *out->cells);
    RC_TRY(observe(out->cells, work,
                   reading.game_lut ? &work->rival_games[index - 1].warped : &work->game.warped, scratch,
                   err));
    describe_turn(out, work);
    rc_shares *shares = &out->shares;
    *shares = (rc_shares){.cell_count = work->cell_count, .light_count = job->session->rig.light_count};
    choose_knots(shares, work);
    RC_TRY(rc_shares_allocate(shares, &job->survey->arena, err));
    if (index > 0 && !redrawn && drawn.switches.cone == RC_CONE_FULL)
        memcpy(shares->linear, studio->shares.linear,
               shares->cell_count * shares->yaw_count * rc_shares_stride(shares) * sizeof(float));
    else {
        RC_TRY(job->params->mesh ? rc_capture_draw_shares(shares, work, &drawn, err)
                                 : shares_from_solos(shares, work, &drawn, scratch, err));
        if (!job->params->shares_only)
            add_view_change(shares, work, &drawn);
    }
    if (reading.switches.intensity != drawn.switches.intensity)
        scale_intensity(shares, work, &drawn, &reading);
    add_surface_terms(out, work);
    return RC_OK;
}

rc_status rc_capture_measure(rc_evidence *out, const rc_capture_work *work, size_t reading,
                             const rc_evidence *studio, rc_error *err)
{
    rc_arena scratch = {0};
    const rc_status status = measure(out, work, reading, studio, &scratch, err);
    rc_arena_free(&scratch);
    return status;
}
