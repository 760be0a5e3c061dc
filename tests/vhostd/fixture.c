/* SPDX-License-Identifier: BSD-3-Clause */
/* Starts, watches and stops the programs under test. */
#include "fixture.h"

#include "base/files.h"

#include <glib/gstdio.h>

int enter_folder(void **state)
{
    *state = g_dir_make_tmp("vhostd-XXXXXX", NULL);
    return *state ? g_chdir(*state) : -1;
}

int remove_folder(void **state)
{
    gboolean removed = g_chdir("/") == 0 && folder_remove(*state, NULL);

    g_free(*state);
    return removed ? 0 : -1;
}

void assert_no_error(const GError *error)
{
    if (error)
        fprintf(stderr, "%s\n", error->message); /* too long for fail_msg() */
    assert_null(error);
}

Process *start_program(const char *command)
{
    g_auto(GStrv) argv = NULL;
    g_autoptr(Strings) setenv = strings_new();
    GError *error = NULL;

    assert_true(g_shell_parse_argv(command, NULL, &argv, NULL));
    strings_add(setenv, "RUNTIME_DIRECTORY=.");
    const ProcessSpec spec = {.argv = (const char *const *)argv, .setenv = setenv};
    Process *child = process_start_on_terminal(&spec, "program under test", &error);
    assert_no_error(error);
    return child;
}

Process *start_daemon(const char *arguments)
{
    assert_non_null(g_getenv("VHOSTD"));
    g_autofree char *program = g_shell_quote(g_getenv("VHOSTD"));
    g_autofree char *command = g_strjoin(" ", program, "--interval 0", arguments, NULL);

    return start_program(command);
}

char *read_output(Process *child, const char *pattern, int seconds)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    GError *error = NULL;
    char *output = process_hear_until(child, regex, seconds, &error);

    if (!output && !process_blame(child, &error))
        g_prefix_error(&error, "no match for \"%s\": ", pattern);
    assert_no_error(error);
    return output;
}

void expect_output(Process *child, const char *pattern)
{
    g_free(read_output(child, pattern, ANSWER_SECONDS));
}

void kill_program(Process *program)
{
    process_signal(program, SIGKILL);
    process_free(program);
}

void stop_daemon(Process *daemon, const char *totals)
{
    GError *error = NULL;

    process_signal(daemon, SIGTERM);
    expect_output(daemon, totals);
    AWAIT(!process_lives(daemon, NULL));
    if (!process_succeeded(daemon, &error))
        process_blame(daemon, &error);
    assert_no_error(error);
    process_free(daemon);
}

void fill_frame(uint8_t *frame, uint32_t size, uint32_t number)
{
    uint32_t state = number * 2654435761u + 1;

    for (uint32_t i = 0; i < size; i++) {
        state = state * 1664525u + 1013904223u;
        frame[i] = state >> 24;
    }
}
