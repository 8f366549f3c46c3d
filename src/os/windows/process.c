#include "os/process.h"

#include "os/windows/arguments.h"
#include "os/windows/console.h"
#include "os/windows/win32.h"
#include <omp.h>

rc_status rc_process_start(const char ***words, size_t *count, rc_arena *arena, char **argv, rc_error *err)
{
    (void)argv; /* it is in the system's code page */
    rc_console_start();
    return rc_arguments_read(words, count, arena, err);
}

void rc_process_set_threads(int asked)
{
    if (asked > 0)
        omp_set_num_threads(asked);
}

unsigned rc_process_id(void)
{
    return GetCurrentProcessId();
}
