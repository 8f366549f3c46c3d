/* The options that say what is lit and how, shared by the commands that draw. */
#pragma once

#include "commands/common/lut_options.h"

#include "commands/common/shot_source.h"

// clang-format off
/* For the rc_shot_source at offset `at`. */
#define RC_RIG_OPTIONS(at)                                                                                   \
    {"calibration", "C", RC_OPTION_TEXT, (at) + offsetof(rc_shot_source, calibration),                       \
     .help = "none (default), shipped (the Studio's of 28 September 2026), or a .json or .ts file"},                                             \
    {"yaw", "DEGREES", RC_OPTION_NUMBER, (at) + offsetof(rc_shot_source, yaw_deg),                           \
     "the rig's absolute yaw, in place of the calibration's", .low = -360, .high = 360},                     \
    {"intensity", NULL, RC_OPTION_CHOICE, (at) + offsetof(rc_shot_source, switches.intensity),               \
     "how lumens become candela (default isotropic)", .choices = rc_intensity_names},                        \
    {"cone", NULL, RC_OPTION_CHOICE, (at) + offsetof(rc_shot_source, switches.cone),                         \
     "whether stored angles are full or half angles (default full)", .choices = rc_cone_names}

#define RC_SCENE_OPTIONS(at)                                                                                 \
    {"mesh", "FILE", RC_OPTION_TEXT, (at) + offsetof(rc_shot_source, mesh),                                  \
     .help = "a .glb, .gltf or .obj file, or the built-in head (default) or street"},                        \
    {"seed", "N", RC_OPTION_INTEGER, (at) + offsetof(rc_shot_source, seed),                                  \
     "varies the built-in head (default 1)", .low = 0, .high = 2e9},                                         \
    {"page", NULL, RC_OPTION_CHOICE, (at) + offsetof(rc_shot_source, page),                                  \
     "the creator's camera (default face, or the setup's own view)", .choices = rc_page_names},              \
    {"orbit", "DEGREES", RC_OPTION_NUMBER, (at) + offsetof(rc_shot_source, orbit_deg),                       \
     "moves the camera toward V's right", .low = -360, .high = 360}

#define RC_PICTURE_OPTIONS(at)                                                                               \
    {"lut", "LUT", RC_OPTION_TEXT, (at) + offsetof(rc_shot_source, lut),                                     \
     .help = "the grade (default neutral, or the setup's own)"},                                             \
    RC_ENCODING_OPTIONS((at) + offsetof(rc_shot_source, encodings)),                                         \
    {"samples", "N", RC_OPTION_INTEGER, (at) + offsetof(rc_shot_source, render.samples),                     \
     "1 (default) or 4 in each pixel", .low = 1, .high = 4}
// clang-format on
