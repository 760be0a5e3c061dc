/* SPDX-License-Identifier: BSD-3-Clause */
#include "stages/compile.h"

#include "base/console.h"
#include "base/file_state.h"
#include "base/files.h"
#include "base/fingerprint.h"
#include "base/stamp.h"
#include "builder/linked.h"
#include "guide/guide.h"
#include "guide/header.h"
#include "stages/headers.h"
#include "stages/proof.h"
#include "stages/rules.h"
#include "toolchain/dependence.h"
#include "toolchain/family.h"

#define CONFIGURED_STAMP "pktpgo-configured.json"
#define BUILT_STAMP "pktpgo-built.json"

SCHEMA(BUILT_SCHEMA, Build, NESTED(facts, VARIANT_SCHEMA), MEMBER(fortified), MEMBER(libraries),
       MEMBER(digest), MEMBER(seconds));

/* pktpgo-cc tells objects apart by their command and the files that they read. Whatever else could
 * change one is in the name of their folder, which is returned. */
static const char *configure_afresh(const Workspace *workspace, const Build *build, Inputs *common,
                                    Inputs *inputs, GError **error)
{
    const char *id = build->variant->id;
    progress_begin("configure", id);
    g_autofree char *log = out_new_log(workspace->out, "configure", id);
    const char *stamp = kept_path(build->folder.path, CONFIGURED_STAMP);
    g_autoptr(Strings) rules = rules_minimal(build);
    g_autoptr(Inputs) read = inputs_new();
    if (!folder_renew(build->folder.path, error) ||
        !rules_write(build->folder.path, rules, error) ||
        !workspace->builder->configure(&build->folder, log, read, error)) {
        g_prefix_error(error, "%s could not configure %s: ", workspace->builder->name, id);
        return NULL;
    }
    progress_end("configure");
    inputs_remove_below(read, build->folder.path);
    inputs_add_all(inputs, read);
    inputs_add_all(common, read);
    const char *objects = inputs_digest(common);
    return stamp_write(stamp, inputs, json_string(objects), error) ? objects : NULL;
}

gboolean build_configure(const Workspace *workspace, Build *build, GError **error)
{
    g_autoptr(Inputs) common = inputs_new();
    compiler_add_inputs(build->variant->compiler, common);
    workspace_add_own_inputs(common);
    inputs_add_all(common, workspace->survey->others);
    g_autoptr(Inputs) inputs = inputs_new();
    inputs_add_all(inputs, common);
    inputs_add_all(inputs, workspace->survey->headers);
    workspace->builder->add_inputs(&build->folder, inputs);

    const Stamp stamp = stamp_read(kept_path(build->folder.path, CONFIGURED_STAMP), inputs);
    const char *objects = json_string_value(stamp.result);
    if (stamp.change)
        progress_reuse("build", stamp.change);
    if (objects)
        progress_skip("configure");
    else if (!(objects = configure_afresh(workspace, build, common, inputs, error)))
        return FALSE;
    build->objects = kept_take(
        out_path(workspace->out, "work/objects/%s/%.16s", build->variant->compiler->name, objects));
    build->configuration = workspace->builder->describe(&build->folder);
    return TRUE;
}

typedef struct {
    const Workspace *workspace;
    Build *build;
    const char *profile; /* its folder, or NULL */
    guint jobs;
    double time_limit;
    Strings *rules;
    Inputs *inputs;
} Compiling;

/* Returns all that it printed. The log keeps what is meant for people. */
static char *run_builder(const Compiling *task, const char *stage, GError **error)
{
    const Variant *variant = task->build->variant;
    g_autofree char *log = out_new_log(task->workspace->out, stage, variant->id);
    const gboolean built = task->workspace->builder->build(&task->build->folder, log, task->jobs,
                                                           task->time_limit, error);
    g_autofree char *output = file_text_from(log, 0);
    const char *chatter = variant->compiler->family->chatter;
    g_autoptr(GRegex) pattern =
        chatter ? g_regex_new(chatter, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL) : NULL;
    g_autofree char *rest =
        pattern ? g_regex_replace_literal(pattern, output, -1, 0, "", 0, NULL) : NULL;
    if (rest)
        file_write(log, rest, -1, NULL);
    return built || fail_with_log(error, log) ? g_steal_pointer(&output) : NULL;
}

/* A build system knows of neither the rules nor the profile, and takes a file with an old time for
 * an old file. So it starts from nothing; pktpgo-cc has the objects that are still right. */
static char *build_from_clean(const Compiling *task, GError **error)
{
    const BuildFolder *folder = &task->build->folder;
    if (!rules_write(folder->path, task->rules, error) ||
        !task->workspace->builder->clean(folder, error) ||
        !folder_make(task->build->objects, error) ||
        (task->build->guide &&
         !guide_write(task->build->guide, kept_path(folder->path, GUIDE_IN_BUILD), error)) ||
        (task->profile &&
         !folder->variant->compiler->family->install(task->profile, folder->path, error)))
        return NULL;
    return run_builder(task, "build", error);
}

static const char *digest_programs(const Build *build)
{
    g_autoptr(Strings) programs = linked_files(build->folder.path);
    Fingerprint *print = fingerprint_new();
    FOR_EACH(const char *, program, programs) {
        fingerprint_text(print, program);
        fingerprint_text(print, file_state(kept_path(build->folder.path, program), G_MAXOFFSET));
    }
    return kept_take(fingerprint_finish(print));
}

static gboolean gather_facts(const Compiling *task, const char *output, GError **error)
{
    Build *build = task->build;
    build->facts->flags = kept(rules_compile_flags(task->rules));
    build->facts->programs = kept(linked_files(build->folder.path));
    build->libraries = kept(strings_new());
    build->digest = digest_programs(build);
    FOR_EACH(const char *, program, build->facts->programs) {
        g_autoptr(Strings) files = linked_inputs(
            build->folder.path, program, compiler_library_folders(build->variant->compiler));
        FOR_EACH(const char *, file, files) {
            inputs_add_file(task->inputs, file);
            if (strstr(file, ".so") && path_is_file(file) &&
                !path_is_within(file, task->workspace->out->path))
                strings_add_new(build->libraries, file);
        }
    }
    inputs_remove_below(task->inputs, build->folder.path);
    return !task->profile || build->variant->purpose != FOR_USE ||
           (build->facts->proof = proof_gather(build, task->profile, output, error));
}

/* An #include "rte_memcpy.h" beside the real header passes the redirect by. That shows only in a
 * build, which is then repeated with the redirect forced on those sources. */
static gboolean build_afresh(const Compiling *task, GError **error)
{
    Build *build = task->build;
    for (gboolean is_forced = FALSE;; is_forced = TRUE) {
        g_autofree char *output = build_from_clean(task, error);
        const GPtrArray *compiled =
            output ? task->workspace->builder->list_compiled(&build->folder, task->inputs, error)
                   : NULL;
        if (!compiled)
            return FALSE;
        g_autoptr(Strings) forced =
            headers_examine(task->workspace->builder, build, compiled, task->inputs);
        if (is_forced || !build->variant->copy || forced->len == 0)
            return gather_facts(task, output, error);
        strings_add_all(task->rules, strings_vector(forced));
    }
}

/* The build system has the last word, since it knows of steps that run every time. */
static gboolean reuse(const Compiling *task, const char *path)
{
    Build *build = task->build;
    const Stamp stamp = stamp_read(path, task->inputs);
    const Build *earlier = schema_read(&BUILT_SCHEMA, stamp.result);
    g_autofree char *output = earlier && earlier->facts ? run_builder(task, "refresh", NULL) : NULL;
    const gboolean holds = output && g_str_equal(earlier->digest, digest_programs(build));
    if (earlier || stamp.change)
        progress_reuse("build", holds          ? NULL
                                : stamp.change ? stamp.change
                                               : "the build system made other programs");
    if (!holds)
        return FALSE;
    *build->facts = *earlier->facts;
    build->facts->dropped = NULL;
    build->fortified = earlier->fortified;
    build->libraries = earlier->libraries;
    build->digest = earlier->digest;
    build->seconds = earlier->seconds;
    progress_skip("build");
    return TRUE;
}

static void warn_of_weak_points(const Build *build)
{
    const Variant *variant = build->variant;
    if (variant->copy && !g_str_equal(variant->copy, BASELINE_COPY) &&
        !variant_is_guided(variant) && build->facts->redirected == 0)
        warn("the copy mode reaches no file: nothing in scope includes rte_memcpy.h");
    if (variant->purpose == FOR_TRAINING && build->fortified > 0)
        warn("_FORTIFY_SOURCE is on, and hides memcpy sizes from the compilers' profiles. It was "
             "kept; --drop-fortify builds without that hardening");
    if (!build->configuration->is_optimised)
        warn("the project is built without optimisation, so a profile changes little; give "
             "-Dbuildtype=release");
}

gboolean build_compile(const Workspace *workspace, Build *build, guint jobs, double time_limit,
                       GError **error)
{
    const Variant *variant = build->variant;
    const Guide *guide = build->guide;
    g_autoptr(Strings) rules = rules_for(build);
    g_autoptr(Inputs) inputs = inputs_new();
    const Compiling task = {workspace,
                            build,
                            variant->profile ? workspace_profile(workspace, variant) : NULL,
                            jobs,
                            time_limit > 0 ? time_limit : G_MAXDOUBLE,
                            rules,
                            inputs};
    inputs_add_all(inputs, workspace->survey->units);
    inputs_add_list(inputs, "the flags", rules);
    inputs_add_list(inputs, "the targets", workspace->project->targets);
    inputs_add_value(inputs, "the profile",
                     task.profile ? kept_take(fingerprint_of_folder(task.profile)) : NULL);
    inputs_add_value(inputs, "the guide", guide ? kept_take(guide_to_header(guide, NULL)) : NULL);
    inputs_add_value(inputs, "the guided calls", guide ? kept_take(guide_to_list(guide)) : NULL);

    g_autofree char *stamp = path_join(build->folder.path, BUILT_STAMP);
    if (!reuse(&task, stamp)) {
        progress_begin("build", variant->id);
        const double start = now();
        if (!folder_remove(stamp, error) || !build_afresh(&task, error))
            return fail_within(error, "building %s failed: ", variant->id);
        build->seconds = now() - start;
        if (!stamp_write(stamp, inputs, schema_write(&BUILT_SCHEMA, build), error))
            return FALSE;
        progress_end("build");
    }
    warn_of_weak_points(build);
    if (guide && variant->purpose == FOR_USE)
        build->facts->guards =
            guide_check(guide, variant->id, build->folder.path, build->facts->programs);
    return !build->facts->proof || proof_judge(build, error);
}
