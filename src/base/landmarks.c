#include <rigcal/find.h>

const char *const rc_face_landmark_names[] = {"eye_right", "eye_left", "nose_tip", "mouth", "chin", NULL};
