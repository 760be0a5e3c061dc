/* SPDX-License-Identifier: BSD-3-Clause */
#include "rename.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *copy_of(const Call *call)
{
    return format("%s.%s", call->output,
                  has_suffix(call->words.items[call->source], ".c") ? "i" : "ii");
}

/* Compilers warn of much in expanded macros that they let pass in the source. */
static bool asks_for_warnings(const char *word)
{
    return has_prefix(word, "-pedantic") ||
           (has_prefix(word, "-W") && !has_prefix(word, "-Wno-") && !strchr(word, ','));
}

Call rename_preprocessing(const Call *call, const char *header)
{
    Call first = *call;
    first.output = copy_of(call);
    first.words = (Words){0};
    for (const char **word = call->words.items; *word; word++)
        words_add(&first.words, *word == call->output      ? first.output
                                : strcmp(*word, "-c") == 0 ? "-E"
                                                           : *word);
    words_add(&first.words, "-w");
    words_add(&first.words, "-include");
    words_add(&first.words, header);
    return first;
}

Call rename_compiling(const Call *call)
{
    Call second = *call;
    second.words = (Words){0};
    for (size_t i = 0; i < call->words.count; i++)
        if (!asks_for_warnings(call->words.items[i]))
            words_add(&second.words, i == call->source ? copy_of(call) : call->words.items[i]);
    words_add(&second.words, "-Wno-unused-command-line-argument");
    return second;
}

static bool is_in_name(char character)
{
    return isalnum((unsigned char)character) || character == '_' || character == '$' ||
           (unsigned char)character > 127;
}

/* A name, a literal, "::", "->", "&&", or any other single character. */
static const char *token_end(const char *at)
{
    const char *end = at + 1;
    if (is_in_name(*at)) {
        while (is_in_name(*end) || (isdigit((unsigned char)*at) && *end == '\''))
            end++;
    } else if (*at == '"' || *at == '\'') {
        while (*end && *end != *at)
            end += *end == '\\' && end[1] ? 2 : 1;
        end += *end != '\0';
    } else if (has_prefix(at, "::") || has_prefix(at, "->") || has_prefix(at, "&&")) {
        end++;
    }
    return end;
}

/* The tokens of a line that is being edited. Each keeps the white space before it. */
static Words tokens_of(const char *line)
{
    Words tokens = {0};
    for (const char *start; *(start = line + strspn(line, " \t")); line = token_end(start))
        words_add(&tokens, format("%.*s", (int)(token_end(start) - line), line));
    return tokens;
}

/* "" outside the line. */
static const char *token_at(const Words *tokens, ptrdiff_t index)
{
    const char *token = index >= 0 && (size_t)index < tokens->count ? tokens->items[index] : "";
    return token + strspn(token, " \t");
}

static bool is_among(const char *token, const char *list)
{
    return strstr(list, format(" %s ", token));
}

/* Whether a call can follow this token. After any other, memcpy is declared, or is a member. */
static bool may_precede_call(const char *token)
{
    return is_in_name(*token) ? is_among(token, " return else do __extension__ ")
                              : !is_among(token, " . -> :: * & ");
}

/* If the token names a called memcpy of libc's, the index at which its qualified name starts; else
 * -1. The parenthesis may be on the next line. */
static ptrdiff_t start_of_call(const Words *tokens, ptrdiff_t at)
{
    const bool is_enclosed = *token_at(tokens, at + 1) == ')' && *token_at(tokens, at + 2) == '(';
    if (!is_among(token_at(tokens, at), " memcpy __builtin_memcpy ") ||
        !(is_enclosed || strchr("(", *token_at(tokens, at + 1))))
        return -1;
    if (is_among(token_at(tokens, at - 1), " :: ") && is_among(token_at(tokens, at - 2), " std "))
        at -= 2;
    if (is_among(token_at(tokens, at - 1), " :: ") && *token_at(tokens, at - 2) != '>')
        at -= 1;
    return may_precede_call(token_at(tokens, at - 1)) ? at : -1;
}

static void write_renamed(FILE *out, const char *line, const char *routine, bool is_fortified)
{
    const Words tokens = tokens_of(line);
    for (ptrdiff_t at = 0; (size_t)at < tokens.count; at++) {
        const ptrdiff_t start = start_of_call(&tokens, at);
        if (start < 0)
            continue;
        const bool is_checked = is_fortified && *token_at(&tokens, at) != '_';
        const char *space = tokens.items[start];
        for (ptrdiff_t part = start; part < at; part++)
            tokens.items[part] = "";
        tokens.items[at] = format("%.*s%s%s", (int)strspn(space, " \t"), space, routine,
                                  is_checked ? "_checked" : "");
    }
    for (size_t i = 0; i < tokens.count; i++)
        fputs(tokens.items[i], out);
}

/* The file's name in a line marker is a C string, in which Clang writes bytes in octal. */
static const char *unquote(const char *quoted)
{
    char *name = format("%s", quoted), *to = name;
    for (const char *at = quoted + 1; *at && *at != '"'; at++) {
        const bool is_escaped = *at == '\\' && at[1];
        at += is_escaped;
        if (is_escaped && isdigit((unsigned char)*at) && at[1] && at[2]) {
            *to++ = (char)strtoul(format("%.3s", at), NULL, 8);
            at += 2;
        } else {
            *to++ = *at;
        }
    }
    *to = '\0';
    return name;
}

/* libc's fortified memcpy shows by the builtin that it calls. */
static void write_copy(FILE *out, char *text, const GuidedCalls *guided)
{
    const char *path = "";
    uint32_t number = 1;
    bool is_fortified = false;
    for (char *line; (line = strsep(&text, "\n")); number++) {
        const char *routine =
            *line != '#' && strstr(line, "memcpy") ? guide_routine_at(guided, path, number) : NULL;
        if (routine)
            write_renamed(out, line, routine, is_fortified);
        else
            fputs(line, out);
        fputc('\n', out);
        is_fortified |= strstr(line, "__builtin___memcpy_chk") && !has_suffix(path, GUIDE_HEADER);
        if (has_prefix(line, "# ") && isdigit((unsigned char)line[2]) && strchr(line, '"')) {
            number = (uint32_t)strtoul(line + 2, NULL, 10) - 1;
            path = unquote(strchr(line, '"'));
        }
    }
}

void rename_calls(const Call *call, const GuidedCalls *guided)
{
    const char *path = copy_of(call);
    char *text = read_file(path, NULL);
    FILE *out = text ? fopen(path, "w") : NULL;
    if (out)
        write_copy(out, text, guided);
    if (!out || ferror(out) || fclose(out) != 0)
        die("cannot edit %s: %s", path, strerror(errno));
}
