# The tests drive testpmd through the same console.
testpmd_console_dep = declare_dependency(
  link_with: static_library('testpmd_console', 'console.c', dependencies: base_dep),
  include_directories: '.',
  dependencies: base_dep,
)

testpmd_programs = {
  'pktpgo-testpmd': {
    'sources': files('loop.c', 'main.c', 'options.c', 'size_mix.c'),
    'dependencies': [testpmd_console_dep, size_list_dep],
  },
}
