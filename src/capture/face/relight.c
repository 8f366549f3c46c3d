#include "capture/face/relight.h"

rc_status rc_relit_create(rc_relit *out, rc_arena *arena, const rc_face *face, rc_error *err)
{
    RC_TRY(rc_maps_create(out->diffuse, 3, arena, face->count, err));
    return rc_maps_create(out->gloss, 3, arena, face->count, err);
}

void rc_relight(const rc_relit *out, const rc_face *face, const rc_face_lighting *lighting,
                rc_light_set lights, rc_span span)
{
    RC_LANES_PICK(rc_relight)(out, face, lighting, lights, span);
}

bool rc_relight_terms(float *const terms[RC_TERM_COUNT], const rc_face *face,
                      const rc_face_lighting *lighting, size_t light, rc_span span)
{
    return RC_LANES_PICK(rc_relight_terms)(terms, face, lighting, light, span);
}
