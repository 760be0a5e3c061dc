/* SPDX-License-Identifier: BSD-3-Clause */
/* pktpgo's side of the page through which instrumented programs are told what to do. */
#pragma once

#include "base/common.h"

typedef struct Control Control;

/* Makes the page in a folder, and adds the variable that leads programs to it. */
Control *control_new(const char *folder, Strings *setenv, GError **error);
void control_free(Control *control);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Control, control_free)

/* Each waits until every instrumented process has done it. */
gboolean control_reset(Control *control, GError **error);
gboolean control_write(Control *control, GError **error);

/* Whether an instrumented process runs. control is a Control. */
gboolean control_any_alive(const void *control);
