/* SPDX-License-Identifier: BSD-3-Clause */
#include "explain/code.h"

#include "sites/site.h"

enum {
    WIDEST_GAP = 16384 /* across which one run of objdump is cheaper than two */
};

/* The Symbols, by address. */
static GPtrArray *functions_with(const Image *image, const GPtrArray *sites)
{
    g_autoptr(GHashTable) wanted = g_hash_table_new(NULL, NULL);
    FOR_EACH(const Site *, site, sites) {
        g_autoptr(GArray) starts =
            debug_find_lines(image->debug, site->file, site->line, site->last_line);
        for (guint i = 0; i < starts->len; i++)
            g_hash_table_add(wanted,
                             (void *)image_symbol_at(image, g_array_index(starts, guint64, i)));
    }
    GPtrArray *functions = kept_list();
    for (guint i = 0; i < image->symbols->len; i++)
        if (g_hash_table_contains(wanted, &g_array_index(image->symbols, Symbol, i)))
            g_ptr_array_add(functions, &g_array_index(image->symbols, Symbol, i));
    return functions;
}

static char *disassemble(const Image *image, const char *target, const Symbol *first,
                         const Symbol *last, GError **error)
{
    const char *start = kept_printf("--start-address=%" G_GUINT64_FORMAT, first->address);
    const char *stop = kept_printf("--stop-address=%" G_GUINT64_FORMAT, last->address + last->size);
    return image_disassemble(image, target, WORDS(start, stop), error);
}

static void add_instructions(Code *code, const Image *image, GPtrArray *functions, char *text,
                             gboolean is_arm)
{
    for (const char *line; (line = strsep(&text, "\n"));) {
        const Symbol *function = image_symbol_at(image, g_ascii_strtoull(line, NULL, 16));
        Instruction *instruction =
            g_ptr_array_find(functions, function, NULL) ? instruction_parse(line, is_arm) : NULL;
        if (!instruction)
            continue;
        instruction->frames = debug_frames(image->debug, instruction->address);
        g_ptr_array_add(code, instruction);
    }
}

static void instruction_free(void *instruction)
{
    g_array_unref(((Instruction *)instruction)->frames);
    g_free(instruction);
}

Code *code_read(const Image *image, const char *target, const GPtrArray *sites, GError **error)
{
    const gboolean is_arm = g_str_has_prefix(target, "aarch64");
    if (!is_arm && !g_str_has_prefix(target, "x86_64"))
        return null_after(
            fail(error, "pktpgo reads x86-64 and AArch64 code, and this is for %s", target));
    g_autoptr(Code) code = g_ptr_array_new_with_free_func(instruction_free);
    GPtrArray *functions = functions_with(image, sites);
    const Symbol *const *list = (const Symbol *const *)functions->pdata;
    for (guint first = 0, last = 0; first < functions->len; first = ++last) {
        while (last + 1 < functions->len &&
               list[last + 1]->address < list[last]->address + list[last]->size + WIDEST_GAP)
            last++;
        g_autofree char *text = disassemble(image, target, list[first], list[last], error);
        if (!text)
            return NULL;
        add_instructions(code, image, functions, text, is_arm);
    }
    return g_steal_pointer(&code);
}

const Instruction *code_at(const Code *code, guint index)
{
    return code->pdata[index];
}

static int has_address(const void *key, const void *item)
{
    const guint64 wanted = *(const guint64 *)key, address = (*(Instruction *const *)item)->address;
    return (wanted > address) - (wanted < address);
}

gint code_index_of(const Code *code, guint64 address)
{
    void **found =
        code->len ? bsearch(&address, code->pdata, code->len, sizeof *found, has_address) : NULL;
    return found ? (gint)(found - code->pdata) : -1;
}

/* Compilers inline to different depths, so only the part that both chains have is compared. */
static gboolean fits_chain(const GArray *frames, guint from, const GPtrArray *chain)
{
    FOR_EACH(const CallPlace *, link, chain) {
        if (from + link_index >= frames->len)
            break;
        const Frame *frame = &g_array_index(frames, Frame, from + link_index);
        if (frame->line != link->line || !g_str_equal(frame->file, link->file))
            return FALSE;
    }
    return TRUE;
}

/* What else was inlined on the site's line works out an argument, as rte_pktmbuf_append may. */
static gboolean is_of_an_argument(const GArray *frames, gint depth)
{
    const char *callee = depth > 0 ? g_array_index(frames, Frame, depth - 1).function : "";
    for (const char *const *part = WORDS("cpy", "copy", "rte_mov", "guided_"); *part; part++)
        if (strstr(callee, *part))
            return FALSE;
    return *callee != '\0';
}

Excerpt *excerpt_new(const Code *code, const Site *site, const Caller *caller)
{
    Excerpt *excerpt = KEPT(Excerpt, code, .own = kept(g_new0(guint8, code->len + 1)));
    FOR_EACH(const Instruction *, instruction, code) {
        const GArray *frames = instruction->frames;
        const gint depth = site_depth(site, frames);
        if (depth < 0 || instruction->operation == OP_PADDING || is_of_an_argument(frames, depth) ||
            (caller && !fits_chain(frames, (guint)depth + 1, caller->chain)))
            continue;
        excerpt->own[instruction_index] = TRUE;
        excerpt->count++;
        excerpt->is_inlined |= (guint)depth + 1 < frames->len;
    }
    return excerpt;
}

gint excerpt_first_from(const Excerpt *excerpt, gint start)
{
    const Code *code = excerpt->code;
    for (guint at = (guint)start; start >= 0 && at < code->len; at++) {
        if (excerpt->own[at])
            return (gint)at;
        if (code_at(code, at)->operation >= OP_IF_EQUAL)
            break;
    }
    return -1;
}

static gint destination_of(const Excerpt *excerpt, const Instruction *jump)
{
    return jump->target ? excerpt_first_from(excerpt, code_index_of(excerpt->code, jump->target))
                        : -1;
}

static guint *number_labels(const Excerpt *excerpt)
{
    const guint length = excerpt->code->len;
    guint *labels = g_new0(guint, length + 1);
    for (guint i = 0; i < length; i++) {
        const gint to = excerpt->own[i] ? destination_of(excerpt, code_at(excerpt->code, i)) : -1;
        if (to >= 0)
            labels[to] = 1;
    }
    for (guint i = 0, number = 0; i < length; i++)
        labels[i] = labels[i] ? ++number : 0;
    return labels;
}

static void add_line(const Excerpt *excerpt, guint index, const guint *labels, Strings *lines)
{
    const Instruction *instruction = code_at(excerpt->code, index);
    const char *text = instruction->text;
    const gint to = destination_of(excerpt, instruction);
    const char *label = labels[index] ? kept_printf("%u:", labels[index]) : "";
    g_autofree char *start = instruction->target ? text_match(text, "^(.*?) \\w+ <")
                                                 : g_strndup(text, strcspn(text, "<"));
    g_autofree char *plain = text_match(start ? start : text, "^(.*?)(?: # \\w+ )?$");
    if (!instruction->target)
        strings_addf(lines, "%-4s%s%s%s", label, plain, instruction->callee ? " # " : "",
                     instruction->callee ? instruction->callee : "");
    else if (to >= 0 && instruction->operation != OP_CALL)
        strings_addf(lines, "%-4s%s %u%c", label, plain, labels[to], (guint)to > index ? 'f' : 'b');
    else
        strings_addf(lines, "%-4s%s %s", label, plain,
                     instruction->callee ? instruction->callee : "elsewhere");
}

const char *excerpt_listing(const Excerpt *excerpt, guint most_lines)
{
    g_autofree guint *labels = number_labels(excerpt);
    g_autoptr(Strings) lines = strings_new();
    gboolean left_block = FALSE;
    guint shown = 0;
    for (guint i = 0; i < excerpt->code->len && lines->len < most_lines; i++) {
        if (!excerpt->own[i]) {
            left_block |= code_at(excerpt->code, i)->operation >= OP_IF_EQUAL;
            continue;
        }
        if (left_block && shown > 0)
            strings_add(lines, "    ...");
        add_line(excerpt, i, labels, lines);
        left_block = FALSE;
        shown++;
    }
    if (shown < excerpt->count)
        strings_addf(lines, "    ... and %u more", excerpt->count - shown);
    return kept_take(strings_join(lines, "\n"));
}
