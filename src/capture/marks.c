#include "capture/marks.h"

#include <stdio.h>

size_t rc_landmarks_on_a_face(const rc_landmarks *landmarks)
{
    size_t count = 0;
    for (int i = 0; i < RC_FACE_LANDMARK_COUNT; i++)
        count += rc_landmarks_find(landmarks, rc_face_landmark_names[i]) != NULL;
    return count;
}

bool rc_landmarks_place_a_face(const rc_landmarks *landmarks)
{
    return rc_landmarks_on_a_face(landmarks) >= 3;
}

rc_status rc_landmarks_complete(rc_landmarks *all, rc_arena *arena, const rc_found_face *face,
                                const char *path, rc_error *err)
{
    if (face->found != RC_FOUND_SURE)
        return rc_fail(err, RC_ERR_DATA, "%s: %s; if V is there, mark her face with \"rigcal pick\"", path,
                       face->found == RC_FOUND_UNSURE ? "V's face cannot be made out for certain"
                                                      : "no face was found");
    const rc_landmarks given = *all;
    RC_ALLOC(all->items, arena, given.count + RC_FACE_LANDMARK_COUNT, err);
    for (size_t i = 0; i < given.count; i++)
        all->items[i] = given.items[i];
    for (int i = 0; i < RC_FACE_LANDMARK_COUNT; i++)
        if (!rc_landmarks_find(&given, rc_face_landmark_names[i])) {
            rc_landmark *added = &all->items[all->count++];
            snprintf(added->name, sizeof added->name, "%s", rc_face_landmark_names[i]);
            added->at = face->landmarks_px[i];
        }
    return RC_OK;
}
