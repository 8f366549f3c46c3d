/* The rows and the overlay of `rigcal patches`. */
#pragma once

#include "commands/patches/patches.h"
#include "output/rows.h"

enum { RC_PATCH_COLUMN_COUNT = 21 };

/* Every format but the table has all the columns, so that the output of any two runs concatenates. */
void rc_patches_columns(rc_column columns[RC_PATCH_COLUMN_COUNT], const rc_patches_params *params);
void rc_patches_add_rows(rc_rows *rows, const rc_measured_frame *frame);

/* Saves the picture as a PNG with its boxes drawn and named. Those that are lost, hidden or on hair are red.
 */
rc_status rc_patches_save_overlay(const char *path, const rc_measured_frame *frame, const rc_frame *pixels,
                                  rc_error *err);
