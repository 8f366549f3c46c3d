/* The rows of `rigcal find`. */
#pragma once

#include "commands/find/find.h"
#include "output/rows.h"

enum { RC_FIND_COLUMN_COUNT = RC_FACE_LANDMARK_COUNT + 4 };

void rc_find_columns(rc_column columns[RC_FIND_COLUMN_COUNT]);
void rc_find_add_row(rc_rows *rows, const rc_searched_frame *frame);
