/* Whether the report offers its table for pasting. */
#pragma once

#include "commands/fit/update.h"
#include "formats/json/json_writer.h"

typedef enum {
    RC_OFFER_TABLE,
    RC_OFFER_POOR,
    RC_OFFER_UNEXPECTED, /* the fit misses the table of --expect */
    RC_OFFER_UPDATE /* the Studio's source has values that were not fitted, and that pasting would lose */
} rc_offer;

typedef struct {
    rc_offer offer;
    rc_path source;      /* the Studio's creator-lighting.ts; empty unless the user named a readable one */
    rc_calibration kept; /* what --update leaves in it */
} rc_handout;

rc_handout rc_handout_of(const rc_refit *refit);
/* The key "handout", into an object that is open. */
void rc_handout_put(rc_json_writer *json, const rc_handout *handout, const rc_refit *refit);
