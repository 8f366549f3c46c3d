#include "commands/common/lut_options.h"

#include "commands/common/session_options.h"
#include "commands/fit/expect.h"
#include "commands/fit/files.h"
#include "commands/fit/output.h"

typedef struct {
    rc_refit_params params;
    rc_words free, hold, luts;
    bool compare;
    rc_fit_paths paths;
    const char *expect;
} fit_settings;

#define FIELD(name) offsetof(fit_settings, name)
static const rc_option options[] = {
    {"output", "FILE", RC_OPTION_TEXT, FIELD(paths.output),
     "write the table as TypeScript (.ts), or the whole result with its inputs' hashes (.json)",
     .letter = 'o'},
    {"update", "SOURCE", RC_OPTION_TEXT, FIELD(paths.update),
     .help = "put the fitted values into the Studio's creator-lighting.ts, or its checkout"},
    {"report", "FILE.html", RC_OPTION_TEXT, FIELD(paths.report),
     .help = "write a self-contained page that shows how far to trust the fit"},
    {"expect", "TABLE", RC_OPTION_TEXT, FIELD(expect),
     .help = "exit with 1 unless each fitted value's interval holds this table's"},
    RC_SESSION_OPTIONS(FIELD(params.session)),
    {"free", "LIST", RC_OPTION_LIST, FIELD(free),
     .help = "lights and groups to fit, all (each light) or none (default key,fills)"},
    {"hold", "LIST", RC_OPTION_LIST, FIELD(hold),
     .help = "keep exposure, yaw, or these lights and groups, as the Studio had them"},
    {"mesh", "FILE", RC_OPTION_TEXT, FIELD(params.survey.mesh),
     .help = "set the Studio's frames aside and draw V from this mesh, or head for the built-in one"},
    {"compare", NULL, RC_OPTION_FLAG, FIELD(compare), .help = "rank rival models by their held-out error"},
    {"luts", "LUT...", RC_OPTION_TEXTS, FIELD(luts),
     .help = "with --compare: candidates for the game's grade"},
    {"ambient", NULL, RC_OPTION_FLAG, FIELD(params.ambient), .help = "also fit a uniform ambient"},
    {"colours", NULL, RC_OPTION_FLAG, FIELD(params.colours),
     .help = "also fit a colour for each group of lights"},
    {"luminance", NULL, RC_OPTION_FLAG, FIELD(params.luminance), .help = "leave colour out"},
    {"boxes", NULL, RC_OPTION_FLAG, FIELD(params.survey.boxes),
     .help = "fit only the skin in the named boxes"},
    {"studio-method", NULL, RC_OPTION_FLAG, FIELD(params.studio_method),
     .help = "print what the Studio's own method gives, for comparing; it never writes a table"},
    RC_ENCODING_OPTIONS(FIELD(params.survey.encodings)),
    {0},
};

/* Beside JSON, these go to stderr. */
static void announce_files(const rc_sink *out, const rc_fit_files *files, const rc_refit *refit)
{
    const rc_fit_paths *written = &files->written;
    const bool in_table = out->format == RC_FORMAT_TABLE;
    if (in_table && (written->update || written->output || written->report))
        rc_sink_print(out, RC_TONE_PLAIN, "\n");
    if (written->update)
        rc_table_update_write(in_table ? out : &(rc_sink){.stream = stderr}, &files->update, refit);
    if (in_table && written->output)
        rc_sink_print(out, RC_TONE_PLAIN, "Wrote %s\n", written->output);
    if (in_table && written->report)
        rc_sink_print(out, RC_TONE_PLAIN, "Wrote %s\n", written->report);
    if (files->withheld)
        rc_cli_note("%s, so the table was not written", files->withheld);
}

static rc_status report(rc_refit *refit, const fit_settings *settings, rc_call *call, rc_error *err)
{
    rc_expectation *expected = NULL;
    if (settings->expect) {
        RC_ALLOC(expected, &call->arena, 1, err);
        RC_TRY(rc_expectation_check(expected, refit, settings->expect, err));
        refit->expected = expected;
    }
    rc_comparison compared;
    const rc_comparison *comparison = settings->compare ? &compared : NULL;
    if (comparison)
        RC_TRY(
            rc_refit_compare(&compared, refit, (rc_names){settings->luts.items, settings->luts.count}, err));
    rc_fit_files files;
    RC_TRY(rc_fit_files_write(&files, &call->arena, &settings->paths, refit, comparison, err));
    call->exit_code = (refit->verdict == RC_VERDICT_POOR && !refit->params.studio_method) ||
                      (expected && expected->missed > 0);
    if (call->out.format == RC_FORMAT_TABLE) {
        RC_TRY(rc_fit_write_tables(&call->out, refit, comparison, err));
        if (expected)
            RC_TRY(rc_expectation_write(&call->out, expected, err));
    } else {
        rc_fit_write_json(call->out.stream, refit, comparison, NULL);
    }
    announce_files(&call->out, &files, refit);
    return RC_OK;
}

static rc_status run(const void *data, rc_call *call, rc_error *err)
{
    const fit_settings *settings = data;
    RC_TRY(rc_fit_paths_check(&settings->paths, err));
    if (settings->luts.count > 0 && !settings->compare)
        return rc_fail(err, RC_ERR_USAGE, "--luts goes with --compare");
    rc_refit_params params = settings->params;
    if (params.luminance && params.survey.boxes)
        return rc_fail(err, RC_ERR_USAGE,
                       "--luminance with --boxes leaves too little to fit a table to; for the Studio's own "
                       "method, use --studio-method");
    if (params.studio_method &&
        (settings->paths.output || settings->paths.update || settings->compare || settings->expect))
        return rc_fail(err, RC_ERR_USAGE,
                       "--studio-method only prints: its table is not one to use, so it goes with none of "
                       "--output, --update, --compare and --expect");
    params.free = (rc_names){settings->free.items, settings->free.count};
    params.hold = (rc_names){settings->hold.items, settings->hold.count};
    params.survey.progress = call->progress;
    params.session = rc_session_params_for(params.session, call);
    params.session.has_own_mesh = params.survey.mesh != NULL;
    params.session.to_update = settings->paths.update;
    rc_refit *refit;
    RC_TRY(rc_refit_session(&refit, call->operands.items[0], &params, err));
    const rc_status status = report(refit, settings, call, err);
    rc_refit_free(refit);
    return status;
}

const rc_command rc_cmd_fit = {
    .name = "fit",
    .operands = "FOLDER",
    .summary = "Refit CREATOR_CALIBRATION to a folder of screenshots",
    .details =
        "FOLDER holds screenshots of the character creator and, if you have them, the Studio's folders of\n"
        "frames. A session file, or a folder with a session.json, will do too. The groups are key, mains,\n"
        "fills, highlights and rims; a free group moves as one. When the lights do not explain the "
        "captures,\n"
        "no table is written and the exit status is 1; the report is still written, to show why.\n\n"
        "  rigcal fit captures --lut grade.bin -o table.ts --report report.html\n"
        "  rigcal fit captures --update xf-studio",
    .least_operands = 1,
    .most_operands = 1,
    .options = options,
    .defaults = &(const fit_settings){.params.survey = RC_SURVEY_DEFAULTS},
    .settings_size = sizeof(fit_settings),
    .run = run,
};
