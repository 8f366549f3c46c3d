/* Shares from the Studio's solos: carried to other yaws by the surface or the mesh, then corrected by the
 * frames that were drawn there. */
#include "capture/capture.h"

#include "fit/anchor.h"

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
        const rc_facet_set where = rc_capture_facets(work, cell);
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
                                (lighting.lights[l].casts ? 0.05 * seen + rc_min(shadowed, 3 * seen) : 0));
        }
    }
}

static rc_status measure_anchor(rc_anchor *out, const rc_capture_work *work, const rc_yaw_frames *frames,
                                rc_arena *scratch, rc_error *err)
{
    float *light;
    const bool has_solos = frames->solos && frames != &work->home;
    RC_TRY(rc_capture_means(&light, scratch, work, has_solos ? frames->solos : &frames->all,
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
        const size_t home = rc_shares_knot(shares, work->home.yaw_deg);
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

rc_status rc_capture_solo_shares(rc_shares *shares, const rc_capture_work *work, const rc_reading *reading,
                                 const float *solos, const rc_shares *turned, rc_arena *scratch,
                                 rc_error *err)
{
    if (work->job->mesh_path)
        RC_TRY(add_mesh_change(shares, work, reading, solos, scratch, err));
    const rc_shares *change = work->job->mesh_path ? shares : turned;
    const size_t size = 3 * shares->light_count;
    for (size_t cell = 0; cell < shares->cell_count; cell++)
        for (size_t knot = 0; knot < shares->yaw_count; knot++)
            for (size_t i = 0; i < size; i++)
                rc_shares_at(shares, cell, knot)[i] =
                    (float)rc_max(rc_shares_at(change, cell, knot)[i] + solos[cell * size + i], 0);
    const bool has_frames = reading->switches.cone == RC_CONE_FULL || work->half_cone.values;
    const bool as_studio_draws =
        reading->casters == RC_CASTERS_STUDIO && reading->quality == RC_QUALITY_FAITHFUL;
    return has_frames && as_studio_draws ? anchor_to_frames(shares, work, reading, solos, scratch, err)
                                         : RC_OK;
}
