/* SPDX-License-Identifier: BSD-3-Clause */
/* What the daemon's tests share: a scratch folder, the daemon under test, and numbered frames. */
#ifndef TESTS_VHOSTD_FIXTURE_H
#define TESTS_VHOSTD_FIXTURE_H

#include "console.h"

#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>

#include <cmocka.h>

/* Only a failing test waits this long. */
#define PATIENCE_SECONDS 20

#define AWAIT(condition)                                                                           \
    for (gint64 give_up = g_get_monotonic_time() + PATIENCE_SECONDS * G_TIME_SPAN_SECOND;          \
         !(condition); g_usleep(200))                                                              \
        if (g_get_monotonic_time() > give_up)                                                      \
    fail_msg("waited in vain for %s", #condition)

/* Runs each test in an empty folder of its own, so that sockets have short relative paths. */
#define TEST_IN_FOLDER(test) cmocka_unit_test_setup_teardown(test, enter_folder, remove_folder)
int enter_folder(void **state);
int remove_folder(void **state);

void assert_no_error(const GError *error);

/* Both split the command as a shell would. The daemon's path comes from $VHOSTD. */
Process *start_program(const char *command);
Process *start_daemon(const char *arguments);

/* Fails the test unless the child prints a match; returns the output up to its end. */
char *read_output(Process *child, const char *pattern, int seconds);
void expect_output(Process *child, const char *pattern);

/* Ends it by SIGKILL, and frees it. */
void kill_program(Process *program);

/* Stops the daemon, which must exit cleanly after printing a match of `totals`. */
void stop_daemon(Process *daemon, const char *totals);

/* Contents that differ with both the number and the position. */
void fill_frame(uint8_t *frame, uint32_t size, uint32_t number);

#endif
