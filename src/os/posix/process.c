#include "os/process.h"

#include <cblas.h>
#include <omp.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

/* Ends OpenBLAS's workers, as it does itself before a fork. Its serial build has none. */
extern int blas_thread_shutdown_(void) __attribute__((weak));

/* Under `ulimit -v`: the room for the libraries and the first thread, and for each further thread's stack,
 * malloc arena and OpenBLAS buffer. OpenMP exits when it cannot start a thread. */
static const rlim_t FIRST_THREAD_BYTES = (rlim_t)384 << 20, THREAD_BYTES = (rlim_t)256 << 20;

static rlim_t address_space(void)
{
    struct rlimit limit;
    return getrlimit(RLIMIT_AS, &limit) == 0 ? limit.rlim_cur : RLIM_INFINITY;
}

/* OpenBLAS retries for ever when it finds no room for a 128 MB buffer, and the workers that it started as it
 * loaded each want one. So start again without them, and let it take its one buffer before anything else. */
static rc_status start_in_limited_memory(char **argv, rc_error *err)
{
    const char *workers = getenv("OPENBLAS_NUM_THREADS");
    if ((!workers || strcmp(workers, "1") != 0) && setenv("OPENBLAS_NUM_THREADS", "1", 1) == 0)
        execv("/proc/self/exe", argv);
    if (address_space() < FIRST_THREAD_BYTES)
        return rc_fail(err, RC_ERR_MEMORY, "ulimit -v allows too little memory; rigcal needs at least %d MB",
                       (int)(FIRST_THREAD_BYTES >> 20));
    double matrix = 1, vector = 1;
    cblas_dtrsv(CblasRowMajor, CblasLower, CblasNoTrans, CblasNonUnit, 1, &matrix, 1, &vector, 1);
    return RC_OK;
}

rc_status rc_process_start(const char ***words, size_t *count, rc_arena *arena, char **argv, rc_error *err)
{
    (void)arena;
    if (address_space() != RLIM_INFINITY)
        RC_TRY(start_in_limited_memory(argv, err));
    /* Our matrices are small and the cores are OpenMP's. An idle worker would spin for 100 ms. */
    openblas_set_num_threads(1);
    if (blas_thread_shutdown_)
        blas_thread_shutdown_();
    signal(SIGXFSZ, SIG_IGN); /* a file-size limit is then a failed write, which cleans up after itself */
    *words = (const char **)argv + 1;
    for (*count = 0; argv[0] && argv[*count + 1];)
        ++*count;
    return RC_OK;
}

void rc_process_set_threads(int asked)
{
    /* LLVM's OpenMP, which a clang build uses, starts at its first call. Its threads spin for 200 ms. */
    if (!getenv("OMP_WAIT_POLICY"))
        setenv("KMP_BLOCKTIME", "0", 0);
    const rlim_t wanted = (rlim_t)(asked > 0 ? asked : omp_get_max_threads());
    const rlim_t room = 1 + (address_space() - FIRST_THREAD_BYTES) / THREAD_BYTES;
    omp_set_num_threads((int)(wanted < room ? wanted : room));
}

unsigned rc_process_id(void)
{
    return (unsigned)getpid();
}
