/* The spot lights of a WolvenKit .streamingsector.json, as a rig (docs/rigs.md). */
#pragma once

#include <rigcal/arena.h>
#include <rigcal/rig.h>

/* A light that the rig does not hold as the sector has it. */
typedef struct {
    const char *light, *reason;
    bool skipped; /* otherwise it was kept under another name */
} rc_sector_note;

typedef struct {
    rc_rig rig;            /* its lights alone: the caller gives the name and the head slot */
    rc_sector_note *notes; /* in the arena */
    size_t note_count;
    size_t other_count; /* placed nodes that are neither lights nor spawners */
} rc_sector;

typedef struct {
    /* The debug name or the NodeIndex of the spawner at V's feet. It may be NULL where all of the sector's
     * spawners stand in one place. */
    const char *spawner;
    unsigned ignored; /* from rc_sector_ignore: fields that do not stop the import */
} rc_sector_choices;

rc_status rc_sector_load(rc_sector *out, rc_arena *arena, const char *path, rc_sector_choices choices,
                         rc_error *err);
