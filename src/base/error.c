#include <rigcal/error.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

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
