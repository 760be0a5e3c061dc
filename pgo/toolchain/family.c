/* SPDX-License-Identifier: BSD-3-Clause */
#include "toolchain/family.h"

const Family *const FAMILIES[] = {&GCC_FAMILY, &CLANG_FAMILY, NULL};

const Family *family_named(const char *name)
{
    const Family *const *family = FAMILIES;
    while (*family && g_ascii_strcasecmp((*family)->name, name) != 0)
        family++;
    return *family;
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
