/* The semaphores that OpenMP's barriers are made of. MinGW's are kernel objects, so each team costs several
 * system calls, and under Wine as many trips to its server. These keep their count in place, and enter the
 * kernel only to sleep. The link's --wrap options (scripts/make/windows.mk) send OpenMP here. */
#include "os/windows/win32.h"
#include <errno.h>
#include <semaphore.h>

_Static_assert(sizeof(sem_t) >= sizeof(LONG), "a semaphore has room for its count");

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker chooses the names
int __wrap_sem_init(LONG *count, int shared, unsigned value), __wrap_sem_destroy(const LONG *count),
    __wrap_sem_getvalue(const LONG *count, int *out), __wrap_sem_post(LONG *count),
    __wrap_sem_trywait(volatile LONG *count), __wrap_sem_wait(LONG *count);

int __wrap_sem_init(LONG *count, int shared, unsigned value)
{
    (void)shared;
    *count = (LONG)value;
    return 0;
}

int __wrap_sem_destroy(const LONG *count)
{
    (void)count;
    return 0;
}

int __wrap_sem_getvalue(const LONG *count, int *out)
{
    *out = *count;
    return 0;
}

int __wrap_sem_post(LONG *count)
{
    InterlockedIncrement(count);
    WakeByAddressSingle(count);
    return 0;
}

int __wrap_sem_trywait(volatile LONG *count)
{
    for (LONG seen; (seen = *count) > 0;)
        if (InterlockedCompareExchange(count, seen - 1, seen) == seen)
            return 0;
    errno = EAGAIN;
    return -1;
}

int __wrap_sem_wait(LONG *count)
{
    while (__wrap_sem_trywait(count) != 0)
        WaitOnAddress(count, &(LONG){0}, sizeof *count, INFINITE);
    return 0;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
