/* The game's light and the shares of each cell, at each yaw. */
#include "capture/capture.h"

#include <string.h>

/* Knots reach this far to either side of the solos' yaw, and a step past any frame up to twice as far. */
static const double REACH_DEG = 30;
/* A stated turn is good to 5 degrees at 95 %. An unturned V is in the default pose, which only the idle
 * disturbs. */
static const double TURN_95_DEG = 5, IDLE_95_DEG = 1.4;
/* Solos drawn as rendered_with says have a mismatch of about 0.02. The normals absorb some of a wrong gain,
 * which is this much larger. */
static const double USUAL_MISMATCH = 0.07, GAIN_PER_MISMATCH = 3;
/* The split-sum term F0 A + B, for skin seen from the front. */
static const double AMBIENT_GLOSS = 0.035;

rc_status rc_capture_means(float **out, rc_arena *arena, const rc_capture_work *work, const rc_image *planes,
                           size_t count, rc_error *err)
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
    RC_TRY(rc_capture_means(&seen, scratch, work, game, 1, err));
    if (work->before.warped.values) {
        RC_TRY(rc_capture_means(&before, scratch, work, &work->before.warped, 1, err));
        RC_TRY(rc_capture_means(&all, scratch, work, &work->home.all, 1, err));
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

/* Fills `change`, which has the knots of the shares, with the surface's account of each; from an eye moved by
 * `parallax`. */
static void turn_surface(rc_shares *change, const rc_capture_work *work, const rc_reading *reading,
                         rc_vec2 parallax)
{
    for (size_t knot = 0; knot < change->yaw_count; knot++) {
        rc_lighting lighting;
        rc_capture_lighting(&lighting, work, reading, rc_shares_yaw(change, knot), work->facet_px);
        rc_camera *camera = &lighting.camera;
        const rc_vec3 step =
            rc_vec3_add(rc_vec3_scale(camera->right, -parallax.x), rc_vec3_scale(camera->up, parallax.y));
        camera->eye_m = rc_vec3_add(
            camera->eye_m, rc_vec3_scale(step, rc_vec3_length(rc_vec3_sub(camera->eye_m, lighting.focus_m))));
        for (size_t cell = 0; cell < change->cell_count; cell++)
            rc_surface_change(rc_shares_at(change, cell, knot), &work->surface, rc_capture_facets(work, cell),
                              &lighting);
    }
}

/* The parallax says that the game sees the face from another angle, and highlights move with the eye. Each
 * share changes in the proportion that the surface gives. */
static void add_view_change(rc_evidence *out, const rc_capture_work *work, const float *solos,
                            const rc_shares *turned, const rc_shares *viewed)
{
    const size_t size = 3 * turned->light_count, home = rc_shares_knot(turned, work->home.yaw_deg);
    for (size_t cell = 0; cell < turned->cell_count; cell++)
        for (size_t knot = 0; knot < turned->yaw_count; knot++) {
            const float *before = rc_shares_at(turned, cell, knot), *after = rc_shares_at(viewed, cell, knot);
            float *values = rc_shares_at(&out->shares, cell, knot);
            double moved[3] = {0}, light[3] = {1e-9, 1e-9, 1e-9};
            for (size_t i = 0; i < size; i++) {
                const double modelled =
                    rc_max(solos[cell * size + i] + before[i], 0) + 0.1 * values[i] + 1e-9;
                const double change = values[i] * rc_clamp((after[i] - before[i]) / modelled, -0.5, 1);
                values[i] += (float)change;
                moved[i % 3] += work->capture->rendered_with.gains[i / 3] * change;
                light[i % 3] += work->capture->rendered_with.gains[i / 3] * values[i];
            }
            for (int c = 0; c < 3 && knot == home; c++)
                out->cells[cell].view[c] = moved[c] / light[c];
        }
}

static void add_ambient(rc_shares *shares, const rc_capture_work *work)
{
    for (size_t cell = 0; cell < shares->cell_count; cell++) {
        double albedo[3];
        rc_surface_albedo(albedo, &work->surface, rc_capture_facets(work, cell));
        for (size_t knot = 0; knot < shares->yaw_count; knot++)
            for (size_t c = 0; c < 3; c++)
                rc_shares_at(shares, cell, knot)[3 * shares->light_count + c] =
                    (float)(albedo[c] + AMBIENT_GLOSS);
    }
}

static rc_status find_shares(rc_evidence *out, const rc_capture_work *work, const rc_reading *reading,
                             rc_arena *scratch, rc_error *err)
{
    rc_shares *shares = &out->shares, turned = *shares, viewed = *shares;
    float *solos;
    RC_TRY(rc_capture_means(&solos, scratch, work, work->home.solos, shares->light_count, err));
    if (work->job->params->shares_only) {
        for (size_t cell = 0; cell < shares->cell_count; cell++)
            memcpy(rc_shares_at(shares, cell, 0), solos + cell * 3 * shares->light_count,
                   3 * shares->light_count * sizeof *solos);
        return RC_OK;
    }
    RC_TRY(rc_shares_allocate(&turned, scratch, err));
    RC_TRY(rc_shares_allocate(&viewed, scratch, err));
    turn_surface(&turned, work, reading, (rc_vec2){0});
    turn_surface(&viewed, work, reading, work->game.warp.parallax);
    RC_TRY(work->job->params->mesh
               ? rc_capture_draw_shares(shares, work, reading, err)
               : rc_capture_solo_shares(shares, work, reading, solos, &turned, scratch, err));
    add_view_change(out, work, solos, &turned, &viewed);
    add_ambient(shares, work);
    return RC_OK;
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
    memcpy(out->cells, index > 0 ? studio->cells : work->cells, work->cell_count * sizeof *out->cells);
    RC_TRY(observe(out->cells, work,
                   reading.game_lut ? &work->rival_games[index - 1].warped : &work->game.warped, scratch,
                   err));
    describe_turn(out, work);
    out->share_sd =
        work->survey->solo_mismatch > USUAL_MISMATCH ? GAIN_PER_MISMATCH * work->survey->solo_mismatch : 0;
    rc_shares *shares = &out->shares;
    *shares = (rc_shares){.cell_count = work->cell_count, .light_count = job->session->rig.light_count};
    choose_knots(shares, work);
    RC_TRY(rc_shares_allocate(shares, &job->survey->arena, err));
    if (index > 0 && !redrawn && drawn.switches.cone == RC_CONE_FULL)
        memcpy(shares->linear, studio->shares.linear,
               shares->cell_count * shares->yaw_count * rc_shares_stride(shares) * sizeof(float));
    else
        RC_TRY(find_shares(out, work, &drawn, scratch, err));
    if (reading.switches.intensity != drawn.switches.intensity)
        scale_intensity(shares, work, &drawn, &reading);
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
