/* SPDX-License-Identifier: BSD-3-Clause */
#include "explain/instruction.h"

typedef struct {
    const char *start; /* of the mnemonic; with a final space, all of it */
    Operation operation;
} Meaning;

/* The first that fits counts. A move is taken for a load until its operands are read. */
static const Meaning X86[] = {
    {"rep movs", OP_REP_MOVS}, {"je ", OP_IF_EQUAL}, {"jne ", OP_IF_UNEQUAL}, {"jmp", OP_JUMP},
    {"j", OP_IF_OTHER},        {"call", OP_CALL},    {"ret", OP_RETURN},      {"nop", OP_PADDING},
    {"cmp", OP_TEST},          {"test", OP_TEST},    {"mov", OP_LOAD},        {"vmov", OP_LOAD},
    {"lddqu", OP_LOAD},        {"vlddqu", OP_LOAD},  {"vextract", OP_LOAD},   {"", OP_OTHER},
};
static const Meaning ARM[] = {
    {"b.eq ", OP_IF_EQUAL}, {"b.ne ", OP_IF_UNEQUAL}, {"b.", OP_IF_OTHER}, {"cb", OP_IF_OTHER},
    {"tbz ", OP_IF_OTHER},  {"tbnz ", OP_IF_OTHER},   {"b ", OP_JUMP},     {"br ", OP_JUMP},
    {"bl", OP_CALL},        {"ret", OP_RETURN},       {"nop", OP_PADDING}, {"cmp ", OP_TEST},
    {"tst ", OP_TEST},      {"subs ", OP_TEST},       {"ands ", OP_TEST},  {"adds ", OP_TEST},
    {"ccmp ", OP_TEST},     {"ld", OP_LOAD},          {"st", OP_STORE},    {"", OP_OTHER},
};

/* Arithmetic whose result a later jump may test, in place of an earlier comparison's. */
static gboolean sets_x86_flags(const char *text)
{
    const char *const *names =
        WORDS("add", "and", "bt", "dec", "inc", "neg", "or", "sar", "shl", "shr", "sub", "xor");
    while (*names && !g_str_has_prefix(text, *names))
        names++;
    const char *rest = *names ? text + strlen(*names) : "";
    return *rest == ' ' || (*rest && strchr("bwlq", *rest) && rest[1] == ' ');
}

static Operation operation_of(const char *text, const Meaning *meaning)
{
    while (!g_str_has_prefix(text, meaning->start))
        meaning++;
    return meaning->operation;
}

static guint hash_up_to(const char *text, const char *ends)
{
    g_autofree char *start = g_strndup(text, strcspn(text, ends));
    return g_str_hash(start);
}

static guint x86_general_width(const char *name)
{
    const size_t length = strspn(name, G_CSET_a_2_z G_CSET_DIGITS);
    const char last = name[length ? length - 1 : 0];
    if (last == 'l' || last == 'h' || last == 'b')
        return 1;
    if (*name == 'e' || last == 'd')
        return 4;
    return *name == 'r' && last != 'w' ? 8 : 2;
}

static guint x86_width(const char *text, const char *name)
{
    static const struct {
        const char *start;
        guint width;
    } PARTIAL[] = {{"movq", 8},      {"movsd", 8},        {"movl", 8},
                   {"movh", 8},      {"movd ", 4},        {"movss", 4},
                   {"extractps", 4}, {"extractf128", 16}, {"extracti128", 16}};
    if (!*name || !g_str_has_prefix(name + 1, "mm"))
        return x86_general_width(name);
    for (gsize i = 0; i < G_N_ELEMENTS(PARTIAL); i++)
        if (g_str_has_prefix(text + (*text == 'v'), PARTIAL[i].start))
            return PARTIAL[i].width;
    return *name == 'z' ? 64 : *name == 'y' ? 32 : 16;
}

static gboolean is_x86_memory(const char *operand)
{
    return strpbrk(operand, "(:") || g_str_has_prefix(operand, "0x");
}

/* DISPLACEMENT(BASE,INDEX,SCALE), perhaps after a segment, and perhaps without the registers. */
static void read_x86_memory(Instruction *move, const char *memory)
{
    const char *segment = strchr(memory, ':'), *registers = memory + strcspn(memory, "(");
    const char *resolved = strstr(move->text, " # ");
    move->value = (gint64)(resolved ? g_ascii_strtoull(resolved + 3, NULL, 16)
                                    : g_ascii_strtoull(segment ? segment + 1 : memory, NULL, 0));
    move->base = hash_up_to(registers, ")");
    move->is_local = g_str_has_prefix(registers, "(%rsp)") ||
                     (g_str_has_prefix(registers, "(%rbp)") && move->value < 0) ||
                     (resolved && move->operation == OP_LOAD);
}

/* In AT&T syntax the last two operands are the source and the destination. */
static void read_x86_move(Instruction *move)
{
    const char *start = move->text + strcspn(move->text, " ");
    start += *start == ' ';
    g_autofree char *operands = g_strndup(start, strcspn(start, " "));
    const char *from = "", *to = operands;
    gboolean in_parentheses = FALSE;
    for (char *at = operands; *at; at++) {
        in_parentheses = *at == '(' || (in_parentheses && *at != ')');
        if (*at == ',' && !in_parentheses) {
            *at = '\0';
            from = to;
            to = at + 1;
        }
    }
    const gboolean stores = is_x86_memory(to);
    const char *name = stores ? from : to;
    if (stores == is_x86_memory(from) || *name != '%') {
        move->operation = OP_OTHER;
        return;
    }
    move->operation = stores ? OP_STORE : OP_LOAD;
    move->bytes = move->width = x86_width(move->text, name + 1);
    read_x86_memory(move, stores ? to : from);
}

static void read_arm_move(Instruction *move)
{
    const char *space = strchr(move->text, ' '), *memory = strchr(move->text, '[');
    if (!space || !memory) {
        move->operation = OP_OTHER;
        return;
    }
    const char *offset = strchr(memory, '#'), kind = space[1], suffix = space[-1];
    move->width = kind == 'q' || kind == '{'   ? 16
                  : kind == 'x' || kind == 'd' ? 8
                  : suffix == 'b'              ? 1
                  : suffix == 'h'              ? 2
                                               : 4;
    move->bytes = move->width * (suffix == 'p' ? 2 : 1);
    move->base = hash_up_to(memory, ",]");
    move->value = offset && offset < strchr(memory, ']') ? g_ascii_strtoll(offset + 1, NULL, 0) : 0;
    move->is_local = g_str_has_prefix(memory, "[sp") || g_str_has_prefix(memory, "[x29");
}

/* "call 1030 <memcpy@plt>", or "call *0x2f3a(%rip) # 3fd0 <memcpy@GLIBC_2.14>". */
static void read_target(Instruction *jump)
{
    const char *name = strchr(jump->text, '<');
    if (!name || name - jump->text < 2)
        return;
    const char *number = name - 1;
    while (number > jump->text && number[-1] != ' ')
        number--;
    const gboolean by_pointer = strstr(jump->text, " *") != NULL;
    const size_t length = strcspn(name + 1, "+>");
    if (!by_pointer)
        jump->target = g_ascii_strtoull(number, NULL, 16);
    if (by_pointer ? strchr(name, '@') != NULL : name[1 + length] == '>' || name[1] == '*')
        jump->callee = kept_take(g_strndup(name + 1, MIN(length, strcspn(name + 1, "@$"))));
}

/* With single spaces, and without the prefixes that change nothing here. */
static char *tidy(const char *text)
{
    g_auto(GStrv) words = g_strsplit_set(text, " \t", -1);
    g_autoptr(Strings) useful = strings_new();
    for (char **word = words; *word && !g_str_equal(*word, "//"); word++)
        if (**word &&
            (useful->len > 0 ||
             !g_strv_contains(WORDS("cs", "ds", "data16", "notrack", "bnd", "addr32"), *word)))
            strings_add(useful, *word);
    return strings_join(useful, " ");
}

Instruction *instruction_parse(const char *line, gboolean is_arm)
{
    char *end = NULL;
    const guint64 address = g_ascii_strtoull(line, &end, 16);
    if (end == line || !g_str_has_prefix(end, ":\t"))
        return NULL;
    const char *text = kept_take(tidy(end + 2));
    Instruction *instruction = g_new(Instruction, 1);
    *instruction = (Instruction){
        .address = address, .text = text, .operation = operation_of(text, is_arm ? ARM : X86)};
    const char *constant = strchr(text, is_arm ? '#' : '$');
    if (instruction->operation == OP_LOAD || instruction->operation == OP_STORE) {
        (is_arm ? read_arm_move : read_x86_move)(instruction);
    } else if (instruction->operation >= OP_IF_EQUAL) {
        read_target(instruction);
    } else if (g_str_has_prefix(text, "cmp") && constant) {
        instruction->operation = OP_COMPARE;
        instruction->value = g_ascii_strtoll(constant + 1, NULL, 0);
    } else if (!is_arm && sets_x86_flags(text)) {
        instruction->operation = OP_TEST;
    } else if (g_str_equal(text, "xchg %ax,%ax")) {
        instruction->operation = OP_PADDING;
    }
    return instruction;
}
