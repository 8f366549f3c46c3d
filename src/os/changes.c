#include "os/changes.h"

#include "os/file.h"
#include "os/process.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

typedef enum { REPLACE_FILE, REMOVE_FILE, REMOVE_FOLDER, KEEP_FOLDER } change_kind;

struct rc_change {
    rc_change *earlier, *later;
    change_kind kind;
    bool whole;        /* a temporary file that was written to its end */
    rc_entry replaced; /* must not be an input */
    char *temporary;   /* follows the path */
    char path[];
};

/* A handler reads these, so they change only between rc_interrupts_block and _allow, where nothing may
 * allocate: the interrupted thread could be holding the heap's lock. */
static rc_change *first, *last;
static bool held;

static struct {
    bool protected;
    rc_entry *files;
    size_t count, capacity;
    rc_error clash; /* the first */
} inputs;

rc_status rc_fail_write(rc_error *err, const char *path, int cause)
{
    return rc_fail(err, RC_ERR_IO, "%s: cannot write: %s", path, rc_disk_cause(cause ? cause : EIO));
}

void rc_file_protect_inputs(void)
{
    inputs.protected = true;
}

bool rc_changes_note_input(rc_entry file)
{
    if (!inputs.protected || file.kind != RC_ENTRY_FILE)
        return true;
    bool kept = true;
#pragma omp critical(rc_inputs)
    {
        if (inputs.count == inputs.capacity) {
            rc_entry *grown = realloc(inputs.files, (inputs.capacity * 2 + 64) * sizeof *grown);
            kept = grown != NULL;
            if (kept) {
                inputs.files = grown;
                inputs.capacity = inputs.capacity * 2 + 64;
            }
        }
        if (kept)
            inputs.files[inputs.count++] = file;
    }
    return kept;
}

static rc_status refuse(const char *path, const char *cause, rc_error *err)
{
    rc_error_set(err, "%s: %s", path, cause);
#pragma omp critical(rc_inputs)
    if (!inputs.clash.message[0])
        inputs.clash = *err;
    return RC_ERR_USAGE;
}

rc_status rc_changes_spare_input(const char *path, rc_entry file, rc_error *err)
{
    bool found = false;
#pragma omp critical(rc_inputs)
    for (size_t i = 0; file.kind == RC_ENTRY_FILE && i < inputs.count && !found; i++)
        found = rc_entry_same(inputs.files[i], file);
    return found ? refuse(path, "is an input of this run; write to another file", err) : RC_OK;
}

enum { LONGEST_KEPT_NAME = 200, TEMPORARY_EXTRA = 48 }; /* bytes; file systems take names of 255 */

static rc_change *new_change(change_kind kind, const char *path, rc_entry replaced)
{
    const size_t size = strlen(path) + 1;
    rc_change *change = calloc(1, sizeof *change + 2 * size + TEMPORARY_EXTRA);
    if (change) {
        *change = (rc_change){.kind = kind, .replaced = replaced, .temporary = change->path + size};
        memcpy(change->path, path, size);
    }
    return change;
}

static void append(rc_change *change)
{
    change->earlier = last;
    change->later = NULL;
    *(last ? &last->later : &first) = change;
    last = change;
}

/* Lists the change if `start`, which may be NULL, succeeds on `path`. Otherwise frees it and keeps errno. */
static bool enlist(rc_change *change, bool (*start)(const char *path), const char *path)
{
    rc_interrupts_block();
    const bool started = !start || start(path);
    const int cause = errno;
    if (started)
        append(change);
    rc_interrupts_allow();
    if (!started)
        free(change);
    errno = cause;
    return started;
}

static void unlist(rc_change *change)
{
    *(change->earlier ? &change->earlier->later : &first) = change->later;
    *(change->later ? &change->later->earlier : &last) = change->earlier;
}

/* Beside the target, so that the move stays on one file system. It holds the target's name, so that the file
 * system itself tells when two outputs are one file, whatever it makes of letter case and linked folders. */
static void name_temporary(rc_change *change)
{
    static unsigned long long run;
#pragma omp critical(rc_inputs)
    if (!run) /* a killed process may have left files under the same id */
        run = (unsigned long long)time(NULL) << 32 | rc_process_id();
    const char *path = change->path, *name = path + strlen(path);
    while (name > path + rc_disk_root_length(path) && !strchr(RC_SEPARATORS, name[-1]))
        name--;
    char digest[17];
    snprintf(digest, sizeof digest, "%lx", crc32(0, (const Bytef *)name, (uInt)strlen(name)));
    snprintf(change->temporary, strlen(path) + TEMPORARY_EXTRA, "%.*s.rigcal-%llx-%s.tmp", (int)(name - path),
             path, run, strlen(name) <= LONGEST_KEPT_NAME ? name : digest);
}

rc_status rc_change_begin(rc_change **out, const char *path, rc_entry replaced, rc_error *err)
{
    rc_change *change = new_change(REPLACE_FILE, path, replaced);
    if (!change)
        return rc_fail_memory(err);
    name_temporary(change);
    if (!enlist(change, rc_disk_create, change->temporary))
        return errno == EEXIST ? refuse(path, "is named for two outputs", err)
                               : rc_fail_write(err, path, errno);
    *out = change;
    return RC_OK;
}

const char *rc_change_temporary(const rc_change *change)
{
    return change->temporary;
}

/* Fails through errno. */
static bool make(const rc_change *change)
{
    if (change->kind == REMOVE_FOLDER)
        (void)rc_disk_remove_folder(change->path); /* fails, rightly, while anything else is there */
    return change->kind == REPLACE_FILE ? rc_disk_move(change->temporary, change->path)
                                        : change->kind != REMOVE_FILE || rc_disk_remove(change->path);
}

static void drop(const rc_change *change)
{
    if (change->kind == REPLACE_FILE)
        (void)rc_disk_remove(change->temporary);
    if (change->kind == KEEP_FOLDER)
        (void)rc_disk_remove_folder(change->path);
}

rc_status rc_change_end(rc_change *change, rc_status status, rc_error *err)
{
    change->whole = status == RC_OK;
    const bool waits = held && change->whole;
    rc_interrupts_block();
    const bool made = !waits && change->whole && make(change);
    const int cause = errno;
    unlist(change);
    if (waits)
        append(change); /* held changes are made in the order in which they ended */
    else if (!made)
        drop(change);
    rc_interrupts_allow();
    if (waits)
        return RC_OK;
    if (change->whole && !made)
        status = rc_fail_write(err, change->path, cause);
    free(change);
    return status;
}

rc_status rc_changes_remove(const char *path, rc_error *err)
{
    const rc_entry entry = rc_disk_entry(path);
    RC_TRY(rc_changes_spare_input(path, entry, err));
    rc_change *change = new_change(entry.kind == RC_ENTRY_FOLDER ? REMOVE_FOLDER : REMOVE_FILE, path, entry);
    return change && enlist(change, NULL, NULL) ? rc_change_end(change, RC_OK, err) : rc_fail_memory(err);
}

bool rc_changes_make_folder(const char *path)
{
    if (!held)
        return rc_disk_make_folder(path);
    rc_change *change = new_change(KEEP_FOLDER, path, (rc_entry){0});
    return change && enlist(change, rc_disk_make_folder, path);
}

void rc_changes_hold(void)
{
    held = true;
    inputs.clash.message[0] = '\0';
}

/* An input may have been read after the output was opened, and another program may have opened a target. */
static rc_status check_all(rc_error *err)
{
    if (inputs.clash.message[0])
        return rc_fail(err, RC_ERR_USAGE, "%s", inputs.clash.message);
    for (const rc_change *change = first; change; change = change->later) {
        RC_TRY(rc_changes_spare_input(change->path, change->replaced, err));
        if (change->kind == REPLACE_FILE && !change->whole)
            return rc_fail(err, RC_ERR_IO, "%s: was left unfinished", change->path);
        if (rc_disk_kind(change->path) == RC_ENTRY_FILE && !rc_disk_may_replace(change->path))
            return rc_fail_write(err, change->path, errno);
    }
    return RC_OK;
}

rc_status rc_changes_settle(rc_status status, rc_error *err)
{
    if (status == RC_OK)
        status = check_all(err);
    rc_interrupts_block();
    rc_change *all = first, *unmade = first;
    while (status == RC_OK && unmade && make(unmade))
        unmade = unmade->later;
    const int cause = errno;
    for (const rc_change *change = last; unmade && change != unmade->earlier; change = change->earlier)
        drop(change);
    first = last = NULL;
    rc_interrupts_allow();
    if (status == RC_OK && unmade)
        status = rc_fail_write(err, unmade->path, cause);
    for (rc_change *later; all; all = later) {
        later = all->later;
        free(all);
    }
    held = false;
    return status;
}

void rc_changes_abandon(void)
{
    rc_interrupts_block();
    for (const rc_change *change = last; change; change = change->earlier)
        drop(change);
}
