#include <rigcal/error.h>

#include <gsl/gsl_errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* GSL's default handler aborts where rigcal expects a status. This runs before main, so a handler that the
 * program sets is the one that stays. */
__attribute__((constructor)) static void return_gsl_errors(void)
{
    gsl_error_handler_t *const earlier = gsl_set_error_handler_off();
    if (earlier)
        gsl_set_error_handler(earlier);
}

void rc_error_set(rc_error *err, const char *format, ...)
{
    rc_error formatted; /* an argument may be err's own message */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(formatted.message, sizeof formatted.message, format, arguments);
    va_end(arguments);
    memcpy(err->message, formatted.message, strlen(formatted.message) + 1);
}

void rc_error_prefix(rc_error *err, const char *format, ...)
{
    rc_error context;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context.message, sizeof context.message, format, arguments);
    va_end(arguments);
    rc_error_set(err, "%s: %s", context.message, err->message);
}
