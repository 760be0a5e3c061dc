/* SPDX-License-Identifier: BSD-3-Clause */
/* Starts, watches and stops the programs under test. */
#include "fixture.h"

#include <glib/gstdio.h>

int enter_folder(void **state)
{
    *state = g_dir_make_tmp("vhostd-XXXXXX", NULL);
    return *state ? g_chdir(*state) : -1;
}

int remove_folder(void **state)
{
    const char *argv[] = {"rm", "-r", "--", *state, NULL};
    gboolean removed =
        g_chdir("/") == 0 && g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_SEARCH_PATH, NULL,
                                          NULL, NULL, NULL, NULL, NULL);

    g_free(*state);
    return removed ? 0 : -1;
}

void assert_no_error(const GError *error)
{
    if (error)
        fprintf(stderr, "%s\n", error->message); /* too long for fail_msg() */
    assert_null(error);
}

Child *start_program(const char *command)
{
    g_auto(GStrv) argv = NULL;
    GError *error = NULL;

    assert_true(g_shell_parse_argv(command, NULL, &argv, NULL));
    Child *child = child_start("program under test", argv, -1, ".", &error);
    assert_no_error(error);
    return child;
}

Child *start_daemon(const char *arguments)
{
    assert_non_null(g_getenv("VHOSTD"));
    g_autofree char *program = g_shell_quote(g_getenv("VHOSTD"));
    g_autofree char *command = g_strjoin(" ", program, "--interval 0", arguments, NULL);

    return start_program(command);
}

char *read_output(Child *child, const char *pattern)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    GError *error = NULL;
    char *output = child_read_until(child, regex, &error);

    if (error)
        g_prefix_error(&error, "no match for \"%s\": ", pattern);
    assert_no_error(error);
    return output;
}

void expect_output(Child *child, const char *pattern)
{
    g_free(read_output(child, pattern));
}

void stop_daemon(Child *daemon, const char *totals)
{
    GError *error = NULL;

    if (!child_terminate(daemon))
        child_fail(daemon, "did not exit cleanly", &error);
    assert_no_error(error);
    expect_output(daemon, totals);
    child_free(daemon);
}

void fill_frame(uint8_t *frame, uint32_t size, uint32_t number)
{
    uint32_t state = number * 2654435761u + 1;

    for (uint32_t i = 0; i < size; i++) {
        state = state * 1664525u + 1013904223u;
        frame[i] = state >> 24;
    }
}
