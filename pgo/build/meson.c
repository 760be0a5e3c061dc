/* SPDX-License-Identifier: BSD-3-Clause */
#include "build/meson.h"

#include "base/files.h"
#include "base/installation.h"
#include "base/process.h"
#include "base/stamp.h"
#include "config/machine_file.h"
#include "toolchain/family.h"

#include <string.h>

#define MACHINE_FILE "pktpgo-compilers.ini"

static void add_compiler(GString *file, const char *language, const char *program,
                         const Variant *variant)
{
    g_autoptr(Strings) words = strings_new();
    g_ptr_array_add(words, path_join(installation_tools(), "pktpgo-cc"));
    strings_addf(words, "--rules=%s/pktpgo.rules", variant->folder);
    strings_add(words, program);
    strings_add_all(words, strings_vector(variant->compiler->flags));
    g_autofree char *list = machine_file_list(words);
    g_string_append_printf(file, "%s = %s\n", language, list);
}

static gboolean write_machine_file(const Variant *variant, const char *path, GError **error)
{
    g_autoptr(GString) file = g_string_new("[binaries]\n");
    add_compiler(file, "c", variant->compiler->program, variant);
    add_compiler(file, "cpp", variant->compiler->cxx_program, variant);
    if (variant->compiler->archiver) {
        g_autoptr(Strings) words = strings_new();
        strings_add(words, variant->compiler->archiver);
        g_autofree char *list = machine_file_list(words);
        g_string_append_printf(file, "ar = %s\n", list);
    }
    return file_write(path, file->str, -1, error);
}

/* Meson's own default is an unoptimised build, for which a profile does nothing. */
static gboolean chooses_optimisation(const Project *project)
{
    g_autofree char *path = path_join(project->folder, "meson.build");
    g_autofree char *script = file_text_from(path, 0);
    g_autofree char *options = strings_join(project->options, "\n");
    g_autofree char *in_script =
        text_match(script, "^[^#\\n]*'(buildtype|optimization)('\\s*:|\\s*=)");
    g_autofree char *in_options = text_match(options, "^(buildtype|optimization)=");
    const Strings *files = project->cross_files->len ? project->cross_files : project->native_files;
    g_autoptr(Strings) type = machine_file_entry(files, "built-in options", "buildtype");
    g_autoptr(Strings) level = machine_file_entry(files, "built-in options", "optimization");
    return in_script || in_options || type->len > 0 || level->len > 0;
}

Strings *meson_machine_files(const Project *project)
{
    Strings *words = strings_new();
    FOR_EACH(const char *, file, project->native_files)
        strings_addf(words, "--native-file=%s", file);
    FOR_EACH(const char *, file, project->cross_files)
        strings_addf(words, "--cross-file=%s", file);
    return words;
}

Strings *meson_given_options(const Plan *plan, const Variant *variant)
{
    Strings *options = strings_new();
    strings_add(options, "b_pgo=off");
    if (!chooses_optimisation(plan->project))
        strings_add(options, "buildtype=release");
    strings_add_all(options, strings_vector(plan->project->options));
    strings_add_all(options, strings_vector(variant->compiler->options));
    return options;
}

static Strings *setup_command(const Plan *plan, const Variant *variant)
{
    const Project *project = plan->project;
    Strings *command = strings_new();
    strings_add_all(command, WORDS("meson", "setup", variant->folder, project->folder,
                                   "-Dwrap_mode=nodownload", "-Dbackend=ninja"));
    g_autoptr(Strings) files = meson_machine_files(project);
    g_autoptr(Strings) options = meson_given_options(plan, variant);
    strings_add_all(command, strings_vector(files));
    strings_addf(command, "--%s-file=%s/" MACHINE_FILE,
                 project->cross_files->len ? "cross" : "native", variant->folder);
    FOR_EACH(const char *, option, options)
        strings_addf(command, "-D%s", option);
    return command;
}

char *meson_setup_key(const Plan *plan, const Variant *variant)
{
    Fingerprint *print = fingerprint_new();
    g_autoptr(Strings) command = setup_command(plan, variant);
    fingerprint_list(print, command);
    fingerprint_list(print, variant->compiler->flags);
    for (const char *const *text = WORDS(plan->source.fingerprint, plan->support_fingerprint,
                                         variant->compiler->program, variant->compiler->banner);
         *text; text++)
        fingerprint_text(print, *text);
    FOR_EACH(const char *, file, plan->project->native_files)
        fingerprint_file(print, file);
    FOR_EACH(const char *, file, plan->project->cross_files)
        fingerprint_file(print, file);
    for (const char *const *name = WORDS("CFLAGS", "CXXFLAGS", "CPPFLAGS", "LDFLAGS", "CC_LD",
                                         "CXX_LD", "PKG_CONFIG_PATH", "PKG_CONFIG_LIBDIR");
         *name; name++)
        fingerprint_text(print, g_getenv(*name));
    return fingerprint_finish(print);
}

/* An instrumented code generator runs during the build; its profile is of no interest. */
Strings *meson_environment(const Plan *plan, const Variant *variant)
{
    Strings *setenv = strings_new();
    g_autofree char *unwanted = out_path(plan->out, "work/unwanted-profiles");
    variant->compiler->family->direct_raw(variant->folder, unwanted, setenv);
    strings_add_all(setenv, WORDS("PYTHONDONTWRITEBYTECODE=1", "LANGUAGE=en"));
    return setenv;
}

gboolean meson_setup(const Plan *plan, const Variant *variant, const char *log, GError **error)
{
    g_autofree char *machine_file = path_join(variant->folder, MACHINE_FILE);
    g_autoptr(Strings) command = setup_command(plan, variant);
    g_autoptr(Strings) setenv = meson_environment(plan, variant);
    const ProcessSpec spec = {strings_vector(command), log, plan->out->path, setenv, NULL, FALSE};
    return write_machine_file(variant, machine_file, error) && process_run(&spec, error);
}

json_t *meson_introspect(const Variant *variant, const char *subject)
{
    g_autofree char *path =
        g_strdup_printf("%s/meson-info/intro-%s.json", variant->folder, subject);
    return file_read_json(path, NULL);
}

static char *value_as_text(const json_t *value)
{
    if (json_is_string(value))
        return g_strdup(json_string_value(value));
    if (!json_is_array(value))
        return json_dumps(value, JSON_ENCODE_ANY);
    g_autoptr(Strings) words = strings_from_json(value);
    return strings_to_command(words);
}

static gboolean bears_on_code(const json_t *option)
{
    const char *section = json_text(option, "section"), *name = json_text(option, "name");
    if (g_str_has_prefix(name, "build."))
        return FALSE;
    if (g_str_equal(section, "core"))
        return g_regex_match_simple("(^|:)(optimization|debug|default_library|unity(_size)?)$",
                                    name, 0, 0);
    return g_strv_contains(WORDS("user", "base", "compiler"), section) &&
           !g_str_equal(name, "b_colorout");
}

json_t *meson_options(const Variant *variant)
{
    g_autoptr(json_t) all = meson_introspect(variant, "buildoptions");
    json_t *options = json_object();
    JSON_FOR_EACH(option, all) {
        g_autofree char *text = value_as_text(json_object_get(option, "value"));
        if (bears_on_code(option))
            json_object_set_new(options, json_text(option, "name"), json_from_text(text));
    }
    return options;
}

static gboolean add_target(const Variant *variant, const json_t *targets, const char *wanted,
                           Strings *files, GError **error)
{
    gboolean found = FALSE;
    g_autoptr(Strings) known = strings_new();
    JSON_FOR_EACH(target, targets)
        JSON_FOR_EACH(file, json_object_get(target, "filename")) {
            const char *path = json_string_value(file);
            if (!path || !g_str_has_prefix(path, variant->folder))
                continue;
            path += strlen(variant->folder) + 1;
            if (g_str_equal(json_text(target, "name"), wanted) || g_str_equal(path, wanted)) {
                strings_add_new(files, path);
                found = TRUE;
            } else if (g_str_equal(json_text(target, "type"), "executable") && known->len < 30) {
                strings_add(known, json_text(target, "name"));
            }
        }
    g_autofree char *list = strings_join(known, ", ");
    return found || fail_usage(error, "the project has no target '%s'; its programs include: %s",
                               wanted, list);
}

Strings *meson_target_files(const Plan *plan, const Variant *variant, GError **error)
{
    g_autoptr(Strings) files = strings_new();
    g_autoptr(json_t) targets =
        plan->project->targets->len ? meson_introspect(variant, "targets") : NULL;
    FOR_EACH(const char *, wanted, plan->project->targets)
        if (!add_target(variant, targets, wanted, files, error))
            return NULL;
    return g_steal_pointer(&files);
}

char *meson_dependency_version(const Variant *variant, const char *name)
{
    g_autoptr(json_t) dependencies = meson_introspect(variant, "dependencies");
    JSON_FOR_EACH(dependency, dependencies)
        if (g_str_equal(json_text(dependency, "name"), name))
            return g_strdup(json_text(dependency, "version"));
    return NULL;
}

Strings *meson_code_flags(const Variant *variant)
{
    g_autoptr(json_t) targets = meson_introspect(variant, "targets");
    g_autoptr(GRegex) wanted =
        g_regex_new("^-(O|m|f(?!(color-)?diagnostics)|D_FORTIFY|DNDEBUG)", 0, 0, NULL);
    Strings *flags = strings_new();
    JSON_FOR_EACH(target, targets)
        JSON_FOR_EACH(group, json_object_get(target, "target_sources"))
            JSON_FOR_EACH(flag, json_object_get(group, "parameters"))
                if (json_is_string(flag) && g_regex_match(wanted, json_string_value(flag), 0, NULL))
                    strings_add_new(flags, json_string_value(flag));
    return flags;
}
