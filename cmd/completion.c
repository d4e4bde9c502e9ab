/* completion.c: `booldiff completion`, which writes a shell's completion script from the tables. */
#include <string.h>

#include "command.h"
#include "options/output_options.h"

enum { BASH, ZSH };
static const char *const shells[] = {[BASH] = "bash", [ZSH] = "zsh", NULL};

static void write_words(bd_writer *out, const char *const *words)
{
    for (size_t i = 0; words[i]; i++)
        bd_write_format(out, "%s%s", i ? " " : "", words[i]);
}

static void write_spellings(bd_writer *out, const bd_option *option, const char *separator)
{
    if (option->letter && option->name)
        bd_write_format(out, "-%c%s", option->letter, separator);
    bd_write(out, bd_option_spell(option).text);
}

static void write_bash_offer(bd_writer *out, const char *const *choices, bool is_file)
{
    if (choices) {
        bd_write(out, "words='");
        write_words(out, choices);
        bd_write_char(out, '\'');
    } else if (is_file) {
        bd_write(out, "files=yes");
    }
}

static void write_bash_command(bd_writer *out, const bd_command *command)
{
    bd_write_format(out, "    %s)\n        case $previous in\n", command->name);
    for (bd_option_walk walk = {.use = command->groups}; bd_option_next(&walk);) {
        if (!walk.option->value)
            continue;
        bd_write(out, "        ");
        write_spellings(out, walk.option, " | ");
        bd_write(out, ") ");
        write_bash_offer(out, walk.option->choices, walk.option->file != BD_FILE_NONE);
        bd_write(out, " ;;\n");
    }
    bd_write(out, "        *) if [[ $current == -* ]]; then words='--help");
    for (bd_option_walk walk = {.use = command->groups}; bd_option_next(&walk);) {
        bd_write_char(out, ' ');
        write_spellings(out, walk.option, " ");
    }
    bd_write(out, "'; else ");
    write_bash_offer(out, command->operand_choices, true);
    bd_write(out, "; fi ;;\n        esac ;;\n");
}

static void write_bash(bd_writer *out)
{
    bd_write(out,
             "# bash completion for booldiff\n"
             "_booldiff() {\n"
             "    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}\n"
             "    local command=${COMP_WORDS[1]} words='' files='' match\n"
             "    # Bash splits --format=json into three words.\n"
             "    [[ $current == = ]] && current=''\n"
             "    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}\n"
             "    ((COMP_CWORD == 1)) && command=help\n"
             "    case $command in\n"
             "    help) words='--help --version help");
    for (const bd_command *const *command = bd_commands; *command; command++)
        bd_write_format(out, " %s", (*command)->name);
    bd_write(out, "' ;;\n");
    for (const bd_command *const *command = bd_commands; *command; command++)
        write_bash_command(out, *command);
    bd_write(out,
             "    esac\n"
             "    # Only for files: a folder named json must not turn that format into json/.\n"
             "    [[ $files ]] && compopt -o filenames 2>/dev/null\n"
             "    COMPREPLY=()\n"
             "    while IFS= read -r match; do\n"
             "        COMPREPLY+=(\"$match\")\n"
             "    done < <(compgen -W \"$words\" ${files:+-f} -- \"$current\")\n"
             "}\n"
             "complete -F _booldiff booldiff\n");
}

/* Text between single quotes, inside a specification for _arguments or _describe. */
static void write_zsh_text(bd_writer *out, const char *text)
{
    for (; *text; text++) {
        if (*text == '\'')
            bd_write(out, "'\\'");
        else if (strchr("[]:\\", *text))
            bd_write_char(out, '\\');
        bd_write_char(out, *text);
    }
}

static void write_zsh_offer(bd_writer *out, const char *label, const char *const *choices,
                            bool is_file)
{
    bd_write_char(out, ':');
    write_zsh_text(out, label);
    if (choices) {
        bd_write(out, ":(");
        write_words(out, choices);
        bd_write_char(out, ')');
    } else {
        bd_write(out, is_file ? ":_files" : ": ");
    }
}

/* `joint` tells zsh how the value may be attached. */
static void write_zsh_option(bd_writer *out, const bd_option *option, const char *spelling,
                             const char *joint)
{
    bd_write_format(out, "            '%s%s%s[", option->repeatable ? "*" : "", spelling,
                    option->value ? joint : "");
    write_zsh_text(out, option->help);
    bd_write_char(out, ']');
    if (option->value)
        write_zsh_offer(out, option->value, option->choices, option->file != BD_FILE_NONE);
    bd_write(out, "' \\\n");
}

static void write_zsh_command(bd_writer *out, const bd_command *command)
{
    bd_write_format(out, "    %s)\n        _arguments -S '--help[show options and examples]' \\\n",
                    command->name);
    for (bd_option_walk walk = {.use = command->groups}; bd_option_next(&walk);) {
        const bd_option *option = walk.option;
        if (option->letter)
            write_zsh_option(out, option, (char[]){'-', option->letter, '\0'}, "+");
        if (option->name)
            write_zsh_option(out, option, bd_option_spell(option).text, "=");
    }
    bd_write(out, "            '*");
    write_zsh_offer(out, command->operands, command->operand_choices, true);
    bd_write(out, "' ;;\n");
}

static void write_zsh(bd_writer *out)
{
    bd_write(out, "#compdef booldiff\n"
                  "_booldiff() {\n"
                  "    local -a subcommands=(\n");
    for (const bd_command *const *command = bd_commands; *command; command++) {
        bd_write_format(out, "        '%s:", (*command)->name);
        write_zsh_text(out, (*command)->summary);
        bd_write(out, "'\n");
    }
    bd_write(out, "    )\n"
                  "    if ((CURRENT == 2)) && [[ $PREFIX == -* ]]; then\n"
                  "        compadd -- --help --version\n"
                  "        return\n"
                  "    elif ((CURRENT == 2)) || [[ $words[2] == help ]]; then\n"
                  "        _describe command subcommands\n"
                  "        return\n"
                  "    fi\n"
                  "    shift words\n"
                  "    ((CURRENT--))\n"
                  "    case $words[1] in\n");
    for (const bd_command *const *command = bd_commands; *command; command++)
        write_zsh_command(out, *command);
    bd_write(out, "    esac\n"
                  "}\n"
                  "# This file is either loaded from $fpath or sourced.\n"
                  "if [[ $funcstack[1] == _booldiff ]]; then\n"
                  "    _booldiff \"$@\"\n"
                  "else\n"
                  "    compdef _booldiff booldiff\n"
                  "fi\n");
}

static bd_exit run(bd_session *session, void *settings, bd_error *err)
{
    const bd_output_options *output = settings;
    unsigned shell;
    if (!bd_find_choice(shells, session->operands[0], &shell, err))
        return BD_EXIT_TROUBLE;
    bd_writer *out = bd_session_open_output(session, output->path, err);
    if (!out)
        return BD_EXIT_TROUBLE;
    if (shell == BASH)
        write_bash(out);
    else
        write_zsh(out);
    return BD_EXIT_SUCCESS;
}

static const bd_group_use groups[] = {{&bd_output_group, 0, "--quiet"}, {0}};

const bd_command bd_completion_command = {
    .name = "completion",
    .summary = "print the completion script for bash or zsh",
    .operands = "SHELL",
    .least_operands = 1,
    .most_operands = 1,
    .operand_choices = shells,
    .description = "Prints a script that completes commands, options and their values. SHELL is "
                   "bash or zsh. An installed booldiff has these in place already.",
    .examples = "source <(booldiff completion bash)\n"
                "booldiff completion zsh -o ~/.zfunc/_booldiff\n",
    .groups = groups,
    .settings_size = sizeof(bd_output_options),
    .run = run,
};
