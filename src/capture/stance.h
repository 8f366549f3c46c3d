/* How V's head stands in the rig, from how it stands in the picture. */
#pragma once

#include "capture/pose.h"
#include <rigcal/session.h>

typedef struct {
    double turn_deg, pitch_deg, roll_deg; /* to her left, raising the chin, and toward her left shoulder */
    double turn_sd_deg, pitch_sd_deg;
    double lift_m, lift_sd_m; /* how much higher than the face the game's head is */
    double distance_m;        /* of the camera from the head slot, if the frame is whole */
    double misplaced_m;       /* how much higher a mesh stands than a whole frame shows her; else 0 */
    bool cropped, turn_contradicted;
    rc_vec3 axes[3]; /* the rig's X, Y and Z in the face's frame */
    rc_vec3 eye_m;   /* in the face's frame */
} rc_stance;

rc_stance rc_stance_from_pose(const rc_pose *pose, const rc_face *face, const rc_capture *capture,
                              rc_vec3 head_slot_m);
/* The same with the head nodded further down. */
rc_stance rc_stance_nodded(const rc_stance *stance, double nod_deg);

/* The rig under a calibration's gains and yaw offset, as the head sees it. */
void rc_stance_lighting(rc_face_lighting *out, const rc_stance *stance, const rc_rig *rig,
                        const rc_calibration *calibration, rc_switches switches);
