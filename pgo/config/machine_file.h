/* SPDX-License-Identifier: BSD-3-Clause */
/* Reads the few entries that pktpgo needs from Meson's native and cross files. */
#pragma once

#include "base/common.h"

/* The words of an entry, from the last file that has it; none if no file has. */
Strings *machine_file_entry(const Strings *files, const char *section, const char *key);

/* A text, and a list of words, in the syntax of such a file. */
char *machine_file_text(const char *text);
char *machine_file_list(const Strings *words);
