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

static char *name_routine(const GuidedSite *site, const Strings *taken)
{
    g_autofree char *file = g_path_get_basename(site->file);
    file[strcspn(file, ".")] = '\0';
    g_autofree char *stem = plain_text(file, "");
    g_autofree char *name = g_strdup_printf("guided_%s_line%u", stem, site->line);
    return strings_contain(taken, name) ? g_strdup_printf("%s_%u", name, taken->len + 1)
                                        : g_steal_pointer(&name);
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

static const char *name_fallback(const GuidedSite *site, int arriving)
{
    if (!g_str_equal(site->fallback, "pktcpy"))
        return "pktcpy_libc";
    return arriving > 0 ? "pktcpy" : "guided_unseen";
}

static void append_routine(GString *out, const GuidedSite *site, const char *name, GArray *lines)
{
    g_autofree char *file = plain_text(site->file, "/.-+ ");
    g_autofree char *function = plain_text(site->function, ":<>~., ");
    g_string_append_printf(out, "\n/* %s:%u%s%s */\n", file, site->line, *function ? ", in " : "",
                           function);
    g_string_append_printf(out, "PKTCPY_INLINE void *%s(void *dst, const void *src, size_t n)\n{\n",
                           name);
    int arriving = 1000;
    FOR_EACH(const SizeTest *, test, site->tests) {
        append_test(out, test, arriving);
        arriving -= (int)test->permille;
        const guint line = count_lines(out->str);
        if (lines)
            g_array_append_val(lines, line);
    }
    g_string_append_printf(out, "    return %s(dst, src, n);\n}\n", name_fallback(site, arriving));
}

char *guide_to_header(const Guide *guide, GArray *lines)
{
    GString *out = g_string_new(GUIDE_OPENING);
    g_autoptr(Strings) names = strings_new();
    FOR_EACH(const GuidedSite *, site, guide->sites) {
        g_ptr_array_add(names, name_routine(site, names));
        append_routine(out, site, names->pdata[site_index], lines);
    }
    g_string_append(out, GUIDE_CHOICE);
    FOR_EACH(const GuidedSite *, site, guide->sites) {
        g_string_append(out, "    PKTPGO_AT(\"/");
        append_literal(out, site->match);
        g_string_append_printf(out, "\", %u, %u) ? %s : \\\n", site->line, site->last_line,
                               (const char *)names->pdata[site_index]);
    }
    g_string_append(out, GUIDE_CLOSING);
    return g_string_free(out, FALSE);
}
