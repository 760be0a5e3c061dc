/* SPDX-License-Identifier: BSD-3-Clause */
#include "guide/choice.h"

#include "race/estimates.h"

/* Of the fastest one's speed. The code round a copy can easily cost or save that much. */
#define CLOSE_SPEED 0.8
/* A replay cannot tell these from the fastest. Traffic changes, so the one that leans least on
 * training's sizes then goes first, and only the whole program can overrule that. */
#define LEVEL_SPEED 0.93
/* Among those of one Fit. */
#define TIED_SPEED 0.96

/* Against the first expansion, in the same rounds. Without a race, they keep their order. */
static double speed_of(const Options *options, const Expansion *expansion)
{
    const Race *race = options->choosing;
    guint index = 0;
    g_ptr_array_find(options->expansions, expansion, &index);
    if (!race)
        return -(double)index;
    return index
               ? race_compare(race, race_find(race, expansion->words), race->contestants->pdata[0])
                     .ratio
               : 1;
}

static int fastest_first(const void *a, const void *b, void *options)
{
    const double left = speed_of(options, *(Expansion *const *)a);
    const double right = speed_of(options, *(Expansion *const *)b);
    return (left < right) - (left > right);
}

/* A helper that is inlined has its code in each caller. */
static guint bytes_of(const Options *options, const Expansion *expansion)
{
    return expansion->bytes * MAX(options->site->callers->len, 1);
}

/* Those within the budget, and of those that run the same code only the fastest. */
static GPtrArray *list_distinct(const Options *options, const GPtrArray *ranked, guint left)
{
    GPtrArray *distinct = kept_list();
    g_autoptr(Strings) paths = strings_new();
    FOR_EACH(Expansion *, expansion, ranked)
        if (bytes_of(options, expansion) <= left && !strings_contain(paths, expansion->path)) {
            strings_add(paths, expansion->path);
            g_ptr_array_add(distinct, expansion);
        }
    return distinct;
}

/* The one that stands for a fit, or NULL. Noise must not choose, so a tie goes to the model. */
static Expansion *best_of_fit(const Options *options, const GPtrArray *distinct, Fit fit)
{
    double best = 0;
    FOR_EACH(const Expansion *, expansion, distinct)
        best = expansion->fit == fit ? MAX(best, speed_of(options, expansion)) : best;
    FOR_EACH(Expansion *, expansion, options->expansions)
        if (expansion->fit == fit && speed_of(options, expansion) >= TIED_SPEED * best &&
            g_ptr_array_find((GPtrArray *)distinct, expansion, NULL))
            return expansion;
    return NULL;
}

static void add_if_fast(GPtrArray *rivals, const Options *options, Expansion *expansion,
                        double speed)
{
    if (expansion && speed_of(options, expansion) >= speed &&
        !g_ptr_array_find(rivals, expansion, NULL))
        g_ptr_array_add(rivals, expansion);
}

/* What the ranks take, in order: those that are level, then others that are close. */
static GPtrArray *list_rivals(const Options *options, const GPtrArray *distinct)
{
    GPtrArray *rivals = kept_list();
    const double best = speed_of(options, distinct->pdata[0]);
    const double speeds[] = {LEVEL_SPEED * best, CLOSE_SPEED * best};
    for (gsize i = 0; i < G_N_ELEMENTS(speeds); i++)
        for (Fit fit = FITS_ANY_SIZE; fit <= FITS_EXACT_SIZES; fit++)
            add_if_fast(rivals, options, best_of_fit(options, distinct, fit), speeds[i]);
    FOR_EACH(Expansion *, expansion, distinct)
        add_if_fast(rivals, options, expansion, CLOSE_SPEED * best);
    return rivals;
}

static void add_figures(GuidedSite *site, const Options *options, const GPtrArray *ranked)
{
    const Race *race = options->choosing, *again = options->checking;
    const double first = race_value(race, race->contestants->pdata[0]);
    FOR_EACH(const Expansion *, expansion, ranked)
        g_ptr_array_add(site->tried,
                        KEPT(NamedFigure, expansion->words, first / speed_of(options, expansion)));
    if (!again || !site->second)
        return;
    const Estimate lead =
        race_compare(again, race_find(again, site->chosen), race_find(again, site->second));
    site->lead = KEPT(Lead, lead.ratio, lead.low, lead.high);
}

static GuidedSite *guided_site(const Site *site, const Expansion *chosen, const Expansion *second)
{
    Strings *units = kept(strings_new());
    FOR_EACH(const Order *, order, site->orders)
        strings_add_new(units, kept_take(g_path_get_basename(order->unit)));
    strings_sort(units);
    return KEPT(GuidedSite, site->file, site->function, NULL, site->line, site->last_line,
                chosen->tests, chosen->fallback->name, site->text, site->heading, site->twins,
                units, chosen->words, second ? second->words : NULL, .tried = kept_list());
}

/* The compiler's own code takes no room, so there always is a choice. */
static GuidedSite *choose_for(const Options *options, guint rank, guint *left)
{
    g_autoptr(GPtrArray) ranked = g_ptr_array_copy(options->expansions, NULL, NULL);
    g_ptr_array_sort_with_data(ranked, fastest_first, (void *)options);
    const GPtrArray *distinct = list_distinct(options, ranked, *left);
    const GPtrArray *rivals = options->choosing ? list_rivals(options, distinct) : NULL;
    const Expansion *fastest = distinct->pdata[0];
    const Expansion *chosen = rivals ? rivals->pdata[MIN(rank, rivals->len - 1)] : fastest;
    const Expansion *second = chosen != fastest   ? fastest
                              : distinct->len > 1 ? distinct->pdata[1]
                                                  : NULL;
    *left -= bytes_of(options, chosen);
    GuidedSite *site = guided_site(options->site, chosen, rivals ? second : NULL);
    site->decided_by = !rivals ? "model" : chosen == fastest ? "replay" : "generality";
    if (rivals)
        add_figures(site, options, ranked);
    return site;
}

Guide *guide_choose(const GPtrArray *all_options, guint budget, guint rank)
{
    GPtrArray *sites = kept_list();
    guint left = budget;
    FOR_EACH(const Options *, options, all_options)
        g_ptr_array_add(sites, choose_for(options, rank, &left));
    return KEPT(Guide, GUIDE_FORMAT, budget - left, .sites = sites);
}

void guide_note_upset(const Guide *guide, const Guide *first)
{
    FOR_EACH(GuidedSite *, site, guide->sites)
        if (site->chosen != ((const GuidedSite *)first->sites->pdata[site_index])->chosen)
            site->decided_by = "program";
}
