/* SPDX-License-Identifier: BSD-3-Clause */
/* The command `pktpgo traffic`: shows what was read from a file. */
#include "base/console.h"
#include "histogram.h"

#include <math.h>
#include <stdio.h>

#define MOST_ROWS 24
#define BAR "########################################"

static double mean_size(const Traffic *traffic)
{
    double bytes = 0;

    for (guint size = 0; (size = histogram_next(traffic, size));)
        bytes += size * traffic->counts[size];
    return bytes / traffic->total;
}

static void print_json(const Traffic *traffic)
{
    json_t *sizes = json_object();

    for (guint size = 0; (size = histogram_next(traffic, size));)
        json_object_set_new(sizes, kept_printf("%u", size),
                            json_integer((json_int_t)traffic->counts[size]));

    g_autoptr(json_t) root =
        json_pack("{sI so ss si si sf sf ss?}", "packets", (json_int_t)traffic->total, "sizes",
                  sizes, "format", traffic->format, "smallest", (int)histogram_next(traffic, 0),
                  "largest", (int)traffic->largest, "mean", mean_size(traffic), "scale",
                  traffic->scale, "warning", traffic->warning);
    json_dumpf(root, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(10));
    putchar('\n');
}

static void print_row(const Traffic *traffic, guint first, guint last, double count)
{
    const char *label =
        first == last ? kept_printf("%u", first) : kept_printf("%u-%u", first, last);
    double share = count / traffic->total;

    printf("%13s %12.0f %6.1f%%  %.*s\n", label, count, 100 * share,
           (int)ceil(share * (sizeof(BAR) - 1)), BAR);
}

/* Many sizes are grouped in ranges that end at powers of two. */
static void print_rows(const Traffic *traffic, gboolean grouped)
{
    guint size = histogram_next(traffic, 0);

    while (size) {
        guint limit = grouped ? 1u << g_bit_storage(size - 1) : size;
        guint first = size, last = size;
        double count = 0;

        for (; size && size <= limit; size = histogram_next(traffic, size)) {
            count += traffic->counts[size];
            last = size;
        }
        print_row(traffic, first, last, count);
    }
}

static void print_text(const Traffic *traffic)
{
    guint sizes = 0;
    for (guint size = 0; (size = histogram_next(traffic, size));)
        sizes++;
    printf("%s: %.0f packet%s of %u size%s, from %u to %u bytes, mean %.1f\n", traffic->format,
           traffic->total, traffic->total == 1 ? "" : "s", sizes, sizes == 1 ? "" : "s",
           histogram_next(traffic, 0), traffic->largest, mean_size(traffic));
    if (traffic->scale != 1)
        printf("The weights were multiplied by %g to make whole packets.\n", traffic->scale);
    printf("\n%13s %12s %7s\n", "bytes", "packets", "share");
    print_rows(traffic, sizes > MOST_ROWS);
    if (sizes > MOST_ROWS)
        printf("\n--json lists every size.\n");
}

gboolean traffic_show(const char *path, gboolean json, GError **error)
{
    const Traffic *traffic = traffic_read_file(path, error);

    if (traffic && traffic->warning)
        warn("%s: %s", path, traffic->warning);
    if (traffic)
        (json ? print_json : print_text)(traffic);
    return traffic != NULL;
}
