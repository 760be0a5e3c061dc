/* SPDX-License-Identifier: BSD-3-Clause */
#include "guide/header.h"

#include "guide_text.h"

/* Names come from debug information or from a bundle, and must not end a comment or a literal. */
static char *plain_text(const char *text, const char *also)
{
    g_autofree char *allowed = g_strconcat(G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS, also, NULL);
    return g_strcanon(g_strdup(text), allowed, '_');
}

static void append_literal(GString *out, const char *text)
{
    for (; *text; text++)
        if (g_ascii_isalnum(*text) || strchr("/._-+ ", *text))
            g_string_append_c(out, *text);
        else
            g_string_append_printf(out, "\\%03o", (guchar)*text);
}

static const char *usual_name(const GuidedSite *site)
{
    g_autofree char *file = g_path_get_basename(site->file);
    file[strcspn(file, ".")] = '\0';
    return kept_printf("guided_%s_line%u", kept_take(plain_text(file, "")), site->line);
}

const char *guide_routine_name(const Guide *guide, guint index)
{
    const char *name = usual_name(guide->sites->pdata[index]);
    for (guint earlier = 0; earlier < index; earlier++)
        if (usual_name(guide->sites->pdata[earlier]) == name)
            return kept_printf("%s_%u", name, index + 1);
    return name;
}

static guint count_lines(const char *text)
{
    guint lines = 0;
    for (; *text; text++)
        lines += *text == '\n';
    return lines;
}

/* arriving is the permille of the calls that no earlier test took. */
static void append_test(GString *out, const SizeTest *sizes, int arriving)
{
    const int low = (int)sizes->low, high = (int)sizes->high, permille = (int)sizes->permille;
    const int odds = CLAMP(100 * permille / MAX(arriving, 1), 1, 99);
    g_autofree char *test = low == high ? g_strdup_printf("n == %d", low)
                                        : g_strdup_printf("n >= %d && n <= %d", low, high);
    g_string_append_printf(out, "    if (PKTCPY_ODDS(%s, 0.%02d)) /* %d.%d%% of the calls */\n",
                           test, odds, permille / 10, permille % 10);
    if (low == high && sizes->unrolled)
        g_string_append_printf(out, "        return pktcpy_unrolled(dst, src, %d);\n", low);
    else
        g_string_append_printf(out, "        return pktcpy_between(dst, src, n, %d, %d);\n", low,
                               high);
}

static void note_line(const GString *out, GArray *lines)
{
    const guint line = count_lines(out->str);
    if (lines)
        g_array_append_val(lines, line);
}

static void append_routine(GString *out, const Guide *guide, guint index, GArray *lines)
{
    const GuidedSite *site = guide->sites->pdata[index];
    g_autofree char *file = plain_text(site->file, "/.-+ ");
    g_autofree char *function = plain_text(site->function, ":<>~., ");
    g_string_append_printf(out, "\n/* %s:%u%s%s */\n", file, site->line, *function ? ", in " : "",
                           function);
    g_string_append_printf(out, "PKTCPY_INLINE void *%s(void *dst, const void *src, size_t n)\n{\n",
                           guide_routine_name(guide, index));
    if (guide->format > 1 && guided_site_has_routine(site))
        g_string_append(out, "    if (PKTCPY_IS_CONSTANT(n))\n"
                             "        return __builtin_memcpy(dst, src, n);\n");
    int arriving = 1000;
    FOR_EACH(const SizeTest *, test, site->tests) {
        append_test(out, test, arriving);
        arriving -= (int)test->permille;
        note_line(out, lines);
    }
    const gboolean is_outlined =
        guide->format == 1 && arriving <= 0 && g_str_equal(site->fallback, "pktcpy");
    g_string_append_printf(out, "    return %s;\n",
                           fallback_named(is_outlined ? "outlined" : site->fallback)->call);
    if (site->tests->len == 0 && guided_site_has_routine(site))
        note_line(out, lines);
    g_string_append(out, "}\n");
    if (guide->format > 1)
        g_string_append_printf(out, "GUIDED_CHECKED(%s)\n", guide_routine_name(guide, index));
}

/* The profiles beside a guide of format 1 fit only the header that they were trained with. */
static void append_format_1_choice(GString *out, const Guide *guide)
{
    g_string_append(out, GUIDE_1_CHOICE);
    FOR_EACH(const GuidedSite *, site, guide->sites) {
        g_string_append(out, "    PKTPGO_AT(\"/");
        append_literal(out, site->match);
        g_string_append_printf(out, "\", %u, %u) ? %s : \\\n", site->line, site->last_line,
                               guide_routine_name(guide, site_index));
    }
}

char *guide_to_header(const Guide *guide, GArray *lines)
{
    GString *out = g_string_new(guide->format == 1 ? GUIDE_1_OPENING : GUIDE_OPENING);
    for (guint i = 0; i < guide->sites->len; i++)
        append_routine(out, guide, i, lines);
    if (guide->format == 1)
        append_format_1_choice(out, guide);
    g_string_append(out, guide->format == 1 ? GUIDE_1_CLOSING : GUIDE_CLOSING);
    return g_string_free(out, FALSE);
}

char *guide_to_list(const Guide *guide)
{
    GString *out = g_string_new(NULL);
    FOR_EACH(const GuidedSite *, site, guide->sites) {
        if (!guided_site_has_routine(site) || strchr(site->file, '\n'))
            continue;
        FOR_EACH(const char *, unit, site->units)
            g_string_append_printf(out, "unit %.*s\n", (int)strcspn(unit, "\n"), unit);
        g_string_append_printf(out, "site %s %u %u %u %u %u %s\n",
                               guide_routine_name(guide, site_index), site->line, site->last_line,
                               site->text, site->heading, site->twins, site->file);
    }
    return g_string_free(out, FALSE);
}
