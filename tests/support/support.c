#include "support/support.h"

#include "os/path.h"
#include <ftw.h>
#include <gsl/gsl_errno.h>
#include <rigcal/arena.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

rc_error err;
static rc_arena arena;
static const char *scratch; /* holds "work", where the test runs, and the output of its commands */
static cJSON *documents;

static void enter_scratch(void)
{
    gsl_set_error_handler_off();
    const char *temporary = getenv("TMPDIR");
    scratch = mkdtemp(rc_arena_printf(&arena, "%s/rigcal-test-XXXXXX", temporary ? temporary : "/tmp"));
    ck_assert_ptr_nonnull(scratch);
    const char *work = rc_arena_printf(&arena, "%s/work", scratch);
    ASSERT_OK(rc_folder_create(work, &err));
    ck_assert_int_eq(chdir(work), 0);
    documents = cJSON_CreateArray();
}

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *walk)
{
    (void)info, (void)type, (void)walk;
    return remove(path);
}

static void leave_scratch(void)
{
    nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    cJSON_Delete(documents);
    rc_arena_free(&arena);
}

Suite *rc_test_suite(const char *name, const TTest *const *tests)
{
    Suite *suite = suite_create(name);
    TCase *cases = tcase_create(name);
    tcase_add_checked_fixture(cases, enter_scratch, leave_scratch);
    tcase_set_timeout(cases, 600);               /* only to end a hang: no test measures speed */
    const char *skipped = getenv("RIGCAL_SKIP"); /* names, each between spaces */
    for (; *tests; tests++) {
        char word[256];
        snprintf(word, sizeof word, " %s ", (*tests)->name);
        if (!skipped || !strstr(skipped, word))
            tcase_add_test(cases, *tests);
    }
    suite_add_tcase(suite, cases);
    return suite;
}

void rc_test_write_bytes(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    ck_assert_msg(file, "cannot write %s", path);
    ck_assert_uint_eq(fwrite(bytes, 1, size, file), size);
    ck_assert_int_eq(fclose(file), 0);
}

void rc_test_write(const char *path, const char *text)
{
    rc_test_write_bytes(path, text, strlen(text));
}

char *rc_test_read(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    ck_assert_msg(file, "cannot read %s", path);
    fseek(file, 0, SEEK_END);
    const size_t length = (size_t)ftell(file);
    rewind(file);
    char *bytes = rc_arena_alloc(&arena, length + 1, 1);
    ck_assert_uint_eq(fread(bytes, 1, length, file), length);
    fclose(file);
    if (size)
        *size = length;
    return bytes;
}

const char *rc_test_source(const char *path)
{
    return rc_arena_printf(&arena, "%s/%s", getenv("RIGCAL_SOURCE"), path);
}

rc_test_run rc_test_shell(const char *format, ...)
{
    char command[16384];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);
    const char *out = rc_arena_printf(&arena, "%s/out", scratch),
               *errors = rc_arena_printf(&arena, "%s/errors", scratch);
    const char *script = rc_arena_printf(
        &arena, "set -o pipefail; PATH=\"${RIGCAL%%/*}:$PATH\"; exec </dev/null >'%s' 2>'%s'\n%s", out,
        errors, command);
    const pid_t child = fork();
    if (child == 0) {
        execlp("bash", "bash", "-c", script, (char *)NULL);
        _exit(127);
    }
    int status = 0;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    return (rc_test_run){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                         rc_test_read(out, NULL), rc_test_read(errors, NULL)};
}

const char *rc_test_succeeded(rc_test_run run)
{
    ck_assert_msg(run.exit_code == 0, "exit %d: %.1500s", run.exit_code, run.errors);
    return run.out;
}

void rc_test_refused(rc_test_run run, const char *words)
{
    ck_assert_msg(run.exit_code == 2, "exit %d, not 2, where \"%s\" was expected: %.1500s", run.exit_code,
                  words, run.errors);
    ASSERT_CONTAINS(run.errors, words);
    ck_assert_str_eq(run.out, "");
}

const cJSON *rc_test_json(const char *text)
{
    cJSON *json = cJSON_Parse(text);
    ck_assert_msg(json, "not JSON: %.500s", text);
    cJSON_AddItemToArray(documents, json);
    return json;
}

const cJSON *rc_test_item(const cJSON *json, const char *path)
{
    char *rest;
    for (char *step = strtok_r(rc_arena_printf(&arena, "%s", path), "/", &rest); step && json;
         step = strtok_r(NULL, "/", &rest))
        json = cJSON_IsArray(json) ? cJSON_GetArrayItem(json, (int)strtol(step, NULL, 10))
                                   : cJSON_GetObjectItemCaseSensitive(json, step);
    return json;
}

double rc_test_number(const cJSON *json, const char *path)
{
    const cJSON *item = rc_test_item(json, path);
    ck_assert_msg(cJSON_IsNumber(item), "no number at %s", path);
    return cJSON_GetNumberValue(item);
}

const char *rc_test_string(const cJSON *json, const char *path)
{
    const cJSON *item = rc_test_item(json, path);
    ck_assert_msg(cJSON_IsString(item), "no string at %s", path);
    return cJSON_GetStringValue(item);
}
