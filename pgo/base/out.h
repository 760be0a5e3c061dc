/* SPDX-License-Identifier: BSD-3-Clause */
/* The output folder. Everything that pktpgo writes or deletes lies in the parts that it made. */
#pragma once

#include "base/common.h"

typedef struct {
    char *path; /* absolute */
    int lock;
} Out;

/* Makes or reopens the folder, and keeps other runs out of it until it is freed. */
Out *out_open(const char *path, GError **error);
void out_free(Out *out);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Out, out_free)

gboolean out_is_one(const char *path);
/* Whether a name in one is pktpgo's. */
gboolean out_has_part(const char *name);

G_GNUC_PRINTF(2, 3) char *out_path(const Out *out, const char *format, ...);

/* The path of an emptied log, logs/STEP-SUBJECT.log. */
char *out_new_log(const Out *out, const char *step, const char *subject);

/* Whether a failure may be down to a full disk. */
gboolean out_disk_is_full(const char *path);
