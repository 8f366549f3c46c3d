/* Making a stand-in face more like the V of one picture. Each function changes maps of a face that has its
 * own.
 */
#pragma once

#include "capture/guess.h"

/* A copy of `face`. Where its albedo or its shape is not V's, the copy has its own albedos or normals. */
rc_status rc_face_copy(rc_face *out, rc_arena *arena, const rc_face *face, rc_error *err);

/* An unknown albedo is whatever gives the picture's light at the old exposure, so that the gloss has its
 * usual place beside it. `seen->face` is the copy. */
rc_status rc_face_match_albedo(const rc_guess_problem *seen, const rc_calibration *lighting, rc_error *err);

/* Turns the copy's normals as the bends have turned the surface of `bent`. */
void rc_face_bend_normals(const rc_face *copy, const rc_bent_face *bent);
