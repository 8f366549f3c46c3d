/* A frame's landmarks: those that the user gave, or else those that the finder sees. */
#pragma once

#include "measure/regions.h"
#include <rigcal/find.h>

/* They hold three of the five of rc_face_landmark, and so need no search. */
bool rc_landmarks_place_a_face(const rc_landmarks *landmarks);
/* How many of the standard five are there. */
size_t rc_landmarks_on_a_face(const rc_landmarks *landmarks);

/* Adds the finder's landmarks in the frame at `path` to those given. A face that it doubts is an error. */
rc_status rc_landmarks_complete(rc_landmarks *marks, rc_arena *arena, const rc_found_face *face,
                                const char *path, rc_error *err);
