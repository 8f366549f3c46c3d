#include <rigcal/session.h>

#include <stdio.h>
#include <time.h>

rc_status rc_session_stamp(rc_calibration *table, const rc_session *session, rc_error *err)
{
    char *text = table->fitted;
    const size_t size = sizeof table->fitted;
    size_t used = strftime(text, size, "%Y-%m-%d, rigcal:", localtime(&(time_t){time(NULL)})), listed = 0;
    if (used == 0)
        return rc_fail(err, RC_ERR_IO, "today's date cannot be read");
    for (; listed < session->capture_count && used + RC_NAME_SIZE + 32 < size; listed++)
        used += (size_t)snprintf(text + used, size - used, "%s %s", listed ? "," : "",
                                 session->captures[listed].name);
    if (listed < session->capture_count)
        snprintf(text + used, size - used, " and %zu more", session->capture_count - listed);
    return RC_OK;
}
