/* How wrong a network was on a lesson, and how each weight would mend it. */
#pragma once

#include "lesson.h"

/* Sums over the lessons, for the progress line. */
typedef struct {
    double lessons, faces, landmark_error, turn_error_deg, face_loss;
} rc_score;

/* Writes the loss's slope by each of the votes into `slopes`, which has their shape. */
void rc_votes_judge(rc_image *slopes, rc_score *score, const rc_image *votes, const rc_net_design *design,
                    const rc_lesson *lesson);

/* Carries the last of `slopes` back through the layers, and adds to `gradient`. `transposed` holds each row
 * of each layer's taps as [channels][3][inputs]. */
void rc_net_add_gradient(rc_net *gradient, rc_net_maps *slopes, const rc_net_maps *maps,
                         const rc_net *transposed);
void rc_net_transpose(rc_net *transposed, const rc_net *net);
