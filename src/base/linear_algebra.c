#include "base/linear_algebra.h"

#include <gsl/gsl_cblas.h>
#include <gsl/gsl_errno.h>
#include <stdbool.h>
#include <stdlib.h>

enum { BUFFER_BYTES = 129 << 20 }; /* OpenBLAS's BUFFER_SIZE on x86-64, and its guard page */

/* Runs before main, so a handler that the program sets is the one that stays. */
__attribute__((constructor)) static void return_gsl_errors(void)
{
    gsl_error_handler_t *const earlier = gsl_set_error_handler_off();
    if (earlier)
        gsl_set_error_handler(earlier);
}

rc_status rc_linear_algebra_prepare(rc_error *err)
{
    static _Thread_local bool prepared;
    if (prepared)
        return RC_OK;
    void *volatile room = malloc(BUFFER_BYTES); /* volatile, or the compiler assumes that it succeeds */
    if (!room)
        return rc_fail_memory(err);
    free(room);
    double matrix = 1, vector = 1;
    cblas_dtrsv(CblasRowMajor, CblasLower, CblasNoTrans, CblasNonUnit, 1, &matrix, 1, &vector, 1);
    prepared = true;
    return RC_OK;
}
