/* "2027-01-02, rigcal: face, hair; Studio frames 3fa9c2d1 drawn with Main_Face 1.25, exposure 1, yawOffset
 * 10" */
#include "capture/folder/stamp.h"

#include "base/text.h"
#include "capture/folder/names.h"
#include "capture/folder/notes.h"
#include "formats/studio/checkout.h"
#include "formats/studio/studio_listing.h"
#include "formats/studio/table_lights.h"
#include "os/clock.h"
#include "os/file.h"
#include "os/path.h"
#include <stdarg.h>
#include <string.h>

#define AFTER_DATE ", rigcal:"
#define BEFORE_FRAMES "; Studio frames"
#define NO_FRAMES "; no Studio frames"
#define BEFORE_VALUES " drawn with "
enum { DATE_LENGTH = 10, HASH_DIGITS = 8, MOST_HASHES = 12, TEXT_SIZE = sizeof(rc_calibration){0}.fitted };

/* Text that is cut where it does not fit. */
typedef struct {
    char text[TEXT_SIZE];
    size_t length; /* that it would have, uncut */
} phrase;

__attribute__((format(printf, 2, 3))) static void append(phrase *to, const char *format, ...)
{
    const size_t used = strlen(to->text);
    va_list arguments;
    va_start(arguments, format);
    to->length += (size_t)vsnprintf(to->text + used, sizeof to->text - used, format, arguments);
    va_end(arguments);
}

/* What stands for a Studio folder: its frame with every light on, which any change of the table changes. */
typedef struct {
    char hash[HASH_DIGITS + 2]; /* after a space; empty where there is no such frame */
    bool has_time;
    time_t saved;
} frames_identity;

static rc_status identify(frames_identity *out, const char *folder, const rc_rig *rig, rc_error *err)
{
    *out = (frames_identity){0};
    rc_arena arena = {0};
    rc_studio_listing listing;
    rc_sha256 hash;
    rc_status status = rc_studio_listing_read(&listing, &arena, folder, rig, err);
    if (status == RC_OK && listing.all && (status = rc_file_sha256(&hash, listing.all, err)) == RC_OK) {
        snprintf(out->hash, sizeof out->hash, " %.*s", HASH_DIGITS, hash.hex);
        out->has_time = rc_path_modified(&out->saved, listing.all);
    }
    rc_arena_free(&arena);
    return status;
}

static phrase say_values(const rc_calibration *table, const rc_rig *rig)
{
    const rc_table_lights lights = rc_table_lights_of(rig);
    phrase values = {0};
    for (size_t l = 0; l < lights.count; l++)
        if (table->gains[l] != 1)
            append(&values, "%s %.10g, ", lights.names[l], table->gains[l]);
    append(&values, "exposure %.10g, yawOffset %.10g", table->exposure, table->yaw_offset_deg);
    return values;
}

/* Leaves `fitted` empty. Words after the last value, which a person may have added, are passed over. */
static bool read_values(rc_calibration *out, const char *text, const rc_rig *rig)
{
    const rc_table_lights lights = rc_table_lights_of(rig);
    *out = rc_calibration_none();
    for (bool has_exposure = false;; text += strspn(text, ", ")) {
        char name[RC_NAME_SIZE], digits[32];
        int length = 0;
        double value;
        size_t light;
        if (sscanf(text, "%95s %31[-+.0-9e]%n", name, digits, &length) != 2 ||
            !rc_text_number(&value, digits))
            return false;
        text += length;
        if (strcmp(name, "yawOffset") == 0) {
            out->yaw_offset_deg = value;
            return has_exposure && fabs(value) <= 360;
        }
        if (strcmp(name, "exposure") == 0) {
            out->exposure = value;
            has_exposure = value >= RC_MIN_EXPOSURE && value <= RC_MAX_EXPOSURE;
        } else if (rc_table_find_light(&light, &lights, name, &(rc_error){0}) == RC_OK && value >= 0 &&
                   value <= RC_MAX_GAIN) {
            out->gains[light] = value;
        } else {
            return false;
        }
    }
}

/* The values are given only if they hold for all the frames, and fit. */
static phrase say_frames(const rc_session *session)
{
    phrase frames = {0};
    const rc_capture *first = NULL;
    bool one_table = true;
    for (const rc_capture *capture = session->captures; capture < session->captures + session->capture_count;
         capture++) {
        frames_identity identity;
        /* A fit that drew from a mesh may name Studio folders that it never opened. */
        if (!capture->studio ||
            identify(&identity, capture->studio, &session->rig, &(rc_error){0}) != RC_OK || !identity.hash[0])
            continue;
        first = first ? first : capture;
        one_table = one_table && rc_calibration_same_values(&first->rendered_with, &capture->rendered_with);
        if (!strstr(frames.text, identity.hash) && frames.length < (size_t)MOST_HASHES * (HASH_DIGITS + 1))
            append(&frames, "%s%s", frames.length ? "" : BEFORE_FRAMES, identity.hash);
    }
    if (!first)
        append(&frames, NO_FRAMES);
    enum { LEFT_FOR_DATE_AND_COUNT = 48 };
    phrase whole = frames;
    if (first && one_table) {
        const phrase values = say_values(&first->rendered_with, &session->rig);
        append(&whole, BEFORE_VALUES "%s", values.text);
    }
    return whole.length + LEFT_FOR_DATE_AND_COUNT < TEXT_SIZE ? whole : frames;
}

rc_status rc_session_stamp(rc_calibration *table, const rc_session *session, rc_error *err)
{
    enum { LEFT_FOR_COUNT = 20 };
    const phrase frames = say_frames(session);
    phrase stamp = {0};
    append(&stamp, "%s", rc_clock_date(time(NULL)).text);
    if (stamp.length != DATE_LENGTH)
        return rc_fail(err, RC_ERR_IO, "the computer's clock gives no date");
    append(&stamp, AFTER_DATE);
    size_t listed = 0;
    for (; listed < session->capture_count; listed++) {
        const char *name = session->captures[listed].name;
        if (stamp.length + strlen(name) + LEFT_FOR_COUNT + frames.length >= TEXT_SIZE)
            break;
        append(&stamp, "%s %s", listed ? "," : "", name);
    }
    if (listed < session->capture_count)
        append(&stamp, listed ? " and %zu more" : " %zu captures", session->capture_count - listed);
    append(&stamp, "%s", frames.text);
    memcpy(table->fitted, stamp.text, sizeof table->fitted);
    return RC_OK;
}

static rc_status refuse(const rc_session *session, const rc_capture *capture, const char *cause,
                        rc_error *err)
{
    return rc_fail(
        err, RC_ERR_DATA,
        "%s: the table in %s %s, so they were not drawn with it, and a fit would apply its correction twice. "
        "Draw the Studio's frames again, or name the table that they were drawn with by --rendered-with",
        capture->studio, session->rendered_with_source ? session->rendered_with_source : session->path,
        cause);
}

/* For frames that the table's record does not name. Copying makes a file newer, so new frames prove nothing,
 * and neither does a new source file by itself. */
static rc_status check_times(const rc_session *session, const rc_capture *capture, time_t saved,
                             rc_error *err)
{
    enum { TIME_ZONES_S = 24 * 60 * 60 }; /* by which an archive may move a file's time */
    const char *fitted = capture->rendered_with.fitted;
    if (strncmp(rc_clock_date(saved + TIME_ZONES_S).text, fitted, DATE_LENGTH) < 0)
        return refuse(session, capture, "was fitted days after these frames were saved", err);
    rc_path source;
    time_t written;
    RC_TRY(rc_checkout_table(&source, session->rendered_with_source, err));
    const bool has_record = strstr(fitted, BEFORE_FRAMES) || strstr(fitted, NO_FRAMES);
    if (!has_record && rc_name_has_word(fitted + DATE_LENGTH, capture->name) &&
        strncmp(rc_clock_date(saved).text, fitted, DATE_LENGTH) <= 0 &&
        rc_path_modified(&written, source.text) && saved < written)
        return refuse(session, capture, "names this capture, and is newer than these frames", err);
    return RC_OK;
}

static rc_status undo_refit(rc_session *session, rc_capture *capture, rc_error *err)
{
    const char *fitted = capture->rendered_with.fitted;
    if (!capture->studio || strstr(fitted, AFTER_DATE) != fitted + DATE_LENGTH)
        return RC_OK;
    frames_identity identity;
    RC_TRY(identify(&identity, capture->studio, &session->rig, err));
    const char *frames = strstr(fitted, BEFORE_FRAMES);
    if (!frames || !identity.hash[0] || !strstr(frames, identity.hash))
        return session->rendered_with_source && identity.has_time
                   ? check_times(session, capture, identity.saved, err)
                   : RC_OK;
    const char *values = strstr(frames, BEFORE_VALUES);
    rc_calibration drawn;
    if (!values || !read_values(&drawn, values + strlen(BEFORE_VALUES), &session->rig))
        return refuse(session, capture, "was fitted to these very frames", err);
    capture->rendered_with = drawn;
    const phrase said = say_values(&drawn, &session->rig);
    return rc_session_note(session, err,
                           "The Studio's table was fitted to the frames in %s, which have not been drawn "
                           "again since. They are read with the table that they were drawn with: %s.",
                           capture->studio, said.text);
}

rc_status rc_session_undo_refit(rc_session *session, rc_error *err)
{
    const rc_calibration stated = session->rendered_with;
    bool stated_holds = false;
    for (rc_capture *capture = session->captures; capture < session->captures + session->capture_count;
         capture++) {
        const bool follows = rc_calibration_same_values(&stated, &capture->rendered_with);
        RC_TRY(undo_refit(session, capture, err));
        if (follows && capture->studio && !stated_holds) {
            session->rendered_with = capture->rendered_with;
            stated_holds = rc_calibration_same_values(&stated, &capture->rendered_with);
        }
    }
    return RC_OK;
}
