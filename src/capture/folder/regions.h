/* Which regions file belongs to which capture. */
#pragma once

#include "capture/folder/inventory.h"

/* Whether someone marked this very picture: in <picture>-regions.json beside it, or in a download of the
 * picker's. */
bool rc_picture_is_marked(const rc_inventory *inventory, const char *picture);
/* Gives each capture that has none its regions_home, and its regions where there are any: <name>-regions.json
 * in the inventory's folder, else its picture's own file, else one beside it that fits its face. A newer
 * download of the picker's outranks any file. */
rc_status rc_regions_attach(rc_session *session, const rc_inventory *inventory, rc_error *err);
