/* getopt_long is not POSIX, and would take the "-10" of "lut sample L -10 0 0" for options. */
#include "cli/options.h"

#include "base/text.h"
#include <ctype.h>
#include <rigcal/error.h>
#include <rigcal/geometry.h>
#include <string.h>

#define COMMON(field) offsetof(rc_common_settings, field)
#define COMMON_OPTIONS(...)                                                                                  \
    {                                                                                                        \
        {"format",                                                                                           \
         NULL,                                                                                               \
         RC_OPTION_CHOICE,                                                                                   \
         COMMON(format),                                                                                     \
         "how to print results (default table)",                                                             \
         .choices = (const char *const[]){__VA_ARGS__, NULL}},                                               \
            {"threads",                                                                                      \
             "N",                                                                                            \
             RC_OPTION_INTEGER,                                                                              \
             COMMON(threads),                                                                                \
             "threads to use (default: every core)",                                                         \
             .low = 1,                                                                                       \
             .high = 1024},                                                                                  \
            {"help", NULL, RC_OPTION_FLAG, COMMON(help), "print this help", .letter = 'h'},                  \
            {"version", NULL, RC_OPTION_FLAG, COMMON(version), "print rigcal's version", .letter = 'V'},     \
            {0},                                                                                             \
    }

static const rc_option report_options[] = COMMON_OPTIONS("table", "json");
static const rc_option rows_options[] = COMMON_OPTIONS("table", "json", "csv", "jsonl");

const rc_option *rc_common_options(const rc_command *command)
{
    return command->prints == RC_PRINTS_ROWS ? rows_options : report_options;
}

static bool is_option(const char *word)
{
    return word[0] == '-' && word[1] && !isdigit((unsigned char)word[1]) && word[1] != '.';
}

static const rc_option *find_option(const rc_option *options, const char *word, size_t length)
{
    for (const rc_option *option = options; option && option->name; option++) {
        const bool is_long = word[1] == '-' && strlen(option->name) == length - 2 &&
                             strncmp(option->name, word + 2, length - 2) == 0;
        if (is_long || (length == 2 && option->letter && word[1] == option->letter))
            return option;
    }
    return NULL;
}

static rc_status fail_unknown(const rc_command *command, const char *word, size_t length, rc_arena *arena,
                              rc_error *err)
{
    const char *names[128] = {0};
    size_t count = 0;
    const rc_option *tables[] = {command->options, rc_common_options(command)};
    for (size_t t = 0; t < RC_COUNT(tables); t++)
        for (const rc_option *option = tables[t]; option && option->name && count + 1 < RC_COUNT(names);
             option++)
            names[count++] = rc_arena_printf(arena, "--%s", option->name);
    const char *typed = rc_arena_printf(arena, "%.*s", (int)length, word);
    if (!typed)
        return rc_fail_memory(err);
    rc_error_set(err, "unknown option \"%.200s\"", typed);
    rc_error_suggest(err, typed, names);
    return RC_ERR_USAGE;
}

/* Room doubles at each power of two. */
static rc_status append(rc_words *words, const char *word, rc_arena *arena, rc_error *err)
{
    if ((words->count & (words->count - 1)) == 0) {
        const char **grown;
        RC_ALLOC(grown, arena, 2 * words->count + 1, err);
        for (size_t i = 0; i < words->count; i++)
            grown[i] = words->items[i];
        words->items = grown;
    }
    words->items[words->count++] = word;
    return RC_OK;
}

static rc_status split(rc_words *words, const char *text, const char *separators, rc_arena *arena,
                       rc_error *err)
{
    for (;; text++) {
        text += strspn(text, " ");
        const size_t length = strcspn(text, separators);
        const char *word = rc_arena_printf(arena, "%.*s", (int)length, text);
        if (!word)
            return rc_fail_memory(err);
        RC_TRY(append(words, word, arena, err));
        text += length;
        if (!*text)
            return RC_OK;
    }
}

static rc_status parse_number(double *out, const char *text, double low, double high, bool whole,
                              rc_error *err)
{
    if (!rc_text_number(out, text) || (whole && *out != floor(*out)))
        return rc_fail(err, RC_ERR_USAGE, "\"%.200s\" is not a %snumber", text, whole ? "whole " : "");
    if (*out < low || *out > high)
        return rc_fail(err, RC_ERR_USAGE, "%s is outside %.10g to %.10g", text, low, high);
    return RC_OK;
}

static rc_status parse_numbers(rc_numbers *out, const rc_option *option, const char *text, rc_arena *arena,
                               rc_error *err)
{
    rc_words words = {0};
    RC_TRY(split(&words, text, ",", arena, err));
    RC_ALLOC(out->items, arena, words.count, err);
    for (out->count = 0; out->count < words.count; out->count++)
        RC_TRY(parse_number(&out->items[out->count], words.items[out->count], option->low, option->high,
                            false, err));
    return RC_OK;
}

static rc_status parse_size(int out[2], const char *text, rc_arena *arena, rc_error *err)
{
    rc_words words = {0};
    RC_TRY(split(&words, text, "xX", arena, err));
    if (words.count != 2)
        return rc_fail(err, RC_ERR_USAGE, "\"%.200s\" is not a size such as 990x648", text);
    for (size_t i = 0; i < 2; i++) {
        double side;
        RC_TRY(parse_number(&side, words.items[i], 1, RC_MAX_IMAGE_SIDE, true, err));
        out[i] = (int)side;
    }
    return RC_OK;
}

static rc_status store(void *field, const rc_option *option, const char *text, rc_arena *arena, rc_error *err)
{
    double number = 0;
    switch (option->kind) {
    case RC_OPTION_FLAG:
        *(bool *)field = true;
        return text ? rc_fail(err, RC_ERR_USAGE, "takes no value") : RC_OK;
    case RC_OPTION_TEXT:
        *(const char **)field = text;
        return RC_OK;
    case RC_OPTION_TEXTS:
        return append(field, text, arena, err);
    case RC_OPTION_LIST:
        return split(field, text, ",", arena, err);
    case RC_OPTION_NUMBER:
        return parse_number(field, text, option->low, option->high, false, err);
    case RC_OPTION_INTEGER:
        RC_TRY(parse_number(&number, text, option->low, option->high, true, err));
        *(int *)field = (int)number;
        return RC_OK;
    case RC_OPTION_NUMBERS:
        return parse_numbers(field, option, text, arena, err);
    case RC_OPTION_CHOICE:
        return rc_text_choose(field, text, option->choices, "value", err);
    case RC_OPTION_SIZE:
        return parse_size(field, text, arena, err);
    }
    return RC_OK;
}

/* Takes the option at words->items[*at] and its values, and leaves *at on the last word used. */
static rc_status take_option(char *settings, const rc_option *option, rc_words words, size_t *at,
                             rc_arena *arena, rc_error *err)
{
    const char *equals = strchr(words.items[*at], '='), *value = equals ? equals + 1 : NULL;
    if (option->kind != RC_OPTION_FLAG) {
        if (!value && *at + 1 < words.count && !is_option(words.items[*at + 1]))
            value = words.items[++*at];
        if (!value || !value[0])
            return rc_fail(err, RC_ERR_USAGE, "needs a value");
    }
    RC_TRY(store(settings + option->offset, option, value, arena, err));
    while (option->kind == RC_OPTION_TEXTS && *at + 1 < words.count && !is_option(words.items[*at + 1]))
        RC_TRY(store(settings + option->offset, option, words.items[++*at], arena, err));
    return RC_OK;
}

static rc_status check_complete(const char *settings, const rc_command *command, rc_words operands,
                                rc_error *err)
{
    if (operands.count < command->least_operands)
        return rc_fail(err, RC_ERR_USAGE, "expected %s", command->operands);
    if (operands.count > command->most_operands)
        return rc_fail(err, RC_ERR_USAGE, "unexpected argument \"%.200s\"",
                       operands.items[command->most_operands]);
    for (const rc_option *option = command->options; option && option->name; option++) {
        if (!option->required)
            continue;
        const void *field = settings + option->offset;
        if (option->kind == RC_OPTION_TEXT ? !*(const char *const *)field
                                           : ((const rc_words *)field)->count == 0)
            return rc_fail(err, RC_ERR_USAGE, "--%s %s is required", option->name, option->value);
    }
    return RC_OK;
}

rc_status rc_options_parse(void *settings, rc_common_settings *common, rc_call *call,
                           const rc_command *command, rc_words words, rc_error *err)
{
    bool options_ended = false;
    for (size_t at = 0; at < words.count; at++) {
        const char *word = words.items[at];
        if (options_ended || !is_option(word)) {
            RC_TRY(append(&call->operands, word, &call->arena, err));
        } else if (strcmp(word, "--") == 0) {
            options_ended = true;
        } else {
            const size_t length = strcspn(word, "=");
            const rc_option *own = find_option(command->options, word, length);
            const rc_option *option = own ? own : find_option(rc_common_options(command), word, length);
            if (!option)
                return fail_unknown(command, word, length, &call->arena, err);
            const rc_status status =
                take_option(own ? settings : (void *)common, option, words, &at, &call->arena, err);
            if (status != RC_OK) {
                rc_error_prefix(err, "--%s", option->name);
                return status;
            }
        }
    }
    return common->help || common->version ? RC_OK : check_complete(settings, command, call->operands, err);
}
