/* SPDX-License-Identifier: BSD-3-Clause */
/* Setting a document as text and as Markdown. */
#include "report/document.h"

#include "cmocka_all.h"

#include <string.h>

static Document *awkward_document(void)
{
    g_autofree char *endless = g_strnfill(200, 'x');
    Document *document = document_new();
    document_add(document, BLOCK_PARAGRAPH, "# <i>été</i> \033[2J [a](b) rte_memcpy %s", endless);
    document_add(document, BLOCK_CODE, "```");
    Block *table = document_add_table(document, "lr", WORDS("name", "ratio"));
    table_start_row(table, WORDS(endless, "1.0"));
    table_start_row(table, WORDS("a|b", "12.5"));
    return document;
}

TEST(text_fits_72_columns_and_loses_nothing)
{
    Document *document = awkward_document();
    g_autofree char *text = document_to_text(document);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++)
        assert_in_range(g_utf8_strlen(*line, -1), 0, 72);
    guint kept = 0;
    for (const char *at = text; *at; at++)
        kept += *at == 'x';
    assert_int_equal(kept, 400);
    assert_null(strchr(text, '\033'));
}

TEST(markdown_keeps_text_as_text)
{
    Document *document = awkward_document();
    g_autofree char *text = document_to_markdown(document);
    assert_true(
        g_str_has_prefix(text, "\\# &lt;i&gt;été&lt;/i&gt;  \\[2J \\[a\\](b) rte_memcpy x"));
    assert_non_null(strstr(text, "````\n```\n````\n"));
    assert_non_null(strstr(text, "|---|---:|\n"));
    assert_non_null(strstr(text, "| a\\|b | 12.5 |\n"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_fits_72_columns_and_loses_nothing),
        cmocka_unit_test(markdown_keeps_text_as_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
