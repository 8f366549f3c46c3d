/* The face: V's skin as points in the rig's frame, each with a normal, an albedo and what it sees of each
 * light. Solos, a mesh and the built-in head each produce one, and later stages cannot tell which. */
#pragma once

#include "measure/plane.h"
#include <rigcal/find.h>
#include <rigcal/mesh.h>
#include <rigcal/scene.h>

enum { RC_AZIMUTHS = 24 };
#define RC_EYES_AHEAD_M 0.0735 /* of the head slot, on an average V */

/* At one yaw of the rig, what to add to the visibility that the horizons give each light. */
typedef struct {
    double yaw_deg;
    float *lights[RC_MAX_LIGHTS]; /* NULL adds nothing */
} rc_correction;

/* How well the shape is known, which decides how far a picture may bend it. */
typedef enum {
    RC_SHAPE_EXACT,     /* a mesh of this V */
    RC_SHAPE_RECOVERED, /* the outline is hers, and the depth is an estimate */
    RC_SHAPE_GENERIC    /* another person's */
} rc_shape_knowledge;

/* The points are the pixels of `camera`, by rows. Each map has a value for each, and lives in the arena that
 * the face was made in. */
typedef struct {
    rc_camera camera;
    size_t count; /* with the padding */
    double pitch_mm;
    float *position_m[3], *normal[3], *albedo[3];
    float *present; /* 1 where the point is on V, else 0 */
    float *skin;    /* 1 where it is bare skin of the face, else 0 */
    float *middle;  /* 1 in the middle of the face, falling to 0 at its outline and beyond */
    /* Around the camera's axis, the sine of the height at which the face itself hides the sky. */
    float *horizons[RC_AZIMUTHS];
    float *openness; /* 1 on a convex part, less in a hollow */
    double roughness;

    rc_correction *corrections; /* by rising yaw */
    size_t correction_count;

    rc_mesh_landmark *landmarks; /* the five of rc_face_landmark in their order, then any others */
    size_t landmark_count;
    rc_vec3 origin_m; /* between the eyes */
    double size;      /* over that of the standard face */

    rc_shape_knowledge shape;
    double orbit_sd_deg; /* how well the way that it faces is known */
    double slope_sd;     /* of a cell's normal */
    bool smooth_cones;   /* its frames were drawn as rc_lighting_smooth_cones has it */
    bool albedo_known;
    bool height_known; /* it stands where the creator's V does, unlike a mesh in bind pose */
} rc_face;

/* An average adult's landmarks, in millimetres from between the eyes: to her right, up and forward. */
extern const rc_vec3 rc_standard_landmarks_mm[RC_FACE_LANDMARK_COUNT];
/* Where one of them is on an average V in the rig. */
rc_vec3 rc_standard_landmark(rc_face_landmark which, rc_vec3 head_slot_m);
/* The pixels of a camera's picture that a face about these landmarks needs, with the hair above it. */
rc_box rc_face_extent(const rc_camera *camera, const rc_mesh_landmark landmarks[RC_FACE_LANDMARK_COUNT]);
/* The camera whose pixels are those of a grid on its frames. */
rc_camera rc_camera_on_grid(const rc_camera *camera, rc_grid grid);

/* A face with zeroed maps, and room for its landmarks. */
rc_status rc_face_create(rc_face *out, rc_arena *arena, const rc_camera *camera, size_t landmark_count,
                         rc_error *err);
/* Sets `origin_m`, `size` and `pitch_mm` from the landmarks. */
void rc_face_measure(rc_face *face);

static inline size_t rc_face_points(const rc_face *face)
{
    return (size_t)face->camera.width * (size_t)face->camera.height;
}

static inline rc_vec2 rc_face_pixel(const rc_face *face, size_t point)
{
    const size_t width = (size_t)face->camera.width, row = point / width;
    return (rc_vec2){(double)(point % width) + 0.5, (double)row + 0.5};
}

/* A map as a one-channel image, for the filters. */
static inline rc_image rc_face_image(const rc_face *face, float *map)
{
    return (rc_image){face->camera.width, face->camera.height, 1, map};
}

static inline rc_vec3 rc_vec3_at(float *const maps[3], size_t point)
{
    return (rc_vec3){maps[0][point], maps[1][point], maps[2][point]};
}

static inline void rc_vec3_put(float *const maps[3], size_t point, rc_vec3 value)
{
    maps[0][point] = (float)value.x;
    maps[1][point] = (float)value.y;
    maps[2][point] = (float)value.z;
}

/* A place in the frame of rc_standard_landmarks_mm. */
static inline rc_vec3 rc_face_local_mm(const rc_face *face, rc_vec3 point_m)
{
    const rc_vec3 local = rc_vec3_scale(rc_vec3_sub(point_m, face->origin_m), 1000 / face->size);
    return (rc_vec3){local.x, local.y, -local.z};
}

/* Smooths a map by `sigma_mm`. `out` may be `map`. */
rc_status rc_face_blur(float *out, const rc_face *face, const float *map, double sigma_mm, rc_error *err);

/* The median of `values` where `take` is not 0, and their spread about it as a standard deviation. Both are 0
 * when there are none. */
typedef struct {
    double median, spread;
} rc_typical;

rc_typical rc_face_typical(const rc_face *face, const float *values, const float *take);
