/* A template as the Template of page/template.js. */
#pragma once

#include "formats/json/json_writer.h"
#include "measure/template.h"

void rc_pick_put_template(rc_json_writer *json, const rc_template *model);
