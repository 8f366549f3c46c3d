/* Where a face is in a picture, and how its shape there differs from the face's own. */
#pragma once

#include "capture/face/relight.h"
#include "capture/marks.h"

enum {
    RC_POSE_TURN, /* these three in degrees, against the line of sight */
    RC_POSE_PITCH,
    RC_POSE_ROLL,
    RC_POSE_X, /* of the pivot, in the frame's pixels */
    RC_POSE_Y,
    RC_POSE_LOG_SCALE, /* pixels per metre at the pivot */
    RC_POSE_BEND,      /* millimetres of each way in which the shape may bend */
    RC_BEND_COUNT = 20,
    RC_POSE_COUNT = RC_POSE_BEND + RC_BEND_COUNT,
    RC_POSE_STRIDE = 32 /* of a row of its equations, whose last value is the residual */
};

typedef struct {
    double value[RC_POSE_COUNT];
    double turn_sd_deg, pitch_sd_deg;
    double widening, widening_sd; /* relative: what the picture alone says of the face's width */
    rc_vec3 pivot_m;              /* in the middle of the face */
    double distance_m;
    int width, height; /* of the frame */
} rc_pose;

/* Shows the face's frame as the picture does. It looks straight at the pivot. */
rc_camera rc_pose_camera(const rc_pose *pose);

static inline double rc_pose_px_per_mm(const rc_pose *pose)
{
    return exp(pose->value[RC_POSE_LOG_SCALE]) / 1000;
}

/* What a pose is solved against, besides any pixels. */
typedef struct {
    const rc_face *face; /* only its landmarks, shape and camera's axis are read */
    const rc_landmarks *marks;
    double distance_m; /* NaN: that of the page which the face's size suggests */
    int width, height;
} rc_pose_problem;

/* From the landmarks alone, of which the face and the marks share at least three. */
rc_status rc_pose_solve(rc_pose *out, const rc_pose_problem *problem, rc_error *err);

/* A face with an average adult's landmarks and no points. It borrows `landmarks`. */
rc_face rc_face_standard(rc_mesh_landmark landmarks[RC_FACE_LANDMARK_COUNT], rc_vec3 head_slot_m);

/* One Gauss-Newton step on the landmarks, the priors and `products`, which holds what any pixels say and is
 * changed. Returns how far the face moved, in millimetres; NaN when the equations have no solution. */
double rc_pose_step(rc_pose *pose, const rc_pose_problem *problem,
                    double products[RC_POSE_STRIDE * RC_POSE_STRIDE]);

/* Fills amounts[bend] with how far a millimetre of each moves a point, along rc_bend_direction. */
void rc_bends_at(float amounts[RC_BEND_COUNT], const rc_face *face, rc_vec3 point_m);
/* The first RC_SHAPE_BENDS are in depth. */
double rc_bend_sd_mm(const rc_face *face, int bend);
rc_vec3 rc_bend_direction(const rc_face *face, int bend);
/* Where a landmark of the face appears. */
rc_vec2 rc_pose_landmark_px(const rc_pose *pose, const rc_face *face, size_t landmark);

/* What every row of one step shares. */
typedef struct {
    rc_camera camera;
    rc_vec3 pivot_m, axes[3]; /* each angle turns the face about its axis, in the camera's own frame */
    rc_vec2 bends[RC_BEND_COUNT];
} rc_pose_slopes;

rc_pose_slopes rc_pose_slopes_at(const rc_pose *pose, const rc_face *face);
/* Fills row[0 .. RC_POSE_COUNT) with the change in `along` . (a point's pixel) for each value. */
void rc_pose_row(float *row, const rc_pose_slopes *slopes, rc_vec3 point_m, const float *bend_amounts,
                 rc_vec2 along);
