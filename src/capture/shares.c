#include "capture/shares.h"

void rc_region_light(rc_linear_rgb *linear, const rc_survey *survey, const rc_evidence *evidence,
                     size_t capture, size_t region)
{
    const rc_sighting *sighting = &survey->sightings[capture];
    const rc_face_source *source = survey->source_of[capture];
    if (source->origin != RC_FROM_SOLOS) {
        rc_evidence_shares(linear, &evidence[capture], region,
                           sighting->capture->rendered_with.yaw_offset_deg);
        return;
    }
    const rc_footprint *box = &sighting->footprints.items[region];
    for (size_t l = 0; l < survey->session->rig.light_count; l++) {
        const rc_plane *solo = &source->studio.home.solos[l];
        double least[3];
        for (int c = 0; c < 3; c++)
            least[c] =
                rc_max(rc_footprint_mean(box, solo->light[c]) - rc_footprint_mean(box, solo->slack[c]), 0);
        linear[l] = (rc_linear_rgb){least[0], least[1], least[2]};
    }
}

void rc_light_shares(double *shares, const rc_linear_rgb *linear, const double *gains, size_t light_count)
{
    double total = 0;
    for (size_t l = 0; l < light_count; l++) {
        shares[l] = gains[l] * rc_linear_luminance(linear[l]);
        total += shares[l];
    }
    for (size_t l = 0; total > 0 && l < light_count; l++)
        shares[l] /= total;
}
