#include "cli/drop.h"

#include "base/text.h"
#include "os/desktop.h"
#include "os/path.h"

rc_status rc_drop_start(rc_words *words, const char **report, rc_arena *arena, rc_error *err)
{
    if (!rc_desktop_started(words->items, words->count))
        return RC_OK;
    rc_desktop_keep_window(true);
    if (words->count == 0) {
        rc_cli_note("drop a folder of screenshots on rigcal.exe, or give a command in a terminal.\n");
        return RC_OK;
    }
    const char *dropped = words->items[0];
    const bool is_folder = rc_path_is_folder(dropped);
    if (words->count > 1 || !(is_folder || rc_text_ends_with(dropped, ".json")))
        return rc_fail(err, RC_ERR_USAGE,
                       "%s: drop the one folder that holds the screenshots, or a session file", dropped);
    rc_path *page;
    RC_ALLOC(page, arena, 1, err);
    RC_TRY(rc_path_in(page, is_folder ? dropped : rc_path_folder(dropped).text, "rigcal-report.html", err));
    words->count = 4;
    RC_ALLOC(words->items, arena, words->count, err);
    words->items[0] = "fit";
    words->items[1] = dropped;
    words->items[2] = "--report";
    words->items[3] = *report = page->text;
    return RC_OK;
}

void rc_drop_finish(const char *report, int exit_code)
{
    if (!report || exit_code == 2) /* any report there is an earlier run's */
        return;
    if (!rc_desktop_open(report))
        rc_cli_note("no browser started; open %s yourself", report);
    else if (exit_code == 0)
        rc_desktop_keep_window(false);
}
