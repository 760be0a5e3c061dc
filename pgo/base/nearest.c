/* SPDX-License-Identifier: BSD-3-Clause */
#include "base/nearest.h"

#include "base/kept.h"

enum {
    LONGEST_NAME = 64,
    LETTERS_PER_SLIP = 4
};

/* Letters added, dropped, changed or swapped, in any letter case. */
static guint count_slips(const char *a, const char *b)
{
    const guint rows = (guint)strlen(a), columns = (guint)strlen(b);
    guint slips[LONGEST_NAME + 1][LONGEST_NAME + 1] = {{0}};
    if (rows > LONGEST_NAME || columns > LONGEST_NAME)
        return G_MAXUINT;
    for (guint i = 0; i <= rows; i++)
        for (guint j = 0; j <= columns; j++) {
            guint least = i + j;
            if (i > 0 && j > 0)
                least = MIN(MIN(slips[i - 1][j], slips[i][j - 1]) + 1,
                            slips[i - 1][j - 1] +
                                (g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1])));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                least = MIN(least, slips[i - 2][j - 2] + 1);
            slips[i][j] = least;
        }
    return slips[rows][columns];
}

const char *nearest_name(const char *typed, const Strings *known)
{
    const char *nearest = NULL;
    guint least = 2 + (guint)(strlen(typed) - (*typed != '\0')) / LETTERS_PER_SLIP;
    FOR_EACH(const char *, name, known)
        if (count_slips(typed, name) < MIN(least, strlen(name))) {
            least = count_slips(typed, name);
            nearest = name;
        }
    /* "benchmark" for "bench", and the other way round. */
    FOR_EACH(const char *, name, known)
        if (!nearest && MIN(strlen(typed), strlen(name)) >= LETTERS_PER_SLIP &&
            (g_str_has_prefix(typed, name) || g_str_has_prefix(name, typed)))
            nearest = name;
    return nearest;
}

const char *did_you_mean(const char *typed, const Strings *known)
{
    const char *nearest = nearest_name(typed, known);
    return nearest ? kept_printf(". Did you mean '%s'?", nearest) : "";
}

const char *did_you_mean_one_of(const char *typed, const char *const *known)
{
    g_autoptr(Strings) list = strings_new();
    strings_add_all(list, known);
    return did_you_mean(typed, list);
}
