#include "base/parallel.h"

rc_status rc_parallel_for(size_t count, rc_task *task, void *context, rc_error *err)
{
    size_t first_failed = count;
    rc_status status = RC_OK;
#pragma omp parallel for schedule(dynamic) if (count > 1)
    for (size_t index = 0; index < count; index++) {
        size_t failed;
#pragma omp atomic read
        failed = first_failed;
        if (index > failed)
            continue;
        rc_error own;
        const rc_status result = task(context, index, &own);
        if (result == RC_OK)
            continue;
#pragma omp critical(rc_parallel_failure)
        if (index < first_failed) {
#pragma omp atomic write
            first_failed = index;
            status = rc_fail(err, result, "%s", own.message);
        }
    }
    return status;
}

void rc_progress_report(rc_progress progress, const char *what, size_t done, size_t total)
{
    if (!progress.report)
        return;
#pragma omp critical(rc_progress)
    progress.report(what, done, total);
}
