#include "capture/likeness.h"

#include "fit/assumptions.h"

rc_status rc_face_copy(rc_face *out, rc_arena *arena, const rc_face *face, rc_error *err)
{
    *out = *face;
    if (face->albedo_known)
        return RC_OK;
    RC_TRY(rc_maps_create(out->normal, 3, arena, face->count, err));
    RC_TRY(rc_maps_create(out->albedo, 3, arena, face->count, err));
    for (int c = 0; c < 3; c++) {
        memcpy(out->normal[c], face->normal[c], face->count * sizeof(float));
        memcpy(out->albedo[c], face->albedo[c], face->count * sizeof(float));
    }
    return RC_OK;
}

static rc_status match_albedo(const rc_guess_problem *seen, const rc_calibration *calibration,
                              rc_arena *arena, rc_error *err)
{
    const rc_face *face = seen->face;
    const rc_span span = rc_face_span_of(face, face->skin, 0, 2);
    rc_relit relit;
    float *take;
    RC_TRY(rc_relit_create(&relit, arena, face, err));
    RC_TRY(rc_maps_create(&take, 1, arena, face->count, err));
    rc_face_lighting lighting;
    rc_stance_lighting(&lighting, seen->stance, seen->rig, calibration, (rc_switches){0});
    rc_relight(&relit, face, &lighting, ~(rc_light_set)0, span);
    for (size_t i = span.first; i < span.end; i++)
        take[i] = face->skin[i] != 0 && face->middle[i] > RC_MIDDLE &&
                  seen->view->facing[i] > RC_LEAST_FACING && rc_span_holds(span, i);
    for (int c = 0; c < 3; c++) {
        const double light = rc_face_typical(face, seen->view->light[c], take).median / seen->start->exposure;
        const double albedo = rc_max(light - rc_face_typical(face, relit.gloss[c], take).median, light / 4) /
                              (rc_face_typical(face, relit.diffuse[c], take).median + 1e-6);
        for (size_t i = 0; i < face->count; i++)
            face->albedo[c][i] = face->present[i] * (float)rc_max(albedo, 1e-3);
    }
    return RC_OK;
}

rc_status rc_face_match_albedo(const rc_guess_problem *seen, const rc_calibration *lighting, rc_error *err)
{
    rc_arena arena = {0};
    const rc_status status = match_albedo(seen, lighting, &arena, err);
    rc_arena_free(&arena);
    return status;
}

static rc_vec3 surface_normal(float *const position_m[3], size_t point, size_t row)
{
    return rc_vec3_unit(
        rc_vec3_cross(rc_vec3_sub(rc_vec3_at(position_m, point + row), rc_vec3_at(position_m, point - row)),
                      rc_vec3_sub(rc_vec3_at(position_m, point + 1), rc_vec3_at(position_m, point - 1))));
}

void rc_face_bend_normals(const rc_face *copy, const rc_bent_face *bent)
{
    const rc_face *face = bent->face;
    const size_t row = (size_t)face->camera.width;
    const float *on = face->present;
    for (size_t i = row; i + row < rc_face_points(face); i++)
        if (face->middle[i] > 0 && on[i - 1] * on[i + 1] * on[i - row] * on[i + row] != 0)
            rc_vec3_put(copy->normal, i,
                        rc_vec3_unit(rc_vec3_add(rc_vec3_at(face->normal, i),
                                                 rc_vec3_sub(surface_normal(bent->position_m, i, row),
                                                             surface_normal(face->position_m, i, row)))));
}
