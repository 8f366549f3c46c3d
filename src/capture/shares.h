/* Each light's part of a named box. */
#pragma once

#include "capture/survey.h"

/* Fills linear[light], per unit gain and exposure, under the Studio's own yaw: as the solos show it, at the
 * least that the grade allows, or without solos as the face gives it. */
void rc_region_light(rc_linear_rgb *linear, const rc_survey *survey, const rc_evidence *evidence,
                     size_t capture, size_t region);

/* Fills shares[light] with each one's part of the luminance under `gains`; all zero when there is none. */
void rc_light_shares(double *shares, const rc_linear_rgb *linear, const double *gains, size_t light_count);
