/* Files compiled into the library: the rigs, the patch templates and the sources of the HTML pages. */
#pragma once

#include <stddef.h>

typedef struct {
    const char *path; /* in the source tree, such as "rigs/female.json" */
    const char *text; /* size bytes, then a terminator */
    size_t size;
} rc_embedded;

/* Ends with a zeroed entry. Written by scripts/embed.sh. */
extern const rc_embedded rc_embedded_files[];

/* NULL when there is none. Letter case is ignored. */
const rc_embedded *rc_embedded_find(const char *path);
