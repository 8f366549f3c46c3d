#include "capture/face/bare_skin.h"

#include "fit/assumptions.h"

/* Ellipses on the standard face, in millimetres from a landmark: outward, up, and the two half-axes. They
 * leave room for a blink, a smile and makeup. */
static const struct {
    rc_face_landmark about;
    double out, up, wide, tall;
} FEATURES[] = {
    {RC_FACE_EYE_RIGHT, 1, 1, 21, 12},  /* the eye and its lids */
    {RC_FACE_EYE_RIGHT, 3, 17, 29, 10}, /* the brow */
    {RC_FACE_NOSE_TIP, 8, -9, 10, 5},   /* the nostril */
    {RC_FACE_MOUTH, 0, -1, 30, 13},     /* the lips */
};
static const double HAIRLINE_MM = 60, HALF_WIDTH_MM = 68, DEEPEST_MM = 62;

/* 0 at the middle of the face and 1 on its outline, which narrows to the chin. */
static double outwardness(rc_vec3 mm, double chin_mm)
{
    const double middle = (HAIRLINE_MM + chin_mm) / 2;
    const double x = mm.x / HALF_WIDTH_MM, y = (mm.y - middle) / (HAIRLINE_MM - middle);
    return sqrt(x * x + y * y - (y > 0 ? 0.5 * rc_min(x * x, 1) * rc_min(y * y, 1) : 0));
}

static bool on_feature(rc_vec3 mm, const rc_vec3 *landmarks_mm)
{
    for (size_t i = 0; i < RC_COUNT(FEATURES); i++) {
        const rc_vec3 about = landmarks_mm[FEATURES[i].about];
        const double x = (fabs(mm.x) - fabs(about.x) - FEATURES[i].out) / FEATURES[i].wide,
                     y = (mm.y - about.y - FEATURES[i].up) / FEATURES[i].tall;
        if (x * x + y * y < 1)
            return true;
    }
    return false;
}

void rc_face_outline_skin(rc_face *face)
{
    rc_vec3 landmarks_mm[RC_FACE_LANDMARK_COUNT];
    for (int i = 0; i < RC_FACE_LANDMARK_COUNT; i++)
        landmarks_mm[i] = rc_face_local_mm(face, face->landmarks[i].position_m);
    for (size_t i = 0; i < rc_face_points(face); i++) {
        const rc_vec3 mm = rc_face_local_mm(face, rc_vec3_at(face->position_m, i));
        const bool on_head = face->present[i] != 0 && mm.z > -DEEPEST_MM;
        face->middle[i] =
            on_head ? (float)rc_max(1 - outwardness(mm, landmarks_mm[RC_FACE_CHIN].y - 2), 0) : 0;
        face->skin[i] = face->middle[i] > 0 && !on_feature(mm, landmarks_mm);
    }
}

static rc_status sift(rc_face *face, rc_arena *arena, rc_error *err)
{
    float *logs[3], *middle, *odd;
    RC_TRY(rc_maps_create(logs, 3, arena, face->count, err));
    RC_TRY(rc_maps_create(&middle, 1, arena, face->count, err));
    RC_TRY(rc_maps_create(&odd, 1, arena, face->count, err));
    for (size_t i = 0; i < face->count; i++) {
        if (face->skin[i] == 0)
            continue;
        middle[i] = face->middle[i] > RC_MIDDLE;
        const float floor = (float)RC_DARKEST_ALBEDO;
        logs[1][i] = logf(face->albedo[1][i] + floor);
        logs[0][i] = logf(face->albedo[0][i] + floor) - logs[1][i];
        logs[2][i] = logf(face->albedo[2][i] + floor) - logs[1][i];
    }
    for (int c = 0; c < 3; c++) {
        const rc_typical typical = rc_face_typical(face, logs[c], middle);
        const double most = rc_max(RC_ODD_SPREADS * typical.spread, c == 1 ? RC_ODD_LEVEL : RC_ODD_COLOUR);
        for (size_t i = 0; i < face->count; i++)
            odd[i] = odd[i] != 0 || (face->skin[i] != 0 && fabs(logs[c][i] - typical.median) > most);
    }
    /* A mole or a freckle is skin. Hair is a crowd of odd points, and takes its neighbours with it. */
    RC_TRY(rc_face_blur(odd, face, odd, RC_CROWD_MM, err));
    for (size_t i = 0; i < face->count; i++)
        if (odd[i] >= RC_CROWDED)
            face->skin[i] = face->middle[i] = 0;
    return RC_OK;
}

rc_status rc_face_sift_skin(rc_face *face, rc_error *err)
{
    rc_arena arena = {0};
    const rc_status status = sift(face, &arena, err);
    rc_arena_free(&arena);
    return status;
}
