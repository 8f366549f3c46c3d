/* Work that can fail, spread over the OpenMP threads. */
#pragma once

#include <rigcal/error.h>
#include <stddef.h>

typedef rc_status rc_task(void *context, size_t index, rc_error *err);

/* Runs task(context, 0 .. count). Reports the failure with the lowest index, so the message does not
 * depend on timing; tasks after a failed one may be skipped. */
rc_status rc_parallel_for(size_t count, rc_task *task, void *context, rc_error *err);

void rc_progress_report(rc_progress progress, const char *what, size_t done, size_t total);
