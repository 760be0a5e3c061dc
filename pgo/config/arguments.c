/* SPDX-License-Identifier: BSD-3-Clause */
#include "config/arguments.h"

#include "base/files.h"
#include "config/options.h"

static const Option *find_option(const char *word)
{
    const Option *option = OPTIONS;
    while (option->name && !(g_str_has_prefix(word, "--") && g_str_equal(word + 2, option->name)))
        option++;
    return option->name ? option : NULL;
}

static Section *section_for(const Arguments *arguments, Destination destination)
{
    const Request *request = arguments->request;
    Section *const sections[] = {
        [TO_OWN] = arguments->own,          [TO_PROJECT] = request->project,
        [TO_WORKLOADS] = request->workload, [TO_BENCHMARK] = request->benchmark,
        [TO_TRAINING] = request->training,  [TO_WEIGHTS] = request->weights,
        [TO_CHOSEN] = request->chosen,
    };
    return sections[destination];
}

static const char *key_for(const Arguments *arguments, const Option *option)
{
    const char *key = option->key ? option->key : option->name;
    if (option->destination == TO_WEIGHTS)
        return kept_printf("train.%u", arguments->request->training->entries->len);
    if (option->repetition == ADDS_ENTRY)
        return kept_printf("%s.%u", key,
                           section_for(arguments, option->destination)->entries->len + 1);
    return kept_take(g_strndup(key, strcspn(key, "=")));
}

static const char *value_for(const Option *option, const Entry *earlier, const char *given)
{
    if (!option->value_name)
        return option->key ? strchr(option->key, '=') + 1 : "yes";
    const char *word = option->repetition == ADDS_WORD ? kept_take(g_shell_quote(given)) : given;
    if (!earlier || option->repetition == REPLACES)
        return word;
    return kept_printf("%s%c%s", earlier->value, option->repetition == ADDS_WORD ? ' ' : ',', word);
}

static gboolean take_option(const char *word, const char *given, void *data, GError **error)
{
    const Arguments *arguments = data;
    const Option *option = find_option(word);
    if (option->value_name && (!*given || !g_utf8_validate(given, -1, NULL)))
        return fail_usage(error, "%s needs a value, in UTF-8: %s %s", word, word,
                          option->value_name);
    if (option->destination == TO_WEIGHTS && arguments->request->training->entries->len == 0)
        return fail_usage(error, "--weight goes after the --train that it is for");
    Section *section = section_for(arguments, option->destination);
    const char *key = key_for(arguments, option);
    const char *value = value_for(option, section_find(section, key), given);
    section_set(section,
                &(Entry){key, value, word, kept_take(path_resolve(".")), FROM_COMMAND_LINE});
    return TRUE;
}

/* GLib cannot read Meson's -DNAME=VALUE, so those are taken out first. */
static Strings *take_meson_options(const Command *command, char **argv, Request *request)
{
    Strings *rest = strings_new();
    for (char **word = argv; *word; word++) {
        const Option *option = find_option(*word);
        if (command->groups & TAKES_BUILD && g_str_has_prefix(*word, "-D")) {
            char *text = !(*word)[2] && word[1] ? *++word : *word + 2;
            g_autofree char *name = g_strndup(text, strcspn(text, "="));
            section_set(request->options, &(Entry){name, text, "-D", "", FROM_COMMAND_LINE});
            continue;
        }
        strings_add(rest, *word);
        if (option && option->value_name && word[1])
            strings_add(rest, *++word);
    }
    return rest;
}

static GOptionContext *context_for(const Command *command, Arguments *arguments)
{
    g_set_prgname(kept_printf("pktpgo %s", command->name));
    GOptionContext *context = g_option_context_new(command->operands);
    g_option_context_set_summary(context, command->summary);
    if (command->groups & TAKES_BUILD)
        g_option_context_set_description(context, "-DNAME=VALUE sets a Meson option. Without DIR, "
                                                  "the project is the built-in vhost data path.");
    GOptionGroup *group = g_option_group_new("", "", "", arguments, NULL);
    for (const Option *option = OPTIONS; option->name; option++) {
        const GOptionEntry entries[] = {
            {option->name, 0, option->value_name ? G_OPTION_FLAG_FILENAME : G_OPTION_FLAG_NO_ARG,
             G_OPTION_ARG_CALLBACK, (void *)take_option, option->help, option->value_name},
            G_OPTION_ENTRY_NULL};
        if (option->groups & command->groups)
            g_option_group_add_entries(group, entries);
    }
    g_option_context_set_main_group(context, group);
    return context;
}

Arguments *arguments_parse(const Command *command, char **argv, GError **error)
{
    Arguments *arguments =
        KEPT(Arguments, strings_new(), strings_new(), request_new(), section_new("own", NULL, ""));
    strings_add_all(arguments->typed, (const char *const *)argv);
    g_autoptr(Strings) rest = take_meson_options(command, argv, arguments->request);
    g_auto(GStrv) words = g_strdupv((char **)rest->pdata);
    g_autoptr(GOptionContext) context = context_for(command, arguments);
    g_autoptr(GError) cause = NULL;
    if (!g_option_context_parse_strv(context, &words, &cause)) {
        const gboolean may_be_unquoted =
            g_error_matches(cause, G_OPTION_ERROR, G_OPTION_ERROR_UNKNOWN_OPTION) &&
            command->groups & TAKES_TRAIN;
        return null_after(fail_usage(
            error, "%s; %ssee 'pktpgo %s --help'", cause->message,
            may_be_unquoted ? "put a command with spaces in quotes, or " : "", command->name));
    }
    for (char **word = words + 1; *word; word++)
        if (!g_str_equal(*word, "--"))
            strings_add(arguments->operands, *word);
    if (arguments->operands->len <= command->most_operands)
        return arguments;
    const char *extra = arguments->operands->pdata[command->most_operands];
    return null_after(fail_usage(error,
                                 "unexpected argument '%s'; join a list with commas, put a command "
                                 "with spaces in quotes, or see 'pktpgo %s --help'",
                                 extra, command->name));
}

const char *arguments_value(const Arguments *arguments, const char *name, const char *fallback)
{
    const Entry *entry = section_find(arguments->own, name);
    return entry ? entry->value : fallback;
}
