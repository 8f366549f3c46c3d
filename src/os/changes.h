/* The process's account of the files that it has read, and of the changes to files that it has not yet made.
 * Every output is settled against every input here, and nowhere else. */
#pragma once

#include "os/disk.h"

/* From now on no change is made until rc_changes_settle, so that a run makes all of its changes or none. */
void rc_changes_hold(void);
/* Makes the held changes if `status` is RC_OK and none touches an input; otherwise drops them all. Returns
 * `status`, or why they were dropped. */
rc_status rc_changes_settle(rc_status status, rc_error *err);

/* Protects a file, if rc_file_protect_inputs was called. False when memory runs out. */
bool rc_changes_note_input(rc_entry file);
/* Fails for a protected file, and then rc_changes_settle fails too. */
rc_status rc_changes_spare_input(const char *path, rc_entry file, rc_error *err);

/* A file that is to be replaced or made. `replaced` is what is there now; zeroed if that may be an input. */
typedef struct rc_change rc_change;
/* Creates the empty temporary file, whose name rc_change_temporary gives. */
rc_status rc_change_begin(rc_change **out, const char *path, rc_entry replaced, rc_error *err);
const char *rc_change_temporary(const rc_change *change);
/* Makes or holds the change if `status` is RC_OK, and drops it if not. Either way it is no longer the
 * caller's. */
rc_status rc_change_end(rc_change *change, rc_status status, rc_error *err);

/* Removes a file, or a folder if that is empty by then; at once unless changes are held. */
rc_status rc_changes_remove(const char *path, rc_error *err);
/* Makes a folder at once, and takes it away again if the held changes are dropped. Fails through errno. */
bool rc_changes_make_folder(const char *path);

/* For a process that is about to die, also from a signal handler: removes the temporary files and the folders
 * made for them, and blocks for ever any thread that would make more. */
void rc_changes_abandon(void);

rc_status rc_fail_write(rc_error *err, const char *path, int cause);
