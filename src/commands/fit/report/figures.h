/* What the report draws beyond the fit's record, as JSON. page/report_data.js has its types. */
#pragma once

#include "formats/json/json_writer.h"
#include <rigcal/report.h>

/* Into an object that is open. */
void rc_review_put_figures(rc_json_writer *json, const rc_refit *refit, const rc_review *review);
