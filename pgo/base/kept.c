/* SPDX-License-Identifier: BSD-3-Clause */
#include "base/kept.h"

/* The list keeps the blocks reachable, so that a leak checker still reports real leaks. */
void *kept(void *block)
{
    static GMutex lock;
    static GSList *blocks;
    g_mutex_lock(&lock);
    blocks = g_slist_prepend(blocks, block);
    g_mutex_unlock(&lock);
    return block;
}

GPtrArray *kept_list(void)
{
    return kept(g_ptr_array_new());
}

const char *kept_text(const char *text)
{
    return g_intern_string(text);
}

const char *kept_take(char *text)
{
    g_autofree char *taken = text;
    return kept_text(taken);
}

const char *kept_printf(const char *format, ...)
{
    return kept_take(FORMATTED(format));
}
