/* SPDX-License-Identifier: BSD-3-Clause */
/* The commands. main.c lists them with their options. */
#pragma once

#include "config/arguments.h"
#include "model/report.h"

#define DEFAULT_OUT "out"

gboolean command_run(Arguments *arguments, GError **error);
gboolean command_tune(Arguments *arguments, GError **error);
gboolean command_train(Arguments *arguments, GError **error);
gboolean command_build(Arguments *arguments, GError **error);
gboolean command_bench(Arguments *arguments, GError **error);
gboolean command_compare(Arguments *arguments, GError **error);
gboolean command_migrate(Arguments *arguments, GError **error);
gboolean command_install(Arguments *arguments, GError **error);
gboolean command_export(Arguments *arguments, GError **error);
gboolean command_report(Arguments *arguments, GError **error);
gboolean command_sites(Arguments *arguments, GError **error);
gboolean command_upstream(Arguments *arguments, GError **error);
gboolean command_init(Arguments *arguments, GError **error);
gboolean command_doctor(Arguments *arguments, GError **error);

/* What --fail-if-slower asks for. */
gboolean judge_speed(const Arguments *arguments, const Report *report, GError **error);
