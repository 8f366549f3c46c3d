#include "commands/common/lut_options.h"

#include "base/text.h"
#include "commands/common/session_options.h"
#include "commands/fit/expect.h"
#include "commands/fit/output.h"
#include "commands/fit/report/page.h"
#include "formats/studio/calibration_file.h"

typedef struct {
    rc_refit_params params;
    rc_words free, hold, luts;
    bool compare;
    const char *output, *update, *report, *expect;
} fit_settings;

#define FIELD(name) offsetof(fit_settings, name)
static const rc_option options[] = {
    {"output", "FILE", RC_OPTION_TEXT, FIELD(output),
     "write the table as TypeScript (.ts), or the whole result with its inputs' hashes (.json)",
     .letter = 'o'},
    {"update", "FILE.ts", RC_OPTION_TEXT, FIELD(update),
     .help = "replace the table's values in the Studio's source, and nothing else"},
    {"report", "FILE.html", RC_OPTION_TEXT, FIELD(report),
     .help = "write a self-contained page that shows how far to trust the fit"},
    {"expect", "TABLE", RC_OPTION_TEXT, FIELD(expect),
     .help = "exit with 1 unless each fitted value's interval holds this table's"},
    RC_SESSION_OPTIONS(FIELD(params.session)),
    {"free", "LIST", RC_OPTION_LIST, FIELD(free),
     .help = "lights and groups to fit, all (each light) or none (default key,fills)"},
    {"hold", "LIST", RC_OPTION_LIST, FIELD(hold),
     .help = "keep exposure, yaw, or these lights and groups, as the Studio had them"},
    {"mesh", "FILE", RC_OPTION_TEXT, FIELD(params.survey.mesh),
     .help = "set the Studio's frames aside and draw the shares from this mesh"},
    {"compare", NULL, RC_OPTION_FLAG, FIELD(compare), .help = "rank rival models by their held-out error"},
    {"luts", "LUT...", RC_OPTION_TEXTS, FIELD(luts),
     .help = "with --compare: candidates for the game's grade"},
    {"ambient", NULL, RC_OPTION_FLAG, FIELD(params.ambient), .help = "also fit a uniform ambient"},
    {"colours", NULL, RC_OPTION_FLAG, FIELD(params.colours),
     .help = "also fit a colour for each group of lights"},
    {"luminance", NULL, RC_OPTION_FLAG, FIELD(params.luminance), .help = "leave colour out"},
    {"boxes", NULL, RC_OPTION_FLAG, FIELD(params.survey.boxes),
     .help = "fit the named boxes and not the mask; with --luminance, the Studio's own method"},
    RC_ENCODING_OPTIONS(FIELD(params.survey.encodings)),
    {0},
};

typedef struct {
    rc_refit *refit;
    const rc_comparison *comparison;
} fit_outcome;

enum { TABLE_FILE, STUDIO_SOURCE, REPORT_PAGE, FILE_COUNT };

static rc_status write_table(rc_output *output, const char *path, const fit_outcome *outcome, rc_error *err)
{
    rc_refit *refit = outcome->refit;
    rc_sha256 *hashes = NULL;
    if (rc_text_ends_with(path, ".json"))
        RC_TRY(rc_refit_hash_inputs(&hashes, refit, err));
    RC_TRY(rc_output_open(output, path, err));
    if (hashes)
        rc_fit_write_json(output->stream, refit, outcome->comparison, hashes);
    else
        rc_calibration_write_ts(output->stream, &refit->session->rig, &refit->fit.calibration);
    return RC_OK;
}

static rc_status write_page(rc_output *output, const char *path, const fit_outcome *outcome, rc_error *err)
{
    rc_review review;
    RC_TRY(rc_refit_review(&review, outcome->refit, err));
    RC_TRY(rc_output_open(output, path, err));
    return rc_fit_write_page(output->stream, outcome->refit, &review, outcome->comparison, err);
}

static rc_status write_files(rc_output *outputs, const fit_settings *settings, const fit_outcome *outcome,
                             rc_error *err)
{
    const rc_refit *refit = outcome->refit;
    if (settings->report)
        RC_TRY(write_page(&outputs[REPORT_PAGE], settings->report, outcome, err));
    if (refit->verdict == RC_VERDICT_POOR)
        return RC_OK;
    if (settings->update)
        RC_TRY(rc_calibration_update_ts(&outputs[STUDIO_SOURCE], settings->update, &refit->session->rig,
                                        &refit->fit.calibration, err));
    return settings->output ? write_table(&outputs[TABLE_FILE], settings->output, outcome, err) : RC_OK;
}

static void announce_files(const rc_sink *sink, const rc_output *outputs, const fit_settings *settings)
{
    const char *const paths[FILE_COUNT] = {settings->output, settings->update, settings->report};
    const char *gap = "\n";
    for (int file = 0; file < FILE_COUNT; file++)
        if (outputs[file].path[0]) {
            rc_sink_print(sink, RC_TONE_PLAIN, "%s%s %s\n", gap, file == STUDIO_SOURCE ? "Updated" : "Wrote",
                          paths[file]);
            gap = "";
        }
}

static rc_status report(rc_refit *refit, const fit_settings *settings, rc_call *call, rc_error *err)
{
    if (settings->expect) {
        rc_expectation *expected;
        RC_ALLOC(expected, &call->arena, 1, err);
        RC_TRY(rc_expectation_check(expected, refit, settings->expect, err));
        refit->expected = expected;
        call->exit_code = expected->missed > 0;
    }
    rc_comparison comparison;
    if (settings->compare)
        RC_TRY(rc_refit_compare(&comparison, refit, (rc_names){settings->luts.items, settings->luts.count},
                                err));
    const fit_outcome outcome = {refit, settings->compare ? &comparison : NULL};
    rc_output outputs[FILE_COUNT] = {0};
    RC_TRY(rc_output_close(outputs, FILE_COUNT, write_files(outputs, settings, &outcome, err), err));
    if (refit->verdict == RC_VERDICT_POOR) {
        call->exit_code = 1;
        if (settings->output || settings->update)
            rc_cli_note("the fit is poor, so the table was not written");
    }
    if (call->out.format != RC_FORMAT_TABLE) {
        rc_fit_write_json(call->out.stream, refit, outcome.comparison, NULL);
        return RC_OK;
    }
    RC_TRY(rc_fit_write_tables(&call->out, refit, outcome.comparison, err));
    if (refit->expected)
        RC_TRY(rc_expectation_write(&call->out, refit->expected, err));
    announce_files(&call->out, outputs, settings);
    return RC_OK;
}

static rc_status run(const void *data, rc_call *call, rc_error *err)
{
    const fit_settings *settings = data;
    if (settings->output && !rc_text_ends_with(settings->output, ".ts") &&
        !rc_text_ends_with(settings->output, ".json"))
        return rc_fail(err, RC_ERR_USAGE, "%s: --output takes a .ts or a .json file", settings->output);
    if (settings->output && rc_text_ends_with(settings->output, ".ts"))
        RC_TRY(rc_calibration_check_replaceable(settings->output, err));
    if (settings->report && !rc_text_ends_with(settings->report, ".html") &&
        !rc_text_ends_with(settings->report, ".htm"))
        return rc_fail(err, RC_ERR_USAGE, "%s: --report takes a .html file", settings->report);
    if (settings->luts.count > 0 && !settings->compare)
        return rc_fail(err, RC_ERR_USAGE, "--luts goes with --compare");
    rc_refit_params params = settings->params;
    params.free = (rc_names){settings->free.items, settings->free.count};
    params.hold = (rc_names){settings->hold.items, settings->hold.count};
    params.session = rc_session_params_for(params.session, call);
    params.survey.progress = call->progress;
    rc_refit *refit;
    RC_TRY(rc_refit_session(&refit, call->operands.items[0], &params, err));
    const rc_status status = report(refit, settings, call, err);
    rc_refit_free(refit);
    return status;
}

const rc_command rc_cmd_fit = {
    .name = "fit",
    .operands = "SESSION",
    .summary = "Refit CREATOR_CALIBRATION from a capture session",
    .details =
        "SESSION is a session.json, or its folder. The groups are key, mains, fills, highlights and rims; a\n"
        "free group moves as one. When the lights do not explain the captures, no table is written and the\n"
        "exit status is 1; the report is still written, to show why.\n\n"
        "  rigcal fit session.json -o calibration.json --report report.html\n"
        "  rigcal fit session.json --update xf-studio/src/creator-lighting.ts",
    .least_operands = 1,
    .most_operands = 1,
    .options = options,
    .defaults = &(const fit_settings){.params.survey = RC_SURVEY_DEFAULTS},
    .settings_size = sizeof(fit_settings),
    .run = run,
};
