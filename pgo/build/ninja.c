/* SPDX-License-Identifier: BSD-3-Clause */
#include "build/ninja.h"

#include "base/files.h"
#include "base/interrupt.h"
#include "base/process.h"
#include "build/meson.h"
#include "toolchain/family.h"

static void remove_chatter(const char *log, const char *output, const char *chatter)
{
    if (!chatter)
        return;
    g_autoptr(GRegex) pattern = g_regex_new(chatter, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autofree char *rest = g_regex_replace_literal(pattern, output, -1, 0, "", 0, NULL);
    file_write(log, rest, -1, NULL);
}

char *ninja_build(const Plan *plan, const Variant *variant, guint jobs, GError **error)
{
    g_autoptr(Strings) targets = meson_target_files(plan, variant, error);
    if (!targets)
        return NULL;
    g_autoptr(Strings) command = strings_new();
    strings_add(command, "ninja");
    strings_addf(command, "-j%u", jobs);
    strings_add_all(command, strings_vector(targets));
    g_autoptr(Strings) setenv = meson_environment(plan, variant);
    g_autofree char *log = out_new_log(plan->out, "build", variant->id);
    const ProcessSpec spec = {strings_vector(command), log, variant->folder, setenv, NULL, FALSE};
    g_autoptr(Process) ninja = process_start(&spec, error);
    if (!ninja)
        return NULL;
    const gboolean ended = process_ended(ninja, plan->time_limit);
    g_autofree char *output = file_text_from(log, 0);
    remove_chatter(log, output, variant->compiler->family->chatter);
    if (interrupt_check(error) &&
        (ended || fail(error, "it had not ended after %.0f s", plan->time_limit)) &&
        process_succeeded(ninja, error))
        return g_steal_pointer(&output);
    fail_with_log(error, log);
    return NULL;
}

gboolean ninja_clean(const Variant *variant, GError **error)
{
    g_autofree char *history = path_join(variant->folder, ".ninja_deps");
    if (!path_is_file(history))
        return TRUE;
    g_autofree char *output =
        process_output(WORDS("ninja", "-C", variant->folder, "-t", "clean"), error);
    return output && folder_remove(history, error);
}
