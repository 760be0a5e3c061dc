wrapper_lib = static_library(
  'wrapper',
  'cc/call.c', 'cc/launch.c', 'cc/paths.c', 'cc/recipe.c', 'cc/rules.c', 'cc/share.c', 'cc/words.c',
)
wrapper_dep = declare_dependency(link_with: wrapper_lib, include_directories: 'cc')
wrapper_programs = {'pktpgo-cc': {'sources': files('cc/main.c'), 'dependencies': wrapper_dep}}

# pktpgo compiles the runtime with each variant's own compiler. This copy is for the type check.
static_library('runtime', 'runtime/module.c', 'runtime/process.c', 'sites/recorder.c')
control_dep = declare_dependency(include_directories: '.')
