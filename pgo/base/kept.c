/* SPDX-License-Identifier: BSD-3-Clause */
#include "base/kept.h"

static GMutex lock;

/* The list keeps the blocks reachable, so that a leak checker still reports real leaks. */
void *kept(void *block)
{
    static GSList *blocks;
    g_mutex_lock(&lock);
    blocks = g_slist_prepend(blocks, block);
    g_mutex_unlock(&lock);
    return block;
}

GPtrArray *kept_list(void)
{
    return kept(g_ptr_array_new_null_terminated(1, NULL, TRUE));
}

/* Not g_intern_string, whose table a leak checker reports each time that it grows. */
const char *kept_text(const char *text)
{
    static GStringChunk *texts;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&lock);
    if (!texts)
        texts = g_string_chunk_new(4096);
    return text ? g_string_chunk_insert_const(texts, text) : NULL;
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
