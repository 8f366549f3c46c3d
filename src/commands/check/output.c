#include "commands/check/output.h"

#include "commands/common/notes.h"
#include <string.h>

static const struct {
    const char *key, *unit;
    bool is_ratio;
    int decimals; /* in a table */
} mark_forms[RC_MARK_COUNT] = {
    [RC_MARK_CHEEK_RATIO] = {"cheek_ratio", " %", true, 1},
    [RC_MARK_HAIR_RATIO] = {"hair_ratio", " %", true, 1},
    [RC_MARK_HAIR_HUE] = {"hair_hue", "°", false, 1},
    [RC_MARK_BROW_RATIO] = {"brow_ratio", " %", true, 1},
    [RC_MARK_BROW_HUE] = {"brow_hue", "°", false, 1},
    [RC_MARK_LASH_RATIO] = {"lash_ratio", " %", true, 1},
    [RC_MARK_LASH_HUE] = {"lash_hue", "°", false, 1},
    [RC_MARK_SKIN_DELTA_E] = {"skin_delta_e", "", false, 4},
    [RC_MARK_REPEAT] = {"repeat", "/255", false, 2},
};

static const double background_limit_codes = 3;

static int count_verdicts(const rc_check *check, rc_mark_verdict verdict)
{
    int count = 0;
    for (int id = 0; id < RC_MARK_COUNT; id++)
        count += check->marks.marks[id].verdict == verdict;
    return count;
}

static void note_marks_without_grade(const rc_notes *notes, const rc_check *check)
{
    char names[256] = "";
    for (int id = 0; id < RC_MARK_COUNT; id++)
        if (check->marks.marks[id].verdict == RC_VERDICT_NEEDS_GRADE)
            snprintf(names + strlen(names), sizeof names - strlen(names), ", %s", mark_forms[id].key);
    rc_notes_add(notes, "these need the grade, so give --lut: the exposure%s.", names);
}

static void note_motion(const rc_notes *notes, const rc_check *check)
{
    if (check->motion == RC_MOTION_MOVED)
        rc_notes_add(
            notes,
            "the boxes have moved by up to %.1f px between the two game frames, which alone fails the "
            "repeat mark. `rigcal series` compares frames whatever the pose.",
            check->moved_px);
    else if (check->motion == RC_MOTION_STILL)
        rc_notes_add(notes,
                     "the head kept still between the two game frames, so the light or the grade differs.");
    else
        rc_notes_add(notes,
                     "the face could not be followed into the repeat. If the idle shifted it, that alone "
                     "fails the repeat mark; `rigcal series` compares frames whatever the pose.");
}

static bool is_clipped(rc_srgb colour)
{
    return rc_max(rc_max(colour.r, colour.g), colour.b) > 254.5 / 255;
}

static bool add_notes(const rc_notes *notes, const rc_check *check)
{
    if (!check->comparison.grade)
        note_marks_without_grade(notes, check);
    else if (check->exposure_assumed)
        rc_notes_add(notes,
                     "the Studio's frame is taken to be at the shipped exposure, %g; if not, give --k.",
                     check->studio_exposure);
    if (check->marks.marks[RC_MARK_REPEAT].verdict == RC_VERDICT_FAIL)
        note_motion(notes, check);
    for (const rc_patch_means *patch = check->patches; patch < check->patches + check->patch_count; patch++)
        if (is_clipped(patch->game) || is_clipped(patch->studio))
            rc_notes_add(notes, "%s is clipped in the %s frame, so a mark that uses it says little.",
                         patch->name, is_clipped(patch->game) ? "game's" : "Studio's");
    return rc_notes_add_lossy(notes, &check->comparison);
}

static void put_codes(rc_json_writer *json, const char *key, rc_srgb colour)
{
    rc_json_put_numbers(json, key, (double[]){255 * colour.r, 255 * colour.g, 255 * colour.b}, 3);
}

static void put_known_bool(rc_json_writer *json, const char *key, bool known, bool value)
{
    if (known)
        rc_json_put_bool(json, key, value);
    else
        rc_json_put_string(json, key, NULL);
}

static void put_mark(rc_json_writer *json, const rc_check *check, int id)
{
    const rc_mark *mark = &check->marks.marks[id];
    const bool judged = mark->verdict == RC_VERDICT_PASS || mark->verdict == RC_VERDICT_FAIL;
    if (!judged && !(mark->verdict == RC_VERDICT_NEEDS_GRADE && mark_forms[id].is_ratio))
        return;
    rc_json_begin_object(json, mark_forms[id].key);
    if (mark_forms[id].is_ratio) {
        rc_json_put_number(json, "game", mark->game);
        rc_json_put_number(json, "studio", mark->studio);
    } else {
        rc_json_put_number(json, "value", mark->value);
        rc_json_put_string(json, "worst", mark->worst);
    }
    rc_json_put_number(json, "limit", mark->limit);
    put_known_bool(json, "pass", judged, mark->verdict == RC_VERDICT_PASS);
    if (id == RC_MARK_REPEAT && mark->verdict == RC_VERDICT_FAIL) {
        put_known_bool(json, "moved", check->motion != RC_MOTION_UNKNOWN, check->motion == RC_MOTION_MOVED);
        rc_json_put_number(json, "moved_px", check->moved_px);
    }
    rc_json_end_object(json);
}

static void write_json(FILE *stream, const rc_check *check)
{
    rc_json_writer json = {.stream = stream};
    rc_json_begin_object(&json, NULL);
    rc_json_put_number(&json, "exposure", check->marks.exposure);
    rc_json_put_number(&json, "k", check->studio_exposure);
    rc_json_begin_object(&json, "patches");
    for (const rc_patch_means *patch = check->patches; patch < check->patches + check->patch_count; patch++) {
        rc_json_begin_object(&json, patch->name);
        put_codes(&json, "game", patch->game);
        put_codes(&json, "studio", patch->studio);
        if (check->marks.marks[RC_MARK_REPEAT].verdict != RC_VERDICT_NO_PATCHES)
            put_codes(&json, "repeat", patch->repeat);
        rc_json_end_object(&json);
    }
    rc_json_end_object(&json);
    rc_json_begin_object(&json, "marks");
    for (int id = 0; id < RC_MARK_COUNT; id++)
        put_mark(&json, check, id);
    rc_json_end_object(&json);
    rc_json_begin_array(&json, "needs_lut");
    for (int id = 0; id < RC_MARK_COUNT; id++)
        if (check->marks.marks[id].verdict == RC_VERDICT_NEEDS_GRADE)
            rc_json_put_string(&json, NULL, mark_forms[id].key);
    rc_json_end_array(&json);
    rc_json_begin_object(&json, "informational");
    rc_json_put_number(&json, "nose_shadow_over_forehead", check->marks.nose_shadow_over_forehead);
    rc_json_put_number(&json, "background", check->marks.background_codes);
    rc_json_end_object(&json);
    rc_json_begin_array(&json, "notes");
    const bool lossy = add_notes(&(rc_notes){.json = &json}, check);
    rc_json_end_array(&json);
    rc_json_put_bool(&json, "lossy", lossy);
    rc_json_end_object(&json);
}

static rc_status write_patch_table(const rc_sink *sink, const rc_check *check, rc_error *err)
{
    const rc_column columns[] = {
        {.name = "patch"},
        {"game sRGB", RC_COLUMN_NUMBER, .decimals = 1, .parts = "rgb"},
        {"Studio sRGB", RC_COLUMN_NUMBER, .decimals = 1, .parts = "rgb"},
        {"repeat sRGB", RC_COLUMN_NUMBER, 1, "rgb",
         .not_in_table = check->marks.marks[RC_MARK_REPEAT].verdict == RC_VERDICT_NO_PATCHES},
    };
    rc_rows *rows;
    RC_TRY(rc_rows_open(&rows, sink, columns, RC_COUNT(columns), false, err));
    for (const rc_patch_means *patch = check->patches; patch < check->patches + check->patch_count; patch++)
        rc_rows_add(rows, (const rc_value[]){{.text = patch->name},
                                             rc_value_from_srgb(patch->game),
                                             rc_value_from_srgb(patch->studio),
                                             rc_value_from_srgb(patch->repeat)});
    rc_rows_close(rows);
    return RC_OK;
}

static void add_mark_row(rc_rows *rows, const rc_mark *mark, int id)
{
    static const rc_value verdicts[] = {
        [RC_VERDICT_NEEDS_GRADE] = {"needs --lut", .tone = RC_TONE_DIM},
        [RC_VERDICT_PASS] = {"pass", .tone = RC_TONE_GOOD},
        [RC_VERDICT_FAIL] = {"FAIL", .tone = RC_TONE_BAD},
    };
    const double scale = mark_forms[id].is_ratio ? 100 : 1;
    char gap[400], limit[32];
    snprintf(gap, sizeof gap, mark_forms[id].is_ratio ? "%+.*f%s" : "%.*f%s", mark_forms[id].decimals,
             scale * mark->value, mark_forms[id].unit);
    snprintf(limit, sizeof limit, "%g%s", scale * mark->limit, mark_forms[id].unit);
    rc_rows_add(rows, (const rc_value[]){{.text = mark_forms[id].key},
                                         verdicts[mark->verdict],
                                         {.numbers = {mark->game}},
                                         {.numbers = {mark->studio}},
                                         {.text = isfinite(mark->value) ? gap : NULL},
                                         {.text = limit},
                                         {.text = mark->worst ? mark->worst : ""}});
}

static rc_status write_mark_table(const rc_sink *sink, const rc_check *check, rc_error *err)
{
    static const rc_column columns[] = {
        {.name = "mark"},
        {.name = "result"},
        {"game", RC_COLUMN_NUMBER, .decimals = 3},
        {"Studio", RC_COLUMN_NUMBER, .decimals = 3},
        {.name = "difference"},
        {.name = "limit"},
        {.name = "worst patch"},
    };
    rc_rows *rows;
    RC_TRY(rc_rows_open(&rows, sink, columns, RC_COUNT(columns), false, err));
    for (int id = 0; id < RC_MARK_COUNT; id++)
        if (check->marks.marks[id].verdict != RC_VERDICT_NO_PATCHES)
            add_mark_row(rows, &check->marks.marks[id], id);
    rc_rows_close(rows);
    fputc('\n', sink->stream);
    return RC_OK;
}

static void write_summary(const rc_sink *sink, const rc_check *check)
{
    const rc_marks *marks = &check->marks;
    if (isfinite(marks->exposure))
        rc_sink_print(sink, RC_TONE_PLAIN, "Exposure fitted on the forehead: %.4f (the Studio drew at %g)\n",
                      marks->exposure, check->studio_exposure);
    if (isfinite(marks->nose_shadow_over_forehead))
        rc_sink_print(sink, RC_TONE_PLAIN,
                      "Nose shadow in the game: %.1f %% of the forehead, an upper bound on the ambient\n",
                      100 * marks->nose_shadow_over_forehead);
    if (isfinite(marks->background_codes))
        rc_sink_print(sink, RC_TONE_PLAIN,
                      "Background in the game: %.1f/255, %s %g/255 (not a mark: the menu shows there)\n",
                      marks->background_codes,
                      marks->background_codes <= background_limit_codes ? "within" : "above",
                      background_limit_codes);
    add_notes(&(rc_notes){.sink = sink}, check);
    const int failed = count_verdicts(check, RC_VERDICT_FAIL),
              judged = failed + count_verdicts(check, RC_VERDICT_PASS);
    if (judged)
        rc_sink_print(sink, failed ? RC_TONE_BAD : RC_TONE_GOOD, "%d of %d marks pass.\n", judged - failed,
                      judged);
    else
        rc_sink_print(sink, RC_TONE_PLAIN, "No mark could be judged.\n");
}

rc_status rc_check_report_write(const rc_sink *sink, const rc_check *check, rc_error *err)
{
    if (sink->format == RC_FORMAT_JSON) {
        write_json(sink->stream, check);
        return RC_OK;
    }
    RC_TRY(write_patch_table(sink, check, err));
    fputc('\n', sink->stream);
    if (count_verdicts(check, RC_VERDICT_NO_PATCHES) < RC_MARK_COUNT)
        RC_TRY(write_mark_table(sink, check, err));
    write_summary(sink, check);
    return RC_OK;
}
