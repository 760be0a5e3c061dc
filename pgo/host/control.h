/* SPDX-License-Identifier: BSD-3-Clause */
/* pktpgo's side of the page through which instrumented programs are told what to do. */
#pragma once

#include "base/common.h"
#include "runtime/control.h"

typedef struct {
    const char *path;
    ControlPage *page;
} Control;

/* Makes the page in a folder, and adds the variable that leads programs to it. */
Control *control_new(const char *folder, Strings *setenv, GError **error);
void control_free(Control *control);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Control, control_free)

/* Waits until every instrumented process has reached the phase. */
gboolean control_request(Control *control, ControlPhase phase, GError **error);

/* Whether an instrumented process runs. control is a Control. */
gboolean control_any_alive(const void *control);
