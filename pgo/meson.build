support_from_tools = run_command(
  relative_path, get_option('prefix') / tools_dir, get_option('prefix') / support_dir,
  check: true,
).stdout().strip()
configure_file(
  output: 'config.h',
  configuration: {
    'PKTPGO_VERSION': '"@0@"'.format(meson.project_version()),
    'PKTPGO_SOURCE_FOLDER': '"@0@"'.format(meson.project_source_root()),
    'PKTPGO_SUPPORT_FROM_BIN': '"@0@"'.format(support_from_tools),
  },
)

driver_optimization = 'optimization=' + (get_option('b_sanitize') == 'none' ? '1' : '0')

# pktpgo-testpmd uses this too.
base_sources = files(
  'base/common.c',
  'base/console.c',
  'base/cpus.c',
  'base/files.c',
  'base/installation.c',
  'base/interrupt.c',
  'base/jobs.c',
  'base/kept.c',
  'base/out.c',
  'base/process.c',
  'base/stamp.c',
  'base/strays.c',
  'base/watchdog.c',
)
base_needs = [glib_dep, jansson_dep, cc.find_library('m')]
base_dep = declare_dependency(
  link_with: static_library(
    'base', base_sources,
    c_pch: 'base/common.h',
    dependencies: base_needs,
    override_options: driver_optimization,
  ),
  include_directories: pgo_include,
  dependencies: base_needs,
)

subdir('config/traffic')

# In the order of the stages: a folder uses only those above it.
driver_sources = files(
  'model/estimate.c',
  'model/guide.c',
  'model/perf.c',
  'model/report.c',
  'model/schema.c',
  'model/site.c',
  'model/study.c',
  'model/tuning.c',

  'config/arguments.c',
  'config/command.c',
  'config/fields.c',
  'config/hybrid.c',
  'config/ini.c',
  'config/machine_file.c',
  'config/options.c',
  'config/project.c',
  'config/request.c',
  'config/selection.c',
  'config/workload.c',

  'toolchain/choice.c',
  'toolchain/clang.c',
  'toolchain/compiler.c',
  'toolchain/family.c',
  'toolchain/gcc.c',
  'toolchain/gcov.c',
  'toolchain/gcov_flow.c',
  'toolchain/related_tools.c',
  'toolchain/step.c',
  'toolchain/vary.c',

  'plan/plan.c',
  'plan/source.c',
  'plan/variant.c',

  'build/build.c',
  'build/headers.c',
  'build/linked.c',
  'build/meson.c',
  'build/ninja.c',
  'build/proof.c',
  'build/rules.c',
  'build/runtime.c',
  'build/settings.c',

  'host/invocation.c',
  'host/machine.c',
  'host/noise.c',
  'host/trial.c',

  'train/control.c',
  'train/exercise.c',
  'train/mix.c',
  'train/train.c',

  'sites/debug.c',
  'sites/record.c',
  'sites/site.c',
  'sites/tally.c',

  'guide/chain.c',
  'guide/design.c',
  'guide/guide.c',
  'guide/header.c',

  'bundle/adopt.c',
  'bundle/bundle.c',

  'check/check.c',

  'measure/contestant.c',
  'measure/launch.c',
  'measure/layout.c',
  'measure/measure.c',
  'measure/padding.c',
  'measure/race.c',
  'measure/rows.c',
  'measure/schedule.c',
  'measure/statistics.c',
  'measure/winners.c',

  'study/question.c',
  'study/race.c',
  'study/record.c',
  'study/samples.c',
  'study/study.c',
  'study/study_file.c',

  'explain/code.c',
  'explain/emitted.c',
  'explain/explain.c',
  'explain/footprint.c',
  'explain/image.c',
  'explain/instruction.c',
  'explain/perf.c',
  'explain/perf_data.c',
  'explain/perf_stat.c',
  'explain/perf_tools.c',
  'explain/reason.c',
  'explain/shape.c',
  'explain/shares.c',
  'explain/under_tool.c',

  'deliver/deliver.c',

  'report/answer.c',
  'report/cells.c',
  'report/chart.c',
  'report/chart_html.c',
  'report/chart_text.c',
  'report/code_size.c',
  'report/comparisons.c',
  'report/csv.c',
  'report/document.c',
  'report/flatten.c',
  'report/html.c',
  'report/markdown.c',
  'report/markup.c',
  'report/perf.c',
  'report/provenance.c',
  'report/report.c',
  'report/results.c',
  'report/side_by_side.c',
  'report/sites.c',
  'report/study.c',
  'report/study_words.c',
  'report/style.c',
  'report/text.c',
  'report/tune.c',
  'report/view.c',

  'pipeline/pipeline.c',
  'pipeline/record.c',

  'commands/afterwards.c',
  'commands/doctor.c',
  'commands/init.c',
  'commands/opening.c',
  'commands/report.c',
  'commands/sites.c',
  'commands/stages.c',
  'commands/tune.c',
  'commands/tune/bolt.c',
  'commands/tune/breed.c',
  'commands/tune/candidate.c',
  'commands/tune/confirm.c',
  'commands/tune/heat.c',
  'commands/tune/recipe.c',
  'commands/tune/refine.c',
  'commands/tune/round.c',
  'commands/tune/search.c',
  'commands/tune/tune.c',
  'commands/upstream.c',
  'commands/upstream/ask.c',
  'commands/upstream/cost.c',
  'commands/upstream/draft.c',
  'commands/upstream/finding.c',
  'commands/upstream/probe.c',
  'commands/upstream/probed_compiler.c',
  'commands/upstream/question.c',
  'commands/upstream/record.c',
  'commands/upstream/reproducer.c',
  'commands/upstream/sizes.c',
  'commands/upstream/summary.c',
  'commands/upstream/suspects.c',
  'commands/upstream/upstream.c',
)

driver_needs = [
  base_dep, traffic_dep, control_dep,
  dependency('libelf'), dependency('libdw'),
]
driver_dep = declare_dependency(
  link_with: static_library(
    'driver', driver_sources,
    c_pch: 'base/common.h',  # GLib's headers are half of the time that these files take
    dependencies: driver_needs,
    override_options: driver_optimization,
  ),
  dependencies: driver_needs,
)
driver_programs = {'pktpgo': {'sources': files('commands/main.c'), 'dependencies': driver_dep}}
