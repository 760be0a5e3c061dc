/* SPDX-License-Identifier: BSD-3-Clause */
/* Slips in a project's commands that show without building anything: a mistyped placeholder, a
 * capture that is not there, a program that is not installed. A shell command can do anything, so
 * what may yet be meant is only a warning. */
#pragma once

#include "config/project.h"

gboolean slips_find(const Project *project, GError **error);
