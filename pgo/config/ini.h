/* SPDX-License-Identifier: BSD-3-Clause */
/* The syntax of project, workload and kind files: GLib's key files, with the line of each entry
 * kept for messages. Names ignore letter case, and '_' or ' ' in a key reads as '-'.
 * Sections and entries are in kept memory. */
#pragma once

#include "base/kept.h"

typedef enum {
    FROM_FILE,
    FROM_KIND_FILE,
    FROM_COMMAND_LINE
} Origin;

typedef struct {
    const char *key, *value;
    const char *place;  /* "FILE:LINE" or "--option" */
    const char *folder; /* what paths in the value are relative to */
    Origin origin;
} Entry;

typedef struct {
    const char *type; /* "workload" in [workload small] */
    const char *name; /* "small", or NULL */
    const char *place;
    GPtrArray *entries;
    Origin origin;
} Section;

/* Returns the file's sections. */
GPtrArray *ini_read(const char *path, GError **error);

Section *section_new(const char *type, const char *name, const char *place);

const Entry *section_find(const Section *section, const char *key);
/* Adds a copy of the entry, in place of any with the same key. */
void section_set(Section *section, const Entry *entry);
/* The same, under another key. */
void section_set_as(Section *section, const char *key, const Entry *entry);
void section_set_all(Section *section, const Section *from);
void section_remove(Section *section, const char *key);

/* Sets an error that starts with the entry's place. A bad option is a usage error. */
G_GNUC_PRINTF(3, 4) gboolean fail_at(GError **error, const Entry *entry, const char *format, ...);
