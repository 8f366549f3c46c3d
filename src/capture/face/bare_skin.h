/* Which of a face's points are bare skin. */
#pragma once

#include "capture/face/face.h"

/* Sets `middle`, and `skin` to the points that lie on the face and clear of its eyes, brows, nostrils and
 * lips. */
void rc_face_outline_skin(rc_face *face);
/* Takes out of `skin` the points whose albedo is not the skin's: hair, brows, piercings and the like. */
rc_status rc_face_sift_skin(rc_face *face, rc_error *err);
