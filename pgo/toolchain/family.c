/* SPDX-License-Identifier: BSD-3-Clause */
#include "toolchain/family.h"

const Family *const FAMILIES[] = {&GCC_FAMILY, &CLANG_FAMILY, NULL};

int family_rank(const Family *family)
{
    int rank = 0;
    while (FAMILIES[rank] && FAMILIES[rank] != family)
        rank++;
    return rank;
}

const Family *family_named(const char *name)
{
    const Family *const *family = FAMILIES;
    while (*family && g_ascii_strcasecmp((*family)->name, name) != 0)
        family++;
    return *family;
}

static void trained_free(void *data)
{
    Trained *function = data;
    g_free(function->name);
    g_free(function);
}

GPtrArray *trained_list_new(void)
{
    return g_ptr_array_new_with_free_func(trained_free);
}

static int hotter_first(const void *a, const void *b)
{
    const Trained *left = *(const Trained *const *)a, *right = *(const Trained *const *)b;
    return (left->counts < right->counts) - (left->counts > right->counts);
}

void trained_sort(GPtrArray *list)
{
    g_ptr_array_sort(list, hotter_first);
}

Trained *trained_add(GPtrArray *list, const char *name)
{
    Trained *function = g_new0(Trained, 1);
    function->name = g_strdup(name);
    g_ptr_array_add(list, function);
    return function;
}
