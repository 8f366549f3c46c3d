/* Patch templates: regions on a model face, placed on a real one by its landmarks (docs/regions.md). */
#pragma once

#include "measure/regions.h"

/* Places are in the model's own unit, seen from the front: x to the screen's right, y down, z toward the
 * camera. */
typedef struct {
    char name[RC_NAME_SIZE];
    rc_vec3 at;
    double width, height; /* 0 for a landmark */
} rc_template_item;

typedef struct {
    rc_template_item *landmarks, *boxes, *exclusions;
    size_t landmark_count, box_count, exclusion_count;
    rc_vec3 *mask;
    size_t mask_count;
} rc_template;

/* Sets the boxes, mask and exclusions of `regions`, in the arena, from its game landmarks. It follows the
 * face's size, proportions, roll and turn. Refuses landmarks that do not outline the model's face. */
rc_status rc_template_place(rc_regions *regions, rc_arena *arena, const rc_template *model, rc_error *err);
/* Fills hidden[0 .. model->box_count): whether the turn has taken each box behind the nose, or to the face's
 * far outline, where it is seen edge on or not at all. */
rc_status rc_template_find_hidden(bool *hidden, const rc_template *model, const rc_landmarks *landmarks,
                                  rc_error *err);
