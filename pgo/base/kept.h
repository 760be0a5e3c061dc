/* SPDX-License-Identifier: BSD-3-Clause */
/* Memory for keys and facts. They are small, shared between stages and needed until the report is
 * written, so they have no owner and last until pktpgo exits. Any thread may make them. */
#pragma once

#include "base/common.h"

/* KEPT(Proof, .matched = 1) is a pointer to a lasting Proof. */
#define KEPT(Type, ...) ((Type *)kept(g_memdup2(&(Type){__VA_ARGS__}, sizeof(Type))))

/* Takes over a block, an array or a list, and returns it. */
void *kept(void *block);

/* An empty list that does not own its items. Like Strings, it ends with NULL. */
GPtrArray *kept_list(void);

/* Equal texts give the same pointer, and NULL gives NULL. kept_take frees its argument. */
const char *kept_text(const char *text);
const char *kept_take(char *text);
G_GNUC_PRINTF(1, 2) const char *kept_printf(const char *format, ...);
