/* SPDX-License-Identifier: BSD-3-Clause */
/* The sections that set the measured ratios against each other. */
#include "report/sections.h"

enum {
    MOST_TILES = 12
};

static void add_tile(const char *title, Gain gain, Block *tiles)
{
    const char *verdict = verdict_name(gain.whole.verdict);
    if (!gain.whole.ratio)
        return;
    Strings *parts = table_start_row(tiles, WORDS(verdict, title));
    strings_addf(parts, "%+.1f%%", percent(gain.whole.ratio));
    strings_addf(parts, "%s (%+.1f to %+.1f%%)", verdict, percent(gain.whole.low),
                 percent(gain.whole.high));
    if (gain.memcpy_with_pgo.ratio)
        strings_addf(parts, "memcpy alone %+.1f%%, with PGO %+.1f%%",
                     percent(gain.memcpy_alone.ratio), percent(gain.memcpy_with_pgo.ratio));
    else if (gain.copy.ratio && gain.profile.ratio)
        strings_addf(parts, "PGO %+.1f%%, the copy %+.1f%%", percent(gain.profile.ratio),
                     percent(gain.copy.ratio));
}

static void add_bars(const View *view, const char *workload, const char *compiler,
                     const char *title, Chart *chart)
{
    FOR_EACH(const char *, copy, view->copies) {
        const char *label = *copy ? copy_in_words(copy) : "the build";
        const Result *plain = view_result(view, workload, view_id(view, compiler, copy, ""));
        const Result *tuned = view_result(view, workload, view_general(view, compiler, copy));
        if (!g_str_equal(plain->variant, plain->baseline))
            chart_add(chart, point_of(title, label, plain->estimate));
        if (!g_str_equal(tuned->variant, tuned->baseline))
            chart_add(chart, point_of(title, kept_printf("%s + PGO", label), tuned->estimate));
    }
}

void overview_add(const View *view, Document *document)
{
    /* A study leads with its answers, not with the one case by which its builds are ranked. */
    if (view->report->studies->len == view->report->workloads->len)
        return;
    Block *tiles = document_add(document, BLOCK_TILES, "%s", "");
    Chart *chart =
        document_add_chart(document, CHART_RATIOS, "Speed against each compiler's baseline", "",
                           "with 95% intervals; above 1 is faster");
    document_last_for_page(document);
    FOR_EACH(const WorkloadFacts *, workload, view->report->workloads)
        FOR_EACH(const CompilerFacts *, compiler, view->report->compilers) {
            const char *title = kept_printf("%s, %s", workload->name, compiler->name);
            add_tile(title, view_gain(view, workload->name, compiler->name), tiles);
            add_bars(view, workload->name, compiler->name, title, chart);
        }
    if (tiles->rows->len > MOST_TILES)
        g_ptr_array_set_size(tiles->rows, 0);
    if (chart->points->len == 0)
        g_ptr_array_set_size(document, (gint)document->len - 2);
}

static void add_split(const View *view, const char *workload, const char *compiler,
                      const char *profile, Block *table)
{
    const char *tuned = view_id(view, compiler, view->copy, profile);
    const char *tuned_rte = view_id(view, compiler, view->base, profile);
    const char *plain = view_id(view, compiler, view->copy, "");
    const Estimate copy = view_comparison(view, workload, tuned, "copy")->estimate;
    const gboolean ships = g_str_equal(tuned, view_general(view, compiler, view->copy));
    if (!copy.ratio)
        return;
    table_start_row(table, WORDS(kept_printf("%s, %s%s", workload, compiler,
                                             ships ? "" : ", its own profile")));
    table_add_estimate(table, view_comparison(view, workload, tuned_rte, "profile")->estimate);
    table_add_estimate(table, view_comparison(view, workload, tuned, "profile")->estimate);
    table_add_estimate(table, view_comparison(view, workload, plain, "copy")->estimate);
    table_add_estimate(table, copy);
}

void section_split(const View *view, Document *document)
{
    const char *routine = copy_in_words(view->copy);
    const guint start = document->len;
    document_add(document, BLOCK_HEADING, "What PGO gives, and what the copy gives");
    document_add(document, BLOCK_PARAGRAPH,
                 "Each figure compares two builds that differ in one thing: the profile, or %s in "
                 "place of %s.",
                 routine, copy_in_words(view->base));
    Block *table = document_add_table(document, "lrrrr",
                                      WORDS("", kept_printf("PGO on %s", copy_in_words(view->base)),
                                            kept_printf("PGO on %s", routine),
                                            "the copy, without PGO", "the copy, with PGO"));
    FOR_EACH(const WorkloadFacts *, workload, view->report->workloads)
        FOR_EACH(const CompilerFacts *, compiler, view->report->compilers)
            FOR_EACH(const char *, profile, view->report->profiles)
                if (profile_index == 0 ||
                    g_str_equal(profile, *workload->twin_of ? workload->twin_of : workload->name))
                    add_split(view, workload->name, compiler->name, profile, table);
    document_drop_if_no_rows(document, start);
}

static void add_matrix(const View *view, const char *compiler, const char *copy, Document *document)
{
    const char *corner = kept_printf("%s%s%s, trained on", compiler, *copy ? " " : "", copy);
    Block *table = document_add_table(document, "l", WORDS(corner));
    FOR_EACH(const char *, workload, view->measured)
        table_add_column(table, workload);
    FOR_EACH(const char *, profile, view->report->profiles) {
        const char *id = view_id(view, compiler, copy, profile);
        table_start_row(table, WORDS(profile));
        FOR_EACH(const char *, workload, view->measured)
            table_add_ratio(table, view_comparison(view, workload, id, "profile")->estimate);
    }
}

void section_transfer(const View *view, Document *document)
{
    if (view->measured->len < 2 || view->report->profiles->len < 2 || view->report->tune)
        return;
    document_add(document, BLOCK_HEADING, "Trained on one workload, measured on another");
    document_add(document, BLOCK_PARAGRAPH,
                 "Each figure is against the same build without a profile. A - marks a profile "
                 "that harms that traffic.");
    FOR_EACH(const CompilerFacts *, compiler, view->report->compilers)
        add_matrix(view, compiler->name, view->copy, document);
    if (view->copies->len < 2)
        return;
    Document *others = document_add_details(document, "The other copy modes");
    FOR_EACH(const CompilerFacts *, compiler, view->report->compilers)
        FOR_EACH(const char *, copy, view->copies)
            if (!g_str_equal(copy, view->copy))
                add_matrix(view, compiler->name, copy, others);
}

static void add_duel(const View *view, const char *compiler, const char *effect, Document *document)
{
    Block *title = document_add(document, BLOCK_SUBHEADING, "%s", "");
    Block *table =
        document_add_table(document, "llrr", WORDS("workload", "copy", "without PGO", "with PGO"));
    const char *rival = "";
    FOR_EACH(const char *, workload, view->measured)
        FOR_EACH(const char *, copy, view->copies) {
            const Comparison *plain =
                view_comparison(view, workload, view_id(view, compiler, copy, ""), effect);
            const Comparison *tuned =
                view_comparison(view, workload, view_general(view, compiler, copy), effect);
            if (!plain->estimate.ratio && !tuned->estimate.ratio)
                continue;
            table_start_row(table, WORDS(workload, copy));
            table_add_estimate(table, plain->estimate);
            table_add_estimate(table, tuned->estimate);
            rival = *plain->against ? plain->against : tuned->against;
        }
    title->text = kept_printf("%s against %s", compiler, view_variant(view, rival)->compiler);
    document_drop_if_no_rows(document, document->len - 2);
}

static void add_duels(const View *view, const char *heading, const char *const *effects,
                      Document *document)
{
    const guint start = document->len;
    document_add(document, BLOCK_HEADING, "%s", heading);
    document_add(
        document, BLOCK_PARAGRAPH,
        "Both builds of a pair ran in the same race. Above 1, the first one named is faster.");
    for (const char *const *effect = effects; *effect; effect++)
        FOR_EACH(const CompilerFacts *, compiler, view->report->compilers)
            add_duel(view, compiler->name, *effect, document);
    document_drop_if_no_rows(document, start);
}

void section_compilers(const View *view, Document *document)
{
    add_duels(view, "Compilers side by side", WORDS("compiler", "version"), document);
}

void section_settings(const View *view, Document *document)
{
    add_duels(view, "Settings side by side", WORDS("setting"), document);
}
