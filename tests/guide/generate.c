/* SPDX-License-Identifier: BSD-3-Clause */
/* Usage: generate SEED FOLDER
 * Makes up call sites with random histograms, and gives each a random expansion. Writes their
 * guided header, and calls.c with a call of each. tests/guide/compare.c runs the result. */
#include "base/files.h"
#include "guide/expansions.h"
#include "guide/header.h"

#include <stdio.h>

enum {
    SITES = 30
};

static guint random_size(GRand *random)
{
    static const guint FRAMES[] = {60, 64, 76, 590, 1500, 1514, 9000};
    switch (g_rand_int_range(random, 0, 3)) {
    case 0:
        return FRAMES[g_rand_int_range(random, 0, G_N_ELEMENTS(FRAMES))];
    case 1:
        return (1U << g_rand_int_range(random, 0, 12)) + g_rand_int_range(random, -1, 2);
    default:
        return g_rand_int_range(random, 0, 2 << g_rand_int_range(random, 3, 11));
    }
}

/* A few peaks and plateaus. */
static Histogram *random_histogram(GRand *random)
{
    Histogram *sizes = kept_list();
    for (int parts = g_rand_int_range(random, 1, 6); parts > 0; parts--) {
        const guint first = random_size(random);
        const guint width = g_rand_boolean(random) ? 1 : 1 + random_size(random) % (3 * first + 1);
        const int calls = g_rand_int_range(random, 1, 100000);
        for (guint size = first; size < first + width; size++)
            histogram_record(sizes, size, 1 + calls / width);
    }
    return sizes;
}

/* The first sites have each fallback alone, and the others have tests too. */
static Guide *random_guide(GRand *random)
{
    GPtrArray *sites = kept_list();
    const Fallback *alone = FALLBACKS;
    while (sites->len < SITES) {
        const Site site = {.sizes = random_histogram(random), .workloads = kept_list()};
        const GPtrArray *all = expansions_for(&site, "__x86_64__ __AVX2__ __AVX512F__");
        const Expansion *expansion = all->pdata[g_rand_int_range(random, 0, (gint32)all->len)];
        const guint line = sites->len + 1;
        if (alone->name || expansion->tests->len > 0)
            g_ptr_array_add(sites,
                            KEPT(GuidedSite, "calls.c", "", NULL, line, line,
                                 alone->name ? kept_list() : expansion->tests,
                                 .fallback = (alone->name ? alone : expansion->fallback)->name));
        alone += alone->name != NULL;
    }
    return KEPT(Guide, GUIDE_FORMAT, .sites = sites);
}

static char *write_calls(const Guide *guide)
{
    GString *text = g_string_new("#include \"calls.h\"\n#include \"" GUIDE_HEADER "\"\n");
    for (guint i = 0; i < SITES; i++)
        g_string_append_printf(text, "SITE(site_%u, %s%s)\n", i + 1, guide_routine_name(guide, i),
                               i % 2 ? "_checked" : "");
    g_string_append(text, "const struct routine SITES[] = {\n");
    for (int line = 1; line <= SITES; line++)
        g_string_append_printf(text, "    {\"site %d\", site_%d, false},\n", line, line);
    g_string_append(text, "    {0}};\nconst struct step STEPS[] = {\n");
    FOR_EACH(const GuidedSite *, site, guide->sites)
        FOR_EACH(const SizeTest *, test, site->tests)
            g_string_append_printf(text, "    {&SITES[%u], %u, %u},\n", site->line - 1, test->low,
                                   test->high);
    g_string_append(text, "    {0}};\n");
    return g_string_free(text, FALSE);
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)g_ascii_strtoull(argv[1], NULL, 10));
    const Guide *guide = random_guide(random);
    g_autofree char *calls = write_calls(guide);
    g_autofree char *path = path_join(argv[2], "calls.c");
    g_autofree char *header = guide_to_header(guide, NULL);
    g_autofree char *header_path = path_join(argv[2], GUIDE_HEADER);
    g_autoptr(GError) error = NULL;
    if (guide_validate(guide, &error) && file_write(header_path, header, -1, &error) &&
        file_write(path, calls, -1, &error))
        return 0;
    fprintf(stderr, "%s\n", error->message);
    return 1;
}
