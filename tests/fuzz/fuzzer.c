/* libFuzzer's entry points for the readers that $READER names. Without it, lists the readers and samples. */
#include "support/readers.h"

#include <cjson/cJSON.h>
#include <gsl/gsl_errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

static const rc_test_reader *chosen[64];
static size_t chosen_count;

int LLVMFuzzerInitialize(const int *count, char ***arguments)
{
    (void)count, (void)arguments;
    gsl_set_error_handler_off();
    const char *names = getenv("READER");
    if (!names) {
        for (const rc_test_reader *reader = rc_test_readers; reader->name; reader++)
            printf("%s %s\n", reader->name, reader->sample);
        exit(EXIT_SUCCESS);
    }
    for (const rc_test_reader *reader = rc_test_readers; reader->name; reader++) {
        const char *found = strstr(names, reader->name);
        if (found && (!chosen_count || strcmp(chosen[chosen_count - 1]->name, reader->name) != 0))
            chosen[chosen_count++] = reader;
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    rc_error err;
    for (size_t i = 0; i < chosen_count; i++)
        (void)rc_test_feed(chosen[i], data, size, &err);
    return 0;
}

static unsigned below(unsigned *seed, size_t count)
{
    return (unsigned)rand_r(seed) % (unsigned)count;
}

/* A value somewhere under `parent`, which is not empty and is moved to that value's container. */
static cJSON *pick(cJSON **parent, unsigned *seed)
{
    for (;;) {
        cJSON *item = cJSON_GetArrayItem(*parent, (int)below(seed, (size_t)cJSON_GetArraySize(*parent)));
        if (!item->child || below(seed, 5) == 0)
            return item;
        *parent = item;
    }
}

/* Removes, repeats or replaces one value. Most changes of bytes would go no further than cJSON. */
static void change_value(cJSON *root, unsigned *seed)
{
    static const char *const values[] = {
        "0",     "-1",   "1",    "2",    "0.5", "1e-320", "1e6",        "-1e6",       "1e39",   "257",
        "1e999", "null", "true", "\"\"", "[]",  "{}",     "2147483647", "4294967296", "[0,0,0]"};
    cJSON *parent = root, *elsewhere = root, *item = pick(&parent, seed), *added = NULL;
    const unsigned change = below(seed, 6);
    if (change <= 1)
        added = cJSON_Duplicate(change ? pick(&elsewhere, seed) : item, true);
    else if (change <= 4)
        added = cJSON_Parse(values[below(seed, sizeof values / sizeof *values)]);
    if (added && change != 0 && !item->string) {
        cJSON_ReplaceItemViaPointer(parent, item, added);
        return;
    }
    if (added && item->string)
        cJSON_AddItemToObject(parent, item->string, added);
    else if (added)
        cJSON_AddItemToArray(parent, added);
    if (change != 0)
        cJSON_Delete(cJSON_DetachItemViaPointer(parent, item));
}

/* Otherwise libpng refuses nearly every change. */
static void mend_png_checksums(uint8_t *data, size_t size)
{
    for (size_t at = 8; at + 12 <= size && !data[at] && !data[at + 1];) {
        const unsigned length = data[at + 2] << 8U | data[at + 3];
        if (at + 12 + length > size)
            return;
        const unsigned long sum = crc32(0, data + at + 4, length + 4);
        at += 12 + length;
        for (size_t i = 0; i < 4; i++)
            data[at - 1 - i] = (uint8_t)(sum >> 8 * i);
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    cJSON *root = below(&seed, 2) ? cJSON_ParseWithLength((const char *)data, size) : NULL;
    char *text = NULL;
    if (root && root->child) {
        change_value(root, &seed);
        text = cJSON_PrintUnformatted(root);
    }
    if (text && strlen(text) <= room) {
        size = strlen(text);
        memcpy(data, text, size);
    } else {
        size = LLVMFuzzerMutate(data, size, room);
    }
    free(text);
    cJSON_Delete(root);
    if (size > 4 && memcmp(data, "\x89PNG", 4) == 0)
        mend_png_checksums(data, size);
    return size;
}
