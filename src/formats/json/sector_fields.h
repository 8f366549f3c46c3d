/* The fields of a worldStaticLightNode that change the light on V and have no place in a rig. How the game
 * applies them is not known, so they are refused and not guessed at. */
#pragma once

#include "formats/json/json.h"

/* Adds the field called `name` to the set in *ignored. */
rc_status rc_sector_ignore(unsigned *ignored, const char *name, rc_error *err);
/* Lengthens *list by a line for each field that `node` has away from its default, unless it is ignored.
 * `first` is the node of the rig's first light. */
rc_status rc_sector_list_fields(const char **list, rc_arena *arena, rc_json node, rc_json first,
                                const char *light, unsigned ignored, rc_error *err);
/* It has neither a diffuse nor a specular part. */
bool rc_sector_light_is_dark(rc_json node);
