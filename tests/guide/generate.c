/* SPDX-License-Identifier: BSD-3-Clause */
/* Usage: generate SEED FOLDER
 * Makes up call sites with random histograms. Writes their guided header, and calls.c, in which
 * line N is the call of site N. tests/guide/compare.c runs the result. */
#include "base/files.h"
#include "guide/guide.h"
#include "guide/header.h"
#include "model/site.h"

#include <stdio.h>

enum {
    SITES = 24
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

static Guide *random_guide(GRand *random)
{
    GPtrArray *sites = kept_list();
    for (guint line = 1; line <= SITES; line++) {
        Site *site =
            KEPT(Site, "calls.c", "", "rte_memcpy", .line = line, .last_line = line, .hot = TRUE,
                 .calls = 1, .sizes = random_histogram(random), .destination_offsets = kept_list(),
                 .callers = kept_list(), .workloads = kept_list());
        histogram_record(site->destination_offsets, line % 2 ? 0 : 12, 1);
        g_ptr_array_add(sites, site);
    }
    return guide_design(sites, g_rand_int_range(random, 9000, 15000));
}

static char *write_calls(const Guide *guide)
{
    GString *text = g_string_new("#include \"calls.h\"\n#include \"" GUIDE_HEADER "\"\n#line 1\n");
    for (int line = 1; line <= SITES; line++)
        g_string_append_printf(text, "SITE(site_%d)\n", line);
    g_string_append(text, "SITE(cold)\nconst struct routine COLD_SITE = {\"cold\", cold, false};\n"
                          "const struct routine SITES[] = {\n");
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
