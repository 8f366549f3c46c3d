#include "commands/fit/files.h"

#include "base/text.h"
#include "commands/fit/expect.h"
#include "commands/fit/hashes.h"
#include "commands/fit/output.h"
#include "commands/fit/verdict.h"
#include "formats/studio/checkout.h"
#include <rigcal/report.h>

enum { TABLE_FILE, STUDIO_SOURCE, REPORT_PAGE, FILE_COUNT };

static bool is_typescript(const char *path)
{
    return path && rc_text_ends_with(path, ".ts");
}

rc_status rc_fit_paths_check(const rc_fit_paths *paths, rc_error *err)
{
    if (is_typescript(paths->output))
        RC_TRY(rc_calibration_check_replaceable(paths->output, err));
    else if (paths->output && !rc_text_ends_with(paths->output, ".json"))
        return rc_fail(err, RC_ERR_USAGE, "%s: --output takes a .ts or a .json file", paths->output);
    if (paths->report && !rc_text_ends_with(paths->report, ".html") &&
        !rc_text_ends_with(paths->report, ".htm"))
        return rc_fail(err, RC_ERR_USAGE, "%s: --report takes a .html file", paths->report);
    if (!paths->update)
        return RC_OK;
    rc_path source;
    RC_TRY(rc_checkout_table(&source, paths->update, err));
    if (!is_typescript(source.text))
        return rc_fail(err, RC_ERR_USAGE, "%s: --update takes a .ts file, or a checkout of the Studio",
                       paths->update);
    return rc_path_exists(source.text)
               ? RC_OK
               : rc_fail(err, RC_ERR_IO, "%s: no such file; --output writes a new one", paths->update);
}

static rc_status write_table(rc_output *output, const char *path, rc_refit *refit,
                             const rc_comparison *comparison, rc_error *err)
{
    rc_sha256 *hashes = NULL;
    if (!is_typescript(path))
        RC_TRY(rc_refit_hash_inputs(&hashes, refit, err));
    RC_TRY(rc_output_open(output, path, err));
    if (hashes)
        rc_fit_write_json(output->stream, refit, comparison, hashes);
    else
        rc_calibration_write_ts(output->stream, &refit->session->rig, &refit->fit.calibration);
    return RC_OK;
}

static rc_status write_page(rc_output *output, const char *path, rc_refit *refit,
                            const rc_comparison *comparison, rc_error *err)
{
    rc_review review;
    RC_TRY(rc_refit_review(&review, refit, err));
    RC_TRY(rc_output_open(output, path, err));
    return rc_fit_write_page(output->stream, refit, &review, comparison, err);
}

static rc_status write_each(rc_output *outputs, rc_fit_files *files, rc_arena *arena, rc_refit *refit,
                            const rc_comparison *comparison, rc_error *err)
{
    const rc_fit_paths *paths = &files->written;
    if (paths->report)
        RC_TRY(write_page(&outputs[REPORT_PAGE], paths->report, refit, comparison, err));
    if (paths->update) {
        RC_TRY(rc_table_update_plan(&files->update, arena, paths->update, refit, err));
        RC_TRY(rc_calibration_update_ts(&outputs[STUDIO_SOURCE], files->update.path.text,
                                        &refit->session->rig, &files->update.merged, err));
    }
    return paths->output ? write_table(&outputs[TABLE_FILE], paths->output, refit, comparison, err) : RC_OK;
}

/* A fit that missed its expected table still gets its record, which shows by how much. */
static void withhold_tables(rc_fit_files *files, const rc_refit *refit)
{
    rc_fit_paths *paths = &files->written;
    const bool poor = refit->verdict == RC_VERDICT_POOR;
    const bool drops_output = paths->output && (poor || is_typescript(paths->output));
    if (rc_refit_stands(refit) || !(paths->update || drops_output))
        return;
    files->withheld = poor ? "the fit is poor" : "the fit misses the expected table";
    paths->update = NULL;
    paths->output = drops_output ? NULL : paths->output;
}

rc_status rc_fit_files_write(rc_fit_files *out, rc_arena *arena, const rc_fit_paths *paths, rc_refit *refit,
                             const rc_comparison *comparison, rc_error *err)
{
    *out = (rc_fit_files){.written = *paths};
    withhold_tables(out, refit);
    rc_output outputs[FILE_COUNT] = {0};
    return rc_output_close(outputs, FILE_COUNT, write_each(outputs, out, arena, refit, comparison, err), err);
}
