/* A command is a table of options and a function. commands/<name>/command.c defines rc_cmd_<name>; the table
 * also gives the help, the man page and the shell completion. */
#pragma once

#include "base/parallel.h"
#include "output/rows.h"
#include <rigcal/arena.h>
#include <stddef.h>

typedef struct {
    const char **items;
    size_t count;
} rc_words;

typedef struct {
    double *items;
    size_t count;
} rc_numbers;

/* Each kind, and the type of the field that receives it. */
typedef enum {
    RC_OPTION_FLAG,    /* bool */
    RC_OPTION_TEXT,    /* const char * */
    RC_OPTION_TEXTS,   /* rc_words: may be repeated, and takes every word up to the next option */
    RC_OPTION_LIST,    /* rc_words, separated by commas; may be repeated */
    RC_OPTION_NUMBER,  /* double, from `low` to `high` */
    RC_OPTION_INTEGER, /* int, from `low` to `high` */
    RC_OPTION_NUMBERS, /* rc_numbers, separated by commas, each from `low` to `high` */
    RC_OPTION_CHOICE,  /* int or an enum: the index in `choices` */
    RC_OPTION_SIZE     /* int[2], written WxH */
} rc_option_kind;

typedef struct {
    const char *name;  /* without the dashes; NULL ends the table */
    const char *value; /* its name in the help, such as "FILE"; NULL for a flag or a choice */
    rc_option_kind kind;
    size_t offset; /* of the field, in the command's settings */
    const char *help;
    double low, high;
    const char *const *choices; /* ends with NULL */
    char letter;                /* the short form, if any */
    bool required;              /* for a text, texts or list */
} rc_option;

/* What every command gets besides its own settings. */
typedef struct {
    rc_words operands;
    rc_sink out;          /* stdout, in the format asked for */
    rc_progress progress; /* a line on stderr, when that is a terminal */
    rc_arena arena;       /* released when the command has run */
    int exit_code;        /* set to 1 when the work ran and a check failed */
} rc_call;

typedef enum {
    RC_PRINTS_REPORT, /* --format table|json */
    RC_PRINTS_ROWS    /* also csv|jsonl */
} rc_prints;

typedef struct rc_command {
    const char *name;
    const char *operands; /* as in the usage line, such as "FRAME..." */
    const char *summary;  /* one line */
    const char *details;  /* paragraphs and examples, wrapped at 100 columns; may be NULL */
    size_t least_operands, most_operands;
    rc_prints prints;
    const rc_option *options;
    const void *defaults; /* copied to make the settings that the options fill and `run` receives */
    size_t settings_size;
    rc_status (*run)(const void *settings, rc_call *call,
                     rc_error *err);             /* NULL if it has only subcommands */
    const struct rc_command *const *subcommands; /* ends with NULL */
} rc_command;

/* Every command, as the subcommands of this one. */
extern const rc_command rc_cmd_root;

/* A diagnostic on stderr: "rigcal: ...". */
void rc_cli_note(const char *format, ...) __attribute__((format(printf, 1, 2)));
