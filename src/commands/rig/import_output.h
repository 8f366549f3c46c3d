/* What an import made of a sector's lights. */
#pragma once

#include "formats/json/sector_file.h"
#include "output/rows.h"

/* `rig_path` is where the rig was written. The caller checks the stream. */
void rc_sector_report_write(const rc_sink *sink, const rc_sector *sector, const char *rig_path);
