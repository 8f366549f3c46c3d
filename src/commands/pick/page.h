/* The picker: one HTML page that holds its pictures and works offline. */
#pragma once

#include "commands/pick/pick.h"

/* `folder` is the session's, which the page saves into. It is NULL for frames that were given one by one. */
rc_status rc_pick_page_save(const char *path, const rc_pick *pick, const char *folder, rc_error *err);
