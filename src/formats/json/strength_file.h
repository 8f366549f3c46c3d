/* The table of shadow strengths: one number for each prelit scene (docs/setups.md). */
#pragma once

#include <rigcal/error.h>

/* NaN for a scene that the table lacks. With `path` NULL, the built-in table. */
rc_status rc_strength_look_up(double *out, const char *path, const char *scene, rc_error *err);
/* Sets one scene and keeps the others. The file is made if it does not exist. */
rc_status rc_strength_store(const char *path, const char *scene, double strength, rc_error *err);
