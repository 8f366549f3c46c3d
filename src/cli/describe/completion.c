#include "cli/describe/describe.h"

#include "cli/options.h"
#include <rigcal/grade.h>
#include <string.h>

static const char script_head[] =
    "# bash completion for rigcal, generated from its option tables.\n"
    "\n"
    "# Sets the caller's commands and options for $1, and the values of its option $2.\n"
    "_rigcal_look_up() {\n"
    "    commands='' options='' values='' takes=''\n"
    "    case $1 in\n";

static const char script_tail[] =
    "    esac\n"
    "}\n"
    "\n"
    "_rigcal() {\n"
    "    local command=rigcal commands options values takes word option=$3 typed=$2 i\n"
    "    [[ $option == = ]] && option=${COMP_WORDS[COMP_CWORD - 2]}\n"
    "    [[ $typed == = ]] && typed=\n"
    "    _rigcal_look_up \"$command\" \"$option\"\n"
    "    for ((i = 1; i < COMP_CWORD; i++)); do\n"
    "        word=${COMP_WORDS[i]}\n"
    "        [[ $i == 1 && $word == help ]] && continue\n"
    "        [[ \" $commands \" == *\" $word \"* ]] || break\n"
    "        command+=\" $word\"\n"
    "        _rigcal_look_up \"$command\" \"$option\"\n"
    "    done\n"
    "    if [[ ! $takes && $typed == -* ]]; then\n"
    "        values=$options takes=word\n"
    "    elif [[ ! $takes && $commands && $i == \"$COMP_CWORD\" ]]; then\n"
    "        values=$commands\n"
    "    fi\n"
    "    mapfile -t COMPREPLY < <(compgen -W \"$values\" -- \"$typed\")\n"
    "    # With nothing else to offer, readline completes file names.\n"
    "    [[ $takes == word ]] || compopt -o default 2>/dev/null\n"
    "    if [[ $takes == path && $values ]]; then\n"
    "        compopt -o filenames 2>/dev/null\n"
    "        mapfile -t -O \"${#COMPREPLY[@]}\" COMPREPLY < <(compgen -f -- \"$typed\")\n"
    "    fi\n"
    "    return 0\n"
    "}\n"
    "complete -F _rigcal rigcal\n";

/* The names that may stand for a file, by what the help calls the option's value. */
static const char *const *built_in_names(const rc_option *option)
{
    static const char *const rigs[] = {"female", "male", NULL}, *const calibrations[] = {"none", "shipped",
                                                                                         NULL};
    const char *value = option->value ? option->value : "";
    return strncmp(value, "LUT", 3) == 0 ? rc_lut_built_in_names
           : strcmp(value, "RIG") == 0   ? rigs
           : strcmp(value, "C") == 0     ? calibrations
                                         : NULL;
}

static void write_values(FILE *stream, const rc_option *options)
{
    for (const rc_option *option = options; option && option->name; option++) {
        if (option->kind == RC_OPTION_FLAG)
            continue;
        fprintf(stream, "        --%s", option->name);
        if (option->letter)
            fprintf(stream, " | -%c", option->letter);
        const bool path = option->kind == RC_OPTION_TEXT || option->kind == RC_OPTION_TEXTS;
        fprintf(stream, ") takes=%s values='", path ? "path" : "word");
        for (const char *const *name = path ? built_in_names(option) : option->choices; name && *name; name++)
            fprintf(stream, "%s ", *name);
        fputs("' ;;\n", stream);
    }
}

static void write_names(FILE *stream, const rc_option *options)
{
    for (const rc_option *option = options; option && option->name; option++)
        fprintf(stream, "--%s ", option->name);
}

static void write_command(FILE *stream, const rc_command *command, const char *invoked)
{
    fprintf(stream, "    '%s')\n        commands='", invoked);
    for (const rc_command *const *sub = command->subcommands; sub && *sub; sub++)
        fprintf(stream, "%s ", (*sub)->name);
    fputs("'\n        options='", stream);
    write_names(stream, command->options);
    write_names(stream, rc_common_options(command));
    fputs("'\n        case $2 in\n", stream);
    write_values(stream, command->options);
    write_values(stream, rc_common_options(command));
    fputs("        esac\n        ;;\n", stream);
}

void rc_completion_write(FILE *stream)
{
    fputs(script_head, stream);
    rc_describe_each(stream, write_command, &rc_cmd_root, "rigcal");
    fputs(script_tail, stream);
}
