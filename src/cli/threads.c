#include "cli/threads.h"

#include <omp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

extern char **environ;

static char *find_variable(char *const *entries, const char *name)
{
    const size_t length = strlen(name);
    for (; entries && *entries; entries++)
        if (strncmp(*entries, name, length) == 0 && (*entries)[length] == '=')
            return *entries + length + 1;
    return NULL;
}

/* OpenBLAS and libgomp take their settings from the environment as they load, which is before any of our
 * code could call setenv. So the program's own getenv stands in for libc's, and adds to what they see. */
char *getenv(const char *name)
{
    /* Our matrices are small and the cores are OpenMP's. Each OpenBLAS worker would reserve 128 MB and spin
     * for 100 ms, in every command. */
    static char *const fixed[] = {"OPENBLAS_NUM_THREADS=1", NULL};
    /* An idle thread otherwise spins for milliseconds, on a core that another rigcal could use. */
    static char *const defaults[] = {"GOMP_SPINCOUNT=2000", NULL};
    char *value = find_variable(fixed, name);
    if (!value)
        value = find_variable(environ, name);
    if (!value && !find_variable(environ, "OMP_WAIT_POLICY"))
        value = find_variable(defaults, name);
    return value;
}

/* Under `ulimit -v` there must be room for each thread's stack, malloc arena and OpenBLAS buffer: OpenMP
 * exits when it cannot start a thread. */
static int threads_that_fit(int wanted)
{
    const rlim_t thread_bytes = (rlim_t)256 << 20;
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur / thread_bytes > (rlim_t)wanted)
        return wanted;
    const int room = (int)(limit.rlim_cur / thread_bytes) - 1; /* one share is for the libraries */
    return room > 1 ? room : 1;
}

void rc_threads_start(int asked)
{
    /* LLVM's OpenMP, which a clang build uses, starts at its first call. Its threads spin for 200 ms. */
    if (!getenv("OMP_WAIT_POLICY"))
        setenv("KMP_BLOCKTIME", "0", 0);
    omp_set_num_threads(threads_that_fit(asked > 0 ? asked : omp_get_max_threads()));
}
