# The tests drive testpmd through the same console.
testpmd_console_dep = declare_dependency(
  link_with: static_library('testpmd_console', 'child.c', 'console.c', dependencies: glib_dep),
  include_directories: '.',
  dependencies: [glib_dep, cc.find_library('util', required: false)],
)

testpmd_programs = {
  'pktpgo-testpmd': {
    'sources': files('loop.c', 'main.c', 'options.c', 'size_mix.c'),
    'dependencies': testpmd_console_dep,
  },
}
