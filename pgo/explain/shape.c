/* SPDX-License-Identifier: BSD-3-Clause */
#include "explain/shape.h"

enum {
    NARROWEST_VECTOR = 16,
    LONGEST_BLOCK = 96,   /* in instructions */
    FARTHEST_COMPARE = 8, /* before the jump that uses it */
    FARTHEST_SUM = 4,
    MOST_GUARDS = 8
};

static const struct {
    Kind kind;
    const char *name, *phrase;
} KINDS[] = {
    {KIND_VECTOR, "vector", NULL},
    {KIND_SCALAR, "scalar", NULL},
    {KIND_LOOP, "loop", "a loop"},
    {KIND_REP_MOVS, "rep-movs", "rep movs"},
    {KIND_LIBC, "libc", "libc call"},
    {KIND_FORTIFIED, "fortified", "checked libc call"},
    {KIND_HELPER, "helper", "call of a helper"},
    {KIND_INDIRECT, "indirect", "call through a pointer"},
};

gboolean is_copy_helper(const char *function)
{
    return g_regex_match_simple("^(_ZL\\d+)?(rte_memcpy|rte_mov\\d|pktcpy|guided_unseen)", function,
                                G_REGEX_RAW, 0);
}

/* A switch jumps through an indexed table or, in position-independent code, to a sum. */
static gboolean is_switch(const Code *code, guint index)
{
    const Instruction *jump = code_at(code, index);
    if (jump->operation != OP_JUMP || strchr(jump->text, ','))
        return jump->operation == OP_JUMP;
    g_autofree char *target = text_match(jump->text, "(\\w+)$");
    const char *sum = kept_printf("^add (%%\\w+,%%%1$s$|%1$s, )", target ? target : "none");
    for (guint back = 1; back <= MIN(index, FARTHEST_SUM); back++)
        if (g_regex_match_simple(sum, code_at(code, index - back)->text, G_REGEX_RAW, 0))
            return TRUE;
    return FALSE;
}

/* A static link calls libc's routines through entries without a name. */
static void note_call(Shape *shape, const Code *code, guint index)
{
    const Instruction *call = code_at(code, index);
    const char *callee = call->callee;
    if (!callee) {
        if (!call->target && !is_switch(code, index))
            shape->kinds |= KIND_INDIRECT;
    } else if (g_strv_contains(WORDS("memcpy", "memmove", "*ABS*"), callee)) {
        shape->kinds |= KIND_LIBC;
    } else if (g_strv_contains(WORDS("__memcpy_chk", "__memmove_chk"), callee)) {
        shape->kinds |= KIND_FORTIFIED;
    } else if (is_copy_helper(callee)) {
        shape->kinds |= KIND_HELPER;
        shape->helper = callee;
    }
}

/* A jump back over a run of the site's own code, which stores. */
static gboolean closes_loop(const Excerpt *excerpt, guint jump)
{
    const Code *code = excerpt->code;
    const gint start = code_index_of(code, code_at(code, jump)->target);
    if (start < 0 || (guint)start >= jump || jump - (guint)start > LONGEST_BLOCK)
        return FALSE;
    guint own = 0, stores = 0;
    for (guint i = (guint)start; i < jump; i++) {
        const Operation operation = code_at(code, i)->operation;
        if (operation >= OP_JUMP || (operation >= OP_IF_EQUAL && !excerpt->own[i]))
            return FALSE;
        own += excerpt->own[i];
        stores += excerpt->own[i] && operation == OP_STORE;
    }
    return stores > 0 && 4 * own >= 3 * (jump - (guint)start);
}

/* The site's loads and stores in the straight code from an instruction on. */
static GPtrArray *moves_from(const Excerpt *excerpt, gint at)
{
    const Code *code = excerpt->code;
    GPtrArray *moves = g_ptr_array_new();
    for (guint step = 0; at >= 0 && (guint)at < code->len && step < LONGEST_BLOCK; step++) {
        const Instruction *next = code_at(code, (guint)at);
        if (next->bytes > 0 && excerpt->own[at])
            g_ptr_array_add(moves, (void *)next);
        at = next->operation == OP_JUMP       ? code_index_of(code, next->target)
             : next->operation >= OP_IF_EQUAL ? -1
                                              : at + 1;
    }
    return moves;
}

/* Moves may overlap, so this is the span of the loads, or the stores, that share a base and make
 * up the whole copy. 0 if there are none such. */
static guint64 bytes_copied_from(const Excerpt *excerpt, gint at)
{
    g_autoptr(GPtrArray) moves = moves_from(excerpt, at);
    guint stored = 0;
    FOR_EACH(const Instruction *, move, moves)
        stored += move->operation == OP_STORE ? move->bytes : 0;
    FOR_EACH(const Instruction *, one, moves) {
        gint64 low = one->value, high = one->value;
        guint moved = 0;
        FOR_EACH(const Instruction *, other, moves)
            if (other->base == one->base && other->operation == one->operation) {
                low = MIN(low, other->value);
                high = MAX(high, other->value + other->bytes);
                moved += other->bytes;
            }
        if (moved == stored)
            return (guint64)(high - low);
    }
    return 0;
}

static gint compare_before(const Code *code, guint jump)
{
    for (guint back = 1; back <= MIN(jump, FARTHEST_COMPARE); back++) {
        const Operation operation = code_at(code, jump - back)->operation;
        if (operation == OP_COMPARE)
            return (gint)(jump - back);
        if (operation == OP_TEST || operation >= OP_JUMP)
            break;
    }
    return -1;
}

/* The size that a jump on equality guards, or 0. The compiler may test what the size is computed
 * from, so the moves behind the test count first. GCC often gives the test the line of the
 * statement before; it is the site's all the same if both ways lead to the site. A cold
 * fallback may have no line, and is then not among the code. */
static guint64 size_guarded(const Excerpt *excerpt, guint compare, guint index,
                            const Histogram *sizes)
{
    const Code *code = excerpt->code;
    const Instruction *jump = code_at(code, index);
    const gint taken = code_index_of(code, jump->target), next = (gint)index + 1;
    const gboolean is_own = excerpt->own[compare] || excerpt->own[index];
    const gint equal = jump->operation == OP_IF_EQUAL ? taken : next;
    const guint64 copied = bytes_copied_from(excerpt, equal);
    const guint64 tested = (guint64)code_at(code, compare)->value;
    const gint other = equal == taken ? next : taken;
    const gboolean is_fallback =
        other < 0 ? copied == tested : excerpt_first_from(excerpt, other) >= 0;
    if (!is_own && (excerpt_first_from(excerpt, equal) < 0 || !is_fallback))
        return 0;
    if (copied > 0 && histogram_count(sizes, copied))
        return copied;
    return is_own && histogram_count(sizes, tested) && tested <= G_MAXUINT ? tested : 0;
}

static void note_guard(Shape *shape, Excerpt *excerpt, guint index, const Histogram *sizes)
{
    const gint compare = compare_before(excerpt->code, index);
    const guint64 size = compare < 0 || closes_loop(excerpt, index)
                             ? 0
                             : size_guarded(excerpt, (guint)compare, index, sizes);
    if (size == 0)
        return;
    excerpt->count += !excerpt->own[compare] + !excerpt->own[index];
    excerpt->own[compare] = excerpt->own[index] = TRUE;
    FOR_EACH(const guint *, guard, shape->guards)
        if (*guard == size)
            return;
    if (shape->guards->len < MOST_GUARDS)
        g_ptr_array_add(shape->guards, KEPT(guint, (guint)size));
}

Shape shape_of(Excerpt *excerpt, const Histogram *sizes)
{
    Shape shape = {.guards = kept_list()};
    gboolean loads = FALSE, stores = FALSE;
    for (guint i = 0; i < excerpt->code->len; i++) {
        const Instruction *instruction = code_at(excerpt->code, i);
        const Operation operation = instruction->operation;
        if (operation == OP_IF_EQUAL || operation == OP_IF_UNEQUAL)
            note_guard(&shape, excerpt, i, sizes);
        if (!excerpt->own[i] || instruction->is_local)
            continue;
        if (instruction->width >= NARROWEST_VECTOR) {
            shape.kinds |= KIND_VECTOR;
            shape.width = MAX(shape.width, instruction->width);
            continue;
        }
        loads |= operation == OP_LOAD;
        stores |= operation == OP_STORE;
        if (operation == OP_REP_MOVS)
            shape.kinds |= KIND_REP_MOVS;
        if (operation >= OP_IF_EQUAL && operation < OP_RETURN)
            note_call(&shape, excerpt->code, i);
        if (operation >= OP_IF_EQUAL && operation < OP_CALL && closes_loop(excerpt, i))
            shape.kinds |= KIND_LOOP;
    }
    shape.kinds |= loads && stores ? KIND_SCALAR : 0;
    return shape;
}

Emitted *shape_describe(const Shape *shape)
{
    Emitted *emitted =
        KEPT(Emitted, .kinds = kept_list(), .guards = shape->guards, .width = shape->width);
    g_autoptr(Strings) parts = strings_new();
    FOR_EACH(const guint *, guard, shape->guards)
        strings_addf(parts, "guard on %u", *guard);
    if (shape->kinds & KIND_VECTOR)
        strings_addf(parts, "%u-byte vector moves", shape->width);
    else if (shape->kinds & KIND_SCALAR)
        strings_add(parts, "scalar moves");
    for (gsize i = 0; i < G_N_ELEMENTS(KINDS); i++)
        if (shape->kinds & KINDS[i].kind) {
            g_ptr_array_add(emitted->kinds, (void *)KINDS[i].name);
            strings_add_all(parts, WORDS(KINDS[i].phrase));
        }
    emitted->summary = shape->kinds ? kept_take(strings_join(parts, ", ")) : "cannot tell";
    return emitted;
}
