/* Regions as a value inside other JSON. */
#pragma once

#include "formats/json/json_writer.h"
#include "measure/regions.h"

void rc_regions_put(rc_json_writer *json, const char *key, const rc_regions *regions);
